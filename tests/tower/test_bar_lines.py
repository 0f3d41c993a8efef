"""Chat lines such as `:HP-5`, in the chat box and the terminal."""

import re

import pytest
from tables import player
from tower.scripts import QUIET, dummies, enemy, hero

from tansaku._engine.seats import GM, ONLOOKER
from tansaku._tables.chat import Message
from tansaku._wording import Refusal

ALICE = player("アリス")
START = "; ".join(
    f"set アリス max_{pool} {most}; set アリス {pool} {now}"
    for pool, now, most in (("hp", 30, 40), ("mp", 10, 20), ("fate", 3, 5))
)


@pytest.fixture
def table(tower):
    return tower().do(START)


def pools(table):
    return tuple(hero(table)[pool] for pool in ("hp", "mp", "fate"))


def posted(table, text, seat=ALICE, **manner):
    return [entry.text for entry in table.client(seat, "en").chat(Message(text, **manner)).log]


def test_each_way_to_write_a_change(table):
    for line, after in {
        ":HP-5": (25, 10, 3),
        ":hp=10": (10, 10, 3),
        "：ＨＰー５　：フェイト－１　痛い": (25, 10, 2),
        ":HP+1:MP+2、:Fate=0": (31, 12, 0),
        ": HP - 20 + 3": (13, 10, 3),
        ":HP-(9-2)*2 :MP-7/2": (16, 7, 3),
        ":MP-{レベル} :)": (30, 5, 3),
        ":HP+99 :MP-99 :フェイト=-1": (40, 0, 0),
    }.items():
        for send in (lambda text: posted(table, text), table.client(ALICE).submit):
            send(line)
            assert pools(table) == after, line
            assert pools(table.do("undo")) == (30, 10, 3)


def test_dice_are_shown_to_all_with_before_and_after(table):
    rolled = []
    for _ in range(3):
        posted(table.do("set アリス hp 30"), ":HP-2D6 trap")
        *_, roll, change = table.log(ONLOOKER, "en").splitlines()
        faces = re.fullmatch(r"アリス: :HP-2D6 trap \(-2D6\) ＞ -\d+\[(\d),(\d)\] ＞ -\d+", roll).groups()
        assert change == f"アリス: HP 30 → {30 - sum(map(int, faces))}"
        rolled.append(faces)
    assert len(set(rolled)) > 1


def test_talk_stays_talk(table):
    for text in (":)", ":sweat:", ":-)", ":+1:", ":t-rex: hi", ":clock-1:", ":D", ":HP"):
        assert posted(table, text) == [f"アリス: {text}"]
        assert table.client(ALICE, "en").submit(text).log[0].text == f"アリス: {text}"
    posted(table, "so :HP-5")
    posted(table, "2D6 :HP-5")
    assert pools(table.do("say :HP-5", ALICE)) == (30, 10, 3)


def test_a_bad_line_changes_nothing(table):
    for line, words in {
        ":HP-1 :SAN-1": '"SAN" is not a bar that can be changed. These are: HP, MP, Fate.',
        ":HP-": "Write it as :HP-5",
        ":HP-1 :MP-abc": '":MP-abc"',
        ":HP*2": "Write it as :HP-5",
        ":MP-{コスト}": "コスト",
        ":HP-100000": "up to 99999",
        ":HP-1" * 11: "up to 10",
    }.items():
        assert words in table.refusal(line, ALICE)
    with pytest.raises(Refusal, match="secret"):
        posted(table, ":HP-1", secret=True)


def test_whose_bars_a_seat_may_change(table):
    table.do(f"{QUIET}; {dummies()}")
    assert "ボリス" in table.refusal("ボリス :HP-1", ALICE)
    assert "アリス :HP-1" in table.refusal(":HP-1")
    table.refusal("e1 :HP-1", ALICE)
    table.refusal("アリス :HP-1", ONLOOKER)
    for seat, speaker in ((ALICE, "ボリス"), (ALICE, "e1"), (ONLOOKER, None), (GM, None), (GM, "宿の主人")):
        with pytest.raises(Refusal):
            posted(table, ":HP-1", seat, speaker=speaker)
    posted(table, ":HP-7", GM, speaker="案山子A")
    posted(table, ":HP-1", GM, speaker="アリス")
    assert (enemy(table.do("e1 :HP-3"))["hp"], hero(table)["hp"]) == (90, 29)


def test_a_fall_is_handled_by_the_rules(table):
    table.do(f"{QUIET}; {dummies()}")
    assert table.state["combat"]["turn"] == "アリス"
    table.do(":HP-99", ALICE)
    assert (hero(table)["hp"], table.state["combat"]["turn"]) == (0, "クロエ")
    assert table.do("e1 :HP=0").state["combat"] is None


def test_dice_can_be_used_while_a_prompt_waits(table):
    table.do("rig event 1; rig encounter 1 1; next")
    prompt = table.pending["id"]
    left = hero(table.do(":HP-1D6", ALICE))["hp"]
    assert (24 <= left < 30, table.pending["id"]) == (True, prompt)
    assert hero(table.reopened().do(":HP-1", ALICE))["hp"] == left - 1


def test_an_unidentified_enemy_keeps_its_figures(table):
    table.do(f"rule identify=on; {QUIET}; {dummies()}; e1 :HP=77; e1 :HP-{{物理防御}}")
    assert "77 → 69" in table.log()
    assert not re.search("77|69", "".join(table.log(ALICE).splitlines()[-4:]))
