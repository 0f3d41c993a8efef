"""Reading CCFOLIA's and Udonarium's pieces."""

import zipfile
from contextlib import suppress

import pytest
from formats.piece_files import character, clip, read, refusal, zipped
from hypothesis import given, settings
from hypothesis import strategies as st

from tansaku._dice import Dice
from tansaku._formats.pieces.udonarium import is_udonarium
from tansaku._games.rounds.abilities.written import written_of
from tansaku._wording import Refusal

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
OTHER_GAME = (
    '<data name="能力"><data name="HP">9</data><data name="MP">9</data><data name="器用度">24</data></data>'
)


def test_a_piece_with_nested_variables():
    piece = clip(
        status={"HP": ("40", "50"), "MP": ("30", "30"), "フェイト": ("4", "5")},
        params={"CL": "4", "器用": "6", "敏捷": "2", "精神": "3", "命中ダイス": "3", "攻撃力": "12"},
        commands="//器用判定={器用}+1\n//命中={器用判定}+1\n／／回避＝｛敏捷｝＋｛鎧｝\n//鎧=−３\n"
        "//魔法防御力=({精神}+1)*2\n//トラップ解除={器用判定}+2\n//危険感知={敏捷}\n//罠の数=3\n//攻撃=======",
        memo="種族:ヒューリン\nメインクラス:シーフ　サポートクラス:レンジャー",
        initiative=9.2,
    )
    [hero], warnings = read(piece)
    assert (hero.level, hero.hp, hero.max_hp, hero.fate, hero.mdef, hero.initiative) == (4, 40, 50, 4, 8, 9)
    assert (hero.hit, hero.damage, hero.evade) == (Dice(3, 6, 8), Dice(2, 6, 12), Dice(2, 6, -1))
    assert hero.classes == ["シーフ", "レンジャー"]
    assert hero.checks == {"dex": Dice(2, 6, 7), "disarm": Dice(2, 6, 9), "danger": Dice(2, 6, 2)}
    assert "//罠の数=3" in hero.palette
    assert "9 was guessed from its initiative" in warnings


def test_a_hand_made_piece_is_guessed_from_its_palette():
    [hero], warnings = read(clip(commands="5+3D>=0 命中判定\n２Ｄ＋１４　ダメージ\n《横なぎ》\n《自作の技》"))
    assert (hero.level, hero.hit, hero.damage, hero.skills) == (1, Dice(3, 6, 5), Dice(2, 6, 14), ["sweep"])
    for said in ("no level", "3D6+5 was guessed", "2D6+14 was guessed", "自作の技"):
        assert said in warnings


@pytest.mark.parametrize(
    ("bar", "hp", "is_warned_of"),
    [
        ((-5, 50), (0, 50), True),
        ((60, 50), (50, 50), True),
        ((40, 0), (40, 40), False),
        ((None, 9.0), (9, 9), False),
    ],
)
def test_a_bar_as_play_leaves_it(bar, hp, is_warned_of):
    [hero], warnings = read(clip(status={"HP": bar, "フェイト": (0, 0)}))
    assert (hero.hp, hero.max_hp, hero.max_fate) == (*hp, 0)
    assert ("not between 0 and" in warnings) == is_warned_of


def test_a_value_that_loses_or_cannot_be_worked_out_is_named():
    [hero], warnings = read(clip(params={"筋力": "5", "命中": "{謎}+1"}, commands="//筋力=9"))
    assert hero.abilities["str"] == 5
    assert "筋力 (9)" in warnings
    assert 'its variable "謎" is not defined' in warnings


def test_a_fifth_edition_piece_with_weapons_in_its_palette():
    piece = clip(
        status={"HP": (20, 28), "AC": (17, 0), "呪文スロット1": (1, 1)},
        params={
            "レベル": "3",
            "筋力現在値": "16",
            "筋力修正": "+3",
            "敏捷力修正": "-1",
            "隠密": "{敏捷力修正}+2",
        },
        commands="1d20+2{筋力修正} ▼長剣での攻撃ロール\n1d8{筋力修正} ▼長剣でのダメージロール[斬撃]\n"
        "AT+4 Short bow attack\n1d6 damage (piercing)",
    )
    [hero], warnings = read(piece, "rounds")
    assert (hero.ac, hero.abilities["str"], hero.abilities["dex"], hero.skills) == (17, 16, 8, {"stealth": 1})
    assert [
        (one.name, one.attack, str(one.damage), one.damage_type) for one in map(written_of, hero.powers)
    ] == [
        ("長剣", 5, "1D8+3", "slashing"),
        ("Short bow", 4, "1D6", "piercing"),
    ]
    for said in (
        "8 was guessed from 敏捷力修正",
        "damage lines: 長剣, Short bow",
    ):
        assert said in warnings
    assert [(slots.level, slots.most) for slots in hero.slots] == [(1, 1)]


