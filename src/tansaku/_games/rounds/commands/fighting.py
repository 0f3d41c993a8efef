"""Moves for attacks, capture and the other actions of the base game."""

from typing import Self

from tansaku._engine.words import Candidate, Words
from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.commands import aiming, arguments, requirements, using
from tansaku._games.rounds.commands.arguments import Now
from tansaku._games.rounds.commands.requirements import TurnMove
from tansaku._games.rounds.rules import costs, d20, moments, repertoire
from tansaku._games.rounds.rules.combat import attacks, capture, health, holds
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import space
from tansaku._games.rounds.rules.facts import is_beside
from tansaku._games.rounds.rules.occasions import Occasion
from tansaku._games.rounds.rules.secrets import tell_of
from tansaku._games.rounds.rules.state import RoundsPlay, Scene, Turn
from tansaku._games.rounds.rules.time import budget
from tansaku._games.rounds.rules.using.uses import Use
from tansaku._wording import Atom, Refusal, phrase


def _powers(powers: list[Power]) -> list[Candidate[str]]:
    return [(power.key, using.names_of(power)) for power in powers]


def _power(among: list[Power], key: str | None) -> Power | None:
    return next((power for power in among if power.key == key), None)


def _attack_rolls(actor: Creature) -> list[Power]:
    return [
        power for power in (*repertoire.listed(actor), attacks.unarmed(actor)) if power.attack is not None
    ]


def _weapons(actor: Creature) -> list[Power]:
    return [power for power in attacks.plain_attacks(actor) if power.weapon]


class Attack(TurnMove):
    """Attacks with the weapon named, or else with the one that suits."""

    target: str
    weapon: str | None = None
    advantage: int = 0

    @classmethod
    def read_for(cls, actor: Creature, words: Words, scene: Scene) -> Self:
        target = _read_enemy(scene, words, actor)
        return cls(target, words.maybe(_powers(_attack_rolls(actor))), arguments.advantage(words))

    def arguments(self, now: Now) -> list[Atom]:
        return [arguments.handle(now, self.target)]

    def act(self, play: RoundsPlay, turn: Turn, actor: Creature) -> None:
        scene, target = play.state, play.state.creatures[self.target]
        more_attacks = not turn.action and (turn.attacks > 0 or turn.quick_actions > 0)
        routine = [
            p for p in actor.powers if turn.routines and p.action == "action" and budget.can_use(turn, p)
        ]
        power = (
            _power(_attack_rolls(actor), self.weapon)
            or next((power for power in routine if attacks.can_reach(scene, actor, power, target)), None)
            or attacks.weapon_against(scene, actor, target, weapons_only=more_attacks)
        )
        power = costs.prepared(actor, power or attacks.plain_attacks(actor)[0])
        using.carry_out(Use(play, actor, power, advantage=self.advantage), turn, [target])


class Capture(TurnMove):
    """Takes an enemy alive: in melee reach, unless `capture_range=any`, and one at a time (R13)."""

    target: str
    weapon: str | None = None
    advantage: int = 0

    @classmethod
    def read_for(cls, actor: Creature, words: Words, scene: Scene) -> Self:
        target = _read_enemy(scene, words, actor)
        return cls(target, words.maybe(_powers(_weapons(actor))), arguments.advantage(words))

    def arguments(self, now: Now) -> list[Atom]:
        return [arguments.handle(now, self.target)]

    def act(self, play: RoundsPlay, turn: Turn, actor: Creature) -> None:
        scene, target = play.state, play.state.creatures[self.target]
        requirements.require_discovered(actor, target)
        if captive := scene.captive_of(actor):
            raise Refusal("capture.hands_full", name=captive.label)
        if target.held_by:
            raise Refusal("capture.already_held", name=target.label)
        feet, melee = space.distance(scene, actor, target), scene.rules.capture_range == "melee"
        named = _power(_weapons(actor), self.weapon)
        weapon = named or attacks.weapon_against(scene, actor, target, melee=melee, weapons_only=True)
        if not weapon or (melee and feet > weapon.reach):
            raise Refusal("capture.out_of_reach", name=target.label, feet=feet)
        aiming.require_in_range(scene, actor, weapon, target)
        budget.spend_action(turn)
        capture.capture(play, actor, target, weapon, self.advantage)


