"""Making a channel a table, and who sits there."""

from pathlib import Path

import drawn_maps
import pytest
from rounds.scripts import ALICE, BORIS
from simulated_discord import labels_of
from tables import PARTIES, PlayedTable, player

from tansaku._engine.seats import GM, LEADER
from tansaku._store.links import Links


def sheet(name):
    return f"{name}.txt", (PARTIES / "own_skills" / f"{name}.txt").read_bytes()


def test_a_seat_is_given_only_when_the_gm_approves(world):
    gm, aoi = world.user("gm"), world.user("aoi")
    gm.slash("table new", game="tower", language="ja")
    aoi.press("参加する")
    name = world.table().table.characters[0]
    assert "承認をお願いしました" in aoi.press(name)
    request = world.messages()[-1]
    assert world.pinged()[-1] == "gm"
    assert "まだこの卓に参加していません" in aoi.play("2D6") + aoi.press("承認する")
    gm.press("見送る")
    assert "まだこの卓に参加していません" in aoi.play("2D6")
    assert labels_of(next(one for one in world.messages() if one.id == request.id)) == []
    aoi.take(name, gm).play("2D6")
    assert f"{name}：(2D6)" in world.text()


def test_brought_sheets_take_the_place_of_the_sample_party(world):
    gm, aoi, ben = map(world.user, ("gm", "aoi", "ben"))
    gm.slash("table new", game="tower", language="ja", settings="開始する階＝３　fate = never")
    gm.play("期限 2日")
    link = gm.slash("table link")
    for user, name in ((aoi, "千鳥"), (ben, "灯里")):
        user.slash("table bring", sheet=sheet(name))
        assert name not in world.table().table.characters
        gm.press("承認する")
    table = world.table()
    assert (table.table.name, table.table.characters, table.state["floor"]) == (
        "金曜の卓",
        ["千鳥", "灯里"],
        3,
    )
    assert (table.state["rules"]["fate"], table.client().view().orders.deadline) == ("never", 2 * 86_400)
    assert [saved.name for saved in world.site.saves.all()] == ["金曜の卓"]
    assert gm.slash("table link") == link
    ben.play()
    assert "ほむら玉" in ben.press("シート")


def test_a_sample_character_that_has_been_taken_is_not_replaced(world):
    gm, aoi, ben = map(world.user, ("gm", "aoi", "ben"))
    gm.slash("table new", game="tower", language="ja")
    samples = world.table().table.characters
    aoi.take(samples[0], gm)
    ben.slash("table bring", sheet=sheet("千鳥"))
    assert "いまのパーティーに加わります" in world.text()
    gm.press("承認する")
    assert world.table().table.characters == [*samples, "千鳥"]


def test_a_request_that_cannot_be_granted_yet_still_stands(world):
    gm, aoi = world.user("gm"), world.user("aoi")
    gm.slash("table new", game="tower", language="ja", settings="fate=never")
    world.table().do("rig event 3; next")
    aoi.slash("table bring", sheet=sheet("千鳥"))
    assert "街" in gm.press("承認する")
    gm.play("帰還")
    gm.press("承認する")
    assert len(world.table().table.characters) == 5


@pytest.mark.parametrize(
    ("file", "said"),
    [
        (("絵.png", b"\x89PNG\x00\x01"), "絵.png"),
        (("組.csv", (PARTIES / "tower.csv").read_bytes()), "複数のキャラクター"),
    ],
)
def test_a_file_that_is_not_one_character_is_refused_to_its_sender(world, file, said):
    world.user("gm").slash("table new", game="tower", language="ja")
    posted = world.text()
    assert said in world.user("aoi").slash("table bring", sheet=file)
    assert world.text() == posted


@pytest.mark.parametrize(
    ("game", "settings", "said"),
    [
        ("rounds", "map=/etc/hostname", "rooms"),
        ("tower", "guild=銀の翼", "ロビー"),
        ("tower", "floor=高い", "整数"),
        ("tower", "preset=none", "プリセット"),
        ("tower", "speed=3", "speed"),
    ],
)
def test_a_setting_that_is_wrong_or_names_the_hosts_things_makes_no_table(world, game, settings, said):
    assert said in world.user("gm").slash("table new", game=game, language="ja", settings=settings)
    assert (world.site.saves.all(), world.messages()) == ([], [])


