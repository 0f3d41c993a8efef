"""Skills' rows in spreadsheets, through our own exports, and when sheets are loaded again."""

import pytest
from formats.outside import document, upload
from formats.reading import one_hero, read, refusal
from formats.test_whole_sheets import FLAME, LINE, ON_YTSHEET, rows
from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._formats.pieces.ccfolia import write_ccfolia
from tansaku._formats.spreadsheets.grids import grid_as_csv
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.effects.modify import Modify
from tansaku._games.tower.abilities.formulas import Formula
from tansaku._games.tower.formats.characters.heroes import sheet_of
from tansaku._games.tower.formats.characters.party import read_tower_party
from tansaku._games.tower.formats.characters.spreadsheet import SPREADSHEET
from tansaku._games.tower.formats.pieces.piece_export import piece_of
from tansaku._games.tower.rules import learning
from tansaku._games.tower.rules.town.levelling import grow_to
from tansaku._tables.games import find_game
from tansaku._tables.imports import ImportedFiles
from tansaku._tables.reloading import present_party, reload_sheets
from tansaku._web.lobby.party import Edited, File, preview
from tansaku._wording import LANGUAGES, Voice

GAME = find_game("tower")
CONTENT = GAME.built_in_content()
PARTY = [["名前", "レベル", "HP", "スキル"], ["アン", 3, 30, "強打、蛍火"], ["ボウ", 2, 20, ""]]
HEADER = ["PC名", "スキル名", "SL", "タイミング", "判定", "対象", "射程", "コスト", "使用条件", "効果"]
CELLS = ["蛍火", 2.0, "メジャー", "魔術判定", "単体", "20m", 5, "シーン2回", FLAME.text]
SKILLS = [HEADER, ["アン", *CELLS], ["ボウ", "手当て"], ["〃", "《草笛》", 1, "フリー"]]


def csv_of(*tables):
    return "\n".join(",".join(map(str, row)) for table in tables for row in table)


def voice(language="en"):
    return Voice(GAME.catalogue, language, gm=True)


def as_csv(grid):
    return grid_as_csv(grid, SPREADSHEET.layout)


def party_of(table):
    return table.table.now().state.party


def assert_whole(party):
    ann, bo = party.heroes
    assert (ann.skills, rows(ann), bo.skills, list(bo.own)) == (["heavy_blow"], [FLAME], ["mend"], ["草笛"])


@pytest.mark.parametrize("cell", [f"強打\n{LINE}", f"{LINE}\n《強打》3/5", f"強打\n{LINE}; {LINE}"])
def test_rows_in_the_skills_cell_and_checks_in_columns(save, cell):
    party, warnings = read(save(one_hero(skills=cell, 魔術判定="3D+6", 筋力判定="7", トラップ探知="―")))
    [hero] = party.heroes
    assert (hero.skills, rows(hero)) == (["heavy_blow"], [FLAME])
    assert (hero.checks, len(warnings)) == ({"str": Dice(2, 6, 7), "magic": Dice(3, 6, 6)}, 1)


def test_names_between_slashes_are_no_row(save):
    party, _ = read(save(one_hero(skills="《強打》1/手当て/秘剣/連撃")))
    assert (party.heroes[0].skills, party.heroes[0].own) == (["heavy_blow", "mend"], {})


def test_of_two_rows_with_one_name_the_later_is_used(save):
    party, warnings = read(save(one_hero(skills=f"{LINE.replace('》2', '》1')}\n{LINE}")))
    assert (rows(party.heroes[0]), "蛍火 is there twice" in warnings[-1]) == ([FLAME], True)


@pytest.mark.parametrize(
    "tables", [(PARTY, [[], ["■スキル一覧"]], SKILLS, [["合計", "", 3]]), (SKILLS, PARTY)]
)
def test_a_second_table(save, tables):
    party, warnings = read(save(csv_of(*tables)))
    assert_whole(party)
    assert len(warnings) == 1


