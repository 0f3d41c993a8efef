"""A table at one version, kept in memory: all that its seats read, and that need be read only once."""

from functools import cached_property
from itertools import groupby, islice
from operator import attrgetter
from typing import Any, cast

from tansaku._engine.events import Event
from tansaku._engine.memo import Memo
from tansaku._engine.referee import Referee
from tansaku._engine.seats import Audience, Seat
from tansaku._store.absences import Orders
from tansaku._store.journal import Journal, Version
from tansaku._store.portraits import Portraits
from tansaku._tables.game import AnyGame
from tansaku._tables.log_views import LogEntry, shared_entry
from tansaku._wording import Voice

Trace = str | int | None  # what kind of entry it is, or its roll's total

_LATEST = 40  # events, which are enough for most seats' stamps


class Recalls:
    """Reads a table's ledger, and remembers which records it gave."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._given: dict[tuple[str, str], int | None] = {}

    def __call__(self, guild: str, key: str) -> str | None:
        self._given.setdefault((guild, key), self._journal.record_id(guild, key))
        return self._journal.ledger(guild, key)

    def begin(self, after: "Recalls | None" = None) -> None:
        """Forget what it has given, and take on what another has."""
        self._given = after._given.copy() if after else {}

    def still_stand(self) -> bool:
        return all(self._journal.record_id(*name) == given for name, given in self._given.copy().items())


class Present:
    """Holds what is the same for every seat. Nobody may change it, nor its referee."""

    def __init__(
        self, journal: Journal, version: Version, referee: Referee[Any, Any], recalls: Recalls
    ) -> None:
        self.journal, self.version, self.referee, self.recalls = journal, version, referee, recalls
        self._entries = Memo()

    def has_position_of(self, version: Version) -> bool:
        """Return whether its referee serves another version too, as after chat or another guild's play."""
        own = self.version
        if (own.place, own.rollbacks) != (version.place, version.rollbacks):
            return False
        return own.shared == version.shared or self.recalls.still_stand()

    @cached_property
    def orders(self) -> Orders:
        return self.journal.read(self.version.orders, Orders) if self.version.orders else Orders()

    @cached_property
    def portraits(self) -> str:
        """Return a string that changes whenever the table's portraits do. It is empty if there are none."""
        ids = Portraits(self.journal.database, self.journal.table_id, self.guild).ids()
        names = self.referee.game.characters(self.referee.state)
        return "-".join(str(ids[name]) for name in names if name in ids)

    @property
    def guild(self) -> str | None:
        ledger = cast(AnyGame, self.referee.game).ledger
        return ledger.name_in(self.referee.state) if ledger else None

    def traces_seen_by(self, seat: Seat, count: int) -> list[Trace]:
        """Return a trace of each of the last entries in a seat's log but its chat, newest first."""
        runs, last = self._latest
        traces = [trace for audience, run in runs if seat.sees(audience) for trace in run]
        if len(traces) < count and last:
            earlier = self.journal.events_backwards(chat=False, before=last)
            traces += islice((_trace(one) for _, one in earlier if seat.sees(one.audience)), count)
        return traces[:count]

    def entries_after(self, event_id: int, voice: Voice) -> list[tuple[Event, LogEntry]]:
        """Return the entries for any audience: each seat takes only those that it sees."""

        def read() -> list[tuple[Event, LogEntry]]:
            return [(event, shared_entry(event, voice)) for _, event in self.journal.events(event_id)]

        return self._entries((event_id, voice), read)

    @cached_property
    def _latest(self) -> tuple[list[tuple[Audience, list[Trace]]], int]:
        """Return the latest traces in runs of one audience, and the id of the oldest if there are more."""
        latest = dict(islice(self.journal.events_backwards(chat=False), _LATEST))
        runs = groupby(latest.values(), attrgetter("audience"))
        oldest = min(latest) if len(latest) == _LATEST else 0
        return [(audience, list(map(_trace, events))) for audience, events in runs], oldest


def _trace(event: Event) -> Trace:
    return event.what.key if event.what else event.roll.total if event.roll else None
