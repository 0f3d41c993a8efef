import pytest
from msgspec.structs import replace
from tables import GAMES

from tansaku._formats.packs.browsing import entry_in
from tansaku._formats.packs.draft import sections_of
from tansaku._formats.packs.toml_writing import as_toml
from tansaku._tables.games import find_game
from tansaku._wording import Text

BUILT_IN = find_game("tower").built_in_content()
CLEAN = """# 例
[[charts.event.rows]]
on = [3, 4]
text = "祠　＝　①～" # メモ
effects = [{ do = "hurt", dice = "2D6+1" }]
"""


def test_a_row_takes_over_only_its_own_totals(load):
    loaded = load('[[charts.area_count.rows]]\non = "5～6"\ntext = "x"')
    rows, before = loaded.content.charts["area_count"].rows, BUILT_IN.charts["area_count"].rows
    assert [row.span for row in rows] == [(2, 4), (5, 6), (7, 10), (11, 15), (16, 20)]
    assert rows[0].effects == rows[2].effects == before[0].effects
    assert (rows[1].text, rows[1].effects, rows[3:]) == ("x", (), before[1:])


def test_new_dice_drop_the_old_rows(load):
    [row] = load('[charts.random]\ndice = "1D4"\nrows = [{ on = [1, 4] }]').content.charts["random"].rows
    assert row.span == (1, 4)


def test_one_figure_changes_and_nothing_else(load):
    tiger = BUILT_IN.enemies["blood_tiger"]
    changed = replace(tiger, figures=replace(tiger.figures, hp=300))
    content = load("enemies.blood_tiger.figures.hp = 300").content
    assert content == replace(BUILT_IN, enemies=BUILT_IN.enemies | {"blood_tiger": changed})


def test_later_packs_lie_over_earlier_ones_and_may_complete_them(load):
    first = '[items.a]\nvalue = 1\nweight = 3\n[strata.1]\nenemies = ["...", "x"]'
    second = '[items.a]\nname = "A"\nvalue = 2\n[enemies.x]\nlike = "moss_wolf"\nname.en = "X"'
    content = load(first, second).content
    assert (content.items["a"].value, content.items["a"].weight) == (2, 3)
    assert content.strata[1].enemies == (*BUILT_IN.strata[1].enemies, "x")
    assert content.enemies["x"].name == Text(BUILT_IN.enemies["moss_wolf"].name.ja, "X")
    assert content.enemies["moss_wolf"] == BUILT_IN.enemies["moss_wolf"]


def test_replace_starts_from_nothing(load):
    salve = load('[items.salve]\nreplace = true\nname = "Mud"').content.items["salve"]
    assert (salve.name, salve.use, salve.stock) == ("Mud", None, None)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp932"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("on = [3, 4]", "　ｏｎ　＝　［３、４］").replace("# メモ", '＃ "メモ'),
        CLEAN.replace('"2D6+1"', "“２ｄ６＋１”").replace('"hurt"', "‘Hurt’").replace("do =", "Do ="),
    ],
)
def test_a_pack_reads_the_same_however_it_was_typed_and_saved(load, saved):
    loaded = load(saved)
    assert loaded.said == []
    assert loaded.content == load(CLEAN).content
    assert loaded.content.charts["event"].rows[2].text == "祠 ＝ ①～"


@pytest.mark.parametrize("game", GAMES)
def test_all_that_pack_show_prints_is_a_sound_pack_with_the_same_figures(load, game):
    def entries(content, section):
        rules, heading = find_game(game).file_formats.packs.rules, f"[{section}]\n"
        first, *rest = [
            entry_in(content, rules, section, str(key), "en") for key in getattr(content, section)
        ]
        return first + "".join(entry.removeprefix(heading) for entry in rest)  # a heading is given once

    def printed(content):
        return "".join(entries(content, one) for one in sections_of(type(content)) if getattr(content, one))

    text = printed(find_game(game).built_in_content())
    loaded = load(text, game=game)
    assert loaded.said == []
    assert printed(loaded.content) == text


def test_pack_show_keeps_short_values_on_one_line_and_quotes_what_needs_it(load):
    row = {"on": [1, 6], "text": 'a "b" \\', "effects": [{"do": "gold", "dice": "2D6", "times": 5}]}
    text = as_toml("charts", "宝", {"name": "x", "dice": "1D6", "rows": [row]}, "en")
    assert text.splitlines()[:6] == [
        '[charts."宝"]',
        'name = "x"',
        'dice = "1D6"',
        "",
        '[[charts."宝".rows]]',
        "on = [1, 6]",
    ]
    assert len(text.splitlines()) == 8
    assert load(text).content.charts["宝"].rows[0].text == row["text"]


@pytest.mark.parametrize("game", GAMES)
def test_each_section_of_a_pack_has_a_name(game):
    chosen = find_game(game)
    keys = {f"pack_section.{section}" for section in sections_of(type(chosen.built_in_content()))}
    assert keys - set(chosen.catalogue.entries) == set()
