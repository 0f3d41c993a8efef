import pytest

from tansaku._engine.seats import GM
from tansaku._engine.words import Words
from tansaku._wording import Catalogue, Text, Unreadable, Voice, letter_for


def reader(text):
    return Words(text, GM, Catalogue())


@pytest.mark.parametrize("typed", ["2d6+3", "2d6 + 3", "2 d6 +3", "２Ｄ６　＋　３", "2d6+ 4 - 1"])
def test_dice_may_have_spaces(typed):
    words = reader(f"{typed} dex 2")
    assert (str(words.dice("")), words.left()) == ("2D6+3", "dex 2")


@pytest.mark.parametrize("typed", ['"ゴブリン 2"', "「ゴブリン　2」", "“ゴブリン 2”", "「 ゴブリン 2 」"])
def test_a_name_in_quotes_may_have_spaces_and_numbers(typed):
    for read in (lambda words: words.name(""), lambda words: words.new_or_known("", [])[0]):
        words = reader(f'{typed} 5 "a b"')
        assert (read(words), words.left()) == ("ゴブリン 2", '5 "a b"')
    assert reader(typed).maybe([("known", ["ゴブリン 2"])]) == "known"


def test_only_its_own_closing_quote_ends_a_name():
    assert reader('"ゴブリン「赤」 2" 5').name("") == "ゴブリン「赤」 2"


def test_quotes_around_one_word_are_part_of_the_name():
    assert reader("「鍵」 1 「扉」").name("") == "「鍵」"


def test_japanese_lists_a_name_that_picks_each_choice_and_english_its_id():
    wolf = Text("狼", "Wolf")
    choices = [(1, ["e1", wolf]), (2, ["e2", wolf, "狼B"]), (3, ["Mina", "p1"])]
    with pytest.raises(Unreadable) as raised:
        reader("x").pick("", choices)
    listed = [Voice(Catalogue(), language)(raised.value.reason.args["known"]) for language in ("ja", "en")]
    assert listed == ["狼、狼B、Mina", "e1, e2, Mina"]


def test_letters_go_on_past_z():
    assert [letter_for(name) for name in ("e1", "e26", "e27", "e53", "boss")] == ["A", "Z", "AA", "BA", ""]
