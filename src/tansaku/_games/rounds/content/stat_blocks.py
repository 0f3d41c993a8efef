"""A kind of monster as a pack or a monster list gives it, and the creature that is made from it."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._engine.codec import clone
from tansaku._engine.packs import Fault, Keys
from tansaku._games.rounds.abilities.features import Spell
from tansaku._games.rounds.abilities.formulas import FIXED_NAMES
from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.content.interning import interned
from tansaku._games.rounds.content.listed_powers import SQUARES, Count, Feet, ListedPower, Size, playable
from tansaku._games.rounds.content.listed_traits import (
    FOLLOWING,
    OPENING,
    Casting,
    ListedSpell,
    ListedTrait,
    Proofing,
    as_cast,
    asks_for,
    feature_id,
    numbers_for,
    proofed,
    spell_for,
    trait_of,
)
from tansaku._games.rounds.content.srd.features import features
from tansaku._games.rounds.content.srd.spells import spells
from tansaku._games.rounds.content.terms import (
    ABILITIES,
    HIGHEST_SLOT,
    SKILLS,
    Ability,
    ConditionName,
    CreatureType,
    DamageType,
    Manoeuvre,
    Sense,
)
from tansaku._games.rounds.rules.creatures import ArmourKind, Creature
from tansaku._games.rounds.rules.possessions import LEGENDARY, Order, Resource, Slots, Trait, sneak_attack
from tansaku._games.rounds.rules.repertoire import values_of
from tansaku._wording import Name, Text, fold, phrase, spellings

MOST_POWERS = 40
MOST_ATTACKS = 12

Armour = Annotated[int, Meta(ge=0, le=99)]
HitPoints = Annotated[int, Meta(ge=1, le=99_999)]
Score = Annotated[int, Meta(ge=1, le=30)]
Modifier = Annotated[int, Meta(ge=-99, le=99)]
Experience = Annotated[int, Meta(ge=0, le=999_999)]
Routine = Annotated[list[str], Meta(min_length=1, max_length=MOST_ATTACKS)]
Movement = Literal["walk", "fly", "swim", "climb", "burrow"]

_NO_SPELLS: Mapping[str, Spell] = MappingProxyType({})
_LEGENDARY_ACTIONS = Text("伝説的アクション", "Legendary actions")
_XP = (
    *(10, 200, 450, 700, 1_100, 1_800, 2_300, 2_900, 3_900, 5_000, 5_900, 7_200, 8_400, 10_000, 11_500),
    *(13_000, 15_000, 18_000, 20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000, 75_000, 90_000),
    *(105_000, 120_000, 135_000, 155_000),
)
XP_BY_RATING = {"1/8": 25, "1/4": 50, "1/2": 100} | {str(rating): xp for rating, xp in enumerate(_XP)}
_AS_THEY_ARE = (
    *("name", "type", "cr", "ac", "armour", "hp", "swarm", "speed", "senses", "abilities", "skills", "saves"),
    *("passives", "attacks", "quick", "resistances", "vulnerabilities", "immunities", "condition_immunities"),
    "orders",
)


class StatBlock(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    name: Name
    also: list[str] = []  # more spellings
    type: CreatureType | None = None
    cr: str | None = None
    xp: Experience | None = None  # if not that of its challenge rating
    ac: Armour
    armour: ArmourKind = "none"
    hp: HitPoints
    size: Size = "medium"
    swarm: bool = False
    speed: Feet = 30
    speeds: dict[Movement, Feet] = {}  # for the GM to read; play has the one `speed`
    senses: dict[Sense, Feet] = {}
    abilities: dict[Ability, Score] = {}
    initiative: Modifier | None = None  # the Dexterity modifier, unless it is given
    skills: dict[str, Modifier] = {}
    saves: dict[Ability, Modifier] = {}
    passives: dict[Literal["perception", "stealth"], Modifier] = {}
    powers: Annotated[list[ListedPower], Meta(max_length=MOST_POWERS)] = []
    attacks: Annotated[int, Meta(ge=1, le=MOST_ATTACKS)] = 1
    multiattack: list[Routine] = []
    legendary_actions: Count = 3  # a round, if any of its powers is one
    traits: Annotated[list[str | ListedTrait], Meta(max_length=MOST_POWERS)] = []
    spells: list[str | ListedSpell] = []
    casting: Casting = Casting()
    slots: Annotated[list[Annotated[int, Meta(ge=0, le=99)]], Meta(max_length=HIGHEST_SLOT)] = []  # by level
    sneak_attack: Dice | None = None
    quick: list[Manoeuvre] = []
    resistances: list[DamageType] = []
    vulnerabilities: list[DamageType] = []
    immunities: list[DamageType] = []
    nonmagical: list[Proofing] = []
    condition_immunities: list[ConditionName] = []
    orders: dict[str, Order] = {}  # the standing orders that it comes with
    notes: list[Name] = []  # what the rules here cannot hold, for the GM to run by hand

    @property
    def listed_traits(self) -> list[ListedTrait]:
        return [ListedTrait(name=one) if isinstance(one, str) else one for one in self.traits]

    @property
    def listed_spells(self) -> list[ListedSpell]:
        return [ListedSpell(name=one) if isinstance(one, str) else one for one in self.spells]


def creature_of(block: StatBlock, brought: Mapping[str, Spell] = _NO_SPELLS) -> Creature:
    """Return a new creature. `brought` are the table's own spells, which the block may name."""
    shared = {field: getattr(block, field) for field in _AS_THEY_ARE}
    creature = Creature(id="", max_hp=block.hp, size=SQUARES[block.size], **shared)
    creature.initiative = creature.modifier("dex") if block.initiative is None else block.initiative
    creature.xp = XP_BY_RATING.get(block.cr or "", 0) if block.xp is None else block.xp
    _give_powers(creature, block)
    _give_traits(creature, block)
    _give_spells(creature, block, brought)
    return clone(creature)  # play must never change the content


