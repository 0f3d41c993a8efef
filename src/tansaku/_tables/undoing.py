"""Undo and redo: one accepted move at a time, announced to all. Only the GM is told which."""

from tansaku._engine.moves import Move
from tansaku._tables.context import TableContext
from tansaku._wording import Refusal, Veiled, phrase


class Undo(Move):
    access = "leader"

    def apply(self, context: TableContext) -> None:
        text = context.journal.undo()
        if text is None:
            raise Refusal("history.nothing_to_undo")
        context.announce("undo", phrase("history.undone", line=Veiled(phrase("history.line", text=text), "")))


class Redo(Move):
    access = "leader"

    def apply(self, context: TableContext) -> None:
        text = context.journal.redo()
        if text is None:
            raise Refusal("history.nothing_to_redo")
        context.announce("redo", phrase("history.redone", line=Veiled(phrase("history.line", text=text), "")))
        context.shown_again = next(context.journal.lines_backwards())
