"""The facts behind `sheet`, from which the page draws a creature's spells, features and supplies."""

from typing import Any

from msgspec.structs import replace

from tansaku._engine.seats import Seat
from tansaku._games.rounds.abilities.powers import Heal, Power, Transform
from tansaku._games.rounds.commands import aiming, legal, named_effects, preparing, using
from tansaku._games.rounds.content.srd.monsters import monsters
from tansaku._games.rounds.rules import chances, costs, describing, moments, repertoire
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.lasting import statuses
from tansaku._games.rounds.rules.possessions import EVERY_POWER, OPPORTUNITY
from tansaku._games.rounds.rules.secrets import as_known_to
from tansaku._games.rounds.rules.state import Scene
from tansaku._games.rounds.rules.using import areas
from tansaku._games.rounds.views import readiness, sheet
from tansaku._games.rounds.views.growth import growth
from tansaku._wording import Atom, Value, Voice, phrase

Json = dict[str, Any]


def kit(scene: Scene, seat: Seat, owner: Creature, voice: Voice) -> Json:
    """Return all that a creature can use, spend, correct or give orders for."""
    return {
        "who": voice(owner.handle),
        "powers": [_power(scene, seat, owner, power, voice) for power in readiness.distinct_powers(owner)],
        "resources": [
            {"word": key, "name": voice(one.name or key), "left": one.left, "most": one.most}
            | {"back": voice(sheet.recovery(one))}
            for key, one in owner.resources.items()
        ],
        "orders": [
            {"word": key, "name": voice(names[0]), "order": _order(owner, key)}
            for key, names in dict(preparing.orderable(owner)).items()
        ],
        "droppable": [{"word": key, "name": voice(name)} for key, name in _droppable(scene, owner).items()],
        "spells": [known.id for known in owner.spells],
        **(growth(scene, seat, owner, voice) if owner.is_player else {}),
    }


def _order(owner: Creature, key: str) -> str:
    if power := next((one for one in repertoire.powers(owner) if one.triggers and one.key == key), None):
        return moments.order_for(owner, power)
    return owner.orders.get(key) or ("ask" if key == OPPORTUNITY else owner.orders.get(EVERY_POWER, "ask"))


def _droppable(scene: Scene, owner: Creature) -> dict[str, Atom]:
    """Return what it keeps going, and the other effects that `drop` can end."""
    lasting: dict[str, Atom] = {one.power.key: one.power.name for one in owner.ongoing}
    left = [status for _, status in named_effects.left_by(scene, owner) if not status.tie]
    return {status.id: repertoire.name_of(status) for status in left} | lasting


def named(power: Power, voice: Voice) -> Json:
    """Return what names a power: to the page, in a line, and to a reader."""
    verb = legal.move_for(power).command()
    word = power.id or voice(power.name)
    return {"id": f"{verb}/{power.key}", "verb": verb, "word": word, "name": voice(power.name)}


def group_of(owner: Creature, power: Power) -> str:
    if power.repeat or readiness.is_held(owner, power) or repertoire.status_giving(owner, power):
        return "now"
    if power.action == "legendary":
        return "legendary"
    return "spell" if power.is_spell else "weapon" if power.weapon else "feature"


def heals(power: Power) -> bool:
    mends = any(isinstance(one, Heal) and not one.temporary for one in power.all_effects)
    return mends and not power.hostile