def _by_spelling(block: StatBlock) -> dict[str, ListedPower]:
    """Return the powers that take an action, which others may name."""
    actions = [power for power in block.powers if power.action == "action" and not power.repeats]
    return {fold(name): power for power in actions for name in (power.key, *spellings(power.name))}


def _give_powers(creature: Creature, block: StatBlock) -> None:
    named = _by_spelling(block)
    for listed in block.powers:
        power = playable(listed, named[fold(listed.repeats)] if listed.repeats else None)
        creature.powers.append(power)
        if power.action == "legendary":
            most = block.legendary_actions
            creature.resources[LEGENDARY] = Resource(
                left=most, most=most, back_on="turn", name=_LEGENDARY_ACTIONS
            )
        elif power.resource and (listed.uses or listed.recharge):
            creature.resources[power.resource] = Resource(
                left=listed.uses or 1,
                most=listed.uses or 1,
                back_on="short" if listed.recharge else listed.back_on,
                recharge=listed.recharge,
                name=listed.resource_name or (listed.name if listed.id and not listed.resource else None),
            )
    creature.multiattack = [[named[fold(name)].key for name in routine] for routine in block.multiattack]


def _give_traits(creature: Creature, block: StatBlock) -> None:
    traits, named = [], _by_spelling(block)
    for listed in block.listed_traits:
        traits.append(trait := trait_of(listed))
        _give_allowances(creature, trait)
        for tag, name in ((OPENING, listed.attack), (FOLLOWING, listed.follow_up)):
            if asks_for(trait.feature, tag):
                key = named[fold(name)].key if name else None
                creature.powers = [_tagged(power, tag, key) for power in creature.powers]
    sneaking = [sneak_attack(block.sneak_attack)] if block.sneak_attack else []
    creature.traits = interned((*traits, *sneaking, *map(proofed, block.nonmagical)))


def _tagged(power: Power, tag: str, key: str | None) -> Power:
    fits = power.key == key if key else power.weapon and power.reach > 0
    return replace(power, tags=(*power.tags, tag)) if fits else power


