"""What a seat's link shows, and whom it may act for."""

import json

import pytest
from rounds.scripts import ALICE, BORIS, FIELD, MELEE, initiative
from serving import Seated, close_code, heard, token_for
from tables import PARTIES, player
from tower.scripts import QUIET, dummies

from tansaku._engine.seats import GM, LEADER, ONLOOKER
from tansaku._store.links import Links
from tansaku._wording import Refusal

SEED = 918273645546372819
GHOST = "creature 幽霊 10 10 passive_stealth 40"
CHEST = "rig event 4; rig prize 6; next"
ASKED = (
    *("help", "status", "sheet", "log 99", "copy 50", "why", "map all", "sight", "items", "nonsense"),
    *(f"{command} {name}" for command in ("sheet", "attack", "check") for name in ("e1", "幽霊")),
)
STARTS = ("", "attack ", "sheet ", "skill ", "choose ", "move toward ", "enemy remove ", "set ")
PLAYERS = {"player": player(ALICE), "leader": LEADER, "spectator": ONLOOKER}


@pytest.fixture
def table(start_table, tmp_path):
    (tmp_path / "map.txt").write_text("\n".join(FIELD), "utf-8")

    def open_one(game, *rules, mapped=True):
        more = {"map": str(tmp_path / "map.txt")} if game == "rounds" and mapped else {}
        return start_table(game, party=[PARTIES / f"{game}.csv"], seed=SEED, rules=rules, **more)

    return open_one


def all_shown(seated):
    """All that a link gives without changing the table, less the table's name and the stamps."""
    frame = seated.frame()
    with seated.socket() as socket:
        shown = [frame, heard(socket), seated.get("/log").json(), seated.get("/commands").json()]
    shown += [seated.send(line).json() for line in ASKED]
    shown += [seated.get("/completions", text=text).json() for text in STARTS]
    text = json.dumps([*shown, seated.server.client.get(f"/seat/{seated.token}").text], ensure_ascii=False)
    for own in (f'"{frame["table"]}"', frame["stamp"], (frame["prompt"] or frame)["stamp"]):
        text = text.replace(own, "")
    return text


# A table, and its twin with something hidden.
TWINS = {
    "trap": ("tower", f"rig trap 1; {CHEST}", f"rig trap 6; {CHEST}"),
    "line-up": ("tower", QUIET, f"{QUIET}; enemy add 幽霊 3; rig event 1"),
    "tower's dice": ("tower", QUIET, f"{QUIET}; secret 2D6; S2D6; secret 幽霊がいる"),
    "rounds' dice": ("rounds", "", "secret 1d20; S1d20"),
    "monster": ("rounds", initiative(20, 1), f"{GHOST}; reveal e1 p1; {initiative(20, 1, 10)}; set e1 hp 3"),
}


@pytest.mark.parametrize(("game", "plain", "hidden"), TWINS.values(), ids=TWINS)
def test_something_hidden_changes_nothing_that_a_link_gives(server, table, game, plain, hidden):
    twins = [table(game, *["fate=never"] * (game == "tower")).do(script) for script in (plain, hidden)]
    assert twins[0].log() != twins[1].log()
    for script in ("", "set p1 hp 3; undo; redo; undo"):
        for played in twins:
            played.do(script)
        for seat in PLAYERS.values():
            one, other = (all_shown(Seated(server, played, seat)) for played in twins)
            assert one == other


@pytest.mark.parametrize("game", ["tower", "rounds"])
def test_a_player_is_given_no_seed_no_path_and_no_other_link(server, table, game, home):
    played = table(game).do("next" if game == "tower" else "round")
    secrets = [str(SEED), str(home), server.host_token]
    secrets += [token_for(played, seat) for seat in (GM, LEADER, player(BORIS))]
    for seat in (player(ALICE), ONLOOKER):
        shown = all_shown(Seated(server, played, seat))
        assert ALICE in shown
        assert [secret for secret in secrets if secret in shown] == []


@pytest.mark.parametrize("seat", PLAYERS.values(), ids=PLAYERS)
@pytest.mark.parametrize(
    ("game", "before", "hidden"),
    [
        ("tower", QUIET, "enemy add 幽霊 3; rig event 1; secret 2D6; enemy remove e1"),
        ("tower", CHEST, "rig find 6 6; secret 幽霊"),
        ("rounds", initiative(20, 1), f"{GHOST}; set e1 hp 3; reveal e1 p1; damage e1 1d2; remove e1"),
    ],
)
def test_a_hidden_change_sends_no_push_and_keeps_the_stamp(server, table, game, before, hidden, seat):
    played = table(game).do(before)
    with Seated(server, played, seat).socket() as socket:
        first = heard(socket)
        Seated(server, played).do(f"{hidden}; say ここまで")
        update = heard(socket)
    assert (update["frame"], [entry["kind"] for entry in update["log"]]) == (first["frame"], ["chat.said"])


