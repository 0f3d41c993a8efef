"""Rules of thumb for the content's own skills, which are few and known, and need no weighing."""

from tansaku._engine.prompts import Prompt
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.effects.drain import Drain
from tansaku._games.tower.abilities.effects.grant import Grant
from tansaku._games.tower.abilities.effects.intrusion import Intrusion
from tansaku._games.tower.abilities.effects.lessen import Lessen
from tansaku._games.tower.abilities.effects.summon import Summon
from tansaku._games.tower.abilities.uses import Use
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.fighters import Hero
from tansaku._games.tower.rules.state import Tower

_SIGNATURE = 10_000  # an enemy's skill that waits for its moment is what it is known for
_MOST_SUMMONED = 4


def to_an_enemy(use: Use, worth: float) -> float:
    """Return what an enemy makes of a skill of that worth."""
    skill = use.skill
    if skill.is_plain:
        return worth
    summons = bool(skill.effects_of(Summon))
    if summons and len(use.tower.allies(use.user)) > _MOST_SUMMONED:
        return 0
    has_effect = worth > 0 or summons or bool(skill.effects_of(Intrusion))
    waits = skill.every > 1 or skill.below_half or summons
    return worth + _SIGNATURE * skill.every * (waits and has_effect)


def usual_reaction(tower: Tower, content: Content, prompt: Prompt, user: Hero) -> str:
    """Return the first skill on offer, or `skip`."""
    skill_id = prompt.options[0].id
    skill, amount = figures.skills_of(content, user)[skill_id], int(prompt.facts["amount"])
    subject = tower.fighter(str(prompt.facts["subject"])) or user
    use = Use(tower, content, user, skill)
    decisive = bool(tower.combat and tower.combat.kind in ("boss", "foe"))
    match prompt.facts["timing"]:
        case "cover":  # only to keep a friend up, or to take a blow much more lightly
            own = (
                amount
                + figures.defence(content, subject, "physical")
                - figures.defence(content, user, "physical")
            )
            useful = max(own, amount * 0.5) * 1.5 < user.hp and (amount >= subject.hp or own * 2 < amount)
        case "guard":
            saved = min(
                sum(use.dice(one.by).mean if one.by else amount for one in skill.effects_of(Lessen)), amount
            )
            spare = user.mp * 3 > user.max_mp or decisive
            useful = amount >= subject.hp > amount - 1.5 * saved or (
                spare and saved > 2 * skill.cost and amount < subject.hp
            )
        case "follow":
            useful = subject.hp > 0 or (bool(skill.effects_of(Drain)) and user.hp < user.max_hp)
        case _:
            held = any(
                one.status.name == old.name for one in skill.effects_of(Grant) for old in user.statuses
            )
            useful = decisive and not held
    return skill_id if useful else "skip"
