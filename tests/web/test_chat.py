"""The chat box: who speaks, who hears, and when."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect
from serving import Seated
from tables import player

from tansaku._engine.seats import GM, LEADER, ONLOOKER

ALICE, BORIS = player("アリス"), player("ボリス")
SEATS = {"GM": GM, "アリス": ALICE, "ボリス": BORIS, "leader": LEADER, "onlooker": ONLOOKER}


def post(server, table, seat, text, **manner):
    return server.call(Seated(server, table, seat).token, "table/chat", {"text": text, **manner})


def chat_of(table, seat=GM):
    return [entry.text for entry in table.client(seat).log() if entry.kind.startswith("chat.")]


def hearers(table):
    return [name for name, seat in SEATS.items() if chat_of(table, seat)]


def say(page, text):
    box = page.locator(".talk [name=text]")
    box.fill(text)
    box.press("Enter")
    expect(page.locator(".talk:not(:has(.outbox)) [name=text]")).to_have_value("")


@pytest.mark.parametrize(
    "text",
    ["内緒", "2D6", "/roll 2D6", "/2D6", "／２Ｄ６", "/say 内緒", "/「内緒」", "/secret 内緒", " /2D6"],
)
def test_whatever_is_sent_as_a_secret_stays_one(server, tower, text):
    table = tower()
    assert post(server, table, ALICE, text, secret=True).status_code == 200
    assert hearers(table) == ["GM", "アリス"]


def test_a_move_that_all_would_see_is_refused_as_a_secret_but_a_question_is_not(server, tower):
    table = tower()
    before = table.report()
    assert post(server, table, GM, "/damage p1 3", secret=True).json()["refused"] == "chat.not_secret"
    assert post(server, table, GM, "/next", to="アリス").json()["refused"] == "chat.not_secret"
    assert table.report() == before
    assert post(server, table, GM, "/sheet p1", secret=True).json()["reply"]


def test_a_name_in_front_is_only_talk_and_the_speaker_is_the_one_picked(server, tower):
    table = tower()
    post(server, table, GM, "アリス 回復する？")
    post(server, table, ALICE, "アリス 行きます")
    post(server, table, GM, "うん", speaker="アリス")
    post(server, table, GM, "いらっしゃい", speaker="宿の主人")
    post(server, table, LEADER, "進もう", speaker="ボリス")
    post(server, table, GM, "2d6って振ればいい？")
    assert chat_of(table, ONLOOKER) == [
        "GM：アリス 回復する？",
        "アリス：アリス 行きます",
        "アリス：うん",
        "宿の主人：いらっしゃい",
        "ボリス：進もう",
        "GM：2d6って振ればいい？",
    ]


def test_a_spaced_sum_is_added_in_the_chat_box_but_is_a_comment_in_a_line_as_in_bcdice(server, tower):
    table = tower().do("roll 2d1 + 3")
    post(server, table, GM, "2d1 + 3")
    first, hint, second = chat_of(table)
    assert [text.rpartition(" ")[2] for text in (first, second)] == ["2", "5"]
    assert "2d1+3" in hint.lower()


def test_a_roll_reads_the_speakers_sheet(server, tower):
    table = tower()
    assert post(server, table, GM, "2D6+{感知}").json()["refused"] == "chat.pick_speaker"
    assert post(server, table, GM, "2D6+{感知}", speaker="宿の主人").json()["refused"] == "chat.pick_speaker"
    post(server, table, GM, "2D6+{感知}", speaker="アリス")
    assert chat_of(table)[0].startswith("アリス：(2D6+6)")


@pytest.mark.parametrize("text", ["足音がする", "1D6", "/roll 1D6", "S1D6"])
def test_the_gm_whispers_to_one_player(server, tower, text):
    table = tower()
    assert post(server, table, GM, text, to="ボリス").json()["log"][0]["paste"] is None
    assert hearers(table) == ["GM", "ボリス"]
    assert chat_of(table, BORIS)[0].startswith("GM → ボリス：")


@pytest.mark.parametrize(
    ("seat", "manner", "refused"),
    [
        (ALICE, {"speaker": "ボリス"}, "seat.not_yours"),
        (ALICE, {"speaker": "GM"}, "seat.not_yours"),
        (LEADER, {"speaker": "GM"}, "seat.not_yours"),
        (ONLOOKER, {"speaker": "アリス"}, "seat.not_yours"),
        (ALICE, {"to": "ボリス"}, "chat.gm_whispers"),
        (GM, {"to": "だれか"}, "chat.no_such_hearer"),
    ],
)
def test_nobody_speaks_as_another_or_whispers_past_the_gm(server, tower, seat, manner, refused):
    table = tower()
    assert post(server, table, seat, "やあ", **manner).json()["refused"] == refused
    assert hearers(table) == []


def test_an_entry_keeps_the_time_at_which_it_was_logged(tower, monkeypatch):
    table, moment = tower(), datetime(2027, 1, 2, 12, 34, 56, tzinfo=UTC)
    with monkeypatch.context() as patch:
        patch.setattr("tansaku._tables.table.time", moment.timestamp)
        table.do("say やあ; set gold 5")
    assert [entry.time for entry in table.client(GM).log(2)] == [moment.isoformat()] * 2


def test_the_gm_and_a_player_talk_in_private_by_the_pickers(server, visit, tower):
    table = tower()
    gm, alice = visit(server.link(table)), visit(server.link(table, ALICE))
    gm.get_by_label("発言者").select_option(label="NPC…")
    gm.get_by_label("名前", exact=True).fill("謎の声")
    gm.get_by_label("宛先").select_option(label="アリスにだけ")
    say(gm, "アリス 聞こえるか")
    heard = alice.locator(".entries .secret[data-kind^='chat.']")
    expect(heard).to_contain_text("謎の声 → アリス：アリス 聞こえるか")
    expect(heard.locator("time")).to_be_visible()

    alice.get_by_label("シークレット").check()
    alice.reload()
    say(alice, "/2D6")
    expect(gm.locator(".entries")).to_contain_text("アリス（シークレット）：(2D6)")
    assert hearers(table) == ["GM", "アリス"]


def test_what_is_typed_outlasts_a_refusal_another_seats_move_and_a_reload(server, visit, tower):
    table = tower()
    page = visit(server.link(table, ALICE))
    box = page.locator(".talk [name=text]")
    box.fill("/なにこれ")
    box.press("Enter")
    expect(page.locator(".talk .problem")).to_contain_text("なにこれ")
    box.press("Home")
    Seated(server, table).do("say どうぞ; set gold 9")
    expect(page.locator(".entries")).to_contain_text("どうぞ")
    page.keyboard.type("あ")
    expect(page.locator(".talk .problem")).to_have_count(0)
    page.reload()
    expect(box).to_have_value("あ/なにこれ")


def test_lines_typed_faster_than_the_connection_all_go_in_order(server, network, visit, tower):
    table = tower()
    page = visit(network.link(server.link(table, ALICE)))
    box, ime = page.locator(".talk [name=text]"), page.context.new_cdp_session(page)
    box.focus()
    network.round_trip = 0.4
    for text in ("一つめ", "", "/なにこれ", "二つめ"):
        page.keyboard.insert_text(text)
        page.keyboard.press("Enter")
    ime.send("Input.imeSetComposition", {"text": "つぎ", "selectionStart": 2, "selectionEnd": 2})
    expect(page.locator(".outbox li")).to_have_text([re.compile("なにこれ.*入力欄に戻す")])
    page.keyboard.insert_text("次")
    expect(box).to_have_value("次")
    assert chat_of(table) == ["アリス：一つめ", "アリス：二つめ"]

    page.get_by_role("button", name="入力欄に戻す").click()
    expect(box).to_have_value("/なにこれ 次")
