"""Finds the SRD's spell or feature that a Foundry item is, and what the rules of 2024 made of it."""

import re
import tomllib
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from tansaku._engine.codec import convert, plain
from tansaku._formats.files.json_nodes import JsonNode
from tansaku._formats.terms import in_both_languages
from tansaku._games.rounds.abilities.features import Feature
from tansaku._games.rounds.abilities.modifiers import Data
from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.abilities.written import shared_fields
from tansaku._games.rounds.content.srd.features import feature_named, features
from tansaku._games.rounds.content.srd.spells import spell_named
from tansaku._games.rounds.content.terms import CATALOGUE
from tansaku._games.rounds.formats.foundry.items import identifier, is_revised, name_of, slug
from tansaku._wording import Name, Text, Value, half_width, phrase

T = TypeVar("T")
Rule = TypeVar("Rule", Power, Feature)

_BRACKETED = re.compile(r"[(〔\[][^()〔〕\[\]]*[)〕\]]")
_ASCII_RUN = re.compile(r"[A-Za-z][A-Za-z' :/’-]+")
_LONGEST_NAME = 120


class Revision(Data, frozen=True, kw_only=True):
    """Describes how an item of 2024 stands to our lists. `revised.toml` says what each field means."""

    name: Name | None = None
    like: str | None = None
    unlike: bool = False
    differs: bool = False
    settled: bool = False
    spends: str | None = None
    least: int = 0
    potent: bool = False
    rule: dict[str, Any] | None = None


class Revisions(Data, frozen=True):
    spells: dict[str, Revision]
    features: dict[str, Revision]
    activities: dict[str, Name]


class ListedFeature(NamedTuple):
    id: str
    name: Name
    feature: Feature | None  # as the item's rules have it; None if its activities must say
    revision: Revision


@cache
def revisions() -> Revisions:
    return convert(tomllib.loads((Path(__file__).parent / "revised.toml").read_text("utf-8")), Revisions)


def worded(key: str, **values: Value) -> Text:
    """Return one of this format's phrases in both languages, as a power's name or note holds it."""
    return in_both_languages(phrase(f"foundry.{key}", **values), CATALOGUE)


def names_of(item: JsonNode) -> Iterator[str]:
    """Yield what an item is called. A translation may keep the English name, beside its own or in a flag."""
    name = half_width(item["name"].text[:_LONGEST_NAME])
    yield from filter(None, (name, item["flags.babele.originalName"].text[:_LONGEST_NAME]))
    yield _BRACKETED.sub("", name).partition(" - ")[0].strip()
    if not name.isascii():
        yield from (run.strip(" /") for run in _ASCII_RUN.findall(name))
        yield _ASCII_RUN.sub("", name).strip(" /|()")


def looked_up(item: JsonNode, named: Callable[[str], T | None]) -> T | None:
    """Return what a list has under an item's name, or else under its identifier."""
    return next(filter(None, map(named, filter(None, (*names_of(item), identifier(item))))), None)


def with_rule(listed: Rule, rule: dict[str, Any] | None) -> Rule:
    return convert(plain(listed) | rule, type(listed)) if rule else listed


def listed_spell(item: JsonNode) -> tuple[Power | None, Revision]:
    """Return the SRD's spell that an item is, as the list has it."""
    spell = looked_up(item, spell_named)
    is_named = any(map(spell_named, names_of(item)))
    if spell and not is_named and spell.level != (item["system.level"].whole or 0):
        spell = None  # a copy of it that was made into another spell keeps its identifier
    keys = (spell.key,) if spell else (identifier(item), *map(slug, names_of(item)))
    known = revisions().spells
    revision = next((known[key] for key in keys if key in known), Revision())
    if spell and not is_revised(item):
        revision = Revision()
    return spell and Power(**shared_fields(spell)), revision


def listed_feature(item: JsonNode) -> ListedFeature:
    known, key = revisions().features, identifier(item)
    revision = next((known[one] for one in (key, *map(slug, names_of(item))) if one in known), Revision())
    found = looked_up(item, feature_named)
    # The feat Lucky is not the halfling's.
    if item["system.type.value"].text == "feat" and found == "lucky":
        found = None
    if revision == Revision() and found:
        revision = known.get(found, revision)
    if not is_revised(item):
        revision = Revision(settled=revision.settled)
    found = revision.like or found
    name = revision.name or (features()[found].name if found else name_of(item))
    feature = features()[found] if found and not revision.unlike else None
    if revision.rule is not None:
        powers = [{"id": found or key, "name": plain(name)} | one for one in revision.rule.get("powers", ())]
        rule = revision.rule | ({"powers": powers} if powers else {})
        feature = with_rule(feature or Feature(name=name), rule | {"name": plain(name)})
    return ListedFeature(found or key or "?", name, feature, revision)
