"""Lines and notes that the table plays by itself, worked out one after another and saved together."""

from dataclasses import replace

from tansaku._engine.events import Event
from tansaku._engine.moves import Move
from tansaku._engine.seats import Audience, Seat
from tansaku._store import absences
from tansaku._tables.chat import with_command
from tansaku._tables.context import TableContext
from tansaku._tables.helping import unknown_command
from tansaku._tables.outcomes import Outcome, read_move, worked_out
from tansaku._wording import Phrase, fold


class TurnDraft:
    """Plays on from a referee's position without writing, so that no other table waits for it."""

    def __init__(self, context: TableContext, unsaved_notes: int = 0) -> None:
        self.referee = context.referee  # as the table will stand
        self.journal, self.commands, self.game = context.journal, context.commands, context.game
        self.orders = absences.orders_of(context.journal)
        self.keeps_orders = False  # they are to be saved too
        self.steps: list[Outcome | Event] = []
        self._unsaved_notes = unsaved_notes
        self._recorded: dict[tuple[str, str], str] = {}
        self._saved_ledger = context.referee.world.ledger

    def play_for(self, seat: Seat, move: Move | str) -> None:
        """Play a move or a line for an absent player. A Refusal leaves the draft as it was."""
        world = self.referee.world
        self._recorded |= {(fold(guild), key): value for (guild, key), value in world.records.items()}
        referee = self.referee.copy(replace(world.afresh(), ledger=self._ledger))
        context = TableContext(
            self.journal, referee, self.commands, seat, self.game, unsaved_notes=self._unsaved_notes
        )
        if isinstance(move, str):
            text = self.spelt_out(seat, move)
            if not (command := self.commands.take(words := referee.situation(seat).reader(text))):
                raise unknown_command(words.peek(), context)
            move = read_move(command, words, context)
        else:
            text = move.command()
        self.steps.append(outcome := worked_out(move, text, context))
        self._unsaved_notes += len(outcome.notes)
        if outcome.is_a_line:
            self.referee = referee

    def spelt_out(self, seat: Seat, line: str) -> str:
        """Return a planned line with its command in front, as `choose 1` for `1`."""
        return with_command(line, self.commands, self.game, self.referee.situation(seat))

    def note(self, what: Phrase, to: Audience, *, is_call: bool = False) -> None:
        """Add to the log something that belongs to no line."""
        self.steps.append(Event(what, audience=to, kind="chat", is_call=is_call))
        self._unsaved_notes += 1

    def _ledger(self, guild: str, key: str) -> str | None:
        return self._recorded.get((fold(guild), key)) or self._saved_ledger(guild, key)
