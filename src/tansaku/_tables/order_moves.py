"""The commands for play over days: a turn given in advance, a standing order, the deadline, and a recap."""

import re
from itertools import islice, takewhile
from typing import Self

from tansaku._engine.answering import Choose
from tansaku._engine.common_moves import Auto
from tansaku._engine.display import Block, Toned
from tansaku._engine.events import Event
from tansaku._engine.moves import Override, Question
from tansaku._engine.seats import Audience, Seat
from tansaku._engine.words import Words, character_choices
from tansaku._store import absences
from tansaku._store.absences import Deadline, Orders, Plan, Playing
from tansaku._store.journal import Journal
from tansaku._tables.chat import Say, with_command
from tansaku._tables.context import TableContext
from tansaku._tables.waits import known_actor, turn_key
from tansaku._wording import Atom, Forbidden, Phrase, Refusal, Unreadable, fold, phrase

MOST_STEPS = 10
LONGEST_RECAP = 200  # entries
_UNITS = {"weeks": 604_800, "days": 86_400, "hours": 3_600, "minutes": 60}
_SHORTEST, _LONGEST = 2 * 60, 30 * 86_400
_HALVES = {"時間半": "時間30分", "日半": "日12時間", "^半日": "12時間"}
_AMOUNT = re.compile(r"(\d{1,6})(\D+)")


def keepers_of(character: str) -> Audience:
    """Return who may know a character's orders: those who may play it."""
    return Audience((character,), leads=True)


def written(lines: list[str]) -> str:
    return "; ".join(lines)


class _Order(Override):
    """Gives a character's lines for later, or takes them back. With neither, it shows them."""

    access = "member"
    who: str | None = None
    lines: list[str] = []
    off: bool = False

    @classmethod
    def read(cls, words: Words, context: TableContext) -> Self:
        if not words:
            return cls()
        characters = character_choices(context.referee.situation(words.seat).characters)
        who = words.maybe(characters) or words.seat.character
        if not who and words.keyword("off", "clear"):  # whoever leads must still say whose
            return cls(words.pick(phrase("what.character"), characters), off=True)
        who = who or words.pick(phrase("what.character"), characters)
        words.seat.require_playing(who)
        if len(words.left().split()) == 1 and words.keyword("off", "clear"):
            return cls(who, off=True)
        lines = [line.strip() for line in re.split("[;；]", words.rest()) if line.strip()]
        if len(lines) > MOST_STEPS:
            raise Refusal("orders.too_long", most=MOST_STEPS)
        return cls(who, [_checked(line, who, context) for line in lines])

    def _shown(self, context: TableContext) -> list[str]:
        characters = context.game.characters(context.referee.state)
        return [self.who] if self.who else list(filter(context.seat.plays, characters))


def _checked(line: str, who: str, context: TableContext) -> str:
    """Refuse a line that could be no part of a turn. The rest of it is read when the turn comes."""
    now = context.referee.situation(Seat("player", who))
    command = context.commands.named(with_command(line, context.commands, context.game, now).split()[0])
    is_played = command and command in context.game.moves and not issubclass(command, Question)
    if not (command and (is_played or command in (Choose, Auto, Say))):
        raise Unreadable("orders.no_step", line=line)
    command.require_open_to(now.seat)
    return line


class PlanTurn(_Order, tag="plan"):
    def apply(self, context: TableContext) -> list[Block]:
        orders, who = absences.orders_of(context.journal), self.who
        if not (who and (self.lines or self.off)):
            listed = [said for name in self._shown(context) for said in _plans_of(name, orders)]
            return [*listed] or [phrase("plan.none")]
        if self.off:
            if not _plans_of(who, orders):
                raise Refusal("plan.none")
            orders.plans.pop(who, None)
            if _begun(who, orders):
                orders.playing = None
            said = phrase("plan.withdrawn", name=who)
        else:
            now = context.referee.situation(Seat("player", who))
            known = sorted(context.game.discoveries(now.state, now.seat))
            orders.plans[who] = Plan(self.lines, known, turn_key(now) if known_actor(now) == who else "")
            said = phrase("plan.left", name=who, lines=written(self.lines))
        absences.keep_orders(context.journal, orders)
        context.announce("chat", said, keepers_of(who))
        return []


def _begun(who: str, orders: Orders) -> Playing | None:
    """Return a character's plan that waits at a prompt, unless a deadline has taken the turn from them."""
    playing = orders.playing
    return playing if playing and playing.who == who and not playing.is_standing else None


