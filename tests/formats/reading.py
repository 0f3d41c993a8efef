"""Reading test sheets. Every message is also said in both languages, so a wrong placeholder fails."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from tansaku._games.tower.abilities.skills import Item, Skill
from tansaku._games.tower.formats.characters.party import read_tower_party
from tansaku._tables.games import catalogue_for
from tansaku._wording import LANGUAGES, Text, Unreadable, Voice

SAMPLES = Path(__file__).parent / "parties"
TOWER = (SAMPLES / "tower.csv").read_text("utf-8")
POTION = Item(name=Text("傷薬", "Healing Salve"), value=30)
CONTENT = SimpleNamespace(  # all that a sheet needs of the content
    skills={
        "heavy_blow": Skill(name=Text("強打", "Mighty Strike")),
        "mend": Skill(name=Text("手当て", "Mend")),
    },
    items={"salve": POTION},
)


def english(message, game="tower"):
    return {language: Voice(catalogue_for(game), language)(message) for language in LANGUAGES}["en"]


def read(*paths):
    party, warnings = read_tower_party(paths, CONTENT)
    return party, [english(warning) for warning in warnings]


def refusal(*paths):
    with pytest.raises(Unreadable) as caught:
        read_tower_party(paths, CONTENT)
    return english(caught.value.reason)


def one_hero(**cells):
    """A sheet of one character, with these cells added or changed."""
    cells = {"name": "アリス", "level": "5", "hp": "60"} | cells
    return ",".join(cells) + "\n" + ",".join(f'"{cell}"' for cell in cells.values()) + "\n"
