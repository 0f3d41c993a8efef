"""The dock on a phone: every action is within reach, and none is offered while the turn is held up."""

from browsing import caught_up
from playwright.sync_api import expect
from rounds.page import ORDER, button, next_step, pick_power, press, use_it
from tables import PARTIES, player

from tansaku._engine.seats import LEADER

CASTERS, ALICE = [PARTIES / "casters.csv"], player("アリス")
OGRE = "creature 鬼 12 30 initiative -20; reveal all"


def test_a_casters_plain_actions_are_one_tap_away(server, visit, start_table):
    table = start_table("rounds", party=CASTERS).do(f"{OGRE}; {ORDER}; round")
    page = visit(server.link(table, ALICE), "phone")
    expect(button(page, "回避")).not_to_be_in_viewport()
    press(page, "すべて")
    for name in ("積極的に探す", "知らせる", "回避", "早足", "離脱"):
        expect(button(page, name)).to_be_in_viewport(ratio=1)
    press(page, "知らせる")
    expect(page.locator(".r-unfold")).to_have_attribute("aria-expanded", "false")
    expect(page.locator(".latest")).to_contain_text("仲間")
    expect(visit(server.link(table, ALICE)).locator(".r-action-row > *")).to_have_count(1)


def test_getting_up_comes_before_the_spells(server, visit, start_table):
    table = start_table("rounds", party=CASTERS).do(f"{OGRE}; condition p1 prone; {ORDER}; round")
    expect(button(visit(server.link(table, ALICE), "phone"), "立ち上がる")).to_be_in_viewport(ratio=1)


def test_a_player_waits_while_the_gm_is_asked_about_a_parry(server, visit, start_table):
    table = start_table("rounds", party=CASTERS)
    table.do(f"spawn bandit-captain; reveal all; distance p1 e1 5; {ORDER}; round; rig attack 10")
    page = visit(server.link(table.do("attack A ダガー", ALICE), ALICE), "phone")
    expect(page.locator(".waiting")).to_have_text("少しお待ちください……")
    expect(page.locator(".next-step, .r-action.hostile")).to_have_count(0)
    table.do("choose skip")
    next_step(page, "手番終了")
    expect(page.locator(".waiting")).to_contain_text("ボリス")


def test_the_gm_is_told_why_the_party_cannot_rest_and_the_leader_learns_nothing(server, visit, start_table):
    table = start_table("rounds", party=CASTERS).do("creature 鬼 12 30")
    gm, leader = visit(server.link(table)), visit(server.link(table, LEADER))
    expect(button(gm, "小休憩")).to_be_enabled()
    expect(button(gm, "休憩できません")).to_have_count(0)
    caught_up(leader, table.do("reveal e1 p1"), LEADER)
    expect(button(gm, "交戦中は休憩できません")).to_be_disabled()
    expect(button(leader, "小休憩")).to_be_enabled()
    expect(button(leader, "休憩できません")).to_have_count(0)


def test_a_chance_stays_on_a_phones_screen_however_long_its_label(server, visit, start_table):
    table = start_table("rounds", party=CASTERS)
    table.do(f"creature {'鬼' * 30} 12 30 initiative -20; reveal all; {ORDER}; round")
    expect(visit(server.link(table, ALICE), "phone").locator(".odds .chance").first).to_be_in_viewport(
        ratio=1
    )


def test_a_spell_that_is_kept_up_gives_its_button_to_another(server, visit, start_table):
    table = start_table("rounds", party=CASTERS).do(f"{OGRE}; learn p1 blur; {ORDER}; round")
    page = visit(server.link(table, ALICE))
    pick_power(page, "ブラー")
    use_it(page)
    caught_up(page, table.do(f"end; end; end; end; end; {ORDER}; round"), ALICE)
    expect(page.locator(".r-action", has_text="ブラー")).to_have_count(0)
    caught_up(page, table.do("rig concentration 1; damage p1 1"), ALICE)
    expect(page.locator(".r-action", has_text="ブラー")).to_have_count(1)
