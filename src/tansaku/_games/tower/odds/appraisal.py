"""What a wound, a status, a check or a point of MP is worth in a fight, in one coin: the party's HP.

Effects weigh themselves with it. A gain is counted for the side of the fighter that it befalls.
"""

from collections.abc import Sequence
from math import copysign
from statistics import fmean
from typing import Self

from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._games.tower.abilities import aiming, figures
from tansaku._games.tower.abilities.skills import PLAIN_ATTACK, Skill
from tansaku._games.tower.abilities.statuses import Status
from tansaku._games.tower.abilities.terms import MP_WORTH, BadStatus
from tansaku._games.tower.abilities.uses import Occasion, Use
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.odds.forecast import ROUNDS_AHEAD, Forecast
from tansaku._games.tower.odds.repertoires import is_scarce
from tansaku._games.tower.rules import wounds
from tansaku._games.tower.rules.chances import in_points_of_fate
from tansaku._games.tower.rules.fighters import Fighter
from tansaku._games.tower.rules.state import Tower

_LONGEST = 8  # rounds
_USUALLY_HITS = 0.75
_EAGERNESS = 2.5  # how much an enemy makes of hurting whoever stands before it
_A_FALL = 0.6  # what a character's fall costs beyond the HP, in times its full HP
_A_POINT_OF_FATE = 0.2  # likewise


