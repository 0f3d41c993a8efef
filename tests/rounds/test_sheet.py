"""What `sheet` shows each seat, and that what the picker is told agrees with what the table accepts."""

import pytest
from rounds.looking import answer, card, said
from rounds.scripts import ALICE, BORIS, FIELD, initiative
from tables import PARTIES, player
from tiers import slow_except

from tansaku._engine.seats import GM, LEADER, ONLOOKER
from tansaku._games.rounds.rules.lasting.statuses import duration
from tansaku._tables.games import find_game
from tansaku._wording import Refusal, Voice

OGRES = "creature 鬼 12 90 count 2 initiative -20; reveal all"
IN_ORDER = initiative(20, 15, 10, 5, 3, 1)
NEAR = f"{OGRES}; distance p1 e1 5; distance p2 e1 5; distance p3 e1 5; damage p2 p3 9; {IN_ORDER}"
MAGE = "spawn mage; set e1 initiative 50; reveal all; round"


@pytest.fixture
def party(rounds):
    """A level-5 wizard, cleric, paladin and rogue."""
    return lambda **options: rounds(party=[PARTIES / "adventurers.csv"], **options)


def facts(table, line, seat=GM):
    return answer(table, line, seat)[0].facts


def power(table, who, key):
    return next(one for one in facts(table, f"sheet {who}")["powers"] if one["id"] == key)


def test_a_casters_sheet_has_its_class_slots_spells_effects_and_orders(party):
    table = party().do(f"{NEAR}; cast web e2; order p1 shield always; set p1 gold 1200; set p1 xp 6500")
    shown = said(table, "sheet p1", player(BORIS))
    for part in (
        "Wizard 5",
        "2nd-level slots | 2/3",
        "Spell save DC 15; spell attack +7",
        "Fireball | action | a 20 ft radius within 150 ft | 8d6 fire, Dexterity save DC 15",
        "Web | concentrating",
        "Shield: always",
        "6,500 XP; 1,200 gp",
    ):
        assert part in shown


def test_features_say_whether_they_are_run(party):
    shown = said(party(), "sheet p4")
    assert "Sneak Attack | run" in shown and "Cant | listed only" in shown


def test_what_a_monster_does_unasked_is_on_its_sheet(party):
    assert "Death Burst" in said(party().do("spawn magma-mephit"), "sheet e1")


def test_one_power_is_shown_with_each_level_and_target(party):
    table = party().do(NEAR)
    assert "Takes | action" in said(table, "シート アリス マジックミサイル")
    [darts] = facts(table, "sheet p1 magic-missile", player(ALICE))["ways"]
    assert [(one["level"], one["left"], one["targets"]) for one in darts["levels"]] == [
        (1, 4, 3),
        (2, 3, 4),
        (3, 2, 5),
    ]
    table.do("set e2 ac 17")  # with a foe beside her, she needs 5 and 10 on both dice
    [bolt] = facts(table, "sheet p1 fire-bolt", player(ALICE))["ways"]
    assert [(one["id"], one["chance"]) for one in bolt["targets"]] == [("A", 0.64), ("B", 0.3025)]
    [bolt] = facts(table.do("rule odds=off"), "sheet p1 fire-bolt")["ways"]
    assert [one["chance"] for one in bolt["targets"]] == [None, None]


def test_an_area_with_no_map_offers_allies_after_foes(party):
    [ball] = facts(party().do(NEAR), "sheet p1 fireball", player(ALICE))["ways"]
    assert [one["id"] for one in ball["targets"]][:4] == ["A", "B", ALICE, BORIS]


def test_a_second_concentration_is_warned_of(party):
    table = party().do(f"{NEAR}; end; cast bless p1")
    assert power(table, "p2", "cast/hold-person")["ends"] == "Bless"
    assert power(table, "p2", "cast/cure-wounds")["ends"] is None
    assert "cantrip" in power(table, "p2", "cast/healing-word")["why"]


def test_cards_show_the_figures_as_they_are_now(party):
    table = party().do(f"{NEAR}; end; end; cast shield-of-faith p1; effect p1 Mud speed half 2 rounds")
    wizard = card(table, ALICE, player(BORIS))
    assert (wizard["ac"], wizard["ac_shift"], wizard["speed"]) == (14, 2, 15)
    assert [(one["name"], one["ends"]) for one in wizard["effects"]] == [
        ("Shield of Faith", "10 minutes, while concentration holds"),
        ("Mud", "2 rounds"),
    ]
    paladin = card(table, "クロエ")
    assert (paladin["concentration"], paladin["slots"]) == ("Shield of Faith", [[1, 3, 4], [2, 2, 2]])
    assert (wizard["notes"], paladin["notes"]) == ([], [])


