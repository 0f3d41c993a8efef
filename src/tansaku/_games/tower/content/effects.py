"""What a chart's row can do, as data. `chart_effects.py` carries these out."""

from __future__ import annotations

from functools import cached_property
from typing import Literal

from tansaku._dice import Dice
from tansaku._engine.charts import Row, row_for
from tansaku._engine.events import Mark, Origin
from tansaku._games.tower.abilities.statuses import Status
from tansaku._games.tower.abilities.terms import Ability, Data
from tansaku._wording import Name

Whom = Literal["all", "actor"]  # the actor is whoever chose, failed or sprang it
GoodFor = Literal["nothing", "hp", "mp", "fate", "loot", "quiet", "edge"]


class _Effect(Data, frozen=True, kw_only=True, tag_field="do"):
    pass


class Say(_Effect, frozen=True, kw_only=True, tag="say"):
    text: Name


class RollChart(_Effect, frozen=True, kw_only=True, tag="chart"):
    chart: str
    row: int | None = None  # read this row without rolling


class Areas(_Effect, frozen=True, kw_only=True, tag="areas"):
    count: int


class Count(Data, frozen=True, kw_only=True):
    dice: Dice
    half: bool = False
    least: int = 1


class Encounter(_Effect, frozen=True, kw_only=True, tag="encounter"):
    count: Count | None = None  # of each kind; None is one
    kinds: Count | None = None
    level: int = 0  # above the party's mean
    bonus: int = 0  # to the combat value
    bonus_a_stratum: int = 0
    mob: bool = False
    surprise: bool = False


class Foe(_Effect, frozen=True, kw_only=True, tag="foe"):
    surprise: bool = False


class Boss(_Effect, frozen=True, kw_only=True, tag="boss"):
    pass


class Intrusion(_Effect, frozen=True, kw_only=True, tag="intrusion"):
    by: int
    check: bool = False  # one follows, whatever the value
    can_hide: bool = True
    surprise: bool = False


class Gold(_Effect, frozen=True, kw_only=True, tag="gold"):
    dice: Dice
    times: int  # and times the stratum


class Treasure(_Effect, frozen=True, kw_only=True, tag="treasure"):
    dice: Dice
    value: int  # times the stratum


class Herbs(_Effect, frozen=True, kw_only=True, tag="herbs"):
    dice: Dice
    heal: Dice


class GiveItem(_Effect, frozen=True, kw_only=True, tag="item"):
    item: str


class LoseItem(_Effect, frozen=True, kw_only=True, tag="lose_item"):
    """Takes away one of the party's items, by lot. Never a legendary one."""


class Restore(_Effect, frozen=True, kw_only=True, tag="restore"):
    pools: tuple[Literal["hp", "mp", "fate"], ...]
    dice: Dice | None = None  # None is all of it
    a_stratum: int = 0  # more dice for each stratum above the first
    whom: Whom = "all"


class Hurt(_Effect, frozen=True, kw_only=True, tag="hurt"):
    """Hurts the party. Outside a fight nobody falls: it leaves 1 HP."""

    dice: Dice
    a_stratum: int = 0
    pool: Literal["hp", "mp"] = "hp"
    whom: Whom = "all"


class PutStatus(_Effect, frozen=True, kw_only=True, tag="status"):
    status: Status
    whom: Whom = "all"


class Pit(_Effect, frozen=True, kw_only=True, tag="pit"):
    pass


class Guardian(_Effect, frozen=True, kw_only=True, tag="guardian"):
    chart: str


class Chest(_Effect, frozen=True, kw_only=True, tag="chest"):
    pass


class Test(_Effect, frozen=True, kw_only=True, tag="test"):
    """Makes a check against `target` + 2 × the stratum. It is `passed` if anyone who rolls succeeds."""

    roll: Literal["check", "resist", "find", "disarm"] = "check"
    abilities: tuple[Ability, ...]
    target: int = 10
    whom: Whom = "all"
    passed: tuple[Effect, ...] = ()
    failed: tuple[Effect, ...] = ()
    each_failure: tuple[Effect, ...] = ()  # with that character as the actor
    insight: dict[Ability, Name] = {}  # what a success with that ability shows


class Branch(Data, frozen=True, kw_only=True):
    id: str
    label: Name
    detail: Name | None = None
    effects: tuple[Effect, ...] = ()
    # For the built-in player: what it stands to gain, and whether it can go wrong.
    good_for: GoodFor = "nothing"
    risky: bool = False


class Choice(_Effect, frozen=True, kw_only=True, tag="choice"):
    prompt: str = "choice"
    text: Name
    options: tuple[Branch, ...]


Effect = (
    Say
    | RollChart
    | Areas
    | Encounter
    | Foe
    | Boss
    | Intrusion
    | Gold
    | Treasure
    | Herbs
    | GiveItem
    | LoseItem
    | Restore
    | Hurt
    | PutStatus
    | Pit
    | Guardian
    | Chest
    | Test
    | Choice
)


class ChartRow(Row, frozen=True, kw_only=True):
    text: Name | None = None
    effects: tuple[Effect, ...] = ()
    supplement: tuple[Effect, ...] = ()  # ours, with `open_events=supplement`


class Chart(Data, frozen=True, kw_only=True, dict=True):
    name: Name
    rule: str = ""
    origin: Origin = "gm"
    dice: Dice
    add_stratum: bool = False
    rows: tuple[ChartRow, ...] = ()
    each_die_on: str | None = None  # read each die on that chart instead, unless it leads back here

    @cached_property
    def mark(self) -> Mark:
        return Mark(self.rule, self.origin)

    def row_for(self, total: int) -> ChartRow:
        if (row := self._rows_read.get(total)) is None:
            row = self._rows_read[total] = row_for(self.rows, total)
        return row

    @cached_property
    def _rows_read(self) -> dict[int, ChartRow]:
        return {}

    def dice_in(self, stratum: int) -> Dice:
        return self.dice.plus(bonus=stratum) if self.add_stratum and self.dice.count else self.dice

    def leads_to(self, chart: str, total: int) -> bool:
        return RollChart(chart=chart) in self.row_for(total).effects
