"""The limits in Discord's developer documentation, one test to each."""

import asyncio
import re
from contextlib import closing, suppress
from types import SimpleNamespace

import discord
import pytest
from rounds.scripts import ALICE, BORIS, IN_ORDER, MELEE
from simcord.components import walk_components
from simulated_discord import TOKEN, controls_of
from webhook_stand_in import StandIn

from tansaku._discord import relay, runner
from tansaku._discord.bot import visits
from tansaku._discord.bot.client import Bot
from tansaku._discord.outcomes import DELIVERED
from tansaku._store.channels import Channel, Post
from tansaku._web.listening import Address
from tansaku._web.site import Site
from tansaku._wording import Refusal

MESSAGES = "/channels/*/messages"
LONGEST = {"custom_id": 100, "placeholder": 100, "description": 100, "value": 100}


def units(text):
    return len(text.encode("utf-16-le")) // 2


def assert_within_limits(world):
    for request in world.env.http_requests:
        sent = request.json if isinstance(request.json, dict) else {}
        sent = sent.get("data") or sent
        assert units(sent.get("content") or "") <= 2_000
        assert len(sent.get("nonce") or "") <= 25
        rows = sent.get("components") or []
        assert len(rows) <= 5
        assert all(len(row.get("components", ())) <= 5 for row in rows)
        ids = [part["custom_id"] for part in walk_components(rows) if "custom_id" in part]
        assert len(ids) == len(set(ids))
        for part in walk_components(rows):
            assert units(part.get("label") or "") <= (80 if part["type"] == 2 else 45)
            options = part.get("options", ())
            assert len(options) <= 25
            assert all(units(option["label"]) <= 100 for option in options)
            for one in (part, *options):
                assert all(units(one.get(key) or "") <= most for key, most in LONGEST.items())


def test_long_steps_and_long_names_fit_messages_buttons_and_forms(world, seated):
    name = "🐉*" * 25
    gm, alice, _ = seated(script=MELEE.replace("鬼", name) + "; rig initiative 20; round")
    start = len(world.messages())
    alice.play("x100 20D10000")
    alice.play("「" + "*" * 1_990)
    gm.play("自動 ラウンド")
    gm.play("ヘルプ 全部")
    for _ in range(6):
        alice.play("「" + "あ" * 1_900)
    replies = len(gm.replies())
    assert "途中を省きました" in gm.play("ログ 5000")
    assert len(gm.replies()) == replies + 5
    gm.play("ラウンド")
    for user in (gm, alice):
        user.play()
        user.press("入力")
    assert len(world.messages()) > start + 5
    assert_within_limits(world)


@pytest.mark.slow
def test_every_one_of_hundreds_of_moves_can_be_reached_in_five_rows(world, seated):
    crowd = "; ".join(f"creature 的{number} 10 9 initiative -20" for number in range(55))
    _, alice, _ = seated("casters.csv", f"{crowd}; reveal all; {IN_ORDER}")
    alice.play()

    def entries():
        menus = [one for one in controls_of(alice.replies()[-1]) if isinstance(one, discord.SelectMenu)]
        return {option.label: option.value for menu in menus for option in menu.options}

    def on_every_page():
        found = entries()
        while (
            more := next((one for one in entries() if one.startswith("次のページへ")), "（1/")
        ) and "（1/" not in more:
            alice.press(more, alice.replies()[-1])
            found |= entries()
        return found

    offered = {one.custom_id.rpartition(":")[2] for one in controls_of(alice.replies()[-1])}
    for label, value in on_every_page().items():
        offered.add(value.removeprefix("move "))
        if label.endswith("▸"):
            alice.play()
            while label not in entries():
                alice.press("次のページへ", alice.replies()[-1])
            alice.press(label, alice.replies()[-1])
            offered |= {one.removeprefix("move ") for one in on_every_page().values()}
    moves = {move.id for move in world.table().client(world.site.relay.channels.member(2).seat).moves()}
    assert len(moves) > 300
    assert moves <= offered
    assert_within_limits(world)


def test_a_move_that_a_game_lists_twice_is_offered_once(world, seated, monkeypatch):
    _, alice, _ = seated()
    offers = visits.SeatClient.offers
    monkeypatch.setattr(visits.SeatClient, "offers", lambda client: offers(client) * 2)
    alice.play()
    assert len(alice.replies()[-1].components) > 1
    assert_within_limits(world)


def test_the_commands_have_valid_names_and_help_in_both_languages(world):
    [commands] = [one.json for one in world.env.http_requests if one.method == "PUT"]

    def each(parts):
        for part in parts:
            yield part
            yield from each(part.get("options", ()))

    parts = list(each(commands))
    assert len(parts) > 20
    for part in parts:
        for name in (part["name"], part["name_localizations"]["ja"]):
            assert re.fullmatch(r"[-_\w]{1,32}", name) and name == name.lower()
        assert all(
            0 < len(one) <= 100 for one in (part["description"], part["description_localizations"]["ja"])
        )
        assert not part["name_localizations"]["ja"].isascii()


