"""Small Foundry actors, made for a test. Every one has Str 16, Dex 14, Con 12, Int 10, Wis 18 and Cha 14."""

import json

from formats.outside import read
from tables import PlayedTable

from tansaku._games.rounds.abilities.written import written_of
from tansaku._games.rounds.rules import repertoire

SCORES = {"str": 16, "dex": 14, "con": 12, "int": 10, "wis": 18, "cha": 14}
DUMMY = "creature 的 10 100 attack +5 damage 1d6 piercing; reveal all; distance p1 e1 5"
FIRST = "rig initiative 20; rig initiative 1; round"


def actor(*items, abilities=None, attributes=None, **system):
    scores = {ability: {"value": score} for ability, score in SCORES.items()} | (abilities or {})
    system |= {"abilities": scores, "attributes": {"hp": {"max": 40, "value": 40}} | (attributes or {})}
    system.setdefault("traits", {"weaponProf": {"value": ["sim", "mar"]}})
    return {"name": "Tess", "type": "character", "system": system, "items": list(items)}


def item(name, kind, /, *activities, rules="2014", **system):
    system |= {"source": {"rules": rules}, "activities": {f"a{n}": one for n, one in enumerate(activities)}}
    return {"_id": name.replace(" ", ""), "name": name, "type": kind, "system": system}


def of_class(name, level, progression="none", ability="", rules="2014"):
    casting = {"progression": progression, "ability": ability}
    return item(name, "class", rules=rules, levels=level, hd={"denomination": "d8"}, spellcasting=casting)


def feat(name, *activities, **system):
    return item(name, "feat", *activities, **system)


def weapon(name, formula="1d8", attack=None, **system):
    base = {"custom": {"enabled": True, "formula": formula}, "types": ["slashing"]}
    system = {"equipped": True, "type": {"value": "martialM"}, "damage": {"base": base}} | system
    return item(name, "weapon", {"type": "attack", "attack": attack or {}}, **system)


def spell(name, level, *activities, action="action", feet=60, **system):
    usual = {"level": level, "method": "spell", "prepared": 1, "activation": {"type": action}}
    usual["range"] = {"value": feet, "units": "ft"} if feet else {"units": "self"}
    return item(name, "spell", *activities, **usual | system)


def dice(formula, *types, more=0):
    scaling = {"mode": "whole", "number": more} if more else {}
    return {"custom": {"enabled": True, "formula": formula}, "types": list(types), "scaling": scaling}


def deals(kind, *parts, on_save="half", **activity):
    return {"type": kind, "damage": {"parts": list(parts), "onSave": on_save}, **activity}


def saving(ability, *parts, **activity):
    return deals(
        "save", *parts, save={"ability": [ability], "dc": {"calculation": "spellcasting"}}, **activity
    )


def spending(target="", amount="1", action="action"):
    targets = [{"type": "itemUses", "target": target, "value": amount}]
    return {"activation": {"type": action}, "consumption": {"targets": targets}}


def daily(most):
    return {"max": str(most), "recovery": [{"period": "lr"}]}


def effect(name, changes, **more):
    listed = [{"key": key, "mode": 2, "value": value} for key, value in changes.items()]
    return {"_id": name, "name": name, "transfer": True, "changes": listed, **more}


def character(document):
    """The creature, all its powers as figures by key, and the warnings in English."""
    (one,), warnings = read("rounds", document)
    return one, {power.key: written_of(power) for power in repertoire.powers(one)}, warnings


def in_a_fight(folder, document, before=""):
    """A table where it is the actor's turn, beside a dummy with 100 HP."""
    file = folder / "actor.json"
    file.write_text(json.dumps(document), "utf-8")
    return PlayedTable(None, "rounds", party=[file], seed=1).do(f"{DUMMY}; {before}; {FIRST}")
