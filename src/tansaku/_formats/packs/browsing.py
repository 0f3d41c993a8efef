"""Finds an entry of the content by its id or name, to copy into a pack."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from msgspec import Struct

from tansaku._engine.codec import plain
from tansaku._engine.packs import PackRules
from tansaku._formats.packs.draft import sections_of
from tansaku._formats.packs.toml_writing import as_toml
from tansaku._formats.text import excerpt
from tansaku._wording import Language, Unreadable, fold, spellings


def section_in(content: Any, section: str) -> dict[Any, Any]:
    if fold(section) not in (sections := sections_of(type(content))):
        raise Unreadable("pack_fault.not_one_of", value=excerpt(section), known=sections)
    return dict(getattr(content, fold(section)))


def entry_in(content: Any, rules: PackRules[Any], section: str, name: str, language: Language) -> str:
    for key, entry in section_in(content, section).items():
        if fold(name) in map(fold, (str(key), *spellings(getattr(entry, "name", "")))):
            return as_toml(fold(section), str(key), _written(entry, rules.internal), language)
    if (entry := rules.built_in(fold(section), name)) is not None:
        key = "-".join(re.findall(r"\w+", spellings(getattr(entry, "name", name))[-1].lower()))
        return as_toml(fold(section), key, _written(entry, rules.internal), language)
    raise Unreadable("pack.no_entry", section=fold(section), name=excerpt(name))


def _written(value: object, internal: Mapping[type, Collection[str]]) -> Any:
    """Return a value as plain data, less the fields that a pack may not give."""
    data = plain(value)
    if isinstance(value, dict):
        return {key: _written(inner, internal) for key, inner in zip(data, value.values(), strict=True)}
    if not isinstance(value, Struct) or not isinstance(data, dict):
        return data
    return {
        key: _written(getattr(value, key, inner), internal)
        for key, inner in data.items()
        if key not in internal.get(type(value), ())
    }
