from tansaku._games.tower.studies.expeditions import Expeditions
from tansaku._games.tower.studies.levels import at_level
from tansaku._tables.games import find_game
from tansaku._tables.opening import TableOptions, prepare


def test_a_guild_that_has_opened_higher_strata_starts_at_the_floor_that_was_asked_for():
    setup, start, _ = prepare(find_game("tower"), TableOptions(own={"floor": 2}))
    veterans = at_level(start.state, setup.content, 20)
    veterans.annals.strata_open = 3
    climbs = Expeditions(veterans, setup.content, None)
    assert (climbs.tower.floor, climbs.to_floor) == (2, 5)
