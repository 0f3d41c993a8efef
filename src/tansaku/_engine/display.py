"""What a question's reply or a status panel is made of, for any front end to lay out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from tansaku._engine.events import Event
from tansaku._engine.prompts import Prompt, listed
from tansaku._wording import Atom, Language, Tone, Value, Voice, phrase


@dataclass(frozen=True)
class Toned:
    value: Value
    tone: Tone


@dataclass(frozen=True)
class Spaced:
    """Holds the words of a line to type."""

    words: Sequence[Atom]


@dataclass(frozen=True)
class Pasted:
    """Holds plain text for a chat, in the players' words: some events, and the question that they led to."""

    events: Sequence[Event]
    prompt: Prompt | None

    def text(self, voice: Voice) -> str:
        voice = replace(voice, gm=False)
        lines = [event.words(voice) for event in self.events]
        if self.prompt:
            lines.append(voice(phrase("prompt.pasted", text=self.prompt.text, options=listed(self.prompt))))
        return "\n".join(lines)


@dataclass(frozen=True)
class Picture:
    """Holds lines of fixed-width text that must not wrap, and the tokens in them to set off."""

    lines: Sequence[str]
    tokens: Sequence[str] = ()


Cell = Value | Toned | Spaced


@dataclass(frozen=True)
class Grid:
    """Holds rows whose columns line up."""

    rows: Sequence[Sequence[Cell]]
    header: Sequence[Atom] = ()


@dataclass(frozen=True)
class Detailed:
    """Holds a grid, and the facts behind it as JSON values, from which a game's page draws its own."""

    grid: Grid
    facts: Callable[[Voice], dict[str, Any]]


@dataclass(frozen=True)
class ByLanguage:
    """Holds a grid for each language, as a list in the order of its names needs."""

    grids: Mapping[Language, Grid]


Block = Atom | Toned | Spaced | Grid | Detailed | ByLanguage | Event | Pasted | Picture


def gauge(name: Atom, now: int, most: int) -> Toned:
    """Return a gauge such as `HP 12/60`, set off as it runs low."""
    tone: Tone = "danger" if now * 4 <= most else "warning" if now * 2 <= most else "plain"
    return Toned(phrase("panel.gauge", name=name, now=now, most=most), tone if most else "plain")


def with_chance(label: Atom, chance: float) -> Atom:
    """Return a label with its chance. Only a certainty reads as 0% or 100%."""
    percent = min(max(round(chance * 100), chance > 1e-12), 100 - (chance < 1 - 1e-12))
    return phrase("terminal.chance", label=label, percent=int(percent))


def exact_percent(chance: Fraction | float) -> str:
    """Write a chance to two decimal places. Only a certainty reads as 0% or 100%."""
    if 0 < chance < 0.00005:
        return "<0.01%"
    return ">99.99%" if 0.99995 <= chance < 1 else f"{float(chance):.2%}"
