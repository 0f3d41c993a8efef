"""The loop that ends every step: it runs the area's agenda and the fight until someone must decide."""

from collections.abc import Sequence

from tansaku._engine.events import Mark
from tansaku._games.tower.content.effects import Effect
from tansaku._games.tower.rules.campaign import forks
from tansaku._games.tower.rules.combat.fights import end_fight
from tansaku._games.tower.rules.combat.flight import get_away
from tansaku._games.tower.rules.combat.turns import clean_up, offer_to_the_fallen, open_round, open_turn
from tansaku._games.tower.rules.exploration.chart_effects import carry_out
from tansaku._games.tower.rules.exploration.encounters import win_chest
from tansaku._games.tower.rules.happenings import Happening
from tansaku._games.tower.rules.state import Combat, TowerPlay
from tansaku._games.tower.rules.town.expeditions import reach_town
from tansaku._wording import Refusal

LONGEST_CHAIN = 2_000


def carry_on(play: TowerPlay) -> None:
    """Play on until someone must decide.

    T17: a fight ends at once, without a cleanup, when one side is out.
    """
    tower = play.state
    for _ in range(LONGEST_CHAIN):
        fight = tower.combat and tower.fight
        if not fight:
            if not tower.agenda:
                forks.redraw_if_stale(play)
                return
            carry_out(play, tower.agenda.pop(0))
        elif fight.fallen:
            offer_to_the_fallen(play, fight)
        elif not tower.present("enemies"):
            win(play, fight)
        elif not tower.present("party"):
            if any(name in fight.escaped for name in tower.party):
                get_away(play, fight)
            else:
                lose(play, fight)
        elif (actor := tower.actor) and actor.hp:
            return
        elif not fight.round:
            open_round(play, fight)
        elif not open_turn(play, fight):
            clean_up(play, fight)
    raise Refusal("chart.endless")


def do_now(play: TowerPlay, effects: Sequence[Effect], mark: Mark) -> None:
    """Carry out effects ahead of all else, even in the middle of a fight."""
    tower = play.state
    fight, waiting = tower.fight, len(tower.agenda)
    tower.schedule(effects, mark)
    for _ in range(LONGEST_CHAIN):
        if not fight or tower.fight is not fight or len(tower.agenda) <= waiting:
            return
        carry_out(play, tower.agenda.pop(0))
    raise Refusal("chart.endless")


def win(play: TowerPlay, fight: Combat) -> None:
    any_beaten = any(enemy.hp == 0 for enemy in fight.enemies.values())
    if any_beaten:
        play.tell("fight.won")
    else:
        play.tell("fight.over")
    play.notify(Happening.FIGHT_WON)
    end_fight(play, fight)
    win_chest(play, any_beaten and fight.guards_chest)


def lose(play: TowerPlay, fight: Combat) -> None:
    """Lose a fight. T19: a party that is all down is carried to town, and keeps its experience."""
    play.tell("episode.carried" if play.state.rules.story == "on" else "fight.lost")
    play.notify(Happening.FIGHT_LOST)
    for hero in play.state.party.values():
        hero.hp = hero.max_hp  # nobody gets up here: the town restores them
    end_fight(play, fight)
    reach_town(play, carried=True)
