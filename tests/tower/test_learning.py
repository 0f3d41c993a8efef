"""Learning, correcting and copying skills at the table, and what is kept when a sheet is loaded again."""

import pytest
from tables import player
from tower.scripts import QUIET, dummies, hero

from tansaku._engine.seats import LEADER, ONLOOKER
from tansaku._games.tower.abilities.effect_forms import forms
from tansaku._games.tower.abilities.effects import KINDS
from tansaku._games.tower.rules.corrections import Changes, corrected
from tansaku._games.tower.rules.learning import MOST_SKILLS
from tansaku._games.tower.rules.skill_owners import OfFighter

MEND = "《手当て》1/フリー/自動成功/自身/―/2/シナリオ2回/HPを5点回復する"
MURKY = "《月の気まぐれ》2/マイナー/自動成功/自身/―/3/―/ダメージに+2D。満月の夜は歌いだす"
STURDY = "《骨太》2/パッシブ/―/自身/―/―/―/最大HPに+[SL×5]"
SHIELD = "《薄衣》1/DRの直後/自動成功/単体/20m/2/―/ダメージを3点軽減する"
ALICE, BORIS = player("アリス"), player("ボリス")


def own(table, name="アリス"):
    return table.table.now().state.party[name].own


def said(table, line, seat=ALICE):
    [block, *_] = table.client(seat).submit(line).reply
    return "\n".join(" ".join(cell.text for cell in row) for row in block.rows)


def test_a_learnt_skill_runs_and_only_its_owner_is_told_how(tower):
    table = tower().do(f"learn {MEND}", ALICE).do("set アリス hp 1; skill アリス 手当て")
    assert hero(table)["hp"] == 6 and hero(table)["skills"]["手当て"] == {"level": 1, "left": 1, "runs": True}
    assert "《手当て》の処理：自身のHPを5点回復する" in table.log(ALICE)
    assert "習得した" in table.log(BORIS) and "の処理" not in table.log(BORIS) + table.log(ONLOOKER)


def test_its_owner_is_told_which_words_were_not_understood(tower):
    table = tower().do(f"learn アリス {MURKY}")
    assert "歌いだす」を読み取れなかった" in table.log(ALICE)
    assert "歌いだす" not in table.log(BORIS)


def test_learning_it_again_replaces_it_and_brings_back_no_use(tower):
    table = tower().do(f"learn アリス {MEND}; set アリス hp 1; skill アリス 手当て")
    table.do(f"learn アリス {MEND.replace('》1', '》3')}")
    assert hero(table)["skills"] == {"手当て": {"level": 3, "left": 1, "runs": True}}
    table.do("forget アリス 《手当て》")
    assert hero(table)["skills"] == {}
    assert table.do(f"learn アリス {MEND}").state["party"]["アリス"]["skills"]["手当て"]["left"] == 1


@pytest.mark.parametrize(
    "line",
    [
        f"learn アリス {MURKY}",
        "forget アリス 薄衣",
        "edit アリス 薄衣 cost 0",
        "silence アリス 薄衣",
        "teach アリス 薄衣 クロエ",
    ],
)
def test_nobody_changes_another_players_skills(tower, line):
    table = tower().do(f"learn アリス {SHIELD}")
    table.refusal(line, BORIS)
    table.refusal(line, ONLOOKER)
    table.do(line, LEADER)


def test_an_enemy_learns_in_secret_even_in_the_line_up(tower):
    table = tower().do(f"{QUIET}; enemy add 案山子 3; learn e1 {MEND}")
    table.refusal("reading e1", ALICE)
    table.do(f"fight event; learn e1 {MURKY}; edit e1 手当て cost 1; forget e1 月の気まぐれ")
    assert list(table.table.now().state.combat.enemies["e1"].own) == ["手当て"]
    for line in (
        "reading e1",
        "teach e1 ？ アリス",
        "forget e1 ？",
        "silence e1 ？",
        "edit e1 ？",
        f"learn e1 {MEND}",
    ):
        assert "手当て" not in table.refusal(line, ALICE)
    assert "手当て" not in table.log(ALICE) and "気まぐれ" not in table.log(ONLOOKER)


