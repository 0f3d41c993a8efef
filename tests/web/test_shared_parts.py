"""What the shared form, button and dialog promise, and the dialogs that every table has."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect
from screens import ids_on, serious_violations
from serving import Seated
from tables import player

from web.lobby_steps import press

pytestmark = pytest.mark.slow

ALICE = player("アリス")


def lines_played(table):
    return table.table.journal.field("head")


def test_a_form_outlasts_an_update_escape_a_reload_and_the_other_language(server, visit, tower):
    table = tower()
    page = visit(server.link(table))
    press(page, "GMツール")
    form = page.locator("[data-form=rig]")
    form.locator("select").select_option("event")
    form.locator("input").fill("３")
    Seated(server, table, ALICE).do("say まだ？")
    expect(page.locator(".entries")).to_contain_text("まだ？")
    expect(form.locator("input")).to_be_focused()
    page.keyboard.press("Escape")
    press(page, "メニュー")
    press(page, "English")
    press(page, "GM tools")
    expect(form.locator("select")).to_have_value("event")
    press(form, "Rig it")
    expect(form.locator("input")).to_have_value("")
    assert table.do("next").rolls("event") == [3]


def test_presses_while_a_request_is_on_its_way_do_nothing(server, network, visit, tower):
    table = tower().do("set gold 1; set gold 2; set gold 3")
    page = visit(network.link(server.link(table)))
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request))
    page.get_by_role("button", name="取り消し").focus()
    network.round_trip = 0.6
    for _ in range(3):
        page.keyboard.press("Enter")
    expect(page.locator(".entries")).to_contain_text("取り消")
    assert (len(sent), table.state["gold"]) == (1, 2)


@pytest.mark.parametrize("how", ["double click", "double tap", "held Enter"])
def test_a_repeated_press_is_dropped_even_when_the_first_is_done(server, visit, tower, how):
    page = visit(server.link(tower()), "phone")
    button = page.get_by_role("button", name="メニュー")
    button.click()
    theme = page.get_by_role("button", name="ライト／ダーク")
    if how == "double click":
        theme.dblclick()
    elif how == "double tap":  # as Safari tells of it: two first clicks
        theme.evaluate("""(button) => [0, 3].forEach((clientX) => {
          button.dispatchEvent(new PointerEvent("pointerdown", { pointerType: "touch", bubbles: true }));
          button.dispatchEvent(new MouseEvent("click", { detail: 1, clientX, bubbles: true }));
        })""")
    else:
        theme.focus()
        page.keyboard.down("Enter")
        page.keyboard.down("Enter")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")


def test_a_double_click_on_what_opens_a_dialog_leaves_it_open(server, visit, tower):
    page = visit(server.link(tower()))
    page.get_by_role("button", name="メニュー").dblclick(delay=30)
    expect(page.locator("dialog .command").first).to_be_visible()
    page.mouse.click(5, 5)
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.get_by_role("button", name="メニュー")).to_be_focused()


def test_switches_show_their_present_values_and_only_the_gm_changes_them(server, visit, tower):
    table = tower()
    gm, alice = visit(server.link(table)), visit(server.link(table, ALICE))
    for page in (gm, alice):
        press(page, "メニュー")
        press(page, "ルール設定")
    named = {one.key: one for one in table.client().switches()}
    row = alice.locator("dialog li", has_text=named["odds"].name)
    on, off = (choice.name for choice in named["odds"].choices)
    expect(row.locator("> b")).to_have_text(on)
    gm.locator("[name=odds]").select_option(label=off)
    table.do("rule halves=up")
    expect(gm.locator("[name=halves]")).to_have_value("up")
    before = lines_played(table)
    press(gm, "変更")
    expect(row.locator("> b")).to_have_text(off)
    assert (lines_played(table) - before, alice.locator("dialog select").count()) == (1, 0)


def test_a_control_does_not_snap_back_when_its_reply_comes_before_its_frame(server, visit, tower):
    page = visit(server.link(tower(), ALICE))
    page.add_init_script("""{
      const Socket = WebSocket;
      window.WebSocket = function (address) {
        const socket = new Socket(address);
        socket.addEventListener("message", (event) => {
          if (!window.holding) return;
          event.stopImmediatePropagation();
          window.release = () => socket.onmessage(event);
        });
        return socket;
      };
    }""")
    page.reload()
    press(page, "メニュー")
    page.evaluate("window.holding = true")
    with page.expect_response("**/table/lines*") as reply:
        page.get_by_label("おまかせ", exact=True).click()
    reply.value.finished()
    page.wait_for_function("() => window.release")
    assert page.get_by_label("おまかせ", exact=True).is_checked()
    page.evaluate("release()")
    expect(page.locator("[data-fighter='アリス']")).to_contain_text("おまかせ")


def test_a_portrait_reaches_every_seat_and_can_be_taken_away(server, visit, tower):
    table, picture = tower(), io.BytesIO()
    Image.new("RGB", (600, 900), "teal").save(picture, "JPEG")
    gm, alice = visit(server.link(table)), visit(server.link(table, ALICE), "small")
    press(alice, "メニュー")
    chooser = alice.locator("dialog input[type=file]")
    chooser.set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": b"not a picture"})
    expect(alice.locator(".toast.refusal")).to_be_visible()
    chooser.set_input_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": picture.getvalue()})
    expect(gm.locator("[data-fighter='アリス'] img")).to_have_js_property("naturalWidth", 256)
    press(alice, "顔画像を外す")
    expect(gm.locator(".board .face img")).to_have_count(0)


def test_only_the_hosts_browser_has_the_way_back_to_the_lobby(server, visit, tower):
    link = server.link(tower())
    guest, host = visit(link), visit(server.host_link)
    expect(host.locator(".saved")).to_be_visible()
    host.goto(link)
    host.get_by_role("link", name="ロビー").click()
    expect(host).to_have_url(server.host_link)
    expect(guest.locator(".bar")).to_be_visible()
    assert server.host_token not in guest.content()


def test_the_log_stays_where_it_is_being_read(server, visit, tower):
    table = tower().do("; ".join(f"say 第{number}声" for number in range(80)))
    page = visit(server.link(table, ALICE))
    press(page, "もっと前を見る")
    reading = page.locator(".entries .entry", has_text="第30声")
    expect(page.locator(".entries [data-kind^='chat.']")).to_have_count(80)
    expect(reading).to_be_in_viewport()
    table.do("say 新しい")
    expect(page.locator(".entries")).to_contain_text("新しい")
    expect(reading).to_be_in_viewport()


def test_names_that_begin_alike_get_different_initials(server, visit, tower):
    page = visit(server.link(tower()))
    script = "async (names) => { const { initials } = await import('../static/ui/initials.js'); "
    script += "return names.map((name) => initials(name, names)); }"
    assert page.evaluate(script, ["アリス", "アレン", "ダン"]) == ["アリ", "アレ", "ダ"]
    assert len(set(page.evaluate(script, ["アリス", "アイス", "アリン", "アイン", "ア"]))) == 5


def test_the_checks_of_a_screen_can_fail(server, visit, tower):
    page = visit(server.link(tower()))
    page.locator(".board").evaluate("""(board) => board.append(
      "設定は enemy_turns=gm です", Object.assign(document.createElement("button"), { id: "nameless" }))""")
    assert any("enemy_turns" in found for found in ids_on(page))
    assert any("#nameless" in violation for violation in serious_violations(page))
