"""What one seat is shown of its table at one moment, beside its log."""

from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from tansaku._engine.moves import Move
from tansaku._engine.prompts import ANYONE, Option, Prompt, answerable_by, numbers_of
from tansaku._engine.referee import Referee
from tansaku._engine.rule_set import AnySituation
from tansaku._engine.seats import Seat
from tansaku._tables import stamps
from tansaku._tables.log_views import block_view
from tansaku._tables.order_views import OrdersView, orders_view
from tansaku._tables.present import Present
from tansaku._tables.waits import known_actor
from tansaku._wording import Voice


class OptionView(Struct):
    """Holds one option of a prompt.

    `number` picks it at a terminal, and `blocked` says why it is not open. `by_actor` has the option as it is
    when a named character does it, and `with_extras` its chance with some extras, whose ids are the key.
    Where the extras are targets, `takes` has the usual sets of them.
    """

    id: str
    label: str
    detail: str | None
    chance: float | None
    blocked: str | None
    number: str | None
    by_actor: dict[str, "OptionView"] = {}
    with_extras: dict[str, float] = {}
    takes: tuple[tuple[str, ...], ...] = ()
    takes_amounts: bool = False


class Asked(Struct):
    """Holds the options of one character, or with an empty `who` of the party."""

    who: str
    title: str
    mine: bool
    stand_in: bool
    options: list[OptionView]
    extras: list[OptionView]


class PromptView(Struct):
    """Holds the pending prompt. Send `stamp` with an answer, so that several can answer at once."""

    id: str
    text: str
    stamp: str
    who: list[str]
    each: bool
    default: str | None
    dice: tuple[int, int] | None
    asked: list[Asked]
    notes: list[str]
    aimed: bool = False  # the extras are targets
    amounts: list[OptionView] = []  # the figures that an answer may give

    @property
    def options(self) -> list[OptionView]:
        """Return every option of those asked, once."""
        return list({one.id: one for row in self.asked if not row.stand_in for one in row.options}.values())

    def reads_like(self, other: "PromptView | None") -> bool:
        return other is not None and replace(other, stamp=self.stamp) == self


class LegalMove(Struct, frozen=True):
    """Holds a move that a seat may make. Submit it as it is, or type its `line`."""

    line: str
    words: tuple[str, ...]
    label: str
    id: str


class Chance(Struct):
    id: str
    label: str
    chance: float


class SeatView(Struct):
    role: str
    character: str
    leads: bool


class View(Struct):
    """Holds what a seat knows. `state` is as `tansaku play --json` gives it. `board` is for our own pages."""

    table: str
    game: str
    seat: SeatView
    characters: list[str]
    delegated: list[str]
    stamp: str
    state: dict[str, Any]
    board: dict[str, Any]
    prompt: PromptView | None
    actions: list[LegalMove]  # the legal moves, less the answers that `prompt` shows
    odds: list[Chance]
    awaited: bool  # the table waits for this seat
    portraits: str  # changes whenever they do
    orders: OrdersView = field(default_factory=OrdersView)


def table_view(present: Present, seat: Seat, voice: Voice) -> View:
    """Build a seat's view. Its parts may be shared with other views, so never change them."""
    view = present.referee.once(("frame", seat, voice), position_view, present.referee, seat, voice)
    return replace(
        view,
        stamp=stamps.of_view(present, seat),
        portraits=present.portraits,
        orders=orders_view(present, seat, awaited=view.awaited),
    )


def position_view(referee: Referee[Any, Any], seat: Seat, voice: Voice) -> View:
    """Build as much of a seat's view as follows from the position alone."""
    game, now, prompt = referee.game, referee.situation(seat), prompt_view(referee, seat, voice)
    moves = [] if prompt else referee.legal_moves(seat)
    if game.board:
        board = game.board(now, moves, voice)
    else:
        blocks = [*game.picture(now.state, seat), *game.panel(now.state, now.content, seat)]
        board = {"blocks": [block_view(block, voice) for block in blocks], "actor": known_actor(now)}
    return View(
        table=referee.world.table.name,
        game=game.id,
        seat=SeatView(seat.role, seat.character, seat.leads),
        characters=now.characters,
        delegated=list(now.state.delegated),
        stamp="",
        state=referee.view(seat, voice),
        board=board,
        prompt=prompt,
        actions=[move_view(move, referee, now, voice) for move in moves],
        odds=chances(referee, seat, voice),
        awaited=_is_awaited(now, prompt, moves),
        portraits="",
    )


def chances(referee: Referee[Any, Any], seat: Seat, voice: Voice) -> list[Chance]:
    return [Chance(odds.id, voice(odds.label), odds.chance) for odds in referee.odds(seat)]


def _is_awaited(now: AnySituation, prompt: PromptView | None, moves: list[Move]) -> bool:
    """Return whether the next step is this seat's. A character's own step is never the GM's."""
    seat, actor = now.seat, known_actor(now)
    if prompt:
        return any(row.mine and not row.stand_in and not (row.who and seat.is_gm) for row in prompt.asked)
    if seat.is_gm:
        return bool(moves) and actor is None
    return bool(moves) and (seat.leads or actor == seat.character)


def move_view(move: Move, referee: Referee[Any, Any], now: AnySituation, voice: Voice) -> LegalMove:
    words = tuple(map(voice, now.words_of(move)))
    return LegalMove(" ".join(words), words, voice(move.label(now)), stamps.of_move(referee, move))


def prompt_view(referee: Referee[Any, Any], seat: Seat, voice: Voice) -> PromptView | None:
    if not (prompt := referee.prompt_for(seat)):
        return None
    prompt = prompt.done_by(seat.character)
    # Most prompts read the same for every player, who differ only in which of its rows are theirs.
    key = ("prompt", voice, prompt is referee.position.prompt or seat)
    view = referee.once(key, _prompt_for_nobody, referee, prompt, voice)
    if not answerable_by(prompt, seat):
        return view
    return replace(
        view, asked=[replace(row, mine=row.who == ANYONE or seat.plays(row.who)) for row in view.asked]
    )


def _prompt_for_nobody(referee: Referee[Any, Any], prompt: Prompt, voice: Voice) -> PromptView:
    numbers = numbers_of(prompt)

    rows = [
        Asked(
            who=who,
            title=voice(prompt.titles.get(who, who)),
            mine=False,
            stand_in=who != ANYONE and who not in prompt.who,
            options=[
                _option_view(option, voice, numbers.get(option.id)) for option in prompt.options_for(who)
            ],
            extras=[_option_view(extra, voice) for extra in prompt.extras_for(who)],
        )
        for who in (prompt.answerers if prompt.personal else [ANYONE])
    ]
    text, stamp, notes = voice(prompt.text), stamps.of_prompt(referee) or "", list(map(voice, prompt.notes))
    view = PromptView(
        prompt.id, text, stamp, prompt.who, prompt.each, prompt.default, prompt.dice, rows, notes
    )
    return replace(view, aimed=prompt.aimed, amounts=[_option_view(one, voice) for one in prompt.amounts])


def _option_view(option: Option, voice: Voice, number: str | None = None) -> OptionView:
    return OptionView(
        id=option.id,
        label=voice(option.label),
        detail=None if option.detail is None else voice(option.detail),
        chance=option.chance,
        blocked=None if option.blocked is None else voice(option.blocked),
        number=number,
        by_actor={who: _option_view(own, voice, number) for who, own in option.by_actor.items()},
        with_extras=option.with_extras,
        takes=option.takes,
        takes_amounts=option.takes_amounts,
    )
