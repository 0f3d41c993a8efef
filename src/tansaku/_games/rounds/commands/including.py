"""With no map, the GM says who else is in an area, and who is out of it (R29)."""

from typing import Self

from tansaku._engine.moves import Move, Override
from tansaku._engine.words import Candidate, Words
from tansaku._games.rounds.commands import arguments, requirements
from tansaku._games.rounds.commands.arguments import Now
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration.pursuit import regroup
from tansaku._games.rounds.rules.lasting import zones
from tansaku._games.rounds.rules.possessions import Ongoing
from tansaku._games.rounds.rules.secrets import tell_of
from tansaku._games.rounds.rules.state import RoundsPlay, Scene
from tansaku._games.rounds.rules.using import areas, landing
from tansaku._games.rounds.rules.using.uses import Use
from tansaku._wording import Refusal


def _laid(scene: Scene) -> list[tuple[Creature, Ongoing]]:
    """Return the lasting areas whose members are named. Those round a creature go by distance."""
    return [
        (user, ongoing) for user, ongoing, _ in zones.each(scene) if not areas.surrounds_user(ongoing.power)
    ]


def _read(words: Words, scene: Scene) -> tuple[list[str], str | None]:
    if scene.map:
        raise Refusal("include.map")
    names: list[Candidate[str]] = [
        (one.power.key, [one.power.name, one.power.key]) for _, one in _laid(scene)
    ]
    return arguments.several(scene, words), words.maybe(names)


def _named(scene: Scene, key: str | None) -> tuple[Creature, Ongoing]:
    fitting = [(user, ongoing) for user, ongoing in _laid(scene) if key in (None, ongoing.power.key)]
    if not fitting:
        raise Refusal("include.no_area")
    if not key and len(fitting) > 1:
        raise Refusal("include.which", names=[ongoing.power.name for _, ongoing in fitting])
    return fitting[-1]


class Include(Move):
    """Adds creatures to the area that was used in this turn, with its rolls, or else to one that lasts."""

    access = "gm"
    targets: list[str]
    key: str | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        return cls(*_read(words, now.state))

    def apply(self, play: RoundsPlay) -> None:
        scene = play.state
        targets, struck = requirements.living(scene, self.targets), scene.turn and scene.turn.struck_area
        if struck and self.key in (None, struck.power.key):
            if again := [one.label for one in targets if one.id in struck.struck]:
                raise Refusal("include.struck_already", names=again)
            user = scene.creatures[struck.user]
            for target in targets:
                tell_of(play, "cast.in_zone", target, power=struck.power.name)
            struck.struck += self.targets
            for ongoing in (
                one for one in user.ongoing if one.power.key == struck.power.key and one.power.zone
            ):
                ongoing.members += self.targets
            landing.perform(
                Use(play, user, struck.power, option=struck.option, rolled=struck.rolled), targets
            )
            zones.settle(play)
        else:
            user, ongoing = _named(scene, self.key)
            for target in targets:
                tell_of(play, "include.entered", target, power=ongoing.power.name)
                zones.enter(play, user, ongoing, target)
        regroup(play)


class Exclude(Override):
    access = "gm"
    targets: list[str]
    key: str | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        return cls(*_read(words, now.state))

    def apply(self, play: RoundsPlay) -> None:
        _, ongoing = _named(play.state, self.key)
        ongoing.members = [who for who in ongoing.members if who not in self.targets]
        for who in self.targets:
            tell_of(play, "include.left", play.state.creatures[who], power=ongoing.power.name)
        zones.settle(play)


MOVES = (Include, Exclude)
