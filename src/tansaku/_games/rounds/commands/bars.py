"""The chat lines that change HP, such as `:HP-5` (R20)."""

from tansaku._engine.bars import BarChange
from tansaku._engine.moves import Move
from tansaku._games.rounds.commands import arguments, requirements
from tansaku._games.rounds.rules.combat import health
from tansaku._games.rounds.rules.exploration import pursuit
from tansaku._games.rounds.rules.state import RoundsPlay, Scene
from tansaku._tables.game import Bars


class ChangeHp(Move, tag="bar.hp"):
    """Heals, or deals damage of no type. Temporary HP take a loss first, unless HP are set outright."""

    who: str
    changes: list[BarChange]

    def apply(self, play: RoundsPlay) -> None:
        play.seat.require_playing(self.who)
        for change in self.changes:
            [creature] = requirements.living(play.state, [self.who])
            gain = change.applied_to(creature.hp) - creature.hp
            if gain >= 0:
                health.heal(play, creature, gain)
            elif change.how == "by":
                health.hurt(play, creature, [(-gain, None)])
            elif creature.hp:
                kept, creature.temp_hp = creature.temp_hp, 0
                health.hurt(play, creature, [(min(-gain, creature.hp), None)])
                creature.temp_hp = kept
        pursuit.regroup(play)


BARS = Bars[Scene](
    of=lambda *_: ["hp"],
    others=lambda scene, words: [(one.id, names) for one, names in arguments.creatures(scene, words)],
    change=ChangeHp,
)
