import io
from random import Random

import openpyxl
import pytest

from tansaku._engine.simulation import Simulation
from tansaku._formats.files.text_files import Upload
from tansaku._games.tower.game import GAME as TOWER
from tansaku._games.tower.rules.combat.bestiary import plain_figures
from tansaku._games.tower.rules.exploration.encounters import kinds_to_draw

PRINTED = (
    "エネミー名,階層,分類,レベル,攻撃,回避,防御,HP,MP,行動値,移動力,エネミースキル,ドロップ品\n"
    "泥,第1階層,妖魔,3,泥玉(投擲/片) 6(2D)/12(3D)/魔法(水)/20m,4(2D),5/3,40,20,6,8,《連続攻撃》1《知恵》2,"
    '"6～8：牙（10G）\n9～：毛皮（1,300G）×2"\n'
)
COLUMNS = [
    ["name", "stratum", "level", "hit", "damage", "damage type", "evade", "pdef", "mdef", "hp", "mp"],
    ["泥", 1, 3, "2D+6", "3D+12", "magic", "2D+4", 5, 3, 40, 20],
]
COLUMNS[0] += ["initiative", "move", "skills", "drop 1", "drop 2"]
COLUMNS[1] += [6, 8, "Double Attack、知恵2", "6 - 8: 牙 (10G)", "9+: 毛皮 1300G x2"]


def workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def test_a_stat_block_is_read_as_printed(load):
    loaded = load(PRINTED)
    kind = loaded.content.enemies["泥"]
    figures = [str(getattr(kind.figures, field)) for field in kind.figures.__struct_fields__]
    assert figures == ["40", "20", "2D6+6", "3D6+12", "2D6+4", "5", "3", "6", "8"]
    assert (kind.damage_type, kind.ranged, kind.skills) == ("magic", True, ("double_attack",))
    assert [(drop.span, drop.name, drop.value) for drop in kind.drops] == [
        ((6, 8), "牙", 10),
        ((9, 9), "毛皮×2", 2600),
    ]
    assert loaded.warned.endswith("知恵")


@pytest.mark.parametrize(
    "file",
    [workbook(COLUMNS), "[敵]\n" + "\n".join("\t".join(map(str, row)) for row in COLUMNS)],
    ids=["xlsx", "tsv"],
)
def test_a_column_for_each_figure_gives_the_same(load, file):
    assert load(file).content == load(PRINTED).content


def test_roles_and_strata(load):
    rows = "名前,レベル,階層,役割\n甲,3,1～2,\n乙,8,,\n丙,30,6,ボス\n丁,35,6,FOE\n戊,1,,控え"
    loaded = load(rows, "[strata.6]\nlike = 5")
    strata, kinds = loaded.content.strata, loaded.content.enemies
    assert [strata[n].enemies[len(loaded.base.strata[n].enemies) :] for n in (1, 2, 3)] == [
        ("甲",),
        ("甲", "乙"),
        (),
    ]
    assert (strata[6].boss, strata[6].foe, kinds["戊"].figures) == ("丙", "丁", plain_figures(1))
    assert "HP" in loaded.warned


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,level,stratum\na,1,9", "there is no stratum 9"),
        ("name,level,stratum\na,1,top", "is no stratum"),
        ("name,level,role\na,1,boss\nb,1,boss", "row 2 already has this role"),
        ("name,level\na,1\nＡ,2", "row 2"),
        ("name,level,drops\na,1,fang", "is no drop"),
        ("name,level,drops\na,1,6-8: a / 10: b", "no row for 9"),
        ("name,level,HP,Fate\na,1,1,5", "party sheet"),
        ("name,CR,HP,AC\na,1,1,5", "is for rounds"),
    ],
)
def test_a_faulty_list_is_refused(load, text, cause):
    [said] = load(text).said
    assert cause in said


def test_listed_enemies_come_in_encounters_beside_those_that_scale(tower):
    packs = [Upload("list.csv", "名前,レベル,階層\n弱,1,1\n泥,3,1\n強,50,1".encode())]
    table = tower(packs=packs).do("enemy add 強; enemy remove 強")
    referee = table.table.now()
    play = Simulation(TOWER, referee.state, referee.content, Random(0))
    scaling = [(kind, 5) for kind in TOWER.built_in_content().strata[1].enemies]
    assert kinds_to_draw(play, 5, ()) == [*scaling, ("泥", 3)]
    assert kinds_to_draw(play, 5, ["泥"]) == [*scaling, ("弱", 1)]
