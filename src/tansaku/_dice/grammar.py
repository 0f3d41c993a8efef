"""From a formula to a command, by `notation.lark`. Importing this imports lark, so do it late."""

from functools import cache, lru_cache
from itertools import accumulate
from pathlib import Path

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken, v_args

from tansaku._dice.commands import AddRoll, Calculation, Check
from tansaku._dice.errors import LineError
from tansaku._dice.expression import (
    Chain,
    Expression,
    Filter,
    Group,
    Negated,
    Number,
    Step,
    Throw,
    constant,
    throws_in,
)
from tansaku._dice.fifth_edition import BonusDice, D20Test, TwoHandedDamage
from tansaku._dice.limits import MAX_DIGITS, MAX_NESTING
from tansaku._dice.pool import MAX_DICE, MAX_SIDES
from tansaku._dice.result import Command
from tansaku._dice.systems import System
from tansaku._wording import phrase

_COMPARISON_SPELLINGS = {
    "=>": ">=",
    "≧": ">=",
    "=<": "<=",
    "≦": "<=",
    "==": "=",
    "!=": "<>",
    "=!": "<>",
    "≠": "<>",
}


def _index(token: Token) -> int:
    return token.start_pos or 0


def _steps(parts: tuple[Token | Expression, ...]) -> tuple[Step, ...]:
    """Pair each sign with the operand after it."""
    signs = [part for part in parts if isinstance(part, Token)]
    operands = [part for part in parts if not isinstance(part, Token)]
    return tuple(
        Step(str(sign), operand, _index(sign)) for sign, operand in zip(signs, operands, strict=True)
    )


def _require_rollable(expression: Expression, index: int) -> None:
    throws = throws_in(expression)
    if not throws:
        raise LineError(index, phrase("dice.no_dice"))
    for throw, so_far in zip(throws, accumulate(throw.count for throw in throws), strict=True):
        if so_far > MAX_DICE:
            raise LineError(throw.index, phrase("dice.dice_count", most=MAX_DICE))


@v_args(inline=True)
class _Builder(Transformer[Token, object]):
    """Has one method for each rule of the grammar."""

    def number(self, digits: Token) -> Number:
        if len(digits.lstrip("0")) > MAX_DIGITS:
            raise LineError(_index(digits), phrase("dice.number_too_large", digits=MAX_DIGITS))
        return Number(int(digits))

    def group(self, inner: Expression) -> Group:
        return Group(inner)

    def filter(self, kind: Token, count: Expression | None = None) -> Filter:
        how_many = 1 if count is None else constant(count)
        if how_many < 0:
            raise LineError(_index(kind), phrase("dice.negative_filter"))
        return Filter({"MAX": "KH", "MIN": "KL"}.get(kind, str(kind)), how_many)

    def throw(self, count: Expression, d: Token, sides: Expression | None, keep: Filter | None) -> Throw:
        throw = Throw(constant(count), 6 if sides is None else constant(sides), keep, _index(d))
        if not 0 <= throw.count <= MAX_DICE:
            raise LineError(throw.index, phrase("dice.dice_count", most=MAX_DICE))
        if not 1 <= throw.sides <= MAX_SIDES:
            raise LineError(throw.index + 1, phrase("dice.side_count", most=MAX_SIDES))
        return throw

    def lone_throw(self, d: Token, sides: Expression, keep: Filter | None) -> Throw:
        if sides == Number(66):
            raise LineError(_index(d), phrase("dice.d66_in_formula"))
        return self.throw(Number(1), d, sides, keep)

    def unary(self, *parts: Token | Expression) -> Expression:
        *signs, operand = parts
        assert not isinstance(operand, Token)
        minuses = sum(sign == "-" for sign in signs)
        return Negated(operand, minuses) if minuses else operand

    def factor(self, sign: Token, operand: Expression, rounding: Token | None = None) -> Step:
        return Step(sign + (rounding or "").replace("C", "U"), operand, _index(sign))

    def product(self, first: Expression, *steps: Step) -> Chain:
        return Chain(first, steps)

    def sum(self, first: Expression, *rest: Token | Expression) -> Chain:
        return Chain(first, _steps(rest))

    def signed_sum(self, *parts: Token | Expression) -> int:
        return constant(Chain(Number(0), _steps(parts)))

    def check(self, comparison: Token, target: Expression | None = None) -> Check:
        spelling = _COMPARISON_SPELLINGS.get(comparison, str(comparison))
        return Check(spelling, None if target is None else constant(target))

    def add_roll(self, expression: Expression, check: Check | None) -> tuple[Expression, Check | None]:
        return expression, check

    def calculation(self, expression: Expression) -> Calculation:
        return Calculation(expression)

    def at_least(self, comparison: Token, target: Expression) -> Expression:
        if self.check(comparison).comparison != ">=":
            raise LineError(_index(comparison), phrase("dice.only_at_least"))
        return target

    def bonus(self, expression: Expression | None) -> BonusDice:
        return BonusDice(expression)

    def d20_test(
        self,
        name: Token,
        modifier: Expression | None,
        critical_from: Expression | None,
        target: Expression | None,
        edge: Token | None,
        bonus: BonusDice | None,
    ) -> D20Test:
        added, threshold, needed = (constant(part or Number(0)) for part in (modifier, critical_from, target))
        return D20Test(str(name), added, threshold, needed, str(edge or ""), bonus)

    def ability_check(
        self,
        name: Token,
        modifier: Expression | None,
        target: Expression | None,
        edge: Token | None,
        bonus: BonusDice | None,
    ) -> D20Test:
        return self.d20_test(name, modifier, None, target, edge, bonus)

    def two_handed(
        self, count: Expression, d: Token, sides: Expression | None, modifier: int | None
    ) -> TwoHandedDamage:
        throw = self.throw(count, d, sides, None)
        return TwoHandedDamage(throw.count, throw.sides, modifier or 0)


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("notation.lark").read_text("utf-8")
    starts = ["add_roll", "calculation", "d20_test", "two_handed"]
    return Lark(grammar, parser="lalr", start=starts, transformer=_Builder())


