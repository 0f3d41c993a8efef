"""Reading the faces of dice that were rolled somewhere else."""

import re

from tansaku._wording import half_width

_MAX_LENGTH = 5_000
_NUMBER = re.compile(r"[0-9]+")
_TYPED = re.compile(r"[0-9]+(?:[\s,、]+[0-9]+)*[,、]?")
_TOO_MANY_DIGITS = re.compile(r"[0-9]{19}")
_RESULT = re.compile(
    r"\((?P<command>[-+*/()\[\]<>=?@0-9A-Z]{1,200})\)(?P<steps>(?:\s+[>→]\s+[-+*/()\[\],0-9UFR]+)+)"
)
_ARROW = re.compile(r"\s+[>→]\s+")
_BRACKETS = re.compile(r"\[([0-9,]*)\]")
_SIDES = re.compile(r"[0-9]D([0-9]+)")
_SEPARATE_DICE = re.compile(r"[0-9]+B[0-9]")


def read_faces(text: str) -> list[int] | None:
    """Return the faces that a player typed (`4 5`) or pasted as BCDice printed them; None if it is neither.

    Whether they suit the roll that was asked for is for the caller to judge.
    """
    line = half_width(text).strip()
    if len(line) > _MAX_LENGTH or _TOO_MANY_DIGITS.search(line):
        return None
    if _TYPED.fullmatch(line):
        return _numbers(line)
    results = ((found["command"], _ARROW.split(found["steps"])[1:]) for found in _RESULT.finditer(line))
    return [face for command, steps in results for face in _printed_faces(command, steps)] or None


def _numbers(text: str) -> list[int]:
    return [int(number) for number in _NUMBER.findall(text)]


def _bracketed(text: str) -> list[int]:
    return _numbers(",".join(_BRACKETS.findall(text)))


def _digits(numbers: list[int]) -> list[int]:
    return [digit for number in numbers for digit in divmod(number, 10)]


def _printed_faces(command: str, steps: list[str]) -> list[int]:
    working = steps[0]
    if command.startswith(("AT", "AR")):
        faces = _bracketed(working)
        if "[" not in re.split(r"[-+]", working)[0]:
            faces = _numbers(working)[:1] + faces
        return faces + _numbers(working)[-1:] if command.endswith("B") else faces
    if command.startswith("2H"):
        # The faces that count are those after any reroll.
        return _bracketed(next((step for step in reversed(steps) if "[" in step), ""))
    if command.startswith("D66"):
        return _digits(_numbers(working))
    if _SEPARATE_DICE.match(command):
        return _numbers(working)
    sides = _SIDES.findall(command)
    throws = _BRACKETS.findall(working) or ([working] if command.startswith("1D") else [])
    return [
        face
        for kind, throw in zip(sides, throws, strict=False)
        for face in (_digits(_numbers(throw)) if kind == "66" else _numbers(throw))
    ]
