"""Carrying out the effects that hold no others and deal no damage."""

from typing import assert_never

from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._engine.events import Mark
from tansaku._games.rounds.abilities.formulas import Values
from tansaku._games.rounds.abilities.powers import (
    Adjust,
    Apply,
    Cancel,
    Dispel,
    End,
    Grant,
    Heal,
    Lessen,
    Life,
    Power,
    Push,
    Restore,
    Status,
    Teleport,
    Transform,
)
from tansaku._games.rounds.content.srd.monsters import monsters
from tansaku._games.rounds.content.terms import CONDITIONS, MENTAL_ABILITIES
from tansaku._games.rounds.rules import costs, d20, figures
from tansaku._games.rounds.rules.combat import health
from tansaku._games.rounds.rules.creatures import WHILE_HELD, Creature, conditions_of
from tansaku._games.rounds.rules.exploration import discovery
from tansaku._games.rounds.rules.facts import Facts
from tansaku._games.rounds.rules.lasting import bodies, statuses
from tansaku._games.rounds.rules.possessions import Slots
from tansaku._games.rounds.rules.secrets import tell_of, witnesses
from tansaku._games.rounds.rules.time import budget
from tansaku._games.rounds.rules.using import amounts, shoves
from tansaku._games.rounds.rules.using.uses import Use

Change = (
    Heal
    | Apply
    | End
    | Dispel
    | Push
    | Teleport
    | Grant
    | Restore
    | Life
    | Transform
    | Adjust
    | Lessen
    | Cancel
)


def make(use: Use, effect: Change, target: Creature, facts: Facts, *, held: bool = False) -> None:
    """Carry out one effect on one creature. `held` ties the statuses that it leaves to the user's hold."""
    play = use.play
    match effect:
        case Heal():
            _heal(use, effect, target, facts)
        case Apply():
            if effect.amount:
                amount = play.roll(
                    "chance", use.dice(effect.amount, facts), use.user, to=use.audience(target)
                )
                use.power = replace(use.power, values=replace(use.power.values, amount=amount))
            status = bound(use, effect.status)
            mark = Mark("R18", "sheet") if use.power.weapon and status.save == "con" else None
            health.afflict_unless_immune(play, target, replace(status, tie="hold") if held else status, mark)
        case End():
            _end(use, effect, target)
        case Dispel():
            _dispel(use, target)
        case Push():
            shoves.push(play, use.user, target, effect.feet)
        case Teleport():
            shoves.teleport(play, use.user, effect.feet, use.aim, use.centre)
        case Grant():
            _grant(use, effect, target, facts)
        case Restore():
            _restore(use, effect, target, use.dice(effect.amount, facts).bonus)
        case Life():
            _life(use, effect, target)
        case Transform():
            _transform(use, effect, target, facts)
        case Adjust():
            _adjust(use, effect, facts)
        case Lessen():
            _lessen(use, effect, facts)
        case Cancel():
            if use.occasion and use.status and effect.decoy:
                use.occasion.decoy = use.status, use.dice(effect.decoy, facts).bonus
            elif use.occasion:
                level = use.occasion.numbers.get("other_slot", 0)
                use.occasion.stopped = not effect.by_level or _overcomes(use, level)
        case _:
            assert_never(effect)


def bound(use: Use, status: Status) -> Status:
    """Return a status as this use leaves it, with its source, its numbers and its end (R26)."""
    power, giver = use.power, use.status
    source = giver.source if giver and giver.source and use.occasion else use.user.id
    status = replace(status, source=source, dc=(status.dc or power.dc) if status.save else None)
    if "spell" in power.tags or "magic" in power.tags:
        magic = ("magic", "spell") if "spell" in power.tags else ("magic",)
        status = replace(status, tags=tuple(dict.fromkeys((*status.tags, *magic))))
    if status.borrows_tie and giver:
        return replace(status, source=giver.source, cause=giver.cause, tie=giver.tie, values=giver.values)
    if status.id in CONDITIONS:
        return status
    timed = status.seconds or status.rounds or status.until or status.rest or status.loose
    concentrating = use.user.concentration
    tied = concentrating and concentrating.power.key == power.key and not status.loose
    status = replace(status, id=status.id or power.key, name=status.name or power.name)
    return replace(
        status,
        cause=power.key,
        values=power.values,
        seconds=status.seconds if timed or tied else power.seconds,
        tie=status.tie or ("concentration" if tied else None),
        powers=tuple(_granted(own, place, status, power) for place, own in enumerate(status.powers)),
    )


