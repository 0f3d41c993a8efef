"""Finding a formula in running text, however its figures are named."""

import re

from tansaku._games.tower.abilities.formulas import FIGURES, LONGEST_FORMULA, Formula
from tansaku._wording import Refusal

_OTHER_NAMES = {
    "sl": "スキルレベル|スキルlv|slv",
    "cl": "キャラクターレベル|キャラレベル|キャラlv|clv",
    "pdef": "物理防御(?!力)|物防",
    "mdef": "魔法防御(?!力)|魔防",
    "dex": "器用度",
    "agi": "敏捷度|敏捷性",
}
_RENAME = re.compile("|".join(f"(?P<{name}>{words})" for name, words in _OTHER_NAMES.items()))
OWN = "(?:あなた|自身|自分|使用者|術者)の"
_BONUS = "ボーナス|b"
_FIGURE_NAMES = "|".join([*FIGURES.values(), "物理防御", "魔法防御", "物防", "魔防"]).lower()
FIGURE = f"(?:{_FIGURE_NAMES})(?:度|性)?(?:{_BONUS})?+(?!判定|基本値)"
_ATOM = rf"(?:\d+(?:\.\d+)?|(?:{OWN})?(?:{_OTHER_NAMES['sl']}|{_OTHER_NAMES['cl']}|sl|cl|{FIGURE}))"
_DICE = r"(?:(?:個?の?| (?!d[a-z]))d(?!r)6?(?![\d])|d\d+)"
_TERM = rf"[(\[]*+ ?(?:{_ATOM}|d6?(?![a-z\d]))(?: ?[)\]]|の?\d倍|の半分|{_DICE})*"
# A slash also parts one note from the next, so only a small number may follow it.
_OPERATOR = r" ?(?:[-ー+*x]|/(?=[2-9](?![\dd回体r]|シーン|シナリオ|ラウンド))) ?"
_RUN = re.compile(rf"{_TERM}(?:{_OPERATOR}{_TERM})*", re.ASCII)
_REWRITES = (
    (f"{OWN}|{_BONUS}| |個?の?(?=d)", ""),
    (r"の?(\d)倍", r"*\1"),
    ("の半分", "/2"),
    (r"[*x]d", "d"),  # SL×D6
    ("ー", "-"),
    (r"\[", "("),
    (r"\]", ")"),
)


def formula_at(text: str, start: int) -> tuple[Formula, int] | None:
    """Return the formula, with no sign, that begins at a place in spelt text, and where it ends."""
    found = _RUN.match(text, start, start + 2 * LONGEST_FORMULA)
    if not found:
        return None
    run, depth = found[0], 0
    for place, letter in enumerate(run):
        depth += (letter in "([") - (letter in ")]")
        if depth < 0:  # the bracket is the sentence's
            run = run[:place]
            break
    written = _RENAME.sub(lambda name: name.lastgroup or "", run)
    for old, new in _REWRITES:
        written = re.sub(old, new, written)
    try:
        return Formula.parse(_unwrapped(written)), start + len(run)
    except Refusal:
        return None


def whole_formula(text: str) -> Formula | None:
    """Return spelt text as a formula with no dice, if that is all that it is."""
    found = formula_at(text, 0)
    return found[0] if found and found[1] == len(text) and not found[0].rolls else None


def by_level(formula: Formula | None, level: int) -> int | None:
    """Return what a formula comes to, if it needs no dice and no figure but SL."""
    if not formula or formula.rolls or formula.names - {"sl"}:
        return None
    return formula.number(lambda _: level)


def _unwrapped(written: str) -> str:
    """Return a formula without the brackets that hold all of it."""
    while written[:1] == "(" and written[-1] == ")":
        inner = written[1:-1]
        if any(inner.count(")", 0, end) > inner.count("(", 0, end) for end in range(len(inner) + 1)):
            break
        written = inner
    return written
