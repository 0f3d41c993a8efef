"""Names a character's classes and race. One that the SRD lacks goes by what its sheet called it."""

from collections.abc import Sequence

from tansaku._games.rounds.content.srd.classes import classes, subclasses
from tansaku._games.rounds.content.srd.races import races
from tansaku._games.rounds.rules.possessions import ClassLevel
from tansaku._wording import Atom, Name, phrase


def class_name(key: str) -> Name:
    return classes()[key].name if key in classes() else key


def subclass_name(key: str) -> Name:
    return subclasses()[key].name if key in subclasses() else key


def race_name(key: str) -> Name:
    return races()[key].name if key in races() else key


def class_label(name: Name, level: int | None, subclass: Name | None) -> Atom:
    """Return a class as a sheet writes it: `Cleric 5 (Life)`."""
    label: Atom = phrase("rounds_notation.levelled", name=name, level=level) if level else name
    return phrase("rounds_notation.remarked", name=label, remark=subclass) if subclass else label


def class_labels(levels: Sequence[ClassLevel]) -> list[Atom]:
    return [
        class_label(class_name(one.id), one.level, subclass_name(one.subclass) if one.subclass else None)
        for one in levels
    ]