def _granted(own: Power, place: int, status: Status, giver: Power) -> Power:
    """Return a power that a status gives, with the numbers and the magic of the one that left the status."""
    values = giver.values
    return replace(
        own,
        id=own.id or (f"{status.id}-{place + 1}" if own.triggers or own.name else status.id),
        name=own.name or status.name or status.id,
        tags=tuple(dict.fromkeys((*own.tags, *(tag for tag in status.tags if tag == "magic")))),
        attack=None if own.attack is None else own.attack + values.prof + values.mod,
        dc=status.dc or giver.dc,
        values=values,
    )


def _heal(use: Use, effect: Heal, target: Creature, facts: Facts) -> None:
    play, dice, place = use.play, amounts.healing_dice(use, effect, facts), use.place_of(effect)
    rolled = (
        use.rolled[place]
        if place in use.rolled
        else amounts.roll_healing(use, effect, facts, use.audience(target))
    )
    if effect.upto and place in use.rolled:
        rolled = min(rolled, max(use.dice(effect.upto, facts).bonus, 0))
        use.rolled[place] -= rolled
    if effect.temporary:
        cause = use.status.cause if use.status else use.power.key
        health.give_temp_hp(play, target, rolled, cause=cause if "magic" in facts.tags else None)
    elif (amount := amounts.healing_for(target, dice, rolled)) is None:
        tell_of(play, "health.no_healing", target)
    else:
        health.heal(play, target, amount)


def _end(use: Use, effect: End, target: Creature) -> None:
    play, wanted = use.play, set(effect.what)
    if not wanted:
        found = [one] if use.status and (one := statuses.present(use.user, use.status)) else []
        target = use.user
    else:
        found = [one for one in target.statuses if wanted & {one.id, *conditions_of(one), *one.tags}]
        found.sort(
            key=lambda one: min(map(effect.what.index, wanted & {one.id, *conditions_of(one), *one.tags}))
        )
    if "concentration" in wanted:
        statuses.stop_concentrating(play, target)
    if WHILE_HELD.id in wanted and (captor := play.state.creatures.get(target.held_by or "")):
        target.come_free()
        tell_of(play, "capture.escaped", target, captor)
    if effect.one and found:
        statuses.lighten(play, target, found[0])
    else:
        statuses.end(play, target, found)


def _overcomes(use: Use, level: int) -> bool:
    """Return whether it undoes a spell: surely up to its slot's level, and above that on a check."""
    values = use.power.values
    if level <= values.slot:
        return True
    ability = next((one for one in MENTAL_ABILITIES if use.user.modifier(one) == values.mod), "int")
    return bool(d20.check(use.play, "check", use.user, ability, dc=10 + level, bonus=values.mod).success)


def _dispel(use: Use, target: Creature) -> None:
    """End the spells on a creature, and any area that it keeps up."""
    play = use.play
    spells = [one for one in target.statuses if "spell" in one.tags and one.cause and one.tie != "zone"]
    zones = [one for one in target.ongoing if (one.power.zone or one.power.again) and one.power.is_spell]
    for status in spells:
        if _overcomes(use, status.values.slot):
            statuses.end(play, target, [status])
    for ongoing in zones:
        if _overcomes(use, ongoing.power.values.slot):
            statuses.end_ongoing(play, target, ongoing)
    if not (spells or zones):
        tell_of(play, "status.no_effect", target)


def _grant(use: Use, effect: Grant, target: Creature, facts: Facts) -> None:
    play, scene = use.play, use.play.state
    turn = scene.turn if scene.actor is target else None
    if "dodge" in effect.takes:
        target.dodging = True
        tell_of(play, "attack.dodging", target)
    if "search" in effect.takes:
        discovery.search(play, target, active=True)
    if "sneak" in effect.takes:
        discovery.sneak(play, target)
    if not turn:
        return
    if effect.action:
        budget.grant_action(turn)
        tell_of(play, "turn.another_action", target)
    if "disengage" in effect.takes:
        turn.disengaged = True
        tell_of(play, "move.disengaged", target)
    if "dash" in effect.takes or effect.feet:
        turn.dashes += not effect.feet
        turn.feet += use.dice(effect.feet, facts).bonus if effect.feet else figures.pace(target)
        tell_of(play, "move.dashed", target, left=turn.feet)


