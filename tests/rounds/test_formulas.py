"""The notations of abilities: formulas, clauses, and a power's flat figures."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tansaku._dice import Dice
from tansaku._engine.codec import convert, plain
from tansaku._games.rounds.abilities.clauses import Clause
from tansaku._games.rounds.abilities.formulas import Formula
from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.abilities.written import WrittenCondition, WrittenPower, power_of, written_of
from tansaku._games.rounds.upgrades.format_5 import UPGRADE
from tansaku._wording import Refusal

NUMBERS = {"up": 3, "mod": 4, "level": 5, "dex": 2}


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("(8+up)d6", "11d6"),
        ("(1+up/2)d8+mod", "2d8+4"),
        ("d10 + level", "1d10+5"),
        ("１Ｄ４－１", "1d4-1"),
        ("max(1,dex-level)", "1"),
        ("5*level", "25"),
        ("level>=5", "1"),
        ("(999*999)d6", "200d6"),
    ],
)
def test_a_formula_comes_to_dice(text, dice):
    assert Formula.parse(text).dice(NUMBERS.get) == Dice.parse(dice)


@pytest.mark.parametrize(
    "text", ["", "2d6+1d4", "luck", "2**9", "1+2d6", "min()", "mod.real", "'a'", "1" * 81, "\0"]
)
def test_what_is_no_formula_is_refused(text):
    with pytest.raises(Refusal):
        Formula.parse(text)


@pytest.mark.parametrize("text", ["sharp", "weapon|", "luck>3", "self:"])
def test_a_clause_that_could_never_hold_is_refused(text):
    with pytest.raises(Refusal):
        Clause.parse(text)


DICE = st.none() | st.sampled_from([Dice(2, 6, 1), Dice(0, 6, 3)])
FIGURES = st.builds(
    WrittenPower,
    name=st.just("爪"),
    attack=st.none() | st.just(5),
    damage=DICE,
    save=st.none() | st.just("con"),
    half_on_save=st.booleans(),
    poison=DICE,
    heal=DICE,
    temp_hp=DICE,
    extra=st.sampled_from([{}, {"fire": Dice(1, 4)}]),
    condition=st.sampled_from([None, WrittenCondition(name="paralysed", rounds=2, save="con", dc=12)]),
)


@given(FIGURES)
def test_a_power_is_the_same_after_it_is_written_out_and_read_back(written):
    power = power_of(written)
    assert power_of(written_of(power)) == power
    assert not written_of(power).effects + written_of(power).failed


@given(FIGURES)
def test_an_older_saves_power_becomes_what_its_figures_stand_for(written):
    scene = {"creatures": {"e1": {"powers": [plain(written)]}}}
    UPGRADE.state(scene)
    assert convert(scene["creatures"]["e1"]["powers"][0], Power) == power_of(written)
