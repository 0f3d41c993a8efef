"""The spells' figures. `content/srd/spells.py` says what the keys mean."""

import re
from pathlib import Path

from tools.srd import Entry, source

SECONDS = {"round": 6, "minute": 60, "hour": 3600, "day": 86400}
FEET = {"feet": 1, "mile": 5280}
BEYOND_ANY_MAP = 5280  # for a range of sight, or with no limit
ACTIONS = {"1 action": "action", "1 bonus action": "bonus", "1 reaction": "reaction"}


def figures(folder: Path) -> dict[str, Entry]:
    return {spell["index"]: _figures_of(spell) for spell in source(folder, "Spells")}


def _figures_of(spell: Entry) -> Entry:
    entry = {
        "name": spell["name"],
        "level": spell["level"],
        "tags": ["spell", spell["school"]["index"], *(["verbal"] if "V" in spell["components"] else [])],
        "classes": [one["index"] for one in spell["classes"]],
        **{flag: True for flag in ("ritual", "concentration") if spell[flag]},
        **_casting_time(spell["casting_time"]),
        **_aim(spell),
        **_amounts(spell),
    }
    if seconds := _measure(spell["duration"], SECONDS):
        entry["seconds"] = seconds
    if "attack_type" in spell:
        entry["attack"] = 0
    if dc := spell.get("dc"):
        entry["save"] = dc["dc_type"]["index"]
        if dc["dc_success"] == "half":
            entry["half"] = True
    return entry


def _measure(text: str, units: dict[str, int]) -> int | None:
    found = re.search(rf"(\d+) ({'|'.join(units)})", text)
    return int(found[1]) * units[found[2]] if found else None


def _casting_time(text: str) -> Entry:
    if seconds := _measure(text, SECONDS):
        return {"minutes": seconds // 60}
    return {"action": ACTIONS[text]}


def _aim(spell: Entry) -> Entry:
    area = spell.get("area_of_effect")
    aim: Entry = {"area": {"shape": area["type"], "size": area["size"]}} if area else {}
    if spell["range"] == "Touch":
        return aim
    if spell["range"] == "Self":
        return aim or {"self_only": True}
    feet = _measure(spell["range"], FEET) or BEYOND_ANY_MAP
    return aim | {"reach": 0, "range": [feet, feet]}


def _amounts(spell: Entry) -> Entry:
    if healing := spell.get("heal_at_slot_level"):
        return {"amounts": _formulas(healing, "up"), "heals": True}
    damage = spell.get("damage", {})
    if table := damage.get("damage_at_slot_level"):
        entry: Entry = {"amounts": _formulas(table, "up")}
    elif table := damage.get("damage_at_character_level"):
        entry = {"amounts": _formulas(table, "tier")}
    else:
        return {}
    return entry | ({"type": damage["damage_type"]["index"]} if "damage_type" in damage else {})


def _formulas(table: dict[str, str], by: str) -> list[str]:
    """Return a formula for each handful of dice in a table of amounts by level, the last with the bonus."""
    levels = sorted(map(int, table))
    steps = [level - levels[0] for level in levels] if by == "up" else list(range(len(levels)))
    rows = [table[str(level)].replace(" ", "").split("+") for level in levels]
    formulas: list[str] = []
    for column in zip(*rows, strict=True):
        if dice := re.fullmatch(r"\d+(d\d+)", column[0]):
            count = _growth([int(cell.split("d")[0]) for cell in column], steps, by)
            formulas.append((count if count.isdigit() else f"({count})") + dice[1])
        else:
            bonus = "mod" if column[0] == "MOD" else _growth([*map(int, column)], steps, by)
            formulas.append(f"{formulas.pop()}+{bonus}" if formulas else bonus)
    return formulas


def _growth(numbers: list[int], steps: list[int], by: str) -> str:
    """Return the arithmetic that gives each number at its step above the least level."""
    first = numbers[0]
    if set(numbers) == {first}:
        return str(first)
    if by == "tier" and numbers == [1, 2, 3, 4]:
        return "tier"
    gain = next(number for number in numbers if number != first) - first
    for every in (1, 2):
        if by == "up" and numbers == [first + gain * (step // every) for step in steps]:
            steps_up = "up" if every == 1 else f"up/{every}"
            return f"{first}+{steps_up}" if gain == 1 else f"{first}+{steps_up}*{gain}"
    raise ValueError(f"no formula gives {numbers}")
