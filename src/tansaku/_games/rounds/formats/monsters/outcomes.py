"""Reads what follows a hit or a failed save. In the prose, `§` marks how far that has been read."""

import re
from typing import Any, cast

from msgspec.structs import replace

from tansaku._games.rounds.abilities.clauses import when
from tansaku._games.rounds.abilities.formulas import Formula
from tansaku._games.rounds.abilities.powers import AnyEffect, Apply, Damage, Heal, Life, Status, Until
from tansaku._games.rounds.abilities.written import WrittenCondition, status_of
from tansaku._games.rounds.content.listed_powers import DAY, Hold, ListedPower
from tansaku._games.rounds.content.terms import Ability
from tansaku._games.rounds.formats.monsters import afflictions
from tansaku._games.rounds.formats.monsters.prose import (
    AMOUNT,
    CONDITIONS,
    DAMAGE,
    FEET,
    OWNER,
    TARGET,
    Prose,
    amount,
    clauses_for,
    damage,
    largest,
)

SAVE = r"DC ([1-9]\d?) (str|dex|con|int|wis|cha)[a-z]+ saving throw"

_AGAINST = r"(?: against (this \w+|disease|poison|being magically \w+))?"
_GUARD = r"(?:If (?:the target|it) is (?P<whom>[^,.]{1,60}), )?"
_THEN = rf"§(?:,? (?:or|and)|\. On a (?:failed save|failure),)?,? ?(?:{TARGET} )?"
_CONDITION = "|".join(name for name in CONDITIONS if name not in ("grappled", "exhaustion"))
_HALF = (
    r"half as much damage on a success(?:ful one)?|(?:On a successful save, [\w ]{0,20})?"
    r"takes (?:only )?half (?:as much|the(?: \w+)?) damage(?: and isn't [\w ]{1,30})?"
)
_REPEAT = r"can repeat the saving throw (?:at the end of|on) each of its turns"
_ENDING = r"ending the (?:effect|poison|\w+ condition) on itself (?:on a success|with a successful save)"
_LENGTH = r"for ([1-9]\d{0,2}) (round|minute|hour|day)s?"
_UNTIL = r"until the (start|end) of (its|the (?:target|creature)'s|[\w' ]{1,30}?) next turn"
_WAKING = (
    r"(?:This effect ends for a creature if the creature|The target wakes up if it|, or until it)"
    r" takes damage or (?:if )?(?:someone|another creature) (?:uses|takes) an action to "
    r"(?:wake it|shake it awake)"
)
_SLOWED = (
    rf"{_THEN}can't use reactions, its speed is halved, and it can't make more than one attack on its turn\. "
    r"In addition, [\w ]{1,30} either an action or a bonus action on its turn, (?:but )?not both\. "
    r"These effects last"
)
_LASTING = {
    r"be cursed with \w+ lycanthropy": afflictions.LYCANTHROPY,
    r"be cursed with mummy rot": afflictions.MUMMY_ROT,
    r"(?:become diseased|contract a disease)": afflictions.DISEASE,
}
_SECONDS = {"round": 6, "minute": 60, "hour": 3600, "day": DAY}


class Reading:
    """Holds a power as far as it has been read, and the prose that is left."""

    def __init__(self, power: ListedPower, text: str) -> None:
        self.power, self.prose = power, Prose(text)

    def set(self, **fields: Any) -> None:
        self.power = replace(self.power, **fields)

    def add(self, field: str, *more: object) -> None:
        self.set(**{field: (*getattr(self.power, field), *more)})


def read_hit(reading: Reading) -> None:
    """Read what a hit brings with no save."""
    prose = reading.prose
    _read_grapple(reading)
    if web := prose.take(
        rf"{TARGET} is restrained by webbing\. As an action,[\w ]+ DC (\d\d?) Strength check"
    ):
        prose.take(r"(?:bursting|escaping from) the webbing on a success")
        reading.add("effects", Apply(status=afflictions.webbed(int(web[1]))))
    if fire := prose.take(
        rf"If[\w ]+, it ignites\. Until[\w ]+ to douse the fire, the target takes {DAMAGE}"
    ):
        late = prose.take(r"at the (start|end) of each of its turns")
        trigger = afflictions.OWN_TURN_END if late and late[1] == "end" else afflictions.OWN_TURN_START
        reading.add("effects", Apply(status=afflictions.burning(trigger, damage(fire)[0])))
    inflicted = rf"§[,.]? (?:and )?{_GUARD}{TARGET} is (?:knocked )?(?P<name>{_CONDITION})"
    if (found := prose.find(inflicted)) and (clauses := clauses_for(found["whom"] or "")) is not None:
        prose.take(inflicted, "§")
        status = _with_length(Status(id=CONDITIONS[found["name"].lower()]), prose)
        reading.add("effects", Apply(status=status, when=when(*clauses)))


