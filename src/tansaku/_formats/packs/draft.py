"""Holds a game's content while packs are merged into it, and finds every mistake in the result."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Generic, TypeVar

from msgspec import ValidationError, inspect, structs

from tansaku._engine.codec import convert, plain
from tansaku._engine.packs import Fault, PackRules
from tansaku._formats.packs.forms import read_as, written_forms
from tansaku._formats.packs.locations import LocatedTable, Mistake, PackFile, PackLocation, location_of
from tansaku._formats.packs.overlay import Overlay
from tansaku._wording import Phrase, phrase

C = TypeVar("C")


def sections_of(kind: type) -> list[str]:
    return [field.name for field in structs.fields(kind)]


class ContentDraft(Generic[C]):
    """Holds content as plain data, for packs to change. `again` is as for `Overlay`."""

    def __init__(self, base: C, rules: PackRules[C], *, again: bool = False) -> None:
        self._base, self._rules, self._overlay = base, rules, Overlay(rules, again=again)
        self._kind = inspect.type_info(type(base))
        self.document = LocatedTable(plain(base), PackLocation(PackFile("", {})))

    def apply(self, pack: PackFile) -> None:
        bounds = self._rules.usual_bounds
        self._overlay.merge(pack.document, self.document, self._kind, PackLocation(pack), "", bounds)

    def put(self, section: str, entries: dict[str, Any]) -> None:
        """Add whole entries that another reader has already checked."""
        self.document.setdefault(section, {}).update(plain(entries))

    def content(self) -> C:
        """Return the content without the entries that cannot be read, so that the rest can be checked."""
        kind = type(self._base)
        with suppress(ValidationError):
            return convert(self.document, kind)
        sections: dict[str, dict[Any, Any]] = {name: {} for name in sections_of(kind)}
        for name, entries in sections.items():
            for key, entry in self.document.get(name, {}).items():
                with suppress(ValidationError):
                    alone: dict[str, Any] = {other: {} for other in sections} | {name: {key: entry}}
                    entries |= getattr(convert(alone, kind), name)
        return kind(**sections)

    def mistakes(self, content: C) -> list[Mistake]:
        found, faults = [*self._overlay.mistakes, *self._missing_keys()], self._faults(content)
        unread = {
            (name, key)
            for name in sections_of(type(content))
            for key in self.document.get(name, {}).keys() - set(map(str, getattr(content, name)))
        }
        found = found or (list(self._unsound()) if unread else [])
        if not found:  # no entry is ever dropped in silence
            found += [
                Mistake(location_of(self.document, keys), phrase("pack_fault.unread"))
                for keys in unread - {fault.keys[:2] for fault in faults}
            ]
        for keys, cause, word, known in faults:
            named = cause.args.get("section", keys[0]), cause.args.get("name")
            if named not in unread:  # which has a mistake of its own
                location = location_of(self.document, keys)
                if len(location.keys) < 2:  # in an entry that no pack wrote, though one has spoilt it
                    location = PackLocation(location.pack, keys)
                found.append(Mistake(location, cause, word, known))
        return found

    def warning(self, fault: Fault) -> Phrase:
        """Say something that is no mistake, with its place if a pack wrote it."""
        location = location_of(self.document, fault.keys)
        return Mistake(location, fault.cause).message() if len(location.keys) >= 2 else fault.cause

    def warnings(self, content: C) -> list[Fault]:
        """Return what the game warns of in the entries that these packs wrote."""
        found = self._rules.warnings_in(content)
        return [fault for fault in found if len(location_of(self.document, fault.keys).keys) >= 2]

    def _faults(self, content: C) -> list[Fault]:
        """Return the content's faults. An entry in another form is checked in that form's own terms."""
        written = {keys: (form, table) for keys, form, table in written_forms(self.document)}
        faults = [
            fault
            for fault in self._rules.faults_in(content)
            if not any(fault.keys[:depth] in written for depth in range(len(fault.keys) + 1))
        ]
        for keys, (form, table) in written.items():
            if value := read_as(table, form.kind):
                faults += form.faults_in(content, keys, value)
        return faults

    def _unsound(self) -> Iterator[Mistake]:
        """Yield the parts whose keys are each sound, but which their own struct refuses together."""
        for table, kind in self._overlay.structs:
            try:
                if hasattr(kind.cls, "__post_init__"):
                    convert(table, kind.cls)
            except ValidationError as error:
                yield Mistake(table.location, phrase("pack_fault.unsound", cause=str(error)))

    def _missing_keys(self) -> Iterator[Mistake]:
        for table, kind in {id(table): (table, kind) for table, kind in self._overlay.structs}.values():
            lacking = [field.name for field in kind.fields if field.required and field.name not in table]
            if not lacking:
                continue
            mistake = Mistake(table.location, phrase("pack_fault.missing", keys=lacking))
            match table.location.keys:  # an entry that is new only because its id is misspelt
                case (str(section), str(key)) if key not in (known := getattr(self._base, section, {key})):
                    mistake = mistake._replace(word="" if key.isdecimal() else key, known=known)
            yield mistake
