"""Defines the columns of a D&D 5e sheet, each with its notation and limits.

Their headings are in `wording/columns.toml`.
"""

from typing import Any, Literal, NamedTuple, TypeVar, get_args

from tansaku._dice import Dice
from tansaku._formats.characters.columns import HP, LEVEL_TERM, LEVEL_UNITS, NAME, Column, SheetLayout
from tansaku._formats.characters.lists import NameList
from tansaku._formats.characters.notations import NameNotation, Notation, OneOf, WholeNumber
from tansaku._formats.terms import CompoundTerm, Term
from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.content import terms
from tansaku._games.rounds.content.terms import DamageType, Manoeuvre
from tansaku._games.rounds.formats.characters.build_notations import (
    FLAG,
    MAX_LEVEL,
    ArmourNotation,
    ClassesNotation,
    DarkvisionNotation,
    ItemList,
    SlotsNotation,
    SpellList,
)
from tansaku._games.rounds.formats.characters.character_sheet import (
    CreatureSheet,
    DamageRoll,
    Distances,
    NameHeading,
    PowerAction,
    PowerKind,
    PowerSheet,
    RequiredSave,
    TimedCondition,
    Uses,
)
from tansaku._games.rounds.formats.characters.exact_data import ExactData, JsonNotation, data_of
from tansaku._games.rounds.formats.characters.notations import (
    AmountNotation,
    HitDiceNotation,
    ModifierNotation,
    ScoreNotation,
    SpeedNotation,
    TermList,
)
from tansaku._games.rounds.formats.characters.power_notations import (
    ABILITIES,
    DAMAGE_TYPES,
    MAX_DC,
    SAVE_WORD,
    ConditionNotation,
    DamageNotation,
    DistancesNotation,
    SaveNotation,
    TargetsNotation,
    UsesNotation,
)
from tansaku._games.rounds.formats.terms import term, terms_of
from tansaku._games.rounds.rules.belongings import MOST_HOARDED
from tansaku._wording import Phrase, phrase

T = TypeVar("T")

MAX_AC = 50
MAX_PASSIVE = 50
MAX_ATTACKS = 9
MAX_NUMBERED = 9  # sets of power columns in one row

_MODIFIER = ModifierNotation()
_MANOEUVRES: dict[Term, Manoeuvre] = terms_of("rounds_word", get_args(Manoeuvre))
DAMAGE_TYPE_LIST = TermList(DAMAGE_TYPES)

LEVEL = Column(LEVEL_TERM, WholeNumber(1, MAX_LEVEL, LEVEL_UNITS))
AC = Column(term("rounds_column.ac"), WholeNumber(1, MAX_AC))
HIT_DICE = Column(term("rounds_column.hit_dice"), HitDiceNotation())
SPEED = Column(term("rounds_column.speed"), SpeedNotation())
INITIATIVE = Column(term("rounds_column.initiative"), _MODIFIER)
NOISY_ARMOUR = Column(term("rounds_column.noisy_armour"), FLAG)
ATTACKS = Column(term("rounds_column.attacks"), WholeNumber(1, MAX_ATTACKS, ("回",)))
SNEAK_ATTACK = Column(term("rounds_column.sneak_attack"), AmountNotation())
MANOEUVRES = Column(
    term("rounds_column.manoeuvres"),
    TermList(_MANOEUVRES, {term("rounds_word.cunning_action"): list(_MANOEUVRES.values())}),
)
RESISTANCES = Column(term("rounds_column.resistances"), DAMAGE_TYPE_LIST)
VULNERABILITIES = Column(term("rounds_column.vulnerabilities"), DAMAGE_TYPE_LIST)
IMMUNITIES = Column(term("rounds_column.immunities"), DAMAGE_TYPE_LIST)
STANCE = Column(term("rounds_column.stance"), NameNotation())

