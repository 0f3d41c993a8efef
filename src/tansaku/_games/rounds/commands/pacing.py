"""Moves for rounds, turns and rests, and for checks that the GM calls for."""

from typing import Self

from tansaku._engine.events import Mark
from tansaku._engine.moves import Move
from tansaku._engine.seats import Seat
from tansaku._engine.words import Words
from tansaku._games.rounds.commands import arguments, requirements
from tansaku._games.rounds.commands.arguments import Now
from tansaku._games.rounds.commands.requirements import TurnMove
from tansaku._games.rounds.content.terms import ABILITIES, Ability
from tansaku._games.rounds.rules import d20
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration.discovery import discover
from tansaku._games.rounds.rules.secrets import fighting_known_to, tell_of
from tansaku._games.rounds.rules.state import RoundsPlay, Scene, Turn
from tansaku._games.rounds.rules.time import budget, clock, turns
from tansaku._games.rounds.rules.time.turn_lines import declare, stance_of, write_opening
from tansaku._wording import Atom, Forbidden, Refusal, phrase


class StartRound(Move, tag="round"):
    access = "leader"

    def label(self, now: Now) -> Atom:
        return phrase("action.round", round=now.state.round + 1)

    def apply(self, play: RoundsPlay) -> None:
        requirements.require_between_rounds(play.state)
        turns.start_round(play)


class EndTurn(Move, tag="end"):
    def label(self, now: Now) -> Atom:
        return phrase("action.end", name=requirements.own_turn(now.state, now.seat)[1].label)

    def apply(self, play: RoundsPlay) -> None:
        turns.end_turn(play, requirements.own_turn(play.state, play.seat)[1])


class Stance(Move):
    """Sets a stance, which is kept from turn to turn. In one's own turn it writes the line again (R5).

    With `opening=declared` it writes the turn's one line, and with no text it keeps last time's (R24).
    """

    who: str
    text: str = ""

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        scene = now.state
        if not words and scene.turn and scene.turn.undeclared:
            return cls(requirements.own_turn(scene, words.seat)[1].id)
        # A monster goes only by its id here: in `stance a bow drawn`, "a" is no letter.
        own = [
            (creature, names if creature.is_player else names[:1])
            for creature, names in arguments.creatures(scene, words)
            if requirements.is_run_by(creature, words.seat)
        ]
        named = words.maybe(own) if len(words.left().split()) > 1 else None
        return cls((named or _own_or_acting(scene, words.seat)).id, words.text(phrase("what.text")))

    def apply(self, play: RoundsPlay) -> None:
        scene, creature = play.state, requirements.own_creature(play, self.who)
        creature.stance = self.text or creature.stance
        turn = scene.turn if creature is scene.actor else None
        if turn and turn.undeclared:
            declare(play)
        elif turn and not turn.aside and not (creature.is_player and scene.rules.opening == "declared"):
            write_opening(play, creature)
        else:
            tell_of(play, "turn.stance", creature, stance=self.text)

    def label(self, now: Now) -> Atom:
        return phrase("action.declare", stance=stance_of(now.state.creatures[self.who]))


class Swap(Move):
    one: str
    other: str

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        return cls(*(arguments.creature(now.state, words, now.state.party).id for _ in range(2)))

    def apply(self, play: RoundsPlay) -> None:
        scene = play.state
        one, other = scene.creatures[self.one], scene.creatures[self.other]
        if not scene.turn:
            raise Refusal("turn.between_rounds")
        if not (play.seat.plays(one.id) or play.seat.plays(other.id)):
            raise Forbidden("seat.not_yours", name=one.id)
        if (
            one is other
            or one.id not in scene.initiative
            or scene.initiative[one.id] != scene.initiative.get(other.id)
        ):
            raise Refusal("turn.not_tied")
        waiting = [creature.id for creature in turns.still_to_come(scene)]
        if not scene.turn.done and (scene.turn.undeclared or scene.rules.opening == "written"):
            waiting.append(scene.turn.who)
        if one.id not in waiting or other.id not in waiting:
            raise Refusal("turn.too_late_to_swap")
        turns.swap(play, one, other)


