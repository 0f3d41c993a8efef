"""Naming items in a command, down to one kind among several of the same name."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from tansaku._engine.words import Words
from tansaku._games.tower.abilities.skills import Item
from tansaku._games.tower.commands import arguments
from tansaku._games.tower.rules.loot import stacks
from tansaku._games.tower.rules.names import same_name
from tansaku._games.tower.rules.state import Tower
from tansaku._wording import Atom, Name, Phrase, Refusal, Unreadable, phrase


class Which(Struct, frozen=True, omit_defaults=True):
    """Says which of the items of one name are meant."""

    value: int | None = None
    weight: int | None = None
    variant: int | None = None  # from 1, among those that differ only in what they do


def read_piece(words: Words, what: Atom, among: Iterable[Item]) -> tuple[Name, Which | None]:
    """Read `ITEM [worth N] [weighing N] [variant N]`."""
    held = list(among)
    name = words.pick(what, arguments.items(held)).name
    which = Which(
        value=words.number(phrase("what.value")) if words.keyword("worth") else None,
        weight=words.number(phrase("what.weight")) if words.keyword("weighing") else None,
        variant=words.number(phrase("what.which"), 1) if words.keyword("variant") else None,
    )
    if not matching(held, name, which):
        raise Refusal("item.none_like_that", item=name)
    return name, None if which == Which() else which


def read_pieces(words: Words, tower: Tower, owner: str | None) -> tuple[Name, int, Which | None]:
    """Read an item as `read_piece` does and then `[COUNT|all]`, of a bag or else the party's stock."""
    if not (items := tower.items_of(owner)) and owner:
        raise Unreadable("bag.empty", name=owner)
    name, which = read_piece(words, phrase("what.item"), items)
    held = len(matching(items, name, which))
    count = held if words.keyword("all") else words.maybe_number(phrase("what.count"), 1, held) or 1
    return name, count, which


def words_for(piece: Item, among: Sequence[Item]) -> list[Atom]:
    """Return the words that `read_piece` reads as this piece."""
    words: list[Atom] = [piece.name, Phrase("keyword.worth"), piece.value]
    words += [Phrase("keyword.weighing"), piece.weight]
    variants = [item for item, _ in stacks(matching(among, piece.name, Which(piece.value, piece.weight)))]
    return [*words, Phrase("keyword.variant"), variants.index(piece) + 1] if len(variants) > 1 else words


def matching(among: Iterable[Item], name: Name, which: Which | None) -> list[Item]:
    """Return the items of that name, or those of them that `which` describes."""
    if not which:
        return [item for item in among if item.name == name]
    fitting = [
        item
        for item in among
        if which.value in (None, item.value) and which.weight in (None, item.weight)
        if same_name(item.name, name)
    ]
    if which.variant is None:
        return fitting
    return [item for item, count in stacks(fitting)[which.variant - 1 : which.variant] for _ in range(count)]


def take_pieces(items: list[Item], name: Name, count: int, which: Which | None) -> list[Item]:
    """Remove matching pieces from the items, the cheapest first, and return them."""
    taken = sorted(matching(items, name, which), key=lambda item: item.value)[:count]
    for item in taken:
        items.remove(item)
    return taken
