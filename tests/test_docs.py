"""The manual's lists, names and links, held against the product. test_examples.py runs its examples."""

import re
import subprocess
import sys
from urllib.parse import unquote

import click
import pytest
from manual import GUIDES, PAGES, ROOT, TOPICS, blocks_in, language_of, prose, read
from tables import GAMES

from tansaku import sdk
from tansaku._cli.app import app
from tansaku._cli.game_flags import GameCommand
from tansaku._tables.games import find_game
from tansaku._web.manual import anchor_for

SOURCE = ROOT / "src" / "tansaku"


def section(text, title):
    """What stands under that heading, down to the next one."""
    return dict(part.split("\n", 1) for part in re.split(r"\n#+ ", text)[1:])[title]


def rows(text):
    """Table rows that open with code, by its first word."""
    return {found[1]: found[0] for found in re.finditer(r"^\| `(\w+).*", text, re.MULTILINE)}


def anchors_in(text):
    return set(map(anchor_for, re.findall(r"^#+ (.*)", text, re.MULTILINE)))


def links_in(page):
    """Each relative link, as the file that it leads to and its anchor."""
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    links = (unquote(link).partition("#") for link in re.findall(r"\]\((?![a-z]+:)([^)\s]+)\)", text))
    return [((page.parent / path).resolve() if path else page, anchor) for path, _, anchor in links]


def each(pages):
    return pytest.mark.parametrize("page", list(pages), ids=lambda page: page.name)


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


def test_the_generated_tables_are_up_to_date():
    command = [sys.executable, "-m", "tools.manual", "--check"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_both_languages_ask_for_every_generated_table():
    english, japanese = (
        re.findall(r"<!-- generated: (.*) -->", read(f"docs/commands{suffix}"))
        for suffix in (".md", ".ja.md")
    )
    of_games = {f"{kind} {game}" for kind in ("rolls", "switches", "presets") for game in GAMES}
    assert english == japanese
    assert {"common", "programs", "options", *of_games} <= set(english)


@pytest.mark.parametrize("topic", TOPICS)
def test_each_topic_has_a_japanese_twin_with_the_same_sections(topic):
    english, japanese = prose(f"docs/{topic}.md"), prose(f"docs/{topic}.ja.md")
    assert english.splitlines()[2] == f"[日本語]({topic}.ja.md)"
    assert japanese.splitlines()[2] == f"[English]({topic}.md)"
    assert re.findall(r"^#+ ", japanese, re.MULTILINE) == re.findall(r"^#+ ", english, re.MULTILINE)


@each(page for page in PAGES if language_of(page) == "ja")
def test_a_japanese_page_links_to_japanese_pages(page):
    """Where there is one, and but for the link to its own English."""
    targets = [target for target, _ in links_in(page) if target.suffix == ".md"]
    twins = [target.with_suffix(".ja.md") for target in targets if language_of(target) == "en"]
    assert [twin.name for twin in twins if twin.exists() and twin != page] == []


@each(GUIDES)
def test_a_guide_links_to_nothing_outside_the_manual(page):
    """The server shows these pages, and has no source to show."""
    assert [target for target, _ in links_in(page) if not target.is_relative_to(ROOT / "docs")] == []


@each(PAGES)
def test_each_option_that_a_page_names_exists(page):
    known = options_of(app).union(["--help"], *(options_of(command) for _, command in programs()))
    spans = re.findall(r"`((?:uv run )?tansaku [^`]*|--[^`]*)`", prose(page))
    assert options_in(" ".join(spans)) <= known


@each(page for page in GUIDES if not page.name.startswith("discord"))  # that names Discord's buttons too
def test_each_button_that_a_guide_names_exists(page):
    """A label is bold in English and in 「」 in Japanese. A required key or a rule's id may be bold too."""
    unlabelled = r"<!-- generated: .*?<!-- end -->|\*\*(`\w+`|[A-Z]\d+)\*\*|`[^`\n]*`"
    text = " ".join(re.sub(unlabelled, "", prose(page), flags=re.DOTALL).split())
    labels = re.findall(r"「(.+?)」" if language_of(page) == "ja" else r"\*\*(.+?)\*\*", text)
    assert labels or not page.name.startswith("browser")
    wording = "".join(map(read, SOURCE.rglob("wording/*.toml")))
    shown = set(re.findall(rf'{language_of(page)} = "(.+?)(?:(?: \(|（){{.*?)?"', wording))  # less any figure
    assert [label for label in labels if label not in shown] == []


def test_the_architecture_names_each_package_and_sql_table(start_table):
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    names = [
        *(name for [name] in start_table("tower").database.sql.execute(query)),
        *(
            file.parent.name
            for file in (*SOURCE.glob("*/__init__.py"), *SOURCE.glob("_formats/*/__init__.py"))
        ),
    ]
    assert [name for name in names if f"`{name}`" not in read("docs/architecture.md")] == []


def test_the_contributors_guide_names_each_check():
    names = [file.name for file in (ROOT / "checks").glob("*.py")]
    assert [name for name in names if f"`{name}`" not in read("CONTRIBUTING.md")] == []


@pytest.mark.parametrize("readme", ["README.md", "README.ja.md"])
def test_the_readme_leads_to_each_page(readme):
    """In either language, since each page links to its twin."""
    linked = set(re.findall(r"\]\(docs/([\w-]+)\.", read(readme)))
    assert {page.name.partition(".")[0] for page in (ROOT / "docs").glob("*.md")} <= linked


@pytest.mark.parametrize("suffix", [".md", ".ja.md"])
def test_the_index_has_each_topic_in_order_and_by_its_title(suffix):
    listed = re.findall(r"^- \[(.+?)\]\((.+?)\)", read(f"docs/README{suffix}"), re.MULTILINE)
    titled = [(read(f"docs/{topic}{suffix}").splitlines()[0][2:], topic + suffix) for topic in TOPICS]
    assert listed[: len(TOPICS)] == titled


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("suffix", [".md", ".ja.md"])
def test_each_game_has_a_guide_with_examples(game, suffix):
    assert game in [block.kind for block in blocks_in(ROOT / "docs" / f"{game}{suffix}")]


@pytest.mark.parametrize("game", GAMES)
def test_each_command_is_listed_with_a_japanese_alias(start_table, game):
    """A page asks for runs of commands, so a new one could fall between two."""
    commands = start_table(game).table.commands
    parts = rf"<!-- generated: (?:common|commands {game} .*?) -->(.*?)<!-- end -->"
    tables = "".join(re.findall(parts, read("docs/commands.md"), re.DOTALL))
    listed = re.findall(r"^\| `(\w+).*? \| ([^ -~]\S*) \|", tables, re.MULTILINE)
    assert sorted(name for name, _ in listed) == sorted(commands.by_name)


@pytest.mark.parametrize("game", GAMES)
def test_each_field_of_the_json_is_listed(start_table, game):
    report, page = start_table(game).report(), read("docs/scripting.md")
    assert report.keys() <= rows(section(page, "JSON")).keys()
    listed = section(page, f"State and prompts: {game}")
    assert [field for field in report["state"] if f"`{field}`" not in listed] == []


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("suffix", [".md", ".ja.md"])
def test_each_rule_is_described(game, suffix):
    rules = find_game(game).catalogue.section("rule")
    assert [rule for rule in rules if f"**{rule}**" not in read(f"docs/{game}-rules{suffix}")] == []


@each(PAGES)
def test_relative_links_resolve(page):
    for target, anchor in links_in(page):
        assert target.exists(), target
        assert not anchor or anchor in anchors_in(prose(target)), f"{target.name}#{anchor}"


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
