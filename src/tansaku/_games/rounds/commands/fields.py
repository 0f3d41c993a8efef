"""The figures of a creature or a power that the GM can write, by name (R19)."""

from typing import Any, get_args

from msgspec.structs import replace

from tansaku._engine.overrides import Reader, Setting, a_number, a_term, on_or_off, shown
from tansaku._engine.words import Candidate, Words
from tansaku._games.rounds.abilities.powers import Damage
from tansaku._games.rounds.abilities.written import WrittenCondition, WrittenPower, power_of
from tansaku._games.rounds.commands import arguments
from tansaku._games.rounds.content.terms import (
    ABILITIES,
    CONDITIONS,
    FEET_A_SQUARE,
    SKILLS,
    USUAL_HIT_DIE,
    WEAPON_DAMAGE,
    Sense,
)
from tansaku._games.rounds.rules import d20
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.possessions import HitDice
from tansaku._games.rounds.views.state_view import rider_text
from tansaku._wording import Atom, Phrase, Value, fold, phrase

Change = tuple[Atom, Value, Value]  # the field, and its value before and after
_MODIFIER = a_number(-30, 99)
_LONGEST_DURATION = 99_999
_PARALYSIS = WrittenCondition(name="paralysed")
_SENSES: dict[str, Sense] = {sense: sense for sense in get_args(Sense)}


def _feet(words: Words, _what: Atom) -> int:
    return arguments.feet(words, 9_999)


def _range(words: Words, what: Atom) -> tuple[int, int]:
    """Read a range: `80/320`, or one number for both."""
    parts = arguments.rewritten(words, fold(words.word(what)).removesuffix("ft").replace("/", " "))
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
    "ac": a_number(0, 99),
    **dict.fromkeys(("xp", "gold"), a_number()),
    "type": a_term("creature_type"),
    "armour": a_term("armour"),
    **dict.fromkeys(("speed", "to_edge"), _feet),
    **dict.fromkeys(("resistances", "vulnerabilities", "immunities"), _damage_types),
    **dict.fromkeys(("death_successes", "death_failures"), a_number(0, 2)),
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
_SPECIAL_OF_A_CREATURE = (
    "passive_perception",
    "passive_stealth",
    "skill",
    "save",
    "swarm",
    "level",
    "hit_dice",
    *_SENSES,
)
_SPECIAL_OF_A_POWER = ("save_dc", "condition", "rider")


class Figure(Setting, omit_defaults=True):
    """Holds one `FIELD VALUE` for a creature or a power."""

    of: Any = None  # the skill, ability or damage type that the value goes with
    condition: WrittenCondition | None = None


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
        case "level" | "hit_dice":
            return Figure(field, words.number(name, int(field == "level"), 99))
        case _ if field in _SENSES:
            return Figure(field, _feet(words, name))
        case "passive_perception" | "passive_stealth":
            return Figure(field, _MODIFIER(words, name))
        case "condition":
            return Figure(field, condition=read_condition(words, with_save=False))
        case "rider":
            word = words.keyword("paralysis", "none")
            return Figure(field, word) if word else Figure(field, dice=words.dice(name))
    readers = _OF_A_CREATURE | _OF_A_POWER if creature else _OF_A_POWER
    return Figure.read(words, field, readers.get(field, Words.dice))  # a power's `temp_hp` is dice


def is_of_a_creature(figure: Figure) -> bool:
    return figure.field in ("score", *_SPECIAL_OF_A_CREATURE, *_OF_A_CREATURE)


def write_on_creature(figure: Figure, creature: Creature) -> Change:
    field = figure.field
    if field == "score":
        return _write_score(figure, creature)
    if field in _SPECIAL_OF_A_CREATURE:
        return _write_special(figure, creature)
    before = d20.stealth_value(creature) if field == "stealth" else getattr(creature, field)
    setattr(creature, field, figure.value)
    if field == "attacks":
        creature.multiattack = []  # which would go before the number
    return Phrase(f"field.{field}"), _shown(field, before), _shown(field, figure.value)


def write_on_power(
    figure: Figure, power: WrittenPower, *, making: bool = False
) -> tuple[WrittenPower, Change]:
    """Return a power with one figure changed. After `making`, call `finish`."""
    power, change = _write_on_power(figure, power)
    if figure.field == "range" and not making and power.reach == FEET_A_SQUARE:
        power = replace(power, reach=0)
    return _allow_new_saves(power), change


def finish(power: WrittenPower) -> WrittenPower:
    """Give a new power the usual reach if it has neither a reach nor a range.

    It starts with none, so that they can come in either order.
    """
    return power if power.reach or power.range else replace(power, reach=FEET_A_SQUARE)


