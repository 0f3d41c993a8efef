"""Checking what a pack's entries refer to: other entries, and the figures that can grow."""

from collections.abc import Collection, Iterable, Iterator

from tansaku._engine.packs import Fault, Keys
from tansaku._games.tower.abilities.terms import STATS
from tansaku._games.tower.content.schema import Content
from tansaku._wording import phrase

_GROWING = (*STATS, "load", "hp", "mp", "fate")


def unknown_ids(
    content: Content, keys: Keys, section: str, *names: str | None, among: Collection[str] | None = None
) -> Iterator[Fault]:
    """Yield a fault for each id that a section lacks, or that is not `among` those that will do."""
    known = getattr(content, section) if among is None else among
    for name in names:
        if name is not None and name not in known:
            yield Fault(keys, phrase("pack_fault.unknown_id", section=section, name=name), name, known)


def cannot_grow(keys: Keys, stats: Iterable[str]) -> Iterator[Fault]:
    for stat in stats:
        if stat not in _GROWING:
            yield Fault((*keys, stat), phrase("pack_fault.does_not_grow", key=stat))
