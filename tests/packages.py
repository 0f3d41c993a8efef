"""Making other packages' games findable, with no installer and no network."""

import os
import tomllib
from pathlib import Path

EXAMPLE = Path(__file__).parents[1] / "examples" / "night-market"


def register(folder, name, games):
    """Write the metadata that an installer would, so that the games are found with no network."""
    (info := folder / f"{name.replace('-', '_')}-0.dist-info").mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 0\n", "utf-8")
    entries = "".join(f"{game} = {target}\n" for game, target in games.items())
    (info / "entry_points.txt").write_text(f"[tansaku.games]\n{entries}", "utf-8")


def with_the_example(folder):
    """Register Night Market in a folder, and return the PYTHONPATH that finds it and all else there."""
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text("utf-8"))["project"]
    register(folder, project["name"], project["entry-points"]["tansaku.games"])
    return os.pathsep.join(filter(None, [str(folder), str(EXAMPLE), os.environ.get("PYTHONPATH")]))
