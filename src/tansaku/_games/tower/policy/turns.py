"""Putting a turn together: the move, the minor and the free skills that make the most of the major."""

from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._games.tower.abilities import costs
from tansaku._games.tower.abilities.terms import FREE_TIMINGS
from tansaku._games.tower.abilities.uses import Use
from tansaku._games.tower.commands import timing
from tansaku._games.tower.commands.actions import Action, Part, UseItem, UseSkill
from tansaku._games.tower.commands.legal import listed_actions
from tansaku._games.tower.odds.appraisal import Appraisal
from tansaku._games.tower.policy.habits import to_an_enemy
from tansaku._games.tower.policy.weighing import price_of, worth_of_use
from tansaku._games.tower.rules.check_skills import own_addition
from tansaku._games.tower.rules.combat.attack_dice import hit_stats
from tansaku._games.tower.rules.fighters import Fighter

_NOTICEABLE = 0.05


class Weighed(Struct):
    worth: float  # less its price
    action: Action
    use: Use
    targets: list[Fighter]


def best_action(forecast: Appraisal, fighter: Fighter) -> Weighed | None:
    """Return what to do next: whatever gains by coming before the major action, and else the best major."""
    weighed = _weigh_all(forecast, fighter)
    major = _best([one for one in weighed if one.use.skill.timing == "major"])
    first = [_with_what_follows(forecast, one, major) for one in weighed if one.use.skill.timing != "major"]
    best = _best(first) or major
    if best and best.use.skill.attack and fighter.is_player:
        best.action.fate = 0
        best.action.first = _for_the_hit(forecast, best) if fighter.own else ()
    return best


def _best(weighed: list[Weighed]) -> Weighed | None:
    best = max(weighed, key=attrgetter("worth"), default=None)
    return best if best and best.worth > 0 else None


def _weigh_all(forecast: Appraisal, fighter: Fighter, *, majors_only: bool = False) -> list[Weighed]:
    def wanted(use: Use) -> bool:
        skill = use.skill
        if not skill.runs or (majors_only and skill.timing != "major"):
            return False
        # A brought one may yet gain by what follows it.
        return skill.is_brought or len(skill.effects) != 1 or not skill.effects[0].is_idle(use, forecast)

    weighed, priced, price = [], None, 0.0
    for listed in listed_actions(forecast.tower, forecast.content, fighter, wanted):
        action, use, targets, skill = listed.action, listed.use, listed.targets, listed.use.skill
        # Once a turn is enough, or a skill that costs nothing would be used for ever.
        if (
            skill.timing in FREE_TIMINGS
            and isinstance(action, UseSkill)
            and costs.just_used(fighter, action.key)
        ):
            continue
        worth = worth_of_use(forecast, use, targets)
        if worth <= 0 and skill.timing == "major" and fighter.is_player:
            continue  # no price makes it better
        if use is not priced and fighter.is_player:  # each aim of one use costs the same
            priced, price = use, _price(forecast, action, use)
        worth = worth - price if fighter.is_player else to_an_enemy(use, worth)
        weighed.append(Weighed(worth, action, use, targets))
    return weighed


def _price(forecast: Appraisal, action: Action, use: Use) -> float:
    if isinstance(action, UseItem):
        value = action.item(use.tower).value
        return value / (20 * use.tower.stratum) / (5 if forecast.is_decisive else 1) + 2
    return price_of(forecast, use.user, action.key, use.skill) if isinstance(action, UseSkill) else 0


def _with_what_follows(forecast: Appraisal, first: Weighed, major: Weighed | None) -> Weighed:
    """Add what an action does to the best major: its bonuses, and the MP and the move that it takes."""
    skill = first.use.skill
    if not (skill.is_brought or any(effect.prepares for effect in skill.effects)):
        return first
    supposed, user = _after(forecast, first)
    then = _best(_weigh_all(supposed, user, majors_only=True))
    gain = (then.worth if then else 0) - (major.worth if major else 0)
    return replace(first, worth=first.worth + gain - _NOTICEABLE)


def _after(forecast: Appraisal, first: Weighed) -> tuple[Appraisal, Fighter]:
    """Return the fight, and the user, on a copy on which an action has been taken short of its dice."""
    tower, skill = forecast.tower, first.use.skill
    assert tower.fight
    copies = {one.id: replace(one) for one in (first.use.user, *first.targets)}
    supposed = forecast.supposing(*copies.values())
    fight = replace(
        tower.fight,
        enemies={who: copies.get(who, one) for who, one in tower.fight.enemies.items()},
        spent=list(tower.fight.spent),
    )
    party = {who: copies.get(who, one) for who, one in tower.party.items()}
    supposed.tower = replace(tower, party=party, combat=fight)
    use = supposed.use(copies[first.use.user.id], skill)
    use.user.mp -= 0 if first.use.by_item else skill.cost
    timing.take_action(use)
    for effect in skill.effects:
        for one in effect.recipients(use, [copies[target.id] for target in first.targets]):
            if effect.prepares and (effect.whom == "user" or not skill.attack):
                effect.prepare(use, one)
    return supposed, use.user


def _for_the_hit(forecast: Appraisal, attack: Weighed) -> tuple[Part, ...]:
    """Return the skill to declare for an attack's hit check, if one is worth its price."""
    use, target = attack.use, attack.targets[0]
    user, best, most = use.user, "", _NOTICEABLE
    left = replace(user, mp=user.mp - use.skill.cost)
    for key, skill in forecast.skills(user).items():
        if not (skill.is_brought and "before_check" in skill.moments and skill.only_adds):
            continue
        more = own_addition(use.content, user, skill, hit_stats(use))
        if (
            not more
            or (skill.fate and use.skill.fate)
            or costs.unready(use.tower, use.content, left, key, skill)
        ):
            continue
        before, after = (forecast.chance_to_land(user, use.skill, target, by) for by in (Dice(), more))
        gain = worth_of_use(forecast, use, attack.targets) * (after - before) / max(before, 0.01)
        if (net := gain - price_of(forecast, user, key, skill)) > most:
            best, most = key, net
    return (Part(best),) if best else ()
