"""`preview` shows what a line then costs and rolls, and the board says which skills can be picked."""

import re

import msgspec
import pytest
from tables import player
from tower.scripts import QUIET, dummies, hero

from tansaku._cli.screen import Screen
from tansaku._engine.seats import GM
from tansaku._wording import Refusal

SKILLS = (
    "《岩砕き》3/メジャー/命中判定/単体/武器/4/―/対象に武器攻撃を行なう。ダメージに+[(SL)D]する。",
    "《二連》1/メジャー/命中判定/単体/武器/7/シーン1回/対象に武器攻撃を2回行なう。",
    "《火球》2/メジャー/魔術判定/単体/20m/5/―/対象に魔法攻撃を行なう。ダメージは[2D+SL×4]の〈火〉属性の魔法ダメージ。",
    "《手当て》1/メジャー/魔術判定/単体/20m/4/―/対象の【HP】を[3D+CL]点回復する。",
    "《構え》1/ムーブ/自動成功/自身/―/2/―/命中判定に+2する。",
    "《気合》2/マイナー/自動成功/自身/―/3/―/ダメージに+[SL×3]する。",
    "《拡散》1/マイナー/自動成功/自身/―/5/―/「対象：単体」の魔術を「対象：範囲(選択)」に変更する。",
    "《奥の手》1/効果参照/自動成功/自身/―/―/シナリオ1回/ダメージに+[CL×4]する。",
    "《集中》1/判定の直前/自動成功/自身/―/1/―/判定に+1Dする。",
    "《謎の剣》1/メジャー/命中判定/単体/武器/2/―/月が出ていれば、なんだかすごいことが起きる。",
    "《鳥の噂》1/フリー/自動成功/自身/―/―/シナリオ1回/鳥と話して、うわさを聞く。",
    "《見切り》1/セットアップ/自動成功/単体/20m/4/―/風向きしだいで、対象は少し守られる。",
)


def learnt(table, skills=SKILLS[:-1]):
    return table.do("; ".join(f"learn アリス {row}" for row in skills))


@pytest.fixture
def fight(tower):
    def start(*rules):
        table = learnt(tower(*rules)).do(f"{QUIET}; give salve; give Mana Drop; set アリス mp 40")
        return table.do(dummies(count=2, figures="hp 500"))

    return start


def preview(table, line, seat=GM):
    summary, grid, *notes = table.client(seat).answer_to(f"preview {line}")
    return grid.facts | {"text": summary.text.text, "notes": [note.text.text for note in notes]}


def chances(facts):
    return {target["id"]: target["chances"] for target in facts["targets"]}


@pytest.mark.parametrize(
    ("line", "mp"),
    [
        ("attack e1 fate 0", 0),
        ("attack e1 with 気合 with 集中 fate 2", 4),
        ("skill 岩砕き e1 with engage e1 with 気合 with 奥の手 with 集中 fate 1", 8),
        ("skill 火球 e1 e2 with 構え 拡散 fate 0", 12),
        ("skill 謎の剣 e2 hit +1D damage 2D+3 with 気合 fate 1", 5),
        ("attack e1 e2 hit +2 damage +10 mp 6 as なぎ払い with salve fate 0", 6),
    ],
)
def test_what_is_shown_is_what_is_paid_and_rolled(fight, line, mp):
    table = fight("fate=ask")
    before, shown = hero(table), preview(table, line)
    count = int(shown["check"].partition("D")[0])
    table.do(f"rig hit 6 {'5 ' * (count - 1)}; rig evade 1 2; {line}")
    assert table.rolls("hit", "formula") == [shown["check"]]
    assert table.rolls("damage", "formula") == [shown["damage"]]
    assert before["mp"] - hero(table)["mp"] == shown["mp"] == mp
    assert before["fate"] - hero(table)["fate"] == shown["fate"]


def test_a_preview_draws_on_none_of_the_tables_dice(fight):
    looked, unlooked, line = fight(), fight(), "skill 岩砕き e1 with Mana Drop"
    assert "平均" in preview(looked.do("rig heal 1 1 1"), line)["notes"][0]
    looked.do(f"見積もり スキル 岩砕き 併用 魔力の雫; {line}")
    assert looked.log() == unlooked.do(f"rig heal 1 1 1; {line}").log()


def test_each_pick_shows_in_the_chance_and_the_targets(fight):
    table = fight()
    plain, braced = preview(table, "skill 火球"), preview(table, "skill 火球 with 拡散 集中")
    assert (plain["ways"], plain["waves"]) == ([["e1"], ["e2"]], [])
    assert "対象を選んで" in plain["notes"][0]
    assert (braced["spread"], braced["waves"]) == ("engagement", [["e1", "e2"]])
    assert 0 < chances(plain)["e1"][0] < chances(braced)["e1"][0] < 1


def test_fate_goes_with_the_first_of_several_attacks(fight):
    table = fight()
    shown = preview(table, "skill 二連 e1 then e2 fate 1")
    first, later = chances(shown)["e2"]
    assert first > later == chances(preview(table, "attack"))["e2"][0]
    table.do("skill 二連 e1 then e2 fate 1")
    assert all(formula in shown["text"] for formula in table.rolls("hit", "formula"))
    assert len(set(table.rolls("hit", "formula"))) == 2


