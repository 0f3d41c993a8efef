"""Listed moves: through the API by their ids, and from the pages' buttons."""

import pytest
from playwright.sync_api import expect
from rounds.scripts import ALICE, ALICE_FIRST, BORIS, MELEE
from serving import Seated
from tables import PARTIES, player
from tower.scripts import QUIET, dummies

from tansaku._engine.seats import ONLOOKER


def listed(seated, line):
    return next(move for move in seated.get("/moves").json() if move["line"] == line)


def refusal(reply):
    return reply.status_code, reply.json()["kind"]


def test_a_listed_move_does_what_its_line_does(server, tower):
    by_id, by_line = (Seated(server, tower().do(f"{QUIET}; {dummies()}"), player(ALICE)) for _ in range(2))
    frame = by_id.frame()
    assert by_id.get("/moves").json() == frame["actions"]
    move = frame["actions"][0]
    assert (move["line"], move["words"]) == ("attack e1", ["attack", "e1"])
    reply = by_id.play(move, frame["stamp"])
    assert reply.status_code == 200
    assert reply.json()["log"] == by_line.send("attack e1").json()["log"] != []
    assert by_id.frame()["state"] == by_line.frame()["state"] != frame["state"]


def test_a_move_has_one_id_in_both_languages(server, tower):
    gm = Seated(server, tower())
    japanese, english = (gm.get("/moves", lang=language).json() for language in ("ja", "en"))
    assert [move["id"] for move in japanese] == [move["id"] for move in english]
    assert len({move["id"] for move in japanese}) == len(japanese) > 1
    assert japanese[0]["label"] != english[0]["label"]


def test_the_list_has_a_prompts_answers_for_those_who_are_asked(server, start_table):
    table = start_table("tower", party=[PARTIES / "tower.csv"]).do(f"{QUIET}; check all str 12")
    alice = Seated(server, table, player(ALICE))
    frame = alice.frame()
    assert frame["actions"] == []
    assert alice.play(listed(alice, "choose 1"), frame["prompt"]["stamp"]).status_code == 200
    assert table.pending["who"] == [BORIS, "クロエ", "ダン"]
    assert alice.get("/moves").json() == Seated(server, table, ONLOOKER).get("/moves").json() == []
    assert server.call("no-such-link", "table/moves").status_code == 401


def test_a_stale_move_gets_409_and_changes_nothing(server, tower):
    table = tower().do(f"{QUIET}; rig event 3")
    gm = Seated(server, table)
    onward, home, stamp = listed(gm, "next"), listed(gm, "return"), gm.frame()["stamp"]
    assert gm.play(home, stamp).status_code == 200
    before = table.report()
    assert listed(gm, "next")["id"] == onward["id"]
    for reply in (gm.play(home), gm.play(onward, stamp), gm.play({"id": "unknown"})):
        assert (*refusal(reply), reply.json()["refused"]) == (409, "stale", "table.moved_on")
    assert table.report() == before


@pytest.mark.parametrize(
    ("game", "script"),
    [("tower", f"{QUIET}; {dummies()}"), ("rounds", f"{MELEE}; {ALICE_FIRST}")],
    ids=["tower", "rounds"],
)
def test_another_seats_id_plays_nothing(server, start_table, game, script):
    table = start_table(game, party=[PARTIES / f"{game}.csv"]).do(script)
    moves, before = Seated(server, table, player(ALICE)).get("/moves").json(), table.report()
    assert len(moves) > 2
    for seat in (player(BORIS), ONLOOKER):
        other = Seated(server, table, seat)
        assert {refusal(other.play(move)) for move in moves} == {(409, "stale")}
    assert table.report() == before


def test_a_request_has_either_a_line_or_a_move(server, tower):
    table = tower()
    gm, before = Seated(server, table), table.report()
    for body in ({"stamp": None}, {"line": "next", "move": listed(gm, "next")["id"]}, {"move": 1}):
        assert server.call(gm.token, "table/lines", body).status_code == 400, body
    assert table.report() == before


