"""A monster's traits, spells and defences as a pack or a list writes them, and what they stand for."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._games.rounds.abilities.aiming import Trigger
from tansaku._games.rounds.abilities.clauses import Clause, notations_in, when
from tansaku._games.rounds.abilities.features import Feature, Spell
from tansaku._games.rounds.abilities.formulas import Formula, Values
from tansaku._games.rounds.abilities.modifiers import Data, Modifier
from tansaku._games.rounds.abilities.powers import Apply, Power, Status
from tansaku._games.rounds.abilities.written import shared_fields
from tansaku._games.rounds.content.listed_powers import Count, slug
from tansaku._games.rounds.content.srd.features import character_features, features
from tansaku._games.rounds.content.srd.naming import bare, index_of
from tansaku._games.rounds.content.srd.spells import spell_named
from tansaku._games.rounds.content.terms import CATALOGUE, HIGHEST_SLOT, WEAPON_DAMAGE, Ability, DamageType
from tansaku._games.rounds.rules.possessions import KnownSpell, Trait
from tansaku._wording import Atom, Name, Phrase, Text, Voice, phrase, spellings

# The tags by which a trait knows the attacks that its `attack` and its `follow_up` name.
OPENING, FOLLOWING = "power:opening", "power:following"

Bonus = Annotated[int, Meta(ge=-99, le=99)]
Level = Annotated[int, Meta(ge=1, le=30)]


class ListedTrait(Data, frozen=True, kw_only=True):
    """Describes one of the SRD's traits with this monster's numbers, or with `modifiers` one of its own."""

    name: Name  # or an id
    dice: Dice | None = None
    amount: Annotated[int, Meta(ge=0, le=999)] = 0  # of feet, HP, uses or AC, as the trait has it
    dc: Count | None = None
    level: Level | None = None  # for a class's feature
    attack: str | None = None  # that sets it off, if not any
    follow_up: str | None = None  # the attack that it then allows, if not the first
    stopped_by: tuple[DamageType, ...] = ()  # through its owner's next turn
    modifiers: tuple[Modifier, ...] = ()


class Casting(Data, frozen=True, kw_only=True):
    """Describes the figures that a monster casts with. What is left out is worked out."""

    ability: Ability | None = None
    dc: Count | None = None
    attack: Bonus | None = None
    level: Level | None = None  # as a caster, by which cantrips grow


class ListedSpell(Data, frozen=True, kw_only=True):
    """Describes a spell. A monster with no slots casts it at will, unless it has `uses`."""

    name: str  # or an id
    at_will: bool = False
    uses: Count | None = None  # a day, in place of slots
    cast_at: Annotated[int, Meta(ge=1, le=HIGHEST_SLOT)] | None = None  # the level, for those two
    casting: Casting | None = None  # if not the monster's


class Proofing(Data, frozen=True, kw_only=True):
    """Describes resistance or immunity to nonmagical attacks (R32)."""

    how: Literal["resistance", "immunity"] = "resistance"
    types: Annotated[tuple[DamageType, ...], Meta(min_length=1)] = WEAPON_DAMAGE
    unless: Literal["silvered", "adamantine"] | None = None


@cache
def _features_by_spelling() -> dict[str, str]:
    """Return the features' ids. Where a monster's trait and a character's share a name, it is the former."""
    of_monsters = {key: one for key, one in features().items() if key not in character_features()}
    named = {
        bare(name): key
        for group in (character_features(), of_monsters)
        for key, feature in reversed(group.items())
        for name in (key, *feature.also, *spellings(feature.name))
    }
    return named | {bare(key): key for key in of_monsters}


def feature_id(name: Name) -> str | None:
    """Return the id of the SRD's feature that goes by a name or an id."""
    return next(filter(None, (_features_by_spelling().get(bare(one)) for one in spellings(name))), None)


def trait_of(listed: ListedTrait) -> Trait:
    dice = listed.dice or Dice(0)
    values = Values(amount=listed.amount, level=listed.level or 0)
    if listed.dice:
        values = replace(values, count=dice.count, sides=dice.sides, bonus=dice.bonus)
    if listed.modifiers:
        own = Feature(name=listed.name, modifiers=listed.modifiers)
        return Trait(id=slug(spellings(listed.name)[-1]), values=values, own=own)
    key = feature_id(listed.name)
    assert key
    stoppable = _stoppable(key, listed.stopped_by) if listed.stopped_by else None
    return Trait(id=key, values=values, dc=listed.dc, own=stoppable)


