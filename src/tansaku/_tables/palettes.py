"""A character's chat palette at the table: listing it, and reading a line's number or an edit."""

from typing import Any

from msgspec import Struct

from tansaku._engine.display import Block, Grid, Toned
from tansaku._engine.moves import Move
from tansaku._engine.rule_set import AnySituation
from tansaku._engine.words import Words, number_in
from tansaku._formats.pieces.palette_variables import definitions
from tansaku._formats.pieces.palettes import Section, is_sent, sections
from tansaku._tables.chat import Post
from tansaku._tables.game import AnyGame, Palettes
from tansaku._wording import Refusal, fold, phrase


class PaletteView(Struct):
    """Holds a palette as its owner edits it, and its lines to send."""

    text: str
    sections: list[Section]


def palettes_of(game: AnyGame, now: AnySituation, name: str) -> Palettes[Any]:
    """Return the game's palettes, or refuse if this seat has no use of that character's."""
    if not game.palettes:
        raise Refusal("chat_palette.none_in_game")
    if name not in now.characters:
        raise Refusal("chat.no_such_hearer", name=name)
    now.seat.require_playing(name)
    return game.palettes


def read_use(words: Words, palettes: Palettes[Any], now: AnySituation, name: str) -> Move:
    """Read `N`, `add LINE`, `remove N|VARIABLE` or `clear`."""
    now.seat.require_playing(name)
    lines = palettes.of(now.state, name)
    if number_in(words.peek()) is not None:
        return Post(name, lines[_read_place(words, lines, name)], from_page=True)
    if (word := words.one_of("add", "remove", "clear")) == "clear":
        return palettes.keep(name, [])
    if word == "add":
        line = words.text(phrase("what.text"))
        return palettes.keep(name, [*(old for old in lines if not _defines(old) & _defines(line)), line])
    if words and number_in(words.peek()) is None:
        variable = words.pick(
            phrase("what.variable"), [(one.label, [one.label]) for one in definitions(lines)]
        )
        return palettes.keep(name, [line for line in lines if fold(variable) not in _defines(line)])
    place = _read_place(words, lines, name)
    return palettes.keep(name, lines[:place] + lines[place + 1 :])


def listed(lines: list[str], name: str) -> list[Block]:
    """Return the numbered lines under their headings, and then the variables."""
    blocks: list[Block] = []
    for section in sections(lines):
        blocks += [Toned(section.heading, "heading")] if section.heading else []
        blocks.append(Grid([[line.number, line.text] for line in section.lines]))
    if variables := [f"{one.label}={one.value}" for one in definitions(lines)]:
        blocks.append(Toned(phrase("chat_palette.variables", variables=[*variables]), "quiet"))
    return blocks or [phrase("chat_palette.empty", name=name)]


def _read_place(words: Words, lines: list[str], name: str) -> int:
    if not (places := [place for place, line in enumerate(lines) if is_sent(line)]):
        raise Refusal("chat_palette.empty", name=name)
    return places[words.number(phrase("what.line_number"), 1, len(places)) - 1]


def _defines(line: str) -> set[str]:
    return {fold(one.label) for one in definitions([line])}
