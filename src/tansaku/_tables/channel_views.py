"""What a channel, as in Discord, needs of a seat: the log in steps, whom the table waits for, and moves."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from tansaku._engine.events import Event
from tansaku._engine.referee import Referee
from tansaku._engine.seats import Seat
from tansaku._store import absences
from tansaku._store.journal import Journal
from tansaku._tables import stamps
from tansaku._tables.context import TableContext
from tansaku._tables.deadlines import due_from_now
from tansaku._tables.helping import words_shown
from tansaku._tables.log_views import LogEntry, log_entry
from tansaku._tables.waits import Wait, wait_for
from tansaku._wording import Voice

_REWINDS = ("undo", "redo")


class Step(NamedTuple):
    """Holds what a seat saw of one line, or one entry that belongs to none."""

    entries: list[LogEntry]
    is_chat: bool
    is_call: bool  # whoever is awaited is to be called again


class Offer(NamedTuple):
    """Holds a legal move, with the words that the reader would type for it."""

    id: str
    words: tuple[str, ...]
    label: str


def steps_after(journal: Journal, after: int, seat: Seat, told: Sequence[Seat], voice: Voice) -> list[Step]:
    steps = journal.steps(after)
    redos = takewhile(lambda step: step[0].kind == "redo", reversed(steps))
    for redo, back in zip(redos, journal.lines_backwards(), strict=False):
        if back not in steps:  # its events are from before `after`
            redo += back

    def is_news(event: Event) -> bool:
        return seat.sees(event.audience) and not any(other.sees(event.audience) for other in told)

    seen = filter(None, (list(filter(is_news, step)) for step in steps))
    return [
        Step(
            [log_entry(one, voice) for one in step],
            step[0].kind == "chat",
            step[0].is_call or step[0].kind in _REWINDS,
        )
        for step in seen
    ]


def wait_with_deadline(journal: Journal, referee: Referee[Any, Any], seat: Seat) -> Wait:
    wait = wait_for(referee, seat)
    if not (wait.who and (deadline := absences.orders_of(journal).deadline)):
        return wait
    # The clock may be that of a secret prompt. The turn's own then starts no sooner than now.
    clock = absences.clock_of(journal)
    return wait._replace(due=clock.due if clock and clock.wait == wait.key else due_from_now(deadline))


def offers(context: TableContext, voice: Voice) -> list[Offer]:
    referee, now = context.referee, context.referee.situation(context.seat)
    return [
        Offer(
            stamps.of_move(referee, move),
            tuple(map(voice, words_shown(move, context))),
            voice(move.label(now)),
        )
        for move in referee.legal_moves(context.seat)
    ]
