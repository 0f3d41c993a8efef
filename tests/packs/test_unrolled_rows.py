"""A row that no roll can land on is a warning and no change, and its pack still loads."""

import pytest
from programs import run

from tansaku._formats.files.text_files import Upload

CHART = '[charts.x]\nname = "x"\ndice = "1D6"\n'
DROPS = '[enemies.x]\nname = "x"\ndrops = [%s]\n'


def row(chart, on):
    return f'[[charts.{chart}.rows]]\non = {on}\ntext = "A hut."\n'


def changes(loaded):
    return [said.key for said in loaded.changes()]


@pytest.mark.parametrize(
    ("game", "text", "warning"),
    [
        ("tower", row("event", 33), "The row on 33 of Event chart can never come up. 1D6 gives 1 to 6."),
        ("tower", row("event", 0), "The row on 0 of"),
        ("tower", row("event", '"７〜９"'), "The row on 7–9 of"),
        ("tower", row("area_count", 2), "2D6 plus the stratum gives 3 or more"),
        ("tower", row("double", [2, 12]), "Each of its dice is read on Event chart"),
        ("rounds", '[[wandering.one.rows]]\non = 33\nac = 1\nhp = 1\ndamage = "1"', "The row on 33 of"),
    ],
)
def test_a_row_that_cannot_come_up_is_warned_of_and_changes_nothing(load, game, text, warning):
    loaded = load(text, game=game)
    assert (loaded.said, len(loaded.warnings), changes(loaded)) == ([], 1, ["pack.no_change"])
    assert loaded.warned.startswith("1, line 2, ")
    assert warning in loaded.warned


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (CHART + "rows = [{ on = [1, 6] }, { on = 7 }]", "charts.x.rows[2].on: The row on 7 of x"),
        (DROPS % '{ on = 33, name = "fang" }', "a drop roll gives 2 to 24"),
        (DROPS % '{ on = 1, name = "fang" }, { on = [2, 12], name = "fur" }', "The row on 1 of x"),
    ],
)
def test_a_new_entry_with_such_a_row_is_still_added(load, text, warning):
    loaded = load(text)
    assert (len(loaded.warnings), changes(loaded)) == (1, ["pack.adds"])
    assert warning in loaded.warned


@pytest.mark.parametrize(
    "text",
    [
        row("event", [5, 33]),
        row("area_count", 33),  # on a high stratum
        row("event", 33)
        + '[[charts.prize.rows]]\non = 1\neffects = [{ do = "chart", chart = "event", row = 33 }]',
        row("event", 8) + '[charts.double]\ndice = "2D8"',
        CHART + "add_stratum = true\nrows = [{ on = [2, 6] }, { on = 7 }]",
        DROPS % '{ on = 13, name = "fang" }',
        DROPS % '{ on = 33, name = "fang" }' + '[items.x]\nname = "x"\nslot = "accessory"\nbonus.drop = 2',
    ],
)
def test_a_row_that_can_be_reached_in_any_way_is_a_change(load, text):
    loaded = load(text)
    assert (loaded.said, loaded.warnings) == ([], [])
    assert "pack.no_change" not in changes(loaded)


def test_a_real_change_beside_such_a_row_is_counted(load):
    loaded = load(row("event", 3) + row("event", 33))
    assert (len(loaded.warnings), changes(loaded)) == (1, ["pack.replaces"])


@pytest.mark.parametrize("game", ["tower", "rounds"])
def test_the_built_in_content_has_no_such_row(load, game):
    assert load(f'game = "{game}"', game=game).warnings == []


def test_the_pack_passes_its_check_and_its_table_tells_the_gm(tower, tmp_path):
    (pack := tmp_path / "pack.toml").write_text(row("event", 33), "utf-8")
    checked = run("pack", "check", pack)
    assert (checked.returncode, "出目 33" in checked.stderr, "件変更" in checked.stdout) == (0, True, False)
    assert "出目 33" in tower(packs=[Upload("pack", pack.read_bytes())]).log()
