"""A simulation from a GM's options: what it runs, and what it found."""

import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from math import ceil
from typing import Any

from msgspec import Raw

from tansaku._engine.codec import encode
from tansaku._engine.play import State, TableRef
from tansaku._engine.position import Position
from tansaku._engine.referee import Referee
from tansaku._engine.replay import World
from tansaku._engine.switches import Switches, values_of
from tansaku._formats.files.delimited import write_csv
from tansaku._formats.files.text_files import shown_path
from tansaku._studies.experiments import Measure
from tansaku._studies.findings import Findings, Section, Variant, sections_of
from tansaku._studies.precision import Precision, read_within
from tansaku._studies.runner import Runner
from tansaku._studies.studies import Scope, Study, Trial, require_within
from tansaku._studies.tallies import Interval
from tansaku._studies.variants import Settings, variants_of
from tansaku._tables.game import AnyGame, Start
from tansaku._tables.opening import TableOptions, prepare
from tansaku._tables.whole_games import whole_games
from tansaku._wording import Atom, Phrase, Refusal, Voice, fold, phrase, printable

MOST_RUNS = 100_000_000
_PATIENCE = 50  # how many times its usual runs `within` may take, unless a number is given


@dataclass(frozen=True)
class SimulationRequest:
    table: TableOptions
    scope: Scope = field(default_factory=dict)
    level: int | None = None
    vary: Sequence[str] = ()
    runs: int | None = None
    # Each guild's summary record, by its folded name. With these, the party is the one that a new table gets
    guilds: Mapping[str, str] = field(default_factory=dict)
    within: str | None = None  # as typed: `2%`
    same_dice: bool = False


class SettingNames:
    """Writes a simulation's settings as its options take them, so that it can be run again."""

    def value(self, key: str, value: str) -> str:
        """Return a value alone, to head a column."""
        return f"Lv{value}" if key == "level" else value

    def settings(self, settings: Iterable[tuple[str, Sequence[str]]]) -> str:
        """Return keys, each with its one or more values."""
        return " ".join(f"{key}={','.join(values)}" for key, values in settings)


