"""Click in Japanese: its headings and errors, and help that wraps by the width of its characters."""

from collections.abc import Iterable
from itertools import pairwise

import click
from click import core, decorators, exceptions, formatting, parser, termui, types

from tansaku._cli.options import say


class _Formatter(click.HelpFormatter):
    def write_text(self, text: str) -> None:
        self._write_beside("", text, 0)

    def write_dl(self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2) -> None:
        rows = list(rows)
        column = max(len(term) for term, _ in rows) + col_spacing
        for term, meaning in rows:
            self._write_beside(term, meaning, column)

    def _write_beside(self, term: str, text: str, column: int) -> None:
        from tansaku._cli.wrapping import breaks_in

        breaks = breaks_in(text, self.width - self.current_indent - column)
        for start, end in pairwise([0, *breaks, len(text)]):
            self.write(f"{'':{self.current_indent}}{'' if start else term:{column}}{text[start:end]}\n")


def speak_japanese(app: click.Group) -> None:
    """Make click's own messages Japanese.

    Click marks its messages for gettext, which would follow the locale and not TANSAKU_LANG.
    """
    entries = [say.catalogue.entries[f"click.{name}"] for name in say.catalogue.section("click")]
    japanese = {english: entry.ja for entry in entries for english in (entry.en, *entry.also)}

    def gettext(message: str) -> str:
        return japanese.get(message, message)

    def ngettext(one: str, many: str, count: int) -> str:
        return gettext(one if count == 1 else many)

    for module in (core, decorators, exceptions, formatting, parser, termui, types):
        vars(module).update(_=gettext, ngettext=ngettext)
    click.Context.formatter_class = _Formatter
    _summarise(app)


def _summarise(group: click.Group) -> None:
    """Give each program a short help.

    A list of programs shows each one's first sentence, whose end click knows only in English.
    """
    for command in group.commands.values():
        command.short_help = (command.help or "").partition("。")[0]
        if isinstance(command, click.Group):
            _summarise(command)
