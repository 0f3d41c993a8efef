"""Random skills, built from the fields of every kind of effect, so that any kind is tried once it exists."""

from random import Random
from typing import get_args

from msgspec import inspect
from msgspec.structs import replace

from tansaku._games.tower.abilities.effects import KINDS
from tansaku._games.tower.abilities.effects.attack import Attack
from tansaku._games.tower.abilities.formulas import Formula
from tansaku._games.tower.abilities.skills import Limit, Skill
from tansaku._games.tower.abilities.statuses import Status
from tansaku._games.tower.abilities.terms import TARGETS, Moment, Period, Timing

FORMULAS = [
    "1",
    "2",
    "SL",
    "CL×2",
    "1D",
    "(SL)D+3",
    "【精神】",
    "2D+【筋力】",
    "-1D",
    "-3",
    "0",
    "CL-5",
    "40",
]
STATUSES = [
    Status(name="金縛り", stunned=True, rounds=1),
    Status(name="再生", hp_a_round=4, rounds=2),
    Status(name="勇気", bonus={"attack": 3}, dice={"hit": 1}, until="scene"),
]
COMMON_STATS = ["hit", "damage", "evade", "pdef", "taken", "any_check", "initiative"]
TIMINGS = [*get_args(Timing), "major", "major", "minor", "move", "free", "after_damage"]
CHECKS = [None, None, None, "hit", "magic", "song", "mnd"]
ENEMY = "moss_wolf"  # to summon


def made_up(row, kind=None):
    """The skill that a row's text seeds. Like any that a table accepts, it has no faults."""
    rng = Random(row.text)
    kind = kind or rng.choice([*KINDS, "attack", "modify", "modify", None, None])
    while True:
        skill = Skill(
            name=row.name,
            note=row.text,
            row=row,
            rule="T30",
            origin="brought",
            level=rng.randint(1, 4),
            timing=rng.choice(TIMINGS),
            cost=rng.choice([0, 0, 1, 3, 8]),
            fate=rng.choice([0] * 7 + [1]),
            limits=tuple(
                Limit(per=per, times=Formula.parse(rng.choice(["1", "2", "SL"])))
                for per in rng.sample(get_args(Period), rng.choice([0, 0, 1, 1, 2]))
            ),
            automatic=rng.random() < 0.1,
            asked_at=tuple(rng.sample(get_args(Moment), rng.random() < 0.05)),
            check=rng.choice(CHECKS),
            target=rng.choice([*TARGETS, "self", "self", "ally", "enemy"]),
            most_targets=Formula.parse(rng.choice(["1", "1", "1", "2", "SL"])),
            ranged=rng.choice([None, True, False]),
            adds=rng.choice(["all", "all", "sheet", "none"]),
        )
        if kind is None:
            attacks = skill.check == "hit"
            effects, target = ((Attack(),), "enemy") if attacks else ((), skill.target)
            return replace(skill, runs=False, unread=(row.text,), effects=effects, target=target)
        kinds = [kind, *rng.sample([*KINDS, "attack"], rng.choice([0, 0, 1, 2]))]
        skill = replace(skill, effects=tuple(_effect(rng, KINDS[one]) for one in kinds))
        if not skill.faults():
            return skill


def _effect(rng, kind):
    fields = inspect.type_info(kind).fields
    return kind(**{one.name: _value(rng, one) for one in fields if one.required or rng.random() < 0.35})


def _value(rng, field, kind=None):
    match kind or field.type:
        case inspect.UnionType(types):
            return _value(rng, field, rng.choice(types))
        case inspect.LiteralType(values):
            common = [value for value in COMMON_STATS if value in values]
            return rng.choice(common if common and rng.random() < 0.6 else values)
        case inspect.VarTupleType(item):
            return tuple({_value(rng, field, item): None for _ in range(rng.randint(1, 2))})
        case inspect.CustomType():
            return Formula.parse(rng.choice(FORMULAS))
        case inspect.StructType():
            return rng.choice(STATUSES)
        case inspect.IntType():
            return rng.choice([50, 200]) if field.name == "percent" else rng.randint(1, 3)
        case inspect.BoolType():
            return rng.random() < 0.5
        case inspect.StrType():
            return ENEMY
        case inspect.NoneType():
            return None
    raise AssertionError(f"no way to make up {field}")
