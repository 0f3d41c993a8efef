"""The skills, elements and abilities of a GM's listed enemies (T30, T35, T37)."""

import csv
import io
import json

import openpyxl
import pytest
from tables import player
from tower.scripts import QUIET, pool, times

from tansaku._formats.files.text_files import Upload

FANG = "《泥の牙》2/メジャー/命中判定/単体/至近/3/―/対象に白兵攻撃を行う。ダメージに+[(SL)D]する。"
MIGHT = "《剛腕》：対象に白兵攻撃を行う。ダメージに+[【筋力】]する。"


def listed(skills, **more):
    file = io.StringIO()
    row = {"名前": "蛇", "レベル": 5, "HP": 90, "命中": "2D+9", "攻撃": "2D+20", "行動値": 30, **more}
    csv.writer(file).writerows([[*row, "エネミースキル"], [*row.values(), skills]])
    return file.getvalue()


@pytest.fixture
def against(tower):
    """A fight in which the listed enemy acts first."""
    return lambda text: tower(packs=[Upload("list.csv", text.encode())]).do(
        f"{QUIET}; enemy add 蛇; fight event"
    )


@pytest.mark.parametrize(
    ("cell", "known", "own", "warning"),
    [
        ("連続攻撃MJ\n範囲攻撃：白兵\n暴食ノ牙", ("double_attack", "area_attack", "glutton_fangs"), {}, ""),
        ("《範囲攻撃:白兵》《連続攻撃ＭＪ》1", ("area_attack", "double_attack"), {}, ""),
        ("範囲攻撃：白兵、毒針2、連続攻撃", ("area_attack", "double_attack"), {"毒針": 2}, "not known"),
        ("《範囲攻撃：射撃》", (), {"範囲攻撃：射撃": 1}, "not known"),
        ("範囲攻撃（射撃）", (), {"範囲攻撃（射撃）": 1}, "not known"),
        ("《連続攻撃》２", ("double_attack",), {}, "the number does nothing"),
        ("《連続攻撃》：気が向けば三度目も来る。", (), {"連続攻撃": 1}, "not understood"),
        (
            "暴食ノ牙（傷口から血をすすって元気になる）",
            ("glutton_fangs",),
            {},
            "not by the words in brackets",
        ),
        (
            "《甲》：《乙》のあとに光る。《乙》3：鳴る。《丙》",
            (),
            {"丙": 1, "甲": 1, "乙": 3},
            "not understood",
        ),
        ("なし", (), {}, ""),
    ],
)
def test_only_a_name_alone_stands_for_a_known_skill(load, cell, known, own, warning):
    loaded = load(listed(cell))
    kind = loaded.content.enemies["蛇"]
    assert (kind.skills, {name: skill.level for name, skill in kind.own.items()}) == (known, own)
    assert warning in loaded.warned and bool(warning) == ("skills" in loaded.warned)


def test_text_goes_on_over_lines_and_may_begin_with_its_timing(load):
    cell = "《脱皮》\nセットアッププロセス。自身のHPを[2D]点回復する。\n"
    cell += "《突進》1\nタイミング：マイナー\n効果：ダメージに+1Dする。"
    own = load(listed(f"{cell}\n《のろい》：鳴る。\nシーン1回。")).content.enemies["蛇"].own
    assert [(name, one.timing, one.runs) for name, one in own.items()][:2] == [
        ("脱皮", "setup", True),
        ("突進", "minor", True),
    ]
    assert (own["のろい"].note, own["脱皮"].adds) == ("鳴る。 シーン1回。", "sheet")


def test_a_second_table_gives_what_the_cell_would(load):
    first = list(csv.reader(io.StringIO(listed("《連続攻撃》"))))
    second = [
        ["エネミー名", "スキル名", "SL", "タイミング", "判定", "対象", "射程", "コスト", "効果"],
        ["蛇", *FANG.replace("》", "》/").replace("/―", "").split("/")],
        ["", "脱皮"],
    ]
    book, file = openpyxl.Workbook(), io.BytesIO()
    for page, rows in ((book.active, first), (book.create_sheet("スキル"), second)):
        for row in rows:
            page.append(row)
    book.save(file)
    one, two = ("\n".join(map(",".join, rows)) + "\n" for rows in (first, second))
    expected = load(listed(f"《連続攻撃》《脱皮》\n{FANG}")).content.enemies["蛇"]
    for files in ([file.getvalue()], [one + two], [one, two]):
        assert load(*files).content.enemies["蛇"] == expected
    assert "after the enemy list" in load(two, one).said[0]


