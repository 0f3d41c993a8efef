"""Writes the characters and monsters of exploration rounds as pieces. `piece_import.py` reads them back."""

from collections.abc import Callable, Iterator
from functools import partial

from tansaku._formats.characters.columns import HP
from tansaku._formats.pieces.piece import IN_EFFECT, Piece, PieceSource
from tansaku._formats.pieces.piece_writer import PieceWriter
from tansaku._formats.terms import Term
from tansaku._games.rounds.characters.levelling import carried_powers
from tansaku._games.rounds.characters.refitting import as_itself
from tansaku._games.rounds.content.built_in import DICE_SYSTEM
from tansaku._games.rounds.content.schema import TIERS, Content, Wanderer
from tansaku._games.rounds.content.stat_blocks import creature_of
from tansaku._games.rounds.formats.characters import columns
from tansaku._games.rounds.formats.characters.character_sheet import CreatureSheet, PowerSheet
from tansaku._games.rounds.formats.characters.columns import POWER
from tansaku._games.rounds.formats.characters.sheet_writing import power_sheets_of, sheet_of, sneak_attack_of
from tansaku._games.rounds.formats.characters.spreadsheet import own_cells, power_cells
from tansaku._games.rounds.formats.pieces.labels import MODIFIERS, hit_dice_bar, left_of, numbered, slots_bar
from tansaku._games.rounds.formats.pieces.palette import write_palette
from tansaku._games.rounds.rules import costs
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
    """Return a piece. A character's is of its own body, and holds all of its sheet."""
    creature = as_itself(creature) if creature.is_player else creature
    sheet = sheet_of(creature, voice) if creature.is_player else None
    writer = PieceWriter(name, DICE_SYSTEM, voice)
    writer.piece.size = creature.size
    writer.group(phrase("piece_group.resources"))
    writer.bar(HP.plain, creature.hp, creature.max_hp)
    for pool in creature.hit_dice if creature.is_player else ():
        writer.bar(hit_dice_bar(creature, pool.sides), pool.left, pool.most)
    for slots in creature.slots:
        writer.bar(slots_bar(slots), slots.left, slots.most)
    for key, resource in creature.resources.items():
        writer.bar(left_of(resource.name or key), resource.left, resource.most)
    writer.field(POWER.temp_hp, creature.temp_hp)
    _write_about(writer, creature)
    _write_figures(writer, creature)
    if sheet:
        _write_build(writer, sheet)
    writer.group(phrase("piece_group.powers"))
    for number, row in enumerate(sheet.powers if sheet else power_sheets_of(creature, voice), 1):
        _write_power(writer, creature, row, number)
    write_palette(
        writer, creature, carried_powers(creature) if sheet and not sheet.complete else creature.powers
    )
    return writer.piece


def _write_build(writer: PieceWriter, sheet: CreatureSheet) -> None:
    writer.group(phrase("piece_group.build"))
    cells = own_cells(sheet, writer.voice)
    for column in (*columns.OF_A_BUILD, columns.DATA):
        if column is not columns.SLOTS or not sheet.slots:  # the bars have them
            writer.field(column, cells.get(column, ""))
    if sheet.noisy_armour is False:
        writer.field(columns.NOISY_ARMOUR, phrase("rounds_word.no"))
    if sheet.attacks == 1:
        writer.field(columns.ATTACKS, 1)


def _write_about(writer: PieceWriter, creature: Creature) -> None:
    writer.group(phrase("piece_group.about"))
    if creature.is_player:
        writer.field(columns.LEVEL, creature.level)
        writer.field(columns.HIT_DICE, "+".join(f"{pool.most}d{pool.sides}" for pool in creature.hit_dice))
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
    writer.field(columns.SNEAK_ATTACK, str(sneak_attack_of(creature) or ""))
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


def _write_power(writer: PieceWriter, owner: Creature, power: PowerSheet, number: int) -> None:
    values: dict[Term, Value] = {**power_cells(power, writer.voice)}
    if power.attack is not None:  # the palette writes the plus sign
        values[POWER.attack] = power.attack
    if power.uses:  # their number is on a bar
        values[POWER.uses] = phrase("palette.per_rest", rest=Phrase(f"rounds_word.{power.uses.back_on}"))
        values[POWER.resource] = costs.resource_name(owner, power.resource or "")
    for column, value in values.items():
        writer.field(numbered(column, number), value)
