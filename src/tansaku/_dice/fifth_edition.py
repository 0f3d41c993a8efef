"""DungeonsAndDragons5's own commands: AT, AR and 2H."""

from msgspec import Struct

from tansaku._dice.expression import Expression, template, throws_in
from tansaku._dice.result import ARROW, CRITICAL, FAILURE, FUMBLE, SUCCESS, UNJUDGED, Outcome, Verdict, listed
from tansaku._dice.sources import Source

HIGHEST_REROLLED = 2


def _signed(modifier: int) -> str:
    return f"{modifier:+}" if modifier else ""


class BonusDice(Struct, frozen=True):
    """Describes the dice added to a d20 test. `B` adds 1D4, as Bless does; `B[1D4+1D6]` names other dice."""

    expression: Expression | None

    def roll(self, source: Source) -> tuple[int, str]:
        if self.expression is None:
            [face] = source.draw(1, 4)
            return face, f"+{face}"
        sums, every_face = [], []
        for throw in throws_in(self.expression):
            faces = throw.faces(source)
            sums.append(throw.sum(faces))
            every_face += faces
        total = self.expression.value(iter(sums))
        return total, f"{total:+}{listed(every_face)}"

    def __str__(self) -> str:
        if self.expression is None:
            return "B"
        return f"B[{template(self.expression).format(*throws_in(self.expression))}]"


class D20Test(Struct, frozen=True):
    """Rolls an attack roll (AT) or an ability check (AR). As in BCDice, a threshold of 0 means none."""

    name: str
    modifier: int
    critical_from: int
    target: int
    edge: str  # A for advantage, D for disadvantage
    bonus: BonusDice | None

    def roll(self, source: Source) -> Outcome:
        faces = source.draw(2 if self.edge else 1, 20)
        natural = max(faces) if self.edge == "A" else min(faces)
        bonus, bonus_shown = self.bonus.roll(source) if self.bonus else (0, "")
        total = natural + self.modifier + bonus
        verdict = self.judge(natural, total)
        extras = (listed(faces) if self.edge else "") + _signed(self.modifier) + bonus_shown
        working = f"{natural}{extras}{ARROW}" if extras else ""
        return Outcome(f"({self}){ARROW}{working}{total}{verdict.ending}", total, verdict)

    def judge(self, natural: int, total: int) -> Verdict:
        if self.name == "AT" and natural >= (self.critical_from or 20):
            return CRITICAL
        if self.name == "AT" and natural == 1:
            return FUMBLE
        if not self.target:
            return UNJUDGED
        return SUCCESS if total >= self.target else FAILURE

    def __str__(self) -> str:
        critical = f"@{self.critical_from}" if self.critical_from else ""
        target = f">={self.target}" if self.target else ""
        return f"{self.name}{_signed(self.modifier)}{critical}{target}{self.edge}{self.bonus or ''}"


class TwoHandedDamage(Struct, frozen=True):
    """Rolls damage with Great Weapon Fighting: each 1 or 2 is rolled again, once."""

    count: int
    sides: int
    modifier: int

    def roll(self, source: Source) -> Outcome:
        faces = source.draw(self.count, self.sides)
        kept = [face for face in faces if face > HIGHEST_REROLLED]
        rerolled = source.draw(len(faces) - len(kept), self.sides)
        total = sum(kept) + sum(rerolled) + self.modifier
        modifier = _signed(self.modifier)
        steps = [f"({self})", listed(faces) + modifier]
        if rerolled:
            steps.append(listed(kept) + listed(rerolled) + modifier)
        return Outcome(ARROW.join([*steps, str(total)]), total)

    def __str__(self) -> str:
        return f"2H{self.count}D{self.sides}{_signed(self.modifier)}"