def _allow_new_saves(power: WrittenPower) -> WrittenPower:
    """Let a power's condition be saved against again.

    R19: paralysis allows a new save at the end of each of the victim's turns.
    """
    condition = power.condition
    if condition and power.save and (condition.save or condition.name == _PARALYSIS.name):
        return replace(power, condition=replace(condition, save=power.save, dc=power.dc))
    return power


def read_condition(words: Words, *, with_save: bool = True) -> WrittenCondition:
    """Read a condition: `NAME [N minutes|rounds|hours] [save ABILITY DC]`."""
    name = words.pick(phrase("what.condition"), words.terms("condition", CONDITIONS))
    return WrittenCondition(name=name, **read_length(words), **(read_new_save(words) if with_save else {}))


def read_length(words: Words) -> dict[str, Any]:
    """Read `N minutes|rounds|hours`, if it comes next, as the fields of a condition or a status."""
    if not (length := words.maybe_number(phrase("what.length"), 1, _LONGEST_DURATION)):
        return {}
    unit = words.one_of("minutes", "rounds", "hours")
    return (
        {"rounds": length} if unit == "rounds" else {"seconds": length * (60 if unit == "minutes" else 3_600)}
    )


def read_new_save(words: Words) -> dict[str, Any]:
    """Read `save ABILITY DC`, if it comes next, as the fields of a condition or a status."""
    if not words.keyword("save"):
        return {}
    ability = words.pick(phrase("what.ability"), words.terms("ability", ABILITIES))
    return {"save": ability, "dc": words.number(phrase("what.dc"), 0, 99)}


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
    if sense := _SENSES.get(figure.field):
        before, creature.senses = creature.senses.get(sense, 0), creature.senses | {sense: value}
        return name, before, value
    if figure.field in ("level", "hit_dice"):
        return name, _write_hit_dice(creature, figure.field, value), value
    if figure.field == "swarm":
        before = creature.size * FEET_A_SQUARE * creature.swarm
        creature.swarm, creature.size = value > 0, max(value // FEET_A_SQUARE, 1)
        creature.resistances = list(WEAPON_DAMAGE) if value else []
        return name, before, value
    skill = figure.field.removeprefix("passive_")
    before, creature.passives[skill] = d20.passive(creature, skill), value
    return name, before, value


def _write_hit_dice(creature: Creature, field: str, value: int) -> int:
    """Write the level, which is how many Hit Dice there are, or how many are left. Return the old figure."""
    pools = creature.hit_dice = creature.hit_dice or [
        HitDice(sides=USUAL_HIT_DIE, left=0, most=creature.level)
    ]
    if field == "level":
        before, creature.level = creature.level, value
        pools[0].most = max(pools[0].most + value - before, 0)
        return before
    before = creature.hit_dice_left
    for pool in pools[1:]:
        pool.left = min(pool.most, max(value - pools[0].most, 0))
        value -= pool.left
    pools[0].left = value
    return before


def _write_on_power(figure: Figure, power: WrittenPower) -> tuple[WrittenPower, Change]:
    field, name = figure.field, Phrase(f"field.{figure.field}")
    if figure.condition:
        before: object = power.condition and power.condition.name
        power = replace(power, condition=figure.condition)
        return power, (name, _shown(field, before), _shown(field, figure.condition.name))
    if field == "rider":
        before, save = rider_text(power_of(power)), None if figure.plain == "none" else power.save or "con"
        condition = _PARALYSIS if figure.plain == "paralysis" else None
        power = replace(power, poison=figure.dice, condition=condition, save=save)
        return power, (name, _shown(field, before), _shown(field, rider_text(power_of(power))))
    if field == "save_dc":
        before = power.save and power.dc
        power = replace(power, save=figure.of or power.save or "con", dc=figure.value)
    else:
        before = getattr(power, field)
        power = replace(power, **{field: tuple(figure.value) if field == "range" else figure.value})
    if field == "damage":
        # It takes the place of damage that no plain figure could say, such as a swarm's.
        rest = power.effects if before else tuple(one for one in power.effects if not isinstance(one, Damage))
        power = replace(power, damage_type=figure.of or power.damage_type, effects=rest)
    return power, (name, _shown(field, before), _shown(field, figure.value))


def _shown(field: str, value: object) -> Value:
    """Return a field's value for the log, with the game's terms by their names."""
    if isinstance(value, list | tuple):
        if field == "range":
            return "/".join(map(str, value))
        return [Phrase(f"damage_type.{kind}") for kind in value] or "-"
    if field == "rider" and value == "paralysis":
        return phrase("keyword.paralysis")
    section = "creature_type" if field == "type" else field
    named = value and field in ("damage_type", "condition", "type", "armour")
    return Phrase(f"{section}.{value}") if named else shown(value)
