"""Computes the figures that Foundry does not store: HP, AC, speed, senses, skills and saves."""

from typing import NamedTuple, get_args

from tansaku._formats.characters.columns import HP
from tansaku._formats.characters.notations import Gauge
from tansaku._formats.files.json_nodes import JsonNode
from tansaku._formats.text import excerpt, whole_number
from tansaku._games.rounds.content import terms
from tansaku._games.rounds.content.terms import Sense
from tansaku._games.rounds.formats.characters import columns
from tansaku._games.rounds.formats.characters.character_sheet import CreatureSheet, HitDice
from tansaku._games.rounds.formats.characters.validation import DEFAULT_HIT_DIE
from tansaku._games.rounds.formats.foundry.actors import Actor
from tansaku._games.rounds.formats.foundry.items import is_revised, magic_works
from tansaku._games.rounds.formats.foundry.statuses import SKILL_KEYS
from tansaku._games.rounds.rules.creatures import ArmourKind
from tansaku._wording import phrase

_ARMOUR: tuple[ArmourKind, ...] = ("light", "medium", "heavy")
_WORN = "@attributes.ac.armor + @attributes.ac.dex"
_UNARMOURED = {
    "mage": "13 + @abilities.dex.mod",
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredMonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredBarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredBard": "10 + @abilities.dex.mod + @abilities.cha.mod",
}
_SHIELDLESS = ("unarmoredMonk", "unarmoredBard")
_OBSERVANT = 5
_ALERT = 5


class Worn(NamedTuple):
    """Holds what an actor wears, and the AC that it has."""

    ac: int
    kind: ArmourKind
    shield: bool
    noisy: bool


def in_feet(distance: float, units: str) -> int:
    """Return a distance in feet. Foundry's metric square is 1.5 m."""
    feet = {"m": round(distance / 1.5) * 5, "mi": distance * 5280, "km": distance * 3280}
    return int(feet.get(units, distance))


def hit_points(actor: Actor) -> tuple[Gauge, list[HitDice]]:
    """Return the HP, and each class's hit dice."""
    dice = {name: _hit_die(actor, item) for name, item in actor.classes.items()}
    stored = actor.node["system.attributes.hp"]
    if (most := stored["max"].whole) is None:
        gains = [gain for name, sides in dice.items() for gain in _gains(actor, name, sides)]
        most = sum(max(gain + actor.modifiers["con"], 1) for gain in gains)
        most += actor.number("system.attributes.hp.bonuses.level") * actor.level
        most += actor.number("system.attributes.hp.bonuses.overall")
    most = actor.fixed(actor.formula("system.attributes.hp.max", str(most)), otherwise=most)
    now = stored["value"].whole
    if now is not None and now <= 0:  # so is an actor that has never been rested
        actor.note("guessed", phrase("sheet.default", column=HP.now.label, value=most))
    hit_dice = [HitDice(sides, actor.levels[name], _spent(actor, name)) for name, sides in dice.items()]
    return Gauge(most, now if now and 0 < now < most else None), hit_dice


def _spent(actor: Actor, name: str) -> int:
    system = actor.classes[name]["system"]
    return min(max(system["hd.spent"].whole or system["hitDiceUsed"].whole or 0, 0), actor.levels[name])


def _hit_die(actor: Actor, item: JsonNode) -> int:
    written = item["system.hd.denomination"].text or item["system.hitDice"].text
    if not (sides := whole_number(written, ("d",))):
        actor.note(
            "guessed", phrase("sheet.default", column=columns.HIT_DICE.label, value=f"D{DEFAULT_HIT_DIE}")
        )
    return sides or DEFAULT_HIT_DIE