def parse_formula(formula: str, index: int, system: System) -> Command:
    """Read a folded formula that begins at `index` of its line."""
    if formula.startswith("C"):
        start = "calculation"
    elif formula.startswith(("AT", "AR")):
        start = "d20_test"
    else:
        start = "two_handed" if formula.startswith("2H") else "add_roll"
    # Padding makes each token's position its index in the line.
    parsed = _parse(" " * index + formula, start)
    if isinstance(parsed, tuple):
        _require_rollable(parsed[0], index)
        return AddRoll(parsed[0], parsed[1], system)
    if not isinstance(parsed, Calculation) and not system.has_fifth_edition_commands:
        raise LineError(index, phrase("dice.fifth_edition_only"))
    if isinstance(parsed, D20Test) and parsed.bonus and parsed.bonus.expression:
        _require_rollable(parsed.bonus.expression, index + formula.index("[") + 1)
    assert isinstance(parsed, Calculation | D20Test | TwoHandedDamage)
    return parsed


@lru_cache(maxsize=1024)
def is_expression(text: str) -> bool:
    """Return whether folded text is numbers and dice, with no comparison."""
    try:
        parsed = _parse(text, "add_roll")
    except LineError:
        return False
    return isinstance(parsed, tuple) and parsed[1] is None


def _parse(text: str, start: str) -> object:
    unclosed = _unclosed_parentheses(text)
    try:
        return _parser().parse(text, start=start)
    except UnexpectedCharacters as error:
        raise LineError(error.pos_in_stream or 0, phrase("dice.unreadable")) from None
    except UnexpectedToken as error:
        if error.token.type != "$END":
            raise LineError(_index(error.token), phrase("dice.unreadable")) from None
    if unclosed:
        raise LineError(unclosed[-1], phrase("dice.unclosed"))
    if text.endswith(tuple("<>=≧≦≠")):
        raise LineError(len(text), phrase("dice.no_target"))
    raise LineError(len(text), phrase("dice.cut_short"))


def _unclosed_parentheses(text: str) -> list[int]:
    """Return the indexes of unclosed parentheses. Refuse deep nesting, before anything recurses into it."""
    opened: list[int] = []
    for index, character in enumerate(text):
        if character in "([":
            opened.append(index)
            if len(opened) > MAX_NESTING:
                raise LineError(index, phrase("dice.too_deep", most=MAX_NESTING))
        elif character in ")]" and opened:
            opened.pop()
    return opened
