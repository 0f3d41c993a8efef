"""What a prompt's options are likely to cost, where only simulation can say."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, NamedTuple

from msgspec import Struct

from tansaku._engine.play import C, Play, S
from tansaku._engine.prompts import Prompt
from tansaku._engine.seats import EVERYONE, Audience
from tansaku._wording import Atom


class EstimateRequest(NamedTuple):
    state: bytes  # encoded, and holding only what `audience` may know. Equal states share their estimates
    courses: dict[str, str]  # the course that each option takes, by the option's id
    audience: Audience = EVERYONE


class Estimate(Struct, frozen=True):
    runs: int
    figures: dict[str, float]  # each one's mean over the runs
    cost: Atom
    risk: Atom
    basis: Atom  # says that this is an estimate, and of how many runs


@dataclass(frozen=True)
class Estimator(Generic[S, C]):
    # At the table: it must be quick, and must not roll or ask.
    request: Callable[[Play[S, C], Prompt], EstimateRequest | None]
    estimate: Callable[[S, C], dict[str, Estimate]]  # by course; in another process, for a few seconds
