"""Playing at a terminal: the input line, and the panel that stays under it."""

import asyncio
import base64
import shutil
from contextlib import suppress

from prompt_toolkit import ANSI, PromptSession
from prompt_toolkit.shortcuts import CompleteStyle
from prompt_toolkit.styles import Style

from tansaku._cli.completion import NextWord
from tansaku._cli.screen import Screen
from tansaku._cli.shell import quoted
from tansaku._cli.terminal_help import submit_or_explain
from tansaku._engine.display import Cell, Grid, Spaced, Toned
from tansaku._engine.seats import Seat
from tansaku._engine.words import Words
from tansaku._tables.client import SeatClient
from tansaku._tables.deadlines import keep_time
from tansaku._tables.estimating import Estimating
from tansaku._tables.log_views import BlockView, TextView, block_view
from tansaku._tables.seat_names import find_seat, seat_choices, seat_name
from tansaku._tables.table import Table
from tansaku._tables.views import LegalMove
from tansaku._wording import Language, Refusal, phrase

_STYLE = Style.from_dict({"bottom-toolbar": "noreverse", "placeholder": "ansibrightblack"})
_CURSOR = "> "
_POLL_SECONDS = 0.3
_ROWS_FOR_PLAY = 8  # the panel never takes these


class _News(Exception):
    pass


class Terminal:
    def __init__(self, table: Table, seat: Seat, language: Language) -> None:
        self.table, self.language = table, language
        self._sit(seat)
        self._begun = ""  # a line that news broke into
        self._pictured: list[BlockView] = []
        self._estimating = Estimating()
        self._asked = self.client.prompt()

    def run(self) -> None:
        self.screen.show_opening(self.table.name, self.client, self.client.recap())
        self.screen.show([Toned(phrase("terminal.welcome"), "quiet")])
        if not self.client.seat.is_gm:
            self.screen.show([Toned(phrase("terminal.seated", seat=seat_name(self.client.seat)), "quiet")])
        self._show_picture()
        session: PromptSession[str] = PromptSession(
            complete_style=CompleteStyle.READLINE_LIKE, style=_STYLE, erase_when_done=True
        )
        try:
            while self._take_a_line(session):
                pass
        except EOFError:
            pass
        self.screen.show([phrase("terminal.goodbye", game=self.table.game.id, table=quoted(self.table.name))])

    def _take_a_line(self, session: PromptSession[str]) -> bool:
        """Read a line and carry it out. Return False when it is time to leave."""
        stamp, obvious = self.client.stamp(), self.client.obvious_move()
        typed = self._read_line(session, obvious)
        move = obvious if typed == "" else typed
        words = Words(typed or "", self.client.seat, self.client.voice.catalogue)
        own = words.maybe(words.terms("terminal_command"))
        if own == "quit":
            return False
        self._catch_up()
        try:
            if move:
                self.screen.echo(move if isinstance(move, str) else move.line)
            if own == "seat":
                self._sit(find_seat(self.table, words.rest()))
                self._show_picture()
                self.screen.show([phrase("terminal.seated", seat=seat_name(self.client.seat))])
            elif move:
                self._submit(move, stamp)
        except Refusal as refusal:
            self.screen.refuse(self.client.voice(refusal.reason))
        prompt = self.client.prompt()
        if prompt and (
            not prompt.reads_like(self._asked) or (typed == "" and not move) or self.client.stamp() != stamp
        ):
            self.screen.ask(prompt)
        self._asked = prompt
        return True

    def _read_line(self, session: PromptSession[str], obvious: LegalMove | None) -> str | None:
        """Return what is typed, or None if reading was broken off, by Ctrl-C or by news."""
        enter = (
            phrase("terminal.enter", label=obvious.label, line=obvious.line)
            if obvious
            else phrase("terminal.no_enter")
        )
        hint = self.client.voice(enter)
        begun, self._begun = self._begun, ""
        try:
            line = session.prompt(
                _CURSOR,
                default=begun,
                completer=NextWord(self.client, [names[0] for _, names in seat_choices(self.table)]),
                placeholder=[("class:placeholder", hint)],
                bottom_toolbar=self.panel(),
                pre_run=lambda: self._watch(session),
            )
        except _News:
            self._begun = session.default_buffer.text
            return None
        except KeyboardInterrupt:
            if not session.default_buffer.text:
                self.screen.show([Toned(phrase("terminal.how_to_quit"), "quiet")])
            return None
        return line.strip()

    def _watch(self, session: PromptSession[str]) -> None:
        """Break off reading when a browser or another terminal plays at this table."""
        stamp = self.client.stamp()

        async def watch() -> None:
            shown = _CURSOR
            while not self.client.has_news() and self.client.stamp() == stamp:
                session.message = ANSI("\n".join([*self._estimates(), _CURSOR]))
                if shown != (shown := session.message.value):
                    session.app.invalidate()
                await asyncio.sleep(_POLL_SECONDS)
                with suppress(Refusal):  # the next line meets the same fault, and can say what it is
                    keep_time(self.table)
            if not session.app.is_done:
                session.app.exit(exception=_News)

        session.app.create_background_task(watch())

    def _estimates(self) -> list[str]:
        """Return the lines that stand between a prompt and what is being typed, and go with the answer."""
        weighed, prompt = self.client.estimates(self._estimating), self.client.prompt()
        if not (weighed and prompt):
            return []
        labels = {option.id: option.label for option in prompt.options}
        rows: list[list[Cell]] = []
        for one in weighed:
            if not one.estimate:
                rows = [["", Toned(phrase("estimate.waiting"), "quiet")]]
                break
            label = Toned(labels.get(one.option, one.option), "heading")
            rows.append(["", label, Spaced([one.estimate.cost, one.estimate.basis])])
            rows.append(["", "", Toned(one.estimate.risk, "warning")])
        return self.screen.as_ansi([block_view(Grid(rows), self.client.voice)])

    def _submit(self, move: str | LegalMove, stamp: str) -> None:
        blocks = submit_or_explain(self.client, move, stamp).reply
        self._catch_up()  # another seat may have played just before this move, or just after
        self.screen.show_views(blocks)
        for block in blocks:
            if block.type == "paste" and block.text and not self.screen.console.legacy_windows:
                # OSC 52: terminals that know it put the text on the clipboard.
                print(
                    f"\x1b]52;c;{base64.b64encode(block.text.text.encode()).decode()}\a", end="", flush=True
                )

    def _show_picture(self) -> None:
        picture = self.client.text_picture()
        if picture != self._pictured:
            self.screen.show_views(picture)
        self._pictured = picture

    def _catch_up(self) -> None:
        """Show what has been done at this table since the last look."""
        self._show_picture()  # first, so that it does not push the news off the screen
        self.screen.show_log(self.client.news())

    def panel(self) -> ANSI:
        size = shutil.get_terminal_size()
        rule = BlockView("picture", TextView("-" * (size.columns - 1)))
        lines = self.screen.as_ansi([rule, *self.client.panel()])
        return ANSI("\n".join(lines[: max(size.lines - _ROWS_FOR_PLAY, 2)]))

    def _sit(self, seat: Seat) -> None:
        self.client = SeatClient(self.table, seat, self.language)
        self.client.news()  # from here on
        self.screen = Screen(self.client.voice)
