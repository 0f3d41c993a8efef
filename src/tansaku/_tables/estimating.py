"""Estimates in the background, each in a process of its own so that no table waits for it."""

import asyncio
import logging
from contextlib import suppress
from typing import Any, NamedTuple

from tansaku._engine.codec import decode, encode
from tansaku._engine.estimates import Estimate, EstimateRequest
from tansaku._engine.position import ContentRef
from tansaku._engine.referee import Referee
from tansaku._engine.seats import Seat
from tansaku._studies.workers import Workers
from tansaku._tables.games import find_game
from tansaku._tables.table import Table
from tansaku._wording import Refusal

_POLL_SECONDS = 0.3

Estimates = dict[str, Estimate]


class _Work(NamedTuple):
    state: bytes
    content_ref: ContentRef | None
    task: asyncio.Task[Estimates]


def request_for(referee: Referee[Any, Any], seat: Seat) -> EstimateRequest | None:
    """Return what the pending prompt has to weigh, if the seat may know of it."""
    prompt, request = referee.position.prompt, referee.estimate_request()
    return (
        request if prompt and request and seat.sees(prompt.audience) and seat.sees(request.audience) else None
    )


class Estimating:
    """Keeps one estimate a table, shared by its seats, and one process at a time for all tables."""

    def __init__(self) -> None:
        self._work: dict[int, _Work] = {}
        self._turn = asyncio.Lock()

    def at(self, table: Table, seat: Seat) -> list[tuple[str, Estimate | None]]:
        """Return the prompt's options that can be weighed, with None until they are.

        Call it in an event loop.
        """
        referee = table.now()
        prompt, request = referee.position.prompt, request_for(referee, seat)
        if not (prompt and request):
            return []
        work, ref = self._work.get(table.id), referee.position.content_ref
        if not work or (work.state, work.content_ref) != (request.state, ref) or work.task.cancelled():
            if work:
                work.task.cancel()
            work = _Work(request.state, ref, asyncio.create_task(self._while_wanted(table, request.state)))
            self._work[table.id] = work
        courses = [
            (option.id, request.courses[option.id])
            for option in prompt.options
            if option.id in request.courses
        ]
        if not work.task.done():
            return [(option, None) for option, _ in courses]
        found = work.task.result()
        return [(option, found[course]) for option, course in courses if course in found]

    async def _while_wanted(self, table: Table, state: bytes) -> Estimates:
        """Make an estimate.

        It is cancelled once the table has moved on, whether running or waiting its turn.
        """
        working = asyncio.current_task()
        assert working

        async def watch() -> None:
            while _still_asks(table, state):
                await asyncio.sleep(_POLL_SECONDS)
            working.cancel()

        watching = asyncio.create_task(watch())
        try:
            async with self._turn:
                return await _from_a_worker(table.game.id, state, encode(table.content))
        finally:
            watching.cancel()


async def _from_a_worker(game_id: str, state: bytes, content: bytes) -> Estimates:
    """Return the estimates, or none if the worker fails: that is logged, and play goes on."""
    try:
        with Workers(1) as workers:
            return await asyncio.wrap_future(workers.submit(_estimate, game_id, state, content))
    except Exception:
        logging.getLogger(__name__).exception("An estimate failed")
        return {}


def _estimate(game_id: str, state: bytes, content: bytes) -> Estimates:
    game = find_game(game_id)
    assert game.estimator
    return game.estimator.estimate(decode(state, game.state_type), decode(content, game.content_type))


def _still_asks(table: Table, state: bytes) -> bool:
    with suppress(Refusal):  # the table may have been deleted
        request = table.now().estimate_request()
        return request is not None and request.state == state
    return False
