import subprocess
import sys

import pytest
from formats.reading import POTION, SAMPLES, one_hero, read

from tansaku._dice import Dice
from tansaku._formats.characters.columns import NOTES
from tansaku._games.tower.abilities.skills import Item
from tansaku._games.tower.formats.characters.columns import LAYOUT
from tansaku._games.tower.rules.fighters import Hero


def test_every_figure_of_the_sample():
    party, warnings = read(SAMPLES / "tower.csv")
    assert warnings == []
    assert party.heroes[2] == Hero(
        id="クロエ",
        level=5,
        hp=45,
        max_hp=45,
        mp=66,
        max_mp=66,
        fate=5,
        max_fate=5,
        abilities={"str": 2, "dex": 3, "agi": 3, "int": 8, "sen": 5, "mnd": 5, "luk": 2},
        hit=Dice(2, 6, 8),
        damage=Dice(4, 6, 14),
        damage_type="magic",
        ranged=True,
        evade=Dice(2, 6, 3),
        pdef=4,
        mdef=7,
        initiative=8,
        move=7,
        capacity=6,
    )


def test_files_join_in_order_with_one_warning_for_a_missing_column():
    party, warnings = read(SAMPLES / "english.csv", SAMPLES / "tower.csv")
    assert [hero.id for hero in party.heroes][4:6] == ["冒険者E", "アリス"]
    assert party.heroes[0].classes == ["メイジ", "モンク"]
    assert [warning.endswith("used: damage type = physical.") for warning in warnings] == [True]


def test_missing_figures_follow_the_base_game(save):
    party, [warning] = read(save(one_hero(str="4", dex="6", agi="5", sen="2", mnd="7")))
    [hero] = party.heroes
    assert (hero.hit, hero.evade, hero.damage) == (Dice(2, 6, 6), Dice(2, 6, 5), Dice(2))
    assert (hero.mdef, hero.initiative, hero.move, hero.capacity) == (7, 7, 9, 12)
    assert (hero.fate, hero.fate_limit, hero.mp, hero.pdef, hero.abilities["luk"]) == (5, None, 0, 0, 3)
    assert "MP = 0, Fate = 5, INT = 3, LUK = 3" in warning
    assert "initiative = AGI+SEN" in warning


def test_a_blank_cell_names_its_row(save):
    _, warnings = read(save("name,level,hp,mp,money\nA,1,9,4,\n\nB,1,9,,\n"))
    assert warnings[1].endswith("row 4: some cells are blank, so these are used: MP = 0.")
    assert len(warnings) == 2


def test_unknown_columns_share_a_warning_and_notes_have_none(save):
    _, warnings = read(save("name,level,hp,メモ,PL,筋力(基本値),,星座\nA,1,9,x,y,12,z,w\n"))
    assert warnings[1].endswith("left out: 筋力(基本値), column 7 (no heading), 星座.")


@pytest.mark.parametrize(
    ("cells", "figures"),
    [
        ({"hp": "４５／６０", "mp": "0 / 8"}, {"hp": 45, "max_hp": 60, "mp": 0, "max_mp": 8}),
        ({"hp": "45", "最大HP": "60"}, {"hp": 45, "max_hp": 60}),
        ({"hp": "", "最大HP": "60"}, {"hp": 60, "max_hp": 60}),
        ({"HP(現在)": "0", "fate": "2/6"}, {"hp": 0, "max_hp": 60, "fate": 2, "max_fate": 6}),
        ({"level": "Lv.7", "hp": "6.00E+01", "move": "12m"}, {"level": 7, "hp": 60, "move": 12}),
        ({"hit": "3D+5", "attack": "'+3"}, {"hit": Dice(3, 6, 5), "damage": Dice(2, 6, 3)}),
        ({"hit": "5+3D", "evade": "−1"}, {"hit": Dice(3, 6, 5), "evade": Dice(2, 6, -1)}),
        ({"hit": "2d6 + 5", "evade": "4(3D)"}, {"hit": Dice(2, 6, 5), "evade": Dice(3, 6, 4)}),
        ({"フェイト使用上限": "0", "capacity": "20"}, {"fate_limit": 0, "capacity": 20}),
        ({"攻撃種別": "貫通"}, {"damage_type": "piercing", "ranged": False}),
        ({"攻撃種別": "Magic", "射程": "至近"}, {"damage_type": "magic", "ranged": False}),
        ({"攻撃種別": "魔法", "射程": "0"}, {"ranged": False}),
        ({"射程": "２０ｍ"}, {"ranged": True}),
        ({"range": "Ranged"}, {"ranged": True}),
        ({"クラス": "ウォーリア／シーフ"}, {"classes": ["ウォーリア", "シーフ"]}),
        ({"name": "🐉🗡️ 👩‍💻"}, {"id": "🐉🗡️ 👩‍💻"}),
        ({"name": " Ｓｉｒ\x07\t Ann\nB "}, {"id": "Ｓｉｒ Ann B"}),
        ({"name": "#1"}, {"id": "#1"}),
    ],
)
def test_cells_as_people_type_them(save, cells, figures):
    [hero] = read(save(one_hero(**cells)))[0].heroes
    assert {name: getattr(hero, name) for name in figures} == figures


def test_money_is_pooled(save):
    party, _ = read(save('name,level,hp,所持金(G)\nA,1,9,"1,200 G"\nB,1,9,３４Ｇ\nC,1,9,-\n'))
    assert party.gold == 1234


@pytest.mark.parametrize(
    "cell",
    [
        "強打、手当て",
        "《強打》3《手当て》Lv2",
        "heavy_blow; MEND",
        "Mighty Strike (SL 2), Mend 1/5",
        "強打５\n手当て／強打",
    ],
)
def test_skills_by_any_name(save, cell):
    party, warnings = read(save(one_hero(skills=cell)))
    assert party.heroes[0].skills == ["heavy_blow", "mend"]
    assert len(warnings) == 1


def test_an_unknown_name_is_left_out_with_a_word_on_how_to_add_it(save):
    party, warnings = read(save(one_hero(skills="《秘剣》2、強打")))
    assert party.heroes[0].skills == ["heavy_blow"]
    assert "left out: 秘剣. To use one, write it on the sheet as" in warnings[-1]


@pytest.mark.parametrize("cell", ["傷薬×3", "傷薬 ｘ３", "傷薬3個", "3x healing salve", "salve*2、傷薬"])
def test_several_of_an_item(save, cell):
    assert read(save(one_hero(items=cell)))[0].items == [POTION] * 3


def test_unknown_items_are_carried_as_named(save):
    party, _ = read(save(one_hero(items="Box 3, 1,000Gの宝石、袋（塩、砂糖）、なし")))
    names = ["Box 3", "1,000Gの宝石", "袋（塩、砂糖）"]
    assert party.items == [Item(name=name, value=0, weight=1) for name in names]


def test_no_heading_names_two_columns():
    required = [column for group in LAYOUT.required for column in group]
    columns = [*required, *LAYOUT.optional, NOTES]
    spellings = [spelling for column in columns for spelling in column.spellings]
    assert len(spellings) == len(set(spellings))


def test_the_slow_libraries_wait_until_a_file_needs_them():
    code = (
        "import sys, tansaku._games.tower.formats.registration, tansaku._tables.exports; print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert {"openpyxl", "charset_normalizer", "tomlkit"}.isdisjoint(loaded.stdout.split())