def _restore(use: Use, effect: Restore, target: Creature, amount: int) -> None:
    play = use.play
    if effect.resource:
        resource = target.resources.get(effect.resource)
        if resource and resource.left != resource.most:
            resource.left = min(resource.left + amount, resource.most)
            name = costs.resource_name(target, effect.resource)
            tell_of(play, "cast.pool_left", target, resource=name, left=resource.left)
        return
    regained = []
    if effect.creates:
        if not (fitting := [slots for slots in target.slots if slots.level == amount and not slots.pact]):
            target.slots += (fitting := [Slots(level=amount, left=0, most=0)])
        fitting[0].left += 1
        regained.append(amount)
    else:
        for slots in sorted(target.slots, key=lambda slots: -slots.level):
            while slots.left < slots.most and slots.level <= min(amount, effect.highest):
                slots.left, amount = slots.left + 1, amount - slots.level
                regained.append(slots.level)
    for level in dict.fromkeys(regained):
        tell_of(play, "cast.slots_left", target, level=level, left=costs.slots_left(target)[level])


def _life(use: Use, effect: Life, target: Creature) -> None:
    if effect.to == "dead":
        health.die(use.play, target)
    elif effect.to == "alive" and target.dead:
        health.revive(use.play, target)
    elif effect.to == "stable" and target.dying:
        health.stabilise(use.play, target)
    else:
        tell_of(use.play, "status.no_effect", target)


def shapes_for(facts: Facts, effect: Transform, values: Values) -> list[str]:
    """Return the beasts that a `Transform` could make of its target, the strongest first."""
    barred = [
        way for way, when in (("swim", effect.swims), ("fly", effect.flies)) if not facts.meet(when, values)
    ]
    beasts = bodies.beasts(effect.highest_cr.exact(facts.lookup(values)))
    return [key for key, block in beasts.items() if not any(way in block.speeds for way in barred)]


def _transform(use: Use, effect: Transform, target: Creature, facts: Facts) -> None:
    shapes = shapes_for(facts, effect, use.power.values)
    if not target.hp or not shapes or use.option not in (None, *shapes):
        tell_of(use.play, "status.no_effect", target)
        return
    walkers = [
        key for key in shapes if monsters()[key].speeds.get("walk", not monsters()[key].speeds)
    ] or shapes
    is_friend = target.is_player == use.user.is_player
    block = monsters()[use.option or walkers[0 if is_friend else -1]]
    statuses.end(use.play, target, [status for status in target.statuses if status.shaping])
    with statuses.changing(use.play, target):
        bodies.take_body(target, block, mind=effect.mind)
        tell_of(use.play, "status.transformed", target, beast=block.name, hp=target.hp, ac=target.ac)
    statuses.put(use.play, target, replace(bound(use, effect.status), shaping=True))


def _adjust(use: Use, effect: Adjust, facts: Facts) -> None:
    play, occasion = use.play, use.occasion
    if not occasion:
        return
    roll, to = occasion.roll, witnesses(play.state, use.user, occasion.subject)
    if effect.how in ("advantage", "disadvantage"):
        occasion.leanings.append((1 if effect.how == "advantage" else -1, use.power.name))
    elif effect.how == "succeed":
        occasion.succeeds = True
    elif roll and effect.how == "reroll":
        play.show(replace(roll), to=to)
        face = play.throw(roll.id, Dice(1, 20), occasion.subject, to=to).total
        roll.total, roll.kept, roll.faces = roll.total + face - (roll.kept or 0), face, [face]
        roll.formula, roll.note, roll.fumble = f"1D20{roll.tail}", use.power.name, False
    elif roll and effect.by:
        amount = play.roll("bonus", use.dice(effect.by, facts), use.user, to=to, note=use.power.name)
        if effect.how == "ac":
            roll.target = (roll.target or 0) + amount
        else:
            d20.add(roll, amount if effect.how == "add" else -amount)


def _lessen(use: Use, effect: Lessen, facts: Facts) -> None:
    if not (occasion := use.occasion):
        return
    if effect.amount:
        to = witnesses(use.play.state, use.user, occasion.subject)
        less = use.play.roll("guard", use.dice(effect.amount, facts), use.user, to=to, note=use.power.name)
    else:
        less = -(-sum(amount for amount, _ in occasion.wounds) // 2)
    for place, (amount, kind) in enumerate(occasion.wounds):
        taken = min(amount if effect.amount else -(-amount // 2), less)
        occasion.wounds[place], less = (amount - taken, kind), less - taken
    occasion.numbers["damage"] = sum(amount for amount, _ in occasion.wounds)