def _gains(actor: Actor, name: str, sides: int) -> list[int]:
    item = actor.classes[name]
    steps = (step["value"] for step in item["system.advancement"] if step["type"].text == "HitPoints")
    taken, gains = next(steps, JsonNode(None, item.file)), []
    for level in range(1, actor.levels[name] + 1):
        if not (choice := taken[str(level)].text):
            choice = "max" if level == 1 and name == next(iter(actor.classes)) else "avg"
            actor.note("guessed", phrase("foundry.level_hp", of=excerpt(item["name"].text), level=level))
        gains.append({"max": sides, "avg": sides // 2 + 1}.get(choice) or taken[str(level)].whole or 0)
    return gains


def armour(actor: Actor) -> Worn:
    worn = [item for item in actor.of_type("equipment") if item["system.equipped"]]
    suit = next((item for item in worn if item["system.type.value"].text in (*_ARMOUR, "natural")), None)
    shield = next((item for item in worn if item["system.type.value"].text == "shield"), None)
    kind = next((one for one in _ARMOUR if suit and one == suit["system.type.value"].text), None)
    dexterity = actor.modifiers["dex"]
    if kind == "heavy":
        dexterity = 0
    elif suit and suit["system.armor.dex"].text:
        dexterity = min(dexterity, actor.fixed(suit["system.armor.dex"].text))
    parts = {
        "attributes.ac.armor": _protection(actor, suit) if suit else 10,
        "attributes.ac.dex": dexterity,
        "attributes.ac.flat": actor.number("system.attributes.ac.flat"),
    }
    if actor.text("system.attributes.ac.calc") == "flat":
        total = parts["attributes.ac.flat"]
    else:
        usual = parts["attributes.ac.armor"] + dexterity
        formulas = _formulas(actor, is_armoured=bool(kind), has_shield=bool(shield))
        more = (_protection(actor, shield) if shield else 0) + actor.number("system.attributes.ac.bonus")
        least = actor.number("system.attributes.ac.min")
        total = max(least, *(actor.fixed(formula, parts, otherwise=usual) + more for formula in formulas))
        if (only := _only_way(actor)) and (own := max(least, actor.fixed(_UNARMOURED[only]) + more)) != total:
            actor.note("assumed", phrase("foundry.unarmoured", own=own, usual=total))
            total = own
    total = actor.number("system.attributes.ac.override") or total
    is_noisy = suit and "stealthDisadvantage" in suit["system.properties"].words
    return Worn(total, kind or "none", bool(shield), bool(is_noisy))


def _only_way(actor: Actor) -> str | None:
    """Return the unarmoured way of an actor of version 5 or less, where it holds whatever is worn."""
    chosen, stored = actor.text("system.attributes.ac.calc"), actor.node["system.attributes.ac"]
    has_several = stored["calcs"].value is not None or stored["formulas"].value is not None
    return chosen if chosen in _UNARMOURED and not has_several else None


def _formulas(actor: Actor, *, is_armoured: bool, has_shield: bool) -> list[str]:
    """Return the ways in which its AC may be worked out, of which the best counts.

    An unarmoured way is set aside under armour, and a monk's or a bard's behind a shield too.
    """
    chosen = actor.text("system.attributes.ac.calc")
    if chosen == "natural":
        return ["@attributes.ac.flat"]
    if chosen not in ("", "default", "armored", "unarmored", *_UNARMOURED):
        return [actor.text("system.attributes.ac.formula") or chosen]
    formulas = [_WORN]
    for way in sorted({chosen, *actor.words("system.attributes.ac.calcs")} & _UNARMOURED.keys()):
        if not is_armoured and not (has_shield and way in _SHIELDLESS):
            formulas.append(_UNARMOURED[way])
    for own in actor.node["system.attributes.ac.formulas"]:
        if own["armored"].value in (None, is_armoured) and own["shielded"].value in (None, has_shield):
            formulas.append(own["formula"].text)
    return formulas


def _protection(actor: Actor, item: JsonNode) -> int:
    magic = actor.fixed(item["system.armor.magicalBonus"].text) if magic_works(item) else 0
    return actor.fixed(item["system.armor.value"].text) + magic


def _distance(actor: Actor, group: str, inner: str, key: str) -> int | None:
    """Return a speed or a sense in feet: the actor's own or else its race's, with what effects add."""
    holders = [actor.node[f"system.attributes.{group}"]]
    holders += [race[f"system.{group}"] for race in actor.of_type("race")]
    stored = [(one[key].text or one[f"{inner}.{key}"].text, one["units"].text) for one in holders]
    value, units = next((pair for pair in stored if pair[0]), ("", ""))
    if not (formula := actor.formula(f"system.attributes.{group}.{key}", value)):
        return None
    if group == "movement":
        formula += f"+{actor.number('system.attributes.movement.bonus')}"
    # In metres it may have a fraction.
    return max(in_feet(actor.fixed(f"({formula})*10") / 10, units or holders[0]["units"].text), 0)


def speed(actor: Actor) -> int | None:
    return _distance(actor, "movement", "speeds", "walk")


def senses(actor: Actor) -> dict[Sense, int]:
    return {sense: feet for sense in get_args(Sense) if (feet := _distance(actor, "senses", "ranges", sense))}


def add_checks(actor: Actor, sheet: CreatureSheet) -> None:
    """Give the sheet its initiative, and the skills and saves that differ from their ability."""
    half = actor.proficiency // 2 if actor.flag("flags.dnd5e.jackOfAllTrades") else 0
    is_modern = any(map(is_revised, actor.classes.values()))
    is_athlete = actor.flag("flags.dnd5e.remarkableAthlete") and not is_modern

    def untrained(ability: str) -> int:
        return -(-actor.proficiency // 2) if is_athlete and ability in ("str", "dex", "con") else half

    def check(ability: str) -> int:
        bonuses = f"system.abilities.{ability}.bonuses.check", "system.bonuses.abilities.check"
        return actor.modifiers[ability] + actor.number(*bonuses)

    quick = actor.text("system.attributes.init.ability")
    quick = quick if quick in actor.modifiers else "dex"
    # The rules of 2024 changed Alert, and took initiative out of Jack of All Trades.
    alert = actor.flag("flags.dnd5e.initiativeAlert")
    extra = actor.proficiency * alert if is_modern else untrained(quick) + _ALERT * alert
    sheet.initiative = check(quick) + extra + actor.number("system.attributes.init.bonus")
    for skill, ability in terms.SKILLS.items():
        path = f"system.skills.{SKILL_KEYS[skill]}"
        used = actor.text(f"{path}.ability")
        trained = actor.fixed(f"({actor.formula(f'{path}.value', '0')})*@prof")
        used = used if used in actor.modifiers else ability
        total = check(used) + max(trained, untrained(used))
        total += actor.number(f"{path}.bonuses.check", "system.bonuses.abilities.skill")
        if total != actor.modifiers[ability]:
            sheet.skills[skill] = total
        if skill in columns.PASSIVES:
            is_observant = skill == "perception" and actor.flag("flags.dnd5e.observantFeat")
            if extra := actor.number(f"{path}.bonuses.passive") + (_OBSERVANT if is_observant else 0):
                penalty = 5 if skill == "stealth" and sheet.noisy_armour else 0
                sheet.passives[skill] = 10 + total + extra - penalty
    for ability in terms.ABILITIES:
        path = f"system.abilities.{ability}"
        trained = actor.flag("flags.dnd5e.diamondSoul") or actor.number(f"{path}.proficient")
        bonus = actor.number(f"{path}.bonuses.save", "system.bonuses.abilities.save")
        if bonus := bonus + trained * actor.proficiency:
            sheet.saves[ability] = actor.modifiers[ability] + bonus
