"""Format 4: a skill's flags become effects, and each fighter counts its own uses by period.

It works on JSON alone, so that it stays as it is whatever becomes of the types and of packs' flags.
"""

import re
from decimal import Decimal
from typing import Any

from tansaku._engine.upgrades import Upgrade

Json = dict[str, Any]

_UNCHANGED = ("name", "note", "rule", "origin", "cost", "below_half", "every")
_TIMINGS = {
    "check": "before_check",
    "cover": "after_damage",
    "guard": "after_damage",
    "follow": "after_damage",
}
_RENAMED_CHECKS = ("str", "dex", "agi", "int", "sen", "mnd", "luk", "intrusion")


def _content(content: Json) -> None:
    content["skills"] = {key: _skill(flags) for key, flags in content["skills"].items()}
    _items(*content["items"].values())


def _state(tower: Json) -> None:
    expedition, after_play = tower.get("expedition", {}), tower.get("after_play") or {}
    _items(*tower.get("items", ()), *expedition.get("found", ()), *after_play.get("loot", ()))
    _fighters(*tower["party"].values())
    _combat(tower.get("combat") or {}, tower["party"])
    for waiting in (tower.get("lineup") or {}, *expedition.get("wounded_bosses", {}).values()):
        _combat(waiting, {})


def _move(move: Json) -> None:
    if move["move"] == "give":
        _items(move["item"])
    elif move["move"] == "enemy":
        _fighters(move["model"])


def _record(key: str, value: Any) -> None:
    if key == "holdings" and value:
        _fighters(*value["roster"].values())
        _items(*value["items"])


def _combat(combat: Json, party: Json) -> None:
    enemies = combat.get("enemies", {})
    _fighters(*enemies.values())
    for who, key in combat.pop("used", ()):
        if fighter := party.get(who) or enemies.get(who):
            fighter.setdefault("uses", {}).setdefault("round", {})[key] = 1


def _fighters(*fighters: Json) -> None:
    for fighter in fighters:
        if used := fighter.pop("used", None):
            fighter["uses"] = {"scene": used}
        _items(*fighter.get("gear", {}).values())


def _items(*items: Json) -> None:
    for item in items:
        if (use := item.get("use")) and "effects" not in use:
            is_action = use.get("timing", "major") in ("minor", "major")
            item["use"] = _skill(use if is_action else use | {"timing": "setup"})


def _skill(flags: Json) -> Json:
    if "effects" in flags:
        return flags
    timing, target = flags.get("timing", "major"), flags.get("target", "enemy")
    if timing == "guard":
        target = "self" if target == "self" else "ally"
    target = {"check": "self", "cover": "ally", "follow": "enemy"}.get(timing, target)
    limits = [{"per": "scene", "times": str(flags["uses"])}] if flags.get("uses") is not None else []
    standing = [
        {"do": "modify", "whom": "user", "to": [stat], "by": str(by), "lasts": "always"}
        for stat, by in flags.get("bonus", {}).items()
    ]
    return {key: flags[key] for key in _UNCHANGED if key in flags} | {
        "timing": _TIMINGS.get(timing, timing),
        "limits": [*limits, {"per": "round"}] if flags.get("once_a_round") else limits,
        "automatic": flags.get("automatic", False) and timing != "check",
        "silenced": [timing] if timing in ("cover", "follow") and flags.get("target") == "self" else [],
        "target": target,
        "ranged": flags.get("ranged") if target in ("enemy", "engagement", "enemies") else None,
        "effects": _effects(timing, flags) + standing,
    }


def _effects(timing: str, flags: Json) -> list[Json]:
    drain: list[Json] = [{"do": "drain"}] if flags.get("drain") else []
    match timing:
        case "passive":
            return []
        case "check":
            stats = [f"{one}_check" if one in _RENAMED_CHECKS else one for one in flags.get("checks", ())]
            return [{"do": "modify", "to": stats, "by": _formula(flags.get("check_bonus") or "0")}]
        case "cover":
            return [{"do": "cover"}]
        case "guard":
            return [{"do": "lessen", "by": _scaled(flags, "reduce")}]
        case "follow":
            kind, roll = flags.get("damage_type") or "piercing", flags.get("roll", "follow")
            return [
                {"do": "harm", "damage": _scaled(flags, "damage"), "damage_type": kind, "roll": roll},
                *drain,
            ]
    effects = _attacking(flags, drain) if flags.get("attacks") else _helping(flags)
    if flags.get("status"):
        effects.append({"do": "status", "status": flags["status"]})
    if flags.get("summon"):
        effects.append({"do": "summon", "enemy": flags["summon"]})
    if flags.get("intrusion"):
        effects.append({"do": "intrusion", "by": str(flags["intrusion"])})
    return effects


def _attacking(flags: Json, drain: list[Json]) -> list[Json]:
    attack = {
        "do": "attack",
        "times": str(flags["attacks"]),
        "damage": _scaled(flags, "damage") if flags.get("damage") or flags.get("per_level") else None,
        "damage_type": flags.get("damage_type"),
        "percent": flags.get("damage_percent", 100),
    }
    hit = (
        [{"do": "modify", "whom": "user", "to": ["hit"], "by": str(flags["hit"])}] if flags.get("hit") else []
    )
    sap = [{"do": "sap", "amount": str(flags["sap"])}] if flags.get("sap") else []
    return [attack, *hit, *drain, *sap]


def _helping(flags: Json) -> list[Json]:
    heals: list[Json] = [
        {"do": "heal", "pool": pool, "amount": _scaled(flags, flag)}
        for flag, pool in (("heal", "hp"), ("restore_mp", "mp"))
        if flags.get(flag)
    ]
    return [*heals, {"do": "cure"}] if flags.get("cure") else heals


def _scaled(flags: Json, flag: str) -> str:
    terms = [flags[flag]] if flags.get(flag) else []
    if rate := flags.get("per_level"):
        terms.append("CL" if rate == 1 else f"CL*{round(Decimal(str(rate)), 20).normalize():f}")
    return _formula("+".join(terms) or "0")


def _formula(text: str) -> str:
    return re.sub(r"D6\b", "D", text)


UPGRADE = Upgrade(_content, _state, _move, _record)
