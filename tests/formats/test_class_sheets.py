"""D&D 5e sheets that give a class, a level and spells, and rows that name the SRD's spells."""

import csv
import io
import json

import pytest
from formats.test_rounds_sheet import figures_of, full, read, refusal
from msgspec.structs import asdict, replace
from tables import PARTIES, PlayedTable

from tansaku._dice import Dice
from tansaku._formats.files.text_files import Upload
from tansaku._formats.pieces.ccfolia import write_ccfolia
from tansaku._formats.spreadsheets.grids import grid_as_csv
from tansaku._games.rounds.abilities.features import Feature
from tansaku._games.rounds.abilities.powers import Power, Push
from tansaku._games.rounds.content.srd.classes import classes
from tansaku._games.rounds.content.terms import CATALOGUE
from tansaku._games.rounds.formats.characters.preview import preview_party
from tansaku._games.rounds.formats.characters.sheet_writing import sheet_of
from tansaku._games.rounds.formats.characters.spreadsheet import SPREADSHEET
from tansaku._games.rounds.formats.pieces.piece_export import piece_of
from tansaku._games.rounds.rules import repertoire
from tansaku._games.rounds.rules.possessions import Item, KnownSpell, Resource, Trait
from tansaku._wording import Voice

BOW_PIECE = """<?xml version="1.0"?><character><data name="character"><data name="common">
<data name="name">試験</data></data><data name="detail"><data name="値"><data name="レベル">5</data>
<data name="AC">15</data><data name="HP" type="numberResource" currentValue="30">30</data></data></data>
</data><chat-palette>AT+6 {name}の攻撃ロール
D8+3 {name}のダメージ {remark}</chat-palette></character>"""


def sheet(*rows):
    rows = [{"name": "Ann"} | rows[0], *rows[1:]]
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(heading for row in rows for heading in row)))
    writer.writeheader()
    writer.writerows(rows)
    return Upload("party.csv", text.getvalue().encode())


def hero_of(*rows):
    (hero,), warnings = read(sheet(*rows))
    return hero, " ".join(warnings)


def wizard(**cells):
    return hero_of({"class": "Wizard", "level": "5"} | cells)


def slots(hero):
    return [(one.level, one.most, *["pact"] * one.pact) for one in hero.slots]


def ids(owned):
    return [one.id for one in owned]


def power(hero, key):
    return next(one for one in repertoire.powers(hero) if one.key == key)


def test_a_name_a_class_and_spells_are_enough():
    hero, said = hero_of({"クラス": "ウィザード5", "準備呪文": "ファイアーボール"})
    assert (hero.level, hero.max_hp, hero.hit_dice) == (5, 32, [full(5, 6)])
    assert (hero.abilities["int"], hero.saves["int"], power(hero, "fireball").dc) == (17, 6, 14)
    assert slots(hero) == [(1, 4), (2, 3), (3, 2)]
    assert hero.powers[0].weapon
    assert "HP = worked out from class and level" in said


def test_the_sheets_own_figures_win():
    given = {"HP": "41", "AC": "17", "INT": "20", "INT save": "+1", "speed": "25", "spell slots": "2/1"}
    hero, _ = wizard(
        **given, **{"spell save DC": "19", "spell attack bonus": "+2", "spells known": "Fire Bolt"}
    )
    assert (hero.max_hp, hero.ac, hero.saves["int"], hero.speed) == (41, 17, 1, 25)
    assert slots(hero) == [(1, 2), (2, 1)]
    assert (power(hero, "fire-bolt").dc, power(hero, "fire-bolt").attack) == (19, 2)


def test_the_casters_need_no_note():
    (alice, _, chloe, dan), warnings = read(PARTIES / "casters.csv")
    assert warnings == []
    assert (alice.senses, len(alice.spells), dan.senses) == ({"darkvision": 60}, 9, {})
    assert (slots(chloe), chloe.attacks, chloe.armour, dan.armour) == ([(1, 4), (2, 2)], 2, "heavy", "none")
    assert (dan.speed, dan.ac, dan.resources["rage"].most) == (40, 15, 3)


