"""The clauses of a `when`, which say on what occasions a modifier, a trigger or an effect holds."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import astuple

from tansaku._games.rounds.abilities.formulas import Formula
from tansaku._games.rounds.content.terms import ABILITIES, CONDITIONS, DAMAGE_TYPES, SCHOOLS, SKILLS
from tansaku._wording import Refusal

# What a power or a status says of itself in its `tags`.
WEAPON_TAGS = (
    *("finesse", "light", "heavy", "two-handed", "versatile", "thrown", "ranged-weapon", "monk", "unarmed"),
    *("silvered", "adamantine"),
)
POWER_TAGS = (
    *WEAPON_TAGS,
    *SCHOOLS,
    *("spell", "magic", "verbal"),
    "sight",  # its user must see the target
    "daylight",  # its area ends magical darkness of its level or less
    "no-cover",  # cover does not help the save
    *("sleep", "disease", "curse", "turning"),
)
# What the rules find to be so of a power, beside its damage types and the conditions that it brings.
_FOUND_TAGS = (
    *("weapon", "melee", "ranged", "cantrip", "touch", "area", "hostile"),
    *("by-str", "by-dex"),  # the ability that a weapon is swung with
    *("first-melee", "first-ranged"),  # the first such weapon that its user has, fists aside
    "unlisted",  # a weapon whose properties nobody has given
    "bonus-action",
    *(f"level-{level}" for level in range(1, 10)),  # a spell's own, whatever the slot
    "repeat",  # a spell that lasts is being used again
)
_OCCASION_TAGS = (
    *("attack", "save", "check", "initiative", "death", "concentration"),  # the kind of roll
    *("advantage", "disadvantage", "critical", "hit", "miss", "opportunity"),
    "centre",  # the target stands where an area was aimed
)
SCENE_TAGS = (
    "adjacent",  # the two are within 5 ft
    "flanked",  # an ally who can act is within 5 ft of the other
    "seen",  # the owner has discovered the other, and can see it
    "source-seen",  # whoever put the status on is in sight
    "own-turn",
    "took-attack",  # the owner has made a weapon attack with its action in this turn
    "unnoticed",  # the other has not discovered the owner
)
TAGS = frozenset(
    (*POWER_TAGS, *_FOUND_TAGS, *_OCCASION_TAGS, *SCENE_TAGS, *ABILITIES, *SKILLS, *DAMAGE_TYPES, *CONDITIONS)
)
# After `self:` or `other:` comes a creature type, a race, the id of a condition or a status, `feature:ID`,
# `immune-CONDITION`, or one of these:
#   hurt, bloodied, down, helpless, concentrating, swarm, shield, armoured, medium-armour, heavy-armour
#   unseen (by the other), blindsight and truesight (that reach the other)
#   holding (it has a captive), held (by the other), ally, enemy, self, source (of the status)
# `mine:ID` is a status on the other that the owner put there, and `power:ID` is the power at hand.
_SCOPED = re.compile(r"(self|other|mine|power):(\S.*)")


class Term(NamedTuple):
    negated: bool
    scope: str  # empty for a bare tag
    word: str
    comparison: Formula | None = None


class Clause:
    """Describes alternatives parted by `|`, of which one must hold: `finesse|ranged-weapon`.

    Each is a tag, a scoped word such as `other:undead`, or a comparison such as `other_hp<=100`.
    A `!` in front turns one round. Saves and packs hold it as text.
    """

    __slots__ = ("terms", "text")

    def __init__(self, text: str) -> None:
        self.text = text
        self.terms = tuple(_term(part.strip()) for part in text.split("|"))

    @staticmethod
    @lru_cache(maxsize=4096)
    def parse(text: str, *, saved: bool = False) -> "Clause":
        return Clause(text)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Clause({self.text!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Clause) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)


When = tuple[Clause, ...]  # all must hold


def when(*clauses: str) -> When:
    return tuple(map(Clause.parse, clauses))


def notations_in(value: object) -> Iterator[Formula | Clause]:
    """Yield every formula and clause that a power, a feature or any part of one holds."""
    if isinstance(value, Formula | Clause):
        yield value
    elif isinstance(value, Struct | tuple):
        for part in astuple(value) if isinstance(value, Struct) else value:
            yield from notations_in(part)


def _term(text: str) -> Term:
    negated, word = text.startswith("!"), text.removeprefix("!")
    if scoped := _SCOPED.fullmatch(word):
        return Term(negated, scoped[1], scoped[2])
    if re.search("[<>=]", word):
        return Term(negated, "", word, Formula.parse(word))
    if word not in TAGS:
        raise Refusal("formula.unknown_tag", text=word)
    return Term(negated, "", word)
