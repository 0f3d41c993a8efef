"""Turns that the GM plays outside the order, so that it never stops for a hidden monster (R23)."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from random import Random

from tansaku._dice import Dice
from tansaku._engine.codec import clone, plain
from tansaku._engine.common_moves import Auto, commands_of
from tansaku._engine.events import Mark, Roll
from tansaku._engine.moves import Move
from tansaku._engine.play import Roller
from tansaku._engine.prompts import Answer, Prompt
from tansaku._engine.seats import EVERYONE, GM, GM_ONLY, LEADER, Audience
from tansaku._engine.simulation import Simulation
from tansaku._games.rounds.content.schema import Content
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import memory
from tansaku._games.rounds.rules.lasting import zones
from tansaku._games.rounds.rules.lasting.durations import takes_turns
from tansaku._games.rounds.rules.secrets import is_played_between, is_secret
from tansaku._games.rounds.rules.state import HeldLine, RoundsPlay, Scene, Turn
from tansaku._games.rounds.rules.time import budget, turn_effects
from tansaku._wording import Refusal, Text, Value

MOST_HELD = 12  # lines, for one monster


def is_left_out(scene: Scene, creature: Creature) -> bool:
    """Return whether the order passes over a creature.

    A round in which no player takes a turn would be over before the GM could do anything. It then stops for
    a monster that they have fled from, or for any if they have all handed their characters over.
    """
    if not (is_played_between(scene) and is_secret(scene, creature)):
        return False
    if acting := [hero.id for hero in scene.party if takes_turns(hero)]:
        return not set(acting).issubset(scene.delegated)
    return creature.id not in scene.found_by_party


def turn_of(scene: Scene, creature: Creature) -> Turn | None:
    """Return what the GM can still play of a monster's turn outside the order."""
    if not (scene.turn and takes_turns(creature)) or (scene.actor is creature and not scene.turn.aside):
        return None
    if creature.id not in scene.opened and is_left_out(scene, creature):
        return _new_turn(creature)
    return scene.asides.get(creature.id)


def _new_turn(creature: Creature) -> Turn:
    turn = budget.new_turn(creature)
    turn.aside = True
    return turn


@contextmanager
def playing(play: RoundsPlay, creature: Creature) -> Iterator[Turn]:
    """Make a monster's own turn the scene's for a while, in the GM's hands. It begins when first played."""
    scene, turn, seat = play.state, play.state.turn, play.seat
    is_new = creature.id not in scene.asides
    scene.turn, play.seat = scene.asides.setdefault(creature.id, _new_turn(creature)), GM
    try:
        if is_new:
            turn_effects.begin(play, creature)
        yield scene.asides[creature.id]
    finally:
        scene.turn, play.seat = turn, seat


class _Rehearsal(Simulation[Scene, Content]):
    """Tries moves on a copy of the scene, and notes whether any player could tell.

    Every die shows its lowest face, or with `lucky` its highest.
    """

    is_watched = True

    def __init__(self, play: RoundsPlay, *, lucky: bool = False) -> None:
        super().__init__(play.game.autopilot, clone(play.state), play.content, Random(0))
        self.game, self._told, self._sight = play.game, False, _in_sight(play.state)
        self._lucky = lucky

    @property
    def has_shown(self) -> bool:
        return self._told or _in_sight(self.state) != self._sight

    def _faces(self, roll_id: str, dice: Dice, by: Roller | None) -> list[int]:
        return [dice.sides if self._lucky else 1] * dice.count

    def tell(self, kind: str, /, *, to: Audience = EVERYONE, mark: Mark | None = None, **args: Value) -> None:
        self._told |= to != GM_ONLY

    def show(self, roll: Roll, *, to: Audience = EVERYONE, mark: Mark | None = None) -> None:
        self._told |= to != GM_ONLY

    def ask(self, make_prompt: Callable[[], Prompt | None]) -> dict[str, Answer]:
        self._told |= make_prompt() is not None
        return super().ask(make_prompt)


def _in_sight(scene: Scene) -> object:
    """Return what each character sees of the map, which a door, a light or a spell's area may change."""
    if not scene.map:
        return None
    view, own = memory.in_view(scene, memory.PARTY), [memory.in_view(scene, hero.id) for hero in scene.party]
    laid = [square for user, one, _ in zones.each(scene) for square in zones.squares(scene, user, one)]
    return own, memory.as_remembered(scene, LEADER), {square for square in laid if square in view.seen}


def _rehearse(play: RoundsPlay, who: str, moves: list[Move], *, lucky: bool = False) -> _Rehearsal:
    rehearsal = _Rehearsal(play, lucky=lucky)
    for move in moves:
        with suppress(Refusal):
            _make(rehearsal, who, move)
    return rehearsal


def _held_for(play: RoundsPlay, who: str) -> list[Move]:
    return [commands_of(play.game).restore(line.move) for line in play.state.held if line.who == who]


def _would_show(play: RoundsPlay, who: str, earlier: list[Move], move: Move) -> bool:
    """Return whether a player could tell of a move after some others. Refuse one that no luck would allow."""
    shown, refusals = [], []
    for lucky in (False, True):
        rehearsal = _rehearse(play, who, earlier, lucky=lucky)
        try:
            _make(rehearsal, who, move)
            shown.append(rehearsal.has_shown)
        except Refusal as refusal:
            refusals.append(refusal)
    if not shown:
        raise refusals[0]
    return any(shown)


def foreseen(play: RoundsPlay, creature: Creature) -> Scene:
    """Return the scene after a monster's held lines, if they hurt as little as they can."""
    scene = _rehearse(play, creature.id, _held_for(play, creature.id)).state
    scene.creatures[creature.id].letter = creature.letter
    return scene


def give(play: RoundsPlay, creature: Creature, move: Move, text: Text) -> None:
    """Make a monster's move now, or hold it if it would show the monster or must follow one that would."""
    if len(own := _held_for(play, creature.id)) >= MOST_HELD:
        raise Refusal("aside.too_many", most=MOST_HELD)
    if not (_would_show(play, creature.id, own, move) or own):
        _make(play, creature.id, move)
        return
    play.state.held.append(HeldLine(creature.id, text, plain(move)))
    play.tell("aside.held", to=GM_ONLY, name=creature.label, line=text)


def _make(play: RoundsPlay, who: str, move: Move) -> None:
    """Make a move in a monster's own turn. `auto` is the rest of that turn."""
    creature = play.state.creatures[who]
    with playing(play, creature):
        if not creature.able:
            raise Refusal("cast.unable", name=creature.label)
        if not isinstance(move, Auto):
            move.apply(play)
        elif not _advised(play, who):
            raise Refusal("aside.spent", name=creature.label)
        while isinstance(move, Auto) and (step := _advised(play, who)):
            step.apply(play)


def _advised(play: RoundsPlay, who: str) -> Move | None:
    move = play.game.autopilot.move(play.state, play.content) if play.state.creatures[who].able else None
    return move if move and move.command() != "end" else None


def carry_out_held(play: RoundsPlay) -> None:
    """Make the held moves. One that has become impossible is dropped, and the GM is told why."""
    scene = play.state
    while scene.held:
        line = scene.held.pop(0)
        move = commands_of(play.game).restore(line.move)
        try:
            _would_show(play, line.who, [], move)  # a refusal may come after something has been spent
            _make(play, line.who, move)
        except Refusal as refusal:
            name = scene.creatures[line.who].label
            play.tell("aside.dropped", to=GM_ONLY, name=name, line=line.text, why=refusal.reason)
