"""Words a character's classes as a sheet writes them. One that the SRD lacks goes by what was typed."""

from collections.abc import Sequence

from tansaku._games.rounds.content.srd.classes import class_name
from tansaku._games.rounds.rules.possessions import ClassLevel
from tansaku._wording import Atom, phrase


def class_label(key: str, level: int | None, subclass: str | None) -> Atom:
    """Return a class with its level and its subclass, where it has them: `Cleric 5 (Life)`."""
    label: Atom = (
        phrase("rounds_notation.levelled", name=class_name(key), level=level) if level else class_name(key)
    )
    return phrase("rounds_notation.remarked", name=label, remark=class_name(subclass)) if subclass else label


def class_labels(levels: Sequence[ClassLevel]) -> list[Atom]:
    return [class_label(one.id, one.level, one.subclass) for one in levels]
