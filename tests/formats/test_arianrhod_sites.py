import pytest
from formats.outside import document, read, refusal
from formats.reading import POTION

from tansaku._dice import Dice


def hero(name, **changes):
    party, warnings = read("tower", document(name, **changes))
    return party.heroes[0], party, warnings


def test_a_ytsheet_character():
    one, party, warnings = hero("ytsheet")
    assert (one.id, one.level, one.classes) == ("蒼月のリン&ロウ", 4, ["剣士", "斥候"])
    assert (one.max_hp, one.max_mp, one.max_fate, one.fate_limit, one.capacity) == (52, 37, 6, 3, 14)
    assert list(one.abilities.values()) == [6, 5, 4, 2, 3, 3, 2]
    assert (one.hit, one.damage, one.evade, one.ranged) == (
        Dice(3, 6, 6),
        Dice(2, 6, 11),
        Dice(2, 6, -1),
        True,
    )
    assert (one.pdef, one.mdef, one.initiative, one.move, party.gold) == (9, 4, 7, 10, 1200)
    assert (one.skills, one.checks) == (["heavy_blow"], {"find": Dice(3, 6, 3)})
    assert [item.name for item in party.items] == ["ロープ"]
    assert one.damage_type == "physical" and "damage type" not in warnings
    assert "left out: 月影." in warnings
    assert "row" not in warnings


@pytest.mark.parametrize(("handedness", "hit", "damage"), [("1", 6, 11), ("2", 5, 12), ("3", 5, 11)])
def test_both_hands_are_added_only_where_the_sheet_says_so(handedness, hit, damage):
    one, _, _ = hero("ytsheet", handedness=handedness)
    assert (one.hit.bonus, one.damage.bonus) == (hit, damage)


@pytest.mark.parametrize(
    ("changes", "gold"),
    [({"moneyAuto": "1"}, 80), ({"money": "３００Ｇ"}, 300), ({"money": "-20"}, 0), ({"money": "少し"}, 0)],
)
def test_money_is_free_text(changes, gold):
    _, party, warnings = hero("ytsheet", **changes)
    assert (party.gold, "cannot be read" in warnings) == (gold, not gold)


def test_the_name_plate_comes_first_and_the_alias_last():
    assert hero("ytsheet", namePlate="リン", aka="月")[0].id == "リン"
    assert hero("ytsheet", characterName="", aka="月")[0].id == "月"


def test_a_hokanjo_character():
    one, party, warnings = hero("hokanjo")
    assert (one.id, one.level, one.max_hp, one.max_mp, one.max_fate) == ("トウカ", 3, 33, 48, 5)
    assert list(one.abilities.values()) == [2, 3, 4, 7, 5, 6, 1]
    assert (one.hit, one.damage, one.evade, one.ranged) == (
        Dice(2, 6, 3),
        Dice(3, 6, 4),
        Dice(2, 6, 4),
        False,
    )
    assert (one.pdef, one.mdef, one.initiative, one.move) == (3, 8, 9, 7)
    assert (one.skills, party.items, party.gold) == (["mend"], [POTION], 350)
    assert one.checks == {"magic": Dice(3, 6, 7)}
    for said in ("move = STR+5", "attacks here with 小刀", "山歩き"):
        assert said in warnings


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"result": "シートが見つかりません"}, "an error from ゆとシート"),
        ({"result": "error", "message": "非公開です。"}, "(非公開です。)"),
        ({"result": "OK", "characterName": "蛮族", "hpTotal": "20", "level": "2"}, "another game"),
        (document("ytsheet", hpTotal=None), "&mode=json"),
        (document("ytsheet", type="e"), "not a player character"),
        (document("hokanjo", game="coc"), "another game"),
        (document("hokanjo", NP8="多い"), 'トウカ\'s "HP": "多い"'),
        (document("hokanjo", NP8=""), 'トウカ\'s "HP" has no value'),
        (document("hokanjo", skill_name=3), 'skill_name holds "3", but should be a list'),
    ],
)
def test_a_refusal_names_its_cause(content, cause):
    assert cause in refusal("tower", content)
