"""Reads sheets for a party that is already playing, and writes that party's own to start from."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from tansaku._formats.files.text_files import Source
from tansaku._formats.game_formats import Reloading, SheetRule
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.formats.characters.character_sheet import HeroSheet
from tansaku._games.tower.formats.characters.heroes import sheet_of
from tansaku._games.tower.formats.characters.party import read_tower_party
from tansaku._games.tower.rules.state import Tower
from tansaku._games.tower.rules.town.party_changes import reload_sheets
from tansaku._wording import Phrase, Voice


def _read(sources: Sequence[Source], content: Content, tower: Tower) -> tuple[SheetRule, list[Phrase]]:
    party, warnings = read_tower_party(sources, content, own_skills=tower.rules.own_skills == "on")
    return partial(reload_sheets, sheets=party), warnings


def _present(tower: Tower, content: Content, voice: Voice) -> list[HeroSheet]:
    return [
        replace(sheet_of(hero, content, voice), xp=None, gear=[], address=hero.address)
        for hero in tower.party.values()
    ]


RELOADING = Reloading(_read, _present)
