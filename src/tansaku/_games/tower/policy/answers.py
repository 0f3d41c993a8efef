"""The built-in player's answers to prompts."""

from typing import get_args

from tansaku._engine.answering import Choose
from tansaku._engine.prompts import ANYONE, Option, Prompt
from tansaku._games.tower.abilities.terms import MP_WORTH, Pool
from tansaku._games.tower.abilities.uses import Occasion
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.odds.appraisal import Appraisal
from tansaku._games.tower.odds.forecast import Forecast
from tansaku._games.tower.odds.repertoires import repertoire_of
from tansaku._games.tower.policy import at_random, reckoning, tactics
from tansaku._games.tower.policy.exploring import is_spent
from tansaku._games.tower.policy.habits import usual_reaction
from tansaku._games.tower.policy.policies import policy_of
from tansaku._games.tower.policy.wayfinding import before_the_foe
from tansaku._games.tower.policy.weighing import price_of
from tansaku._games.tower.rules.chances import fate_to_spend, reroll_is_worth_it
from tansaku._games.tower.rules.combat.quick_combat import intrusion_after, means
from tansaku._games.tower.rules.fighters import Fighter, Hero
from tansaku._games.tower.rules.state import Combat, Tower

_SURE_ENOUGH = 0.9
_WORTH_A_SKILL = ("cornered", "hide", "flee", "find", "disarm")
_THE_FOE = 2  # what meeting the F.O.E. with no hiding costs, in times the party's full HP


def answer(tower: Tower, content: Content, prompt: Prompt, who: str) -> Choose:
    if tower.rules.policy == "random" and all(name in tower.party for name in prompt.who):
        return at_random.answer(tower, prompt, who)
    if prompt.id == "fate":
        return _fate(tower, content, prompt, who)
    offered = {option.id: option for option in prompt.options_for(who) if not option.blocked}
    match prompt.id:
        case "reroll":
            worth_it = reroll_is_worth_it(_stakes(tower, prompt, who), offered["reroll"].chance or 0)
            return Choose("reroll" if worth_it else "keep", who)
        case "foe":
            return Choose(before_the_foe(tower, content, offered))
        case "encounter" if tower.combat:
            return Choose(_quick_or_full(tower, content, tower.combat))
        case "pay":
            return Choose("confirm" if "confirm" in offered else "suggest")
        case "direction":
            # Nobody runs from one fight straight into a boss.
            return Choose("forward" if "forward" in offered and not tower.boss_is_next else "back")
        case "chest":
            return Choose(_chest(tower, prompt, offered))
        case "spring" if offered.keys() >= {"drink", "leave"}:
            thirsty = reckoning.share_left(tower, "hp") + reckoning.share_left(tower, "mp") < 1.3
            drinks = thirsty and reckoning.foe_risk(tower, content, 2) <= policy_of(tower).foe_risk
            return Choose("drink" if drinks else "leave")
        case "reaction":
            return _reaction(tower, content, prompt)
        case _:
            return _open_event(tower, prompt)


def _stakes(tower: Tower, prompt: Prompt, who: str) -> str:
    stakes = str(prompt.facts["check"])
    hero = tower.party.get(who)
    return "dire" if stakes == "evade" and hero and hero.hp * 3 < hero.max_hp else stakes


def _fate(tower: Tower, content: Content, prompt: Prompt, who: str) -> Choose:
    """Choose who spends how much Fate.

    Where anyone may roll, the one who can best afford what it takes. A skill is cheaper than Fate.
    """
    stakes = _stakes(tower, prompt, who)
    able = [who] if prompt.each else prompt.answerers
    chances = {name: [option.chance or 0 for option in prompt.options_for(name)] for name in able}
    if stakes == "hide":
        points = dict.fromkeys(able, 0) | reckoning.fate_for_hiding(tower, content)
    else:
        points = {name: fate_to_spend(tower.party[name].asked, stakes, chances[name]) for name in able}
    if not prompt.each:
        who = prompt.who[0]
        if any(map(points.get, able)):
            who = max(able, key=lambda name: (round(chances[name][points[name]], 2), tower.party[name].fate))
    hero = tower.party[who]
    matters = stakes in _WORTH_A_SKILL and chances[who][points[who]] < _SURE_ENOUGH
    skills = [extra.id for extra in prompt.extras_for(who) if extra.id in content.skills] if matters else []
    if not skills and hero.own and (own := _own_check_skill(tower, content, prompt, hero)):
        raised = [option.with_extras[own] for option in prompt.options_for(who)]
        return Choose(str(_points_beside(hero, own, stakes, raised)), who, (own,))
    return Choose(str(points[who]), who, tuple(skills[:1]))


