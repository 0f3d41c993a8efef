"""Reads a list of 5e monsters: the JSON of 5e-database or Open5e, or a GM's spreadsheet."""

from tansaku._formats.files.json_files import json_in
from tansaku._formats.files.text_files import MAX_LIST_MB, Source, read_bytes, shown_path, text_in
from tansaku._formats.text import first_of, one_line
from tansaku._games.rounds.content.stat_blocks import StatBlock
from tansaku._games.rounds.formats.monsters.lists import read_record, stat_block
from tansaku._games.rounds.formats.monsters.open5e import in_usual_shape
from tansaku._games.rounds.formats.monsters.spreadsheet import read_monster_sheet
from tansaku._wording import Phrase, Unreadable, fold, phrase

MAX_MONSTERS = 4_000

_MOST_NAMED = 8


def _entries(document: object) -> list[object]:
    """Return the monsters of a list, of one page of an API's answer, or the one that a file is."""
    listed = document.get("results", document) if isinstance(document, dict) else document
    return listed if isinstance(listed, list) else [listed]


def is_monster_list(document: object) -> bool:
    entries = _entries(document)
    return any(isinstance(entry, dict) and {"hit_points", "armor_class"} & entry.keys() for entry in entries)


def read_bestiary(source: Source) -> tuple[dict[str, StatBlock], list[Phrase]]:
    """Return the monsters by id, and warnings about what was assumed or left out."""
    file = shown_path(source)
    if (document := json_in(text_in(read_bytes(source, MAX_LIST_MB)), file)) is None:
        return read_monster_sheet(source)
    if not is_monster_list(document):
        raise Unreadable("monster_list.not_one", file=file)
    if len(entries := _entries(document)) > MAX_MONSTERS:
        raise Unreadable("monster_list.too_many", file=file, most=MAX_MONSTERS)
    blocks: dict[str, StatBlock] = {}
    for number, listed in enumerate(entries, 1):
        record = read_record(in_usual_shape(listed), file, number)
        key = one_line(record.index or record.name)
        if not fold(one_line(record.name)) or key in blocks:
            raise Unreadable("monster_list.name_twice", file=file, number=number, name=key)
        blocks[key] = stat_block(record)
    warnings = _summary(file, list(blocks.values()))
    if isinstance(document, dict) and isinstance(total := document.get("count"), int) and total > len(blocks):
        warnings.append(
            phrase("monster_list.more_pages", file=file, count=len(blocks), total=min(total, 10**6))
        )
    return blocks, warnings


def _summary(file: str, blocks: list[StatBlock]) -> list[Phrase]:
    groups = {
        "monster_list.prose_skipped": [block.name for block in blocks if block.notes],
        "monster_list.unarmed": [block.name for block in blocks if not (block.powers or block.spells)],
    }
    return [
        phrase(key, file=file, count=len(names), names=first_of(names, _MOST_NAMED))
        for key, names in groups.items()
        if names
    ]
