"""From a sentence's words to its clauses, by `clauses.lark`. Importing this imports lark, so do it late."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from lark import Lark, Token, Tree, UnexpectedInput

from tansaku._games.tower.abilities.formulas import Formula
from tansaku._games.tower.abilities.notation.words import Word


class NotUnderstoodError(Exception):
    """Says that words which are each known do not make a meaning that the engine has."""


def require(holds: object) -> None:
    if not holds:
        raise NotUnderstoodError


@dataclass
class Noun:
    """Holds a thing that a clause speaks of, with the words that narrow it. 武器攻撃 alone has no head."""

    qualifiers: list[Word]
    head: Word | None = None

    @property
    def stat(self) -> str:
        return self.head.value if self.head else ""

    def said(self, kind: str) -> list[str]:
        return [word.value for word in self.qualifiers if word.kind == kind]


@dataclass
class Clause:
    """Holds a clause's parts. Reading takes them out, and any that is left was not understood."""

    kind: str  # statement, condition or fragment
    start: int
    end: int
    nouns: list[Noun] = field(default_factory=list)
    statuses: list[tuple[str, Formula | None]] = field(default_factory=list)
    words: list[Word] = field(default_factory=list)

    @property
    def is_spent(self) -> bool:
        return not (self.nouns or self.statuses or self.words)

    def has(self, kind: str, *values: str) -> list[Word]:
        return [word for word in self.words if word.kind == kind and (not values or word.value in values)]

    def take(self, kind: str, *values: str) -> list[Word]:
        taken = self.has(kind, *values)
        self.words = [word for word in self.words if word not in taken]
        return taken

    def take_formula(self, kind: str) -> Formula | None:
        taken = self.take(kind)
        require(len(taken) < 2)
        return taken[0].formula if taken else None

    def take_nouns(self, *stats: str) -> list[Noun]:
        taken = [noun for noun in self.nouns if not stats or noun.stat in stats]
        self.nouns = [noun for noun in self.nouns if noun not in taken]
        return taken

    def take_statuses(self) -> list[tuple[str, Formula | None]]:
        taken, self.statuses = self.statuses, []
        return taken

    def joined(self, later: "Clause") -> "Clause":
        return Clause(
            later.kind if later.kind != "fragment" else self.kind,
            self.start,
            later.end,
            self.nouns + later.nouns,
            self.statuses + later.statuses,
            self.words + later.words,
        )


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("clauses.lark").read_text("utf-8")
    return Lark(grammar, parser="lalr", lexer="basic", start="sentence")


def clauses_of(words: list[Word]) -> list[Clause]:
    parser = _parser().parse_interactive()
    try:
        for place, word in enumerate(words):
            parser.feed_token(Token(word.kind, str(place)))
        sentence = parser.feed_token(Token("$END", ""))
    except UnexpectedInput as error:
        raise NotUnderstoodError from error
    return [_clause(tree, words) for tree in sentence.children]


def _clause(tree: Tree[Token], words: list[Word]) -> Clause:
    def within(part: Tree[Token]) -> list[Word]:
        return [words[int(token)] for token in part.scan_values(lambda _: True)]

    clause = Clause(str(tree.data), within(tree)[0].start, within(tree)[-1].end)
    for part in tree.children:
        if isinstance(part, Token):
            clause.words.append(words[int(part)])
            continue
        *rest, last = inner = within(part)
        if part.data == "status":
            clause.statuses.append((inner[0].value, last.formula))
        else:
            clause.nouns.append(Noun(rest, last) if last.kind == "STAT" else Noun(inner))
    return clause
