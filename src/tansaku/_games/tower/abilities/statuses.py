"""What stays on a fighter: bonuses, bad statuses and changes to its attacks, each with an end (T19, T36)."""

from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._games.tower.abilities.formulas import signed
from tansaku._games.tower.abilities.terms import BadStatus, DamageType, Data, Element, Spread, Stat, Until
from tansaku._wording import Atom, Name, Phrase, Text, phrase, spellings


def bonus_summary(bonus: dict[Stat, int]) -> list[Atom]:
    return [phrase("status.bonus", stat=Phrase(f"field.{stat}"), by=by) for stat, by in bonus.items()]


class Status(Data, frozen=True, kw_only=True):
    """Describes what stays on a fighter until `until` ends, or for some rounds if that is sooner."""

    name: Name
    rounds: int | None = None
    until: Until = "fight"
    source: str | None = None  # who caused it
    bonus: dict[Stat, int] = {}
    dice: dict[Stat, int] = {}
    hp_a_round: int = 0  # at each cleanup: poison is negative
    stunned: bool = False  # loses its turns
    bars_major: bool = False  # until a minor action clears it
    bad: BadStatus | None = None
    strength: int = 0  # the n of 毒(n)
    immune: tuple[BadStatus, ...] = ()
    # What it does to the fighter's own actions
    only: Stat | None = None  # the kind of attack, by its damage: `melee_damage`, say
    spread: Spread | None = None
    most_targets: int = 1
    damage_type: DamageType | None = None
    element: Element | None = None
    inflicts: dict[BadStatus, int] = {}  # on each target that it hurts, with the strength

    @property
    def harmful(self) -> bool:
        hinders = self.bad or self.stunned or self.bars_major or self.hp_a_round < 0
        gain = sum(-by if stat == "taken" else by for stat, by in [*self.bonus.items(), *self.dice.items()])
        return bool(hinders) or gain < 0

    @property
    def summary(self) -> list[Atom]:
        parts: list[Atom] = [
            phrase("status.adds", stat=Phrase(f"field.{stat}"), by=signed(self._on(stat)))
            for stat in self.dice
        ]
        parts += bonus_summary({stat: by for stat, by in self.bonus.items() if stat not in self.dice})
        if self.hp_a_round:
            parts.append(phrase("status.hp_a_round", hp=self.hp_a_round))
        if self.stunned:
            parts.append(phrase("status.stunned"))
        if self.bars_major:
            parts.append(phrase("status.bars_major"))
        parts += self._changes()
        if self.rounds:
            return [*parts, phrase("status.rounds", rounds=self.rounds)]
        return [
            *parts,
            phrase("status.a_fight") if self.until == "fight" else Phrase(f"duration.{self.until}"),
        ]

    def at_strength(self, strength: int) -> "Status":
        """Return a bad status as its (n) makes it: each of its figures is n times over."""
        if not strength:
            return self
        named = [f"{name}({strength})" for name in spellings(self.name)]
        return replace(
            self,
            name=Text(*named) if len(named) > 1 else named[0],
            strength=strength,
            bonus={stat: by * strength for stat, by in self.bonus.items()},
            dice={stat: by * strength for stat, by in self.dice.items()},
            hp_a_round=self.hp_a_round * strength,
        )

    def _on(self, stat: Stat) -> Dice:
        return Dice(self.dice.get(stat, 0), 6, self.bonus.get(stat, 0))

    def _changes(self) -> list[Atom]:
        parts: list[Atom] = []
        if self.spread:
            parts.append(phrase("status.widens", to=spread_words(self.spread, self.most_targets)))
        if self.damage_type or self.element:
            parts.append(phrase("status.converts", to=damage_words(self.damage_type, self.element)))
        if self.inflicts:
            parts.append(
                phrase("status.inflicts", statuses=[bad_words(*one) for one in self.inflicts.items()])
            )
        if self.immune:
            parts.append(phrase("status.immune", statuses=[bad_words(bad) for bad in self.immune]))
        return parts


def spread_words(spread: Spread, most: Atom = 1) -> Atom:
    return phrase("spread.some", most=most) if spread == "one" and most != 1 else Phrase(f"spread.{spread}")


def damage_words(damage_type: DamageType | None, element: Element | None) -> Atom:
    kind = Phrase(f"damage_type.{damage_type or 'magic'}")
    if element:
        return phrase("damage_words.of_element", type=kind, element=Phrase(f"element.{element}"))
    return phrase("damage_words.plain", type=kind)


def bad_words(bad: BadStatus, strength: Atom = 0) -> Atom:
    name = Phrase(f"bad_status.{bad}")
    return phrase("status.at_strength", name=name, strength=strength) if strength else name
