"""A turn in a fight, for either side. Every move is weighed in one coin: HP lost or saved."""

from collections.abc import Sequence

from tansaku._engine.moves import Move
from tansaku._games.tower.abilities.effects.intrusion import Intrusion
from tansaku._games.tower.abilities.effects.summon import Summon
from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.abilities.terms import MP_WORTH
from tansaku._games.tower.abilities.uses import Use
from tansaku._games.tower.commands import requirements, timing
from tansaku._games.tower.commands.actions import Action, UseItem
from tansaku._games.tower.commands.fighting import Flee, Pass, Recover, Withdraw
from tansaku._games.tower.commands.legal import actions_of
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.odds.forecast import Forecast
from tansaku._games.tower.policy import reckoning
from tansaku._games.tower.policy.policies import policy_of
from tansaku._games.tower.rules.chances import chance_of, fate_worth_spending
from tansaku._games.tower.rules.combat.flight import flight_dice, flight_target
from tansaku._games.tower.rules.fighters import Fighter, Hero
from tansaku._games.tower.rules.state import Combat, Tower

_SIGNATURE = 10_000  # an enemy's skill that waits for its moment is what it is known for
_MOST_SUMMONED = 4
_EASY_FLIGHT = 0.7


def take_turn(tower: Tower, content: Content, fight: Combat) -> Move:
    """Return the actor's best legal action, a minor one first, unless it is time to run."""
    fighter = tower.actor
    if not fighter or not fighter.hp or not tower.opponents(fighter):
        return Pass()
    if timing.major_barred(fighter):
        return Pass() if "minor" in fight.spent else Recover()
    forecast = Forecast(tower, content)
    if isinstance(fighter, Hero) and (escape := _flight(tower, content, forecast, fight, fighter)):
        return escape
    best: Move = Pass()
    best_rank = (False, 0.0)
    for action in actions_of(tower, content, fighter):
        use = action.use(tower, content)
        skill = use.skill
        targets = [requirements.fighter(tower, who) for who in action.waves[0]]
        worth = _worth_of_use(forecast, use, targets)
        worth -= _price(tower, fight, fighter, action, skill)
        if worth > 0 and (rank := (skill.timing == "minor", worth)) > best_rank:
            action.fate = 0 if skill.attack and fighter.is_player else None
            best, best_rank = action, rank
    return best


def flight_chances(
    tower: Tower, content: Content, fight: Combat, hero: Hero, *, withdrawn: bool
) -> list[float]:
    """Return the chance of fleeing with each number of Fate."""
    dice = max(flight_dice(content, hero).values(), key=lambda dice: dice.mean)
    target = flight_target(tower, fight, hero, withdrawn=withdrawn)
    return [
        chance_of(dice.plus(points), target)
        for points in range(reckoning.fate_to_hand(tower, content, hero) + 1)
    ]


def all_can_slip_away(tower: Tower, content: Content, fight: Combat) -> bool:
    heroes = [hero for hero in tower.standing if hero.id not in fight.escaped]
    return all(
        flight_chances(tower, content, fight, hero, withdrawn=True)[0] >= _EASY_FLIGHT for hero in heroes
    )


def _wants_out(tower: Tower, content: Content, forecast: Forecast, fight: Combat) -> bool:
    """Return whether to run: from a fight that is being lost, after those who have run, or before its noise
    brings the F.O.E.
    """
    policy, rounds = policy_of(tower), forecast.rounds_to_win()
    if rounds <= (1 if fight.kind == "boss" else 0.5):  # one more blow may end it
        return False
    if any(who in tower.party for who in fight.escaped) or forecast.outlook() < policy.flee_below:
        return True
    noisy = fight.kind == "ordinary" and reckoning.foe_risk(tower, content, tower.stratum) > policy.foe_risk
    return noisy and rounds > 1 and all_can_slip_away(tower, content, fight)


def _flight(tower: Tower, content: Content, forecast: Forecast, fight: Combat, hero: Hero) -> Move | None:
    if not _wants_out(tower, content, forecast, fight):
        return None
    must_withdraw = "move" not in fight.spent and any(
        tower.engaged(hero, one) for one in tower.opponents(hero)
    )
    chances = flight_chances(tower, content, fight, hero, withdrawn=must_withdraw)
    points = fate_worth_spending("flee", chances)
    if chances[points] < 0.15 and forecast.outlook() > 0.15:
        return None
    if must_withdraw and chances != flight_chances(tower, content, fight, hero, withdrawn=False):
        return Withdraw()
    return Flee(points)


def _price(tower: Tower, fight: Combat, user: Fighter, action: Action, skill: Skill) -> float:
    """Return what an action's MP or item is worth to the party.

    Less is held back against a boss or an F.O.E.
    """
    decisive = fight.kind in ("boss", "foe")
    if isinstance(action, UseItem):
        return action.item(tower).value / (20 * tower.stratum) / (5 if decisive else 1) + 2
    return skill.cost * (MP_WORTH * (0.1 if decisive else 0.5)) if user.is_player else 0


def _worth_of_use(forecast: Forecast, use: Use, targets: Sequence[Fighter]) -> float:
    user, skill = use.user, use.skill
    worth = sum(
        effect.worth(use, forecast, one)
        for effect in skill.effects
        for one in effect.recipients(use, targets)
    )
    if user.is_player or skill.is_plain:
        return worth
    summons = bool(skill.effects_of(Summon))
    if summons and len(use.tower.allies(user)) > _MOST_SUMMONED:
        return 0
    has_effect = worth > 0 or summons or bool(skill.effects_of(Intrusion))
    waits = skill.every > 1 or skill.below_half or summons
    return worth + _SIGNATURE * skill.every * (waits and has_effect)
