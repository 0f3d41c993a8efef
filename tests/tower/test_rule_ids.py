"""Each rule can be found from its id."""

import ast
import re
import tomllib
from pathlib import Path

from tansaku._games import tower

SOURCE = Path(tower.__file__).parent
RULES = set(tomllib.loads((SOURCE / "wording" / "rules.toml").read_text("utf-8"))["rule"])


def test_each_rule_is_named_in_the_docstring_of_a_function_that_carries_it_out():
    """The odds, the built-in player and the commands only use the rules, so they do not count."""
    docstrings = [
        ast.get_docstring(node) or ""
        for folder in ("rules", "abilities")
        for file in (SOURCE / folder).rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.FunctionDef)
    ]
    headings = re.findall(r"\bT\d+(?:, T\d+)*(?=: |\))", " ".join(docstrings))
    assert set(", ".join(headings).split(", ")) == RULES == {f"T{number}" for number in range(1, 45)}


def test_no_file_names_a_rule_that_does_not_exist():
    files = [*SOURCE.rglob("*.py"), *SOURCE.rglob("*.toml")]
    assert {rule for file in files for rule in re.findall(r"\bT\d+\b", file.read_text("utf-8"))} == RULES
