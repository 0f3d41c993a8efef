"""The two releases that a benchmark runs in turn: the baseline commit, and this checkout.

The baseline needs no package that today's code lacks, so both run in this Python.
"""

import io
import os
import subprocess
import sys
import zipfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

BASELINE = "61acf05"
CHECKOUT = Path(__file__).resolve().parent.parent
TANSAKU = (sys.executable, "-m", "tansaku")


class Release(NamedTuple):
    name: str
    folder: Path

    def environment(self, home: Path) -> dict[str, str]:
        """Return the environment in which Python imports this release, and keeps its saves in `home`."""
        return {**os.environ, "PYTHONPATH": str(self.folder / "src"), "TANSAKU_HOME": str(home)}

    def run(self, home: Path, *arguments: object, typed: str = "") -> str:
        """Run `tansaku` with these arguments and this standard input, and return what it prints."""
        command = [*TANSAKU, *map(str, arguments)]
        return subprocess.check_output(command, input=typed, encoding="utf-8", env=self.environment(home))


@cache
def releases() -> list[Release]:
    """List the baseline and today's code. With the variable `TODAY_ONLY` set, the baseline is left out."""
    today = Release("today", CHECKOUT)
    if os.environ.get("TODAY_ONLY"):
        return [today]
    folder = user_cache_path("tansaku") / BASELINE
    if not folder.exists():
        packed = subprocess.check_output(["git", "archive", "--format=zip", BASELINE], cwd=CHECKOUT)
        zipfile.ZipFile(io.BytesIO(packed)).extractall(folder)
    return [Release(BASELINE, folder), today]