def _plans_of(who: str, orders: Orders) -> list[Phrase]:
    """Say what is left of a character's plan for this turn, and then the one for the next."""
    said = []
    if begun := _begun(who, orders):
        under_way = phrase("plan.under_way", name=who)
        left = phrase("plan.left_over", said=under_way, lines=written(begun.lines))
        said.append(left if begun.lines else under_way)
    if plan := orders.plans.get(who):
        said.append(phrase("plan.is", name=who, lines=written(plan.lines)))
    return said


class StandingOrder(_Order, tag="standing"):
    def apply(self, context: TableContext) -> list[Block]:
        orders, who = absences.orders_of(context.journal), self.who
        if not (who and (self.lines or self.off)):
            return [_standing(name, orders.standing.get(name)) for name in self._shown(context)]
        orders.standing.pop(who, None)
        if self.lines:
            orders.standing[who] = self.lines
        absences.keep_orders(context.journal, orders)
        context.announce("chat", _standing(who, self.lines), keepers_of(who))
        return []


def _standing(who: str, lines: list[str] | None) -> Phrase:
    return (
        phrase("standing.is", name=who, lines=written(lines)) if lines else phrase("standing.auto", name=who)
    )


class SetDeadline(Override, tag="deadline"):
    """Sets or lifts the time that a character has for each turn and answer. With neither, it shows it."""

    access = "member"
    deadline: Deadline | None = None
    off: bool = False

    @classmethod
    def read(cls, words: Words, context: TableContext) -> Self:
        if not words:
            return cls()
        if words.keyword("off", "clear"):
            return cls(off=True)
        seconds = _read_time(words)
        reminder = _read_time(words) if words else max(seconds // 4 // 60 * 60, 60)
        if not _SHORTEST <= seconds <= _LONGEST:
            raise Refusal("deadline.out_of_range", least=length(_SHORTEST), most=length(_LONGEST))
        if not 0 < reminder < seconds:
            raise Refusal("deadline.late_reminder")
        return cls(Deadline(seconds, reminder))

    def apply(self, context: TableContext) -> list[Block]:
        orders = absences.orders_of(context.journal)
        if not (self.deadline or self.off):
            return [_about(orders.deadline)]
        if not context.seat.leads:
            raise Forbidden("seat.leader_only", command=self.command())
        orders.deadline = self.deadline
        absences.keep_orders(context.journal, orders)
        absences.keep_clock(context.journal, None)
        context.announce("chat", _about(self.deadline), is_call=not self.off)
        return []


def _about(deadline: Deadline | None) -> Phrase:
    if not deadline:
        return phrase("deadline.none")
    return phrase("deadline.is", time=length(deadline.seconds), reminder=length(deadline.reminder))


def _read_time(words: Words) -> int:
    """Read a time such as `1日12時間` or `90 min`, up to the end or the word `remind`, as seconds."""
    typed = words.word(phrase("what.time"))
    while words and not words.keyword("remind"):
        typed += words.word(phrase("what.time"))
    units = {
        fold(word): seconds
        for unit, seconds in _UNITS.items()
        for word in words.catalogue.spellings(f"time_unit.{unit}")
    }
    plain = re.sub("(前|before)$", "", fold(typed))
    for half, spelt_out in _HALVES.items():
        plain = re.sub(half, spelt_out, plain)
    parts = _AMOUNT.findall(plain)
    if not parts or "".join(map("".join, parts)) != plain or any(unit not in units for _, unit in parts):
        raise Unreadable("deadline.no_time", text=typed)
    return sum(int(amount) * units[unit] for amount, unit in parts)


def length(seconds: int) -> Atom:
    """Return a time as whole days, or else as hours and minutes."""
    hours, minutes = divmod(seconds // 60, 60)
    if hours and minutes:
        return phrase("time_length.both", hours=hours, minutes=minutes)
    unit = "minutes" if minutes else "hours" if hours % 24 or hours == 24 else "days"
    return Phrase(f"time_length.{unit}", {"count": seconds // _UNITS[unit]})


def since_last_visit(journal: Journal, seat: Seat) -> list[Event]:
    """Return the end of what a seat has been shown since it last played or spoke, oldest first."""
    visit = absences.last_visit(journal, seat) or 0
    later = takewhile(lambda pair: pair[0] > visit, journal.events_backwards())
    return list(islice((event for _, event in later if seat.sees(event.audience)), LONGEST_RECAP))[::-1]


class Recap(Question):
    def apply(self, context: TableContext) -> list[Block]:
        if not (events := since_last_visit(context.journal, context.seat)):
            return [phrase("recap.nothing")]
        heading = phrase("recap.end" if len(events) == LONGEST_RECAP else "recap.heading", count=len(events))
        return [Toned(heading, "heading"), *events]


ORDER_MOVES = (PlanTurn, StandingOrder, SetDeadline, Recap)
