"""A parcel's rows as this machine must hold them: each is read through, and given the ids and names here.

A row that does not read raises whatever its reader does.
"""

import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from msgspec import Raw
from msgspec.structs import replace

from tansaku._engine.codec import decode, encode
from tansaku._engine.events import Event
from tansaku._engine.play import CLAIM, TableRef
from tansaku._engine.position import NO_CONTENT, Position
from tansaku._store.archives import LedgerRow, LineRow, PackedTable, PortraitRow
from tansaku._tables.game import AnyGame, Ledger
from tansaku._wording import Voice, fold

_LEFT_BEHIND = 0  # no table has this id


def with_guild(position: Position, game: AnyGame, new_name: Callable[[str], str | None]) -> Position:
    """Change a position's guild to another name, or to none, in its state and in any unfinished step."""

    def renamed(stored: Raw) -> Raw:
        state = decode(stored, game.state_type)
        if not game.ledger or not (guild := game.ledger.name_in(state)) or new_name(guild) == guild:
            return stored
        return Raw(encode(game.ledger.with_name(state, new_name(guild))))

    position.state = renamed(position.state)
    if step := position.step:
        step.base = renamed(step.base)
        recalled, step.recalled = step.recalled, {}
        for name, value in recalled.items():
            old, _, key = name.rpartition("/")
            if new := new_name(old):
                step.recalled[f"{new}/{key}"] = value
    return position


def require_sound_content(game: AnyGame, content: Any) -> None:
    """Check content that came in a parcel, as a pack's would be."""
    if game.formats and game.file_formats.packs.rules.faults_in(content):
        raise ValueError("the content names what it does not hold")


@dataclass(frozen=True)
class Relocation:
    tables: Mapping[int, TableRef]  # by their ids in the parcel
    guild_here: Callable[[str], str]
    ledger: Ledger[Any] | None

    def table(self, packed: PackedTable, game: AnyGame) -> PackedTable:
        numbers = [line.number for line in packed.lines]
        if numbers != list(range(len(numbers))) or packed.head not in numbers:
            raise ValueError("lines are missing")
        voices = Voice(game.catalogue, "ja", gm=True), Voice(game.catalogue, "en")
        for row in packed.events:
            event = decode(row.event, Event)
            for voice in voices:
                event.words(voice)
        return replace(packed, lines=[self._line(line, game) for line in packed.lines])

    def record(self, row: LedgerRow) -> LedgerRow:
        table_id = None if row.table_id is None else self.tables[row.table_id].id
        if row.key == CLAIM and table_id is None:
            raise ValueError("a claim that nothing could free")
        if fold(row.written_name) != row.guild:
            raise ValueError("two names for one guild")
        name, value = self.guild_here(row.written_name), self._value(row.key, row.value)
        return replace(row, guild=fold(name), value=value, table_id=table_id, written_name=name)

    def portrait(self, row: PortraitRow) -> PortraitRow:
        from tansaku._formats.portrait_pictures import is_portrait

        if not is_portrait(row.picture):
            raise ValueError("not a portrait")
        table_id = None if row.table_id is None else self.tables[row.table_id].id
        return replace(row, table_id=table_id, guild=row.guild and fold(self.guild_here(row.guild)))

    def _line(self, line: LineRow, game: AnyGame) -> LineRow:
        stored = zlib.decompress(line.position)
        position = with_guild(decode(stored, Position), game, self.guild_here)
        if position.content != NO_CONTENT:
            require_sound_content(game, decode(position.content, game.content_type))
        if step := position.step:
            for name, value in step.recalled.items():
                step.recalled[name] = value and self._value(name.rpartition("/")[2], value)
        moved = encode(position)
        return line if moved == stored else replace(line, position=zlib.compress(moved, 1))

    def _value(self, key: str, stored: str) -> str:
        if not self.ledger:
            raise ValueError("no game keeps such records")
        kind: Any = TableRef | None if key == CLAIM else self.ledger.record_type(key)
        value = decode(stored.encode(), kind)
        if not isinstance(value, TableRef):
            return stored
        return encode(self.tables.get(value.id, TableRef(_LEFT_BEHIND, value.name))).decode()
