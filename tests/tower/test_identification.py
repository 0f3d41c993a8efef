"""Identifying enemies, and keeping their figures from the players until then (T37)."""

import asyncio
import re

import msgspec
import pytest
from tables import player
from tower.scripts import QUIET, TIGER, dummies, enemy, hero

from tansaku._engine.moves import Question
from tansaku._engine.seats import GM, LEADER, ONLOOKER
from tansaku._formats.files.text_files import Upload
from tansaku._tables.estimating import Estimating
from tansaku._wording import Refusal

ALICE, BORIS = player("アリス"), player("ボリス")


def seen(table, seat=ALICE, key="e1"):
    return table.client(seat).state()["combat"]["enemies"][key]


@pytest.fixture
def fight(tower):
    return tower("identify=on").do(f"{QUIET}; {dummies(count=2, figures='identify_target 12')}")


def test_t37_players_see_a_name_and_a_wound_until_the_check_is_met(fight):
    fight.do("damage e1 5")
    assert {key: value for key, value in seen(fight).items() if value} == {"name": "案山子", "hurt": True}
    assert (enemy(fight)["hp"], enemy(fight)["identified"]) == (95, False)
    fight.do("rig identify 4 4").do("識別", ALICE)
    assert (seen(fight)["hp"], fight.rolls("identify", "target", ALICE)) == (None, [None])
    assert "one try" in fight.refusal("identify e2", ALICE)
    fight.do("rig identify 5 5").do("identify e2", BORIS)
    assert (seen(fight)["hp"], seen(fight, key="e2")["level"]) == (95, 5)
    assert (fight.rolls("identify", "target"), fight.state["combat"]["turn"]) == ([12, 12], "アリス")
    assert "already identified" in fight.refusal("identify クロエ e1")


def test_t37_the_target_goes_by_level_and_the_check_by_the_sheet_with_fate(tower):
    table = tower("identify=on", "fate=ask").do(f"{QUIET}; {dummies(level=9)}; set アリス identify 3D+4")
    table.do("identify", ALICE)
    mine, gms = (table.client(seat).prompt() for seat in (ALICE, GM))
    assert ("14" in gms.text, "14" in mine.text) == (True, False)
    assert gms.options[0].chance and {option.chance for option in mine.options} == {None}
    table.do("rig identify 1 2 3 4").do("choose 1", ALICE)
    assert (table.rolls("identify", "formula"), hero(table)["fate"]) == (["4D6+4"], 4)
    assert seen(table)["identified"]


def test_a_kind_stays_known_and_the_gm_shows_or_hides_one(fight):
    fight.do("enemy add 狼 3; reveal e2")
    assert [seen(fight, key=key)["identified"] for key in ("e1", "e3")] == [True, False]
    assert "GM" in fight.refusal("reveal e3", LEADER)
    fight.do(f"win; {dummies(level=8)}")
    assert seen(fight)["level"] == 8
    assert seen(fight.do("reveal all off"))["level"] is None
    assert seen(fight.do("rule identify=off"))["level"] == 8
    assert "identify=on" in fight.refusal("identify アリス e1")


def test_everyone_can_try_before_choosing_quick_or_full_combat(tower):
    table = tower("identify=on").do(f"{QUIET}; {dummies(start='fight')}")

    async def weighed(seat):
        return [one.option for one in table.client(seat).estimates(Estimating())]

    assert asyncio.run(weighed(LEADER)) == []
    table.do("rig identify 1 2; rig identify 1 2; rig identify 2 2").do("choose identify", LEADER)
    assert (len(table.rolls("identify")), seen(table)["hp"]) == (4, 100)
    assert [option.id for option in table.client(LEADER).prompt().options] == ["quick", "fight"]


def test_a_boss_or_an_foe_appears_without_its_level(tower):
    for table in (tower("identify=on").do(TIGER), tower("identify=on", floor=5).do("next")):
        level = f"Lv{enemy(table)['level']}"
        assert (level in table.log(), level in table.log(ALICE)) == (True, False)


def test_only_the_gm_is_asked_for_its_real_dice(fight):
    fight.do("rule dice=typed; attack e1; choose 3 4")
    assert (fight.client(LEADER).prompt(), fight.client().prompt().dice) == (None, (2, 6))


def test_the_fallen_and_other_peoples_characters_cannot_try(fight):
    assert "down" in fight.do("set ボリス hp 0").refusal("identify", BORIS)
    assert "クロエ" in fight.refusal("identify クロエ e1", ALICE)


