"""`tansaku play`: at a terminal, or one command a line from a pipe."""

import json
import sys

from tansaku._cli.options import say
from tansaku._cli.piping import Garbled, piped_lines
from tansaku._cli.terminal_help import submit_or_explain
from tansaku._engine.seats import GM, LEADER, Seat
from tansaku._store.rotation import back_up_if_due
from tansaku._store.saves import Saves
from tansaku._tables.client import Reply, SeatClient
from tansaku._tables.opening import TableOptions, open_table
from tansaku._tables.report import report
from tansaku._tables.seat_names import find_seat
from tansaku._tables.table import Table
from tansaku._wording import Refusal, Unreadable, Voice, phrase, printable


def play_table(
    saves: Saves, game: str, name: str | None, options: TableOptions, seat_name: str | None, *, as_json: bool
) -> bool:
    """Play at a table, and return whether every line was accepted."""

    def seat_at(table: Table) -> Seat | None:
        return find_seat(table, seat_name) if seat_name is not None else None

    reopened = name is not None and saves.find(name)
    table = open_table(saves, game, name, options, seat_at)  # a wrong seat leaves no table behind
    seat = seat_at(table)
    if reopened and options != TableOptions(options.language) and not as_json:
        print(Voice(table.game.catalogue, options.language)(phrase("terminal.reopened")), file=sys.stderr)
    if as_json or not (sys.stdin.isatty() and sys.stdout.isatty()):
        gm, shown = (SeatClient(table, one, options.language) for one in (GM, seat or GM))
        return (_play_silently if as_json else _play_script)(table.name, gm, shown)
    from tansaku._cli.terminal import Terminal

    Terminal(table, seat or (GM if table.has_gm else LEADER), options.language).run()
    try:
        back_up_if_due(saves.database.path.parent)
    except Refusal as refusal:
        print(say(refusal.reason), file=sys.stderr)
    return True


def _submit(gm: SeatClient, line: str) -> Reply:
    if isinstance(line, Garbled):
        gm.voice.explain(refusal := Unreadable("terminal.garbled"))
        raise refusal
    return submit_or_explain(gm, line)


def _play_silently(name: str, gm: SeatClient, shown: SeatClient) -> bool:
    """Play the piped lines as the GM, and print what one seat may know as JSON."""
    refused: list[tuple[str, str]] = []
    for line in piped_lines():
        try:
            _submit(gm, line)
        except Refusal as refusal:
            refused.append((line, refusal.message))
    print(json.dumps(report(name, shown, refused), ensure_ascii=False))
    return not refused


def _play_script(name: str, gm: SeatClient, shown: SeatClient) -> bool:
    """Play the piped lines as the GM, and print what one seat may know as they go."""
    from tansaku._cli.screen import Screen

    screen, is_gm = Screen(shown.voice), shown.seat.is_gm
    screen.show_opening(name, shown)
    shown.news()
    all_accepted, asked = True, shown.prompt()
    for line in piped_lines():
        if is_gm:
            screen.echo(printable(line))
        try:
            reply = _submit(gm, line)
        except Refusal as refusal:
            all_accepted = False
            screen.refuse(refusal.message if is_gm else shown.voice(phrase("table.refused_unseen")))
            continue
        screen.show_log(shown.news())
        screen.show_views(reply.reply if is_gm else [])
        before, asked = asked, shown.prompt()
        if asked and not asked.reads_like(before):
            screen.ask(asked)
    return all_accepted
