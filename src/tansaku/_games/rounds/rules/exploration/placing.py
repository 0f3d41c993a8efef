"""Where creatures come onto a map (R21)."""

from collections.abc import Iterator
from itertools import islice

from tansaku._games.rounds import grid
from tansaku._games.rounds.content.terms import FEET_A_SQUARE, Square
from tansaku._games.rounds.grid import Map, Region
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


def free_squares(scene: Scene, creature: Creature, start: Square) -> Iterator[tuple[Square, int]]:
    """Yield the squares reachable from `start` that have room for the creature, with the feet to each.

    The nearest come first.
    """
    assert scene.map
    free = _room_for(scene, creature)
    return ((square, feet) for square, feet in grid.Routes(scene.map, grid.Body(start)) if square in free)


def _room_for(scene: Scene, creature: Creature) -> Region:
    assert scene.map
    others = [
        other for other in scene.creatures.values() if other is not creature and other.here and other.at
    ]
    if creature.is_player:  # being put aside by an undiscovered monster would betray it
        others = [other for other in others if other.is_player or other.id in creature.discovered]
    full = [square for other in others if not other.dead for square in space.body(other).squares]
    room = grid.room_for(scene.map, creature.size, full)
    if creature.squeezed and creature.at:  # it may stay as it is
        here = space.body(creature)
        room |= grid.room_for(scene.map, here.size, full) & Region.of(scene.map.width, [here.at])
    return room


def beside(scene: Scene, creature: Creature, square: Square) -> Square:
    return next((free for free, _ in free_squares(scene, creature, square)), square)


def wandering_square(play: RoundsPlay, monster: Creature) -> Square:
    """Return a reachable square 30 to 60 ft away, where there is one; else the
    nearest thing to that (R21).
    """
    scene, terrain = play.state, play.state.map
    assert terrain
    party = [space.body(hero) for hero in scene.party if hero.here] or [space.body(scene.party[0])]
    routes, free = grid.Routes(terrain, grid.Body(party[0].at)), _room_for(scene, monster)
    if not routes.first(free):
        raise Refusal("map.no_room")

    nowhere = Region(terrain.width)

    def near(feet: int) -> Region:
        return nowhere.union(grid.places_near(terrain, hero, feet, monster.size) for hero in party)

    in_a_short_walk, miss, best = routes.within(FARTHEST), 0, nowhere
    while not best:
        band = free & (near(FARTHEST + miss) - near(NEAREST - miss - FEET_A_SQUARE))
        best, miss = band & in_a_short_walk or band & routes.reached, miss + FEET_A_SQUARE
    drawn = play.lot(f"square/{monster.id}", len(best))
    return next(islice((square for square, _ in routes if square in best), drawn, None))
