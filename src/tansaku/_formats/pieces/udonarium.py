"""Reads and writes Udonarium's saves: a zip, or the XML in it, of one character or a whole room."""

import re
import zipfile
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from tansaku._formats.files.xml_files import MAX_XML_MB, parse_xml
from tansaku._formats.files.zip_files import OFFICE_FILES, ZIP, unzipped, zip_names, zipped
from tansaku._formats.pieces.piece import Piece, PieceField, PieceFile
from tansaku._formats.refusals import FileTooLarge
from tansaku._formats.text import abridged, excerpt
from tansaku._wording import phrase, printable

_SQUARE = 50  # pixels
_PIECES_A_ROW = 10
_XML_START = re.compile(rb"\s*<(?:\?xml|!DOCTYPE (?!html)|character|room)")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def is_udonarium(data: bytes) -> bool:
    """Tell whether a zip, or text in UTF-8, is one of Udonarium's saves."""
    if not data.startswith(ZIP):
        return bool(_XML_START.match(data))
    names = zip_names(data)
    return any(map(_may_hold_pieces, names)) and not any(name.startswith(OFFICE_FILES) for name in names)


def _may_hold_pieces(name: str) -> bool:
    """Tell whether a zip's member is XML other than the chat, which can be far larger than all the rest."""
    is_chat = name.rpartition("/")[2] in ("chat.xml", "fly_chat.xml")
    return name.lower().endswith(".xml") and not is_chat and not name.startswith("__MACOSX/")


def read_udonarium(data: bytes, file: str) -> PieceFile:
    if data.startswith(ZIP):
        members = unzipped(data, file, set(filter(_may_hold_pieces, zip_names(data))), MAX_XML_MB)
        documents = {f"{file}/{printable(name)}": xml for name, xml in members.items()}
    elif len(data) > MAX_XML_MB * 2**20:
        raise FileTooLarge("file.too_large", file=file, megabytes=MAX_XML_MB)
    else:
        documents = {file: data}
    roots = parse_xml({name: xml for name, xml in documents.items() if xml.strip()})
    found = [
        one for root in roots for one in ([root] if root.tag == "character" else root.findall("character"))
    ]
    # A piece that is deleted from a room stays in its graveyard.
    kept = [one for one in found if one.get("location.name") != "graveyard"] or found
    warnings = []
    if len(kept) < len(found):
        names = [excerpt(_name(one)) for one in found if one.get("location.name") == "graveyard"]
        warnings.append(phrase("udonarium.graveyard", file=file, names=abridged(names)))
    return PieceFile(file, phrase("udonarium.format"), list(map(_piece, kept)), warnings)


def _name(character: Element) -> str:
    return character.findtext("data/data[@name='common']/data[@name='name']", "").strip()


def _piece(character: Element) -> Piece:
    details = character.findall("data/data[@name='detail']")
    return Piece(
        name=_name(character),
        fields=[field for detail in details for field in _fields(detail, "")],
        palette=[line for line in character.findtext("chat-palette", "").splitlines() if line.strip()],
    )


def _fields(parent: Element, group: str) -> Iterator[PieceField]:
    for data in parent.findall("data"):
        label, text = data.get("name", "").strip(), (data.text or "").strip()
        if len(data):
            yield from _fields(data, label)
        elif data.get("type") == "numberResource":
            yield PieceField(label, data.get("currentValue", "").strip() or text, text, group)
        else:
            yield PieceField(label, text, group=group)


def write_udonarium(pieces: Sequence[Piece]) -> bytes:
    """Write a zip with one XML file for each piece.

    Dropped on a table they join it, where a `room` would replace it.
    """
    files = {f"data{n + 1}.xml" if n else "data.xml": _xml(one, n).encode() for n, one in enumerate(pieces)}
    return zipped(files, zipfile.ZIP_DEFLATED)


def _xml(piece: Piece, index: int) -> str:
    def data(parent: Element, name: str, text: str | None = None, **attributes: str) -> Element:
        element = SubElement(parent, "data", attributes, name=name)
        element.text = text
        return element

    y, x = divmod(index, _PIECES_A_ROW)
    place = {"location.name": "table", "location.x": str(x * _SQUARE), "location.y": str(y * _SQUARE)}
    character = Element("character", place, posZ="0", rotate="0", roll="0")
    sheet = data(character, "character")
    data(data(sheet, "image"), "imageIdentifier", type="image")
    common, detail = data(sheet, "common"), data(sheet, "detail")
    data(common, "name", piece.name)
    data(common, "size", str(piece.size))
    groups = {name: data(detail, name) for name in dict.fromkeys(field.group for field in piece.fields)}
    for field in piece.fields:
        if field.most is None:
            data(groups[field.group], field.label, field.value)
        else:
            data(
                groups[field.group], field.label, field.most, type="numberResource", currentValue=field.value
            )
    if piece.memo:
        data(data(detail, "info"), "memo", piece.memo, type="note")
    SubElement(character, "chat-palette", dicebot=piece.dice_system).text = "\n".join(piece.palette)
    indent(character)
    text = tostring(character, "unicode", short_empty_elements=False)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + _NOT_IN_XML.sub("\ufffd", text) + "\n"