def test_undoing_a_hidden_line_sends_a_player_nothing(server, table):
    played = table("rounds").do(GHOST)
    with Seated(server, played, player(ALICE)).socket() as socket:
        heard(socket)
        for line in ("undo", "redo"):
            assert "幽霊" in Seated(server, played).send(line).text
        Seated(server, played).do("say つづけます")
        update = heard(socket)
    assert (update["reset"], [entry["kind"] for entry in update["log"]]) == (False, ["chat.said"])


@pytest.mark.parametrize("speaker", PLAYERS.values(), ids=PLAYERS)
def test_a_secret_reaches_only_its_seat_and_the_gm(server, table, speaker):
    played = table("tower")
    Seated(server, played, speaker).do("secret 内緒")
    seats = (speaker, GM, player(BORIS), *(seat for seat in PLAYERS.values() if seat != speaker))
    assert [seat for seat in seats if "内緒" in Seated(server, played, seat).get("/log").text] == [
        speaker,
        GM,
    ]


# Each is Alice's move. With them, lines that she or the GM may give.
SCENES = {
    "town": ("tower", "set gold 9000; set p1 xp 999; give HPポーション"),
    "room": ("tower", f"{QUIET}; set p1 hp 9; give HPポーション"),
    "fight": ("tower", f"rule fate=never; {QUIET}; give HPポーション; {dummies()}"),
    "fate": ("tower", f"{QUIET}; check p1 str 12"),
    "faces": ("tower", f"{QUIET}; rule dice=players; check p1 str 12 fate 0"),
    "turn": ("rounds", f"{MELEE}; {initiative(20, 10, 5)}"),
    "rest": ("rounds", "set p1 hp 1; rest short"),
    "reaction": ("rounds", f"{MELEE}; distance p2 e1 30; {initiative(10, 5, 20)}; move away p1"),
}
ENDINGS = (
    *("", "p1", "p1 1", "e1", "all", "p1 str", "all str", "p1 athletics", "all athletics", "p1 p2", "0 p1"),
    *("p1 hp 1", "p1 never", "all never", "p1 HPポーション", "off p1", "except p1", "except p1 p2 p3 p4"),
    *("except p1 p2", "turn", "fight", "round", "0", "3 4", "roll", "attack", "skip", "toward e1", "p1 1,1"),
)
PARTY_BUSINESS = ("buy", "sell", "accept", "abandon")


def alice_and_the_turn(played):
    referee = played.table.now()
    state, prompt = referee.state, referee.position.prompt
    alice = (state.party if played.game == "tower" else state.creatures)[ALICE]
    asked = prompt and (prompt.id, prompt.who)
    return alice, ALICE in state.delegated, played.table.game.actor(state), asked


@pytest.mark.parametrize("seat", [player(BORIS), ONLOOKER], ids=["player", "spectator"])
@pytest.mark.parametrize(("game", "script"), SCENES.values(), ids=SCENES)
def test_no_command_acts_for_another(table, game, script, seat):
    """Through `submit`, which the API calls with the link's seat: these are thousands of lines."""
    played = table(game, mapped=False).do(script)
    journal, before = played.table.journal, alice_and_the_turn(played)
    head, acted = journal.field("head"), []
    for line in (f"{name} {ending}" for name in played.table.commands.by_name for ending in ENDINGS):
        try:
            played.client(seat).submit(line)
        except Refusal:
            continue
        if journal.field("head") != head:
            after = alice_and_the_turn(played)
            own_question = not before[3] and after[3] and after[3][1] == [BORIS]
            changed = after[:3] != before[:3] if own_question else after != before
            if seat == ONLOOKER or (changed and not line.startswith(PARTY_BUSINESS)):
                acted.append(line)
            played.do("undo")
    assert acted == []


def test_the_api_plays_a_line_as_the_links_seat(server, table):
    played = table("tower").do(f"{QUIET}; check all str 12")
    boris = Seated(server, played, player(BORIS))
    for line in ("choose 1 p1", "auto p1", "delegate p1", "undo", "set p1 hp 1"):
        assert boris.send(line).status_code == 422, line
    assert server.call(boris.token, "table/lines", {"line": "undo", "seat": "gm"}).status_code == 400
    boris.do("choose 0")
    assert played.pending["who"] == [ALICE, "クロエ", "ダン"]
    assert boris.send(f"say {ALICE} やあ").json()["log"][0]["text"].startswith(BORIS)


