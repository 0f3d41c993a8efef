"""Experience, levels, gold and items, and loading sheets into a running table."""

import pytest
from formats.test_class_sheets import comparable, hero_of, sheet, slots
from rounds.looking import creature, scene_of
from rounds.scripts import ALICE, IN_ORDER
from tables import PARTIES, player

from tansaku._engine.seats import LEADER
from tansaku._formats.files.text_files import Upload
from tansaku._formats.spreadsheets.grids import grid_as_csv
from tansaku._games.rounds.characters.experience import xp_for
from tansaku._games.rounds.content.srd.classes import classes
from tansaku._games.rounds.formats.characters.spreadsheet import SPREADSHEET
from tansaku._tables.reloading import present_party, reload_sheets
from tansaku._wording import Refusal

CASTERS = PARTIES / "casters.csv"


@pytest.fixture
def table(casters):
    return casters()


def edited(old, new):
    return Upload("party.csv", CASTERS.read_text("utf-8").replace(old, new, 1).encode())


def test_experience_is_given_and_a_level_is_announced(table):
    table.do("xp all 500; 経験点 アリス ７０００")
    assert (creature(table, ALICE).xp, creature(table, "ダン").xp) == (14_000, 7_000)
    assert table.log(language="en").count("can reach level 6") == 1
    assert "Only the GM" in table.refusal("xp アリス 5", player("アリス"))


def test_beaten_monsters_are_shared_once_and_the_undiscovered_never(table):
    table.do("spawn goblin count 2; reveal all; spawn ogre; damage e1 e3 99")
    table.do("xp share", LEADER)
    assert creature(table, ALICE).xp == 6_500 + 50 // 4
    assert "No beaten monster" in table.refusal("xp share")
    table.do("damage e2 99; xp share; xp share 400")
    assert creature(table, ALICE).xp == 6_500 + 12 + 12 + 100


def test_gold_is_added_spent_handed_over_and_split(table):
    table.do("所持金 +1,500gp; gold -20; gold give ダン 80", player("アリス")).do("gold share 6")
    assert [hero.gold for hero in scene_of(table).party] == [1402, 2, 1, 81]
    assert "has only 81 gp" in table.refusal("gold ダン -82")
    assert "does not play" in table.refusal("gold ダン give アリス 5", player("アリス"))


def test_items_are_added_used_and_handed_over(table):
    table.do("item add Longsword +1; アイテム 追加 松明 ３; item add 松明×2; item use 松明", player("アリス"))
    table.do("item give ダン 松明 2; item remove longsword +1", player("アリス"))
    for who in (ALICE, "ダン"):
        assert [(item.name, item.count) for item in creature(table, who).items] == [("松明", 2)]
    assert "has only 2" in table.refusal("item アリス remove 松明 3")


def test_a_potion_heals_takes_the_action_and_is_gone(table):
    table.do("item アリス add healing potion; item アリス add ポーション・オブ・ヒーリング 2").do(
        "set アリス hp 1; set ダン hp 0"
    )
    table.do("rig heal 1 1; item アリス use Potion of Healing")
    table.do(f"{IN_ORDER}; rig heal 2 3; drink ダン")
    alice = creature(table, ALICE)
    assert (alice.hp, creature(table, "ダン").hp, alice.items[0].count) == (5, 7, 1)
    assert "action" in table.refusal("drink")
    assert "has no healing potion" in table.do("end").refusal("drink")


def test_a_level_adds_to_the_own_figures_and_keeps_wounds_and_spent_slots(table):
    table.do("set アリス max_hp 40; set アリス hp 30; set アリス slots 3 0; levelup アリス")
    alice = creature(table, ALICE)
    assert (alice.level, alice.hp, alice.max_hp, alice.hit_dice[0].most, alice.ac) == (6, 36, 46, 6, 12)
    assert (alice.slots[2].left, alice.slots[2].most) == (1, 3)
    assert "level 3 slots 2 → 3" in table.log(language="en")


def test_a_level_with_choices(table):
    table.do("levelup ダン ファイター 防御 耐久力+2 hp 9")
    dan = creature(table, "ダン")
    assert [(one.id, one.level) for one in dan.classes] == [("barbarian", 5), ("fighter", 1)]
    assert (dan.max_hp, dan.ac, dan.saves["con"]) == (55 + 9 + 4 + 5, 16, 7)
    assert [(pool.sides, pool.most) for pool in dan.hit_dice] == [(12, 5), (10, 1)]
    assert {"second-wind", "defense"} <= {trait.id for trait in dan.traits}
    assert "Which class" in table.refusal("levelup ダン")
    assert "from 1 to 10" in table.refusal("levelup ダン fighter hp 11")
    assert "cannot take" in table.refusal("levelup ダン fighter thief")


