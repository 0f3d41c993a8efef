"""The d20: advantage, checks, saves and passive values (R20)."""

from tansaku._dice import Dice
from tansaku._engine.events import Mark, Roll
from tansaku._engine.seats import Audience
from tansaku._games.rounds.content.terms import SKILLS, Ability
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.secrets import tell_of, witnesses
from tansaku._games.rounds.rules.state import RoundsPlay
from tansaku._wording import Atom, Phrase


def net_advantage(advantage: bool, disadvantage: bool) -> int:
    """Return 1, 0 or −1: any advantage and any disadvantage cancel."""
    return advantage - disadvantage


def kept(faces: list[int], advantage: int) -> int:
    return min(faces) if advantage < 0 else max(faces)


def throw(
    play: RoundsPlay,
    roll_id: str,
    by: Creature,
    bonus: int,
    advantage: int,
    to: Audience,
    note: Atom | None = None,
) -> Roll:
    """Roll one d20, or the better or worse of two. The face that counts is `kept`."""
    roll = play.throw(roll_id, Dice(2 if advantage else 1, 20, bonus), by, to=to, note=note)
    roll.kept = kept(roll.faces, advantage)
    roll.total = roll.kept + bonus
    if advantage:
        roll.formula = f"2D20{'KH1' if advantage > 0 else 'KL1'}{roll.tail}"
    return roll


def _hampered(creature: Creature, skill: str) -> bool:
    return creature.has("poisoned") or (skill == "stealth" and creature.noisy_armour)


def passive(creature: Creature, skill: str) -> int:
    """Return a passive value: 10 + the modifier, and 5 less with disadvantage (R20)."""
    if skill in creature.passives:
        return creature.passives[skill] - 5 * (
            creature.has("poisoned") and not (skill == "stealth" and creature.noisy_armour)
        )
    return 10 + creature.modifier(skill) - 5 * _hampered(creature, skill)


def stealth_value(creature: Creature) -> int:
    """Return passive Stealth, unless it has sneaked since it last moved or attacked (R11)."""
    return passive(creature, "stealth") if creature.stealth is None else creature.stealth


def name_of(skill: str) -> Phrase:
    return Phrase(f"skill.{skill}" if skill in SKILLS else f"ability.{skill}")


def check_advantage(by: Creature, skill: str, advantage: int = 0) -> int:
    return net_advantage(bool(by.helped_by) or advantage > 0, _hampered(by, skill) or advantage < 0)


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
) -> Roll:
    """Roll an ability check. Help is used up by it."""
    advantage, by.helped_by = check_advantage(by, skill, advantage), None
    to = witnesses(play.state, by, against or by)
    roll = throw(
        play, roll_id, by, by.modifier(skill), advantage, to, None if roll_id == skill else name_of(skill)
    )
    if floor is not None and roll.total < floor:
        roll.total, roll.note = floor, Phrase("d20.floor")
    if dc is not None:
        roll.target, roll.success = dc, roll.total >= dc
    play.show(roll, to=to)
    return roll


def cannot_save(by: Creature, ability: Ability) -> bool:
    """Return whether a save fails without a roll.

    R20: the paralysed and the unconscious fail Strength and Dexterity saves.
    """
    return ability in ("str", "dex") and (by.has("paralysed") or not by.conscious)


def save_advantage(by: Creature, ability: Ability, advantage: int = 0) -> int:
    """Return a save's net advantage. R20: dodging helps Dexterity saves."""
    return net_advantage(advantage > 0 or (ability == "dex" and is_dodging(by)), advantage < 0)


def save(
    play: RoundsPlay,
    by: Creature,
    ability: Ability,
    dc: int | None,
    *,
    bonus: int = 0,
    advantage: int = 0,
    mark: Mark | None = None,
) -> bool:
    if cannot_save(by, ability):
        tell_of(play, "d20.helpless", by, ability=name_of(ability))
        return False
    to = witnesses(play.state, by)
    advantage = save_advantage(by, ability, advantage)
    roll = throw(play, "save", by, by.save_modifier(ability) + bonus, advantage, to, name_of(ability))
    if dc is not None:
        roll.target, roll.success = dc, roll.total >= dc
    play.show(roll, to=to, mark=mark)
    return bool(roll.success)


def is_dodging(creature: Creature) -> bool:
    return creature.dodging and creature.able and not creature.held_by
