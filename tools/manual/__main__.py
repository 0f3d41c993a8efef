"""Rewrites the manual's generated tables: `python -m tools.manual [--check]`."""

import argparse
import os
import subprocess
import sys

from tansaku._wording import Language
from tools.manual import PAGES, ROOT, rewritten


def update(language: Language, *, check: bool) -> None:
    page = PAGES[language]
    old = page.read_text("utf-8")
    new = rewritten(old, language)
    if new == old:
        return
    if check:
        sys.exit(f"docs/{page.name} is out of date. Run: python -m tools.manual")
    page.write_text(new, "utf-8", newline="\n")
    print(f"Rewrote docs/{page.name}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.manual", description="Write the manual's tables.")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a page is stale")
    parser.add_argument("--language", choices=PAGES, help=argparse.SUPPRESS)
    asked = parser.parse_args()
    if asked.language:
        update(asked.language, check=asked.check)
        return
    # The programs' help takes its language as they are imported, so each page needs a process of its own.
    statuses = [
        subprocess.call(
            [sys.executable, "-m", "tools.manual", *sys.argv[1:], "--language", language],
            cwd=ROOT,
            env={**os.environ, "TANSAKU_LANG": language},
        )
        for language in PAGES
    ]
    sys.exit(any(statuses))


if __name__ == "__main__":
    main()
