"""Damage, healing and dying (R14, R20)."""

from collections.abc import Sequence

from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._engine.events import Mark
from tansaku._engine.prompts import Prompt, options
from tansaku._games.rounds.abilities.powers import Status
from tansaku._games.rounds.content.srd.conditions import conditions
from tansaku._games.rounds.content.terms import DamageType
from tansaku._games.rounds.rules import d20, figures, moments
from tansaku._games.rounds.rules.combat import defences, holds
from tansaku._games.rounds.rules.creatures import AT_NO_HP, Creature, conditions_of
from tansaku._games.rounds.rules.facts import Facts
from tansaku._games.rounds.rules.figures import Reckoning
from tansaku._games.rounds.rules.happenings import Happening, HeroHurt
from tansaku._games.rounds.rules.lasting import bodies, statuses, ties
from tansaku._games.rounds.rules.occasions import Occasion, Wound
from tansaku._games.rounds.rules.secrets import knows, tell_of, witnesses
from tansaku._games.rounds.rules.state import RoundsPlay, Scene
from tansaku._wording import Atom, Phrase, phrase

DEATH_SAVES = 3
STABILISING_DC = 10
_RECOVERY = Dice(1, 4)  # hours


def hurt(
    play: RoundsPlay,
    target: Creature,
    wounds: Sequence[Wound],
    *,
    by: Creature | None = None,
    tags: frozenset[str] = frozenset(),
    mark: Mark | None = None,
    sparing: bool = False,
) -> int:
    """Deal damage, and return what it came to. `tags` are those of the blow.

    All the parts of one hit land together, so poison does not strike one who has just fallen.
    """

    def total_of(parts: Sequence[Wound]) -> int:
        return sum(defences.after_resistance(target, *part, tags) for part in parts)

    numbers = {"damage": total_of(wounds), "subject_hp": target.hp + target.temp_hp}
    coming = Occasion("would_take", target, by, tags, numbers, wounds=list(wounds))
    wounds = moments.offer(play, coming).wounds
    total = total_of(wounds)
    if sparing:
        total = min(total, max(target.hp + target.temp_hp - 1, 0))
    absorbed = min(target.temp_hp, total)
    target.temp_hp -= absorbed
    how = [_working(target, *part, tags) for part in wounds]
    if absorbed:
        how.append(phrase("health.absorbed", amount=absorbed))
    before, target.hp = target.hp, max(target.hp - (total - absorbed), 0)
    if how == [phrase("health.untyped", amount=total)]:  # one such part: there is no working to show
        tell_of(play, "health.hurt_plainly", target, mark=mark, damage=total, before=before, after=target.hp)
    else:
        tell_of(play, "health.hurt", target, mark=mark, damage=total, how=how, before=before, after=target.hp)
    if target.is_player:
        play.notify(HeroHurt(before - target.hp))
    if total and not target.dead:
        tags |= {kind for amount, kind in wounds if kind and total_of([(amount, kind)])}
        _suffer(
            play, target, before, total - absorbed, Occasion("damaged", target, by, tags, {"damage": total})
        )
    if healing := sum(amount for amount, kind in wounds if defences.absorbs(target, kind, tags)):
        heal(play, target, healing)
    return total


def _suffer(play: RoundsPlay, target: Creature, before: int, through: int, occasion: Occasion) -> None:
    """Settle what follows from damage: a borrowed body, falling, concentration, and any answers."""
    if not target.hp and target.own_body:
        through, target.hp = through - before, 1  # so that it is not taken for fallen meanwhile
        statuses.end(play, target, [status for status in target.statuses if status.shaping])
        before, target.hp = target.hp, max(target.hp - through, 0)
        if through:
            tell_of(play, "health.hurt_plainly", target, damage=through, before=before, after=target.hp)
    if through and not target.hp:
        _fall(play, target, before, through, occasion)
    if target.hp:
        statuses.keep_concentrating(play, target, occasion.numbers["damage"])
    moments.offer(play, occasion)


