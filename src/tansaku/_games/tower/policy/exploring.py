"""The built-in player between fights: its chores, its rests, and whether to go on."""

from typing import Literal

from tansaku._engine.moves import Move
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.effects.intrusion import Intrusion
from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.commands.actions import UseItem
from tansaku._games.tower.commands.belongings import Discard, Equip
from tansaku._games.tower.commands.exploring import Lookout, Return, Stay
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.odds.forecast import Forecast
from tansaku._games.tower.policy import reckoning
from tansaku._games.tower.policy.mending import aimed_at, mend
from tansaku._games.tower.policy.policies import policy_of
from tansaku._games.tower.policy.wayfinding import way_on
from tansaku._games.tower.rules.campaign import milestones
from tansaku._games.tower.rules.combat.bestiary import level_meant_for, make_boss
from tansaku._games.tower.rules.exploration.climbing import boss_bars_the_way
from tansaku._games.tower.rules.exploration.intrusion import brings_check
from tansaku._games.tower.rules.state import Tower
from tansaku._games.tower.rules.town.requests import wanted_for_requests
from tansaku._wording import spellings

_FIT_FOR_A_BOSS = 0.8  # the share of its HP
_MARGIN = 0.15  # above the share at which it would go home
_LITTLE_MP = 0.2


def in_the_tower(tower: Tower, content: Content) -> Move:
    if _is_done_with_the_stratum(tower, content):
        return Return()
    chore = (
        wear_the_best(tower, content)
        or mend(tower, content, [hero for hero in tower.standing if not hero.acted], _is_before_boss(tower))
        or _lower_intrusion(tower, content)
        or _drop_excess_weight(tower, content)
    )
    if chore:
        return chore
    if _should_rest(tower, content):
        return Stay()
    if reason_to_go_home(tower, content):
        return Return()
    lookout = tower.party.get(tower.lookout or "")
    if lookout and not lookout.fate and tower.rules.fate != "never":
        best = max(tower.standing, key=lambda hero: reckoning.fate_to_hand(tower, content, hero))
        if best.fate:
            return Lookout(best.id)
    return way_on(tower, content)


def reason_to_go_home(tower: Tower, content: Content) -> Literal["unready", "spent", "daunted"] | None:
    if _is_done_with_the_stratum(tower, content):
        return "unready"
    if is_spent(tower):
        return "spent"
    return "daunted" if _is_before_boss(tower) and not _dares_the_boss(tower, content) else None


def _is_before_boss(tower: Tower) -> bool:
    return tower.boss_is_next or boss_bars_the_way(tower)


def _is_done_with_the_stratum(tower: Tower, content: Content) -> bool:
    if not (tower.on_boss_floor and tower.stairs_open):
        return False
    return milestones.calls_home(tower) or not is_ready_for(tower, content, tower.stratum + 1)


def is_spent(tower: Tower) -> bool:
    hp, mp = reckoning.share_left(tower, "hp"), reckoning.share_left(tower, "mp")
    return min(hp, (hp + mp) / 2) < policy_of(tower).home_below


def is_ready_for(tower: Tower, content: Content, stratum: int) -> bool:
    """Return whether the party's level suits a stratum.

    Ordinary enemies follow the party's level; it is the boss and the F.O.E. that do not.
    """
    return tower.mean_level + policy_of(tower).levels_early >= level_meant_for(content, stratum)


def wear_the_best(tower: Tower, content: Content) -> Move | None:
    gains = [
        (
            (
                reckoning.gain_from(tower, content, hero, item),
                hero.damage.mean,
                hero.id,
                spellings(item.name),
            ),
            item,
            hero,
        )
        for item in tower.items
        if item.slot
        for hero in tower.party.values()
    ]
    if not gains:
        return None
    (gain, *_), item, hero = max(gains, key=lambda option: option[0])
    return Equip(hero.id, item.name) if gain > 0 else None


def _dares_the_boss(tower: Tower, content: Content) -> bool:
    if tower.annals.strata_open > tower.stratum and not tower.on_boss_floor:
        return True  # it has been beaten before, and may well be away
    wounded = tower.expedition.wounded_bosses.get(tower.stratum)
    boss = wounded.masters if wounded else [make_boss(tower, content)]
    return Forecast(tower, content, boss).outlook() >= policy_of(tower).boss_outlook


def _should_rest(tower: Tower, content: Content) -> bool:
    """Return whether to stay and mend.

    Another round of mending is worth the noise to a party that is hurt, and could mend.
    """
    enough = _FIT_FOR_A_BOSS if _is_before_boss(tower) else policy_of(tower).home_below + _MARGIN
    return (
        reckoning.share_left(tower, "hp") < enough
        and reckoning.share_left(tower, "mp") > _LITTLE_MP
        and bool(mend(tower, content, tower.standing, _is_before_boss(tower)))
    )


def _lower_intrusion(tower: Tower, content: Content) -> Move | None:
    """Use something that lowers the intrusion value, once a quick combat would be a gamble."""
    if brings_check(tower.rules, tower.intrusion, tower.intrusion + tower.stratum):
        return None  # the check is due anyway
    user = next((hero for hero in tower.standing if not hero.acted), None)
    item = next((item for item in tower.items if item.use and _quietens(item.use)), None)
    if not (item and user):
        return None
    if reckoning.foe_risk(tower, content, tower.stratum) <= policy_of(tower).foe_risk:
        return None
    return aimed_at(user, UseItem(user.id, [], name=item.name), tower, content)


def _quietens(skill: Skill) -> bool:
    return any(isinstance(one, Intrusion) and one.by.sample.bonus < 0 for one in skill.effects)


def _drop_excess_weight(tower: Tower, content: Content) -> Move | None:
    if (excess := figures.load(tower) - figures.capacity(tower, content)) <= 0:
        return None
    kept = wanted_for_requests(tower)
    loose = [
        item for item in tower.items if item.weight and not (item.legendary or item.bait) and item not in kept
    ]
    if not loose:
        return None
    junk = min(loose, key=lambda item: item.value * (3 if item.use else 1) / item.weight)
    return Discard(junk.name, min(loose.count(junk), -(-excess // junk.weight)))
