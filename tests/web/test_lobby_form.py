"""Whatever is typed into the lobby's form for a character reaches the table."""

import pytest
from msgspec.structs import replace

from tansaku._tables.games import find_game
from tansaku._tables.opening import TableOptions, prepare
from tansaku._web.lobby.party import Edited, File, preview, source_of
from tansaku._wording import Voice

SPLIT = "名前,レベル,現在HP,最大HP,現在MP,最大MP,趣味\nナギ,6,50,58,61,61,釣り"
# Among these, each column finds a value that it can read and that is not its default.
VALUES = (
    *("7", "3d6+7", "1d12", "魔法", "射撃", "横なぎ", "あり", "火", "巧妙なアクション", "武器"),
    *("ボーナスアクション", "敏捷力 13", "毒", "2/小休憩", "秘術回復 おまかせ"),
)


def shown(game, sheet):
    return preview(find_game(game), sheet, Voice(find_game(game).catalogue, "ja"))


def file(text):
    return File("a.csv", text.encode())


def edited(form, label, value, member=0):
    """Return the form's cells with one field changed, as the page sends them."""
    characters = [[list(row) for row in rows] for rows in form.characters]
    characters[member][0][[field.label for field in form.fields].index(label)] = value
    return Edited([field.heading for field in form.fields], characters)


def state(game, sheet):
    chosen = find_game(game)
    return prepare(chosen, TableOptions(party=[source_of(sheet, chosen)])).start.state


def cells(form, member=0):
    return {field.label: cell for field, cell in zip(form.fields, form.characters[member][0], strict=True)}


def test_a_figure_in_two_columns_has_one_field_which_the_table_gets():
    form = shown("tower", file(SPLIT))
    assert {label: cell for label, cell in cells(form).items() if "P" in label} == {"HP": "50/58", "MP": "61"}
    hero = state("tower", edited(form, "MP", "55")).party["ナギ"]
    assert (hero.hp, hero.max_hp, hero.mp, hero.max_mp) == (50, 58, 55, 55)


@pytest.mark.parametrize("game", ["tower", "rounds"])
@pytest.mark.parametrize(
    ("headings", "written", "field"),
    [
        ("最大HP", "30", "30"),
        ("HP,最大HP", "20,30", "20/30"),
        ("現在HP,HP", "２０,30", "20/30"),
        ("現在HP,HP,最大HP", "20,30,30", "20/30"),
        ("HP,最大HP", "40,30", "40/30"),
        ("現在HP,最大HP", "少し,30", "少し/30"),
    ],
)
def test_a_sheet_that_splits_hp_joins_one_that_does_not(game, headings, written, field):
    party = Edited(["名前", "レベル", "HP"], [[["ソラ", "1", "9"]]])
    form = shown(game, replace(party, added=[file(f"名前,レベル,{headings}\nナギ,2,{written}")]))
    assert [cells(form, member)["HP"] for member in (0, 1)] == ["9", field]
    assert [member.figures["HP"] for member in shown(game, edited(form, "HP", "12", 1)).members] == [9, 12]


def test_a_character_of_the_form_is_never_taken_for_a_row_of_totals():
    assert list(state("tower", edited(shown("tower", file(SPLIT)), "名前", "合計")).party) == ["合計"]


@pytest.mark.parametrize(
    ("game", "sheet"),
    [
        ("tower", SPLIT),
        ("tower", "名前,レベル,HP,現在フェイト,最大フェイト,備考\nナギ,6,58,2,4,左利き"),
        (
            "rounds",
            "名前,クラス,レベル,現在HP,最大HP,準備呪文,技,ダメージ,回数\nナギ,ウィザード,6,50,58,ライト,閃光,1d4,1",
        ),
    ],
)
def test_every_field_changes_the_table_unless_it_is_marked_as_unread(game, sheet):
    form, before = shown(game, file(sheet)), state(game, file(sheet))

    def is_read(field):
        offered = [offer.name for offer in field.offers[-1:]]
        tried = (edited(form, field.label, value) for value in (*field.entries[:1], *offered, *VALUES))
        return any(not shown(game, one).problem and state(game, one) != before for one in tried)

    fields = [field for field in form.fields if field.role != "data"]  # the page does not show those
    assert [field.label for field in fields if is_read(field) == (field.role == "unread")] == []
