"""Discord beside the browser: the lobby's settings, and whole sessions with seats in both."""

import os
from collections import Counter
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from browsing import caught_up
from playwright.sync_api import expect
from rounds.scripts import ALICE, ALICE_FIRST, BORIS, CHLOE, IN_ORDER
from simulated_discord import TOKEN, labels_of
from tables import PARTIES, player
from webhook_stand_in import SECRET, StandIn, eventually

from tansaku._formats.files.text_files import Upload
from tansaku._store.saves import Saves
from tansaku._tables.transfers import take_in

CELLAR = "\n".join(
    ["#" * 16, *["#.......#......#"] * 2, "#..o....+...~~.#", *["#.......#...~~.#"] * 2, "#" * 16]
)


@pytest.fixture
def world(server, open_world):
    return open_world(server=server)


@pytest.fixture
def look(world, browser):
    """With TANSAKU_SCREENSHOTS set, `look(user, name)` saves their view in simcord's preview."""

    def save(user, name, width=430):
        if not (folder := os.environ.get("TANSAKU_SCREENSHOTS")):
            return
        preview = world.call(
            world.env.preview, world.channel, viewers=[user.actor], layout="channel", locale="ja"
        )
        world.run(preview.__aenter__())
        with closing(browser.new_context(viewport={"width": width, "height": 1_300})) as context:
            page = context.new_page()
            page.goto(preview.url)
            page.wait_for_timeout(3_000)
            page.screenshot(path=Path(folder) / f"discord-{name}.png")
        world.run(preview.__aexit__(None, None, None))

    return save


def in_browser(user, visit):
    return visit(user.slash("table link").rpartition("<")[2].strip(">"), "phone")


def exported(gm, world, table):
    """Return the table that the GM's export opens as."""
    [whole] = gm.completions("tansaku", "table export", "what")
    gm.slash("table export", what=whole["value"])
    take_in(Saves(table.database), Upload("卓.tansaku", world.file_of(gm.replies()[-1])), "写し")
    return type(table)(table.database, table.game, "写し")


@pytest.fixture
def same_dice(monkeypatch):
    monkeypatch.setattr("tansaku._tables.opening.secrets", SimpleNamespace(token_hex=lambda _: "4"))


def act_in_browser(page, table, seat):
    """Pass the turn, or give the answer that does least."""
    caught_up(page, table, seat)
    stamp, prompt = table.client().stamp(), table.client(seat).prompt()
    label = (
        (next((one for one in prompt.options if one.id == prompt.default), None) or prompt.options[-1]).label
        if prompt
        else "パス"
    )
    page.locator(".dock").get_by_role("button", name=label).first.click()
    eventually(lambda: table.client().stamp() != stamp)


@pytest.mark.slow
def test_a_gm_and_three_players_climb_a_floor(world, visit, look, same_dice):
    gm = world.user("gm")
    users = {name: world.user(f"pl-{number}") for number, name in enumerate(("千鳥", "灯里", "巌丸"))}
    gm.slash("table new", game="tower", language="ja")
    for name, user in users.items():
        user.slash(
            "table bring", sheet=(f"{name}.txt", (PARTIES / "own_skills" / f"{name}.txt").read_bytes())
        )
        gm.press("承認する")
    look(gm, "gathered")
    page, table, acted = in_browser(users["巌丸"], visit), world.table(), Counter()
    gm.play("出目指定 イベント決定チャート 1")
    while (state := table.state)["floor"] == 1:
        prompt, turn, before = (
            table.client().prompt(),
            (state["combat"] or {}).get("turn"),
            table.client().stamp(),
        )
        who = next((name for name in (prompt.who if prompt else [turn]) if name in users), None)
        user, card = users.get(who, gm), [one for one in world.messages() if one.components][-1]
        if who == "巌丸":
            act_in_browser(page, table, player(who))
            world.settle()
        elif prompt and prompt.id == "encounter":
            look(user, "encounter")
            user.press("簡易戦闘" if acted["turn"] else "通常戦闘", card)
        elif prompt or not turn:
            user.press(labels_of(card)[0], card)
        else:
            user.press("自分の手")
            if who and not acted["turn"]:
                look(user, "tower-turn")
            user.press(labels_of(user.replies()[-1])[0], user.replies()[-1])
            acted["turn"] += bool(who)
        acted[who] += 1
        assert table.client().stamp() != before, (who, prompt)
        assert acted.total() < 600
    assert all(acted[key] for key in ("turn", None, *users))
    look(gm, "second-floor")
    posted = world.text()
    assert [
        entry.text for entry in table.client(player("巌丸")).log() if entry.roll and entry.text not in posted
    ] == []
    assert exported(gm, world, table).log() == table.log()


