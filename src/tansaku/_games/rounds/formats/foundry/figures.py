"""Computes the figures that Foundry does not store: HP, AC, speed, skills and saves."""

from tansaku._formats.characters.columns import HP
from tansaku._formats.characters.notations import Gauge
from tansaku._formats.files.json_nodes import JsonNode
from tansaku._formats.text import excerpt, whole_number
from tansaku._games.rounds.content import terms
from tansaku._games.rounds.formats.characters import columns
from tansaku._games.rounds.formats.characters.character_sheet import CreatureSheet, HitDice
from tansaku._games.rounds.formats.characters.columns import POWER
from tansaku._games.rounds.formats.characters.validation import DEFAULT_HIT_DIE
from tansaku._games.rounds.formats.foundry.actors import Actor
from tansaku._games.rounds.formats.foundry.effects import enchanted, is_worn
from tansaku._wording import phrase

_SKILL_KEYS = {skill: skill[:3] for skill in terms.SKILLS} | {
    "sleight_of_hand": "slt",
    "perception": "prc",
    "intimidation": "itm",
    "performance": "prf",
}
_ARMOUR = ("light", "medium", "heavy", "natural")
_AC_FORMULAS = {
    "default": "@attributes.ac.armor + @attributes.ac.dex",
    "natural": "@attributes.ac.flat",
    "mage": "13 + @abilities.dex.mod",
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredMonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredBarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredBard": "10 + @abilities.dex.mod + @abilities.cha.mod",
}
_OBSERVANT = 5


def in_feet(distance: int, units: str) -> int:
    """Return a distance in feet. Foundry's metric square is 1.5 m."""
    return {"m": round(distance / 1.5) * 5, "mi": distance * 5280, "km": distance * 3280}.get(units, distance)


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
    if stored["temp"].whole:
        actor.note("passing", POWER.temp_hp.label)
    hit_dice = [HitDice(sides, actor.levels[name]) for name, sides in dice.items()]
    return Gauge(most, now if now and 0 < now < most else None), hit_dice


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


def armour(actor: Actor) -> tuple[int, bool]:
    """Return the AC, and whether the armour hampers Stealth."""
    worn = [item for item in actor.of_type("equipment") if item["system.equipped"]]
    suit = next((item for item in worn if item["system.type.value"].text in _ARMOUR), None)
    shield = next((item for item in worn if item["system.type.value"].text == "shield"), None)
    dexterity = actor.modifiers["dex"]
    if suit and suit["system.type.value"].text == "heavy":
        dexterity = 0
    elif suit and (limit := suit["system.armor.dex"].whole) is not None:
        dexterity = min(dexterity, limit)
    parts = {
        "attributes.ac.armor": _protection(actor, suit) if suit else 10,
        "attributes.ac.dex": dexterity,
        "attributes.ac.flat": actor.number("system.attributes.ac.flat"),
    }
    calculation = actor.text("system.attributes.ac.calc") or "default"
    if calculation == "flat":
        total = parts["attributes.ac.flat"]
    else:
        formula = _AC_FORMULAS.get(calculation) or actor.text("system.attributes.ac.formula") or calculation
        total = actor.fixed(formula, parts, otherwise=parts["attributes.ac.armor"] + dexterity)
        total += (_protection(actor, shield) if shield else 0) + actor.number("system.attributes.ac.bonus")
        total = max(total, actor.number("system.attributes.ac.min"))
    is_noisy = suit and "stealthDisadvantage" in enchanted(suit).words("system.properties")
    return total, bool(is_noisy)


def _protection(actor: Actor, item: JsonNode) -> int:
    paths = ["system.armor.value"]
    if is_worn(item):
        paths.append("system.armor.magicalBonus")
    return sum(actor.fixed(enchanted(item).formula(path)) for path in paths)


def speed(actor: Actor) -> int | None:
    """Return the walking speed in feet, the actor's own or else its race's."""
    own = actor.node["system.attributes.movement"]
    races = (race["system.movement"] for race in actor.of_type("race"))
    movement = next((one for one in (own, *races) if one["walk"].text), None)
    if movement is None:
        return None
    walk = actor.fixed(actor.formula("system.attributes.movement.walk", movement["walk"].text))
    walk += actor.number("system.attributes.movement.bonus")
    return in_feet(walk, movement["units"].text)


def add_checks(actor: Actor, sheet: CreatureSheet) -> None:
    """Give the sheet its initiative, and the skills and saves that differ from their ability."""
    half = actor.proficiency // 2 if actor.flag("flags.dnd5e.jackOfAllTrades") else 0

    def check(ability: str) -> int:
        bonuses = f"system.abilities.{ability}.bonuses.check", "system.bonuses.abilities.check"
        return actor.modifiers[ability] + actor.number(*bonuses)

    sheet.initiative = check("dex") + _initiative_bonus(actor, half)
    for skill, ability in terms.SKILLS.items():
        path = f"system.skills.{_SKILL_KEYS[skill]}"
        used = actor.text(f"{path}.ability")
        trained = actor.fixed(f"({actor.formula(f'{path}.value', '0')})*@prof")
        total = check(used if used in actor.modifiers else ability) + max(trained, half)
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


def _initiative_bonus(actor: Actor, half: int) -> int:
    """Return what features add to initiative. The rules of 2024 changed both Alert and Jack of All Trades."""
    is_alert = actor.flag("flags.dnd5e.initiativeAlert")
    if any(item["system.source.rules"].text == "2024" for item in actor.classes.values() if _has_rules(item)):
        extra = actor.proficiency if is_alert else 0
    else:
        extra = half + (5 if is_alert else 0)
    return extra + actor.number("system.attributes.init.bonus")


def _has_rules(item: JsonNode) -> bool:
    return isinstance(item["system.source"].value, dict)  # once it was a book's name
