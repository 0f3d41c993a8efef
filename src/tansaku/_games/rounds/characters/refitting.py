"""Takes a character's own figures out of play, and puts new ones in without disturbing the play."""

from collections.abc import Iterator

from msgspec.structs import replace

from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.characters.naming import class_labels
from tansaku._games.rounds.content.srd.races import race_name
from tansaku._games.rounds.content.terms import ABILITIES
from tansaku._games.rounds.rules import figures
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.lasting import bodies, statuses
from tansaku._games.rounds.rules.state import Scene
from tansaku._wording import Atom, Name, Phrase, Value, phrase, spellings

# A beast's body puts these aside, and leaves the next as they are.
_OF_THE_BODY = (
    *("type", "ac", "speed", "senses", "armour", "shield", "noisy_armour", "abilities", "skills", "saves"),
    *("passives", "initiative", "powers", "traits", "attacks", "resistances", "vulnerabilities"),
    *("immunities", "condition_immunities"),
)
_OF_THE_MIND = ("level", "classes", "race", "spells", "quick")
_BLANK = "―"


def as_itself(hero: Creature) -> Creature:
    """Return a copy in its own body, with the maximum HP that it has when nothing lasts on it."""
    own = replace(hero)
    bodies.go_back(own)
    most = own.max_hp - own.max_hp_shift
    return replace(own, hp=min(own.hp, most), max_hp=most, max_hp_shift=0)


def rested(hero: Creature) -> Creature:
    """Return a copy with all of its uses, slots and Hit Dice."""
    return replace(
        hero,
        hit_dice=[replace(pool, left=pool.most) for pool in hero.hit_dice],
        slots=[replace(slots, left=slots.most) for slots in hero.slots],
        resources={key: replace(one, left=one.most) for key, one in hero.resources.items()},
    )


def refit(scene: Scene, hero: Creature, new: Creature) -> None:
    """Give a character new figures. Its wounds, what it has spent and all that lasts on it stay."""
    pace, old, body = figures.pace(hero), as_itself(hero), hero.own_body or hero
    if hero.own_body and old.traits and hero.traits[: len(old.traits)] == old.traits:
        hero.traits = (*new.traits, *hero.traits[len(old.traits) :])  # the beast has its features too
    for field in _OF_THE_BODY:
        setattr(body, field, getattr(new, field))
    for field in _OF_THE_MIND:
        setattr(hero, field, getattr(new, field))
    gain = new.max_hp - old.max_hp
    body.max_hp, body.hp = body.max_hp + gain, max(body.hp + gain, 1) if body.hp else 0

    spent = {pool.sides: pool.most - pool.left for pool in old.hit_dice}
    hero.hit_dice = [
        replace(pool, left=max(pool.most - spent.get(pool.sides, 0), 0)) for pool in new.hit_dice
    ]
    spent = {0 if one.pact else one.level: one.most - one.left for one in old.slots}
    hero.slots = [
        replace(one, left=max(one.most - spent.get(0 if one.pact else one.level, 0), 0)) for one in new.slots
    ]
    used = {key: one.most - one.left for key, one in old.resources.items()}
    of_the_beast = {key: one for key, one in hero.resources.items() if key not in old.resources}
    hero.resources = of_the_beast | {
        key: replace(one, left=max(one.most - used.get(key, 0), 0)) for key, one in new.resources.items()
    }
    statuses.fit_figures(scene, hero, pace)


def is_same_power(read: Power | None, power: Power) -> bool:
    """Tell whether a power came back from a sheet, which names it in one language and may add to its tags."""
    if not read or not set(read.tags) >= set(power.tags):
        return False
    return replace(read, name=power.name, tags=power.tags, id=power.id) == power


def differences(old: Creature, new: Creature) -> list[Atom]:
    """List in words how two versions of a character differ."""
    before, after = _figures(old), _figures(new)
    changed: list[Atom] = [
        phrase("growth.figure", field=label, before=was, after=now)
        for key, (label, _) in (before | after).items()
        if (was := before.get(key, (label, _BLANK))[1]) != (now := after.get(key, (label, _BLANK))[1])
    ]
    had, has = dict(_possessions(old)), dict(_possessions(new))
    parts = {
        "gains": [name for key, (name, _) in has.items() if key not in had],
        "loses": [name for key, (name, _) in had.items() if key not in has],
        "alters": [name for key, (name, one) in has.items() if key in had and one != had[key][1]],
    }
    return changed + [
        Phrase(f"growth.{verb}", {"names": list(dict.fromkeys(names))})
        for verb, names in parts.items()
        if names
    ]


def _figures(hero: Creature) -> dict[str, tuple[Atom, Value]]:
    """Return the figures that a sheet sets, each with its label."""
    shown: dict[str, Value] = {
        "classes": class_labels(hero.classes) or _BLANK,
        "race": race_name(hero.race) if hero.race else _BLANK,
        "ac": hero.ac,
        "speed": hero.speed,
        "initiative": f"{hero.initiative:+}",
        "attacks": hero.attacks,
        "darkvision": hero.senses.get("darkvision", 0),
        "armour": Phrase(f"rounds_armour.{hero.armour}"),
        "shield": phrase("rounds_word.yes" if hero.shield else "rounds_word.no"),
        "noisy_armour": phrase("rounds_word.yes" if hero.noisy_armour else "rounds_word.no"),
        "hit_dice": "+".join(f"{pool.most}d{pool.sides}" for pool in hero.hit_dice),
        "manoeuvres": [Phrase(f"rounds_word.{one}") for one in hero.quick] or _BLANK,
    }
    for field in ("resistances", "vulnerabilities", "immunities"):
        shown[field] = [Phrase(f"damage_type.{kind}") for kind in getattr(hero, field)] or _BLANK
    found: dict[str, tuple[Atom, Value]] = {
        "level": (phrase("sheet_column.level"), hero.level),
        "hp": (phrase("sheet_column.max_hp"), hero.max_hp),
        **{key: (Phrase(f"rounds_column.{key}"), value) for key, value in shown.items()},
    }
    for ability in ABILITIES:
        name = Phrase(f"ability.{ability}")
        found[ability] = name, hero.abilities.get(ability, 10)
        if hero.save_modifier(ability) != hero.modifier(ability):
            found[f"save/{ability}"] = (
                phrase("rounds_column.save_of", ability=name),
                f"{hero.saves[ability]:+}",
            )
    for skill in hero.listed_skills:
        found[skill] = Phrase(f"skill.{skill}"), f"{hero.skills[skill]:+}"
    for skill, passive in hero.passives.items():
        found[f"passive/{skill}"] = (
            phrase("rounds_column.passive_of", skill=Phrase(f"skill.{skill}")),
            passive,
        )
    for slots in hero.slots:
        label = phrase("growth.pact_slots" if slots.pact else "growth.slots", level=slots.level)
        found[f"slots/{slots.level}/{slots.pact}"] = label, slots.most
    for key, resource in hero.resources.items():
        found[f"uses/{key}"] = phrase("growth.uses", name=resource.name or key), resource.most
    return found


def _possessions(hero: Creature) -> Iterator[tuple[str, tuple[Name, object]]]:
    for trait in hero.traits:  # its level is told already
        yield f"trait/{trait.id}", (trait.feature.name, replace(trait, values=replace(trait.values, level=0)))
    for known in hero.spells:
        yield f"spell/{known.id}/{known.resource}", (known.spell.name, known)
    for power in hero.powers:
        yield f"power/{spellings(power.name)[0]}", (power.name, power)
