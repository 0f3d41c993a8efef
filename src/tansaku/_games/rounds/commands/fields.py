"""The figures of a creature or a power that the GM can write, by name (R19)."""

from typing import Any

from tansaku._engine.codec import clone
from tansaku._engine.overrides import Reader, Setting, a_number, a_term, on_or_off, shown
from tansaku._engine.words import Candidate, Words
from tansaku._games.rounds.commands import arguments
from tansaku._games.rounds.content.terms import ABILITIES, CONDITIONS, FEET_A_SQUARE, SKILLS
from tansaku._games.rounds.rules import d20
from tansaku._games.rounds.rules.creatures import Condition, Creature, Power
from tansaku._games.rounds.rules.exploration.wandering import WEAPON_DAMAGE
from tansaku._games.rounds.views.describing import rider_text
from tansaku._wording import Atom, Phrase, Value, fold, phrase

Change = tuple[Atom, Value, Value]  # the field, and its value before and after
_MODIFIER = a_number(-30, 99)
_LONGEST_DURATION = 99_999


def _feet(words: Words, _what: Atom) -> int:
    return arguments.feet(words, 9_999)


def _range(words: Words, what: Atom) -> tuple[int, int]:
    """Read a range: `80/320`, or one number for both."""
    parts = Words(fold(words.word(what)).removesuffix("ft").replace("/", " "), words.seat, words.catalogue)
    normal = parts.number(what, 5, 9_999)
    long = parts.maybe_number(what, normal, 9_999) or normal
    parts.finish()
    return normal, long


def _damage_types(words: Words, _what: Atom) -> list[str]:
    if words.keyword("off"):
        return []
    types: list[str] = [words.pick(phrase("what.damage_type"), words.terms("damage_type"))]
    while more := words.maybe(words.terms("damage_type")):
        types.append(more)
    return types


_OF_A_CREATURE: dict[str, Reader] = {
    **dict.fromkeys(("hp", "temp_hp"), a_number(0, 99_999)),
    "max_hp": a_number(1, 99_999),
    **dict.fromkeys(("ac", "hit_dice"), a_number(0, 99)),
    **dict.fromkeys(("speed", "to_edge"), _feet),
    **dict.fromkeys(("resistances", "vulnerabilities", "immunities"), _damage_types),
    **dict.fromkeys(("death_successes", "death_failures"), a_number(0, 2)),
    "level": a_number(1, 99),
    "initiative": _MODIFIER,
    "stealth": a_number(-30, 99),
    "attacks": a_number(1, 9),
    "size": a_number(1, 4),
    "cr": lambda words, what: words.name(what),
    "noisy_armour": on_or_off,
}
_OF_A_POWER: dict[str, Reader] = {
    **dict.fromkeys(("damage", "poison", "heal"), Words.dice),
    "attack": _MODIFIER,
    "damage_type": a_term("damage_type"),
    "reach": _feet,
    "range": _range,
    "targets": a_number(1, 60),
}
_SPECIAL_OF_A_CREATURE = ("passive_perception", "passive_stealth", "skill", "save", "swarm")
_SPECIAL_OF_A_POWER = ("save_dc", "condition", "rider")


class Figure(Setting, omit_defaults=True):
    """Holds one `FIELD VALUE` for a creature or a power."""

    of: Any = None  # the skill, ability or damage type that the value goes with
    condition: Condition | None = None


def all_fields(words: Words) -> list[Candidate[str]]:
    """Return every word that can begin a `FIELD VALUE`."""
    return [*words.terms("field"), *arguments.skills(words)]


def read_figure(words: Words, *, creature: bool, power: bool, making: bool = False) -> Figure:
    """Read one `FIELD VALUE`, of a creature, a power or either. While `making`, `stealth` is the modifier."""
    own = [*_OF_A_CREATURE, *_SPECIAL_OF_A_CREATURE] if creature else ["temp_hp"]
    own += [*_OF_A_POWER, *_SPECIAL_OF_A_POWER] if power else []
    own = [field for field in own if not (making and field == "stealth")]
    choices: list[Candidate[str]] = words.terms("field", own)
    if creature:
        choices += [*words.terms("skill", SKILLS), *words.terms("ability", ABILITIES)]
    field = words.pick(phrase("what.field"), choices)
    name = Phrase(f"field.{field}")
    if field not in own or field == "skill":
        of = words.pick(phrase("what.skill"), words.terms("skill", SKILLS)) if field == "skill" else field
        score = _MODIFIER(words, d20.name_of(of)) if of in SKILLS else words.number(d20.name_of(of), 1, 30)
        return Figure("score", score, of=of)
    match field:
        case "save":
            ability = words.pick(phrase("what.ability"), words.terms("ability", ABILITIES))
            return Figure(field, _MODIFIER(words, name), of=ability)
        case "save_dc":
            saved_with = words.maybe(words.terms("ability", ABILITIES))
            return Figure(field, words.number(name, 0, 99), of=saved_with)
        case "damage":
            return Figure(field, dice=words.dice(name), of=words.maybe(words.terms("damage_type")))
        case "swarm":
            return Figure(field, arguments.feet(words, 15))
        case "passive_perception" | "passive_stealth":
            return Figure(field, _MODIFIER(words, name))
        case "condition":
            return Figure(field, condition=read_condition(words, with_save=False))
        case "rider":
            word = words.keyword("paralysis", "none")
            return Figure(field, word) if word else Figure(field, dice=words.dice(name))
    readers = _OF_A_CREATURE | _OF_A_POWER if creature else _OF_A_POWER
    return Figure.read(words, field, readers.get(field, Words.dice))  # a power's `temp_hp` is dice