def test_a_drawn_map_can_be_attached_and_its_picture_is_sent(world, tmp_path):
    drawn = Path(drawn_maps.saved(drawn_maps.two_rooms(painted=True), tmp_path))
    gm = world.user("gm")
    gm.slash("table new", game="rounds", language="ja", map=(drawn.name, drawn.read_bytes()))
    gm.play()
    assert world.file_of(gm.replies()[-1]).startswith(b"\x89PNG")


def test_with_no_gm_the_leader_approves_and_plays_a_character_too(world):
    lead, aoi = world.user("lead"), world.user("aoi")
    lead.slash("table new", game="rounds", role="leader", language="ja")
    first, second = (table := world.table()).table.characters[:2]
    lead.press("参加する")
    lead.press(first)
    aoi.take(second, lead)
    assert not table.table.has_gm
    assert "リーダー" in aoi.press("探検ラウンド")
    lead.press("探検ラウンド")
    assert table.state["round"] == 1
    assert "GM" in lead.play("出現 goblin")


def test_a_table_from_the_lobby_is_opened_by_its_gms_link_alone(world, database):
    table, gm = PlayedTable(database, "rounds", "地下室"), world.user("gm")
    links = Links(database)
    for code in (
        "nonsense",
        links.token(None),
        links.token(table.table.id, player(table.table.characters[0])),
    ):
        assert "開けません" in gm.slash("table open", code=code, language="ja")
    token = links.token(table.table.id, GM)
    gm.slash("table open", code=f"http://127.0.0.1:8642/seat/{token}?lang=ja", language="ja")
    assert "地下室" in world.text()
    assert token not in world.text()
    assert "もう卓があります" in gm.slash("table new", game="tower", language="ja")
    world.channel = world.call(world.guild.create_text_channel, "別室")
    leaders = links.token(table.table.id, LEADER)
    assert "GMだけ" in world.user("lead").slash("table open", code=leaders, language="ja")


def test_a_thread_is_a_table_of_its_own(world):
    gm = world.user("gm")
    gm.slash("table new", game="tower", language="ja")

    async def open_thread():
        await world.env.bot.get_channel(world.channel.id).create_thread(
            name="二卓目", message=world.channel.history()[0]
        )
        await world.env.settle()

    world.run(open_thread())
    [world.channel] = world.channel.threads
    gm.slash("table new", game="rounds", language="en")
    assert world.saved() == ("rounds", "二卓目")
    assert "This channel is now a table" in world.text()


def test_a_seat_that_changes_hands_loses_its_buttons_and_its_link(world, seated, database):
    gm, alice, _ = seated()
    token = alice.slash("table link").rpartition("/")[2].strip(">")
    assert Links(database).find(token)[1] == player(ALICE)
    alice.play("予約 逃走")
    alice.play()
    panel = alice.replies()[-1]
    world.user("chie").take(ALICE, gm)
    assert "aoi" in world.pinged()[-2:]
    assert world.table().client().view().orders.plans == {}
    assert "nothing was done" in alice.press("手番終了", panel)
    assert (Links(database).find(token), world.table().state["turn"]) == (None, ALICE)


def test_the_gm_is_asked_again_if_the_character_has_been_taken_meanwhile(world):
    gm, aoi, ben = map(world.user, ("gm", "aoi", "ben"))
    gm.slash("table new", game="tower", language="ja")
    name = world.table().table.characters[0]
    aoi.slash("table join")
    aoi.press(name)
    first = world.messages()[-1]
    ben.take(name, gm)
    gm.press("承認する", first)
    assert "いまの担当者と交代します" in world.messages()[-1].content
    assert ["⚠" in user.play("2D6") for user in (aoi, ben)] == [True, False]
    gm.press("承認する")
    assert ["⚠" in user.play("2D6") for user in (aoi, ben)] == [False, True]


def test_only_the_gm_frees_anothers_seat_or_closes_the_table(world, seated):
    gm, alice, boris = seated()
    assert "GM" in alice.slash("table leave", player=boris.actor)
    assert "GM" in alice.slash("table close")
    assert "閉じる" in gm.slash("table leave")
    gm.slash("table leave", player=boris.actor)
    assert f"「{BORIS}」の席を離れました" in world.text()
    gm.slash("table close")
    assert "セーブはホストに残っています" in world.text()
    assert "no table" in alice.play("end")
    assert len(world.site.saves.all()) == 1
