"""Play over days: turns that are left in advance, the deadline with its standing orders, and the recap."""

import re
from dataclasses import replace

import pytest
from rounds.scripts import ALICE, BORIS, BORIS_FIRST, MELEE, OGRE, of
from tables import PARTIES, player

from tansaku._engine.moves import Move
from tansaku._engine.referee import Referee
from tansaku._engine.seats import GM, LEADER, ONLOOKER
from tansaku._formats.files.text_files import Upload
from tansaku._store.saves import Saves
from tansaku._tables import deadlines
from tansaku._tables.table import Table
from tansaku._tables.transfer_writing import table_file
from tansaku._tables.transfers import take_in

HOUR = 3_600
AT_ALICE, AT_BORIS = player(ALICE), player(BORIS)


@pytest.fixture
def scene(start_table):
    """Boris has the turn, then Alice, and then an ogre that stands beside both."""

    def start(*rules, setup=MELEE):
        return start_table("rounds", party=[PARTIES / "rounds.csv"], rules=rules).do(
            f"{setup}; {BORIS_FIRST}"
        )

    return start


@pytest.fixture
def wait(monkeypatch):
    """`wait(table, hours)` lets that time pass, and has the table look at its clock once."""
    now = [1_800_000_000]
    monkeypatch.setattr(deadlines, "time", lambda: now[0])

    def let_pass(table, hours):
        now[0] += hours * HOUR
        deadlines.keep_time(table.table)

    return let_pass


def leave(table, line, seat=AT_ALICE):
    table.client(seat).submit(line)
    return table


@pytest.mark.parametrize("opening", ["written", "declared"])
def test_a_planned_turn_is_played_and_ended_when_it_comes(scene, opening):
    table = leave(scene(f"opening={opening}"), "予約 「行くぞ」；攻撃 A")
    assert "行くぞ" not in table.log(AT_BORIS) + table.log(ONLOOKER)
    table.do("rig attack 19; rig damage 4").do("end", AT_BORIS)
    assert table.state["turn"] == "e1"
    assert of(table, "e1", "hp") < 30
    assert "アリスは予約どおりに動きます。\nアリス：「行くぞ」" in table.log(AT_ALICE)
    assert "予約" not in table.log(AT_BORIS)  # or a plan that stops would betray a discovery
    assert table.client(AT_ALICE).view().orders.plans == {}


@pytest.mark.usefixtures("home")
@pytest.mark.parametrize("by", ["plan", "deadline"])
def test_another_table_can_write_while_a_turn_is_played_for_someone(scene, tower, wait, monkeypatch, by):
    table, other, apply = leave(scene().do("deadline 1h"), "plan dodge"), tower(), Referee.apply

    def interrupted(referee, move, seat, text):
        apply(referee, move, seat, text)
        if seat == AT_ALICE:
            other.do("set gold 5")

    monkeypatch.setattr(Referee, "apply", interrupted)
    if by == "plan":
        table.do("end", AT_BORIS)
    else:
        leave(table, "standing end", AT_BORIS)
        wait(table, 1), wait(table, 1)
    assert (table.state["turn"], other.state["gold"]) == ("e1", 5)


def test_a_plans_chat_dice_are_those_that_would_have_been_typed(scene):
    planned = leave(scene(), "plan say 9D100; say 9D100").do("end", AT_BORIS)
    typed = scene().do("say 予約; end; say 予約どおり").do("say 9D100; say 9D100", AT_ALICE)
    rolled = [re.findall(r"\[[\d,]+\]", table.log(AT_ALICE))[-2:] for table in (planned, typed)]
    assert rolled[0] == rolled[1]
    assert len(set(rolled[0])) == 2


def test_a_plan_that_is_no_longer_legal_leaves_the_turn_to_its_player(scene):
    table = leave(scene(), "plan attack A; dodge").do("set e1 hp 0").do("end", AT_BORIS)
    assert (table.state["turn"], table.state["budget"]["action"]) == (ALICE, True)
    assert "（未実行：attack A; dodge）" in table.log(AT_ALICE)
    assert "予約" not in table.log(AT_BORIS)


