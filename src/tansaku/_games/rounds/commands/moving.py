"""Moves for searching, moving, fleeing and pursuing."""

from functools import partial
from typing import Self

from msgspec import Struct

from tansaku._engine.seats import Seat
from tansaku._engine.words import Words
from tansaku._games.rounds import grid
from tansaku._games.rounds.commands import arguments
from tansaku._games.rounds.commands.arguments import Now
from tansaku._games.rounds.commands.requirements import TurnMove
from tansaku._games.rounds.content.terms import FEET_A_SQUARE, SKILLS, Square
from tansaku._games.rounds.grid.maps import CLOSED_DOOR, OPEN_DOOR
from tansaku._games.rounds.rules import figures
from tansaku._games.rounds.rules.combat.holds import let_go
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import (
    discovery,
    groping,
    ground,
    memory,
    movement,
    party_chase,
    paths,
    pursuit,
    space,
)
from tansaku._games.rounds.rules.secrets import tell_of
from tansaku._games.rounds.rules.state import RoundsPlay, Scene, Turn
from tansaku._games.rounds.rules.time import budget, turns
from tansaku._wording import Atom, Phrase, Refusal, phrase


class Heading(Struct):
    """Names a way to go by another creature or a square. With no `feet`, it goes as far as it can."""

    toward: bool
    other: str | Square
    feet: int | None = None


class Search(TurnMove):
    active: bool = False

    @classmethod
    def read_for(cls, actor: Creature, words: Words, scene: Scene) -> Self:
        return cls(bool(words.keyword("active")))

    def arguments(self, now: Now) -> list[Atom]:
        return ["active"] if self.active else []

    def label(self, now: Now) -> Atom:
        return phrase("action.search_active") if self.active else phrase("command.search")

    def act(self, play: RoundsPlay, turn: Turn, actor: Creature) -> None:
        if self.active:
            budget.spend_action(turn)
        discovery.search(play, actor, active=self.active)


class Tell(TurnMove):
    def act(self, play: RoundsPlay, turn: Turn, actor: Creature) -> None:
        discovery.share(play, actor)


class Walk(TurnMove, tag="move"):
    """Moves quietly, which leaves the stealth value at passive Stealth (R11)."""

    to: Square | Heading

    @classmethod
    def read_for(cls, actor: Creature, words: Words, scene: Scene) -> Self:
        return cls(_read_course(scene, words, actor))

    def arguments(self, now: Now) -> list[Atom]:
        if not isinstance(self.to, Heading):
            return [paths.written(self.to)]
        other = self.to.other
        named = arguments.handle(now, other) if isinstance(other, str) else paths.written(other)
        return ["toward" if self.to.toward else "away", named]

    def label(self, now: Now) -> Atom:
        scene = now.state
        assert scene.turn and scene.actor and isinstance(self.to, Heading)
        feet = movement.how_far(scene, scene.actor, scene.turn.feet)
        return phrase("action.toward", feet=feet) if self.to.toward else phrase("action.away", feet=feet)

    def act(self, play: RoundsPlay, turn: Turn, actor: Creature) -> None:
        actor.stealth = None
        allowance = movement.allowance_of(turn, actor)
        _travel(play, self.to, turn, actor, allowance)
        turn.feet = allowance.left


class Sneak(TurnMove):
    """Sneaks: an action with a move of its own (R11)."""

    to: Square | Heading | None = None

    @classmethod
    def read_for(cls, actor: Creature, words: Words, scene: Scene) -> Self:
        if words:
            return cls(_read_course(scene, words, actor))
        words.keyword("toward", "away")  # nothing is left to read, but completion offers these
        return cls()

    def act(self, play: RoundsPlay, turn: Turn, actor: Creature) -> None:
        budget.spend_manoeuvre(turn, actor, "sneak")
        if self.to:
            _travel(play, self.to, turn, actor, movement.Allowance(actor, figures.pace(actor)), sneaking=True)
        else:
            discovery.sneak(play, actor)


class Dash(TurnMove):
    def act(self, play: RoundsPlay, turn: Turn, actor: Creature) -> None:
        movement.require_mobile(actor)
        budget.spend_manoeuvre(turn, actor, "dash")
        movement.dash(play, turn, actor)


