"""Every format gives one typed sheet, which a spreadsheet can hold and give back."""

from dataclasses import replace

import pytest
from formats.outside import document, read, upload
from formats.piece_files import clip
from formats.reading import CONTENT, one_hero

from tansaku._dice import Dice
from tansaku._formats.characters.columns import Column
from tansaku._formats.characters.notations import Gauge
from tansaku._formats.characters.origins import SheetOrigin
from tansaku._formats.spreadsheets.grids import grid_as_csv
from tansaku._games.rounds.formats.characters import character_sheet as fifth
from tansaku._games.rounds.formats.characters import columns as fifth_columns
from tansaku._games.rounds.formats.characters import validation as fifth_validation
from tansaku._games.rounds.formats.characters.creatures import build_creature
from tansaku._games.rounds.formats.characters.exact_data import ExactData
from tansaku._games.rounds.formats.foundry.importer import read_foundry
from tansaku._games.tower.formats.characters import columns as tower_columns
from tansaku._games.tower.formats.characters.character_sheet import HeroSheet, ListedItem, ListedSkill
from tansaku._games.tower.formats.characters.heroes import build_hero
from tansaku._games.tower.formats.characters.hokanjo import read_hokanjo
from tansaku._games.tower.formats.characters.validation import validate
from tansaku._games.tower.formats.characters.ytsheet import read_ytsheet
from tansaku._tables.games import find_game
from tansaku._tables.party_files import read_grid, read_party
from tansaku._wording import LANGUAGES, Unreadable, Voice

IMPORTERS = {
    "ytsheet": ("tower", read_ytsheet),
    "hokanjo": ("tower", read_hokanjo),
    "foundry-3": ("rounds", read_foundry),
    "foundry-5": ("rounds", read_foundry),
}


def spreadsheet_of(game):
    return find_game(game).file_formats.characters.spreadsheet


def sheets_in(game, content):
    return read_party(game, spreadsheet_of(game), [upload(content)], lambda sheet, _: sheet)[0]


def voice_of(game, language="en"):
    return Voice(find_game(game).catalogue, language)


def test_an_importer_gives_values_and_leaves_out_what_its_file_lacks():
    [sheet] = read_hokanjo(document("hokanjo"), "file").sheets
    assert (sheet.hp, sheet.damage, sheet.items) == (Gauge(33), Dice(3, 6, 4), [ListedItem("傷薬")])
    assert (sheet.move, sheet.damage_type) == (None, "physical")
    assert (validate(sheet).move, sheet.move) == (7, None)


def test_a_skill_keeps_its_level():
    [sheet] = sheets_in("tower", one_hero(skills="《強打》3、手当て Lv2、秘剣"))
    assert [(skill.name, skill.level) for skill in sheet.skills] == [
        ("強打", 3),
        ("手当て", 2),
        ("秘剣", None),
    ]


def test_a_sheet_made_in_code_is_validated_and_built_like_any_other():
    sheet = HeroSheet(name="Ann", level=2, hp=Gauge(9, 4), skills=[ListedSkill("Mend")])
    hero, _ = build_hero(validate(sheet), CONTENT, [])
    assert [hero] == read("tower", "name,level,hp,skills\nAnn,2,4/9,Mend")[0].heroes


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"level": 21}, '"level": "21" is not a whole number from 1 to 20'),
        ({"hp": Gauge(9, 10)}, '"10/9" is not current/maximum'),
        ({"temp_hp": -1}, '"temp HP": "-1" is not a whole number'),
        ({"sneak_attack": Dice(201)}, '"201D6" is not dice'),
        ({"hit_dice": [fifth.HitDice(7, 1)]}, '"1d7" is not hit dice'),
    ],
)
def test_the_validator_limits_a_value_that_was_never_text(changes, said):
    sheet = fifth.CreatureSheet(origin=SheetOrigin("file", "Ann"), name="Ann", level=1, hp=Gauge(9))
    with pytest.raises(Unreadable) as raised:
        fifth_validation.validate(replace(sheet, **changes), [])
    assert said in voice_of("rounds")(raised.value.reason)