MIXED = [("fighter", 3, None), ("wizard", 2, None)]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        *[
            (cell, MIXED)
            for cell in ("ファイター3/ウィザード2", "ファイター３／ウィザード２", "Fighter 3 Wizard 2")
        ],
        *[
            (cell, MIXED)
            for cell in ("ファイター3・ウィザード2", "fighter, wizard 2", "Lv3 ファイター、Lv2 ウィザード")
        ],
        *[
            (cell, [("wizard", 5, None)])
            for cell in ("Wizard 5", "WIZARD", "5th-level wizard", "ウィザード(5)")
        ],
        *[
            (cell, [("cleric", 5, "life")])
            for cell in ("クレリック（生命）", "Life Cleric", "クレリック 生命の領域 5レベル")
        ],
        ("Fighter (Champion) 3 / Cleric 2 (Life)", [("fighter", 3, "champion"), ("cleric", 2, "life")]),
    ],
)
def test_classes_as_people_type_them(cell, expected):
    hero, said = hero_of({"class": cell, "level": "5"})
    assert [(one.id, one.level, one.subclass) for one in hero.classes] == expected
    assert "SRD has no" not in said and "to make level" not in said


def test_the_level_column_wins_over_the_class_cell():
    hero, said = wizard(**{"class": "Wizard 3"})
    assert (hero.level, hero.classes[0].level) == (5, 5)
    assert "read as Wizard 5" in said


@pytest.mark.parametrize(
    "cell",
    [
        "マジック・ミサイル、ブラインドネス/デフネス、ウェブ",
        "ﾏｼﾞｯｸﾐｻｲﾙ，ブラインドネス／デフネス；ウェブ",
        "Magic Missile/Blindness/Deafness/Web",
        "magic-missile\nblindness-deafness\nWEB\n",
        "1レベル：マジックミサイル\n2レベル：Blindness/Deafness, Web (V)",
        "マジックミサイル　ブラインドネス・デフネス・ウェブ",
    ],
)
@pytest.mark.parametrize("heading", ["準備呪文", "spells"])
def test_spells_as_people_type_them(heading, cell):
    assert ids(wizard(**{heading: cell})[0].spells) == ["magic-missile", "blindness-deafness", "web"]


@pytest.mark.parametrize(
    ("job", "cell", "expected"),
    [
        *[
            ("Wizard", cell, [(1, 4), (2, 3)])
            for cell in ("4/3", "４，３", "1レベル×4、2レベル×3", "1st: 4; 2nd: 3")
        ],
        ("Wizard", "2", [(1, 2)]),
        ("Wizard", "0", []),
        *[("Warlock", cell, [(3, 3, "pact")]) for cell in ("3", "0/0/3", "契約3レベル×3")],
    ],
)
def test_slots_as_people_type_them(job, cell, expected):
    assert slots(wizard(**{"class": job, "呪文スロット": cell})[0]) == expected


def test_slots_in_a_column_for_each_level():
    assert slots(wizard(呪文スロット1="3", 呪文スロット2="1")[0]) == [(1, 3), (2, 1)]


def test_race_armour_features_and_belongings():
    hero, _ = hero_of(
        {
            "class": "Fighter 1",
            "種族": "ドワーフ",
            "筋力": "16",
            "敏捷力": "10",
            "鎧": "プレート+1、盾",
            "特徴": "防御",
        }
        | {
            "技能習熟": "運動",
            "経験点": "1,200",
            "所持金": "15gp",
            "アイテム": "松明×5、Rope (50 ft)、Arrow x20",
        },
        {"武器": "ウォーハンマー+1"},
    )
    assert (hero.ac, hero.armour, hero.shield, hero.noisy_armour) == (22, "heavy", True, True)
    assert (hero.speed, hero.senses, hero.skills["athletics"]) == (25, {"darkvision": 60}, 5)
    assert list(map(figures_of, hero.powers)) == [("ウォーハンマー+1", 6, Dice(1, 8, 4), "bludgeoning")]
    assert (hero.xp, hero.gold) == (1200, 15)
    assert [(item.name, item.count) for item in hero.items] == [
        ("松明", 5),
        ("Rope (50 ft)", 1),
        ("Arrow", 20),
    ]


def test_unknown_names_are_kept_and_a_close_one_is_offered():
    hero, said = hero_of(
        {"class": "Wizerd 2/Fighter 3 (Battle Master)", "race": "Tabaxi", "features": "Sharpshooter"}
        | {"spell slots": "3", "prepared spells": "Firebal, Hex (1), Shield"}
    )
    assert '"Wizerd" (did you mean "Wizard"?)' in said and '"Firebal" (did you mean "Fireball"?)' in said
    assert all(f'"{name}"' in said for name in ("Battle Master", "Tabaxi", "Sharpshooter", "Hex"))
    assert (hero.level, hero.race, hero.classes[1].subclass) == (5, "Tabaxi", "Battle Master")
    assert ids(hero.spells) == ["Firebal", "Hex", "shield"] and "Sharpshooter" in ids(hero.traits)


