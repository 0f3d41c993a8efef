"""Characters of one's own, their skills and their gear (T39)."""

import pytest
from tables import PARTIES, player
from tower.solo import CONTENT, SET_OUT, inside

from tansaku._formats.pieces.ccfolia import write_ccfolia
from tansaku._games.tower.content.built_in import SAMPLE_PARTY
from tansaku._games.tower.formats.pieces.piece_export import piece_of
from tansaku._games.tower.rules.campaign import lessons
from tansaku._tables.reloading import reload_sheets
from tansaku._wording import Refusal


@pytest.fixture
def town(start_table):
    return lambda *rules, **options: start_table("tower", rules=["classes=on", *rules], **options)


def skills(table, name):
    return {key: skill["level"] for key, skill in table.state["party"][name]["skills"].items()}


@pytest.mark.parametrize("section", ["lessons", "supports"])
def test_every_row_is_run_at_every_sl_and_has_english(section):
    for key, lesson in getattr(CONTENT, section).items():
        assert lesson.english, key
        assert all(lesson.skill(key, level, "T39").runs for level in range(1, lesson.most + 1)), key


def test_a_character_is_made_in_anothers_place_with_first_skills(town):
    table = town().do("buy Log-Splitter p1; set p1 xp 12")
    table.do("作成　ツバキ　メイジ　レンジャー　吹雪の輪　鷹の目　交代　ガルド")
    made = table.state["party"]["ツバキ"]
    assert list(table.state["party"]) == ["ツバキ", "ミナ", "ルチア", "セト"]
    assert (made["level"], made["max_hp"], made["xp"], table.state["lookout"]) == (5, 46, 12, "ツバキ")
    assert skills(table, "ツバキ") == {"焔の矢": 1, "吹雪の輪": 1, "鷹の目": 1}
    assert inside(table).party["ツバキ"].abilities["sen"] == 5 + 2
    assert "薪割りの大斧" in [item["name"] for item in table.state["items"]]
    table.do("train ツバキ 魔力の井戸")
    assert table.state["party"]["ツバキ"]["max_mp"] == 62 + 10
    assert "no skill to choose" in table.refusal("train ツバキ 焔の矢")
    assert "ガルド" in table.do("undo; undo").state["party"]


def test_a_late_recruit_has_the_partys_level_and_a_choice_for_each(town):
    table = town().do("; ".join(f"set p{n} level 9" for n in range(1, 5)) + "; create 新人 warrior bard")
    assert (inside(table).party["新人"].level, inside(table).party["新人"].lessons_due) == (9, 3 + 4)
    assert skills(table.do("train 新人 鬨の声; train 新人 1"), "新人")["鬨の声"] == 1
    assert not inside(table).party["新人"].offers
    assert len(inside(table.do("train 新人 1")).party["新人"].offers) == 3


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("create ミナ warrior thief", "already a member"),
        ("create p2 warrior thief", "cannot be a name"),
        *(
            (f"create {word} warrior thief", "cannot be a name")
            for word in ("guild", "Party", "off", "ギルド", "共有", "全員")
        ),
        ("create A bard thief", "main class"),
        ("create A warrior thief 焔の矢", "焔の矢"),
        ("create A warrior warrior 山崩し", "higher level"),
        ("create A warrior warrior 草薙ぎ 草薙ぎ 岩の肌 捨て身", "at most 3"),
    ],
)
def test_a_bad_character_is_refused(town, line, said):
    assert said in town().refusal(line)


def test_making_one_takes_the_switch_the_town_and_a_leader(town, tower):
    line = "create A warrior thief"
    assert "needs the switch" in tower().refusal(line)
    assert "in town" in town().do(SET_OUT).refusal(line)
    assert "leader" in town().refusal(line, player("ミナ"))
    assert "last member" in town().do("dismiss p1; dismiss p1; dismiss p1").refusal("dismiss p1")


def test_one_who_leaves_a_guild_waits_on_its_roster_and_their_gear_is_not_doubled(town):
    town(name="一", guild="暁").do("buy Log-Splitter p1; create A thief thief replacing p1")
    again = town(name="二", guild="暁", members=["ガルド", "A"])
    assert again.state["party"]["ガルド"]["gear"] == {}
    assert [item["name"] for item in again.state["items"]].count("薪割りの大斧") == 1


