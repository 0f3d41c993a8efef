"""The attack roll, and the answers that can change it (R20, R30)."""

from typing import NamedTuple

from msgspec.structs import replace

from tansaku._games.rounds.rules import d20, moments
from tansaku._games.rounds.rules.combat import attacks
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import space
from tansaku._games.rounds.rules.exploration.discovery import give_away
from tansaku._games.rounds.rules.lasting import statuses
from tansaku._games.rounds.rules.occasions import Occasion
from tansaku._games.rounds.rules.secrets import tell_of
from tansaku._games.rounds.rules.using.uses import Use
from tansaku._wording import Atom, Phrase, phrase


class Verdict(NamedTuple):
    hit: bool
    tags: frozenset[str]  # the power's and the roll's


def roll_attack(use: Use, target: Creature) -> Verdict | None:
    """Roll an attack, unless something stops it first. R20: a natural 20 is a critical hit."""
    play, attacker, power, scene = use.play, use.user, use.power, use.play.state
    tags = use.tags(target) | ({"opportunity"} if use.intent == "opportunity" else set())
    reckoning = attacks.reckon(scene, attacker, target, power)
    reckoning.lean(use.advantage)
    if attacks.is_helped(scene, attacker, target):
        attacker.helped_by = None
    give_away(play, attacker)
    tell_of(play, f"intent.{use.intent}", attacker, target, weapon=power.name)
    targeted = moments.offer(play, Occasion("targeted", target, attacker, tags, about=power.name))
    if targeted.stopped:
        tell_of(play, "attack.stopped", attacker, target)
        return None
    if targeted.decoy:
        tell_of(play, "attack.decoyed", attacker, target)
    for leaning in targeted.leanings:
        reckoning.lean(*leaning)
    to, notes = use.audience(target), list[Atom]()
    if (cover := space.cover(scene, attacker, target)) != "none":
        notes.append(phrase("attack.cover", cover=Phrase(f"cover.{cover}"), bonus=space.COVER_BONUS[cover]))
    d20.explain(play, reckoning, to, *notes)
    roll = d20.throw(play, "attack", attacker, power.attack or 0, reckoning, to)
    face, armour = roll.kept or 0, attacks.armour_against(scene, attacker, target)
    armour = targeted.decoy[1] if targeted.decoy else armour
    roll.target, roll.fumble = armour, face == 1
    if face < reckoning.critical_from:
        d20.judge(play, roll, attacker, armour, tags, target)
    roll.success = hit = attacks.hits(roll.kept or 0, roll.total, armour, reckoning.critical_from)
    roll.critical = hit and ((roll.kept or 0) >= reckoning.critical_from or reckoning.any_hit_critical)
    play.show(roll, to=to)
    if targeted.decoy:
        if hit and (doubles := statuses.present(target, targeted.decoy[0])):
            statuses.lighten(play, target, doubles)
        moments.offer(play, Occasion("attacks", attacker, target, tags | {"miss"}))
        return None
    if hit:
        # Answers work on a copy, since the roll is in the log as it was made.
        answered = Occasion("would_hit", target, attacker, tags, about=power.name, roll=replace(roll))
        hit = not _is_turned(use, target, answered, reckoning.critical_from)
    found = {"critical": hit and roll.critical, "advantage": reckoning.advantage > 0}
    found |= {"disadvantage": reckoning.advantage < 0, "hit": hit, "miss": not hit}
    return Verdict(hit, tags.union(tag for tag, holds in found.items() if holds))


def _is_turned(use: Use, target: Creature, occasion: Occasion, critical_from: int) -> bool:
    roll = occasion.roll
    assert roll and roll.target is not None
    before = attacks.armour_against(use.play.state, use.user, target)
    if not moments.offer(use.play, occasion).answered:
        return False
    armour = roll.target + attacks.armour_against(use.play.state, use.user, target) - before
    turned = occasion.stopped or not attacks.hits(roll.kept or 0, roll.total, armour, critical_from)
    if turned:
        tell_of(use.play, "attack.turned", use.user, target, total=roll.total, armour=armour)
    return turned
