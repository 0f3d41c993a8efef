"""What a row will run, as the terminal and the log show it (T33)."""

from tansaku._engine.display import Cell, Grid, Toned
from tansaku._games.tower.abilities.descriptions import describe
from tansaku._games.tower.abilities.notation.rows import row_line
from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.rules.skill_owners import OfItems, Owner
from tansaku._wording import Atom, Phrase, phrase


def standing_of(owner: Owner, key: str, skill: Skill) -> str:
    """Return the id of a word for how a row stands, in the section `row_state`."""
    if not owner.is_own(key):
        return "no_effect" if isinstance(owner, OfItems) and not skill.runs else "built_in"
    return "declared" if not skill.runs else "corrected" if skill.corrected else "runs"


def listing(owner: Owner) -> Grid:
    rows: list[list[Cell]] = [
        [
            skill.name,
            Phrase(f"timing.{skill.timing}"),
            Toned(
                Phrase(f"row_state.{standing_of(owner, key, skill)}"), "plain" if skill.runs else "warning"
            ),
            skill.note,
        ]
        for key, skill in owner.skills().items()
    ]
    return Grid(rows or [[phrase("editing.none", name=owner.label)]])


def reading(owner: Owner, skill: Skill) -> Grid:
    """Return a row as it can be typed, and under it what will be run. Its effects go by their numbers."""
    numbered = len(skill.effects) if skill.runs else 0
    lines: list[list[Cell]] = [
        [place if place <= numbered else "", line]
        for place, line in enumerate(describe(skill, owner.values(skill)), 1)
    ]
    faults: list[list[Cell]] = [["!", Toned(fault, "danger")] for fault in owner.faults(skill)]
    return Grid([["", Toned(row_line(skill.row) if skill.row else skill.name, "heading")], *lines, *faults])


def in_one_line(owner: Owner, skill: Skill) -> Atom:
    *earlier, line = describe(skill, owner.values(skill)) or [Phrase("editing.nothing")]
    for one in reversed(earlier):
        line = phrase("learning.and_then", first=one, rest=line)
    return line


def unread(skill: Skill) -> list[Atom]:
    return [phrase("described.quoted", words=words) for words in skill.unread]
