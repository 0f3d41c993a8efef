"""Merges what a pack writes into the content, led by the content's own types.

A table changes only the keys that it gives. A list replaces the one under it, for which "..." may stand, but
`rows` take over only their own totals.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import inspect

from tansaku._engine.codec import plain
from tansaku._engine.packs import Bounds, OtherForm, PackRules, Shorthand
from tansaku._formats.packs import forms
from tansaku._formats.packs.locations import MOST_LISTED, LocatedTable, Mistake, PackLocation
from tansaku._formats.packs.rows import read_span, rows_over
from tansaku._formats.packs.values import UnfitError, members_of, one_of, read_id, read_value, wrong_kind
from tansaku._formats.text import excerpt
from tansaku._wording import LANGUAGES, Refusal, Text, Unreadable, fold, phrase

MOST_COPIED_MB = 8
UNREAD = object()  # stands for a value with a mistake in it, and converts to nothing
_REST = ("...", "…")
_ENTRY_DEPTH = 2  # a section, and an id


class Overlay:
    """Merges written values into plain data, and gathers their mistakes.

    With `again`, the data may hold an earlier copy of the same pack, so what "..." holds is not added twice.
    """

    def __init__(self, rules: PackRules[Any], *, again: bool = False) -> None:
        self._rules, self._again, self._copied = rules, again, 0
        self._latest_copy: Any = None  # made by `like`
        self.mistakes: list[Mistake] = []
        self.structs: list[tuple[LocatedTable, inspect.StructType]] = []  # a later pack may yet complete them

    @contextmanager
    def _noting(self, location: PackLocation) -> Iterator[None]:
        try:
            yield
        except UnfitError as unfit:
            self.mistakes.append(Mistake(location, unfit.cause, unfit.word, unfit.known))

    def merge(
        self, given: Any, under: Any, kind: inspect.Type, location: PackLocation, field: str, bounds: Bounds
    ) -> Any:
        field = "name" if field in self._rules.name_fields else field
        with self._noting(location):
            kinds = members_of(kind)
            structs = [one for one in kinds if isinstance(one, inspect.StructType)]
            if field == "on" and any(isinstance(one, inspect.IntType) for one in kinds):
                return read_span(given, bounds)
            if structs and structs[0].cls is Text:
                return self._name(given, under, location, field, bounds)
            if structs and (isinstance(given, dict) or not isinstance(kinds[0], inspect.StrType)):
                return self._struct(given, under, structs, location)
            match kinds[0]:
                case inspect.DictType() as mapping:
                    return self._mapping(given, under, mapping, location, field, bounds)
                case inspect.CollectionType() | inspect.TupleType() as listing:
                    return self._list(given, under, listing, location, field, bounds)
            return read_value(given, kinds[0], field, bounds)
        return UNREAD

    def _name(self, given: Any, under: Any, location: PackLocation, field: str, bounds: Bounds) -> Any:
        if not isinstance(given, dict) or not given:
            return read_value(given, inspect.StrType(), field, bounds)
        texts = dict(under) if isinstance(under, dict) else {}
        for language, text in given.items():
            with self._noting(location.at(language)):
                texts[one_of(language, LANGUAGES)] = read_value(text, inspect.StrType(), field, bounds)
        return (
            {**texts, "type": "text"} if texts.keys() >= {*LANGUAGES} else next(iter(texts.values()), UNREAD)
        )

    def _struct(self, given: Any, under: Any, kinds: list[inspect.StructType], location: PackLocation) -> Any:
        if not isinstance(given, dict):
            raise wrong_kind("table", given)
        given = {fold(key): value for key, value in given.items()}
        cls = kinds[0].cls
        if (form := self._rules.other_forms.get(cls)) and (
            table := self._in_other_form(given, under, cls, form, location)
        ) is not None:
            return table
        if (short := self._rules.shorthands.get(cls)) and short.key in given:
            under = self._expanded(given.pop(short.key), given, under, short, location.at(short.key))
            if under is UNREAD:
                return UNREAD
            under = LocatedTable(under, location)
            under.locations[short.key] = location.at(short.key)
        return self._fields(given, under, kinds, location)

    def _in_other_form(
        self, given: dict[str, Any], under: Any, cls: type, form: OtherForm, location: PackLocation
    ) -> LocatedTable | None:
        """Merge an entry in the other form, unless it needs the usual one."""
        left_behind = form.not_copied if isinstance(under, dict) and under is self._latest_copy else ()
        for key in left_behind:
            under.pop(key, None)
        others, usual = forms.only_in(given, form.kind, cls), forms.only_in(given, cls, form.kind)
        if others and usual:
            cause = phrase(
                "pack_fault.two_forms",
                others=forms.as_written(given, others, cls),
                usual=forms.as_written(given, usual, form.kind),
            )
            self.mistakes.append(Mistake(location.at(others[0]), cause))
            return LocatedTable({}, location)
        if usual or (not others and forms.leans_to(given, cls, form.kind)):
            return None
        if (start := forms.in_other_form(under, cls, form)) is None:
            if not others:
                return None
            cause = phrase("pack_fault.over_form", keys=forms.as_written(given, others, cls))
            self.mistakes.append(Mistake(location.at(others[0]), cause))
            return LocatedTable({}, location)
        for key in left_behind:
            start.pop(key, None)
        return forms.in_usual_form(self._fields(given, start, [forms.struct_type(form.kind)], location), form)

    def _expanded(
        self, given: Any, beside: dict[str, Any], under: Any, short: Shorthand, location: PackLocation
    ) -> Any:
        """Return the struct that a shorthand stands for, as plain data."""
        with self._noting(location):
            try:
                start = under.get(short.key) if isinstance(under, dict) else None
                if isinstance(given, str):
                    text = read_value(given, inspect.StrType(), "", (0, 0))
                    given, start = plain(short.parse(text)), None
                merged = self._struct(given, start, [forms.struct_type(short.kind)], location)
                if value := forms.read_as(merged, short.kind):
                    return plain(short.expand(value, beside))
            except Refusal as refusal:
                raise UnfitError(refusal.reason) from None
        return UNREAD

    def _fields(
        self, given: dict[str, Any], under: Any, kinds: list[inspect.StructType], location: PackLocation
    ) -> LocatedTable:
        kind, table = kinds[0], _writable(under, location)
        if tag := kind.tag_field:
            by_tag = {one.tag: one for one in kinds}
            if tag not in given:
                raise UnfitError(phrase("pack_fault.no_tag", key=tag, known=list(map(str, by_tag))))
            table[tag] = one_of(given.pop(tag), by_tag)
            kind = by_tag[table[tag]]
        internal = self._rules.internal.get(kind.cls, ())
        fields = {field.encode_name: field for field in kind.fields if field.name not in internal}
        dice_before, rows_before = table.get("dice"), table.get("rows")
        for key, value in given.items():
            if key not in fields:
                cause = phrase("pack_fault.unknown_key", key=excerpt(key), known=list(fields))
                self.mistakes.append(Mistake(location.at(key), cause, key, fields))
                continue
            bounds = self._rules.bounds_of(kind.cls, key)
            merged = self.merge(value, table.get(key), fields[key].type, location.at(key), key, bounds)
            if merged is not UNREAD or (fields[key].required and key not in table):
                table[key], table.locations[key] = merged, location.at(key)
        if isinstance(table.get("rows"), list) and table["rows"] is not rows_before:
            kept = rows_before if isinstance(rows_before, list) and table.get("dice") == dice_before else []
            table["rows"] = rows_over(table["rows"], kept, self._copy)
        self.structs.append((table, kind))
        return table

    def _mapping(
        self,
        given: Any,
        under: Any,
        kind: inspect.DictType,
        location: PackLocation,
        field: str,
        bounds: Bounds,
    ) -> Any:
        if not isinstance(given, dict):
            raise wrong_kind("table", given)
        table = _writable(under, location)
        for written, value in given.items():
            at = location.at(written)
            with self._noting(at):
                key = _key(written, kind.key_type)
                start = table.get(key)
                if len(at.keys) == _ENTRY_DEPTH and isinstance(value, dict):
                    table.setdefault(key, UNREAD)  # so that what names it is not blamed too
                    value, start = self._entry(value, start, table, at)
                merged = self.merge(value, start, kind.value_type, at, field, bounds)
                if merged is not UNREAD or len(at.keys) == _ENTRY_DEPTH:
                    table[key], table.locations[key] = merged, at
        return table

    def _entry(
        self, given: dict[str, Any], under: Any, section: LocatedTable, location: PackLocation
    ) -> tuple[Any, Any]:
        """Return an entry's own keys, and what it starts from.

        With `replace = true` that is nothing, and with `like = "id"` a copy of another entry.
        """
        given = dict(given)
        with self._noting(location.at("replace")):
            under = None if read_value(given.pop("replace", False), inspect.BoolType(), "", (0, 0)) else under
        if (like := given.pop("like", None)) is not None:
            name = read_value(like, inspect.StrType(), "name", (0, 0))
            outside = None if name in section else self._rules.built_in(str(location.keys[0]), name)
            if name not in section and outside is None:
                cause = phrase("pack_fault.unknown_id", section=str(location.keys[0]), name=name)
                raise UnfitError(
                    cause,
                    name,
                    section.keys() - {location.keys[-1]} if len(self.mistakes) < MOST_LISTED else (),
                )
            under = self._latest_copy = self._copy(section[name] if outside is None else plain(outside))
        return given, under

    def _copy(self, value: Any) -> Any:
        if isinstance(value, dict):
            copied = {key: self._copy(inner) for key, inner in value.items()}
            if not isinstance(value, LocatedTable):
                return copied
            table = LocatedTable(copied, value.location)
            table.written = value.written and (value.written[0], self._copy(value.written[1]))
            return table
        if isinstance(value, list):
            return list(map(self._copy, value))
        self._copied += 8 + (len(value) if isinstance(value, str) else 0)
        if self._copied > MOST_COPIED_MB * 2**20:
            raise Unreadable("pack.too_many_copies", megabytes=MOST_COPIED_MB)
        return value

    def _list(
        self,
        given: Any,
        under: Any,
        kind: inspect.CollectionType | inspect.TupleType,
        location: PackLocation,
        field: str,
        bounds: Bounds,
    ) -> list[Any]:
        if not isinstance(given, list):
            raise wrong_kind("list", given)
        is_fixed = isinstance(kind, inspect.TupleType)
        kinds = kind.item_types if isinstance(kind, inspect.TupleType) else [kind.item_type] * len(given)
        if len(given) != len(kinds):
            raise UnfitError(phrase("pack_fault.length", count=len(kinds)))
        merged, rest = [], under if isinstance(under, list) else []
        held = rest if self._again and field != "rows" and any(item in _REST for item in given) else []
        for index, (item, item_kind) in enumerate(zip(given, kinds, strict=True)):
            if not is_fixed and item in _REST:
                merged += [] if field == "rows" else rest
                rest = []
            elif (value := self.merge(item, None, item_kind, location.at(index), field, bounds)) not in held:
                merged.append(value)
        if getattr(kind, "min_length", None) and not merged:
            raise UnfitError(phrase("pack_fault.empty"))
        if (most := getattr(kind, "max_length", None)) and len(merged) > most:
            raise UnfitError(phrase("pack_fault.long_list", most=most))
        return merged


def _writable(under: Any, location: PackLocation) -> LocatedTable:
    table = (
        under
        if isinstance(under, LocatedTable)
        else LocatedTable(under if isinstance(under, dict) else {}, location)
    )
    table.location, table.written = location, None
    return table


def _key(written: str, kind: inspect.Type) -> str:
    if isinstance(words := members_of(kind)[0], inspect.LiteralType):
        return str(one_of(written, words.values))
    if isinstance(kind, inspect.IntType):
        return str(read_value(written, kind, "", (1, 999)))
    return read_id(written)