def test_a_plan_is_not_begun_after_a_discovery(scene):
    table = leave(scene(), "plan attack A").do("creature 狼 10 9; reveal p1 e2").do("end", AT_BORIS)
    assert (table.state["turn"], table.rolls("attack")) == (ALICE, [])
    assert "新しい相手が見つかっています" in table.log(AT_ALICE)


@pytest.mark.parametrize(
    "news", ["creature 狼 10 9 passive_stealth 40", "creature 狼 10 9 passive_stealth 40; reveal p2 e2"]
)
def test_what_its_character_has_not_discovered_does_not_stop_a_plan(scene, news):
    table = leave(scene(), "plan dodge").do(news).do("end", AT_BORIS)
    assert table.state["turn"] == "e1"


def test_a_plan_stops_at_what_it_finds_itself(scene):
    table = leave(scene(setup=f"{OGRE} passive_stealth 1"), "plan search; dodge").do("end", AT_BORIS)
    assert (of(table, ALICE, "discovered"), table.state["turn"]) == (["e1"], ALICE)
    assert table.state["budget"]["action"]


def test_a_plan_that_is_left_in_ones_own_turn_is_for_the_next(scene):
    table = leave(scene(), "plan dodge", AT_BORIS).do("search", AT_BORIS)
    assert table.state["turn"] == BORIS
    table.do(f"end; end; end; {BORIS_FIRST}")
    assert table.state["turn"] == ALICE


def test_a_plan_waits_for_anothers_answer_and_then_goes_on(scene):
    table = leave(scene(), "plan move away A 30; dodge").do("end", AT_BORIS)
    assert table.pending["who"] == ["e1"]
    assert table.do("choose skip").state["turn"] == "e1"


@pytest.mark.parametrize(("line", "seat"), [("plan off", AT_ALICE), ("予約 解除 アリス", GM)])
def test_a_plan_that_waits_at_a_prompt_is_shown_and_can_be_withdrawn(scene, line, seat):
    table = leave(scene(), "plan move away A 30; dodge").do("end", AT_BORIS)
    [shown] = table.do("plan", AT_ALICE).reply.reply
    assert shown.text.text == "アリス's plan has begun, and waits for an answer. (Not played: dodge)"
    assert "No turn is planned" in table.refusal("plan off", AT_BORIS)
    table.do(line, seat).do("choose skip")
    assert (table.state["turn"], table.state["budget"]["action"]) == (ALICE, True)


def test_an_undo_gives_the_turn_back_to_its_player(scene):
    table = leave(scene(), "plan dodge").do("end", AT_BORIS)
    leave(table, "plan search").do("undo; undo").do("set e1 ac 3")
    assert (table.state["turn"], table.state["budget"]["action"]) == (ALICE, True)
    assert table.client().view().orders.plans == {ALICE: ["search"]}


def test_leaving_a_plan_is_no_line_and_makes_no_button_stale(scene):
    table = scene().do("set e1 ac 3; undo")
    stamp = table.client(AT_ALICE).stamp()
    assert leave(table, "plan dodge").client(AT_ALICE).stamp() == stamp
    assert of(table.do("redo"), "e1", "ac") == 3


@pytest.mark.parametrize(
    ("line", "seat", "said"),
    [
        ("plan undo", AT_ALICE, "give off"),
        ("plan spawn goblin", AT_ALICE, "GM"),
        ("plan sheet", AT_ALICE, "no command that a turn is made of"),
        ("plan dodge; plan dodge", AT_ALICE, "no command that a turn is made of"),
        ("plan p2 dodge", AT_ALICE, BORIS),
        ("plan dodge", GM, "character"),
        ("plan dodge", ONLOOKER, "plan"),
        ("plan off", GM, "Give a character too"),
        ("plan off", AT_ALICE, "No turn is planned"),
        ("plan " + "search;" * 11, AT_ALICE, "At most 10"),
        ("deadline 1h", AT_ALICE, "deadline"),
        ("deadline soon", GM, "not a time"),
        ("deadline 24", GM, "not a time"),
        ("deadline 31d", GM, "from 2 minutes to 30 days"),
        ("deadline 1h remind 2h", GM, "shorter"),
    ],
)
def test_a_bad_order_is_refused(scene, line, seat, said):
    assert said in scene().refusal(line, seat)


