import pytest
from hypothesis import given
from hypothesis import strategies as st

from tansaku._games.rounds.views.marks import marks_of
from tansaku._wording import fold


@pytest.mark.parametrize(
    ("names", "marks"),
    [
        ("アリス ボリス", "ア ボ"),
        ("アリス アレン ボリス", "アリ アレ ボ"),
        ("アリス アリア アレン", "アス アア アレ"),
        ("アンナ アン", "アナ アン"),
        ("戦士1 戦士2", "戦1 戦2"),
        ("ｶﾞﾙﾄﾞ ガイ", "ガル ガイ"),
        ("Bram Nico X", "Br Ni X3"),
    ],
)
def test_a_mark_is_as_short_as_tells_the_name_apart(names, marks):
    assert list(marks_of(names.split()).values()) == marks.split()


@given(st.lists(st.text("アリaA1", min_size=1, max_size=3), max_size=12, unique=True))
def test_no_two_marks_are_the_same(names):
    assert len(set(map(fold, marks_of(names).values()))) == len(names)
