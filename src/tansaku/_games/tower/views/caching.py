"""Remembers how one part of the state is shown, by its value. Most lines leave most parts as they were."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from tansaku._engine.codec import encode
from tansaku._engine.memo import cached_by
from tansaku._games.tower.content.schema import Content
from tansaku._wording import Voice

T = TypeVar("T")
V = TypeVar("V")

_PARTS_KEPT = 512


def _key(content: Content, part: object, voice: Voice) -> Hashable:
    return content.memory, encode(part), voice  # each content has a memory of its own


def while_unchanged(show: Callable[[Content, V, Voice], T]) -> Callable[[Content, V, Voice], T]:
    return cached_by(_key, _PARTS_KEPT)(show)
