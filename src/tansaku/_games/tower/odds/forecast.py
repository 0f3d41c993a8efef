"""Sizing up a fight: the damage to expect, and who would outlast whom."""

from collections.abc import Sequence
from copy import copy
from typing import Self

from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._games.tower.abilities import aiming, costs, figures
from tansaku._games.tower.abilities.skills import PLAIN_ATTACK, Skill
from tansaku._games.tower.abilities.uses import Use
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.odds.blows import Blow, Guard, chance_of_landing, expected_damage
from tansaku._games.tower.odds.profiles import Profile, profile_of
from tansaku._games.tower.rules.combat.attack_dice import DamageKind, evade_dice, ignoring
from tansaku._games.tower.rules.fighters import Fighter
from tansaku._games.tower.rules.state import Tower

ROUNDS_AHEAD = 3  # how long an enemy left standing, or a status, is reckoned to matter
_SCARCE = ("scene", "scenario")
_ADDING = ("before_damage", "after_damage", "follow")
_NOT_WASTED = 0.6  # of guards and healing: some come too late, and some cost a turn


class Forecast:
    """Weighs the party against these enemies. It remembers what it works out, so it serves one decision."""

    horizon = ROUNDS_AHEAD

    def __init__(self, tower: Tower, content: Content, enemies: Sequence[Fighter] | None = None) -> None:
        self.tower, self.content = tower, content
        self.party = tower.present("party")
        self.enemies = tower.present("enemies") if enemies is None else enemies
        # These are kept by identity, so every supposed fighter is kept too, lest another get its id().
        self._supposed: list[Fighter] = []
        self._profiles: dict[int, Profile] = {}
        self._blows: dict[tuple[int, int], tuple[Blow, aiming.Breadth]] = {}
        self._evasions: dict[int, Dice] = {}
        self._guards: dict[tuple[int, DamageKind], Guard] = {}
        self._readied: dict[int, Fighter] = {}
        self._threats: dict[int, float] = {}

    def supposing(self, *changed: Fighter) -> Self:
        """Return the forecast with these copies in the places of the fighters that have their ids."""
        other, copies = copy(self), {one.id: one for one in changed}
        self._supposed += changed
        other.party = [copies.get(one.id, one) for one in self.party]
        other.enemies = [copies.get(one.id, one) for one in self.enemies]
        other._threats = {}
        return other

    def use(self, user: Fighter, skill: Skill) -> Use:
        return Use(self.tower, self.content, user, skill)

    def skills(self, fighter: Fighter) -> dict[str, Skill]:
        """Return the skills that a fighter can use with nobody to give their figures."""
        return self._profile(fighter).skills

    def allies(self, fighter: Fighter) -> Sequence[Fighter]:
        return self.party if fighter.is_player else self.enemies

    def opponents(self, fighter: Fighter) -> Sequence[Fighter]:
        return self.enemies if fighter.is_player else self.party

    def rounds_ahead(self, user: Fighter) -> float:
        """Return for how many rounds a fighter reckons that a status will matter."""
        return min(self.rounds_to_win(), ROUNDS_AHEAD) if user.is_player else ROUNDS_AHEAD

    def damage(self, user: Fighter, skill: Skill, target: Fighter) -> float:
        return expected_damage(*self._contest(user, skill, target))

    def chance_to_land(self, user: Fighter, skill: Skill, target: Fighter, more: Dice | None = None) -> float:
        """Return an attack's chance to hit, with `more` added to its check."""
        blow, guard = self._contest(user, skill, target)
        return chance_of_landing(blow._replace(hit=figures.modified(blow.hit, more)) if more else blow, guard)

    def threat(self, fighter: Fighter) -> float:
        """Return the damage that a fighter deals in a round, with the best attack that it can pay for."""
        if id(fighter) not in self._threats:
            bare, ready = self._best_round(fighter), self._ready(fighter)
            self._threats[id(fighter)] = bare if ready is fighter else max(bare, self._best_round(ready))
        return self._threats[id(fighter)]

    def rounds_to_win(self) -> float:
        return self._rounds(self.party, self.enemies)

    def rounds_to_lose(self) -> float:
        thinning = 2 * len(self.enemies) / (len(self.enemies) + 1)  # many enemies hit less hard as they fall
        return thinning * self._rounds(self.enemies, self.party)

    def outlook(self) -> float:
        """Return how many times over the party can outlast the enemies. Below 1 it expects to lose."""
        return self.rounds_to_lose() / (self.rounds_to_win() or 0.1)

    def a_round(self, fighter: Fighter, skill: Skill) -> float:
        """Return the damage of one use of an attack, on as many opponents as it is likely to reach."""
        if not (opponents := self.opponents(fighter)):
            return 0
        blow, wide = self._blow(fighter, skill)
        struck = min(len(opponents), {"all": len(opponents), "engagement": 3}.get(wide.spread, wide.most))
        each = [expected_damage(blow, self._guard(one, blow.kind)) for one in opponents]
        return sum(each) / len(opponents) * struck

    def _best_round(self, fighter: Fighter) -> float:
        plain = self.a_round(fighter, PLAIN_ATTACK)
        gains = [
            (self.a_round(fighter, skill) - plain) / (ROUNDS_AHEAD if is_scarce(skill) else skill.every)
            for key, skill in self._profile(fighter).attacks.items()
            if skill.cost <= fighter.mp and self._is_for_a_turn(fighter, key, skill)
        ]
        return plain + max([0, *gains])

    def _is_for_a_turn(self, fighter: Fighter, key: str, skill: Skill) -> bool:
        """Return whether an attack counts. A brought one must not wait for a moment, or be used up."""
        return not skill.is_brought or not (skill.moments or not self._uses_ahead(fighter, key, skill))

    def _ready(self, fighter: Fighter) -> Fighter:
        """Return a fighter as it is after the move and the minor skill that it can use in every turn."""
        if not fighter.own:
            return fighter
        if id(fighter) not in self._readied:
            ready = fighter
            for timing in ("minor", "move"):
                ways = [
                    self._after(ready, skill)
                    for skill in self.skills(fighter).values()
                    if skill.timing == timing and skill.target == "self" and _is_usual(ready, skill)
                ]
                ready = max([ready, *ways], key=self._best_round) if ways else ready
            self._readied[id(fighter)] = ready
        return self._readied[id(fighter)]

    def _after(self, fighter: Fighter, skill: Skill) -> Fighter:
        after = replace(fighter, mp=fighter.mp - skill.cost)
        self._supposed.append(after)
        use = self.use(after, skill)
        for effect in skill.effects:
            after.statuses = effect.statuses_after(use, after)
        return after

    def _rounds(self, side: Sequence[Fighter], other: Sequence[Fighter]) -> float:
        return sum(map(self._staying_power, other)) / (sum(map(self.threat, side)) + 0.1)

    def _uses_ahead(self, fighter: Fighter, key: str, skill: Skill) -> int:
        if not is_scarce(skill):
            return ROUNDS_AHEAD
        limits = costs.uses_left(self.content, fighter, key, skill)
        return min(count for per, count in limits.items() if per in _SCARCE)

    def _staying_power(self, fighter: Fighter) -> float:
        """Return a fighter's HP, with what its best skill of each kind can still make good."""
        best: dict[type, float] = {}
        for key, skill in self._profile(fighter).reliefs.items():
            for effect in skill.effects:
                if effect.relieves and (relief := effect.relief(self.use(fighter, skill))):
                    left = self._uses_ahead(fighter, key, skill)
                    times = min(left, fighter.mp // skill.cost) if skill.cost else left
                    best[type(effect)] = max(best.get(type(effect), 0), times * relief * _NOT_WASTED)
                    break
        return fighter.hp + min(sum(best.values()), 2 * fighter.hp)

    def _contest(self, user: Fighter, skill: Skill, target: Fighter) -> tuple[Blow, Guard]:
        blow, _ = self._blow(user, skill)
        if user.statuses and (less := ignoring(self.use(user, skill), [target])) != Dice():
            blow = blow._replace(hit=figures.modified(blow.hit, less))
        return blow, self._guard(target, blow.kind)

    def _profile(self, fighter: Fighter) -> Profile:
        if id(fighter) not in self._profiles:
            self._profiles[id(fighter)] = profile_of(self.content, fighter)
        return self._profiles[id(fighter)]

    def _blow(self, user: Fighter, skill: Skill) -> tuple[Blow, aiming.Breadth]:
        key = (id(user), id(skill))
        if key not in self._blows:
            use, profile = self.use(user, skill), self._profile(user)
            _, blow, wide = profile.attack(use)
            more = 0.0
            for known in profile.answers:
                if not known.moments.isdisjoint(_ADDING) and (
                    _is_usual(user, known) if known.is_brought else not is_scarce(known)
                ):
                    more += sum(effect.adds_to(blow.stats, self.use(user, known)) for effect in known.effects)
            self._blows[key] = blow._replace(follow_up=more) if more else blow, wide
        return self._blows[key]

    def _guard(self, target: Fighter, kind: DamageKind) -> Guard:
        key = (id(target), kind)
        if key not in self._guards:
            if id(target) not in self._evasions:
                self._evasions[id(target)] = evade_dice(self.tower, self.content, target)
            self._guards[key] = Guard(self._evasions[id(target)], self._profile(target).defence(kind))
        return self._guards[key]


def is_scarce(skill: Skill) -> bool:
    return bool(skill.limits) and any(limit.per in _SCARCE for limit in skill.limits)


def _is_usual(user: Fighter, skill: Skill) -> bool:
    """Return whether a fighter could go on using a skill round after round, beside its major actions."""
    return not (is_scarce(skill) or skill.fate) and 2 * ROUNDS_AHEAD * skill.cost <= user.mp
