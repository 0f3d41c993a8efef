"""Plays the turns that were given in advance, a line at a time, from their own character's seat."""

from typing import TYPE_CHECKING, Any

from tansaku._engine.answering import Choose
from tansaku._engine.common_moves import Auto
from tansaku._engine.events import Event
from tansaku._engine.moves import Move
from tansaku._engine.prompts import Prompt
from tansaku._engine.referee import Referee
from tansaku._engine.seats import GM, Seat
from tansaku._store import absences
from tansaku._store.absences import Orders, Plan
from tansaku._tables.order_moves import keepers_of, written
from tansaku._tables.waits import known_actor, turn_key
from tansaku._wording import Phrase, Refusal, Unavailable, phrase

if TYPE_CHECKING:
    from tansaku._tables.table import Table

_MOST_LINES = 300  # for all the plans that one line sets off


def play_plans(table: "Table", orders: Orders) -> list[Event]:
    """Play on for as long as the table waits for a character with a plan. The caller holds a transaction."""
    if not orders.plans:
        return []
    events: list[Event] = []
    for _ in range(_MOST_LINES):
        now = (referee := table.now()).situation(GM)
        _bring_up_to_date(table, referee, orders)
        actor = known_actor(now) or ""
        if not (plan := orders.plans.get(actor)) or plan.not_in:
            break
        try:
            if (played := _play_step(table, referee, Seat("player", actor), plan)) is None:
                break
            plan.begun_in = turn_key(now)
            events += played
        except Unavailable:
            raise
        except Refusal as refusal:
            if plan.is_standing and plan.lines:
                del plan.lines[0]
            else:
                del orders.plans[actor]
                events += table.note(_stopped(actor, plan, refusal.reason), keepers_of(actor))
    absences.keep_orders(table.journal, orders)
    return events


def hold_plans(table: "Table", orders: Orders) -> None:
    """Give the present turn back to its player, after an undo or a redo."""
    if not orders.plans:
        return
    now = table.now().situation(GM)
    orders.plans = {name: plan for name, plan in orders.plans.items() if not plan.begun_in}
    if plan := orders.plans.get(known_actor(now) or ""):
        plan.not_in = turn_key(now)
    absences.keep_orders(table.journal, orders)


def answer_unasked(prompt: Prompt) -> Move:
    """Return the answer for someone who is away: what Enter would give, or else the built-in player's."""
    return Choose(prompt.default) if prompt.default else Auto()


def _bring_up_to_date(table: "Table", referee: Referee[Any, Any], orders: Orders) -> None:
    """Drop the plans whose turn is over. What a character loses track of is new when found again."""
    turn, characters = turn_key(referee.situation(GM)), table.game.characters(referee.state)
    for name, plan in list(orders.plans.items()):
        if name not in characters or plan.begun_in not in ("", turn):
            del orders.plans[name]
            continue
        plan.not_in = plan.not_in if plan.not_in == turn else ""
        plan.known = sorted(table.game.discoveries(referee.state, Seat("player", name)) & {*plan.known})


def _play_step(table: "Table", referee: Referee[Any, Any], seat: Seat, plan: Plan) -> list[Event] | None:
    """Play a plan's next line or answer. Return None if somebody has to answer a prompt first."""
    if not plan.is_standing and table.game.discoveries(referee.state, seat) - {*plan.known}:
        raise Refusal("plan.discovered")
    prompt = referee.position.prompt
    command = table.commands.named(plan.lines[0].split()[0]) if plan.lines else None
    notes = [] if plan.begun_in else [Event(phrase("plan.played", name=seat.character))]
    if prompt and not (prompt.who == [seat.character] or (prompt.each and seat.character in prompt.who)):
        return None
    if command is Auto:  # it stays, since it stops at each prompt
        return table.play_for(seat, Auto(), notes)
    if prompt:
        if command is Choose and _fits(table, referee, seat, plan.lines[0]):
            return table.play_for(seat, plan.lines.pop(0), notes)
        return (
            table.play_for(seat, answer_unasked(prompt), notes)
            if prompt.default or plan.is_standing
            else None
        )
    if command is Choose:  # the question that it was meant for did not come
        del plan.lines[0]
        return _play_step(table, referee, seat, plan)
    if not plan.lines:
        if not (table.game.end_turn or plan.is_standing):
            raise Refusal("plan.ran_out")
        return table.play_for(seat, table.game.end_turn or Auto(), notes)
    events = table.play_for(seat, plan.lines[0], notes)
    del plan.lines[0]
    return events


def _fits(table: "Table", referee: Referee[Any, Any], seat: Seat, line: str) -> bool:
    """Return whether a planned answer is one to the prompt at hand."""
    table.commands.take(words := referee.situation(seat).reader(line))
    try:
        answer = referee.read(Choose, words)
        return isinstance(answer, Choose) and bool(answer.answers(referee.position.prompt, seat))
    except Refusal:
        return False


def _stopped(name: str, plan: Plan, reason: Phrase) -> Phrase:
    if not plan.lines:
        return phrase("plan.stopped", name=name, reason=reason)
    return phrase("plan.stopped_before", name=name, reason=reason, lines=written(plan.lines))
