"""A character's chat palette: how it arrives, what keeps it, and what its lines do."""

import re

import pytest
from formats.piece_files import character, clip, read, upload
from tables import player

from tansaku._engine.seats import GM, ONLOOKER
from tansaku._formats.files.text_files import Upload
from tansaku._tables.chat import Message
from tansaku._tables.reloading import reload_sheets
from tansaku._wording import Forbidden, Refusal

ALICE = player("アリス")
PALETTE = """
「行くよ」残りHP{HP}、{二つ名}
### ■判定
{腕}+2D 力比べ({腕})
----------
{命中ダイス}D+{命中}>=? 命中判定
//-----技-----
:MP-{コスト}
/undo
undo
{一撃}
■変数だけ
／／腕＝｛筋力｝+{気合}
//コスト=4
//気合=9
//一撃={ダメージ}*2 渾身
"""
PARAMS = {"CL": "3", "筋力": "5", "命中": "6", "攻撃力": "8", "気合": "1", "二つ名": "赤い風", "矢": "3"}
BARS = {"HP": (40, 50), "MP": (20, 20), "フェイト": (5, 5)}
BARE = Upload("party.csv", "名前,レベル,HP\nアリス,4,60".encode())


def piece(commands=PALETTE, name="アリス"):
    return upload(clip(name, commands, BARS, PARAMS))


@pytest.fixture
def table(start_table):
    return start_table("tower", party=[piece(), piece("", "ボリス")], seed=1)


def said(table, line):
    return [entry.text for entry in table.client(ALICE).submit(line).log]


def text_of(table, name="アリス"):
    return table.client().palette(name).text


def test_lines_are_numbered_under_their_headings(table):
    sections = table.client(ALICE).palette("アリス").sections
    assert [(one.heading, [line.number for line in one.lines]) for one in sections] == [
        ("", [1]),
        ("判定", [2, 3]),
        ("技", [4, 5, 6, 7]),
    ]
    listed = str(table.client(ALICE).submit("パレット").reply)
    assert all(part in listed for part in ("判定", ":MP-{コスト}", "二つ名=赤い風"))


def test_variables_come_from_present_figures_and_else_from_the_piece(table):
    table.do("set アリス str 7; set アリス hp 12; set アリス hit 3D-2")
    assert said(table, "palette 1") == ["アリス：「行くよ」残りHP12、赤い風"]
    assert said(table, "パレット ２")[0].startswith("アリス：力比べ(7+1) (7+1+2D6) ＞ ")
    assert "(3D6-2>=?)" in said(table, "palette 3")[0]
    assert "渾身 ((2D6+8)*2)" in said(table, "palette 7")[0]
    assert said(table, "palette 4") == ["アリス：:MP-4", "アリスのMP 20 → 16"]


def test_a_variable_that_is_written_as_dice_stays_dice(start_table):
    palette = (
        "//命中=2D+5\n//回避ダイス=2D\n//ダメージ=9\n{命中} 命中\n{回避ダイス}+1 かわす\n1D+{ダメージ} おまけ"
    )
    table = start_table("tower", party=[upload(character(palette=palette))])
    table.do("set アリス hit 3D+6; set アリス evade 4D")
    rolled = [re.findall(r"\((.*?)\)", said(table, f"palette {number}")[0])[0] for number in (1, 2, 3)]
    assert rolled == ["3D6+6", "4D6+1", "1D6+9"]


def test_named_checks_are_variables(table):
    table.do("set アリス 魔術判定 4D+9")
    assert "(4D6+9)" in said(table, "{魔術判定ダイス}D+{魔術判定}")[0]


def test_a_line_is_never_a_command(table):
    table.do("set アリス hp 3; palette アリス add //罠=/undo; palette アリス add {罠}")
    assert [said(table, f"palette {number}") for number in (5, 6, 8)] == [
        ["アリス：/undo"],
        ["アリス：undo"],
        ["アリス：/undo"],
    ]
    assert table.client(GM).chat(Message("{罠}", "アリス")).log[0].text == "アリス：/undo"
    assert table.state["party"]["アリス"]["hp"] == 3