def _stoppable(key: str, types: tuple[DamageType, ...]) -> Feature:
    """Return a feature whose powers do not work for a turn after its owner takes some types of damage."""
    feature, stopped = features()[key], f"{key}-stopped"
    name = _in_both_languages(phrase("bestiary.stopped", trait=feature.name))
    stopper = Power(
        id=stopped,
        name=name,
        action="free",
        automatic=True,
        triggers=(Trigger(on="damaged", when=when("|".join(types))),),
        effects=(Apply(status=Status(until="target_end")),),
    )
    powers = (replace(one, when=(*one.when, *when(f"!self:{stopped}"))) for one in feature.powers)
    return replace(feature, powers=(*powers, stopper))


@lru_cache(maxsize=256)
def numbers_for(key: str) -> tuple[str, ...]:
    """Return the keys of a `ListedTrait` that one of the SRD's features cannot do without."""
    feature, names = features()[key], set[str]()
    for one in notations_in(feature):
        formulas = [one] if isinstance(one, Formula) else [term.comparison for term in one.terms]
        names.update(*(formula.names for formula in formulas if formula))
    pooled = any(power.cost and "amount" in power.cost.names for power in feature.powers)
    needs = {"dice": "sides" in names, "amount": "amount" in names and not pooled}
    return tuple(number for number, needed in needs.items() if needed)


@lru_cache(maxsize=512)
def asks_for(feature: Feature, tag: str) -> bool:
    """Return whether any clause of a feature names a tag."""
    return any(isinstance(one, Clause) and tag in one.text for one in notations_in(feature))


@lru_cache(maxsize=64)
def proofed(proofing: Proofing) -> Trait:
    """Return the trait that holds against ordinary weapons, and against damage that the GM deals by hand.

    R32: it does not hold against spells or magic weapons.
    """
    gives_way = ("!magic", *([f"!{proofing.unless}"] if proofing.unless else ()))
    modifier = Modifier(
        on="taken",
        how="half" if proofing.how == "resistance" else "none",
        when=when("|".join(proofing.types), "weapon|!hostile", *gives_way),
    )
    types = [Phrase(f"damage_type.{kind}") for kind in proofing.types]
    blows = Phrase(f"bestiary.not_{proofing.unless or 'magical'}", {"types": types})
    name = _in_both_languages(Phrase(f"bestiary.{proofing.how}_to", {"blows": blows}))
    return Trait(id=f"nonmagical-{proofing.how}", own=Feature(name=name, modifiers=(modifier,)))


def _in_both_languages(said: Atom) -> Text:
    return Text(Voice(CATALOGUE, "ja", True)(said), Voice(CATALOGUE, "en", True)(said))


def brought_spell(key: str, spell: Spell) -> KnownSpell:
    """Return a pack's spell as a creature holds it: whole, and not by an id of the SRD's."""
    tags = tuple(dict.fromkeys((*spell.tags, "spell")))
    return KnownSpell(id=key, own=Power(**shared_fields(spell, id=key, tags=tags)))


def spell_for(name: str, brought: Mapping[str, Spell]) -> KnownSpell | None:
    """Return the spell of a name or an id: one that a pack has brought, or else the SRD's."""
    listed = spell_named(name)
    if key := index_of(brought).get(bare(name)) or (listed and listed.key in brought and listed.key):
        return brought_spell(key, brought[key])
    return KnownSpell(id=listed.key) if listed else None


def as_cast(spell: KnownSpell, listed: ListedSpell, usual: Casting, *, has_slots: bool) -> KnownSpell:
    """Return a spell with a monster's figures and its way of paying."""
    casting = listed.casting or usual
    attack = casting.dc - 8 if casting.attack is None and casting.dc else casting.attack
    slotless = bool(listed.at_will or listed.uses or not has_slots)
    return replace(
        spell,
        ability=casting.ability,
        attack=attack,
        dc=8 + attack if casting.dc is None and attack is not None else casting.dc,
        caster_level=casting.level,
        slotless=slotless,
        resource=f"spell-{spell.id}" if listed.uses else None,
        cast_at=listed.cast_at if slotless else None,
        no_ritual=slotless,
    )
