"""When a skill or an item may be used by a command, and which action it takes (T8, T31, T36)."""

from tansaku._games.tower.abilities import costs
from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.abilities.terms import ACTION_TIMINGS, FREE_TIMINGS, PASSIVE_TIMINGS, Timing
from tansaku._games.tower.abilities.uses import Use
from tansaku._games.tower.commands import requirements
from tansaku._games.tower.rules.combat.turns import end_turn
from tansaku._games.tower.rules.fighters import Fighter, Hero
from tansaku._games.tower.rules.state import Tower
from tansaku._wording import Phrase, phrase

# Outside a fight a round still has these processes (T8), and a brought skill of each is used by a command.
_OF_A_ROUND: tuple[Timing, ...] = ("setup", "initiative", "cleanup")


def is_free(user: Fighter, skill: Skill) -> bool:
    """Return whether a skill takes no action, and may be declared at a prompt too.

    Beside フリー and 効果参照, that is any which is only declared and which nothing else would offer.
    """
    never_offered = skill.timing in PASSIVE_TIMINGS or not user.is_player
    is_declared = not skill.runs and never_offered and skill.timing not in ACTION_TIMINGS
    return is_declared or skill.timing in FREE_TIMINGS


def is_of_a_round(use: Use) -> bool:
    return use.skill.is_brought and not use.tower.fight and use.skill.timing in _OF_A_ROUND


def may_be_declared_at_a_prompt(user: Fighter, skill: Skill) -> bool:
    """Return whether a skill takes no action, and starts no check or attack."""
    checks = skill.check or any(effect.starts_a_check() for effect in skill.effects)
    return is_free(user, skill) and not checks


def untimely(use: Use) -> Phrase | None:
    """Return why a command cannot use a skill or an item now, whoever's turn it is and whatever it costs."""
    tower, user, skill = use.tower, use.user, use.skill
    if skill.timing in PASSIVE_TIMINGS and skill.runs:
        return phrase("skill.always_on", skill=skill.name)
    is_action = skill.timing in ACTION_TIMINGS
    takes_none = not is_action and is_free(user, skill)
    if not (is_action or takes_none or use.by_item or is_of_a_round(use)) or skill.answers_only:
        return phrase("skill.wrong_timing", skill=skill.name, timing=_timing_name(skill))
    if takes_none:
        return None
    if fight := tower.fight:
        if is_action and fight.spent and skill.timing not in fight.timings_left:
            return phrase("fight.action_spent", action=_timing_name(skill))
        return major_barred(user) if skill.timing == "major" else None
    if not isinstance(user, Hero):
        return phrase("skill_list.only_in_a_fight")
    if user.acted:
        return phrase("climb.already_acted", name=user.id)
    return phrase("fight.action_spent", action=_timing_name(skill)) if skill.timing in user.prepared else None


def _timing_name(skill: Skill) -> Phrase:
    return Phrase(f"timing.{skill.timing}")


def major_barred(fighter: Fighter) -> Phrase | None:
    """Return why a fighter cannot take a major action, as when it is under 威圧 (T36)."""
    for status in fighter.statuses:
        if status.bars_major:
            return phrase("skill.major_barred", name=fighter.label, status=status.name)
    return None


def ends_the_main_process(use: Use) -> bool:
    """Return whether nothing can follow it. Outside a fight, an item or a content's skill is such."""
    if is_free(use.user, use.skill):
        return False
    if use.tower.fight:
        return use.skill.timing not in ("move", "minor")
    return use.skill.timing == "major" or not use.skill.is_brought


def take_action(use: Use) -> None:
    """Spend the action that a skill takes, before it is carried out."""
    tower, user, timing = use.tower, use.user, use.skill.timing
    if is_free(user, use.skill):
        return
    if tower.fight:
        if timing in ("move", "minor"):
            tower.fight.spent += ["minor"] if timing == "minor" else ["move", "move_skill"]
    elif isinstance(user, Hero) and ends_the_main_process(use):
        requirements.spend_main_process(tower, user)
    elif isinstance(user, Hero) and not tower.in_town:
        user.prepared.append(timing)


def end_main_process(tower: Tower, user: Fighter) -> None:
    if tower.fight:
        end_turn(tower)
    else:
        costs.end_period([user], "process")
