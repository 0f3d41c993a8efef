"""`tansaku odds`: a roll's distribution, or the odds of what lies ahead in a game."""

import json
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from tansaku._cli.game_flags import GameCommand, flag, given, table_flags
from tansaku._cli.options import FILE, SHEET, help_for, refusals_reported, say
from tansaku._wording import Refusal, Unreadable, Voice, fold

if TYPE_CHECKING:
    from tansaku._tables.game import AnyGame


def _flags(game: "AnyGame") -> list[click.Option]:
    if not (game.study and (study := game.study()).odds):
        return []
    return [
        *table_flags(game, simulated=True),
        *(flag(game, "odds_option", name) for name in study.odds_defaults),
    ]


@click.command(
    help=help_for("odds"), cls=GameCommand, flags_of=_flags, context_settings={"ignore_unknown_options": True}
)
@click.argument("text", nargs=-1, required=True, metavar="TEXT|GAME")
@click.option("--system", default="DiceBot", metavar="NAME", help=help_for("system"))
@click.option("--party", type=SHEET, multiple=True, metavar="FILE", help=help_for("party"))
@click.option("--preset", default="standard", metavar="NAME", help=help_for("preset"))
@click.option("--rule", "rules", multiple=True, metavar="KEY=VALUE", help=help_for("rule"))
@click.option("--pack", "packs", type=FILE, multiple=True, metavar="FILE", help=help_for("packs"))
@click.option("--json", "as_json", is_flag=True, help=help_for("simulate_json"))
@click.pass_context
def odds(context: click.Context, /, text: tuple[str, ...], system: str, as_json: bool, **table: Any) -> None:
    from tansaku._tables.games import find_game, installed_games, is_game

    of_game = is_game(text[0])
    foreign = ["system"] if of_game else list(table)
    misplaced = [
        option.opts[0]
        for option in context.command.params
        if option.name in foreign and context.get_parameter_source(option.name) != ParameterSource.DEFAULT
    ]
    with refusals_reported(text[0]):
        if of_game and (unused := [*text[1:], *misplaced]):
            raise Unreadable("odds_program.not_for_game", game=fold(text[0]), word=unused[0])
        if misplaced:
            games = [game.id for game in installed_games() if game.study and game.study().odds]
            raise Unreadable("odds_program.only_for_game", option=misplaced[0], games=games)
        if of_game:
            from tansaku._tables.fetching import fetch_whole_party

            _game_odds(find_game(text[0]), table | {"party": fetch_whole_party(table["party"])}, as_json)
        else:
            _dice_odds(" ".join(text), system, as_json)


def _dice_odds(text: str, system: str, as_json: bool) -> None:
    from tansaku._cli import odds_charts
    from tansaku._dice.distribution import distribution_of

    found = distribution_of(text, system)
    if not as_json:
        odds_charts.show_distribution(found)
        return
    report = {
        "text": found.written,
        "times": found.times,
        "mean": found.mean if found.totals else None,
        "min": min(found.totals, default=None),
        "max": max(found.totals, default=None),
        **{flag: found.verdicts.get(flag) for flag in ("success", "failure", "critical", "fumble")},
        "totals": found.totals,
        "items": found.items,
        "successes": found.successes,
    }
    print(json.dumps(report, ensure_ascii=False, default=float))


def _game_odds(game: "AnyGame", values: dict[str, Any], as_json: bool) -> None:
    from tansaku._cli import odds_charts
    from tansaku._studies.studies import require_within
    from tansaku._tables.opening import TableOptions, prepare

    if not (game.study and (study := game.study()).odds):
        raise Refusal("odds_program.none", game=game.id)
    scope, own = {**study.odds_defaults, **given(values, "odds_option")}, given(values, "option")
    for option in study.odds_defaults:
        require_within(option, scope[option], *study.options[option])
    voice = Voice(game.catalogue, say.language, gm=True)
    setup, start, pack_warnings = prepare(game, TableOptions(say.language, **values, own=own))
    for warning in (*start.warnings, *pack_warnings):
        click.echo(voice(warning), err=True)
    chart = study.odds(start.state, setup.content, scope, voice)
    if as_json:
        print(json.dumps(chart.data, ensure_ascii=False))
    else:
        odds_charts.show_chart(chart, voice)
