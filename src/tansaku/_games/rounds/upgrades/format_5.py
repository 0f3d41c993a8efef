"""Format 5: a power's figures become effects, conditions become statuses, and Hit Dice have sizes.

It works on JSON alone, so that it stays as it is whatever becomes of the types.
"""

from typing import Any

from tansaku._engine.upgrades import Upgrade

Json = dict[str, Any]

_UNCHANGED = ("name", "action", "attack", "dc", "reach", "range", "self_only", "targets", "resource")


def _state(scene: Json) -> None:
    for creature in scene["creatures"].values():
        _creature(creature)
    if (turn := scene.get("turn")) and turn.pop("sneak_attacked", False):
        turn["used"] = [f"{who}/sneak-attack" for who in scene["creatures"]]


def _move(move: Json) -> None:
    if move["move"] == "creature":
        _creature(move["model"])


def _creature(creature: Json) -> None:
    creature["powers"] = list(map(_power, creature.get("powers", ())))
    creature["statuses"] = list(map(_status, creature.pop("conditions", ())))
    sides, left = creature.pop("hit_die", 8), creature.pop("hit_dice", 0)
    if creature.get("is_player") or left:
        creature["hit_dice"] = [{"sides": sides, "left": left, "most": creature.get("level", 1)}]
    if dice := creature.pop("sneak_attack", None):
        creature["traits"] = [{"id": "sneak-attack", "values": _parts(dice)}]


def _parts(dice: str) -> Json:
    """Return the numbers in dice as they were stored: `2D6`, `2D6+1` or `3`."""
    count, _, rest = dice.rpartition("D")
    if not count:
        return {"sides": 6, "bonus": int(rest)}
    sides, _, bonus = rest.replace("-", "+-").partition("+")
    return {"count": int(count), "sides": int(sides), "bonus": int(bonus or 0)}


def _status(condition: Json) -> Json:
    status = {"id": condition["name"]}
    status |= {key: condition[key] for key in ("seconds", "rounds", "save") if condition.get(key)}
    return status | {"dc": condition.get("dc", 10)} if condition.get("save") else status


def _power(old: Json) -> Json:
    attacks, save = old.get("attack") is not None, old.get("save")
    halved = bool(save and old.get("half_on_save"))
    typed = [(old["damage"], old.get("damage_type", "bludgeoning"))] if old.get("damage") else []
    typed += [(dice, kind) for kind, dice in old.get("extra", {}).items()]
    damages = [
        {"do": "damage", "amount": dice, "type": kind, "half": halved and not attacks} for dice, kind in typed
    ]
    effects, failed = (damages, []) if attacks else ([], damages)
    if dice := old.get("poison"):
        failed.append(
            {"do": "damage", "amount": dice, "type": "poison", "roll": "poison", "half": halved and attacks}
        )
    if condition := old.get("condition"):
        failed.append({"do": "apply", "status": _status(condition)})
    for field in () if attacks else ("heal", "temp_hp"):
        if dice := old.get(field):
            effects.append({"do": "heal", "amount": dice, "temporary": field == "temp_hp"})
    effects += [{"do": "save", "ability": save, "fail": failed}] if save else failed
    return {key: old[key] for key in _UNCHANGED if key in old} | {
        "weapon": old.get("weapon", True),
        "effects": effects,
    }


UPGRADE = Upgrade(state=_state, move=_move)