def in_a_fight(start_table):
    table = start_table("tower", party=[PARTIES / "tower.csv"], rules=["fate=ask"])
    table.do("rig event 3; next; enemy add 番犬 5; set e1 hp 500; fight; choose fight")
    while table.pending:
        table.do("auto")
    first = table.state["combat"]["turn"]
    return table, first, [name for name in table.table.characters if name != first]


@pytest.mark.parametrize(("answers", "spent"), [("", 0), ("; choose 1", 1), ("; １", 1)])
def test_a_planned_attack_spends_only_the_fate_that_it_names(start_table, answers, spent):
    table, first, others = in_a_fight(start_table)
    fate = {name: table.state["party"][name]["fate"] for name in others}
    for name in others:
        leave(table, f"plan engage e1; attack e1{answers}", player(name))
    table.do("pass")
    while table.client().view().orders.plans:
        table.do(
            "choose 0"
            if table.pending and table.pending["id"] == "fate"
            else "choose keep"
            if table.pending
            else "pass"
        )
        assert table.state["combat"]["turn"] != first
    attackers = [who for who in table.rolls("hit", "who") if who in others]
    assert attackers
    assert {fate[name] - table.state["party"][name]["fate"] for name in attackers} == {spent}


def test_a_plan_from_one_fight_is_not_played_in_the_next(start_table):
    table, _, [name, *_] = in_a_fight(start_table)
    leave(table, "plan attack e1", player(name)).do("win; enemy add 竜 5; fight; choose fight")
    while table.pending or table.state["combat"]["turn"] != name:
        table.do("auto" if table.pending else "pass")
    assert "新しい相手" in table.log(player(name))


@pytest.mark.parametrize(
    ("line", "seconds", "reminder"),
    [
        ("deadline 24h", 24 * HOUR, 6 * HOUR),
        ("期限　１日１２時間　予告　９０分", 36 * HOUR, 5_400),
        ("期限 1週間 予告 1時間半前", 168 * HOUR, 5_400),
        ("期限 半日", 12 * HOUR, 3 * HOUR),
        ("deadline 2 Days remind 1 hour", 48 * HOUR, HOUR),
    ],
)
def test_a_deadline_is_read_as_people_type_it(scene, line, seconds, reminder):
    orders = scene().do(line).client().view().orders
    assert (orders.deadline, orders.reminder) == (seconds, reminder)


def test_the_deadline_reminds_once_and_then_the_built_in_player_takes_that_turn_alone(scene, wait):
    table = scene().do("deadline 24h remind 3h")
    wait(table, 20)
    assert "あと" not in table.log()
    wait(table, 1)
    wait(table, 2)
    assert (table.log(ONLOOKER).count("ボリスの期限まで、あと3時間です。"), table.state["turn"]) == (1, BORIS)
    wait(table, 1)
    assert (table.state["turn"], table.rolls("attack", "who")) == (ALICE, [BORIS])
    wait(table, 20)
    assert "アリスの期限" not in table.log()


def test_a_standing_order_is_played_as_far_as_it_can_be(scene, wait):
    table = leave(scene(), "時間切れ 攻撃 Z; 回避", AT_BORIS).do("deadline 4h")
    wait(table, 3)
    wait(table, 1)
    assert (table.state["turn"], table.rolls("attack")) == (ALICE, [])
    assert "回避" in table.log(ONLOOKER)


def test_a_host_that_was_not_running_still_gives_the_whole_warning(scene, wait):
    table = scene().do("deadline 4h")
    wait(table, 100)
    wait(table, 0.9)
    assert table.state["turn"] == BORIS
    wait(table, 0.1)
    assert table.state["turn"] == ALICE


def test_the_gm_has_no_deadline_and_a_lifted_one_does_nothing(scene, wait):
    for table in (scene().do("deadline 4h; end; end"), scene().do("deadline 4h; deadline off")):
        before = table.log()
        wait(table, 100)
        assert (table.log(), table.client().view().orders.due) == (before, None)


