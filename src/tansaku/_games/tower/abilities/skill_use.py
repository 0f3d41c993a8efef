"""Carrying out a skill or an item that has been paid for (T19, T33, T35)."""

from collections.abc import Sequence

from tansaku._games.tower.abilities import aiming, figures, moments
from tansaku._games.tower.abilities.uses import Occasion, Use
from tansaku._games.tower.rules.checks import Check, Declared
from tansaku._games.tower.rules.combat.attack_dice import own_bonus
from tansaku._games.tower.rules.combat.attacks import attack
from tansaku._games.tower.rules.fate import make_check
from tansaku._games.tower.rules.fighters import Fighter, Hero
from tansaku._games.tower.rules.state import TowerPlay
from tansaku._wording import phrase


def move_to(play: TowerPlay, mover: Fighter, other: Fighter) -> None:
    fight = play.state.fight
    assert fight
    fight.spent.append("move")
    fight.engagements[mover.id] = fight.engagements[other.id]
    play.tell("fight.engaged", name=mover.label, target=other.label)


def use_skill(
    play: TowerPlay, use: Use, waves: Sequence[Sequence[Fighter]], declared: Declared | None = None
) -> None:
    """Carry out a skill. `waves` are the targets of each attack; the last repeats."""
    skill = use.skill
    if _is_cancelled(play, use):
        return
    if skill.attack:
        _make_attacks(play, use, skill.attack.count(use), waves, declared)
    elif not _passes_its_check(play, use, declared):
        play.tell("skill.failed", mark=skill.mark, name=use.user.label, skill=skill.name)
        return
    for effect in sorted(skill.effects, key=lambda one: not one.comes_first):
        if effect.whom == "user" or not skill.attack:
            targets = [one for one in effect.recipients(use, waves[0]) if effect.fits(use, one)]
            if targets:
                effect.apply(play, use, targets)


def _is_cancelled(play: TowerPlay, use: Use) -> bool:
    tower, user, skill = play.state, use.user, use.skill
    is_a_skill = not (use.by_item or skill.is_plain or use.at("skill"))
    if not (is_a_skill and tower.fight and moments.could_be_answered(play, "skill")) or play.interrupting:
        return False
    occasion = Occasion("skill", user, skill=skill)
    moments.offer(
        play,
        occasion,
        tower.opponents(user),
        lambda: phrase("moment.skill", name=user.label, skill=skill.name),
    )
    return occasion.settled


def own_check(use: Use) -> Check | None:
    """Return the check that a character rolls for a skill that attacks nobody, if it has one."""
    content, name = use.content, use.skill.check
    if name is None or name == "hit" or not use.user.is_player:
        return None
    stats = figures.check_stats(content, name)
    return Check(
        "check",
        lambda hero: {name: figures.modified(figures.check(content, hero, name), own_bonus(use, stats))},
        lambda: None,
        mark=use.skill.mark,
        stakes="fumble" if use.skill.runs else "",
    )


def _passes_its_check(play: TowerPlay, use: Use, declared: Declared | None) -> bool:
    """Roll the check of a skill that attacks nobody. T35: a helpful spell's fails only on a fumble."""
    skill, user, check = use.skill, use.user, own_check(use)
    if not check or not isinstance(user, Hero):
        return True
    if skill.runs:  # more dice would change next to nothing, so Fate is not asked about
        declared = Declared(declared.fate or 0, declared.skills) if declared else Declared(0)
    roll = make_check(play, check, [user], declared=declared)[0].roll
    use.sixes = roll.faces.count(6) if roll.critical else 0
    return not roll.fumble


def _make_attacks(
    play: TowerPlay, use: Use, count: int, waves: Sequence[Sequence[Fighter]], declared: Declared | None
) -> None:
    """Make a skill's attacks.

    T19: a melee attack first moves into the target's engagement, if the move is unspent.
    """
    tower, user, skill = play.state, use.user, use.skill
    ranged = aiming.is_ranged(user, skill)
    if (
        not ranged
        and not tower.engaged(user, waves[0][0])
        and not use.at("reaction", "hurt", "guard", "struck")
    ):
        move_to(play, user, waves[0][0])
    for number in range(count):
        chosen = {target.id for target in waves[min(number, len(waves) - 1)]}
        able = aiming.candidates(tower, user, skill)
        in_reach = [target for target in able if ranged or tower.engaged(user, target)]
        # A later attack whose target has fallen goes to another in reach.
        targets = [target for target in able if target.id in chosen] or in_reach[:1]
        if targets and (user.hp or use.at("downed")):
            attack(play, use, targets, declared)
            declared = Declared(0) if declared and declared.fate is not None else None
