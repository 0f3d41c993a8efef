"""Laying out log entries, prompts and grids in a terminal. Users' text is never read as markup."""

import shutil
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table as RichTable
from rich.text import Text

from tansaku._cli.wrapping import breaks_in
from tansaku._engine.display import Block, Cell, Grid, Spaced, Toned, with_chance
from tansaku._tables.log_views import BlockView, LogEntry, TextView, block_view
from tansaku._wording import Atom, Phrase, Tone, Voice, phrase

if TYPE_CHECKING:
    from tansaku._tables.client import SeatClient
    from tansaku._tables.views import OptionView, PromptView

STYLES: dict[Tone, str] = {
    "plain": "",
    "heading": "bold cyan",
    "good": "green",
    "warning": "yellow",
    "danger": "bold red",
    "quiet": "bright_black",
}
_VERDICTS: dict[bool | None, Tone] = {True: "good", False: "warning", None: "plain"}
_MARK_WIDTH = {"ja": 8, "en": 14}
_PIPE_WIDTH = 200
_LINES_ON_REOPENING = 20


def _ways_to_aim(prompt: "PromptView", option: "OptionView") -> list[str]:
    labels = {extra.id: extra.label for row in prompt.asked for extra in row.extras}
    return [" ".join(labels.get(target, target) for target in way) for way in option.takes]


def _how_to_aim(prompt: "PromptView") -> list[Atom]:
    """Return a line on naming targets and one on giving figures, for the options that take them."""
    notes: list[Atom] = []
    if aimed := next((one for one in prompt.options if len(one.takes) > 1), None):
        way = _ways_to_aim(prompt, aimed)[-1]
        notes.append(phrase("terminal.aim", example=f"{aimed.number} {prompt.who[0]} {way}"))
    if declared := next((one for one in prompt.options if one.takes_amounts), None):
        names = [amount.label for amount in prompt.amounts]
        notes.append(phrase("terminal.amounts", example=f"{declared.number} {names[0]} 2D+3", names=names))
    return notes