def _power(scene: Scene, seat: Seat, owner: Creature, power: Power, voice: Voice) -> Json:
    def said(value: Value | None) -> str | None:
        return voice(value) if value else None

    resource, held = owner.resources.get(power.resource or ""), owner.concentration
    why = readiness.obstacle(scene, seat, owner, power)
    as_ritual = power.ritual and not readiness.obstacle(scene, seat, owner, using.as_ritual(power))
    is_paid = power.repeat or readiness.is_held(owner, power)
    begins = power.concentration and not is_paid
    return named(power, voice) | {
        "group": group_of(owner, power),
        "level": power.level if power.is_spell else None,
        "figures": _figures(owner, power, voice),
        "time": voice(sheet.timing(power)),
        "reach": voice(describing.reach(power)),
        "lasts": said(statuses.duration(power.seconds) if power.seconds else None),
        "concentration": power.concentration,
        "ends": said(held.power.name if held and begins else None),
        "ritual": power.ritual,
        "as_ritual": bool(as_ritual),
        "slotless": power.is_spell and bool(power.level) and power.slotless and not is_paid,
        "uses": resource and [resource.left, resource.most],
        "cost": costs.price(owner, power) if resource and not costs.takes_amount(power) else None,
        "text": said(power.text),
        "by_hand": said(power.by_hand),
        "narrated": power.narrated,
        "triggered": readiness.waits_for_trigger(power),
        "readiable": power.is_spell and power.action == "action" and not (power.minutes or power.triggers),
        "slots": costs.slot_levels(owner, power) if costs.takes_slot(power) else [],
        "occasion": readiness.occasion_of(scene, owner, power),
        "why": said(why),
    }


def _figures(owner: Creature, power: Power, voice: Voice) -> str:
    return voice([part for part in describing.effects(power, owner) if part != power.text])


def ways_to_use(scene: Scene, seat: Seat, user: Creature, key: str, voice: Voice) -> Json:
    """Return the choices that go with a power: its level, option, amount and targets.

    A spell that lasts has two ways, since it can be used again or cast anew.
    """
    powers = [power for power in readiness.distinct_powers(user) if power.key == key]
    ways = [_power(scene, seat, user, one, voice) | _choices(scene, seat, user, one, voice) for one in powers]
    return {"who": voice(user.handle), "ways": ways}


def _choices(scene: Scene, seat: Seat, user: Creature, power: Power, voice: Voice) -> Json:
    move, left = legal.move_for(power), costs.slots_left(user)
    levels = costs.slot_levels(user, power) if costs.takes_slot(power) else []
    at_each = {level: move(power.key, [], level=level).power(user) for level in levels} or {0: power}
    aim, known = readiness.aim_of(scene, power), as_known_to(scene, seat)
    surrounds = aim == "area" and areas.surrounds_user(power)
    inside = {one.id for one in areas.caught(scene, user, power, None)} if surrounds else set()

    def target(other: Creature) -> Json:
        resists = scene.rules.odds == "on" and chances.is_chancy(user, other, power)
        chance = chances.of_working(known, user, known.creatures[other.id], power) if resists else None
        rough = power.attack is None and not (other.is_player or voice.gm)  # its saves are taken to be +0
        return {"id": voice(other.handle), "chance": chance, "rough": rough, "inside": other.id in inside}

    return {
        "aim": aim,
        "teleports": aiming.teleport_of(power) is not None,
        "darts": power.darts,
        "heals": heals(power),
        "surrounds": areas.surrounds_user(power),
        "may_be_empty": using.can_wait(scene, user, power)
        or (aim == "area" and (surrounds or not power.hostile or power.zone is not None)),
        "levels": [
            {"level": level, "left": left.get(level), "targets": one.targets}
            | {"figures": _figures(user, one, voice), "options": _options(user, one, voice)}
            for level, one in at_each.items()
        ],
        "pool": costs.uses_left(user, power) if costs.takes_amount(power) else None,
        "targets": [target(other) for other in readiness.candidates(scene, seat, user, power)],
    }


def _options(user: Creature, power: Power, voice: Voice) -> list[Json]:
    shapes = any(isinstance(effect, Transform) for effect in power.all_effects)

    def figures(key: str) -> str:
        if shapes:
            block = monsters()[key]
            return voice(phrase("kit.beast", cr=block.cr or "0", ac=block.ac, hp=block.hp))
        alone = tuple(option for option in power.options if option.id == key)
        return _figures(user, replace(power, options=alone), voice)

    return [
        {"word": key, "name": voice(names[0]), "figures": figures(key)}
        for key, names in using.options_of(user, power)
    ]
