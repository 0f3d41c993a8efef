"""Questions that any table answers: help, why, the log, and text to paste into chat."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import Any, Self

from tansaku._engine.common_moves import Auto
from tansaku._engine.display import Block, Cell, Grid, Pasted, Spaced, Toned
from tansaku._engine.events import Event
from tansaku._engine.moves import Override, Question
from tansaku._engine.prompts import answerable_by, numbered
from tansaku._engine.referee import Referee
from tansaku._engine.seats import ONLOOKER, Seat
from tansaku._engine.words import Words
from tansaku._store.journal import Journal
from tansaku._tables.context import TableContext
from tansaku._tables.undoing import Redo, Undo
from tansaku._wording import Atom, Phrase, Refusal, phrase


def latest_seen(journal: Journal, seat: Seat, count: int, skip: int = 0) -> list[Event]:
    """Return the end of a seat's log, oldest first, less the last `skip` entries."""
    seen = (event for _, event in journal.events_backwards() if seat.sees(event.audience))
    return list(islice(seen, skip, skip + count))[::-1]


class Help(Question):
    """Shows one command's help, or all the commands, or else what the seat may do now."""

    command_name: str | None = None
    everything: bool = False

    @classmethod
    def read(cls, words: Words, context: TableContext) -> Self:
        if words.keyword("all"):
            return cls(everything=True)
        commands = context.commands
        known = [(name, [name, *commands.aliases(name)]) for name in commands.open_to(words.seat)]
        return cls(words.pick_if_any(phrase("what.command"), known))

    def apply(self, context: TableContext) -> list[Block]:
        commands, known = context.commands, context.commands.open_to(context.seat)
        if self.everything:
            return [
                Grid(
                    [
                        [name, Toned(commands.aliases(name)[:1], "quiet"), Phrase(f"command.{name}")]
                        for name in known
                    ]
                )
            ]
        if name := self.command_name:
            blocks: list[Block] = [Toned(commands.usage(name), "heading"), Phrase(f"command.{name}")]
            if example := commands.example(name):
                blocks.append(phrase("help.example", example=example))
            return [*blocks, Toned(phrase("help.aliases", aliases=commands.aliases(name)), "quiet")]
        if context.referee.position.prompt:
            known = [
                name
                for name in known
                if issubclass(commands.by_name[name], (Override, Question, Undo, Redo, Auto))
            ]
        return [
            Toned(phrase("help.now"), "heading"),
            _open_now(context.referee, context.seat),
            Toned(phrase("help.commands"), "heading"),
            Spaced([phrase("help.command", name=name, alias=commands.aliases(name)[0]) for name in known]),
            Toned(phrase("help.more"), "quiet"),
        ]


def _open_now(referee: Referee[Any, Any], seat: Seat) -> Block:
    """Return the seat's legal moves as a grid, with those that differ only in their last word on one row."""
    now = referee.situation(seat)
    rows: list[list[Cell]] = []
    if now.prompt and answerable_by(now.prompt, seat):
        numbers = {option.id: number for number, option in numbered(now.prompt).items()}
        return Grid(
            [[numbers.get(one.id, ""), f"choose {one.id}", one.label] for one in now.prompt.open_options()]
        )
    described = [(now.words_of(move), move.label(now)) for move in referee.legal_moves(seat)]
    for (_, label), alike in groupby(described, lambda pair: (pair[0][:-1] or pair[0], pair[1])):
        first, *others = (words for words, _ in alike)
        endings: list[Atom] = [word for other in others for word in ("|", other[-1])]
        rows.append([Spaced([*first, *endings]), label])
    return Grid(rows) if rows else phrase("prompt.others_first")


def _steps_seen(journal: Journal, seat: Seat) -> Iterator[list[Event]]:
    """Yield what a seat saw of each move, newest first, leaving out those that showed it nothing."""
    seen = ([event for event in events if seat.sees(event.audience)] for events in journal.lines_backwards())
    return filter(None, seen)


class Why(Question):
    """Shows a rule, or else the last result with the rules behind it."""

    rule: str | None = None

    @classmethod
    def read(cls, words: Words, context: TableContext) -> Self:
        return cls(
            words.pick_if_any(
                phrase("what.rule"), [(rule, [rule]) for rule in words.catalogue.section("rule")]
            )
        )

    def apply(self, context: TableContext) -> list[Block]:
        if self.rule:
            return [_rules([self.rule])]
        steps = _steps_seen(context.journal, context.seat)
        events = next((events for events in steps if any(e.mark and e.mark.rule for e in events)), None)
        if not events:
            raise Refusal("why.nothing")
        marks, entries = (
            [event.mark for event in events if event.mark],
            context.referee.game.catalogue.entries,
        )
        cited = dict.fromkeys(mark.rule for mark in marks if f"rule.{mark.rule}" in entries)
        origins = [
            Phrase(f"origin_meaning.{origin}") for origin in dict.fromkeys(mark.origin for mark in marks)
        ]
        return [*events, Toned(phrase("why.rules"), "heading"), _rules(cited), Toned(origins, "quiet")]


def _rules(ids: Iterable[str]) -> Grid:
    return Grid([[Toned(rule, "heading"), Phrase(f"rule.{rule}")] for rule in ids])


class Copy(Question):
    """Gives the last steps as the players may see them. A player gets no more than their own seat saw."""

    steps: int

    @classmethod
    def read(cls, words: Words, context: TableContext) -> Self:
        return cls(words.maybe_number(phrase("what.steps"), 1, 200) or 1)

    def apply(self, context: TableContext) -> list[Block]:
        seat, steps = context.seat, list(islice(_steps_seen(context.journal, ONLOOKER), self.steps))
        events = [
            event for events in reversed(steps) for event in events if seat.is_gm or seat.sees(event.audience)
        ]
        prompt = context.referee.position.prompt
        shared = prompt and ONLOOKER.sees(prompt.audience) and seat.sees(prompt.audience)
        return [Pasted(events, prompt if shared else None)]


class ShowLog(Question, tag="log"):
    count: int

    @classmethod
    def read(cls, words: Words, context: TableContext) -> Self:
        return cls(words.maybe_number(phrase("what.lines"), 1) or 30)

    def apply(self, context: TableContext) -> list[Block]:
        return [*latest_seen(context.journal, context.seat, self.count)]


class ShowStatus(Question, tag="status"):
    def apply(self, context: TableContext) -> list[Block]:
        return context.referee.panel(context.seat)


class ShowOdds(Question, tag="odds"):
    def apply(self, context: TableContext) -> list[Block]:
        if context.referee.state.rules.odds == "off":
            raise Refusal("table_odds.off")
        rows: list[list[Cell]] = [
            [label, f"{chance:7.2%}"] for _, label, chance in context.referee.odds(context.seat)
        ]
        return [Grid(rows), Toned(phrase("game.odds"), "quiet")] if rows else [phrase("table_odds.none")]
