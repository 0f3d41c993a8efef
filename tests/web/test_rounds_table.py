"""Exploration rounds in a browser, played by clicking."""

import pytest
from playwright.sync_api import expect
from tables import player

RUIN = ["############", "#....#.....#", "#....+..o..#", ".....#.....#", "#....#.....#", "############"]
ORDER = "; ".join(f"rig initiative {face}" for face in (20, 15, 8, 5, 1))


def press(page, key):
    page.locator(f'[data-key="{key}"]').click()


def next_step(page, text):
    page.locator(".next-step", has_text=text).click()


def tap(page, x, y):
    where = """(picture, [x, y]) => {
        const toScreen = picture.querySelector("g").getScreenCTM();
        const point = new DOMPoint(x + 0.5, y + 0.5).matrixTransform(toScreen);
        return [point.x, point.y];
    }"""
    page.mouse.click(*page.locator(".r-picture").evaluate(where, [x, y]))


def add_creature(gm, name):
    press(gm, "add_creature")
    gm.locator("[name=name]").fill(name)
    gm.locator("[name=hp]").fill("40")
    gm.locator("[data-form=bring_on] button").click()
    expect(gm.locator("[data-card=e1]")).to_contain_text(name)


@pytest.mark.slow
def test_a_gm_and_two_players_fight_on_a_map(server, visit, start_table, tmp_path):
    (tmp_path / "ruin.txt").write_text("\n".join(RUIN), "utf-8")
    table = start_table("rounds", map=str(tmp_path / "ruin.txt"))
    first, second = list(table.state["creatures"])[:2]
    table.do(f"place p1 3,2; place p2 3,3; {ORDER}; rig attack 18; rig damage 5")
    gm, one = visit(server.link(table)), visit(server.link(table, player(first)))
    other = visit(server.link(table, player(second)), "phone", "en-US", "light")

    press(gm, "draw")
    press(gm, "terrain_half")
    tap(gm, 2, 1)
    expect(one.locator(".crate")).to_have_count(1)
    press(gm, "draw")
    add_creature(gm, "<b>鬼</b>")
    press(gm, "card/e1")
    press(gm, "place")
    tap(gm, 7, 2)
    expect(gm.locator(".editing")).to_have_count(0)
    next_step(gm, "探検ラウンド1")

    expect(one.locator(".next-step")).to_have_text("静かに探す")
    expect(one.locator(".token.foe")).to_have_count(0)
    before = one.locator(".r-map").bounding_box()
    tap(one, 5, 2)
    expect(one.locator(".next-step")).to_have_text("ここへ静かに移動（10ft）")
    assert one.locator(".r-map").bounding_box() == before
    tap(one, 5, 2)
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
    expect(other.locator(".r-part.feet")).to_contain_text(
        f"{table.state['creatures'][second]['speed'] - 5} ft"
    )
    assert list(table.state["creatures"][second]["at"]) == [4, 2]
    expect(other.locator(".token.foe")).to_have_count(0)
    press(gm, "sight")
    press(gm, "sees p2 e1")
    expect(other.locator(".token.foe")).to_have_count(1)
    assert other.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.slow
def test_distances_and_rests_with_no_map(server, visit, start_table):
    table = start_table("rounds").do(f"set p1 hp 3; {ORDER}")
    first = next(iter(table.state["creatures"]))
    gm, one = visit(server.link(table)), visit(server.link(table, player(first)), "phone")
    press(gm, "rest_short")
    expect(gm.locator(".next-step")).to_contain_text("ヒットダイスを使うなら")
    next_step(one, "ヒットダイス")
    expect(one.locator(f"[data-card={first}]")).to_contain_text("HD 2/3")

    add_creature(gm, "鬼")
    press(gm, "sight")
    gm.locator('[data-key="feet p1 e1"]').fill("50")
    gm.keyboard.press("Enter")
    expect(gm.locator("[data-lane=e1]")).to_contain_text("50ft")
    press(gm, "reveal_all")
    expect(one.locator("[data-lane=A]")).to_contain_text("50ft")
    gm.keyboard.press("Escape")
    next_step(gm, "探検ラウンド1")
    press(one, "toward/A")
    expect(one.locator("[data-lane=A]")).to_contain_text("20ft")

    press(gm, "card/e1")
    press(gm, "edit")
    gm.locator("[data-key=hurt]").fill("9")
    gm.keyboard.press("Enter")
    expect(one.locator("[data-card=A]")).to_contain_text("31/40")
    press(gm, "prone")
    expect(one.locator("[data-card=A]")).to_contain_text("伏せ")


