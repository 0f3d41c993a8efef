"""A table's webhook: what is posted, that every post arrives in order, and that the address stays secret."""

import subprocess
from contextlib import closing

import pytest
from programs import run
from rounds.scripts import ALICE, ALICE_FIRST, BORIS, MELEE
from simulated_discord import unescaped
from tables import PARTIES
from webhook_stand_in import SECRET, StandIn, eventually

from tansaku._discord import relay
from tansaku._engine.seats import ONLOOKER
from tansaku._store import archives


@pytest.fixture
def hook():
    with closing(StandIn()) as started:
        yield started


@pytest.fixture
def table(start_table, hook, monkeypatch):
    monkeypatch.setattr(relay, "LAST_RETRY", 0.1)
    table = start_table("rounds", "地下室", party=[PARTIES / "rounds.csv"])
    mentions = ("--mention", f"{ALICE}=111", "--mention", "ｐ２＝２２２", "--mention", "gm=<@999>")
    assert run("tables", "announce", "地下室", hook.url, *mentions).returncode == 0
    return table


def numbers_said(table, count):
    table.do(";".join(f"say 第{number}報" for number in range(count)))
    return [f"GM：第{number}報" for number in range(count)]


def said(hook):
    return [line for text in hook.texts for line in text.splitlines() if "報" in line]


def channel_of(server):
    return server.call(server.host_token, "lobby/discord").json()["channels"][0]


def test_the_partys_lines_are_posted_a_step_to_a_message_and_whoever_is_next_is_called(table, hook, server):
    assert hook.until("進行")["allowed_mentions"] == {"parse": [], "users": ["999"]}
    before = len(table.client(ONLOOKER).log())
    table.do(f"creature 幽霊 10 9 passive_stealth 40 initiative -20; secret 内緒; {ALICE_FIRST}")
    assert hook.until("の手番です")["allowed_mentions"]["users"] == ["111"]
    table.do("search; end")
    assert hook.until(f"<@222> {BORIS}の手番")["allowed_mentions"]["users"] == ["222"]
    assert [post["allowed_mentions"]["users"] for post in hook.posts] == [["999"], ["111"], [], ["222"]]
    posted = [
        line.strip("*") for text in hook.texts for line in unescaped(text).splitlines() if "▶" not in line
    ]
    assert posted == [entry.text for entry in table.client(ONLOOKER).log()[before:]]
    assert "幽霊" not in str(hook.posts)
    assert {path.rpartition("?")[2] for _, path in hook.tries} == {"wait=true"}


def test_a_prompt_is_posted_with_its_options_and_an_undo_is_announced(table, hook, server):
    table.do(f"{MELEE}; {ALICE_FIRST}; end; end; move away p1 30")
    asked = hook.until("返答を待っています")
    assert asked["allowed_mentions"]["users"] in (["111"], ["222"])
    assert table.client(ONLOOKER).prompt().options[0].label in asked["content"]
    table.do("undo")
    assert "move" not in hook.until("取り消しました")["content"]


def test_what_a_user_types_mentions_nobody(table, hook, server):
    hook.until("進行")
    table.do("say @everyone <@111> **強調** [罠](https://example.com)")
    post = hook.until("everyone")
    assert post["allowed_mentions"] == {"parse": [], "users": []}
    assert (
        post["content"] == "GM：@\u200beveryone \\<@\u200b111> \\*\\*強調\\*\\* [罠]\\(https\\://example.com)"
    )


def test_posts_keep_their_order_through_a_rate_limit_and_an_outage(table, hook, server):
    hook.until("進行")
    spent = {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 0.3}
    hook.replies += [(429, {"retry_after": 0.4}, {}), (200, {}, spent), (429, "busy", {"Retry-After": 0.2})]
    hook.replies += [(502, {}, {}), (None, {}, {}), (204, {}, {}), (503, {}, {})]
    wanted = numbers_said(table, 5)
    hook.until("第4報")
    assert said(hook) == wanted
    times = [time for time, _ in hook.tries[1:5]]
    assert all(b - a >= pause for a, b, pause in zip(times, times[1:], (0.4, 0.3, 0.2), strict=False))
    eventually(lambda: (channel_of(server)["waiting"], channel_of(server)["trouble"]) == (0, None))


