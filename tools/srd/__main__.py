"""Writes the figures of the built-in lists: `python -m tools.srd FOLDER [LIST...]`."""

import argparse
from pathlib import Path

from tools.srd import FIGURES, as_text, makers


def main() -> None:
    known = makers()
    parser = argparse.ArgumentParser(prog="python -m tools.srd", description="Write the SRD's figures.")
    parser.add_argument("folder", type=Path, help="the folder that holds 5e-SRD-Spells.json and the rest")
    parser.add_argument("lists", nargs="*", help=f"any of {', '.join(known)}; all if none is named")
    asked = parser.parse_args()
    if unknown := [name for name in asked.lists if name not in known]:
        parser.error(f"there is no list called {unknown[0]}")
    FIGURES.mkdir(exist_ok=True)
    for name in asked.lists or known:
        try:
            entries = known[name](asked.folder)
        except FileNotFoundError as missing:
            parser.error(f"{missing.filename} is missing")
        (FIGURES / f"{name}.json").write_text(as_text(entries), "utf-8")
        print(f"{name}: {len(entries)}")


if __name__ == "__main__":
    main()
