"""Picks the weapons, spells and features of a Foundry actor that the rules can run, with their uses."""

import re
from dataclasses import replace
from typing import NamedTuple

from tansaku._formats.characters.origins import SheetOrigin
from tansaku._formats.files.json_nodes import JsonNode
from tansaku._formats.text import MAX_NAME_LENGTH, excerpt, means_nothing, one_line
from tansaku._games.rounds.content.terms import CATALOGUE
from tansaku._games.rounds.formats.characters.character_sheet import PowerSheet, Uses
from tansaku._games.rounds.formats.characters.power_notations import MAX_COUNT
from tansaku._games.rounds.formats.foundry.activities import Activity, activity_of
from tansaku._games.rounds.formats.foundry.actors import Actor
from tansaku._games.rounds.formats.foundry.effects import enchanted, identifier
from tansaku._games.rounds.formats.foundry.formulas import UnreadFormula
from tansaku._games.rounds.formats.foundry.powers import PowerReader
from tansaku._games.rounds.formats.foundry.slots import Slots, slots_of
from tansaku._wording import Voice, fold, phrase

_ITEM_TYPES = (
    *("class", "subclass", "race", "background", "weapon", "feat", "spell"),
    *("equipment", "consumable", "tool", "loot", "container", "backpack"),
)
_FREE_CASTING = ("atwill", "innate")
_KANA = re.compile("[ぁ-ヿ]")


class _Cost(NamedTuple):
    uses: Uses | None = None
    resource: str | None = None


def read_powers(actor: Actor, origin: SheetOrigin) -> list[PowerSheet]:
    """Return the powers, with the weapons in hand first. Note as left out what else might matter."""
    slots, powers = slots_of(actor), dict[str, PowerSheet]()
    voice = Voice(CATALOGUE, "ja" if any(_KANA.search(item["name"].text) for item in actor.items) else "en")
    weapons = sorted(actor.of_type("weapon"), key=lambda item: not item["system.equipped"])
    unused = [item for item in actor.items if item["type"].text not in _ITEM_TYPES]
    for item in (*weapons, *actor.of_type("feat"), *actor.of_type("spell")):
        if not (power := _power(actor, item, origin.part(), slots, voice)):
            unused.append(item)
            continue
        name = item["name"].text[:MAX_NAME_LENGTH]
        power.name = None if means_nothing(name) else name.strip()
        if (earlier := powers.get(fold(name))) and earlier != power:
            power.name = name = one_line(f"{name[: MAX_NAME_LENGTH - 6]} #{len(powers) + 1}")
        powers[fold(name)] = power
    applied = {item["name"].text for item in actor.items if item.path in actor.sources_used}
    for item in (*unused, *filter(_is_magical, actor.of_type("consumable", "equipment"))):
        is_counted = identifier(item).startswith(("extra-attack", "sneak-attack", "cunning-action"))
        if not (is_counted or item["name"].text in applied):
            kind = {"spell": "spells", "feat": "features"}.get(item["type"].text, "items")
            actor.note(kind if _is_prepared(item) else "unprepared", excerpt(item["name"].text))
    return list(powers.values())


def _power(
    actor: Actor, item: JsonNode, origin: SheetOrigin, slots: list[Slots], voice: Voice
) -> PowerSheet | None:
    affected = enchanted(item)
    activity = activity_of(affected)
    if not (activity and _is_prepared(item) and _stands_alone(item, activity)):
        return None
    if (cost := _cost(actor, item, activity, slots, voice)) is None:
        return None
    try:
        power = PowerReader(actor, affected, activity).read(origin)
    except UnreadFormula:
        return None
    return power and replace(power, uses=cost.uses, resource=cost.resource)


def _stands_alone(item: JsonNode, activity: Activity) -> bool:
    """Tell whether it is used by itself, unlike a reaction or a smite's damage, which rides on an attack."""
    if activity.kind == "damage":
        return activity.action == "action" and item["type"].text == "spell" and bool(activity.range["value"])
    return activity.action in ("action", "bonus") and not activity.spends_other


def _casting(spell: JsonNode) -> str:
    return spell["system.method"].text or spell["system.preparation.mode"].text


def _is_prepared(item: JsonNode) -> bool:
    if item["type"].text != "spell" or not item["system.level"].whole:
        return True
    is_ticked = item["system.prepared"] or item["system.preparation.prepared"]
    return bool(is_ticked) or _casting(item) in ("always", "pact", *_FREE_CASTING)


def _cost(actor: Actor, item: JsonNode, activity: Activity, slots: list[Slots], voice: Voice) -> _Cost | None:
    """Return what a use spends, or None if no rest brings that back or the character lacks the slot."""
    level = item["system.level"].whole if item["type"].text == "spell" else 0
    if level and _casting(item) not in _FREE_CASTING:
        fitting = [one for one in slots if one.level >= level]
        if used := min(fitting, key=lambda one: one.is_pact != (_casting(item) == "pact"), default=None):
            name = phrase("foundry.pact_slots") if used.is_pact else phrase("foundry.slots", level=used.level)
            return _Cost(Uses(used.most, "short" if used.is_pact else "long"), voice(name))
        if not activity.uses[0]:
            return None
    formula, rest = activity.uses
    if formula in ("", "0") or (item["type"].text == "weapon" and activity.kind == "attack"):
        return _Cost()
    most = min(actor.fixed(formula), MAX_COUNT)
    return _Cost(Uses(most, rest)) if rest and most > 0 else None


def _is_magical(item: JsonNode) -> bool:
    """Tell whether an unused item is worth a warning.

    Armour's own bonus is in the AC, and plain gear is not worth a warning.
    """
    is_special = "mgc" in item["system.properties"].words or item["system.type.value"].text in (
        "potion",
        "scroll",
    )
    return is_special and not item["system.armor.value"]
