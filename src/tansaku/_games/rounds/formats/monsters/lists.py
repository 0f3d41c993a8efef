"""Reads 5e-database's monsters as stat blocks."""

import re
from fractions import Fraction

import msgspec

from tansaku._dice import Dice
from tansaku._formats.files.json_files import without_nulls
from tansaku._formats.text import excerpt, one_line
from tansaku._games.rounds.content.stat_blocks import SIZES, StatBlock
from tansaku._games.rounds.content.terms import ABILITIES, DAMAGE_TYPES, SKILLS, DamageType, Manoeuvre
from tansaku._games.rounds.formats.monsters.actions import note_of, read_actions
from tansaku._games.rounds.formats.monsters.prose import AMOUNT, CONDITIONS, amount
from tansaku._games.rounds.formats.monsters.records import MonsterRecord
from tansaku._wording import Unreadable

_MANOEUVRES: dict[str, Manoeuvre] = {"Dash": "dash", "Disengage": "disengage", "Hide": "sneak"}
_QUICK = re.compile(
    r"(?:On each of its turns, )?the [\w ]+ can (?:use a bonus action to take the ([\w, ]+) action"
    r"|take the ([\w, ]+) action as a bonus action on each of its turns)\.",
    re.IGNORECASE,
)
_ORDINARY_WEAPONS = re.compile(r"(.+) from nonmagical .+")


def read_record(document: object, file: str, number: int) -> MonsterRecord:
    try:
        return msgspec.convert(without_nulls(document), MonsterRecord, strict=False)
    except msgspec.ValidationError as error:
        name = document.get("name") if isinstance(document, dict) else None
        shown = excerpt(name) if isinstance(name, str) else "?"
        raise Unreadable(
            "monster_list.bad_entry", file=file, number=number, name=shown, cause=str(error)
        ) from None


def stat_block(record: MonsterRecord) -> StatBlock:
    notes: list[str] = []
    powers, multiattack = read_actions(record, notes)
    quick, sneak_attack = _traits(record, notes)
    notes += [note_of(reaction, "reaction") for reaction in record.reactions]
    notes += [note_of(action, "legendary") for action in record.legendary_actions]
    scores = (record.strength, record.dexterity, record.constitution, record.intelligence, record.wisdom)
    bonuses = {one.proficiency.index.replace("-", "_"): one.value for one in record.proficiencies}
    immune = [one.index for one in record.condition_immunities]
    senses = dict(record.senses)
    passive = str(senses.pop("passive_perception", ""))
    usual = 10 + bonuses.get("skill_perception", (record.wisdom - 10) // 2)
    _note(notes, "Senses", [f"{sense} {reach}" for sense, reach in senses.items()])
    _note(notes, "Condition Immunities", [name for name in immune if name not in CONDITIONS])
    size = next((size for size in SIZES if size == record.size.lower()), None)
    _note(notes, "Size", [] if size else [record.size])
    return StatBlock(
        name=one_line(record.name),
        cr=_challenge(record.challenge_rating),
        ac=_armour(record, notes),
        hp=record.hit_points,
        size=size or "medium",
        swarm=record.type.lower().startswith("swarm"),
        speed=_speed(record, notes),
        abilities=dict(zip(ABILITIES, (*scores, record.charisma), strict=True)),
        skills={skill: bonuses[key] for skill in SKILLS if (key := f"skill_{skill}") in bonuses},
        saves={name: bonuses[key] for name in ABILITIES if (key := f"saving_throw_{name}") in bonuses},
        passives={"perception": int(passive)}
        if re.fullmatch(r"\d\d?", passive) and int(passive) != usual
        else {},
        powers=powers,
        multiattack=multiattack,
        sneak_attack=sneak_attack,
        quick=quick,
        resistances=_damage_types(record.damage_resistances, "Resistances", notes),
        vulnerabilities=_damage_types(record.damage_vulnerabilities, "Vulnerabilities", notes),
        immunities=_damage_types(record.damage_immunities, "Immunities", notes),
        condition_immunities=[CONDITIONS[name] for name in immune if name in CONDITIONS],
        notes=notes,
    )


def _note(notes: list[str], heading: str, items: list[str]) -> None:
    if items:
        notes.append(one_line(f"{heading}: {'; '.join(items)}"))


def _challenge(rating: float | str | None) -> str | None:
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


def _speed(record: MonsterRecord, notes: list[str]) -> int:
    """Return the faster of walking and flying. One that can do neither is taken to be in its element."""
    found = {way: re.match(r"\d{1,3}", str(speed)) for way, speed in record.speed.items()}
    feet = {way: int(number[0]) for way, number in found.items() if number}
    if set(record.speed) - {"walk"} or len(feet) < len(record.speed):
        _note(
            notes,
            "Speed",
            [way if speed is True else f"{way} {speed}" for way, speed in record.speed.items()],
        )
    return max(feet.get("walk", 0), feet.get("fly", 0)) or max(feet.values(), default=30)


def _damage_types(listed: list[str], heading: str, notes: list[str]) -> list[DamageType]:
    """Return the types of damage that a list names.

    No weapon here is magical, so what holds against ordinary ones always holds.
    """
    entries = [text.strip().lower() for text in listed]
    sentences = [text for text in entries if text not in DAMAGE_TYPES]
    _note(notes, heading, sentences)
    for found in filter(None, map(_ORDINARY_WEAPONS.fullmatch, sentences)):
        entries += re.findall(r"\w+", found[1])
    return [kind for kind in DAMAGE_TYPES if kind in entries]


def _traits(record: MonsterRecord, notes: list[str]) -> tuple[list[Manoeuvre], Dice | None]:
    quick: list[Manoeuvre] = []
    sneak_attack = None
    for trait in record.special_abilities:
        said = _QUICK.fullmatch(trait.desc.strip())
        if said and (named := [one for word, one in _MANOEUVRES.items() if word in (said[1] or said[2])]):
            quick += named
        elif trait.name.startswith("Sneak Attack") and (extra := re.search(f"extra {AMOUNT}", trait.desc)):
            sneak_attack = amount(extra)
        else:
            notes.append(note_of(trait))
    return quick, sneak_attack
