"""A simulation at the command line: the progress bar, Ctrl-C, and where the results go."""

import json
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from tansaku._cli.simulation_tables import show_findings
from tansaku._cli.writing import writing
from tansaku._formats.files.text_files import Source, shown_path
from tansaku._studies.studies import require_within
from tansaku._studies.workers import MOST_JOBS, all_cores
from tansaku._tables.simulating import SimulationRun
from tansaku._wording import Refusal, phrase


def run_simulation(
    simulation: SimulationRun, jobs: int | None, csv: Path | None, html: Path | None, *, as_json: bool
) -> None:
    jobs = all_cores() if jobs is None else jobs
    require_within("jobs", jobs, 1, MOST_JOBS)
    _require_writable([path for path in (csv, html) if path], simulation.request.table.party)
    _run(simulation, jobs)
    findings = simulation.findings()
    try:  # files first, since `| head` ends the program as it prints
        if csv:
            _save(simulation, csv, simulation.as_csv(findings))
        if html:
            from tansaku._studies.report import report_of  # matplotlib is slow to import

            _save(simulation, html, report_of(findings).html)
    finally:
        if as_json:
            print(json.dumps(simulation.as_json(findings), ensure_ascii=False))
        else:
            show_findings(findings, simulation.voice)
            if len(findings.variants) > 1 and not simulation.same_dice:
                print(simulation.voice.term("hint", "simulation.own_dice"))


def _run(simulation: SimulationRun, jobs: int) -> None:
    runner = simulation.runner

    def interrupt(*_: object) -> None:
        runner.stop()

    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    bar = Progress(*columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
    before = signal.signal(signal.SIGINT, interrupt)
    with bar:
        task = bar.add_task(simulation.voice(phrase("simulation.running")), total=runner.runs)
        runner.run(jobs, lambda done: bar.update(task, completed=done, total=runner.expected))
    signal.signal(signal.SIGINT, before)


def _require_writable(paths: Sequence[Path], sheets: Sequence[Source]) -> None:
    """Check that the output files can be written, before a slip in a name can cost the runs."""
    taken = [sheet for sheet in sheets if isinstance(sheet, Path)]
    made: list[Path] = []
    try:
        for path in paths:
            with writing(path):
                is_new = not path.exists()
                path.open("ab").close()
                if is_new:
                    made.append(path.resolve())
                if any(map(path.samefile, taken)):
                    raise Refusal("simulation.same_file", file=shown_path(path))
            taken.append(path)
    finally:
        for path in made:
            path.unlink()


def _save(simulation: SimulationRun, path: Path, text: str) -> None:
    with writing(path):
        path.write_bytes(text.encode())
    print(simulation.voice(phrase("simulation.written", file=shown_path(path))), file=sys.stderr)
