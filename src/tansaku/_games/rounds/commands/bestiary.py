"""The monsters that a GM can bring on: searching them, and adding one by name."""

import re
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple, Self

from tansaku._engine.candidates import NamedId
from tansaku._engine.display import Block, ByLanguage, Cell, Grid, Toned
from tansaku._engine.moves import Override, Question
from tansaku._engine.words import Candidate, Words
from tansaku._games.rounds.commands import arguments, authoring
from tansaku._games.rounds.commands.arguments import Now
from tansaku._games.rounds.content.schema import Content
from tansaku._games.rounds.content.srd.monsters import monster_key, monsters
from tansaku._games.rounds.content.srd.naming import bare, in_kana_order
from tansaku._games.rounds.content.stat_blocks import StatBlock, creature_of
from tansaku._games.rounds.content.terms import CATALOGUE, Square
from tansaku._games.rounds.rules.exploration import wandering
from tansaku._games.rounds.rules.state import MOST_MONSTERS, RoundsPlay
from tansaku._games.rounds.views.sheet import details
from tansaku._wording import (
    Atom,
    Name,
    Phrase,
    Refusal,
    Text,
    Unreadable,
    fold,
    half_width,
    phrase,
    spellings,
)

MOST_LISTED = 40
_MOST_SUGGESTED = 8
_RATING = re.compile(r"(?:cr|脅威度) *(?=\d)", re.IGNORECASE)


class Entry(NamedTuple):
    key: str
    built_in: bool = False

    def block(self, content: Content) -> StatBlock:
        return (monsters() if self.built_in else content.creatures)[self.key]

    def word(self, content: Content) -> Name:
        """Return what to type for it: its id, but in Japanese a built-in monster's name."""
        return NamedId(spellings(self.block(content).name)[0], self.key) if self.built_in else self.key

    def listed(self, content: Content) -> Name:
        """Return what to type for it, beside its name: in Japanese, a built-in monster's English name."""
        return Text(spellings(self.block(content).name)[-1], self.key) if self.built_in else self.key


def _names(key: str, block: StatBlock) -> list[Atom]:
    written = (*spellings(block.name), *block.also)
    return [key, block.name, *block.also, *(name.replace("・", "") for name in written if "・" in name)]


@cache
def _built_in_choices() -> list[Candidate[Entry]]:
    return [(Entry(key, built_in=True), _names(key, block)) for key, block in monsters().items()]


def _own_choices(content: Content) -> list[Candidate[Entry]]:
    return [(Entry(key), _names(key, block)) for key, block in content.creatures.items()]


def _read_entry(words: Words, content: Content) -> Entry | None:
    """Take the monster that the next words name. The table's own wins, unless the SRD's name is longer."""
    own, built_in = _own_choices(content), _built_in_choices()
    if not words:
        return words.maybe([*own, *built_in])
    tries = [(words.copy(), choices) for choices in (own, built_in)]
    found = [(len(rest.left()), choices) for rest, choices in tries if rest.maybe(choices)]
    if found:
        return words.maybe(min(found, key=lambda one: one[0])[1])
    if key := monster_key(words.peek()):  # with ヴ or ブ, say
        words.word("")
        return Entry(key, built_in=True)
    return words.maybe([*own, *built_in])


def _entries(content: Content) -> list[Entry]:
    """Return the table's own monsters, and then those of the SRD that none of them stands in for."""
    taken = {bare(name) for key, block in content.creatures.items() for name in (key, *spellings(block.name))}
    shown = [
        Entry(key, built_in=True)
        for key, block in monsters().items()
        if not taken or taken.isdisjoint(map(bare, (key, *spellings(block.name))))
    ]
    return [*map(Entry, content.creatures), *shown]


def _matching(content: Content, query: str) -> list[Entry]:
    """Return the monsters with every word in a name or their type. `cr2` asks for that challenge rating."""
    wanted = [(fold(word), bare(word)) for word in _RATING.sub("cr", half_width(query)).split()]

    def matches(entry: Entry) -> bool:
        block = entry.block(content)
        names = (entry.key, *spellings(block.name), *block.also)
        kinds = set(map(fold, CATALOGUE.spellings(f"creature_type.{block.type}"))) if block.type else set()
        return all(
            word in (f"cr{block.cr}", *kinds)
            or any(word in fold(name) or (loose and loose in bare(name)) for name in names)
            for word, loose in wanted
        )

    return list(filter(matches, _entries(content)))