def test_a_refusal_gives_its_kind(server, tower):
    table = tower()
    gm, alice = Seated(server, table), Seated(server, table, player(ALICE))
    assert refusal(gm.send("nonsense")) == (422, "unreadable")
    assert refusal(gm.send("start 9")) == (422, "illegal")
    assert refusal(alice.send("next")) == (422, "forbidden")
    assert refusal(gm.send("next", "old")) == (409, "stale")
    assert refusal(server.call(server.host_token, "lobby/tables", {"game": "chess"})) == (422, "unreadable")


def clicked(page, button):
    """Click, wait for the page to show the result, and return what it sent. It must be accepted."""
    button.wait_for()
    before = page.locator(".table-page").get_attribute("data-stamp")
    with page.expect_response("**/table/lines*") as reply:
        button.click()
    assert reply.value.status == 200, reply.value.text()
    expect(page.locator(".table-page")).not_to_have_attribute("data-stamp", before)
    return reply.value.request.post_data_json


def test_the_towers_buttons_misread_no_name(server, visit, tower, tmp_path):
    sheet = tmp_path / "party.csv"
    sheet.write_text("名前,レベル,HP,行動値\nFate,5,60,20\n全員,5,60,10\n", "utf-8")
    table = tower(party=[sheet]).do("give loot 1 100; give 牙 1 30")
    page = visit(server.link(table))
    page.locator("[data-door=shop]").click()
    gold = table.state["gold"]
    clicked(page, page.locator(".wares li", has_text="loot").get_by_role("button"))
    assert table.state["gold"] == gold + 100
    assert "move" in clicked(page, page.locator("dialog .primary"))
    assert table.state["gold"] == gold + 130
    page.keyboard.press("Escape")

    table.do(f"give salve; {QUIET}; set p1 hp 1; set p2 hp 1; {dummies()}")
    page.locator(".dock [data-power=use]").click()
    assert "move" in clicked(page, page.locator(".target", has_text="全員"))
    assert [hero["hp"] > 1 for hero in table.state["party"].values()] == [False, True]
    assert "move" in clicked(page, page.locator(".dock [data-line=pass]"))
    expect(page.locator(".dock h2")).to_have_text("全員の手番")


def test_the_rounds_buttons_misread_no_name(server, visit, start_table, tmp_path):
    """In a line, the name of the character 全員 would also be the word for the whole party."""
    sheet = tmp_path / "party.csv"
    sheet.write_text((PARTIES / "rounds.csv").read_text("utf-8").replace(BORIS, "全員"), "utf-8")
    table = start_table("rounds", party=[sheet]).do(f"{MELEE}; power p1 手当 heal 3 range 30 bonus")
    table.do(f"distance p1 e1 30; set p1 hp 1; set p2 hp 1; {ALICE_FIRST}")
    page = visit(server.link(table, player(ALICE)))
    page.locator(".r-action", has_text="手当").click()
    assert "move" in clicked(page, page.locator(".r-target", has_text="全員"))
    assert [table.state["creatures"][name]["hp"] for name in (ALICE, "全員")] == [1, 4]
    expect(page.locator("[data-card=全員]")).to_contain_text("4/12")
    assert "move" in clicked(page, page.locator("[data-lane=A]").get_by_role("button", name="近づく"))
    expect(page.locator("[data-lane=A] strong")).to_have_text("5ft")
    assert "move" in clicked(page, page.locator(".r-end"))


def test_a_leaders_business_in_town_goes_by_ids(server, visit, tower):
    table = tower().do("set gold 9000")
    page = visit(server.link(table))
    for door, name in (("shop", "買う"), ("tavern", "受ける")):
        page.locator(f"[data-door={door}]").click()
        assert "move" in clicked(page, page.get_by_role("button", name=name, exact=True).first)
        page.keyboard.press("Escape")
    expect(page.locator(".packs")).to_contain_text("依頼 0/1")
    assert table.state["gold"] < 9000
    assert "move" in clicked(page, page.locator(".next-step"))
