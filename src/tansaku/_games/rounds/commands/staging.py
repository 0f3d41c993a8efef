"""The GM sets the scene: wanderers, places, distances, cover and who has seen whom. R9 applies at once."""

from typing import Self

from tansaku._engine.events import Mark
from tansaku._engine.moves import Move, Override
from tansaku._engine.seats import GM_ONLY
from tansaku._engine.words import Words
from tansaku._games.rounds import grid
from tansaku._games.rounds.commands import arguments, requirements
from tansaku._games.rounds.commands.arguments import Now
from tansaku._games.rounds.content.schema import TIERS
from tansaku._games.rounds.content.terms import COVERS, FEET_A_SQUARE, Cover, Square
from tansaku._games.rounds.grid.generation import SHORTEST_SIDE
from tansaku._games.rounds.grid.maps import LONGEST_SIDE
from tansaku._games.rounds.rules.combat import holds
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import discovery, memory, placing, pursuit, space, wandering
from tansaku._games.rounds.rules.exploration.paths import written
from tansaku._games.rounds.rules.lasting import statuses, zones
from tansaku._games.rounds.rules.secrets import tell_of
from tansaku._games.rounds.rules.state import RoundsPlay, Scene
from tansaku._wording import Phrase, Refusal, phrase

_BY_THE_GM = Mark("R7", "gm")
MAP_SIDES = (SHORTEST_SIDE, LONGEST_SIDE)


class Wander(Move):
    access = "gm"
    table: str | None = None
    tier: int | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        table = words.maybe([(key, [key, table.name]) for key, table in now.content.wandering.items()])
        return cls(table, words.maybe_number(phrase("what.tier"), 1, TIERS))

    def apply(self, play: RoundsPlay) -> None:
        wandering.wander(play, self.table, self.tier)


def require_room(scene: Scene, creature: Creature, square: Square) -> None:
    if not scene.map:
        raise Refusal("map.none")
    body = grid.Body(square, creature.size)
    if not (grid.fits(scene.map, body) or grid.is_tight(scene.map, body)):
        raise Refusal("map.no_fit", square=written(square), x=scene.map.width - 1, y=scene.map.height - 1)


class Place(Override):
    """Puts a creature on a square.

    A player may put their own right, by one square, as the turn opens (R5).
    """

    who: str
    square: Square

    @classmethod
    def read(cls, words: Words, now: Now) -> Move:
        is_named = words.copy().maybe(arguments.creatures(now.state, words)) is not None
        if now.seat.is_gm and not is_named and words.keyword("all"):
            return PlaceParty(arguments.square(words))
        return cls(arguments.creature(now.state, words).id, arguments.square(words))

    def apply(self, play: RoundsPlay) -> None:
        scene = play.state
        creature, square = scene.creatures[self.who], self.square
        require_room(memory.as_expected(scene, play.seat), creature, square)
        if not play.seat.is_gm:
            turn, actor = requirements.own_turn(scene, play.seat)
            feet = grid.distance(space.body(creature), space.body(creature, square))
            if actor is not creature or turn.done or feet > FEET_A_SQUARE:
                raise Refusal("map.only_a_nudge")
            require_room(scene, creature, square)
            _require_no_wall_between(scene, creature, square)
            turn.done.append("place")
        creature.at = square
        space.fit_in(scene, creature)
        space.open_doors_under(scene, creature)
        discovery.slip_away(scene, creature)
        discovery.lose_the_covered(play, creature)
        memory.look_around(scene, creature)
        tell_of(play, "gm.placed", creature, square=written(square))
        holds.end_the_parted(play, creature)
        zones.settle(play)


class PlaceParty(Override, tag="place.all"):
    """Puts the characters together, on a square and around it."""

    access = "gm"
    square: Square

    def apply(self, play: RoundsPlay) -> None:
        scene = play.state
        party = [hero for hero in scene.party if hero.here]
        require_room(scene, scene.party[0], self.square)
        assert scene.map
        present = [one for one in scene.monsters if one.here and not one.dead]
        taken = {square for one in present for square in space.body(one).squares}
        free = (square for square in grid.around(scene.map, self.square) if square not in taken)
        for hero in party:
            if not (square := next(free, None)):
                raise Refusal("map.no_room_there", square=written(self.square))
            Place(hero.id, square).apply(play)


def _require_no_wall_between(scene: Scene, creature: Creature, square: Square) -> None:
    """Refuse a square beyond a thin wall.

    Free walls and doors take up no square, so the next square may be in another room.
    """
    if scene.map and (barriers := scene.map.barriers):
        shut = grid.Map(scene.map.rows, barriers)
        if square not in grid.Routes(shut, space.body(creature), limit=FEET_A_SQUARE).reached:
            raise Refusal("move.no_way", square=written(square))


class _OnAPair(Override):
    """Names two creatures: for cover and sight, the observer and then the target."""

    access = "gm"
    pair: tuple[str, str]

    def creatures(self, scene: Scene) -> tuple[Creature, Creature]:
        return scene.creatures[self.pair[0]], scene.creatures[self.pair[1]]


def _read_pair(scene: Scene, words: Words) -> tuple[str, str]:
    one = arguments.creature(scene, words)
    others = (other for other in scene.creatures.values() if other is not one)
    return one.id, arguments.creature(scene, words, others).id


