"""The letter or two on each character's token."""

from collections.abc import Sequence

from tansaku._wording import fold, half_width


def marks_of(names: Sequence[str]) -> dict[str, str]:
    """Return a different mark for each name.

    It is the initial where that is enough, and else the initial with the first letter that sets the name
    apart. A lone Latin letter is never enough, since monsters go by those.
    """
    letters = {name: "".join(half_width(name).split()) for name in names}
    marks: dict[str, str] = {}
    for number, name in enumerate(names, 1):
        own = letters[name]
        alike = [fold(letters[other]) for other in names if other != name and _begin_alike(name, other)]
        if not alike and not own[0].isascii():
            marks[name] = own[0]
            continue
        telling = [
            letter
            for place, letter in enumerate(own[1:], 1)
            if not any(other[place : place + 1] == fold(letter) for other in alike)
        ]
        taken = set(map(fold, marks.values()))
        seconds = [*telling, *own[1:], *map(str, range(number, number + len(names)))]
        marks[name] = next(own[0] + second for second in seconds if fold(own[0] + second) not in taken)
    return marks


def _begin_alike(one: str, other: str) -> bool:
    return fold(one)[0] == fold(other)[0]
