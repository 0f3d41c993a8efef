"""The figures that a GM's pack may give, and the forms in which it may write a skill."""

from collections.abc import Mapping

from msgspec.structs import replace

from tansaku._engine.packs import Keys, OtherForm, PackRules, Shorthand
from tansaku._games.tower.abilities.effects.attack import MOST_ATTACKS, Attack
from tansaku._games.tower.abilities.effects.base import Effect
from tansaku._games.tower.abilities.effects.intrusion import Intrusion
from tansaku._games.tower.abilities.effects.lessen import Lessen
from tansaku._games.tower.abilities.flags import FlagSkill, from_flags, from_item_flags, to_flags
from tansaku._games.tower.abilities.notation.reading import read_row
from tansaku._games.tower.abilities.notation.rows import parse_row
from tansaku._games.tower.abilities.skills import Item, Limit, Skill, SkillRow
from tansaku._games.tower.abilities.statuses import Status
from tansaku._games.tower.content import campaign
from tansaku._games.tower.content import effects as fx
from tansaku._games.tower.content.faults import declared_skills, faults_in, faults_in_flags
from tansaku._games.tower.content.schema import (
    Build,
    Drop,
    EnemyKind,
    Figures,
    Goal,
    Growth,
    Request,
    Stratum,
)
from tansaku._games.tower.rules.state import HIGHEST_FLOOR, MOST_ENEMIES

MOST = 9_999
MOST_GOLD = 9_999_999
HIGHEST_LEVEL = 999
HIGHEST_TOTAL = 200  # of a chart's dice

_SIGNED = (-MOST, MOST)
_SMALL = (-99, 99)
_FEW = (0, 99)
_GOLD = (0, MOST_GOLD)
_COUNTED = (1, 99)
_LEVEL = (1, HIGHEST_LEVEL)


def _from_flags(keys: Keys, flags: FlagSkill) -> Skill:
    return from_item_flags(flags) if keys[0] == "items" else from_flags(flags)


def _from_row(row: SkillRow, beside: Mapping[str, object]) -> Skill:
    """Return a row's skill. Where the pack gives its effects too, nothing depends on reading its text."""
    skill = read_row(row)
    return replace(skill, runs=True, unread=()) if "effects" in beside and beside.get("runs", True) else skill


PACK_RULES = PackRules(
    faults_in,
    usual_bounds=(0, MOST),
    name_fields=("hp_herb", "mp_herb", "treasures"),
    other_forms={Skill: OtherForm(FlagSkill, _from_flags, to_flags, faults_in_flags, ("also", "widens"))},
    shorthands={Skill: Shorthand("row", SkillRow, parse_row, _from_row)},
    internal={
        FlagSkill: ("widens",),
        Skill: ("unread", "corrected", "learnt", "sheet_row", "replaces", "of_guild", "lesson"),
        Status: ("source", "strength"),
    },
    warnings_in=declared_skills,
    bounds={
        Figures: {"hp": (1, MOST), "hit": (-99, 999), "evade": (-99, 999), "damage": _SIGNED},
        Build: {"hp_percent": (1, MOST), "hit": _SMALL, "evade": _SMALL, "initiative": _SMALL},
        Drop: {"value": _GOLD},
        EnemyKind: {"level": _LEVEL},
        Stratum: {"level": _LEVEL, "hue": (0, 360)},
        Goal: {"reach": (1, HIGHEST_FLOOR), "count": _COUNTED},
        Request: {"stratum": (1, MOST), "gold": _GOLD},
        Growth: {"rates": _FEW, "skills": _LEVEL},
        Status: {
            **dict.fromkeys(("rounds", "most_targets"), _COUNTED),
            **dict.fromkeys(("bonus", "dice"), _SMALL),
            "hp_a_round": _SIGNED,
            "inflicts": _FEW,
        },
        Skill: {**dict.fromkeys(("level", "every", "most_targets"), _COUNTED), "fate": _FEW},
        Limit: {"times": _COUNTED},
        Effect: {**dict.fromkeys(("rounds", "most"), _COUNTED), "by": _SIGNED, "strength": _FEW},
        Attack: {"times": (1, MOST_ATTACKS), "damage": _SIGNED},
        Lessen: {"by": (0, MOST)},
        Intrusion: {"by": _SMALL},
        FlagSkill: {
            **dict.fromkeys(("uses", "every"), _COUNTED),
            **dict.fromkeys(("hit", "bonus", "intrusion", "check_bonus"), _SMALL),
            "attacks": (0, 10),
            "damage": _SIGNED,
            "per_level": _FEW,
        },
        Item: {"value": _GOLD, "bonus": (-999, 999), "pieces": _COUNTED},
        campaign.Template: {"hp": (1, MOST), "hit": (-99, 999), "evade": (-99, 999), "damage": _SIGNED},
        campaign.CharacterClass: {"support": _FEW, "rates": _FEW},
        campaign.Lesson: {"most": _COUNTED, "price": _GOLD},
        campaign.Founder: {"gold": _GOLD},
        campaign.Guards: {"count": (1, MOST_ENEMIES), "level": _SMALL},
        campaign.Way: {"weight": _FEW, "intrusion": _SMALL, "skips": _FEW},
        campaign.Habit: {"bonus": (-999, 999)},
        campaign.Episode: {"floor": (1, HIGHEST_FLOOR), "gold": _GOLD},
        fx.Chart: {"dice": (0, HIGHEST_TOTAL)},
        fx.Areas: {"count": _COUNTED},
        fx.Count: {"dice": (-MOST_ENEMIES, MOST_ENEMIES), "least": (1, MOST_ENEMIES)},
        fx.Encounter: {"level": _SMALL},
        fx.Intrusion: {"by": _SMALL},
        fx.Treasure: {"dice": _COUNTED, "value": _GOLD},
        fx.Herbs: {"dice": _COUNTED},
        fx.Restore: {"a_stratum": _FEW},
        fx.Hurt: {"a_stratum": _FEW},
    },
)
