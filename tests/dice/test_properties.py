import random
import subprocess
import sys
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from tansaku._dice import SYSTEMS, DiceError, looks_like_roll, read_faces, roll, roll_with

repeatable = settings(derandomize=True, database=None, deadline=None, max_examples=300)

PIECES = (
    "0|1|2|6|66|200|999999999999|d|2d6|Ｄ|+|-|*|/|(|)|[|]|{|}|{a}|,| |>=|<|≧|?|@|kh|dl|max|u|r|c|s|a|b"
    "|at|ar|2h|x2 |choice|＞|(1D6) ＞ |²|٣|ß|\n|\ud800"
)
noise = st.text(max_size=30) | st.lists(st.sampled_from(PIECES.split("|")), max_size=8).map("".join)
systems = st.sampled_from(SYSTEMS)
throws = st.builds("{}d{}".format, st.integers(1, 5), st.sampled_from([4, 6, 20, 66]))
formulas = st.recursive(
    throws,
    lambda inner: st.builds("({}){}{}".format, inner, st.sampled_from("+-*"), inner | st.integers(-9, 9)),
    max_leaves=4,
)


@repeatable
@given(noise, systems, noise)
def test_any_text_is_rolled_or_refused_in_words(text, system, value):
    try:
        said = roll_with(text, system, random.Random(1), lambda name: value).text
    except DiceError as error:
        said = str(error)
    assert said
    assert looks_like_roll(text, system) in (True, False)
    assert read_faces(text) != []


@repeatable
@given(formulas, st.integers())
def test_a_result_can_be_read_back_and_rolled_again(formula, seed):
    result = roll_with(formula, "DiceBot", random.Random(seed))
    heading = result.text.split(" ＞ ")[0][1:-1]
    assert looks_like_roll(formula, "DiceBot")
    assert roll(heading, faces=read_faces(result.text)) == result


def test_every_pair_of_faces_is_about_as_likely():
    rng = random.Random(1)
    pairs = Counter(roll_with("2d6", "DiceBot", rng).faces for _ in range(7_200))
    assert set(pairs) == {(first, second) for first in range(1, 7) for second in range(1, 7)}
    assert all(150 < count < 250 for count in pairs.values())


def test_rolling_leaves_the_global_generator_alone():
    before = random.getstate()
    roll("10d6")
    assert random.getstate() == before


def test_importing_the_package_does_not_import_lark():
    script = "import sys, tansaku; sys.exit('lark' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
