"""A fight's rounds: setup, turns by falling 行動値, cleanup (T17, T19)."""

from msgspec.structs import replace

from tansaku._engine.events import Mark
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.reactions import react
from tansaku._games.tower.abilities.skill_use import candidates, default_targets, use_skill
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.exploration.intrusion import shift_intrusion
from tansaku._games.tower.rules.fighters import Fighter
from tansaku._games.tower.rules.state import Combat, Tower, TowerPlay
from tansaku._games.tower.rules.wounds import lose, regain
from tansaku._wording import phrase


def turn_order(tower: Tower, content: Content) -> list[Fighter]:
    """Return the fighters by falling 行動値, player characters first on ties (T19)."""
    everyone = tower.present("party") + tower.present("enemies")
    return sorted(everyone, key=lambda fighter: -figures.initiative(content, fighter))


def open_round(play: TowerPlay, fight: Combat) -> None:
    """Open a round. T19: a round begins with the setup process."""
    tower = play.state
    fight.round += 1
    fight.done, fight.used = [], []
    play.tell("fight.round", round=fight.round)
    for fighter in turn_order(tower, play.content):
        if tower.fight is fight and (
            used := react(play, "setup", [fighter], fighter, phrase("fight.ask_setup"))
        ):
            skill = used[1]
            if targets := default_targets(tower, fighter, skill) or candidates(tower, fighter, skill)[:1]:
                use_skill(play, fighter, skill, [targets])


def open_turn(play: TowerPlay, fight: Combat) -> bool:
    """Give the turn to the next fighter. False if all have had theirs."""
    for fighter in turn_order(play.state, play.content):
        if fighter.id in fight.done:
            continue
        if not figures.is_stunned(fighter):
            fight.turn, fight.spent = fighter.id, []
            play.tell("fight.turn", name=fighter.label)
            return True
        fight.done.append(fighter.id)
        play.tell("fight.turn_lost", name=fighter.label)
    return False


def end_turn(fight: Combat) -> None:
    fight.done += [fight.turn] if fight.turn else []
    fight.turn, fight.spent = None, []


def clean_up(play: TowerPlay, fight: Combat) -> None:
    """Run a round's cleanup.

    T17: the intrusion value rises and one check is made, but not in an F.O.E. fight.
    """
    tower = play.state
    fight.turn, fight.done = None, []
    play.tell("fight.cleanup")
    for fighter in turn_order(tower, play.content):
        _run_statuses(play, fighter)
    if not (tower.present("party") and tower.present("enemies")):
        return
    spared = fight.kind == "foe" or (fight.kind == "boss" and tower.rules.boss_intrusion == "off")
    if not spared and not tower.in_town:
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
        if status.rounds == 1:
            play.tell("status.ended", name=fighter.label, status=status.name)
        else:
            fighter.statuses.append(replace(status, rounds=status.rounds and status.rounds - 1))