def built(sheet):
    return build_creature(fifth_validation.validate(sheet, []))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", IMPORTERS)
def test_a_sheet_comes_back_from_its_spreadsheet_unchanged(name, language):
    game, importer = IMPORTERS[name]
    sheets, spreadsheet = importer(document(name), "file").sheets, spreadsheet_of(game)
    text = grid_as_csv(spreadsheet.grid_of(sheets, voice_of(game, language)), spreadsheet.layout)
    if game == "rounds":  # the cells also show what a sheet holds only as ids and exact data
        assert list(map(built, sheets_in(game, text))) == list(map(built, sheets))
    else:
        assert sheets_in(game, text) == sheets


@pytest.mark.parametrize(
    ("sheet", "values"),
    [
        (HeroSheet(), tower_columns.by_column),
        (fifth.CreatureSheet(), fifth_columns.by_column),
        (fifth.PowerSheet(), fifth_columns.power_by_column),
    ],
)
def test_every_field_of_a_sheet_has_a_column(sheet, values):
    """A field without one would be neither checked nor written."""

    class Family(list):
        def __bool__(self):
            return True

        def items(self):
            return []

        def get(self, _key):
            return self

    # Temp HP share a power's column, and a row's level is the validator's to settle.
    in_data = set(ExactData.__struct_fields__) - {"senses"}
    elsewhere = {fifth.CreatureSheet: {"temp_hp", *in_data}, fifth.PowerSheet: {"level"}}
    for field in vars(sheet).keys() - {"origin", "listed_as", "powers", "extras"}:
        if field not in elsewhere.get(type(sheet), ()):
            marker = Family()
            assert any(one is marker for one in values(replace(sheet, **{field: marker})).values()), field


@pytest.mark.parametrize(
    ("game", "content", "text"),
    [
        ("tower", document("hokanjo", NP8="多い"), "多い"),
        ("tower", clip(status={"HP": ("少し", 50), "フェイト": (5, 5)}), "少し/50"),
        ("rounds", clip(status={"HP": (9, 9), "AC": (9, 0)}, params={"ダメージ1": "1d8+1d6"}), "1d8+1d6"),
    ],
)
def test_a_value_that_cannot_be_read_reaches_the_form_as_it_was_written(game, content, text):
    [rows] = read_grid(upload(content), find_game(game), voice_of(game)).characters
    assert text in rows[0]
    with pytest.raises(Unreadable):
        read(game, content)


@pytest.mark.parametrize(
    ("field", "spellings", "ja", "en"),
    [
        ("uses", ["2/short", "2/Short Rest"], "2/小休憩", "2/short rest"),
        ("action", ["bonus", "bonus action"], "ボーナス", "bonus"),
    ],
)
def test_an_id_and_a_name_of_several_words_give_the_same_term(field, spellings, ja, en):
    notation = getattr(fifth_columns.POWER, field).notation
    for language, wanted in (("ja", ja), ("en", en)):
        written = (notation.write(notation.read(text)) for text in spellings)
        assert set(map(voice_of("rounds", language), written)) == {wanted}


def test_a_formulas_error_among_a_powers_cells_is_no_blank():
    with pytest.raises(Unreadable, match="formula_error"):
        read("rounds", one_hero(weapon="axe", damage="#N/A"))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", ["tower", "rounds"])
def test_every_column_says_what_is_wrong_with_a_text(game, language):
    layout = spreadsheet_of(game).layout
    for column in (*layout.optional, *layout.continuing, *(group[0] for group in layout.required)):
        for text in ("x" * 101, "x," * 201, "300d8/+3") if isinstance(column, Column) else ():
            origin = SheetOrigin("file", "Ann")
            origin.note_unreadable(column, text)
            assert "Ann" in voice_of(game, language)(origin.problems[column].reason)
