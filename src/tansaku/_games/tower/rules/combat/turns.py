"""A fight's rounds: setup, turns by falling 行動値, cleanup (T17, T19)."""

from functools import partial

from msgspec.structs import replace

from tansaku._engine.events import Mark
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.costs import end_period
from tansaku._games.tower.abilities.moments import around, could_be_answered, offer
from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.abilities.terms import Moment
from tansaku._games.tower.abilities.uses import Occasion
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.exploration.intrusion import shift_intrusion
from tansaku._games.tower.rules.fighters import Fighter
from tansaku._games.tower.rules.state import Combat, Tower, TowerPlay
from tansaku._games.tower.rules.wounds import lose, regain
from tansaku._wording import Phrase, phrase


def turn_order(tower: Tower, content: Content) -> list[Fighter]:
    """Return the fighters by falling 行動値, player characters first on ties (T19)."""
    everyone = tower.present("party") + tower.present("enemies")
    order = sorted(everyone, key=partial(figures.initiative, content), reverse=True)
    waiting = tower.combat.waiting if tower.combat else ()
    if not waiting:
        return order
    # T31: those who wait act after everyone else, the slowest first.
    return [one for one in order if one.id not in waiting] + [one for one in order[::-1] if one.id in waiting]


def open_round(play: TowerPlay, fight: Combat) -> None:
    """Open a round. T19: a round begins with the setup process."""
    if not fight.round:
        _offer_to_each(play, fight, "before_combat", "moment.before_combat")
    fight.round += 1
    fight.done, fight.waiting = [], []
    play.tell("fight.round", round=fight.round)
    _offer_to_each(play, fight, "setup", "fight.ask_setup")


def _offer_to_each(play: TowerPlay, fight: Combat, moment: Moment, question: str) -> None:
    for fighter in turn_order(play.state, play.content) if could_be_answered(play, moment) else ():
        if moment in figures.answers(play.content, fighter) and play.state.fight is fight:
            offer(play, Occasion(moment, fighter), [fighter], lambda: Phrase(question))


def open_turn(play: TowerPlay, fight: Combat) -> bool:
    """Give the turn to the next fighter. False if all have had theirs."""
    tower = play.state
    if could_be_answered(play, "initiative") and _offer_initiative(play, fight):
        return True
    for fighter in turn_order(tower, play.content):
        if fighter.id in fight.done:
            continue
        if not figures.is_stunned(fighter):
            fight.turn, fight.spent = fighter.id, []
            play.tell("fight.turn", name=fighter.label)
            return True
        fight.done.append(fighter.id)
        play.tell("fight.turn_lost", name=fighter.label)
    return False


def _offer_initiative(play: TowerPlay, fight: Combat) -> bool:
    """Run the initiative process before a main process (T31), and return whether it has ended the fight.

    A skill is offered when something may have changed for it: before the round's first main
    process, before its owner's, and after an opponent's.
    """
    tower, order = play.state, turn_order(play.state, play.content)
    actor = next((one for one in order if one.id not in fight.done and not figures.is_stunned(one)), None)
    if not actor:
        return False
    last = tower.fighter(fight.done[-1]) if fight.done else None

    def wanted(user: Fighter, _skill: Skill) -> bool:
        return not last or user is actor or last.is_player != user.is_player

    fight.turn, fight.spent = None, []
    for fighter in order:
        question = phrase("moment.initiative", name=actor.label)
        offer(play, Occasion("initiative", actor), [fighter], lambda: question, wanted)  # noqa: B023
    offer_to_the_fallen(play, fight)
    return tower.fight is not fight or not (tower.present("party") and tower.present("enemies"))


def offer_to_the_fallen(play: TowerPlay, fight: Combat) -> None:
    """Offer the skills that answer someone's fall (T31), once for each fall."""
    tower = play.state
    while fight.fallen:
        fallen = tower.fighter(fight.fallen.pop(0))
        if fallen and not fallen.hp and could_be_answered(play, "downed"):
            question = phrase("moment.downed", name=fallen.label)
            offer(play, Occasion("downed", fallen), [fallen, *around(tower, fallen)], lambda: question)  # noqa: B023


def end_turn(tower: Tower) -> None:
    if fight := tower.fight:
        fight.done += [fight.turn] if fight.turn else []
        fight.turn, fight.spent = None, []
    end_period(tower.fighters, "process")


def is_heard(tower: Tower, fight: Combat) -> bool:
    """Return whether a fight's cleanups raise the intrusion value (T17)."""
    return not (
        fight.sealed or fight.kind == "foe" or (fight.kind == "boss" and tower.rules.boss_intrusion == "off")
    )


def clean_up(play: TowerPlay, fight: Combat) -> None:
    """Run a round's cleanup.

    T17: the intrusion value rises and one check is made, but not in an F.O.E. fight.
    """
    tower = play.state
    fight.turn, fight.done = None, []
    play.tell("fight.cleanup")
    _offer_to_each(play, fight, "cleanup", "moment.cleanup")
    if tower.fight is not fight:
        return
    for fighter in turn_order(tower, play.content):
        if fighter.statuses:
            _run_statuses(play, fighter)
    end_period(tower.fighters, "round")
    offer_to_the_fallen(play, fight)
    if not (tower.present("party") and tower.present("enemies")):
        return
    if is_heard(tower, fight) and not tower.in_town:
        shift_intrusion(play, tower.stratum, mark=Mark("T17", "sheet"), check=True)
    if tower.fight is fight:
        open_round(play, fight)


def _run_statuses(play: TowerPlay, fighter: Fighter) -> None:
    mark = Mark("T19", "supplement")
    statuses, fighter.statuses = fighter.statuses, []
    for status in statuses:
        if status.hp_a_round and fighter.hp:
            play.tell("status.works", name=fighter.label, status=status.name)
            if status.hp_a_round > 0:
                regain(play, fighter, "hp", status.hp_a_round, mark)
            else:
                lose(play, fighter, "hp", -status.hp_a_round, mark)
        if status.rounds == 1 or status.until == "round":
            play.tell("status.ended", name=fighter.label, status=status.name)
        else:
            older = replace(status, rounds=status.rounds and status.rounds - 1)
            fighter.statuses = [*fighter.statuses, older]