def _fall(play: RoundsPlay, target: Creature, before: int, through: int, blow: Occasion) -> None:
    by, outright = blow.other, target.is_player and through - before >= target.max_hp
    if before and not outright:
        target.hp = 1  # it is still on its feet while it answers
        if moments.offer(play, Occasion("falls", target, by, blow.tags, blow.numbers)).stopped:
            tell_of(play, "health.held_on", target)
            return
        target.hp = 0
    if not target.is_player:
        if before and by and by.is_player and "weapon" in blow.tags and _is_spared(play, target, by):
            target.stable = True
            tell_of(play, "health.knocked_out", target)
            _collapse(play, target)
        elif not target.hp:
            die(play, target)
    elif outright:
        die(play, target)
    elif before:
        _destabilise(target)
        tell_of(play, "health.dying", target)
        play.notify(Happening.HERO_DYING)
        _collapse(play, target)
    else:
        _destabilise(target)
        _fail_death_saves(play, target, 2 if "critical" in blow.tags else 1)
    if before and not target.hp and by and by.id != target.id and knows(by, target):
        moments.offer(play, Occasion("kills", by, target, blow.tags))


def heal(play: RoundsPlay, target: Creature, amount: int, mark: Mark | None = None) -> None:
    before = target.hp
    target.hp = max(before, min(before + amount, target.max_hp))
    tell_of(play, "health.healed", target, mark=mark, before=before, after=target.hp)
    if target.hp and not before:
        leave_deaths_door(target)
        if target.conscious:
            tell_of(play, "health.awake", target)


def give_temp_hp(
    play: RoundsPlay, target: Creature, amount: int, mark: Mark | None = None, *, cause: str | None = None
) -> None:
    """Give temporary HP. R20: temporary HP do not add up; the higher stays."""
    if amount > target.temp_hp:
        target.temp_hp, target.temp_hp_cause = amount, cause
    tell_of(play, "health.temp_hp", target, mark=mark, amount=target.temp_hp)


def leave_deaths_door(creature: Creature) -> None:
    _destabilise(creature)
    creature.stable, creature.death_successes, creature.death_failures = creature.hp == 0, 0, 0


def _destabilise(creature: Creature) -> None:
    creature.stable, creature.stable_minutes, creature.recovery_hours = False, 0, None


def lie_stable(play: RoundsPlay, hero: Creature, minutes: int) -> None:
    """Let time pass for a stable character. R31: it regains 1 HP after 1d4 hours, rolled after the first."""
    hero.stable_minutes += minutes
    if hero.stable_minutes >= 60:
        hero.recovery_hours = hero.recovery_hours or play.roll("recovery", _RECOVERY, hero)
        if hero.stable and hero.stable_minutes >= hero.recovery_hours * 60:
            heal(play, hero, 1, Mark("R31", "base"))


def lose_all_statuses(play: RoundsPlay, creature: Creature) -> None:
    """Take every status off one who has died, and end what only those kept going."""
    scene, pace = play.state, figures.pace(creature)
    sources = [
        scene.creatures[one.source] for one in creature.statuses if one.source and one.tie == "concentration"
    ]
    bodies.go_back(creature)
    creature.hp, creature.statuses, creature.readied = 0, [], None
    creature.come_free()
    statuses.fit_figures(scene, creature, pace)
    statuses.stop_concentrating(play, creature)
    for source in sources:
        ties.drop_if_idle(play, source)


def die(play: RoundsPlay, creature: Creature) -> None:
    creature.dead, creature.hp = True, 0
    if creature.is_player:
        tell_of(play, "health.hero_dead", creature)
        play.notify(Happening.HERO_DEAD)
        if all(hero.dead for hero in play.state.party):
            play.tell("health.party_dead")
            play.notify(Happening.PARTY_DEAD)
    else:
        tell_of(play, "health.monster_dead", creature)
    lose_all_statuses(play, creature)
    holds.let_go(play, creature)
    moments.offer(play, Occasion("dies", creature))
    creature.discovered = []


def revive(play: RoundsPlay, creature: Creature) -> None:
    creature.dead, creature.hp = False, 1
    leave_deaths_door(creature)
    statuses.bring_along(creature, [AT_NO_HP.id])
    tell_of(play, "health.revived", creature)


