"""The deadline's clock: it starts with a character's turn or prompt, reminds, and then plays for them."""

from contextlib import suppress
from time import time
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from tansaku._engine.prompts import Prompt
from tansaku._engine.referee import Referee
from tansaku._engine.seats import EVERYONE, GM, Seat
from tansaku._store import absences
from tansaku._store.absences import Clock, Deadline, Playing
from tansaku._store.database import Database
from tansaku._tables.order_moves import length
from tansaku._tables.planned_turns import answer_unasked, play_plans
from tansaku._tables.turn_drafts import TurnDraft
from tansaku._tables.waits import known_actor, turn_key, wait_for
from tansaku._wording import Refusal, phrase

if TYPE_CHECKING:
    from tansaku._tables.table import Table

_MOST_ANSWERS = 100


def tables_due(database: Database) -> list[int]:
    """List the tables whose reminder or deadline has come."""
    return absences.tables_to_wake(database, time())


def start_clock(table: "Table", deadline: Deadline | None) -> None:
    """Start the clock anew if the table has come to wait for something else."""
    if not deadline:
        return
    wait, clock = wait_for(table.now(), GM), absences.clock_of(table.journal)
    if not wait.who:
        absences.keep_clock(table.journal, None)
    elif not clock or clock.wait != wait.key:
        due = due_from_now(deadline)
        absences.keep_clock(table.journal, Clock(wait.key, due, due - deadline.reminder))


def due_from_now(deadline: Deadline) -> int:
    return int(time()) + deadline.seconds


def keep_time(table: "Table") -> None:
    """Give the reminder, or play for those who are late, if it is time to."""
    if table.id not in tables_due(table.journal.database):
        return

    def work_out(referee: Referee[Any, Any]) -> tuple[TurnDraft, Clock | None]:
        draft = table.draft_from(referee)
        return draft, _after_waking(draft, absences.clock_of(table.journal))

    with table.playing(work_out) as (draft, clock):
        table.save_draft(draft)
        absences.keep_clock(table.journal, clock)
        start_clock(table, draft.orders.deadline)


def _after_waking(draft: TurnDraft, clock: Clock | None) -> Clock | None:
    """Remind or play, and return the clock if it runs on."""
    deadline, now = draft.orders.deadline, int(time())
    if not (clock and deadline) or clock.wake_at > now:  # another process came first
        return clock
    wait, prompt = wait_for(draft.referee, GM), draft.referee.position.prompt
    audience = prompt.audience if prompt else EVERYONE
    if wait.key != clock.wait:
        return None
    if clock.wake_at < clock.due:
        said = phrase("deadline.reminder", names=wait.who, time=length(deadline.reminder))
        draft.note(said, audience, is_call=True)
        # If the host was not running at the time, the players still get the whole of their warning.
        due = max(clock.due, now + deadline.reminder)
        return Clock(clock.wait, due, due)
    draft.note(phrase("deadline.passed", names=wait.who), audience)
    _play_for(draft, wait.who)
    return None


def _play_for(draft: TurnDraft, late: list[str]) -> None:
    """Answer the prompt for these characters, and take the turn if it is one of theirs.

    Their own questions that follow from it are answered too. A decision of the party's gets its own time.
    """
    now, orders = draft.referee.situation(GM), draft.orders
    if (actor := known_actor(now)) and actor in late:
        standing = Playing(actor, turn_key(now), [*orders.standing.get(actor, ["auto"])])
        orders.playing = replace(orders.playing or standing, is_standing=True)
    prompt = now.prompt
    with suppress(Refusal):  # the clock then starts again
        for _ in range(_MOST_ANSWERS if prompt and _is_personal(prompt) else 1):
            if not prompt:
                break
            who = next(who for who in late if who in prompt.who)
            draft.play_for(Seat("player", who), answer_unasked(prompt))
            prompt = draft.referee.position.prompt
            prompt = prompt if prompt and _is_personal(prompt) and {*prompt.who} <= {*late} else None
    play_plans(draft)


def _is_personal(prompt: Prompt) -> bool:
    return len(prompt.who) == 1 or (prompt.each and bool(prompt.who))
