"""What the table's own moves work on: chat, undo and questions about the log."""

from dataclasses import dataclass, field
from typing import Any

from tansaku._engine.commands import Commands
from tansaku._engine.events import Event, EventKind
from tansaku._engine.moves import Move
from tansaku._engine.referee import Referee
from tansaku._engine.seats import EVERYONE, Audience, Seat
from tansaku._store.journal import Journal
from tansaku._tables.game import AnyGame
from tansaku._wording import Phrase


@dataclass
class TableContext:
    """Takes the place of both the Situation and the Play, for a move that is the table's and no game's."""

    journal: Journal
    referee: Referee[Any, Any]
    commands: Commands
    seat: Seat
    game: AnyGame
    shown_again: list[Event] = field(default_factory=list)  # already in the log
    then: Move | None = None  # the game's move that a chat line asks for, to be made after it
    unsaved_notes: int = 0  # that come before this move's, and that the journal does not yet have

    def announce(
        self, kind: EventKind, what: Phrase, to: Audience = EVERYONE, *, is_call: bool = False
    ) -> None:
        """Add to the log something that undo leaves alone."""
        self.referee.world.events.append(Event(what, audience=to, kind=kind, is_call=is_call))
