"""Listed monsters in play, and a GM's own wandering tables."""

from pathlib import Path
from random import Random

import pytest
from listed_monsters import attack, monster, saved
from tables import player

from tansaku._engine.codec import convert
from tansaku._games.rounds.content.schema import Content, faults_in
from tansaku._games.rounds.studies.encounters import Encounters

FIRST = "reveal all; distance p1 e1 5; rig initiative 1; rig initiative 1; rig initiative 20; round"
PACK = """
[creatures.kappa]
name = "河童"
ac = 13
hp = 18
powers = [{ name = "爪", attack = 4, damage = "1d6" }]
notes = ["皿が乾くと弱る"]

[wandering.river]
name = "川辺"
dice = "1d4+1"
party_from = 2
rows = [{ on = [2, 3], creature = "kappa" }, { on = [4, 5], name = "大蟹", ac = 15, hp = 9, damage = "1d4" }]
"""


@pytest.fixture
def listed(rounds, tmp_path):
    def open_one(*monsters, **options):
        return rounds(packs=[saved(list(monsters) or [monster(), monster("Newt")], tmp_path)], **options)

    return open_one


@pytest.fixture
def river(rounds, tmp_path):
    (tmp_path / "river.toml").write_text(PACK, "utf-8")
    return rounds(packs=[tmp_path / "river.toml"])


def creature(table, who):
    return table.table.now().state.creatures[who]


def test_the_gm_adds_by_name_with_a_count_and_a_square(listed):
    table = listed(rows=["." * 12] * 8).do("spawn ＭＡＲＳＨ drake 2 at 8,2; spawn newt")
    assert [creature(table, who).name for who in ("e1", "e2", "e3")] == ["Marsh Drake", "Marsh Drake", "Newt"]
    assert creature(table, "e1").at == (8, 2)
    assert table.log().count("nobody can tell it from a log") == 2


def test_search_completion_and_near_misses(listed, rounds):
    table = listed()
    assert [row[0].text for row in table.do("bestiary dra CR 1/2").reply.reply[0].rows] == ["marsh-drake"]
    assert table.completions("spawn ")[:2] == ["Marsh Drake", "Newt"] and "ゴブリン" in table.completions(
        "spawn "
    )
    assert "Reed Cloak" in repr(table.do("bestiary newt").reply.reply)
    assert "marsh-drake" in table.refusal("spawn marsh draek 2")
    assert "No monster in the list" in rounds(name="bare").refusal("spawn newt")


def test_a_tables_own_monster_wins_on_a_shared_name(listed):
    table = listed(monster("Goblin", index="my-goblin"), monster("Ogre")).do(
        "spawn goblin; spawn ogre zombie"
    )
    assert [creature(table, who).hp for who in ("e1", "e2")] == [60, 85]
    assert [row[0].text for row in table.do("bestiary goblin").reply.reply[0].rows] == [
        "my-goblin",
        "hobgoblin",
    ]


def test_a_listed_monsters_reactions_wait_to_be_turned_on(listed):
    parry = {"name": "Parry", "desc": "The drake adds 3 to its AC."}
    table = listed(monster(reactions=[parry]), monster("Newt")).do("spawn newt")
    assert "order" not in table.log(language="en")
    table.do("damage e1 99; spawn marsh-drake; reveal all; distance p1 e2 5; distance p2 e2 5")
    assert "order e2 all ask" in table.log(language="en") and "方針 e2 すべて 確認" in table.log()
    table.do("rig initiative 20; rig initiative 19; rig initiative 1; round; rig attack 10; attack e2")
    assert not table.pending
    assert table.do("end; 方針 e2 すべて 確認; rig attack 10; attack e2").pending["options"] == [
        "parry",
        "skip",
    ]


def test_a_listed_monster_has_the_automatic_traits(listed):
    frenzy = {"name": "Blood Frenzy", "desc": "It smells blood."}
    table = listed(monster(special_abilities=[frenzy])).do(
        f"spawn marsh-drake; damage p1 1; {FIRST}; attack p1"
    )
    assert len(table.rolls("attack", "faces")[0]) == 2 and "smells" not in table.log()


def test_players_are_told_nothing_of_the_list(listed):
    table, seat = listed().do("spawn marsh-drake"), player("アリス")
    for line in ("bestiary", "spawn newt", "spawn nobody"):
        assert "GM" in table.refusal(line, seat)
    assert table.completions("spawn ", seat) == table.completions("bestiary ", seat) == []
    assert "Drake" not in str(table.report(seat))
    seen = str(table.do("reveal all").do("sheet A", seat).reply.reply) + str(table.report(seat))
    assert "Drake" in seen and "Newt" not in seen and "Reed" not in seen