class Escape(TurnMove):
    skill: str | None = None

    @classmethod
    def read_for(cls, actor: Creature, words: Words, scene: Scene) -> Self:
        return cls(words.maybe(words.terms("skill", capture.ESCAPE_SKILLS)))

    def act(self, play: RoundsPlay, turn: Turn, actor: Creature) -> None:
        if not actor.held_by:
            raise Refusal("capture.not_held", name=actor.label)
        budget.spend_action(turn)
        capture.escape(play, actor, play.state.creatures[actor.held_by], self.skill)


class Release(TurnMove):
    def act(self, play: RoundsPlay, turn: Turn, actor: Creature) -> None:
        if not play.state.captive_of(actor):
            raise Refusal("capture.no_captive", name=actor.label)
        holds.let_go(play, actor)


class Dodge(TurnMove):
    def act(self, play: RoundsPlay, turn: Turn, actor: Creature) -> None:
        budget.spend_action(turn)
        actor.dodging = True
        tell_of(play, "attack.dodging", actor)


class Assist(TurnMove):
    """Takes the Help action: advantage on one attack or check before the helper's next turn (R20)."""

    target: str

    @classmethod
    def read_for(cls, actor: Creature, words: Words, scene: Scene) -> Self:
        return cls(arguments.creature(scene, words, scene.allies(actor)).id)

    def arguments(self, now: Now) -> list[Atom]:
        return [arguments.handle(now, self.target)]

    def act(self, play: RoundsPlay, turn: Turn, actor: Creature) -> None:
        ally = play.state.creatures[self.target]
        budget.spend_action(turn)
        ally.helped_by = actor.id
        tell_of(play, "attack.helping", actor, ally)
        if is_beside(play.state, actor, ally):
            moments.offer(play, Occasion("helped", ally, actor))


class Stabilise(TurnMove):
    target: str

    @classmethod
    def read_for(cls, actor: Creature, words: Words, scene: Scene) -> Self:
        dying = [ally for ally in scene.allies(actor) if ally.dying]
        return cls(words.pick(phrase("what.dying"), arguments.creatures(scene, words, dying)).id)

    def arguments(self, now: Now) -> list[Atom]:
        return [arguments.handle(now, self.target)]

    def act(self, play: RoundsPlay, turn: Turn, actor: Creature) -> None:
        scene, patient = play.state, play.state.creatures[self.target]
        if (feet := space.distance(scene, actor, patient)) > attacks.MELEE:
            raise Refusal("target.not_beside", name=patient.label, feet=feet)
        if not is_beside(scene, actor, patient):
            raise Refusal("target.walled_off", name=patient.label)
        budget.spend_action(turn)
        if d20.check(play, "check", actor, "medicine", dc=health.STABILISING_DC).success and patient.dying:
            health.stabilise(play, patient)


def _read_enemy(scene: Scene, words: Words, actor: Creature) -> str:
    """Read an enemy that the actor has discovered.

    Any other that the seat knows of is refused with the reason.
    """
    target = words.maybe(arguments.creatures(scene, words, scene.known_opponents(actor)))
    if not target and words and (other := words.maybe(arguments.creatures(scene, words))):
        requirements.require_discovered(actor, other)
    if not target and not scene.known_opponents(actor):
        raise Refusal("target.none_discovered", name=actor.label)
    return (target or arguments.creature(scene, words, scene.known_opponents(actor))).id


MOVES = (Attack, Capture, Escape, Release, Dodge, Assist, Stabilise)
