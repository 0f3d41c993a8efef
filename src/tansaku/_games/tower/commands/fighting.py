"""The other moves of a turn in a fight, and offers in quick combat."""

from typing import Self

from tansaku._engine.moves import Move, Override
from tansaku._engine.words import Words
from tansaku._games.tower.abilities.skill_use import move_to
from tansaku._games.tower.commands import arguments, requirements, timing
from tansaku._games.tower.commands.arguments import Now
from tansaku._games.tower.commands.exploring import Stay
from tansaku._games.tower.rules.combat import flight
from tansaku._games.tower.rules.combat.quick_combat import most_from, worth
from tansaku._games.tower.rules.combat.turns import end_turn
from tansaku._games.tower.rules.fighters import Hero
from tansaku._games.tower.rules.procedure import carry_on
from tansaku._games.tower.rules.state import Combat, Offer, Tower, TowerPlay
from tansaku._games.tower.rules.wounds import end_status
from tansaku._wording import Atom, Refusal, phrase


class Engage(Move):
    other: str

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        tower = now.state
        mover = requirements.actor(tower, words.seat)
        present = arguments.fighters(tower, tower.allies(mover) + tower.opponents(mover))
        return cls(words.pick(phrase("what.target"), present).id)

    def apply(self, play: TowerPlay) -> None:
        tower = play.state
        mover, other = requirements.actor(tower, play.seat), requirements.fighter(tower, self.other)
        requirements.require_unspent(requirements.running_fight(tower), "move")
        if tower.engaged(mover, other):
            raise Refusal("fight.already_engaged", name=other.label)
        move_to(play, mover, other)

    def arguments(self, now: Now) -> list[Atom]:
        return [self.other]

    def label(self, now: Now) -> Atom:
        return phrase("action.engage", target=requirements.fighter(now.state, self.other).label)


class Withdraw(Move):
    def apply(self, play: TowerPlay) -> None:
        mover, fight = requirements.actor(play.state, play.seat), requirements.running_fight(play.state)
        requirements.spend(fight, "move")
        fight.engagements[mover.id] = max(fight.engagements.values()) + 1
        play.tell("fight.withdrew", name=mover.label)


class Flee(Move):
    fate: int | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        return cls(arguments.fate(words, requirements.actor(now.state, words.seat)))

    def apply(self, play: TowerPlay) -> None:
        runner, fight = requirements.actor(play.state, play.seat), requirements.running_fight(play.state)
        requirements.require(timing.major_barred(runner))
        if isinstance(runner, Hero):
            flight.flee(play, fight, runner, self.fate)
        elif fight.kind in ("boss", "foe"):
            raise Refusal("flight.master_stays")
        else:
            fight.escaped.append(runner.id)
            play.tell("flight.enemy_left", name=runner.label)
        end_turn(play.state)
        carry_on(play)

    def label(self, now: Now) -> Atom:
        tower = now.state
        assert tower.fight and isinstance(tower.actor, Hero)
        return phrase("action.flee", target=flight.flight_target(tower, tower.fight, tower.actor))


class Pass(Move):
    def apply(self, play: TowerPlay) -> None:
        play.tell("fight.passed", name=requirements.actor(play.state, play.seat, even_down=True).label)
        end_turn(play.state)
        carry_on(play)


class Wait(Move):
    """Puts the turn off until everyone else has acted (T31). Outside a fight, to wait is to stay."""

    @classmethod
    def read(cls, words: Words, now: Now) -> Move:
        return cls() if now.state.fight else Stay()

    def apply(self, play: TowerPlay) -> None:
        fighter, fight = requirements.actor(play.state, play.seat), requirements.running_fight(play.state)
        if not can_wait(fight):
            raise Refusal("fight.cannot_wait")
        fight.waiting.append(fighter.id)
        fight.turn = None
        play.tell("fight.waits", name=fighter.label)
        carry_on(play)


def can_wait(fight: Combat) -> bool:
    return not fight.spent and fight.turn not in fight.waiting


class Recover(Move):
    """Takes the minor action to clear what bars a major one (T36)."""

    def apply(self, play: TowerPlay) -> None:
        fighter = requirements.actor(play.state, play.seat)
        if not (barring := [status for status in fighter.statuses if status.bars_major]):
            raise Refusal("fight.nothing_to_recover", name=fighter.label)
        requirements.spend(requirements.running_fight(play.state), "minor")
        for status in barring:
            end_status(play, fighter, status)


class Pay(Override):
    """Sets one character's offer in quick combat, which replaces the last of the same kind (T15)."""

    who: str
    amounts: dict[str, int]  # of `hp` and `mp`
    quietly: bool = False  # with no line in the log, for a page that shows the offers as they change

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        _being_paid_for(now.state)
        who, pools = arguments.own_hero(now.state, words), words.terms("field", ("hp", "mp"))
        amounts = {}
        pool: str | None = words.pick(phrase("what.pool"), pools)
        while pool:
            amounts[pool] = words.number(phrase("what.amount"))
            pool = words.maybe(pools)
        return cls(who, amounts, bool(words.keyword("quietly")))

    def apply(self, play: TowerPlay) -> None:
        combat, hero = _being_paid_for(play.state), requirements.own_hero(play, self.who)
        offered, most = combat.offers.setdefault(hero.id, Offer()), most_from(hero)
        for pool, amount in self.amounts.items():
            if amount > getattr(most, pool):
                raise Refusal("quick.too_much", name=hero.id, hp=most.hp, mp=most.mp)
            setattr(offered, pool, amount)
        if self.quietly:
            return
        if (short := combat.value - worth(combat.offers)) >= 0:
            play.tell("quick.offered", name=hero.id, hp=offered.hp, mp=offered.mp, short=short)
        else:
            play.tell("quick.offered_over", name=hero.id, hp=offered.hp, mp=offered.mp, over=-short)


def _being_paid_for(tower: Tower) -> Combat:
    if not tower.combat or tower.combat.stage != "paying":
        raise Refusal("quick.not_paying")
    return tower.combat


MOVES = (Engage, Withdraw, Flee, Pass, Wait, Recover, Pay)