def _give_allowances(creature: Creature, trait: Trait) -> None:
    values = values_of(creature, trait)

    def number(name: str) -> int:
        return creature.modifier(name) if name in ABILITIES else name in FIXED_NAMES and getattr(values, name)

    for one in trait.feature.allowances:
        most, name = max(one.most.number(number), 1), one.name or trait.feature.name
        creature.resources[one.id] = Resource(
            left=most, most=most, back_on=one.back_on, recharge=one.recharge, name=name
        )


def _give_spells(creature: Creature, block: StatBlock, brought: Mapping[str, Spell]) -> None:
    creature.slots = [Slots(level=level, left=n, most=n) for level, n in enumerate(block.slots, 1) if n]
    for listed in block.listed_spells:
        if not (spell := spell_for(listed.name, brought)):
            continue
        known = as_cast(spell, listed, block.casting, has_slots=bool(creature.slots))
        creature.spells += (known,)
        if known.resource and listed.uses:
            uses = Resource(left=listed.uses, most=listed.uses, name=known.spell.name)
            creature.resources[known.resource] = uses


def block_faults(
    block: StatBlock, keys: Keys = (), brought: Mapping[str, Spell] = _NO_SPELLS
) -> Iterator[Fault]:
    for name in (block.name, *(power.name for power in block.powers)):
        if not all(map(fold, spellings(name))):
            yield Fault(keys, phrase("pack_fault.blank"))
    for skill in sorted(block.skills.keys() - set(SKILLS)):
        cause = phrase("pack_fault.not_one_of", value=skill, known=list(SKILLS))
        yield Fault((*keys, "skills", skill), cause, skill, SKILLS)
    for name in dict.fromkeys(name for routine in block.multiattack for name in routine):
        yield from _unknown_power(block, name, (*keys, "multiattack"))
    yield from _power_faults(block, keys)
    yield from _trait_faults(block, keys)
    for index, spell in enumerate(block.listed_spells):
        if not spell_for(spell.name, brought):
            cause = phrase("monster_list.no_such_spell", name=spell.name)
            known = [name for one in (*spells().values(), *brought.values()) for name in spellings(one.name)]
            yield Fault((*keys, "spells", index), cause, spell.name, known)


def _unknown_power(block: StatBlock, name: str | None, keys: Keys) -> Iterator[Fault]:
    if name is not None and fold(name) not in (known := _by_spelling(block)):
        yield Fault(keys, phrase("pack_fault.unknown_id", section="powers", name=name), name, known)


def _power_faults(block: StatBlock, keys: Keys) -> Iterator[Fault]:
    limited = {power.resource or power.key for power in block.powers if power.uses or power.recharge}
    seen: set[str] = set()
    for index, power in enumerate(block.powers):
        at, names = (*keys, "powers", index), set(map(fold, (power.key, *spellings(power.name))))
        if names & seen:
            yield Fault(at, phrase("pack_fault.power_twice", name=power.name))
        seen |= names
        if not power.does_something:
            yield Fault(at, phrase("pack_fault.idle_power"))
        if power.resource is not None and power.resource not in limited:
            yield Fault((*at, "resource"), phrase("pack_fault.no_uses", name=power.resource))
        yield from _unknown_power(block, power.repeats, (*at, "repeats"))
        needs = {
            "save": (power.only or power.immune_after) and not power.save,
            "damage": (power.bloodied_damage or power.drains) and not power.damage,
            "area": power.zone and not power.area,
            "triggers": power.automatic and not power.triggers,
        }
        if lacking := [key for key, lacks in needs.items() if lacks]:
            yield Fault(at, phrase("pack_fault.missing", keys=lacking))


def _trait_faults(block: StatBlock, keys: Keys) -> Iterator[Fault]:
    for index, trait in enumerate(block.listed_traits):
        at = (*keys, "traits", index)
        for name in (trait.attack, trait.follow_up):
            yield from _unknown_power(block, name, at)
        if trait.modifiers:
            continue
        if not (key := feature_id(trait.name)):
            known = [name for one in features().values() for name in spellings(one.name)]
            cause = phrase("monster_list.no_such_trait", name=trait.name)
            yield Fault(at, cause, spellings(trait.name)[0], known)
        elif lacking := [number for number in numbers_for(key) if not getattr(trait, number)]:
            yield Fault(at, phrase("pack_fault.missing", keys=lacking))
