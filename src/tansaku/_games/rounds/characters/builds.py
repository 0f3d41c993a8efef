"""What a character is made of."""

from collections.abc import Iterable, Iterator

from tansaku._games.rounds.abilities.modifiers import Data
from tansaku._games.rounds.content.srd.classes import (
    HIGHEST_LEVEL,
    CharacterClass,
    Subclass,
    classes,
    subclasses,
)
from tansaku._games.rounds.content.srd.equipment import Armour
from tansaku._games.rounds.content.srd.features import character_features, coloured
from tansaku._games.rounds.content.srd.races import Race, race_named, races
from tansaku._games.rounds.content.terms import Ability
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.possessions import ClassLevel, Trait


class Build(Data, frozen=True, kw_only=True):
    """Holds what a character is worked out from.

    A class, subclass or race that the SRD lacks brings nothing, but its levels count.
    """

    classes: tuple[ClassLevel, ...] = ()  # the first is the one that it began in
    race: str | None = None
    choices: tuple[str, ...] = ()  # the features that its sheet names, which it has whatever its classes
    abilities: dict[Ability, int] = {}
    armour: Armour | None = None
    shield: bool = False
    armour_bonus: int = 0  # of magic armour and a magic shield together

    @property
    def level(self) -> int:
        return max(sum(one.level for one in self.classes), 1)

    @property
    def proficiency(self) -> int:
        return self.body().proficiency

    @property
    def listed_race(self) -> Race | None:
        return races().get(race_named(self.race) or "") if self.race else None

    def modifier(self, ability: Ability) -> int:
        return self.body().modifier(ability)

    def body(self) -> Creature:
        """Return a creature with its scores and armour alone, for formulas and clauses to read."""
        kind = self.armour.kind if self.armour else "none"
        return Creature(
            id="",
            ac=0,
            hp=1,
            max_hp=1,
            level=self.level,
            abilities=self.abilities,
            armour="none" if kind == "shield" else kind,
            shield=self.shield or kind == "shield",
        )


def listed(levels: Iterable[ClassLevel]) -> Iterator[tuple[ClassLevel, CharacterClass]]:
    """Yield the classes that the SRD has, each at a level that its table has."""
    for one in levels:
        if one.id in classes() and one.level > 0:
            level = min(one.level, HIGHEST_LEVEL)
            yield ClassLevel(id=one.id, level=level, subclass=one.subclass), classes()[one.id]


def choices_in(traits: Iterable[Trait]) -> tuple[str, ...]:
    """Return the features to name again when a character is worked out anew.

    Naming one that its class brings anyway changes nothing.
    """
    return tuple(trait.id for trait in traits if not trait.own and trait.id in character_features())


def choices_with_race(text: str) -> tuple[str, ...]:
    """Return the choices that a race's name holds, as "Red Dragonborn" holds an ancestry."""
    race = races().get(race_named(text) or "")
    return tuple(filter(None, (coloured(key, text) for key in race.features))) if race else ()


def class_with(feature: str) -> str | None:
    """Return the first class that has a feature or offers it, in itself or in its subclass."""
    owners: list[tuple[str, CharacterClass | Subclass]] = [*classes().items()]
    owners += [(one.of, one) for one in subclasses().values()]
    return next((key for key, one in owners if feature in one.features or feature in one.choices), None)
