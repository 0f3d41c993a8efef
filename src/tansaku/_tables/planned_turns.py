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
from tansaku._store.absences import Orders, Playing
from tansaku._tables.order_moves import keepers_of, written
from tansaku._tables.waits import known_actor, turn_key
from tansaku._wording import Phrase, Refusal, Unavailable, phrase

if TYPE_CHECKING:
    from tansaku._tables.table import Table

_MOST_LINES = 300  # for all the plans that one line sets off


def play_plans(table: "Table", orders: Orders) -> list[Event]:
    """Play on for as long as the table waits for a character with a plan. The caller holds a transaction."""
    if not (orders.plans or orders.playing):
        return []
    events: list[Event] = []
    for _ in range(_MOST_LINES):
        referee = table.now()
        events += _follow_the_turn(table, referee, orders)
        if not (playing := orders.playing):
            break
        try:
            if (played := _play_step(table, referee, playing)) is None:
                break
            events += played
        except Unavailable:
            raise
        except Refusal as refusal:
            if playing.is_standing and playing.lines:
                del playing.lines[0]
            else:
                orders.playing = None
                events += _stop(table, playing.who, playing.lines, refusal.reason)
    absences.keep_orders(table.journal, orders)
    return events


def hold_plans(table: "Table", orders: Orders) -> list[Event]:
    """Give the present turn back to its player, after an undo or a redo."""
    if not (orders.plans or orders.playing):
        return []
    now, playing, orders.playing = table.now().situation(GM), orders.playing, None
    if plan := orders.plans.get(known_actor(now) or ""):
        plan.not_in = turn_key(now)
    absences.keep_orders(table.journal, orders)
    return _stop(table, playing.who, playing.lines, phrase("plan.undone")) if playing else []


def answer_unasked(prompt: Prompt) -> Move:
    """Return the answer for someone who is away: what Enter would give, or else the built-in player's."""
    return Choose(prompt.default) if prompt.default else Auto()


def _follow_the_turn(table: "Table", referee: Referee[Any, Any], orders: Orders) -> list[Event]:
    """End the plan whose turn is over, and begin the one whose turn has come."""
    now, events = referee.situation(GM), []
    turn, actor = turn_key(now), known_actor(now) or ""
    if (playing := orders.playing) and playing.turn != turn:
        orders.playing = None
        left = [line for line in playing.lines if _command_of(table, line) not in (Auto, Choose)]
        if left and not playing.is_standing:
            events += _stop(table, playing.who, left, phrase("plan.turn_over"))
    for name, plan in list(orders.plans.items()):
        if name not in now.characters or name in now.state.delegated:
            del orders.plans[name]
            events += _stop(table, name, plan.lines, phrase("plan.not_played_by_hand"))
            continue
        plan.not_in = plan.not_in if plan.not_in == turn else ""
        # What its character loses track of is new when it is found again.
        plan.known = sorted(table.game.discoveries(now.state, Seat("player", name)) & {*plan.known})
    if not orders.playing and (due := orders.plans.get(actor)) and not due.not_in:
        del orders.plans[actor]
        orders.playing = Playing(actor, turn, due.lines, due.known)
        events += table.note(phrase("plan.played", name=actor), keepers_of(actor))
    return events


def _play_step(table: "Table", referee: Referee[Any, Any], playing: Playing) -> list[Event] | None:
    """Play a plan's next line or answer. Return None if somebody has to answer a prompt first."""
    seat, lines, prompt = Seat("player", playing.who), playing.lines, referee.position.prompt
    if not playing.is_standing and table.game.discoveries(referee.state, seat) - {*playing.known}:
        raise Refusal("plan.discovered")
    if prompt and not (prompt.who == [playing.who] or (prompt.each and playing.who in prompt.who)):
        return None
    command = _command_of(table, lines[0]) if lines else None
    if command is Auto:  # it stays, since it stops at each prompt
        return table.play_for(seat, Auto())
    if prompt:
        if command is Choose and _fits(table, referee, seat, lines[0]):
            return table.play_for(seat, lines.pop(0))
        return table.play_for(seat, answer_unasked(prompt)) if prompt.default or playing.is_standing else None
    if not lines:
        if not (table.game.end_turn or playing.is_standing):
            raise Refusal("plan.ran_out")
        return table.play_for(seat, table.game.end_turn or Auto())
    events = [] if command is Choose else table.play_for(seat, lines[0])  # its question did not come
    del lines[0]
    return events


def _command_of(table: "Table", line: str) -> type[Move] | None:
    return table.commands.named(line.split()[0])


def _fits(table: "Table", referee: Referee[Any, Any], seat: Seat, line: str) -> bool:
    """Return whether a planned answer is one to the prompt at hand."""
    table.commands.take(words := referee.situation(seat).reader(line))
    try:
        answer = referee.read(Choose, words)
        return isinstance(answer, Choose) and bool(answer.answers(referee.position.prompt, seat))
    except Refusal:
        return False


def _stop(table: "Table", who: str, left: list[str], reason: Phrase) -> list[Event]:
    said = phrase("plan.stopped", name=who, reason=reason)
    return table.note(
        phrase("plan.left_over", said=said, lines=written(left)) if left else said, keepers_of(who)
    )
