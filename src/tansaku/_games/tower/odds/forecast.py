"""Sizing up a fight: the damage to expect, and who would outlast whom."""

from collections.abc import Sequence
from typing import NamedTuple, get_args

from tansaku._dice import Dice
from tansaku._games.tower.abilities import aiming, costs, figures
from tansaku._games.tower.abilities.effects.harm import Harm
from tansaku._games.tower.abilities.effects.heal import Heal
from tansaku._games.tower.abilities.effects.lessen import Lessen
from tansaku._games.tower.abilities.skills import PLAIN_ATTACK, Skill
from tansaku._games.tower.abilities.terms import DamageType
from tansaku._games.tower.abilities.uses import Use
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.chances import chance_to_hit
from tansaku._games.tower.rules.combat.attack_dice import damage_dice, damage_kind, evade_dice, hit_dice
from tansaku._games.tower.rules.fighters import Fighter
from tansaku._games.tower.rules.state import Tower

ROUNDS_AHEAD = 3  # how long an enemy left standing, or a status, is reckoned to matter
_SCARCE = ("scene", "scenario")
_NOT_WASTED = 0.6  # of guards and healing: some come too late, and some cost a turn


class _Blow(NamedTuple):
    attacks: int
    hit: Dice
    damage: float
    spread: int  # a high roll gets through even where the mean does not
    damage_type: DamageType
    follow_up: float


class _Guard(NamedTuple):
    evade: Dice
    defences: dict[DamageType, int]


class Forecast:
    """Weighs the party against these enemies. It remembers what it works out, so it serves one decision."""

    horizon = ROUNDS_AHEAD

    def __init__(self, tower: Tower, content: Content, enemies: Sequence[Fighter] | None = None) -> None:
        self._tower, self._content = tower, content
        self.party = tower.present("party")
        self.enemies = tower.present("enemies") if enemies is None else enemies
        self._blows: dict[tuple[int, int], _Blow] = {}
        self._guards: dict[int, _Guard] = {}
        self._threats: dict[int, float] = {}

    def use(self, user: Fighter, skill: Skill) -> Use:
        return Use(self._tower, self._content, user, skill)

    def rounds_ahead(self, user: Fighter) -> float:
        """Return for how many rounds a fighter reckons that a status will matter."""
        return min(self.rounds_to_win(), ROUNDS_AHEAD) if user.is_player else ROUNDS_AHEAD

    def damage(self, user: Fighter, skill: Skill, target: Fighter) -> float:
        return _through(self._blow(user, skill), self._guard(target))

    def threat(self, fighter: Fighter) -> float:
        """Return the damage that a fighter deals in a round, with the best attack that it can pay for."""
        if id(fighter) not in self._threats:
            plain = self._a_round(fighter, PLAIN_ATTACK)
            gains = [
                (self._a_round(fighter, skill) - plain) / (ROUNDS_AHEAD if _is_scarce(skill) else skill.every)
                for skill in figures.skills_of(self._content, fighter).values()
                if skill.attack and skill.cost <= fighter.mp
            ]
            self._threats[id(fighter)] = plain + max([0, *gains])
        return self._threats[id(fighter)]

    def rounds_to_win(self) -> float:
        return self._rounds(self.party, self.enemies)

    def outlook(self) -> float:
        """Return how many times over the party can outlast the enemies. Below 1 it expects to lose."""
        thinning = 2 * len(self.enemies) / (len(self.enemies) + 1)  # many enemies hit less hard as they fall
        return thinning * self._rounds(self.enemies, self.party) / (self.rounds_to_win() or 0.1)

    def worth_of_attack(self, user: Fighter, skill: Skill, target: Fighter) -> float:
        damage = min(self.damage(user, skill, target), target.hp)
        if user.is_player:
            return damage / target.hp * (self.threat(target) + 1) * ROUNDS_AHEAD + damage / 20
        # Enemies go for whoever stands before them, unless another is much the easier prey.
        return damage * (1 + damage / target.hp) * (2.5 if self._tower.engaged(user, target) else 1) + 0.01

    def _rounds(self, side: Sequence[Fighter], other: Sequence[Fighter]) -> float:
        return sum(map(self._staying_power, other)) / (sum(map(self.threat, side)) + 0.1)

    def _staying_power(self, fighter: Fighter) -> float:
        """Return a fighter's HP, with what its best guard and its best healing can still make good."""
        best: dict[bool, float] = {}
        for key, skill in figures.skills_of(self._content, fighter).items():
            guards = [effect.by for effect in skill.effects_of(Lessen)]
            heals = [effect.amount for effect in skill.effects_of(Heal) if effect.pool == "hp"]
            if formula := next(filter(None, [*guards, *heals]), None):
                left = ROUNDS_AHEAD
                if _is_scarce(skill):
                    limits = costs.uses_left(self._content, fighter, key, skill)
                    left = min(count for per, count in limits.items() if per in _SCARCE)
                times = min(left, fighter.mp // skill.cost) if skill.cost else left
                saved = times * self.use(fighter, skill).dice(formula).mean * _NOT_WASTED
                best[bool(heals)] = max(best.get(bool(heals), 0), saved)
        return fighter.hp + min(sum(best.values()), 2 * fighter.hp)

    def _a_round(self, fighter: Fighter, skill: Skill) -> float:
        opponents = self.enemies if fighter.is_player else self.party
        if not opponents:
            return 0
        wide = aiming.breadth(self._content, fighter, skill)
        struck = min(len(opponents), {"all": len(opponents), "engagement": 3}.get(wide.spread, wide.most))
        blow = self._blow(fighter, skill)
        return sum([_through(blow, self._guard(one)) for one in opponents]) / len(opponents) * struck

    def _blow(self, user: Fighter, skill: Skill) -> _Blow:
        key = (id(user), id(skill))
        if key not in self._blows:
            use = self.use(user, skill)
            assert skill.attack
            dice = damage_dice(use)
            follow_ups = [
                self.use(user, known).dice(harm.damage).mean
                for known in figures.skills_of(self._content, user).values()
                if "follow" in known.moments and not _is_scarce(known)
                for harm in known.effects_of(Harm)
            ]
            self._blows[key] = _Blow(
                skill.attack.count(use),
                hit_dice(use),
                dice.mean * skill.attack.percent / 100,
                2 * dice.count,
                damage_kind(use).type,
                sum(follow_ups),
            )
        return self._blows[key]

    def _guard(self, target: Fighter) -> _Guard:
        if id(target) not in self._guards:
            self._guards[id(target)] = _Guard(
                evade_dice(self._tower, self._content, target),
                {kind: figures.defence(self._content, target, kind) for kind in get_args(DamageType)},
            )
        return self._guards[id(target)]


def _is_scarce(skill: Skill) -> bool:
    return any(limit.per in _SCARCE for limit in skill.limits)


def _through(blow: _Blow, guard: _Guard) -> float:
    attacks, hit, damage, spread, damage_type, follow_up = blow
    margin = damage - guard.defences[damage_type]
    through = margin if margin >= spread else max(margin + spread, 0) ** 2 / (4 * spread or 1)
    return attacks * (through + follow_up * (margin > 0)) * chance_to_hit(hit, guard.evade)