def test_a_helpful_spell_shows_its_check_and_its_healing(fight):
    table = fight().do("set ボリス hp 1")
    shown = preview(table, "skill 手当て ボリス with 集中")
    table.do("rig check 3 3 3; skill 手当て ボリス with 集中")
    assert table.rolls("check", "formula") == [shown["check"]]
    assert f"HP回復 {table.rolls('heal', 'formula')[0]}" in shown["summary"]


@pytest.mark.parametrize("rule", ["odds=off", "identify=on"])
def test_a_chance_that_is_kept_from_the_players_is_not_shown(fight, rule):
    shown = preview(fight(rule), "skill 岩砕き e1", player("アリス"))
    assert chances(shown) == {"e1": [], "e2": []}
    assert shown["check"] and shown["damage"]


def test_a_preview_is_refused_as_its_line_would_be(fight):
    table = fight().do("set アリス mp 5")
    for line, seat in [
        ("skill 岩砕き e1 with 気合", GM),
        ("attack e1 fate 9", GM),
        ("attack e1", player("ダン")),
    ]:
        assert table.refusal(f"preview {line}", seat) == table.refusal(line, seat)


def test_a_potion_in_the_line_may_pay_for_its_skill(fight):
    table = fight().do("set アリス mp 2; rig heal 3 3 3; skill 岩砕き e1 with Mana Drop")
    assert hero(table)["mp"] == 2 + 9 - 4


def test_a_line_may_begin_by_moving(fight):
    table = fight().do("skill 火球 e1 with engage e2")
    places = table.state["combat"]["engagements"]
    assert places["アリス"] == places["e2"]
    assert "move action" in fight().refusal("skill 火球 e1 with 構え with withdraw")


def test_only_a_question_is_answered_without_a_move(fight):
    table = fight()
    for line in ("attack e1", "say こんにちは", "undo", ""):
        with pytest.raises(Refusal, match="調べるだけ"):
            table.client().answer_to(line)


def test_the_board_holds_the_actors_skills_for_its_own_seats_only(fight):
    table = fight().do("skill 気合; skill 鳥の噂")
    kit = table.client(player("アリス")).view().board["kit"]
    skills = {skill["key"]: skill for skill in kit["skills"]}
    assert [skills[key]["slot"] for key in ("岩砕き", "構え", "拡散", "奥の手", "集中")] == [
        *("major", "move", "minor", "free", "check")
    ]
    assert {key for key, skill in skills.items() if "barred" in skill} == {"気合", "拡散", "鳥の噂"}
    assert (skills["鳥の噂"]["uses"], skills["謎の剣"]["declared"]) == ("シナリオ 0/1", True)
    assert len(msgspec.json.encode(kit)) < 4_000
    assert table.client(player("ダン")).view().board["kit"] is None


def test_a_sheet_lists_each_skill_with_what_is_run_and_why_it_waits(tower):
    table = learnt(tower(), SKILLS).do(QUIET)
    [grid] = [block for block in table.client().answer_to("sheet アリス") if block.facts]
    cells = [cell.text for row in grid.rows for cell in row]
    assert any(cell.startswith("→") and "3D" in cell for cell in cells)
    why = {skill["key"]: skill.get("why") for skill in grid.facts["skills"]}
    assert len(why) == len(SKILLS)
    assert (why["岩砕き"], why["手当て"], why["見切り"]) == ("戦闘中に使えます。", None, None)


@pytest.mark.parametrize("answer", ["1 ダン 物理防御 3", "見切り アリス p4 pdef 3"])
def test_a_moments_skill_is_aimed_with_or_without_its_users_name(tower, answer):
    table = learnt(tower(), SKILLS[-1:]).do(f"{QUIET}; {dummies()}")
    prompt = table.client().prompt()
    assert prompt.aimed and prompt.options[0].takes_amounts and ("ダン",) in prompt.options[0].takes
    assert table.client(player("アリス")).view().board["kit"]["moment"] == "setup"
    party = table.do(answer).table.now().state.party
    assert [name for name, one in party.items() if one.statuses] == ["ダン"]


def test_a_skill_for_others_is_not_added_to_its_owners_check(tower):
    row = "《後押し》1/判定の直前/自動成功/単体/20m/2/―/対象の判定に+1Dする。自分には使えない。"
    table = learnt(tower(), [row]).do(f"{QUIET}; {dummies()}")
    assert table.client().view().board["kit"]["skills"] == []
    table.refusal("attack e1 with 後押し")
    assert table.do("rig hit 1 1; attack e1").pending is None
    assert table.do("attack e1").pending["options"] == ["後押し", "skip"]


def test_the_terminal_says_how_to_aim_and_shows_the_whole_origin(tower, capsys):
    client = learnt(tower(), SKILLS[-1:]).do(f"{QUIET}; {dummies()}").client()
    screen = Screen(client.voice)
    screen.ask(client.prompt())
    asked = capsys.readouterr().out
    assert "対象：アリス | ボリス" in asked
    [aimed, figures] = re.findall("「(1 .*?)」", asked)
    screen.show_log(client.submit(aimed + figures.removeprefix("1")).log)
    assert "T30 持ち込み アリスの《見切り》を宣言" in capsys.readouterr().out


def test_completion_follows_a_line_through_its_parts(fight):
    table = fight()
    assert table.completions("見積もり ") == ["攻撃", "スキル", "使う"]
    assert {"気合", "傷薬", "エンゲージ"} <= set(table.completions("見積もり スキル 岩砕き 案山子A 併用 "))
