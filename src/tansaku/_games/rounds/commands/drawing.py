"""The GM draws on the map."""

from typing import Self

from tansaku._engine.moves import Override
from tansaku._engine.seats import GM_ONLY
from tansaku._engine.words import Words
from tansaku._games.rounds.commands import arguments
from tansaku._games.rounds.commands.arguments import Now
from tansaku._games.rounds.content.terms import Square
from tansaku._games.rounds.grid import maps
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import discovery, memory, space
from tansaku._games.rounds.rules.exploration.paths import written
from tansaku._games.rounds.rules.state import RoundsPlay
from tansaku._wording import Phrase, Refusal, phrase

_TERRAINS = {
    "wall": maps.WALL,
    "floor": maps.FLOOR,
    "difficult": maps.DIFFICULT,
    "half": maps.HALF_COVER,
    "three-quarters": maps.THREE_QUARTERS_COVER,
    "door": maps.CLOSED_DOOR,
}


class Draw(Override):
    """Paints `X,Y... TERRAIN`.

    R9 applies at once. The players are not told: they see what is in their sight.
    """

    access = "gm"
    squares: list[Square]
    terrain: str

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        squares = arguments.squares(now.state, words)
        return cls(squares, words.pick(phrase("what.terrain"), words.terms("terrain", (*_TERRAINS, "erase"))))

    def apply(self, play: RoundsPlay) -> None:
        scene, terrain = play.state, play.state.map
        assert terrain
        squares, kind = set(self.squares), self.terrain
        present = [creature for creature in scene.creatures.values() if creature.here]
        if kind == "erase":
            memory.redraw(scene, _erased(terrain, squares), squares)
            play.tell("gm.erased", to=GM_ONLY, count=len(squares))
        else:
            memory.redraw(scene, _painted(terrain, squares, kind, present), squares)
            play.tell("gm.drew", to=GM_ONLY, count=len(squares), terrain=Phrase(f"terrain.{kind}"))
        for creature in present:
            space.fit_in(scene, creature)
            space.open_doors_under(scene, creature)
        discovery.lose_the_covered(play)
        memory.all_look_around(scene)


def _painted(terrain: maps.Map, squares: set[Square], kind: str, present: list[Creature]) -> maps.Map:
    for square in sorted(squares):
        standing = [one.label for one in present if space.body(one).holds(square)]
        if standing and kind == "wall":
            raise Refusal("map.wall_on_creature", square=written(square), names=standing)
        terrain = terrain.with_terrain(square, _TERRAINS[kind])
    return terrain


def _erased(terrain: maps.Map, squares: set[Square]) -> maps.Map:
    from tansaku._games.rounds.grid.tracing import erased

    if (after := erased(terrain, squares)) == terrain:
        raise Refusal("map.nothing_to_erase")
    return after


MOVES = (Draw,)
