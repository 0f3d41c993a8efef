"""A skill's row as one line, and its columns in their many spellings (T30 to T32)."""

import pytest

from tansaku._games.tower.abilities.notation.reading import read_row
from tansaku._games.tower.abilities.notation.rows import LONGEST_ROW, parse_row, row_line
from tansaku._games.tower.abilities.skills import SkillRow
from tansaku._wording import Refusal

CELLS = {
    "level": "2",
    "timing": "マイナー",
    "check": "自動成功",
    "target": "単体",
    "range": "20m",
    "cost": "3",
}
ROW = SkillRow(name="技", **CELLS, limit="シーン1回", text="命中+CL/2")


def read(**cells):
    return read_row(SkillRow(name="技", **CELLS | {"text": "回避+SL"} | cells))


@pytest.mark.parametrize(
    ("line", "lacks"),
    [
        ("《技》2/マイナー/自動成功/単体/20m/3/シーン1回/命中+CL/2", ""),
        ("・≪技≫　2／マイナー／自動成功／単体／20m／3／シーン1回／命中+CL/2", ""),
        ("《技》 | 2 | マイナー | 自動成功 | 単体 | 20m | 3 | シーン1回 | 命中+CL/2", ""),
        ("技\t2\tマイナー\t自動成功\t単体\t20m\t3\tシーン1回\t命中+CL/2", ""),
        ("《技》   / 2  / マイナー / 単体 / 20m  / 3   / シーン1回 / 命中+CL/2", "check"),
        ("《技》マイナー/自動成功/単体/20m/3/シーン1回/命中+CL/2", "level"),
        ("《技》―/マイナー/自動成功/単体/20m/3/シーン1回/命中+CL/2", "level"),
        ("《技》2/マイナー/自動成功/単体/20m/3/ー/命中+CL/2", "limit"),
        (
            "《技》[タイミング:マイナー][判定:自動成功][対象:単体][射程:20m][コスト:3][SL:2][効果]:命中+CL/2",
            "limit",
        ),
    ],
)
def test_t30_a_row_is_read_however_it_is_laid_out(line, lacks):
    row = parse_row(line)
    for name in SkillRow.__struct_fields__:
        assert getattr(row, name) == ("" if name == lacks else getattr(ROW, name))
    assert parse_row(row_line(row)) == row


def test_t32_a_limit_may_hold_a_slash():
    row = parse_row("《技》2/マイナー/自動成功/自身/―/3/1回/シーン/命中+1")
    assert (row.limit, row.text, parse_row(row_line(row))) == ("1回/シーン", "命中+1", row)


@pytest.mark.parametrize("line", ["", "ただの文章", "《》1/マイナー", "《技》" + "あ" * LONGEST_ROW])
def test_what_is_no_row_is_refused(line):
    with pytest.raises(Refusal):
        parse_row(line)


@pytest.mark.parametrize(
    ("timing", "spellings"),
    {
        "passive": "パッシブ パッシヴ 常時",
        "making": "メイキング 作成時",
        "item": "アイテム",
        "before_combat": "戦闘前 戦闘開始時",
        "setup": "セットアップ セットアッププロセス ｾｯﾄｱｯﾌﾟ",
        "initiative": "イニシアチブ イニシアチブプロセス イニシアティブ",
        "move": "ムーブ ムーブアクション",
        "minor": "マイナー マイナーアクション",
        "major": "メジャー メジャーアクション",
        "free": "フリー フリーアクション",
        "reaction": "リアクション",
        "before_check": "判定の直前 判定直前",
        "after_check": "判定の直後 判定後",
        "before_damage": "DRの直前 ダメージロールの直前 ＤＲ直前",
        "after_damage": "DRの直後 ダメージロールの直後 ダメロ後",
        "cleanup": "クリンナップ クリンナッププロセス クリーンアップ",
        "downed": "戦闘不能 戦闘不能時",
        "special": "効果参照",
    }.items(),
)
def test_t31_each_timing_in_each_spelling(timing, spellings):
    skills = [read(timing=word, target="自身") for word in spellings.split()]
    assert {(skill.timing, skill.unread) for skill in skills} == {(timing, ())}


@pytest.mark.parametrize(
    ("cell", "target", "most"),
    [
        ("自身", "self", "1"),
        ("単体※", "ally", "1"),
        ("ＳＬ体", "ally", "SL"),
        ("[SL+1]体", "ally", "SL+1"),
        ("2体まで", "ally", "2"),
        ("範囲（選択）", "ally_engagement", "1"),
        ("範囲(SL体)", "ally", "SL"),
        ("場面(選択)※", "allies", "1"),
        ("味方全体", "allies", "1"),
    ],
)
def test_targets(cell, target, most):
    skill = read(target=cell)
    assert (skill.runs, skill.target, str(skill.most_targets)) == (True, target, most)


@pytest.mark.parametrize(
    ("cell", "mp", "fate"),
    [
        ("４", 4, 0),
        ("MP4", 4, 0),
        ("4MP", 4, 0),
        ("―", 0, 0),
        ("SL×3", 6, 0),
        ("フェイト1", 0, 1),
        ("4+フェイト1点", 4, 1),
    ],
)
def test_costs(cell, mp, fate):
    skill = read(cost=cell)
    assert (skill.runs, skill.cost, skill.fate) == (True, mp, fate)


@pytest.mark.parametrize(
    ("cell", "limits"),
    [
        ("防御中1回", "defence:1"),
        ("メインプロセス１回", "process:1"),
        ("1ラウンドに2回まで", "round:2"),
        ("シーンＳＬ回", "scene:SL"),
        ("1/シーン", "scene:1"),
        ("シナリオ［ＳＬ＋１］回", "scenario:SL+1"),
        ("シナ1", "scenario:1"),
        ("ラウンド1回、シーンSL回", "round:1 scene:SL"),
        ("盾装備 シーン1回", "scene:1"),
        ("長剣使用", ""),
    ],
)
def test_t32_limits(cell, limits):
    skill = read(limit=cell)
    assert (skill.runs, " ".join(f"{one.per}:{one.times}" for one in skill.limits)) == (True, limits)


@pytest.mark.parametrize(
    ("column", "cell"),
    [
        ("timing", "メジャー／マイナー"),
        ("timing", "夜明け"),
        ("check", "料理判定"),
        ("target", "十字"),
        ("cost", "HP半分"),
        ("cost", "効果参照"),
        ("level", "たくさん"),
    ],
)
def test_t33_a_column_that_is_not_understood_makes_the_skill_declared(column, cell):
    skill = read(**{column: cell})
    assert (skill.runs, skill.unread, skill.effects) == (False, (cell,), ())


def test_a_missing_level_is_1_and_a_passive_cannot_have_a_limit():
    assert (read(level="").level, read(level="Lv3").level) == (1, 3)
    assert read(timing="パッシブ", target="自身", limit="シーン1回").unread == ("シーン1回",)