def test_only_those_who_have_not_answered_are_answered_for(start_table, wait):
    table = start_table("tower", party=[PARTIES / "tower.csv"], rules=["fate=ask"]).do(
        "deadline 4h; rig event 3; next"
    )
    first, second = table.table.characters[:2]
    table.do("check all 感知 30")
    fate = {name: table.state["party"][name]["fate"] for name in (first, second)}
    table.do("choose 1", player(first))
    wait(table, 3)
    wait(table, 1)
    assert f"\n{second}、クロエ、ダンは時間切れ" in table.log()
    assert [fate[name] - table.state["party"][name]["fate"] for name in fate] == [1, 0]
    assert first in table.pending["who"]  # whether to roll again is still theirs to say


def test_a_deadline_keeps_the_plan_for_the_next_turn_and_finishes_one_that_has_begun(scene, wait):
    table = scene().do("rule dice=players; deadline 4h")
    leave(leave(table, "plan dodge", AT_BORIS), "plan attack A; stance 構え直す")
    for hours in (3, 1):
        wait(table, hours)
    assert (table.client().view().orders.plans, table.pending["who"]) == ({BORIS: ["dodge"]}, [ALICE])
    for hours in (3, 1):
        wait(table, hours)
    assert ("構え直す" in table.log(), table.state["turn"]) == (True, "e1")


def test_what_follows_a_decision_of_the_party_gets_its_own_time(start_table, wait):
    table = start_table("tower", party=[PARTIES / "tower.csv"]).do(
        "rule fate=ask; rig event 3; next; raise 3; deadline 4h; enemy add 番犬 1; fight; choose quick"
    )
    for hours in (3, 1):
        wait(table, hours)
    assert (table.pending["id"], table.rolls("intrusion")) == ("fate", [])


def test_a_plan_is_dropped_with_a_word_when_its_character_is_handed_over(scene):
    table = leave(scene(), "plan flee").do("delegate p1")
    assert table.client().view().orders.plans == {}
    assert "（未実行：flee）" in table.log(AT_ALICE)


def test_what_is_left_of_a_plan_when_its_turn_ends_is_named(scene):
    table = leave(scene(), "plan end; dodge").do("end", AT_BORIS)
    assert "手番が終わりました。（未実行：dodge）" in table.log(AT_ALICE)


def test_the_time_is_shown_to_the_awaited_seat_and_the_gm(scene, wait):
    table = scene().do("deadline 1h")
    due = [table.client(seat).view().orders.due for seat in (AT_BORIS, GM, AT_ALICE, LEADER, ONLOOKER)]
    assert due == ["2027-01-15T09:00:00+00:00"] * 2 + [None] * 3


def test_a_recap_has_what_its_seat_has_been_shown_since_it_last_played(scene):
    table = scene().do("end", AT_BORIS).do("secret 内緒; say 鬼が吠えた")
    missed = [entry.text for entry in table.client(AT_BORIS).recap()]
    assert missed == ["GM：鬼が吠えた"]
    assert [block.entry.text for block in table.do("recap", AT_BORIS).reply.reply[1:]] == ["GM: 鬼が吠えた"]
    assert table.do("say ただいま", AT_BORIS).client(AT_BORIS).recap() == []


def test_a_planned_turn_is_in_its_own_players_recap(scene):
    table = leave(scene(), "plan attack A").do("end", AT_BORIS)
    assert any(entry.roll and entry.roll.who == ALICE for entry in table.client(AT_ALICE).recap())


def test_a_game_with_a_plan_of_its_own_keeps_it(scene):
    class Plan(Move):
        pass

    table = scene().table
    commands = Table(
        table.journal, replace(table.game, moves=[*table.game.moves, Plan]), table.content
    ).commands
    assert (commands.named("plan"), commands.named("deadline")) == (Plan, table.commands.named("deadline"))


def test_orders_travel_with_an_exported_table(scene):
    table = leave(scene(), "plan dodge").do("deadline 2h; standing p2 end")
    take_in(Saves(table.database), Upload("卓.tansaku", table_file(table.table)), "写し")
    copy = type(table)(table.database, "rounds", "写し")
    orders = copy.client().view().orders
    assert (orders.deadline, orders.plans, orders.standing) == (
        2 * HOUR,
        {ALICE: ["dodge"]},
        {BORIS: ["end"]},
    )