def test_a_slow_move_is_acknowledged_within_three_seconds(world, seated, monkeypatch):
    _, alice, _ = seated()
    submit = visits.SeatClient.submit

    def slowly(client, *line):
        world.env._move_clock(world.env.backend.clock.elapsed + 10)
        return submit(client, *line)

    monkeypatch.setattr(visits.SeatClient, "submit", slowly)
    assert "▶ 手番終了" in alice.play("手番終了")
    assert world.table().state["turn"] == BORIS


def test_a_press_that_cannot_be_acknowledged_in_time_is_not_played(world, seated, caplog):
    _, alice, _ = seated()
    stop = world.env._register_dispatch_observer(
        lambda _: world.env._move_clock(world.env.backend.clock.elapsed + 3.1)
    )
    assert alice.play("手番終了") == ""
    stop()
    assert world.table().state["turn"] == ALICE
    assert "10062" in caplog.text
    caplog.clear()


def test_a_secret_that_outlives_its_interaction_comes_by_direct_message(world, seated, monkeypatch, caplog):
    _, alice, _ = seated()
    publish = visits.Visit.publish

    async def after_sixteen_minutes(visit, **more):
        await publish(visit, **more)
        world.env._move_clock(world.env.backend.clock.elapsed + 16 * 60)

    monkeypatch.setattr(visits.Visit, "publish", after_sixteen_minutes)
    alice.play("シークレット 合言葉")
    assert "合言葉" in alice.direct_text()
    assert "did not reach Discord" in caplog.text
    caplog.clear()


def test_a_panel_still_works_days_later(world, seated):
    _, alice, _ = seated()
    alice.play()
    world.run(world.env.advance_time(3 * 86_400))
    alice.press("手番終了")
    assert world.table().state["turn"] == BORIS


@pytest.mark.parametrize("status", [429, 500, 503])
def test_posts_keep_their_order_while_discord_will_not_take_them(world, seated, status, monkeypatch, caplog):
    monkeypatch.setattr(relay, "FIRST_RETRY", 0.01)
    _, alice, _ = seated()
    start = len(world.messages())
    world.refuse("POST", MESSAGES, status=status, times=None)
    alice.play("「一」")
    assert "Discordにつながりません" in alice.play("「二」")
    world.restart(world.mend)
    assert world.text(start) == "アリス：「一」\nアリス：「二」"
    sent = [one.json for one in world.env.http_requests if "「一」" in str(one.json) and "nonce" in one.json]
    assert len(sent) > 1
    assert {(one["nonce"], one["enforce_nonce"]) for one in sent} == {(sent[0]["nonce"], True)}
    caplog.clear()


@pytest.mark.parametrize("code", [50_035, 200_000, 240_000])
def test_a_post_that_discord_will_never_take_does_not_hold_up_the_rest(world, seated, code, caplog):
    _, alice, _ = seated()
    world.refuse("POST", MESSAGES, status=400, code=code)
    alice.play("「一」")
    alice.play("「二」")
    assert ("「一」" in world.text(), "「二」" in world.text(), "受け付けられません" in caplog.text) == (
        False,
        True,
        True,
    )
    caplog.clear()


