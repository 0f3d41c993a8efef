"""Check that the built-in figures are what `tools/srd` makes, and that we ship none of the SRD's sentences.

uv run python checks/shared_srd.py ../shared
"""

import json
import re
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from tools.srd import FIGURES, as_text, makers

RUN = 8  # words in a row


def stale_figures(folder: Path) -> Iterator[str]:
    made = {f"{name}.json": as_text(make(folder)) for name, make in makers().items()}
    kept = {file.name: file.read_text("utf-8") for file in FIGURES.glob("*.json")}
    for name in sorted(made.keys() | kept.keys()):
        if made.get(name) != kept.get(name):
            yield f"figures/{name} is not what `python -m tools.srd {folder}` makes"


def strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from strings(inner)


def runs(text: str) -> Iterator[str]:
    """Yield each run of words in a text, whatever its case and punctuation."""
    words = re.findall(r"[a-z0-9]+", re.sub("['’]", "", text.lower()))
    return (" ".join(words[start : start + RUN]) for start in range(len(words) - RUN + 1))


def strings_in(file: Path) -> Iterator[str]:
    read = tomllib.loads if file.suffix == ".toml" else json.loads
    return strings(read(file.read_text("utf-8")))


def borrowed_words(folder: Path, ours: list[Path]) -> Iterator[str]:
    theirs = {run for file in folder.glob("*.json") for text in strings_in(file) for run in runs(text)}
    for file in ours:
        for text in strings_in(file):
            if shared := next((run for run in runs(text) if run in theirs), None):
                yield f"{file.relative_to(FIGURES.parent)} has the SRD's words: {shared}"


def main(shared: Path) -> None:
    folder = shared / "samples" / "srd"
    ours = sorted(file for file in FIGURES.parent.rglob("*") if file.suffix in (".toml", ".json"))
    if faults := [*stale_figures(folder), *borrowed_words(folder, ours)]:
        sys.exit("\n".join(f"FAILED: {fault}" for fault in faults))
    print(f"{len(makers())} lists are current; {len(ours)} files share no {RUN} words with the SRD")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
