import datetime
import zipfile

import pytest
from formats.reading import SAMPLES, TOWER, read, refusal

from tansaku._wording import Refusal

HEADER = ["名前", "レベル", "HP"]


def rewrite(path, old, new):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = parts[sheet].replace(b"<v></v>", b"<v/>").replace(b" />", b"/>")
    assert old in parts[sheet]
    parts[sheet] = parts[sheet].replace(old, new)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return path


def test_the_party_on_a_later_worksheet_below_a_title(save_workbook):
    rows = [[None, *(float(c) if c.isdigit() else c for c in line.split(","))] for line in TOWER.split()]
    path = save_workbook(
        cover=[["天塔"]],
        hidden=[HEADER, ["見本", 1, 1]],
        template=[HEADER],
        data=[[number] for number in range(1100)],
        party=[["パーティー"], [], *rows],
    )
    assert read(path) == read(SAMPLES / "tower.csv")


def test_a_second_party_is_named_in_a_warning(save_workbook):
    party, warnings = read(save_workbook(new=[HEADER, ["A", 2, 9]], old=[HEADER, ["B", 1, 9]]))
    assert [hero.id for hero in party.heroes] == ["A"]
    assert "party.xlsx [old]" in warnings[-1]


def test_a_formula_gives_its_saved_result(save_workbook):
    path = rewrite(save_workbook(party=[HEADER, ["A", 5, "=B2*12"]]), b"<v/>", b"<v>60.00000000000001</v>")
    assert read(path)[0].heroes[0].hp == 60


def test_a_formula_whose_result_is_empty_text_is_blank(save_workbook):
    path = save_workbook(party=[[*HEADER, "所持金"], ["A", 5, 60, '=""']])
    assert read(rewrite(path, b'r="D2"', b'r="D2" t="str"'))[0].gold == 0


def test_a_wrong_stored_size_loses_no_rows(save_workbook):
    path = rewrite(save_workbook(party=[HEADER, ["A", 5, 60]]), b"A1:C2", b"A1:A1")
    assert read(path)[0].heroes[0].hp == 60


def test_a_far_row_is_read_or_refused_but_never_dropped(save_workbook, monkeypatch):
    path = save_workbook(party=[HEADER, ["A", 5, 60], ["B", 5, 60]], notes=[["memo"]])
    far = rewrite(path, b'<row r="3"', b'<row r="100000"')
    assert len(read(far)[0].heroes) == 2
    monkeypatch.setattr("tansaku._formats.files.workbooks.MAX_WALKED_ROWS", 100_000)  # the notes are one more
    with pytest.raises(Refusal, match="workbook_too_long"):
        read(far)


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("=B4*12", "no saved result"),
        (datetime.date(2025, 3, 5), "holds a date"),
        ("#REF!", "error #REF!"),
        (True, "not a whole number"),
        (60.5, "not a whole number"),
    ],
)
def test_a_cell_that_is_no_number_names_its_real_row(save_workbook, cell, cause):
    said = refusal(save_workbook(party=[[], HEADER, [], ["A", 5, cell]]))
    assert 'row 4, column "HP"' in said
    assert cause in said


def test_dates_and_formulas_in_notes_do_no_harm(save_workbook):
    path = save_workbook(party=[[*HEADER, "メモ", "備考"], ["A", 5, 60, datetime.date(2025, 3, 5), "=1+1"]])
    assert read(path)[0].heroes[0].hp == 60


def test_damaged_workbooks(save_workbook, save):
    path = save_workbook(party=[HEADER, ["A", 5, 60]])
    assert "damaged" in refusal(save(path.read_bytes()[:900], "cut.xlsx"))
    assert "damaged" in refusal(rewrite(path, b"</sheetData>", b""))


def test_a_workbook_that_unpacks_too_large(save_workbook):
    path = rewrite(save_workbook(party=[HEADER]), b"<sheetData>", b"<sheetData>" + b" " * 11_000_000)
    assert "more than 10 MB" in refusal(path)


def test_another_kind_of_archive(tmp_path):
    with zipfile.ZipFile(tmp_path / "party.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("content.xml", "<office/>")
    assert "not an xlsx" in refusal(tmp_path / "party.ods")
