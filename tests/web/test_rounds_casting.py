"""Spells, features, reactions and the GM's effects, by tapping on a small phone."""

import re

import pytest
from browsing import caught_up
from playwright.sync_api import expect
from rounds.page import (
    aim_at,
    button,
    drawn,
    fill,
    next_step,
    pick_power,
    press,
    select,
    submit,
    use_it,
)
from rounds.scripts import FIELD, initiative, of
from tables import PARTIES, player

from tansaku._engine.seats import GM

WIZARD, CLERIC, PALADIN, ROGUE = "アリス", "ボリス", "クロエ", "ダン"
OGRES = "creature 鬼 12 90 count 2 attack +4 initiative -20; reveal all"
IN_ORDER = initiative(20, 15, 10, 5, 3, 1)
slow = pytest.mark.slow


@pytest.fixture
def party(start_table):
    return start_table("rounds", party=[PARTIES / "adventurers.csv"])


@pytest.fixture
def fight(party):
    return party.do(f"{OGRES}; distance p1 e1 5; distance p3 e1 5; {IN_ORDER}")


@pytest.fixture
def phone(server, visit, party):
    return lambda who=None: visit(server.link(party, player(who) if who else GM), "small")


def creature(table, who):
    return table.table.now().state.creatures[who]


def test_darts_are_split_at_a_higher_level_and_the_spell_then_has_a_button(fight, phone):
    fight.do("rig damage 4")
    page = phone(WIZARD)
    expect(page.locator(".r-action.hostile small", has_text="レベル")).to_have_count(3)
    expect(page.locator(".r-actions")).not_to_contain_text("マジック・ミサイル")
    pick_power(page, "マジック・ミサイル")
    press(page, "2レベル")
    aim_at(page, "A", "B", "B")
    expect(page.locator(".r-count")).to_have_text(["×2", "×2"])
    aim_at(page, "B")
    use_it(page)
    assert (of(fight, "e1", "hp"), of(fight, "e2", "hp")) == (85, 75)
    expect(page.locator("[data-picker]")).to_contain_text("4·2·2")

    fight.do(f"end; end; end; end; end; end; {IN_ORDER}")
    expect(button(page, "マジック・ミサイル")).to_be_visible()


@slow
def test_an_area_with_no_map_takes_allies_and_the_gm_adds_another(fight, phone):
    fight.do("rig damage 2 2 2 2 2 2 2 2; rig save 1; rig save 1; rig save 1")
    page, gm = phone(WIZARD), phone()
    pick_power(page, "ファイアーボール")
    aim_at(page, "A", ROGUE)
    use_it(page)
    press(gm, "範囲に入る者")
    expect(button(gm, ROGUE)).to_be_disabled()
    press(gm, "鬼B")
    expect(page.locator("[data-card=B]")).to_contain_text("74/90")
    assert (of(fight, "e1", "hp"), of(fight, ROGUE, "hp")) == (74, 22)


@slow
def test_a_web_is_broken_out_of_left_and_dropped(fight, phone):
    page, gm = phone(WIZARD), phone()
    fight.do("cast web p2 e2; rig save 1; end; rig check 20")
    cleric = phone(CLERIC)
    expect(cleric.locator(f"[data-card={CLERIC}]")).to_contain_text("拘束")
    cleric.locator(".r-actions .helpful, .r-actions .hostile").first.click()
    expect(cleric.locator(f"[data-card={CLERIC}]")).not_to_contain_text("拘束")
    press(gm, "範囲に入る者", CLERIC)
    expect(button(gm, CLERIC)).to_have_attribute("aria-pressed", "false")

    press(page, "呪文", "ウェブを終える")
    page.locator("dialog.question .primary").click()
    expect(page.locator(f"[data-card={WIZARD}]")).not_to_contain_text("集中")


@slow
def test_concentration_is_warned_of_and_a_lasting_spell_is_used_again(fight, phone):
    fight.do(f"end; cast bless p2; end; end; end; end; end; {IN_ORDER}; end")
    page = phone(CLERIC)
    pick_power(page, "スピリット・ガーディアンズ")
    expect(page.locator(".r-casting .r-warning")).to_have_text("ブレスへの精神集中が切れます。")
    press(page, "閉じる", "閉じる")
    pick_power(page, "スピリチュアル・ウェポン")
    aim_at(page, "A")
    expect(page.locator("dialog")).to_have_count(0)
    press(page, "呪文")
    expect(page.locator('[data-power="cast/cure-wounds"]')).to_contain_text("初級呪文しか")
    press(page, "閉じる")

    fight.do(f"end; end; end; end; end; {IN_ORDER}; end")
    expect(page.locator(".r-actions .hostile").first).to_contain_text("スピリチュアル・ウェポン")
    press(page, "スピリチュアル・ウェポン", "鬼B")
    expect(page.locator(".r-part.bonus.spent")).to_be_visible()
    assert of(fight, CLERIC, "slots") == {"1": 3, "2": 2, "3": 2}