def _own_check_skill(tower: Tower, content: Content, prompt: Prompt, hero: Hero) -> str | None:
    """Return the character's own skill that adds most to a check over its price, if any does."""
    bare = prompt.options_for(hero.id)[0]
    skills = {key: skill for key, skill in hero.own.items() if key in bare.with_extras}
    if not skills:
        return None
    forecast, stakes = Appraisal(tower, content), str(prompt.facts["check"])
    attacker = tower.actor if tower.actor and not tower.actor.is_player else None
    stake = forecast.stake(Occasion("before_check", hero, attacker, stakes=stakes))
    gains = {
        key: (bare.with_extras[key] - (bare.chance or 0)) * stake
        - price_of(forecast, hero, key, skill, stakes)
        for key, skill in skills.items()
    }
    best = max(gains, key=gains.__getitem__)
    return best if gains[best] > 0 else None


def _points_beside(hero: Hero, key: str, stakes: str, chances: list[float]) -> int:
    """Return the Fate to spend on a check, out of what the skill that goes with it leaves."""
    return fate_to_spend(hero.asked, stakes, chances[: hero.fate - hero.own[key].fate + 1])


def _quick_or_full(tower: Tower, content: Content, combat: Combat) -> str:
    """Choose whichever costs less, counting the checks that each brings.

    A full fight can also be run from.
    """
    risk = reckoning.foe_risk(tower, content, intrusion_after(tower, combat.value))
    the_foe = _THE_FOE * sum(hero.max_hp for hero in tower.party.values())
    quick = combat.value * (1 if combat.value * 2 < means(tower) else 3) + risk * the_foe
    if risk > policy_of(tower).foe_risk and tactics.all_can_slip_away(tower, content, combat):
        return "fight"
    forecast = Forecast(tower, content)
    rounds = forecast.rounds_to_win()
    blows = sum(map(forecast.threat, forecast.enemies)) * (rounds + 1) / 2
    skills = MP_WORTH * sum(_usual_cost(content, hero) for hero in forecast.party) * rounds
    checks = sum(
        reckoning.foe_risk(tower, content, tower.stratum * n) for n in range(1, min(int(rounds + 0.3), 9) + 1)
    )
    return "quick" if quick <= blows + skills + checks * the_foe else "fight"


def _usual_cost(content: Content, fighter: Fighter) -> float:
    """Return the MP that a round of attacking takes: some rounds a skill, some a plain attack."""
    costs = [one.cost for one in repertoire_of(content, fighter).attacks.values() if one.cost <= fighter.mp]
    return sum(costs) / (len(costs) + 1)


def _chest(tower: Tower, prompt: Prompt, offered: dict[str, Option]) -> str:
    if "inspect" in offered:
        return "inspect"
    if "disarm" in offered and (offered["disarm"].chance or 0) > 0.4:
        return "disarm"
    sturdy = not is_spent(tower) and (policy_of(tower).gambles or reckoning.share_left(tower, "hp") > 0.75)
    return "open" if prompt.facts["known"] == "safe" or sturdy else "leave"


def _reaction(tower: Tower, content: Content, prompt: Prompt) -> Choose:
    """Give the answer that `best_reaction` found as the prompt was made, or else go by habit."""
    if "best" not in prompt.facts:
        return Choose(usual_reaction(tower, content, prompt, tower.party[prompt.who[0]]))
    targets = tuple(str(who) for fact, who in prompt.facts.items() if fact.startswith("aim "))
    return Choose(str(prompt.facts["best"]), prompt.who[0] if targets else ANYONE, targets)


def _open_event(tower: Tower, prompt: Prompt) -> Choose:
    """Choose the option that meets the party's greatest need. A risk must be worth more to a cautious one."""
    fit = reckoning.share_left(tower, "hp")
    needs = {
        "nothing": 0.1,
        **{pool: 1 - reckoning.share_left(tower, pool) for pool in get_args(Pool)},
        "quiet": min(tower.intrusion / 12, 0.8),
        "loot": 0.55 * fit,
        "edge": 0.35,
    }
    caution = 0.1 if policy_of(tower).gambles else 0.25 + tower.intrusion / 40

    def appeal(option: Option) -> float:
        good_for, _, risky = str(prompt.facts.get(option.id, "nothing")).partition(" ")
        chance = 0.5 if option.chance is None and risky else 1 if option.chance is None else option.chance
        return needs[good_for] * (0.5 + chance) / 1.5 - 2 * caution * (1 - chance) * bool(risky)

    choice = max(prompt.options, key=appeal)
    pool = str(prompt.facts.get(choice.id, "nothing")).split()[0]
    if choice.chance is not None or pool not in ("hp", "mp"):
        return Choose(choice.id)
    neediest = min(
        tower.standing, key=lambda hero: getattr(hero, pool) / max(getattr(hero, f"max_{pool}"), 1)
    )
    return Choose(choice.id, neediest.id)
