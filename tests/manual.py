"""The manual's pages, and the blocks of code in them."""

import re
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")])
# What a GM or a player reads. Each is docs/NAME.md and docs/NAME.ja.md.
TOPICS = (
    *("start", "browser", "hosting", "characters", "tower", "skills", "campaign", "rounds", "spells", "maps"),
    *("monsters", "packs", "chat-tools", "discord", "saves", "simulate", "tower-rules", "rounds-rules"),
    "commands",
)
GUIDES = [ROOT / "docs" / f"{topic}{suffix}" for topic in TOPICS for suffix in (".md", ".ja.md")]


class Block(NamedTuple):
    page: Path
    line: int
    kind: str  # the word after the fence; an indented block counts as `sh`
    notes: dict[str, str]  # from each `<!-- KEY: VALUE -->` just above it
    text: str

    @property
    def language(self):
        return language_of(self.page)


def language_of(page):
    return "ja" if page.name.endswith(".ja.md") else "en"


def read(name):
    return (ROOT / name).read_text("utf-8")


def blocks_in(page):
    notes = {}
    for token in MarkdownIt().parse(read(page)):
        if token.type in ("fence", "code_block"):
            kind = token.info if token.type == "fence" else "sh"
            yield Block(page, token.map[0] + 1, kind, notes, token.content)
        found = token.type == "html_block" and re.fullmatch(r"<!-- ([\w ]+): (.*) -->\n", token.content)
        notes = {**notes, found[1]: found[2]} if found else {}


def prose(page):
    return re.sub(r"^```.*?^```$", "", read(page), flags=re.MULTILINE | re.DOTALL)