PACK = """
[enemies.shade]
name = "影"
level = 613
element = "dark"
identify_target = 887
abilities = { str = 463 }
skills = ["harden", "bite", "mend", "sleeper"]
[enemies.shade.figures]
hp = 7919
mp = 6841
hit = "7D+541"
damage = "9D+557"
evade = "5D+569"
pdef = 733
mdef = 751
initiative = 823
move = 839
[skills.harden]
name = "硬化"
note = "秘伝の一"
timing = "setup"
cost = 317
target = "self"
effects = [{ do = "modify", to = ["mdef"], by = "331" }]
[skills.bite]
name = "噛む"
note = "秘伝の二"
cost = 347
origin = "brought"
effects = [{ do = "attack" }]
[skills.mend]
name = "再生"
note = "秘伝の三"
timing = "cleanup"
target = "self"
effects = [{ do = "heal", amount = "1D+353" }]
[skills.sleeper]
name = "秘伝の名"
timing = "passive"
target = "self"
[skills.follow]
name = "追撃"
timing = "after_damage"
effects = [{ do = "harm", damage = "1D" }]
[skills.jinx]
name = "呪い"
timing = "before_check"
origin = "brought"
ranged = true
effects = [{ do = "modify", to = ["any_check"], by = "-1" }]
[skills.blunt]
name = "鈍らせ"
timing = "before_damage"
origin = "brought"
ranged = true
effects = [{ do = "modify", to = ["damage"], by = "-1" }]
"""
PARTY = """名前,レベル,HP,MP,フェイト,幸運,命中,攻撃,行動値,スキル
アリス,5,9000,50,5,3,2D+600,2D+2000,20,追撃、呪い、鈍らせ"""
# Its figures, and what they come to: HP after each blow, MP after each skill, the damage that it takes.
FIGURES = (613, 887, 463, 7919, 6841, 541, 557, 569, 733, 751, 823, 839, 317, 331, 347, 353, 971)
SECRETS = (*FIGURES, 6524, 6177, 1274, 6645, "秘伝", "7D6", "9D6", "5D6", "闇", "dark")
ASKED = ("sheet", "sheet e1", "status", "odds", "help", "log", "copy", "why", "preview attack e1")
REFUSED = ("skill e1", "skill e1 x", "preview skill e1 x", "set e1 hp 1", "attack e9")


def everything(table, seat, language, every_command=False):
    """Return all that a seat can be sent at this moment."""
    client, parts = table.client(seat, language), []
    parts += [client.view(), client.panel(), client.log(), client.moves(), table.report(seat, language)]
    parts += [client.completions(text) for text in ("skill e1 ", "skill ", "sheet ", "preview skill e1 ")]
    lines = [*ASKED, *REFUSED]
    for name in table.table.commands.open_to(seat) if every_command else ():
        parts += [client.completions(f"{name} {rest}") for rest in ("", "e1 ", "アリス ", "アリス e1 ")]
        if name not in ("say", "whisper", "quit"):
            is_a_question = issubclass(table.table.commands.by_name[name], Question)
            lines += [f"{name} e1", f"{name} e1 噛む"] if is_a_question else [f"{name} e1 x y"]
    for line in lines:
        try:
            parts.append(client.submit(line))
        except Refusal as refusal:
            parts += [str(refusal), refusal.reason]
    with client.exports() as exports:
        for export in (one for kind in exports.kinds for one in exports.of_kind(kind)):
            files = [exports.write(export, form).content for form in export.writers]
            parts += [re.sub(r"(?s)<style.*</style>", "", file) for file in files if isinstance(file, str)]
    text = msgspec.json.encode(parts).decode()
    return re.sub(r"[0-9a-f]{18}|0\.\d+|\d\d:\d\d:\d\d[\d.]*", "", text)  # hashes, chances and times


def leaked(text):
    return {secret for secret in SECRETS if re.search(rf"(?<![\d]){secret}(?![\d])", text)}


@pytest.mark.slow
@pytest.mark.parametrize(("seat", "language"), [(ALICE, "ja"), (LEADER, "en"), (ONLOOKER, "ja")])
def test_t37_nothing_that_a_player_gets_holds_an_unidentified_enemys_figures(tower, seat, language):
    files = {"party": [Upload("p.csv", PARTY.encode())], "packs": [Upload("p.toml", PACK.encode())]}
    table = tower("identify=on", "fate=ask", seed="1", **files).do(f"{QUIET}; enemy add 影; fight event")
    prompts, for_the_gm = set(), ""

    def look():
        text = everything(table, seat, language)
        assert not [re.findall(f".{{0,60}}{secret}.{{0,60}}", text)[0] for secret in leaked(text)]
        view = table.client(seat).view()
        aims = [aim for power in view.board.get("powers", ()) for aim in power["aims"]]
        assert not any(aim["chance"] for aim in aims) and "hit" not in [odds.id for odds in view.odds]

    for line in (
        "rig hit 1 2 3 4 5 5 5; skill 噛む アリス damage 971",
        "rig identify 1 2; identify アリス e1",
        "rig hit 3 4; rig evade 1 2 3 4 5; rig damage 3 4; attack e1",
        "set e1 pdef 733; damage e1 2000 physical; heal e1 1; enemy add 影; undo; redo",
    ):
        table.do(line)
        while prompt := table.client().prompt():
            prompts.add(prompt.id)
            for_the_gm += prompt.text
            if ("命中" in prompt.text and prompt.id == "fate") or "識別" in prompt.text:
                assert {option.chance for option in table.client(seat).prompt().options} == {None}
            look()
            table.do(f"choose {prompt.default}")
        look()
    assert not leaked(everything(table, seat, language, every_command=True))
    assert prompts >= {"fate", "reroll", "reaction"}
    assert leaked(everything(table, GM, "ja") + for_the_gm) >= set(SECRETS) - {"dark"}
    assert not leaked("".join(entry.paste or "" for entry in table.client().log()))
    assert leaked(everything(table.do("reveal e1"), seat, language)) >= {7919, 733, "秘伝"}


def test_t37_the_named_check_is_a_try_at_identifying(fight):
    fight.do("rig check 4 4").do("check アリス エネミー識別", ALICE)
    assert (seen(fight)["hp"], fight.rolls("check", "target", ALICE)) == (None, [None])
    fight.do("rig check 6 6").do("check アリス エネミー識別", ALICE)  # her one try is spent
    assert seen(fight)["hp"] is None
    fight.do("rig check 5 5").do("check ボリス エネミー識別", BORIS)
    assert seen(fight)["hp"] == 100