def test_a_worksheet_of_skills_or_one_for_each_character(save_workbook):
    assert_whole(read(save_workbook(技=SKILLS, 一行=PARTY))[0])
    ann, bo = ([row[1:] for row in (HEADER, *own)] for own in (SKILLS[1:2], SKILLS[2:]))
    assert_whole(read(save_workbook(一行=PARTY, アン=ann, ボウ=bo))[0])


def test_a_file_of_skills_beside_the_party(save):
    files = save(csv_of(SKILLS).replace("PC名", "名前"), "skills.csv"), save(csv_of(PARTY))
    assert_whole(read(*files)[0])
    assert_whole(read(save(ImportedFiles(files).party_csv("ja"), "one.csv"))[0])
    assert "only a table of skills" in refusal(files[0])


def test_the_lobby_adds_a_file_of_skills_to_its_party(save):
    first = preview(GAME, File("party.csv", csv_of(PARTY).encode()), voice())
    added = [File("skills.csv", csv_of(SKILLS).encode())]
    shown = preview(GAME, Edited([one.heading for one in first.fields], first.characters, added), voice())
    assert (shown.problem, shown.imported[0].names) == (None, ["アン", "ボウ"])
    assert_whole(read(save(shown.csv))[0])
    assert ("Skills that are only declared (1)", ["草笛"]) in shown.members[1].lists


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (["アソ", *CELLS], 'row 5: no character is called "アソ"'),
        (["", *CELLS], "does not say whose it is"),
        (["アン", "", *CELLS[1:]], "has no value"),
        (["アン", *CELLS, "続き"], "続き"),
        (["アン", *CELLS[:-1], "あ" * 2001], "2,000 characters"),
    ],
)
def test_a_bad_row_of_skills_is_refused(save, row, cause):
    assert cause in refusal(save(csv_of(PARTY, [HEADER, row])))


def a_hero():
    """A character with awkward rows, and a skill that was corrected by hand and raises its HP."""
    skills = {
        "skill2Category": "魔術〈火〉",
        "skill1Timing": "メジャー/マイナー",
        "skill1Note": '=1+1/"効果:"《蛍火》',
    }
    [hero] = read_tower_party([upload(document("ytsheet", **ON_YTSHEET | skills))], CONTENT)[0].heroes
    hero.skills = list(CONTENT.skills)[:1]
    effects = (Modify(to=("max_hp",), by=Formula.parse("SL*3")),)
    changes = {"timing": "passive", "target": "self", "effects": effects, "adds": "all", "runs": True}
    row = replace(FLAME, name="=頑丈")
    learning.learn(hero, replace(hero.own["蛍火"], name=row.name, row=row, corrected=True, **changes))
    assert hero.max_hp == 58
    return hero


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_exported_sheet_gives_the_same_character(language):
    hero = a_hero()
    text = as_csv(SPREADSHEET.grid_of([sheet_of(hero, CONTENT, voice(language))], voice(language)))
    through_the_lobby = preview(GAME, File("party.csv", text.encode()), voice(language)).csv
    for written in (text, through_the_lobby):
        assert read_tower_party([upload(written)], CONTENT)[0].heroes == [hero]


@pytest.mark.parametrize("edits", ["壊れた", '{""蛍火"":{""timing"":""いつか""}}'])
def test_settings_that_were_tampered_with_are_refused(save, edits):
    assert "Leave it as it was exported" in refusal(save(one_hero(skills=LINE, スキルの卓での設定=edits)))


def test_an_exported_piece_keeps_rows_and_checks(start_table):
    table = start_table("tower", party=[upload(document("ytsheet", **ON_YTSHEET))])
    [hero] = party_of(table).values()
    piece = piece_of(table.table.now().state, CONTENT, hero, hero.id, voice("ja"))
    [back] = read_tower_party([upload(write_ccfolia(piece))], CONTENT)[0].heroes
    assert (back.own, back.checks, back.skills) == (hero.own, hero.checks, hero.skills)


