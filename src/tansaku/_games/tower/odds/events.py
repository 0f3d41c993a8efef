"""What one area's event does to the intrusion value, followed through every row of the charts.

It is for the plain party, which spends no Fate, always takes quick combat and can pay, leaves chests,
and takes the safe branch of each choice. Whatever chance is missing from a spread is the F.O.E.'s.
"""

from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from threading import get_ident
from typing import Literal, assert_type

from msgspec.structs import replace

from tansaku._engine.charts import row_for
from tansaku._engine.codec import clone
from tansaku._games.tower.abilities.terms import ABILITIES, CHECK_STATS
from tansaku._games.tower.content import effects as fx
from tansaku._games.tower.odds.combat_values import combat_values
from tansaku._games.tower.odds.spreads import Spread, Unsolvable, merged, totals
from tansaku._games.tower.rules.chances import chance_of
from tansaku._games.tower.rules.combat.quick_combat import check_after
from tansaku._games.tower.rules.exploration.intrusion import brings_check, lookout_dice
from tansaku._games.tower.rules.exploration.trials import chances_at, prospects
from tansaku._games.tower.rules.state import TowerPlay
from tansaku._wording import phrase

# The intrusion value; and whether the next enemies guard a chest, or a pit has dropped the rest.
Standing = tuple[int, Literal["here", "guarded", "fell"]]
Outcomes = Spread[Standing]

_OF_CHECKS = CHECK_STATS.difference(
    ("evade", "reaction", "hit", "weapon_hit", "melee_hit", "ranged_hit", "magic_hit")
).union(ABILITIES)
_Spoils = fx.Gold | fx.Treasure | fx.Herbs | fx.GiveItem | fx.LoseItem
_Silent = fx.Say | fx.Boss | fx.Chest | fx.Restore | fx.Hurt | _Spoils  # to the plain party


def safe_branch(choice: fx.Choice) -> fx.Branch:
    """Return a branch that does nothing; or else one with no risk, and if possible no gain."""
    return min(
        reversed(choice.options),
        key=lambda branch: (bool(branch.effects), branch.risky, branch.good_for != "nothing"),
    )