def write(figure: Figure, creature: Creature | None, power: Power | None, *, making: bool = False) -> Change:
    """Write a figure on the creature if it has that field, and else on the power.

    After `making`, call `finish`.
    """
    field = figure.field
    if creature and field == "score":
        return _write_score(figure, creature)
    if creature and field in _SPECIAL_OF_A_CREATURE:
        return _write_special(figure, creature)
    if creature and field in _OF_A_CREATURE:
        before = d20.stealth_value(creature) if field == "stealth" else getattr(creature, field)
        setattr(creature, field, figure.value)
        if field == "attacks":
            creature.multiattack = []  # which would go before the number
        return Phrase(f"field.{field}"), _shown(field, before), _shown(field, figure.value)
    assert power
    change = _write_on_power(figure, power)
    if field == "range" and not making and power.reach == FEET_A_SQUARE:
        power.reach = 0
    _allow_new_saves(power)
    return change


def finish(power: Power) -> None:
    """Give a new power the usual reach if it has neither a reach nor a range.

    It starts with none, so that they can come in either order.
    """
    if not (power.reach or power.range):
        power.reach = FEET_A_SQUARE


def _allow_new_saves(power: Power) -> None:
    """Let a power's condition be saved against again.

    R19: paralysis allows a new save at the end of each of the victim's turns.
    """
    condition = power.condition
    if condition and power.save and (condition.save or condition.name == "paralysed"):
        condition.save, condition.dc = power.save, power.dc


def read_condition(words: Words, *, with_save: bool = True) -> Condition:
    """Read a condition: `NAME [N minutes|rounds|hours] [save ABILITY DC]`."""
    condition = Condition(name=words.pick(phrase("what.condition"), words.terms("condition", CONDITIONS)))
    if length := words.maybe_number(phrase("what.length"), 1, _LONGEST_DURATION):
        unit = words.one_of("minutes", "rounds", "hours")
        if unit == "rounds":
            condition.rounds = length
        else:
            condition.seconds = length * (60 if unit == "minutes" else 3_600)
    if with_save and words.keyword("save"):
        condition.save = words.pick(phrase("what.ability"), words.terms("ability", ABILITIES))
        condition.dc = words.number(phrase("what.dc"), 0, 99)
    return condition


def _write_score(figure: Figure, creature: Creature) -> Change:
    """Write a skill's total modifier, or an ability's score."""
    of = figure.of
    scores: dict[Any, int] = creature.skills if of in SKILLS else creature.abilities
    before = creature.modifier(of) if of in SKILLS else scores.get(of, 10)
    scores[of] = figure.value
    creature.passives.pop(of, None)
    return d20.name_of(of), before, figure.value


def _write_special(figure: Figure, creature: Creature) -> Change:
    name, value = Phrase(f"field.{figure.field}"), figure.value
    if figure.field == "save":
        before, creature.saves[figure.of] = creature.save_modifier(figure.of), value
        return phrase("describe.save_of", ability=d20.name_of(figure.of)), before, value
    if figure.field == "swarm":
        before = creature.size * FEET_A_SQUARE * creature.swarm
        creature.swarm, creature.size = value > 0, max(value // FEET_A_SQUARE, 1)
        creature.resistances = list(WEAPON_DAMAGE) if value else []
        return name, before, value
    skill = figure.field.removeprefix("passive_")
    before, creature.passives[skill] = d20.passive(creature, skill), value
    return name, before, value


def _write_on_power(figure: Figure, power: Power) -> Change:
    field, name = figure.field, Phrase(f"field.{figure.field}")
    if figure.condition:
        before: object = power.condition and power.condition.name
        power.condition = clone(figure.condition)
        return name, _shown(field, before), _shown(field, power.condition.name)
    if field == "rider":
        before, power.poison = rider_text(power), figure.dice
        power.condition = Condition(name="paralysed") if figure.plain == "paralysis" else None
        power.save = None if figure.plain == "none" else power.save or "con"
        return name, _shown(field, before), _shown(field, rider_text(power))
    if field == "save_dc":
        before = power.save and power.dc
        power.save, power.dc = figure.of or power.save or "con", figure.value
    else:
        before = getattr(power, field)
        setattr(power, field, tuple(figure.value) if field == "range" else figure.value)
    if field == "damage":
        power.damage_type = figure.of or power.damage_type
    return name, _shown(field, before), _shown(field, figure.value)


def _shown(field: str, value: object) -> Value:
    """Return a field's value for the log, with the game's terms by their names."""
    if isinstance(value, list | tuple):
        if field == "range":
            return "/".join(map(str, value))
        return [Phrase(f"damage_type.{kind}") for kind in value] or "-"
    if field == "rider" and value == "paralysis":
        return phrase("keyword.paralysis")
    return Phrase(f"{field}.{value}") if value and field in ("damage_type", "condition") else shown(value)
