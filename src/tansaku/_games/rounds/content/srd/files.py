"""Reading the lists in this folder."""

import json
import tomllib
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


def written(pattern: str) -> dict[str, Any]:
    """Return the entries of the TOML files that match, which are our own work, by id."""
    return {
        key: entry
        for file in sorted(FOLDER.glob(pattern))
        for key, entry in tomllib.loads(file.read_text("utf-8")).items()
    }


def figures(name: str) -> dict[str, Any]:
    """Return the entries that `tools/srd` has taken from the SRD's data, by id."""
    entries: dict[str, Any] = json.loads((FOLDER / "figures" / f"{name}.json").read_text("utf-8"))
    return entries