class SearchBestiary(Question, tag="bestiary"):
    """Lists the monsters that match some words, and shows all about the one that they name."""

    access = "gm"
    query: str = ""
    named: Entry | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        query, named = words.left(), _read_entry(words, now.content)
        return cls(query, None if words.rest() else named)

    def apply(self, play: RoundsPlay) -> list[Block]:
        content, named = play.content, self.named
        first, matching = [named] if named else [], _matching(content, self.query)
        found = list(dict.fromkeys([*first, *matching]))
        if not found:
            return [phrase("bestiary.no_match", name=self.query)]
        by_kana = list(dict.fromkeys([*first, *_by_japanese_name(matching, content)]))
        listed = ByLanguage({"en": _grid(found, content), "ja": _grid(by_kana, content)})
        left_out = max(len(found) - MOST_LISTED, 0)
        more = [Toned(phrase("bestiary.more", count=left_out), "quiet")] if left_out else []
        return [listed, *more, *(_stat_block(named.block(content), content) if named else [])]


def _by_japanese_name(entries: list[Entry], content: Content) -> list[Entry]:
    """Sort the SRD's monsters. The table's own stay ahead of them, as their author ordered them."""

    def place(entry: Entry) -> tuple[str, ...]:
        return in_kana_order(spellings(entry.block(content).name)[0]) if entry.built_in else ()

    return sorted(entries, key=place)


def _grid(entries: list[Entry], content: Content) -> Grid:
    rows: list[list[Cell]] = [
        [entry.listed(content), block.name, block.cr or "", block.ac, block.hp]
        for entry in entries[:MOST_LISTED]
        for block in [entry.block(content)]
    ]
    return Grid(rows, ["ID", phrase("what.name"), "CR", "AC", "HP"])


def _stat_block(block: StatBlock, content: Content) -> list[Block]:
    creature, size = creature_of(block, content.spells), Phrase(f"creature_size.{block.size}")
    facts: list[Atom] = [Phrase(f"creature_type.{block.type}")] if block.type else []
    facts += [
        phrase("bestiary.feet", what=Phrase(f"movement_kind.{way}"), feet=feet)
        for way, feet in block.speeds.items()
    ]
    among_traits = tuple(spellings(one.feature.by_hand)[0] for one in creature.traits if one.feature.by_hand)
    return [
        phrase("bestiary.heading", name=block.name, size=size, speed=block.speed),
        *([Toned(facts, "plain")] if facts else ()),
        *details(creature),
        *(Toned(note, "quiet") for note in block.notes if not spellings(note)[0].endswith(among_traits)),
    ]


class Spawn(Override):
    """Brings on a monster of the table's list, or of the SRD: `NAME [[count] N] [at X,Y]`."""

    access = "gm"
    entry: Entry
    count: int = 1
    at: Square | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        if (entry := _read_entry(words, now.content)) is None:
            raise _unknown(now.content, words.new_or_known(phrase("what.name"), [])[0])
        move = cls(entry, words.maybe_number(phrase("what.count"), 1, MOST_MONSTERS) or 1)
        while keyword := words.keyword("count", "at"):
            if keyword == "count":
                move.count = words.number(phrase("what.count"), 1, MOST_MONSTERS)
            else:
                move.at = arguments.square(words)
        return move

    def apply(self, play: RoundsPlay) -> None:
        block = self.entry.block(play.content)
        authoring.bring_on_several(play, creature_of(block, play.content.spells), self.count, self.at)
        wandering.tell_notes(play, block)


def _unknown(content: Content, typed: str) -> Refusal:
    names = {
        fold(name): entry for entry in _entries(content) for name in spellings(entry.block(content).name)
    }
    close = _matching(content, typed) or [names[name] for name in get_close_matches(fold(typed), names)]
    if not close:
        return Unreadable("bestiary.no_match", name=typed)
    shown = [entry.word(content) for entry in close[:_MOST_SUGGESTED]]
    return Unreadable("bestiary.did_you_mean", name=typed, close=shown)


MOVES = (SearchBestiary, Spawn)
