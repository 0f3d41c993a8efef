"""The built-in player, the odds and the simulation use characters' and enemies' own skills."""

import json

import pytest
from programs import run_process
from tables import PARTIES
from tower.scripts import QUIET, dummies, enemy, hero, times

from tansaku._dice import Dice
from tansaku._games.tower.odds.forecast import Forecast
from tansaku._games.tower.rules.chances import chance_of, chance_to_hit

CLEAVE = "《兜割り》3/メジャー/命中判定/単体/武器/4/―/対象に武器攻撃を行なう。ダメージに+[(SL)D]する。"
BOLT = "《火の矢》1/メジャー/魔術判定/単体/20m/3/―/魔法攻撃。2D+40の〈火〉属性の魔法ダメージ。"
HEAVE = "《力溜め》1/マイナー/自動成功/自身/―/2/―/武器攻撃のダメージに+12する。"
FOCUS = "《魔力集中》1/マイナー/自動成功/自身/―/2/―/魔法攻撃のダメージに+12する。"
STANCE = "《構え》1/ムーブ/自動成功/自身/―/1/―/武器攻撃のダメージに+8する。"
FINISHER = "《奥の手》1/DRの直前/自動成功/自身/―/―/シナリオ1回/ダメージに+30する。"
MEND = "《癒し》1/メジャー/自動成功/単体/20m/3/―/対象のHPを[3D+20]点回復する。"
RAISE = "《呼び戻し》1/メジャー/自動成功/単体/20m/5/―/対象の戦闘不能を回復し、HPを20点にする。"
SHELL = "《硬い殻》1/DRの直後/自動成功/自身/―/1/―/受けるダメージを2点軽減する。"
WALL = "《厚い壁》1/DRの直後/自動成功/自身/―/1/―/受けるダメージを15点軽減する。"
AIM = "《狙い澄まし》1/判定の直前/自動成功/自身/―/1/―/命中判定に+2Dする。"
DODGE = "《身かわし》1/リアクション/自動成功/自身/―/1/―/回避判定に+2Dする。"
STRIKES = "rig hit 5 4; rig evade 1 2; rig damage 5 5; rig intrusion 6 5"  # 30 damage
SHEETS = sorted((PARTIES / "own_skills").glob("*.txt"))


@pytest.fixture
def fight(tower):
    def start(*rules, foes=None, **rows):
        learnt = "".join(f"learn {who} {row}; " for who, own in rows.items() for row in own)
        table = tower(*rules).do(f"{learnt}{QUIET}; {foes or dummies(figures='hp 150')}")
        assert all(
            skill.runs for one in now(table).fighters for skill in one.own.values() if "謎" not in skill.name
        )
        return table

    return start


def now(table):
    return table.table.now().state


def used(table):
    said = [event.what for _, event in table.table.journal.events() if event.what]
    return [one.args["skill"] for one in said if one.key in ("skill.brought", "skill.declared")]


def test_a_turn_joins_a_minor_to_the_major_that_can_use_it(fight):
    assert used(fight(アリス=[FOCUS, HEAVE, CLEAVE]).do("auto turn")) == ["力溜め", "兜割り"]
    assert used(fight(アリス=[FOCUS, HEAVE, BOLT]).do("set アリス int 6; auto turn")) == [
        "魔力集中",
        "火の矢",
    ]


def test_a_minor_is_left_out_if_the_major_could_not_then_be_paid_for(fight):
    assert used(fight(アリス=[FOCUS, BOLT]).do("set アリス int 6; set アリス mp 4; auto turn")) == ["火の矢"]


def test_a_move_skill_never_strands_a_melee_fighter(fight):
    table = fight(ボリス=[STANCE]).do(f"{times(3, 'pass')}; auto turn")
    assert (used(table), len(table.rolls("hit"))) == ([], 1)
    assert used(table.do(f"rig intrusion 6 5; {times(4, 'pass')}; auto turn")) == ["構え"]


