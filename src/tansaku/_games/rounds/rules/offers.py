"""Which powers could answer an occasion, and whether that could matter (R30). Nothing here rolls or asks."""

from collections.abc import Iterator

from tansaku._games.rounds.abilities.aiming import Trigger
from tansaku._games.rounds.abilities.powers import (
    Adjust,
    AnyEffect,
    Apply,
    Cancel,
    Damage,
    End,
    Grant,
    Heal,
    Lessen,
    Power,
    Restore,
    Status,
)
from tansaku._games.rounds.rules import costs, figures, repertoire
from tansaku._games.rounds.rules.combat import attacks
from tansaku._games.rounds.rules.combat.defences import after_resistance
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import space
from tansaku._games.rounds.rules.facts import Facts, sees
from tansaku._games.rounds.rules.occasions import Occasion, Offer
from tansaku._games.rounds.rules.secrets import knows
from tansaku._games.rounds.rules.state import Scene
from tansaku._games.rounds.rules.time import budget


def once_key(owner: Creature, power: Power) -> str:
    return f"{owner.id}/{power.key}"


def has_any(owner: Creature, occasion: Occasion) -> bool:
    """Return whether it has anything at all for such a moment, which is seldom so."""
    if not (owner.traits or owner.statuses or owner.spells or occasion.ending):
        return any(power.triggers for power in owner.powers)
    return next(_candidates(owner, occasion), None) is not None


def offers(scene: Scene, owner: Creature, occasion: Occasion) -> Iterator[Offer]:
    """Yield each answer that a creature could give now. A higher slot is one more, where it does more."""
    for power, status in _candidates(owner, occasion):
        if (owner.id, power.key) in occasion.answered or not _is_available(scene, owner, power, occasion):
            continue
        trigger = next(
            (one for one in power.triggers if _fits(scene, owner, one, power, status, occasion)), None
        )
        if not trigger:
            continue
        levels = costs.slot_levels(owner, power) if costs.takes_slot(power) else [0]
        for level in levels if costs.grows_with_slot(power) else levels[:1]:
            ready = costs.prepared(owner, power, level or None)
            targets = _targets(scene, owner, trigger, ready, status, occasion)
            option = power.key if level == levels[0] else f"{power.key}-{level}"
            offer = Offer(
                owner,
                ready,
                status,
                targets,
                trigger.at == "chosen" and ready.hostile and not ready.area,
                option,
            )
            if targets and (power.automatic or _matters(scene, offer, occasion)):
                yield offer


def _candidates(owner: Creature, occasion: Occasion) -> Iterator[tuple[Power, Status | None]]:
    if ending := occasion.ending:
        yield from ((power, ending) for power in ending.powers if owner is occasion.subject)
        return
    yield from repertoire.triggered(owner, occasion.moment)
    for status in owner.statuses:
        if any(trigger.on == occasion.moment for trigger in status.ends_on):
            key = f"{status.id}/{status.source}/end"
            ender = Power(name=key, action="free", automatic=True, triggers=status.ends_on, effects=(End(),))
            yield ender, status


def _is_available(scene: Scene, owner: Creature, power: Power, occasion: Occasion) -> bool:
    turn = scene.turn
    if not owner.here or (owner.dead and not (occasion.moment == "dies" and owner is occasion.subject)):
        return False
    if not costs.can_pay(owner, power) or (
        power.once_a_turn and turn and once_key(owner, power) in turn.used
    ):
        return False
    if power.is_spell and not attacks.can_cast(owner, power):
        return False
    own_turn = turn if scene.actor is owner else None
    if power.is_spell and own_turn and not budget.allows_spell(own_turn, power):
        return False
    match power.action:
        case "reaction":
            return figures.can_react(owner)
        case "bonus":
            return owner.able and own_turn is not None and own_turn.bonus
        case "legendary":
            return owner.able
    return True


def _counterpart(owner: Creature, occasion: Occasion) -> Creature | None:
    subject = occasion.subject
    return (occasion.other or subject) if owner.is_player == subject.is_player else subject


