"""Effect text is read exactly, or its skill is declared (T33). The tables are in effect_texts/."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from manual import read as read_page
from tower.readings import read, summary, table

from tansaku._games.tower.abilities.descriptions import columns, describe
from tansaku._games.tower.abilities.effects.attack import Attack
from tansaku._games.tower.abilities.notation.reading import LONGEST_TEXT, partial_effects, read_row
from tansaku._games.tower.abilities.notation.rows import parse_row
from tansaku._games.tower.abilities.skills import PLAIN_ATTACK, SkillRow
from tansaku._tables.games import find_game
from tansaku._wording import Voice

RUN = ("attacks", "bonuses", "aid", "styles", "sentences")
BLOW = "メジャー/命中判定/単体/武器"
PARTY = Path(__file__).parents[1] / "parties" / "own_skills"
WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}


def voice(language="ja"):
    return Voice(find_game("tower").catalogue, language)


def lines(skill, values=None):
    return [voice()(line) for line in describe(skill, values)]


@pytest.mark.parametrize(
    "name", [*RUN[:3], "near_misses", *(pytest.param(name, marks=pytest.mark.slow) for name in RUN[3:])]
)
def test_t33_each_text_has_its_exact_reading(name):
    rows = table(name)
    assert [(text, summary(read(cells, text))) for cells, text, _ in rows] == [row[1:] for row in rows]
    assert {expected.startswith("declared") for *_, expected in rows} == {name == "near_misses"}


@pytest.mark.slow
@pytest.mark.parametrize("name", RUN)
def test_t33_width_and_name_change_nothing_and_one_unknown_sentence_stops_all(name):
    for cells, text, expected in table(name):
        if "<br>" not in text:
            assert summary(read(cells, text.translate(WIDE), "毒を与える")) == expected, text
        skill = read(cells, f"{text}。満月の夜に限る。")
        assert (skill.runs, skill.effects in ((), (Attack(),))) == (False, True), text
        for language in ("ja", "en"):
            assert all(map(voice(language), describe(read(cells, text))))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cells", "text"),
    [
        (BLOW, "武器攻撃|。|ダメージ|+|[|(|SL|)|D|]"),
        (BLOW, "対象|に|武器攻撃|を|行なう|。|その攻撃|の|ダメージ|に|+|[|SL|×|3|]|する|。"),
        ("マイナー/自動成功/自身/―", "ダメージ|+|【|筋力|】"),
        ("効果参照/自動成功/自身/―", "ダメージ|+|[|CL|×|10|]"),
        ("DRの直後/自動成功/単体/20m", "対象|が|受ける|ダメージ|に|-|[|(|SL|)|D|]|する|。"),
        ("メジャー/魔術判定/単体/20m", "魔法攻撃|。|[|2D|+|10|]|(|〈|火|〉|属性|の|魔法ダメージ|)|となる"),
        ("メジャー/魔術判定/単体/20m", "対象|の|【|HP|】|を|[|3D|+|CL|×|3|]|点|回復|する|。"),
        ("メジャー/―/単体/20m", "武器攻撃|の|ダメージ|に|+|3|。|この効果|は|シーン終了|まで|持続|する"),
    ],
)
def test_t33_spaces_between_words_change_nothing(cells, text):
    words = text.split("|")
    expected = summary(read(cells, "".join(words)))
    assert not expected.startswith("declared")
    for gap in (" ", "　 "):
        spaced = ["".join(words[:place]) + gap + "".join(words[place:]) for place in range(1, len(words))]
        assert [one for one in [*spaced, gap.join(words)] if summary(read(cells, one)) != expected] == []


def test_t33_most_of_a_party_written_before_the_grammar_runs():
    rows = [line for sheet in PARTY.glob("*.txt") for line in sheet.read_text("utf-8").splitlines()]
    skills = [read_row(parse_row(line)) for line in rows if line.startswith("《")]
    assert len(skills) == 60
    assert sum(skill.runs for skill in skills) >= 48
    assert all(skill.unread for skill in skills if not skill.runs)


def test_t33_what_was_not_understood_is_given_as_typed_and_the_rest_is_offered_to_the_editor():
    row = parse_row(f"《技》2/{BLOW}/4/―/武器攻撃。ダメージ＋２Ｄ。ＧＭが許せば、ｱﾝﾃﾞｯﾄﾞは即死。")
    skill = read_row(row)
    assert (skill.runs, skill.effects, skill.cost) == (False, (Attack(),), 4)
    assert skill.unread == ("ＧＭが許せば", "ｱﾝﾃﾞｯﾄﾞは即死")
    assert partial_effects(row) == read(BLOW, "武器攻撃。ダメージ+2D").effects


def test_t33_an_empty_text_is_declared_unless_its_check_makes_it_a_weapon_attack():
    assert summary(read(BLOW, "")) == "enemy attack()"
    assert not read("メジャー/魔術判定/単体/20m", "").runs
    assert not read("パッシブ/―/自身/―", "―").runs


@pytest.mark.parametrize(
    ("cells", "text", "check", "ranged"),
    [
        (BLOW, "武器攻撃", "hit", None),
        (BLOW, "白兵攻撃", "hit", False),
        (BLOW, "射撃攻撃", "hit", True),
        (BLOW, "武器攻撃。命中判定を【知力】で行なう", "int", None),
        ("メジャー/命中判定/単体/―", "魔法攻撃。2D+5", None, True),
        ("メジャー/魔術判定/単体/至近", "HPを2D回復", "magic", False),
        ("メジャー/自動成功/単体/―", "対象に毒を与える", None, True),
        ("リアクション/魔術判定/自身/―", "魔術判定で回避する", None, None),
    ],
)
def test_t33_the_check_and_the_reach_follow_the_columns_and_the_text(cells, text, check, ranged):
    skill = read(cells, text)
    assert (skill.runs, skill.check, skill.ranged) == (True, check, ranged)


PIECES = """
武器攻撃 魔法攻撃 ダメージ 命中判定 回避 HP MP 対象 自身 味方 敵 範囲 毒 戦闘不能 火属性 貫通 防御力
を に の が 、 。 ( ) [ ] + - × / 2 0 D SL CL 【筋力】 点 回 体 個 ダイス 99999999 《 》 ラウンド フェイト
回復 軽減 与える 受ける 行なう 使用する 場合 直後 シーン中 シーン1回 カバー 振り直す 無効 無視 消費 変更
代わりに か その 次の スキル ただし 基本値
"""
WORDS = PIECES.split()
CELLS = sorted({cells for name in RUN for cells, *_ in table(name)})


@settings(max_examples=60, deadline=None)
@given(st.sampled_from(CELLS), st.lists(st.sampled_from(WORDS), max_size=9).map("".join) | st.text())
def test_no_text_crashes_it_and_a_skill_either_runs_whole_or_is_declared(cells, text):
    timing, check, target, reach = cells.split("/")
    skill = read_row(SkillRow(name="技", timing=timing, check=check, target=target, range=reach, text=text))
    assert all(words in text for words in skill.unread)
    assert (skill.effects and not skill.unread) if skill.runs else skill.effects in ((), (Attack(),))
    assert not skill.faults()
    assert lines(skill)


@pytest.mark.parametrize("piece", ["(", "1+", "シーン", "ダメージ+1、", "攻撃", "あ", "《", "9", "毒", "の"])
def test_long_or_hostile_text_is_answered(piece):
    for length in (LONGEST_TEXT, 1_000_000):
        cell = piece * (length // len(piece))
        read_row(SkillRow(name="技", timing="マイナー", text=cell))
        assert not read_row(SkillRow(**dict.fromkeys(SkillRow.__struct_fields__, cell))).runs


@pytest.mark.slow
def test_lark_is_not_imported_until_a_text_is_read():
    code = "import sys, tansaku._games.tower.abilities.notation.reading; assert 'lark' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_t33_the_owner_is_told_what_will_be_run_and_what_it_comes_to():
    skill = read_row(parse_row(f"《技》3/{BLOW}/4/シーンSL回、長剣使用/武器攻撃。ダメージ+[(SL)D+CL]"))
    assert lines(skill, {"sl": 3, "cl": 5}.__getitem__) == [
        "武器攻撃を行う",
        "自身のダメージに+(SL)D+CL（＝3D6+5）（その1回のみ）",
        "対象：敵、単体（射程：武器）",
        "判定：命中判定（対象の回避判定と対決）",
        "コスト：MP4",
        "使用条件：シーンSL（＝3）回",
        "自動では確認しない条件：長剣使用",
    ]
    assert "読み取れなかった部分：「満月」" in lines(read(BLOW, "満月"))


@pytest.mark.parametrize(
    ("text", "adds", "said"),
    [
        ("命中+1D", "all", "シートの値に加算します"),
        ("命中+1D", "sheet", "重ねて加算しません"),
        ("魔法攻撃のダメージ+1D", "sheet", "合計がないので、加算します"),
        ("命中+1D（計算済み）", "all", "加算しません"),
    ],
)
def test_t34_a_passive_says_whether_it_is_added(text, adds, said):
    assert said in lines(read_row(SkillRow(name="技", timing="パッシブ", text=text), adds=adds))[-1]


def test_a_skill_with_no_row_is_given_a_sheets_columns():
    row = columns(PLAIN_ATTACK, voice())
    assert (row.name, row.check, row.target, row.range) == ("通常攻撃", "命中判定", "単体", "武器")


@pytest.mark.parametrize(
    ("language", "page", "joint", "declared", "gap"),
    [("en", "skills.md", "; ", "Declared: ", " "), ("ja", "skills.ja.md", "。", "", "／")],
)
def test_the_manuals_examples_are_read_as_it_says(language, page, joint, declared, gap):
    rows = re.findall(r"^\| `(.+?)` \| `(.+?)` \| (.+) \|$", read_page(f"docs/{page}"), re.MULTILINE)
    assert len(rows) > 25
    for cells, text, told in rows:
        skill = read(cells, text)
        effects = [voice(language)(line) for line in describe(skill)][: len(skill.effects)]
        assert told == (joint.join(effects) if skill.runs else declared + gap.join(skill.unread)), text
