"""Log entries and replies as one seat reads them. All text is plain: never show it as markup."""

from datetime import UTC, datetime
from typing import Any, Literal

from msgspec import Struct

from tansaku._engine.codec import encode
from tansaku._engine.display import Block, ByLanguage, Cell, Detailed, Grid, Pasted, Picture, Spaced, Toned
from tansaku._engine.events import DiceSource, Event, Origin, Roll
from tansaku._engine.memo import cached_by
from tansaku._wording import Phrase, Tone, Voice

_ENTRIES_KEPT = 256


class RollView(Struct):
    id: str
    title: str
    formula: str
    faces: list[int]
    sides: int
    total: int
    target: int | None
    verdict: str | None
    verdict_text: str | None
    rigged: bool
    who: str | None
    success: bool | None
    critical: bool
    fumble: bool
    source: DiceSource


class LogEntry(Struct):
    """Holds one entry of the log. `paste` is its chat-ready text, or null if the players may not see it."""

    kind: str
    text: str
    paste: str | None
    tone: Tone
    rule: str | None
    origin: Origin | None
    mark: str | None
    roll: RollView | None
    time: str | None = None


class TextView(Struct):
    text: str
    tone: Tone = "plain"


class BlockView(Struct, omit_defaults=True):
    """Holds one part of a reply or a panel."""

    type: Literal["text", "grid", "picture", "paste", "entry"]
    text: TextView | None = None
    header: list[str] = []
    rows: list[list[TextView]] = []
    entry: LogEntry | None = None
    tokens: list[str] = []  # in a picture, what to set off
    spaced: bool = False  # the text is words to type, which break only at spaces
    facts: dict[str, Any] = {}  # behind a grid, for a game's own page


def log_entry(event: Event, voice: Voice) -> LogEntry:
    mark, text = event.mark, event.words(voice)
    public = event.audience.is_public
    return LogEntry(
        kind=event.what.key if event.what else "roll",
        text=text,
        paste=(event.words(voice.for_players) if voice.gm else text) if public else None,
        tone=voice.catalogue.entries[event.what.key].tone if event.what else "plain",
        rule=mark.rule or None if mark else None,
        origin=mark.origin if mark else None,
        mark=voice(mark.phrase) if mark else None,
        roll=_dice(event.roll.as_read(voice), voice) if event.roll else None,
        time=None if event.at is None else datetime.fromtimestamp(event.at, UTC).isoformat(),
    )


def shared_entry(event: Event, voice: Voice) -> LogEntry:
    """Return a new event's entry, which its sender's reply and every seat's update share. Never change it."""
    written = encode(event)
    reads_alike = not (b'"veiled"' in written or b'"secret_' in written)
    return _kept_entry(event, written, voice.for_players if reads_alike else voice)


@cached_by(lambda _event, written, voice: (written, voice), _ENTRIES_KEPT)
def _kept_entry(event: Event, _written: bytes, voice: Voice) -> LogEntry:
    return log_entry(event, voice)


def _dice(roll: Roll, voice: Voice) -> RollView:
    return RollView(
        id=roll.id,
        title=voice(roll.title),
        formula=roll.formula,
        faces=[*roll.faces],
        sides=roll.sides,
        total=roll.total,
        target=roll.target,
        verdict=roll.verdict,
        verdict_text=voice(Phrase(f"dice_line.{roll.verdict}")) if roll.verdict else None,
        rigged=roll.source == "rigged",
        who=None if roll.who is None else voice(roll.who),
        success=roll.success,
        critical=roll.critical,
        fumble=roll.fumble,
        source=roll.source,
    )


def block_view(block: Block, voice: Voice) -> BlockView:
    match block:
        case Event():
            return BlockView("entry", entry=log_entry(block, voice))
        case Grid():
            rows = [[_text(cell, voice) for cell in row] for row in block.rows]
            return BlockView("grid", header=[voice(title) for title in block.header], rows=rows)
        case ByLanguage():
            return block_view(block.grids[voice.language], voice)
        case Detailed():
            view = block_view(block.grid, voice)
            view.facts = block.facts(voice)
            return view
        case Pasted():
            return BlockView("paste", TextView(block.text(voice)))
        case Picture():
            return BlockView("picture", TextView("\n".join(block.lines)), tokens=list(block.tokens))
        case _:
            return BlockView("text", _text(block, voice), spaced=isinstance(block, Spaced))


def _text(cell: Cell, voice: Voice) -> TextView:
    if isinstance(cell, Toned):
        return TextView(voice(cell.value), cell.tone)
    return TextView(" ".join(map(voice, cell.words)) if isinstance(cell, Spaced) else voice(cell))
