"""A turn in a fight, for either side. Every move is weighed in one coin: HP lost or saved."""

from tansaku._engine.moves import Move
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.commands import timing
from tansaku._games.tower.commands.fighting import Flee, Pass, Recover, Wait, Withdraw, can_wait
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.odds.appraisal import Appraisal
from tansaku._games.tower.odds.forecast import Forecast
from tansaku._games.tower.policy import reckoning
from tansaku._games.tower.policy.policies import policy_of
from tansaku._games.tower.policy.turns import best_action
from tansaku._games.tower.rules.chances import chance_of, fate_to_spend
from tansaku._games.tower.rules.combat.flight import flight_dice, flight_target
from tansaku._games.tower.rules.fighters import Fighter, Hero
from tansaku._games.tower.rules.state import Combat, Tower

_TRIFLING = 3  # in HP
_EASY_FLIGHT = 0.7


def take_turn(tower: Tower, content: Content, fight: Combat) -> Move:
    """Return the actor's next action, unless it is time to run."""
    fighter = tower.actor
    if not fighter or not fighter.hp or not tower.opponents(fighter):
        return Pass()
    barred = timing.major_barred(fighter)
    if barred and "minor" not in fight.spent:
        return Recover()
    forecast = Appraisal(tower, content, for_party=fighter.is_player)
    if (
        isinstance(fighter, Hero)
        and not barred
        and (escape := _flight(tower, content, forecast, fight, fighter))
    ):
        return escape
    best = best_action(forecast, fighter)
    if (not best or best.worth < _TRIFLING) and _may_be_needed_later(forecast, fight, fighter):
        return Wait()
    return best.action if best else Pass()


def _may_be_needed_later(forecast: Appraisal, fight: Combat, fighter: Fighter) -> bool:
    """Return whether a healer should put its turn off, since opponents have yet to strike (T31)."""
    heals = any(
        effect.relieves and effect.relief(forecast.use(fighter, skill))
        for skill in fighter.own.values()
        if skill.timing == "major" and skill.cost <= fighter.mp
        for effect in skill.effects
    )
    to_come = [one for one in forecast.opponents(fighter) if one.id not in (*fight.done, *fight.waiting)]
    return heals and can_wait(fight) and bool(to_come)


def flight_chances(
    tower: Tower, content: Content, fight: Combat, hero: Hero, *, withdrawn: bool
) -> list[float]:
    """Return the chance of fleeing with each number of Fate."""
    dice = figures.best(flight_dice(content, hero).values())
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
    points = fate_to_spend(hero.asked, "flee", chances)
    if chances[points] < 0.15 and forecast.outlook() > 0.15:
        return None
    if must_withdraw and chances != flight_chances(tower, content, fight, hero, withdrawn=False):
        return Withdraw()
    return Flee(points)