CLASSES = Column(term("rounds_column.classes"), ClassesNotation())
SUBCLASSES = Column(term("rounds_column.subclasses"), NameList())
RACE = Column(term("rounds_column.race"), NameNotation())
CHOICES = Column(term("rounds_column.choices"), NameList())
ARMOUR = Column(term("rounds_column.armour"), ArmourNotation())
SHIELD = Column(term("rounds_column.shield"), FLAG)
DARKVISION = Column(term("rounds_column.darkvision"), DarkvisionNotation())
PROFICIENT = Column(term("rounds_column.proficient"), TermList(terms_of("skill", terms.SKILLS)))
EXPERT = Column(term("rounds_column.expert"), PROFICIENT.notation)
SPELLS = Column(term("rounds_column.prepared_spells"), SpellList())
SLOTS = Column(term("rounds_column.slots"), SlotsNotation())
CASTING_ABILITY = Column(term("rounds_column.casting_ability"), OneOf(ABILITIES))
SPELL_DC = Column(term("rounds_column.spell_dc"), WholeNumber(1, MAX_DC, ("dc",)))
SPELL_ATTACK = Column(term("rounds_column.spell_attack"), _MODIFIER)
ORDERS = Column(term("rounds_column.orders"), NameList())
XP = Column(term("rounds_column.xp"), WholeNumber(0, MOST_HOARDED, ("xp", "点")))
GOLD = Column(term("rounds_column.gold"), WholeNumber(0, MOST_HOARDED, ("gp", "g", "gold", "金貨", "枚")))
ITEMS = Column(term("rounds_column.items"), ItemList())
DATA = Column(term("rounds_column.character_data"), JsonNotation(ExactData))
# A bad value in one of these is left out with a warning, since a character can play without it.
OF_A_BUILD: tuple[Column[Any], ...] = (
    *(CLASSES, SUBCLASSES, RACE, CHOICES, ARMOUR, SHIELD, DARKVISION, PROFICIENT, EXPERT),
    *(SPELLS, SLOTS, CASTING_ABILITY, SPELL_DC, SPELL_ATTACK, ORDERS, XP, GOLD, ITEMS),
)


def _in_either_order(label: Phrase, one: Term, other: Term, *more: tuple[Term, ...]) -> Term:
    return CompoundTerm(label, (one, other), (other, one), *more)


SCORES = {ability: Column(word, ScoreNotation()) for word, ability in ABILITIES.items()}
SAVES = {
    ability: Column(
        _in_either_order(phrase("rounds_column.save_of", ability=score.label), score, SAVE_WORD), _MODIFIER
    )
    for ability, score in SCORES.items()
}
SKILLS = {  # the printed sheet has "Stealth (Dex)"
    skill: Column(_in_either_order(word.label, word, SCORES[terms.SKILLS[skill]], (word,)), _MODIFIER)
    for word, skill in terms_of("skill", terms.SKILLS).items()
}
PASSIVES = {
    skill: Column(
        _in_either_order(
            phrase("rounds_column.passive_of", skill=column.label), term("rounds_word.passive"), column
        ),
        WholeNumber(1, MAX_PASSIVE),
    )
    for skill, column in SKILLS.items()
    if skill in ("perception", "stealth")
}


class PowerColumns(NamedTuple):
    """Holds the columns of one weapon, spell or feature. Any of the first three names it."""

    weapon: Column[str]
    power: Column[str]
    spell: Column[str]
    kind: Column[PowerKind]
    attack: Column[int]
    damage: Column[DamageRoll]
    damage_type: Column[DamageType]
    range: Column[Distances]
    action: Column[PowerAction]
    heal: Column[Dice]
    temp_hp: Column[Dice]
    save: Column[RequiredSave]
    condition: Column[TimedCondition]
    targets: Column[int | Literal["self"]]
    uses: Column[Uses]
    resource: Column[str]
    exact: Column[Power]

    @property
    def names(self) -> dict[NameHeading, Column[str]]:
        return {"weapon": self.weapon, "power": self.power, "spell": self.spell}


def _numbered(name: str, number: int) -> Term:
    """Return a heading such as ダメージ2 or 武器2ダメージ. The first set needs no number."""
    word, weapon = term(f"rounds_column.{name}"), term("rounds_column.weapon")
    marks = ("", "1") if number == 1 else (str(number),)
    forms: list[tuple[Term | str, ...]] = [(word, mark) for mark in marks]
    if name not in get_args(NameHeading):
        forms += [(weapon, mark, word) for mark in marks]
    if name == "resource":  # 呪文スロット2 may name what the second power spends
        forms += [(SLOTS, str(number)), *((weapon, mark, SLOTS) for mark in marks)]
    label = phrase("rounds_column.numbered", column=word.label, number=number)
    return CompoundTerm(word.label if number == 1 else label, *forms)


def _power_column(name: str, notation: Notation[T]) -> Column[T]:
    return Column(_numbered(name, 1), notation)


