"""Plays the turns that were given in advance, a line at a time, from their own character's seat."""

from tansaku._engine.answering import Choose
from tansaku._engine.common_moves import Auto
from tansaku._engine.moves import Move
from tansaku._engine.prompts import Prompt
from tansaku._engine.seats import GM, Seat
from tansaku._store.absences import Playing
from tansaku._tables.order_moves import keepers_of, written
from tansaku._tables.turn_drafts import TurnDraft
from tansaku._tables.waits import known_actor, turn_key
from tansaku._wording import Phrase, Refusal, Unavailable, phrase

_MOST_LINES = 300  # for all the plans that one line sets off


def play_plans(draft: TurnDraft) -> None:
    """Play on for as long as the table waits for a character with a plan."""
    orders = draft.orders
    if not (orders.plans or orders.playing):
        return
    draft.keeps_orders = True
    for _ in range(_MOST_LINES):
        _follow_the_turn(draft)
        if not (playing := orders.playing):
            return
        try:
            if not _play_step(draft, playing):
                return
        except Unavailable:
            raise
        except Refusal as refusal:
            if playing.is_standing and playing.lines:
                del playing.lines[0]
            else:
                orders.playing = None
                _stop(draft, playing.who, playing.lines, refusal.reason)


def hold_plans(draft: TurnDraft) -> None:
    """Give the present turn back to its player, after an undo or a redo."""
    orders = draft.orders
    if not (orders.plans or orders.playing):
        return
    draft.keeps_orders = True
    now, playing, orders.playing = draft.referee.situation(GM), orders.playing, None
    if plan := orders.plans.get(known_actor(now) or ""):
        plan.not_in = turn_key(now)
    if playing:
        _stop(draft, playing.who, playing.lines, phrase("plan.undone"))


def answer_unasked(prompt: Prompt) -> Move:
    """Return the answer for someone who is away: what Enter would give, or else the built-in player's."""
    return Choose(prompt.default) if prompt.default else Auto()


def _follow_the_turn(draft: TurnDraft) -> None:
    """End the plan whose turn is over, and begin the one whose turn has come."""
    now, orders = draft.referee.situation(GM), draft.orders
    turn, actor = turn_key(now), known_actor(now) or ""
    if (playing := orders.playing) and playing.turn != turn:
        orders.playing = None
        left = [line for line in playing.lines if _command_of(draft, playing.who, line) not in (Auto, Choose)]
        if left and not playing.is_standing:
            _stop(draft, playing.who, left, phrase("plan.turn_over"))
    for name, plan in list(orders.plans.items()):
        if name not in now.characters or name in now.state.delegated:
            del orders.plans[name]
            _stop(draft, name, plan.lines, phrase("plan.not_played_by_hand"))
            continue
        plan.not_in = plan.not_in if plan.not_in == turn else ""
        # What its character loses track of is new when it is found again.
        plan.known = sorted(draft.game.discoveries(now.state, Seat("player", name)) & {*plan.known})
    if not orders.playing and (due := orders.plans.get(actor)) and not due.not_in:
        del orders.plans[actor]
        orders.playing = Playing(actor, turn, due.lines, due.known)
        draft.note(phrase("plan.played", name=actor), keepers_of(actor))


def _play_step(draft: TurnDraft, playing: Playing) -> bool:
    """Play a plan's next line or answer. Return False if somebody has to answer a prompt first."""
    seat, lines, prompt = Seat("player", playing.who), playing.lines, draft.referee.position.prompt
    if not playing.is_standing and draft.game.discoveries(draft.referee.state, seat) - {*playing.known}:
        raise Refusal("plan.discovered")
    if prompt and not (prompt.who == [playing.who] or (prompt.each and playing.who in prompt.who)):
        return False
    command = _command_of(draft, playing.who, lines[0]) if lines else None
    if command is Auto:  # it stays, since it stops at each prompt
        draft.play_for(seat, Auto())
    elif prompt:
        if command is Choose and _fits(draft, seat, lines[0]):
            draft.play_for(seat, lines.pop(0))
        elif prompt.default or playing.is_standing:
            draft.play_for(seat, answer_unasked(prompt))
        else:
            return False
    elif lines:
        if command is not Choose:  # if it is, its question did not come
            draft.play_for(seat, lines[0])
        del lines[0]
    elif draft.game.end_turn or playing.is_standing:
        draft.play_for(seat, draft.game.end_turn or Auto())
    else:
        raise Refusal("plan.ran_out")
    return True


def _command_of(draft: TurnDraft, who: str, line: str) -> type[Move] | None:
    return draft.commands.named(draft.spelt_out(Seat("player", who), line).split()[0])


def _fits(draft: TurnDraft, seat: Seat, line: str) -> bool:
    """Return whether a planned answer is one to the prompt at hand."""
    referee = draft.referee
    draft.commands.take(words := referee.situation(seat).reader(draft.spelt_out(seat, line)))
    try:
        answer = referee.read(Choose, words)
        return isinstance(answer, Choose) and bool(answer.answers(referee.position.prompt, seat))
    except Refusal:
        return False


def _stop(draft: TurnDraft, who: str, left: list[str], reason: Phrase) -> None:
    said = phrase("plan.stopped", name=who, reason=reason)
    draft.note(phrase("plan.left_over", said=said, lines=written(left)) if left else said, keepers_of(who))