@pytest.mark.parametrize("seat", [player(ALICE), LEADER, ONLOOKER])
def test_a_monsters_spells_slots_and_concentration_are_the_gms(party, seat):
    table = party().do(f"order p1 all never; {MAGE}")
    before = answer(table, "sheet A", seat), card(table, "A", seat)
    table.do("set e1 slots 3 1; forget e1 fireball; order e1 all never")
    assert (answer(table, "sheet A", seat), card(table, "A", seat)) == before
    assert "Cone of Cold" in said(table, "sheet e1") and "Cone of Cold" not in said(table, "sheet A", seat)
    assert not facts(table, "sheet A", seat)
    refusals = [table.refusal(f"sheet A {spell}", seat) for spell in ("fireball", "fly")]
    assert refusals[0].replace("fireball", "fly") == refusals[1]

    table.do("cast fly e1")
    assert card(table, "e1")["concentration"] == "Fly"
    assert "oncentrat" not in str(card(table, "A", seat)).replace("'concentration': None", "")
    assert "oncentrat" not in said(table, "sheet A", seat)


@pytest.mark.parametrize("rows", [FIELD, None])
def test_a_hidden_monster_leaves_no_trace_in_the_picker(party, rows):
    def asked(script):
        table = party(rows=rows).do(f"{OGRES}; {script}")
        keys = ("", "fireball", "magic-missile", "misty-step", "detect-magic")
        lines = [*(f"sheet p1 {key}" for key in keys), "sheet p2 spirit-guardians"]
        return [answer(table, line, player(ALICE)) for line in lines]

    ghost = "creature 幽霊 10 10 initiative -30" + ("" if rows else "; distance p2 e3 5")
    assert asked(f"{ghost}; {IN_ORDER}") == asked(IN_ORDER)


MOMENTS = {
    "between rounds": "damage p2 p3 9",
    "between rounds of a fight": OGRES,
    "with no foe about": f"damage p2 p3 9; {initiative(20, 15, 10, 5)}",
    "in a fresh turn": NEAR,
    "after a bonus-action spell": f"{NEAR}; cast misty-step",
    "with the action spent": f"{NEAR}; end; cast spiritual-weapon e1; cast sacred-flame e1",
    "with no slots": f"set p1 slots 1 0; set p1 slots 2 0; set p1 slots 3 0; {NEAR}",
    "with an attack readied": f"{NEAR}; ready on a signal; end",
    "with a spell held": f"{NEAR}; ready fireball on a signal; end",
    "stunned": f"{NEAR}; condition p1 p2 stunned",
}


def line_for(who, way, *, ritual=False):
    """The line that the page sends, with the first of each choice."""
    [at, *_] = way["levels"]
    words = ["react", who] * (way["occasion"] == "react") + [way["verb"]]
    words += [who] * (way["occasion"] == "between") + [way["word"]]
    words += [one["id"] for one in way["targets"][:1]] + [one["word"] for one in at["options"][:1]]
    return " ".join(words + ["ritual"] * ritual)


def is_accepted(table, line):
    try:
        table.client().submit(line)
    except Refusal:
        return False
    table.do("undo")
    return True


@pytest.mark.parametrize("moment", slow_except(MOMENTS, "with a spell held"))
def test_a_power_is_said_to_be_usable_just_when_the_table_takes_it(party, moment):
    table, told, found = party().do(MOMENTS[moment]), {}, {}
    for who in ("p1", "p2", "p3"):
        for word in {one["word"] for one in facts(table, f"sheet {who}")["powers"]}:
            for way in facts(table, f"sheet {who} {word}")["ways"]:
                if way["targets"] or way["may_be_empty"]:
                    cases = {False: not way["why"], **({True: way["as_ritual"]} if way["ritual"] else {})}
                    for ritual, usable in cases.items():
                        line = line_for(who, way, ritual=ritual)
                        told[line], found[line] = usable, is_accepted(table, line)
    assert len(told) > 10 and told == found


@pytest.mark.parametrize(
    ("seconds", "said"),
    [(54, "54秒"), (114, "114秒"), (564, "9分"), (3_594, "59分"), (28_794, "7時間59分"), (28_800, "8時間")],
)
def test_the_time_that_is_left_is_said_as_a_gm_would(seconds, said):
    assert Voice(find_game("rounds").catalogue, "ja")(duration(seconds)) == said


def test_a_warlocks_sheet_gives_a_spell_at_the_level_of_its_slots(rounds, tmp_path):
    party = tmp_path / "warlock.csv"
    party.write_text("name,class,level,prepared spells\nEmma,warlock,5,Hellish Rebuke;Hex", "utf-8")
    sheet = said(rounds(party=[party]), "sheet Emma")
    assert ("4d10" in sheet, "No level given" in sheet, "600ft" in sheet) == (True, True, False)