POWER = PowerColumns(
    weapon=_power_column("weapon", NameNotation()),
    power=_power_column("power", NameNotation()),
    spell=_power_column("spell", NameNotation()),
    kind=_power_column("kind", OneOf(terms_of("rounds_word", get_args(PowerKind)))),
    attack=_power_column("attack", _MODIFIER),
    damage=_power_column("damage", DamageNotation()),
    damage_type=_power_column("damage_type", OneOf(DAMAGE_TYPES)),
    range=_power_column("range", DistancesNotation()),
    action=_power_column("action", OneOf(terms_of("rounds_word", get_args(PowerAction)))),
    heal=_power_column("heal", AmountNotation()),
    temp_hp=_power_column("temp_hp", AmountNotation()),
    save=_power_column("save", SaveNotation()),
    condition=_power_column("condition", ConditionNotation()),
    targets=_power_column("targets", TargetsNotation()),
    uses=_power_column("uses", UsesNotation()),
    resource=_power_column("resource", NameNotation()),
    exact=_power_column("exact", JsonNotation(Power)),
)
# For each set of power columns in a row, the heading that stands for each of POWER's
POWER_SETS: list[dict[Term, Term]] = [
    {column: column if number == 1 else _numbered(name, number) for name, column in POWER._asdict().items()}
    for number in range(1, MAX_NUMBERED + 1)
]


def by_column(sheet: CreatureSheet) -> dict[Column[Any], Any]:
    """Return a character's own values under their columns, in the order in which they are written."""
    return {
        NAME: sheet.name,
        CLASSES: sheet.classes or None,
        SUBCLASSES: sheet.subclasses,
        LEVEL: sheet.level,
        RACE: sheet.race,
        HP.plain: sheet.hp,
        AC: sheet.ac,
        HIT_DICE: sheet.hit_dice,
        SPEED: sheet.speed,
        **{column: sheet.abilities.get(ability) for ability, column in SCORES.items()},
        INITIATIVE: sheet.initiative,
        **{column: sheet.skills.get(skill) for skill, column in SKILLS.items()},
        **{column: sheet.passives.get(skill) for skill, column in PASSIVES.items()},
        **{column: sheet.saves.get(ability) for ability, column in SAVES.items()},
        NOISY_ARMOUR: sheet.noisy_armour,
        ATTACKS: sheet.attacks,
        SNEAK_ATTACK: sheet.sneak_attack,
        MANOEUVRES: sheet.manoeuvres,
        RESISTANCES: sheet.resistances,
        VULNERABILITIES: sheet.vulnerabilities,
        IMMUNITIES: sheet.immunities,
        STANCE: sheet.stance,
        PROFICIENT: sheet.proficient,
        EXPERT: sheet.expert,
        ARMOUR: sheet.armour,
        SHIELD: sheet.shield,
        DARKVISION: sheet.senses.get("darkvision"),
        CHOICES: sheet.choices,
        SPELLS: sheet.spell_names,
        SLOTS: sheet.slots,
        CASTING_ABILITY: sheet.casting_ability,
        SPELL_DC: sheet.spell_dc,
        SPELL_ATTACK: sheet.spell_attack,
        ORDERS: sheet.orders,
        XP: sheet.xp,
        GOLD: sheet.gold,
        ITEMS: sheet.items,
        DATA: data_of(sheet),
    }


def power_by_column(power: PowerSheet) -> dict[Column[Any], Any]:
    """Return a power's values under their columns, in the order in which they are written."""
    return {
        POWER.names[power.listed_as]: power.name,
        POWER.kind: power.kind,
        POWER.action: power.action,
        POWER.attack: power.attack,
        POWER.damage: power.damage,
        POWER.damage_type: power.damage_type,
        POWER.range: power.range,
        POWER.heal: power.heal,
        POWER.temp_hp: power.temp_hp,
        POWER.save: power.save,
        POWER.condition: power.condition,
        POWER.targets: power.targets,
        POWER.resource: power.resource,
        POWER.uses: power.uses,
        POWER.exact: power.exact,
    }


LAYOUT = SheetLayout(
    required=((NAME,), (LEVEL,), (HP.plain, HP.most)),
    optional=(
        *(HP.now, AC, HIT_DICE, SPEED, INITIATIVE, NOISY_ARMOUR, ATTACKS, SNEAK_ATTACK, MANOEUVRES),
        *(RESISTANCES, VULNERABILITIES, IMMUNITIES, STANCE),
        *(*SCORES.values(), *SAVES.values(), *SKILLS.values(), *PASSIVES.values()),
        *(column for column in (*OF_A_BUILD, DATA) if column is not SLOTS),
    ),
    # Under 呪文スロット, a power's row may name the slots that it spends.
    continuing=(SLOTS, *(heading for headings in POWER_SETS for heading in headings.values())),
    stand_in=CLASSES,
    notes=(term("rounds_column.background"),),
)
