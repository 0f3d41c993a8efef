"""Defines what exploration rounds take as packs: wandering tables, creatures, and lists of monsters."""

from tansaku._engine.packs import PackRules
from tansaku._formats.files.text_files import Source, shown_path
from tansaku._formats.packs.draft import ContentDraft
from tansaku._formats.refusals import ForAnotherGame
from tansaku._games.rounds.abilities.written import WrittenCondition
from tansaku._games.rounds.content.schema import Content, Wanderer, WanderingTable, faults_in
from tansaku._games.rounds.content.stat_blocks import ListedPower
from tansaku._games.rounds.formats.monsters.bestiary import read_bestiary
from tansaku._wording import Phrase

_MODIFIER = (-99, 99)
_DAMAGE = (-99, 9_999)
_DIFFICULTY = (1, 99)


def add_monster_list(draft: ContentDraft[Content], source: Source) -> list[Phrase]:
    try:
        creatures, warnings = read_bestiary(source)
    except ForAnotherGame:
        file = shown_path(source)
        raise ForAnotherGame("pack.other_game", file=file, game="tower", wanted="rounds") from None
    draft.put("creatures", creatures)
    return warnings


PACK_RULES = PackRules(
    faults_in,
    usual_bounds=(0, 9_999),
    bounds={
        WanderingTable: {"dice": (0, 1_000), "party_from": (1, 99)},
        Wanderer: {"attack": _MODIFIER, "damage": _DAMAGE, "save_dc": _DIFFICULTY},
        ListedPower: {"attack": _MODIFIER, "damage": _DAMAGE, "dc": _DIFFICULTY},
        WrittenCondition: {"seconds": (1, 999_999), "rounds": (1, 9_999), "dc": _DIFFICULTY},
    },
)
