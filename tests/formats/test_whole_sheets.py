"""Skills' rows, checks, items and experience, from sites, pieces and text."""

import json

import pytest
from formats.outside import CHARACTERS, document, read, refusal
from formats.piece_files import character, clip, zipped
from formats.reading import POTION

from tansaku._dice import Dice
from tansaku._games.tower.abilities.skills import SkillRow

FLAME = SkillRow(
    name="蛍火", level="2", timing="メジャー", check="魔術判定", target="単体", range="20m", cost="5",
    limit="シーン2回", text="魔法攻撃。[2D+SL×4]",
)  # fmt: skip
LINE = "《蛍火》2/メジャー/魔術判定/単体/20m/5/シーン2回/魔法攻撃。[2D+SL×4]"
_KEYS = ("Name", "Lv", "Timing", "Roll", "Target", "Range", "Cost", "Reqd", "Category", "Note")
ON_YTSHEET = {
    f"skill2{key}": getattr(FLAME, column)
    for key, column in zip(_KEYS, SkillRow.__struct_fields__, strict=True)
}


def only(*contents):
    party, warnings = read("tower", *contents)
    [hero] = party.heroes
    return hero, party, warnings


def rows(hero):
    return [skill.row for skill in hero.own.values()]


def text_of(name):
    return (CHARACTERS / f"{name}.txt").read_text("utf-8")


def test_ytsheet_brings_rows_checks_and_experience():
    more = {"rollMagic": "4", "rollMagicDice": "3", "rollStr": "7", "rollDex": "5", "expRest": "22"}
    hero, _, warnings = only(document("ytsheet", **ON_YTSHEET, **more))
    assert (rows(hero), hero.skills, hero.xp, hero.own["蛍火"].adds) == ([FLAME], ["heavy_blow"], 22, "sheet")
    assert hero.checks == {"str": Dice(2, 6, 7), "find": Dice(3, 6, 3), "magic": Dice(3, 6, 4)}
    assert "left out" not in warnings


def test_a_row_is_the_players_own_though_the_content_has_its_name():
    hero, _, _ = only(document("ytsheet", skill1Timing="マイナー", skill1Note="光る&lt;br&gt;&lt;光&gt;"))
    assert (hero.skills, hero.own["強打"].note) == ([], "光る <光>")


def test_ytsheets_items_keep_their_weights_and_never_stop_the_sheet():
    lines = [
        "傷薬×2 @[1*2]",
        "|8em| |c",
        "|天幕 | @[4] 二人用 |",
        "縄@[1]、杭×2@[3]",
        "お守り",
        "借金：100 G",
        "矢×999",
    ]
    _, party, warnings = only(document("ytsheet", items="&lt;br&gt;".join(lines)))
    assert party.items[:2] == [POTION] * 2
    weights = [(item.name, item.weight) for item in party.items[2:]]
    assert weights == [("天幕", 4), ("縄", 1), ("杭", 1), ("杭", 2), ("お守り", 0)]
    assert "left out: 借金：100 G, 矢×999." in warnings


def test_in_the_download_of_everything_the_json_wins():
    piece = zipped({"data.xml": character()})
    whole = {
        "a.html": "<html>",
        "a.json": json.dumps(document("ytsheet", **ON_YTSHEET)),
        "a_udonarium.zip": piece,
    }
    assert rows(only(zipped(whole))[0]) == [FLAME]


def test_hokanjo_keeps_its_skills_in_parallel_lists():
    keys = ("name", "lv", "timing", "hantei", "taisho", "range", "cost", "page", "", "memo")
    lists = {
        f"skill_{key}": ["", getattr(FLAME, column)]
        for key, column in zip(keys, SkillRow.__struct_fields__, strict=True)
    }
    first = {"m_cls_skill_name": "初手", "V_mcls_skill_lv": "3", "m_cls_skill_timing": "パッシヴ"}
    hero, _, _ = only(document("hokanjo", **lists, **first, THG1="9", THS2="1", seichoten_left="40"))
    assert rows(hero) == [SkillRow(name="初手", level="3", timing="パッシヴ"), FLAME]
    assert (hero.checks["find"], hero.checks["disarm"], hero.xp) == (Dice(2, 6, 9), Dice(2, 6, 4), 40)