def _read_grapple(reading: Reading) -> None:
    prose = reading.prose
    seized = rf"§[,.]? (?:and )?{_GUARD}{TARGET} is (?:also )?grappled \(escape DC (?P<dc>[1-9]\d?)\)"
    if not (found := prose.take(seized, "§")):
        return
    later = prose.take(r"§ if it is an? (\w+ or smaller) creature", "§")
    hold = Hold(dc=int(found["dc"]), largest=largest(found["whom"] or (later[1] if later else "")))
    until = r"until th(?:is|e) grapple ends"
    if prose.take(
        rf"(?:{until}|While grappled), {TARGET} is restrained|and (?:{TARGET} is )?restrained {until}", "§"
    ):
        blinded = prose.take(r"§, blinded, and at risk of suffocating")
        hold = replace(hold, conditions=("restrained", "blinded") if blinded else ("restrained",))
    own_turns = (
        rf"(?:§ and takes|In addition, at the start of each of the target's turns, the target takes) {DAMAGE}"
    )
    if hurt := prose.take(own_turns + "(?: at the start of each of its turns)?"):
        crushing = afflictions.recurring(afflictions.OWN_TURN_START, *damage(hurt))
        hold = replace(hold, effects=(Apply(status=Status(powers=(crushing,))),))
    if prose.take(
        rf"(?:{until}, )?{OWNER} can't [\w ]{{1,30}} (?:another target|other targets)"
        rf"|if {OWNER} isn't already \w+ing a creature"
    ):
        reading.add("when", *when("!self:holding|other:held"))
    prose.take(rf"{OWNER} has \w+ \w+, each of which can grapple (?:only )?one target|from one of \w+ \w+")
    reading.set(grapple=hold)


def read_save(reading: Reading) -> None:
    """Read the first save. Only what follows it directly is taken to be its effect."""
    prose, before, text = reading.prose, reading.power, reading.prose.left
    prose.left = prose.left.replace("§", "")
    if not (save := prose.take(SAVE + _AGAINST, "§")):
        return
    reading.set(save=cast(Ability, save[2].lower()), dc=int(save[1]))
    untouched = reading.power
    while _read_damage(reading) or _read_push(reading) or _read_status(reading) or _read_rest(reading):
        pass
    if reading.power is untouched:
        reading.power, prose.left = before, text
        return
    guard = rf"If (?:the target|it) is ([^,.]{{1,60}}), {TARGET} must (?:succeed on|make) a §"
    if (whom := prose.find(guard)) and (clauses := clauses_for(whom[1])) is not None:
        prose.take(guard)
        reading.add("only", *when(*clauses))
    if "magic" in (save[3] or "").lower() and reading.power.attack is None:
        reading.add("tags", "magic")
    if immune := prose.take(
        rf"(?:If {TARGET}'s saving throw is successful(?P<always> or the effect ends for it)?, {TARGET}"
        rf"|A target that succeeds on the saving throw|Success: {TARGET}) is immune to [^.]{{1,80}} 24 hours"
    ):
        reading.set(immune_after="save" if immune["always"] else "success")


def _read_damage(reading: Reading) -> bool:
    prose, power = reading.prose, reading.power
    if not (hurt := prose.take(rf"{_THEN}(?:taking|takes?) {DAMAGE}(?: on a failed save)?", "§")):
        return False
    (dice, kind), half = damage(hurt), bool(prose.take(_HALF))
    more = prose.take(rf"§ plus {DAMAGE}(?: on a failed save)?", "§")
    if power.attack is None and not power.damage:
        extra = dict([damage(more)[::-1]]) if more else {}
        reading.set(damage=dice, damage_type=kind, half_on_save=half, extra=extra)
    elif kind == "poison" and not (power.poison or more):
        reading.set(poison=dice, half_on_save=half)
    else:
        parts = [(dice, kind), *([damage(more)] if more else ())]
        reading.add("failed", *(Damage(amount=Formula.of(one), type=of, half=half) for one, of in parts))
    return True