def _fits(
    scene: Scene, owner: Creature, trigger: Trigger, power: Power, status: Status | None, occasion: Occasion
) -> bool:
    subject = occasion.subject
    side = "self" if subject is owner else "ally" if subject.is_player == owner.is_player else "enemy"
    if trigger.on != occasion.moment or not (
        trigger.of == side or (trigger.of == "others" and side != "self")
    ):
        return False
    if trigger.within is not None and not (
        space.distance(scene, owner, subject) <= trigger.within and space.in_sight(scene, owner, subject)
    ):
        return False
    facts = Facts(owner, _counterpart(owner, occasion), occasion.tags, scene, occasion.numbers)
    return facts.meet((*trigger.when, *power.when), power.values, status)


def _targets(
    scene: Scene, owner: Creature, trigger: Trigger, power: Power, status: Status | None, occasion: Occasion
) -> list[Creature]:
    if trigger.at == "self" or (trigger.at == "chosen" and (power.area or not power.hostile)):
        return [owner]
    if trigger.at == "chosen":
        return attacks.targets_for(scene, owner, power)
    named = {
        "subject": occasion.subject,
        "other": _counterpart(owner, occasion),
        "source": scene.creatures.get(status.source or "") if status else None,
    }[trigger.at]
    if not named or named.dead or not named.here:
        return []
    if power.automatic or named is owner or occasion.moment == "hits":
        return [named]
    in_view = "sight" not in power.tags or sees(scene, owner, named)
    in_range = trigger.within is not None or attacks.can_reach(scene, owner, power, named)
    return [named] if knows(owner, named) and in_view and in_range else []


def _matters(scene: Scene, offer: Offer, occasion: Occasion) -> bool:
    """Return whether an answer could change anything. R30: only then is it offered."""
    power, owner = offer.power, offer.owner
    if power.area:
        foes = scene.known_opponents(owner)
        return any(space.distance(scene, owner, foe) <= power.area.size for foe in foes)
    if occasion.moment == "hits" and occasion.other and _must_fall(occasion.other, occasion.numbers["least"]):
        return False
    effects = [*power.own, *power.all_effects]
    return power.narrated or any(_could_change(scene, offer, effect, occasion) for effect in effects)


def _could_change(scene: Scene, offer: Offer, effect: AnyEffect, occasion: Occasion) -> bool:
    owner, target, roll = offer.owner, offer.targets[0], occasion.roll
    lookup = Facts(owner, target, occasion.tags, scene, occasion.numbers).lookup(
        offer.power.values, offer.status
    )
    if isinstance(effect, Cancel) and not Facts(owner, occasion.other, occasion.tags, scene).meet(
        effect.when
    ):
        return False
    to_turn = occasion.moment == "would_hit"
    if roll and roll.target is not None and (to_turn or occasion.moment == "fails"):
        if isinstance(effect, Adjust) and not effect.by:
            return True
        amounts = [effect.by] if isinstance(effect, Adjust) else []
        if isinstance(effect, Apply) and to_turn and not _has_already(offer, effect):
            amounts = [one.by for one in effect.status.modifiers if (one.on, one.how) == ("ac", "add")]
        most = sum(dice.count * dice.sides + dice.bonus for by in amounts if by for dice in [by.dice(lookup)])
        if to_turn:
            return isinstance(effect, Cancel) or (roll.kept != 20 and roll.total - most < roll.target)
        return not roll.fumble and roll.total + most >= roll.target
    match effect:
        case Damage(type=kind):
            return kind is None or after_resistance(target, 2, kind, offer.power.tags) > 0
        case Grant(takes=("search",)) if not owner.is_player:
            return any(other.id not in owner.discovered for other in scene.opponents(owner))
        case Lessen():
            return occasion.numbers.get("damage", 0) > 0
        case Heal(temporary=False):
            return target.hp < target.max_hp
        case Restore(resource=None, highest=highest, amount=amount):
            highest = min(highest, amount.number(lookup))
            return any(slots.left < slots.most and slots.level <= highest for slots in owner.slots)
        case Apply():
            return not _has_already(offer, effect)
    return True


def _has_already(offer: Offer, effect: Apply) -> bool:
    return any(own.id == (effect.status.id or offer.power.key) for own in offer.targets[0].statuses)


def _must_fall(target: Creature, least: int) -> bool:
    """Return whether the least that a blow can do is the end of it, with nothing that could hold it up."""
    return least >= target.hp and not (target.own_body or any(repertoire.triggered(target, "falls")))
