"""Writes a character's sheet: in plain columns as far as they go, and as exact data beyond that."""

from collections.abc import Iterable
from dataclasses import replace

from msgspec import structs

from tansaku._dice import Dice
from tansaku._formats.characters.notations import Gauge
from tansaku._formats.characters.origins import SheetOrigin
from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.characters import figures, magic
from tansaku._games.rounds.characters.builds import Build
from tansaku._games.rounds.characters.experience import xp_for
from tansaku._games.rounds.characters.levelling import build_of, carried_powers
from tansaku._games.rounds.characters.refitting import as_itself, is_same_power, rested
from tansaku._games.rounds.content.srd.classes import classes
from tansaku._games.rounds.content.srd.races import race_name
from tansaku._games.rounds.content.srd.spells import spell_named
from tansaku._games.rounds.formats.characters.build_validation import noted_feature
from tansaku._games.rounds.formats.characters.character_sheet import (
    CreatureSheet,
    HitDice,
    PowerSheet,
    Recognised,
    Uses,
    WrittenClass,
)
from tansaku._games.rounds.formats.characters.creatures import SAME, build_creature
from tansaku._games.rounds.formats.characters.exact_data import can_be_listed
from tansaku._games.rounds.formats.characters.flat_powers import row_of, stand_in_name
from tansaku._games.rounds.formats.characters.power_notations import MAX_COUNT
from tansaku._games.rounds.formats.characters.spell_validation import noted_spell
from tansaku._games.rounds.formats.characters.standing_orders import written_orders
from tansaku._games.rounds.formats.characters.validation import validate
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.possessions import SNEAK_ATTACK, KnownSpell, Resource
from tansaku._wording import Refusal, Voice


def sheet_of(creature: Creature, voice: Voice) -> CreatureSheet:
    """Return a character's sheet, with names in the voice's language. Its uses, slots and Hit Dice are full.

    What its classes bring is left for them to bring again, and so follows an edit to its level.
    """
    hero = rested(as_itself(creature))
    sheet = _plain_sheet(hero, voice)
    try:
        read = build_creature(validate(_with_own_origins(sheet), []))
    except Refusal:  # the GM has set a figure beyond a sheet's limits
        read = None
    if not read or _has_more(read, hero, voice):
        return _whole_sheet(sheet, hero, voice)
    again = {voice(power.name): power for power in read.powers}
    for row, power in zip(sheet.powers, carried_powers(hero), strict=True):
        if not is_same_power(again.get(voice(power.name)), power):
            row.exact = power
    sheet.traits = [trait for trait in hero.traits if trait not in read.traits]
    differing = {known.id for known in set(hero.spells) ^ set(read.spells)}
    sheet.spells = [known for known in hero.spells if known.id in differing]
    sheet.resources = {key: one for key, one in hero.resources.items() if read.resources.get(key) != one}
    return sheet


def _with_own_origins(sheet: CreatureSheet) -> CreatureSheet:
    """Return a copy whose origins the validator may write its notes in."""
    rows = [replace(row, origin=SheetOrigin("")) for row in sheet.powers]
    return replace(sheet, origin=SheetOrigin(""), powers=rows)


def sneak_attack_of(creature: Creature) -> Dice | None:
    values = next((trait.values for trait in creature.traits if trait.id == SNEAK_ATTACK), None)
    return (
        Dice(values.count, values.sides or 6, values.bonus)
        if values and (values.count or values.bonus)
        else None
    )


