"""Reads a monster's traits and reactions as the SRD's features, with its own numbers."""

import re
from typing import Any

from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._games.rounds.content.listed_traits import ListedTrait, feature_id, numbers_for
from tansaku._games.rounds.content.srd.features import character_features, features
from tansaku._games.rounds.content.terms import DAMAGE_TYPES, Manoeuvre
from tansaku._games.rounds.formats.monsters.actions import REMARK, Gathering
from tansaku._games.rounds.formats.monsters.prose import AMOUNT, FEET, Prose, amount
from tansaku._games.rounds.formats.monsters.records import Feature

_MANOEUVRES: dict[str, Manoeuvre] = {"Dash": "dash", "Disengage": "disengage", "Hide": "sneak"}
_QUICK = re.compile(
    r"(?:On each of its turns, )?the [\w ]+ can (?:use a bonus action to take the ([\w, ]+) action"
    r"|take the ([\w, ]+) action as a bonus action on each of its turns)\.",
    re.IGNORECASE,
)
_QUICK_AS_A_BONUS_ACTION = re.compile(r"The [\w ]+ takes the ([\w, ]+) action()\.")
_SHARED_WITH_CHARACTERS = ("brave", "cunning-action", "evasion", "fey-ancestry", "gnome-cunning")
_DICE = r"(?P<flat>\d{1,4}) \((?P<dice>\d{1,3}d\d{1,3}(?: ?[+-] ?\d{1,3})?)\)"
# Where a trait's prose has its `amount`, if that is not its first distance.
_AMOUNTS = {
    "regeneration": r"regains (\d{1,3}) hit points at the start",
    "relentless": r"takes (\d{1,3}) damage or less",
    "parry": r"adds (\d\d?) to its AC",
    "legendary-resistance": r"\((\d\d?)/day",
}
# Traits of one name that work in different ways, by what the prose says.
_VARIANTS = {
    "charge": (("pushed", "charge-pushing"), ("^(?!.*saving throw)", "charge-plain")),
    "petrifying-gaze": (("by 5 or more", "petrifying-gaze-sudden"),),
    "illumination": (("bright light in a 30", "illumination-wide"),),
    "keen-senses": (("", "keen-sight-hearing-and-smell"),),
}


def quick_actions(trait: Feature, *, is_bonus: bool) -> list[Manoeuvre]:
    """Return what a trait or a bonus action says that the monster can do with its bonus action."""
    said = (_QUICK_AS_A_BONUS_ACTION if is_bonus else _QUICK).fullmatch(trait.desc.strip())
    return [one for word, one in _MANOEUVRES.items() if said and word in (said[1] or said[2])]


def sneak_attack_dice(trait: Feature) -> Dice | None:
    extra = re.search(f"extra {AMOUNT}", trait.desc) if trait.name.startswith("Sneak Attack") else None
    return amount(extra) if extra else None


def read_trait(gathering: Gathering, trait: Feature, speed: int) -> list[str | ListedTrait]:
    """Return the features that a trait is, which are none if its name or its numbers are not found."""
    prose = Prose(trait.desc)
    if not (key := _key_of(REMARK.sub("", trait.name), prose)):
        return []
    numbers: dict[str, Any] = {}
    if "dice" in (needed := numbers_for(key)):
        numbers["dice"] = (dice := prose.find(_DICE)) and amount(dice)
    if "amount" in needed:
        said = Prose(f"{trait.name} {trait.desc}").find(_AMOUNTS.get(key, rf"(\d{{1,3}})\+?(?:{FEET}|-foot)"))
        times = trait.usage.times if trait.usage and key == "legendary-resistance" else None
        numbers["amount"] = times or (int(said[1]) if said else speed if key == "rampage" else 0)
    if not all(numbers.values()):
        return []
    if (dc := prose.find(r"DC ([1-9]\d?)\b")) and features()[key].powers:
        numbers["dc"] = int(dc[1])
    listed = _with_attacks(ListedTrait(name=key, **numbers), gathering, prose)
    if stopped := prose.find(r"takes ([\w ]{1,60}), this trait doesn't function"):
        listed = replace(listed, stopped_by=tuple(one for one in DAMAGE_TYPES if one in stopped[1].lower()))
    undying = ["undying"] if key == "regeneration" and prose.find("dies only if it starts its turn") else []
    return [key if listed == ListedTrait(name=key) else listed, *undying]


def plain_trait(name: str) -> str | None:
    """Return the id of the trait that a name alone is enough to run."""
    key = _key_of(name, Prose(""))
    runs = key and (features()[key].modifiers or features()[key].powers)
    return key if key and runs and not numbers_for(key) else None


def _key_of(name: str, prose: Prose) -> str | None:
    plain = "-".join(name.lower().split())
    variants = (key for sign, key in _VARIANTS.get(plain, ()) if prose.find(sign))
    key = next(variants, None) or feature_id(name)
    return key if key not in character_features() or key in _SHARED_WITH_CHARACTERS else None


def _with_attacks(listed: ListedTrait, gathering: Gathering, prose: Prose) -> ListedTrait:
    """Return a trait with the attacks that it names."""
    opening = prose.find(r"hits it with (?:an?|its) (\w+)")
    following = prose.find(r"make (?:one|a|another) (?:attack with its (\w+)|(\w+) attack)")
    first = opening and gathering.named(opening[1])
    then = following and gathering.named(following[1] or following[2])
    return replace(listed, attack=first.key if first else None, follow_up=then.key if then else None)
