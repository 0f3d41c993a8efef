"""The commands that every system has, but for `choice`."""

import operator
from collections.abc import Callable

from msgspec import Struct

from tansaku._dice.expression import Expression, Group, constant, template, throws_in
from tansaku._dice.result import ARROW, FAILURE, SUCCESS, UNJUDGED, Command, Outcome, Verdict, listed
from tansaku._dice.sources import Source
from tansaku._dice.systems import System

_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
    "<>": operator.ne,
}


class Check(Struct, frozen=True):
    comparison: str
    target: int | None  # None for `?`, a target that only the GM knows

    def judge(self, total: int) -> Verdict:
        if self.target is None:
            return UNJUDGED
        return SUCCESS if _COMPARISONS[self.comparison](total, self.target) else FAILURE

    def __str__(self) -> str:
        return f"{self.comparison}{'?' if self.target is None else self.target}"


class AddRoll:
    """Rolls a sum such as `2D6+3>=10`. All that does not depend on the faces is worked out once, here."""

    def __init__(self, expression: Expression, check: Check | None, system: System) -> None:
        self.expression, self.check = expression, check
        self.throws = throws = throws_in(expression)
        self._sorts_faces = system.sorts_faces
        only_d6 = {throw.sides for throw in throws if throw.count} == {6}
        self.judge_d6 = system.judge_d6 if only_d6 else None
        working = template(expression)
        self.written = f"{working.format(*throws)}{check or ''}"
        self._heading = f"({self.written}){ARROW}"
        lone_die = working == "{}" and throws[0].count <= 1 and throws[0].filter is None
        self._working = "" if lone_die else working + ARROW

    def roll(self, source: Source) -> Outcome:
        sums, shown, every_face = [], [], []
        for throw in self.throws:
            faces = throw.faces(source)
            if self._sorts_faces or throw.filter:
                faces.sort()
            subtotal = throw.sum(faces)
            sums.append(subtotal)
            shown.append(f"{subtotal}{listed(faces)}")
            every_face += faces
        total = self.expression.value(iter(sums))
        text = f"{self._heading}{self._working.format(*shown)}{total}"
        if self.check is None:
            return Outcome(text, total)
        verdict = (self.judge_d6(every_face) if self.judge_d6 else None) or self.check.judge(total)
        return Outcome(text + verdict.ending, total, verdict)


class D66(Struct, frozen=True):
    order: str  # A or S: the lower die first. D: the higher. N or none: as rolled.

    def roll(self, source: Source) -> Outcome:
        faces = source.draw(2, 6)
        if self.order in ("A", "S", "D"):
            faces.sort(reverse=self.order == "D")
        total = 10 * faces[0] + faces[1]
        return Outcome(f"(D66{self.order}){ARROW}{total}", total)


class Calculation:
    def __init__(self, expression: Expression) -> None:
        self.total = constant(expression)
        inner = expression.inner if isinstance(expression, Group) else expression
        self.written = template(inner, calculator=True)

    def roll(self, source: Source) -> Outcome:
        return Outcome(f"c({self.written}){ARROW}{self.total}", self.total)


class Repeat(Struct, frozen=True):
    command: Command
    times: int

    def roll(self, source: Source) -> Outcome:
        rolls = (f"#{turn}\n{self.command.roll(source).text}" for turn in range(1, self.times + 1))
        return Outcome("\n\n".join(rolls))
