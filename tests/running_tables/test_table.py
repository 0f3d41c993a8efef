"""Undo, chat, questions and refusals."""

import os
from random import Random

import pytest
from tables import GAMES, player

from tansaku._engine.referee import Referee
from tansaku._engine.rule_set import Odds
from tansaku._engine.seats import GM
from tansaku._wording import Refusal, Stale

PURSE = "rig event 4; rig prize 2; rig gold 3; next"


def test_undo_takes_back_one_line_but_not_chat_and_is_announced(tower):
    table = tower().do(f"{PURSE}; say やった; undo")
    assert (table.state["phase"], table.state["gold"], table.rolls("gold")) == ("town", 0, [])
    seen = table.log(player("アリス"))
    assert "やった" in seen
    assert seen.endswith("取り消しました")
    assert table.do("redo").state["gold"] == 300


def test_undo_takes_back_an_answer(tower):
    table = tower().do("rig event 1; rig encounter 1 1; next; choose fight; undo")
    assert table.pending["id"] == "foe"


def test_a_new_line_drops_what_was_undone(tower):
    table = tower().do(f"{PURSE}; undo; set gold 1")
    assert "nothing to redo" in table.refusal("redo")
    assert "nothing to undo" in tower().refusal("undo")


def test_chat_dice_do_not_change_the_games_dice(tower):
    quiet, chatty = tower().do("next"), tower().do("2D6; 3D6; next")
    assert quiet.report()["rolls"] == chatty.report()["rolls"]


def test_chat_dice_differ_from_roll_to_roll(tower):
    assert len(set(tower().do("1D10000; 1D10000; 1D10000").report()["log"][-3:])) == 3


@pytest.mark.parametrize(
    "line", ["アリス 2D6+{感知}>=12", "roll p1 ２Ｄ６＋｛感知｝＞＝１２", "say アリス 2d+{sen}>=12"]
)
def test_a_roll_reads_the_sheet(tower, line):
    assert "アリス：(2D6+6>=12)" in tower().do(line).log()


def test_a_player_rolls_on_their_own_sheet(tower):
    assert "ボリス：(2D6+3)" in tower().do("2D6+{感知}", player("ボリス")).log()


def test_a_roll_says_what_it_cannot_read(tower):
    assert "アリス 2D6+{感知}" in tower().refusal("2D6+{感知}")
    assert "魅力" in tower().refusal("アリス 2D6+{魅力}")


@pytest.mark.parametrize("text", ["30 体のゴブリン", "42", "「🐉🗡️ [/b]」"])
def test_speech_is_not_a_roll(tower, text):
    assert tower().do(text).report()["log"][-1] == f"GM：{text}"


def test_a_secret_roll_is_for_its_roller_and_the_gm(tower):
    table = tower().do("S1D100", player("アリス"))
    assert ["1D100" in table.log(seat) for seat in (GM, player("アリス"), player("ボリス"))] == [
        True,
        True,
        False,
    ]


def test_copy_gives_the_players_version_of_the_last_step(tower):
    table = tower().do("rig event 4; rig prize 6; rig trap 1; next; rig find 6 6")
    [pasted] = table.client().submit("copy").reply
    assert pasted.type == "paste"
    assert "宝箱をどうしますか" in pasted.text.text
    assert "罠の有無" in table.log()
    assert "罠の有無" not in pasted.text.text


def test_why_gives_the_dice_and_each_rule(tower):
    table = tower().do("set intrusion 4; rig intrusion 3 3; rig event 3; next; set gold 1")
    blocks = table.client().submit("why").reply
    entries = [block.entry for block in blocks if block.entry]
    [check] = [entry for entry in entries if entry.roll and entry.roll.id == "intrusion"]
    assert (check.roll.faces, check.mark) == ([3, 3], "T10 原文")
    assert "T10" in [row[0].text for row in blocks[-2].rows]


def test_only_a_certainty_is_listed_as_none_or_all(tower, monkeypatch):
    chances = (0, 1e-6, 0.5, 1 - 1e-6, 1)
    monkeypatch.setattr(Referee, "odds", lambda *_: [Odds("hit", "Hit", chance) for chance in chances])
    rows = tower().do("odds").reply.reply[0].rows
    assert [row[1].text for row in rows] == ["  0.00%", " <0.01%", " 50.00%", ">99.99%", "100.00%"]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("nxet", "Did you mean next?"),
        ("すすめ", "Did you mean すすむ?"),
        ("zzz", "Now you can use: next"),
        ("next now", '"now" is not understood'),
        ("attack e1", "No fight is on"),
        ("set アリス hp たくさん", "whole number"),
        ("set アリス hp -1", "whole number"),
        ("set 誰か hp 1", "Choose from"),
        ("rule fate=sometimes", "ask, auto, never"),
        ("2d6+", "2d6+"),
        ("say " + "あ" * 2000, "at most 2000"),
    ],
)
def test_a_mistake_is_explained_and_changes_nothing(tower, line, said):
    assert said in tower().refusal(line)


def test_a_step_based_on_an_old_stamp_is_refused(tower):
    table = tower().do("rig event 3; rig event 3")
    stamp = table.client(GM).stamp()
    table.client().submit("next", stamp)
    with pytest.raises(Stale) as refused:
        table.client().submit("next", stamp)
    assert refused.value.reason.key == "table.moved_on"
    assert table.state["area"] == 1


def test_completion_follows_the_command(tower):
    table = tower().do("enemy add 門番 1; fight event")
    before = table.report()
    assert "攻撃" in table.completions("")
    assert "門番A" in table.completions("攻撃 ")
    ids = [table.client().completions(text, names=False) for text in ("", "攻撃 ", "rule ", "set アリス ")]
    assert {word for words in ids for word, *_ in words} >= {"attack", "e1", "fate=auto", "感知"}
    assert "感知" in table.completions("set アリス ")
    assert table.completions("undo ") == []
    assert table.report() == before


A_FIGHT = "ask all reactions off; enemy add 門番 5 2 initiative 0; fight event"


@pytest.mark.parametrize("game", GAMES)
def test_every_example_in_the_help_runs(start_table, game):
    for language in ("ja", "en"):
        commands = start_table(game).client(language=language).commands()
        examples = {command.name: command.example for command in commands if command.example}
        assert len(examples) > 10
        for name, example in examples.items():
            needs_a_fight = game == "tower" and name in ("attack", "skill", "preview")
            table = start_table(game).do(A_FIGHT if needs_a_fight else "").do(example)
            assert table.reply.log or table.reply.reply or table.pending, example


@pytest.mark.parametrize("game", GAMES)
def test_any_line_is_taken_or_refused_in_words(start_table, game):
    table, rng = start_table(game), Random(1)
    commands = [command.name for command in table.client().commands()]
    junk = ["0", "1", "2", "-1", "３", "999999", "2D6", "0D6", "1,1", "e1", "p1", "{", "🐉", "²", "=", "\x1b"]
    for _ in range(int(os.environ.get("PLAYTHROUGH_SEEDS", "1")) * 500):
        line = rng.choice([*commands, *["auto"] * 8])
        for _ in range(rng.randint(0, 4) * (line != "auto")):
            fitting = table.completions(f"{line} ")
            line += " " + rng.choice(fitting if fitting and rng.random() < 0.8 else junk)
        try:
            said = [entry.text for entry in table.client().submit(line).log]
        except Refusal as refusal:
            said = [refusal.message]
        assert all(said), line
