"""The rounds' forms: what they send, what they keep, and that each acts once."""

import pytest
from playwright.sync_api import expect
from rounds.page import ORDER, button, fill, form, heroes, press, select, submit, use_it
from tables import player

from tansaku._games.rounds.abilities.written import written_of


@pytest.fixture
def table(start_table):
    return start_table("rounds").do(f"creature 鬼 12 40 count 2 initiative -30; reveal all; {ORDER}; round")


def creature(table, who):
    return table.table.now().state.creatures[who]


@pytest.mark.slow
def test_each_declaration_sends_a_line_that_is_accepted(server, visit, table):
    table.do("power p1 Burst dc dex 30 damage 3 range 60 targets 2 bonus")
    gm = visit(server.link(table), locale="en-US")

    def declare(name, said, **fields):
        press(gm, "Stance, checks")
        submit(gm, name, **fields)
        expect(gm.locator(".log")).to_contain_text(said)

    declare("set_stance", "shield high", text="shield high")
    declare("check", "Perception", dc="12")
    declare("save", "Dexterity")
    declare("step", "moves 10 ft", feet="10")
    press(gm, "Burst")
    use_it(gm)
    expect(gm.locator(".r-card", has_text="37/40")).to_have_count(2)
    declare("act", "bars the gate", text="bars the gate")
    press(gm, "Add a foe", "Wandering")
    submit(gm, "roll")
    expect(gm.locator("[data-card=e3]")).to_be_visible()


def test_a_creature_is_made_with_no_typed_syntax(server, visit, table):
    gm = visit(server.link(table))
    press(gm, "敵を出す", "自作")
    gm.locator("summary", has_text="抵抗").click()
    fill(gm, "bring_on", name="ゴブリン 2", size="2", manner="ranged", range="８０", long_range="320")
    fill(gm, "bring_on", poison="1d4", dc="13", condition="paralysed", rounds="2", stealth="-1")
    fill(gm, "bring_on", damage="2d6 たす 3", **{"resistances/fire": True}).click()
    expect(gm.locator(".problem")).to_contain_text("「2d6 たす 3」")
    submit(gm, "bring_on", damage="２ｄ６ + 3")

    made = creature(table, "e3")
    [bow] = map(written_of, made.powers)
    assert (made.name, made.size, made.resistances, made.skills["stealth"]) == ("ゴブリン 2", 2, ["fire"], -1)
    assert (str(bow.damage), bow.reach, bow.range) == ("2D6+3", 0, (80, 320))
    assert (str(bow.poison), bow.save, bow.dc, bow.condition.rounds) == ("1D4", "con", 13, 2)


@pytest.mark.slow
def test_each_kind_of_power_is_given_by_its_form(server, visit, table):
    gm = visit(server.link(table))
    select(gm, "e1")

    def give(name, **fields):
        press(gm, "武器や技を足す")
        submit(gm, "power/e1", name=name, **fields)
        *_, power = creature(table, "e1").powers
        assert power.name == name
        return written_of(power)

    axe = give("手 斧", manner="thrown", range="20", long_range="60", spell=True)
    assert (axe.attack, axe.reach, axe.range, axe.weapon) == (4, 5, (20, 60), False)
    breath = give("炎の息", effect="save", ability="dex", half=True, targets="3", uses="1", rest="short")
    assert (breath.attack, breath.save, breath.half_on_save, breath.targets) == (None, "dex", True, 3)
    assert creature(table, "e1").resources["炎の息"].back_on == "short"
    cone = give("吹雪", effect="save", shape="cone", area="30")
    assert (cone.area.shape, cone.area.size, cone.range) == ("cone", 30, None)
    ball = give("火球", effect="save", shape="sphere", **{"from": "60"})
    assert (ball.area.shape, ball.area.size, ball.range) == ("sphere", 20, (60, 60))
    salve = give("軟膏", effect="heal", amount="2d4 + 2", cost="bonus")
    assert (str(salve.heal), salve.action, salve.damage) == ("2D4+2", "bonus", None)
    assert str(give("闘気", effect="temp", amount="5").temp_hp) == "5"
    veil = give("隠れ身", effect="condition", condition="invisible", self=True)
    assert (veil.condition.name, veil.self_only) == ("invisible", True)