def _plain_sheet(hero: Creature, voice: Voice) -> CreatureSheet:
    build = build_of(hero)
    has_class = any(one.id in classes() for one in hero.classes)
    usual_saves, usual_senses = (figures.saves(build), figures.darkvision(build)) if has_class else ({}, 0)
    noted = [trait.id for trait in hero.traits if trait == noted_feature(trait.id)]
    chosen = [
        voice(trait.feature.name) for trait in hero.traits if trait.id in build.choices and not trait.own
    ]
    is_rogue = any(trait.id == SNEAK_ATTACK for trait in hero.traits) and has_class
    sheet = CreatureSheet(
        name=hero.id,
        hp=Gauge(hero.max_hp, hero.hp),
        hit_dice=[HitDice(pool.sides, pool.most) for pool in hero.hit_dice],
        passives=hero.passives,
        noisy_armour=hero.noisy_armour or (False if figures.noisy(build) else None),
        attacks=None if hero.attacks == (figures.attacks(build) if has_class else 1) else hero.attacks,
        sneak_attack=None if is_rogue else sneak_attack_of(hero),
        manoeuvres=Recognised(tuple(hero.quick)),
        resistances=Recognised(tuple(hero.resistances)),
        vulnerabilities=Recognised(tuple(hero.vulnerabilities)),
        immunities=Recognised(tuple(hero.immunities)),
        stance=voice(hero.stance) if hero.stance else None,
        powers=power_sheets_of(hero, voice, carried_powers(hero)),
        classes=[
            WrittenClass(one.id, one.level if len(hero.classes) > 1 else None, one.subclass)
            for one in hero.classes
        ],
        choices=[*chosen, *noted],
        armour=hero.armour if has_class or hero.armour != "none" else None,
        shield=hero.shield or None,
        slots=None if hero.slots == magic.slots(hero.classes) else hero.slots,
        orders=written_orders(hero, voice),
        xp=None if hero.xp == xp_for(hero.level) else hero.xp,
        gold=hero.gold or None,
        items=[structs.replace(item, name=voice(item.name)) for item in hero.items],
        **{name: getattr(hero, name) for name in SAME},
    )
    sheet.race = voice(race_name(hero.race)) if hero.race else None
    sheet.saves = {one: hero.save_modifier(one) for one in usual_saves} | hero.saves
    sheet.saves = {one: bonus for one, bonus in sheet.saves.items() if usual_saves.get(one) != bonus}
    if usual_senses:
        sheet.senses = {"darkvision": 0, **hero.senses}
    _list_spells(sheet, hero, build, voice)
    return sheet


def _list_spells(sheet: CreatureSheet, hero: Creature, build: Build, voice: Voice) -> None:
    granted = set(magic.granted_spells(build))
    listed = list(hero.spells)
    while listed and listed[-1] in granted:  # these come back by themselves, in the same order
        listed.pop()
    listed = [known for known in listed if not (known in granted and (known.slotless or known.resource))]
    sheet.spell_names = _entries(listed, voice)
    for own, column in (("dc", "spell_dc"), ("attack", "spell_attack"), ("ability", "casting_ability")):
        usual = {getattr(magic.known_spell(build, known.id), own) for known in listed if not known.own}
        if len(values := {getattr(known, own) for known in listed if not known.own}) == 1 and values != usual:
            setattr(sheet, column, values.pop())


def _entries(spells: Iterable[KnownSpell], voice: Voice) -> list[str]:
    return list(dict.fromkeys(_entry(known, voice) for known in spells if can_be_listed(known)))


def _entry(known: KnownSpell, voice: Voice) -> str:
    name, level = voice(known.spell.name), known.spell.level
    return f"{name}({level})" if level is not None and known == noted_spell(name, level) else name


def _has_more(read: Creature, hero: Creature, voice: Voice) -> bool:
    """Tell whether its plain sheet gives it anything that it does not have, or loses a power."""

    def parts(one: Creature) -> set[tuple[str, str]]:
        return {
            *(("trait", trait.id) for trait in one.traits),
            *(("spell", known.id) for known in one.spells),
            *(("power", voice(power.name)) for power in one.powers),
            *(("resource", key) for key in one.resources),
            *(("skill", skill) for skill in one.skills),
        }

    return not parts(read) <= parts(hero) or len(read.powers) < len(hero.powers)


def _whole_sheet(plain: CreatureSheet, hero: Creature, voice: Voice) -> CreatureSheet:
    """Return a sheet to which its classes add nothing."""
    rows = power_sheets_of(hero, voice)
    return replace(
        plain,
        complete=True,
        choices=[],
        sneak_attack=None,
        saves=hero.saves,
        attacks=hero.attacks if hero.attacks > 1 else None,
        powers=[replace(row, exact=power) for row, power in zip(rows, hero.powers, strict=True)],
        traits=list(hero.traits),
        spell_names=_entries(hero.spells, voice),
        spells=list(hero.spells),
        resources=hero.resources,
    )


def power_sheets_of(creature: Creature, voice: Voice, powers: list[Power] | None = None) -> list[PowerSheet]:
    """Return the powers of a character or a monster, as far as a sheet's cells can say them."""
    rows = []
    for number, power in enumerate(creature.powers if powers is None else powers, 1):
        row, uses = row_of(power), _uses(creature.resources.get(power.resource or ""))
        row.name = None if power.name == stand_in_name(number) else voice(power.name)
        row.uses, row.resource = uses, power.resource if uses else None
        if row.kind == "feature" and not power.self_only and spell_named(row.name or ""):
            row.kind = "spell"
        rows.append(row)
    return rows


def _uses(resource: Resource | None) -> Uses | None:
    if not resource or not 1 <= resource.most <= MAX_COUNT or resource.back_on not in ("short", "long"):
        return None
    return Uses(resource.most, "short" if resource.back_on == "short" else "long")
