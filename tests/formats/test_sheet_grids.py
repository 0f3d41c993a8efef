import csv
import io

import pytest
from formats.outside import read

from tansaku._formats.files.delimited import write_csv
from tansaku._formats.files.text_files import Upload, read_bytes
from tansaku._formats.spreadsheets.grids import PartyGrid, grid_as_csv, widened
from tansaku._tables.games import find_game
from tansaku._tables.party_files import read_grid
from tansaku._wording import Refusal, Voice

each_game = pytest.mark.parametrize("game", ["tower", "rounds"])
each_language = pytest.mark.parametrize("language", ["ja", "en"])


def form_of(game, language):
    """The game, a voice, its sheet's layout and the columns of its form."""
    chosen = find_game(game)
    spreadsheet = chosen.file_formats.characters.spreadsheet
    wanted = [column for section in spreadsheet.form_sections.values() for column in section]
    return chosen, Voice(chosen.catalogue, language), spreadsheet.layout, wanted


@each_game
@each_language
def test_every_field_of_the_form_has_a_heading_that_the_reader_knows(game, language):
    _, voice, layout, wanted = form_of(game, language)
    blank = widened(PartyGrid([], []), layout, wanted, voice)
    assert [layout.column(heading) for heading in blank.headings] == wanted


@each_game
@each_language
def test_the_sample_comes_back_from_the_form_unchanged(game, language):
    chosen, voice, layout, wanted = form_of(game, language)
    sample = read_grid(chosen.file_formats.characters.samples / f"{language}.csv", chosen, voice)
    text = grid_as_csv(widened(sample, layout, wanted, voice), layout)
    assert read_grid(Upload("a.csv", text.encode()), chosen, voice) == sample


@pytest.mark.parametrize("name", ["=1+1", "+A1", "-1+2", "@SUM(A1)", "＝1", "'=1", '=T("a,b")'])
def test_a_name_like_a_formula_is_written_as_text_and_read_back_whole(name):
    text = write_csv([["name", "level", "HP", "initiative"], [name, "1", "9", "+2"]])
    assert list(csv.reader(io.StringIO(text)))[1] == [f"'{name}", "1", "9", "+2"]
    [member], _ = read("rounds", text)
    assert member.id == name


def test_a_later_row_does_not_keep_a_repeated_name():
    sheet = Upload("a.csv", b"name,level,HP,weapon\nBram,1,9,Axe\nBram,1,9,Bow\n")
    grid = read_grid(sheet, *form_of("rounds", "en")[:2])
    assert grid.characters == [[["Bram", "1", "9", "Axe"], ["", "", "", "Bow"]]]


def test_an_upload_has_the_same_size_limit_as_a_file():
    with pytest.raises(Refusal) as caught:
        read_bytes(Upload("big.csv", b"x" * (2 * 2**20 + 1)))
    assert caught.value.reason.key == "file.too_large"
