"""Checking that a move is timely and its seat's to make, and the base of the moves of a turn."""

from tansaku._engine.moves import Move
from tansaku._engine.seats import Seat
from tansaku._engine.words import Words
from tansaku._games.rounds.commands import arguments
from tansaku._games.rounds.commands.arguments import Now
from tansaku._games.rounds.rules import figures
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration.pursuit import regroup
from tansaku._games.rounds.rules.state import RoundsPlay, Scene, Turn
from tansaku._games.rounds.rules.time import turn_lines
from tansaku._wording import Forbidden, Refusal


class TurnMove(Move):
    """Describes a move for whoever's turn it is, if they can act."""

    @classmethod
    def read(cls, words: Words, now: Now) -> Move:
        return cls.read_for(_acting(now.state, words.seat)[1], words, now.state)

    @classmethod
    def read_for(cls, actor: Creature, words: Words, scene: Scene) -> Move:
        return cls()

    def apply(self, play: RoundsPlay) -> None:
        turn, actor = _acting(play.state, play.seat)
        turn_lines.declare(play)
        turn.done.append(self.command())
        self.act(play, turn, actor)
        regroup(play)  # R17: any of them may have cleared the scene

    def act(self, play: RoundsPlay, turn: Turn, actor: Creature) -> None:
        raise NotImplementedError


def is_run_by(creature: Creature, seat: Seat) -> bool:
    return seat.is_gm or (creature.is_player and seat.plays(creature.id))


def require_playing(seat: Seat, creature: Creature) -> None:
    if not is_run_by(creature, seat):
        raise Forbidden("seat.not_yours", name=creature.label)


def read_own(words: Words, scene: Scene) -> Creature:
    """Read one of the seat's own creatures. With no name, it is their character, or the one acting."""
    if named := words.maybe(arguments.creatures(scene, words)):
        require_playing(words.seat, named)
        return named
    acting = scene.actor if scene.actor and is_run_by(scene.actor, words.seat) else None
    own = scene.creatures.get(words.seat.character) or acting
    return own or arguments.creature(scene, words, None if words.seat.is_gm else scene.party)


def own_creature(play: RoundsPlay, who: str) -> Creature:
    require_playing(play.seat, creature := play.state.creatures[who])
    return creature


def own_turn(scene: Scene, seat: Seat) -> tuple[Turn, Creature]:
    """Return the turn and its creature. The refusal names nobody: the turn may be a hidden monster's."""
    if not scene.turn:
        raise Refusal("turn.between_rounds")
    actor = scene.creatures[scene.turn.who]
    if not is_run_by(actor, seat):
        raise Forbidden("turn.not_yours")
    return scene.turn, actor


def _acting(scene: Scene, seat: Seat) -> tuple[Turn, Creature]:
    turn, actor = own_turn(scene, seat)
    if not actor.able:
        raise Refusal("turn.unable", name=actor.label)
    return turn, actor


def spend_reaction(creature: Creature) -> None:
    """Spend the round's one reaction (R6)."""
    if not figures.can_react(creature):
        raise Refusal("budget.no_reaction", name=creature.label)
    creature.reacted = True


def living(scene: Scene, ids: list[str]) -> list[Creature]:
    """Return the creatures with these ids, and refuse if any is dead."""
    creatures = [scene.creatures[who] for who in ids]
    if dead := [creature.label for creature in creatures if creature.dead]:
        raise Refusal("gm.dead", names=dead)
    return creatures


def require_between_rounds(scene: Scene) -> None:
    if scene.turn:
        raise Refusal("turn.under_way")


def require_discovered(actor: Creature, target: Creature) -> None:
    """Refuse a target that cannot be attacked. R12: only a discovered target can be attacked."""
    if target.is_player == actor.is_player:
        raise Refusal("target.ally", name=target.label)
    if target.id not in actor.discovered:
        raise Refusal("target.undiscovered", name=actor.label, target=target.label)
    if target.dead or not target.here:
        raise Refusal("target.absent", name=target.label)
