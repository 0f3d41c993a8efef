"""Formulas of numbers, dice, SL, CL and figures (T33)."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tansaku._games.tower.abilities.formulas import Formula, signed
from tansaku._wording import Refusal

VALUES = {"sl": 3, "cl": 5, "str": 7, "max_hp": 61}


@pytest.mark.parametrize(
    ("text", "comes_to"),
    [
        ("[(SL)D]", "+3D6"),
        ("SLd6", "+3D6"),
        ("［ＳＬ×３］", "+9"),
        ("3D+CLx3", "+3D6+15"),
        ("(SL+1)D+【筋力】", "+4D6+7"),
        ("SL×2D", "+6D6"),
        ("−[(SL)D+2]", "-3D6-2"),
        ("【最大HP】÷2", "+30"),
        ("CL*1.5+CL*1.5", "+14"),
        ("d8", "+1D8"),
        ("5÷(SL-3)", "+0"),
    ],
)
def test_a_formula_comes_to_dice_and_a_number(text, comes_to):
    assert signed(Formula.parse(text).dice(VALUES.__getitem__)) == comes_to


@pytest.mark.parametrize("text", ["", "2D×3", "3×(2D)", "1D6+1D8", "(SL", "SL+", "【魅力】", "1D0", "1" * 81])
def test_what_is_no_formula_is_refused(text):
    with pytest.raises(Refusal):
        Formula.parse(text)


@given(st.lists(st.sampled_from([*"()+-×÷D[]019", "SL", "CL", "【筋力】", "最大HP", "1.5"]), max_size=12))
def test_a_formula_is_refused_or_reads_back_from_its_own_text(parts):
    try:
        formula = Formula.parse("".join(parts))
    except Refusal:
        return
    assert signed(Formula.parse(str(formula)).sample) == signed(formula.sample)
    assert formula.negated().sample.mean == -formula.sample.mean