def test_a_free_skill_that_costs_nothing_is_used_once_a_turn(fight):
    table = fight(アリス=["《息継ぎ》1/フリー/自動成功/自身/―/―/―/自身のHPを1点回復する。"])
    assert used(table.do("set アリス hp 40; auto turn")) == ["息継ぎ"]


def test_a_declared_skill_is_never_used(fight):
    table = fight(アリス=["《謎の剣》1/メジャー/命中判定/単体/武器/―/―/月の満ち欠けしだいで強くなる。"])
    assert (used(table.do("auto turn")), len(table.rolls("hit"))) == ([], 1)


def test_a_skill_for_once_a_scenario_is_kept_for_a_boss(fight, tower):
    strike = "rig hit 6 5; rig evade 1 2; attack e1; auto"
    assert used(fight(アリス=[FINISHER]).do(strike)) == []
    table = tower(floor=5).do(f"learn アリス {FINISHER}; set アリス initiative 99; next")
    assert used(table.do(strike)) == ["奥の手"]


def test_a_healer_heals_the_worst_hurt_and_raises_the_fallen(fight):
    assert hero(fight(アリス=[MEND]).do("set ダン hp 5; auto turn"), "ダン")["hp"] > 25
    table = fight(アリス=[MEND, RAISE], foes=dummies(figures="hp 250")).do("set ボリス hp 0; auto turn")
    assert hero(table, "ボリス")["hp"] == 20


def test_a_healer_with_nothing_to_do_waits_for_the_blows(fight):
    table = fight(アリス=[MEND]).do("set アリス damage 1; auto turn")
    assert now(table).fight.waiting == ["アリス"]


def test_a_potion_from_ones_own_bag_mends_between_fights(tower):
    table = tower().do(f"{QUIET}; give to ダン 傷薬; set ダン hp 10")
    assert len(now(table).party["ダン"].bag) == 1
    table.do("auto")
    assert (now(table).party["ダン"].bag, hero(table, "ダン")["hp"] > 10) == ([], True)


def test_a_moment_is_answered_with_the_best_option_and_not_the_first(fight):
    table = fight(アリス=[SHELL, WALL]).do(f"{times(4, 'pass')}; {STRIKES}; attack アリス; auto")
    assert (used(table), hero(table)["hp"]) == (["厚い壁"], 55)


def test_a_setup_skill_is_aimed_where_it_tells(fight):
    curse = "《にらみ》1/セットアップ/自動成功/単体/20m/1/―/対象の命中判定に-1Dする。"
    foes = f"enemy add 小物 1 damage 1; {dummies(figures='hp 150')}"
    table = fight(ダン=[curse], foes=foes).do("auto")
    assert [len(one.statuses) for one in now(table).fight.enemies.values()] == [0, 1]


def test_a_skill_for_ones_own_check_goes_with_the_attack_or_with_fate(fight):
    foes = dummies(figures="hp 150 evade 2D+12 hit 2D+9")
    table = fight("fate=ask", アリス=[AIM, DODGE], foes=foes).do("rig hit 5 5 5 4; auto turn")
    assert used(table) == ["狙い澄まし"]
    table.do(f"{times(3, 'pass')}; rig hit 5 4; attack アリス")
    assert (table.pending["id"], used(table.do("auto"))) == ("fate", ["狙い澄まし", "身かわし"])


def test_an_enemy_answers_with_its_best_skill_and_with_none_that_helps_the_party(fight):
    gift = "《施し》1/セットアップ/自動成功/単体/20m/―/―/対象のHPを10点回復する。"
    table = fight().do(f"set e1 mp 20; learn e1 {SHELL}; learn e1 {WALL}; learn e1 {gift}; set ダン hp 20")
    table.do(f"set アリス damage 2D+20; {STRIKES}; attack e1; {times(4, 'pass')}")
    assert (used(table)[0], enemy(table)["hp"] >= 150 - 7, hero(table, "ダン")["hp"]) == ("厚い壁", True, 20)