def death_save(play: RoundsPlay, hero: Creature) -> None:
    """Roll a death save.

    R20: 10 or more succeeds, a 1 fails twice, and a 20 gives back 1 HP. Three of either settles it.
    """
    reckoning = Reckoning()
    reckoning.take(Facts(hero, None, ("save", "death"), play.state), "save")
    roll = d20.throw(play, "death", hero, 0, reckoning, witnesses(play.state, hero))
    roll.critical, roll.fumble = roll.kept == 20, roll.kept == 1
    d20.judge(play, roll, hero, 10, ("save", "death"))
    roll.success = roll.critical or (roll.success and not roll.fumble)
    play.show(roll)
    if not hero.dying:
        return
    if roll.critical:
        heal(play, hero, 1)
    elif not roll.success:
        _fail_death_saves(play, hero, 2 if roll.fumble else 1)
    elif hero.death_successes + 1 == DEATH_SAVES:
        stabilise(play, hero)
    else:
        hero.death_successes += 1
        tell_of(
            play, "health.death_saves", hero, successes=hero.death_successes, failures=hero.death_failures
        )


def stabilise(play: RoundsPlay, hero: Creature, mark: Mark | None = None) -> None:
    leave_deaths_door(hero)
    tell_of(play, "health.stable", hero, mark=mark)


def afflict(play: RoundsPlay, target: Creature, status: Status, mark: Mark | None = None) -> None:
    """Put a status on a creature. R26: the last level of exhaustion kills."""
    status = statuses.put(play, target, status, mark)
    if statuses.has_levels(status) and status.stacks >= (conditions()[status.id].fatal_at or 0):
        die(play, target)


def can_suffer(scene: Scene, target: Creature, status: Status) -> bool:
    """Return whether it is immune neither to what a status is, nor to all the conditions that it brings."""
    source, named = scene.creatures.get(status.source or ""), conditions_of(status)
    kinds = [tag for tag in status.tags if tag not in ("magic", "spell")]
    immune = {word for word in (*kinds, *named) if defences.is_immune(target, word, status, source)}
    return immune.isdisjoint(kinds) and not (named and immune.issuperset(named))


def afflict_unless_immune(
    play: RoundsPlay, target: Creature, status: Status, mark: Mark | None = None
) -> None:
    """Put on as much of a status as the creature can suffer."""
    source = play.state.creatures.get(status.source or "")
    if can_suffer(play.state, target, status):
        suffered = [
            name for name in status.conditions if not defences.is_immune(target, name, status, source)
        ]
        afflict(play, target, replace(status, conditions=tuple(suffered)), mark)
    elif named := conditions_of(status):
        tell_of(play, "bestiary.immune", target, condition=Phrase(f"condition.{named[0]}"))
    else:
        tell_of(play, "status.no_effect", target)


def _collapse(play: RoundsPlay, creature: Creature) -> None:
    statuses.bring_along(creature, [AT_NO_HP.id])
    holds.let_go(play, creature)
    statuses.stop_concentrating(play, creature)


def _fail_death_saves(play: RoundsPlay, hero: Creature, failures: int) -> None:
    hero.death_failures = min(hero.death_failures + failures, DEATH_SAVES)
    tell_of(play, "health.death_saves", hero, successes=hero.death_successes, failures=hero.death_failures)
    if hero.death_failures == DEATH_SAVES:
        die(play, hero)


def _is_spared(play: RoundsPlay, target: Creature, attacker: Creature) -> bool:
    """Ask whether the target is spared.

    R14: a player character whose weapon brings a target to 0 HP may leave it alive and unconscious.
    """

    def make_prompt() -> Prompt | None:
        if target.hp or target.dead:
            return None
        return Prompt(
            id="knockout",
            text=phrase("health.ask_knockout", name=target.label),
            who=[attacker.id],
            titles={attacker.id: attacker.label},
            options=options("knockout", "knockout", "kill"),
            audience=witnesses(play.state, target),
        )

    return play.choose(make_prompt) == "knockout"


def _working(target: Creature, amount: int, damage_type: DamageType | None, tags: frozenset[str]) -> Atom:
    said = (
        phrase("health.part", type=Phrase(f"damage_type.{damage_type}"), amount=amount)
        if damage_type
        else phrase("health.untyped", amount=amount)
    )
    for field in defences.against(target, damage_type, tags):
        said = phrase("health.adjusted", part=said, by=Phrase(f"field.{field}"))
    return said
