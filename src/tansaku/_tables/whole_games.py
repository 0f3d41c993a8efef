"""The simulation of a game with no study: it is played out many times, and its outcomes are counted."""

from dataclasses import dataclass, replace
from random import Random

from tansaku._engine.simulation import Simulation
from tansaku._studies.experiments import Measure, Observed
from tansaku._studies.studies import Trial
from tansaku._tables.game import AnyGame, Setup
from tansaku._tables.games import find_game
from tansaku._wording import Atom, phrase

MOST_MOVES = 10_000


@dataclass
class _WholeGames:
    """Plays one game a run. It names its game by id, since a worker cannot be sent functions."""

    game_id: str
    setup: Setup

    def run(self, generator: Random) -> Observed:
        game = find_game(self.game_id)
        assert game.outcome
        start = game.start(replace(self.setup, seed=str(generator.random())))
        play = Simulation(game.autopilot, start.state, self.setup.content, generator)
        start.opening(play)
        for _ in range(MOST_MOVES):
            if (outcome := game.outcome(play.state)) is not None:
                return {Measure("summary", "", figure): value for figure, value in outcome.items()}
            if not play.step():
                break
        return {}

    def title(self, section: str, row: str) -> Atom:
        return row


def whole_games(game: AnyGame, setup: Setup) -> Trial:
    return Trial(_WholeGames(game.id, setup), phrase("simulation.of_games"), runs=1_000, batch=20)
