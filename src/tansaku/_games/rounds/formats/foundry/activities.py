"""Reads what a Foundry item does. Version 3 keeps that on the item, and later ones in its `activities`."""

import re
from dataclasses import dataclass, field

from tansaku._formats.files.json_nodes import JsonNode
from tansaku._games.rounds.formats.characters.character_sheet import RestKind
from tansaku._games.rounds.formats.foundry.effects import Affected

_OLD_KINDS = dict.fromkeys(("mwak", "rwak", "msak", "rsak"), "attack") | {"save": "save", "heal": "heal"}
_KINDS = ("attack", "heal", "save", "damage")  # the first that an item has is the one used
_HAS_DICE = re.compile(r"d\d|@scale\.", re.IGNORECASE)
_RESTS: dict[str, RestKind] = {"sr": "short", "lr": "long", "day": "long", "dawn": "long", "dusk": "long"}


@dataclass
class DamagePart:
    """Holds one formula of an activity's damage or healing."""

    formula: str
    type: str
    growth: str = ""  # what a cantrip gains at levels 5, 11 and 17


@dataclass
class Activity:
    """Describes what an item does, in the same shape for every version."""

    kind: str
    action: str
    parts: list[DamagePart]
    range: JsonNode
    area: tuple[str, JsonNode]  # a shape, and its size
    targets: tuple[str, str]  # of what type, and how many
    effects: list[JsonNode]
    uses: tuple[str, RestKind | None]  # a formula, and the rest that brings them back
    spends_other: bool  # such as ki, or another item's charges
    is_ranged: bool = False
    ability: str = ""
    to_hit: str = ""
    is_flat: bool = False  # `to_hit` is the whole bonus
    save: list[str] = field(default_factory=list)
    dc: tuple[str, str] = ("", "")  # an ability or `spellcasting`, else a formula
    half: bool = False


def activity_of(item: Affected) -> Activity | None:
    if item.node["system.activities"]:
        ranked = sorted(
            (one for one in item.node["system.activities"] if one["type"].text in _KINDS),
            key=lambda one: _KINDS.index(one["type"].text),
        )
        return _activity(item, ranked[0]) if ranked else None
    return _old_activity(item.node)


def _old_activity(item: JsonNode) -> Activity | None:
    system = item["system"]
    action_type = system["actionType"].text
    growth = system["scaling.formula"].text if system["scaling.mode"].text == "cantrip" else ""
    parts = [DamagePart(*[*(cell.text for cell in part), "", ""][:2]) for part in system["damage.parts"]]
    if not action_type or not (action_type in _OLD_KINDS or parts):
        return None
    if parts and system["scaling.mode"].text == "cantrip":
        parts[0].growth = growth or parts[0].formula
    scaling = system["save.scaling"].text
    return Activity(
        kind=_OLD_KINDS.get(action_type, "damage"),
        action=system["activation.type"].text,
        parts=parts,
        range=system["range"],
        area=(system["target.type"].text, system["target.value"]),
        targets=(system["target.type"].text, system["target.value"].text),
        effects=[effect for effect in item["effects"] if not effect["transfer"]],
        uses=(system["uses.max"].text if system["uses.per"] else "", _RESTS.get(system["uses.per"].text)),
        spends_other=system["consume.type"].text not in ("", "ammo") and bool(system["consume.target"]),
        is_ranged=action_type.startswith("r"),
        ability=system["ability"].text,
        to_hit=system["attack.bonus"].text or system["attackBonus"].text,
        is_flat=bool(system["attack.flat"]),
        save=system["save.ability"].words,
        dc=({"spell": "spellcasting", "flat": ""}.get(scaling, scaling), system["save.dc"].text),
        half=system["level"].whole != 0,  # version 3 does not say; nearly all but cantrips do
    )


def _activity(item: Affected, activity: JsonNode) -> Activity:
    system, kind = item.node["system"], activity["type"].text

    def inherited(key: str) -> JsonNode:
        """Return the value that holds for this activity.

        A spell's own values hold unless its activity overrides them, as does a weapon's range.
        """
        inherits = item.node["type"].text == "spell" or (item.node["type"].text, key) == ("weapon", "range")
        return system[key] if inherits and not activity[f"{key}.override"] else activity[key]

    written = [activity["healing"]] if kind == "heal" else activity["damage.parts"]
    parts = [_part(Affected(part)) for part in written]
    if (
        item.node["type"].text == "weapon"
        and kind == "attack"
        and activity["damage.includeBase"].value is not False
    ):
        base = _part(item, "system.damage.base.")
        # Foundry adds the modifier to a weapon's dice, unless they have it already.
        if _HAS_DICE.search(base.formula) and "@mod" not in base.formula:
            base.formula += "+@mod"
        parts.insert(0, base)
    target, ids = inherited("target"), {effect["_id"].text for effect in activity["effects"]}
    spent = list(activity["consumption.targets"])
    uses = activity["uses"] if activity["uses.max"] else system["uses"]
    rests = [_RESTS[period] for one in uses["recovery"] if (period := one["period"].text) in _RESTS]
    attack_type = activity["attack.type.value"].text
    return Activity(
        kind=kind,
        action=inherited("activation")["type"].text,
        parts=[part for part in parts if part.formula],
        range=inherited("range"),
        area=(target["template.type"].text, target["template.size"]),
        targets=(target["affects.type"].text, target["affects.count"].text),
        effects=[effect for effect in item.node["effects"] if effect["_id"].text in ids],
        uses=(uses["max"].text, max(rests, default=None)),
        spends_other=any(one["target"] for one in spent),
        is_ranged=attack_type == "ranged" or (not attack_type and system["type.value"].text.endswith("R")),
        ability=activity["attack.ability"].text,
        to_hit=activity["attack.bonus"].text,
        is_flat=bool(activity["attack.flat"]),
        save=activity["save.ability"].words,
        dc=(activity["save.dc.calculation"].text, activity["save.dc.formula"].text),
        half=activity["damage.onSave"].text == "half",
    )


def _part(holder: Affected, at: str = "") -> DamagePart:
    sides = holder.text(f"{at}denomination")
    dice = f"{holder.text(f'{at}number') or 1}d{sides}" if sides not in ("", "0") else ""
    formula = "+".join(filter(None, (dice, holder.formula(f"{at}bonus"))))
    if holder.flag(f"{at}custom.enabled"):
        formula = holder.text(f"{at}custom.formula")
    growth = ""
    if holder.text(f"{at}scaling.mode") == "whole":
        growth = holder.text(f"{at}scaling.formula") or (
            dice and f"{holder.text(f'{at}scaling.number') or 0}d{sides}"
        )
    return DamagePart(formula, next(iter(holder.node[f"{at}types"].words), ""), growth)