class SimulationRun:
    """Sets up a simulation and reports on it.

    Whatever is wrong with the request is refused before anything runs.
    """

    def __init__(self, game: AnyGame, request: SimulationRequest, most_runs: int = MOST_RUNS) -> None:
        self.game, self.request, self.study = game, request, study_of(game)
        self.voice = Voice(game.catalogue, request.table.language, gm=True)
        self._check(most_runs)
        within = None if request.within is None else read_within(request.within)
        keys = ["preset", "level", *varied_switches(game)]
        self.settings = variants_of(request.vary, keys)
        trials = [self._trial(settings) for settings in self.settings]
        if not request.vary and trials[0].compares:
            usual = [text for text in trials[0].compares if _key(text) not in map(_key, request.table.rules)]
            self.settings = variants_of(usual, keys)
            trials = [self._trial(settings) for settings in self.settings]
        self.about, self.experiments = trials[0].about, [trial.experiment for trial in trials]
        self._own_headline = trials[0].headline
        seed = secrets.randbelow(10**9) if request.table.seed is None else request.table.seed
        # Whoever asks for a comparison asks about the differences.
        precision = Precision(within, bool(request.vary) and len(trials) > 1) if within else None
        runs = request.runs or min(trials[0].runs * (_PATIENCE if precision else 1), most_runs)
        # Only when asked, since a script's seed must keep giving the same figures.
        self.same_dice = request.same_dice or bool(precision)
        self.runner = Runner(
            self.experiments, runs, trials[0].batch, seed, precision, same_dice=self.same_dice
        )

    def _check(self, most_runs: int) -> None:
        request, study = self.request, self.study
        if request.runs is not None:
            require_within("runs", request.runs, 1, most_runs)
        for key, value in request.scope.items():
            option = printable(key).replace("_", "-")
            if key in study.flags:
                continue
            if key not in study.options:
                raise Refusal("table.foreign_option", option=option, game=self.game.id)
            require_within(option, value, *study.options[key])
        for key in map(_key, (*request.table.rules, *request.vary)):
            if key in study.switch_options:
                raise Refusal("simulation.use_option", key=key)

    @property
    def _flagged(self) -> list[str]:
        """List the settings that the given flags bring, less those that a rule sets otherwise."""
        ruled = set(map(_key, self.request.table.rules))
        flags = (sets for flag, sets in self.study.flags.items() if self.request.scope.get(flag))
        return [setting for sets in flags for setting in sets if _key(setting) not in ruled]

    def _trial(self, settings: Settings) -> Trial:
        request = self.request
        switches = [f"{key}={value}" for key, value in settings.items() if key not in ("preset", "level")]
        preset = settings.get("preset", request.table.preset)
        rules = [*self._flagged, *request.table.rules, *switches]
        setup, start, pack_warnings = prepare(self.game, replace(request.table, preset=preset, rules=rules))
        content = setup.content
        start = start._replace(state=self._with_guild(start, content))
        self.party = self.game.characters(start.state)
        try:
            level = int(settings["level"]) if "level" in settings else request.level
        except ValueError:
            raise Refusal("simulation.bad_level", value=printable(settings["level"])) from None
        if level is not None:
            if not self.study.at_level:
                raise Refusal("table.foreign_option", option="level", game=self.game.id)
            start = start._replace(state=self.study.at_level(start.state, content, level))
        trial = (
            self.study.trial(start.state, content, request.scope)
            if self.study.trial
            else whole_games(self.game, setup)
        )
        self.warnings = [*start.warnings, *pack_warnings, *trial.caveats]
        return trial

    def _with_guild(self, start: Start, content: Any) -> State:
        """Return the first state, after the opening if that takes up a guild. Nothing is recorded."""
        ledger, guilds = self.game.ledger, self.request.guilds
        if not ledger or not ledger.name_in(start.state):
            return start.state

        def recall(guild: str, key: str) -> str | None:
            # Without its claim, a guild that is out is tested as it set out.
            return guilds.get(fold(guild)) if key == ledger.summary_key else None

        world = World(TableRef(0, ""), "", date.today(), recall)
        referee = Referee(self.game, content, Position(Raw(encode(start.state))), world)
        referee.perform(start.opening)
        state: State = referee.state
        return state

    def findings(self, names: SettingNames | None = None) -> Findings:
        runner, voice, table = self.runner, self.voice, self.request.table
        names = names or SettingNames()
        given = [f"preset={fold(table.preset)}", *self._flagged, *map(fold, table.rules)]
        given += [] if self.request.level is None else [f"level={self.request.level}"]
        fixed = [(_key(one), [one.partition("=")[2]]) for one in given if _key(one) not in self.settings[0]]
        varied = [
            (key, list(dict.fromkeys(settings[key] for settings in self.settings)))
            for key in self.settings[0]
        ]
        facts: list[Atom] = [
            self.about,
            phrase("simulation.party", names=self.party),
            *([phrase("pack.laid", files=list(map(shown_path, table.packs)))] if table.packs else []),
            *([phrase("simulation.settings", settings=names.settings(fixed))] if fixed else []),
            *([phrase("simulation.compared", settings=names.settings(varied))] if varied else []),
            phrase("simulation.ran", runs=runner.done, seed=runner.seed),
        ]
        facts += [self._sureness("sure")] if runner.is_sure else []
        variants = [_variant(settings, names) for settings in self.settings]
        compared = len(variants) > 1
        dice = Phrase("simulation.same_dice" if self.same_dice else "simulation.own_dice")
        return Findings(
            game=self.game.id,
            language=voice.language,
            title=voice(phrase("simulation.title", game=Phrase("game.title"))),
            facts=list(map(voice, facts)),
            warnings=list(map(voice, [*self._shortfalls(), *self.warnings])),
            footnote=voice(
                phrase("simulation.footnote", more=phrase("simulation.paired", dice=dice) if compared else "")
            ),
            difference_title=voice(phrase("simulation.difference", first=variants[0].short))
            if compared
            else "",
            variants=variants,
            sections=list(sections_of(self.study, self.experiments, runner.results, voice)),
        )

    def _shortfalls(self) -> list[Phrase]:
        """Say why the runs ended before the answer was as sure as was asked, if they did."""
        runner = self.runner
        if not runner.precision:
            return [phrase("simulation.stopped", done=runner.done, runs=runner.runs)] * runner.was_stopped
        return (
            [] if runner.is_sure else [self._sureness("stopped_unsure" if runner.was_stopped else "capped")]
        )

    def _sureness(self, outcome: str) -> Phrase:
        runner, precision = self.runner, self.runner.precision
        assert precision
        has_shares = any(sums.kind == "share" for sums in runner.results.tallies[0].values())
        what = "differences" if precision.of_differences else "shares" if has_shares else "means"
        return phrase(
            f"simulation.{outcome}",
            done=runner.done,
            what=Phrase(f"simulation_within.{what}"),
            within=f"{precision.within * 100:g}",
            # Rounded up, or a near miss would read as the very figure that was asked for.
            reach="?" if runner.reach is None else f"{ceil(runner.reach * 10_000) / 100:g}",
        )

    def as_json(self, findings: Findings) -> dict[str, Any]:
        runner = self.runner
        variants = [
            {
                "settings": variant.settings,
                **self._headline(index),
                "figures": [
                    {"section": section.id, "row": row, "figure": figure, "title": section.rows[row]}
                    | estimate._asdict()
                    | {"difference": difference and _numbers(difference)}
                    for section, row, figure, estimate, difference in _estimates(findings, index)
                ],
            }
            for index, variant in enumerate(findings.variants)
        ]
        return {
            "game": findings.game,
            "seed": runner.seed,
            "runs": runner.done,
            "stopped": runner.was_stopped,
            "within": self._within(),
            "same_dice": self.same_dice,
            **self._headline(0),
            "about": findings.facts,
            "warnings": findings.warnings,
            "variants": variants,
        }

    def _within(self) -> dict[str, Any] | None:
        runner = self.runner
        if not runner.precision:
            return None
        return {
            "asked": runner.precision.within,
            "of": "differences" if runner.precision.of_differences else "figures",
            "reach": runner.reach,
            "met": runner.is_sure,
            "most_runs": runner.runs,
        }

    def _headline(self, index: int) -> dict[str, float | None]:
        def sums(figure: str) -> Any:
            return self.runner.results.tallies[index].get(Measure("summary", "", figure))

        totals = {figure: found.total if (found := sums(figure)) else 0 for figure in self.study.totals}
        shares = {figure: (found := sums(figure)) and found.total / found.n for figure in self.study.shares}
        return {**totals, **shares, **self._own_headline(self.runner.results.tallies[index])}

    def as_csv(self, findings: Findings) -> str:
        """Write one figure a line, for a pivot table. A share is a fraction of 1."""
        columns = ["section", "row", "figure", "kind", "value", "low", "high", "n", "seed"]
        compared = len(findings.variants) > 1
        columns += ["difference", "difference_low", "difference_high"] * compared
        lines = [[*self.settings[0], *(self.voice(Phrase(f"simulation_csv.{key}")) for key in columns)]]
        for index, variant in enumerate(findings.variants):
            for section, row, figure, estimate, difference in _estimates(findings, index):
                titles = [section.title, section.rows[row], section.figures[figure]]
                titles.append(self.voice(Phrase(f"simulation_csv.{estimate.kind}")))
                figures = [*_cells(estimate), str(estimate.n), str(self.runner.seed)]
                lines.append([*variant.settings.values(), *titles, *figures, *_cells(difference) * compared])
        return write_csv(lines)