def test_ytsheets_text_whose_named_checks_stand_beside_other_names():
    hero, party, warnings = only(text_of("ytsheet"))
    assert (hero.id, hero.level, hero.classes, hero.max_hp, hero.fate_limit) == (
        "ホタル",
        3,
        ["術士", "斥候"],
        35,
        1,
    )
    assert hero.checks == {"str": Dice(2, 6, 3), "disarm": Dice(2, 6, 6), "magic": Dice(3, 6, 8)}
    assert (hero.hit, hero.damage, hero.ranged, hero.pdef) == (Dice(2, 6, 2), Dice(2, 6, 3), True, 0)
    first, second = rows(hero)
    assert (first.name, first.check, first.limit, first.text) == (
        "蛍火／改",
        "",
        "シーン2回",
        "魔法攻撃。 [2D+SL×4]",
    )
    assert second == SkillRow(name="夜目", level="1", timing="パッシブ", target="自身")
    assert (hero.capacity, [item.weight for item in party.items]) == (6, [1, 1, 4])
    assert "guessed from the base scores as 3" in warnings


def test_ytsheets_text_with_a_level_added_and_its_checks_in_their_places():
    text = text_of("ytsheet").replace("年齢", "レベル：7\n年齢")
    top, rest = text.split("トラップ解除：")
    totals = {"トラップ解除": 4, "危険感知": 5, "エネミー識別": 8, "アイテム鑑定": 8, "呪歌判定": 6}
    lines = "".join(f"{name}： + + = {total}+2D\n" for name, total in totals.items())
    hero, _, warnings = only(f"{top}{lines}魔術判定： + + = 8+4D\n{rest[rest.index('■') :]}")
    assert (hero.level, hero.checks) == (7, {"str": Dice(2, 6, 3), "magic": Dice(4, 6, 8)})
    assert "guessed" not in warnings


def test_hokanjos_text():
    hero, party, _ = only(text_of("hokanjo"))
    assert (hero.id, hero.level, hero.classes, hero.max_mp, hero.fate) == (
        "イブキ",
        3,
        ["術士", "斥候"],
        47,
        6,
    )
    assert list(hero.abilities.values()) == [2, 4, 4, 6, 6, 5, 2]
    assert (hero.hit, hero.damage, hero.evade) == (Dice(2, 6, 3), Dice(3, 6, 5), Dice(2, 6, 3))
    assert (hero.pdef, hero.mdef, hero.initiative, hero.move, hero.ranged) == (7, 5, 9, 7, True)
    assert hero.checks == {"find": Dice(2, 6, 7), "magic": Dice(3, 6, 6)}
    assert [(row.name, row.level, row.cost) for row in rows(hero)] == [
        ("森の子", "★", ""), ("つむじ風", "3", "6"), ("草笛", "1", ""),
    ]  # fmt: skip
    assert (party.gold, party.items[0], party.items[1].name) == (120, POTION, "火打ち石")


@pytest.mark.parametrize("site", ["ytsheet", "hokanjo"])
def test_several_of_a_sites_texts_in_one_paste(site):
    text = text_of(site)
    party, _ = read("tower", text + text.replace("ホタル", "二人目").replace("イブキ", "二人目"))
    first, second = party.heroes
    assert (second.id, second.own, second.checks) == ("二人目", first.own, first.checks)


@pytest.mark.parametrize(
    "text",
    [
        f"名前: アン\nレベル: 3\nHP: 30\nMP: 20\n魔術判定: 3D+6\nスキル: 強打\n{LINE}",
        "```\n【名前】アン\n【ＬＶ】３　【ＨＰ】３０　【ＭＰ】２０\n"
        f"・魔術判定：６＋３Ｄ\n\n■スキル\n・{LINE}\n・《強打》2\n```",
        f"name: アン\nLv3 / HP 30 / MP 20\nmagic check: 3d6+6\nskills:\n強打\n{LINE}",
        f"名前\tアン\nレベル\t3\nHP\t30\nMP\t20\n魔術判定\t3D+6\nスキル\t強打\n{LINE.replace('/', chr(9))}",
        f"名前：アン、CL：3、HP：30、MP：20\n《強打》\n{LINE.replace('。', '。' + chr(10))}\n魔術判定：3D+6",
        "PC名: アン\nレベル: 3\nHP: 30\nMP: 20\n魔術判定: 3D+6\n《強打》\n\n"
        "《蛍火》SL2\nタイミング：メジャー\n"
        "判定：魔術判定　対象：単体　射程：20m\nコスト：5\n使用条件：シーン2回\n効果：魔法攻撃。[2D+SL×4]",
    ],
)
def test_plain_text_as_people_write_it(text):
    hero, _, warnings = only(text)
    assert (hero.id, hero.level, hero.hp, hero.mp, hero.skills) == ("アン", 3, 30, 20, ["heavy_blow"])
    [row] = rows(hero)
    assert repr(row).replace("。 ", "。") == repr(FLAME)
    assert hero.checks == {"magic": Dice(3, 6, 6)}
    assert "left out" not in warnings


