"""Reads and writes a sheet's standing orders (R30): `Shield always`, `秘術回復：おまかせ`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import get_args

from tansaku._formats.terms import plain_word
from tansaku._games.rounds.formats.terms import terms_of
from tansaku._games.rounds.rules import repertoire
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.possessions import EVERY_POWER, OPPORTUNITY, SLOTS, Order
from tansaku._wording import Atom, Phrase, Voice, phrase, spellings

_ORDERS = terms_of("order", get_args(Order))
_KINDS = terms_of("ordered", (OPPORTUNITY, SLOTS, EVERY_POWER))


def read_orders(entries: Sequence[str], owner: Creature) -> tuple[dict[str, Order], list[str]]:
    """Return the orders by their powers' keys, and the entries that are no order for this character."""
    keys = {word: key for term, key in _KINDS.items() for word in term.spellings}
    for power in repertoire.powers(owner):
        if power.triggers or power.level:
            keys |= dict.fromkeys(map(plain_word, (power.key, *spellings(power.name))), power.key)
    read = {entry: next(_meanings(plain_word(entry), keys), None) for entry in entries}
    return dict(filter(None, read.values())), [entry for entry, order in read.items() if not order]


def _meanings(text: str, keys: Mapping[str, str]) -> Iterator[tuple[str, Order]]:
    for term, order in _ORDERS.items():
        for word in term.spellings:
            if text.endswith(word) and (key := keys.get(text.removesuffix(word))):
                yield key, order


def written_orders(owner: Creature, voice: Voice) -> list[str]:
    names: dict[str, Atom] = {key: term.label for term, key in _KINDS.items()}
    names |= {power.key: power.name for power in repertoire.powers(owner) if power.triggers or power.level}
    return [
        voice(phrase("rounds_notation.spaced", first=names[key], second=Phrase(f"order.{order}")))
        for key, order in owner.orders.items()
        if key in names
    ]
