"""Lays out the lobby's form for a D&D 5e character, and lists what each of its fields offers."""

from collections.abc import Sequence
from typing import Any, get_args

from tansaku._dice import Dice
from tansaku._formats.characters.columns import HP, NAME, Column
from tansaku._formats.spreadsheets.sheet_format import Offer
from tansaku._formats.terms import Term
from tansaku._games.rounds.characters.levelling import choosable_features
from tansaku._games.rounds.content.srd.classes import classes, subclasses
from tansaku._games.rounds.content.srd.equipment import armours, weapons
from tansaku._games.rounds.content.srd.features import features
from tansaku._games.rounds.content.srd.races import races
from tansaku._games.rounds.content.srd.spells import spells
from tansaku._games.rounds.content.terms import ABILITIES, DAMAGE_TYPES, SKILLS
from tansaku._games.rounds.formats.characters import columns
from tansaku._games.rounds.formats.characters.character_sheet import (
    Distances,
    PowerAction,
    PowerKind,
    RequiredSave,
    TimedCondition,
    Uses,
)
from tansaku._games.rounds.formats.characters.columns import POWER
from tansaku._games.rounds.rules.belongings import potions
from tansaku._games.rounds.rules.possessions import Slots
from tansaku._wording import Phrase, phrase

SECTIONS = {
    "basics": (NAME, columns.CLASSES, columns.LEVEL, columns.SUBCLASSES, columns.RACE, HP.plain, columns.AC),
    "spells": (columns.SPELLS,),
    "abilities": tuple(columns.SCORES.values()),
    "powers": tuple(column for column in POWER if column not in (POWER.weapon, POWER.spell)),
    "build": (columns.CHOICES, columns.ARMOUR, columns.SHIELD, columns.PROFICIENT, columns.EXPERT),
    "belongings": (columns.XP, columns.GOLD, columns.ITEMS),
    "casting": (columns.SLOTS, columns.CASTING_ABILITY, columns.SPELL_DC, columns.SPELL_ATTACK),
    "skills": (*columns.SKILLS.values(), *columns.PASSIVES.values()),
    "saves": tuple(columns.SAVES.values()),
    "traits": (
        *(columns.HIT_DICE, columns.SPEED, columns.INITIATIVE, columns.DARKVISION),
        *(columns.STANCE, columns.NOISY_ARMOUR, columns.ATTACKS, columns.SNEAK_ATTACK),
        *(columns.MANOEUVRES, columns.RESISTANCES, columns.VULNERABILITIES, columns.IMMUNITIES),
        *(columns.ORDERS, columns.DATA),
    ),
}


def form_offers() -> dict[Term, list[Offer]]:
    """Return the SRD's names for each column. Spells and subclasses say which classes they are for."""
    named = {key: one.name for key, one in classes().items()}
    skills = [Offer(Phrase(f"skill.{skill}")) for skill in SKILLS]
    examples: dict[Column[Any], Sequence[Any]] = {
        columns.SLOTS: [[Slots(level=1, left=4, most=4)]],
        POWER.kind: get_args(PowerKind),
        POWER.action: get_args(PowerAction),
        POWER.damage_type: DAMAGE_TYPES,
        POWER.range: [Distances(feet) for feet in ((80, 320), (5,), (5, 20, 60), (60,))],
        POWER.heal: [Dice(1, 8, 3)],
        POWER.save: [RequiredSave("dex", 13, half=True), RequiredSave("wis", 13)],
        POWER.condition: [
            TimedCondition("poisoned", (1, "minute")),
            TimedCondition("paralysed", (1, "minute"), True),
        ],
        POWER.targets: ["self", 3],
        POWER.uses: [Uses(1, "short"), Uses(2, "long")],
    }
    return {
        **{
            column: [Offer(column.notation.write(one)) for one in values]
            for column, values in examples.items()
        },
        columns.CLASSES: [Offer(name) for name in named.values()],
        columns.SUBCLASSES: [Offer(one.name, (named[one.of],)) for one in subclasses().values()],
        columns.RACE: [Offer(one.name) for one in races().values()],
        columns.ARMOUR: [Offer(one.name) for one in armours().values() if one.kind != "shield"],
        columns.SHIELD: [Offer(phrase("rounds_word.yes")), Offer(phrase("rounds_word.no"))],
        columns.CASTING_ABILITY: [Offer(Phrase(f"ability.{ability}")) for ability in ABILITIES[3:]],
        columns.CHOICES: [Offer(features()[key].name) for key in choosable_features()],
        columns.PROFICIENT: skills,
        columns.EXPERT: skills,
        columns.ITEMS: [Offer(potion.name) for potion in potions()],
        POWER.power: [Offer(one.name) for one in weapons().values()],
        POWER.weapon: [Offer(one.name) for one in weapons().values()],
        columns.SPELLS: [
            Offer(
                spell.name,
                tuple(named[key] for key in spell.classes if key in named),
                phrase("rounds_notation.level", level=spell.level)
                if spell.level
                else phrase("rounds_notation.cantrips"),
                spell.text or "",
            )
            for spell in sorted(spells().values(), key=lambda spell: spell.level or 0)
        ],
    }
