"""The lobby's simulations. A thread waits on each; its runs and plots are made in other processes."""

import json
import logging
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Literal

import msgspec
from litestar import Litestar

from tansaku._studies.drawing import drawn
from tansaku._studies.workers import Workers, all_cores
from tansaku._tables.simulating import SimulationRun
from tansaku._web.lobby.setting_names import LobbySettingNames
from tansaku._wording import Phrase, Refusal, phrase

Stage = Literal["running", "drawing", "done", "failed"]


class Job:
    def __init__(self, simulation: SimulationRun) -> None:
        self.simulation = simulation
        self.stage: Stage = "running"
        self.problem: Phrase | None = None
        self.layout = msgspec.Raw(b"null")
        self.files: dict[str, str] = {}
        self.wanted = True

    @property
    def is_over(self) -> bool:
        return self.stage in ("done", "failed")

    def work(self) -> None:
        try:
            self.simulation.runner.run(max(all_cores() - 1, 1), apart=True)  # a core is left for the tables
            if self.wanted:
                self._draw()
        except Refusal as refusal:
            self.problem = refusal.reason
        except Exception:
            logging.getLogger(__name__).exception("A simulation failed")
            self.problem = phrase("simulation.failed")
        self.stage = "failed" if self.problem else "done"

    def _draw(self) -> None:
        self.stage = "drawing"
        simulation, findings = self.simulation, self.simulation.findings()
        named = simulation.findings(LobbySettingNames(simulation.game, simulation.voice))
        with Workers(1) as pool:
            layout, html = pool.submit(drawn, named).result()
        as_json = json.dumps(simulation.as_json(findings), ensure_ascii=False)
        self.layout = msgspec.Raw(layout)
        self.files = {"html": html, "csv": simulation.as_csv(findings), "json": as_json}


class SimulationJobs:
    """Runs one job at a time, and keeps each game's latest."""

    def __init__(self) -> None:
        self.jobs: dict[str, Job] = {}
        self._thread = ThreadPoolExecutor(1)

    def start(self, simulation: SimulationRun) -> Job:
        for job in self.jobs.values():
            if not job.is_over:
                raise Refusal("simulation.busy", game=job.simulation.voice(Phrase("game.title")))
        job = self.jobs[simulation.game.id] = Job(simulation)
        self._thread.submit(job.work)
        return job

    def close(self) -> None:
        for job in self.jobs.values():
            job.wanted = False
            job.simulation.runner.stop()
        self._thread.shutdown()


@asynccontextmanager
async def running_jobs(app: Litestar) -> AsyncIterator[None]:
    jobs = app.state["simulations"] = SimulationJobs()
    try:
        yield
    finally:
        jobs.close()
