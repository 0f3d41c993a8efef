"""Reads a player character exported from Foundry VTT's dnd5e system, versions 3 to 5."""

from msgspec.structs import replace

from tansaku._formats.characters.columns import NAME
from tansaku._formats.characters.origins import SheetOrigin
from tansaku._formats.characters.sheets import ImportedSheets
from tansaku._formats.files.json_nodes import JsonNode
from tansaku._formats.text import abridged, excerpt
from tansaku._games.rounds.abilities.powers import Damage, Power
from tansaku._games.rounds.characters import figures as by_the_rules
from tansaku._games.rounds.characters.arms import OFF_HAND, natural_powers
from tansaku._games.rounds.characters.builds import Build
from tansaku._games.rounds.content.srd.classes import class_named, subclass_named
from tansaku._games.rounds.content.srd.equipment import Armour
from tansaku._games.rounds.content.srd.races import race_named
from tansaku._games.rounds.content.terms import CREATURE_TYPES
from tansaku._games.rounds.formats.characters import columns
from tansaku._games.rounds.formats.characters.character_sheet import CreatureSheet, PowerSheet, WrittenClass
from tansaku._games.rounds.formats.foundry import belongings, figures
from tansaku._games.rounds.formats.foundry.actors import Actor
from tansaku._games.rounds.formats.foundry.features import FeatureReader, is_run_anyway
from tansaku._games.rounds.formats.foundry.items import identifier, name_of
from tansaku._games.rounds.formats.foundry.listed import listed_feature, looked_up
from tansaku._games.rounds.formats.foundry.overlay import rewritten
from tansaku._games.rounds.formats.foundry.passives import passive_traits
from tansaku._games.rounds.formats.foundry.slots import slots_of
from tansaku._games.rounds.formats.foundry.spells import SpellReader
from tansaku._games.rounds.formats.foundry.statuses import CONDITION_NAMES
from tansaku._games.rounds.formats.foundry.stores import Stores
from tansaku._games.rounds.formats.foundry.weapons import read_weapons, told_apart
from tansaku._games.rounds.rules.possessions import ClassLevel
from tansaku._wording import Atom, Phrase, Unreadable, phrase

MAX_ITEMS = 2_000
_MOST_LISTED = 30

# The warnings, from what bears on the figures to what was only left behind.
_WARNINGS = (
    *("guessed", "assumed", "formulas", "changes", "passing", "spent"),
    *("dice", "listed_dice", "older", "partly"),
    *("spells", "features", "criticals", "masteries", "items", "rituals", "no_slot", "unprepared", "gear"),
)


def is_foundry(document: object) -> bool:
    """Tell whether a document is Foundry's: an actor or an item, of any of its game systems."""
    return isinstance(document, dict) and {"name", "type", "system"} <= document.keys()


def read_foundry(document: object, file: str) -> ImportedSheets[CreatureSheet]:
    """Work out a player character's sheet, and refuse any other actor or item."""
    node = JsonNode(document, file)
    _check_kind(node)
    actor, origin = Actor(node, is_run_anyway), SheetOrigin.of_character(file, node["name"].text)
    sheet = CreatureSheet(
        origin=origin,
        name=origin.parse(NAME, node["name"].text),
        level=actor.level,
        abilities=actor.scores,
        complete=True,
    )
    build = _add_origins(actor, sheet, _add_figures(actor, sheet))
    _add_abilities(actor, sheet, build)
    noted = sorted(actor.notes, key=_WARNINGS.index)
    warnings = [actor.warning(key, _shortened(actor.notes[key])) for key in noted]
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


def _add_figures(actor: Actor, sheet: CreatureSheet) -> figures.Worn:
    stored, worn = actor.node["system"], figures.armour(actor)
    sheet.hp, sheet.hit_dice = figures.hit_points(actor)
    sheet.temp_hp = max(stored["attributes.hp.temp"].whole or 0, 0) or None
    sheet.ac, sheet.armour, sheet.shield, sheet.noisy_armour = worn.ac, worn.kind, worn.shield, worn.noisy
    sheet.speed, sheet.senses = figures.speed(actor), figures.senses(actor)
    figures.add_checks(actor, sheet)
    sheet.resistances, sheet.vulnerabilities, sheet.immunities = (
        columns.DAMAGE_TYPE_LIST.recognise(sorted(actor.words(f"system.traits.{key}.value")))
        for key in ("dr", "dv", "di")
    )
    immune = sorted(actor.words("system.traits.ci.value"))
    sheet.condition_immunities = [CONDITION_NAMES[word] for word in immune if word in CONDITION_NAMES]
    sheet.xp, sheet.gold = max(stored["details.xp.value"].whole or 0, 0), belongings.gold(actor)
    if stored["attributes.exhaustion"].whole:
        actor.note("passing", Phrase("condition.exhaustion"))
    return worn


