"""Reads a D&D 5e piece as a sheet."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from tansaku._formats.characters.columns import Column, read_each
from tansaku._formats.pieces.piece import PieceField
from tansaku._formats.pieces.piece_reader import PieceReader
from tansaku._formats.pieces.piece_writer import as_label
from tansaku._formats.pieces.sorting import PieceImporter
from tansaku._formats.terms import CompoundTerm, Term, in_both_languages, meaning, plain_word, spells
from tansaku._formats.text import MAX_NAME_LENGTH, excerpt, means_nothing, one_line, summed, whole_number
from tansaku._games.rounds.content.srd.equipment import weapon_named
from tansaku._games.rounds.content.srd.spells import spell_named
from tansaku._games.rounds.content.terms import CATALOGUE, FEET_A_SQUARE, Ability
from tansaku._games.rounds.formats.characters import columns
from tansaku._games.rounds.formats.characters.build_notations import slots_named
from tansaku._games.rounds.formats.characters.character_sheet import (
    CreatureSheet,
    DamageRoll,
    Distances,
    PowerSheet,
    Recognised,
)
from tansaku._games.rounds.formats.characters.columns import POWER
from tansaku._games.rounds.formats.characters.exact_data import add_data
from tansaku._games.rounds.formats.characters.labelled_powers import add_power
from tansaku._games.rounds.formats.characters.power_notations import DAMAGE_TYPES, SAVE_WORD
from tansaku._games.rounds.formats.characters.spreadsheet import read_build
from tansaku._games.rounds.formats.pieces.labels import LEFT, MODIFIERS
from tansaku._games.rounds.formats.terms import term
from tansaku._games.rounds.rules.possessions import Slots
from tansaku._wording import fold, phrase, spellings

_SCORES = {
    ability: CompoundTerm(score.label, (score, term("piece_label.score")))
    for ability, score in columns.SCORES.items()
}
_POWER_FIGURES = (POWER.attack, POWER.damage, POWER.heal, POWER.temp_hp)
# 呪文スロット1 or 呪文1 alone is none.
_MAKE_A_POWER = (*_POWER_FIGURES, POWER.condition, POWER.action, POWER.exact)
_NUMBERED = re.compile(r"(\D+)(\d{1,3})(\D*)")
_ATTACK_COMMAND = re.compile(r"^at(?=[-+]|$)", re.I)
_ATTACK_COMMENT = re.compile(r"(.*?)(?:での|の|で)?[\W_]*(?:攻撃|命中|attack|to hit)", re.I)
_DAMAGE_COMMENT = re.compile(r"ダメージ|damage", re.I)
_RANGE_REMARK = re.compile(
    r"(?<![\d/])(\d{1,3}/\d{2,3}(?:/\d{2,3})?)(?![\d/])"
    r"|(?:射程|間合い|range|reach)\W{0,2}(\d+)|(\d+) ?(?:ft|フィート)",
    re.I,
)
_LONGEST_COMMENT = 200
_LONGEST_THROW = 30  # the normal range of a weapon that is not known by name, and is taken to be thrown


def read_piece(reader: PieceReader) -> CreatureSheet:
    """Return the character. If its fields number no power, its weapons are guessed from its palette."""
    sheet = CreatureSheet(
        origin=reader.origin,
        name=reader.name(),
        level=reader.level(columns.LEVEL),
        hp=reader.hp(),
        ac=reader.figure(columns.AC),
        speed=reader.figure(columns.SPEED),
        initiative=reader.figure(columns.INITIATIVE),
        attacks=reader.figure(columns.ATTACKS),
        sneak_attack=reader.figure(columns.SNEAK_ATTACK),
        saves=read_each(columns.SAVES, reader.figure),
        skills=read_each(columns.SKILLS, reader.figure),
        passives=read_each(columns.PASSIVES, reader.figure),
        hit_dice=reader.words(columns.HIT_DICE),
        noisy_armour=reader.words(columns.NOISY_ARMOUR),
        manoeuvres=reader.words(columns.MANOEUVRES) or Recognised(),
        stance=reader.words(columns.STANCE),
        resistances=reader.words(columns.RESISTANCES) or Recognised(),
        vulnerabilities=reader.words(columns.VULNERABILITIES) or Recognised(),
        immunities=reader.words(columns.IMMUNITIES) or Recognised(),
    )
    read_build(sheet, lambda column: None if _is_a_bar(reader, column) else reader.words(column))
    add_power(sheet, reader.origin.part(), {POWER.temp_hp: reader.formula(POWER.temp_hp) or ""})
    sheet.abilities = {
        ability: score for ability in columns.SCORES if (score := _score(reader, ability)) is not None
    }
    sheet.saves = _with_grouped_saves(reader, sheet.saves)
    numbered_powers = _numbered_powers(reader, sheet)
    for texts in numbered_powers:
        add_power(sheet, reader.origin.part(), texts)
    if not numbered_powers:
        sheet.powers += _weapons_in_palette(reader)
    sheet.slots = _slots(reader) or sheet.slots
    add_data(sheet, reader.words(columns.DATA))
    _count_uses(reader, sheet)
    return sheet


def _is_a_bar(reader: PieceReader, column: Term) -> bool:
    """Tell whether a piece's 呪文スロット is one bar, which says nothing of their levels."""
    return column is columns.SLOTS and any(field.most for field in reader.labelled(column))