class Rest(Move):
    """Rests: between rounds, and not while a fight is on (R2)."""

    access = "leader"
    long: bool
    hours: int | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        if words.one_of("short", "long") == "short":
            return cls(False)
        return cls(
            True, words.maybe_number(phrase("what.hours"), clock.SHORTEST_LONG_REST, clock.LONGEST_LONG_REST)
        )

    def arguments(self, now: Now) -> list[Atom]:
        return ["long" if self.long else "short"]

    def label(self, now: Now) -> Atom:
        return phrase("action.rest_long") if self.long else phrase("action.rest_short")

    def apply(self, play: RoundsPlay) -> None:
        scene = play.state
        requirements.require_between_rounds(scene)
        if fighting := [monster.label for monster in fighting_known_to(scene, play.seat)]:
            raise Refusal("clock.fight_is_on", names=fighting)
        if stalkers := scene.fighting:
            # With no GM to say why, a refusal would betray the stalker. It shows itself instead.
            play.tell("clock.disturbed")
            for stalker in stalkers:
                discover(play, scene.opponents(stalker), stalker, Mark("R2", "supplement"))
        elif self.long:
            clock.rest_long(play, self.hours or clock.LONG_REST_HOURS)
        else:
            clock.rest_briefly(play)


class SpendHitDice(Move, tag="spend"):
    who: str
    count: int = 1
    sides: int | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        scene = now.state
        hero = words.maybe(arguments.creatures(scene, words, scene.party)) or scene.creatures.get(
            words.seat.character
        )
        hero = hero or arguments.creature(scene, words, scene.party)
        _require_hit_dice(scene, words.seat, hero)  # which says more than a count out of range would
        count = words.maybe_number(phrase("what.count"), 1, hero.hit_dice_left) or 1
        return cls(
            hero.id,
            count,
            words.maybe([(pool.sides, [f"d{pool.sides}"]) for pool in hero.hit_dice if pool.left]),
        )

    def apply(self, play: RoundsPlay) -> None:
        hero = play.state.creatures[self.who]
        _require_hit_dice(play.state, play.seat, hero)
        for _ in range(self.count):
            if clock.can_spend_hit_die(hero) and (pool := clock.next_hit_die(hero, self.sides)):
                clock.spend_hit_die(play, hero, pool)

    def arguments(self, now: Now) -> list[Atom]:
        return [self.who]


def _require_hit_dice(scene: Scene, seat: Seat, hero: Creature) -> None:
    requirements.require_playing(seat, hero)
    if not scene.resting:
        raise Refusal("clock.not_resting")
    if not clock.can_spend_hit_die(hero):
        raise Refusal(
            "clock.cannot_spend", name=hero.id, hp=hero.hp, most=hero.max_hp, left=hero.hit_dice_left
        )


class Act(TurnMove):
    bonus: bool
    text: str

    @classmethod
    def read_for(cls, actor: Creature, words: Words, scene: Scene) -> Self:
        return cls(bool(words.keyword("bonus")), words.text(phrase("what.text")))

    def act(self, play: RoundsPlay, turn: Turn, actor: Creature) -> None:
        if self.bonus:
            budget.spend_bonus(turn)
            tell_of(play, "turn.bonus_acted", actor, text=self.text)
        else:
            budget.spend_action(turn)
            tell_of(play, "turn.acted", actor, text=self.text)


class SkillCheck(Move, tag="check"):
    rollers: list[str]
    skill: str
    dc: int | None = None
    advantage: int = 0

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        rollers, skill = (
            _read_rollers(now.state, words),
            words.pick(phrase("what.skill"), arguments.skills(words)),
        )
        return cls(rollers, skill, words.maybe_number(phrase("what.dc"), 0, 99), arguments.advantage(words))

    def apply(self, play: RoundsPlay) -> None:
        for roller in [requirements.own_creature(play, who) for who in self.rollers]:
            d20.check(play, "check", roller, self.skill, dc=self.dc, advantage=self.advantage)


class SavingThrow(Move, tag="save"):
    rollers: list[str]
    ability: Ability
    dc: int | None = None
    advantage: int = 0

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        rollers = _read_rollers(now.state, words)
        ability: Ability = words.pick(phrase("what.ability"), words.terms("ability", ABILITIES))
        return cls(rollers, ability, words.maybe_number(phrase("what.dc"), 0, 99), arguments.advantage(words))

    def apply(self, play: RoundsPlay) -> None:
        for roller in [requirements.own_creature(play, who) for who in self.rollers]:
            d20.save(play, roller, self.ability, self.dc, advantage=self.advantage)


def _read_rollers(scene: Scene, words: Words) -> list[str]:
    """Read who rolls. With no name it is a player's own character, or whoever's turn it is."""
    ahead = words.copy()
    if ahead.maybe(arguments.skills(ahead)) and not ahead.maybe(arguments.skills(ahead)):
        return [_own_or_acting(scene, words.seat).id]
    return arguments.several(scene, words)


def _own_or_acting(scene: Scene, seat: Seat) -> Creature:
    return scene.creatures.get(seat.character) or requirements.own_turn(scene, seat)[1]


MOVES = (StartRound, EndTurn, Stance, Swap, Rest, SpendHitDice, Act, SkillCheck, SavingThrow)