def test_a_player_cannot_take_back_anothers_delegation(table):
    played = table("rounds").do("delegate p1")
    for seat in (player(BORIS), ONLOOKER):
        for line in ("delegate except p1", "delegate except p1 p2", "delegate off p1"):
            played.refusal(line, seat)
    assert played.table.now().state.delegated == [ALICE]


@pytest.mark.parametrize("line", ["auto", "choose 1", "delegate p2"])
def test_standing_in_never_spends_anothers_fate(table, line):
    """Boris is asked, and any other would do better."""
    played = table("tower").do(f"{QUIET}; lookout p2; set p2 sen 0; set p2 fate 1; set intrusion 14; intrude")
    assert (played.pending["who"], len(played.table.now().prompt_for(GM).answerers)) == ([BORIS], 4)
    played.refusal("choose 1 p1", player(BORIS))
    played.do(line, player(BORIS))
    assert played.rolls("intrusion", "who")[-1] == BORIS
    assert played.state["party"][ALICE]["fate"] == 5


def test_only_the_gm_views_as_another(server, table):
    played = table("rounds").do(f"{GHOST}; reveal p2 e1")
    gm = Seated(server, played)
    assert ["幽霊" in gm.get(view_as=name).text for name in (ALICE, BORIS)] == [False, True]
    for seat in PLAYERS.values():
        seated = Seated(server, played, seat)
        assert [seated.get(path, view_as=BORIS).status_code for path in ("", "/log")] == [403, 403]
        with seated.socket("?view_as=%E3%83%9C%E3%83%AA%E3%82%B9") as socket:
            assert close_code(socket) == 4401


def test_links_are_the_gms_and_the_leaders_to_give(server, table):
    played = table("rounds")
    links = Seated(server, played).get("/links").json()
    assert len({link["url"] for link in links}) == 5
    assert all(link["qr"].startswith("data:image/svg+xml") for link in links)
    assert all(server.client.get(link["url"]).status_code == 200 for link in links)
    leader = Seated(server, played, LEADER)
    assert token_for(played) not in leader.get("/links").raise_for_status().text
    assert server.call(leader.token, "table/links/revoke", {"role": "gm", "leads": True}).status_code == 422
    for seat in (player(ALICE), ONLOOKER):
        token = token_for(played, seat)
        assert server.call(token, "table/links").status_code == 403
        assert server.call(token, "table/links/revoke", {"role": "party"}).status_code == 403


def test_no_seat_enters_the_lobby(server, table):
    played = table("tower")
    assert server.client.get(server.host_link).status_code == 200
    assert server.client.get("/").status_code == 403
    paths = server.client.get("/api/openapi.json").json()["paths"]
    routes = [(method, path) for path in paths if path.startswith("/api/lobby") for method in paths[path]]
    assert routes
    for token in (token_for(played), token_for(played, player(ALICE)), "unknown"):
        assert server.client.get(f"/host/{token}").status_code == 403
        for method, path in routes:
            filled = "/".join("1" if part.startswith("{") else part for part in path.split("/")[2:])
            status = server.call(token, filled, method=method.upper()).status_code
            assert status == (401 if token == "unknown" else 403), path


def test_revoking_ends_a_live_socket_and_gives_a_new_link(server, table):
    played = table("tower")
    alice, boris = Seated(server, played, player(ALICE)), Seated(server, played, player(BORIS))
    with alice.socket() as socket:
        heard(socket)
        named = {"role": "player", "character": ALICE}
        assert server.call(token_for(played), "table/links/revoke", named).status_code == 204
        assert close_code(socket) == 4401
    assert (alice.get().status_code, server.client.get(f"/seat/{alice.token}").status_code) == (401, 403)
    assert (boris.get().status_code, Seated(server, played, player(ALICE)).get().status_code) == (200, 200)


def test_the_link_of_a_character_who_leaves_ends_until_that_is_undone(server, start_table):
    played = start_table("tower", preset="campaign")
    mina, leader = Seated(server, played, player("ミナ")), Seated(server, played, LEADER)
    with mina.socket() as socket:
        heard(socket)
        leader.do("dismiss ミナ")
        assert close_code(socket) == 4401
    assert [mina.get(path).status_code for path in ("", "/portraits", "/exports", "/estimates")] == [403] * 4
    played.do("undo")
    assert mina.get().status_code == 200


def test_the_hosts_link_lasts_until_a_new_one_is_asked_for(serve, table):
    played = table("tower")
    first, second, third = serve(), serve(), serve("--new-link")
    assert first.host_token == second.host_token != third.host_token
    assert Links(played.database).find(first.host_token) is None
