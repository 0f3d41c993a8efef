"""Where creatures come onto a map (R21)."""

from tansaku._games.rounds import grid
from tansaku._games.rounds.content.terms import Square
from tansaku._games.rounds.grid import Map
from tansaku._games.rounds.grid.maps import CLOSED_DOOR
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import memory, space
from tansaku._games.rounds.rules.state import RoundsPlay, Scene
from tansaku._wording import Refusal

NEAREST, FARTHEST = 30, 60


def lay_map(play: RoundsPlay, terrain: Map | None) -> None:
    """Lay a new map, or none. The party starts together near one edge, and monsters come on afresh."""
    scene = play.state
    scene.map, scene.distances, scene.covers = terrain, {}, {}
    scene.laid_after = scene.round
    scene.painted, scene.stale, scene.unerased, scene.erasures = {}, {}, None, []
    for creature in scene.creatures.values():
        creature.at = creature.last_seen = None
        creature.squeezed = False
        for ongoing in creature.ongoing:
            ongoing.origin, ongoing.aim, ongoing.members = None, None, []
        creature.explored, creature.to_edge = "", space.TO_THE_EDGE
    if not terrain:
        return
    for hero, square in zip(scene.party, grid.party_start(terrain, len(scene.party)), strict=True):
        hero.at = square
    memory.all_look_around(scene)
    for monster in scene.monsters:
        if monster.presence != "gone":
            captor = scene.creatures.get(monster.held_by or "")
            monster.at = (
                beside(scene, monster, captor.at) if captor and captor.at else wandering_square(play, monster)
            )


def free_squares(scene: Scene, creature: Creature, start: Square) -> dict[Square, int]:
    """Return the squares reachable from `start` that have room for the creature, with the feet to each."""
    assert scene.map
    others = [
        other for other in scene.creatures.values() if other is not creature and other.here and other.at
    ]
    if creature.is_player:  # being put aside by an undiscovered monster would betray it
        others = [other for other in others if other.is_player or other.id in creature.discovered]
    full = {square for other in others if not other.dead for square in space.body(other).squares}
    return {
        square: feet
        for square, feet in grid.routes(scene.map, grid.Body(start)).feet.items()
        if square not in full and scene.map.terrain(square) != CLOSED_DOOR
        if creature.size == 1 or _has_room(scene.map, space.body(creature, square), full)
    }


def _has_room(terrain: Map, body: grid.Body, full: set[Square]) -> bool:
    return grid.fits(terrain, body) and full.isdisjoint(body.squares)


def beside(scene: Scene, creature: Creature, square: Square) -> Square:
    return next(iter(free_squares(scene, creature, square)), square)


def wandering_square(play: RoundsPlay, monster: Creature) -> Square:
    """Return a reachable square 30 to 60 ft away, where there is one; else the
    nearest thing to that (R21).
    """
    scene = play.state
    party = [space.body(hero) for hero in scene.party if hero.here] or [space.body(scene.party[0])]
    free = free_squares(scene, monster, party[0].at)
    if not free:
        raise Refusal("map.no_room")

    def miss(square: Square) -> tuple[int, bool]:
        feet = min(grid.distance(hero, space.body(monster, square)) for hero in party)
        return max(NEAREST - feet, feet - FARTHEST, 0), free[square] > FARTHEST

    misses = {square: miss(square) for square in free}
    least = min(misses.values())
    best = [square for square, by in misses.items() if by == least]
    return best[play.lot(f"square/{monster.id}", len(best))]
