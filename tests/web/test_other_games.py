"""Games from other packages in the browser: Night Market, which has no pages, and one with a few."""

import json
import re

import pytest
from packages import register, with_the_example
from playwright.sync_api import expect
from serving import Server, frames_in

from web.lobby_steps import press

FOX, TANUKI, CAT = "キツネ", "タヌキ", "ネコ"

# Night Market again, with options that no wording names, a few pages, and no simulation.
STALL = {
    "stall/__init__.py": """
from dataclasses import replace
from pathlib import Path

import night_market
from tansaku.sdk import GameOption


def start(setup):
    made = night_market.start(setup)
    made.state.coins = {setup.options["sign"]: 1, setup.options["goods"].data.decode(): 2}
    return made


GAME = replace(
    night_market.GAME,
    id="my-stall",
    options=[GameOption("sign", "text"), GameOption("goods", "file", words=("fruit",))],
    start=start,
    outcome=None,
    pages=Path(__file__).parent / "pages",
)
""",
    "stall/pages/lobby.js": "export const TableStatus = ({ table }) => `${table.characters.length} stalls`;",
    "stall/pages/board.css": ".stall { color: rgb(1, 2, 3); }",
    "stall/pages/board.js": """
import { html } from "../ui/html.js";
export const Board = ({ frame }) => html`<p class="stall">${frame.characters.join(" & ")}</p>`;
""",
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A process of its own, since games are looked for once. The tests share it, each at its own table."""
    folder = tmp_path_factory.mktemp("packages")
    register(folder, "stall", {"my-stall": "stall:GAME"})
    for name, text in STALL.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    started = Server(PYTHONPATH=with_the_example(folder), TANSAKU_HOME=str(tmp_path_factory.mktemp("home")))
    yield started
    started.stop()


class Market:
    """A new table of Night Market, at which the traders will glimpse these dice."""

    def __init__(self, server, *dice):
        made = server.call(server.host_token, "lobby/tables", {"game": "market", "seat": "gm"}).json()
        self.server, self.link = server, f"{server.root}/{made['path']}"
        self.links = {one["character"]: one["url"] for one in self.call(self.link, "/links").json()}
        self.do(*(f"rig glimpse {die}" for die in dice))

    def call(self, link, path="", body=None):
        return self.server.call(link.rpartition("/")[2], f"table{path}", body).raise_for_status()

    def do(self, *lines):
        for line in lines:
            self.call(self.link, "/lines", {"line": line})


def dice_on(page):
    return page.locator(".plain-panel td:nth-child(3)")


def test_a_game_with_no_pages_is_set_up_and_played(server, visit):
    page = visit(server.host_link)
    expect(page.locator(".game h3")).to_have_text(["天塔", "夜市", "夜市", "標準フォーマットⅠ"])
    card = page.locator(".game[data-game=market]")
    assert card.locator("img").evaluate("img => img.decode().then(() => img.src)").endswith("/neutral.svg")
    card.get_by_role("link", name="卓を立てる").click()
    expect(page.locator(".step h2")).to_have_text(["遊び方", "舞台", "ルール"])
    expect(page.locator(".party, .packs")).to_have_count(0)
    page.get_by_role("radio", name="GMをする").check()
    page.get_by_label("商人の人数").fill("2")
    page.get_by_label("競りにかける箱の数").select_option("5")
    press(page, "この卓で始める")

    press(page, "次の箱を競りにかける")
    expect(page.locator("h1")).to_contain_text("夜市-")
    expect(page.locator(".plain-characters b")).to_have_text([FOX, TANUKI])
    expect(page.locator(".dock h2")).to_have_text("キツネの手番")
    moves = ["1枚で入札", "2枚で入札", "5枚で入札", "この箱の競りから降りる"]
    expect(page.locator(".dock .option > span")).to_have_text(moves)
    page.locator("[data-key='bid 2']").click()
    expect(page.locator(".plain-panel")).to_contain_text("0/5　いまの値 2")
    expect(page.locator(".plain-characters [aria-current]")).to_have_text(TANUKI)


def test_a_player_is_given_nothing_of_anothers_die(server):
    def all_shown(market):
        market.do("offer", "bid 2", "undo")
        fox = market.links[FOX]
        frame = market.call(fox).json() | {"table": "", "stamp": ""}
        shown = [frame, market.call(fox, "/log").json(), market.call(fox, "/moves").json()]
        shown += [market.call(fox, "/lines", {"line": line}).json() for line in ("status", "help", "log 99")]
        # A move's id differs by table, and this server's process has a real clock.
        return re.sub(r'"id": "[0-9a-f]{18}"|"time": "[^"]+"', "", json.dumps(shown))

    one, twin, other = (all_shown(Market(server, *dice)) for dice in ((3, 1, 2), (3, 6, 5), (4, 1, 2)))
    assert one == twin != other


def test_a_game_with_no_pages_exports_its_log_and_its_table(server, visit):
    market = Market(server, 3, 1, 2)
    market.do("offer")
    page = visit(market.link)
    press(page, "書き出し")
    expect(page.locator(".offers li")).to_have_count(2)
    with page.expect_download() as download:
        press(page, "ログ：テキスト")
    text = download.value.path().read_text("utf-8")
    assert "1つめの箱" in text and "のぞき見" not in text


@pytest.mark.slow
def test_a_gm_and_two_players_play_night_market(server, visit):
    market = Market(server, 6, 1, 4)
    gm = visit(market.link)
    press(gm, "招待")
    links = [gm.locator(f"[data-seat={name}] input").input_value() for name in (FOX, TANUKI)]
    gm.keyboard.press("Escape")
    fox, tanuki = (visit(link, "phone") for link in links)
    pushed = []
    fox.on(
        "websocket", lambda socket: socket.on("framereceived", lambda text: pushed.append(json.loads(text)))
    )
    fox.reload()

    press(tanuki, "次の箱を競りにかける")
    for page, dice in ((gm, "614"), (fox, "6??"), (tanuki, "?1?")):
        expect(dice_on(page)).to_have_text(list(dice))
        expect(page.locator(".entries .roll-line")).to_have_count(len(dice.replace("?", "")))
    expect(fox.locator(".dock h2")).to_have_text("あなたの手番です")
    expect(tanuki.locator(".dock")).to_have_text("キツネの手番を待っています")
    fox.locator("[data-key='bid 1']").click()
    expect(tanuki.locator("[data-key='bid 2']")).to_be_visible()
    press(gm, "取り消し")
    fox.locator("[data-key='bid 5']").click()
    press(tanuki, "この箱の競りから降りる")
    expect(gm.locator(".dock h2")).to_have_text("ネコの手番")
    press(gm, "この箱の競りから降りる")
    expect(tanuki.locator(".dock .waiting")).to_have_text("キツネの返答を待っています")
    expect(fox.locator("[data-prompt=stakes]")).to_be_visible()
    updates = [message for message in pushed if message != {"heartbeat": True}]
    assert {name for frame in frames_in(updates) for name in frame["state"]["glimpses"]} == {FOX}
    assert {entry["roll"]["total"] for update in updates for entry in update["log"] if entry["roll"]} == {6}
    press(fox, "損も得も倍にする")
    expect(tanuki.locator(".plain-panel td:nth-child(2)")).to_have_text([str(30 + (11 - 5) * 2), "30", "30"])

    press(tanuki, "ログ・チャット")
    tanuki.locator(".talk [name=text]").fill("<b>やられた</b>")
    press(tanuki, "送信")
    expect(gm.locator(".entries")).to_contain_text("タヌキ：<b>やられた</b>")
    market.do(*["offer", "pass", "pass", "pass"] * 2)
    expect(fox.locator(".latest")).to_contain_text("勝者はキツネ")
    expect(fox.locator(".dock")).to_have_text("いまできることはありません。")
    assert fox.evaluate(
        "[...document.querySelectorAll('html, .board, .dock')].every(e => e.scrollWidth <= 390)"
    )


@pytest.mark.slow
def test_a_game_with_no_study_is_simulated_from_the_lobby(server, visit):
    page = visit(server.host_link, "phone")
    page.locator(".game[data-game=market]").get_by_role("link", name="ルールを試す").click()
    expect(page.locator(".step h2")).to_have_text(["条件", "ルール", "比べる", "回数"])
    expect(page.get_by_label("全員のレベル")).to_have_count(0)
    expect(page.get_by_label("比べる項目を追加").locator("option")).to_have_count(2)
    page.get_by_label("比べる項目を追加").select_option("boxes")
    page.get_by_label("商人の人数").fill("2")
    page.get_by_label("試行回数").fill("20")
    press(page, "試してみる")
    expect(page.locator(".results")).to_contain_text("最初の商人が勝つ", timeout=60_000)
    expect(page.locator(".results li", has_text=TANUKI)).not_to_contain_text(CAT)
    expect(page.locator(".results table").first.get_by_role("columnheader")).to_have_text(["3", "5"])


def test_a_game_gives_only_the_hooks_that_it_wants(server, visit):
    page = visit(f"{server.host_link}#new/my-stall")
    page.get_by_label("sign").fill("<b>屋台</b>")
    goods = {"name": "goods.txt", "mimeType": "text/plain", "buffer": "りんご飴".encode()}
    page.get_by_role("group", name="goods").locator("[type=file]").set_input_files(goods)
    expect(page.get_by_role("group", name="goods").get_by_role("status")).to_have_text("goods.txt")
    press(page, "この卓で始める")
    expect(page.locator(".stall")).to_have_text("<b>屋台</b> & りんご飴")
    expect(page.locator(".stall")).to_have_css("color", "rgb(1, 2, 3)")
    expect(page.locator(".dock .option")).to_have_text("次の箱を競りにかける")
    page.goto(server.host_link)
    expect(page.locator(".saved[data-game=my-stall]")).to_contain_text("2 stalls")
    expect(page.locator(".game[data-game=my-stall] a")).to_have_text(["卓を立てる"])


@pytest.mark.slow
def test_the_plain_table_is_a_sound_screen(server, visit, check_screen):
    market = Market(server)
    page = visit(market.link)
    page.locator(".plain-moves button").first.click()
    expect(page.locator(".plain-characters [aria-current]")).to_be_visible()
    check_screen(page, "plain")
