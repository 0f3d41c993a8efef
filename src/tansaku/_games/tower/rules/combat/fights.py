"""Beginning and ending a full fight (T19)."""

from tansaku._games.tower.abilities.costs import end_period
from tansaku._games.tower.rules.campaign import hunting, milestones, story, talk
from tansaku._games.tower.rules.happenings import Happening
from tansaku._games.tower.rules.loot import collect_spoils
from tansaku._games.tower.rules.state import ENEMIES_START, PARTY_START, Combat, TowerPlay
from tansaku._games.tower.rules.town.guilds import record_victory


def begin_fight(play: TowerPlay, combat: Combat) -> None:
    """Begin a full fight. T19: the sides start in separate engagements. T6: the scene does not change."""
    tower = play.state
    tower.combat = combat
    tower.fights += 1
    combat.stage, combat.offers = "fighting", {}
    combat.round, combat.turn, combat.done, combat.escaped = 0, None, [], []
    combat.waiting, combat.fallen = [], []
    combat.engagements = dict.fromkeys(tower.party, PARTY_START) | dict.fromkeys(
        combat.enemies, ENEMIES_START
    )
    play.tell("fight.begun")
    play.notify(Happening.FIGHT_BEGUN)
    if combat.surprised == "party":
        play.tell("fight.party_surprised")
    elif combat.surprised == "enemies":
        play.tell("fight.enemies_surprised")


def end_fight(play: TowerPlay, combat: Combat) -> None:
    """End a fight. T19: however it ends, the beaten give their drops, and the fallen get up with 1 HP."""
    tower = play.state
    combat.turn = None
    collect_spoils(play, [enemy for enemy in combat.enemies.values() if enemy.hp == 0])
    tower.combat = None
    end_period(tower.party.values(), "fight")
    end_period(combat.enemies.values(), "round")  # an interrupted boss keeps the rest
    for hero in tower.party.values():
        if hero.hp == 0:
            hero.hp = 1
            play.tell("fight.got_up", name=hero.id)
    if combat.master_beaten:
        _claim_victory(play, combat)


def _claim_victory(play: TowerPlay, combat: Combat) -> None:
    """Record a victory.

    T5, T13: a boss or F.O.E. that is down is beaten, whatever became of its escort or of the party.
    """
    tower = play.state
    if combat.kind == "boss":
        tower.stairs_open = True
        tower.expedition.earned.bosses.append(tower.stratum)
        is_first = tower.annals.strata_open <= tower.stratum
        tower.annals.strata_open = max(tower.annals.strata_open, tower.stratum + 1)
        play.tell("boss.beaten")
        record_victory(play, "boss")
        talk.speak(play, "victory")
        story.beat_boss(play)
        if is_first:
            milestones.clear_stratum(play)
    else:
        play.tell("foe.beaten")
        record_victory(play, "foe")
        hunting.note_victory(play)
        talk.speak(play, "victory")
