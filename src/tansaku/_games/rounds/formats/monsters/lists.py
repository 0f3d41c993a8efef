"""Reads 5e-database's monsters as stat blocks. The built-in list is read in the same way."""

import re
from contextlib import suppress
from fractions import Fraction
from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from tansaku._formats.files.json_files import without_nulls
from tansaku._formats.text import excerpt, one_line
from tansaku._games.rounds.content.listed_powers import SIZES
from tansaku._games.rounds.content.listed_traits import ListedTrait, Proofing
from tansaku._games.rounds.content.srd.features import features
from tansaku._games.rounds.content.stat_blocks import (
    MOST_POWERS,
    XP_BY_RATING,
    Movement,
    StatBlock,
    creature_of,
)
from tansaku._games.rounds.content.terms import (
    ABILITIES,
    CREATURE_TYPES,
    DAMAGE_TYPES,
    SKILLS,
    DamageType,
    Manoeuvre,
    Sense,
)
from tansaku._games.rounds.formats.monsters import actions, traits
from tansaku._games.rounds.formats.monsters.actions import Gathering
from tansaku._games.rounds.formats.monsters.prose import CONDITIONS
from tansaku._games.rounds.formats.monsters.records import Feature, MonsterRecord
from tansaku._games.rounds.formats.monsters.routines import read_multiattack
from tansaku._games.rounds.formats.monsters.spellcasting import Magic, is_spellcasting, read_spellcasting
from tansaku._games.rounds.rules import repertoire
from tansaku._games.rounds.rules.creatures import ArmourKind
from tansaku._games.rounds.rules.possessions import EVERY_POWER
from tansaku._wording import Unreadable, fold

_ORDINARY_WEAPONS = re.compile(
    r"(.+) from non-?magical (?:weapons|attacks)"
    r"(?: (?:that aren.t|not made (?:with|of)|that are not) (silver|adamantine)[\w ]*)?( .*)?"
)
_EXTRAS = ("xp", "armor", "bonus_actions", "dc", "spellcasting", "cost")
_ARMOURS: dict[ArmourKind, str] = {
    "medium": "hide|chain-shirt|scale|breastplate|half-plate",
    "heavy": "ring-mail|chain-mail|splint|plate",
    "light": "padded|leather",
}


def read_record(document: object, file: str, number: int) -> MonsterRecord:
    with suppress(msgspec.ValidationError):
        return msgspec.convert(without_nulls(document), MonsterRecord, strict=False)
    try:
        return msgspec.convert(_without_extras(without_nulls(document)), MonsterRecord, strict=False)
    except msgspec.ValidationError as error:
        name = document.get("name") if isinstance(document, dict) else None
        shown = excerpt(name) if isinstance(name, str) else "?"
        raise Unreadable(
            "monster_list.bad_entry", file=file, number=number, name=shown, cause=str(error)
        ) from None


def _without_extras(value: object, depth: int = 2) -> object:
    """Return a monster less the fields that it can do without, for a list that has them in its own way."""
    if isinstance(value, list):
        return [_without_extras(one, depth) if isinstance(one, dict) else one for one in value]
    if not isinstance(value, dict) or not depth:
        return value
    return {key: _without_extras(inner, depth - 1) for key, inner in value.items() if key not in _EXTRAS}


def stat_block(record: MonsterRecord) -> StatBlock:
    """Return a monster of a GM's list, with what was not read in its notes."""
    notes: list[str] = []
    block = read_block(record, gathering := Gathering(), notes)
    return without_prompts(replace(block, notes=[*(one.note for one in gathering.remainders), *notes]))


def without_prompts(block: StatBlock) -> StatBlock:
    """Turn off what would bring a prompt, so that a script which was written for a list meets no new one."""
    asks = any(one.triggers and not one.automatic for one in repertoire.powers(creature_of(block)))
    return replace(block, orders={EVERY_POWER: "never"}) if asks else block


