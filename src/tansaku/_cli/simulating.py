"""`tansaku simulate`: its options. What runs it is imported only then."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tansaku._cli.game_flags import GameCommand, flag, given, table_flags
from tansaku._cli.options import FILE, SHEET, help_for, refusals_reported, say

if TYPE_CHECKING:
    from tansaku._tables.game import AnyGame

_INTERRUPTED = 130


def _flags(game: "AnyGame") -> list[click.Option]:
    study = game.study() if game.study else None
    kinds = dict.fromkeys(study.options, "number") | dict.fromkeys(study.flags, "flag") if study else {}
    return [*table_flags(game, simulated=True), *(flag(game, "study_option", *one) for one in kinds.items())]


@click.command(help=help_for("simulate"), cls=GameCommand, flags_of=_flags)
@click.argument("game")
@click.option("--party", type=SHEET, multiple=True, metavar="FILE", help=help_for("party"))
@click.option("--level", type=int, metavar="N", help=help_for("simulate_level"))
@click.option("--preset", default="standard", metavar="NAME", help=help_for("preset"))
@click.option("--rule", "rules", multiple=True, metavar="KEY=VALUE", help=help_for("rule"))
@click.option("--pack", "packs", type=FILE, multiple=True, metavar="FILE", help=help_for("packs"))
@click.option("--vary", multiple=True, metavar="KEY=A,B", help=help_for("vary"))
@click.option("--runs", type=int, metavar="N", help=help_for("runs"))
@click.option("--within", metavar="N%", help=help_for("within"))
@click.option("--seed", type=int, metavar="N", help=help_for("seed"))
@click.option("--same-dice", is_flag=True, help=help_for("same_dice"))
@click.option("--jobs", type=int, metavar="N", help=help_for("jobs"))
@click.option("--json", "as_json", is_flag=True, help=help_for("simulate_json"))
@click.option("--csv", type=FILE, metavar="FILE", help=help_for("simulate_csv"))
@click.option("--html", type=FILE, metavar="FILE", help=help_for("simulate_html"))
def simulate(
    game: str, jobs: int | None, as_json: bool, csv: Path | None, html: Path | None, **values: Any
) -> None:
    from tansaku._cli.simulation_run import run_simulation
    from tansaku._tables.fetching import fetch_whole_party
    from tansaku._tables.games import find_game
    from tansaku._tables.opening import TableOptions
    from tansaku._tables.simulating import SimulationRequest, SimulationRun

    scope, own = given(values, "study_option"), given(values, "option")
    asked = {key: values.pop(key) for key in ("level", "vary", "runs", "within", "same_dice")}
    with refusals_reported(game):
        values["party"] = fetch_whole_party(values["party"])
        simulation = SimulationRun(
            find_game(game), SimulationRequest(TableOptions(say.language, **values, own=own), scope, **asked)
        )
        run_simulation(simulation, jobs, csv, html, as_json=as_json)
    sys.exit(_INTERRUPTED if simulation.runner.was_stopped else 0)
