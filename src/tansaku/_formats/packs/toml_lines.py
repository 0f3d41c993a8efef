"""Finds the line of each key and list item in valid TOML, which tomllib does not keep."""

import re
import tomllib
from collections import deque

from tansaku._engine.packs import Keys
from tansaku._formats.packs.toml_text import QUOTED

_TOKEN = re.compile(rf"""{QUOTED}|#[^\n]*|[\[\]{{}},=\n]|[^\[\]{{}},=\s"'#]+""", re.DOTALL)


class LineIndex:
    """Holds the line of each key of a TOML text."""

    def __init__(self, text: str) -> None:
        self._lines: dict[Keys, int] = {}
        self._last_of: dict[Keys, int] = {}  # each [[list]]'s latest item
        self._tokens: deque[tuple[str, int]] = deque()
        line = 1
        for token in _TOKEN.findall(text):
            if token[0] not in "#\n":
                self._tokens.append((token, line))
            line += token.count("\n")
        table: Keys = ()
        while self._tokens:
            if self._tokens[0][0] == "[":
                table = self._heading()
            else:
                self._value(self._key(table, "="))

    def of(self, keys: Keys) -> int:
        """Return the line of the nearest thing written."""
        return next((self._lines[keys[:n]] for n in range(len(keys), 0, -1) if keys[:n] in self._lines), 1)

    def _takes(self, sign: str) -> bool:
        return bool(self._tokens and self._tokens[0][0] == sign and self._tokens.popleft())

    def _heading(self) -> Keys:
        line = self._tokens.popleft()[1]
        is_list = self._takes("[")
        keys = self._key((), "]")
        if is_list:
            self._takes("]")
            self._last_of[keys] = self._last_of.get(keys, -1) + 1
            keys = (*keys, self._last_of[keys])
        self._lines[keys] = line
        return keys

    def _key(self, keys: Keys, end: str) -> Keys:
        written, line = "", self._tokens[0][1]
        while not self._takes(end):
            written += self._tokens.popleft()[0]
        nested = tomllib.loads(f"{written} = 0")
        while nested:
            keys = (*keys, self._last_of[keys]) if keys in self._last_of else keys
            [(key, nested)] = nested.items()
            self._lines.setdefault(keys := (*keys, key), line)
        return keys

    def _value(self, keys: Keys) -> None:
        token, line = self._tokens.popleft()
        self._lines.setdefault(keys, line)
        index = 0
        while token in ("[", "{") and not self._takes("]" if token == "[" else "}"):
            self._value((*keys, index) if token == "[" else self._key(keys, "="))
            self._takes(",")
            index += 1
        if self._tokens and re.match(r"\d\d:", self._tokens[0][0]):  # a date's time, after a space
            self._tokens.popleft()