@slow
def test_a_pool_an_option_and_a_ritual_between_rounds(party, phone):
    party.do("damage p1 20; condition p1 poisoned")
    paladin, cleric, wizard = map(phone, (PALADIN, CLERIC, WIZARD))
    pick_power(paladin, "癒しの手")
    paladin.locator("dialog [name=amount]").select_option("7")
    aim_at(paladin, WIZARD)
    expect(wizard.locator(f"[data-card={WIZARD}]")).to_contain_text("19/32")

    party.do("learn p2 enhance-ability")
    pick_power(cleric, "エンハンス・アビリティ")
    option = cleric.locator(".r-casting .row:not(.r-levels) > .small").last
    name = option.inner_text()
    option.click()
    aim_at(cleric, ROGUE)
    expect(cleric.locator(".log")).to_contain_text(f"〔{name}〕")

    pick_power(wizard, "ディテクト・マジック")
    expect(wizard.locator("[name=ritual]")).to_be_checked()
    use_it(wizard)
    assert (party.state["minutes"], of(party, WIZARD, "slots")["1"]) == (10, 4)


@slow
def test_a_readied_spell_and_a_readied_blow_are_set_off_in_anothers_turn(fight, phone):
    page, gm = phone(WIZARD), phone()
    press(page, "待機")
    fill(page, f"ready/{WIZARD}", spell="magic-missile")
    submit(page, f"ready/{WIZARD}", level="2")
    expect(gm.locator(f"[data-card={WIZARD}]")).to_contain_text("待機：敵が間合いに入ったら")
    fight.do("end; end; ready 合図で; end; rig damage 1")
    caught_up(page, fight, player(WIZARD))
    press(page, "待機した行動をする")
    page.locator("[data-section=now] .r-power").click()
    aim_at(page, "B")
    use_it(page)
    assert of(fight, "e2", "hp") == 82

    fight.do("order p3 all never; rig attack 15; rig damage 6")
    caught_up(gm, fight, GM)
    press(gm, "待機した行動をする", "ロングソード")
    aim_at(gm, "e1")
    expect(gm.locator("[data-card=e1]")).to_contain_text("80/90")
    expect(gm.locator(".r-interrupt")).to_have_count(0)


@slow
def test_a_prompt_puts_the_picker_away_and_takes_a_standing_order(fight, phone):
    fight.do("end; end; end; end")
    page = phone(WIZARD)
    press(page, "呪文")
    fight.do("rig attack 10; attack p1")
    expect(page.locator("dialog")).to_have_count(0)
    expect(page).to_have_title(re.compile("^● "))
    expect(page.locator(".r-moment")).to_contain_text("AC+5")
    onlooker = phone(CLERIC)
    press(onlooker, "データ")
    expect(onlooker.locator("dialog")).to_contain_text("スピリチュアル・ウェポン")
    press(page, "方針")
    expect(page.get_by_role("combobox").first).to_have_accessible_name("シールド")
    page.get_by_role("combobox", name="シールド").select_option("always")
    expect(page.locator(".log")).to_contain_text("方針（シールド）：常に使う")
    press(page, "閉じる")  # the order answers the prompt too
    expect(page.locator(f"[data-card={WIZARD}] .r-ac.raised")).to_have_text("AC17")
    assert creature(fight, WIZARD).orders == {"shield": "always"}


@slow
def test_a_prompt_is_announced_over_an_open_sheet(fight, phone):
    fight.do("end; end; end; end")
    page = phone(WIZARD)
    select(page, WIZARD)
    press(page, "データ")
    expect(page.locator(".reply").first).to_be_visible()
    fight.do("rig attack 10; attack p1")
    expect(page.locator("dialog .toast")).to_contain_text("命中します")


@slow
def test_legendary_actions_are_aimed_from_the_prompt_or_taken_from_the_dock(party, phone):
    party.do("order p1 all never; order p4 all never; spawn adult-white-dragon; set e1 initiative -20")
    party.do(f"reveal all; distance p2 e1 5; distance p3 e1 5; {initiative(20, 15, 10, 5, 1)}; end")
    party.do("rig attack 19; rig attack 19")
    gm = phone()
    gm.locator(f".r-aimed [data-target={PALADIN}]").first.click()
    expect(gm.locator("[data-card=e1]")).to_contain_text("伝説的アクション 2/3")
    assert of(party, PALADIN, "hp") < 44 and of(party, CLERIC, "hp") == 38

    gm.locator(".r-interrupt").click()
    gm.locator("[data-section=legendary] .r-power", has_text="尾").click()
    aim_at(gm, CLERIC)
    expect(gm.locator("[data-card=e1]")).to_contain_text("伝説的アクション 1/3")
    assert of(party, CLERIC, "hp") < 38


