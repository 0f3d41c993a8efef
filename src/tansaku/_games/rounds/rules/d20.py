"""The d20: advantage, checks, saves and passive values (R20)."""

import re
from collections.abc import Collection

from tansaku._dice import Dice
from tansaku._engine.events import Mark, Roll
from tansaku._engine.seats import Audience
from tansaku._games.rounds.content.terms import SKILLS, Ability, Cover
from tansaku._games.rounds.rules import figures, moments
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration.space import COVER_BONUS
from tansaku._games.rounds.rules.facts import Facts
from tansaku._games.rounds.rules.figures import Reckoning
from tansaku._games.rounds.rules.lasting import ties
from tansaku._games.rounds.rules.occasions import Occasion
from tansaku._games.rounds.rules.secrets import tell_of, witnesses
from tansaku._games.rounds.rules.state import RoundsPlay, Scene
from tansaku._wording import Atom, Phrase, phrase

_PASSIVE_LEANING = 5


def kept(faces: list[int], advantage: int) -> int:
    return min(faces) if advantage < 0 else max(faces)


def throw(
    play: RoundsPlay,
    roll_id: str,
    by: Creature,
    bonus: int,
    reckoning: Reckoning,
    to: Audience,
    note: Atom | None = None,
) -> Roll:
    """Roll one d20, or the better or worse of two, and any added dice. The face that counts is `kept`."""
    advantage, bonus = reckoning.advantage, bonus + reckoning.bonus
    roll = _thrown(play, roll_id, by, bonus, advantage, to, note)
    if min(roll.faces) <= reckoning.reroll:
        play.show(roll, to=to)
        again = _thrown(play, roll_id, by, bonus, 0, to, phrase("d20.again"))
        if advantage:
            again.faces = [*again.faces, max(roll.faces)]
            again.formula, again.kept = roll.formula, kept(again.faces, advantage)
            again.total = again.kept + bonus
        roll = again
    for dice, sign, name in reckoning.dice:
        add(roll, sign * play.roll("bonus", dice, by, to=to, note=name))
    for owner, status in reckoning.spent:
        ties.use_up(play, owner, status)
    return roll


def _thrown(
    play: RoundsPlay, roll_id: str, by: Creature, bonus: int, advantage: int, to: Audience, note: Atom | None
) -> Roll:
    roll = play.throw(roll_id, Dice(2 if advantage else 1, 20, bonus), by, to=to, note=note)
    roll.kept = kept(roll.faces, advantage)
    roll.total = roll.kept + bonus
    if advantage:
        roll.formula = f"2D20{'KH1' if advantage > 0 else 'KL1'}{roll.tail}"
    return roll


def add(roll: Roll, amount: int) -> None:
    roll.then(f"{amount:+}", roll.total + amount)


def added_to(roll: Roll) -> int:
    """Return all that was added to a roll's d20."""
    return sum(map(int, re.findall(r"[+-]\d+", roll.tail)))


def explain(play: RoundsPlay, reckoning: Reckoning, to: Audience, *more: Atom) -> None:
    """Tell why a roll has advantage, disadvantage or a bonus."""
    notes = [phrase("attack.advantage", why=why) for why in reckoning.advantages if why]
    notes += [phrase("attack.disadvantage", why=why) for why in reckoning.disadvantages if why]
    if said := [*notes, *reckoning.notes, *more]:
        play.tell("attack.notes", to=to, notes=said)


def judge(
    play: RoundsPlay,
    roll: Roll,
    by: Creature,
    target: int,
    tags: Collection[str],
    other: Creature | None = None,
) -> None:
    """Give a roll its verdict. One that falls short may first be answered, as by Bardic Inspiration."""
    roll.target, roll.success = target, roll.total >= target
    if not roll.success:
        occasion = moments.offer(
            play, Occasion("fails", by, other, frozenset(tags), about=roll.title, roll=roll)
        )
        roll.success = occasion.succeeds or roll.total >= target


def name_of(skill: str) -> Phrase:
    return Phrase(f"skill.{skill}" if skill in SKILLS else f"ability.{skill}")


def _is_noisy(creature: Creature, skill: str) -> bool:
    return skill == "stealth" and creature.noisy_armour


