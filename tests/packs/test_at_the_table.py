import json
import re
from pathlib import Path
from typing import get_args

import pytest
from msgspec import inspect
from programs import run
from tables import GAMES

from tansaku._engine.seats import ONLOOKER
from tansaku._formats.files.text_files import Upload
from tansaku._games.rounds.abilities.aiming import Moment
from tansaku._games.rounds.abilities.modifiers import WAYS
from tansaku._tables.games import find_game
from tansaku._tables.reloading import reload_sheets
from tansaku._wording import Text

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "packs.md").read_text("utf-8")
PAGES = ["packs.md", "packs.ja.md"]


def reference_in(page):
    return re.split("\n## (?:Reference|キーの一覧)\n", (DOCS / page).read_text("utf-8"))[1]


def fenced(text, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


EXAMPLE = Upload("example.toml", fenced(MANUAL, "toml")[0].encode())
SHEET = Upload("party.csv", b"name,level,hp,skills,items,money\nAnn,25,900,Sting,Honey,80")


def test_the_worked_example(start_table):
    table = start_table("tower", packs=[EXAMPLE], party=[SHEET], floor=30, rules=["fate=never"]).reopened()
    assert table.table.now().state.party["Ann"].skills == ["sting"]
    table.do("chart event 3; buy Honey; accept Jelly for the Baker")
    assert "beekeeper" in table.log()
    assert [item.use.name for item in table.table.now().state.items] == ["Honey"] * 3
    log = table.do("next").log()
    assert "The Great Hive" in log and "The Queen" in log
    table.close()


@pytest.mark.parametrize("page", PAGES)
def test_each_example_in_the_manual_is_sound(load, page):
    text = (DOCS / page).read_text("utf-8")
    of_skills, of_charts = re.split("\n## (?:Writing a chart|チャートを書く)\n", text)
    rows = [
        f"{heading}\neffects = [{effect}]"
        for heading, part in (
            ('[skills.x]\nname = "X"\ntiming = "after_damage"\ntarget = "ally"', of_skills),
            ("[[charts.event.rows]]\non = 3", of_charts),
        )
        for effect in re.findall(r"`(\{ do = .*\})`", part)
    ]
    rows = [row.replace('"ally"', '"enemy"') if 'do = "attack"' in row else row for row in rows]
    for example in (*fenced(text, "toml"), *fenced(text, "csv"), *rows):
        loaded = load(example, game="rounds" if 'game = "rounds"' in example else "tower")
        assert (loaded.said, loaded.warned) == ([], "")
        assert loaded.content != loaded.base


SAID_ONCE = {"tansaku._games.tower.abilities.effects": ("whom", "lasts", "rounds")}  # above their table
SAID_ONCE["tansaku._games.rounds.abilities"] = ("when", "whom")


def structs_in(kind, found, internal):
    if isinstance(kind, inspect.StructType):
        if kind.cls is Text or kind.cls in found:
            return found
        found[kind.cls] = kind
    unwritten = internal.get(getattr(kind, "cls", None), ())
    fields = [field.type for field in getattr(kind, "fields", ()) if field.name not in unwritten]
    inner = [*getattr(kind, "types", ()), *fields]
    for one in (*inner, getattr(kind, "item_type", None), getattr(kind, "value_type", None)):
        if one:
            structs_in(one, found, internal)
    return found


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("game", GAMES)
def test_the_reference_has_every_section_key_and_effect(game, page):
    rows = re.findall(r"^\| `?([\w ]+)`? \| (.*)", reference_in(page), re.MULTILINE)
    inherited = {"ListedPower", "Spell"}
    any_power = next(keys for title, keys in rows if title in ("any power", "技に共通"))
    internal = find_game(game).file_formats.packs.rules.internal
    content, *structs = structs_in(inspect.type_info(find_game(game).content_type), {}, internal).values()
    assert {field.name for field in content.fields} <= {title for title, _ in rows}
    for struct in structs:
        required = {field.name for field in struct.fields if field.required}
        told = (*internal.get(struct.cls, ()), *SAID_ONCE.get(struct.cls.__module__.rpartition(".")[0], ()))
        shared = any_power if struct.cls.__name__ in inherited else ""
        assert any(
            struct.tag in (None, title)
            and required == set(re.findall(r"\*\*`(\w+)`\*\*", keys))
            and all(f"`{field.name}`" in keys + shared for field in struct.fields if field.name not in told)
            for title, keys in rows
        ), struct.cls


@pytest.mark.parametrize("page", PAGES)
def test_the_reference_has_every_moment_and_each_way_of_each_modifier(page):
    text = reference_in(page)
    assert [moment for moment in get_args(Moment) if f"`{moment}`" not in text] == []
    listed = {}
    for row in text.split("| `on` | `how` |\n|---|---|\n")[1].split("\n\n")[0].splitlines():
        row = re.sub("Any way of a roll|ロールの4種", "`add` `subtract` `advantage` `disadvantage`", row)
        subjects, ways = (set(re.findall(r"`(\w+)`", cell)) - {"by", "when"} for cell in row.split("|")[1:3])
        listed |= dict.fromkeys(subjects, ways)
    assert listed == {subject: set(ways) for subject, ways in WAYS.items()}


def test_a_guild_keeps_a_packs_skill_and_gear_at_a_table_without_it(start_table):
    ring = Upload("ring", b'[items.ring]\nname = "Ring"\nslot = "accessory"\nskill = "sting"')
    sheet = Upload("party.csv", SHEET.data + b"\nBo,25,900,,Ring,0")
    start_table("tower", packs=[EXAMPLE, ring], party=[sheet], guild="G")
    plain = start_table("tower", "plain", guild="G").do("equip Bo Ring; status; help")
    assert "sting" in plain.log()
    reload_sheets(plain.table, [sheet])
    plain.do("enemy add moss_wolf 1; fight event; auto fight")
    back = start_table("tower", packs=[EXAMPLE], guild="G").table.now().state
    assert (back.party["Ann"].skills, back.party["Bo"].gear["accessory"].skill) == (["sting"], "sting")
    assert [item.use.name for item in back.items if item.name == "Honey"] == ["Honey"]


def test_players_are_not_shown_warnings_about_enemies(start_table):
    table = start_table("tower", packs=[Upload("list.csv", b"name,level,skills\nOgre,3,Secret")])
    assert "Secret" in table.log() and "Secret" not in table.log(ONLOOKER)


@pytest.mark.parametrize("language", ["ja", "en"])
@pytest.mark.parametrize("game", GAMES)
def test_a_starting_point_is_sound_and_never_overwrites(tmp_path, game, language):
    file = tmp_path / "mine.toml"
    assert run("pack", "new", game, file, TANSAKU_LANG=language).returncode == 0
    checked = run("pack", "check", file, TANSAKU_LANG="en")
    assert (checked.returncode, checked.stderr) == (0, "")
    assert f"Ready for {game}" in checked.stdout and "1 added" in checked.stdout
    file.write_text("mine", "utf-8")
    assert (run("pack", "new", game, file).returncode, file.read_text("utf-8")) == (2, "mine")


def test_a_faulty_pack_makes_no_table(tmp_path):
    (tmp_path / "bad.toml").write_text("[items.salve]\nvalue = -1", "utf-8")
    played = run("play", "tower", "--table", "t1", "--pack", tmp_path / "bad.toml")
    assert played.returncode == 2 and "2行目 items.salve.value" in played.stderr
    assert "t1" not in run("tables").stdout


def test_odds_and_simulations_follow_a_pack(tmp_path):
    file = tmp_path / "foe.toml"
    file.write_text('[charts.event]\nrows = [{ on = [1, 3], effects = [{ do = "foe" }] }, { on = [4, 6] }]')
    odds = json.loads(run("odds", "tower", "--areas", 2, "--pack", file, "--json").stdout)
    assert (odds["by_area"], odds["runs"]) == ([0.5, 0.75], None)
    ran = run(
        "simulate", "tower", "--areas", 2, "--runs", 1000, "--seed", 1, "--jobs", 1, "--pack", file, "--json"
    )
    assert json.loads(ran.stdout)["foe"] == pytest.approx(0.75, abs=0.05)
