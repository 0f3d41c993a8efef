"""A skill as one short line, so that a table can hold the exact reading of many texts."""

from pathlib import Path

from msgspec.structs import asdict, fields

from tansaku._games.tower.abilities.effects.base import Effect
from tansaku._games.tower.abilities.notation.reading import read_row
from tansaku._games.tower.abilities.notation.rows import parse_row
from tansaku._games.tower.abilities.skills import Skill

TABLES = Path(__file__).with_name("effect_texts")


def read(columns: str, text: str, name: str = "技") -> Skill:
    """Read a skill of level 2. `columns` are its timing, check, target and range."""
    return read_row(parse_row(f"《{name}》2/{columns}/―/―/{text}"))


def table(name: str) -> list[tuple[str, str, str]]:
    """List the columns, text and summary of each line. A line that begins with # gives the columns."""
    rows, columns = [], ""
    for line in (TABLES / f"{name}.txt").read_text("utf-8").splitlines():
        if line.startswith("# "):
            columns = line[2:]
        else:
            text, expected = line.split("  ⇒  ")
            rows.append((columns, text, expected))
    return rows


def summary(skill: Skill) -> str:
    """Write its target and each effect with the fields that are not the default, or what was not read."""
    if not skill.runs:
        return "declared " + " ".join(skill.unread)
    notes = [
        *([f"x{skill.most_targets}"] if skill.most_targets.text != "1" else []),
        *(f"{limit.per}:{limit.times}" for limit in skill.limits),
        *([f"fate:{skill.fate}"] if skill.fate else []),
        *(["not_self"] if skill.not_self else []),
        *(["half"] if skill.below_half else []),
        *(f"@{moment}" for moment in sorted(skill.moments) if moment != skill.timing),
    ]
    return " ".join([skill.target, *notes, *map(_effect, skill.effects)])


def _effect(effect: Effect) -> str:
    usual = {field.name: field.default for field in fields(effect)}
    said = [
        "+".join(value)
        if isinstance(value, tuple)
        else f"{name}={value}"
        if name in ("times", "rounds")
        else str(value)
        for name, value in asdict(effect).items()
        if value != usual[name]
    ]
    return f"{effect.__struct_config__.tag}({' '.join(said)})"
