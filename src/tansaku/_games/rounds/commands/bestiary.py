"""The GM's list of creatures: searching it, and bringing one on by name."""

import re
from difflib import get_close_matches
from typing import Self

from tansaku._engine.display import Block, Cell, Grid, Toned
from tansaku._engine.moves import Override, Question
from tansaku._engine.words import Candidate, Words
from tansaku._games.rounds.commands import arguments, authoring
from tansaku._games.rounds.commands.arguments import Now
from tansaku._games.rounds.commands.questions import details
from tansaku._games.rounds.content.schema import Content
from tansaku._games.rounds.content.stat_blocks import StatBlock, creature_of
from tansaku._games.rounds.content.terms import Square
from tansaku._games.rounds.rules.exploration import wandering
from tansaku._games.rounds.rules.state import MOST_MONSTERS, RoundsPlay
from tansaku._wording import Atom, Phrase, Refusal, Unreadable, fold, half_width, phrase, spellings

MOST_LISTED = 40
_MOST_SUGGESTED = 8
_RATING = re.compile(r"(?:cr|脅威度) *(?=\d)", re.IGNORECASE)


def _choices(content: Content) -> list[Candidate[str]]:
    if not content.creatures:
        raise Refusal("bestiary.empty")
    return [(key, [key, block.name]) for key, block in content.creatures.items()]


def _matching(content: Content, query: str) -> list[str]:
    """Return the creatures with every word in a name. `cr2` asks for that challenge rating."""
    wanted = list(map(fold, _RATING.sub("cr", half_width(query)).split()))

    def matches(key: str, block: StatBlock) -> bool:
        names = fold("/".join((key, *spellings(block.name))))
        return all(word == f"cr{block.cr}" or word in names for word in wanted)

    return [key for key, block in content.creatures.items() if matches(key, block)]


class SearchBestiary(Question, tag="bestiary"):
    """Lists the creatures that match some words, and shows all about the one that they name."""

    access = "gm"
    query: str = ""
    key: str | None = None  # of the one that the words name

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        query, key = words.left(), words.maybe(_choices(now.content))
        return cls(query, None if words.rest() else key)

    def apply(self, play: RoundsPlay) -> list[Block]:
        creatures, query = play.content.creatures, self.query
        named = None if self.key is None else creatures[self.key]
        if not (keys := _matching(play.content, query)) and not named:
            return [phrase("bestiary.no_match", name=query)]
        rows: list[list[Cell]] = [
            [key, block.name, block.cr or "", block.ac, block.hp]
            for key in sorted(keys, key=lambda key: creatures[key] is not named)[:MOST_LISTED]
            for block in [creatures[key]]
        ]
        header: list[Atom] = ["ID", phrase("what.name"), "CR", "AC", "HP"]
        more = (
            [Toned(phrase("bestiary.more", count=len(keys) - len(rows)), "quiet")]
            if len(keys) > len(rows)
            else []
        )
        return [Grid(rows, header), *more, *(_stat_block(named) if named else [])]


def _stat_block(block: StatBlock) -> list[Block]:
    size = Phrase(f"creature_size.{block.size}")
    heading = phrase("bestiary.heading", name=block.name, size=size, speed=block.speed)
    return [heading, *details(creature_of(block)), *(Toned(note, "quiet") for note in block.notes)]


class Spawn(Override):
    """Brings on a creature of the bestiary: `NAME [[count] N] [at X,Y]`."""

    access = "gm"
    key: str
    count: int = 1
    at: Square | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        if (key := words.maybe(_choices(now.content))) is None:
            raise _unknown(now.content, words.new_or_known(phrase("what.name"), [])[0])
        move = cls(key, words.maybe_number(phrase("what.count"), 1, MOST_MONSTERS) or 1)
        while keyword := words.keyword("count", "at"):
            if keyword == "count":
                move.count = words.number(phrase("what.count"), 1, MOST_MONSTERS)
            else:
                move.at = arguments.square(words)
        return move

    def apply(self, play: RoundsPlay) -> None:
        block = play.content.creatures[self.key]
        authoring.bring_on_several(play, creature_of(block), self.count, self.at)
        wandering.tell_notes(play, block)


def _unknown(content: Content, typed: str) -> Refusal:
    names = {fold(name): key for key, block in content.creatures.items() for name in spellings(block.name)}
    close = _matching(content, typed) or [names[name] for name in get_close_matches(fold(typed), names)]
    if not close:
        return Unreadable("bestiary.no_match", name=typed)
    return Unreadable("bestiary.did_you_mean", name=typed, close=close[:_MOST_SUGGESTED])


MOVES = (SearchBestiary, Spawn)
