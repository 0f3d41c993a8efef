"""Writes an entry of the content as the TOML that a pack would give for it."""

from typing import Any

import tomlkit
from tomlkit.items import Array, Item

from tansaku._wording import Language

_WIDTH = 100


def as_toml(section: str, key: str, entry: Any, language: Language) -> str:
    """Write plain data under its heading, with each name in one language."""
    if not isinstance(entry, dict | list):
        return tomlkit.dumps({section: {key: entry}})
    entries = tomlkit.table(is_super_table=True)
    entries[key] = _spread(_in_language(entry, language))
    return tomlkit.dumps({section: entries})


def _in_language(value: Any, language: Language) -> Any:
    if isinstance(value, list):
        return [_in_language(item, language) for item in value]
    if not isinstance(value, dict):
        return value
    if value.get("type") == "text":
        return value[language]
    return {key: _in_language(inner, language) for key, inner in value.items() if inner is not None}


def _spread(value: dict[str, Any] | list[Any]) -> Item:
    """Return a table or a list over several lines. Inside it, what fits on a line stays on one."""
    if isinstance(value, list):
        if all(isinstance(item, dict) for item in value):
            return tomlkit.item(list(map(_spread, value)))
        return _inline_list(value).multiline(True)
    table = tomlkit.table(is_super_table=False)
    for key, inner in value.items():
        line = _inline(inner)
        is_long = key == "rows" or len(f"{key} = {line.as_string()}") > _WIDTH
        table[key] = _spread(inner) if is_long and isinstance(inner, dict | list) else line
    return table


def _inline(value: Any) -> Item:
    if isinstance(value, list):
        return _inline_list(value)
    if not isinstance(value, dict):
        scalar: Item = tomlkit.item(value)
        return scalar
    table = tomlkit.inline_table()
    table.update({key: _inline(inner) for key, inner in value.items()})
    return table


def _inline_list(items: list[Any]) -> Array:
    array = tomlkit.array()
    array.extend(map(_inline, items))
    return array
