"""The API of the lobby's "test this party" page."""

import asyncio
from typing import Annotated, Any, Literal

from litestar import get, post
from msgspec import Meta, Struct

from tansaku._store.ledger import latest_records
from tansaku._studies.variants import MOST_VARIANTS
from tansaku._tables.game import AnyGame
from tansaku._tables.opening import TableOptions
from tansaku._tables.simulating import SimulationRequest, SimulationRun, study_of, varied_switches
from tansaku._web.lobby.options import own_options, with_game_options
from tansaku._web.lobby.packs import Packs, uploads
from tansaku._web.lobby.party import Edited, File, source_of
from tansaku._web.lobby.requests import Typed, game_for_request, voice_for
from tansaku._web.lobby.simulation_jobs import Job, SimulationJobs, Stage
from tansaku._web.requests import AnyRequest, site_of
from tansaku._wording import Language, Refusal

MOST_RUNS = 100_000

Settings = Annotated[list[Typed], Meta(max_length=100)]


@with_game_options(simulated=True)
class NewSimulation(Struct, forbid_unknown_fields=True):
    """Describes a simulation, as the options of `tansaku simulate` do. `scope` holds the game's own."""

    sheet: File | Edited | None = None
    packs: Packs = []
    level: int | None = None
    preset: Typed = "standard"
    rules: Settings = []
    vary: Settings = []
    scope: Annotated[dict[Typed, int], Meta(max_length=20)] = {}
    runs: int | None = None
    seed: int | None = None
    within: Typed | None = None


class Progress(Struct):
    stage: Stage
    done: int
    runs: int
    problem: str | None
    report: Any  # once it is done
    expected: int  # the runs that it looks like taking, which `within` makes fewer than `runs`


class SimulationForm(Struct):
    """Holds what may be asked of a game, and its latest simulation."""

    scope: dict[str, tuple[int, int]]
    switches: list[str]
    most_runs: int
    most_variants: int
    job: Progress | None
    scope_help: dict[str, str]
    takes_level: bool


class Download(Struct):
    name: str
    text: str


def _jobs(request: AnyRequest) -> SimulationJobs:
    jobs: SimulationJobs = request.app.state["simulations"]
    return jobs


def _job(request: AnyRequest, chosen: AnyGame) -> Job:
    if job := _jobs(request).jobs.get(chosen.id):
        return job
    raise Refusal("simulation.no_results")


def _progress(request: AnyRequest, job: Job) -> Progress:
    stage, runner = job.stage, job.simulation.runner
    problem = voice_for(request)(job.problem) if job.problem else None
    report = job.layout if stage == "done" else None
    return Progress(stage, runner.done, runner.runs, problem, report, runner.expected)


@get("/simulations/{game:str}", summary="What a game's simulation takes, and how its latest stands")
async def show_simulation(request: AnyRequest, game: str) -> SimulationForm:
    chosen = game_for_request(request, game)
    study = await asyncio.to_thread(study_of, chosen)
    job = _jobs(request).jobs.get(chosen.id)
    progress = _progress(request, job) if job else None
    return SimulationForm(
        scope=dict(study.options),
        switches=varied_switches(chosen),
        most_runs=MOST_RUNS,
        most_variants=MOST_VARIANTS,
        job=progress,
        scope_help={key: voice_for(request).term("study_option", key) for key in study.options},
        takes_level=bool(study.at_level),
    )


@post("/simulations/{game:str}", status_code=202, summary="Start a simulation; one runs at a time")
async def start_simulation(
    request: AnyRequest, game: str, data: NewSimulation, lang: Language = "ja"
) -> Progress:
    chosen = game_for_request(request, game)
    party = [source_of(data.sheet, chosen)] if data.sheet else []
    table = TableOptions(
        lang, party, data.seed, data.preset, data.rules, uploads(data.packs), own_options(data)
    )
    guilds = latest_records(site_of(request).database, chosen.ledger.summary_key) if chosen.ledger else {}
    question = SimulationRequest(
        table, data.scope, data.level, data.vary, data.runs, guilds, data.within, same_dice=True
    )
    simulation = await asyncio.to_thread(SimulationRun, chosen, question, MOST_RUNS)
    return _progress(request, _jobs(request).start(simulation))


@post("/simulations/{game:str}/stop", status_code=204, summary="Stop it, keeping the results so far")
async def stop_simulation(request: AnyRequest, game: str) -> None:
    _job(request, game_for_request(request, game)).simulation.runner.stop()


@get("/simulations/{game:str}/files/{kind:str}", summary="Its results as the text of a file")
async def simulation_file(request: AnyRequest, game: str, kind: Literal["html", "csv", "json"]) -> Download:
    chosen = game_for_request(request, game)
    job = _job(request, chosen)
    if not job.files:
        raise Refusal("simulation.no_results")
    return Download(f"tansaku-{chosen.id}-{job.simulation.runner.seed}.{kind}", job.files[kind])


ROUTES = (show_simulation, start_simulation, stop_simulation, simulation_file)
