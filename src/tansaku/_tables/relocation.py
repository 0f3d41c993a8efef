"""A parcel's rows as this machine must hold them: each is read through, and given the ids and names here.

A row that does not read raises whatever its reader does.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from msgspec import Raw
from msgspec.structs import replace

from tansaku._engine.codec import decode, encode
from tansaku._engine.play import CLAIM, TableRef
from tansaku._engine.position import NO_CONTENT, Position
from tansaku._engine.progress import counted
from tansaku._store.archives import Archive, EventRow, LedgerRow, LineRow, PackedTable, PortraitRow
from tansaku._store.journal import read_event
from tansaku._store.packing import Bases, Packed
from tansaku._tables.game import AnyGame, Ledger
from tansaku._tables.games import find_game
from tansaku._wording import Voice, fold

_LEFT_BEHIND = 0  # no table has this id


class GuildMove:
    """Changes the guild of one table's positions to another name, or to none."""

    def __init__(self, game: AnyGame, new_name: Callable[[str], str | None]) -> None:
        self._game, self._new_name = game, new_name
        self._renamed = lru_cache(2)(self._rename)  # a step's base is the state of the line before

    def __call__(self, position: Position) -> Position:
        if step := position.step:
            step.base = Raw(self._renamed(bytes(step.base)))
            recalled, step.recalled = step.recalled, {}
            for name, value in recalled.items():
                old, _, key = name.rpartition("/")
                if new := self._new_name(old):
                    step.recalled[f"{new}/{key}"] = value
        position.state = Raw(self._renamed(bytes(position.state)))
        return position

    def _rename(self, stored: bytes) -> bytes:
        state, ledger = decode(stored, self._game.state_type), self._game.ledger
        if not ledger or not (guild := ledger.name_in(state)) or self._new_name(guild) == guild:
            return stored
        return encode(ledger.with_name(state, self._new_name(guild)))


def require_sound_content(game: AnyGame, content: Any) -> None:
    """Check content that came in a parcel, as a pack's would be."""
    if game.formats and game.file_formats.packs.rules.faults_in(content):
        raise ValueError("the content names what it does not hold")


@dataclass(frozen=True)
class Relocation:
    tables: Mapping[int, TableRef]  # by their ids in the parcel
    guild_here: Callable[[str], str]
    ledger: Ledger[Any] | None
    bases: Bases  # the parcel's

    def archive(self, archive: Archive) -> Archive:
        return replace(
            archive,
            tables=list(map(self._table, archive.tables)),
            ledger=list(map(self._record, archive.ledger)),
            portraits=list(map(self._portrait, archive.portraits)),
        )

    def _table(self, packed: PackedTable) -> PackedTable:
        numbers = [line.number for line in packed.lines]
        if numbers != list(range(len(numbers))) or packed.head not in numbers:
            raise ValueError("lines are missing")
        game, here = find_game(packed.game), self.tables[packed.id]
        voices = Voice(game.catalogue, "ja", gm=True), Voice(game.catalogue, "en")
        move, lines = GuildMove(game, self.guild_here), []
        rows: list[EventRow | LineRow] = [*packed.events, *packed.lines]
        for row in counted(rows, len(rows)):
            if isinstance(row, LineRow):
                lines.append(self._line(row, game, move))
            else:
                event = read_event(row.event)
                for voice in voices:
                    event.words(voice)
        return replace(packed, id=here.id, name=here.name, lines=lines)

    def _record(self, row: LedgerRow) -> LedgerRow:
        table_id = None if row.table_id is None else self.tables[row.table_id].id
        if row.key == CLAIM and table_id is None:
            raise ValueError("a claim that nothing could free")
        if fold(row.written_name) != row.guild:
            raise ValueError("two names for one guild")
        name, stored = self.guild_here(row.written_name), self.bases.unpack(Packed(row.value, row.base))
        value = self.bases.repack(self._value(row.key, stored.decode()).encode(), row.base)
        return replace(row, guild=fold(name), value=value, table_id=table_id, written_name=name)

    def _portrait(self, row: PortraitRow) -> PortraitRow:
        from tansaku._formats.portrait_pictures import is_portrait

        if not is_portrait(row.picture):
            raise ValueError("not a portrait")
        table_id = None if row.table_id is None else self.tables[row.table_id].id
        return replace(row, table_id=table_id, guild=row.guild and fold(self.guild_here(row.guild)))

    def _line(self, line: LineRow, game: AnyGame, move: GuildMove) -> LineRow:
        stored = self.bases.unpack(Packed(line.position, line.base))
        position = move(decode(stored, Position))
        if position.content != NO_CONTENT:
            require_sound_content(game, decode(position.content, game.content_type))
        if step := position.step:
            for name, value in step.recalled.items():
                step.recalled[name] = value and self._value(name.rpartition("/")[2], value)
        moved = encode(position)
        return line if moved == stored else replace(line, position=self.bases.repack(moved, line.base))

    def _value(self, key: str, stored: str) -> str:
        if not self.ledger:
            raise ValueError("no game keeps such records")
        kind: Any = TableRef | None if key == CLAIM else self.ledger.record_type(key)
        value = decode(stored.encode(), kind)
        if not isinstance(value, TableRef):
            return stored
        return encode(self.tables.get(value.id, TableRef(_LEFT_BEHIND, value.name))).decode()
