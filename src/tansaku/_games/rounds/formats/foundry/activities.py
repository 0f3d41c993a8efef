"""Reads what a Foundry item does. Version 3 keeps that on the item, and later ones in its `activities`."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from tansaku._formats.files.json_nodes import JsonNode
from tansaku._games.rounds.formats.foundry.items import hangs_on, is_enchantment, passing_on

SHAPES = ("sphere", "radius", "circle", "cylinder", "cube", "square", "cone", "line", "wall", "ring")

_OLD_KINDS = dict.fromkeys(("mwak", "rwak", "msak", "rsak"), "attack") | {"save": "save", "heal": "heal"}
_OLD_SPENDING = {"charges": "itemUses", "attribute": "attribute", "hitDice": "hitDice"}
_HAS_DICE = re.compile(r"d[\d(@]|@scale\.", re.IGNORECASE)
_FIRST_DIE = re.compile(r"\d*d\d+", re.IGNORECASE)
_MOST_ACTIVITIES = 20
_MOST_PARTS = 10


@dataclass
class DamagePart:
    """Holds one formula of an activity's damage or healing."""

    formula: str
    types: list[str]  # of which its user picks one
    growth: str = ""  # what a step of scaling adds: a slot's level, or a cantrip's tier
    steps: int = 1  # how many of those it takes


class Spending(NamedTuple):
    """Holds one thing that an activity uses up."""

    kind: str
    target: str  # such as another item; empty for the item's own uses
    amount: str


@dataclass(kw_only=True)
class Activity:
    """Describes one thing that an item does, in the same shape for every version."""

    node: JsonNode
    kind: str
    name: str = ""
    activation: JsonNode
    duration: JsonNode
    concentration: bool
    range: JsonNode
    shape: str  # of its template, or empty
    template: tuple[JsonNode, JsonNode, str]  # its size, its width and their units
    affects: str  # `self`, `willing`, `creature` and so on
    count: str
    chooses: bool = False  # its user picks among those in its area
    parts: list[DamagePart]
    effects: list[JsonNode]
    spends: list[Spending]
    takes_slot: bool = True  # if its item is a spell; otherwise it follows from the casting
    scales: bool = False  # its user picks an amount
    is_ranged: bool = False
    style: str = ""  # of an attack: `weapon`, `unarmed` or `spell`
    ability: str = ""
    to_hit: str = ""
    is_flat: bool = False  # `to_hit` is the whole bonus
    save: list[str] = field(default_factory=list)
    dc: tuple[str, str] = ("", "")  # an ability or `spellcasting`, else a formula
    on_save: str = "none"  # how much of the damage is taken: `none`, `half` or `full`

    @property
    def action(self) -> str:
        return self.activation["type"].text


def activities_of(item: JsonNode) -> list[Activity]:
    """Return what an item does, but not what it lends to another item or has from a passing enchantment."""
    if item["system.activities"].value is None:
        return _old_activities(item)
    lent, passing = item["flags.dnd5e.riders.activity"].words, passing_on(item)
    own = [one for one in item["system.activities"] if one.key not in lent and not hangs_on(one, passing)]
    return [_activity(item, one) for one in own[:_MOST_ACTIVITIES]]


def item_as_activity(item: JsonNode) -> Activity:
    """Return an activity that does nothing, with a spell's own timing, range and targets."""
    return _activity(item, JsonNode(None, item.file))


def _old_activities(item: JsonNode) -> list[Activity]:
    system = item["system"]
    action_type, target, mode = system["actionType"].text, system["target"], system["scaling.mode"].text
    parts = [_part(part) for part in system["damage.parts"]][:_MOST_PARTS]
    if not (action_type or system["activation.type"]):
        return []
    if parts and mode in ("cantrip", "level"):
        own = _FIRST_DIE.search(parts[0].formula) if mode == "cantrip" else None
        parts[0].growth = system["scaling.formula"].text or (own[0] if own else "")
    spends = [Spending("itemUses", "", "1")] if system["uses.max"] or system["recharge.value"] else []
    if (spent := _OLD_SPENDING.get(system["consume.type"].text)) and system["consume.target"]:
        spends.insert(0, Spending(spent, system["consume.target"].text, system["consume.amount"].text or "1"))
    scaling, saves = system["save.scaling"].text, system["save.ability"].words
    kind = _OLD_KINDS.get(action_type) or ("save" if saves else "damage" if parts else "utility")
    activity = Activity(
        node=JsonNode(None, item.file),
        kind=kind,
        activation=system["activation"],
        duration=system["duration"],
        concentration="concentration" in system["properties"].words,
        range=system["range"],
        shape=target["type"].text if target["type"].text in SHAPES else "",
        template=(target["value"], target["width"], target["units"].text),
        affects=target["type"].text,
        count="" if target["type"].text in SHAPES else target["value"].text,
        parts=[part for part in parts if part.formula],
        effects=[one for one in item["effects"] if not (one["transfer"] or is_enchantment(one))],
        spends=spends,
        is_ranged=action_type.startswith("r"),
        style="spell" if action_type.endswith("sak") else "weapon",
        ability=system["ability"].text,
        to_hit=system["attack.bonus"].text or system["attackBonus"].text,
        is_flat=bool(system["attack.flat"]),
        save=saves,
        dc=({"spell": "spellcasting", "flat": ""}.get(scaling, scaling), system["save.dc"].text),
        # Version 3 does not say. Nearly all but cantrips deal half.
        on_save="none" if system["level"].whole == 0 else "half",
    )
    return [activity]


