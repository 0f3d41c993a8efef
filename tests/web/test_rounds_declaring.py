"""The sheet's own turn and chase in the browser, and the lobby that starts a table with them."""

import pytest
from browsing import caught_up
from playwright.sync_api import expect
from rounds.page import ORDER, drawn, next_step, press
from tables import PARTIES, player

from web.lobby_steps import seen_at_the_table

PARTY = [PARTIES / "rounds.csv"]
ALICE, BORIS = player("アリス"), player("ボリス")


@pytest.fixture
def after_a_flight(start_table, tmp_path):
    def start(*rules):
        table = start_table("rounds", party=PARTY, map=drawn(tmp_path, ["." * 60] * 20), rules=rules)
        table.do("place p1 10,10; place p2 10,11; creature 鬼 12 30 initiative -20 at 58,10; reveal all")
        return table.do(f"{ORDER}; round; end; end; flee; {ORDER}; round; rig pursue 20; rig elude 1")

    return start


def test_a_turn_opens_with_a_new_stance_or_at_a_tap_with_the_last(server, visit, start_table):
    table = start_table("rounds", party=PARTY, rules=["opening=declared"])
    table.do("rig initiative 20; rig initiative 1; round")
    page = visit(server.link(table, ALICE), "small")
    page.get_by_label("構え", exact=True).fill("剣を低く構える")
    assert "手番開始!" not in table.log()
    next_step(page, "手番開始!")
    expect(page.locator(".r-opening")).to_have_count(0)
    caught_up(page, table.do("end; end; rig initiative 20; rig initiative 1; round"), ALICE)
    expect(page.get_by_label("構え", exact=True)).to_have_value("剣を低く構える")
    next_step(page, "手番開始!")
    expect(page.locator(".r-opening")).to_have_count(0)
    assert (
        table.log().count("手番開始! アリス") == table.log().count("手番開始! アリス（剣を低く構える）") == 2
    )


def test_each_joins_the_chase_with_a_different_skill(server, visit, after_a_flight, check_screen):
    table = after_a_flight("chase=party").do("pursue e1 athletics; end")
    page = visit(server.link(table, BORIS), "small")
    next_step(page, "追跡に加わる")
    expect(page.locator(".r-taken")).to_contain_text("アリス（運動）")
    assert page.locator("[data-skill=athletics]").count() == 0
    check_screen(page, "rounds-chase")
    page.locator("[data-skill=history]").click()
    expect(page.locator("[data-token=A]")).to_be_in_viewport(ratio=1)
    assert "追跡【歴史】" in table.log()


def test_the_map_goes_to_a_quarry_that_is_caught_far_off(server, visit, after_a_flight):
    page = visit(server.link(after_a_flight("chase=single"), ALICE), "small")
    next_step(page, "追跡")
    expect(page.locator("[data-token=A]")).to_be_in_viewport(ratio=1)


def test_a_flight_names_a_skill_that_is_still_free(server, visit, start_table):
    table = start_table("rounds", party=PARTY, rules=["chase=party"])
    table.do(f"creature 鬼 12 30 initiative -20; reveal all; {ORDER}; round; flee stealth")
    page = visit(server.link(table, BORIS))
    press(page, "逃走")
    expect(page.locator(".r-taken")).to_contain_text("アリス（隠密）")
    assert page.locator("option[value=stealth]").count() == 0
    page.get_by_label("追われたら振る技能").select_option("history")
    press(page, "逃走する")
    expect(page.locator(".log")).to_contain_text("TE ボリス")
    assert "逃亡【歴史】" in table.do(f"end; {ORDER}; round; pursue p1").log()


def test_the_lobbys_form_starts_from_its_own_settings(server, visit):
    page = visit(f"{server.host_link}#new/rounds")
    page.locator("[name=seat][value=gm]").check()
    folded = page.locator("details:has(.switches) > summary")
    folded.click()
    expect(page.get_by_label("手番開始の宣言")).to_have_value("declared")
    expect(folded).not_to_contain_text("変更")
    page.get_by_label("追跡と逃亡").select_option("single")
    expect(folded).to_contain_text("1")
    press(page, "この卓で始める")
    rules = seen_at_the_table(server, page)["rules"]
    assert (rules["hidden_turns"], rules["opening"], rules["chase"]) == ("between", "declared", "single")
