"""Help with `seat` and `quit`, which are the terminal's own commands and so unknown to a table."""

from tansaku._engine.words import Words
from tansaku._tables.client import Reply, SeatClient
from tansaku._tables.log_views import block_view
from tansaku._tables.views import LegalMove
from tansaku._wording import Phrase, Refusal


def submit_or_explain(client: SeatClient, move: str | LegalMove, stamp: str | None = None) -> Reply:
    """Submit a move. If it asks for help with one of those commands, give that in place of the refusal."""
    try:
        return client.submit(move, stamp)
    except Refusal:
        if not (isinstance(move, str) and (command := _asked_about(client, move))):
            raise
        return Reply([], [block_view(Phrase(f"terminal_help.{command}"), client.voice)])


def _asked_about(client: SeatClient, line: str) -> str | None:
    catalogue = client.voice.catalogue
    words = Words(line, client.seat, catalogue)
    asks_for_help = words.maybe([(True, ["help", *catalogue.entries["command.help"].also])])
    return words.maybe(words.terms("terminal_command")) if asks_for_help else None