def test_skills_change_while_a_prompt_waits(tower):
    table = tower().do(f"learn アリス {SHIELD}; {QUIET}; {dummies(figures='initiative 30')}")
    table.do("rig hit 6 6; rig evade 1 2; attack アリス")
    assert table.pending["id"] == "reaction"
    table.do(f"learn {MEND}; edit 薄衣 effect lessen by 9", ALICE)
    table = table.reopened()
    assert table.pending["id"] == "reaction" and own(table)["薄衣"].effects[0].by.text == "9"
    table.do("silence 薄衣 guard", ALICE)
    assert not table.pending and hero(table)["hp"] < hero(table)["max_hp"]
    assert list(own(table)) == ["薄衣", "手当て"] and not own(table)["薄衣"].moments
    assert own(table.do("聞かない 薄衣 解除", ALICE))["薄衣"].moments == {"guard"}


def test_a_learnt_passive_raises_the_maximum_once_and_heals_nothing(tower):
    table = tower()
    most = hero(table)["max_hp"]
    table.do(f"learn アリス {STURDY}; learn アリス {STURDY}")
    assert (hero(table)["hp"], hero(table)["max_hp"]) == (most + 10, most + 10)
    table.do("set アリス hp 7; edit アリス 骨太 adds none")
    assert (hero(table)["hp"], hero(table)["max_hp"]) == (7, most)
    table.do("edit アリス 骨太 adds all SL 3")
    assert (hero(table)["hp"], hero(table)["max_hp"]) == (7, most + 15)
    assert hero(table.do("forget アリス 骨太"))["max_hp"] == most


def test_effects_are_written_added_and_removed_by_hand(tower):
    table = tower().do(f"learn アリス {MURKY}")
    table.do(
        "編集 月の気まぐれ 効果 修正を加える 加える先 命中、ダメージ 量 ＳＬ×３ 追加 回復する 量 4", ALICE
    )
    assert said(table, "reading 月の気まぐれ").splitlines()[1:3] == [
        "1 自身の命中、ダメージに+SL×3（＝6）（メインプロセス終了まで）",
        "2 自身のHPを4点回復する",
    ]
    table.do('edit アリス 月の気まぐれ remove 1 limit "シーン1回 盾使用" text 歌うと/元気が出る')
    skill = own(table)["月の気まぐれ"]
    assert (skill.row.limit, skill.note) == ("シーン1回 盾使用", "歌うと/元気が出る")
    table.do("set アリス hp 1; skill アリス 月の気まぐれ")
    assert hero(table)["hp"] == 5 and hero(table)["skills"]["月の気まぐれ"]["left"] == 0
    assert not own(table.do("edit アリス 月の気まぐれ reset"))["月の気まぐれ"].runs


def test_a_skill_is_only_declared_until_its_text_is_asked_for(tower):
    table = tower().do(f"learn アリス {MEND}; edit アリス 手当て declare; edit アリス 手当て SL 2")
    assert not own(table)["手当て"].runs
    skill = own(table.do("edit アリス 手当て read"))["手当て"]
    assert skill.runs and not skill.corrected


def test_a_reading_with_changes_changes_nothing(tower):
    table = tower().do(f"learn アリス {MURKY}")
    assert "自身以外の味方" in said(table, "reading アリス 月の気まぐれ effect cover", BORIS)
    assert not own(table)["月の気まぐれ"].runs


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("effect cover", "Cover"),
        ("effect modify by 2", "needs: Added to"),
        ("effect modify to hit by 2D+", "2D+"),
        ("effect modify to load by 2D", "takes no dice"),
        ("effect heal " * 13, "at most 12"),
        ("remove 1", "no effect"),
        ("count 2D", "no dice"),
        ("name 手当て", "already"),
        ('name ""', "needs a name"),
        ("text " + "あ" * 1501, "at most 1500"),
    ],
    ids=lambda text: text[:24],
)
def test_a_bad_correction_is_refused(tower, change, message):
    table = tower().do(f"learn アリス {MURKY}; learn アリス {MEND}")
    assert message in table.refusal(f"edit アリス 月の気まぐれ {change}")