def passive(creature: Creature, skill: str, advantage: int = 0) -> int:
    """Return a passive value: 10 + the modifier, and 5 more or less with advantage or disadvantage (R20)."""
    reckoning, noisy = Reckoning(), _is_noisy(creature, skill)
    reckoning.take(Facts(creature, None, (skill, SKILLS[skill])), "check")
    reckoning.lean(-noisy)
    reckoning.lean(advantage)
    shift = reckoning.bonus + _PASSIVE_LEANING * reckoning.advantage
    if skill in creature.passives:  # a listed value has the armour in it already
        return creature.passives[skill] + shift + _PASSIVE_LEANING * noisy
    return 10 + creature.modifier(skill) + shift


def stealth_value(creature: Creature) -> int:
    """Return passive Stealth, unless it has sneaked since it last moved or attacked (R11)."""
    return passive(creature, "stealth") if creature.stealth is None else creature.stealth


def _check_tags(skill: str) -> tuple[str, ...]:
    return ("check", skill, SKILLS.get(skill, skill))


def reckon_check(scene: Scene | None, by: Creature, skill: str, other: Creature | None = None) -> Reckoning:
    reckoning = Reckoning()
    reckoning.take(Facts(by, other, _check_tags(skill), scene), "check")
    reckoning.lean(bool(by.helped_by))
    reckoning.lean(-_is_noisy(by, skill))
    return reckoning


def check(
    play: RoundsPlay,
    roll_id: str,
    by: Creature,
    skill: str,
    *,
    against: Creature | None = None,
    dc: int | None = None,
    floor: int | None = None,
    advantage: int = 0,
    bonus: int | None = None,
) -> Roll:
    """Roll an ability check, with `bonus` if not the creature's own. Help is used up by it."""
    reckoning, by.helped_by = reckon_check(play.state, by, skill, against), None
    reckoning.lean(advantage)
    to, note = witnesses(play.state, by, against or by), None if roll_id == skill else name_of(skill)
    explain(play, reckoning, to)
    roll = throw(play, roll_id, by, by.modifier(skill) if bonus is None else bonus, reckoning, to, note)
    if floor is not None and roll.total < floor:
        roll.total, roll.note = floor, Phrase("d20.floor")
    if dc is not None:
        judge(play, roll, by, dc, _check_tags(skill), against)
    play.show(roll, to=to)
    return roll


def initiative(play: RoundsPlay, creature: Creature) -> int:
    """Roll initiative, which is a Dexterity check (R4)."""
    reckoning, to = Reckoning(), witnesses(play.state, creature)
    reckoning.take(Facts(creature, None, ("check", "initiative", "dex"), play.state), "check")
    roll = throw(play, "initiative", creature, creature.initiative, reckoning, to)
    play.show(roll, to=to)
    return roll.total


def reckon_save(
    scene: Scene, by: Creature, ability: Ability, tags: Collection[str] = (), source: Creature | None = None
) -> Reckoning:
    """Gather what bears on a save against something with these tags. R20: dodging helps Dexterity saves."""
    reckoning, tags = Reckoning(), {*tags, "save", ability}
    reckoning.take(Facts(by, source, tags, scene), "save")
    if source:
        reckoning.take(Facts(source, by, tags, scene), "imposed")
    reckoning.lean(ability == "dex" and figures.is_dodging(by))
    return reckoning


def save(
    play: RoundsPlay,
    by: Creature,
    ability: Ability,
    dc: int | None,
    *,
    tags: Collection[str] = (),
    source: Creature | None = None,
    cover: Cover = "none",
    advantage: int = 0,
    mark: Mark | None = None,
    roll_id: str = "save",
) -> int:
    """Roll a save, and return by how much it has failed: 0 is a success."""
    reckoning = reckon_save(play.state, by, ability, tags, source)
    if reckoning.fails:
        tell_of(play, "d20.helpless", by, ability=name_of(ability))
        return max(dc or 0, 1)
    if reckoning.succeeds:
        tell_of(play, "d20.sure", by, ability=name_of(ability))
        return 0
    reckoning.lean(advantage)
    if bonus := COVER_BONUS[cover]:
        reckoning.notes.append(phrase("d20.bonus", why=Phrase(f"cover.{cover}"), bonus=bonus))
    to, note = witnesses(play.state, by), name_of(ability) if roll_id == "save" else None
    explain(play, reckoning, to)
    roll = throw(play, roll_id, by, by.save_modifier(ability) + bonus, reckoning, to, note)
    if dc is not None:
        judge(play, roll, by, dc, {*tags, "save", ability}, source)
    play.show(roll, to=to, mark=mark)
    return 0 if roll.success else max((dc or 0) - roll.total, 1)
