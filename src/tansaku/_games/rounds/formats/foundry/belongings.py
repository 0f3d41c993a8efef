"""Reads what a Foundry actor carries: its money, its gear, and its potions and magic items."""

import tomllib
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from tansaku._formats.files.json_nodes import JsonNode
from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.content.srd.equipment import UNARMED, armour_named, weapon_named
from tansaku._games.rounds.content.srd.naming import bare
from tansaku._games.rounds.formats.foundry.activities import activities_of
from tansaku._games.rounds.formats.foundry.actors import Actor
from tansaku._games.rounds.formats.foundry.features import is_usable, own_powers
from tansaku._games.rounds.formats.foundry.items import PHYSICAL, awaits_attunement, is_magical, name_of, slug
from tansaku._games.rounds.formats.foundry.rolls import Rolls
from tansaku._games.rounds.formats.foundry.stores import MOST_USES, Stores, quantity
from tansaku._games.rounds.rules.belongings import MOST_ITEMS, potions
from tansaku._games.rounds.rules.possessions import Item
from tansaku._wording import Name, Text, spellings

_COPPERS = {"pp": 1000, "gp": 100, "ep": 50, "sp": 10, "cp": 1}
_KNOWN_TYPES = (*PHYSICAL, "class", "subclass", "race", "background", "feat", "spell")


def gold(actor: Actor) -> int:
    """Return the worth of all its coins, in whole gold pieces."""
    purse = actor.node["system.currency"]
    coppers = sum(actor.fixed(purse[coin].text) * worth for coin, worth in _COPPERS.items())
    return max(coppers // _COPPERS["gp"], 0)


def item_powers(actor: Actor, stores: Stores) -> Iterator[Power]:
    """Yield what its potions and magic items do. Plain gear, such as a torch, is only carried."""
    for item in actor.items:
        kind = item["type"].text
        if kind not in _KNOWN_TYPES:
            actor.note("items", name_of(item))
        elif kind in ("consumable", "equipment", "weapon") and _is_special(item) and quantity(item):
            name, activities = _name(item), [] if awaits_attunement(item) else activities_of(item)
            others = [one for one in activities if (kind, one.kind) != ("weapon", "attack")]
            uses = [Rolls(actor, item, one) for one in others if is_usable(actor, one)]
            powers = list(own_powers(stores, uses, name, alone=len(uses) == 1 and kind != "weapon"))
            yield from powers
            if any(power.by_hand for power in powers):
                actor.note("items" if all(power.narrated for power in powers) else "partly", name)
            elif not (powers or kind == "weapon" or _has_worked(actor, item)):
                actor.note("items", name)


def _has_worked(actor: Actor, item: JsonNode) -> bool:
    """Tell whether what an item does is already in the figures or among the spells."""
    is_plain_armour = item["system.armor.value"] and "ada" not in item["system.properties"].words
    is_applied = any(change.source == item.path for change in actor.changes)
    casts = not awaits_attunement(item) and any(one.kind == "cast" for one in activities_of(item))
    return bool(is_plain_armour or is_applied or casts)


def _is_special(item: JsonNode) -> bool:
    """Tell whether it is a weapon or magic, or heals. Oil and holy water are filed as potions too."""
    if item["type"].text == "weapon":  # the table has its own rules for a fist's grapple and shove
        return item["system.identifier"].text != UNARMED
    heals = any(one.kind == "heal" for one in activities_of(item))
    return heals or is_magical(item) or item["system.type.value"].text in ("scroll", "wand", "rod")


def _name(item: JsonNode) -> Name:
    own = name_of(item)
    listed = weapon_named(own) if item["type"].text == "weapon" else armour_named(own)
    if listed and bare(own) in map(bare, spellings(listed.name)):
        return listed.name
    return Text(japanese, own) if (japanese := _in_japanese().get(slug(own))) else own


@cache
def _in_japanese() -> dict[str, str]:
    """Return the names of potions and gear, by the slugs of their English ones."""
    of_potions = {
        slug(english): spellings(potion.name)[0]
        for potion in potions()
        for english in filter(str.isascii, (*spellings(potion.name), *potion.also))
    }
    return of_potions | tomllib.loads(Path(__file__).with_name("gear.toml").read_text("utf-8"))


def gear(actor: Actor, stores: Stores) -> list[Item]:
    """Return what it carries, but not what is counted as uses, such as its potions."""
    counts: Counter[Name] = Counter()
    for item in actor.of_type(*PHYSICAL):
        is_used_up = item["type"].text == "consumable" and stores.is_counted(item)
        if not is_used_up and item["system.type.value"].text != "natural":
            counts[_name(item)] += quantity(item)
    items = [Item(name=name, count=min(count, MOST_USES)) for name, count in counts.items() if count]
    for extra in items[MOST_ITEMS:]:
        actor.note("gear", extra.name)
    return items[:MOST_ITEMS]