def test_there_is_a_limit_to_the_number_of_skills(tower, monkeypatch):
    assert MOST_SKILLS >= 100
    monkeypatch.setattr("tansaku._games.tower.rules.learning.MOST_SKILLS", 1)
    table = tower().do(f"learn アリス {MEND}; learn アリス {MEND}")
    assert "At most 1" in table.refusal(f"learn アリス {MURKY}")


def test_every_kind_has_a_form_in_words_unless_it_names_content(tower):
    assert KINDS.keys() - forms().keys() == {"status", "summon"}
    table = tower().do(f"learn アリス {MURKY}")
    kinds = table.client().submit("reading アリス 月の気まぐれ").reply[0].facts["offers"]["kinds"]
    fields = [field for kind in kinds for field in kind["fields"]]
    labels = [one["label"] for one in (*kinds, *fields)] + [
        name for one in fields for _, name in one["choices"]
    ]
    assert {label for label in labels if label.isascii()} <= {"HP", "MP"}
    for field in fields:
        assert len({name for _, name in field["choices"]}) == len(field["choices"]), field["name"]


def test_the_contents_skill_is_copied_on_editing_and_comes_back_on_reset(start_table):
    table = start_table("tower")
    before = table.table.now().state.party["ガルド"].skills
    table.do("edit ガルド 渾身の一撃 cost 1")
    gald = table.table.now().state.party["ガルド"]
    original = table.table.content.skills[before[0]]
    assert gald.skills == before[1:]
    assert (gald.own["渾身の一撃"].cost, gald.own["渾身の一撃"].effects) == (1, original.effects)
    gald = table.do("edit ガルド 渾身の一撃 reset").table.now().state.party["ガルド"]
    assert not gald.own and set(gald.skills) == set(before)
    gald = table.do(f"learn ガルド {MEND.replace('手当て', '横なぎ')}").table.now().state.party["ガルド"]
    assert list(gald.own) == ["横なぎ"] and len(gald.skills) == len(before) - 1


def test_a_copy_has_the_corrections_and_keeps_the_takers_level(tower):
    table = tower().do(f"learn アリス {MURKY}; edit アリス 月の気まぐれ effect heal amount SL")
    table.do(f"learn クロエ {MURKY.replace('》2', '》5')}; teach アリス 月の気まぐれ クロエ")
    table.do("teach アリス 月の気まぐれ ボリス", BORIS)
    table.do("set ボリス hp 1; set クロエ hp 1; skill ボリス 月の気まぐれ; skill クロエ 月の気まぐれ")
    assert [hero(table, name)["hp"] for name in ("ボリス", "クロエ")] == [3, 6]


def test_each_of_the_contents_skills_does_the_same_once_it_is_copied(tower):
    now = tower().table.now()
    alice = now.state.party["アリス"]
    alice.skills = list(now.content.skills)
    owner = OfFighter(now.state, now.content, alice)
    for key, original in now.content.skills.items():
        copy = corrected(owner.editable(key), Changes(columns={"level": "2", "cost": "1"}))
        assert (copy.level, copy.cost, owner.faults(copy)) == (2, 1, []), key
        for field in ("effects", "timing", "target", "check", "limits", "moments", "automatic", "ranged"):
            assert getattr(copy, field) == getattr(original, field), key


def test_a_skill_that_is_on_offer_can_be_forgotten(tower):
    table = tower().do(f"learn アリス {SHIELD}; {QUIET}; {dummies(figures='initiative 30')}")
    table.do("rig hit 6 6; rig evade 1 2; attack アリス; forget アリス 薄衣")
    assert not table.pending
    assert table.do("undo; choose 薄衣 アリス").state["party"]["アリス"]["mp"] == hero(table)["max_mp"] - 2