@pytest.mark.parametrize(
    "columns",
    [
        {"筋力": "１２（４）", "器用": 3, "敏捷": 3, "知力": 2, "感知": 5, "精神": 2, "幸運": 1},
        {"能力値": "4/3/3/2/5/2/1"},
        {"能力値": "筋力：12(4)、器用3 敏捷3 知力2 感知5 精神2 幸運1"},
    ],
)
def test_element_identify_target_and_abilities(load, columns):
    kind = load(listed("", 属性="〈水〉", 識別値="１３", **columns)).content.enemies["蛇"]
    assert (kind.element, kind.identify_target, [*kind.abilities.values()]) == (
        "water",
        13,
        [4, 3, 3, 2, 5, 2, 1],
    )


def test_strange_traits_are_named_and_the_list_still_loads(load):
    loaded = load(listed("", 属性="雷", 識別値="不明", 能力値="4/3", 筋力="強い"))
    assert not loaded.said and all(f'"{text}"' in loaded.warned for text in ("雷", "不明", "4/3", "強い"))


@pytest.mark.parametrize(
    ("cell", "cause"),
    [("《あ》" * 201, "200"), (f"《{'あ' * 101}》", "100"), (FANG + "あ" * 2000, "2")],
    ids="abc",
)
def test_too_much_is_refused(load, cell, cause):
    [said] = load(listed(cell)).said
    assert cause in said and "row 2" in said


def test_a_row_is_run_by_the_gm_and_by_the_built_in_player(against):
    table = against(listed(FANG)).do(
        f"{times(2, 'rig hit 5 5; rig evade 1 2')}; skill 泥の牙 ボリス; cleanup; auto"
    )
    assert table.rolls("damage", "formula") == ["4D6+20"] * 2
    assert table.state["combat"]["enemies"]["e1"]["mp"] == 30 - 6


def test_a_formula_never_takes_a_lacking_ability_for_nothing(load, against):
    table = against(listed(MIGHT, 筋力=7)).do("rig hit 5 5; rig evade 1 2; skill 剛腕 ボリス")
    assert table.rolls("damage", "formula") == ["2D6+27"]
    lacking = load(listed(MIGHT))
    assert (
        not lacking.content.enemies["蛇"].own["剛腕"].runs
        and "ability that their enemy lacks" in lacking.warned
    )


def test_a_packs_skill_waits_for_the_ability_that_it_names(tower):
    pack = '[skills.might]\nname = "剛腕"\neffects = [{ do = "attack", damage = "【筋力】" }]'
    packs = [Upload("p.toml", pack.encode()), Upload("list.csv", listed("剛腕").encode())]
    table = tower(packs=packs).do(f"{QUIET}; enemy add 蛇; fight event")
    assert "Strength, which this enemy lacks" in table.refusal("skill 剛腕 ボリス")
    table.do("set e1 筋力 6; rig hit 5 5; rig evade 1 2; skill 剛腕 ボリス")
    assert table.rolls("damage", "formula") == ["2D6+26"]


def test_a_declared_skill_keeps_its_text_and_takes_the_gms_figures(against):
    table = against(listed("《ぬめる鱗》：つかもうとした手がすべる。\n《脱皮》", 属性="水", 識別値=12))
    sheet = str(table.do("sheet e1").reply.reply)
    with table.client().exports() as exports:
        piece = json.dumps(
            json.loads(exports.write(exports.find("enemy", "e1"), "ccfolia").content), ensure_ascii=False
        )
    assert all(word in shown for shown in (sheet, piece) for word in ("手がすべる", "脱皮", "12"))
    table.do("auto; skill e1 ぬめる鱗 ダン damage 9; skill e1 脱皮 pdef 3")
    assert table.log(player("アリス")).count("つかもうとした手がすべる。") == 1
    assert table.state["combat"]["enemies"]["e1"]["statuses"] == ["脱皮"]
    assert "ダンに9点" in table.log()


def test_a_double_attack_is_two_single_attacks_unless_it_has_an_area_attack_too(against):
    hits = times(2, "rig hit 5 5; rig damage 1 1")
    table = against(listed("《連続攻撃》")).do("auto")
    assert len(table.rolls("hit")) == 2 >= len(table.rolls("evade"))
    assert "targets" in against(listed("《連続攻撃》")).refusal("skill 連続攻撃 アリス ボリス ダン")
    table = against(listed("《連続攻撃》")).do(
        f"{hits}; {times(2, 'rig evade 1 2')}; skill 連続攻撃 アリス ボリス"
    )
    assert pool(table, "hp") == [48, 63, 45, 51]
    table = against(listed("《連続攻撃》《範囲攻撃：白兵》")).do(f"{hits}; auto")
    assert len(table.rolls("evade")) == 8
