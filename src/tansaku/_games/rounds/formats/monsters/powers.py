"""Reads one action of a monster as a power."""

import re
from typing import cast

from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._formats.text import whole_number, written_dice
from tansaku._games.rounds.abilities.aiming import Area, Shape
from tansaku._games.rounds.abilities.clauses import when
from tansaku._games.rounds.abilities.formulas import Formula
from tansaku._games.rounds.abilities.powers import Apply, Damage, End, Grant, Heal, Teleport
from tansaku._games.rounds.content.listed_powers import ListedPower
from tansaku._games.rounds.content.terms import ABILITIES, DAMAGE_TYPES, FEET_A_SQUARE, DamageType
from tansaku._games.rounds.formats.monsters import afflictions, outcomes
from tansaku._games.rounds.formats.monsters.outcomes import Reading
from tansaku._games.rounds.formats.monsters.prose import (
    AMOUNT,
    DAMAGE,
    FEET,
    OWNER,
    TARGET,
    amount,
    clauses_for,
    damage,
)
from tansaku._games.rounds.formats.monsters.records import Feature

_DISTANCE = r"([1-9]\d{0,3})"
_FOOT = r"[- ]+(?:foot|ft\.?)[- ]"
_TWO_HANDED = rf"§,? (?:or )?{DAMAGE} if (?:used|wielded) with two hands(?: to make a melee attack)?,?"
_CURES = {
    "curse": "curse",
    "disease": "disease",
    "poison": "poisoned",
    "blind": "blinded",
    "deaf": "deafened",
}


def read_power(start: ListedPower, action: Feature) -> tuple[Reading, Dice | None]:
    """Return what is read of an action, and its damage in two hands if it has another for that."""
    reading = Reading(replace(start, attack=action.attack_bonus if action.damage else None), action.desc)
    prose, two_handed = reading.prose, None
    if head := prose.take(r"^(?:melee|ranged|melee or ranged) (weapon|spell) attack: ?([+-]\d\d?) to hit"):
        bonus = int(head[2]) if reading.power.attack is None else reading.power.attack
        is_spell = head[1].lower() == "spell"
        reading.set(weapon=not is_spell, attack=bonus, tags=("magic",) if is_spell else ())
    elif prose.find(r"\bmagical(?:ly)?\b"):
        reading.set(tags=("magic",))
    if reading.power.attack is not None:
        two_handed = _read_attack(reading)
    elif not _read_help(reading):
        _read_aim(reading)
    outcomes.read_save(reading)
    outcomes.read_drain(reading)
    if not reading.power.does_something and "Hit:" not in action.desc:  # another language, say
        _read_fields(reading, action)
    reading.set(tags=tuple(dict.fromkeys(reading.power.tags)))
    return reading, two_handed


def _read_attack(reading: Reading) -> Dice | None:
    prose = reading.prose
    if reach := prose.take(rf"reach (\d{{1,3}}){FEET}"):
        reading.set(reach=max(int(reach[1]), FEET_A_SQUARE))  # creatures here never share a square
    if span := prose.take(rf"ranged? (\d{{1,4}})(?:{FEET})?(?:/(\d{{1,4}}))?{FEET}"):
        reading.set(range=(int(span[1]), int(span[2] or span[1])))
    aimed = r"\bone ([^.:]{1,120})\.(?= ?Hit:)"
    if (whom := prose.find(aimed)) and (clauses := clauses_for(whom[1])) is not None:
        prose.take(aimed)
        reading.add("when", *when(*clauses))
    two_handed = None
    if hit := prose.take(rf"(?:Hit: ?|^[\W or]*){DAMAGE}", "§"):
        reading.set(**dict(zip(("damage", "damage_type"), damage(hit), strict=True)))
        two_handed = prose.take(_TWO_HANDED, "§")
        if less := prose.take(rf"§,? or {DAMAGE} if {OWNER} (?:has half [\w ]+ or fewer|is bloodied)", "§"):
            reading.set(bloodied_damage=amount(less))
        _read_more_damage(reading)
    else:
        prose.take("Hit:", "§")
    outcomes.read_hit(reading)
    swallowed = (
        r"If the target is (an? \w+ or smaller) creature grappled by [\w ]+, that creature is swallowed"
    )
    if held := prose.take(swallowed + ", and the grapple ends"):
        reading.add("effects", *outcomes.read_swallowing(prose, "other:held", *(clauses_for(held[1]) or ())))
    return amount(two_handed) if two_handed else None


def _read_more_damage(reading: Reading) -> None:
    """Read each `plus`. Only those in the same sentence count, and before any save."""
    prose = reading.prose
    if more := prose.take(rf"§,? plus {DAMAGE} if the attack roll had advantage", "§"):
        dice, kind = damage(more)
        reading.add(
            "effects", Damage(amount=Formula.of(dice), type=kind, roll="extra", when=when("advantage"))
        )
    while more := prose.take(rf"§(?P<between>(?:(?!saving)[^.])*?),? plus {DAMAGE}(?!,? if\b)", "§"):
        prose.left = prose.left.replace("§", "§" + more["between"], 1)
        dice, kind = damage(more)
        reading.set(extra=reading.power.extra | {kind: dice})


