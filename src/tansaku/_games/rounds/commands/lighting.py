"""`light` and `torch`: the GM sets the light, and creatures carry their own (R22)."""

from typing import Self, get_args

from msgspec.structs import replace

from tansaku._engine.moves import Move, Override
from tansaku._engine.seats import GM_ONLY
from tansaku._engine.words import Words
from tansaku._games.rounds import grid
from tansaku._games.rounds.commands import arguments, requirements
from tansaku._games.rounds.commands.arguments import Now
from tansaku._games.rounds.content.terms import LIGHTS, Light, Square
from tansaku._games.rounds.grid.maps import MOST_LAMPS
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import discovery, memory, pursuit
from tansaku._games.rounds.rules.light import flames
from tansaku._games.rounds.rules.light.sources import FLAMES
from tansaku._games.rounds.rules.possessions import FlameKind
from tansaku._games.rounds.rules.secrets import tell_of
from tansaku._games.rounds.rules.state import RoundsPlay, Scene
from tansaku._games.rounds.rules.time import budget, turn_lines
from tansaku._wording import Atom, Forbidden, Phrase, Refusal, phrase


def _is_being_set_up(scene: Scene) -> bool:
    """Return whether no round has begun on this map, so that a change of its light was always so."""
    return scene.round == scene.laid_after


class SetLight(Override, tag="light"):
    """Sets the scene's light, which every square has that is not painted. With no GM, the leader may."""

    access = "leader"
    level: Light

    @classmethod
    def read(cls, words: Words, now: Now) -> Move:
        levels = words.terms("light_level", LIGHTS[::-1])
        if not arguments.maybe_square(words.copy()):
            return cls(words.pick(phrase("what.light"), levels))
        squares = arguments.squares(now.state, words)
        if words.maybe(words.terms("flame", ["torch"])):
            return HangLamps(squares)
        return PaintLight(
            squares, None if words.keyword("clear") else words.pick(phrase("what.light"), levels)
        )

    def apply(self, play: RoundsPlay) -> None:
        if not play.seat.is_gm and play.state.rules.enemy_turns == "gm":
            raise Forbidden("seat.gm_only", command="light")
        for hero in play.state.party if _is_being_set_up(play.state) else ():
            hero.explored = ""
        play.state.light = self.level
        play.tell("light.set", level=Phrase(f"light_level.{self.level}"))
        discovery.light_changed(play, surely=True)


class PaintLight(Override, tag="light.squares"):
    """Gives squares a light of their own. With none, they go back to the scene's and lose their lamps."""

    access = "gm"
    squares: list[Square]
    level: Light | None

    def apply(self, play: RoundsPlay) -> None:
        scene, terrain = play.state, play.state.map
        assert terrain
        if _is_being_set_up(scene):  # the players are not told, so only what they see may change
            memory.forget_the_view(scene)
        stroke = grid.Region.of(terrain.width, self.squares)
        own = {
            level: grid.Region.parse(terrain.width, scene.painted.get(level, "")) - stroke for level in LIGHTS
        }
        if self.level:
            own[self.level] |= stroke
            play.tell(
                "light.painted",
                to=GM_ONLY,
                count=len(self.squares),
                level=Phrase(f"light_level.{self.level}"),
            )
        else:
            scene.map = replace(terrain, lamps=tuple(lamp for lamp in terrain.lamps if lamp.at not in stroke))
            play.tell("light.cleared", to=GM_ONLY, count=len(self.squares))
        scene.painted = {level: str(region) for level, region in own.items() if region}
        discovery.light_changed(play, surely=True)


class HangLamps(Override, tag="light.lamps"):
    """Puts a torch that never burns down on each of some squares."""

    access = "gm"
    squares: list[Square]

    def apply(self, play: RoundsPlay) -> None:
        scene, torch = play.state, FLAMES["torch"]
        assert scene.map
        lamps = [lamp for lamp in scene.map.lamps if lamp.at not in self.squares]
        lamps += [grid.Lamp(square, torch.bright, torch.reach) for square in self.squares]
        if len(lamps) > MOST_LAMPS:
            raise Refusal("light.too_many", most=MOST_LAMPS)
        scene.map = replace(scene.map, lamps=tuple(lamps))
        play.tell("light.hung", to=GM_ONLY, count=len(self.squares))
        discovery.light_changed(play)


