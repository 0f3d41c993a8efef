"""A seat's client: the one way into a table, for the terminal, the web, the tests and users' programs.

All that it returns is in one language, and holds only what its seat may know.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct

from tansaku._engine.candidates import NamedId
from tansaku._engine.codec import plain
from tansaku._engine.events import Event
from tansaku._engine.moves import Access
from tansaku._engine.prompts import answerable_by
from tansaku._engine.referee import Referee
from tansaku._engine.seats import Seat
from tansaku._engine.words import Words
from tansaku._formats.pieces.palettes import lines_in, sections
from tansaku._store import absences
from tansaku._store.journal import Version
from tansaku._tables import channel_views, stamps
from tansaku._tables.chat import Message
from tansaku._tables.helping import example_character
from tansaku._tables.log_views import BlockView, LogEntry, block_view, log_entry, shared_entry
from tansaku._tables.order_moves import since_last_visit
from tansaku._tables.order_views import OrdersView, orders_view
from tansaku._tables.palettes import PaletteView, palettes_of
from tansaku._tables.questions import latest_seen
from tansaku._tables.switch_views import SwitchView, switch_views
from tansaku._tables.table import Applied, Table
from tansaku._tables.views import (
    Chance,
    LegalMove,
    PromptView,
    View,
    chances,
    move_view,
    prompt_view,
    table_view,
)
from tansaku._tables.waits import Wait, known_actor
from tansaku._wording import Atom, Language, Phrase, Refusal, Unavailable, Voice, phrase, printable

if TYPE_CHECKING:  # these are imported only when they are used
    from tansaku._tables.estimating import Estimating
    from tansaku._tables.exports import Exports

ENTRIES_ON_JOINING = 50
TEXT_ON_JOINING = 60_000  # characters, past which older entries are left to be asked for


class Reply(Struct):
    """Holds the log entries that a move added, and the answer if it was a question."""

    log: list[LogEntry]
    reply: list[BlockView]


class Update(Struct):
    """Holds a seat's view and its new log entries.

    With `reset`, they replace the log and do not follow it, and `has_earlier` says if that goes back further.
    """

    view: View = msgspec.field(name="frame")
    log: list[LogEntry]
    reset: bool
    has_earlier: bool = False


class CommandView(Struct):
    name: str
    alias: str
    usage: str
    help: str
    example: str | None
    gm_only: bool


class RollName(Struct):
    id: str
    name: str


class EstimateView(Struct):
    runs: int
    figures: dict[str, float]
    cost: str
    risk: str
    basis: str


class Weighed(Struct):
    """Holds an option's estimate, which is None until it is ready."""

    option: str
    estimate: EstimateView | None