def test_reloading_lists_what_changed_and_keeps_what_was_learnt(start_table):
    others = "《草笛》1/フリー/―/自身/―/―/―/鳴る\n《夜目》1/パッシブ/―/自身/―/―/―/見える"
    table = start_table("tower", party=[upload(one_hero(name="Ann", skills=f"{LINE}\n{others}"))])
    table.do("learn Ann 《早足》1/ムーブ/―/自身/―/―/―/走る")
    assert not reload_sheets(
        table.table, [upload(as_csv(present_party(table.table, voice())))]
    ).changes.changed
    later = f"{LINE.replace('》2', '》3')}\n《夜目》1/パッシブ/―/自身/―/―/―/よく見える\n《口笛》1/フリー"
    changes = reload_sheets(table.table, [upload(one_hero(name="Ann", skills=later, 魔術判定="6"))]).changes
    said = "Ann: magic check ― → 2D6+6, 蛍火 SL 2 → 3, loses 草笛, 夜目 is changed, gains 口笛"
    assert list(map(voice(), changes.changed)) == [said]
    assert list(party_of(table.reopened())["Ann"].own) == ["蛍火", "夜目", "口笛", "早足"]


def test_a_corrected_skill_survives_its_sheet_and_the_guilds_roster(start_table):
    hero = a_hero()
    hero.id = "Ann"
    written = upload(as_csv(SPREADSHEET.grid_of([sheet_of(hero, CONTENT, voice())], voice())))
    table = start_table("tower", party=[written], guild="G")
    reload_sheets(
        table.table, [upload(one_hero(name="Ann", skills=LINE.replace("蛍火", "=頑丈"), 魔術判定="6"))]
    )
    ann = party_of(start_table("tower", "next", guild="G"))["Ann"]
    assert (ann.own, ann.max_hp, ann.checks) == ({"=頑丈": hero.own["=頑丈"]}, 66, {"magic": Dice(2, 6, 6)})


def test_with_the_switch_off_a_sheet_is_its_figures_and_names(start_table):
    sheet = upload(document("ytsheet", **ON_YTSHEET, expRest="22", characterName="Ann"))
    table = start_table("tower", party=[sheet, upload(one_hero(魔術判定="高い"))], rules=["own_skills=off"])
    reload_sheets(table.table, [sheet])
    ann = party_of(table)["Ann"]
    assert (ann.own, ann.checks, ann.xp, table.table.now().state.items) == ({}, {}, 0, [])


def test_a_check_rises_with_its_ability():
    [hero] = read_tower_party([upload(one_hero(知力="6", 魔術判定="3D+7", トラップ解除="9"))], CONTENT)[
        0
    ].heroes
    growth = next(iter(CONTENT.growth.values()))
    grow_to(hero, replace(growth, rates={"int": 1}, skills={}), 7)
    assert hero.checks == {"disarm": Dice(2, 6, 9), "magic": Dice(3, 6, 9)}


def test_a_total_that_looks_usual_still_holds_its_passive_skill():

    for total, dice in (({"rollMagic": "2"}, Dice(2, 6, 2)), ({}, Dice(2, 6, 3))):
        sheet = document(
            "ytsheet", skill1Name="早口", skill1Timing="パッシブ", skill1Note="魔術判定+1", **total
        )
        [hero] = read_tower_party([upload(sheet)], CONTENT)[0].heroes
        assert figures.check(CONTENT, hero, "magic") == dice


def test_import_says_which_skills_run():
    key = next(iter(CONTENT.skills))
    sheets = (
        one_hero(name="Ann", skills=f"{key}\n《草笛》1/フリー/―/自身/―/―/―/鳥が寄ってくる"),
        one_hero(skills=key),
    )
    own, plain = ImportedFiles(list(map(upload, sheets))).report("ja").data["characters"]
    name = voice("ja")(CONTENT.skills[key].name)
    assert [(one["name"], one["runs"]) for one in own["skills"]] == [(name, True), ("草笛", False)]
    assert (plain["skills"], plain["all_skills"]) == ([key], own["skills"][:1])
