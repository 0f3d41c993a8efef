"""A button's chance is that of the roll that pressing it makes."""

import pytest
from tables import player
from tower.scripts import QUIET

from tansaku._engine.seats import GM

CHEST = "set アリス sen 6; set ボリス sen 0; rig event 4; rig prize 6; rig trap 2; next"
AT_LEAST = {5: 30 / 36, 8: 15 / 36, 11: 3 / 36}  # on 2D6


def option(table, option_id, seat=GM):
    return next(one for one in table.client(seat).prompt().options if one.id == option_id)


def test_t23_a_player_is_shown_their_own_chance_at_a_chest(tower):
    table = tower().do(CHEST)
    assert option(table, "inspect").chance == pytest.approx(AT_LEAST[5])
    own = option(table, "inspect", player("ボリス"))
    assert own.chance == pytest.approx(AT_LEAST[11]) and "ボリス" in own.detail
    assert option(table, "inspect").by_actor["ボリス"] == own
    assert table.do("choose inspect", player("ボリス")).rolls("find", "who") == ["ボリス"]


def test_t23_one_who_has_acted_is_told_so_and_auto_does_something_else(tower):
    table = tower().do(f"{CHEST}; rig find 1 2; choose inspect ボリス")
    own = option(table, "inspect", player("ボリス"))
    assert own.chance is None and "行動済み" in own.blocked
    assert "ボリスが宝箱を開けた" in table.do("auto", player("ボリス")).log()


@pytest.mark.parametrize("faces", ["1 2", "1 3", "3 3", "4 4", "4 5", "4 6", "5 6"])
def test_t22_each_event_shows_the_chance_that_its_roller_then_has(tower, faces):
    table = tower("open_events=supplement", "fate=ask").do(f"rig event 2; rig random {faces}; next")
    boris = player("ボリス")
    for offered in table.client().prompt().options:
        shown = option(table, offered.id, boris).chance
        if offered.by_actor:
            assert option(table.do(f"choose {offered.id}", boris), "0", boris).chance == pytest.approx(shown)
            assert table.pending["who"] == ["ボリス"]
            table.do("undo")
        else:
            assert shown == offered.chance


def test_t22_the_leader_is_shown_each_ones_chance(tower):
    table = tower("open_events=supplement").do("rig event 2; rig random 4 4; next")
    [rolled] = [one for one in table.client().prompt().options if one.by_actor]
    chances = [own.chance for own in rolled.by_actor.values()]
    assert rolled.chance == max(chances) > min(chances)


def test_t2_the_chance_follows_the_ability_that_is_picked(tower):
    table = tower("fate=ask").do(f"{QUIET}; check アリス 感知 幸運 11")
    shown = option(table, "0", player("アリス"))
    assert shown.with_extras == pytest.approx(
        {"sen": AT_LEAST[5], "luk": AT_LEAST[8], "sen luk": AT_LEAST[5]}
    )


def test_with_odds_off_no_chance_is_sent(tower):
    shown = option(tower("odds=off").do(CHEST), "inspect")
    assert {shown.chance, *(own.chance for own in shown.by_actor.values())} == {None}
