"""Setting up a simulation as the command line would, and running it."""

from tables import table_options

from tansaku._tables.games import find_game
from tansaku._tables.simulating import SimulationRequest, SimulationRun


def ask(game="tower", scope=(), level=None, vary=(), runs=None, within=None, same_dice=True, **table):
    options = table_options(**{"seed": 1, **table})
    request = SimulationRequest(options, dict(scope), level, vary, runs, within=within, same_dice=same_dice)
    return SimulationRun(find_game(game), request)


def ran(*given, jobs=1, **more):
    simulation = ask(*given, **more)
    simulation.runner.run(jobs)
    return simulation
