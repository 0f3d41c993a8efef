"""Reads a 5e-database monster's actions as powers and a multiattack."""

import re
from collections.abc import Iterator

from tansaku._dice import Dice
from tansaku._formats.text import one_line, whole_number, written_dice
from tansaku._games.rounds.content.stat_blocks import MOST_ATTACKS, MOST_POWERS, ListedPower
from tansaku._games.rounds.content.terms import DAMAGE_TYPES
from tansaku._games.rounds.formats.monsters.prose import Prose, read_action
from tansaku._games.rounds.formats.monsters.records import ActionOption, Feature, MonsterRecord
from tansaku._wording import fold

_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_NAMED_PARAGRAPH = re.compile(r"^([A-Z][\w ]{1,40})\. (.+)", re.MULTILINE)
_REMARK = re.compile(r"\(.*")


def note_of(feature: Feature, kind: str = "") -> str:
    usage = feature.usage
    limit = usage and (
        f"{usage.times}/day" if usage.times else usage.min_value and f"recharge {usage.min_value}+"
    )
    remarks = ", ".join(filter(None, (kind, limit or "")))
    return one_line(f"{feature.name}{f' ({remarks})' if remarks else ''}: {feature.desc}")


def read_actions(record: MonsterRecord, notes: list[str]) -> tuple[list[ListedPower], list[list[str]]]:
    """Return the powers and the multiattacks.

    An action that was not read in full goes into the notes in full.
    """
    powers: dict[str, ListedPower] = {}
    multiattacks = [action for action in record.actions if _stem(action.name) == "multiattack"]
    for action in (action for action in record.actions if action not in multiattacks):
        for part in _parts(action):
            power, prose = _power(part, shared_by=action)
            has_effect = power.damage or power.poison or power.condition or power.heal
            held = has_effect and fold(power.key) not in {*powers, ""} and len(powers) < MOST_POWERS
            if held:
                powers[fold(power.key)] = power
            if not (held and prose.all_read):
                notes.append(note_of(part, "partly automatic" if held else ""))
    attacks = {_stem(power.key): power.key for power in reversed(powers.values()) if power.attack is not None}
    routines = []
    for action in multiattacks:
        wanted = [items for items in _routines(action) if items]
        found = [_routine(items, attacks, record) for items in wanted]
        routines += [routine for routine in found if len(routine) > 1 and routine not in routines]
        exact = all(_stem(one.action_name) in attacks and _is_fixed(one) for items in wanted for one in items)
        if not (wanted and exact) or re.search(r"\b(if|only|can't|same)\b", action.desc, re.IGNORECASE):
            notes.append(note_of(action, "partly automatic" if routines else ""))
    return list(powers.values()), routines


def _parts(action: Feature) -> list[Feature]:
    """Split a choice of breaths, which has a paragraph for each."""
    named = _NAMED_PARAGRAPH.findall(action.desc) if action.options else []
    return [Feature(name, desc, usage=action.usage) for name, desc in named] or [action]


def _power(action: Feature, shared_by: Feature) -> tuple[ListedPower, Prose]:
    power = ListedPower(name=one_line(action.name), attack=action.attack_bonus if action.damage else None)
    prose = Prose(action.desc)
    read_action(power, prose)
    if power.attack is not None and not power.damage and "Hit:" not in action.desc:  # another language, say
        for listed in action.damage[:1]:
            flat = whole_number(text := str(listed.damage_dice))
            power.damage = Dice(bonus=flat) if flat else written_dice(text)
            kind = listed.damage_type and listed.damage_type.index
            power.damage_type = next((one for one in DAMAGE_TYPES if one == kind), power.damage_type)
    if usage := action.usage:
        power.recharge, power.uses = usage.min_value, usage.times or 1
        power.back_on = "short" if "short" in usage.rest_types else "long"
        power.resource = one_line(shared_by.name)
    return power, prose


def _stem(name: str) -> str:
    """Return the part of an action's name to match.

    A multiattack may say Claw for `Claws`, and Bite for `Bite (Wolf Form Only)`.
    """
    return fold(_REMARK.sub("", name)).removesuffix("s")


def _routines(action: Feature) -> Iterator[list[ActionOption]]:
    yield action.actions
    for option in action.action_options.among.options if action.action_options else ():
        yield option.items or [option]


def _routine(items: list[ActionOption], attacks: dict[str, str], record: MonsterRecord) -> list[str]:
    known = [(attacks[stem], item) for item in items if (stem := _stem(item.action_name)) in attacks]
    return [key for key, item in known for _ in range(min(_count(item, record), MOST_ATTACKS))][:MOST_ATTACKS]


def _is_fixed(item: ActionOption) -> bool:
    return whole_number(str(item.count)) is not None


def _count(item: ActionOption, record: MonsterRecord) -> int:
    """Read a number, the mean of dice, or `Number of Heads` for a monster that `has five heads`."""
    text = str(item.count)
    if dice := written_dice(text):
        return int(dice.mean)
    traits = " ".join(trait.desc for trait in record.special_abilities)
    things = text.lower().rpartition(" ")[2]
    said = (number for number, word in enumerate(_NUMBERS, 1) if f"has {word} {things}" in traits)
    return whole_number(text) or next(said, 1)
