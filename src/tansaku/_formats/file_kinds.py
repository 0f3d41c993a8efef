"""Tells what kind of file something is, from its content and never from its name. It knows no game."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from tansaku._formats.files.json_files import json_in
from tansaku._formats.files.text_files import (
    MAX_CHARACTERS_MB,
    MAX_FILE_MB,
    Source,
    read_bytes,
    shown_path,
    text_in,
)
from tansaku._formats.files.zip_files import OFFICE_FILES, ZIP, unzipped, zip_names
from tansaku._formats.packs.toml_text import is_toml
from tansaku._formats.refusals import FileTooLarge
from tansaku._wording import Unreadable

FileKind = Literal["transfer", "udonarium", "json", "pack", "spreadsheet"]

_TRANSFER = b"\x89TANSAKU"  # as `_store` writes it


@dataclass(frozen=True)
class OpenedFile:
    """Holds a file's content and its kind. What is of no other kind is taken for a spreadsheet."""

    name: str  # for messages
    kind: FileKind
    data: bytes
    text: str = ""
    document: Any = None  # of JSON


def open_file(source: Source, megabytes: int = MAX_CHARACTERS_MB) -> OpenedFile:
    """Read a file and tell its kind. Refuse a web page or an address, with a word on what to give instead."""
    name = shown_path(source)
    try:
        data = read_bytes(source, megabytes)
    except FileTooLarge:
        raise too_large_for_characters(name) from None
    if data.startswith(_TRANSFER):
        return OpenedFile(name, "transfer", data)
    if data.startswith(ZIP):
        return _opened_zip(name, data)
    text = text_in(data)
    if (document := json_in(text, name)) is not None:
        return OpenedFile(name, "json", data, document=document)
    if text.lstrip().startswith("<") and _is_udonarium(text.encode()):
        return OpenedFile(name, "udonarium", data)
    if text.lstrip().lower().startswith(("<!doctype html", "<html")):
        raise Unreadable("not_a_party.web_page", file=name)
    if re.fullmatch(r"https?://\S+", text.strip()):
        raise Unreadable("not_a_party.address", file=name)
    return OpenedFile(name, "pack" if is_toml(text) else "spreadsheet", data, text)


def too_large_for_characters(file: str) -> FileTooLarge:
    return FileTooLarge("imported.too_large", file=file, sheet=MAX_FILE_MB, other=MAX_CHARACTERS_MB)


def _opened_zip(name: str, data: bytes) -> OpenedFile:
    """Open pieces, a workbook, or a site's download of everything, whose JSON says more than its pieces."""
    if _is_udonarium(data):
        return OpenedFile(name, "udonarium", data)
    members = zip_names(data)
    wanted = {one for one in members if one.lower().endswith(".json") and not one.startswith("__MACOSX/")}
    if wanted and not any(one.startswith(OFFICE_FILES) for one in members):
        texts = map(text_in, unzipped(data, name, wanted, MAX_CHARACTERS_MB).values())
        if found := [document for text in texts if (document := json_in(text, name)) is not None]:
            return OpenedFile(name, "json", data, document=found if len(found) > 1 else found[0])
    return OpenedFile(name, "spreadsheet", data)


def _is_udonarium(data: bytes) -> bool:
    from tansaku._formats.pieces.udonarium import is_udonarium  # the XML parsers are slow to import

    return is_udonarium(data)