def _add_origins(actor: Actor, sheet: CreatureSheet, worn: figures.Worn) -> Build:
    """Give the sheet its classes and race, and return what our features are worked out from."""
    subclasses = {item["system.classIdentifier"].text: item for item in actor.of_type("subclass")}
    first = actor.node["system.details.originalClass"].text
    for key, item in sorted(actor.classes.items(), key=lambda pair: pair[1]["_id"].text != first):
        subclass = subclasses.get(key)
        of_kind = subclass and (looked_up(subclass, subclass_named) or name_of(subclass))
        name = class_named(key) or looked_up(item, class_named) or name_of(item)
        sheet.classes.append(WrittenClass(name, actor.levels[key], of_kind or None))
    for race in actor.of_type("race")[:1]:
        sheet.race = looked_up(race, race_named) or name_of(race)
        sheet.type = next((one for one in CREATURE_TYPES if one == race["system.type.value"].text), None)
    return Build(
        classes=tuple(
            ClassLevel(id=one.name, level=one.level or 1, subclass=one.subclass) for one in sheet.classes
        ),
        race=sheet.race,
        abilities=actor.scores,
        armour=None if worn.kind == "none" else Armour(name="", kind=worn.kind, ac=0),
        shield=worn.shield,
    )


def _add_abilities(actor: Actor, sheet: CreatureSheet, build: Build) -> None:
    stores = Stores(actor)
    features = FeatureReader(actor, stores, build)
    features.read()
    build = replace(build, choices=tuple(features.traits))
    sheet.slots = slots_of(actor)
    sheet.spells = SpellReader(actor, stores, sheet.slots, list(features.traits.values())).read()
    least = max((listed_feature(item).revision.least for item in actor.of_type("feat")), default=0)
    weapons = told_apart([_at_least(least, power) for power in read_weapons(actor, has_shield=build.shield)])
    powers = [
        *weapons,
        *_unlisted_attacks(build, weapons),
        *features.powers,
        *belongings.item_powers(actor, stores),
    ]
    sheet.powers = [PowerSheet(origin=sheet.origin.part(), exact=power) for power in told_apart(powers)]
    passives = passive_traits(actor, features.handled, list(features.traits.values()))
    sheet.traits = [*(features.traits | {one.id: one for one in passives}).values(), *stores.regains()]
    sheet.resources, sheet.items = stores.resources, belongings.gear(actor, stores)
    has_second = any(identifier(item).startswith("extra-attack") for item in actor.of_type("feat"))
    sheet.attacks = max(by_the_rules.attacks(build), 1 + has_second)
    _note_what_differs(actor, sheet, build)


def _unlisted_attacks(build: Build, weapons: list[Power]) -> list[Power]:
    """Return a monk's fists, and the off hand of one who fights with a light weapon."""
    is_light = any("light" in power.tags for power in weapons[:1])
    return [power for power in natural_powers(build, weapons) if is_light or power.id != OFF_HAND]


def _at_least(least: int, weapon: Power) -> Power:
    """Return a weapon with the least that a feature makes its dice count for, when it is in both hands."""
    if not (least and weapon.reach and "two-handed" in weapon.tags):
        return weapon
    return rewritten(weapon, Damage, lambda damage: replace(damage, least=max(damage.least, least)))


def _note_what_differs(actor: Actor, sheet: CreatureSheet, build: Build) -> None:
    """Say what the actor has spent, and where its figures lack what one of its features would add."""
    spent: list[Atom] = [
        phrase("foundry.slots_left", level=one.level, left=one.left, most=one.most)
        for one in sheet.slots or ()
        if one.left < one.most
    ]
    spent += [
        phrase("foundry.uses_left", name=one.name or key, left=one.left, most=one.most)
        for key, one in sheet.resources.items()
        if one.left < one.most
    ]
    for one in spent:
        actor.note("spent", one)
    if not build.armour and (usual := by_the_rules.armour_class(build)) > (sheet.ac or 0):
        actor.note("assumed", phrase("foundry.own_ac", own=sheet.ac or 0, usual=usual))


def _shortened(listed: list[Atom]) -> list[Atom]:
    return abridged(list({repr(one): one for one in listed}.values()), _MOST_LISTED)