def test_a_name_starts_the_next_character_and_an_unknown_line_is_named():
    party, warnings = read(
        "tower", f"名前: アン\nLv: 1\nHP: 9\n好物: 餅\n{LINE}\n名前: ボウ\nLv: 2\nHP: 8\n射程: 20m"
    )
    assert [(one.id, list(one.own), one.ranged) for one in party.heroes] == [
        ("アン", ["蛍火"], False),
        ("ボウ", [], True),
    ]
    assert "lines of アン were left out: 好物: 餅." in warnings


HEAD = "名前: アン\nレベル: 1\nHP: 9\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("名前: アン\nレベル: 3", '"HP" has no value'),
        (HEAD + "魔術判定: 高い", '"高い" is not dice'),
        (LINE, "has no name"),
        (HEAD + LINE + "あ" * 2000, "the limit is 2,000 characters"),
        (HEAD + "\n".join(LINE.replace("蛍火", f"技{number}") for number in range(201)), "the limit is 200"),
        (HEAD + "あ\n" * 6000, "5,000 lines"),
        (HEAD + "《" * 500_000, "5,000 characters"),
        ("".join(HEAD.replace("アン", f"人{number}") for number in range(13)), "12"),
        (document("ytsheet", skill1Note="あ" * 100_000), "the limit is 2,000 characters"),
        ("name: Ann\nlevel: 1\nHP: 9\nCON: 12\nWIS: 9", "no header"),
    ],
    ids=range(10),
)
def test_a_refusal_names_its_cause(content, cause):
    assert cause in refusal("tower", content)


LABELLED = (
    "[タイミング:メジャー][判定:魔術判定][対象:単体][射程:20m][コスト:5]"
    "[使用条件:シーン2回][SL:2][効果]:魔法攻撃。[2D+SL×4]"
)
BARS = '<data name="HP">9</data><data name="フェイト">5</data>'


@pytest.mark.parametrize(
    "piece",
    [
        clip(commands=f"《蛍火》{LABELLED}\n2D+5 《蛍火》の判定\n《強打》を使う"),
        clip(commands="《強打》", memo=f"いい人。\n{LINE}\n\n好物は餅"),
        character(detail=f'{BARS}<data type="note" name="技">{LINE}</data>', palette="《強打》"),
        character(detail=f'{BARS}<data name="蛍火">{LABELLED}</data><data name="スキル">強打、蛍火</data>'),
        character(
            detail=f'{BARS}<data name="スキル">強打</data><data name="蛍火">'
            "SL[2]タイミング[メジャー]判定[魔術判定]"
            "対象[単体]射程[20m]コスト[5]制限[シーン2回]効果[魔法攻撃。[2D+SL×4]]取得元[術士]</data>"
        ),
    ],
)
def test_skills_written_by_hand_in_a_piece(piece):
    hero, _, warnings = only(piece)
    assert (rows(hero), hero.skills) == ([FLAME], ["heavy_blow"])
    assert "left out" not in warnings


def test_a_piece_from_ytsheet_brings_its_classes_and_says_what_it_lacks():
    palette = "4+1+2D 【筋力】判定\n6+3D 魔術判定\n### ■代入パラメータ"
    piece = clip(
        commands=palette, params={"筋力": 4, "知力": 6}, memo="PL: 誰か\n女 / 17 / 森人\n術士 / 斥候\n\n"
    )
    hero, _, warnings = only(piece)
    assert (hero.classes, hero.checks) == (["術士", "斥候"], {"str": Dice(2, 6, 5), "magic": Dice(3, 6, 6)})
    assert "has no skills, items, money, unspent XP. Give the sheet's address or its JSON" in warnings