class Events:
    """Works out one stratum's events for one party. It remembers what it has worked out."""

    def __init__(self, play: TowerPlay, floor: int) -> None:
        self._play = copy(play)
        self._play.state = self._tower = clone(replace(play.state, floor=floor))
        self._lookout = lookout_dice(self._tower, play.content)
        self._charts: dict[tuple[str, int | None, str | None, Standing], Outcomes] = {}
        self._reading: set[tuple[int, str, int | None]] = set()  # by thread, since tables share one
        # By the id of an effect, which the content keeps alive.
        self._rises: dict[int, Spread[int | None]] = {}  # None: no check follows
        self._chances: dict[int, dict[str, float]] = {}

    def of_an_area(self, intrusion: int) -> Outcomes:
        try:
            return self._chart("event", None, None, (intrusion, "here"))
        except RecursionError:  # a pack's long line of charts, each leading to the next
            raise Unsolvable(phrase("unsolved.too_wide")) from None

    def shifted(self, before: int, by: int, *, check: bool = False) -> tuple[int, float]:
        """Return the new value, and the chance that no F.O.E. comes of it (T9, T10)."""
        after = max(before + by, 0)
        checked = check or brings_check(self._tower.rules, before, after)
        return after, chance_of(self._lookout, after) if checked else 1.0

    def _each(self, effects: Sequence[fx.Effect], actor: str | None, spread: Outcomes) -> Outcomes:
        for effect in effects:
            if isinstance(effect, _Silent):
                continue
            spread = merged(
                (after, chance * share)
                for before, chance in spread.items()
                for after, share in self._one(effect, actor, before).items()
            )
        return spread

    def _one(self, effect: fx.Effect, actor: str | None, now: Standing) -> Outcomes:
        intrusion, where = now
        if where == "fell":
            return {now: 1.0}
        match effect:
            case fx.RollChart():
                return self._chart(effect.chart, effect.row, actor, now)
            case fx.Intrusion():
                after, chance = self.shifted(intrusion, effect.by, check=effect.check)
                return {(after, where): chance}
            case fx.Encounter():
                return self._encounter(effect, now)
            case fx.Foe():
                return {}
            case fx.Pit():
                return {(intrusion, "fell"): 1.0}
            case fx.Guardian():
                return self._chart(effect.chart, None, None, (intrusion, "guarded"))
            case fx.Test():
                return self._test(effect, actor, now)
            case fx.Choice():
                branch = safe_branch(effect)
                chooser = prospects(self._play, branch)[0] if branch.effects else None
                return self._each(branch.effects, chooser, {now: 1.0})
            case fx.Areas():
                raise Unsolvable(phrase("unsolved.areas"))
            case fx.PutStatus():
                if not _OF_CHECKS.isdisjoint(effect.status.bonus | effect.status.dice):
                    raise Unsolvable(phrase("unsolved.status", name=effect.status.name))
            case _:
                assert_type(effect, _Silent)
        return {now: 1.0}

    def _chart(self, chart_id: str, row: int | None, actor: str | None, now: Standing) -> Outcomes:
        key = chart_id, row, actor, now
        if key not in self._charts:
            chart = self._play.content.charts[chart_id]
            if (reading := (get_ident(), chart_id, row)) in self._reading:
                raise Unsolvable(phrase("unsolved.loop", name=chart.name))
            self._reading.add(reading)
            try:
                read = self._die_by_die if chart.each_die_on else self._rows
                self._charts[key] = read(chart_id, row, actor, now)
            finally:
                self._reading.remove(reading)
        return self._charts[key]

    def _rows(self, chart_id: str, row: int | None, actor: str | None, now: Standing) -> Outcomes:
        chart, tower = self._play.content.charts[chart_id], self._tower
        if row is None:
            return merged(
                (after, chance * share)
                for total, chance in totals(chart.dice_in(tower.stratum)).items()
                for after, share in self._chart(chart_id, total, actor, now).items()
            )
        read = row_for(chart.rows, row)
        spread = self._each(read.effects, actor, {now: 1.0})
        return (
            self._each(read.supplement, None, spread) if tower.rules.open_events == "supplement" else spread
        )

    def _die_by_die(self, chart_id: str, row: int | None, _actor: str | None, now: Standing) -> Outcomes:
        """Follow the double event (T20)."""
        dice = self._play.content.charts[chart_id].dice
        faces = range(1, dice.sides + 1) if row is None else range(row, row + 1)
        spread = {now: 1.0}
        for _ in range(dice.count if row is None else 1):
            spread = merged(
                (after, chance * share / len(faces))
                for before, chance in spread.items()
                for face in faces
                for after, share in self._die(chart_id, face, before).items()
            )
        return spread

    def _die(self, chart_id: str, face: int, now: Standing) -> Outcomes:
        charts = self._play.content.charts
        other = charts[chart_id].each_die_on
        assert other
        if now[1] == "fell" or charts[other].leads_to(chart_id, face):
            return {now: 1.0}
        return self._chart(other, face, None, now)

    def _encounter(self, row: fx.Encounter, now: Standing) -> Outcomes:
        """Follow quick combat, any chest that the enemies guarded, and then the check (T16, T23)."""
        if id(row) not in self._rises:
            checks = merged(
                (check_after(self._tower, value), chance)
                for value, chance in combat_values(self._play, row).items()
            )
            self._rises[id(row)] = {check.by if check else None: chance for check, chance in checks.items()}
        spread: Outcomes = {(now[0], "here"): 1.0}
        if now[1] == "guarded":
            chest = self._play.content.stratum(self._tower.stratum).chest
            spread = self._chart(chest, None, None, (now[0], "here"))
        outcomes: Outcomes = defaultdict(float)
        for (before, where), chance in spread.items():
            rises = {None: 1.0} if where == "fell" else self._rises[id(row)]
            for rise, share in rises.items():
                after, unheard = self.shifted(before, rise or 0, check=rise is not None)
                outcomes[after, where] += chance * share * unheard
        return outcomes

    def _test(self, test: fx.Test, actor: str | None, now: Standing) -> Outcomes:
        if id(test) not in self._chances:
            self._chances[id(test)] = chances_at(self._play, test)
        chances = self._chances[id(test)]
        rollers = [actor] if actor else list(chances)
        groups = [chances] if test.whom == "all" else [{who: chances[who]} for who in rollers]
        return merged(
            (after, share / len(groups))
            for group in groups
            for after, share in self._tested(test, group, now).items()
        )

    def _tested(self, test: fx.Test, chances: dict[str, float], now: Standing) -> Outcomes:
        """Follow each failure's own effects, and then the group's, for the first who succeeded."""
        by_leader: dict[str | None, Outcomes] = {None: {now: 1.0}}
        for who, success in chances.items():
            before, by_leader = by_leader, {}
            for leader, spread in before.items():
                for new_leader, after, share in (
                    (leader, self._each(test.each_failure, who, spread), 1 - success),
                    (leader or who, spread, success),
                ):
                    gathered = by_leader.setdefault(new_leader, {})
                    for standing, chance in after.items():
                        gathered[standing] = gathered.get(standing, 0) + chance * share
        return merged(
            outcome
            for leader, spread in by_leader.items()
            for outcome in self._each(
                test.passed if leader else test.failed, leader or next(iter(chances)), spread
            ).items()
        )
