"""The list of spells: which are run and which are narrated, and all about one."""

import re
from collections import Counter
from functools import partial
from itertools import groupby
from typing import Any, Self

from tansaku._engine.display import Block, Cell, Detailed, Grid, Toned
from tansaku._engine.moves import Question
from tansaku._engine.words import Words
from tansaku._games.rounds.abilities.features import Spell
from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.commands import arguments
from tansaku._games.rounds.commands.arguments import Now
from tansaku._games.rounds.content.schema import all_spells
from tansaku._games.rounds.content.srd.classes import classes
from tansaku._games.rounds.content.srd.coverage import COVERAGES, Coverage, coverage
from tansaku._games.rounds.content.srd.naming import loose
from tansaku._games.rounds.content.srd.spells import spells
from tansaku._games.rounds.content.terms import SCHOOLS
from tansaku._games.rounds.rules import costs, repertoire
from tansaku._games.rounds.rules.secrets import is_open_to
from tansaku._games.rounds.rules.state import RoundsPlay
from tansaku._games.rounds.views import sheet, spell_cards
from tansaku._wording import Atom, Phrase, Refusal, Value, Voice, fold, phrase, spellings

MOST_DESCRIBED = 40  # a longer list gives names alone
_LEVEL = re.compile(r"(?:lv\.?|level|レベル)?([0-9])(?:lv|レベル|st|nd|rd|th)?")
_MARKS = ("ritual", "concentration")


def _names(key: str, spell: Power) -> list[str]:
    also = spell.also if isinstance(spell, Spell) else ()
    return [loose(name) for name in (key, *spellings(spell.name), *also)]


def _read_level(words: Words) -> int | None:
    ahead = words.copy()
    if ahead.keyword("level") and _LEVEL.fullmatch(fold(ahead.peek())):
        words.keyword("level")
    if found := _LEVEL.fullmatch(fold(words.peek())):
        words.word("")
        return int(found[1])
    return 0 if words.maybe(words.terms("spell_mark", ["cantrip"])) else None


class ListSpells(Question, tag="spells"):
    """Lists the spells that fit every word given. A whole name shows all about that spell."""

    who: str | None = None  # whose own spells
    of_class: str | None = None
    levels: list[int] = []
    coverages: list[Coverage] = []
    school: str | None = None
    marks: list[str] = []
    parts: list[str] = []  # of a name

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        move, listed = cls(), all_spells(now.content)
        names = {name for key, spell in listed.items() for name in _names(key, spell)}
        lists = [(key, [one.name, key, *one.also]) for key, one in classes().items()]
        while True:
            if not move.parts and loose(words.left()) in names:  # its words may be filters too
                move.parts.append(words.rest())
            elif (level := _read_level(words)) is not None:
                move.levels.append(level)
            elif of_class := words.maybe(lists):
                move.of_class = of_class
            elif extent := words.maybe(words.terms("coverage", COVERAGES)):
                move.coverages.append(extent)
            elif school := words.maybe(words.terms("school", SCHOOLS)):
                move.school = school
            elif mark := words.maybe(words.terms("spell_mark", _MARKS)):
                move.marks.append(mark)
            elif not move.who and (owner := words.maybe(arguments.creatures(now.state, words))):
                move.who = owner.id
            elif words:
                move.parts.append(words.word(""))
            else:
                return move

    def apply(self, play: RoundsPlay) -> list[Block]:
        owner = play.state.creatures[self.who] if self.who else None
        if owner and not is_open_to(owner, play.seat):
            raise Refusal("spell_list.not_yours_to_know")
        listed = all_spells(play.content)
        among = {one.key: one for one in repertoire.powers(owner) if one.is_spell} if owner else listed
        found = {key: one for key, one in among.items() if self._fits(key, one, listed.get(key, one))}
        found = dict(sorted(found.items(), key=lambda entry: entry[1].level or 0))
        facts = partial(_facts, found)
        if not found:
            return [Detailed(Grid([[phrase("spell_list.no_match")]]), facts)]
        whole = loose("".join(self.parts))
        named = [key for key, one in found.items() if whole in _names(key, listed.get(key, one))]
        if named or (self.parts and len(found) == 1):
            spell = found[(named or [*found])[0]]
            card = sheet.about_power(owner, costs.prepared(owner, spell, spell.level)) if owner else None
            others = [one.name for one in found.values() if one is not spell]
            more = [Toned(phrase("spell_list.also_fit", names=others), "quiet")] if others else []
            return [Detailed(card or spell_cards.card(spell), facts), *more]
        tally = Counter(map(coverage, found.values()))
        counts: dict[str, Value] = {one: tally[one] for one in COVERAGES}
        grid = _described(found) if len(found) <= MOST_DESCRIBED else _by_name(found)
        return [
            Detailed(grid, facts),
            Phrase("spell_list.counts", {"count": len(found), **counts}),
            Toned(phrase("spell_list.more"), "quiet"),
        ]

    def _fits(self, key: str, spell: Power, entry: Power) -> bool:
        names = _names(key, entry) + _names(key, spell)
        lists = entry.classes if isinstance(entry, Spell) else ()
        return (
            self.of_class in (None, *lists)
            and self.school in (None, *spell.tags)
            and (not self.levels or spell.level in self.levels)
            and (not self.coverages or coverage(spell) in self.coverages)
            and all(getattr(spell, mark) for mark in self.marks)
            and all(any(loose(part) in name for name in names) for part in self.parts)
        )


def _described(found: dict[str, Power]) -> Grid:
    rows: list[list[Cell]] = [
        [
            one.name,
            spell_cards.level(one),
            Phrase(f"coverage.{coverage(one)}"),
            Toned(one.text or "", "quiet"),
        ]
        for one in found.values()
    ]
    return Grid(rows)


def _by_name(found: dict[str, Power]) -> Grid:
    rows: list[list[Cell]] = []
    for extent in COVERAGES:
        fitting = [one for one in found.values() if coverage(one) == extent]
        for _, of_a_level in groupby(fitting, key=lambda one: one.level):
            listed = list(of_a_level)
            names: list[Atom] = [one.name for one in listed]
            rows.append([Phrase(f"coverage.{extent}"), spell_cards.level(listed[0]), names])
    return Grid(rows)


def _facts(found: dict[str, Power], voice: Voice) -> dict[str, Any]:
    return {
        "spells": [
            {
                "id": key,
                "name": voice(one.name),
                "level": one.level or 0,
                "school": voice(spell_cards.school(one)),
                "text": voice(one.text or ""),
                "coverage": coverage(one),
                "narrated": one.narrated,
                "ritual": one.ritual,
                "concentration": one.concentration,
            }
            for key, one in found.items()
        ],
        "classes": {key: voice(one.name) for key, one in classes().items() if _has_spells(key)},
    }


def _has_spells(of_class: str) -> bool:
    return any(of_class in spell.classes for spell in spells().values())


MOVES = (ListSpells,)
