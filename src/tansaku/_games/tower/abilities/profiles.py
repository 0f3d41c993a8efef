"""Remembering what follows from a fighter's figures, skills, gear and statuses alone.

Fighters that are alike in those share a profile, from one step, fight or run to the next. A fighter
drops its profile when one of them is set, and finds its new one when next asked.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Hashable
from functools import cache, update_wrapper, wraps
from inspect import signature
from itertools import count
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar, TypeVarTuple, cast

from msgspec.structs import replace

from tansaku._games.tower.content.memory import Memory, by_content

if TYPE_CHECKING:  # effects ask for figures, and fighters hold effects
    from tansaku._games.tower.abilities.uses import Use
    from tansaku._games.tower.content.schema import Content
    from tansaku._games.tower.rules.fighters import Fighter

F = TypeVar("F", bound="Fighter")
R = TypeVar("R")
Ts = TypeVarTuple("Ts")

# A fighter's fields that are no part of its profile. Nothing that is remembered may depend on them.
PASSING = frozenset({"id", "hp", "mp", "fate", "uses", "acted", "prepared", "xp", "bag", "gold"})

_KEPT_A_FIGHTER = 40
_numbers = count()


class Profile(Memory):
    """Holds what has been worked out for fighters that are alike, under one content."""

    __slots__ = ("content", "figures", "number")

    def __init__(self, content: Content, figures: tuple[object, ...]) -> None:
        super().__init__()
        self.content, self.figures = content, figures
        self.number = next(_numbers)  # stands for it in another's keys, without keeping it alive


def profile_of(content: Content, fighter: Fighter) -> Profile:
    profile = fighter.profile
    if profile is None or profile.content is not content:
        profile = fighter.__dict__["profile"] = _shared(content, fighter)
    return profile


def twin(content: Content, fighter: F) -> F:
    """Return a shallow copy that need not look for its profile."""
    other = replace(fighter)
    other.__dict__["profile"] = profile_of(content, fighter)
    return other


def by_profile(function: Callable[[Content, F, *Ts], R]) -> Callable[[Content, F, *Ts], R]:
    """Remember what a function gives for a fighter's profile and its other arguments. Callers share it."""

    def with_no_more(content: Content, fighter: F) -> Any:
        profile = fighter.profile
        known = profile.known.get(function) if profile is not None and profile.content is content else None
        if known is None:
            return profile_of(content, fighter).recall(function, function, content, fighter)
        return known

    def with_more(content: Content, fighter: F, *more: *Ts) -> Any:
        profile, key = fighter.profile, (function, more)
        known = profile.known.get(key) if profile is not None and profile.content is content else None
        if known is None:
            return profile_of(content, fighter).recall(key, function, content, fighter, *more)
        return known

    # An expedition asks thousands of times, and a call with no `*more` is much the quicker.
    remembered = with_no_more if len(signature(function).parameters) == 2 else with_more
    return cast("Callable[[Content, F, *Ts], R]", update_wrapper(remembered, function))


def by_use(function: Callable[[Use, *Ts], R]) -> Callable[[Use, *Ts], R]:
    """Remember likewise what a function gives for a use's skill and its user's profile, and no more of it."""

    @wraps(function)
    def remembered(use: Use, *more: *Ts) -> R:
        return profile_of(use.content, use.user).recall((function, use.skill, more), function, use, *more)

    return remembered


def _shared(content: Content, fighter: Fighter) -> Profile:
    figures = _reader(type(fighter))(fighter)
    # Dicts are equal in any order, but the order of skills and gear shows.
    orders = tuple(fighter.own), tuple(getattr(fighter, "gear", ()))
    kept = _kept(content, getattr(fighter, "name", fighter.id), fighter.level, len(fighter.statuses), orders)
    for profile in tuple(kept):  # a copy, since a server's threads share it
        if profile.figures == figures:
            return profile
    kept.appendleft(profile := Profile(content, tuple(map(_own, figures))))
    return profile


def _own(figure: object) -> object:
    return figure.copy() if isinstance(figure, list | dict) else figure


@cache
def _reader(kind: type[Fighter]) -> Callable[[Fighter], tuple[object, ...]]:
    return attrgetter(*(field for field in kind.__struct_fields__ if field not in PASSING))


@by_content
def _kept(_content: Content, *_likeness: Hashable) -> deque[Profile]:
    return deque(maxlen=_KEPT_A_FIGHTER)
