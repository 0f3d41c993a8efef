"""A map's picture and the list of monsters, through the API and in a browser."""

import drawn_maps
import listed_monsters
import pytest
from drawn_maps import colours_in, two_rooms
from playwright.sync_api import expect
from rounds.page import heroes, next_step, on_screen, press, submit
from serving import Seated
from tables import player


@pytest.fixture
def table(start_table, tmp_path):
    monsters = [listed_monsters.monster(name) for name in ("Marsh Drake", "Newt", "<b>Eel")]
    return start_table(
        "rounds",
        map=drawn_maps.saved(two_rooms(painted=True), tmp_path),
        packs=[listed_monsters.saved(monsters, tmp_path)],
    )


def test_each_seat_gets_only_its_own_part_of_the_picture(server, table):
    first, second = list(table.state["creatures"])[:2]
    table.do("place p2 8,2")
    gm, one = Seated(server, table), Seated(server, table, player(first))

    def colours(seated, **query):
        return colours_in(seated.get("/picture", **query).json()["picture"])

    assert colours(one) == colours(gm, view_as=first) == {"west"}
    assert colours(gm) == colours(gm, view_as=second) == {"west", "east"}
    assert one.get("/picture", view_as=second).status_code == 403
    assert one.get("/picture").headers["cache-control"] == "no-store"
    assert server.call("nobody", "table/picture").status_code == 401
    gm.do("newmap cave")
    assert gm.get("/picture").json() == {"picture": None}


@pytest.mark.slow
def test_a_gm_picks_a_monster_and_a_player_opens_a_door(server, visit, table):
    first = heroes(table)[0]
    table.do("place p1 2,2; " + "; ".join(f"rig initiative {face}" for face in (20, 1, 1, 1)) + "; round")
    gm, one = visit(server.link(table)), visit(server.link(table, player(first)), "phone")

    press(gm, "敵を出す")
    expect(gm.locator(".r-bestiary b")).to_contain_text(["Marsh Drake", "Newt", "<b>Eel"])
    gm.get_by_role("searchbox").fill("newt")
    gm.reload()
    press(gm, "敵を出す")
    expect(gm.locator("[data-about]")).to_contain_text("Reed Cloak")
    submit(gm, "spawn", count="２")
    expect(gm.locator("[data-card=e2]")).to_contain_text("Newt")

    art = one.locator("image.art")
    before = art.get_attribute("href")
    assert colours_in(before) == {"west"}
    one.touchscreen.tap(*on_screen(one, 4.6, 2))
    next_step(one, "扉の前まで移動")
    next_step(one, "扉を開ける")
    expect(one.locator(".door.open")).to_have_count(1)
    expect(art).not_to_have_attribute("href", before)
    assert colours_in(art.get_attribute("href")) == {"west", "east"}


def test_the_lobby_previews_a_map_with_its_warnings(server, visit, tmp_path):
    page = visit(f"{server.host_link}#new/rounds", locale="en-US")
    page.get_by_role("radio", name="Your own").check()
    chooser = page.locator("button:has-text('Choose a map file') + input")
    chooser.set_input_files(drawn_maps.saved(two_rooms(painted=True, lights=[{}]), tmp_path))
    preview = page.locator("[data-map-preview]")
    expect(preview).to_contain_text("10×5 squares; doors: 1")
    page.reload()
    expect(preview).to_contain_text("Lights left out: 1")
    expect(preview.locator("image")).to_have_count(1)
    chooser.set_input_files(drawn_maps.saved(two_rooms(image="AAAA"), tmp_path))
    expect(preview).to_contain_text("damaged")
