"""Questions that any table answers: why, the log, and text to paste into chat."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Self

from tansaku._engine.display import Block, Cell, Grid, Pasted, Toned, exact_percent
from tansaku._engine.events import Event
from tansaku._engine.moves import Question
from tansaku._engine.seats import ONLOOKER, Seat
from tansaku._engine.words import Words
from tansaku._store.journal import Journal
from tansaku._tables.context import TableContext
from tansaku._wording import Phrase, Refusal, phrase


def latest_seen(journal: Journal, seat: Seat, count: int, skip: int = 0) -> list[Event]:
    """Return the end of a seat's log, oldest first, less the last `skip` entries."""
    seen = (event for _, event in journal.events_backwards() if seat.sees(event.audience))
    return list(islice(seen, skip, skip + count))[::-1]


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
        marks, entries = [event.mark for event in events if event.mark], context.game.catalogue.entries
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
        seat, lines = context.seat, context.journal.lines_backwards()
        steps = filter(None, ([event for event in line if seat.may_paste(event.audience)] for line in lines))
        events = [event for step in reversed(list(islice(steps, self.steps))) for event in step]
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
            [label, f"{exact_percent(chance):>7}"] for _, label, chance in context.referee.odds(context.seat)
        ]
        return [Grid(rows), Toned(phrase("game.odds"), "quiet")] if rows else [phrase("table_odds.none")]
