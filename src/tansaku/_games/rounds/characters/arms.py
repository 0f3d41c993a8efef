"""A weapon in one character's hands (R20, R31)."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._games.rounds.abilities.clauses import when
from tansaku._games.rounds.abilities.features import Weapon
from tansaku._games.rounds.abilities.formulas import Formula
from tansaku._games.rounds.abilities.powers import Apply, Damage, Effects, End, Power, Save, Status
from tansaku._games.rounds.characters.builds import Build, listed
from tansaku._games.rounds.characters.features import traits
from tansaku._games.rounds.characters.figures import from_features
from tansaku._games.rounds.content.srd.equipment import UNARMED, magic_bonus, weapon_id, weapon_named, weapons
from tansaku._games.rounds.content.srd.features import gains
from tansaku._wording import Name, Text, fold, spellings

OFF_HAND = "off-hand"
OFF_HAND_NAME = Text("二刀流", "Off hand")

_IN_BOTH_HANDS = re.compile(r"両手|two-?hand|2-?hand|\(2h\)")
_SILVERED = re.compile(r"銀|silver")
_ESCAPE = Power(
    name=Text("網から抜け出す", "Escape the net"),
    self_only=True,
    aims_at="friend",
    effects=(Save(ability="str", skills=("str",), dc=Formula.of(10), success=(End(),)),),
)
# What the one weapon that deals no damage does.
_ENTANGLES = Apply(status=Status(conditions=("restrained",), powers=(_ESCAPE,)), when=when("other_size<=2"))


def weapon_power(
    build: Build, name: Name, *, attack: int | None = None, damage: Dice | None = None
) -> Power | None:
    """Return the SRD's weapon that a name holds, as a character wields it. Figures that are given win."""
    if not (key := weapon_id(name)):
        return None
    weapon, plus = weapons()[key], magic_bonus(name)
    in_both = "two-handed" in weapon.tags or _is_in_both_hands(build, weapon, name)
    tags = {*weapon.tags, "weapon", "melee" if weapon.reach else "ranged", *["two-handed"] * in_both}
    modifier, martial_die = _modifier(build, weapon.tags), _martial_die(build, weapon.tags)
    if attack is None:
        attack = modifier + plus + build.proficiency * _is_proficient(build, key)
        attack += sum(from_features(build, "attack", tags=tags))
    own = weapon.two_handed_damage if in_both and weapon.two_handed_damage else weapon.damage
    if damage is None and own:
        dice = max(own, martial_die or own, key=lambda one: one.mean)
        damage = dice.plus(bonus=modifier + plus + sum(from_features(build, "damage", tags=tags)))
    if damage and not damage.count:
        damage = Dice(0, 6, max(damage.bonus, 0))
    effects: Effects = (
        (Damage(amount=Formula.of(damage), type=weapon.damage_type),) if damage else (_ENTANGLES,)
    )
    power = Power(
        name=name, weapon=True, attack=attack, reach=weapon.reach, range=weapon.range, effects=effects
    )
    return with_weapon_tags(power)


def with_weapon_tags(power: Power) -> Power:
    """Return a weapon with the properties that its name tells of."""
    if not (power.weapon and (weapon := weapon_named(power.name))):
        return power
    told = ["magic"] * bool(magic_bonus(power.name)) + ["silvered"] * _says(power.name, _SILVERED)
    return replace(power, tags=tuple(dict.fromkeys((*power.tags, *weapon.tags, *told))))


def natural_powers(build: Build, carried: Sequence[Power] = ()) -> list[Power]:
    """Return the attacks that go without saying beside those `carried`: a monk's fists and the off hand."""
    armed = [with_weapon_tags(power) for power in carried if power.weapon]
    fists = weapons()[UNARMED]
    lacks_fists = _martial_die(build, fists.tags) and not any("unarmed" in power.tags for power in armed)
    found = [weapon_power(build, fists.name) if lacks_fists else None, _off_hand(build, armed)]
    return [power for power in found if power]


def _off_hand(build: Build, armed: Sequence[Power]) -> Power | None:
    """Return the bonus attack with a second light weapon. One with the style is taken to own a pair."""
    has_style = any(gains(trait.id).off_hand for trait in traits(build))
    light = [power for power in armed if "light" in power.tags and power.reach]
    if build.shield or len(light) < 2 - has_style or any(power.action == "bonus" for power in armed):
        return None
    weapon = light[:2][-1]
    effects = list(weapon.effects)
    if not has_style and effects and isinstance(first := effects[0], Damage) and (dice := first.amount.fixed):
        less = max(_modifier(build, weapon.tags), 0)
        effects[0] = replace(first, amount=Formula.of(dice.plus(bonus=-min(less, max(dice.bonus, 0)))))
    ja, en = spellings(weapon.name)[0], spellings(weapon.name)[-1]
    return replace(
        weapon,
        id=OFF_HAND,
        name=Text(f"{OFF_HAND_NAME.ja}（{ja}）", f"{OFF_HAND_NAME.en} ({en})"),
        action="bonus",
        when=when("took-attack"),
        effects=tuple(effects),
    )


def _says(name: Name, pattern: re.Pattern[str]) -> bool:
    return any(pattern.search(fold(spelling)) for spelling in spellings(name))


def _is_in_both_hands(build: Build, weapon: Weapon, name: Name) -> bool:
    by_style = not build.shield and any(gains(trait.id).two_hands for trait in traits(build))
    return "versatile" in weapon.tags and (by_style or _says(name, _IN_BOTH_HANDS))


def _martial_die(build: Build, tags: Sequence[str]) -> Dice | None:
    """Return the die of Martial Arts, if that works with a weapon as the character is dressed."""
    if "monk" not in tags or build.armour or build.shield:
        return None
    return next((Dice(1, one.values.sides) for one in traits(build) if gains(one.id).martial_arts), None)


def _modifier(build: Build, tags: Sequence[str]) -> int:
    if "finesse" in tags or _martial_die(build, tags):
        return max(build.modifier("str"), build.modifier("dex"))
    return build.modifier("dex" if "ranged-weapon" in tags else "str")


def _is_proficient(build: Build, key: str) -> bool:
    """Return whether it is trained with a weapon. A class that the SRD lacks is taken to be."""
    known = [kind for _, kind in listed(build.classes)]
    if key == UNARMED or not known or len(known) < len(build.classes):
        return True
    trained = {
        *known[0].weapons,
        *(one for kind in known[1:] for one in kind.multiclass_weapons),
        *(one for trait in traits(build) for one in gains(trait.id).weapons),
    }
    return key in trained or ("martial" if weapons()[key].martial else "simple") in trained
