"""Time and rests (R1 to R3)."""

from collections.abc import Iterable

from tansaku._dice import Dice
from tansaku._engine.events import Mark
from tansaku._engine.prompts import Prompt, options
from tansaku._games.rounds.rules.combat import health
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import pursuit
from tansaku._games.rounds.rules.state import RoundsPlay
from tansaku._wording import Phrase, phrase

ROUND_MINUTES = 10
FIGHT_ROUND_SECONDS = 6
SHORT_REST_MINUTES = 60
SHORT_RESTS_A_DAY = 3
LONG_REST_HOURS, SHORTEST_LONG_REST, LONGEST_LONG_REST = 8, 7, 10


def elapsed(minutes: int) -> Phrase:
    return phrase("clock.elapsed", hours=minutes // 60, minutes=minutes % 60)


def pass_a_round(play: RoundsPlay) -> None:
    """Move the clock on by a round.

    R1: a round is 10 minutes. R3: while a fight is on, an effect of one minute lasts ten rounds.
    """
    scene = play.state
    scene.minutes += ROUND_MINUTES
    in_a_fight = scene.rules.durations == "combat" and scene.fighting
    _run_down(play, FIGHT_ROUND_SECONDS if in_a_fight else ROUND_MINUTES * 60, 1)


def rest_briefly(play: RoundsPlay) -> None:
    """Take a short rest. R2: a short rest is one hour, three a day. A fourth becomes a long rest."""
    scene = play.state

    def make_prompt() -> Prompt | None:
        if scene.short_rests < SHORT_RESTS_A_DAY:
            return None
        party = [hero.id for hero in scene.party]
        return Prompt(
            id="long_rest",
            text=phrase("clock.ask_long_rest"),
            who=party,
            options=options("long_rest", "rest", "cancel"),
        )

    choice = play.choose(make_prompt)
    if choice == "rest":
        rest_long(play, LONG_REST_HOURS)
    elif choice == "cancel":
        play.tell("clock.no_rest")
    else:
        scene.short_rests += 1
        scene.minutes += SHORT_REST_MINUTES
        play.tell("clock.short_rest", count=scene.short_rests, time=elapsed(scene.minutes))
        _end_chases_and_dying(play, SHORT_REST_MINUTES, ("short",))
        scene.resting = True
        if hurt := [hero.id for hero in scene.party if can_spend_hit_die(hero)]:
            play.tell("clock.hit_dice_hint", names=hurt, example=hurt[0])


def rest_long(play: RoundsPlay, hours: int) -> None:
    """Take a long rest.

    R2: a long rest restores all HP and half the Hit Dice, at least one. R1: it ends the day.
    """
    scene = play.state
    play.tell("clock.long_rest", hours=hours)
    _end_chases_and_dying(play, hours * 60, ("short", "long"))
    for hero in scene.party:
        if not hero.dead:
            if hero.hp < hero.max_hp:
                health.heal(play, hero, hero.max_hp, Mark("R2", "base"))
            hero.temp_hp = 0
            hero.hit_dice = max(hero.hit_dice, min(hero.hit_dice + max(hero.level // 2, 1), hero.level))
            hero.conditions = [condition for condition in hero.conditions if condition.name != "prone"]
    scene.day, scene.minutes, scene.short_rests, scene.resting = scene.day + 1, 0, 0, False
    play.tell("clock.new_day", day=scene.day)


def can_spend_hit_die(hero: Creature) -> bool:
    return not hero.dead and hero.hit_dice > 0 and hero.hp < hero.max_hp


def spend_hit_die(play: RoundsPlay, hero: Creature) -> None:
    """Roll a Hit Die after a short rest, and add the Constitution modifier (R2)."""
    hero.hit_dice -= 1
    left = phrase("clock.hit_dice_left", left=hero.hit_dice)
    amount = play.roll("hit_die", Dice(1, hero.hit_die, hero.modifier("con")), hero, note=left)
    health.heal(play, hero, max(amount, 0), Mark("R2", "base"))


def _end_chases_and_dying(play: RoundsPlay, minutes: int, restoring: Iterable[str]) -> None:
    """Settle what a rest settles.

    An hour ends every chase, and is time enough to tend the dying and to make any repeated save.
    """
    scene = play.state
    for creature in scene.creatures.values():
        if creature.presence == "fled":
            pursuit.get_clear(play, creature)
    pursuit.regroup(play)
    _run_down(play, minutes * 60, minutes // ROUND_MINUTES)
    for creature in scene.creatures.values():
        creature.stealth, creature.dodging, creature.helped_by = None, False, None
        if creature.dying:
            health.stabilise(play, creature, Mark("R2", "supplement"))
        for condition in [condition for condition in creature.conditions if condition.save]:
            health.cure(play, creature, condition.name, Mark("R2", "supplement"))
        for resource in creature.resources.values():
            if resource.back_on in restoring:
                resource.left = resource.most


def _run_down(play: RoundsPlay, seconds: int, rounds: int) -> None:
    """Run down the conditions. R3: a condition ends when its time or its rounds have run out."""
    for creature in play.state.creatures.values():
        for condition in list(creature.conditions):
            condition.seconds = condition.seconds and max(condition.seconds - seconds, 0)
            condition.rounds = condition.rounds and max(condition.rounds - rounds, 0)
            if 0 in (condition.seconds, condition.rounds):
                health.cure(play, creature, condition.name, Mark("R3", "ruling"))