class Disengage(TurnMove):
    def act(self, play: RoundsPlay, turn: Turn, actor: Creature) -> None:
        budget.spend_manoeuvre(turn, actor, "disengage")
        turn.disengaged = True
        tell_of(play, "move.disengaged", actor)


class Stand(TurnMove):
    def act(self, play: RoundsPlay, turn: Turn, actor: Creature) -> None:
        if not movement.lying_down(actor):
            raise Refusal("move.not_prone", name=actor.label)
        allowance = movement.allowance_of(turn, actor)
        movement.set_out(play, actor, 0, allowance)
        turn.feet = allowance.left


class WorkDoor(TurnMove, tag="door"):
    square: Square | None = None

    @classmethod
    def read_for(cls, actor: Creature, words: Words, scene: Scene) -> Self:
        return cls(arguments.maybe_square(words))

    def arguments(self, now: Now) -> list[Atom]:
        return [paths.written(self.square)] if self.square else []

    def label(self, now: Now) -> Atom:
        scene = now.state
        assert scene.map and scene.actor and self.square
        shut = paths.is_shut(scene.map, scene.actor, self.square)
        return phrase("action.open_door") if shut else phrase("action.close_door")

    def act(self, play: RoundsPlay, turn: Turn, actor: Creature) -> None:
        scene = play.state
        doors = paths.doors_beside(scene, actor)
        square = self.square or next(iter(doors), None)
        if not scene.map or square is None or square not in doors:
            raise Refusal("map.no_door")
        opening = paths.is_shut(scene.map, actor, square)
        if free := grid.doors_around(scene.map, space.body(actor)).get(square):
            scene.map = scene.map.with_doors(free, opened=opening)
        else:
            scene.map = scene.map.with_terrain(square, OPEN_DOOR if opening else CLOSED_DOOR)
        kind = "move.door_opened" if opening else "move.door_closed"
        tell_of(play, kind, actor, square=paths.written(square))
        movement.arrived(play, actor, everyone=True)


class Flee(TurnMove):
    skill: str | None = None  # for the party's flight (R25)

    @classmethod
    def read_for(cls, actor: Creature, words: Words, scene: Scene) -> Self:
        return cls(words.maybe(words.terms("skill", SKILLS)) if scene.rules.chase == "party" else None)

    def act(self, play: RoundsPlay, turn: Turn, actor: Creature) -> None:
        party_chase.name_flight_skill(play.state, actor, self.skill)
        if pursuit.flee(play, turn, actor) and not turn.aside:
            turns.end_turn(play, actor)


class Pursue(TurnMove):
    target: str
    skill: str
    answer: str | None = None  # the fugitive's skill, if the GM names one

    @classmethod
    def read_for(cls, actor: Creature, words: Words, scene: Scene) -> Self:
        fled = [
            one
            for one in scene.creatures.values()
            if one.presence == "fled" and one.is_player != actor.is_player
        ]
        fugitive = words.pick(phrase("what.fugitive"), arguments.creatures(scene, words, fled))
        skill = words.maybe(arguments.skills(words)) or party_chase.usual_skill(scene, actor, fugitive)
        return cls(fugitive.id, skill, words.maybe(arguments.skills(words)) if words.seat.is_gm else None)

    def act(self, play: RoundsPlay, turn: Turn, actor: Creature) -> None:
        fugitive = play.state.creatures[self.target]
        if not pursuit.can_be_pursued(play.state, fugitive):
            raise Refusal("pursuit.next_round", name=fugitive.label)
        movement.require_mobile(actor)
        budget.spend_action(turn)
        if play.state.rules.chase == "single":
            pursuit.pursue(play, actor, fugitive, self.skill, self.answer)
            return
        fugitive.flight_skill = self.answer or fugitive.flight_skill
        if not actor.is_player:
            party_chase.outrun(play, actor, self.skill)
            return
        party_chase.join(play, actor, fugitive, self.skill)
        if not any(one.is_player and one.able for one in turns.still_to_come(play.state)):
            party_chase.settle(play, fugitive)

    def arguments(self, now: Now) -> list[Atom]:
        return [arguments.handle(now, self.target), Phrase(f"skill.{self.skill}")]