def _activity(item: JsonNode, activity: JsonNode) -> Activity:
    system, kind, item_type = item["system"], activity["type"].text, item["type"].text

    def inherited(key: str) -> JsonNode:
        """Return a spell's own value unless its activity overrides it, and likewise a weapon's range."""
        inherits = item_type == "spell" or (item_type, key, kind) == ("weapon", "range", "attack")
        return system[key] if inherits and not activity[f"{key}.override"] else activity[key]

    parts = [_part(part) for part in ([activity["healing"]] if kind == "heal" else activity["damage.parts"])]
    style = activity["attack.type.classification"].text or ("spell" if item_type == "spell" else "weapon")
    if item_type == "weapon" and kind == "attack" and activity["damage.includeBase"].value is not False:
        is_natural_spell = (style, system["type.value"].text) == ("spell", "natural")
        parts.insert(0, base_damage(system["damage.base"], adds_modifier=not is_natural_spell))
    target, ids = inherited("target"), {effect["_id"].text for effect in activity["effects"]}
    attack_type, template = activity["attack.type.value"].text, target["template"]
    return Activity(
        node=activity,
        kind=kind,
        name=activity["name"].text,
        activation=inherited("activation"),
        duration=inherited("duration"),
        concentration=bool(activity["duration.concentration"])
        or "concentration" in system["properties"].words,
        range=inherited("range"),
        shape=template["type"].text if template["type"].text in SHAPES else "",
        template=(template["size"], template["width"], template["units"].text),
        affects=target["affects.type"].text,
        count=target["affects.count"].text,
        chooses=bool(target["affects.choice"]),
        parts=[part for part in parts if part.formula][:_MOST_PARTS],
        effects=[effect for effect in item["effects"] if effect["_id"].text in ids],
        spends=[
            Spending(one["type"].text, one["target"].text, one["value"].text or "1")
            for one in activity["consumption.targets"]
        ],
        takes_slot=activity["consumption.spellSlot"].value is not False,
        scales=bool(activity["consumption.scaling.allowed"]),
        is_ranged=attack_type == "ranged" or (not attack_type and system["type.value"].text.endswith("R")),
        style=style,
        ability=activity["attack.ability"].text,
        to_hit=activity["attack.bonus"].text,
        is_flat=bool(activity["attack.flat"]),
        save=activity["save.ability"].words,
        dc=(activity["save.dc.calculation"].text, activity["save.dc.formula"].text),
        on_save=activity["damage.onSave"].text or "none",
    )


def base_damage(written: JsonNode, *, adds_modifier: bool = True) -> DamagePart:
    """Return a weapon's own damage. Foundry adds the modifier to its dice, unless they have it already."""
    base = _part(written)
    if adds_modifier and _HAS_DICE.search(base.formula) and "@mod" not in base.formula:
        base.formula += "+@mod"
    return base


def _part(part: JsonNode) -> DamagePart:
    if isinstance(part.value, list):
        formula, kind, *_ = [*(cell.text for cell in part), "", ""]
        return DamagePart(formula, [kind] if kind else [])
    sides, modifiers = part["denomination"].text, "".join(part["modifiers"].words)
    dice = f"({part['number'].text or 1})d{sides}{modifiers}" if sides not in ("", "0") else ""
    formula = "+".join(filter(None, (dice, part["bonus"].text)))
    if part["custom.enabled"]:
        formula = part["custom.formula"].text
        sides = found[0].lower().partition("d")[2] if (found := _FIRST_DIE.search(formula)) else ""
    mode, growth = part["scaling.mode"].text, ""
    if mode in ("whole", "half"):
        more = f"{part['scaling.number'].text or 0}d{sides}" if sides not in ("", "0") else ""
        growth = "+".join(filter(None, (more, part["scaling.formula"].text)))
    return DamagePart(formula, part["types"].words, growth, 2 if mode == "half" else 1)
