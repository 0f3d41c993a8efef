"""Writes the tables of docs/commands.md and its Japanese twin from the product's own wording.

A page asks for one with `<!-- generated: KIND WORD... -->`, and all from there to `<!-- end -->` is
replaced. KIND is a key of `WRITERS`, and the words are that function's arguments.
"""

import re
from collections.abc import Callable
from pathlib import Path

from tansaku._wording import Language
from tools.manual import commands, programs, switches

ROOT = Path(__file__).parents[2]
PAGES: dict[Language, Path] = {"en": ROOT / "docs/commands.md", "ja": ROOT / "docs/commands.ja.md"}
WRITERS: dict[str, Callable[..., str]] = {
    "common": commands.common,
    "commands": commands.of_game,
    "rolls": commands.rolls,
    "switches": switches.switches,
    "presets": switches.presets,
    "programs": programs.programs,
    "options": programs.options,
}
_GENERATED = re.compile(r"(<!-- generated: (.+?) -->\n).*?(?=<!-- end -->)", re.DOTALL)


def rewritten(page: str, language: Language) -> str:
    """Return a page's text with each generated part written afresh."""

    def fill(found: re.Match[str]) -> str:
        kind, *words = found[2].split()
        return f"{found[1]}\n{WRITERS[kind](language, *words)}\n\n"

    return _GENERATED.sub(fill, page)