@slow
def test_a_player_keeps_up_slots_uses_and_spells_and_adds_a_die(party, phone):
    page = phone(PALADIN)
    press(page, "呪文", "回数…")
    page.get_by_role("combobox", name="1レベルスロット").select_option("1")
    page.get_by_role("combobox", name="癒しの手").select_option("12")
    page.locator("dialog").last.get_by_role("button", name="呪文の準備").click()
    press(page, "ブレス：準備する", "キュア・ウーンズ：外す")
    expect(button(page, "キュア・ウーンズ：準備する")).to_be_visible()
    press(page, "閉じる", "閉じる", "構え・判定など")
    submit(page, "add_die", die="+1d8", roll="save")
    paladin = party.state["creatures"][PALADIN]
    assert (paladin["slots"]["1"], paladin["uses"]["癒しの手"], paladin["effects"]) == (1, 12, ["bonus-save"])
    assert [known.id for known in creature(party, PALADIN).spells] == ["shield-of-faith", "bless"]


@slow
def test_a_beast_is_picked_and_a_held_area_is_aimed_on_the_map(server, visit, start_table, tmp_path):
    table = start_table("rounds", party=[PARTIES / "adventurers.csv"], map=drawn(tmp_path, FIELD))
    table.do(f"{OGRES}; place p1 2,2; place p2 2,3; place e1 9,9; place e2 9,10; reveal all; {IN_ORDER}")
    table.do("ready fireball when they move; end; learn p2 polymorph; set p2 slots 4 1; rig save 1")
    wizard, cleric = (visit(server.link(table, player(who)), "small", "en-US") for who in (WIZARD, CLERIC))
    pick_power(cleric, "Polymorph")
    cleric.locator("dialog [name=option]").select_option("brown-bear")
    aim_at(cleric, CLERIC)
    expect(wizard.locator(".log")).to_contain_text("Brown Bear")

    press(wizard, "Take the readied action")
    wizard.locator("[data-section=now] .r-power").click()
    use_it(wizard)
    wizard.locator(".r-screen").press("ArrowDown")
    expect(wizard.locator(".r-caught li").first).to_be_visible()
    next_step(wizard, "Fireball")
    expect(wizard.locator(".log")).to_contain_text("aims Fireball")
    assert (of(table, WIZARD, "slots")["3"], of(table, WIZARD, "concentrating")) == (1, None)


@slow
def test_hit_dice_of_two_sizes_each_have_a_button(server, visit, start_table, tmp_path):
    (tmp_path / "two.csv").write_text("名前,クラス,AC,HP\nエマ,ファイター2/ウィザード3,16,40\n", "utf-8")
    table = start_table("rounds", party=[tmp_path / "two.csv"]).do("damage p1 30; rest short")
    page = visit(server.link(table, player("エマ")), "small")
    press(page, "ヒットダイスで回復 d6")
    expect(page.locator("[data-card=エマ]")).to_contain_text("HD 4/5")
    next_step(page, "d10")
    expect(page.locator("[data-card=エマ]")).to_contain_text("HD 3/5")
    assert {pool.sides: pool.left for pool in creature(table, "エマ").hit_dice} == {10: 1, 6: 2}


@slow
def test_the_gm_puts_on_conditions_and_effects_with_their_ends(fight, phone):
    gm = phone()
    select(gm, "e1")
    press(gm, "HP・状態")
    expect(gm.locator(".r-toggles button")).to_have_count(15)
    press(gm, "消耗", "消耗を1段階進める")
    fill(gm, "conditions/e1", unit="rounds", length="３", new_save="wis", dc="14")
    press(gm, "恐怖")
    expect(gm.locator("[data-card=e1]")).to_contain_text(
        "恐怖 3ラウンド、手番の終了時に判断力セーヴ 難易度14"
    )
    expect(gm.locator("[data-card=e1]")).to_contain_text("消耗2")

    press(gm, "効果を付ける", "修正を増やす", "修正を増やす")
    first = {"on/0": "ac", "way/0": "subtract", "by/0": "２", "on/1": "taken", "scope/1": "fire"}
    second = {"on/2": "damage", "by/2": "1d4 + 1", "type/2": "cold", "at/e2": True}
    fill(gm, "effect/e1", name="泉の 呪い", condition="prone", unit="end", **first, **second).click()
    expect(gm.locator("[data-card=e2] .r-ac.lowered")).to_have_text("AC10")
    [curse] = creature(fight, "e2").named_effects
    assert (curse.name, curse.conditions, curse.until) == ("泉の 呪い", ("prone",), "target_end")
    assert [(one.on, one.how, one.type) for one in curse.modifiers] == [
        ("ac", "subtract", None),
        ("taken", "half", None),
        ("damage", "add", "cold"),
    ]
    gm.locator("dialog .rows").get_by_role("button", name="を終える").click()
    expect(gm.locator("[data-card=e1] .r-ac")).to_have_text("AC12")