def _read_push(reading: Reading) -> bool:
    moved = reading.prose.take(
        rf"{_THEN}(?:be|is) (pushed|pulled) (?:up to )?([1-9]\d{{0,2}}){FEET} (?:straight )?"
        rf"(?:away from|toward) {OWNER}",
        "§",
    )
    if moved:
        reading.set(push=int(moved[2]) * (1 if moved[1].lower() == "pushed" else -1))
    return bool(moved)


def _read_rest(reading: Reading) -> bool:
    prose, power = reading.prose, reading.power
    assert power.save
    if power.damage and prose.take(
        rf"{_THEN}(?:have )?its hit point maximum (?:is )?reduced by an amount equal to the damage taken", "§"
    ):
        reading.set(drains=True)
    elif prose.take(
        rf"{_THEN}begins to turn to stone and is restrained\. [\w ]+ must repeat the saving throw at the end "
        r"of its next turn\. On a success, the effect ends[\w ]*\. On a failure, [\w ]+? is petrified",
        "§",
    ):
        prose.take(r"until freed by the greater restoration spell or other magic")
        seconds = _with_length(Status(), prose).seconds
        reading.add("failed", Apply(status=afflictions.petrifying(power.save, seconds)))
    elif prose.take(rf"§ or be swallowed by {OWNER}", "§"):
        reading.add("failed", *read_swallowing(prose))
    elif lasting := next((one for said, one in _LASTING.items() if prose.take(f"§ or {said}", "§")), None):
        reading.add("failed", Apply(status=lasting))
    elif wound := prose.take(rf"§ or lose {AMOUNT} hit points at the start of [\w ]+ infernal wound", "§"):
        medicine = prose.find(r"DC ([1-9]\d?) Wisdom \(Medicine\)")
        bleeding = afflictions.wounded(amount(wound), int(medicine[1]) if medicine else power.dc)
        reading.add("failed", Apply(status=bleeding))
    elif prose.take(r"§ or die\b", "§"):
        reading.add("failed", Life(to="dead"))
    else:
        return False
    return True


def read_swallowing(prose: Prose, *clauses: str) -> tuple[AnyEffect, ...]:
    inside = prose.take(
        rf"(?:While swallowed, )?{TARGET} is blinded and restrained, it has total cover [^.]{{1,80}}, "
        rf"and it takes {DAMAGE} at the start of each of [\w' ]{{1,30}} turns"
    )
    return afflictions.swallowing(*damage(inside), *clauses) if inside else ()


def read_drain(reading: Reading) -> None:
    """Read a drain that no save prevents, and what is said of any drain."""
    prose = reading.prose
    if reading.power.damage and prose.take(
        r"The target's hit point maximum (?:is reduced|decreases) "
        r"by an amount equal to the (?:\w+ )?damage taken"
    ):
        reading.set(drains=True)
        if prose.take(rf"{OWNER} regains hit points equal to that amount"):
            reading.add("effects", Heal(amount=Formula.parse("drained"), whom="user", when=when("drained>0")))
    if reading.power.drains:
        prose.take(rf"Th(?:is|e) reduction lasts until {TARGET} finishes a long rest")
        prose.take(r"The target dies if this \w+ reduces its hit point maximum to 0")
    if numb := prose.take(
        r"(?:If the poison damage reduces the target to 0 hit points, the target|A creature reduced to 0 hit"
        rf" points by [\w ]+?) is stable but poisoned {_LENGTH}, even after regaining hit points, "
        r"and (?:is )?paralyzed while poisoned in this way"
    ):
        reading.add("effects", *afflictions.numbing(_seconds(numb)))


def _seconds(length: re.Match[str]) -> int:
    return min(int(length[1]) * _SECONDS[length[2].lower()], 10 * DAY)