def _read_course(scene: Scene, words: Words, mover: Creature) -> Square | Heading:
    """Read `X,Y` or `toward|away WHO|X,Y [FT]`."""
    if square := arguments.maybe_square(words):
        return square
    toward = words.one_of("toward", "away") == "toward"
    others = scene.allies(mover) + scene.opponents(mover)
    is_creature = words.copy().maybe(arguments.creatures(scene, words, others))
    square = None if is_creature else arguments.maybe_square(words)
    other = square or arguments.creature(scene, words, others).id
    return Heading(toward, other, arguments.feet(words) if words else None)


def _travel(
    play: RoundsPlay,
    to: Square | Heading,
    turn: Turn,
    mover: Creature,
    allowance: movement.Allowance,
    *,
    sneaking: bool = False,
) -> None:
    scene = play.state
    movement.require_mobile(mover)
    for source in ground.dreaded(scene, mover):
        if isinstance(to, Heading) and to.toward and to.other == source.id:
            raise Refusal("move.afraid", name=mover.label, target=source.label)
    if scene.map:
        plan = partial(_path, play.seat, to)
        most = _stride(scene, mover, to, allowance.left)
        path = planned = plan(scene, mover, most)
        feet = sum(paths.Ways(memory.as_expected(scene, play.seat), mover).step_costs(path))
        if not play.seat.is_gm:
            tried = groping.feel_way(scene, mover, planned, most, plan)
            path = paths.Ways(scene, mover).cut_short(tried, most)
    elif isinstance(to, Heading) and isinstance(to.other, str):
        other = scene.creatures[to.other]
        if not to.toward and other.held_by == mover.id:
            let_go(play, mover)
        feet = _stride(scene, mover, to, allowance.left)
        if to.toward and (feet := min(feet, space.distance(scene, mover, other) - FEET_A_SQUARE)) <= 0:
            raise Refusal("move.no_nearer", name=other.label)
        change = -feet if to.toward else feet
    else:
        raise Refusal("map.none")
    movement.set_out(play, mover, feet, allowance)
    if sneaking:
        discovery.sneak(play, mover)
    if scene.map:
        is_blocked = not isinstance(to, Heading) and path[-1:] != planned[-1:]
        if movement.walk(play, turn, mover, path, allowance) and (is_blocked or not path):
            tell_of(play, "move.blocked", mover)
    else:
        movement.close_or_open(play, turn, mover, other, change, allowance)


def _stride(scene: Scene, mover: Creature, to: Square | Heading, allowance: int) -> int:
    """Return the feet that a move may cover."""
    if not isinstance(to, Heading):
        return movement.how_far(scene, mover, allowance)
    if not (feet := movement.how_far(scene, mover, allowance) if to.feet is None else to.feet):
        raise Refusal("move.no_movement")
    return feet


def _path(seat: Seat, to: Square | Heading, scene: Scene, mover: Creature, feet: int) -> list[Square]:
    """Return a path by the map as the seat knows it, so that no refusal tells what it has not seen."""
    if not isinstance(to, Heading):
        ways = paths.Ways(memory.as_expected(scene, seat, wary=True), mover)
        if not (seat.is_gm or ways.choice_for(to, feet)):
            ways = paths.Ways(memory.as_expected(scene, seat), mover)
        return ways.to(to, feet)
    if isinstance(to.other, str):
        goal, name = space.body(scene.creatures[to.other]), scene.creatures[to.other].label
    else:
        goal, name = grid.Body(to.other), paths.written(to.other)
    ways = paths.Ways(memory.as_expected(scene, seat), mover)
    if not (path := (ways.toward if to.toward else ways.away_from)(goal, feet)):
        raise Refusal("move.no_nearer" if to.toward else "move.no_farther", name=name)
    return path


MOVES = (Search, Tell, Walk, Sneak, Dash, Disengage, Stand, WorkDoor, Flee, Pursue)
