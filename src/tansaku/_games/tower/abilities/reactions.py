"""Skills that answer something as it happens: covering, guarding, following up (T19, T28, T29)."""

from collections.abc import Iterable
from functools import partial

from tansaku._dice import Dice
from tansaku._engine.prompts import Option, Prompt, options
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.skills import Skill, Timing
from tansaku._games.tower.rules.fighters import Fighter
from tansaku._games.tower.rules.state import TowerPlay
from tansaku._wording import Phrase, phrase


def scaled(skill: Skill, dice: Dice | None, user: Fighter) -> Dice:
    """Return one of a skill's rolls, with what the user's level adds."""
    return (dice or Dice()).plus(bonus=int(skill.per_level * user.level))


def announce(play: TowerPlay, user: Fighter, skill_id: str, skill: Skill) -> None:
    """Pay for a skill and say that it is used."""
    figures.spend(user, skill_id, skill)
    if skill.once_a_round and play.state.fight:
        play.state.fight.used.append((user.id, skill_id))
    if skill.cost:
        play.tell(
            "skill.used_for",
            mark=skill.mark,
            name=user.label,
            skill=skill.name,
            cost=skill.cost,
            left=user.mp,
        )
    else:
        play.tell("skill.used", mark=skill.mark, name=user.label, skill=skill.name)


def react(
    play: TowerPlay,
    timing: Timing,
    users: Iterable[Fighter],
    subject: Fighter,
    question: Phrase,
    amount: int = 0,
) -> tuple[Fighter, Skill] | None:
    """Offer this timing's skills to each in turn until one is used. Enemies use theirs unasked."""

    def usable(user: Fighter) -> dict[str, Skill]:
        ready = figures.ready_skills(play.state, play.content, user, timing)
        if user.hp == 0 or figures.is_stunned(user):
            return {}
        return {key: skill for key, skill in ready.items() if skill.target != "self" or user is subject}

    def make_prompt(user: Fighter) -> Prompt | None:
        offered = [
            Option(
                key,
                skill.name,
                phrase("skill.detail", note=skill.note, cost=skill.cost) if skill.cost else skill.note,
            )
            for key, skill in usable(user).items()
        ]
        if not offered:
            return None
        return Prompt(
            id="reaction",
            text=question,
            who=[user.id],
            options=[*offered, *options("reaction", "skip")],
            default="skip",
            facts={"timing": timing, "subject": subject.id, "amount": amount},
        )

    for user in users:
        skills = usable(user)
        unasked = (key for key, skill in skills.items() if skill.automatic or not user.is_player)
        chosen = next(unasked, None) or (play.choose(partial(make_prompt, user)) if skills else None)
        if chosen and chosen != "skip":
            announce(play, user, chosen, play.content.skills[chosen])
            return user, play.content.skills[chosen]
    return None