def test_a_number_in_the_palette_is_counted_like_a_bar(table):
    assert said(table, ":矢-1")[1] == "アリスの矢 3 → 2"
    assert "(1D6+2)" in said(table, "1D6+{矢}")[0]
    assert "//矢=3" in text_of(table.do("undo"))
    table.do("palette add //筋力=5", ALICE)
    assert "not a bar" in table.refusal(":筋力+1", ALICE)


def test_it_is_edited_by_its_player_or_the_gm_and_can_be_undone(table):
    boris = table.client(player("ボリス"))
    boris.keep_palette("ボリス", "■技\r\n\r\n　2D6+{幸運} 運試し\r\n//a=1")
    table.do("palette ボリス add //A=2; palette ボリス add やあ; palette ボリス remove 1")
    assert text_of(table, "ボリス") == "■技\n//A=2\nやあ"
    assert text_of(table.do("palette ボリス remove a"), "ボリス") == "■技\nやあ"
    assert text_of(table.do("palette ボリス clear"), "ボリス") == ""
    assert "no line to send" in table.refusal("palette ボリス 1")
    assert text_of(table.do("undo"), "ボリス") == "■技\nやあ"


@pytest.mark.parametrize("seat", [player("ボリス"), ONLOOKER])
def test_nobody_else_has_the_use_of_it(table, seat):
    for line in ("palette アリス", "palette アリス 1", "palette アリス clear"):
        assert "アリス" in table.refusal(line, seat)
    with pytest.raises(Forbidden):
        table.client(seat).keep_palette("アリス", "")
    with pytest.raises(Forbidden):
        table.client(seat).palette("アリス")


@pytest.mark.parametrize(
    ("text", "words"),
    [("a\n" * 1001, "too large"), ("a" * 1801, "too large"), ("//a={b}\n//b={a}", "refer to each other")],
    ids=["many", "long", "loop"],
)
def test_a_bad_palette_is_refused_and_the_old_one_stays(table, text, words):
    before = text_of(table)
    with pytest.raises(Refusal, match=words):
        table.client(ALICE, "en").keep_palette("アリス", text)
    assert text_of(table) == before


def test_variables_cannot_make_a_line_endless(table):
    table.client().keep_palette("アリス", f"//a={'あ' * 1000}\n" + "{a}" * 5)
    assert "4000 characters" in table.refusal("palette 1", ALICE)


def test_a_parameter_that_the_palette_keeps_is_not_reported_as_left_out():
    assert "赤い風" not in read(piece().data)[1]
    assert "赤い風" in read(piece("").data)[1]


def test_a_piece_whose_palette_is_too_large_comes_without_it():
    [hero], warnings = read(clip(commands="やあ\n" * 1001))
    assert (hero.palette, "too large to keep" in warnings) == ([], True)


def test_it_survives_saving_a_guild_a_party_sheet_and_a_sheet_with_none(start_table):
    table = start_table("tower", party=[piece()], guild="G").do("palette アリス add 足した行")
    text = text_of(table)
    assert text.endswith("足した行")
    assert text_of(table.reopened()) == text_of(start_table("tower", "next", guild="G")) == text
    with table.client().exports() as exports:
        [sheet] = [one for one in exports.available if one.kind == "character" and not one.subject]
        assert read(sheet.writers["csv"](table.voice()))[0][0].palette == text.splitlines()
    reload_sheets(table.table, [BARE])
    assert (table.state["party"]["アリス"]["level"], text_of(table)) == (4, text)


def test_a_piece_that_differs_only_in_its_palette_is_loaded_again(table):
    reload_sheets(table.table, [piece("別の行")])
    assert text_of(table).startswith("別の行\n")