def _read_help(reading: Reading) -> bool:
    """Read an action that harms nobody: healing, a teleport, vanishing or a look round."""
    prose = reading.prose
    if healing := prose.take(rf"^{OWNER} touches another creature[^.]*\. [^.]*? regains {AMOUNT} hit points"):
        reading.set(heal=amount(healing))
        if cures := prose.take(r"(?:is freed from any|In addition, the touch removes all) [^.]+"):
            cured = tuple(name for word, name in _CURES.items() if word in cures[0].lower())
            reading.add("effects", *([End(what=cured)] if cured else ()))
    elif healing := prose.take(rf"^{OWNER} (?:magically )?regains {AMOUNT} hit points"):
        reading.set(self_only=True, effects=(Heal(amount=Formula.of(amount(healing))),))
    elif jump := prose.take(rf"^{OWNER} (?:magically )?teleports[^.]*? up to {_DISTANCE}{FEET} to an [\w ]+"):
        reading.set(self_only=True, effects=(Teleport(feet=int(jump[1])),))
    elif prose.take(r"^The [\w' -]{1,40} magically (?:turns|become) invisible until \w+ attacks"):
        reading.set(self_only=True, concentration=True, effects=(Apply(status=afflictions.UNSEEN),))
    elif prose.take(rf"^{OWNER} makes a Wisdom \(Perception\) check"):
        reading.set(self_only=True, effects=(Grant(takes=("search",)),))
    else:
        return False
    return True


def _read_aim(reading: Reading) -> None:
    """Read an area, or else how far off one target can be."""
    prose = reading.prose
    if line := prose.take(rf"a line(?: of \w+)? that is {_DISTANCE}{FEET} long and (\d\d?){FEET} wide", "§"):
        prose.left = prose.left.replace("§", f"a {line[1]}-foot line that is {line[2]} feet wide")
    prose.take(rf"^{OWNER} (?:exhales|spits) (?:[a-z ]{{1,40}} in )?an?(?= \d)")
    # An area that is named after the save belongs to something else.
    lead, saving, rest = prose.left.partition("saving throw")
    prose.left = lead
    if not _read_area(reading):
        _read_one_target(reading)
    prose.left += saving + rest


def _read_area(reading: Reading) -> bool:
    prose = reading.prose
    point = prose.take(rf"(?:at|on) a point (?:it|{OWNER}) can see within {_DISTANCE}{FEET}(?: of it)?")
    point = point or prose.take(rf"on a point within {_DISTANCE}{FEET}")
    shaped = prose.take(
        rf"(?:in )?(?:an? )?{_DISTANCE}{_FOOT}(cone|line|cube|radius|emanation)(?: sphere(?: centered)?)?"
        rf"(?: that is ([1-9]\d?){FEET} wide| of [a-z ]{{1,30}}(?=\.)| originating from {OWNER})?"
    )
    near = rf"(?:that is )?within {_DISTANCE}{FEET}(?: of (?:it\b|that point|{OWNER}))?"
    each = prose.find(r"\b(?:each|every) (?:\S+ )?(?:creature|enemy|humanoid)")
    within = None if shaped or not each else prose.take(near)
    if not (size := shaped or within):
        if point:
            reading.set(range=(int(point[1]), int(point[1])))
        return bool(point)
    word = shaped[2].lower() if shaped else ""
    shape = cast(Shape, word) if word in ("cone", "line", "cube") else "sphere"
    area = Area(shape=shape, size=int(size[1]), width=int((shaped and shaped[3]) or FEET_A_SQUARE))
    if prose.take(rf"of (?:its|{OWNER}) choice") or prose.take(r"(?<=each )enemy", "creature"):
        area = replace(area, catches="foes")
    reading.set(area=area, range=(int(point[1]), int(point[1])) if point else None)
    prose.take(r"in (?:that|the) (?:area|line|cone)")
    whom = r"\b(?:each|every) ([^.]{1,120}?) ?must"
    if (found := prose.find(whom)) and (clauses := clauses_for(found[1])) is not None:
        prose.take(whom)
        reading.add("only", *when(*clauses))
    return True


def _read_one_target(reading: Reading) -> None:
    prose = reading.prose
    within = prose.take(rf"within {_DISTANCE}{FEET}(?: of (?:it|her|him)\b)?")
    if within and int(within[1]) > FEET_A_SQUARE:
        reading.set(range=(int(within[1]), int(within[1])))
    prose.take(rf"of {OWNER} choice")
    whom = rf"(?:^{OWNER} (?:targets|fixes its gaze on) )?\bone ([^.]{{1,120}}?) ?(?:\.|must)"
    if (found := prose.find(whom)) and (clauses := clauses_for(found[1])) is not None:
        prose.take(whom)
        reading.add("when", *when(*clauses))
    if prose.take(rf"If {TARGET} can see (?:it|{OWNER}),"):
        reading.add("only", *when("!other:blinded"))


def _read_fields(reading: Reading, action: Feature) -> None:
    """Take the damage and the save that the file gives as fields."""
    parts: list[tuple[Dice, DamageType]] = []
    for listed in action.damage:
        flat = whole_number(text := str(listed.damage_dice))
        dice = Dice(bonus=flat) if flat and flat < 10_000 else written_dice(text.replace(" ", "").lower())
        kind = listed.damage_type and listed.damage_type.index
        parts += [(dice, next((one for one in DAMAGE_TYPES if one == kind), "bludgeoning"))] if dice else []
    save = action.dc and next((one for one in ABILITIES if one == action.dc.dc_type.index), None)
    attacks = reading.power.attack is not None
    # Where English prose has a save, we know that the damage does not simply follow it.
    if not parts or not (attacks or (save and not re.search("saving throw", action.desc))):
        return
    reading.set(damage=parts[0][0], damage_type=parts[0][1])
    if action.dc and not attacks:
        half, extra = action.dc.success_type == "half", {kind: dice for dice, kind in parts[1:]}
        reading.set(save=save, dc=action.dc.dc_value, half_on_save=half, extra=extra)
