"""Using a power from start to end: its cost, any answer to it, what lasts of it, and its effects (R27)."""

from collections.abc import Sequence

from msgspec.structs import replace

from tansaku._games.rounds.abilities.powers import Damage, Heal, Power, Strike
from tansaku._games.rounds.rules import costs, moments, offers
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration.discovery import give_away, light_changed
from tansaku._games.rounds.rules.lasting import statuses, ties, zones
from tansaku._games.rounds.rules.light import sources
from tansaku._games.rounds.rules.occasions import Occasion, Offer
from tansaku._games.rounds.rules.possessions import Ongoing
from tansaku._games.rounds.rules.secrets import tell_of, witnesses
from tansaku._games.rounds.rules.state import RoundsPlay, StruckArea
from tansaku._games.rounds.rules.time import budget
from tansaku._games.rounds.rules.using import areas, landing
from tansaku._games.rounds.rules.using.uses import Use
from tansaku._wording import Atom, phrase


def use_power(use: Use, named: Sequence[Creature]) -> None:
    """Use a prepared power on the creatures named, or on its area.

    R27: its slot, action, concentration, duration, area and save are kept even where it is narrated.
    """
    play, user, power, scene = use.play, use.user, use.power, use.play.state
    places = {one.id: one.at for one in scene.creatures.values()}
    costs.pay(user, power)
    if power.once_a_turn and scene.turn:
        scene.turn.used.append(offers.once_key(user, power))
    readied = next((one for one in user.ongoing if one.readied and one.power.key == power.key), None)
    user.ongoing = [one for one in user.ongoing if one is not readied]
    if readied:
        user.readied = None
    elif power.concentration and not power.repeat:  # R28: even if this one is then countered
        statuses.stop_concentrating(play, user)
    if power.hostile and power.attack is None and not _only_strikes(power):
        give_away(play, user)
    _announce(use, named)
    if readied or not is_countered(use):
        _carry_out(use, named)
        if power.is_spell:
            moments.offer(
                play, Occasion("casts", user, None, use.tags(user), {"other_slot": power.values.slot})
            )
    if not power.automatic:
        costs.tell_what_is_left(play, user, power)
    if not power.weapon:
        ties.drop_if_idle(play, user, quietly=power.concentration)  # one that never took hold has not ended
    zones.settle(play, [one.id for one in scene.creatures.values() if one.at != places.get(one.id)])
    if power.zone:
        _dispel_darkness(play, user, power)
        light_changed(play)


def _dispel_darkness(play: RoundsPlay, user: Creature, power: Power) -> None:
    """End any magical darkness that a spell's daylight overlaps, unless that was cast higher (R22)."""
    scene, lit = play.state, next((one for one in reversed(user.ongoing) if one.power.key == power.key), None)
    for owner, dark in sources.darknesses(scene) if lit and "daylight" in power.tags else ():
        assert lit
        shared = zones.squares(scene, user, lit) & zones.squares(scene, owner, dark)
        if (shared or {*lit.members} & {*dark.members}) and dark.power.values.slot <= (power.level or 0):
            statuses.end_ongoing(play, owner, dark)


def _only_strikes(power: Power) -> bool:
    """Return whether all that it does is an attack, which gives its maker away once it has its advantage."""
    return any(isinstance(effect, Strike) for effect in power.effects)


def title(use: Use) -> Atom:
    """Return a power's name, with the option and the level that were chosen."""
    power = use.power
    name: Atom = power.name
    if option := next((one for one in power.options if use.option in (None, one.id)), None):
        name = phrase("cast.with_option", power=name, option=option.name)
    return phrase("cast.at_level", power=name, level=power.values.slot) if power.values.up else name


def _announce(use: Use, named: Sequence[Creature]) -> None:
    play, user, power = use.play, use.user, use.power
    changes_hp = any(isinstance(effect, Damage | Heal) for effect in power.effects)
    if power.automatic and (use.status or [user] == named) and not changes_hp:
        return  # what it does says enough, and most often it does nothing
    if power.attack is not None and not (power.is_spell and power.level):
        return  # each attack has its own line
    if power.area or power.attack is not None or ((power.id or power.automatic) and list(named) == [user]):
        # It names nobody, so that it reads the same whoever is there (R29).
        if use.aim:
            tell_of(play, "cast.at_square", user, power=title(use), x=use.aim[0], y=use.aim[1])
        else:
            tell_of(play, "cast.used", user, power=title(use))
    else:
        once = list({one.id: one for one in named}.values())
        to, labels = witnesses(play.state, user, *once), [one.label for one in once]
        play.tell("attack.used", to=to, name=user.label, power=title(use), targets=labels)
    play.headline()


