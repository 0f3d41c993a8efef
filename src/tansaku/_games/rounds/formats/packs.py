"""Defines what exploration rounds take as packs: wandering tables, creatures, and lists of monsters."""

from msgspec.structs import replace

from tansaku._engine.packs import PackRules
from tansaku._formats.files.text_files import Source, shown_path
from tansaku._formats.packs.draft import ContentDraft
from tansaku._formats.refusals import ForAnotherGame
from tansaku._games.rounds.abilities.aiming import Area
from tansaku._games.rounds.abilities.features import Spell
from tansaku._games.rounds.abilities.modifiers import Modifier
from tansaku._games.rounds.abilities.powers import Effect, Power, Status
from tansaku._games.rounds.abilities.written import WrittenCondition
from tansaku._games.rounds.content.listed_powers import ListedPower
from tansaku._games.rounds.content.schema import Content, Wanderer, WanderingTable, faults_in
from tansaku._games.rounds.content.srd.monsters import monster_named
from tansaku._games.rounds.content.stat_blocks import StatBlock
from tansaku._games.rounds.content.terms import HIGHEST_SLOT
from tansaku._games.rounds.formats.monsters.bestiary import read_bestiary
from tansaku._wording import Phrase

_MODIFIER = (-99, 99)
_DAMAGE = (-99, 9_999)
_DIFFICULTY = (1, 99)
_SECONDS = (1, 999_999)
_LASTING = {"seconds": _SECONDS, "rounds": (1, 9_999), "dc": _DIFFICULTY}


def add_monster_list(draft: ContentDraft[Content], source: Source) -> list[Phrase]:
    try:
        creatures, warnings = read_bestiary(source)
    except ForAnotherGame:
        file = shown_path(source)
        raise ForAnotherGame("pack.other_game", file=file, game="tower", wanted="rounds") from None
    draft.put("creatures", creatures)
    return warnings


def _built_in(section: str, name: str) -> StatBlock | None:
    """Return one of the SRD's monsters for a pack to copy. Its other names stay with it."""
    block = monster_named(name) if section == "creatures" else None
    return block and replace(block, also=[])


PACK_RULES = PackRules(
    faults_in,
    usual_bounds=(0, 9_999),
    bounds={
        WanderingTable: {"dice": (0, 1_000), "party_from": (1, 99)},
        Wanderer: {"attack": _MODIFIER, "damage": _DAMAGE, "save_dc": _DIFFICULTY},
        Power: {
            "attack": _MODIFIER,
            "damage": _DAMAGE,
            "bloodied_damage": _DAMAGE,
            "dc": _DIFFICULTY,
            "seconds": _SECONDS,
            "level": (0, HIGHEST_SLOT),
            "targets": (1, 99),
        },
        WrittenCondition: _LASTING,
        Status: _LASTING | {"stacks": (1, 999)},
        Effect: {"amount": _DAMAGE, "feet": (-999, 999), "dc": _DIFFICULTY, "by": _MODIFIER},
        Modifier: {"by": _DAMAGE},
        Area: {"size": (1, 999), "width": (1, 999)},
    },
    internal={
        **dict.fromkeys((Power, ListedPower, Spell), ("values", "repeat")),
        Status: ("source", "cause", "tie", "values", "begun", "shaping", "tally"),
    },
    built_in=_built_in,
)
