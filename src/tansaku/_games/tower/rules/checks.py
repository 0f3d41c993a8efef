"""What a check is, and how one throw is judged (T1)."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from tansaku._dice import Dice
from tansaku._engine.events import Mark, Roll
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.profiles import by_profile
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.chances import chance_of, chance_of_critical, chances_of
from tansaku._games.tower.rules.fighters import Fighter, Hero
from tansaku._games.tower.rules.state import TowerPlay
from tansaku._wording import Atom, Phrase, Veiled


class Check(Struct, frozen=True):
    """Describes what is rolled for.

    Its parts are functions, since the GM may change things while players decide.
    """

    id: str
    ways: Callable[
        [Fighter], Mapping[str, Dice]
    ]  # the dice by ability or named check; the key is "" where there is no choice
    target: Callable[[], int | None]
    needs_critical: bool = False
    opposed: Callable[[Dice], float] | None = None  # the chance, where the other side rolls later
    mark: Mark | None = None
    stakes: str = ""  # what hangs on it, for the built-in player, where its id does not say
    is_won: Callable[[Sequence["Attempt"]], bool] = lambda _: False  # for a group, whatever the rest roll
    one_is_enough: bool = False  # of a group's successes, and a failure costs nothing more
    stats: tuple[str, ...] = ()  # the names of what modifies it, beside its id and its way's
    takes_skills: bool = True  # of the roller's own, unless a command has declared those
    against: Fighter | None = None  # the attacker, if it is a reaction
    secret: bool = False  # its target and its chances would tell of an unidentified enemy (T37)

    @property
    def names(self) -> tuple[str, ...]:
        return (self.id, "any_check", *self.stats)

    def stats_by(self, content: Content, way: str) -> tuple[str, ...]:
        return stats_of(content, self.names, way)

    def shown(self, words: Atom, instead: Atom = "?") -> Atom:
        """Return something that tells of its target, for those who may know that."""
        return Veiled(words, instead) if self.secret else words

    def chance(self, dice: Dice) -> float | None:
        if self.opposed:
            return self.opposed(dice)
        if self.needs_critical:
            return chance_of_critical(dice)
        target = self.target()
        return None if target is None else chance_of(dice, target)

    def chances(self, dice: Dice, most: int) -> tuple[float | None, ...]:
        """Return the chance with each number of dice added, from none to `most`."""
        if self.opposed or self.needs_critical or (target := self.target()) is None:
            return tuple(self.chance(dice.plus(more)) for more in range(most + 1))
        return chances_of(dice, target, most)


class Declared(NamedTuple):
    """Holds what a command declared for a check, which is then not asked about: Fate, and skills by key."""

    fate: int | None
    skills: tuple[str, ...] = ()


class Attempt(Struct):
    hero: Hero
    way: str
    dice: Dice
    roll: Roll

    @property
    def success(self) -> bool:
        return bool(self.roll.success)


def stats_of(content: Content, names: tuple[str, ...], way: str) -> tuple[str, ...]:
    """List the names of what modifies a check that is rolled in this way."""
    return (*names, *figures.check_stats(content, way)) if way else names


def by_ability(
    content: Content, names: Sequence[str], roll_id: str
) -> Callable[[Fighter], Mapping[str, Dice]]:
    """Return the ways to make a roll with any of these abilities or named checks.

    T37: finding or disarming a trap, with its usual ability, is that named check.
    """
    abilities = tuple(names)
    return lambda hero: _ways(content, hero, abilities, roll_id)


@by_profile
def _ways(content: Content, hero: Fighter, names: tuple[str, ...], roll_id: str) -> Mapping[str, Dice]:
    named = {ability: check for check, ability in content.named_checks.items() if check == roll_id}
    return {
        name: figures.check(content, hero, named.get(name, name), (roll_id,))  # type: ignore[call-overload]
        for name in names
    }


@cache
def way_name(way: str) -> Atom | None:
    return Phrase(f"field.{way}") if way else None


def roll_check(
    play: TowerPlay, check: Check, dice: Dice, by: Fighter | None, note: Atom | None = None
) -> Roll:
    """Roll one check and log it.

    T1: success on meeting the target. Two or more 6s is a critical; all 1s is a fumble.
    """
    roll = play.throw(check.id, dice, by, note=note)
    roll.critical = roll.faces.count(6) >= 2
    roll.fumble = 0 < roll.faces.count(1) == len(roll.faces)
    judge(check, roll)
    if play.is_watched:
        roll.secret_target = check.secret
        play.show(roll, mark=check.mark)
    return roll


def judge(check: Check, roll: Roll) -> None:
    roll.target = check.target()
    if roll.critical or roll.fumble:
        roll.success = roll.critical
    elif roll.target is not None:
        roll.success = roll.total >= roll.target and not check.needs_critical