def test_a_character_with_no_class_gains_hp_and_proficiency(rounds):
    table = rounds(party=[PARTIES / "figures_only.csv"]).do("levelup Nico; levelup Nico")
    nico = creature(table, "Nico")
    assert (nico.max_hp, nico.skills["stealth"], nico.saves["dex"], nico.powers[0].attack) == (38, 9, 6, 6)
    assert "has no class" in table.refusal("levelup Nico rogue")


@pytest.mark.parametrize(
    "job", [job if job == "warlock" else pytest.param(job, marks=pytest.mark.slow) for job in classes()]
)
def test_levelling_up_gives_what_a_sheet_of_that_level_gives(rounds, job):
    cells = dict.fromkeys(("STR", "DEX", "CON", "INT", "WIS", "CHA"), "15") | {
        "skills": "Arcana",
        "race": "Tiefling",
    }
    table = rounds(party=[sheet(cells | {"class": f"{job} 1"})])
    for level in range(2, 21):
        table.do(f"xp Ann {xp_for(level) - xp_for(level - 1)}; levelup Ann")
        expected, _ = hero_of(cells | {"class": f"{job} {level}"})
        assert comparable(creature(table, "Ann"), "en") == comparable(expected, "en"), level
    assert "the highest" in table.refusal("levelup Ann")


def test_a_level_in_a_beasts_body_and_under_aid_goes_to_the_own_body(rounds):
    party = sheet({"class": "Druid 3", "HP": "20", "CON": "10", "prepared spells": "Aid"})
    table = rounds(party=[party]).do("cast Aid Ann; use wild-shape wolf; levelup Ann")
    ann = creature(table, "Ann")
    assert (ann.ac, ann.level, slots(ann)) == (13, 4, [(1, 4), (2, 3)])
    ann = creature(table.do(f"damage Ann {ann.hp}"), "Ann")
    assert (ann.own_body, ann.max_hp, ann.hp) == (None, 30, 30)
    assert creature(table.do("rest long; rest long"), "Ann").max_hp == 25


@pytest.mark.parametrize("language", ["ja", "en"])
@pytest.mark.parametrize("party", [[], [CASTERS], [PARTIES / "figures_only.csv"]])
def test_loading_the_present_party_changes_nothing(rounds, party, language):
    table = rounds(party=party).do("damage p1 3; levelup p2; learn p1 Aid; xp all 9")
    text = grid_as_csv(present_party(table.table, table.voice(language=language)), SPREADSHEET.layout)
    changes = reload_sheets(table.table, [Upload("party.csv", text.encode())]).changes
    assert (changes.changed, changes.ignored, len(changes.unchanged)) == ([], [], 4)


def test_reloading_keeps_the_state_of_play(table):
    table.do(f"gold ボリス 5; {IN_ORDER}; end; cast bless ボリス; rig concentration 20; damage ボリス 8")
    reload_sheets(table.table, [edited("クレリック,5,18,38", "クレリック,6,19,45")])
    boris = creature(table.reopened(), "ボリス")
    assert (boris.level, boris.ac, boris.hp, boris.max_hp, boris.gold) == (6, 19, 37, 45, 5)
    assert (boris.slots[0].left, boris.slots[2].most, boris.concentration.power.key) == (3, 3, "bless")
    assert creature(table.do("undo"), "ボリス").level == 5


def test_reloading_leaves_the_tables_belongings(table):
    cells = {"name": "ダン", "class": "Barbarian 5", "XP": "7000", "gold": "9", "items": "Rope"}
    reload_sheets(table.table, [sheet(cells)])
    dan = creature(table, "ダン")
    assert (dan.xp, dan.gold, dan.items) == (6_500, 0, [])
    assert "The XP, gold, items on ダン's sheet: not loaded" in table.log(language="en")


def test_a_newcomer_joins_on_the_map_and_an_older_sheet_is_refused(casters):
    table = casters(map="rooms").do(f"spawn goblin; {IN_ORDER}")
    reload_sheets(table.table, [sheet({"class": "Bard 2"})])
    assert [hero.id for hero in scene_of(table).party][-1] == "Ann"
    assert len({hero.at for hero in scene_of(table).party} - {None}) == 5
    table.do("end; end; end; end; end; round")
    assert "Ann" in scene_of(table).initiative
    with pytest.raises(Refusal):
        reload_sheets(table.table, [sheet({"class": "Bard 1"})])
