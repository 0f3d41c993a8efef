"""Writes the tower's characters and enemies as pieces. `piece_import.py` reads them back."""

from collections.abc import Iterator
from functools import partial

from tansaku._formats.characters.columns import HP
from tansaku._formats.pieces.piece import IN_EFFECT, Piece, PieceSource
from tansaku._formats.pieces.piece_writer import PieceWriter
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.terms import ABILITIES
from tansaku._games.tower.content.built_in import DICE_SYSTEM
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.formats.characters import columns
from tansaku._games.tower.formats.characters.heroes import gear_names, skill_names
from tansaku._games.tower.formats.characters.notations import SkillList
from tansaku._games.tower.formats.characters.sheet_skills import listed_rows
from tansaku._games.tower.formats.enemies.traits import ELEMENT, IDENTIFY
from tansaku._games.tower.formats.pieces.labels import ATTACK_POWER, DICE, INCLUDED, STATS
from tansaku._games.tower.formats.pieces.palette import write_palette
from tansaku._games.tower.rules import learning
from tansaku._games.tower.rules.combat.bestiary import extra_levels, make_enemy, make_master
from tansaku._games.tower.rules.fighters import Enemy, Fighter, Hero
from tansaku._games.tower.rules.state import Tower
from tansaku._wording import Atom, Phrase, Voice, phrase


def characters(tower: Tower, content: Content) -> Iterator[PieceSource]:
    for hero in tower.party.values():
        yield PieceSource(hero.id, hero.id, partial(piece_of, tower, content, hero, hero.id))


def enemies(tower: Tower, content: Content) -> Iterator[PieceSource]:
    """Yield the enemies met, or else those that the GM has lined up."""
    combat = tower.combat or tower.lineup
    for enemy in combat.enemies.values() if combat else ():
        yield PieceSource(enemy.id, enemy.label, partial(piece_of, tower, content, enemy, enemy.label))


def bestiary(tower: Tower, content: Content, level: int | None) -> Iterator[PieceSource]:
    def piece(key: str, at: int, voice: Voice) -> Piece:
        enemy = make_enemy(content.enemies[key], at, key)
        return piece_of(tower, content, enemy, enemy.name, voice)

    for key, kind in content.enemies.items():
        at = level or level_now(tower, content, key)
        yield PieceSource(
            key, phrase("piece_offer.at_level", name=kind.name, level=at), partial(piece, key, at)
        )


def level_now(tower: Tower, content: Content, kind_id: str) -> int:
    """Return the level at which the party would meet this kind, with no chart to shift it."""
    if any(kind_id in (stratum.boss, stratum.foe) for stratum in content.strata.values()):
        return make_master(content, kind_id, tower.stratum, extra_levels(tower, content)).level
    return content.enemies[kind_id].level or tower.mean_level


def piece_of(tower: Tower, content: Content, fighter: Fighter, name: Atom, voice: Voice) -> Piece:
    writer = PieceWriter(name, DICE_SYSTEM, voice)
    writer.piece.initiative = figures.initiative(content, fighter)
    writer.group(phrase("piece_group.resources"))
    writer.bar(HP.plain, fighter.hp, fighter.max_hp)
    writer.bar(columns.MP.plain, fighter.mp, fighter.max_mp)
    if isinstance(fighter, Hero):
        writer.bar(columns.FATE.plain, fighter.fate, fighter.max_fate)
        writer.field(columns.FATE_LIMIT, "" if fighter.fate_limit is None else fighter.fate_limit)
        writer.group(phrase("piece_group.abilities"))
        for ability in ABILITIES:
            writer.field(columns.ABILITY[ability], figures.ability(content, fighter, ability))
    _write_combat(writer, content, fighter)
    _write_about(writer, content, fighter)
    write_palette(writer, tower, content, fighter)
    return writer.piece


def _write_combat(writer: PieceWriter, content: Content, fighter: Fighter) -> None:
    writer.group(phrase("piece_group.combat"))
    for column, label, dice in (
        (columns.ACCURACY, columns.ACCURACY, figures.hit(content, fighter)),
        (columns.ATTACK, ATTACK_POWER, figures.damage(content, fighter)),
        (columns.EVASION, columns.EVASION, figures.evade(content, fighter)),
    ):
        writer.field(label, dice.bonus if dice.sides == 6 else str(dice))
        writer.field(DICE[column], dice.count if dice.sides == 6 else "")
    writer.field(columns.DAMAGE_TYPE, Phrase(f"sheet_word.{fighter.damage_type}"))
    writer.field(columns.RANGE, phrase("sheet_word.ranged") if fighter.ranged else phrase("sheet_word.melee"))
    for stat in ("pdef", "mdef", "initiative", "move"):
        writer.field(STATS[stat], getattr(fighter, stat) + figures.bonus(content, fighter, stat))


def _write_traits(writer: PieceWriter, content: Content, enemy: Enemy) -> None:
    """Write what a stat block has beside its figures, with each row of its own in full."""
    writer.piece.memo = SkillList().text(listed_rows(enemy, writer.voice)[0])
    writer.field(ELEMENT, Phrase(f"element.{enemy.element}") if enemy.element else "")
    writer.field(IDENTIFY, "" if enemy.identify_target is None else enemy.identify_target)
    for ability in enemy.abilities:
        writer.field(columns.ABILITY[ability], figures.ability(content, enemy, ability))


def _write_about(writer: PieceWriter, content: Content, fighter: Fighter) -> None:
    writer.group(phrase("piece_group.about"))
    writer.field(columns.LEVEL, fighter.level)
    writer.field(columns.SKILLS, skill_names(content, fighter, writer.voice) or phrase("sheet_word.none"))
    writer.field(IN_EFFECT, [status.name for status in fighter.statuses])
    if isinstance(fighter, Enemy):
        _write_traits(writer, content, fighter)
        writer.mark_as_enemy()
    if not isinstance(fighter, Hero):
        return
    rows, _ = listed_rows(learning.as_on_its_sheet(fighter), writer.voice)
    writer.piece.memo = SkillList().text(rows)
    for name, dice in fighter.checks.items():
        writer.field(columns.CHECKS[name], str(dice))
    writer.field(columns.MAIN_CLASS, fighter.classes[:1])
    writer.field(columns.SUPPORT_CLASS, fighter.classes[1:])
    writer.field(columns.GEAR, gear_names(fighter, writer.voice))
    writer.field(columns.XP, fighter.xp or "")
    writer.field(columns.CAPACITY, fighter.capacity + figures.bonus(content, fighter, "load"))
    for stat, column in STATS.items():
        writer.field(INCLUDED[column], figures.bonus(content, fighter, stat) or "")
