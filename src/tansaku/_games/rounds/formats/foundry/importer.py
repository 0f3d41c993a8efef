"""Reads a player character exported from Foundry VTT's dnd5e system, versions 3 to 5."""

from tansaku._dice import Dice
from tansaku._formats.characters.columns import NAME
from tansaku._formats.characters.origins import SheetOrigin
from tansaku._formats.characters.sheets import ImportedSheets
from tansaku._formats.files.json_nodes import JsonNode
from tansaku._formats.text import excerpt
from tansaku._games.rounds.formats.characters import columns
from tansaku._games.rounds.formats.characters.character_sheet import CreatureSheet, Recognised
from tansaku._games.rounds.formats.foundry import figures
from tansaku._games.rounds.formats.foundry.actors import Actor
from tansaku._games.rounds.formats.foundry.effects import identifier
from tansaku._games.rounds.formats.foundry.items import read_powers
from tansaku._wording import Atom, Unreadable, phrase

MAX_ITEMS = 2_000
_MOST_LISTED = 30

_EXTRA_ATTACKS_AT = {"fighter": (5, 11, 20)} | dict.fromkeys(("barbarian", "monk", "paladin", "ranger"), (5,))


def is_foundry(document: object) -> bool:
    """Tell whether a document is Foundry's: an actor or an item, of any of its game systems."""
    return isinstance(document, dict) and {"name", "type", "system"} <= document.keys()


def read_foundry(document: object, file: str) -> ImportedSheets[CreatureSheet]:
    """Work out a player character's sheet, and refuse any other actor or item."""
    node = JsonNode(document, file)
    _check_kind(node)
    actor, origin = Actor(node), SheetOrigin.of_character(file, node["name"].text)
    sheet = CreatureSheet(
        origin=origin, name=origin.parse(NAME, node["name"].text), level=actor.level, abilities=actor.scores
    )
    sheet.hp, sheet.hit_dice = figures.hit_points(actor)
    sheet.ac, is_noisy = figures.armour(actor)
    sheet.noisy_armour, sheet.speed = is_noisy or None, figures.speed(actor)
    figures.add_checks(actor, sheet)
    _add_traits(actor, sheet)
    sheet.powers = read_powers(actor, origin)
    warnings = [actor.warning(key, _shortened(listed)) for key, listed in actor.notes.items()]
    return ImportedSheets(phrase("foundry.format"), [sheet], warnings)


def _check_kind(node: JsonNode) -> None:
    system = node["_stats.systemId"].text or node["flags.exportSource.system"].text
    if system not in ("", "dnd5e"):
        raise Unreadable("foundry.other_system", file=node.file, system=excerpt(system))
    if node["type"].text != "character":
        raise Unreadable("foundry.not_a_character", file=node.file, type=excerpt(node["type"].text))
    if not node["system.abilities.wis"]:
        raise Unreadable("foundry.other_system", file=node.file, system=excerpt(system) or "?")
    if sum(1 for _ in node["items"]) > MAX_ITEMS:
        raise Unreadable("foundry.too_many_items", file=node.file, most=MAX_ITEMS)


def _add_traits(actor: Actor, sheet: CreatureSheet) -> None:
    """Give the sheet its traits. Extra attacks and Cunning Action have no data, and go by class and name."""
    features = {identifier(item) for item in actor.of_type("feat")}
    extra = [
        sum(level >= at for at in _EXTRA_ATTACKS_AT.get(name, ())) for name, level in actor.levels.items()
    ]
    attacks = 1 + max(*extra, any(name.startswith("extra-attack") for name in features))
    is_cunning = "cunning-action" in features or actor.levels.get("rogue", 0) >= 2
    sneak = next((dice for key, dice in actor.known.items() if key.endswith(".sneak-attack")), "")
    sheet.sneak_attack = sheet.origin.parse(columns.SNEAK_ATTACK, sneak)
    if not sneak and (rogue := actor.levels.get("rogue")):  # a translation may have renamed the scale
        sheet.sneak_attack = Dice((rogue + 1) // 2)
    sheet.attacks = attacks if attacks > 1 else None
    if is_cunning:
        sheet.manoeuvres = Recognised(("dash", "disengage", "sneak"))
    sheet.resistances, sheet.vulnerabilities, sheet.immunities = (
        columns.DAMAGE_TYPE_LIST.recognise(sorted(actor.words(f"system.traits.{key}.value")))
        for key in ("dr", "dv", "di")
    )


def _shortened(listed: list[Atom]) -> list[Atom]:
    distinct = list({repr(one): one for one in listed}.values())
    if len(distinct) <= _MOST_LISTED:
        return distinct
    return [*distinct[:_MOST_LISTED], phrase("foundry.more", count=len(distinct) - _MOST_LISTED)]
