"""Acting in another's turn: a readied action, a reaction with no trigger, or a legendary action (R30)."""

from typing import Self

from tansaku._engine.moves import Move
from tansaku._engine.words import Words
from tansaku._games.rounds.commands import requirements, using
from tansaku._games.rounds.commands.arguments import Now
from tansaku._games.rounds.commands.fighting import Attack, Capture
from tansaku._games.rounds.commands.moving import Walk
from tansaku._games.rounds.commands.pacing import Act
from tansaku._games.rounds.commands.requirements import TurnMove
from tansaku._games.rounds.rules import figures, repertoire
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration.pursuit import regroup
from tansaku._games.rounds.rules.secrets import keepers, tell_of
from tansaku._games.rounds.rules.state import RoundsPlay, Scene, Turn
from tansaku._games.rounds.rules.time import budget
from tansaku._games.rounds.rules.using import casting
from tansaku._games.rounds.rules.using.uses import Use
from tansaku._wording import Refusal, phrase

_Readied = Attack | Capture | using.Use | using.Cast | Walk | Act
_KINDS: tuple[type[_Readied], ...] = (Attack, using.Use, using.Cast, Walk, Capture, Act)


class Ready(TurnMove):
    """Spends the action on waiting for a trigger, which is given in words. A spell is cast now, and held."""

    trigger: str
    spell: str | None = None
    level: int | None = None

    @classmethod
    def read_for(cls, actor: Creature, words: Words, scene: Scene) -> Self:
        held = [
            one
            for one in repertoire.listed(actor)
            if one.is_spell and one.action == "action" and not one.minutes
        ]
        spell = words.maybe([(power.key, using.names_of(power)) for power in held])
        level = using.read_level(words) if spell else None
        return cls(words.text(phrase("what.trigger")), spell, level)

    def act(self, play: RoundsPlay, turn: Turn, actor: Creature) -> None:
        spell = using.Cast(self.spell, [], level=self.level).power(actor) if self.spell else None
        if spell:
            using.require_usable(play.state, actor, spell)
            budget.spend_on(turn, actor, spell)
        else:
            budget.spend_action(turn)
        actor.readied = self.trigger
        if not actor.is_player:  # what a monster waits for is the GM's to know
            tell_of(play, "ready.waits", actor)
        play.tell("ready.declared", to=keepers(actor), name=actor.label, trigger=self.trigger)
        if spell:
            play.tell("ready.holds", to=keepers(actor), name=actor.label, power=spell.name)
            casting.ready_spell(Use(play, actor, spell))


class React(Move):
    who: str
    doing: _Readied

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        actor = requirements.read_own(words, now.state)
        kinds = [
            (kind, [kind.command(), *words.catalogue.entries[f"command.{kind.command()}"].also])
            for kind in _KINDS
        ]
        kind = words.pick(phrase("what.reaction"), kinds)
        return cls(actor.id, kind.read_for(actor, words, now.state))

    def apply(self, play: RoundsPlay) -> None:
        scene, actor, doing = play.state, requirements.own_creature(play, self.who), self.doing
        if not scene.turn:
            raise Refusal("turn.between_rounds")
        if not actor.able:
            raise Refusal("cast.unable", name=actor.label)
        power = doing.power(actor) if isinstance(doing, using.Use) else None
        held = actor.concentration
        if held and held.readied and not (power and power.key == held.power.key):
            raise Refusal("ready.holding", name=actor.label, power=held.power.name)
        if not power or power.action not in ("reaction", "legendary") or (held and held.readied):
            self._set_off(play, actor, pays=not power or power.action != "reaction")
            if power and power.is_spell and power.action != "reaction":
                raise Refusal("ready.not_held", power=power.name)
        # A readied action is one action, or the move, and never the bonus action.
        doing.act(play, Turn(who=actor.id, feet=figures.pace(actor), bonus=False), actor)
        regroup(play)

    def _set_off(self, play: RoundsPlay, actor: Creature, *, pays: bool) -> None:
        if actor.readied is None:
            raise Refusal("ready.nothing", name=actor.label)
        if pays:
            requirements.spend_reaction(actor)
        actor.readied = None
        tell_of(play, "ready.set_off", actor)


MOVES = (Ready, React)