def _slot_bars(reader: PieceReader) -> dict[tuple[int, bool], PieceField]:
    """Return the bars such as 1レベル呪文スロット. One that ends in の残り is the resource of some power."""
    return {
        named: field
        for field in reader.variables.fields
        if field.most and not _is_of_uses(field) and (named := slots_named(field.label, plainly=True))
    }


def _is_of_uses(bar: PieceField) -> bool:
    return plain_word(bar.label).endswith(tuple(LEFT.spellings))


def _slots(reader: PieceReader) -> list[Slots]:
    counts = {named: whole_number(reader.take(bar).most or "") for named, bar in _slot_bars(reader).items()}
    return [
        Slots(level=level, left=most, most=most, pact=pact)
        for (level, pact), most in counts.items()
        if most and most > 0
    ]


def _is_save(field: PieceField) -> bool:
    return spells(field.group, SAVE_WORD)


def _figure_of(reader: PieceReader, column: Column[int], field: PieceField) -> int | None:
    return reader.origin.parse(column, reader.worked_out(reader.take(field).value, field.label))


def _score(reader: PieceReader, ability: Ability) -> int | None:
    """Read an ability's score, or else work it back from its modifier."""
    column = columns.SCORES[ability]
    named = next((field for field in reader.labelled(column, _SCORES[ability]) if not _is_save(field)), None)
    score = _figure_of(reader, column, named) if named else None
    for field in reader.labelled(MODIFIERS[ability]):
        modifier = whole_number(reader.variables.expand(field.value))
        if modifier is not None and reader.lacks(column, score):
            score = 10 + 2 * modifier
            reader.guessed(column, str(score), excerpt(field.label))
        if score is not None and modifier == (score - 10) // 2:
            reader.take(field)
    return score


def _with_grouped_saves(reader: PieceReader, saves: dict[Ability, int]) -> dict[Ability, int]:
    """Add the saves that Udonarium gives as an ability's name under the heading セーヴィングスロー."""
    found = {}
    for ability, column in columns.SAVES.items():
        save = saves.get(ability)
        field = next(filter(_is_save, reader.labelled(columns.SCORES[ability])), None)
        if field and reader.lacks(column, save):
            save = _figure_of(reader, column, field)
        if save is not None:
            found[ability] = save
    return found


def _numbered_powers(reader: PieceReader, sheet: CreatureSheet) -> list[dict[Term, str]]:
    """Gather fields such as 技1, ダメージ1 and 武器2ダメージ by their number, which may be above nine."""
    powers: dict[int, dict[Term, PieceField]] = defaultdict(dict)
    for field in reader.variables.fields:
        found = _NUMBERED.fullmatch(plain_word(field.label))
        column = reader.layout.column(found[1] + found[3]) if found else None
        column = POWER.resource if column is columns.SLOTS and not field.most else column
        if found and column and column in POWER:
            powers[int(found[2])].setdefault(column, field)

    for fields in powers.values():
        named = fields.get(POWER.spell)
        if named and fields.keys().isdisjoint(_MAKE_A_POWER) and spell_named(named.value):
            sheet.spell_names.append(reader.take(named).value)

    def text(column: Term, field: PieceField) -> str:
        value = reader.take(field).value
        return (reader.worked_out(value, field.label) or "") if column in _POWER_FIGURES else value

    return [
        {column: text(column, field) for column, field in fields.items()}
        for _, fields in sorted(powers.items())
        if not fields.keys().isdisjoint(_MAKE_A_POWER)
    ]


