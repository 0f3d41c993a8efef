"""Reads and writes CCFOLIA's pieces, in the JSON of its clipboard."""

import json
from typing import Any

import msgspec

from tansaku._formats.files.addresses import own_address
from tansaku._formats.pieces.piece import Piece, PieceField, PieceFile
from tansaku._formats.text import excerpt
from tansaku._wording import Unreadable, phrase

_Scalar = str | int | float | None  # the schema has numbers where ゆとシート writes strings


class _LabelledValue(msgspec.Struct):
    label: _Scalar = None
    value: _Scalar = None
    max: _Scalar = None


class _PieceData(msgspec.Struct):
    name: _Scalar = None
    memo: str | None = None
    initiative: _Scalar = None
    status: list[_LabelledValue] | None = None
    params: list[_LabelledValue] | None = None
    commands: str | None = None
    address: Any = msgspec.field(default=None, name="externalUrl")


class _Clipboard(msgspec.Struct):
    data: _PieceData


def is_ccfolia(document: object) -> bool:
    """Tell whether a document is a piece, or a list that has one."""
    clips = document if isinstance(document, list) else [document]
    return any(isinstance(clip, dict) and clip.get("kind") == "character" for clip in clips)


def read_ccfolia(document: object, file: str) -> PieceFile:
    try:
        if isinstance(document, list):
            clips = msgspec.convert(document, list[_Clipboard])
        else:
            clips = [msgspec.convert(document, _Clipboard)]
    except msgspec.ValidationError as error:
        _, _, path = str(error).partition(" - at `")
        raise Unreadable("ccfolia.malformed", file=file, path=path.rstrip("`") or "$.data") from None
    return PieceFile(file, phrase("ccfolia.format"), [_piece(clip.data, file) for clip in clips])


def _piece(data: _PieceData, file: str) -> Piece:
    bars = [PieceField(_text(bar.label), _text(bar.value), _text(bar.max)) for bar in data.status or ()]
    params = [PieceField(_text(param.label), _text(param.value)) for param in data.params or ()]
    return Piece(
        name=_text(data.name),
        fields=bars + params,
        palette=[line for line in _text(data.commands).splitlines() if line.strip()],
        memo=data.memo or "",
        initiative=_initiative(_text(data.initiative), file),
        address=own_address(str(data.address)),
    )


def _initiative(text: str, file: str) -> int:
    """Read the place in the turn order. Its fraction only breaks ties."""
    try:
        return int(float(text or 0))
    except (ValueError, OverflowError):
        raise Unreadable("piece.not_a_number", piece=file, label="initiative", value=excerpt(text)) from None


def _text(value: _Scalar) -> str:
    text = f"{value:.15g}" if isinstance(value, float) else "" if value is None else str(value)
    return text.strip()


def write_ccfolia(piece: Piece) -> str:
    """Write a piece for the clipboard: pasting it into a room makes the piece."""
    bars = [field for field in piece.fields if field.most is not None]
    data: dict[str, Any] = {
        "name": piece.name,
        "memo": piece.memo,
        "initiative": piece.initiative,
        "status": [{"label": bar.label, "value": int(bar.value), "max": int(bar.most or 0)} for bar in bars],
        "params": [{"label": one.label, "value": one.value} for one in piece.fields if one.most is None],
        "commands": "\n".join(piece.palette),
        "secret": piece.secret,
    }
    return json.dumps({"kind": "character", "data": data}, ensure_ascii=False)