def is_countered(use: Use) -> bool:
    """Let others answer a spell as it is cast, and return whether it is stopped (R30)."""
    play, user, power = use.play, use.user, use.power
    if not power.is_spell or use.facts(user).forbid("noticed"):
        return False
    numbers = {"other_slot": power.values.slot}
    if moments.offer(
        play, Occasion("casting", user, None, use.tags(user), numbers, about=power.name)
    ).stopped:
        tell_of(play, "cast.countered", user, power=power.name)
        return True
    return not user.able


def _carry_out(use: Use, named: Sequence[Creature]) -> None:
    play, user, power, scene = use.play, use.user, use.power, use.play.state
    targets, untouched = list(named), list[Creature]()
    if power.area:
        targets = areas.picked(user, power, areas.caught(scene, user, power, use.aim, named), named)
        untouched = areas.spared(scene, user, power, targets, "none") if power.hostile else []
        targets = [one for one in targets if not any(one is other for other in untouched)]
        use.spared = [one.id for one in areas.spared(scene, user, power, targets, "succeed")]
        for one in untouched:
            tell_of(play, "cast.spared", one)
    _keep_going(use, targets, untouched)
    if power.own:
        landing.land(use, user, power.own)
    if power.narrated or power.by_hand:
        to, note = witnesses(scene, user), power.by_hand or power.text or ""
        play.tell("cast.by_hand", to=to, power=power.name, note=note)
    if use.occasion and use.occasion.moment == "hits" and use.occasion.subject is user and targets != [user]:
        use.occasion.riders.append((power, use.status))
    else:
        landing.perform(use, targets)
    if power.area and not scene.map and scene.turn and not power.automatic:
        struck = [one.id for one in targets]
        scene.turn.struck_area = StruckArea(
            user=user.id, power=power, option=use.option, rolled=use.rolled, struck=struck
        )


def _keep_going(use: Use, targets: Sequence[Creature], untouched: Sequence[Creature]) -> None:
    """Begin what lasts of a power, or move it. R28: one concentration at a time."""
    play, user, power = use.play, use.user, use.power
    former = next((one for one in user.ongoing if one.power.key == power.key), None)
    if power.repeat and former:
        ongoing = former
        if not (power.zone or power.spreads):  # it leaves its last target for the new one
            for owner, status in ties.tied_to(play.state, user, former):
                if owner is not user and not any(owner is one for one in targets):
                    statuses.end(play, owner, [status])
    elif power.concentration or power.zone or power.again:
        if power.concentration:
            statuses.stop_concentrating(play, user)
        if former and power.again:
            statuses.end_ongoing(play, user, former)
        zone = next((one.zone for one in power.options if use.option in (None, one.id)), None)
        power = replace(power, zone=zone or power.zone)
        ongoing = Ongoing(power=power, seconds=power.seconds, spared=[one.id for one in untouched])
        user.ongoing.append(ongoing)
    else:
        return
    if use.option:  # it is the default when the power is used again
        options = sorted(ongoing.power.options, key=lambda one: one.id != use.option)
        ongoing.power = replace(ongoing.power, options=tuple(options))
    if power.zone:
        ongoing.origin, ongoing.aim, ongoing.members = user.at, use.aim, [one.id for one in targets]


def ready_spell(use: Use) -> None:
    """Cast a spell and hold it, which takes concentration (R30)."""
    costs.pay(use.user, use.power)
    if not is_countered(use):
        statuses.stop_concentrating(use.play, use.user)
        use.user.ongoing.append(Ongoing(power=use.power, readied=True))
    costs.tell_what_is_left(use.play, use.user, use.power)


def answer(play: RoundsPlay, offer: Offer, occasion: Occasion) -> None:
    """Use a power in answer to an occasion."""
    owner, power, scene = offer.owner, offer.power, play.state
    if power.automatic and power.area and not areas.caught(scene, owner, power, None):
        return
    only_heals = power.effects and all(isinstance(one, Heal) and not one.temporary for one in power.effects)
    if power.automatic and only_heals and all(one.hp >= one.max_hp for one in offer.targets):
        return
    if power.action == "reaction":
        owner.reacted = True
    if scene.turn and scene.actor is owner and power.action in ("bonus", "reaction"):
        budget.spend_on(scene.turn, owner, power)
    use = Use(play, owner, power, occasion=occasion, status=offer.status)
    use_power(use, [] if power.area else offer.targets)
