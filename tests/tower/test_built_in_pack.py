"""Every piece of the built-in content has both languages, and can be reached in play."""

import re

import msgspec
import pytest
from tiers import slow_except

from tansaku._games.tower.abilities.effects.summon import Summon
from tansaku._games.tower.content import effects as fx
from tansaku._games.tower.content.built_in import built_in_content
from tansaku._games.tower.content.faults import nested
from tansaku._games.tower.rules.names import same_name
from tansaku._wording import Text, fold, spellings

CONTENT = built_in_content()
STRATA = list(CONTENT.strata)
JAPANESE = re.compile(r"[ぁ-ヿ一-鿿]")
WORDED = {
    "name",
    "note",
    "text",
    "label",
    "detail",
    "terrain",
    "place",
    "bring",
    "beat",
    "hp_herb",
    "mp_herb",
}


def leaves(value, field=""):
    if isinstance(value, Text | str):
        yield field, value
    elif isinstance(value, msgspec.Struct):
        for name in value.__struct_fields__:
            yield from leaves(getattr(value, name), name)
    elif isinstance(value, dict | tuple):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from leaves(inner, field)


def effects_of(chart):
    return list(nested(effect for row in chart.rows for effect in row.effects + row.supplement))


def reachable():
    """The charts and effects that play can come to from an area's event, a chest or a trap."""
    charts = ["area_count", "event", *(stratum.chest for stratum in CONTENT.strata.values())]
    effects = list(
        nested(e for stratum in CONTENT.strata.values() for trap in stratum.traps for e in trap.effects)
    )
    done = set()
    while (
        pending := {*charts, *(e.chart for e in effects if isinstance(e, fx.RollChart | fx.Guardian))} - done
    ):
        effects += [effect for chart in pending for effect in effects_of(CONTENT.charts[chart])]
        done |= pending
    return done, effects


def test_all_wording_has_both_languages():
    worded = [
        (f, text) for f, text in leaves(CONTENT) if text and f in WORDED | {"areas", "treasures", "says"}
    ]
    assert len(worded) > 800
    for field, text in worded:
        assert isinstance(text, Text), (field, text)
        assert JAPANESE.search(text.ja), text
        assert text.en and not JAPANESE.search(text.en), text


def test_every_chart_enemy_item_and_skill_can_be_reached(start_table):
    charts, effects = reachable()
    assert charts == set(CONTENT.charts)
    enemies = {name for s in CONTENT.strata.values() for name in (*s.enemies, s.boss, s.foe)}
    skills = {skill for name in enemies for skill in CONTENT.enemies[name].skills}
    enemies |= {call.enemy for skill in skills for call in CONTENT.skills[skill].effects_of(Summon)}
    assert enemies == set(CONTENT.enemies)
    items = {effect.item for effect in effects if isinstance(effect, fx.GiveItem)}
    items |= {item for kind in CONTENT.enemies.values() for item in kind.always_drops}
    assert items | {key for key, item in CONTENT.items.items() if item.stock} == set(CONTENT.items)
    skills = {skill for kind in CONTENT.enemies.values() for skill in kind.skills}
    skills |= {item.skill for item in CONTENT.items.values() if item.skill}
    skills |= {skill for growth in CONTENT.growth.values() for skill in growth.skills.values()}
    skills |= {
        skill for hero in start_table("tower").table.now().state.party.values() for skill in hero.skills
    }
    assert skills == set(CONTENT.skills)


@pytest.mark.parametrize("section", ["charts", "items", "enemies", "skills", "requests"])
def test_no_two_things_share_a_name(section):
    names = [
        name for thing in getattr(CONTENT, section).values() for name in {*map(fold, spellings(thing.name))}
    ]
    assert [name for name in names if names.count(name) > 1] == []


@pytest.mark.parametrize("number", STRATA)
def test_t26_each_stratum_is_a_place_of_its_own(number):
    stratum = CONTENT.strata[number]
    assert len(set(stratum.areas)) >= 9  # the longest floor
    assert len(stratum.enemies) >= 6
    assert all(CONTENT.enemies[name].drops for name in (*stratum.enemies, stratum.boss))
    assert [CONTENT.items[item].legendary for item in CONTENT.enemies[stratum.foe].always_drops] == [True]
    others = [other for other in CONTENT.strata.values() if other is not stratum]
    assert not any(
        {*other.enemies} & {*stratum.enemies} or {*other.areas} & {*stratum.areas} for other in others
    )


@pytest.mark.parametrize("key", CONTENT.requests)
def test_t26_each_request_can_be_finished_in_its_stratum(key):
    goal, stratum = CONTENT.requests[key].goal, CONTENT.strata[CONTENT.requests[key].stratum]
    kinds = [CONTENT.enemies[name] for name in (*stratum.enemies, stratum.boss, stratum.foe)]
    found = [
        *stratum.treasures,
        stratum.hp_herb,
        stratum.mp_herb,
        *(d.name for kind in kinds for d in kind.drops),
    ]
    if goal.reach:
        assert -(-goal.reach // 5) == CONTENT.requests[key].stratum
    else:
        assert any(
            same_name(goal.bring or goal.beat, name)
            for name in (found if goal.bring else [k.name for k in kinds])
        )


@pytest.mark.parametrize("master", ["boss", "foe"])
@pytest.mark.parametrize("number", slow_except(STRATA, 1))
def test_each_boss_and_foe_uses_all_its_skills(tower, number, master):
    table = tower("enemy_turns=auto", "boss_intrusion=off", floor=5 * number - (master == "foe"))
    table.do("; ".join(f"set p{n} hp 99999; set p{n} mp 9999; set p{n} evade 2D-50" for n in range(1, 5)))
    table.do(
        "next"
        if master == "boss"
        else "rig event 1; rig encounter 1 1; rig intrusion 6 6; next; choose fight"
    )
    table.do("rule boss_days=0; set e1 mp 9999")
    for turn in range(48):
        if turn == 20:
            table.do(f"set e1 hp {table.state['combat']['enemies']['e1']['max_hp'] // 2}")
        table.do("rig intrusion 6 6; set intrusion 0; " + ("set アリス damage 99" if turn == 0 else "status"))
        hp = table.state["combat"]["enemies"]["e1"]["hp"]
        table.do(
            f"rig hit 6 5; attack e1; set e1 hp {hp}"
            if table.state["combat"]["turn"] == "アリス" and turn < 20
            else "pass"
        )
    kind = CONTENT.enemies[getattr(CONTENT.strata[number], master)]
    active = [CONTENT.skills[key] for key in kind.skills if CONTENT.skills[key].timing != "passive"]
    unused = [skill.name.ja for skill in active if f"《{skill.name.ja}》" not in table.log()]
    assert unused == (["範囲攻撃"] if (number, master) == (1, "foe") else [])  # 連続攻撃 includes it


def test_t26_higher_strata_reuse_the_five_stronger(tower):
    low, high, higher = (
        tower(floor=floor).do("rig intrusion 6 6; next").state["combat"]["enemies"]["e1"]
        for floor in (10, 35, 60)
    )
    assert low["name"] == high["name"] == higher["name"]
    assert (high["level"] - low["level"], higher["level"] - high["level"]) == (20, 20)
    assert low["hp"] < high["hp"] < higher["hp"]