def test_udonariums_headings_tell_a_save_from_a_score():
    detail = (
        '<data name="セーヴィングスロー"><data name="【耐久力】">+4</data></data>'
        '<data name="能力値"><data name="【耐久力】">14</data><data name="〈知覚〉">3</data></data>'
        '<data name="行動"><data name="AC">15</data><data name="移動速度">35ft./7sq.</data>'
        '<data name="ヒット・ポイント" type="numberResource" currentValue="9">30</data></data>'
    )
    [hero], _ = read(character(detail=detail), "rounds")
    assert (hero.abilities["con"], hero.saves, hero.skills) == (14, {"con": 4}, {"perception": 3})
    assert (hero.speed, hero.hp, hero.max_hp) == (35, 9, 30)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize("member", [None, "data.xml", "アリス/アリス.XML"])
def test_every_way_of_saving_gives_the_same(encoding, member):
    data = f"\r\n{DECLARATION}{character()}".encode(encoding)
    others = {"a.png": b"\x89PNG", "__MACOSX/._data.xml": b"\0\5", "chat.xml": "<broken"}
    [hero], _ = read(zipped({member: data, **others}) if member else data)
    assert [hero] == read(character())[0]
    assert (hero.id, hero.level, hero.hp, hero.max_hp, hero.fate) == ("アリス", 3, 40, 50, 6)


def test_a_room_gives_its_characters_and_names_the_rest():
    pieces = [character(), character("竜", OTHER_GAME), character("旧", place="graveyard"), character("ボブ")]
    heroes, warnings = read(f"<room><game-table/>{''.join(pieces)}</room>")
    assert [hero.id for hero in heroes] == ["アリス", "ボブ"]
    assert "were not read: 竜." in warnings
    assert "in the graveyard and were not read: 旧." in warnings


def test_other_zips_and_markup_are_not_udonariums():
    others = [
        zipped({"xl/workbook.xml": ""}),
        zipped({"mimetype": "", "content.xml": ""}),
        zipped({"a.png": ""}),
    ]
    assert not any(map(is_udonarium, [*others, b"PK,HP", b"<b>,HP", b"<!DOCTYPE html>"]))


def chain(length, value):
    return (
        "\n".join(f"//v{n}={value.replace('next', f'v{n + 1}')}" for n in range(length)) + f"\n//v{length}=1"
    )


REFUSED = {
    "another game": character(detail=OTHER_GAME),
    "another game (its labels: HP, AC, 頑健": clip(status={"HP": (9, 9)}, params={"AC": "15", "頑健": "2"}),
    "different games": [clip(), clip("ボブ", status={"HP": (9, 9), "AC": (9, 9)})],
    "no character piece": zipped({"data.xml": ""}),
    "no name": clip(name=None),
    "HP cannot be found": clip(status={"フェイト": (5, 5)}),
    "$.data.status[0]": {"kind": "character", "data": {"status": [None]}},
    "$[1]": [clip(), 5],
    "not a whole number": clip(params={"命中": "3", "命中ダイス": "多い"}),
    '"1e999", which': clip(initiative="1e999"),
    "refer to each other and so have no value: b, a": clip(commands="//a={b}\n//b=1+{a}"),
    "no value: 筋力": clip(params={"筋力": "{筋力}"}),
    "expands to more than": clip(commands=chain(30, "{next}{next}{next}")),
    "the limit is 32 levels": clip(commands=chain(1500, "{next}")),
    "too many values": clip(commands="a\n" * 2001),
    "too many pieces": [clip()] * 501,
    "XML entities": '<!DOCTYPE character [<!ENTITY a "b">]>' + character("&a;"),
    "the limit is 64 levels": "<room>" + "<a>" * 100_000,
    "too many XML elements": "<room>" + "<a/>" * 200_001,
    "not valid XML at line 3": "\n" + DECLARATION + character("a&b"),
    "unpacks to more than 10 MB": zipped({"data.xml": " " * 11 * 2**20}),
    "unusual way": zipped({"data.xml": character()}, zipfile.ZIP_BZIP2),
    "is damaged": zipped({"data.xml": character()}, zipfile.ZIP_STORED).replace(b">50<", b">99<"),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    assert cause in refusal(REFUSED[cause])


LABELS = st.sampled_from(
    ["HP", "最大HP", "CL", "命中", "命中ダイス", "筋力", "筋力修正", "技1", "ダメージ1", "x"]
)
VALUES = st.one_of(
    st.none(),
    st.integers(),
    st.floats(),
    st.lists(st.none()),
    st.text("0123９dD+-*/(){}x\ud800 ", max_size=9),
)


@settings(max_examples=150, deadline=None)
@given(st.sampled_from(["tower", "rounds"]), st.dictionaries(LABELS, VALUES), VALUES, VALUES)
def test_any_values_give_a_character_or_a_refusal(game, params, hp, line):
    status = {"HP": (hp, 9), "フェイト" if game == "tower" else "AC": (5, 5)}
    with suppress(Refusal):
        [hero], _ = read(clip(status=status, params=params, commands=f"{line} 命中\n{line} ダメージ"), game)
        assert 0 <= hero.hp <= hero.max_hp
