"""What may be filled in for each kind of effect, as its struct says. Commands and pages both follow this."""

from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from msgspec import NODEFAULT
from msgspec.structs import FieldInfo, fields

from tansaku._games.tower.abilities.effects import KINDS
from tansaku._games.tower.abilities.formulas import Formula
from tansaku._games.tower.abilities.terms import words_of
from tansaku._wording import Atom, Catalogue, Phrase

Shape = Literal["choice", "choices", "formula", "number", "switch"]

_SHAPES: dict[object, Shape] = {Formula: "formula", int: "number", bool: "switch"}
_LAST = {"lasts": 1, "rounds": 2, "whom": 3}
_NOT_ASKED = {"roll"}  # a roll's id means nothing at the table
# The sections of the catalogue that name an effect's words. The first that has all of a field's is used.
_SECTIONS = ("duration", "element", "damage_type", "bad_status", "spread", "attack_kind", "field")


@dataclass(frozen=True)
class Blank:
    """Describes one field of a kind of effect."""

    kind: str
    name: str
    shape: Shape
    choices: tuple[str, ...]
    default: Any  # NODEFAULT, if it must be given
    may_be_empty: bool

    @property
    def required(self) -> bool:
        return self.default is NODEFAULT

    def label(self, catalogue: Catalogue) -> Atom:
        return self._entry(catalogue, "effect_field") or self.name

    def if_empty(self, catalogue: Catalogue) -> Atom:
        """Return what it means to leave it empty."""
        return self._entry(catalogue, "effect_empty") or Phrase("editing.not_given")

    def labels(self, catalogue: Catalogue) -> dict[str, Atom]:
        whole = [
            one for one in _SECTIONS if all(f"{one}.{word}" in catalogue.entries for word in self.choices)
        ]
        sections = (f"choice_{self.name}", *whole, *_SECTIONS)
        return {
            word: _first(catalogue, *(f"{section}.{word}" for section in sections)) or word
            for word in self.choices
        }

    def _entry(self, catalogue: Catalogue, section: str) -> Phrase | None:
        return _first(catalogue, f"{section}.{self.kind}.{self.name}", f"{section}.{self.name}")


def kind_label(catalogue: Catalogue, kind: str) -> Atom:
    return _first(catalogue, f"effect_kind.{kind}") or kind


@cache
def forms() -> dict[str, list[Blank]]:
    """Return the fields of each kind that can be written at the table, those that it needs first."""
    found = {}
    for kind, struct in KINDS.items():
        blanks = [(field, _blank(kind, field)) for field in fields(struct) if field.name not in _NOT_ASKED]
        if all(blank or not field.required for field, blank in blanks):
            kept = [blank for _, blank in blanks if blank]
            found[kind] = sorted(kept, key=lambda one: (not one.required, _LAST.get(one.name, 0)))
    return found


def _blank(kind: str, field: FieldInfo) -> Blank | None:
    """Describe a field, or return None if its type is not one that a form can hold."""
    members = get_args(field.type) if get_origin(field.type) in (Union, UnionType) else (field.type,)
    first, choices = members[0], words_of(field.type)
    shape = _SHAPES.get(first) or (
        None if not choices else "choices" if get_origin(first) is tuple else "choice"
    )
    may_be_empty = NoneType in members or field.default == ()
    return shape and Blank(
        kind, field.name, shape, tuple(dict.fromkeys(choices)), field.default, may_be_empty
    )


def _first(catalogue: Catalogue, *keys: str) -> Phrase | None:
    return next((Phrase(key) for key in keys if key in catalogue.entries), None)
