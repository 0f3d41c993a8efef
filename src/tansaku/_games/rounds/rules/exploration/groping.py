"""A player's way through squares that nobody has seen. It is planned by what is known, and then tried."""

from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from tansaku._games.rounds import grid
from tansaku._games.rounds.content.terms import Square
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import memory, paths, space
from tansaku._games.rounds.rules.state import Scene
from tansaku._wording import Refusal

# From the scene, the mover and its feet, to a path. It must go only by `memory.as_expected`.
Plan = Callable[[Scene, Creature, int], list[Square]]


def feel_way(scene: Scene, mover: Creature, planned: list[Square], feet: int, plan: Plan) -> list[Square]:
    """Return where a planned path really leads. At an obstacle, the mover looks round and plans anew.

    It may cost more than `feet`, and end on a square that is taken.
    """
    walker = replace(mover)
    imagined = replace(scene, creatures=scene.creatures | {mover.id: walker})
    path: list[Square] = []
    while leg := _open_part(imagined, walker, planned):
        path += leg
        left = feet - sum(paths.Ways(scene, mover).step_costs(path))
        if leg == planned or left <= 0:
            break
        walker.at, planned = leg[-1], []
        space.fit_in(imagined, walker)
        memory.look_around(imagined, walker)
        with suppress(Refusal):
            planned = plan(imagined, walker, left)
    return path


def _open_part(scene: Scene, walker: Creature, path: list[Square]) -> list[Square]:
    assert scene.map and walker.at
    for count, (start, end) in enumerate(zip([walker.at, *path], path, strict=False)):
        if not grid.can_step(scene.map, walker.size, start, end):
            return path[:count]
    return path
