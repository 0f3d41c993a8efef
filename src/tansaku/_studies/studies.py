"""What a rule set registers so that it can be simulated."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tansaku._engine.display import Toned
from tansaku._studies.experiments import Experiment
from tansaku._studies.tallies import Tally
from tansaku._wording import Atom, Phrase, Refusal, Voice

Scope = Mapping[str, int]  # those of a study's own options that were given


class Trial(NamedTuple):
    experiment: Experiment
    about: Atom  # what one run is
    runs: int  # unless told otherwise
    batch: int  # runs to one generator: changing it changes what a seed gives
    compares: Sequence[str] = ()  # as `--vary`, unless that is given or the switch is set
    caveats: Sequence[Phrase] = ()
    headline: Callable[[Tally], Mapping[str, float | None]] = lambda _: {}  # more of the JSON's own fields


class OddsChart(NamedTuple):
    """Holds what `tansaku odds GAME` prints: as JSON, or as lines of text above rows with a chance each."""

    data: dict[str, Any]
    lines: list[Toned]
    headings: list[Atom]
    rows: list[tuple[list[str], float]]


@dataclass(frozen=True)
class Study:
    """Describes how a game is simulated. An option's help is the catalogue's `study_option.NAME`."""

    options: Mapping[str, tuple[int, int]] = field(default_factory=dict)  # each one's least and most
    # Options that take no number, each with the switches that it sets. In a scope, one that is given is 1.
    flags: Mapping[str, Sequence[str]] = field(default_factory=dict)
    trial: Callable[[Any, Any, Scope], Trial] | None = None  # with the first state and the content
    at_level: Callable[[Any, Any, int], Any] | None = None  # likewise; gives the state
    odds: Callable[[Any, Any, Scope, Voice], OddsChart] | None = None  # likewise; for `tansaku odds GAME`
    odds_defaults: Scope = field(default_factory=dict)  # the options that it takes; see `odds_option.NAME`
    switch_options: Collection[str] = ()  # switches that do nothing here, since an option has their name
    sequences: Collection[str] = ()  # sections whose rows are numbers that follow on, drawn as lines
    unplotted: Collection[str] = ()  # figures
    # The JSON's own fields, each from a figure of the section `summary`.
    totals: Collection[str] = ()
    shares: Collection[str] = ()


def require_within(option: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise Refusal("simulation.out_of_range", option=option, least=least, most=most)
