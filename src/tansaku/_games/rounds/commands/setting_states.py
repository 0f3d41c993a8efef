"""`set` for what is no figure: a creature's conditions, captor, presence and discoveries."""

from typing import get_args

from tansaku._engine.events import Mark
from tansaku._engine.moves import Move, Override
from tansaku._engine.words import Words
from tansaku._games.rounds.abilities.powers import Status
from tansaku._games.rounds.commands import arguments, requirements
from tansaku._games.rounds.content.terms import CONDITIONS, ConditionName
from tansaku._games.rounds.rules import figures
from tansaku._games.rounds.rules.combat import holds
from tansaku._games.rounds.rules.creatures import Creature, Presence, conditions_of
from tansaku._games.rounds.rules.exploration import discovery, pursuit
from tansaku._games.rounds.rules.lasting import statuses, ties, zones
from tansaku._games.rounds.rules.secrets import tell_of, witnesses
from tansaku._games.rounds.rules.state import RoundsPlay, Scene
from tansaku._wording import Atom, Phrase, Refusal, phrase


def read_state(words: Words, scene: Scene, creature: Creature) -> Move | None:
    """Read the rest of `set WHO`, if one of these fields comes next."""
    others = [other for other in scene.creatures.values() if other.is_player != creature.is_player]
    opponents = [(other.id, names) for other, names in arguments.creatures(scene, words, others)]
    match words.maybe(words.terms("field", ("conditions", "held_by", "presence", "discovered"))):
        case "conditions":
            known = words.terms("condition", CONDITIONS)
            return SetConditions(
                creature.id, [] if words.keyword("none") else words.several(phrase("what.condition"), known)
            )
        case "held_by":
            return SetCaptor(
                creature.id, None if words.keyword("none") else words.pick(phrase("what.target"), opponents)
            )
        case "presence":
            among: tuple[Presence, ...] = get_args(Presence)
            return SetPresence(
                creature.id, words.pick(phrase("field.presence"), words.terms("presence", among))
            )
        case "discovered":
            return SetDiscovered(
                creature.id, [] if words.keyword("none") else words.several(phrase("what.target"), opponents)
            )
    return None


class _OnACreature(Override):
    access = "gm"
    who: str


class SetConditions(_OnACreature, tag="set.conditions"):
    """Replaces the whole list. One that it has already keeps its duration."""

    names: list[ConditionName]

    def apply(self, play: RoundsPlay) -> None:
        [creature], names = requirements.living(play.state, [self.who]), self.names
        before, pace = _listed(creature), figures.pace(creature)
        kept = [status for status in creature.statuses if set(names).issuperset(conditions_of(status))]
        had = {name for status in kept for name in conditions_of(status)}
        creature.statuses = [*kept, *(Status(id=name) for name in names if name not in had)]
        statuses.fit_figures(play.state, creature, pace)
        for other in play.state.creatures.values():
            ties.drop_if_idle(play, other)
        after = _listed(creature)
        tell_of(play, "override.of", creature, field=phrase("field.conditions"), before=before, after=after)
        if not creature.able:
            holds.let_go(play, creature)
            statuses.stop_concentrating(play, creature)


def _listed(creature: Creature) -> list[Atom]:
    """List a creature's conditions, with those that follow from its HP and its captor."""
    return [Phrase(f"condition.{name}") for name in creature.condition_names] or ["-"]


class SetCaptor(_OnACreature, tag="set.held_by"):
    captor: str | None

    def apply(self, play: RoundsPlay) -> None:
        scene = play.state
        creature, captor = scene.creatures[self.who], scene.creatures.get(self.captor or "")
        if captor and (
            not captor.able
            or creature.dead
            or not creature.here
            or scene.captive_of(captor) not in (None, creature)
        ):
            raise Refusal("gm.cannot_hold", name=captor.label, target=creature.label)
        former = scene.creatures.get(creature.held_by or "")
        creature.come_free()
        creature.held_by = captor.id if captor else None
        named = [one for one in (former, captor) if one]
        before: Atom = former.label if former else "-"
        after: Atom = captor.label if captor else "-"
        play.tell(
            "override.of",
            to=witnesses(scene, creature, *named),
            name=creature.label,
            field=phrase("field.held_by"),
            before=before,
            after=after,
        )


class SetPresence(_OnACreature, tag="set.presence"):
    presence: Presence

    def apply(self, play: RoundsPlay) -> None:
        scene, creature = play.state, play.state.creatures[self.who]
        before, after = creature.presence, self.presence
        if after != "here":
            holds.let_go(play, creature)
            creature.come_free()
            creature.presence, creature.fled_in = after, scene.round
            if after == "gone":
                pursuit.part_ways(scene, creature)
        elif before != "here":
            pursuit.come_back(scene, creature)
        tell_of(
            play,
            "override.of",
            creature,
            field=phrase("field.presence"),
            before=Phrase(f"presence.{before}"),
            after=Phrase(f"presence.{after}"),
        )
        zones.settle(play)


class SetDiscovered(_OnACreature, tag="set.discovered"):
    """Replaces the whole list.

    Each change is told by itself, so nobody hears of a creature unknown to them.
    """

    found: list[str]

    def apply(self, play: RoundsPlay) -> None:
        creature = play.state.creatures[self.who]
        for other in play.state.creatures.values():
            if other.id in self.found:
                discovery.discover(play, [creature], other, Mark("R7", "gm"))
            elif other.id in creature.discovered:
                discovery.lose(play, creature, other)


MOVES = (SetConditions, SetCaptor, SetPresence, SetDiscovered)