def test_an_unknown_spell_is_cast_for_its_slot():
    party = sheet({"class": "Warlock 1", "prepared spells": "Hex (1)"})
    table = PlayedTable(None, "rounds", party=[party]).do("round; cast Hex")
    assert table.state["creatures"]["Ann"]["slots"] == {"1": 0}


@pytest.mark.parametrize("column", ["class", "XP", "gold", "darkvision", "spell slots", "standing orders"])
def test_a_bad_cell_that_a_character_can_do_without_is_only_warned_of(column):
    hero, said = hero_of({"level": "5", "HP": "9", column: "99-x"})
    assert hero.level == 5
    assert f'column "{column}"' in said


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"class": "Wizard"}, 'column "level" has no value'),
        ({"class": "Wizard 21"}, "is not a class"),
        ({"class": "", "level": "3"}, 'column "HP" has no value'),
        ({"class": "Wizard 1", "character data": '{"traits":[{"id":"x"}]}'}, "as it was exported"),
    ],
)
def test_what_cannot_be_worked_out_is_refused(cells, cause):
    assert cause in refusal(sheet(cells))


CLASSLESS = {"level": "5", "HP": "30", "INT": "18"}


@pytest.mark.parametrize(
    ("row", "key"),
    [
        ({"技": "シールド", "アクション": "リアクション"}, "shield"),
        ({"呪文": "Web", "セーヴ": "敏捷力15", "射程": "60"}, "web"),
        ({"呪文": "Web", "セーヴ": "敏捷力15", "状態": "拘束 1時間"}, "web"),
        ({"技": "ブレス", "対象": "3"}, "bless"),
        ({"呪文": "Magic Missile", "ダメージ": "3d4+3 力場", "対象": "3"}, "magic-missile"),
        ({"呪文": "スリープ", "状態": "気絶 1分", "対象": "3"}, "sleep"),
    ],
)
def test_a_row_that_its_cells_cannot_play_is_the_real_spell(row, key):
    hero, _ = hero_of(CLASSLESS | row | {"回数": "2/大休憩", "リソース": "slots"})
    assert (hero.powers, hero.spells) == ([], (KnownSpell(id=key, resource="slots", dc=hero.spells[0].dc),))
    assert (hero.resources["slots"].most, power(hero, key).dc) == (2, 15)
    assert hero_of(CLASSLESS | row)[0].spells[0].slotless


def test_rows_split_the_darts_and_spare_an_ogre():
    party = sheet(
        CLASSLESS | {"spell": "Magic Missile", "damage": "3d4+3 force", "targets": "3", "range": "120"},
        {"spell": "Sleep", "condition": "unconscious 1 minute", "range": "90"},
    )
    table = PlayedTable(None, "rounds", party=[party])
    table.do("creature Ogre 11 59 initiative -30 count 3; reveal all; round")
    table.do("rig damage 2; use Magic Missile e1 e2 e3; end; end; end; end; round; use Sleep e1")
    assert [table.state["creatures"][who]["hp"] for who in ("e1", "e2", "e3")] == [56] * 3
    assert table.state["creatures"]["e1"]["conditions"] == []


def test_a_sheet_with_no_class_is_played_by_its_figures():
    party, warnings = read(PARTIES / "figures_only.csv")
    assert warnings == []
    assert [hero.spells for hero in party] == [()] * 4
    shatter = party[3].powers[2]
    assert (shatter.targets, shatter.area, shatter.resource) == (3, None, "2nd-level slots")
    halfling, said = hero_of(CLASSLESS | {"race": "Halfling"})
    assert (halfling.traits, halfling.speed, "race" in said) == ((), 30, False)


def test_a_slot_column_may_still_name_what_a_row_spends():
    hero, _ = hero_of(
        CLASSLESS | {"呪文": "炎", "ダメージ": "2d6", "回数": "3", "呪文スロット": "1"},
        {"呪文": "氷", "ダメージ": "1d6", "呪文スロット": "1"},
    )
    assert ([one.resource for one in hero.powers], hero.resources["1"].most, hero.slots) == (
        ["1", "1"],
        3,
        [],
    )