def test_a_multiattack_allows_its_own_attacks_and_no_more(listed):
    table = listed().do(f"spawn newt; {FIRST}; " + "rig attack 1; " * 3 + "use Claws p1")
    assert "Bite, Claws" in table.refusal("use Tail p1")
    assert "action is spent" in table.do("use Bite p1; attack p1").refusal("use Claws p1")
    assert len(table.rolls("attack")) == 3


def test_the_gm_s_number_of_attacks_replaces_a_multiattack(listed):
    table = listed().do(f"spawn newt; set e1 attacks 1; {FIRST}; rig attack 1; use Claws p1")
    assert "action is spent" in table.refusal("use Bite p1")


def test_an_attack_outside_the_multiattack_takes_the_whole_action(listed):
    table = listed().do(f"spawn newt; {FIRST}; rig attack 1; use Tail p1")
    assert "action is spent" in table.refusal("use Claws p1")


def test_the_built_in_player_prefers_three_attacks_to_one_heavier(listed):
    table = listed().do(f"spawn newt; {FIRST}; " + "rig attack 1; " * 3 + "auto")
    assert len(table.rolls("attack")) == 3


def test_the_built_in_player_stabs_with_a_weapon_that_it_could_throw(listed):
    dart = attack("Dart", "2 piercing damage.", span="reach 5 ft. or range 30/60 ft.")
    table = listed(monster(actions=[dart])).do(f"spawn marsh-drake; damage p2 11; {FIRST}; auto")
    assert len(table.rolls("attack")) == 1


def test_extra_damage_and_half_poison(listed):
    sting = attack(
        "Sting",
        "1 piercing damage plus 2 fire damage, and the target must make a DC 5 Constitution saving throw, "
        "taking 7 poison damage on a failed save, or half as much damage on a successful one.",
    )
    table = listed(monster(actions=[sting])).do(
        f"spawn marsh-drake; {FIRST}; rig attack 15; rig save 15; attack p1"
    )
    assert creature(table, "アリス").hp == 10 - 1 - 2 - 3


@pytest.mark.parametrize(("face", "left"), [(4, 0), (5, 1)])
def test_a_breath_recharges(listed, face, left):
    table = listed().do(
        f"spawn newt; {FIRST}; use Bog Breath p1 p2; end; end; end; rig recharge {face}; {FIRST}"
    )
    assert creature(table, "e1").resources["Bog Breath"].left == left
    assert creature(table.do("spawn newt"), "e2").resources["Bog Breath"].left == 1


def test_a_condition_immunity(listed):
    table = listed().do("spawn newt; power p1 hold spell condition paralysed damage 1")
    table.do(f"{FIRST}; end; use hold e1")
    assert "cannot be made" in table.log(language="en") and not creature(table, "e1").statuses


def test_a_gms_table_is_rolled_by_name_and_by_party_size(river):
    river.do("rig wander 1; wander; rig wander 4; wander 川辺; rig wander 20; wander half")
    assert [creature(river, who).name for who in ("e1", "e2", "e3")] == ["河童", "大蟹", None]
    assert "皿が乾くと弱る" in river.log()


def test_a_gms_table_is_simulated(river):
    study = Encounters(river.table.now().state, river.table.content, [1])
    assert {"river 2 1", "river 4 1"} <= {measure.row for measure in study.run(Random(1))}
    assert "河童" in river.voice()(study.title("wanderers", "river 2 1"))


def test_faults_in_creatures_and_rows():
    powers = [{"name": "glare"}, {"name": "Glare", "heal": "1", "resource": "wrath"}]
    block = {
        "name": "x",
        "ac": 1,
        "hp": 1,
        "skills": {"swim": 1},
        "multiattack": [["bite"]],
        "powers": powers,
    }
    rows = [{"on": 1, "creature": "y"}, {"on": 2, "creature": "x", "hp": 3}, {"on": 3, "ac": 9}]
    tables = {"t": {"name": "t", "dice": "1d4", "rows": rows}}
    faults = faults_in(convert({"wandering": tables, "creatures": {"x": block}}, Content))
    assert [fault.cause.key.partition(".")[2] for fault in faults] == [
        *("gap", "unknown_id", "creature_with_figures", "missing"),
        *("not_one_of", "unknown_id", "idle_power", "power_twice", "no_uses"),
    ]


@pytest.mark.parametrize("kind", ["csv", "toml"])
def test_the_documented_examples(rounds, tmp_path, kind):
    page = (Path(__file__).parents[2] / "docs" / "monsters.md").read_text("utf-8")
    page = page.partition("## Monsters in exploration rounds")[2]
    (tmp_path / f"mine.{kind}").write_text(page.partition(f"```{kind}\n")[2].partition("```")[0], "utf-8")
    table = rounds(packs=[tmp_path / f"mine.{kind}"]).do("spawn kappa")
    assert (creature(table, "e1").hp, len(creature(table, "e1").powers)) == (18, 2)
