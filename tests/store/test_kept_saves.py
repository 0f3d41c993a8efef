"""Saves from each released format open and play on. If this fails, write a migration: never remake them."""

import json
import shutil
from contextlib import closing

import pytest
from kept_saves import GUILD, KEPT, NAMES, PLAN, facts, in_a_fight
from saves import FILE
from tables import player

from tansaku._dice import Dice
from tansaku._engine.codec import convert, plain
from tansaku._engine.seats import GM
from tansaku._games.rounds.abilities.written import WrittenCondition, WrittenPower, power_of, status_of
from tansaku._games.rounds.rules.possessions import sneak_attack
from tansaku._games.tower.abilities.flags import FlagSkill, from_flags
from tansaku._store.channels import Channels
from tansaku._store.database import Database
from tansaku._store.migrations import todays_version
from tansaku._store.saves import Saves
from tansaku._tables import portraits
from tansaku._tables.transfers import take_in


def _in_todays_terms(then):
    """Format 4 holds an item's flags as effects, and counts uses by period. Format 5 does the like for 5e."""
    then = {key: value for key, value in then.items() if key != "sneak_attacked"}
    if "max_hp" in then and any("effects" not in power for power in then.get("powers", ())):
        then["powers"] = [plain(power_of(convert(power, WrittenPower))) for power in then["powers"]]
        if then.get("is_player"):
            sides, left = then.pop("hit_die", 8), then.get("hit_dice", 0)
            then["hit_dice"] = [{"sides": sides, "left": left, "most": then["level"]}]
        if dice := then.pop("sneak_attack", None):
            then["traits"] = [plain(sneak_attack(Dice.parse(dice)))]
        if conditions := then.pop("conditions", None):
            then["statuses"] = [plain(status_of(convert(one, WrittenCondition))) for one in conditions]
    if isinstance(then.get("use"), dict) and "effects" not in then["use"]:
        then["use"] = plain(from_flags(convert(then["use"], FlagSkill)))
    if isinstance(then.get("used"), dict):
        then["uses"] = {"scene": then.pop("used")}
    return then


def assert_holds(now, then, at=""):
    """A later release may add fields, but may not lose or change one."""
    if isinstance(then, dict):
        for key, value in _in_todays_terms(then).items():
            assert key in now, f"{at}.{key}"
            assert_holds(now[key], value, f"{at}.{key}")
    elif isinstance(then, list):
        assert len(now) == len(then), at
        for index, value in enumerate(then):
            assert_holds(now[index], value, f"{at}[{index}]")
    elif isinstance(now, dict) and now.get("type") == "text":  # a word that has gained its Japanese
        assert now["en"] == then, at
    else:
        assert now == then, at


@pytest.mark.parametrize("version", range(1, todays_version() + 1))
@pytest.mark.parametrize("game", NAMES)
@pytest.mark.parametrize("exported", [False, True], ids=["saved", "exported"])
def test_a_kept_save_opens_as_it_was_left_and_plays_on(start_table, home, version, game, exported):
    folder = KEPT / f"format{version}"
    if exported:
        with closing(Database(home)) as database:
            take_in(Saves(database), folder / f"{game}.tansaku", None)
    else:
        home.mkdir()
        shutil.copyfile(folder / FILE, home / FILE)
    table, then = start_table(game, NAMES[game]), json.loads((folder / f"{game}.json").read_text("utf-8"))
    assert_holds(facts(table), then)
    assert [event.kind for _, event in table.table.journal.events()][-3:] == ["chat", "chat", "undo"]
    assert table.pending
    assert in_a_fight(table)
    assert bool(table.table.journal.picture()) == (game == "rounds")
    assert list(portraits.data_urls(table.table)) == (table.table.characters[:1] if version >= 3 else [])
    if version >= 6:
        orders, channels = table.client().view().orders, Channels(table.database)
        assert (orders.deadline, *orders.plans.values(), *orders.standing.values()) == (
            30 * 86_400,
            [PLAN],
            ["auto"],
        )
        posts = [post for lane in channels.waiting() for post in channels.posts(lane, 9).values()]
        assert len(posts) == (0 if exported else 2)
    someone = player(table.table.characters[0])
    assert len(table.report(GM, "en")["log"]) == len(then["log"]) > len(table.report(someone, "ja")["log"])

    table.do("redo; undo;" + "undo;" * then["lines"] + "redo;" * then["lines"])
    assert_holds(facts(table)["state"], then["state"])

    table.do(f"choose {table.pending['options'][0]}")
    for _ in range(200):
        if not (table.pending or in_a_fight(table)):
            break
        table.do("auto")
    assert not in_a_fight(table)
    if game == "tower":
        assert NAMES[game] in start_table(game, guild=GUILD).log()  # it still has the guild's holdings out


# Format 1 kept only the text of a step's moves. This table waits at `pay`, and its tape holds the offers
# of two seats, a new enemy and two of the GM's `set`s. `played` has what that release made of each script.
PAYING = json.loads((KEPT / "format1" / "paying.json").read_text("utf-8"))


@pytest.mark.parametrize("script", PAYING["played"])
def test_a_tape_of_text_plays_on_as_it_did_in_its_own_release(start_table, home, script):
    with closing(Database(home)) as database:
        take_in(Saves(database), KEPT / "format1" / "paying.tansaku", "卓")
    table = start_table("tower", "卓")
    tape = table.table.journal.position().step.replies["ask/pay/1"]
    assert (table.pending["id"], [saved.move for saved in tape]) == ("pay", [None] * 7)
    assert_holds(facts(table), PAYING["opened"])
    assert_holds(facts(table.do(script)), PAYING["played"][script])
