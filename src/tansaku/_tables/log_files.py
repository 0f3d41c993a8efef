"""Writes the log as one seat saw it: a page to publish, Markdown, or plain text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from tansaku._engine.events import Event
from tansaku._engine.progress import counted
from tansaku._engine.seats import ONLOOKER, Seat
from tansaku._formats.exportables import Exportable
from tansaku._tables.table import Table
from tansaku._wording import Phrase, Voice, phrase

_MARKUP = re.compile(r"[\\`*_\[\]<>~|&#$^@]|=(?==)|:(?=//)|(?<=www)\.", re.IGNORECASE)
_OPENS_A_BLOCK = re.compile(r"^(\d*)((?<=\d)[.)]|(?<!\d)[-+=:])")


@dataclass(frozen=True)
class LogLine:
    event: Event
    text: str
    tone: str
    rank: int  # 2 for a chapter's heading, 3 for one inside it, and 0 for all else
    secret: bool

    @property
    def kind(self) -> str:
        return self.event.what.key if self.event.what else "roll"


@dataclass(frozen=True)
class SessionLog:
    title: str
    cast: list[str]
    about: str
    entries: list[LogLine]


def log_export(table: Table, seat: Seat) -> Exportable:
    def read(voice: Voice) -> SessionLog:
        whose = seat.character or Phrase(f"export_seat.{seat.role}")
        about = voice(phrase("log_file.about", game=Phrase("game.title"), seat=whose))
        cast = table.game.characters(table.now().state)
        return SessionLog(table.name, cast, about, list(_entries(table, seat, voice)))

    return Exportable(
        "log",
        "",
        phrase("export_kind.log"),
        {
            "text": lambda voice: _as_text(read(voice), voice),
            "html": lambda voice: _as_html(read(voice), voice),
            "markdown": lambda voice: _as_markdown(read(voice), voice),
        },
    )


def _entries(table: Table, seat: Seat, voice: Voice) -> Iterator[LogLine]:
    """Yield the lines that a seat saw.

    The party's log is the one to publish, so it leaves out what a spectator whispered to the GM.
    """
    events = table.journal.events()
    for _, event in counted(events, len(events)):
        secret = not event.audience.is_public or event.audience.leads is not None
        if seat.sees(event.audience) and not (secret and seat == ONLOOKER):
            message = voice.catalogue.entries[event.what.key] if event.what else None
            tone = message.tone if message else "plain"
            rank = 0 if not message or tone != "heading" else 3 if message.minor else 2
            shown = replace(event, roll=event.roll and event.roll.as_read(voice))
            yield LogLine(shown, event.words(voice), tone, rank, secret)


def _marked(entry: LogLine, voice: Voice) -> str:
    return voice(phrase("log_file.marked_secret", text=entry.text)) if entry.secret else entry.text


def _as_text(log: SessionLog, voice: Voice) -> str:
    lines = [log.title, log.about, voice(log.cast), ""]
    for entry in log.entries:
        if entry.rank == 2 and lines[-1]:
            lines.append("")
        lines.append(_marked(entry, voice))
    return "\n".join(lines) + "\n"


def _escaped(text: str) -> str:
    """Return markdown that shows as this very text, in CommonMark and GitHub's dialect."""
    lines = (_MARKUP.sub(r"\\\g<0>", line.strip()) for line in text.splitlines())
    return "  \n".join(_OPENS_A_BLOCK.sub(r"\1\\\2", line) for line in lines if line)


def _as_markdown(log: SessionLog, voice: Voice) -> str:
    blocks = [f"# {_escaped(log.title)}", _escaped(f"{log.about}\n{voice(log.cast)}")]
    for entry in log.entries:
        opening = "#" * entry.rank or (">" if entry.event.kind == "chat" else "")
        blocks.append(f"{opening} {_escaped(_marked(entry, voice))}".lstrip())
    return "\n\n".join(blocks) + "\n"


def _as_html(log: SessionLog, voice: Voice) -> str:
    from jinja2 import Environment, StrictUndefined

    pages = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    template = pages.from_string((Path(__file__).parent / "log.html").read_text("utf-8"))
    hues = {name: 25 + place * 95 for place, name in enumerate(log.cast)}
    return template.render(log=log, hues=hues, voice=voice, say=lambda key: voice(Phrase(key)))
