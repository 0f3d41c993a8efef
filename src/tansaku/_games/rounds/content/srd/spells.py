"""The spells."""

from functools import cache

from tansaku._engine.codec import convert
from tansaku._games.rounds.abilities.features import Spell
from tansaku._games.rounds.content.srd.files import written
from tansaku._wording import fold, spellings


@cache
def spells() -> dict[str, Spell]:
    entries = written("spell_list/*.toml")
    return convert({key: {"id": key, **entry} for key, entry in entries.items()}, dict[str, Spell])


def spell_named(name: str) -> Spell | None:
    """Return the spell that goes by an id or a name, however that is spaced or punctuated."""
    return _by_spelling().get(_bare(name))


@cache
def _by_spelling() -> dict[str, Spell]:
    return {
        _bare(name): spell
        for key, spell in spells().items()
        for name in (*spell.also, key, *spellings(spell.name))
    }


def _bare(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name)))
