"""A creature's sheet, as blocks: its scores, powers, features, spells, effects and belongings."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from tansaku._engine.display import Block, Cell, Grid, Toned
from tansaku._engine.seats import Seat
from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.characters.naming import class_labels
from tansaku._games.rounds.commands.preparing import orderable
from tansaku._games.rounds.content.srd.features import is_run
from tansaku._games.rounds.content.srd.races import race_name
from tansaku._games.rounds.content.terms import ABILITIES
from tansaku._games.rounds.rules import costs, d20, describing, repertoire
from tansaku._games.rounds.rules.combat import attacks
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.facts import Facts
from tansaku._games.rounds.rules.lasting import statuses
from tansaku._games.rounds.rules.light import vision
from tansaku._games.rounds.rules.possessions import Resource, Trait
from tansaku._games.rounds.rules.state import Scene
from tansaku._games.rounds.views.lasting import lasting_on
from tansaku._wording import Atom, Phrase, Value, phrase


def details(creature: Creature) -> list[Block]:
    """Return all that a creature is and has, for one who may know it."""
    # A feature's own row tells of what it does unasked.
    listed = [one for one in repertoire.powers(creature) if not one.automatic or one in creature.powers]
    listed = [power for power in listed if not power.is_spell]
    listed += [attacks.unarmed(creature)] if creature.is_player else []
    return [
        *(_of_a_character(creature) if creature.is_player else ()),
        *_skills_and_defences(creature),
        *_senses(creature),
        Grid([[*_power_row(creature, power), _uses(creature, power)] for power in listed]),
        *_supplies(creature),
        *_spells(creature),
        *_features(creature),
        *_belongings(creature),
    ]


def outward_details(monster: Creature) -> list[Block]:
    """Return what a player is shown of a monster: its skills, its defences and its plain attacks."""
    plain = [power for power in monster.powers if not power.triggers and power.level is None]
    # As in the log, the uses of one that is only figures are no secret.
    rows = [[*_power_row(monster, power), "" if power.id else _uses(monster, power)] for power in plain]
    return [*_skills_and_defences(monster), Grid(rows)]


def in_play(scene: Scene, creature: Creature, seat: Seat) -> list[Block]:
    """Return a creature's details, after what lasts on it and before its standing orders."""
    effects = _effects(scene, creature, seat)
    heading = [Toned(phrase("on_sheet.own"), "heading")] if effects else []
    return [*effects, *heading, *details(creature), *_orders(creature)]


def _effects(scene: Scene, creature: Creature, seat: Seat) -> list[Block]:
    lookup = Facts(creature).lookup
    rows: list[list[Cell]] = [
        [title, describing.changes_by(bare, lookup(status.values)), Toned(ends, "quiet")]
        for status, title, ends in lasting_on(scene, creature, seat)
        for bare in [replace(status, id="", conditions=())]  # its title has the conditions
    ]
    for ongoing in creature.ongoing:
        kind = "held" if ongoing.readied else "concentrating" if ongoing.power.concentration else "going_on"
        left = statuses.duration(ongoing.seconds) if ongoing.seconds else ""
        rows.append([ongoing.power.name, Phrase(f"on_sheet.{kind}"), Toned(left, "quiet")])
    if creature.readied is not None:
        rows.append([phrase("on_sheet.readied"), creature.readied, ""])
    return _section("effects", rows)


def _orders(creature: Creature) -> list[Block]:
    orders = [
        phrase("describe.list", field=names[0], values=Phrase(f"order.{creature.orders[key]}"))
        for key, names in dict(orderable(creature)).items()
        if key in creature.orders
    ]
    return _section("orders", [[order] for order in orders])