@pytest.mark.slow
def test_a_gm_and_three_players_are_stalked_in_the_dark(world, visit, look, same_dice):
    gm, party = world.user("gm"), ("party.csv", (PARTIES / "casters.csv").read_bytes())
    gm.slash("table new", game="rounds", language="ja", party=party, map=("cellar.txt", CELLAR.encode()))
    alice, boris, chloe = (
        world.user(f"pl-{n}").take(name, gm) for n, name in enumerate((ALICE, BORIS, CHLOE))
    )
    page, table = in_browser(chloe, visit), world.table()
    for line in (
        "明るさ 暗闇",
        "おまかせ ダン",
        "期限 24時間",
        "配置 p1 2,2",
        "配置 p2 1,3",
        "配置 p3 2,4",
        "配置 p4 1,5",
    ):
        assert "⚠" not in gm.play(line)
    gm.play("creature 影猫 12 9 attack +4 damage 1d4 darkvision 60 passive_stealth 19 at 13,2")
    boris.play("松明 ボリス")
    for line in IN_ORDER.split(";")[:-1]:
        gm.play(line)
    gm.press("探検ラウンド")
    assert world.pinged()[-1] == "pl-0"
    boris.press("自分の手")
    boris.press("予約")
    boris.fill("移動 5,3\n探す")

    alice.press("自分の手")
    look(alice, "rounds-turn")
    alice.press("移動 …")
    alice.fill("移動 7,3")
    alice.press("扉")
    posted = world.text()
    for line in ("裏で e1 移動 10,3", "裏で e1 探す"):
        assert "⚠" not in gm.play(line)
    assert world.text() == posted
    gm.play()
    look(gm, "rounds-gm", 900)
    alice.press("アリスの手番を終える")
    assert (table.state["creatures"][BORIS]["at"], world.pinged()[-1]) == ([5, 3], "pl-2")

    caught_up(page, table, player(CHLOE))
    page.locator(".dock").get_by_role("button", name="手番").last.click()
    eventually(lambda: table.state["turn"] is None)
    world.settle()
    gm.play("出目指定 イニシアチブ 20")
    gm.press("探検ラウンド")
    assert "⚠" not in gm.play("rig perception 20")
    assert "影猫" in alice.play("探す 積極的")
    look(alice, "rounds-found")
    assert "影猫" not in world.text() + boris.direct_text() + page.content()
    alice.play("知らせる")
    expect(page.locator(".board")).to_contain_text("影猫")
    alice.play("手番終了")
    look(boris, "rounds-told")
    assert exported(gm, world, table).log() == table.log()


def test_the_lobby_takes_the_token_and_gives_the_invitation(server, visit, check_screen, world):
    world.run(world.site.bot.use_token(None))
    page = visit(server.host_link)
    page.get_by_role("button", name="ボットを用意する").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("ボットのトークン").fill("1234567890")
    dialog.get_by_role("button", name="接続する").click()
    expect(dialog.get_by_role("alert")).to_contain_text("Reset Token")
    dialog.get_by_label("ボットのトークン").fill(TOKEN)
    dialog.get_by_role("button", name="接続する").click()
    assert "discord.com/oauth2/authorize" in dialog.get_by_role(
        "link", name="サーバーに招待する"
    ).get_attribute("href")
    expect(dialog).to_contain_text("Public Bot がオンです")
    check_screen(page, "lobby-bot")
    kept = page.evaluate("JSON.stringify([{...sessionStorage}, {...localStorage}])")
    assert TOKEN not in kept + page.content() + server.call(server.host_token, "lobby/discord").text


def test_the_lobbys_code_brings_its_table_to_a_channel(server, visit, start_table, world):
    start_table("rounds", "地下室", party=[PARTIES / "rounds.csv"])
    page = visit(server.host_link)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.locator(".saved").get_by_role("button", name="Discord").click()
    page.get_by_role("button", name="コードをコピー").click()
    expect(page.get_by_text("コードをコピーしました")).to_be_visible()
    world.user("gm").slash("table open", code=page.evaluate("navigator.clipboard.readText()"), language="ja")
    expect(page.get_by_role("dialog")).to_contain_text("チャンネルにつながっています")
    assert world.saved() == ("rounds", "地下室")


def test_the_lobby_sets_a_webhook_and_shows_that_it_was_deleted(server, visit, check_screen, start_table):
    table = start_table("rounds", "地下室", party=[PARTIES / "rounds.csv"])
    page = visit(server.host_link)
    page.locator(".saved").get_by_role("button", name="Discord").click()
    dialog = page.get_by_role("dialog")
    with closing(StandIn()) as hook:
        dialog.get_by_label("ウェブフックのURL").fill(hook.url)
        dialog.get_by_label(ALICE).fill("１１１")
        dialog.get_by_role("button", name="保存する").click()
        hook.until("ここに投稿します")
        table.do(ALICE_FIRST)
        assert hook.until("の手番です")["allowed_mentions"]["users"] == ["111"]
        hook.usual = (404, {}, {})
        table.do("end")
        expect(dialog).to_contain_text("ウェブフックが削除された")
    check_screen(page, "lobby-webhook")
    page.reload()
    expect(page.locator(".saved")).to_contain_text("ウェブフックが削除された")
    assert SECRET not in page.content() + page.evaluate("JSON.stringify({...sessionStorage})")