class SeatClient:
    """Plays and reads a table as one seat."""

    def __init__(self, table: Table, seat: Seat, language: Language) -> None:
        self._table, self._journal, self.seat = table, table.journal, seat
        self.voice = Voice(table.game.catalogue, language, seat.is_gm)
        self._read_up_to: int | None = None  # the id of the last event that `news` or `updates` has covered
        self._last_view: View | None = None
        self._last_version: Version | None = None

    @property
    def has_left(self) -> bool:
        """Return whether this is the seat of a character who is no longer at the table."""
        return bool(self.seat.character) and self.seat.character not in self._table.characters

    def submit(self, move: str | LegalMove, stamp: str | None = None) -> Reply:
        """Make a move, typed or listed. With a stamp, it is refused if the table has moved on since."""
        if isinstance(move, LegalMove):
            return self.submit_listed(move.id, stamp)
        with self._explained():
            return self._reply(self._table.take_line(move, self.seat, stamp))

    def submit_listed(self, move_id: str, stamp: str | None = None) -> Reply:
        with self._explained():
            return self._reply(self._table.take_listed(move_id, self.seat, self.voice, stamp))

    def answer_to(self, question: str) -> list[BlockView]:
        """Return the answer to one of the game's questions, such as `sheet`, without a turn at the save."""
        with self._snapshot():
            return [block_view(block, self.voice) for block in self._table.inquire(question, self.seat)]

    def chat(self, message: Message) -> Reply:
        with self._explained():
            return self._reply(self._table.take_message(message, self.seat))

    def palette(self, name: str) -> PaletteView:
        """Return the chat palette of a character whom the seat plays."""
        with self._reading() as referee:
            lines = palettes_of(self._table.game, referee.situation(self.seat), name).of(referee.state, name)
        return PaletteView("\n".join(lines), sections(lines))

    def keep_palette(self, name: str, text: str) -> Reply:
        """Give a character whom the seat plays this chat palette, as one move."""
        with self._reading() as referee:
            move = palettes_of(self._table.game, referee.situation(self.seat), name).keep(
                name, lines_in(text)
            )
        with self._explained():
            line = f"{self.voice(self._table.commands.word(move.command()))} {name}"
            return self._reply(self._table.take_move(move, line, self.seat))

    def moves(self, access: Access | None = None) -> list[LegalMove]:
        """List the seat's legal moves, the obvious one first. With `access`, only those that need it."""
        with self._reading() as referee:
            now = referee.situation(self.seat)
            moves = (move for move in referee.legal_moves(self.seat) if access in (None, move.access))
            return [move_view(move, referee, now, self.voice) for move in moves]

    def obvious_move(self) -> LegalMove | None:
        """Return what Enter does. A prompt with no default is a real choice, and has none."""
        with self._reading() as referee:
            prompt = referee.position.prompt
            if prompt and answerable_by(prompt, self.seat) and not prompt.default:
                return None
            moves, now = referee.legal_moves(self.seat), referee.situation(self.seat)
            return move_view(moves[0], referee, now, self.voice) if moves else None

    def view(self) -> View:
        with self._snapshot():
            return table_view(self._table.present(), self.seat, self.voice)

    def state(self) -> dict[str, Any]:
        """Return the view's `state` alone, as plain JSON values."""
        with self._reading() as referee:
            state: dict[str, Any] = plain(referee.view(self.seat, self.voice))
            return state

    def prompt(self) -> PromptView | None:
        with self._reading() as referee:
            return prompt_view(referee, self.seat, self.voice)

    def stamp(self) -> str:
        with self._snapshot():
            return stamps.of_view(self._table.present(), self.seat)

    def panel(self) -> list[BlockView]:
        with self._reading() as referee:
            return [block_view(block, self.voice) for block in referee.panel(self.seat)]

    def text_picture(self) -> list[BlockView]:
        """Return what is too large for the panel, such as a map."""
        with self._reading() as referee:
            return [block_view(block, self.voice) for block in referee.game.picture(referee.state, self.seat)]

    def picture(self) -> Callable[[], str | None]:
        """Return a function that gives the seen part of the table's picture. Run it in another thread."""
        with self._reading() as referee:
            stored = self._journal.picture()
        return (
            partial(self._table.game.seen_picture, referee.state, self.seat, stored)
            if stored
            else lambda: None
        )

    def map_image(self) -> Callable[[], tuple[bytes, str] | None]:
        """Return a function that draws the seat's map as a PNG, with its key. Run it in another thread."""
        with self._reading() as referee:
            stored = self._journal.picture()

        def draw() -> tuple[bytes, str] | None:
            drawn = self._table.game.map_image(referee.state, self.seat, stored)
            return drawn and (drawn[0], self.voice(drawn[1]))

        return draw

    def offers(self) -> list[channel_views.Offer]:
        """List the seat's legal moves, as a channel's buttons and menus name them."""
        with self._reading() as referee:
            return channel_views.offers(self._table.context(referee, self.seat), self.voice)

    def typed_commands(self) -> Sequence[str]:
        """List the commands whose words have to be typed, for the GM or for a seat that has the turn."""
        with self._reading() as referee:
            actor = known_actor(referee.situation(self.seat))
            plays = self.seat.is_gm or (actor and self.seat.plays(actor))
            return (
                self._table.game.typed_commands(referee.state)
                if plays and not referee.position.prompt
                else ()
            )

    def orders(self) -> OrdersView:
        """Return the view's `orders` alone. Only the GM's has `due`."""
        with self._snapshot():
            return orders_view(self._table.present(), self.seat, awaited=False)

    def odds(self) -> list[Chance]:
        with self._reading() as referee:
            return chances(referee, self.seat, self.voice)

    def wait(self) -> Wait:
        with self._reading() as referee:
            return channel_views.wait_with_deadline(self._journal, referee, self.seat)

    def last_event_id(self) -> int:
        """Return the place in the log to ask for `steps` from. It counts hidden events, so never show it."""
        with self._explained():
            return self._journal.last_event_id()

    def steps(self, after: int, told: Sequence[Seat] = ()) -> list[channel_views.Step]:
        """Return the log after that place, a step at a time, less what any of the seats `told` has seen."""
        with self._snapshot():
            return channel_views.steps_after(self._journal, after, self.seat, told, self.voice)

    def recap(self) -> list[LogEntry]:
        """Return the entries since the seat last played or spoke, or none if it never has."""
        with self._snapshot():
            if absences.last_visit(self._journal, self.seat) is None:
                return []
            return self._entries(since_last_visit(self._journal, self.seat))

    def log(self, count: int | None = None, skip: int = 0) -> list[LogEntry]:
        """Return the seat's log, or its last `count` entries before the last `skip`, oldest first."""
        with self._explained():
            if count is None:
                return self._entries(event for _, event in self._journal.events())
            return self._entries(latest_seen(self._journal, self.seat, count, skip))

    def news(self) -> list[LogEntry]:
        """Return the entries added since the last call, and after a redo those that it brought back."""
        with self._snapshot():
            after, self._read_up_to = self._read_up_to, self._journal.last_event_id()
            events = [] if after is None else [event for _, event in self._journal.events(after)]
            if events and events[-1].kind == "redo":
                events += [event for event in next(self._journal.lines_backwards()) if event not in events]
            return self._entries(events)

    def has_news(self) -> bool:
        """Return whether `news` would give anything."""
        with self._explained():
            return any(
                self.seat.sees(event.audience) for _, event in self._journal.events(self._read_up_to or 0)
            )

    def updates(self) -> Update | None:
        """Return what has changed since the last call, or None if the seat can tell of nothing.

        If only its log has, the view is the same object as before.
        """
        with self._snapshot():
            present = self._table.present()
            if self._last_version == (version := present.version):
                return None
            after, before = self._read_up_to, self._last_view
            new = [] if after is None else present.entries_after(after, self.voice)
            new = [(event, entry) for event, entry in new if self.seat.sees(event.audience)]
            reset = after is None or any(event.kind in ("undo", "redo") for event, _ in new)
            log, has_earlier = self._end_of_log() if reset else ([entry for _, entry in new], False)
            view = table_view(present, self.seat, self.voice)
        view = before if before == view else view
        self._last_version, self._read_up_to, self._last_view = version, version.last_event_id, view
        return Update(view, log, reset, has_earlier) if log or view is not before else None

    def completions(self, text: str, *, names: bool = True) -> list[list[str]]:
        """List the words that could follow `text`, each with all its spellings, the reader's own first.

        Without `names`, commands, creatures and whatever else has an id go by that id, as programs expect.
        """
        with self._snapshot():
            words = self._table.next_words(printable(text), self.seat)
        return self.spelt(word.en if isinstance(word, NamedId) and not names else word for word in words)

    def spelt(self, words: Iterable[Atom]) -> list[list[str]]:
        """Return each word once, with every way that this seat may type it."""
        spellings = Words("", self.seat, self.voice.catalogue).spellings
        return list({self.voice(word): [self.voice(word), *spellings([word])] for word in words}.values())

    def commands(self) -> list[CommandView]:
        """List the commands that the seat may give."""
        commands, voice = self._table.commands, self.voice
        with self._reading() as referee:
            character = example_character(referee.situation(self.seat))
        return [
            CommandView(
                name=name,
                alias=commands.aliases(name)[0],
                usage=voice(commands.usage(name)),
                help=voice(Phrase(f"command.{name}")),
                example=voice(example) if (example := commands.example(name, character)) else None,
                gm_only=commands.by_name[name].access == "gm",
            )
            for name in commands.open_to(self.seat)
        ]

    def switches(self) -> list[SwitchView]:
        with self._reading() as referee:
            return switch_views(referee.state.rules, self.voice, self.seat)

    def rolls(self) -> list[RollName]:
        """List the rolls that the seat may rig. Only the GM has any."""
        names = self._table.game.roll_names(self._table.content) if self.seat.is_gm else {}
        return [RollName(roll_id, self.voice(name)) for roll_id, name in names.items()]

    def has_estimates(self) -> bool:
        from tansaku._tables.estimating import request_for

        with self._reading() as referee:
            return request_for(referee, self.seat) is not None

    def estimates(self, estimating: "Estimating") -> list[Weighed]:
        """List the prompt's options that simulation can weigh. Call it in an event loop."""
        with self._snapshot():
            found = estimating.at(self._table, self.seat)
        return [
            Weighed(
                option,
                EstimateView(one.runs, one.figures, *map(self.voice, (one.cost, one.risk, one.basis)))
                if one
                else None,
            )
            for option, one in found
        ]

    @contextmanager
    def exports(self, level: int | None = None) -> Iterator["Exports"]:
        """Give what the seat may export, from one moment of the table."""
        from tansaku._tables.exports import Exports

        with self._snapshot():
            yield Exports(self._table, self.seat, self.voice.language, level)

    def _end_of_log(self) -> tuple[list[LogEntry], bool]:
        """Return the entries that a seat gets on joining, and whether there are earlier ones."""
        entries: list[LogEntry] = []
        length = 0
        for _, event in self._journal.events_backwards():
            if self.seat.sees(event.audience):
                if len(entries) == ENTRIES_ON_JOINING or length >= TEXT_ON_JOINING:
                    return entries[::-1], True
                entries.append(log_entry(event, self.voice))
                length += len(entries[-1].text)
        return entries[::-1], False

    def _reply(self, outcome: Applied) -> Reply:
        log = [shared_entry(event, self.voice) for event in outcome.events if self.seat.sees(event.audience)]
        return Reply(log, [block_view(block, self.voice) for block in outcome.blocks])

    def _entries(self, events: Iterable[Event]) -> list[LogEntry]:
        return [log_entry(event, self.voice) for event in events if self.seat.sees(event.audience)]

    @contextmanager
    def _reading(self) -> Iterator[Referee[Any, Any]]:
        with self._snapshot():
            yield self._table.now()

    @contextmanager
    def _snapshot(self) -> Iterator[None]:
        """Read from one moment of the save, with any refusal in this seat's words."""
        with self._explained(), self._journal.database.snapshot():
            yield

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """Put any refusal into this seat's words."""
        try:
            yield
        except Refusal as refusal:
            explain_to(self.voice, refusal)
            raise


def explain_to(voice: Voice, refusal: Refusal) -> None:
    """Give a refusal its message.

    Only the GM is told what is wrong with the save file, which names a path.
    """
    if isinstance(refusal, Unavailable) and not voice.gm:
        refusal.reason = phrase("table.host_trouble")
    voice.explain(refusal)
