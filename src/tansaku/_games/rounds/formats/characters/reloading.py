"""Loads sheets into a party that is already playing, and writes that party's own to start from."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from tansaku._engine.codec import clone
from tansaku._engine.sheet_changes import SheetChanges
from tansaku._formats.characters.notations import Gauge
from tansaku._formats.characters.sheets import MAX_PARTY
from tansaku._formats.files.text_files import Source
from tansaku._formats.game_formats import Reloading, SheetRule
from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.characters import arms, figures, refitting
from tansaku._games.rounds.characters.builds import listed
from tansaku._games.rounds.characters.experience import xp_for
from tansaku._games.rounds.characters.levelling import build_of
from tansaku._games.rounds.content.schema import Content
from tansaku._games.rounds.content.terms import SKILLS
from tansaku._games.rounds.formats.characters.character_sheet import CreatureSheet, Recognised
from tansaku._games.rounds.formats.characters.flat_powers import row_of
from tansaku._games.rounds.formats.characters.party import read_rounds_party
from tansaku._games.rounds.formats.characters.sheet_writing import sheet_of
from tansaku._games.rounds.rules import belongings
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import memory, placing
from tansaku._games.rounds.rules.state import RoundsPlay, Scene
from tansaku._wording import Phrase, Refusal, Voice, fold, phrase, spellings


def _read(sources: Sequence[Source], _content: Content, _scene: Scene) -> tuple[SheetRule, list[Phrase]]:
    party, warnings = read_rounds_party(sources)
    return partial(_load, sheets=party), warnings


def _load(play: RoundsPlay, changes: SheetChanges, sheets: list[Creature]) -> None:
    """Give those on the sheets their new figures, and have anyone new join the party."""
    scene = play.state
    known = {fold(hero.id): hero for hero in scene.party}
    joining = []
    for sheet in (clone(one) for one in sheets):
        if hero := known.pop(fold(sheet.id), None):
            _update(scene, hero, sheet, changes)
        else:
            joining.append(sheet)
    if known:
        changes.ignored.append(phrase("growth.absent", names=[hero.id for hero in known.values()]))
    if len(scene.party) + len(joining) > MAX_PARTY and joining:
        raise Refusal("growth.no_room", most=MAX_PARTY, names=[hero.id for hero in joining])
    for hero in joining:
        _join(scene, hero)
        changes.changed.append(phrase("growth.joined", name=hero.id))


def _update(scene: Scene, hero: Creature, sheet: Creature, changes: SheetChanges) -> None:
    if sheet.level < hero.level:
        changes.skipped.append(phrase("growth.old_sheet", name=hero.id, level=hero.level, sheet=sheet.level))
        return
    if parts := _passed_over(hero, sheet):
        changes.ignored.append(phrase("growth.passed_over", name=hero.id, parts=parts))
    old = refitting.as_itself(hero)
    sheet.powers = [_as_it_was(power, old.powers) for power in sheet.powers]
    if differences := refitting.differences(old, sheet):
        refitting.refit(scene, hero, sheet)
        changes.changed.append(phrase("growth.reloaded", name=hero.id, changes=differences))
    else:
        changes.unchanged.append(hero.id)


def _passed_over(hero: Creature, sheet: Creature) -> list[Phrase]:
    """List what a sheet gives that differs from what the table keeps for itself."""
    carried = [(held.count if (held := belongings.held(hero, item.name)) else 0) for item in sheet.items]
    given = {
        "xp": sheet.xp not in (xp_for(sheet.level), hero.xp),
        "gold": sheet.gold not in (0, hero.gold),
        "items": carried != [item.count for item in sheet.items],
    }
    return [Phrase(f"rounds_column.{part}") for part, differs in given.items() if differs]


def _as_it_was(power: Power, former: Sequence[Power]) -> Power:
    """Return the power that the character has, with its name in both languages, if this is the same."""
    namesakes = (one for one in former if set(spellings(one.name)) & set(spellings(power.name)))
    return next((one for one in namesakes if refitting.is_same_power(power, one)), power)


def _join(scene: Scene, hero: Creature) -> None:
    """Put a newcomer beside the party. It takes its first turn in the next round."""
    party = scene.party
    scene.creatures = {one.id: one for one in (*party, hero, *scene.monsters)}
    if square := next((one.at for one in sorted(party, key=lambda one: not one.here) if one.at), None):
        hero.at = placing.beside(scene, hero, square)
        memory.look_around(scene, hero)


def _present(scene: Scene, _content: Content, voice: Voice) -> list[CreatureSheet]:
    return [_to_edit(hero, voice) for hero in scene.party]


def _to_edit(hero: Creature, voice: Voice) -> CreatureSheet:
    """Return a sheet without what the table keeps. Its class's figures are blank, to follow an edit."""
    own, sheet = refitting.as_itself(hero), sheet_of(hero, voice)
    sheet = replace(sheet, hp=Gauge(own.max_hp), temp_hp=None, xp=None, gold=None, items=[], orders=[])
    build = build_of(own)
    if sheet.complete or not any(listed(build.classes)):
        return sheet
    if own.max_hp == figures.hit_points(build):
        sheet.hp = None
    for row in sheet.powers:
        usual = arms.weapon_power(build, row.name) if row.name and row.kind == "weapon" else None
        if usual and not (row.exact or row.save or row.condition):
            row.attack = None if row.attack == usual.attack else row.attack
            row.damage = None if row.damage == row_of(usual).damage else row.damage
    plain, proficient, expert = (figures.skills(build, *given) for given in ((), (SKILLS,), ((), SKILLS)))
    trained = {skill: total for skill, total in own.skills.items() if total != plain.get(skill)}
    sheet.proficient = Recognised(tuple(one for one, total in trained.items() if total == proficient[one]))
    sheet.expert = Recognised(tuple(one for one, total in trained.items() if total == expert[one]))
    sheet.skills = {
        one: total for one, total in trained.items() if total not in (proficient[one], expert[one])
    }
    return sheet


RELOADING = Reloading(_read, _present)