def test_the_forecast_counts_spells_minor_skills_elements_and_guards(fight):
    def forecast(table):
        return Forecast(now(table), table.table.content)

    bare, spell, focused = (fight(アリス=own) for own in ([], [BOLT], [BOLT, FOCUS]))
    rounds = [forecast(table).rounds_to_win() for table in (bare, spell, focused)]
    assert rounds[0] > rounds[1] > rounds[2]
    assert forecast(spell.do("set e1 element fire")).rounds_to_win() > rounds[1]
    assert forecast(fight(アリス=[WALL])).rounds_to_lose() > forecast(bare).rounds_to_lose()


def odds(table, kind):
    [one] = [one for one in table.client().view().odds if one.id == kind]
    return one


def test_a_mages_odds_are_of_her_spell(fight):
    table = fight(アリス=[BOLT]).do("set アリス int 5")
    assert "火の矢" in odds(table, "hit").label
    assert odds(table, "hit").chance == pytest.approx(chance_to_hit(Dice(2, 6, 5), Dice(2, 6, 5)))


def test_the_odds_on_the_way_follow_the_lookouts_passive_skill(tower):
    table = tower().do(f"{QUIET}; lookout アリス; set intrusion 6")
    before = odds(table, "stairs").chance
    table.do("learn アリス 《忍び足》1/パッシブ/―/自身/―/―/―/足音を消す。")
    table.do("edit アリス 忍び足 effect modify to intrusion_check by 2")
    assert odds(table, "intrusion").chance == pytest.approx(chance_of(Dice(2, 6, 2), 10))
    assert odds(table, "stairs").chance < before


def test_nobody_is_asked_to_help_a_spell_that_fails_only_on_a_fumble(fight):
    helping = "《手添え》1/判定の直前/自動成功/単体/20m/1/―/対象の判定に+1Dする。"
    again = "《やり直し》1/判定の直後/自動成功/単体/20m/1/―/対象の判定を振り直す。"
    table = fight(アリス=[MEND.replace("自動成功", "魔術判定")], ダン=[helping, again])
    assert table.do("set ボリス hp 5; rig check 2 3; skill 癒し ボリス").pending is None
    assert hero(table, "ボリス")["hp"] > 5


def test_a_declared_initiative_skill_is_not_offered_between_allies_turns(fight):
    table, asked = fight(アリス=["《謎の歩み》1/イニシアチブ/自動成功/自身/―/1/―/影から影へ渡る。"]), 0
    table.do("rig intrusion 6 5")
    while now(table).fight.round == 1:
        asked += bool(table.pending)
        table.do("choose skip" if table.pending else "pass")
    assert asked == 1


def test_a_line_that_fails_after_a_prompt_does_not_hold_the_table(fight):
    draught = "《深呼吸》1/マイナー/自動成功/自身/―/2/―/自身のHPを1D点回復する。"
    table = fight(アリス=[draught, CLEAVE])
    table.do("rule dice=typed; set アリス mp 5; set アリス hp 10; skill 兜割り e1 with 深呼吸; choose 4")
    assert (table.pending, hero(table)["hp"], hero(table)["mp"], now(table).fight.turn) == (
        None,
        14,
        3,
        "アリス",
    )
    assert "残りの行動は行えない" in table.log()


@pytest.mark.slow
def test_simulate_counts_own_skills_and_names_the_declared_in_any_number_of_processes():
    def report(jobs):
        party = [word for sheet in SHEETS for word in ("--party", str(sheet))]
        options = ["--runs", "8", "--seed", "1", "--rule", "policy=bold", "--jobs", jobs, "--json"]
        return json.loads(run_process("simulate", "tower", *party, *options, TANSAKU_LANG="ja").stdout)

    alone = report("1")
    uses = {
        one["title"]: one["value"] for one in alone["variants"][0]["figures"] if one["section"] == "skills"
    }
    assert uses["巌丸《岩割り》"] > 0
    assert "静乃《一服いかが》" not in uses
    assert any("一服いかが" in warning for warning in alone["warnings"])
    assert report("2") == alone
