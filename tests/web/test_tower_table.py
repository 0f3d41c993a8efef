"""A GM and two players, each in a browser of their own, climb the tower by clicking."""

import os
import shutil
import socket
import subprocess

import pytest
from browsing import caught_up
from playwright.sync_api import expect
from serving import token_for
from tables import player
from tower.scripts import QUIET, dummies

from tansaku._engine.seats import LEADER, ONLOOKER

NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
  access_log off;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
  server {{
    listen 127.0.0.1:{front};
    location /tansaku/ {{
      proxy_pass http://127.0.0.1:{back}/;
      proxy_http_version 1.1;
      proxy_set_header Host $http_host;
      proxy_set_header Upgrade $http_upgrade;
      proxy_set_header Connection upgrade;
    }}
  }}
}}
"""


def command(page, line):
    box = page.locator(".talk [name=text]")
    box.fill(f"/{line}")
    box.press("Enter")
    expect(page.locator(".talk:not(:has(.outbox)) [name=text]")).to_have_value("")


def rig(gm, table, script):
    """Through a process of its own, as from a terminal. The GM's page must catch up before it is clicked."""
    table.do(script)
    caught_up(gm, table)


def option(page, option_id):
    return page.locator(f".dock [data-option='{option_id}']").first


def climb_together(table, gm, mina, lucia):
    rig(gm, table, "rig area_count 1 1; rig event 1; rig encounter 3 3; rig count 2")
    expect(mina.locator(".next-step")).to_have_count(0)
    gm.locator(".next-step").click()
    option(mina, "quick").click()
    expect(lucia.locator(".remainder")).to_have_text("残り 20")
    mina.get_by_label("ミナ HP +").click()
    expect(lucia.locator(".remainder")).to_have_text("残り 19")
    expect(mina.get_by_label("ルチア MP +")).to_have_count(0)
    expect(option(lucia, "confirm")).to_be_disabled()
    lucia.reload()
    lucia.get_by_label("ルチア MP 残り").click()
    expect(gm.locator(".remainder")).to_have_text("1 払いすぎ")
    caught_up(mina, table, player("ミナ"))
    option(mina, "confirm").click()
    expect(lucia.locator(".waiting")).to_contain_text("ガルド")
    assert (table.state["party"]["ミナ"]["hp"], table.state["party"]["ルチア"]["mp"]) == (55, 56)

    rig(gm, table, "rig intrusion 1 1")
    option(gm, "0").click()
    option(gm, "keep").click()
    expect(lucia.locator(".arrival.foe")).to_contain_text("暴食の血虎")
    expect(mina.locator("[data-fighter='e1']")).to_contain_text("213/213")
    rig(
        gm, table, "rig hit 3 3; rig evade 1 2; rig evade 6 6 6; rig evade 1 2; rig evade 1 2; rig damage 1 1"
    )
    gm.get_by_role("button", name="範囲攻撃 エンゲージ").click()
    expect(mina.locator("[data-prompt='fate'] .asked")).to_have_count(1)
    option(lucia, "0").click()
    option(mina, "0").click()
    expect(gm.locator("[data-prompt='fate'] .asked")).to_have_count(2)
    gm.locator("[data-key='all']").click()
    expect(gm.locator("[data-prompt='reroll']")).to_be_visible()
    assert table.rolls("evade", "who") == ["ガルド", "ミナ", "ルチア", "セト"]


