"""Reads a Foundry actor's weapons."""

from collections.abc import Iterator
from dataclasses import replace as changed

from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._formats.files.json_nodes import JsonNode
from tansaku._games.rounds.abilities.features import Weapon
from tansaku._games.rounds.abilities.formulas import Formula
from tansaku._games.rounds.abilities.powers import AnyEffect, Damage, Power
from tansaku._games.rounds.content.srd.equipment import UNARMED, magic_bonus, weapon_named, weapons
from tansaku._games.rounds.content.srd.naming import bare
from tansaku._games.rounds.content.terms import FEET_A_SQUARE
from tansaku._games.rounds.formats.characters.power_notations import LONGEST_REACH
from tansaku._games.rounds.formats.foundry.activities import DamagePart, activities_of, base_damage
from tansaku._games.rounds.formats.foundry.actors import Actor
from tansaku._games.rounds.formats.foundry.formulas import UnreadFormula
from tansaku._games.rounds.formats.foundry.items import awaits_attunement, is_magical, name_of, slug
from tansaku._games.rounds.formats.foundry.listed import worded
from tansaku._games.rounds.formats.foundry.powers import damage_of
from tansaku._games.rounds.formats.foundry.rolls import Rolls
from tansaku._wording import Name, Text, spellings

_TAGS = {
    "fin": "finesse",
    "lgt": "light",
    "hvy": "heavy",
    "two": "two-handed",
    "ver": "versatile",
    "thr": "thrown",
    "sil": "silvered",
    "ada": "adamantine",
}
_LONG_REACH = 10


def attack_of(actor: Actor, item: JsonNode) -> Rolls | None:
    attacks = (one for one in activities_of(item) if one.kind == "attack")
    return next((Rolls(actor, item, one) for one in attacks), None)


def carried(actor: Actor) -> list[JsonNode]:
    """Return the weapons, those in hand first."""
    return sorted(actor.of_type("weapon"), key=lambda item: not item["system.equipped"])


def read_weapons(actor: Actor, *, has_shield: bool) -> Iterator[Power]:
    """Yield each weapon's attack. A versatile one that is in hand with no shield has a second."""
    for item in carried(actor):
        if not (rolls := attack_of(actor, item)):
            if not activities_of(item):
                actor.note("items", name_of(item))
            continue
        power = weapon_power(rolls)
        yield power
        attacks = sum(one.kind == "attack" for one in activities_of(item))
        if attacks > 1 or rolls.activity.save or rolls.activity.effects:
            actor.note("partly", power.name)
        if _has_own_critical(rolls):
            actor.note("criticals", power.name)
        if item["system.mastery"] and item["system.type.baseItem"].text in _mastered(actor):
            actor.note("masteries", power.name)
        is_free = "ver" in rolls.properties and item["system.equipped"] and not has_shield
        if is_free and (both := _in_both_hands(rolls)):
            two = weapon_power(both)
            name = worded("two_handed", name=power.name)
            yield replace(two, name=name, range=None, tags=(*two.tags, "two-handed"))


def _has_own_critical(rolls: Rolls) -> bool:
    attack, old = rolls.activity.node, rolls.system["critical"]
    least = attack["attack.critical.threshold"].whole or old["threshold"].whole
    more = attack["damage.critical.bonus"].text or old["damage"].text
    return least not in (None, 0, 20) or more not in ("", "0")


def _mastered(actor: Actor) -> list[str]:
    return actor.node["system.traits.weaponProf.mastery.value"].words


def weapon_power(rolls: Rolls) -> Power:
    item, activity, listed = rolls.item, rolls.activity, _listed(rolls.item)
    name = _name(rolls, listed)
    tags = [tag for word, tag in _TAGS.items() if word in rolls.properties]
    tags += ["ranged-weapon"] * (activity.is_ranged and "thr" not in rolls.properties)
    tags += [tag for tag in (listed.tags if listed else ()) if tag in ("monk", "unarmed")]
    tags += ["unarmed", "monk"] * (activity.style == "unarmed")
    tags += ["magic"] * (is_magical(item) and not awaits_attunement(item))
    reach, ranges = _distances(rolls)
    return Power(
        name=name,
        tags=tuple(dict.fromkeys(tags)),
        action="bonus" if activity.action == "bonus" else "action",
        weapon=True,
        attack=rolls.attack,
        reach=reach,
        range=ranges,
        effects=tuple(_damage(rolls, name, listed)),
    )