@pytest.mark.slow
def test_a_draft_outlasts_another_seats_turn_an_escape_and_a_reload(server, visit, table):
    gm, one = visit(server.link(table)), visit(server.link(table, player(heroes(table)[0])))
    amount = form(gm, "hurt/e1").locator("[name=amount]")
    select(gm, "e1")
    press(gm, "HP・状態")
    fill(gm, "hurt/e1", type="fire", amount="1")
    press(one, "手番終了")
    expect(gm.locator(".r-budget")).to_contain_text(heroes(table)[1])
    gm.keyboard.type("2")
    gm.keyboard.press("Escape")
    press(gm, "HP・状態")
    expect(amount).to_have_value("12")

    gm.reload()
    select(gm, "e2")
    press(gm, "HP・状態")
    expect(form(gm, "hurt/e2").locator("[name=amount]")).to_have_value("")
    gm.keyboard.press("Escape")
    select(gm, "e1")
    press(gm, "HP・状態", "ダメージを与える")
    expect(one.locator(".log")).to_contain_text("12点の［火］ダメージ")
    expect(amount).to_have_value("")


def test_two_players_type_at_once_and_lose_nothing(server, visit, table):
    pages = [visit(server.link(table, player(name))) for name in heroes(table)[:2]]
    buttons = []
    for page, stance in zip(pages, ("盾を構える", "弓を引く"), strict=True):
        press(page, "構え・判定など")
        buttons.append(fill(page, "set_stance", text=stance))
    buttons[0].click()
    expect(pages[1].locator(".r-stance", has_text="盾を構える")).to_have_count(1)
    buttons[1].click()
    expect(pages[0].locator(".r-stance", has_text="弓を引く")).to_have_count(1)


@pytest.mark.slow
def test_the_gms_form_stays_with_its_creature_when_the_turn_passes(server, visit, table):
    gm = visit(server.link(table))
    press(gm, "構え・判定など")
    fill(gm, "set_stance", text="盾を構える")
    table.do("end")
    expect(form(gm, "act")).to_have_count(0)
    submit(gm, "set_stance")
    assert creature(table, heroes(table)[0]).stance == "盾を構える"


def impatiently(control):
    """Double-click, and then click again as one does when nothing seems to happen."""
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    control.page.mouse.dblclick(*middle)
    control.page.mouse.click(*middle)


@pytest.mark.slow
def test_an_impatient_press_on_a_slow_line_acts_once(server, network, visit, table):
    gm = visit(network.link(server.link(table)))
    press(gm, "敵を出す", "自作")
    network.round_trip = 0.3
    impatiently(fill(gm, "bring_on", name="狼"))
    expect(gm.locator("dialog")).to_have_count(0)
    press(gm, "構え・判定など")
    impatiently(fill(gm, "check"))
    expect(gm.locator("dialog")).to_have_count(0)
    select(gm, "e1")
    press(gm, "HP・状態")
    impatiently(fill(gm, "hurt/e1", amount="5"))
    expect(form(gm, "hurt/e1").locator("[name=amount]")).to_have_value("")
    impatiently(button(gm, "伏せ"))
    expect(button(gm, "伏せ")).to_have_attribute("aria-pressed", "true")
    expect(gm.locator("[aria-busy]")).to_have_count(0)

    assert (len(table.state["creatures"]), len(table.rolls("check")), creature(table, "e1").hp) == (7, 1, 35)
    assert table.log().count("［伏せ］") == 1


@pytest.mark.slow
def test_unconsciousness_cannot_be_turned_off_at_0_hp(server, visit, table):
    gm = visit(server.link(table.do("set p2 hp 0")))
    select(gm, heroes(table)[1])
    press(gm, "HP・状態")
    expect(button(gm, "気絶")).to_be_disabled()
    fill(gm, "heal/p2", amount="1d1 + 2").click()
    expect(button(gm, "気絶")).to_have_attribute("aria-pressed", "false")
    assert creature(table, heroes(table)[1]).hp == 3
