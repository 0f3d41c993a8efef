"""A kind of monster as a pack or a monster list gives it, and the creature that is made from it."""

from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._engine.codec import clone
from tansaku._engine.packs import Fault, Keys
from tansaku._games.rounds.abilities.written import WrittenPower, power_of
from tansaku._games.rounds.content.terms import (
    FEET_A_SQUARE,
    SKILLS,
    Ability,
    ConditionName,
    CreatureType,
    DamageType,
    Manoeuvre,
)
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.possessions import Resource, sneak_attack
from tansaku._wording import Name, fold, phrase, spellings

MOST_POWERS = 40
MOST_ATTACKS = 12

Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
SIZES: tuple[Size, ...] = get_args(Size)
_SQUARES = dict(zip(SIZES, (1, 1, 1, 2, 3, 4), strict=True))

Armour = Annotated[int, Meta(ge=0, le=99)]
HitPoints = Annotated[int, Meta(ge=1, le=99_999)]
Feet = Annotated[int, Meta(ge=0, le=9_999)]
Score = Annotated[int, Meta(ge=1, le=30)]
Modifier = Annotated[int, Meta(ge=-99, le=99)]
Count = Annotated[int, Meta(ge=1, le=99)]
Routine = Annotated[list[str], Meta(min_length=1, max_length=MOST_ATTACKS)]


class ListedPower(WrittenPower, frozen=True, kw_only=True):
    """Describes a power with its own limit. Those that name one `resource` share it."""

    reach: Feet = 0  # with no range either, 5 ft
    range: tuple[Feet, Feet] | None = None
    targets: Count = 1
    uses: Count | None = None
    back_on: Literal["short", "long"] = "long"
    recharge: Annotated[int, Meta(ge=2, le=6)] | None = None


class StatBlock(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    name: Name
    type: CreatureType | None = None
    cr: str | None = None
    ac: Armour
    hp: HitPoints
    size: Size = "medium"
    swarm: bool = False
    speed: Feet = 30
    abilities: dict[Ability, Score] = {}
    initiative: Modifier | None = None  # the Dexterity modifier, unless it is given
    skills: dict[str, Modifier] = {}
    saves: dict[Ability, Modifier] = {}
    passives: dict[Literal["perception", "stealth"], Modifier] = {}
    powers: Annotated[list[ListedPower], Meta(max_length=MOST_POWERS)] = []
    attacks: Annotated[int, Meta(ge=1, le=MOST_ATTACKS)] = 1
    multiattack: list[Routine] = []
    sneak_attack: Dice | None = None
    quick: list[Manoeuvre] = []
    resistances: list[DamageType] = []
    vulnerabilities: list[DamageType] = []
    immunities: list[DamageType] = []
    condition_immunities: list[ConditionName] = []
    notes: list[str] = []  # what the rules here cannot hold, for the GM to run by hand


def creature_of(block: StatBlock) -> Creature:
    shared = {field: getattr(block, field) for field in block.__struct_fields__}
    for field in ("size", "initiative", "powers", "multiattack", "notes", "sneak_attack"):
        del shared[field]
    creature = Creature(id="", max_hp=block.hp, size=_SQUARES[block.size], **shared)
    creature.initiative = creature.modifier("dex") if block.initiative is None else block.initiative
    for listed in block.powers:
        reach = listed.reach or (0 if listed.range else FEET_A_SQUARE)
        power = replace(power_of(listed), weapon=listed.weapon and listed.attack is not None, reach=reach)
        if listed.uses or listed.recharge:
            key, most = listed.resource or power.key, listed.uses or 1
            back_on = "short" if listed.recharge else listed.back_on
            power = replace(power, resource=key)
            creature.resources[key] = Resource(
                left=most, most=most, back_on=back_on, recharge=listed.recharge
            )
        creature.powers.append(power)
    if block.sneak_attack:
        creature.traits += (sneak_attack(block.sneak_attack),)
    keys = _attack_keys(block)
    routines = [[keys[fold(name)] for name in routine] for routine in block.multiattack]
    return clone(replace(creature, multiattack=routines))  # play must never change the content


def _attack_keys(block: StatBlock) -> dict[str, str]:
    attacks = [power for power in block.powers if power.attack is not None and power.action == "action"]
    return {fold(name): power.key for power in attacks for name in spellings(power.name)}


def block_faults(block: StatBlock, keys: Keys = ()) -> Iterator[Fault]:
    for name in (block.name, *(power.name for power in block.powers)):
        if not all(map(fold, spellings(name))):
            yield Fault(keys, phrase("pack_fault.blank"))
    for skill in sorted(block.skills.keys() - set(SKILLS)):
        cause = phrase("pack_fault.not_one_of", value=skill, known=list(SKILLS))
        yield Fault((*keys, "skills", skill), cause, skill, SKILLS)
    known = _attack_keys(block)
    for name in dict.fromkeys(name for routine in block.multiattack for name in routine):
        if fold(name) not in known:
            cause = phrase("pack_fault.unknown_id", section="powers", name=name)
            yield Fault((*keys, "multiattack"), cause, name, known)
    limited = {power.resource or power.key for power in block.powers if power.uses or power.recharge}
    seen: set[str] = set()
    for index, power in enumerate(block.powers):
        at, names = (*keys, "powers", index), set(map(fold, spellings(power.name)))
        if names & seen:
            yield Fault(at, phrase("pack_fault.power_twice", name=power.name))
        seen |= names
        if not (power.damage or power.poison or power.condition or power.heal or power.temp_hp):
            yield Fault(at, phrase("pack_fault.idle_power"))
        if power.resource is not None and power.resource not in limited:
            yield Fault((*at, "resource"), phrase("pack_fault.no_uses", name=power.resource))