@pytest.mark.slow
def test_each_form_sends_a_line_that_is_accepted(server, visit, start_table):
    table = start_table("rounds").do(
        "creature Rat 10 40 count 2 initiative -30; reveal all; set p1 hp 5; "
        f"power p1 Burst dc dex 30 damage 3 range 60 targets 2 bonus; {ORDER}; round"
    )
    gm = visit(server.link(table), locale="en-US")

    def submit(opener, form, said, **fields):
        press(gm, opener)
        for name, value in fields.items():
            gm.locator(f"[data-form={form}] [name={name}]").fill(value)
        gm.locator(f"[data-form={form}] button").click()
        expect(gm.locator(".log")).to_contain_text(said)

    submit("declare", "set_stance", "shield high", text="shield high")
    submit("declare", "check", "Perception", dc="12")
    submit("declare", "save", "Dexterity")
    submit("declare", "step", "moves 10 ft", feet="10")
    press(gm, "use/Burst")
    for box in gm.locator("dialog [type=checkbox]").all():
        box.check()
    gm.locator("dialog .primary").click()
    expect(gm.locator(".r-card", has_text="37/40")).to_have_count(2)
    submit("declare", "act", "bars the gate", text="bars the gate")
    submit("add_creature", "roll", "[e3]")
    press(gm, f"card/{next(iter(table.state['creatures']))}")
    submit("edit", "heal", "5 → 12", amount="7")


def test_buttons_and_targets_show_their_chances_until_odds_are_off(server, visit, start_table):
    table = start_table("rounds").do("creature 鬼 12 30 initiative -30 count 2; set e2 ac 16; reveal all")
    table.do(f"distance p1 e1 5; {ORDER}; round")
    page = visit(server.link(table, player(next(iter(table.state["creatures"])))))
    expect(page.locator(".next-step .chance")).to_have_text("70%")
    expect(page.locator("[data-key=capture] .chance")).to_have_text("70%")
    press(page, "use/ジャヴェリン")
    expect(page.locator("[data-target] .chance")).to_have_text(["70%", "25%"])
    page.keyboard.press("Escape")
    table.do("rule odds=off")
    expect(page.locator(".chance")).to_have_count(0)


@pytest.mark.slow
def test_an_edge_a_chase_and_a_quiet_round_take_no_typing(server, visit, start_table):
    table = start_table("rounds").do(f"creature 鬼 12 90; reveal all; distance p1 e1 5; {ORDER}; round")
    gm = visit(server.link(table))
    expect(gm.locator("[data-card=e1]")).to_contain_text("発見：")

    def submit(form, **choices):
        press(gm, "declare")
        for name, value in choices.items():
            gm.locator(f"[data-form={form}] [name={name}]").select_option(value)
        gm.locator(f"[data-form={form}] button").click()
        expect(gm.locator("dialog")).to_have_count(0)

    submit("strike", lean="adv")
    assert len(table.rolls("attack", "faces")[0]) == 2
    submit("check", who="all")
    assert len(table.rolls("check")) == 4

    table.do("distance p1 e1 30; end; end; end; end; flee; round; rig pursue 1; rig elude 20")
    expect(gm.locator(".next-step")).to_contain_text("追跡")
    submit("do_pursue", skill="deception")
    expect(gm.locator(".log")).to_contain_text("追跡【ペテン】")
    press(gm, "auto_round")
    expect(gm.locator(".next-step")).to_contain_text("探検ラウンド3")


def test_a_gm_spares_the_players_a_telltale_pause(server, visit, start_table, tmp_path):
    (tmp_path / "ruin.txt").write_text("\n".join(RUIN), "utf-8")
    table = start_table("rounds", map=str(tmp_path / "ruin.txt"))
    table.do(f"place p1 4,2; creature 鬼 12 30 initiative 50 at 10,4; {ORDER}; round")
    gm = visit(server.link(table))
    gm.locator(".r-secret button").click()
    press(gm, "hidden/wait")
    gm.keyboard.press("Escape")
    gm.get_by_role("button", name="扉を開ける →").click()
    expect(gm.get_by_role("button", name="扉を閉める →")).to_be_visible()

    press(gm, "card/e1")
    press(gm, "piece")
    with gm.expect_download() as download:
        press(gm, "export/enemy/e1/udonarium")
    assert download.value.suggested_filename.endswith(".zip")


def test_a_phone_shows_the_blow_that_ended_the_last_turn(server, visit, start_table):
    table = start_table("rounds").do("creature 鬼 12 30 initiative 50; reveal all; distance p1 e1 5")
    table.do(f"{ORDER}; round; rig attack 19; attack p1; end")
    page = visit(server.link(table, player(next(iter(table.state["creatures"])))), "phone")
    expect(page.locator('.latest [data-kind="health.hurt"]')).to_be_in_viewport(ratio=0.9)
