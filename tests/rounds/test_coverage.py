import ast
import re
from pathlib import Path

from tansaku._games import rounds

RULES = set(range(1, 34))


def test_every_rule_has_a_test():
    sources = "".join(path.read_text("utf-8") for path in Path(__file__).parent.rglob("test_*.py"))
    assert {int(number) for number in re.findall(r"^def test_r(\d+)_", sources, re.M)} == RULES


def test_a_search_for_any_rule_lands_on_a_function_that_states_it():
    docstrings = [
        ast.get_docstring(node) or ""
        for path in (Path(rounds.__file__).parent / "rules").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.FunctionDef)
    ]
    stated = re.findall(r"\bR(\d+)(?=: |\))", " ".join(docstrings))
    assert set(map(int, stated)) == RULES
