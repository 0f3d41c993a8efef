import socket
from base64 import b64decode

import pytest
from pictures import RED, colour_at, plain_picture
from serving import Seated, heard
from tables import GAMES, PARTIES, player

from tansaku._engine.seats import GM, LEADER, ONLOOKER
from tansaku._tables.portraits import LARGEST_MB


def send(seated, name, body=None):
    headers = {"Authorization": f"Bearer {seated.token}"}
    return seated.server.client.request(
        "DELETE" if body is None else "PUT",
        "/api/table/portraits",
        params={"name": name},
        content=body,
        headers=headers,
    )


@pytest.mark.parametrize("game", GAMES)
def test_all_see_a_portrait_and_only_those_who_play_the_character_change_it(server, start_table, game):
    table = start_table(game, party=[PARTIES / f"{game}.csv"])
    mine, other = table.table.characters[:2]
    onlooker = Seated(server, table, ONLOOKER)
    for seat in (player(mine), LEADER, GM):
        assert send(Seated(server, table, seat), f" {mine}　", plain_picture()).status_code == 204
        for stranger in (onlooker, Seated(server, table, player(other))):
            assert {send(stranger, mine, body).json()["kind"] for body in (b"x", None)} == {"forbidden"}
        [(name, url)] = onlooker.get("/portraits").json().items()
        kind, _, data = url.partition(",")
        assert (name, kind, colour_at(b64decode(data))) == (mine, "data:image/webp;base64", RED)
        assert send(Seated(server, table, seat), mine).status_code == 204
        assert onlooker.get("/portraits").json() == {}


def test_a_new_portrait_wakes_the_sockets_of_the_whole_guild(server, tower):
    gm, watcher = Seated(server, tower(guild="G")), Seated(server, tower(guild="G"), ONLOOKER)
    with watcher.socket() as live:
        assert heard(live)["frame"]["portraits"] == ""
        send(gm, "アリス", plain_picture())
        assert heard(live)["frame"]["portraits"] != ""


def test_a_refused_picture_leaves_the_old_one(server, tower):
    gm = Seated(server, tower())
    send(gm, "アリス", plain_picture() + bytes(2**20))
    before = gm.get("/portraits").json()
    assert send(gm, "誰", plain_picture()).json()["refused"] == "portrait.no_character"
    assert send(gm, "アリス", b"").json()["refused"] == "portrait.not_a_picture"
    unmeasured = iter([bytes(2**20)] * (LARGEST_MB + 1))
    assert send(gm, "アリス", unmeasured).json()["refused"] == "portrait.too_large"
    assert (list(before), gm.get("/portraits").json()) == (["アリス"], before)


def test_a_file_that_is_too_large_is_refused_before_it_is_sent(server, start_table):
    gm = Seated(server, start_table("rounds", language="en"))
    with socket.create_connection(("127.0.0.1", server.port), 30) as connection:
        connection.sendall(
            f"PUT /api/table/portraits?name=Bram&lang=en HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
            f"Authorization: Bearer {gm.token}\r\nContent-Length: {LARGEST_MB * 2**20 + 1}\r\n\r\n".encode()
        )
        assert f"up to {LARGEST_MB} MB".encode() in connection.makefile("rb").read()