def _with_length(status: Status, prose: Prose) -> Status:
    if length := prose.take(rf"§ {_LENGTH}", "§"):
        return replace(status, seconds=_seconds(length))
    if until := prose.take(rf"§ {_UNTIL}", "§"):
        whose = "target" if re.match("its|the target|the creature", until[2].lower()) else "source"
        return replace(status, until=cast(Until, f"{whose}_{until[1].lower()}"))
    return status


def _read_status(reading: Reading) -> bool:
    prose, power = reading.prose, reading.power
    if inflicted := prose.take(
        rf"{_THEN}(?:(?:be|is|becomes?|falls?) )?(?:magically )?(?:knocked )?"
        rf"({_CONDITION})(?: and ({_CONDITION}))?(?: by {OWNER})?",
        "§",
    ):
        status = Status(conditions=tuple(CONDITIONS[name.lower()] for name in inflicted.groups() if name))
    elif prose.take(_SLOWED, "§"):
        status = Status(modifiers=afflictions.SLOWED)
    elif prose.take(rf"{_THEN}have disadvantage on Strength-based attack rolls, [\w, ]+? saving throws", "§"):
        status = Status(modifiers=afflictions.WEAKENED)
    else:
        return False
    status = _with_provisos(_with_length(status, prose), prose)
    if prose.take(rf"(?:{TARGET} )?{_REPEAT}"):
        prose.take(_ENDING)
        status = replace(status, save=power.save, dc=power.dc)
    worse = _on_a_bad_failure(status, reading)
    if not status.ends_on and prose.take(_WAKING):
        status = replace(status, ends_on=afflictions.WAKING, tags=("sleep",))
    _inflict(reading, status)
    reading.add("failed", *worse)
    return True


def _with_provisos(status: Status, prose: Prose) -> Status:
    """Return a status with what the prose goes on to say of those who have it."""
    if more := prose.take(rf"Until this poison ends, {TARGET} is ({_CONDITION})"):
        status = replace(status, conditions=(*status.conditions, CONDITIONS[more[1].lower()]))
    if prose.take(rf"with disadvantage if {OWNER} is within line of sight"):
        status = replace(status, modifiers=(afflictions.SAVES_WORSE_IN_SIGHT,))
    if prose.take(r"§ until the disease is cured", "§"):
        status = replace(status, tags=("disease",))
    meanwhile = rf"While poisoned in this way, {TARGET}"
    if prose.take(rf"{meanwhile} can't regain hit points(?:, and it)?", "While poisoned in this way, it"):
        status = replace(status, modifiers=(afflictions.NO_HEALING,))
    if hurt := prose.take(rf"{meanwhile} takes {DAMAGE} at the start of each of its turns"):
        status = replace(status, powers=(afflictions.recurring(afflictions.OWN_TURN_START, *damage(hurt)),))
    prose.take(rf"{meanwhile}\.")
    return status


def _on_a_bad_failure(status: Status, reading: Reading) -> list[AnyEffect]:
    """Return the further condition that comes of a save which is failed by much."""
    prose = reading.prose
    worse = prose.take(
        r"If (?:the (?:saving throw fails|target fails the saving throw) by (\d) or more"
        rf"|its saving throw result is (\d) or lower), {TARGET} (?:is also|falls) ({_CONDITION})"
        r" (?:while poisoned in this way|for the same duration)"
    )
    if not worse:
        return []
    margin = int(worse[1]) if worse[1] else reading.power.dc - int(worse[2])
    name, waking = CONDITIONS[worse[3].lower()], afflictions.WAKING if prose.take(_WAKING) else ()
    further = Status(id=name, seconds=status.seconds, until=status.until, ends_on=waking)
    return [Apply(status=further, when=when(f"margin>={max(margin, 1)}"))]


def _inflict(reading: Reading, status: Status) -> None:
    """Make a status follow the failed save, as the power's plain `condition` where that can say it."""
    if len(status.conditions) == 1 and not (status.modifiers or status.powers or status.tags):
        [name], rounds = status.conditions, 1 if status.until == "target_end" else None
        plain = WrittenCondition(name=name, seconds=status.seconds, rounds=rounds)
        plain = replace(plain, save=status.save, dc=status.dc) if status.dc else plain
        if not reading.power.condition and (rounds or not status.until):
            reading.set(condition=plain)
            return
        status = replace(status_of(plain), rounds=None, until=status.until)
    reading.add("failed", Apply(status=status))