def _listed(item: JsonNode) -> Weapon | None:
    base = item["system.type.baseItem"].text
    found = next((weapon for weapon in weapons().values() if base and _is_called(weapon, base)), None)
    is_fist = item["system.identifier"].text == UNARMED
    return weapons()[UNARMED] if is_fist else found or weapon_named(name_of(item))


def _is_called(weapon: Weapon, name: str) -> bool:
    return bare(name) in map(bare, spellings(weapon.name))


def _name(rolls: Rolls, listed: Weapon | None) -> Name:
    """Return its name, in both languages if that is just the SRD's, and with any bonus that it leaves out."""
    own = name_of(rolls.item)
    plus = f" {rolls.magic:+}" if rolls.magic and not magic_bonus(own) and rolls.item["effects"] else ""
    if listed and isinstance(listed.name, Text) and _is_called(listed, own):
        ja, en = (listed.name.ja, own) if own.isascii() else (own, listed.name.en)
        return Text(ja + plus, en + plus)
    return own + plus


def _damage(rolls: Rolls, name: Name, listed: Weapon | None) -> Iterator[AnyEffect]:
    try:
        shares = rolls.shares()
    except UnreadFormula:
        rolls.actor.note("listed_dice" if listed and listed.damage else "dice", name)
        if listed and listed.damage:
            dice = listed.damage.plus(bonus=rolls.modifier + rolls.magic)
            yield Damage(amount=Formula.of(dice), type=listed.damage_type)
        return
    usual = listed.damage_type if listed else "bludgeoning"
    for share in shares:
        damage, dice = damage_of(share, usual), share.amount.fixed or Dice()
        amount = Formula.of(dice if dice.count else max(dice.bonus, 1))
        yield replace(damage, amount=amount, type=damage.type or usual)


def _in_both_hands(rolls: Rolls) -> Rolls | None:
    """Return a versatile weapon's attack with the larger die."""
    activity, written = rolls.activity, rolls.system["damage.versatile"]
    if not activity.parts:
        return None
    base = activity.parts[0]
    if isinstance(written.value, dict):
        # What it leaves blank is the number of the one-handed dice, and the next size of die.
        usual = rolls.system["damage.base"]
        sides = usual["denomination"].whole
        filled = {
            "number": written["number"].whole or usual["number"].whole,
            "denomination": written["denomination"].whole or (sides and sides + 2),
        }
        has_dice = filled["denomination"] or written["custom.enabled"]
        formula = base_damage(JsonNode(written.value | filled, written.file)).formula if has_dice else ""
    else:
        formula = written.text
    if formula in ("", base.formula):
        return None
    parts = [DamagePart(formula, base.types), *activity.parts[1:]]
    return Rolls(rolls.actor, rolls.item, changed(activity, parts=parts))


def _distances(rolls: Rolls) -> tuple[int, tuple[int, int] | None]:
    span = rolls.activity.range
    near, far, reach = (rolls.feet(span[key], span["units"].text) for key in ("value", "long", "reach"))
    if rolls.activity.is_ranged and near:
        return 0, (near, max(near, far))
    reach = reach or (_LONG_REACH if "rch" in rolls.properties else FEET_A_SQUARE)
    if "thr" in rolls.properties and near > reach:
        return reach, (near, max(near, far))
    return (near if reach < near <= LONGEST_REACH else reach), None


def told_apart(powers: list[Power]) -> list[Power]:
    """Return powers without doubles, and with a number after the name of any that shares one."""
    kept: dict[str, Power] = {}
    for power in powers:
        earlier = kept.setdefault(slug(spellings(power.name)[-1]) or power.key, power)
        if earlier != power:
            name = worded("numbered", name=power.name, number=len(kept) + 1)
            kept[f"#{len(kept)}"] = replace(power, name=name, id=None)
    return list(kept.values())
