"""Undo and redo: one accepted move at a time, announced to those who saw it. Only the GM is told which."""

from tansaku._engine.events import Event
from tansaku._engine.moves import Move
from tansaku._engine.seats import EVERYONE, LEADER, ONLOOKER, Audience, Seat
from tansaku._tables.context import TableContext
from tansaku._wording import Refusal, Text, Veiled, Voice, phrase


class Undo(Move):
    access = "leader"

    def apply(self, context: TableContext) -> None:
        events = next(context.journal.lines_backwards(), [])
        text = context.journal.undo()
        if text is None:
            raise Refusal("history.nothing_to_undo")
        context.announce(
            "undo", phrase("history.undone", line=_which(text, events, context)), _knowing(events, context)
        )


class Redo(Move):
    access = "leader"

    def apply(self, context: TableContext) -> None:
        text = context.journal.redo()
        if text is None:
            raise Refusal("history.nothing_to_redo")
        context.shown_again = next(context.journal.lines_backwards())
        context.announce(
            "redo",
            phrase("history.redone", line=_which(text, context.shown_again, context)),
            _knowing(context.shown_again, context),
        )


def _knowing(events: list[Event], context: TableContext) -> Audience:
    """Return who could tell that a line was played, by its events or a prompt, and whoever now moves it."""
    before, after = context.referee.position.prompt, context.journal.position().prompt
    shown = [event.audience for event in events]
    shown += [prompt.audience for prompt in (before, after) if prompt and before != after]
    shown.append(context.seat.alone)

    def knows(seat: Seat) -> bool:
        return any(map(seat.sees, shown))

    characters = context.game.characters(context.referee.state)
    knowing = tuple(name for name in characters if knows(Seat("player", name)))
    if knows(ONLOOKER) and len(knowing) == len(characters):
        return EVERYONE
    return Audience(knowing, party=knows(LEADER), leads=None if knows(ONLOOKER) else True)


def _which(text: str, events: list[Event], context: TableContext) -> Veiled:
    """Tell the GM which line is meant.

    A line that a button sent is made of ids, so Japanese gives its command and, in place of any other
    words, the first thing that it did. A headline or a roll says best what that was, and needs no command.
    """
    voice = Voice(context.game.catalogue, "ja", gm=True)
    first, *others = text.split() or [""]
    command = context.commands.named(first)
    parts = [context.commands.word(command.command()).ja] if command else []
    if events and (others or not command):
        if best := next((event for event in events if event.is_headline or event.roll), None):
            parts = [voice(best.roll.title) if best.roll else best.words(voice)]
        else:
            parts.append(events[0].words(voice))
    return Veiled(phrase("history.line", text=Text("：".join(parts).removesuffix("。"), text)), "")