@pytest.mark.slow
def test_a_gm_and_two_players_climb(serve, visit, start_table):
    server, table = serve(), start_table("tower")
    gm = visit(server.link(table))
    mina, lucia = (
        visit(server.link(table, player("ミナ")), "phone"),
        visit(server.link(table, player("ルチア"))),
    )
    climb_together(table, gm, mina, lucia)

    rig(gm, table, "delegate ガルド セト; ask all never; ask all reactions off")
    caught_up(mina, table, player("ミナ"))
    mina.locator(".dock [data-power='attack']").click()
    expect(lucia.locator(".entries")).to_contain_text("ミナの攻撃")
    server.restart()
    command(gm, "win")
    expect(mina.locator(".scene")).to_contain_text("1階")
    caught_up(gm, table)
    gm.get_by_role("button", name="街へ帰る").click()
    gm.locator("dialog .destroy").click()
    expect(mina.locator(".xp-total b")).to_have_text(str(5 + (10 + 15) // 4))

    mina.locator(".packs").click()
    mina.get_by_role("button", name="装備", exact=True).click()
    expect(lucia.locator(".entries")).to_contain_text("ミナの武器に暴食の血牙")
    lucia.locator("[data-door='tavern']").click()
    lucia.get_by_role("button", name="受ける").first.click()
    expect(gm.locator(".packs")).to_contain_text("依頼 0/1")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.mark.slow
def test_the_same_climb_behind_nginx(serve, visit, start_table, tmp_path):
    if not (nginx := shutil.which("nginx")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not on PATH")
    front = free_port()
    public = f"http://tansaku.localhost:{front}/tansaku"  # Chromium takes *.localhost for loopback
    server = serve("--public-url", public)
    (tmp_path / "nginx.conf").write_text(NGINX.format(front=front, back=server.port))
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
        try:
            table = start_table("tower")
            gm = visit(f"{public}/seat/{token_for(table)}")
            gm.get_by_role("button", name="招待").click()
            links = [gm.locator(f"[data-seat='{name}'] input").input_value() for name in ("ミナ", "ルチア")]
            assert all(link.startswith(f"{public}/seat/") for link in links)
            gm.keyboard.press("Escape")
            climb_together(table, gm, visit(links[0], "phone"), visit(links[1]))
        finally:
            proxy.terminate()


def test_names_and_chat_stay_text(server, visit, tower, tmp_path):
    markup = "<script>document.title='x'</script><img/src=x>"
    sheet = tmp_path / "party.csv"
    sheet.write_text("名前,レベル,HP\n<b>甲</b>,1,30\n", "utf-8")
    table = tower(name=markup, party=[sheet], guild=markup)
    table.do(f"say {markup}; give {markup}; request {markup} 1 1; rig event 3; next")
    table.do(f"enemy add {markup} 1; effect p1 {markup} hit 1; fight event")
    page = visit(server.link(table))
    expect(page.locator("[data-fighter='e1']")).to_contain_text(markup)
    page.locator(".packs").click()
    expect(page.locator("dialog")).to_contain_text(markup)
    expect(page.locator(".entry[data-kind='chat.said']")).to_contain_text(markup)
    expect(page.locator("h1")).to_have_text(markup)
    assert page.locator("body script, body img[src='x'], .who b b").count() == 0


def test_the_enter_that_confirms_an_ime_conversion_does_not_send(server, visit, tower):
    table = tower()
    page = visit(server.link(table, player("アリス")))
    box = page.locator(".talk [name=text]")
    box.fill("こんにちは")
    box.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    box.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    box.fill("２Ｄ６＋{感知}")
    box.press("Enter")
    expect(page.locator(".entries")).to_contain_text("アリス：(2D6+6)")
    assert "こんにちは" not in table.log()


def test_an_entry_is_copied_even_without_the_clipboard_api(server, visit, tower):
    table = tower().do("rig event 4; rig prize 6; rig trap 1; next")
    page = visit(server.link(table))
    page.evaluate("""() => {
        Object.defineProperty(navigator, "clipboard", {value: undefined});
        document.addEventListener("copy", () => (window.copied = document.activeElement.value));
    }""")
    page.locator(".entries .entry", has_text="イベント決定チャート").locator(".copy").click()
    assert page.evaluate("window.copied").startswith("イベント決定チャート (1D6) ＞ 4")
    expect(page.locator(".entries .entry", has_text="罠の有無").locator(".copy")).to_have_count(0)


def test_a_doubled_click_takes_one_step(server, visit, tower):
    table = tower().do("rig event 3; rig event 3")
    page = visit(server.link(table, LEADER))
    page.locator(".next-step").evaluate("button => { button.click(); button.click(); }")
    expect(page.locator(".scene")).to_contain_text("エリア 1/")
    assert table.state["area"] == 1


def test_the_gm_sees_the_table_as_a_player_does(server, visit, tower):
    page = visit(server.link(tower().do("rig event 4; rig prize 6; next")), locale="en-GB")
    expect(page.locator(".entries .secret")).not_to_have_count(0)
    page.get_by_role("button", name="GM tools").click()
    page.locator("dialog").get_by_role("button", name="ボリス").click()
    expect(page.locator(".entries .secret")).to_have_count(0)


def test_a_spectator_has_no_buttons_and_nothing_is_wider_than_a_phone(server, visit, tower):
    table = tower().do("rig event 1; rig encounter 4 4; next")
    page = visit(server.link(table, ONLOOKER), "phone")
    expect(page.locator("[data-prompt='encounter']")).to_be_visible()
    expect(page.locator(".dock button")).to_have_count(0)
    assert page.evaluate(
        "[...document.querySelectorAll('html, .board, .dock')].every(e => e.scrollWidth <= innerWidth)"
    )


def test_the_second_half_of_a_double_click_does_not_take_the_next_step(server, visit, tower):
    table = tower().do(f"{QUIET}; rig event 3; rig event 3")
    page = visit(server.link(table))
    page.locator(".next-step").hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(page.locator(".scene")).to_contain_text("エリア 2/")
    command(page, "say 以上")  # by now, a line sent by the second click would have been played
    assert table.state["area"] == 2


def test_a_narrated_event_is_played_out_at_a_click_and_marked_as_ours(server, visit, tower):
    page = visit(server.link(tower().do("rig event 2; rig random 5 6; next")))
    page.get_by_role("button", name="イベントの続きを遊ぶ").click()
    expect(page.locator("[data-prompt='click'] h2")).to_contain_text("［補完］")


def test_a_phone_shows_the_partys_hp_however_many_enemies_there_are(server, visit, tower):
    table = tower().do(f"{QUIET}; {dummies(count=11)}; set ダン hp 7")
    page = visit(server.link(table, player("アリス")), "phone")
    health = page.locator(".dock").get_by_role("meter", name="ダン")
    expect(health).to_be_in_viewport(ratio=1)
    expect(health).to_have_attribute("aria-valuenow", "7")
    expect(page.locator(".dock [data-line='auto']")).to_contain_text("スキル抜き")


def test_the_gm_hands_over_all_the_enemies_turns_at_a_click(server, visit, tower):
    table = tower("enemy_turns=gm").do(f"{QUIET}; {dummies(1, 3, 'initiative 99 damage 2D')}")
    page = visit(server.link(table))
    page.get_by_role("button", name="敵の手番をずっと自動にする").click()
    expect(page.locator(".dock h2")).to_have_text("アリスの手番")


def test_the_gm_applies_a_rulebook_skill_without_working_out_the_defence(server, visit, tower):
    page = visit(server.link(tower().do(f"{QUIET}; {dummies()}")))
    page.locator("[data-key='card/e1']").click()
    form = page.locator("[data-form='damage/e1']")
    form.get_by_label("点数かダイス").fill("30")
    form.get_by_label("種別").select_option("magic")
    form.get_by_role("button").click()
    expect(page.locator("[data-fighter='e1']")).to_contain_text(f"{100 - (30 - 3)}/100")


def test_a_click_counts_while_the_reply_to_the_last_one_is_still_on_its_way(server, visit, tower):
    page = visit(server.link(tower().do(f"{QUIET}; rig event 3; rig event 3")))
    expect(page.locator(".next-step")).to_be_visible()
    page.evaluate(
        "() => { const send = fetch; window.fetch = (...all) => (send(...all), new Promise(() => {})); }"
    )
    for area in (2, 3):
        page.locator(".next-step").click()
        expect(page.locator(".scene")).to_contain_text(f"エリア {area}/")
