"""Time and rests (R1 to R3)."""

from tansaku._dice import Dice
from tansaku._engine.events import Mark
from tansaku._engine.prompts import Prompt, options
from tansaku._games.rounds.content.terms import FIGHT_ROUND_SECONDS
from tansaku._games.rounds.rules import moments
from tansaku._games.rounds.rules.combat import health
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import pursuit
from tansaku._games.rounds.rules.exploration.movement import lying_down
from tansaku._games.rounds.rules.lasting import durations
from tansaku._games.rounds.rules.light import flames
from tansaku._games.rounds.rules.occasions import Occasion
from tansaku._games.rounds.rules.possessions import HitDice
from tansaku._games.rounds.rules.secrets import is_played_between, is_secret
from tansaku._games.rounds.rules.state import RoundsPlay, Scene
from tansaku._wording import Phrase, phrase

ROUND_MINUTES = 10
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
    in_a_fight = scene.rules.durations == "combat" and (_is_fighting(scene) or _some_lie_spellbound(scene))
    durations.time_passes(play, FIGHT_ROUND_SECONDS if in_a_fight else ROUND_MINUTES * 60, 1, with_turns=True)
    flames.burn(play, ROUND_MINUTES)
    _let_the_stable_recover(play, ROUND_MINUTES)


def _is_fighting(scene: Scene) -> bool:
    """Return whether a fight is on. R23: a spell that outlasted the round would betray a stalker."""
    return any(not (is_played_between(scene) and is_secret(scene, one)) for one in scene.fighting)


def _some_lie_spellbound(scene: Scene) -> bool:
    """Return whether a known foe is out of the fight only by a spell, which ten minutes would see out."""
    known = scene.found_by_party
    return any(
        monster.here
        and monster.hp
        and not monster.conscious
        and any(one.cause and one.seconds for one in monster.statuses)
        for monster in scene.monsters
        if monster.id in known
    )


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
        _settle(play, SHORT_REST_MINUTES, long=False)
        scene.resting = True
        for hero in scene.party:
            if hero.able:
                moments.offer(play, Occasion("short_rest", hero))
        if hurt := [hero.id for hero in scene.party if can_spend_hit_die(hero)]:
            play.tell("clock.hit_dice_hint", names=hurt, example=hurt[0])


def rest_long(play: RoundsPlay, hours: int) -> None:
    """Take a long rest.

    R2: a long rest restores all HP and half the Hit Dice, at least one. R1: it ends the day.
    """
    scene = play.state
    play.tell("clock.long_rest", hours=hours)
    _settle(play, hours * 60, long=True)
    for hero in scene.party:
        if not hero.dead:
            if hero.hp < hero.max_hp:
                health.heal(play, hero, hero.max_hp, Mark("R2", "base"))
            hero.temp_hp = 0
            _regain_hit_dice(hero)
            lying = lying_down(hero)
            hero.statuses = [status for status in hero.statuses if status not in lying]
    scene.day, scene.minutes, scene.short_rests, scene.resting = scene.day + 1, 0, 0, False
    play.tell("clock.new_day", day=scene.day)


def _regain_hit_dice(hero: Creature) -> None:
    """Give back half a character's Hit Dice, the largest first."""
    due = max(hero.level // 2, 1)
    for pool in sorted(hero.hit_dice, key=lambda pool: -pool.sides):
        back = max(min(pool.most - pool.left, due), 0)
        pool.left, due = pool.left + back, due - back


def can_spend_hit_die(hero: Creature) -> bool:
    return not hero.dead and hero.hit_dice_left > 0 and hero.hp < hero.max_hp


def next_hit_die(hero: Creature, sides: int | None = None) -> HitDice | None:
    """Return the Hit Dice to spend one of. R31: they may be of several sizes, and the largest goes first."""
    left = [pool for pool in hero.hit_dice if pool.left and sides in (None, pool.sides)]
    return max(left, key=lambda pool: pool.sides, default=None)


def spend_hit_die(play: RoundsPlay, hero: Creature, pool: HitDice) -> None:
    """Roll a Hit Die after a short rest, and add the Constitution modifier (R2)."""
    pool.left -= 1
    left = phrase("clock.hit_dice_left", left=hero.hit_dice_left)
    amount = play.roll("hit_die", Dice(1, pool.sides, hero.modifier("con")), hero, note=left)
    health.heal(play, hero, max(amount, 0), Mark("R2", "base"))
    moments.offer(play, Occasion("spends_hit_die", hero))


def pass_minutes(play: RoundsPlay, minutes: int) -> None:
    """Move the clock on between rounds, by whole rounds. R27: a ritual takes one."""
    rounds = -(-minutes // ROUND_MINUTES)
    play.state.minutes += rounds * ROUND_MINUTES
    play.tell("clock.passed", minutes=rounds * ROUND_MINUTES, time=elapsed(play.state.minutes))
    durations.time_passes(play, rounds * ROUND_MINUTES * 60, rounds, with_turns=False)
    flames.burn(play, rounds * ROUND_MINUTES)
    _let_the_stable_recover(play, rounds * ROUND_MINUTES)


def _let_the_stable_recover(play: RoundsPlay, minutes: int) -> None:
    for hero in play.state.party:
        if hero.stable and not (hero.hp or hero.dead):
            health.lie_stable(play, hero, minutes)


def _settle(play: RoundsPlay, minutes: int, *, long: bool) -> None:
    """Settle what a rest settles. An hour ends every chase, and is time enough to tend the dying."""
    scene = play.state
    for creature in list(scene.creatures.values()):
        if creature.presence == "fled":
            pursuit.get_clear(play, creature)
    pursuit.regroup(play)
    durations.time_passes(play, minutes * 60, minutes // ROUND_MINUTES, with_turns=False)
    flames.burn(play, minutes)
    if not long:
        _let_the_stable_recover(play, minutes)
    for creature in list(scene.creatures.values()):
        creature.stealth, creature.dodging, creature.helped_by, creature.readied = None, False, None, None
        if creature.dying:
            health.stabilise(play, creature, Mark("R2", "supplement"))
        durations.rest_ends(play, creature, long=long)
        for resource in creature.resources.values():
            if resource.back_on in ("turn", "short") or (long and resource.back_on == "long"):
                resource.left = resource.most
        for slots in creature.slots:
            if long or slots.pact:
                slots.left = slots.most
