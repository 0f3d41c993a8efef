"""Rewrites a monster of Open5e's API, version 1 or 2, in 5e-database's shape.

A value of the wrong kind is passed on as it is, for `read_record` to refuse by name.
"""

import re
from typing import Any, get_args

from tansaku._games.rounds.content.terms import Sense

_Entry = dict[str, Any]

_ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_DEFENCES = ("damage_resistances", "damage_vulnerabilities", "damage_immunities")
_GROUPS = {
    "ACTION": "actions",
    "BONUS_ACTION": "bonus_actions",
    "REACTION": "reactions",
    "LEGENDARY_ACTION": "legendary_actions",
}
_LIMIT = re.compile(
    r" ?\((?:Recharge (?P<roll>[2-6])[^)]*|(?P<times>[1-9]\d?)/Day[^)]*|Recharges after a (?P<rest>[^)]+))\)",
    re.IGNORECASE,
)


def in_usual_shape(entry: object) -> object:
    if not isinstance(entry, dict) or "index" in entry:
        return entry
    given = {key: value for key, value in entry.items() if value not in (None, "")}
    if "ability_scores" in given or isinstance(given.get("size"), dict):
        return _from_version_2(given)
    is_version_1 = "slug" in given or any(isinstance(given.get(key), str) for key in ("senses", *_DEFENCES))
    return _from_version_1(given) if is_version_1 else entry


def _from_version_1(given: _Entry) -> _Entry:
    saves = {ability: given.get(f"{ability}_save") for ability in _ABILITIES}
    skills = {"perception": given.get("perception")} | _table(given.get("skills"))
    counted = re.search(r"take ([1-9]) legendary", str(given.get("legendary_desc")))
    groups = ("special_abilities", *_GROUPS.values())
    return given | {
        "index": given.get("slug"),
        "type": f"swarm {given.get('type')}" if _is_swarm(given) else given.get("type"),
        "speed": _speeds(given.get("speed")),
        "senses": _senses(given.get("senses")),
        "proficiencies": _proficiencies(saves, skills),
        "legendary_count": counted and int(counted[1]),
        **_defences(given),
        **{group: _features(given.get(group)) for group in groups},
    }


def _from_version_2(given: _Entry) -> _Entry:
    defences = _table(given.get("resistances_and_immunities")) or given
    listed = _features(given.get("actions"))
    groups: _Entry = {"actions": listed}
    if isinstance(listed, list) and all(isinstance(one, dict) for one in listed):
        listed.sort(key=lambda one: order if isinstance(order := one.get("order_in_statblock"), int) else 0)
        groups = {
            group: [one for one in listed if _GROUPS.get(str(one.get("action_type")), "actions") == group]
            for group in _GROUPS.values()
        }
    senses = {sense: given.get(f"{sense}_range") for sense in get_args(Sense)}
    kind = _name(given.get("type"))
    return {
        **{key: given.get(key) for key in ("name", "armor_class", "hit_points")},
        "index": given.get("key"),
        "size": _name(given.get("size")),
        "type": f"swarm {kind}" if _is_swarm(given) else kind,
        "challenge_rating": given.get("challenge_rating", given.get("challenge_rating_decimal")),
        "xp": given.get("experience_points"),
        "speed": _speeds(given.get("speed")),
        **{ability: _table(given.get("ability_scores")).get(ability) for ability in _ABILITIES},
        "proficiencies": _proficiencies(
            *(_table(given.get(key)) for key in ("saving_throws", "skill_bonuses"))
        ),
        "senses": {sense: _whole(feet) for sense, feet in senses.items() if feet}
        | {"passive_perception": given.get("passive_perception")},
        "special_abilities": _features(given.get("traits")),
        **_defences(defences),
        **groups,
    }


def _table(value: object) -> _Entry:
    return value if isinstance(value, dict) else {}


def _name(value: object) -> object:
    """Return the name of what version 2 gives as a table."""
    return value.get("name", value.get("key")) if isinstance(value, dict) else value


def _whole(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _is_swarm(given: _Entry) -> bool:
    return str(given.get("name")).lower().startswith("swarm of")


def _speeds(value: object) -> object:
    if not isinstance(value, dict):
        return value
    return {way: _whole(feet) for way, feet in value.items() if way != "unit" and (feet or way == "walk")}


def _senses(value: object) -> object:
    if not isinstance(value, str):
        return value
    found = re.findall(r"(passive perception|\w+) (\d[^,]*)", value.lower())
    return {sense.replace(" ", "_"): reach.strip() for sense, reach in found}


def _proficiencies(saves: _Entry, skills: _Entry) -> list[_Entry]:
    bonuses = {f"saving-throw-{ability[:3].lower()}": bonus for ability, bonus in saves.items()}
    bonuses |= {f"skill-{'-'.join(skill.lower().split())}": bonus for skill, bonus in skills.items()}
    return [
        {"value": value, "proficiency": {"index": key}} for key, value in bonuses.items() if value is not None
    ]


def _defences(given: _Entry) -> _Entry:
    lists = {key: _items(given.get(f"{key}_display") or given.get(key)) for key in _DEFENCES}
    immune = _items(given.get("condition_immunities_display") or given.get("condition_immunities"))
    return lists | {"condition_immunities": [{"index": name} for name in immune]}


def _items(value: object) -> list[object]:
    """Split `cold, fire; bludgeoning, piercing, and slashing from nonmagical attacks` into three."""
    if not isinstance(value, str):
        names = map(_name, value if isinstance(value, list) else [value] if value else [])
        return [name.lower() if isinstance(name, str) else name for name in names]
    items: list[object] = []
    for part in value.lower().split(";"):
        plain, *qualified = re.split(
            r"((?:bludgeoning|piercing|slashing)[^;]{0,60} from .*)", part, maxsplit=1
        )
        items += filter(None, map(str.strip, (*plain.split(","), *qualified)))
    return items


def _features(value: object) -> object:
    return (
        [_feature(one) if isinstance(one, dict) else one for one in value]
        if isinstance(value, list)
        else value
    )


def _feature(given: _Entry) -> _Entry:
    """Return a feature with its limit as a field. Its figures are left to its prose, the more reliable."""
    name, limits, usage = given.get("name"), _table(given.get("usage_limits")), None
    if isinstance(name, str) and (said := _LIMIT.search(name)):
        name, rests = _LIMIT.sub("", name), ["short"] if "short" in (said["rest"] or "").lower() else []
        usage = {"min_value": said["roll"], "times": said["times"], "rest_types": rests}
    elif limits.get("type") == "PER_DAY":
        usage = {"times": limits.get("param")}
    elif limits.get("type") in ("RECHARGE_ON_ROLL", "RECHARGE") and limits.get("param"):
        usage = {"min_value": limits["param"]}
    elif limits:
        usage = {"rest_types": ["short"]}
    kept = {key: given.get(key) for key in ("desc", "action_type", "order_in_statblock")}
    return kept | {"name": name, "usage": usage, "cost": given.get("legendary_action_cost") or None}
