"""Pieces to read, as the tools write them. Every message is also said in both languages."""

import io
import json
import zipfile

import pytest
from formats.reading import english

from tansaku._formats.files.text_files import Upload
from tansaku._games.rounds.formats.characters.party import read_rounds_party
from tansaku._games.tower.formats.characters.party import read_tower_party
from tansaku._tables.games import find_game
from tansaku._wording import Unreadable


def clip(name="アリス", commands="", status=None, params=None, **more):
    bars = {"HP": (40, 50), "フェイト": (5, 5)} if status is None else status
    data = {
        "name": name,
        "status": [{"label": label, "value": now, "max": most} for label, (now, most) in bars.items()],
        "params": [{"label": label, "value": value} for label, value in (params or {}).items()],
        "commands": commands,
    }
    return {"kind": "character", "data": data | more}


def character(name="アリス", detail=None, palette="", place="table"):
    usual = (
        '<data name="リソース"><data type="numberResource" currentValue="40" name="HP">50</data>'
        '<data type="numberResource" currentValue="" name="フェイト">6</data><data name="CL">3</data></data>'
    )
    return (
        f'<character location.name="{place}"><data name="character">'
        f'<data name="common"><data name="name">{name}</data></data>'
        f'<data name="detail">{usual if detail is None else detail}</data></data>'
        f"<chat-palette>{palette}</chat-palette></character>"
    )


def zipped(members, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def upload(file):
    text = file if isinstance(file, str | bytes) else json.dumps(file)
    return Upload("piece", text.encode() if isinstance(text, str) else text)


def read(file, game="tower"):
    """The characters, and the warnings as one English text."""
    if game == "tower":
        party, warnings = read_tower_party([upload(file)], find_game("tower").built_in_content())
        characters = party.heroes
    else:
        characters, warnings = read_rounds_party([upload(file)])
    return characters, "\n".join(english(warning, game) for warning in warnings)


def refusal(file, game="tower"):
    with pytest.raises(Unreadable) as caught:
        read(file, game)
    return english(caught.value.reason, game)
