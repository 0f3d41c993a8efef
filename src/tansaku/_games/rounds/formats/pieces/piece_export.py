"""Writes the characters and monsters of exploration rounds as pieces. `piece_import.py` reads them back."""

from collections.abc import Callable, Iterator
from functools import partial

from tansaku._formats.characters.columns import HP
from tansaku._formats.pieces.piece import IN_EFFECT, Piece, PieceSource
from tansaku._formats.pieces.piece_writer import PieceWriter
from tansaku._formats.spreadsheets.grids import write_cells
from tansaku._formats.terms import Term
from tansaku._games.rounds.content.built_in import DICE_SYSTEM
from tansaku._games.rounds.content.schema import TIERS, Content, Wanderer
from tansaku._games.rounds.content.stat_blocks import creature_of
from tansaku._games.rounds.formats.characters import columns
from tansaku._games.rounds.formats.characters.character_sheet import PowerSheet
from tansaku._games.rounds.formats.characters.columns import POWER
from tansaku._games.rounds.formats.characters.creatures import power_sheets_of
from tansaku._games.rounds.formats.pieces.labels import MODIFIERS, left_of, numbered
from tansaku._games.rounds.formats.pieces.palette import write_palette
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration.wandering import monster_of
from tansaku._games.rounds.rules.state import Scene
from tansaku._wording import Atom, Phrase, Value, Voice, phrase


def characters(scene: Scene, _content: Content) -> Iterator[PieceSource]:
    for hero in scene.party:
        yield PieceSource(hero.id, hero.id, partial(piece_of, hero, hero.id))


def enemies(scene: Scene, _content: Content) -> Iterator[PieceSource]:
    for monster in scene.monsters:
        if monster.presence != "gone" and not monster.dead:
            yield PieceSource(monster.id, monster.label, partial(piece_of, monster, monster.label))


def bestiary(_scene: Scene, content: Content, _level: int | None) -> Iterator[PieceSource]:
    def source(subject: str, label: Atom, make: Callable[[], Creature]) -> PieceSource:
        def piece(voice: Voice) -> Piece:
            monster = make()
            return piece_of(monster, monster.name or label, voice)

        return PieceSource(subject, label, piece)

    for key, block in content.creatures.items():
        yield source(key, block.name, partial(creature_of, block))
    for key, table in content.wandering.items():
        for row in table.rows:
            span = "-".join(map(str, dict.fromkeys(row.span)))
            for tier in tiers_of(row):
                label = phrase("piece_offer.wanderer", table=table.name, span=span, tier=tier)
                yield source(f"{key}.{span}.{tier}", label, partial(monster_of, content, row, tier))


def tiers_of(row: Wanderer) -> range:
    return range(1, (TIERS if row.save_dc or row.poison or row.swarm else 1) + 1)


def piece_of(creature: Creature, name: Atom, voice: Voice) -> Piece:
    writer = PieceWriter(name, DICE_SYSTEM, voice)
    writer.piece.size = creature.size
    writer.group(phrase("piece_group.resources"))
    writer.bar(HP.plain, creature.hp, creature.max_hp)
    if creature.is_player:
        writer.bar(left_of(columns.HIT_DICE.label), creature.hit_dice, creature.level)
    for key, resource in creature.resources.items():
        writer.bar(left_of(key), resource.left, resource.most)
    writer.field(POWER.temp_hp, creature.temp_hp)
    _write_about(writer, creature)
    _write_figures(writer, creature)
    writer.group(phrase("piece_group.powers"))
    for number, power in enumerate(power_sheets_of(creature, voice), 1):
        _write_power(writer, power, number)
    write_palette(writer, creature)
    return writer.piece


def _write_about(writer: PieceWriter, creature: Creature) -> None:
    writer.group(phrase("piece_group.about"))
    if creature.is_player:
        writer.field(columns.LEVEL, creature.level)
        writer.field(columns.HIT_DICE, f"{creature.level}d{creature.hit_die}")
    else:
        writer.mark_as_enemy()
        writer.field("CR", creature.cr or "")
    writer.field(columns.STANCE, creature.stance or "")
    writer.field(IN_EFFECT, [Phrase(f"condition.{name}") for name in creature.condition_names])
    writer.group(phrase("piece_group.combat"))
    writer.field(columns.AC, creature.ac)
    writer.field(columns.SPEED, creature.speed)
    writer.field(columns.INITIATIVE, creature.initiative)
    writer.field(columns.ATTACKS, creature.attacks if creature.attacks > 1 else "")
    writer.field(columns.SNEAK_ATTACK, str(creature.sneak_attack or ""))
    writer.field(columns.MANOEUVRES, [Phrase(f"rounds_word.{manoeuvre}") for manoeuvre in creature.quick])
    writer.field(columns.NOISY_ARMOUR, phrase("rounds_word.yes") if creature.noisy_armour else "")
    for column, kinds in (
        (columns.RESISTANCES, creature.resistances),
        (columns.VULNERABILITIES, creature.vulnerabilities),
        (columns.IMMUNITIES, creature.immunities),
    ):
        writer.field(column, [Phrase(f"damage_type.{kind}") for kind in kinds])
    immune = [Phrase(f"condition.{name}") for name in creature.condition_immunities]
    writer.field(phrase("piece_label.condition_immunities"), immune)


def _write_figures(writer: PieceWriter, creature: Creature) -> None:
    """Write the scores, saves and skills.

    A save or a skill with no figure of its own has no field, and rolls its ability's.
    """
    writer.group(phrase("piece_group.abilities"))
    for ability, column in columns.SCORES.items():
        writer.field(column, creature.abilities.get(ability, 10))
        writer.field(MODIFIERS[ability], creature.modifier(ability))
    writer.group(phrase("piece_group.proficiencies"))
    for ability, bonus in creature.saves.items():
        writer.field(columns.SAVES[ability], bonus)
    for skill, bonus in creature.skills.items():
        writer.field(columns.SKILLS[skill], bonus)
    for skill, column in columns.PASSIVES.items():
        writer.field(column, creature.passives.get(skill, ""))


def _write_power(writer: PieceWriter, power: PowerSheet, number: int) -> None:
    values: dict[Term, Value] = {**write_cells(power.origin, columns.power_by_column(power), writer.voice)}
    if power.attack is not None:  # the palette writes the plus sign
        values[POWER.attack] = power.attack
    if power.uses:  # their number is on a bar
        values[POWER.uses] = phrase("palette.per_rest", rest=Phrase(f"rounds_word.{power.uses.back_on}"))
    for column, value in values.items():
        writer.field(numbered(column, number), value)
