"""Reads a move and works out what comes of it, before anything is saved."""

from collections.abc import Sequence
from typing import NamedTuple

from tansaku._engine.display import Block
from tansaku._engine.events import Event
from tansaku._engine.moves import Move, Question
from tansaku._engine.words import Words
from tansaku._tables.chat import ChangeBars, RollDice, Say, Whisper
from tansaku._tables.context import TableContext
from tansaku._tables.helping import Help
from tansaku._tables.order_moves import ORDER_MOVES
from tansaku._tables.questions import Copy, ShowLog, ShowOdds, ShowStatus, Why
from tansaku._tables.undoing import Redo, Undo

# These take a TableContext, where a game's moves take a Play.
TABLE_MOVES = (
    *(Say, Whisper, RollDice, ChangeBars),
    *(Undo, Redo, Help, Why, Copy, ShowLog, ShowStatus, ShowOdds),
    *ORDER_MOVES,
)
WRITING_MOVES = (Undo, Redo, *ORDER_MOVES)  # they change the save themselves


class Outcome(NamedTuple):
    """Holds a move that has been worked out, and is yet to be saved."""

    move: Move
    text: str
    context: TableContext
    blocks: Sequence[Block] = ()
    notes: Sequence[Event] = ()  # that belong to no line
    is_a_line: bool = False  # the context's referee has the position after it


def read_move(command: type[Move], words: Words, context: TableContext) -> Move:
    if command in TABLE_MOVES:
        return words.read_all(lambda words: command.read(words, context))
    return context.referee.read(command, words)


def worked_out(move: Move, text: str, context: TableContext) -> Outcome:
    """Carry out as much of a move as writes nothing."""
    if isinstance(move, WRITING_MOVES):
        return Outcome(move, text, context)
    if isinstance(move, TABLE_MOVES):
        return at_the_table(move, text, context)
    if isinstance(move, Question):
        return Outcome(move, text, context, context.referee.inquire(move, context.seat))
    context.referee.apply(move, context.seat, text)
    return Outcome(move, text, context, is_a_line=True)


def at_the_table(move: Move, text: str, context: TableContext) -> Outcome:
    """Carry out one of the table's own moves, and then any of the game's that it asks for."""
    referee, blocks = context.referee, move.apply(context) or []
    notes, referee.world.events = referee.world.events, []
    if context.then:
        referee.apply(context.then, context.seat, text)
    return Outcome(move, text, context, blocks, notes, is_a_line=bool(context.then))