def test_a_table_is_not_made_where_the_bot_lacks_a_permission(world):
    muted = {world.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    world.channel = world.call(world.guild.create_text_channel, "掲示板", overwrites=muted)
    assert "ファイルを添付" in world.user("gm").slash("table new", game="tower", language="ja")
    assert world.site.saves.all() == []


def test_a_lost_permission_is_reported_and_the_posts_follow_once_it_is_back(world, seated, caplog):
    _, alice, _ = seated()
    world.refuse("POST", MESSAGES, status=403, code=50013, times=None)
    assert "ボットの権限" in alice.play("「一」")
    tries = len(world.env.http_requests)
    world.table().do("say 二")
    world.settle()
    assert len(world.env.http_requests) == tries  # Discord bans an address that keeps trying
    assert "ボットの権限" in caplog.text
    world.mend()
    assert "権限" not in alice.play("「三」")
    assert world.text().endswith("アリス：「一」\nGM：二\nアリス：「三」")
    caplog.clear()


def test_a_deleted_channel_is_reported_and_the_table_moves_to_another(world, seated, caplog):
    gm, alice, _ = seated()
    code = gm.slash("table link").rpartition("/")[2].strip(">")
    world.refuse("POST", MESSAGES, status=404, code=10003)
    world.table().do("say 引っ越し")
    world.settle()
    assert "チャンネルが見つかりません" in caplog.text
    world.channel = world.call(world.guild.create_text_channel, "別室")
    gm.slash("table open", code=code, language="ja")
    assert "引っ越し" in world.text()
    alice.play("手番終了")
    assert world.pinged()[-1] == "ben"
    caplog.clear()


def test_a_reconnect_registers_and_posts_nothing_twice(world, seated):
    _, alice, _ = seated()
    posted, bot = world.text(), world.env.bot
    world.call(bot.dispatch, "disconnect")
    world.settle()
    assert world.site.bot.status.state == "connecting"
    world.table().do("say 切断中")
    for event in ("resumed", "ready"):
        world.call(bot.dispatch, event)
        world.settle()
    assert (world.text(), world.site.bot.status.state) == (f"{posted}\nGM：切断中", "online")
    assert [one.method for one in world.env.http_requests].count("PUT") == 1
    assert "アリスの手元" in alice.press("自分の手")


def test_files_past_the_limits_are_refused_before_they_are_moved(world, seated, monkeypatch):
    gm, alice, _ = seated()
    assert "20MBまで" in alice.slash("table bring", sheet=("大.json", bytes(20 * 2**20 + 1)))
    monkeypatch.setattr("tansaku._tables.exports.ExportedFile.data", bytes(200 * 2**20))
    assert "ブラウザー" in gm.slash("table export")


@pytest.fixture
def api(monkeypatch):
    """A stand-in for Discord's API, to which discord.py's own HTTP client is pointed."""
    with closing(StandIn()) as stand_in:
        monkeypatch.setattr(discord.http.Route, "BASE", stand_in.url)
        yield stand_in


def test_a_rate_limit_is_waited_out_by_the_real_client(api, database):
    api.replies.append((429, {"retry_after": 0.3, "global": False}, {"Via": "1.1 google"}))
    author = {"id": "2", "username": "bot", "discriminator": "0", "avatar": None}
    api.usual = (200, {"id": "1", "type": 0, "content": "", "author": author}, {})

    async def deliver():
        async with Bot(Site(database, Address()).relay, print) as bot:
            await bot.http.static_login(TOKEN)
            return await bot.deliver(
                Channel(1, 1, "bot", "5", "ja", 0, None, None), None, Post("一", nonce="1")
            )

    assert asyncio.run(deliver()) == DELIVERED
    (refused, _), (taken, _) = api.tries
    assert (api.texts, taken - refused >= 0.3) == (["一"], True)


@pytest.mark.parametrize(("status", "state"), [(401, "refused"), (503, "unreachable")])
def test_a_login_that_fails_is_told_to_the_host_without_the_token(
    api, database, status, state, caplog, monkeypatch
):
    monkeypatch.setattr(runner, "FIRST_RETRY", 0.01)
    caplog.set_level("DEBUG")
    api.usual = (status, {}, {})

    async def log_in():
        bot = Site(database, Address()).bot
        await bot.use_token(f" Bot {TOKEN}\n")
        async with asyncio.timeout(60):
            while bot.status.state != state or api.logins < (1 if status == 401 else 3):
                await asyncio.sleep(0.01)
        await bot.stop()

    asyncio.run(log_in())
    assert (
        len([one for one in caplog.records if one.levelname == "WARNING" and "ボット" in one.message]),
        TOKEN in caplog.text,
    ) == (
        1,
        False,
    )
    assert status != 401 or api.logins == 1


def test_a_gateway_that_never_answers_is_tried_ever_more_slowly(database, monkeypatch, caplog):
    async def fail(bot, _token):
        await bot.on_disconnect()
        raise AttributeError("as discord.py does")

    async def log_in():
        async def sleep(seconds):
            pauses.append(seconds)
            if len(pauses) == 10:
                raise asyncio.CancelledError

        monkeypatch.setattr(runner, "asyncio", SimpleNamespace(sleep=sleep, to_thread=asyncio.to_thread))
        with suppress(asyncio.CancelledError):
            await Site(database, Address()).bot._stay_online(TOKEN)

    pauses = []
    monkeypatch.setattr(Bot, "start", fail)
    asyncio.run(log_in())
    assert (pauses[:3], pauses[-1], caplog.text.count("AttributeError")) == ([2, 4, 8], 300, 1)


@pytest.mark.parametrize("typed", ["", "123456789012345678", "a secret of the client", f"{TOKEN} {TOKEN}"])
def test_what_is_no_token_is_refused_and_not_kept(database, typed):
    site = Site(database, Address())
    with pytest.raises(Refusal, match="no_token"):
        asyncio.run(site.bot.use_token(typed))
    assert site.relay.channels.token() is None


def test_without_the_extra_the_host_is_told_what_to_install(database, monkeypatch):
    monkeypatch.setattr(runner, "find_spec", lambda _: None)
    (site := Site(database, Address())).bot.start()
    assert site.bot.status.state == "missing"
    with pytest.raises(Refusal, match="missing"):
        asyncio.run(site.bot.use_token(TOKEN))
