"""A character's chat palette, and the chat lines that change HP, MP and Fate."""

from tansaku._engine.bars import BarChange
from tansaku._engine.display import Block
from tansaku._engine.moves import Move, Override, Question
from tansaku._engine.words import LARGEST_NUMBER, Words
from tansaku._formats.pieces.palettes import counters, require_usable, with_value
from tansaku._games.tower.abilities.terms import Pool
from tansaku._games.tower.commands import arguments, requirements
from tansaku._games.tower.commands.arguments import Now
from tansaku._games.tower.rules.fighters import Fighter, Hero
from tansaku._games.tower.rules.procedure import carry_on
from tansaku._games.tower.rules.state import Tower, TowerPlay
from tansaku._games.tower.rules.wounds import lose, regain
from tansaku._tables.game import Bars, Palettes
from tansaku._tables.palettes import listed, read_use
from tansaku._wording import fold

_POOLS: dict[str, Pool] = {"hp": "hp", "mp": "mp", "fate": "fate"}


class ShowPalette(Question, tag="palette"):
    who: str

    @classmethod
    def read(cls, words: Words, now: Now) -> Move:
        who = arguments.own_hero(now.state, words)
        return read_use(words, PALETTES, now, who) if words else cls(who)

    def apply(self, play: TowerPlay) -> list[Block]:
        play.seat.require_playing(self.who)
        return listed(play.state.party[self.who].palette, self.who)


class KeepPalette(Override, tag="palette.keep"):
    who: str
    lines: list[str]

    def apply(self, play: TowerPlay) -> None:
        play.seat.require_playing(self.who)
        require_usable(self.lines, self.who)
        if hero := play.state.party.get(self.who):
            hero.palette = list(self.lines)
            play.tell("palette.kept", name=self.who)


class ChangePools(Override, tag="bar.pools"):
    """Changes HP, MP and Fate, each between 0 and its maximum, and the numbers in a palette."""

    who: str
    changes: list[BarChange]

    def apply(self, play: TowerPlay) -> None:
        play.seat.require_playing(self.who)
        fighter = requirements.fighter(play.state, self.who)
        for change in self.changes:
            if not change.in_palette:
                _change_pool(play, fighter, change)
            elif isinstance(fighter, Hero):
                _count(play, fighter, change)
        if not play.interrupting:
            carry_on(play)


def _change_pool(play: TowerPlay, fighter: Fighter, change: BarChange) -> None:
    pool = _POOLS[change.bar]
    before = getattr(fighter, pool)
    after = change.applied_to(before)
    if before < min(after, getattr(fighter, f"max_{pool}")):
        regain(play, fighter, pool, after - before)
    else:
        lose(play, fighter, pool, max(before - after, 0))


def _count(play: TowerPlay, hero: Hero, change: BarChange) -> None:
    if counter := counters(hero.palette).get(fold(change.bar)):
        after = max(min(change.applied_to(counter.value), LARGEST_NUMBER), -LARGEST_NUMBER)
        hero.palette = with_value(hero.palette, counter.name, after)
        play.tell("palette.counted", name=hero.id, label=counter.name, before=counter.value, after=after)


BARS = Bars[Tower](
    of=lambda tower, who: [pool for pool in _POOLS if pool != "fate" or who in tower.party],
    others=lambda tower, _: [(enemy.id, names) for enemy, names in arguments.enemies(tower.combat)],
    change=ChangePools,
)
PALETTES = Palettes[Tower](
    of=lambda tower, who: tower.party[who].palette if who in tower.party else [], keep=KeepPalette
)
MOVES = (ShowPalette, KeepPalette, ChangePools)
