"""Quick or full combat: what each is likely to cost and risk, by playing both many times.

A run ends with the fight, or as an F.O.E. appears: how strong that is, the party has yet to learn.
"""

import time
from collections import Counter
from contextlib import suppress
from random import Random

from tansaku._engine.codec import clone, encode
from tansaku._engine.estimates import Estimate, EstimateRequest, Estimator
from tansaku._engine.prompts import Prompt
from tansaku._engine.seats import EVERYONE, GM_ONLY
from tansaku._engine.simulation import Simulation
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.odds.copies import fresh_copy
from tansaku._games.tower.policy.autopilot import AUTOPILOT
from tansaku._games.tower.rules.combat.fights import begin_fight
from tansaku._games.tower.rules.combat.quick_combat import fair_split, settle_quickly
from tansaku._games.tower.rules.happenings import Happening
from tansaku._games.tower.rules.procedure import carry_on
from tansaku._games.tower.rules.state import Tower, TowerPlay
from tansaku._games.tower.rules.town.guilds import foe_is_beaten
from tansaku._wording import Atom, Phrase, phrase

RUNS, SECONDS = 400, 2.5  # of each course, whichever is reached first
LONGEST_FIGHT = 20  # rounds

_COURSES = {"encounter": {"quick": "quick", "fight": "full"}, "pay": {"suggest": "quick", "fight": "full"}}
_ENDINGS: dict[object, str] = {
    Happening.FOE_APPEARED: "foe",
    Happening.FIGHT_LOST: "beaten",
    Happening.PARTY_FLED: "fled",
    Happening.FIGHT_WON: "won",
}
_POOLS = ("hp", "mp", "fate")
_COSTS = (*_POOLS, "items", "rounds")
_RISKS = ("foe", "fallen", "fled", "beaten", "endless")


class _Over(Exception):
    pass


class _Run(Simulation[Tower, Content]):
    """Plays the enemies before the party, once."""

    def outcome(self, course: str) -> Counter[str]:
        """Play one course, and return what it cost.

        Pools count as they stand at the end, before the fallen get up.
        """
        tower, combat = self.state, self.state.combat
        assert combat
        self._seen: Counter[str] = Counter()
        pools, items = self._pools(), Counter(item.name for item in tower.all_items)
        with suppress(_Over):
            if course == "quick":
                settle_quickly(self, combat, fair_split(tower, combat.value))
            else:
                begin_fight(self, combat)
            carry_on(self)
            while tower.fight and combat.round <= LONGEST_FIGHT:
                self.step()
            self._seen["endless"] = int(bool(tower.fight))
        self._seen["rounds"] = min(combat.round, LONGEST_FIGHT)
        self._seen["items"] = (items - Counter(item.name for item in tower.all_items)).total()
        self._seen.update({pool: pools[pool] - left for pool, left in self._pools().items()})
        return self._seen

    def notify(self, happening: object) -> None:
        if happening is Happening.HERO_FELL:
            self._seen["fallen"] = 1
        elif happening in _ENDINGS:
            self._seen[_ENDINGS[happening]] = 1
            raise _Over

    def _pools(self) -> dict[str, int]:
        return {pool: sum(getattr(hero, pool) for hero in self.state.party.values()) for pool in _POOLS}


def request(play: TowerPlay, prompt: Prompt) -> EstimateRequest | None:
    if prompt.id not in _COURSES:
        return None
    tower = clone(play.state)
    assert tower.combat
    if foe_is_beaten(play):  # a simulation cannot read the guild's ledger
        tower.expedition.foes_beaten.append(tower.stratum)
    tower.guild, tower.lineup, tower.agenda = None, None, []
    tower.combat.stage, tower.combat.offers = "met", {}  # so that no offer starts the work again
    audience = GM_ONLY if any(map(tower.hides, tower.combat.enemies.values())) else EVERYONE  # T37
    return EstimateRequest(encode(tower), _COURSES[prompt.id], audience)


def estimate(
    tower: Tower, content: Content, runs: int = RUNS, seconds: float = SECONDS
) -> dict[str, Estimate]:
    estimates = {}
    for course in ("quick", "full"):
        generator, deadline = Random(0), time.monotonic() + seconds
        sums: Counter[str] = Counter()
        done = 0
        while not done or (done < runs and time.monotonic() < deadline):
            sums.update(_Run(AUTOPILOT, fresh_copy(tower), content, generator).outcome(course))
            done += 1
        means = {figure: sums[figure] / done for figure in (*_COSTS, *_RISKS)}
        estimates[course] = _worded(means, done, len(tower.unskilled) if course == "full" else 0)
    return estimates


def _worded(figures: dict[str, float], runs: int, unskilled: int) -> Estimate:
    costs: list[Atom] = []
    for figure in _COSTS:
        if mean := round(figures[figure], None if figure in ("hp", "mp") else 1):
            amount = f"{mean:g}" if figure == "rounds" else f"{-mean:+g}"
            costs.append(Phrase(f"estimated.{figure}", {"amount": amount}))
    risks: list[Atom] = [
        Phrase(f"estimated.{figure}", {"amount": _percent(figures[figure])})
        for figure in _RISKS
        if figures[figure]
    ]
    risk = phrase("estimated.risk", risks=risks) if risks else phrase("estimated.no_risk")
    return Estimate(
        runs,
        figures,
        cost=phrase("estimated.cost", costs=costs) if costs else phrase("estimated.no_cost"),
        risk=phrase("estimated.without_skills", risk=risk) if unskilled else risk,
        basis=phrase("estimated.unskilled", runs=runs, count=unskilled)
        if unskilled
        else phrase("estimate.basis", runs=runs),
    )


def _percent(share: float) -> str:
    """Write a share as a percentage. Runs never show a certainty."""
    return "<1%" if share < 0.01 else ">99%" if share > 0.99 else f"{share:.0%}"


ESTIMATOR = Estimator[Tower, Content](request, estimate)