def test_posts_wait_in_the_save_through_a_kill_and_while_no_server_runs(table, hook, serve):
    hook.usual = (503, {}, {})
    server = serve(stderr=subprocess.DEVNULL)
    wanted = numbers_said(table, 3)
    eventually(lambda: channel_of(server)["waiting"] >= 3 and channel_of(server)["trouble"])
    server.stop()
    table.do("say 続報")
    hook.usual = (200, {}, {})
    server.start(0)
    hook.until("続報")
    assert said(hook) == [*wanted, "GM：続報"]


def test_a_deleted_webhook_is_reported_never_tried_again_and_loses_nothing(table, hook, serve, tmp_path):
    with (tmp_path / "errors").open("w") as errors:
        server = serve(stderr=errors)
    hook.until("進行")
    hook.usual = (404, {"message": "Unknown Webhook", "code": 10015}, {})
    wanted = numbers_said(table, 2)
    assert "ウェブフックが削除された" in eventually(lambda: channel_of(server)["trouble"])
    table.do("say 続報")
    eventually(lambda: channel_of(server)["waiting"] == 3)
    status = run("tables", "announce", "地下室").stdout
    assert ("削除された" in status, "未送信の投稿：3件" in status, len(hook.tries)) == (True, True, 2)
    with closing(StandIn()) as other:
        run("tables", "announce", "地下室", other.url)
        other.until("続報")
        assert said(other) == [*wanted, "GM：続報"]
    printed = eventually((tmp_path / "errors").read_text)
    assert printed.count("卓「地下室」：ウェブフックが削除された") == 1
    assert SECRET not in printed + status + str(channel_of(server))


def test_a_post_that_automod_blocks_does_not_hold_up_the_rest(table, hook, server):
    hook.until("進行")
    hook.replies.append((400, {"code": 200000}, {}))
    wanted = numbers_said(table, 2)
    hook.until("第1報")
    assert said(hook) == wanted[1:]


def test_the_address_is_in_no_export_and_no_message(table, hook, tmp_path):
    with table.client().exports() as exports:
        files = [exports.write(one, kind).data for one in exports.available for kind in one.writers]
    assert SECRET not in str(files) + str(archives.dump(table.database, [table.table.id], []))
    for arguments in (
        (hook.url, "地下室"),
        ("地下", "室", hook.url),
        ("無い卓", hook.url),
        ("地下室", hook.url.replace("http", "ftp")),
        ("地下室", f"{hook.url} x"),
        ("地下室", hook.url, "--mention", "誰=1"),
        ("地下室", hook.url, "--mention", f"{ALICE}=alice"),
        ("地下室", hook.url, "--mention", "111"),
        ("地下室", hook.url, "--off"),
    ):
        refused = run("tables", "announce", *arguments)
        assert (refused.returncode, SECRET in refused.stdout + refused.stderr) == (2, False), arguments


def test_the_posts_can_be_stopped(table, hook):
    assert "やめました" in run("tables", "announce", "地下室", "--off").stdout
    assert "ウェブフックがありません" in run("tables", "announce", "地下室").stderr


def test_the_server_keeps_the_deadline_and_calls_again_at_the_reminder(table, hook, server, monkeypatch):
    monkeypatch.setattr("tansaku._tables.deadlines.time", lambda: now)
    now = 1_800_000_000
    table.do(f"deadline 4h; {ALICE_FIRST}")
    assert f"<t:{now + 4 * 3600}:R>" in hook.until("の手番です")["content"]
    now += 3 * 3600
    assert hook.until("あと1時間")["allowed_mentions"]["users"] == ["111"]
    now += 3600
    assert hook.until(f"<@222> {BORIS}の手番")
    assert hook.until("時間切れ")


def test_only_the_host_reaches_discords_settings(table, server):
    seat = server.link(table).rpartition("/")[2]
    assert server.call(seat, "lobby/discord").status_code == 403
    assert server.call(seat, "lobby/tables/1/webhook", {"url": "http://127.0.0.1/"}, "PUT").status_code == 403