def test_with_a_class_a_row_is_the_real_spell_with_the_rows_figures():
    hero, _ = hero_of(
        {"class": "Cleric 5 (Life)", "WIS": "16", "spell": "Cure Wounds", "healing": "1d8+6"}
        | {"uses": "5/long", "resource": "1st-level slots"},
        {"spell": "Fireball", "damage": "9d6 fire", "save": "DEX 17 half", "targets": "4"},
        {"spell": "Glimmer", "damage": "2d6 radiant", "resource": "2レベル呪文スロット"},
    )
    assert slots(hero) == [(1, 5), (2, 3), (3, 2)]
    assert (
        next(one for one in hero.spells if one.id == "cure-wounds").own is None
    )  # Disciple of Life adds the 3
    fireball = power(hero, "fireball")
    amount = fireball.effects[0].fail[0].amount
    assert (fireball.dc, fireball.area.size, amount.dice({"up": 1}.get)) == (17, 20, Dice(10, 6))
    assert power(hero, "Glimmer").level == 2


def test_a_row_may_name_a_feature_or_be_a_reaction_of_its_own():
    hero, _ = hero_of(
        CLASSLESS | {"power": "Uncanny Dodge", "action": "reaction"},
        {"power": "Taunt", "action": "1 reaction"},
    )
    assert (ids(hero.traits), [(one.name, one.action) for one in hero.powers]) == (
        ["uncanny-dodge"],
        [("Taunt", "reaction")],
    )
    fighter, _ = hero_of(
        {"class": "Fighter 3", "power": "Second Wind", "healing": "1d10+9", "uses": "2/short"}
    )
    assert [one.key for one in repertoire.powers(fighter) if "wind" in one.key.lower()] == ["Second Wind"]


@pytest.mark.parametrize(
    ("name", "remark", "expected"),
    [
        ("弓", "[刺突] (80/320)", (0, (80, 320), "piercing")),
        ("短剣", "(20/60)", (5, (20, 60), "piercing")),
        ("ロングボウ", "", (0, (150, 600), "piercing")),
        ("グレイヴ", "", (10, None, "slashing")),
        ("魔銃", "射程100ft", (0, (100, 100), "bludgeoning")),
        ("鉄扇", "", (5, None, "bludgeoning")),
    ],
)
def test_a_pieces_weapon_has_the_range_of_its_comment_or_its_name(name, remark, expected):
    (hero,), _ = read(Upload("bow.xml", BOW_PIECE.format(name=name, remark=remark).encode()))
    [weapon] = hero.powers
    assert (weapon.reach, weapon.range, figures_of(weapon)[3]) == expected


def test_a_sheets_weapon_has_the_range_of_its_name():
    [bow] = hero_of(CLASSLESS | {"weapon": "Shortbow +1", "attack roll": "+6", "damage": "1d6+4"})[0].powers
    assert (bow.reach, bow.range, figures_of(bow)[3]) == (0, (80, 320), "piercing")


def test_the_preview_says_which_spells_run():
    party = sheet({"class": "Wizard 5", "prepared spells": "Fireball, Hex"})
    [shown], _ = preview_party([party], None, Voice(CATALOGUE, "en"))
    spells = json.loads(json.dumps(shown.data))["spells"]
    assert [(one["name"], one["runs"]) for one in spells] == [("Fireball", True), ("Hex", False)]
    assert (spells[0]["damage"], spells[0]["save"], spells[0]["dc"]) == ("8D6", "dex", 14)
    assert (shown.classes, shown.data["slots"]) == (["Wizard"], {"1": 4, "2": 3, "3": 2})


def as_csv(hero, language):
    voice = Voice(CATALOGUE, language)
    grid = SPREADSHEET.grid_of([sheet_of(hero, voice)], voice)
    return Upload("party.csv", grid_as_csv(grid, SPREADSHEET.layout).encode())


def as_piece(hero, language):
    voice = Voice(CATALOGUE, language)
    return Upload("piece.json", write_ccfolia(piece_of(hero, hero.id, voice)).encode())


def comparable(hero, language):
    voice = Voice(CATALOGUE, language)
    powers = [replace(one, name=voice(one.name) if one.id is None else "") for one in hero.powers]
    return asdict(hero) | {"powers": powers, "traits": set(hero.traits), "spells": set(hero.spells)}


def odd_wizard():
    hero, _ = wizard(
        **{"prepared spells": "Web, Hex (1)", "race": "Wood Elf", "standing orders": "attack never"}
    )
    shove = Power(name="Gust, mighty", tags=("magic",), effects=(Push(feet=15),), resource="wind")
    hero.powers.append(shove)
    hero.resources["wind"] = Resource(left=1, most=1, recharge=5, name="Wind  of war")
    hero.traits += (Trait(id="own", own=Feature(name="Own", text="{x}  y")),)
    hero.spells += (
        KnownSpell(id="bless", dc=19, slotless=True),
        KnownSpell(id="x", own=replace(shove, resource=None)),
    )
    hero.senses["blindsight"], hero.items, hero.xp, hero.gold = (
        10,
        [Item(name="Rope, silk (2)", count=3)],
        7000,
        12,
    )
    return hero


