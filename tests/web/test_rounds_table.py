"""Exploration rounds in a browser, played by clicking."""

import pytest
from browsing import caught_up
from playwright.sync_api import expect
from rounds.page import ORDER, button, drawn, fill, heroes, next_step, press, select, submit, tap
from tables import player


def add_creature(gm, name):
    press(gm, "敵を出す", "自作")
    submit(gm, "bring_on", name=name, hp="40")
    expect(gm.locator("[data-card=e1]")).to_contain_text(name)


@pytest.mark.slow
def test_a_gm_and_two_players_fight_on_a_map(server, visit, start_table, tmp_path):
    table = start_table("rounds", map=drawn(tmp_path))
    first, second = heroes(table)[:2]
    table.do(f"place p1 3,2; place p2 3,3; {ORDER}; rig attack 18; rig damage 5")
    gm, one = visit(server.link(table)), visit(server.link(table, player(first)))
    other = visit(server.link(table, player(second)), "phone", "en-US", "light")

    press(gm, "マップを描く", "1/2遮蔽")
    tap(gm, 2, 1)
    expect(one.locator(".crate")).to_have_count(1)
    press(gm, "描き終える")
    add_creature(gm, "<b>鬼</b>")
    select(gm, "e1")
    press(gm, "コマを置き直す")
    tap(gm, 7, 2)
    expect(gm.locator(".editing")).to_have_count(0)
    next_step(gm, "探検ラウンド1")

    expect(one.locator(".next-step")).to_have_text("静かに探す")
    expect(one.locator(".token.foe")).to_have_count(0)
    before = one.locator(".r-map").bounding_box()
    tap(one, 4, 2)
    expect(one.locator(".next-step")).to_have_text("ここへ静かに移動（5ft）")
    assert one.locator(".r-map").bounding_box() == before
    tap(one, 4, 2)
    press(one, "扉を開ける →")
    expect(button(one, "扉を閉める")).to_be_visible()
    next_step(one, "静かに探す")
    expect(one.locator("[data-card=A]")).to_contain_text("<b>鬼</b>")
    one.reload()
    one.locator("[data-token=A]").click()
    next_step(one, "近づく")
    expect(one.locator("[data-card=A]")).to_contain_text("5ft")
    next_step(one, "ロングソード")
    expect(gm.locator("[data-card=e1]")).to_contain_text("32/40")
    next_step(one, "手番終了")

    expect(other.locator(".next-step")).to_have_text("Search quietly")
    other.locator(".r-screen").focus()
    for key in ("ArrowRight", "ArrowUp", "Enter"):
        other.keyboard.press(key)
    speed = table.state["creatures"][second]["speed"]
    expect(other.locator(".r-part.feet")).to_contain_text(f"{speed - 5} ft")
    assert list(table.state["creatures"][second]["at"]) == [4, 2]
    expect(other.locator(".token.foe")).to_have_count(0)
    press(gm, "発見状況", f"{second} → <b>鬼")
    expect(other.locator(".token.foe")).to_have_count(1)


@pytest.mark.slow
def test_distances_and_rests_with_no_map(server, visit, start_table):
    table = start_table("rounds").do(f"set p1 hp 3; {ORDER}")
    first = heroes(table)[0]
    gm, one = visit(server.link(table)), visit(server.link(table, player(first)), "phone")
    press(gm, "小休憩")
    expect(gm.locator(".next-step")).to_contain_text("ヒットダイスを使うなら")
    next_step(one, "ヒットダイス")
    expect(one.locator(f"[data-card={first}]")).to_contain_text("HD 2/3")

    caught_up(gm, table)
    add_creature(gm, "鬼")
    press(gm, "発見状況")
    fill(gm, "distance/p1 e1", feet="50").click()
    expect(gm.locator("[data-lane=e1]")).to_contain_text("50ft")
    press(gm, "全員を発見済みにする")
    expect(one.locator("[data-lane=A]")).to_contain_text("50ft")
    gm.keyboard.press("Escape")
    caught_up(gm, table)
    next_step(gm, "探検ラウンド1")
    press(one, "鬼A: 近づく")
    expect(one.locator("[data-lane=A]")).to_contain_text("20ft")

    caught_up(gm, table)
    select(gm, "e1")
    press(gm, "HP・状態", "伏せ")
    expect(one.locator("[data-card=A]")).to_contain_text("伏せ")
    caught_up(gm, table)
    fill(gm, "hurt/e1", amount="99").click()
    fill(gm, "revive/e1", hp="7").click()
    expect(one.locator("[data-card=A]")).to_contain_text("7/40")
    caught_up(gm, table)
    press(gm, "この場から取り除く")
    expect(gm.locator("dialog, [data-card=e1]")).to_have_count(0)


