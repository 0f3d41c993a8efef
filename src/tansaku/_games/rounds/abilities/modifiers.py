"""Modifiers: how a condition, a spell or a feature changes its owner's rolls, figures and choices."""

from typing import Literal

from msgspec import Struct

from tansaku._games.rounds.abilities.clauses import When
from tansaku._games.rounds.abilities.formulas import Formula
from tansaku._games.rounds.content.terms import DamageType


class Data(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Holds a part of an ability, which play never changes in place."""


How = Literal[
    "add",
    "subtract",
    "advantage",
    "disadvantage",
    "fail",
    "succeed",
    "critical",
    "reroll",
    "improve",
    "base",
    "at_least",
    "at_most",
    "half",
    "double",
    "none",
    "maximum",
    "heal",
    "evade",
    "never",
    "always",
    "quick",
    "instead",
]
Subject = Literal[
    "attack",
    "attacked",
    "save",
    "check",
    "imposed",
    "damage",
    "taken",
    "healing",
    "healed",
    "ac",
    "speed",
    "max_hp",
    "size",
    "darkvision",
    "see_darkness",
    "light",
    "glow",
    "attacks",
    "action",
    "bonus",
    "cast",
    "range",
    "targets",
    "duration",
    "spared",
    "noticed",
    "concentrate",
    "act",
    "react",
    "move",
    "wake",
    "stand",
    "see",
    "hear",
    "speak",
    "seen",
    "see_invisible",
    "harm",
    "approach",
    "flee",
    "provoke",
    "hindered",
    "afflicted",
    "magical",
    "dash",
    "disengage",
    "sneak",
]

_ROLL: tuple[How, ...] = ("add", "subtract", "advantage", "disadvantage")
_NEVER: tuple[How, ...] = ("never",)

# The ways in which each subject can be changed.
WAYS: dict[Subject, tuple[How, ...]] = {
    "attack": (
        *_ROLL,
        "critical",
        "reroll",
        "never",
    ),  # a critical hit from `by` up; `by` or less rolled again
    "attacked": (*_ROLL, "critical", "never"),  # attacks on the owner; with `never`, nothing reaches it
    "save": (*_ROLL, "fail", "succeed", "reroll"),
    "check": (*_ROLL, "reroll"),  # initiative and passive values too
    "imposed": _ROLL,  # others' saves against the owner's powers
    # `improve` rolls again the `by` lowest dice that are below their mean; `critical` adds `by` dice to one.
    "damage": ("add", "subtract", "base", "half", "reroll", "improve", "critical"),
    "taken": ("half", "double", "none", "subtract", "heal", "evade"),  # resistance, vulnerability, immunity
    "healing": ("add",),  # that the owner gives
    "healed": ("maximum", "never"),
    "ac": ("add", "subtract", "base", "at_least"),  # `base` stands in for a lower figure, before the rest
    "speed": ("add", "subtract", "base", "half", "double", "at_most"),
    "max_hp": ("add", "subtract", "half"),
    "size": ("add", "subtract"),  # squares a side
    # These four take no `when`. With `base` it sees that far in any darkness as by day, and with `always`
    # its darkvision works in magical darkness.
    "see_darkness": ("base", "always"),
    "darkvision": ("base",),
    "light": ("base",),  # it sheds bright light that far, and dim light as far again
    "glow": ("base",),  # it sheds dim light
    "attacks": ("add", "at_most"),  # with one action
    # One more, for one weapon attack, a dash, disengaging or sneaking. With `never` it is not incapacitated.
    "action": ("add", "never"),
    "bonus": ("never", "instead"),  # the bonus action; with `instead`, it or the action but not both
    "cast": ("never", "quick"),
    "range": ("add", "base", "double"),
    "targets": ("add",),
    "duration": ("double",),
    "spared": ("succeed", "none"),  # `by` allies in the owner's area make the save, or are left untouched
    "noticed": _NEVER,  # its casting, by those who would answer it
    "concentrate": _NEVER,
    "act": _NEVER,
    "react": _NEVER,
    "move": _NEVER,
    "wake": _NEVER,
    "stand": _NEVER,  # it lies on the ground, until it spends half its speed to end this
    "see": _NEVER,
    "hear": _NEVER,
    "speak": _NEVER,
    "seen": ("never", "always"),  # it is invisible, or gains nothing by being so
    "see_invisible": ("always",),
    "harm": _NEVER,  # the other
    "approach": ("never", "always"),  # whoever put the status on
    "flee": ("always",),  # it must spend its move in getting away from them
    "provoke": _NEVER,
    "hindered": ("never", "always"),  # by difficult terrain
    "afflicted": _NEVER,  # with the conditions or tags of its `when`
    "magical": ("always",),  # its attacks count as magic
    "dash": ("quick",),  # as a bonus action
    "disengage": ("quick",),
    "sneak": ("quick",),
}
NEED_AN_AMOUNT = frozenset(("add", "subtract", "reroll", "improve", "base", "at_least", "at_most"))


class Modifier(Data, frozen=True, kw_only=True):
    """Describes one change. In its `when`, `self` is the owner, and `other` is whoever it deals with."""

    on: Subject
    how: How = "add"
    by: Formula | None = None
    type: DamageType | None = None  # of added damage, if not the blow's own
    when: When = ()
    once: bool = False  # its status ends when a roll has used it

    def __post_init__(self) -> None:
        if self.how not in WAYS[self.on]:
            raise ValueError(f"{self.on} takes {', '.join(WAYS[self.on])}")
        if self.how in NEED_AN_AMOUNT and self.by is None:
            raise ValueError(f"{self.how} needs `by`")