class Torch(Move):
    """Lights a flame, which takes the action, or nothing between rounds."""

    who: str
    kind: FlameKind = "torch"

    @classmethod
    def read(cls, words: Words, now: Now) -> Move:
        bearer = requirements.read_own(words, now.state)
        if square := arguments.maybe_square(words):
            return PointBeam(bearer.id, square)
        if word := words.keyword("off", "douse", "hood"):
            return Hood(bearer.id) if word == "hood" else Douse(bearer.id)
        named: FlameKind | None = words.maybe(words.terms("flame", get_args(FlameKind)))
        return cls.for_bearer(bearer, named)

    @classmethod
    def for_bearer(cls, bearer: Creature, kind: FlameKind | None = None) -> Self:
        return cls(bearer.id, kind or (bearer.flame.kind if bearer.flame else "torch"))

    def arguments(self, now: Now) -> list[Atom]:
        return [arguments.handle(now, self.who)]

    def label(self, now: Now) -> Atom:
        name, flame = now.state.creatures[self.who].label, flames.name_of(self.kind)
        return Phrase(
            "action.kindle_in_turn" if now.state.turn else "action.kindle", {"name": name, "flame": flame}
        )

    def apply(self, play: RoundsPlay) -> None:
        flames.kindle(play, _handling(play, self.who, action=True), self.kind)


class Douse(Move, tag="torch.off"):
    who: str

    def arguments(self, now: Now) -> list[Atom]:
        return [arguments.handle(now, self.who), Phrase("keyword.douse")]

    def label(self, now: Now) -> Atom:
        bearer = now.state.creatures[self.who]
        assert bearer.flame
        return phrase("action.douse", name=bearer.label, flame=flames.name_of(bearer.flame.kind))

    def apply(self, play: RoundsPlay) -> None:
        _require_alight(play.state, self.who)
        flames.douse(play, _handling(play, self.who, action=False))
        pursuit.regroup(play)


class Hood(Move, tag="torch.hood"):
    """Lowers or raises a lantern's hood, which takes the action."""

    who: str

    def apply(self, play: RoundsPlay) -> None:
        _require_alight(play.state, self.who, "lantern")
        bearer = _handling(play, self.who, action=True)
        assert bearer.flame
        bearer.flame.hooded = not bearer.flame.hooded
        tell_of(play, "light.hooded" if bearer.flame.hooded else "light.unhooded", bearer)
        discovery.light_changed(play)


class PointBeam(Move, tag="torch.beam"):
    """Turns a bullseye lantern toward a square. As its bearer walks, it points ahead."""

    who: str
    square: Square

    def apply(self, play: RoundsPlay) -> None:
        _require_alight(play.state, self.who, "bullseye")
        bearer, (x, y) = _handling(play, self.who, action=False), self.square
        if not (bearer.at and bearer.flame):
            raise Refusal("map.none")
        if self.square == bearer.at:
            raise Refusal("aim.own_square", power=flames.name_of("bullseye"))
        bearer.flame.heading = x - bearer.at[0], y - bearer.at[1]
        tell_of(play, "light.pointed", bearer, x=x, y=y)
        discovery.light_changed(play)


def _require_alight(scene: Scene, who: str, kind: FlameKind | None = None) -> None:
    bearer = scene.creatures[who]
    if not (bearer.flame and bearer.flame.lit):
        raise Refusal("light.none_alight", name=bearer.label)
    if kind and bearer.flame.kind != kind:
        raise Refusal("light.needs", name=bearer.label, flame=flames.name_of(kind))


def _handling(play: RoundsPlay, who: str, *, action: bool) -> Creature:
    """Return a bearer that may handle its flame now, and spend what that takes. The GM always may."""
    scene, bearer = play.state, requirements.own_creature(play, who)
    is_own_turn = scene.actor is bearer
    if play.seat.is_gm and not is_own_turn:
        return bearer
    if not bearer.able:
        raise Refusal("cast.unable", name=bearer.label)
    if scene.turn and not is_own_turn:
        raise Refusal("turn.not_yours")
    if scene.turn:
        turn_lines.declare(play)
        scene.turn.done.append("torch")
        if action:
            budget.spend_action(scene.turn)
    return bearer


MOVES = (SetLight, PaintLight, HangLamps, Torch, Douse, Hood, PointBeam)
