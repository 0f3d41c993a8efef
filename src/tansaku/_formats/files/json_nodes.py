"""Reads values in another tool's JSON.

Null and absent are nothing, and a wrong type is refused by its key.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from tansaku._formats.text import excerpt, one_line, whole_number
from tansaku._wording import Phrase, Refusal, Unreadable, phrase


@dataclass(frozen=True)
class JsonNode:
    """Holds a value of a JSON document, with its path for messages."""

    value: Any
    file: str
    path: str = ""

    def __bool__(self) -> bool:
        return bool(self.value)

    def __getitem__(self, keys: str) -> "JsonNode":
        """Return the value under a key. `node["a.b"]` is two levels down."""
        node = self
        for key in keys.split("."):
            if not (node.value is None or isinstance(node.value, dict)):
                raise node.wrong(phrase("json_type.object"))
            node = node._child(key, (node.value or {}).get(key))
        return node

    def __iter__(self) -> Iterator["JsonNode"]:
        """Yield a list's members, or an object's values."""
        if not (self.value is None or isinstance(self.value, dict | list)):
            raise self.wrong(phrase("json_type.list"))
        pairs = self.value.items() if isinstance(self.value, dict) else enumerate(self.value or ())
        return (self._child(str(key), value) for key, value in pairs)

    @property
    def key(self) -> str:
        return self.path.rpartition(".")[2]

    @property
    def text(self) -> str:
        if isinstance(self.value, dict | list | bool):
            raise self.wrong(phrase("json_type.text"))
        if isinstance(self.value, float):
            return f"{self.value:.15g}"
        return "" if self.value is None else one_line(str(self.value))

    @property
    def words(self) -> list[str]:
        """Return a list of texts, or one alone."""
        return [word for one in (self if isinstance(self.value, list) else [self]) if (word := one.text)]

    @property
    def whole(self) -> int | None:
        if isinstance(self.value, dict | list | bool) or (self.text and whole_number(self.text) is None):
            raise self.wrong(phrase("json_type.whole"))
        return whole_number(self.text)

    def wrong(self, wanted: Phrase) -> Refusal:
        found = excerpt(json.dumps(self.value, ensure_ascii=False).strip('"'))
        path = one_line(self.path)[-100:]
        return Unreadable("json.wrong_type", file=self.file, path=path, value=found, wanted=wanted)

    def _child(self, key: str, value: Any) -> "JsonNode":
        return JsonNode(value, self.file, f"{self.path}.{key}" if self.path else key)
