"""Takes the figures of the built-in lists from the SRD 5.1, as the 5e-bits `5e-database` has it in JSON.

Each module here has `figures(folder)`, which makes the file of its own name in `content/srd/figures`.
They take names and numbers alone, and never a sentence.
"""

import importlib
import json
import pkgutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

FIGURES = Path(__file__).parents[2] / "src/tansaku/_games/rounds/content/srd/figures"

Entry = dict[str, Any]


def source(folder: Path, name: str) -> list[Entry]:
    """Return the entries of one of the data's files, such as `Spells`."""
    entries: list[Entry] = json.loads((folder / f"5e-SRD-{name}.json").read_text("utf-8"))
    return entries


def makers() -> dict[str, Callable[[Path], dict[str, Any]]]:
    """Return the function that makes each list's figures, by the list's name."""
    names = [found.name for found in pkgutil.iter_modules(__path__) if not found.name.startswith("_")]
    return {name: importlib.import_module(f"{__name__}.{name}").figures for name in names}


def as_text(entries: dict[str, Any]) -> str:
    """Return figures as JSON with one entry a line, which keeps the file small and its changes readable."""
    lines = (f"{json.dumps(key)}: {json.dumps(entry, ensure_ascii=False)}" for key, entry in entries.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"
