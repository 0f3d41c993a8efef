"""A table's plain text as Discord's markup, in which it stays text, cut into messages that fit."""

import re
from collections.abc import Iterable, Iterator

from tansaku._engine.display import with_chance
from tansaku._tables.log_views import BlockView, LogEntry
from tansaku._tables.views import OptionView, PromptView
from tansaku._wording import Tone, Voice, phrase

LONGEST_MESSAGE = 2_000
_LONGEST_ENTRY = 2_400  # a roll can list thousands of dice
_LONGEST_LINE = 900  # escaping may double it
_MARKUP = re.compile(r"[\\*_~|`<]|(?<=\])\(|:(?=//|[\w+-]+:)|(?<=discord)\.(?=gg/)|^[#>+-]|(?<=\d)\.(?= )")


def size(text: str) -> int:
    """Return a text's length with each emoji as two, which is the most that Discord could make of it."""
    return len(text.encode("utf-16-le", "replace")) // 2


def shortened(text: str, most: int) -> str:
    return text if size(text) <= most else f"{next(_pieces(text, most - 1))}…"


def escaped(text: str) -> str:
    """Return one line so that Discord shows it as it is: no markup, link, emoji code or mention."""
    return _MARKUP.sub(r"\\\g<0>", text.strip()).replace("@", "@\u200b")


def mention(user_id: int) -> str:
    return f"<@{user_id}>"


def lines_of(text: str, tone: Tone = "plain") -> list[str]:
    style = {"heading": "**{}**", "quiet": "-# {}"}.get(tone, "{}")
    pieces = (piece for line in text.splitlines() for piece in _pieces(line, _LONGEST_LINE))
    return [style.format(escaped(piece)) for piece in pieces if piece.strip()]


def entry_lines(entries: Iterable[LogEntry]) -> list[str]:
    return [
        line
        for entry in entries
        for line in lines_of(
            shortened(entry.text, _LONGEST_ENTRY), "heading" if entry.tone == "heading" else "plain"
        )
    ]


def block_lines(blocks: Iterable[BlockView], tone: Tone | None = None) -> list[str]:
    """Lay out a reply or a panel, in its own tones or all in one. A phone has no room for columns."""
    lines: list[str] = []
    for block in blocks:
        if block.entry:
            lines += entry_lines([block.entry])
        elif block.type == "picture" and block.text:
            rows = block.text.text.replace("`", "'").splitlines()
            lines += [f"```\n{page}\n```" for page in pages(rows, LONGEST_MESSAGE - 8)]
        elif block.text:
            lines += lines_of(block.text.text, tone or block.text.tone)
        for row in block.rows:
            cells = zip(block.header or [""] * len(row), (cell.text.strip() for cell in row), strict=False)
            shown = [f"{title} {'▶' if text == '>' else text}".strip() for title, text in cells if text]
            lines += lines_of("　".join(shown), tone or "plain")
    return lines


def option_label(option: OptionView, voice: Voice) -> str:
    return option.label if option.chance is None else voice(with_chance(option.label, option.chance))


def prompt_lines(prompt: PromptView, voice: Voice, only: str = "") -> list[str]:
    """Lay out a prompt with each one's options, or `only` one character's."""
    lines = lines_of(prompt.text, "heading")
    for row in prompt.asked:
        if row.who and (row.who != only if only else row.stand_in):
            continue
        described = [
            voice(phrase("discord.detailed", label=option_label(option, voice), detail=detail))
            if (detail := option.blocked or option.detail)
            else option_label(option, voice)
            for option in row.options
        ]
        if row.who:
            lines += lines_of(
                voice(phrase("discord.options_of", name=row.title, options=" ／ ".join(described)))
            )
        else:
            lines += [line for option in described for line in lines_of(f"・{option}")]
    return lines + [line for note in prompt.notes for line in lines_of(note, "quiet")]


def pages(lines: Iterable[str], most: int = LONGEST_MESSAGE) -> list[str]:
    """Join lines into as few messages as hold them."""
    joined: list[str] = []
    for line in lines:
        if joined and size(joined[-1]) + 1 + size(line) <= most:
            joined[-1] += f"\n{line}"
        else:
            joined.append(line)
    return joined


def _pieces(text: str, most: int) -> Iterator[str]:
    while text:
        piece = text[:most]
        while (over := size(piece) - most) > 0:
            piece = piece[: -((over + 1) // 2)]
        yield piece
        text = text[len(piece) :]
