"""Markdown for the generated tables, and the few words that the product has no use for itself."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from tansaku._wording import Catalogue, Language, Voice

_CATALOGUE = Catalogue(Path(__file__).parent)


def word(language: Language, key: str) -> str:
    """Return an entry of wording.toml."""
    return Voice(_CATALOGUE, language).term("manual", key)


def plain(text: str) -> str:
    """Escape what Markdown would take for markup."""
    return re.sub(r"[*<`\\]", r"\\\g<0>", text)


def table(language: Language, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Return a table whose headings are those keys of wording.toml."""
    head, *body = (
        "| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |"
        for row in ([word(language, column) for column in columns], *rows)
    )
    return "\n".join([head, "|---" * len(columns) + "|", *body])
