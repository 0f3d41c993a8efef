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
from tansaku._games.rounds.characters import figures, refitting
from tansaku._games.rounds.characters.levelling import build_of
from tansaku._games.rounds.content.schema import Content
from tansaku._games.rounds.formats.characters.character_sheet import CreatureSheet
from tansaku._games.rounds.formats.characters.party import read_rounds_party
from tansaku._games.rounds.formats.characters.sheet_writing import sheet_of
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import placing, space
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
    kept = [part for part in ("xp", "gold", "items") if getattr(sheet, part)]
    if differing := [part for part in kept if _comparable(sheet, part) != _comparable(hero, part)]:
        parts = [Phrase(f"rounds_column.{part}") for part in differing]
        changes.ignored.append(phrase("growth.passed_over", name=hero.id, parts=parts))
    old = refitting.as_itself(hero)
    sheet.powers = [_as_it_was(power, old.powers) for power in sheet.powers]
    if differences := refitting.differences(old, sheet):
        refitting.refit(scene, hero, sheet)
        changes.changed.append(phrase("growth.reloaded", name=hero.id, changes=differences))
    else:
        changes.unchanged.append(hero.id)


def _comparable(hero: Creature, part: str) -> object:
    return sorted(item.count for item in hero.items) if part == "items" else getattr(hero, part)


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
        space.look_around(scene, hero)


def _present(scene: Scene, _content: Content, voice: Voice) -> list[CreatureSheet]:
    return [_to_edit(hero, voice) for hero in scene.party]


def _to_edit(hero: Creature, voice: Voice) -> CreatureSheet:
    """Return a sheet without what the table keeps. HP that are the class's are left to follow the level."""
    own = refitting.as_itself(hero)
    is_usual = bool(own.classes) and own.max_hp == figures.hit_points(build_of(own))
    hp = None if is_usual else Gauge(own.max_hp)
    return replace(sheet_of(hero, voice), hp=hp, temp_hp=None, xp=None, gold=None, items=[], orders=[])


RELOADING = Reloading(_read, _present)
