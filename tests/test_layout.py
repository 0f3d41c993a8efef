"""The source keeps its shape, in the ways that import-linter cannot see."""

import ast
import re
from pathlib import Path

import grimp
import pytest
from tables import GAMES

import tansaku

SOURCE = Path(tansaku.__file__).parent
MODULES = {file.relative_to(SOURCE): ast.parse(file.read_text("utf-8")) for file in SOURCE.rglob("*.py")}


def nodes(kind, inside=lambda _: True):
    return [
        (file, node)
        for file, tree in MODULES.items()
        if inside(file)
        for node in ast.walk(tree)
        if isinstance(node, kind)
    ]


def test_no_modules_import_each_other_in_a_circle():
    """Types may name each other. So may the halves of one recursion, as an ability answers another."""
    graph = grimp.build_graph("tansaku", cache_dir=None, exclude_type_checking_imports=True)
    abilities = "tansaku._games.tower.abilities"
    graph.remove_import(importer=f"{abilities}.moments", imported=f"{abilities}.skill_use")
    rules = "tansaku._games.rounds.rules"
    graph.remove_import(importer=f"{rules}.moments", imported=f"{rules}.using.casting")
    assert [
        name
        for name in graph.modules
        if any(
            other != name and graph.chain_exists(other, name)
            for other in graph.find_modules_directly_imported_by(name)
        )
    ] == []


def test_nothing_outside_the_games_names_one():
    texts = nodes(ast.Constant, lambda file: file.parts[0] != "_games")
    assert [(file, node.value) for file, node in texts if node.value in (*GAMES, "_games")] == []


def test_the_common_pages_name_no_game():
    web = Path(tansaku.__file__).parent / "_web"
    files = [file for folder in ("static", "pages", "wording") for file in (web / folder).rglob("*.*")]
    named = re.compile(
        r"tower|rounds|guild|(?<!Math\.)floor|afterplay|\bmaps?\b(?!\()|塔|ギルド|階|マップ|街"
    )
    assert len(files) > 30
    assert {file.name: found for file in files if (found := named.findall(file.read_text("utf-8")))} == {}


@pytest.mark.parametrize("front_end", ["_cli", "_web", "_discord"])
def test_a_front_end_leaves_secrets_to_the_seats_client(front_end):
    inner = ("now", "journal", "sees", "audience", "take_line", "take_listed")
    used = nodes(ast.Attribute, lambda file: file.parts[0] == front_end)
    assert [(file, node.attr) for file, node in used if node.attr in inner] == []


def test_no_code_branches_on_a_messages_key():
    compared = [(file, ast.unparse(node)) for file, node in nodes(ast.Compare)]
    assert [pair for pair in compared if re.search(r"\b(reason|what)\.key\b", pair[1])] == []
