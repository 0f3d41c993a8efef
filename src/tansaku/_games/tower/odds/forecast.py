"""Sizing up a fight: the damage to expect, and who would outlast whom."""

from collections.abc import Hashable, Sequence
from copy import copy
from typing import Self

from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._games.tower.abilities import aiming, costs, figures
from tansaku._games.tower.abilities.profiles import profile_of
from tansaku._games.tower.abilities.skills import PLAIN_ATTACK, Skill
from tansaku._games.tower.abilities.uses import Use
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.odds.blows import Blow, Guard, blow_of, chance_of_landing, expected_damage, guard_of
from tansaku._games.tower.odds.repertoires import SCARCE, is_scarce, repertoire_of
from tansaku._games.tower.rules.combat.attack_dice import ignoring, surprised_side
from tansaku._games.tower.rules.fighters import Fighter
from tansaku._games.tower.rules.state import Tower

ROUNDS_AHEAD = 3  # how long an enemy left standing, or a status, is reckoned to matter
_USUAL_USES = 2 * ROUNDS_AHEAD  # a skill is usual while there is the MP for this many
_NOT_WASTED = 0.6  # of guards and healing: some come too late, and some cost a turn


class Forecast:
    """Weighs the party against these enemies. It remembers what it works out, so it serves one decision."""

    horizon = ROUNDS_AHEAD

    def __init__(self, tower: Tower, content: Content, enemies: Sequence[Fighter] | None = None) -> None:
        self.tower, self.content = tower, content
        self.party = tower.present("party")
        self.enemies = tower.present("enemies") if enemies is None else enemies
        self._surprised = surprised_side(tower)
        # These are kept by identity, so every supposed fighter is kept too, lest another get its id().
        self._supposed: list[Fighter] = []
        self._readied: dict[int, Fighter] = {}
        self._forget_the_sides()

    def _forget_the_sides(self) -> None:
        self._threats: dict[int, float] = {}
        self._rounds_for: dict[bool, float] = {}  # by whether it is the party
        self._facing: dict[bool, Hashable] = {}

    def supposing(self, *changed: Fighter) -> Self:
        """Return the forecast with these copies in the places of the fighters that have their ids."""
        other, copies = copy(self), {one.id: one for one in changed}
        self._supposed += changed
        other.party = [copies.get(one.id, one) for one in self.party]
        other.enemies = [copies.get(one.id, one) for one in self.enemies]
        other._forget_the_sides()
        return other

    def use(self, user: Fighter, skill: Skill) -> Use:
        return Use(self.tower, self.content, user, skill)

    def skills(self, fighter: Fighter) -> dict[str, Skill]:
        """Return the skills that a fighter can use with nobody to give their figures."""
        return repertoire_of(self.content, fighter).skills

    def dearest_cost(self, fighter: Fighter) -> int:
        return repertoire_of(self.content, fighter).dearest_cost

    def allies(self, fighter: Fighter) -> Sequence[Fighter]:
        return self.party if fighter.is_player else self.enemies

    def opponents(self, fighter: Fighter) -> Sequence[Fighter]:
        return self.enemies if fighter.is_player else self.party

    def rounds_ahead(self, user: Fighter) -> float:
        """Return for how many rounds a fighter reckons that a status will matter."""
        return min(self.rounds_to_win(), ROUNDS_AHEAD) if user.is_player else ROUNDS_AHEAD

    def damage(self, user: Fighter, skill: Skill, target: Fighter) -> float:
        if user.statuses or repertoire_of(self.content, user).has_brought:
            return self._damage(user, skill, target)  # it may hang on who is provoked, or on the MP left
        key = ("damage", skill, profile_of(self.content, target).number, self._surprised)
        return profile_of(self.content, user).recall(key, self._damage, user, skill, target)

    def _damage(self, user: Fighter, skill: Skill, target: Fighter) -> float:
        return expected_damage(*self._contest(user, skill, target))

    def chance_to_land(self, user: Fighter, skill: Skill, target: Fighter, more: Dice | None = None) -> float:
        """Return an attack's chance to hit, with `more` added to its check."""
        blow, guard = self._contest(user, skill, target)
        return chance_of_landing(replace(blow, hit=figures.modified(blow.hit, more)) if more else blow, guard)

    def threat(self, fighter: Fighter) -> float:
        """Return the damage that a fighter deals in a round, with the best attack that it can pay for."""
        if (threat := self._threats.get(id(fighter))) is None:
            threat = self._best_round(fighter)
            if fighter.own and (ready := self._ready(fighter)) is not fighter:
                threat = max(threat, self._best_round(ready))
            self._threats[id(fighter)] = threat
        return threat

    def rounds_to_win(self) -> float:
        return self._rounds(by_party=True)

    def rounds_to_lose(self) -> float:
        thinning = 2 * len(self.enemies) / (len(self.enemies) + 1)  # many enemies hit less hard as they fall
        return thinning * self._rounds(by_party=False)

    def outlook(self) -> float:
        """Return how many times over the party can outlast the enemies. Below 1 it expects to lose."""
        return self.rounds_to_lose() / (self.rounds_to_win() or 0.1)

    def a_round(self, fighter: Fighter, skill: Skill) -> float:
        """Return the damage of one use of an attack, on as many opponents as it is likely to reach."""
        if not (opponents := self.opponents(fighter)):
            return 0
        blow, wide = self._blow(self.use(fighter, skill)), aiming.breadth(self.content, fighter, skill)
        struck = min(len(opponents), {"all": len(opponents), "engagement": 3}.get(wide.spread, wide.most))
        each = [
            expected_damage(blow, guard_of(self.content, one, blow.kind, self._surprised))
            for one in opponents
        ]
        return sum(each) / len(opponents) * struck

    def _best_round(self, fighter: Fighter) -> float:
        """Return the damage of a fighter's best attack. It is kept for all who face the like."""
        if (facing := self._facing.get(fighter.is_player)) is None:
            numbers = [profile_of(self.content, one).number for one in self.opponents(fighter)]
            facing = self._facing[fighter.is_player] = (self._surprised, *numbers)
        repertoire = repertoire_of(self.content, fighter)
        ample = repertoire.dearest_cost * (_USUAL_USES if repertoire.has_brought else 1)
        key = ("best round", facing, min(fighter.mp, ample), repertoire.has_scarce and str(fighter.uses))
        return profile_of(self.content, fighter).recall(key, self._try_each_attack, fighter)

    def _try_each_attack(self, fighter: Fighter) -> float:
        plain = self.a_round(fighter, PLAIN_ATTACK)
        gains = [
            (self.a_round(fighter, skill) - plain) / (ROUNDS_AHEAD if is_scarce(skill) else skill.every)
            for key, skill in repertoire_of(self.content, fighter).attacks.items()
            if skill.cost <= fighter.mp and self._is_for_a_turn(fighter, key, skill)
        ]
        return plain + max([0, *gains])

    def _is_for_a_turn(self, fighter: Fighter, key: str, skill: Skill) -> bool:
        """Return whether an attack counts. A brought one must not wait for a moment, or be used up."""
        return not skill.is_brought or not (skill.moments or not self._uses_ahead(fighter, key, skill))

    def _ready(self, fighter: Fighter) -> Fighter:
        """Return a fighter as it is after the move and the minor skill that it can use in every turn."""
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

    def _rounds(self, *, by_party: bool) -> float:
        """Return how long one side needs to fell the other."""
        if by_party not in self._rounds_for:
            side, other = (self.party, self.enemies) if by_party else (self.enemies, self.party)
            self._rounds_for[by_party] = sum(map(self._staying_power, other)) / (
                sum(map(self.threat, side)) + 0.1
            )
        return self._rounds_for[by_party]

    def _uses_ahead(self, fighter: Fighter, key: str, skill: Skill) -> int:
        if not is_scarce(skill):
            return ROUNDS_AHEAD
        limits = costs.uses_left(self.content, fighter, key, skill)
        return min(count for per, count in limits.items() if per in SCARCE)

    def _staying_power(self, fighter: Fighter) -> float:
        """Return a fighter's HP, with what its best skill of each kind can still make good."""
        repertoire = repertoire_of(self.content, fighter)
        if not repertoire.reliefs:
            return fighter.hp
        key = ("relief", fighter.mp, repertoire.has_scarce and str(fighter.uses))
        relief = profile_of(self.content, fighter).recall(key, self.relief, fighter)
        return fighter.hp + min(relief, 2 * fighter.hp)

    def relief(self, fighter: Fighter) -> float:
        """Return the HP that a fighter's healing and guarding can make good in a fight."""
        best: dict[type, float] = {}
        for key, skill in repertoire_of(self.content, fighter).reliefs.items():
            for effect in skill.effects:
                if effect.relieves and (relief := effect.relief(self.use(fighter, skill))):
                    left = self._uses_ahead(fighter, key, skill)
                    times = min(left, fighter.mp // skill.cost) if skill.cost else left
                    best[type(effect)] = max(best.get(type(effect), 0), times * relief * _NOT_WASTED)
                    break
        return sum(best.values())

    def _contest(self, user: Fighter, skill: Skill, target: Fighter) -> tuple[Blow, Guard]:
        use = self.use(user, skill)
        blow = self._blow(use)
        if user.statuses and (less := ignoring(use, [target])) != figures.NOTHING:
            blow = replace(blow, hit=figures.modified(blow.hit, less))
        return blow, guard_of(self.content, target, blow.kind, self._surprised)

    def _blow(self, use: Use) -> Blow:
        blow, user, more = blow_of(use), use.user, 0.0
        for known in repertoire_of(self.content, user).follow_ups:
            if _is_usual(user, known) if known.is_brought else not is_scarce(known):
                more += sum(effect.adds_to(blow.stats, self.use(user, known)) for effect in known.effects)
        return replace(blow, follow_up=more) if more else blow


def _is_usual(user: Fighter, skill: Skill) -> bool:
    """Return whether a fighter could go on using a skill round after round, beside its major actions."""
    return not (is_scarce(skill) or skill.fate) and _USUAL_USES * skill.cost <= user.mp