def _weapons_in_palette(reader: PieceReader) -> list[PowerSheet]:
    """Find each attack roll that names its weapon and has its damage on the next line."""
    weapons: dict[str, PowerSheet] = {}
    for (to_hit, comment), (harm, next_comment) in pairwise(reader.rolls()):
        named = _ATTACK_COMMENT.match(comment[:_LONGEST_COMMENT])
        if not (named and _DAMAGE_COMMENT.search(next_comment)):
            continue
        attack, damage = summed(_ATTACK_COMMAND.sub("1d20", to_hit)), summed(harm)
        if not (attack and damage and (attack.count, attack.sides) == (1, 20)):
            continue
        name, origin = named[1].strip("▼▽■□◆◇●・【】[] ")[:MAX_NAME_LENGTH], reader.origin.part()
        kinds = (meaning(word, DAMAGE_TYPES) for word in re.split(r"\W", next_comment))
        weapon = PowerSheet(
            origin=origin,
            name=None if means_nothing(name) else one_line(name),
            listed_as="weapon",
            attack=attack.bonus,
            damage=DamageRoll(damage),
            damage_type=next(filter(None, kinds), None),
            range=_range_in(f"{comment[named.end() :]} {next_comment}", name),
        )
        weapons.setdefault(fold(name), weapon)
    if names := [weapon.name or phrase("piece.unnamed") for weapon in weapons.values()]:
        reader.warnings.append(phrase("piece.guessed_weapons", piece=reader.place, names=names))
    return list(weapons.values())


def _range_in(comments: str, name: str) -> Distances | None:
    """Read `(80/320)` or `射程60ft`. A weapon that is thrown has its reach too."""
    found = _RANGE_REMARK.search(comments[: 2 * _LONGEST_COMMENT])
    given = POWER.range.notation.read(found[1] or found[2] or found[3]) if found else None
    if not given or not POWER.range.notation.allows(given):
        return None
    if len(given.feet) != 2:
        return given
    listed = weapon_named(name)
    reach = listed.reach if listed else FEET_A_SQUARE * (given.feet[0] <= _LONGEST_THROW)
    return Distances((reach, *given.feet)) if 0 < reach <= given.feet[0] else given


def _count_uses(reader: PieceReader, sheet: CreatureSheet) -> None:
    """Take each power's uses from a bar such as 底力の残り. The power says which rest restores them."""
    bars = {fold(field.label): field for field in reader.variables.fields if field.most}

    def bar_of(name: str) -> PieceField | None:
        labels = (fold(as_label(name) + joint + word) for word in LEFT.spellings for joint in ("", "_"))
        return next((reader.take(bars[label]) for label in labels if label in bars), None)

    used = list(map(bar_of, spellings(in_both_languages(columns.HIT_DICE.label, CATALOGUE))))
    for power in sheet.powers:
        if bar := bar_of(power.origin.texts.get(POWER.resource, "")):
            rest = re.sub(r"\d", "", power.origin.texts.get(POWER.uses, ""))
            power.origin.problems.pop(POWER.uses, None)  # a rest alone was no number of uses
            power.uses = power.origin.parse(POWER.uses, f"{bar.most}/{rest}")
            used.append(bar)
    used += _slot_bars(reader).values()
    # These say what the other bars count.
    if sheet.classes or sheet.resources or len(sheet.hit_dice or ()) > 1:
        used += [reader.take(bar) for bar in bars.values() if _is_of_uses(bar)]
    if spent := [
        excerpt(bar.label) for bar in dict.fromkeys(used) if bar and bar.value not in ("", bar.most)
    ]:
        reader.warnings.append(phrase("piece.refilled", piece=reader.place, labels=spent))


PIECE_IMPORTER = PieceImporter(
    layout=replace(
        columns.LAYOUT, optional=(*columns.LAYOUT.optional, *MODIFIERS.values(), *_SCORES.values())
    ),
    signs=(
        (columns.AC,),
        (columns.SAVES["con"],),
        (columns.SCORES["con"], columns.SCORES["wis"], columns.SCORES["cha"]),
        (MODIFIERS["con"], MODIFIERS["wis"], MODIFIERS["cha"]),
    ),
    description=in_both_languages(phrase("game_files.pieces"), CATALOGUE),
    read=read_piece,
)
