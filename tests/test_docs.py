"""The manual's lists, names and links, held against the product. test_examples.py runs its examples."""

import re

import click
import pytest
from manual import PAGES, ROOT, blocks_in, language_of, prose, read
from tables import GAMES

from tansaku import sdk
from tansaku._cli.app import app
from tansaku._cli.game_flags import GameCommand
from tansaku._engine.switches import values_of
from tansaku._tables.games import find_game

SOURCE = ROOT / "src" / "tansaku"


def section(text, title):
    return dict(part.split("\n", 1) for part in text.split("\n## ")[1:])[title]


def rows(text):
    """Table rows that open with code, by its first word."""
    return {found[1]: found[0] for found in re.finditer(r"^\| `(\w+).*", text, re.MULTILINE)}


def anchors_in(text):
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


def programs(command=app, name="tansaku"):
    for word, inner in command.commands.items():
        if isinstance(inner, click.Group):
            yield from programs(inner, f"{name} {word}")
        else:
            yield f"{name} {word}", inner


def options_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", text))


def options_of(command):
    if isinstance(command, GameCommand):
        command.add_every_game()
    return options_in(" ".join(word for option in command.params for word in option.opts))


def linked_section(link):
    """The page, or the part of it under that heading."""
    path, _, anchor = link.partition("#")
    parts = re.split(r"^(?=#+ )", prose(f"docs/{path or 'commands.md'}"), flags=re.MULTILINE)
    return "".join(part for part in parts if not anchor or anchor in anchors_in(part))


@pytest.mark.parametrize(("name", "command"), list(programs()), ids=dict(programs()))
def test_each_program_is_listed_with_its_options(name, command):
    """They are in its row of commands.md, or in the section to which the row's `options` link leads."""
    lines = section(read("docs/commands.md"), "Programs").splitlines()
    listed = " ".join(line for line in lines if re.match(rf"\| `{name}[ `]", line))
    assert listed, f"{name} is not in docs/commands.md"
    sections = map(linked_section, re.findall(r"\[options\]\((\S+?)\)", listed))
    assert options_of(command) <= options_in(" ".join([listed, *sections]))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_option_that_a_page_names_exists(page):
    known = options_of(app).union(["--help"], *(options_of(command) for _, command in programs()))
    spans = re.findall(r"`((?:uv run )?tansaku [^`]*|--[^`]*)`", prose(page))
    assert options_in(" ".join(spans)) <= known


@pytest.mark.parametrize("name", ["browser.md", "browser.ja.md", "files.ja.md"])
def test_each_button_that_a_guide_names_exists(name):
    page = ROOT / "docs" / name
    wording = "".join(map(read, SOURCE.rglob("wording/*.toml")))
    labels = re.findall(r"「(.+?)」" if language_of(page) == "ja" else r"\*\*(.+?)\*\*", prose(page))
    assert labels
    shown = set(re.findall(rf'{language_of(page)} = "(.+?)(?:(?: \(|（){{.*?)?"', wording))  # less any figure
    assert [label for label in labels if label not in shown] == []


def test_the_architecture_names_each_package_sql_table_and_check(start_table):
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    names = [
        *(name for [name] in start_table("tower").database.sql.execute(query)),
        *(
            file.parent.name
            for file in (*SOURCE.glob("*/__init__.py"), *SOURCE.glob("_formats/*/__init__.py"))
        ),
        *(file.name for file in (ROOT / "checks").glob("*.py")),
    ]
    assert [name for name in names if f"`{name}`" not in read("docs/architecture.md")] == []


@pytest.mark.parametrize("readme", ["README.md", "README.ja.md"])
def test_the_readme_leads_to_each_page(readme):
    """In Japanese, a page's translation stands in for it."""
    linked = set(re.findall(r"\]\(docs/([\w.-]+\.md)", read(readme)))
    if readme == "README.ja.md":
        linked |= {name.replace(".ja.md", ".md") for name in linked}
    assert {page.name for page in (ROOT / "docs").glob("*.md")} <= linked


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("suffix", [".md", ".ja.md"])
def test_each_game_has_a_guide_with_examples(game, suffix):
    assert game in [block.kind for block in blocks_in(ROOT / "docs" / f"{game}{suffix}")]


@pytest.mark.parametrize("game", GAMES)
def test_each_command_is_listed_with_an_alias(start_table, game):
    table, page = start_table(game).table, read("docs/commands.md")
    listed = section(page, "At every table") + section(page, f"Game: {game}")
    for name in table.commands.by_name:
        cells = re.findall(rf"^\| `{name}[ `].*? \| (\S+) \|", listed, re.MULTILINE)
        assert cells, f"{name} is not in docs/commands.md"
        assert set(cells) & set(table.commands.aliases(name)), f"{name} lacks its Japanese alias"


@pytest.mark.parametrize("game", GAMES)
def test_each_field_of_the_json_is_listed(start_table, game):
    report, page = start_table(game).report(), read("docs/commands.md")
    assert report.keys() <= rows(section(page, "JSON")).keys()
    assert [field for field in report["state"] if f"`{field}`" not in section(page, f"Game: {game}")] == []


@pytest.mark.parametrize("game_id", GAMES)
def test_each_switch_and_preset_is_listed_with_its_values(game_id):
    game, page = find_game(game_id), read(f"docs/{game_id}-rules.md")
    switches, presets = rows(section(page, "Switches")), rows(section(page, "Presets"))
    known = values_of(type(game.switches))
    assert switches.keys() == known.keys()
    for key, values in known.items():
        assert [value for value in values if f"`{value}`" not in switches[key]] == [], key
    assert presets.keys() == game.presets.keys()
    for name, settings in game.presets.items():
        assert set(re.findall(r"`(\w+=\w+)`", presets[name])) == set(settings), name


@pytest.mark.parametrize("game", GAMES)
def test_each_rule_is_described(game):
    rules = find_game(game).catalogue.section("rule")
    assert [rule for rule in rules if f"**{rule}**" not in read(f"docs/{game}-rules.md")] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_resolve(page):
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", text):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors_in(prose(target)), link


def test_the_reference_names_all_of_the_sdk_and_only_members_that_exist():
    listed = {}
    for row in rows(section(read("docs/writing-a-game.md"), "Reference")).values():
        _, names, members, _ = row.split("|")
        listed[tuple(re.findall(r"`(\w+)`", names))] = re.findall(
            r"`(\w+)`", re.sub(r" \(.*?\)", "", members)
        )
    assert sorted(name for names in listed for name in names) == sorted(sdk.__all__)
    for names in (
        ("Game",),
        ("Setup", "Start"),
        ("Move",),
        ("Situation",),
        ("Play",),
        ("Autopilot",),
        ("Seat",),
    ):
        kinds = [base for name in names for base in getattr(sdk, name).__mro__]
        known = {member for kind in kinds for member in (*vars(kind), *vars(kind).get("__annotations__", ()))}
        assert set(listed[names]) <= known, names
