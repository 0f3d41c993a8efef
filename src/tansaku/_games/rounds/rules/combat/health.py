"""Damage, healing, dying and conditions (R14, R20)."""

from collections.abc import Sequence

from msgspec.structs import replace

from tansaku._engine.events import Mark
from tansaku._engine.prompts import Prompt, options
from tansaku._games.rounds.content.terms import DamageType
from tansaku._games.rounds.rules import d20
from tansaku._games.rounds.rules.creatures import Condition, Creature
from tansaku._games.rounds.rules.exploration.discovery import vanish
from tansaku._games.rounds.rules.happenings import Happening, HeroHurt
from tansaku._games.rounds.rules.secrets import tell_of, witnesses
from tansaku._games.rounds.rules.state import RoundsPlay
from tansaku._wording import Atom, Phrase, phrase

Damage = tuple[int, DamageType | None]
DEATH_SAVES = 3
STABILISING_DC = 10


def after_resistance(target: Creature, amount: int, damage_type: DamageType | None) -> int:
    """Return the damage after resistance.

    R20: resistance halves, rounding down, after other modifiers; then vulnerability doubles.
    """
    if damage_type in target.immunities:
        return 0
    amount = max(amount, 0) // (2 if damage_type in target.resistances else 1)
    return amount * (2 if damage_type in target.vulnerabilities else 1)


def hurt(
    play: RoundsPlay,
    target: Creature,
    parts: Sequence[Damage],
    *,
    critical: bool = False,
    weapon_of: Creature | None = None,
    mark: Mark | None = None,
) -> None:
    """Deal damage.

    All the parts of one hit land together, so poison does not strike one who has just fallen.
    """
    total = sum(after_resistance(target, *part) for part in parts)
    absorbed = min(target.temp_hp, total)
    target.temp_hp -= absorbed
    before, through = target.hp, total - absorbed
    target.hp = max(before - through, 0)
    how = [_working(target, *part) for part in parts]
    if absorbed:
        how.append(phrase("health.absorbed", amount=absorbed))
    if how == [total]:  # one untyped part: there is no working to show
        tell_of(play, "health.hurt_plainly", target, mark=mark, damage=total, before=before, after=target.hp)
    else:
        tell_of(play, "health.hurt", target, mark=mark, damage=total, how=how, before=before, after=target.hp)
    if target.is_player:
        play.notify(HeroHurt(before - target.hp))
    if target.hp or not through or target.dead:
        return
    if not target.is_player:
        if before and weapon_of and weapon_of.is_player and _is_spared(play, target, weapon_of):
            target.stable = True
            tell_of(play, "health.knocked_out", target)
            _collapse(play, target)
        elif not target.hp:
            die(play, target)
    elif through - before >= target.max_hp:
        die(play, target)
    elif before:
        target.stable = False
        tell_of(play, "health.dying", target)
        play.notify(Happening.HERO_DYING)
        _collapse(play, target)
    else:
        target.stable = False
        _fail_death_saves(play, target, 2 if critical else 1)


def heal(play: RoundsPlay, target: Creature, amount: int, mark: Mark | None = None) -> None:
    before = target.hp
    target.hp = max(before, min(before + amount, target.max_hp))
    tell_of(play, "health.healed", target, mark=mark, before=before, after=target.hp)
    if target.hp and not before:
        leave_deaths_door(target)
        if target.conscious:
            tell_of(play, "health.awake", target)


def give_temp_hp(play: RoundsPlay, target: Creature, amount: int, mark: Mark | None = None) -> None:
    """Give temporary HP. R20: temporary HP do not add up; the higher stays."""
    target.temp_hp = max(target.temp_hp, amount)
    tell_of(play, "health.temp_hp", target, mark=mark, amount=target.temp_hp)


def leave_deaths_door(creature: Creature) -> None:
    creature.stable, creature.death_successes, creature.death_failures = creature.hp == 0, 0, 0


def die(play: RoundsPlay, creature: Creature) -> None:
    creature.dead, creature.hp, creature.conditions, creature.held_by = True, 0, [], None
    if creature.is_player:
        tell_of(play, "health.hero_dead", creature)
        play.notify(Happening.HERO_DEAD)
        if all(hero.dead for hero in play.state.party):
            play.tell("health.party_dead")
            play.notify(Happening.PARTY_DEAD)
    else:
        tell_of(play, "health.monster_dead", creature)
    let_go(play, creature)
    creature.discovered = []


def death_save(play: RoundsPlay, hero: Creature) -> None:
    """Roll a death save.

    R20: 10 or more succeeds, a 1 fails twice, and a 20 gives back 1 HP. Three of either settles it.
    """
    roll = d20.throw(play, "death", hero, 0, 0, witnesses(play.state, hero))
    roll.target, roll.success = 10, roll.total >= 10
    roll.critical, roll.fumble = roll.total == 20, roll.total == 1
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


def afflict(play: RoundsPlay, target: Creature, condition: Condition, mark: Mark | None = None) -> None:
    """Put a condition on a creature. The same condition again replaces the old one."""
    others = [old for old in target.conditions if old.name != condition.name]
    target.conditions = [*others, replace(condition)]
    name = Phrase(f"condition.{condition.name}")
    tell_of(play, "health.afflicted", target, mark=mark, condition=name, lasting=lasting(condition))
    if condition.name == "invisible":
        vanish(play, target)
    elif condition.name == "unconscious":
        _collapse(play, target)
    elif condition.name == "paralysed":
        let_go(play, target)


def cure(play: RoundsPlay, target: Creature, name: str, mark: Mark | None = None) -> None:
    """End a condition, and tell what came of it: at 0 HP a creature stays unconscious."""
    had, called = target.has(name), Phrase(f"condition.{name}")
    target.conditions = [condition for condition in target.conditions if condition.name != name]
    if name == "grappled":
        target.held_by = None
    if target.has(name):
        tell_of(play, "health.still_unconscious", target, mark=mark)
    elif had:
        tell_of(play, "health.cured", target, mark=mark, condition=called)
    else:
        tell_of(play, "health.was_not", target, mark=mark, condition=called)


def lasting(condition: Condition) -> list[Atom]:
    parts: list[Atom] = []
    if condition.seconds:
        minutes, seconds = divmod(condition.seconds, 60)
        parts.append(
            phrase("lasting.seconds", seconds=condition.seconds)
            if seconds
            else phrase("lasting.minutes", minutes=minutes)
        )
    if condition.rounds:
        parts.append(phrase("lasting.rounds", rounds=condition.rounds))
    if condition.save:
        parts.append(phrase("lasting.save", ability=d20.name_of(condition.save), dc=condition.dc))
    return parts or [phrase("lasting.until_ended")]


def let_go(play: RoundsPlay, captor: Creature) -> None:
    """Free a creature's captive. R13: a captive is freed if its captor is incapacitated or lets go."""
    if captive := play.state.captive_of(captor):
        captive.held_by = None
        tell_of(play, "capture.released", captor, captive)


def _collapse(play: RoundsPlay, creature: Creature) -> None:
    if not creature.has("prone"):
        creature.conditions.append(Condition(name="prone"))
    let_go(play, creature)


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


def _working(target: Creature, amount: int, damage_type: DamageType | None) -> Atom:
    said = (
        phrase("health.part", type=Phrase(f"damage_type.{damage_type}"), amount=amount)
        if damage_type
        else amount
    )
    for field in ("immunities", "resistances", "vulnerabilities"):
        if damage_type in getattr(target, field):
            said = phrase("health.adjusted", part=said, by=Phrase(f"field.{field}"))
    return said
