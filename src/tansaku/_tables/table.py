"""A running table: one move in, one transaction, and its events. Front ends reach it through a SeatClient."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from datetime import date
from functools import cached_property, partial
from time import time
from typing import Any, NamedTuple, TypeVar

from msgspec import Raw
from msgspec.structs import replace

from tansaku._dice import read_faces
from tansaku._engine.answering import Choose, NotAsked, option_choices
from tansaku._engine.codec import decode, encode
from tansaku._engine.common_moves import commands_of
from tansaku._engine.display import Block
from tansaku._engine.events import Event
from tansaku._engine.moves import Move, Question
from tansaku._engine.play import TableRef
from tansaku._engine.position import ContentRef, Position
from tansaku._engine.prompts import answerable_by, numbered
from tansaku._engine.referee import Referee
from tansaku._engine.replay import World
from tansaku._engine.rule_set import AnySituation
from tansaku._engine.seats import GM, Seat
from tansaku._store import absences
from tansaku._store.journal import Journal, Version
from tansaku._tables import stamps
from tansaku._tables.catching_up import catch_up
from tansaku._tables.chat import ChangeBars, Message, Post, Say, with_command
from tansaku._tables.context import TableContext
from tansaku._tables.deadlines import start_clock
from tansaku._tables.game import AnyGame, Rule
from tansaku._tables.helping import first_words, listed_next, unknown_command
from tansaku._tables.order_moves import ORDER_MOVES
from tansaku._tables.outcomes import TABLE_MOVES, WRITING_MOVES, Outcome, at_the_table, read_move, worked_out
from tansaku._tables.planned_turns import hold_plans, play_plans
from tansaku._tables.present import Present, Recalls
from tansaku._tables.turn_drafts import TurnDraft
from tansaku._tables.undoing import Redo, Undo
from tansaku._wording import (
    Atom,
    Refusal,
    Stale,
    Unreadable,
    Voice,
    fold,
    half_width,
    printable,
)

T = TypeVar("T")

LONGEST_LINE = 2_000


class Applied(NamedTuple):
    events: list[Event]  # for any audience
    blocks: Sequence[Block] = ()  # for the sender alone


class Table:
    """Takes moves for one saved table. What it returns is not yet filtered for any seat."""

    def __init__(self, journal: Journal, game: AnyGame, content: Any) -> None:
        self.journal, self.game, self._first_content = journal, game, content
        self._added: tuple[ContentRef, Any] | None = None  # the content last read from a line
        self._present: Present | None = None
        self._played: tuple[Raw, Any] | None = None  # the last line's state, as saved and as it was left
        self.commands = commands_of(game, *(one for one in TABLE_MOVES if _is_offered(one, game)))
        self.today: Callable[[], date] = date.today

    @property
    def id(self) -> int:
        return self.journal.table_id

    @property
    def name(self) -> str:
        return str(self.journal.field("name"))

    @property
    def content(self) -> Any:
        """Return the content as it is at this moment, with any packs that were added."""
        return self.now().content

    @property
    def characters(self) -> list[str]:
        return self.game.characters(self.now().state)

    @property
    def has_gm(self) -> bool:
        """Return whether the switches need somebody to move the enemies."""
        return bool(self.now().state.rules.enemy_turns == "gm")

    @property
    def guild(self) -> str | None:
        """Return the name of the ledger that this table shares with others, if it has one."""
        return self.present().guild

    @property
    def last_guild(self) -> str | None:
        """Return the guild that it played for when it was last read, folded, without reading it again."""
        return fold(guild) if (kept := self._present) and (guild := kept.guild) else None

    def present(self) -> Present:
        """Return the table as it is saved at this moment. It is read again only when it has changed."""
        return self.journal.database.read_once(self, self._brought_up_to_date)

    def now(self) -> Referee[Any, Any]:
        """Return a referee for reading the table as it is saved at this moment. All readers share it."""
        return self.present().referee

    def context(self, referee: Referee[Any, Any], seat: Seat) -> TableContext:
        """Return what a move of the table's own works on."""
        return TableContext(self.journal, referee, self.commands, seat, self.game)

    def playing(self, work: Callable[[Referee[Any, Any]], T]) -> AbstractContextManager[T]:
        """Do work on a referee of its own, and give the result inside the transaction that is to save it.

        Other tables play on meanwhile, however long the rules take.
        """
        recalls = Recalls(self.journal)

        def on_a_copy() -> T:
            recalls.begin(self.present().recalls)
            return work(self._referee_to_play(recalls))

        def basis() -> object:
            version = self.journal.version()
            return version._replace(shared=0, rollbacks=0), recalls.still_stand()  # those are other tables'

        return self.journal.database.prepared(on_a_copy, basis)

    def take_line(
        self, text: str, seat: Seat, stamp: str | None = None, message: Message | None = None
    ) -> Applied:
        """Read a line and carry it out, or raise a Refusal and change nothing.

        `message` is the chat message that it was typed in, if any.
        """
        _require_short(text)

        def work_out(context: TableContext) -> Outcome:
            now, typed = context.referee.situation(seat), printable(text)
            words = now.reader(line := self._with_command(typed, now))
            command = self.commands.take(words)
            # Once its prompt has gone, a bare answer reads as an unknown word, and bare faces as a remark.
            if not command or not issubclass(command, Question) or (command is Say and read_faces(typed)):
                self._require_fresh(stamp, line, command, seat)
            if not command:
                raise unknown_command(words.peek(), context)
            try:
                move = read_move(command, words, context)
                return worked_out(message.applied_to(move, now) if message else move, line, context)
            except NotAsked as refusal:
                if stamp is not None and stamps.has_answered(refusal.who, context.referee):
                    raise Stale("table.moved_on") from None
                raise

        return self._take(seat, work_out)

    def inquire(self, text: str, seat: Seat) -> Sequence[Block]:
        """Answer one of the game's own questions. It writes nothing, and refuses any other line."""
        _require_short(text)
        referee = self._referee_to_play(self.journal.ledger)
        words = referee.situation(seat).reader(printable(text))
        command = self.commands.take(words)
        move = referee.read(command, words) if command in self.game.moves and command else None
        if not isinstance(move, Question):
            raise Unreadable("table.not_a_question")
        return referee.inquire(move, seat)

    def take_message(self, message: Message, seat: Seat) -> Applied:
        """Post a chat message just as it was typed, or carry out the command in it."""
        _require_short(message.text)
        if message.command is not None:
            return self.take_line(message.command, seat, message=message)
        if not (text := printable(message.text)):
            return Applied([])

        def work_out(context: TableContext) -> Outcome:
            post = message.applied_to(Post(None, text), context.referee.situation(seat))
            return worked_out(post, text, context)

        return self._take(seat, work_out)

    def take_listed(self, move_id: str, seat: Seat, voice: Voice, stamp: str | None = None) -> Applied:
        """Carry out the seat's legal move with that id, or raise a Refusal and change nothing."""

        def work_out(context: TableContext) -> Outcome:
            referee = context.referee
            for move in self.now().legal_moves(seat):
                if stamps.of_move(referee, move) == move_id:
                    text = " ".join(map(voice, referee.situation(seat).words_of(move)))
                    self._require_fresh(stamp, text, type(move), seat)
                    return worked_out(move, text, context)
            raise Stale("table.moved_on")

        return self._take(seat, work_out)

    def take_move(self, move: Move, text: str, seat: Seat) -> Applied:
        """Carry out a move that holds more than a line can. `text` names it when it is undone."""
        return self._take(seat, partial(worked_out, move, text))

    def draft_from(self, referee: Referee[Any, Any]) -> TurnDraft:
        """Return a draft of what the table is to play by itself, from a referee's position."""
        return TurnDraft(self.context(referee, GM))

    def save_draft(self, draft: TurnDraft) -> list[Event]:
        """Save a draft, and return what it logs. The caller holds a transaction."""
        events: list[Event] = []
        for step in draft.steps:
            events += self._note([step]) if isinstance(step, Event) else self._save(step).events
        if draft.keeps_orders:
            absences.keep_orders(self.journal, draft.orders)
        return events

    def perform(self, text: str, rule: Rule, warnings: Sequence[Event]) -> list[Event]:
        """Run a rule that brings in what a file held, as one move. The caller holds a transaction."""
        referee = self._referee_to_play(self.journal.ledger)
        referee.world.events += warnings
        referee.perform(rule)
        return self._append(text, referee)

    def change_content(self, text: str, referee: Referee[Any, Any], content: Any) -> list[Event]:
        """Give the table other content from here on, as one move. The caller holds a transaction."""
        self.journal.put_content(referee.position, encode(content))
        return self._append(text, referee)

    def next_words(self, text: str, seat: Seat) -> list[Atom]:
        """List the words that could follow `text`: those of legal moves, then any that its command reads."""
        context = self.context(self._referee_to_play(self.journal.ledger), seat)
        now = context.referee.situation(seat)
        if not text.strip():
            return first_words(context)
        following: list[Atom] = []
        words = now.reader(self._with_command(text, now))
        with suppress(Refusal):
            if command := self.commands.take(words):
                following = listed_next(command, words, context)
                read_move(command, words, context)
        return following + words.expected

    @cached_property
    def _seed(self) -> str:
        return str(self.journal.field("seed"))

    def _content_at(self, position: Position) -> Any:
        if not (ref := position.content_ref):
            return self._first_content
        if not self._added or self._added[0] != ref:
            self._added = ref, decode(self.journal.content(ref), self.game.content_type)
        return self._added[1]

    def _brought_up_to_date(self) -> Present:
        version, kept = self.journal.version(), self._present
        if not kept or kept.referee.world.today != self.today() or not kept.has_position_of(version):
            kept = self._read_present(version)
        elif kept.version != version:
            kept = Present(self.journal, version, kept.referee, kept.recalls)
        self._present = kept
        return kept

    def _read_present(self, version: Version) -> Present:
        recalls, position = Recalls(self.journal), self.journal.position_in(version)
        world = World(TableRef(self.id, version.name), self._seed, self.today(), recalls)
        played, self._played = self._played, None
        state = played[1] if played and played[0] == position.state else None
        referee = Referee(self.game, self._content_at(position), position, world, state)
        if catch_up(referee.position, referee.state, self.game, recalls):
            referee.replay_step()
        return Present(self.journal, version, referee, recalls)

    def _referee_to_play(self, ledger: Callable[[str, str], str | None]) -> Referee[Any, Any]:
        shared = self.now()
        return shared.copy(World(shared.world.table, shared.world.seed, shared.world.today, ledger))

    def _take(self, seat: Seat, work_out: Callable[[TableContext], Outcome]) -> Applied:
        """Carry out a seat's own move, and then the turns that were left in advance for what follows."""

        def with_plans(referee: Referee[Any, Any]) -> tuple[Outcome, TurnDraft]:
            outcome = work_out(self.context(referee, seat))
            draft = TurnDraft(outcome.context, len(outcome.notes))
            if outcome.is_a_line:
                play_plans(draft)
            return outcome, draft

        with self.playing(with_plans) as (outcome, draft):
            applied = self._save(outcome)
            if not (outcome.is_a_line or applied.events):
                return applied
            absences.mark_visit(self.journal, seat)
            if isinstance(outcome.move, WRITING_MOVES):  # the position or the orders are others by now
                draft = self.draft_from(self.now())
            if isinstance(outcome.move, Undo | Redo):
                hold_plans(draft)
            planned = self.save_draft(draft)
            start_clock(self, draft.orders.deadline)
            return Applied(applied.events + planned, applied.blocks)

    def _save(self, outcome: Outcome) -> Applied:
        if isinstance(outcome.move, WRITING_MOVES):
            outcome = at_the_table(outcome.move, outcome.text, outcome.context)
        events, referee = self._note(outcome.notes), outcome.context.referee
        if outcome.is_a_line:
            events += self._append(outcome.text, referee)
            self._played = referee.position.state, referee.state
        return Applied(events + outcome.context.shown_again, outcome.blocks)

    def _note(self, notes: Sequence[Event]) -> list[Event]:
        if events := _timed(notes):
            self.journal.note(events)
        return events

    def _append(self, text: str, referee: Referee[Any, Any]) -> list[Event]:
        events = _timed(referee.world.events)
        self.journal.append(text, referee.position, events, referee.world.records)
        return events

    def _require_fresh(self, stamp: str | None, text: str, command: type[Move] | None, seat: Seat) -> None:
        if stamp is not None and not stamps.still_holds(stamp, text, seat, command, self.present()):
            raise Stale("table.moved_on")

    def _with_command(self, text: str, now: AnySituation) -> str:
        """Put the command in front of a bare answer, roll or remark."""
        prompt, (first, _, rest) = now.prompt, half_width(text).partition(" ")
        command = self.commands.named(text.split()[0] if text else "")
        if prompt and answerable_by(prompt, now.seat) and not (command is Choose and rest):
            if prompt.dice and read_faces(text):
                return f"choose {text}"
            if first in numbered(prompt):
                return f"choose {numbered(prompt)[first].id} {rest}"
            if now.reader(text).maybe(option_choices(prompt.open_options())) or (
                first.isdecimal() and not rest
            ):
                return f"choose {text}"
        return with_command(text, self.commands, self.game, now)


def _is_offered(move: type[Move], game: AnyGame) -> bool:
    """Return whether a game has this move of the table's. Another package's own `plan` stays its own."""
    if move in ORDER_MOVES:
        words = (move.command(), *game.catalogue.entries[f"command.{move.command()}"].also)
        return not any(map(commands_of(game).named, words))
    return bool(game.bars) or move is not ChangeBars


def _require_short(text: str) -> None:
    if len(text) > LONGEST_LINE:
        raise Unreadable("table.line_too_long", most=LONGEST_LINE)


def _timed(events: Sequence[Event]) -> list[Event]:
    now = int(time())
    return [replace(event, at=now) for event in events]