def about_power(owner: Creature, power: Power) -> Grid:
    """Return all about one power."""
    lasts = [statuses.duration(power.seconds)] if power.seconds else []
    parts: dict[str, Value] = {
        "level": _level(power) if power.is_spell else "",
        "time": timing(power),
        "reach": describing.reach(power),
        "lasts": [*lasts, *([phrase("on_sheet.concentration")] if power.concentration else [])],
        "effect": [part for part in describing.effects(power, owner) if part != power.text],
        "options": [option.name for option in power.options],
        "uses": _uses(owner, power),
        "narrated" if power.narrated else "text": power.text or "",
        "by_hand": power.by_hand or "",
    }
    return Grid(
        [[Phrase(f"sheet_row.{key}"), value] for key, value in parts.items() if value], [power.name, ""]
    )


def timing(power: Power) -> Atom:
    if power.minutes:
        return statuses.duration(power.minutes * 60)
    if power.action in ("free", "legendary"):
        return Phrase(f"on_sheet.{power.action}")
    return Phrase(f"budget_part.{power.action}")


def recovery(resource: Resource) -> Atom:
    """Return when its uses come back."""
    if resource.recharge:
        return phrase("on_sheet.recharge", least=resource.recharge)
    return Phrase(f"on_sheet.back_on_{resource.back_on}")


def _section(title: str, rows: list[list[Cell]]) -> list[Block]:
    return [Toned(Phrase(f"on_sheet.{title}"), "heading"), Grid(rows)] if rows else []


def _of_a_character(hero: Creature) -> Iterator[Block]:
    if lineage := [*([race_name(hero.race)] if hero.race else []), *class_labels(hero.classes)]:
        yield Toned(lineage, "plain")
    scores: list[Cell] = [phrase("field.score"), *(hero.abilities.get(name, 10) for name in ABILITIES)]
    saves: list[Cell] = [phrase("field.save"), *(f"{hero.save_modifier(name):+}" for name in ABILITIES)]
    yield Grid([scores, saves], ["", *map(d20.name_of, ABILITIES)])
    if len(hero.hit_dice) == 1:
        yield phrase(
            "describe.hit_dice", level=hero.level, left=hero.hit_dice_left, die=hero.hit_dice[0].sides
        )
    else:
        pools = [
            phrase("on_sheet.hit_die", sides=one.sides, left=one.left, most=one.most) for one in hero.hit_dice
        ]
        yield phrase("on_sheet.hit_dice", level=hero.level, pools=pools)


def _skills_and_defences(creature: Creature) -> Iterator[Block]:
    if skilled := creature.listed_skills:
        yield Toned(
            [phrase("describe.skill", skill=d20.name_of(s), bonus=b) for s, b in skilled.items()], "plain"
        )
    for field in ("resistances", "vulnerabilities", "immunities"):
        if types := [Phrase(f"damage_type.{name}") for name in getattr(creature, field)]:
            yield phrase("describe.list", field=Phrase(f"field.{field}"), values=types)
    if immune := [Phrase(f"condition.{name}") for name in creature.condition_immunities]:
        yield phrase("describe.list", field=phrase("bestiary.condition_immunities"), values=immune)
    names = {power.key: power.name for power in repertoire.powers(creature)}
    for routine in creature.multiattack:
        yield phrase("bestiary.multiattack", attacks=[names.get(key, key) for key in routine])


def _senses(creature: Creature) -> list[Block]:
    reaches = creature.senses | {"darkvision": vision.darkvision(creature)}
    senses = [Phrase(f"on_sheet.{sense}", {"feet": feet}) for sense, feet in reaches.items() if feet]
    return [Toned(senses, "plain")] if senses else []


def _power_row(owner: Creature, power: Power) -> list[Cell]:
    return [power.name, timing(power), describing.reach(power), describing.effects(power, owner)]


def _uses(owner: Creature, power: Power) -> Atom:
    if not (resource := owner.resources.get(power.resource or "")):
        return phrase("on_sheet.at_will") if power.is_spell and power.level and power.slotless else ""
    if resource.recharge:
        return phrase("bestiary.recharge", left=resource.left, most=resource.most, least=resource.recharge)
    return phrase("describe.uses", left=resource.left, most=resource.most, rest=recovery(resource))