class Appraisal(Forecast):
    """Puts prices on things for one side. A supposed fight keeps the prices of the real one."""

    def __init__(self, tower: Tower, content: Content, *, for_party: bool = True) -> None:
        super().__init__(tower, content)
        self._for_party = for_party
        self._supposed_from: Appraisal | None = None
        self._lives: dict[str, float] = {}
        self._mp_prices: dict[str, float] = {}
        self._rounds_left: float | None = None

    def supposing(self, *changed: Fighter) -> Self:
        other = super().supposing(*changed)
        other._supposed_from = self._real
        return other

    @property
    def _real(self) -> "Appraisal":
        return self._supposed_from or self  # one that held itself would wait for the garbage collector

    @property
    def is_decisive(self) -> bool:
        return bool(self.tower.combat and self.tower.combat.kind in ("boss", "foe"))

    def rounds_left(self) -> float:
        real = self._real
        if real._rounds_left is None:
            soonest = min(real.rounds_to_win(), real.rounds_to_lose(), _LONGEST)
            real._rounds_left = soonest if real.enemies else 1
        return real._rounds_left

    def worth_of_attack(self, user: Fighter, skill: Skill, target: Fighter) -> float:
        damage = min(self.damage(user, skill, target), target.hp)
        if user.is_player or not target.hp:
            return self.wound(target, damage)
        # Enemies go for whoever stands before them, unless another is much the easier prey.
        eagerness = _EAGERNESS if self.tower.engaged(user, target) else 1
        return damage * (1 + damage / target.hp) * eagerness + 0.01

    def at_its_best(self, user: Fighter, skill: Skill) -> float:
        """Return what a skill would gain its user's side, with the best aim."""
        if skill.attack:
            return self.a_round(user, skill) * self.hurting(user)
        use, effects = self.use(user, skill), [one for one in skill.effects if not one.moments(skill)]
        gains = [
            sum(effect.worth(use, self, one) for effect in effects for one in effect.recipients(use, way))
            for way in aiming.aims(use)
        ]
        return max(gains, default=0)

    def wound(self, target: Fighter, damage: float) -> float:
        """Return what a fighter's side loses when it takes this damage."""
        if not target.hp or damage <= 0:
            return 0
        damage = min(damage, target.hp)
        if not target.is_player:
            rounds, threat = self._rounds_standing(target), self._real.threat(self._as_it_is(target))
            return damage / target.hp * (threat + 1) * rounds + damage / 20
        loss = damage + (damage / target.hp) ** 3 * self.fall(target) * (1 if damage == target.hp else 0.4)
        return loss if self._for_party else loss * _EAGERNESS

    def sparing(self, target: Fighter, damage: float, by: Dice) -> float:
        """Return what a fighter's side gains when this is rolled and taken off the damage."""
        rolls = [max(by.mean + luck * abs(by.count), 0) for luck in (-1.2, 0, 1.2)]
        return self.wound(target, damage) - fmean(self.wound(target, damage - saved) for saved in rolls)

    def mending(self, fighter: Fighter) -> float:
        """Return what a fighter's side gains by each HP that it regains: more, the less it has."""
        return 2.5 if fighter.hp * 3 < fighter.max_hp else 1.2 if fighter.hp * 2 < fighter.max_hp else 0.6

    def fall(self, fighter: Fighter) -> float:
        """Return what a side loses by having a fighter down. After a short fight, everyone gets up."""
        return _A_FALL * fighter.max_hp * max(self.rounds_left() / 2, 0.5)

    def hurting(self, dealer: Fighter) -> float:
        """Return what a fighter's side gains by each point of damage that it deals."""
        if not dealer.is_player:
            return 1 if self._for_party else _EAGERNESS
        enemies = self._real.enemies
        return sum(self.wound(one, one.hp) for one in enemies) / (sum(one.hp for one in enemies) or 1)

    def stake(self, occasion: Occasion) -> float:
        """Return what the roller's side gains by passing a check."""
        roller, other = occasion.subject, occasion.other
        if occasion.stakes == "hit":
            return self.threat(roller) / _USUALLY_HITS * self.hurting(roller)
        if occasion.stakes == "evade" and other:
            blow = self.damage(other, PLAIN_ATTACK, roller)
            blow /= max(self.chance_to_land(other, PLAIN_ATTACK, roller), 0.01)
            return self.wound(roller, blow)
        return in_points_of_fate(occasion.stakes) * self.fate_price(roller)

    def change_of_statuses(self, use: Use, target: Fighter, after: Sequence[Status]) -> float:
        """Return what the user's side gains when a fighter's statuses become these."""
        gained = [one for one in after if one not in target.statuses]
        lost = [one for one in target.statuses if one not in after]
        if not (target.hp and self.party and self.enemies):
            return 0
        gain = sum(self._holding(use, target, [*(s for s in after if s is not one)], one) for one in gained)
        gain -= sum(
            self._holding(use, target, [s for s in target.statuses if s is not one], one) for one in lost
        )
        return use.favours(target) * gain

    def bad_status(self, bad: BadStatus, strength: int, source: Fighter, target: Fighter) -> Status | None:
        """Return the status that a fighter would be given, unless it is proof against that or has worse."""
        held = figures.in_effect(self.content, target)
        if any(bad in one.immune or (one.bad == bad and one.strength >= strength) for one in held):
            return None
        usual = wounds.bad_status(self.tower, self.content, bad)
        return replace(usual.at_strength(strength), bad=bad, source=source.id)

    def worth_of_taints(self, use: Use, target: Fighter, statuses: Sequence[Status]) -> float:
        """Return what the bad statuses are worth that these make an attack give."""
        given = [
            self.bad_status(bad, strength, use.user, target)
            for status in statuses
            for bad, strength in status.inflicts.items()
        ]
        return sum(self.change_of_statuses(use, target, [*target.statuses, one]) for one in given if one)

    def fate_price(self, hero: Fighter) -> float:
        return _A_POINT_OF_FATE * hero.max_hp

    def mp_price(self, user: Fighter) -> float:
        """Return what a point of MP is worth: the least that it gains, if the fight uses it all up."""
        if user.id not in self._mp_prices:
            left = float(self._as_it_is(user).mp)
            # What is not needed here is for later fights, and the less there is the dearer it is.
            price = MP_WORTH * (0.1 if self.is_decisive else 0.5 - 0.35 * min(left / (user.max_mp or 1), 1))
            for gain, cost in sorted(self._real._staples(self._as_it_is(user)), reverse=True):
                left -= cost * self.rounds_left()
                if left < 0:
                    price = max(price, gain * 0.6)
                    break
            self._mp_prices[user.id] = price
        return self._mp_prices[user.id]

    def _staples(self, user: Fighter) -> list[tuple[float, int]]:
        """List the gain for each MP, and the cost, of a fighter's best usual skill of each timing."""
        best: dict[str, tuple[float, int]] = {}
        for skill in self.skills(user).values():
            if skill.cost and not is_scarce(skill):
                gain = sum(one.relief(self.use(user, skill)) for one in skill.effects if one.relieves) / 2
                if skill.attack:
                    gain += (self.a_round(user, skill) - self.a_round(user, PLAIN_ATTACK)) * self.hurting(
                        user
                    )
                if gain > 0:
                    best[skill.timing] = max(best.get(skill.timing, (0, 0)), (gain / skill.cost, skill.cost))
        return list(best.values())

    def _as_it_is(self, fighter: Fighter) -> Fighter:
        return self._real.tower.fighter(fighter.id) or fighter

    def _rounds_standing(self, enemy: Fighter) -> float:
        """Return how long an enemy is reckoned to matter.

        A party that chooses among skills of its own counts every round that it needs to fell a strong one.
        """
        if enemy.id not in self._lives:
            real, rounds = self._real, float(ROUNDS_AHEAD)
            if any(skill.runs for one in self.tower.fighters if one.own for skill in one.own.values()):
                rounds = max(rounds, min(enemy.hp / (sum(map(real.threat, real.party)) + 0.1), 2 * _LONGEST))
            self._lives[enemy.id] = rounds
        return self._lives[enemy.id]

    def _holding(self, use: Use, target: Fighter, others: list[Status], status: Status) -> float:
        """Return what a fighter's side gains while it has one status beside these others."""
        bare, held = replace(target, statuses=others), replace(target, statuses=[*others, status])
        without, within = self.supposing(bare), self.supposing(held)

        def gain(one: Fighter) -> float:
            more = within.threat(held if one.id == target.id else one)
            more -= without.threat(bare if one.id == target.id else one)
            return more * self.hurting(one) * (1 if one.id == target.id else -1)

        if status.until == "process":
            return sum(gain(one) * times for one, times in self._about_to_act(use, target))
        rounds = min(status.rounds or (1 if status.until == "round" else _LONGEST), self.rounds_left())
        fight = self.tower.fight
        past = [*fight.done, *([fight.turn] if use.skill.timing == "major" else ())] if fight else []
        is_over = bool(use.at("cleanup"))

        def turns(one: Fighter) -> float:
            ahead = max(rounds, 1) if status.rounds or status.until == "round" else rounds + 0.5
            return max(ahead - (is_over or one.id in past), 0)

        total = sum(gain(one) * turns(one) for one in (target, *self.opponents(target)))
        a_turn = self.threat(target) * self.hurting(target)
        total -= a_turn * (turns(target) if status.stunned else 0.2 * status.bars_major)
        total += copysign(self.wound(target, abs(status.hp_a_round) * rounds), status.hp_a_round)
        return total + self._overtaking(bare, held) * min(rounds, 1) * (not is_over)

    def _about_to_act(self, use: Use, target: Fighter) -> list[tuple[Fighter, int]]:
        """List on whom a status for one main process tells, and how many times over.

        In the user's own turn it is nobody: there it tells in the worth of the major action.
        """
        occasion = use.occasion
        actor = occasion.subject if occasion and occasion.moment == "initiative" else self.tower.actor
        if not occasion or not actor or occasion.moment in ("follow", "hurt", "downed"):
            return []
        if actor.is_player == target.is_player:
            return [(actor, 1)] if actor is target else []
        is_attacked = occasion.moment != "initiative" and occasion.subject is target
        return [(actor, len(self.allies(target)) if is_attacked else 1)]

    def _overtaking(self, before: Fighter, after: Fighter) -> float:
        """Return what it gains to act before more opponents: any that fall lose their turn."""

        def speed(one: Fighter) -> float:
            return figures.initiative(self.content, one) + one.is_player / 2  # T19: characters win ties

        was, now, gain = speed(before), speed(after), 0.0
        for one in self.opponents(before) if was != now else ():
            felled = min(self.threat(self._as_it_is(before)) / one.hp, 1) / 2
            gain += ((now > speed(one)) - (was > speed(one))) * felled * self.threat(one) * self.hurting(one)
        return gain