class Screen:
    def __init__(self, voice: Voice) -> None:
        self.voice = voice
        self.console = Console(
            markup=False, highlight=False, emoji=False, width=None if sys.stdout.isatty() else _PIPE_WIDTH
        )

    def show(self, blocks: Sequence[Block]) -> None:
        self.show_views([block_view(block, self.voice) for block in blocks])

    def show_views(self, blocks: Sequence[BlockView]) -> None:
        for block in blocks:
            if block.type == "paste" and block.text:
                self.console.out(block.text.text)  # unwrapped, so that it pastes as it is
            else:
                self._print(self._rendered(block))

    def show_log(self, entries: Sequence[LogEntry]) -> None:
        for entry in entries:
            self._print(self._entry(entry))

    def show_opening(self, name: str, client: "SeatClient", missed: Sequence[LogEntry] = ()) -> None:
        """Show the title and the end of the log, with all the entries that the seat has `missed` set off."""
        self.show([Toned(phrase("terminal.title", game=Phrase("game.title"), table=name), "heading")])
        self.show_log(client.log(max(_LINES_ON_REOPENING - len(missed), 0), skip=len(missed)))
        if missed:
            self.show([Toned(phrase("recap.heading", count=len(missed)), "heading")])
            self.show_log(missed)
        if prompt := client.prompt():
            self.ask(prompt)

    def echo(self, line: str) -> None:
        self._print(Text(f"> {line}", "bold"))

    def refuse(self, message: str) -> None:
        self._print(self._broken(Text(f"! {message}", "red")))

    def ask(self, prompt: "PromptView") -> None:
        whose = self.voice(phrase("terminal.whose", name=prompt.who[0])) if prompt.aimed else ""
        self._print(self._broken(Text(f"? {whose}{prompt.text}", "bold yellow")))
        asked = [row for row in prompt.asked if not row.stand_in]
        grid = self._personal_options(prompt) if asked[0].who else self._shared_options(prompt)
        notes: list[Atom] = list(prompt.notes)
        if prompt.each and len(prompt.who) > 1:
            notes.append(phrase("terminal.each", example=prompt.who[-1]))
        if prompt.aimed or prompt.amounts:
            notes += _how_to_aim(prompt)
        elif extra := next((row.extras[-1] for row in asked if row.extras), None):
            notes.append(phrase("terminal.extras", example=extra.label))
        blocks: list[Block] = [grid, *(Toned(note, "quiet") for note in notes)]
        for block in blocks:
            self._print(Padding(self._rendered(block_view(block, self.voice)), (0, 0, 0, 2)))

    def as_ansi(self, blocks: Sequence[BlockView]) -> list[str]:
        """Return lines for the status panel."""
        console = Console(
            markup=False,
            highlight=False,
            emoji=False,
            force_terminal=True,
            color_system="standard",
            width=shutil.get_terminal_size().columns - 1,
        )
        with console.capture() as captured:
            for block in blocks:
                console.print(self._rendered(block))
        return captured.get().splitlines()

    def _print(self, renderable: RenderableType) -> None:
        """Print something without the padding that a table leaves at the ends of its lines."""
        for segments in self.console.render_lines(renderable, pad=False):
            line = Text.assemble(*((segment.text, segment.style or "") for segment in segments))
            line.rstrip()
            self.console.print(line, soft_wrap=True)

    def _shared_options(self, prompt: "PromptView") -> Grid:
        rows: list[list[Cell]] = []
        for option in prompt.options:
            number = Toned(f"{option.number})" if option.number else option.id, "heading")
            label = Toned(self._with_chance(option), "quiet" if option.blocked else "plain")
            rows.append([number, label, Toned(option.detail or "", "quiet")])
            if len(ways := _ways_to_aim(prompt, option)) > 1:
                rows.append(["", "", Toned(phrase("terminal.targets", targets=" | ".join(ways)), "quiet")])
        return Grid(rows)

    def _personal_options(self, prompt: "PromptView") -> Grid:
        rows: list[list[Cell]] = []
        for asked in prompt.asked:
            if asked.stand_in:
                continue
            offered = [
                phrase("terminal.option", number=one.number or one.id, option=self._with_chance(one))
                for one in asked.options
            ]
            rows.append([asked.title, Spaced(offered)])
            if extras := [
                phrase("terminal.extra", name=one.label, detail=one.detail or "") for one in asked.extras
            ]:
                rows.append(["", Toned(extras, "quiet")])
        return Grid(rows)

    def _with_chance(self, option: "OptionView") -> Atom:
        return option.label if option.chance is None else with_chance(option.label, option.chance)

    def _rendered(self, block: BlockView) -> RenderableType:
        if block.entry:
            return self._entry(block.entry)
        if not block.text:
            table = RichTable.grid(padding=(0, 2))
            for row in ([TextView(title, "quiet") for title in block.header], *block.rows):
                if row:
                    table.add_row(*(Text(cell.text, STYLES[cell.tone]) for cell in row))
            for column in table.columns:
                column.overflow = "fold"
            return table
        if block.type == "picture":
            picture = Text(block.text.text, no_wrap=True, overflow="crop")
            picture.highlight_regex(r"[-#.]+", STYLES["quiet"])
            picture.highlight_words([token for token in block.tokens if not token.isdecimal()], "bold yellow")
            return picture
        text = Text(block.text.text, STYLES[block.text.tone])
        return text if block.spaced else self._broken(text, 2)

    def _entry(self, entry: LogEntry) -> RenderableType:
        text = Text(entry.text, STYLES[_VERDICTS[entry.roll.success] if entry.roll else entry.tone])
        if self.voice.gm and entry.paste is None:
            text = Text.assemble((self.voice(phrase("terminal.secret")), "magenta"), text)
        width = max(_MARK_WIDTH[self.voice.language], cell_len(entry.mark or ""))
        text = self._broken(text, width + 1)
        row = RichTable.grid(padding=(0, 1))
        row.add_column(width=width, no_wrap=True)
        row.add_column(overflow="fold")
        row.add_row(Text(entry.mark or "", STYLES["quiet"]), text)
        return row

    def _broken(self, text: Text, indent: int = 0) -> Text:
        if self.voice.language != "ja" or "\n" in text.plain:
            return text
        return Text("\n").join(text.divide(breaks_in(text.plain, self.console.width - indent)))