def study_of(game: AnyGame) -> Study:
    """Return a game's own study, or else an empty one, under which whole games are played."""
    if game.study:
        return game.study()
    if not game.outcome:
        raise Refusal("table.no_study", game=game.id)
    return Study()


def varied_switches(game: AnyGame) -> list[str]:
    """List the game's own switches, which are worth varying.

    Those that every game has only say how a table is run.
    """
    idle = {*values_of(Switches), *study_of(game).switch_options}
    return [key for key in values_of(type(game.switches)) if key not in idle]


def _key(setting: str) -> str:
    return fold(setting).partition("=")[0]


def _variant(settings: Settings, names: SettingNames) -> Variant:
    label = names.settings((key, [value]) for key, value in settings.items())
    short = " ".join(names.value(key, value) for key, value in settings.items())
    return Variant(settings, label, short)


def _estimates(
    findings: Findings, index: int
) -> Iterator[tuple[Section, str, str, Interval, Interval | None]]:
    """Yield each of a variant's figures, with its difference from the first variant's."""
    for section in findings.sections:
        for (row, figure), estimates in section.estimates.items():
            if estimate := estimates[index]:
                yield section, row, figure, estimate, [None, *section.differences[row, figure]][index]


def _numbers(interval: Interval) -> dict[str, float | None]:
    return {"value": interval.value, "low": interval.low, "high": interval.high}


def _cells(interval: Interval | None) -> list[str]:
    numbers = _numbers(interval).values() if interval else [None] * 3
    return ["" if number is None else f"{number:z.6f}" for number in numbers]