def _supplies(creature: Creature) -> list[Block]:
    """Return its slots, and the uses that no one power's row shows by their own name."""
    rows: list[list[Cell]] = [
        [Phrase(f"slots.{one.level}"), f"{one.left}/{one.most}", phrase("on_sheet.pact") if one.pact else ""]
        for one in sorted(creature.slots, key=lambda one: one.level)
    ]
    shown = [power.name for power in repertoire.powers(creature) if power.resource and not power.automatic]
    rows += [
        [costs.resource_name(creature, key), f"{one.left}/{one.most}", recovery(one)]
        for key, one in creature.resources.items()
        if costs.resource_name(creature, key) not in shown
    ]
    return _section("supplies", rows)


def _level(spell: Power) -> Atom:
    if spell.level is None:
        return phrase("on_sheet.no_level")
    return phrase("on_sheet.spell_level", level=spell.level) if spell.level else phrase("on_sheet.cantrip")


def _spells(caster: Creature) -> Iterator[Block]:
    spells = [power for power in repertoire.powers(replace(caster, ongoing=[])) if power.is_spell]
    if not spells:
        return
    yield Toned(phrase("on_sheet.spells"), "heading")
    usual = {known.id: known.attack for known in caster.spells}
    given = [(one.dc, usual[one.key]) for one in spells if one.key in usual]
    for dc, attack in dict.fromkeys((dc, dc - 8 if attack is None else attack) for dc, attack in given):
        yield phrase("on_sheet.casting", dc=dc, attack=attack)
    spells.sort(key=lambda spell: (spell.level is None, spell.level or 0))
    for _, of_a_level in groupby(spells, key=lambda spell: spell.level):
        listed = list(of_a_level)
        yield Toned(_level(listed[0]), "quiet")
        yield Grid([_spell_row(caster, _at_its_lowest(caster, spell)) for spell in listed])


def _at_its_lowest(caster: Creature, spell: Power) -> Power:
    """Return a spell as cast from the lowest slot that its caster ever has for it."""
    fitting = (slots.level for slots in caster.slots if slots.level >= (spell.level or 0))
    return costs.prepared(caster, spell, min(fitting, default=spell.level))


def _spell_row(caster: Creature, spell: Power) -> list[Cell]:
    marks = {"concentration": spell.concentration, "ritual": spell.ritual, "narrated": spell.narrated}
    notes = [*(Phrase(f"on_sheet.{mark}") for mark, holds in marks.items() if holds), _uses(caster, spell)]
    return [*_power_row(caster, spell), Toned([note for note in notes if note], "quiet")]


def _features(creature: Creature) -> list[Block]:
    def row(trait: Trait) -> list[Cell]:
        feature = trait.feature
        acts = feature.modifiers or feature.figures or any(not power.narrated for power in feature.powers)
        runs = acts if trait.own else is_run(trait.id)
        extent = "listed" if not runs else "partly_run" if feature.by_hand else "run"
        line: list[Atom] = [feature.text] if feature.text else []
        line += [phrase("on_sheet.by_hand", note=feature.by_hand)] if feature.by_hand else []
        return [feature.name, Toned(Phrase(f"on_sheet.{extent}"), "good" if runs else "quiet"), line]

    return _section("features", [row(trait) for trait in creature.traits])


def _belongings(creature: Creature) -> Iterator[Block]:
    if creature.is_player and (creature.xp or creature.gold):
        yield phrase("on_sheet.wealth", xp=creature.xp, gold=creature.gold)
    elif creature.xp:
        yield phrase("describe.list", field=phrase("field.xp"), values=creature.xp)
    if items := [
        phrase("on_sheet.item", name=item.name, count=item.count) if item.count > 1 else item.name
        for item in creature.items
    ]:
        yield phrase("describe.list", field=phrase("on_sheet.items"), values=items)
