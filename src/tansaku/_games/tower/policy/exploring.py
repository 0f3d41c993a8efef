"""The built-in player between fights: mending, packing, and whether to go on."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from tansaku._engine.moves import Move
from tansaku._games.tower.abilities import costs, figures
from tansaku._games.tower.abilities.aiming import aims
from tansaku._games.tower.abilities.effects.heal import Heal
from tansaku._games.tower.abilities.effects.intrusion import Intrusion
from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.abilities.uses import Use
from tansaku._games.tower.commands.actions import Action, UseItem, UseSkill
from tansaku._games.tower.commands.belongings import Discard, Equip
from tansaku._games.tower.commands.exploring import Lookout, Next, Return, Stay
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.odds.forecast import Forecast
from tansaku._games.tower.policy import reckoning
from tansaku._games.tower.policy.policies import policy_of
from tansaku._games.tower.rules.combat.bestiary import LEVELS_A_STRATUM, make_master
from tansaku._games.tower.rules.exploration.climbing import boss_bars_the_way
from tansaku._games.tower.rules.exploration.intrusion import brings_check
from tansaku._games.tower.rules.fighters import Hero
from tansaku._games.tower.rules.state import FLOORS_A_STRATUM, Tower
from tansaku._games.tower.rules.town.requests import wanted_for_requests
from tansaku._wording import spellings

_FIT_FOR_A_BOSS = 0.8  # the share of its HP
_MARGIN = 0.15  # above the share at which it would go home
_LITTLE_MP = 0.2


def in_the_tower(tower: Tower, content: Content) -> Move:
    if _is_done_with_the_stratum(tower, content):
        return Return()
    chore = (
        wear_the_best(tower)
        or _mend(tower, content, [hero for hero in tower.standing if not hero.acted])
        or _lower_intrusion(tower, content)
        or _drop_excess_weight(tower, content)
    )
    if chore:
        return chore
    if _should_rest(tower, content):
        return Stay()
    if reason_to_go_home(tower, content):
        return Return()
    best = max(tower.standing, key=lambda hero: reckoning.fate_to_hand(tower, content, hero))
    lookout = tower.party.get(tower.lookout or "")
    return (
        Lookout(best.id)
        if lookout and not lookout.fate and best.fate and tower.rules.fate != "never"
        else Next()
    )


def reason_to_go_home(tower: Tower, content: Content) -> Literal["unready", "spent", "daunted"] | None:
    if _is_done_with_the_stratum(tower, content):
        return "unready"
    if is_spent(tower):
        return "spent"
    return "daunted" if _is_before_boss(tower) and not _dares_the_boss(tower, content) else None


def _is_before_boss(tower: Tower) -> bool:
    at_its_stairs = tower.area == tower.areas and (tower.floor + 1) % FLOORS_A_STRATUM == 0
    return at_its_stairs or boss_bars_the_way(tower)


def _is_done_with_the_stratum(tower: Tower, content: Content) -> bool:
    return tower.on_boss_floor and tower.stairs_open and not is_ready_for(tower, content, tower.stratum + 1)


def is_spent(tower: Tower) -> bool:
    hp, mp = reckoning.share_left(tower, "hp"), reckoning.share_left(tower, "mp")
    return min(hp, (hp + mp) / 2) < policy_of(tower).home_below


def is_ready_for(tower: Tower, content: Content, stratum: int) -> bool:
    """Return whether the party's level suits a stratum.

    Ordinary enemies follow the party's level; it is the boss and the F.O.E. that do not.
    """
    meant_for = content.stratum(stratum).level + LEVELS_A_STRATUM * content.laps(stratum) * len(
        content.strata
    )
    return tower.mean_level + policy_of(tower).levels_early >= meant_for


def wear_the_best(tower: Tower) -> Move | None:
    gains = [
        ((reckoning.gain_from(hero, item), hero.damage.mean, hero.id, spellings(item.name)), item, hero)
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
    boss = (
        wounded.masters
        if wounded
        else [make_master(content, content.stratum(tower.stratum).boss, tower.stratum)]
    )
    return Forecast(tower, content, boss).outlook() >= policy_of(tower).boss_outlook


def _should_rest(tower: Tower, content: Content) -> bool:
    """Return whether to stay and mend.

    Another round of mending is worth the noise to a party that is hurt, and could mend.
    """
    enough = _FIT_FOR_A_BOSS if _is_before_boss(tower) else policy_of(tower).home_below + _MARGIN
    has_the_mp = reckoning.share_left(tower, "mp") > _LITTLE_MP
    return (
        reckoning.share_left(tower, "hp") < enough
        and has_the_mp
        and bool(_mend(tower, content, tower.standing))
    )


def _mend(tower: Tower, content: Content, free: Sequence[Hero]) -> Move | None:
    """Heal someone.

    Herbs as soon as none would be wasted, spells for real wounds, and bought potions last.
    """
    if not free or all(
        hero.hp >= hero.max_hp and hero.mp >= hero.max_mp and hero.fate >= hero.max_fate
        for hero in tower.party.values()
    ):
        return None
    before_boss = _is_before_boss(tower)
    healers = [
        (hero, key, skill)
        for hero in free
        for key, skill in costs.ready_skills(tower, content, hero, "major", "minor").items()
        if any(heal.pool == "hp" for heal in skill.effects_of(Heal)) and _is_to_spare(hero, skill)
    ]
    for hero, key, skill in healers:
        patient = _neediest(Use(tower, content, hero, skill), 0.8 if before_boss else 0.65)
        if patient and (_reaches_others(skill) or patient is hero):
            return _aimed_at(patient, UseSkill(hero.id, [], key=key), tower, content)
    kept = wanted_for_requests(tower)
    for owner, item in sorted(tower.owned_items(), key=lambda owned: owned[1].value):
        users = [hero for hero in free if owner in (None, hero.id)]
        if users and item.use and not item.use.hostile and item not in kept:
            below = 1.0 if not item.value and not item.use.is_brought else 0.7 if before_boss else 0.45
            if patient := _neediest(Use(tower, content, users[0], item.use, by_item=True), below):
                user = patient if patient in users else users[0]
                move = UseItem(user.id, [], name=item.name)
                if (_reaches_others(item.use) or user is patient) and _is_timely(user, item.use):
                    return _aimed_at(patient, move, tower, content)
    return None


def _is_to_spare(hero: Hero, skill: Skill) -> bool:
    """Return whether a healing skill can be used between fights, and leave enough for the next one."""
    is_precious = skill.is_brought and (skill.fate or any(one.per == "scenario" for one in skill.limits))
    affordable = hero.mp - skill.cost >= hero.max_mp / 4
    return affordable and not (skill.hostile or is_precious) and _is_timely(hero, skill)


def _is_timely(hero: Hero, skill: Skill) -> bool:
    return skill.timing not in hero.prepared and not any(effect.answers_only for effect in skill.effects)


def _reaches_others(skill: Skill) -> bool:
    return skill.target != "self" and any(heal.whom == "target" for heal in skill.effects_of(Heal))


def _aimed_at(target: Hero, wanted: Action, tower: Tower, content: Content) -> Action | None:
    """Return the way to aim an action so that it reaches this character, if there is one."""
    ways = ([one.id for one in way] for way in aims(wanted.use(tower, content)))
    return next((replace(wanted, waves=[way]) for way in ways if target.id in way), None)


def _neediest(use: Use, below: float) -> Hero | None:
    heal = next(iter(use.skill.effects_of(Heal)), None)
    if not heal:
        return None
    tower, pool, dice = use.tower, heal.pool, heal.dice(use)

    def share(hero: Hero) -> float:
        return float(getattr(hero, pool) / max(getattr(hero, f"max_{pool}"), 1))

    amount = dice.mean if dice else 1
    if amount < 1:
        return None
    needy = [
        h
        for h in (
            tower.party.values() if _reaches_others(use.skill) or not use.skill.is_brought else [use.user]
        )
        if isinstance(h, Hero)
        if share(h) < below and getattr(h, f"max_{pool}") - getattr(h, pool) >= amount * 0.8
    ]
    return min(needy, key=share, default=None)


def _lower_intrusion(tower: Tower, content: Content) -> Move | None:
    """Use something that lowers the intrusion value, once a quick combat would be a gamble."""
    user = next((hero for hero in tower.standing if not hero.acted), None)
    item = next(
        (
            item
            for item in tower.items
            if item.use and any(one.by.sample.bonus < 0 for one in item.use.effects_of(Intrusion))
        ),
        None,
    )
    due_anyway = brings_check(tower.rules, tower.intrusion, tower.intrusion + tower.stratum)
    if (
        user
        and item
        and not due_anyway
        and reckoning.foe_risk(tower, content, tower.stratum) > policy_of(tower).foe_risk
    ):
        return _aimed_at(user, UseItem(user.id, [], name=item.name), tower, content)
    return None


def _drop_excess_weight(tower: Tower, content: Content) -> Move | None:
    excess = figures.load(tower) - figures.capacity(tower, content)
    kept = wanted_for_requests(tower)
    loose = [item for item in tower.items if item.weight and not item.legendary and item not in kept]
    if excess <= 0 or not loose:
        return None
    junk = min(loose, key=lambda item: item.value * (3 if item.use else 1) / item.weight)
    return Discard(junk.name, min(loose.count(junk), -(-excess // junk.weight)))