@pytest.mark.parametrize("language", ["ja", "en"])
@pytest.mark.parametrize("write", [as_csv, as_piece])
def test_characters_come_back_from_their_exports(write, language):
    forgetful = hero_of({"class": "クレリック3（生命）/ウォーロック2", "種族": "ティーフリング"})[0]
    heroes = [
        *read(PARTIES / "casters.csv")[0],
        *read(PARTIES / "figures_only.csv")[0],
        *(odd_wizard(), forgetful, replace(forgetful, spells=forgetful.spells[1:])),
    ]
    for hero in heroes:
        (again,), warnings = read(write(hero, language))
        assert comparable(again, language) == comparable(hero, language)
        assert not any("left out" in warning for warning in warnings), warnings


@pytest.mark.slow
@pytest.mark.parametrize("job", classes())
@pytest.mark.parametrize("write", [as_csv, as_piece])
def test_every_class_is_exported_with_no_exact_data(write, job):
    for level in (1, 5, 11, 20):
        hero, _ = hero_of({"class": f"{job} {level}", "race": "Half-Orc"})
        file = write(hero, "ja")
        assert "詳細データ" not in file.data.decode()
        assert comparable(read(file)[0][0], "ja") == comparable(hero, "ja")


def test_a_cell_beside_exact_data_can_be_edited():
    hero, _ = wizard(weapon="Dagger")
    hero.powers[0] = replace(hero.powers[0], tags=(*hero.powers[0].tags, "silvered"), attack=9)
    file = as_csv(hero, "en")
    (again,), _ = read(Upload(file.name, file.data.replace(b",+9,", b",+11,")))
    assert again.powers[0] == replace(hero.powers[0], attack=11)


def test_a_palette_has_slots_and_spells():
    piece = piece_of(read(PARTIES / "casters.csv")[0][0], "アリス", Voice(CATALOGUE, "ja"))
    assert ("3レベル呪文スロット", "2", "2") in [(one.label, one.value, one.most) for one in piece.fields]
    rolls = {tuple(line.split(" ", 1)) for line in piece.palette}
    assert (":1レベル呪文スロット-1",) in rolls
    assert {roll for roll, *comment in rolls if "バーニング・ハンズ" in "".join(comment)} == {
        "3D6",
        "4D6",
        "5D6",
    }
    assert {"1D20+7", "2D10"} < {roll for roll, *comment in rolls if "ファイアー・ボルト" in "".join(comment)}


def test_the_preview_names_a_row_of_darts_that_is_played_by_its_cells():
    text = "name,level,AC,HP,power,kind,damage,range\nOrto,1,12,8,Magic Missile,spell,3d4+3 force,120"
    voice = Voice(CATALOGUE, "en")
    [shown], _ = preview_party([Upload("party.csv", text.encode())], None, voice)
    lists = {voice(title): names for title, names in shown.lists}
    assert lists["Spells played by their rows (1)"] == ["Magic Missile"]


def weapons_of(cells):
    text = f"名前,クラス,レベル,敏捷力,武器,攻撃ロール\nアン,ローグ,1,16,{cells}"
    voice = Voice(CATALOGUE, "en")
    [shown], warnings = preview_party([Upload("party.csv", text.encode())], None, voice)
    armed = [one for one in shown.data["powers"] if one["attack"] is not None]
    return armed, " ".join(map(voice, warnings))


@pytest.mark.parametrize("cell", ["レイピア、ショートボウ", "レイピア／ショートボウ", '"Rapier, Shortbow"'])
def test_a_cell_may_list_several_weapons(cell):
    (rapier, bow, *_), warnings = weapons_of(f"{cell},")
    assert [(one["attack"], str(one["damage"]).lower()) for one in (rapier, bow)] == [
        (5, "1d8+3"),
        (5, "1d6+3"),
    ]
    assert "one weapon" not in warnings


@pytest.mark.parametrize(
    ("cells", "name", "is_said"),
    [
        ("レイピア、ショートボウ,+6", "レイピア、ショートボウ", True),
        ('"Crossbow, light",', "Crossbow, light", False),
    ],
)
def test_a_cell_that_cannot_be_parted_is_one_weapon(cells, name, is_said):
    (first, *_), warnings = weapons_of(cells)
    assert (first["name"], "is read as one weapon" in warnings) == (name, is_said)
