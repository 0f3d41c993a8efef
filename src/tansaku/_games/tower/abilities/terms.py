"""The words in which skills, statuses and items are described."""

from typing import Literal, get_args

from msgspec import Struct


class Data(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """Holds content, in which a misspelt key is an error."""


Ability = Literal["str", "dex", "agi", "int", "sen", "mnd", "luk"]
NamedCheck = Literal["find", "disarm", "danger", "identify", "appraise", "magic", "song", "alchemy"]  # T37
Element = Literal["earth", "water", "fire", "wind", "light", "dark"]
DamageType = Literal["physical", "magic", "piercing"]
Slot = Literal["weapon", "armour", "accessory", "enchantment"]
Pool = Literal["hp", "mp", "fate"]
BadStatus = Literal["cowed", "provoked", "stun", "poison", "weak", "slip", "knockback", "dazed", "fear"]

CheckStat = (
    Literal["any_check", "reaction", "evade", "hit", "weapon_hit", "melee_hit", "ranged_hit", "magic_hit"]
    | Literal["str_check", "dex_check", "agi_check", "int_check", "sen_check", "mnd_check", "luk_check"]
    | Literal["check", "resist", "intrusion_check", "hide", "flee"]  # the tower's own rolls
    | NamedCheck
)
DamageStat = Literal[
    "damage",  # of any attack
    "attack",  # 攻撃力, which a spell does not use
    "weapon_damage", "melee_damage", "ranged_damage", "magic_damage",
    "earth_damage", "water_damage", "fire_damage", "wind_damage", "light_damage", "dark_damage",
]  # fmt: skip
DefenceStat = Literal["pdef", "mdef", "taken"]  # `taken` is added to the damage that one takes
OtherStat = Literal[
    "initiative", "move", "load", "max_hp", "max_mp",
    "healing",  # the HP that one's skills restore
    "drop",  # a number of dice on the drop roll
    "drop_roll",
    "ignoring",  # a major action's check that leaves out whoever caused the status
    "feint",  # what reactions to one's attacks lose
]  # fmt: skip
Stat = Ability | CheckStat | DamageStat | DefenceStat | OtherStat  # what a bonus may add to

Timing = Literal[
    "passive", "making", "item", "before_combat", "setup", "initiative", "move", "minor", "major", "free",
    "reaction", "before_check", "after_check", "before_damage", "after_damage", "cleanup", "downed",
    "special",  # 効果参照
]  # fmt: skip

# Where play stops to offer skills. A timing has one or more, and its subject is the one that it is about.
Moment = Literal[
    "before_combat",
    "setup",
    "initiative",  # the subject's main process is next
    "cleanup",
    "skill",  # the subject has declared a skill
    "reaction",  # the subject is about to evade
    "before_check",
    "after_check",
    "before_damage",  # the subject is about to roll damage
    "struck",  # the subject is hit, and the damage is yet to be rolled
    "after_damage",  # the subject has rolled damage
    "cover",  # the subject is about to take damage that has been rolled
    "guard",  # the same, once it is settled who takes it
    "hurt",  # the subject has taken damage
    "follow",  # the subject's damage has hurt its target
    "downed",
]

Side = Literal["enemy", "ally", "any"]
Spread = Literal["self", "one", "engagement", "all"]
Target = Literal[
    "self", "enemy", "engagement", "enemies", "ally", "ally_engagement", "allies",
    "anyone", "any_engagement", "everyone",
]  # fmt: skip
TARGETS: dict[Target, tuple[Side, Spread]] = {
    "self": ("ally", "self"),
    "enemy": ("enemy", "one"),
    "engagement": ("enemy", "engagement"),
    "enemies": ("enemy", "all"),
    "ally": ("ally", "one"),
    "ally_engagement": ("ally", "engagement"),
    "allies": ("ally", "all"),
    "anyone": ("any", "one"),
    "any_engagement": ("any", "engagement"),
    "everyone": ("any", "all"),
}

Period = Literal["defence", "process", "round", "scene", "scenario"]  # in which uses are counted (T32)
Until = Literal["process", "round", "fight", "scene", "scenario"]  # the end of which ends a status
Duration = Until | Literal["roll", "always"]


def words_of(kind: object) -> tuple[str, ...]:
    """List the words of a Literal, or of a union of them."""
    return tuple(
        word for part in get_args(kind) for word in ((part,) if isinstance(part, str) else words_of(part))
    )


MP_WORTH = 2  # in HP, in quick combat (T15) and to the built-in player
ABILITIES: tuple[Ability, ...] = get_args(Ability)
NAMED_CHECKS: tuple[NamedCheck, ...] = get_args(NamedCheck)
CHECK_ABILITIES: dict[NamedCheck, Ability] = {
    "find": "sen", "danger": "sen", "disarm": "dex", "alchemy": "dex",
    "identify": "int", "appraise": "int", "magic": "int", "song": "mnd",
}  # fmt: skip
STATS: tuple[Stat, ...] = (*ABILITIES, "hit", "attack", "evade", "pdef", "mdef", "initiative", "move")
CHECK_STATS, DAMAGE_STATS, DEFENCE_STATS = map(frozenset, map(words_of, (CheckStat, DamageStat, DefenceStat)))
PASSIVE_TIMINGS: tuple[Timing, ...] = ("passive", "making", "item")
ACTION_TIMINGS: tuple[Timing, ...] = ("move", "minor", "major")
FREE_TIMINGS: tuple[Timing, ...] = ("free", "special")
