"""What a check is, and how one throw is judged (T1)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tansaku._dice import Dice
from tansaku._engine.events import Mark, Roll
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.skills import Ability
from tansaku._games.tower.rules.chances import chance_of, chance_of_critical
from tansaku._games.tower.rules.fighters import Fighter, Hero
from tansaku._games.tower.rules.state import TowerPlay
from tansaku._wording import Atom


@dataclass(frozen=True)
class Check:
    """Describes what is rolled for.

    Its parts are functions, since the GM may change things while players decide.
    """

    id: str
    ways: Callable[[Hero], dict[str, Dice]]  # the dice by ability; the key is "" where there is no choice
    target: Callable[[], int | None]
    needs_critical: bool = False
    opposed: Callable[[Dice], float] | None = None  # the chance, where the other side rolls later
    mark: Mark | None = None
    stakes: str = ""  # what hangs on it, for the built-in player, where its id does not say
    is_won: Callable[[Sequence["Attempt"]], bool] = lambda _: False  # for a group, whatever the rest roll

    def chance(self, dice: Dice) -> float | None:
        if self.opposed:
            return self.opposed(dice)
        if self.needs_critical:
            return chance_of_critical(dice)
        target = self.target()
        return None if target is None else chance_of(dice, target)


@dataclass
class Attempt:
    hero: Hero
    way: str
    dice: Dice
    roll: Roll

    @property
    def success(self) -> bool:
        return bool(self.roll.success)


def by_ability(play: TowerPlay, abilities: Sequence[Ability]) -> Callable[[Hero], dict[str, Dice]]:
    return lambda hero: {name: Dice(2, 6, figures.ability(play.content, hero, name)) for name in abilities}


def roll_check(
    play: TowerPlay, check: Check, dice: Dice, by: Fighter | None, note: Atom | None = None
) -> Roll:
    """Roll one check and log it.

    T1: success on meeting the target. Two or more 6s is a critical; all 1s is a fumble.
    """
    roll = play.throw(check.id, dice, by, note=note)
    roll.target = check.target()
    roll.critical = roll.faces.count(6) >= 2
    roll.fumble = set(roll.faces) == {1}
    if roll.critical or roll.fumble:
        roll.success = roll.critical
    elif roll.target is not None:
        roll.success = roll.total >= roll.target and not check.needs_critical
    play.show(roll, mark=check.mark)
    return roll
