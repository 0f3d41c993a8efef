from random import Random

import pytest

from tansaku._dice import SYSTEMS, looks_like_roll
from tansaku._dice.chat import closed_up
from tansaku._dice.rolling import roll_with

FIFTH = "DungeonsAndDragons5"
ROLLS = (
    "2d6|2d6 ふる？|２Ｄ＋３　命中|d20|D66a|s1d100 <= 50|(1+1)d6|3/2u+1d6"
    "|-2d6|4dkh3|2d6>=?|2d6+{すばやさ}|c(1+2)|choice[a,b]|x3 2d6"
)
BROKEN_ROLLS = "2d6+|2D6>|999d6|2D+{感知}|{命中}>=12|2d6命中|5b6|c1+|choice[a|rep0 1d6|x2 x2 1d6"
TALK = (
    "|42|30 体のゴブリン|1+2|dash|stay|set|chart|cleanup|at the door|choose 1|d|c|s|xp|3Dプリンタ|d20システム"
    "|sat|Sara|art|are you there|c++|c3po|3rd|2days|2h|2h30m|x2|x3 ゴブリン|choice|choices|{名前}さん|🐉🗡️"
    "|2d6って振ればいい？|2d6で殴る|２Ｄ６＋３振って|2d6？|s1d100は秘密|2d6+3。"
)


@pytest.mark.parametrize("text", f"{ROLLS}|{BROKEN_ROLLS}".split("|"))
def test_rolls_even_if_broken(text):
    assert all(looks_like_roll(text, system) for system in SYSTEMS)


@pytest.mark.parametrize("text", TALK.split("|"))
def test_talk(text):
    assert not any(looks_like_roll(text, system) for system in SYSTEMS)


@pytest.mark.parametrize(
    "text",
    [
        "at",
        "at 長剣",
        "AT sword",
        "SATA",
        "at+5>=15a",
        "ar+{隠密}",
        "AT+",
        "at+1d4",
        "ATB[1D6]",
        "2h2d6+3",
        "x2 at",
    ],
)
def test_fifth_edition_commands_are_rolls_only_there(text):
    assert looks_like_roll(text, FIFTH)
    assert not looks_like_roll(text, "Arianrhod")


@pytest.mark.parametrize(
    ("text", "total", "comment"),
    [
        ("2d1 + 3", 5, ""),
        ("２Ｄ１　＋　３　命中", 5, "命中"),
        ("2d1+ 3 - 1d1 >= 4 攻撃", 4, "攻撃"),
        ("s2d1 +3", 5, ""),
        ("2d1 +3の剣", 2, "+3の剣"),
        ("2d1 - damage", 2, "- damage"),
        ("2d1 3", 2, "3"),
    ],
)
def test_a_sum_in_the_chat_box_may_have_spaces(text, total, comment):
    result = roll_with(closed_up(text), "DiceBot", Random(1))
    assert (result.total, result.comment) == (total, comment)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("AT+5@(20-1)", "AT+5@19"),
        ("AT+5>=(10+2)", "AT+5>=12"),
        ("AR+2>=(10+2)A", "AR+2>=12A"),
        ("AT>=10+2D", "AT>=12D"),
    ],
)
def test_a_d20_tests_thresholds_may_be_sums(typed, read):
    assert looks_like_roll(typed, FIFTH)
    assert roll_with(typed, FIFTH, Random(1)).text.startswith(f"({read})")


def test_a_table_says_when_a_spaced_sum_was_taken_for_a_comment(start_table):
    *_, rolled, hint = start_table("tower").do("1d20 + 5").log(language="en").splitlines()
    assert ("(1D20) ＞" in rolled, "“+ 5”" in hint, hint.endswith("1d20+5")) == (True, True, True)
    assert "comment" not in start_table("tower").do("1d20+5 to hit").log(language="en")