@pytest.mark.parametrize("guild", [None, "暁"])
def test_one_who_left_and_is_loaded_again_brings_nothing_twice(town, guild):
    sheets = [SAMPLE_PARTY / "ja.csv"]
    table = town(party=sheets, guild=guild).do("dismiss p1")
    before = table.state
    assert before["gold"]
    reload_sheets(table.table, sheets)
    after = table.state
    assert len(after["party"]) == len(before["party"]) + 1
    assert (after["gold"], after["items"]) == (before["gold"], before["items"])


def test_one_who_has_left_keeps_their_name_and_cannot_act(town):
    table = town()
    assert "already" in table.refusal("create ミナ mage mage replacing ミナ")
    assert "already" in table.do("dismiss ミナ").refusal("create ミナ mage mage")
    assert "no longer in the party" in table.refusal("buy Log-Splitter", player("ミナ"))
    assert table.do("undo").do("buy Log-Splitter", player("ミナ")).state["gold"] < 2400


def test_raising_a_skill_keeps_its_owners_corrections(town):
    table = town().do("create A mage bard 行進曲; edit A 行進曲 cost 1; silence A 行進曲")
    before = inside(table).party["A"].own["行進曲"]
    after = inside(table.do("train A 行進曲")).party["A"].own["行進曲"]
    assert (after.level, after.row.cost, after.silenced) == (2, "1", before.silenced)
    assert before.silenced


def test_a_lesson_is_still_one_after_its_piece_is_brought_back(town, tmp_path):
    table = town().do("create A mage bard 行進曲")
    piece = piece_of(inside(table), CONTENT, inside(table).party["A"], "A", table.voice())
    (tmp_path / "a.json").write_text(write_ccfolia(piece), "utf-8")
    back = inside(town(party=[tmp_path / "a.json"])).party["A"]
    assert lessons.level_in(CONTENT, back, "marching_song") == 1
    assert "marching_song" in lessons.learnable(CONTENT, back)


def test_a_class_that_a_pack_renames_still_grows(town, tmp_path):
    (tmp_path / "names.toml").write_text('[classes.warrior]\nname = "戦士"', "utf-8")
    grown = [
        table.do("set p1 xp 50; levelup p1").state["party"]["ガルド"]["max_hp"]
        for table in (town(), town(packs=[tmp_path / "names.toml"]))
    ]
    assert grown[0] == grown[1] > town().state["party"]["ガルド"]["max_hp"]


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ('[founders.mina]\nname = "Gald"', "founders.mina.name"),
        ('[founders.mina]\nname = "p1"', "founders.mina.name"),
        ('[founders.mina]\nlessons = [""]', "founders.mina.lessons"),
        ('[items.salve]\nclasses = ["knight"]', "items.salve.classes"),
        ('[lessons.marching_song]\nof = "knight"', "lessons.marching_song.of"),
        ('[wares.wolf_cloak]\nmade_of = "dragon"', "wares.wolf_cloak.made_of"),
    ],
)
def test_a_packs_fault_is_named(town, tmp_path, text, place):
    (tmp_path / "bad.toml").write_text(text, "utf-8")
    with pytest.raises(Refusal, match=place):
        town(packs=[tmp_path / "bad.toml"])


def test_each_level_offers_three_and_no_skill_from_the_growth_table(town):
    table = town("milestones=on").do("set ミナ xp 185; levelup ミナ")
    assert (table.state["party"]["ミナ"]["level"], table.state["party"]["ミナ"]["xp"]) == (8, 5)
    before = sum(skills(table, "ミナ").values())
    assert "虫の知らせ" not in skills(table, "ミナ")
    for _ in range(3):
        hero = inside(table).party["ミナ"]
        known = [bool(lessons.level_in(CONTENT, hero, key)) for key in hero.offers]
        assert len(set(hero.offers)) == 3 and True in known and False in known
        other = next(key for key in lessons.learnable(CONTENT, hero) if key not in hero.offers)
        table.refusal(f"train ミナ {other}")
        table.refusal("train ミナ 1", player("セト"))
        table.do("train 1", player("ミナ"))
    assert sum(skills(table, "ミナ").values()) == before + 3


def test_two_tables_are_offered_different_skills(town):
    offers = {
        tuple(inside(town(seed=seed).do("set p1 xp 50; levelup p1")).party["ガルド"].offers)
        for seed in range(5)
    }
    assert len(offers) > 2


