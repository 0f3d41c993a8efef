"""Reads a map file of either kind."""

import re
from typing import NamedTuple

from tansaku._formats.files.json_files import json_in
from tansaku._formats.files.text_files import MAX_FILE_MB, MAX_MAP_MB, Source, decode, read_bytes, shown_path
from tansaku._formats.refusals import FileTooLarge
from tansaku._games.rounds import grid
from tansaku._wording import Phrase, Unreadable

_TEXT_MAP = re.compile(r"\s*[#.~＃．～〜][#.~oO+/＃．～〜ｏＯ＋／\s]{3,}")


class MapFile(NamedTuple):
    """Holds what was read from a map file."""

    terrain: grid.Map
    picture: bytes | None
    warnings: list[Phrase]


def is_text_map(text: str) -> bool:
    return bool(_TEXT_MAP.fullmatch(text))


def is_universal_vtt(document: object) -> bool:
    return isinstance(document, dict) and not {"resolution", "line_of_sight"}.isdisjoint(document)


def read_map_file(source: Source) -> MapFile:
    file, data = shown_path(source), read_bytes(source, MAX_MAP_MB)
    text = decode(data, file)
    if (document := json_in(text, file)) is None:
        if len(data) > MAX_FILE_MB * 2**20:
            raise FileTooLarge("file.too_large", file=file, megabytes=MAX_FILE_MB)
        return MapFile(grid.read_map(text), None, [])
    if not is_universal_vtt(document):
        raise Unreadable("vtt.not_one", file=file)
    from tansaku._games.rounds.formats.maps.universal_vtt import read_universal_vtt

    return MapFile(*read_universal_vtt(document, file))