def test_buttons_and_targets_show_their_chances_until_odds_are_off(server, visit, start_table):
    table = start_table("rounds").do("creature 鬼 12 30 initiative -30 count 2; set e2 ac 16; reveal all")
    table.do(f"distance p1 e1 5; {ORDER}; round")
    page = visit(server.link(table, player(heroes(table)[0])))
    expect(page.locator(".next-step .chance")).to_have_text("70%")
    expect(button(page, "捕まえる").locator(".chance")).to_have_text("70%")
    press(page, "ジャヴェリン")
    expect(page.locator(".r-target .chance")).to_have_text(["70%", "25%"])
    table.do("rule odds=off")
    expect(page.locator(".chance")).to_have_count(0)


@pytest.mark.slow
def test_an_edge_a_chase_and_a_quiet_round_take_no_typing(server, visit, start_table):
    table = start_table("rounds").do(f"creature 鬼 12 90; reveal all; distance p1 e1 5; {ORDER}; round")
    gm = visit(server.link(table))
    expect(gm.locator("[data-card=e1] .r-aware").get_by_role("img")).to_have_count(4)

    def declare(form, **choices):
        press(gm, "構え・判定など")
        submit(gm, form, **choices)

    declare("strike", lean="adv")
    assert len(table.rolls("attack", "faces")[0]) == 2
    declare("check", who="all")
    assert len(table.rolls("check")) == 4

    table.do("distance p1 e1 30; end; end; end; end; flee; round; rig pursue 1; rig elude 20")
    expect(gm.locator(".next-step")).to_contain_text("追跡")
    declare("do_pursue", skill="deception")
    expect(gm.locator(".log")).to_contain_text("追跡【ペテン】")
    press(gm, "ラウンドの残りをおまかせ")
    expect(gm.locator(".next-step")).to_contain_text("探検ラウンド3")


@pytest.mark.slow
def test_a_gm_spares_the_players_a_telltale_pause(server, visit, start_table):
    table = start_table("rounds").do(f"creature 鬼 12 30 initiative 50 perception -9; {ORDER}; round")
    gm = visit(server.link(table))
    press(gm, "止めずに裏で動かす")
    expect(gm.locator(".r-budget")).to_contain_text(heroes(table)[0])
    expect(gm.locator("[data-aside=e1]")).to_contain_text("未行動")
    press(gm, "未発見の敵の手番")
    gm.get_by_role("radio", name="その場で待たせる").check()
    expect(gm.locator(".log")).to_contain_text("気づくまで待機")
    gm.keyboard.press("Escape")

    select(gm, "e1")
    press(gm, "コマを書き出す")
    with gm.expect_download() as download:
        press(gm, "ユドナリウム")
    assert download.value.suggested_filename.endswith(".zip")


def test_a_phone_shows_the_blow_that_ended_the_last_turn(server, visit, start_table):
    table = start_table("rounds").do("creature 鬼 12 30 initiative 50; reveal all; distance p1 e1 5")
    table.do(f"{ORDER}; round; rig attack 19; attack p1; end")
    page = visit(server.link(table, player(heroes(table)[0])), "phone")
    expect(page.locator('.latest [data-kind="health.hurt"]')).to_be_in_viewport(ratio=0.9)


def test_fleeing_is_asked_about_and_put_away_with_no_enemy_in_sight(server, visit, start_table):
    table = start_table("rounds").do(f"creature 鬼 12 30 initiative -30; {ORDER}; round")
    first = heroes(table)[0]
    page = visit(server.link(table, player(first)))
    expect(page.locator(".r-actions")).to_contain_text("早足")
    expect(page.locator(".r-actions")).not_to_contain_text("逃走")
    press(page, "構え・判定など", "逃走")
    expect(page.locator("dialog.question")).to_contain_text("敵の姿は見当たらない")
    press(page, "やめる")
    press(page, "閉じる")

    table.do("reveal p1 e1")
    press(page, "逃走")
    assert table.state["creatures"][first]["presence"] == "here"
    press(page, "逃走する")
    expect(page.locator(f"[data-card={first}]")).to_contain_text("逃走中")


@pytest.mark.slow
@pytest.mark.parametrize("opener", ["逃走", "ジャヴェリン"])
def test_a_question_about_one_turn_does_not_pass_to_the_next(server, visit, start_table, opener):
    table = start_table("rounds").do(f"creature 鬼 12 30 initiative -30 count 2; reveal all; {ORDER}; round")
    gm = visit(server.link(table))
    press(gm, opener)
    expect(gm.locator("dialog")).to_be_visible()
    table.do("end")
    expect(gm.locator("dialog")).to_have_count(0)