@slow
def test_a_potion_gold_experience_and_a_level(party, phone):
    party.do("damage p1 20; creature 鬼 12 9 cr 2; reveal all; damage e1 9; rig heal 2 2")
    page, gm = phone(PALADIN), phone()
    select(page, PALADIN)
    press(page, "データ", "持ち物")
    fill(page, f"gold/{PALADIN}", amount="５０").click()
    expect(page.locator("dialog h3")).to_have_text("所持金 50gp")
    fill(page, f"gold/{PALADIN}", amount="20", way="p4").click()
    fill(page, f"item/{PALADIN}", name="ポーション・オヴ・ヒーリング", count="3").click()
    press(page, "使う・渡す", "ダンに渡す")
    expect(page.locator("dialog")).to_have_count(1)
    press(page, "閉じる", "選択をやめる", "ポーション…", "使う・渡す")
    aim_at(page, WIZARD)
    expect(page.locator(f"[data-card={WIZARD}]")).to_contain_text("18/32")
    held = [(of(party, who, "gold"), sum(of(party, who, "items").values())) for who in (PALADIN, ROGUE)]
    assert held == [(30, 1), (20, 1)]

    xp = of(party, ROGUE, "xp")
    press(gm, "経験点450を山分け")
    expect(button(gm, "山分け")).to_have_count(0)
    select(gm, ROGUE)
    press(gm, "データ", "成長")
    fill(gm, f"xp/{ROGUE}", amount="14000").click()
    expect(gm.locator("dialog")).to_contain_text("レベルアップできます")
    fill(gm, f"levelup/{ROGUE}", job="fighter", roll="9", **{"choice/defense": True}).click()
    gm.locator("dialog.question .primary").click()
    expect(gm.locator("dialog h3")).to_have_text("レベル7へ")
    assert of(party, ROGUE, "xp", "level", "max_hp") == (xp + 14112, 6, 49)
    assert [(one.id, one.level) for one in creature(party, ROGUE).classes] == [("rogue", 5), ("fighter", 1)]


@slow
def test_many_ways_to_smite_leave_the_way_out_in_view(fight, phone):
    fight.do("set p3 slots 3 2; set p3 slots 4 1; end; end; rig attack 15; attack e1")
    page = phone(PALADIN)
    expect(page.locator(".r-payments button")).to_have_count(4)
    for option in page.locator(".r-moment [data-option]").all():
        expect(option).to_be_in_viewport(ratio=1)
    page.locator('[data-option="divine-smite-3"]').click()
    expect(page.locator(".log")).to_contain_text("3レベルスロット：残り1")


@slow
def test_a_reaction_is_offered_alone_and_only_until_it_is_spent(fight, phone):
    fight.do("learn p1 feather-fall; end")
    page = phone(WIZARD)
    page.locator(".r-interrupt").click()
    expect(page.locator(".r-power")).to_have_count(1)
    press(page, "閉じる")
    fight.do("react p1 cast feather-fall p1")
    expect(page.locator(".r-interrupt")).to_have_count(0)


@slow
def test_a_player_whose_hit_waits_on_a_monster_is_not_told_why(party, phone):
    party.do("spawn mage; set e1 initiative -20; reveal all; distance p1 e1 5")
    page = phone(WIZARD)
    party.do(f"{initiative(20, 15, 10, 5, 1)}; rig attack 9; attack e1")
    assert party.pending["who"] == ["e1"]
    expect(page.locator(".r-dock .waiting")).to_have_text("少しお待ちください……")


@slow
def test_a_spell_that_is_only_a_name_is_cast_from_the_picker(server, visit, start_table, tmp_path):
    sheet = tmp_path / "warlock.csv"
    sheet.write_text("名前,クラス,レベル,準備呪文\nエマ,ウォーロック,5,ヘックス", "utf-8")
    table = start_table("rounds", party=[sheet]).do(f"{OGRES}; {initiative(20, 2, 1)}")
    page = visit(server.link(table, player("エマ")), "small")
    pick_power(page, "ヘックス")
    aim_at(page, "A")
    expect(page.locator(".log")).to_contain_text("エマのヘックス")


@slow
def test_a_spiritual_weapon_is_raised_with_no_foe_in_reach(party, phone):
    party.do(f"{initiative(20, 15, 10, 5)}; end")
    page = phone(CLERIC)
    pick_power(page, "スピリチュアル・ウェポン")
    use_it(page)
    expect(page.locator(".log")).to_contain_text("2レベルスロット：残り2")
