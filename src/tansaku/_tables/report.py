"""A table as the command line's JSON, for one seat. Scripts rely on these fields: only add to them."""

from collections.abc import Sequence
from typing import Any

from tansaku._tables.client import SeatClient
from tansaku._tables.log_views import LogEntry
from tansaku._tables.views import PromptView
from tansaku._wording import phrase

_ROLL_FIELDS = ("id", "who", "faces", "total", "target", "success", "critical", "fumble", "formula", "source")


def report(name: str, client: SeatClient, refused: Sequence[tuple[str, str]] = ()) -> dict[str, Any]:
    """Return the JSON. `refused` holds each of the GM's lines that was refused, with its message."""
    log, prompt = client.log(), client.prompt()
    if not client.seat.is_gm:  # the lines or their refusals may name a secret
        refused = [("", client.voice(phrase("table.refused_unseen"))) for _ in refused]
    return {
        "table": name,
        "state": client.state(),
        "pending": prompt and _pending(prompt),
        "rolls": [_roll(entry) for entry in log if entry.roll],
        "refused": [{"line": line, "message": message} for line, message in refused],
        "log": [entry.text for entry in log],
    }


def _pending(prompt: PromptView) -> dict[str, Any]:
    return {
        "id": prompt.id,
        "options": [option.id for option in prompt.options],
        "who": prompt.who,
        "text": prompt.text,
        "labels": [option.label for option in prompt.options],
    }


def _roll(entry: LogEntry) -> dict[str, Any]:
    rule = (entry.rule or "") if entry.origin else None
    return {
        **{field: getattr(entry.roll, field) for field in _ROLL_FIELDS},
        "rule": rule,
        "origin": entry.origin,
    }