class SetDistance(_OnAPair, tag="distance"):
    feet: int

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        return cls(_read_pair(now.state, words), arguments.feet(words))

    def apply(self, play: RoundsPlay) -> None:
        if play.state.map:
            raise Refusal("map.measures")
        one, other = self.creatures(play.state)
        space.set_distance(play.state, one, other, self.feet)
        tell_of(play, "gm.distance", one, other, feet=self.feet)
        discovery.light_changed(play)
        holds.end_the_parted(play, one)
        zones.settle(play)


class SetCover(_OnAPair, tag="cover"):
    """Rules on cover, one way. It overrides the map until it is cleared (R21)."""

    cover: Cover | None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        pair, covers = _read_pair(now.state, words), words.terms("cover", COVERS)
        return cls(pair, None if words.keyword("clear") else words.pick(phrase("what.cover"), covers))

    def apply(self, play: RoundsPlay) -> None:
        scene = play.state
        observer, target = self.creatures(scene)
        ruled = scene.covers.setdefault(observer.id, {})
        if self.cover:
            ruled[target.id] = self.cover
        else:
            ruled.pop(target.id, None)
        tell_of(
            play, "gm.cover", observer, target, cover=Phrase(f"cover.{space.cover(scene, observer, target)}")
        )
        discovery.lose_the_covered(play, target)


class Reveal(Override):
    access = "gm"
    pair: tuple[str, str] | None = None  # the observer and the target; None is everyone

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        return cls(None if words.keyword("all") else _read_pair(now.state, words))

    def apply(self, play: RoundsPlay) -> None:
        scene = play.state
        if not self.pair:
            sightings = [
                (scene.opponents(target), target)
                for target in scene.creatures.values()
                if target.here and not target.dead
            ]
        else:
            observer, target = (scene.creatures[who] for who in self.pair)
            if observer.is_player == target.is_player:
                observer.lost_allies = [who for who in observer.lost_allies if who != target.id]
                tell_of(play, "gm.reunited", observer, target)
                return
            sightings = [([observer], target)]
        for observers, target in sightings:
            # One behind total cover would be lost again at once, so the players are never told of it.
            seeing = [observer for observer in observers if space.in_sight(scene, observer, target)]
            discovery.discover(play, seeing, target, _BY_THE_GM)
            if blind := [
                observer.label for observer in observers if not space.in_sight(scene, observer, target)
            ]:
                play.tell("gm.no_line_of_sight", to=GM_ONLY, names=blind, target=target.label)


class Conceal(_OnAPair):
    """Has one creature lose another. Party members are lost only in this way (R9)."""

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        return cls(_read_pair(now.state, words))

    def apply(self, play: RoundsPlay) -> None:
        observer, target = self.creatures(play.state)
        if observer.is_player == target.is_player:
            observer.lost_allies = sorted({*observer.lost_allies, target.id})
            tell_of(play, "gm.separated", observer, target)
        elif target.id in observer.discovered:
            discovery.lose(play, observer, target)
        else:
            raise Refusal("gm.not_discovered", name=observer.label, target=target.label)


class Remove(Override):
    access = "gm"
    who: str

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        left = (one for one in now.state.monsters if one.presence != "gone")
        return cls(arguments.creature(now.state, words, left).id)

    def apply(self, play: RoundsPlay) -> None:
        scene = play.state
        monster = scene.creatures[self.who]
        tell_of(play, "gm.removed", monster)
        statuses.stop_concentrating(play, monster)
        monster.presence = "gone"
        pursuit.part_ways(scene, monster)
        zones.settle(play)
        discovery.light_changed(play)
        pursuit.regroup(play)


class Rejoin(Override):
    access = "gm"
    who: str

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        away = (one for one in now.state.creatures.values() if not one.here)
        return cls(arguments.creature(now.state, words, away).id)

    def apply(self, play: RoundsPlay) -> None:
        scene = play.state
        creature = scene.creatures[self.who]
        pursuit.come_back(scene, creature)
        discovery.lose_the_covered(play, creature)
        tell_of(play, "gm.rejoined", creature)


class NewMap(Move):
    """Lays a map of `KIND [WIDTH HEIGHT]`, or none.

    The party moves on, and leaves behind all but its captives.
    """

    access = "leader"
    kind: str
    size: tuple[int, int] | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        kind = words.one_of("rooms", "cave", "blank", "rock", "off")
        width = None if kind == "off" else words.maybe_number(phrase("what.side"), *MAP_SIDES)
        return cls(kind, (width, words.number(phrase("what.side"), *MAP_SIDES)) if width else None)

    def apply(self, play: RoundsPlay) -> None:
        scene = play.state
        requirements.require_between_rounds(scene)
        kind, size, terrain = self.kind, self.size or (), None
        if kind in ("blank", "rock"):
            terrain = grid.blank(*size) if kind == "blank" else grid.solid_rock(*size)
        elif kind != "off":
            seed = str(play.lot("map", 10_000))
            terrain = grid.generate("rooms" if kind == "rooms" else "cave", seed, *size)
        found = scene.found_by_party
        known = [monster.label for monster in scene.threats if monster.id in found]
        if known and not play.seat.is_gm:
            raise Refusal("map.fight_is_on", names=known)
        for monster in scene.monsters:
            if not monster.held_by:
                monster.presence = "gone"
                pursuit.part_ways(scene, monster)
        for hero in scene.party:
            hero.presence = "here"
        zones.leave_behind(play)
        placing.lay_map(play, terrain)
        zones.settle(play)
        if terrain:
            play.tell("gm.new_map", width=terrain.width, height=terrain.height)
        else:
            play.tell("gm.no_map")


MOVES = (Wander, Place, PlaceParty, SetDistance, SetCover, Reveal, Conceal, Remove, Rejoin, NewMap)