def test_a_lesson_is_played_as_a_row_and_marked_as_ours(town):
    table = town("fate=never").do(f"{SET_OUT}; enemy add 的 1; fight event; choose skip; pass; pass; pass")
    table.do(
        "set e1 hp 500; "
        + "pass; " * (table.state["combat"]["turn"] != "ガルド")
        + "rig hit 5 5 5; skill 唐竹割り e1"
    )
    used = [entry for entry in table.client().log() if entry.kind == "skill.brought"][-1]
    assert (used.rule, used.origin) == ("T39", "supplement")
    assert table.rolls("damage", "formula")[-1] == "4D6+29"


def test_a_setup_lesson_is_asked_about_once_in_a_lesser_fight(town):
    table = town("fate=never").do(f"{SET_OUT}; enemy add 的 1; fight event")
    assert "行進曲" in table.pending["options"]
    assert table.do("choose skip; rig intrusion 6 6; cleanup").pending is None


def test_gear_suits_its_classes_and_replaces_the_shops_plain_gear(town, tower):
    table = town().do("set gold 9000; buy Log-Splitter ガルド")
    assert "which is for: Warrior" in table.refusal("buy Log-Splitter ルチア")
    table.do("buy Log-Splitter")
    assert [move.line for move in table.client().moves() if move.line.startswith("equip")] == [
        "equip ガルド 薪割りの大斧"
    ]
    table.refusal("buy 森番の斧")
    tower().do("set gold 9000; buy 森番の斧").refusal("buy Log-Splitter")


def test_each_class_has_two_weapons_with_a_trade_off_in_each_stratum():
    for stratum in CONTENT.strata:
        for key in (key for key, known in CONTENT.classes.items() if known.figures):
            one, other = [
                w.bonus
                for w in CONTENT.wares.values()
                if (w.stock, w.slot) == (stratum, "weapon") and key in w.classes
            ]
            assert {
                one.get(stat, 0) > other.get(stat, 0)
                for stat in one | other
                if one.get(stat) != other.get(stat)
            } == {True, False}


def test_a_brought_character_keeps_its_skills_and_its_choices_through_a_reload(town):
    table = town(party=[PARTIES / "own_skills" / "巌丸.txt"])
    before = skills(table, "巌丸")
    table.do(f"set p1 xp {10 * table.state['party']['巌丸']['level']}; levelup p1; train p1 1")
    assert before.items() < skills(table, "巌丸").items()


def test_masters_keep_pace_only_with_the_switch(town, tower):
    levels = [
        table.do("rule fate=never; rig intrusion 6 6; next").state["combat"]["enemies"]["e1"]["level"]
        for table in (town(floor=25), tower(floor=25))
    ]
    assert levels == [25 + CONTENT.extra_levels[5], 25]


@pytest.mark.parametrize(("hp", "is_asked"), [(30, False), (23, True)])
def test_the_crucial_order_asks_about_evasion_only_at_half_hp(town, hp, is_asked):
    table = town().do(f"{SET_OUT}; ask all reactions off; set ルチア hp {hp}")
    table.do("enemy add 的 1; set e1 initiative 99; fight event")
    table.do("rig hit 5 5; rig evade 1 2; attack ルチア")
    assert (table.pending and table.pending["id"]) == ("fate" if is_asked else None)


def test_the_crucial_order_skips_a_group_check_that_someone_will_pass(town):
    table = town().do(f"{SET_OUT}; rig resist 6 5; chart prize 1")
    assert table.pending is None
    assert table.do("ask all always; chart prize 1").pending["id"] == "fate"


@pytest.mark.parametrize(("order", "is_offered"), [("crucial", False), ("below 1", True)])
def test_the_crucial_order_skips_a_hopeless_reroll(town, order, is_offered):
    table = town().do(f"{SET_OUT}; ask all reactions off; ask all {order}; set ルチア hp 20")
    table.do("enemy add 的 1; set e1 initiative 99; fight event; rig hit 6 5; rig evade 1 2; attack ルチア")
    if table.pending["id"] == "fate":
        table.do("choose 0")
    assert (bool(table.pending) and table.pending["id"] == "reroll") == is_offered


def test_why_t39_names_the_first_stratum_that_gains_levels(tower):
    assert f"第{min(CONTENT.extra_levels)}階層からのボス" in str(tower().client().submit("why T39").reply)