def read_block(record: MonsterRecord, gathering: Gathering, notes: list[str]) -> StatBlock:
    """Return a monster's figures. Abilities that are not read go in `gathering`, and the rest in `notes`."""
    scores = (record.strength, record.dexterity, record.constitution, record.intelligence, record.wisdom)
    bonuses = {one.proficiency.index.replace("-", "_"): one.value for one in record.proficiencies}
    immune = [one.index for one in record.condition_immunities]
    passive = str(record.senses.get("passive_perception", ""))
    usual = 10 + bonuses.get("skill_perception", (record.wisdom - 10) // 2)
    senses, kind, rating = _senses(record, notes), record.type.lower(), _challenge(record.challenge_rating)
    _note(notes, "Condition Immunities", [name for name in immune if name not in CONDITIONS])
    size = next((size for size in SIZES if size == fold(record.size)), None)
    _note(notes, "Size", [] if size else [record.size])
    worn = [] if isinstance(record.armor_class, int) else [one.index for one in record.armor_class[0].armor]
    nonmagical: list[Proofing] = []
    return StatBlock(
        name=one_line(record.name),
        type=next((one for one in CREATURE_TYPES if one in kind), None),
        cr=rating,
        xp=None if record.xp == XP_BY_RATING.get(rating or "") else record.xp,
        ac=_armour(record, notes),
        armour=next((one for one, names in _ARMOURS.items() if re.search(names, " ".join(worn))), "none"),
        hp=record.hit_points,
        size=size or "medium",
        swarm=kind.startswith("swarm"),
        **_speeds(record, notes),
        senses=senses,
        abilities=dict(zip(ABILITIES, (*scores, record.charisma), strict=True)),
        skills={skill: bonuses[key] for skill in SKILLS if (key := f"skill_{skill}") in bonuses},
        saves={name: bonuses[key] for name in ABILITIES if (key := f"saving_throw_{name}") in bonuses},
        passives={"perception": int(passive)}
        if re.fullmatch(r"\d\d?", passive) and int(passive) != usual
        else {},
        **_abilities(record, gathering, has_shield="shield" in worn),
        resistances=_damage_types(record.damage_resistances, "Resistances", notes, nonmagical),
        vulnerabilities=_damage_types(record.damage_vulnerabilities, "Vulnerabilities", notes, nonmagical),
        immunities=_damage_types(record.damage_immunities, "Immunities", notes, nonmagical),
        nonmagical=nonmagical,
        condition_immunities=list(dict.fromkeys(CONDITIONS[name] for name in immune if name in CONDITIONS)),
    )


def _abilities(record: MonsterRecord, gathering: Gathering, *, has_shield: bool) -> dict[str, Any]:
    """Return the fields for all that a monster does."""
    magic, rating = Magic(), _challenge(record.challenge_rating) or ""
    level = min(max(int(rating), 1), 30) if re.fullmatch("[0-9]+", rating) else 1
    for feature in (*record.special_abilities, *record.actions, *record.bonus_actions, *record.reactions):
        if is_spellcasting(feature) and not read_spellcasting(magic, feature, level):
            gathering.leave(feature, "partly automatic" if magic.spells else "")
    multiattacks = [one for one in record.actions if actions.stem(one.name) == "multiattack"]
    versatile = actions.read_actions(
        gathering, [one for one in record.actions if one not in multiattacks and not is_spellcasting(one)]
    )
    routines = [routine for one in multiattacks for routine in read_multiattack(gathering, one, record)]
    for power, dice in [] if has_shield else versatile:
        named = gathering.start(f"{power.name} ({actions.TWO_HANDS})")
        if gathering.keep(replace(power, name=named.name, id=named.id, damage=dice, range=None)):
            swapped = [[named.key if key == power.key else key for key in one] for one in routines]
            routines += [routine for routine in swapped if routine not in routines]
    found = _traits(record, gathering)
    actions.read_legendary(gathering, record.legendary_actions)
    return found | {
        "powers": gathering.powers,
        "multiattack": routines,
        "legendary_actions": record.legendary_count,
        "spells": magic.spells,
        "casting": magic.casting if magic.spells else Magic().casting,
        "slots": magic.slots,
    }


def _traits(record: MonsterRecord, gathering: Gathering) -> dict[str, Any]:
    quick: list[Manoeuvre] = []
    listed: list[str | ListedTrait] = []
    sneak_attack, speed = None, _speeds(record, [])["speed"]
    groups = {"": record.special_abilities, "bonus": record.bonus_actions, "reaction": record.reactions}
    for kind, trait in ((kind, one) for kind, group in groups.items() for one in group):
        if is_spellcasting(trait) or actions.read_death_burst(gathering, trait):
            continue
        if named := traits.quick_actions(trait, is_bonus=kind == "bonus"):
            quick += named
            listed += traits.read_trait(gathering, trait, speed)
        elif dice := traits.sneak_attack_dice(trait):
            sneak_attack = dice
        elif (read := traits.read_trait(gathering, trait, speed)) or kind != "bonus":
            listed += _kept(read, trait, kind, gathering)
        else:
            actions.read_actions(gathering, [trait], "bonus")
    return {"quick": quick, "traits": listed[:MOST_POWERS], "sneak_attack": sneak_attack}


def _kept(
    read: list[str | ListedTrait], trait: Feature, kind: str, gathering: Gathering
) -> list[str | ListedTrait]:
    """Return the features to keep. A GM's list has its own words shown for what they do not run."""
    feature = features()[str(getattr(read[0], "name", read[0]))] if read else None
    if feature and gathering.skeletons:
        return read
    runs = bool(feature and (feature.modifiers or feature.powers))
    if not (feature and runs) or feature.by_hand:
        gathering.leave(trait, ", ".join(filter(None, (kind, "partly automatic" if runs else ""))))
    return read if runs else []


def _senses(record: MonsterRecord, notes: list[str]) -> dict[Sense, int]:
    given = {sense: str(reach) for sense, reach in record.senses.items() if sense != "passive_perception"}
    feet = {sense: re.match(r"\d{1,4}", given.get(sense, "")) for sense in get_args(Sense)}
    plain = [sense for sense, found in feet.items() if found and re.fullmatch(r"\d+( ?ft\.?)?", given[sense])]
    _note(notes, "Senses", [f"{sense} {reach}" for sense, reach in given.items() if sense not in plain])
    return {sense: int(found[0]) for sense, found in feet.items() if found}


def _note(notes: list[str], heading: str, items: list[str]) -> None:
    if items:
        notes.append(one_line(f"{heading}: {'; '.join(items)}"))


def _challenge(rating: float | str | None) -> str | None:
    if isinstance(rating, str) and re.fullmatch(r"[0-9]{1,2}(\.[0-9]{1,6})?", rating):
        rating = float(rating)
    if isinstance(rating, float) and 0 <= rating < 100:
        return str(Fraction(rating).limit_denominator(8))
    return None if rating is None else excerpt(str(rating))


def _armour(record: MonsterRecord, notes: list[str]) -> int:
    """Return the first AC, which is the usual one. Others need a spell, a shield or a posture."""
    if isinstance(record.armor_class, int):
        return record.armor_class
    usual, *others = record.armor_class
    _note(notes, "Other AC", [f"{other.value} ({other.type})" for other in others])
    return usual.value


def _speeds(record: MonsterRecord, notes: list[str]) -> dict[str, Any]:
    """Return its speeds. Play has the faster of walking and flying, or with neither, the fastest."""
    found = {way: re.match(r"\d{1,3}", str(speed)) for way, speed in record.speed.items()}
    feet = {way: int(number[0]) for way, number in found.items() if number}
    if set(record.speed) - {"walk"} or len(feet) < len(record.speed):
        _note(
            notes,
            "Speed",
            [way if speed is True else f"{way} {speed}" for way, speed in record.speed.items()],
        )
    speed = max(feet.get("walk", 0), feet.get("fly", 0)) or max(feet.values(), default=30)
    ways = {way: feet[way] for way in get_args(Movement) if way in feet}
    return {"speed": speed, "speeds": ways if set(ways) - {"walk"} else {}}


def _damage_types(
    listed: list[str], heading: str, notes: list[str], nonmagical: list[Proofing]
) -> list[DamageType]:
    """Return the types of damage that a list names, and gather those that hold only against some weapons."""
    entries, unread = [text.strip().lower() for text in listed], []
    for text in (text for text in entries if text not in DAMAGE_TYPES):
        found = None if heading == "Vulnerabilities" else _ORDINARY_WEAPONS.fullmatch(text)
        if found and (types := tuple(kind for kind in DAMAGE_TYPES if kind in found[1])):
            proofing = Proofing(how="immunity" if heading == "Immunities" else "resistance", types=types)
            metal = found[2] and ("silvered" if found[2] == "silver" else "adamantine")
            nonmagical.append(replace(proofing, unless=metal))
        unread += [] if found and not found[3] else [text]
    _note(notes, heading, unread)
    return [kind for kind in DAMAGE_TYPES if kind in entries]
