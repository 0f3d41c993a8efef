"""Reads an Arianrhod piece as a sheet."""

import re
from dataclasses import replace
from functools import partial

from tansaku._dice import Dice
from tansaku._formats.characters.columns import Column, read_each
from tansaku._formats.pieces.piece_reader import PieceReader
from tansaku._formats.pieces.sorting import PieceImporter
from tansaku._formats.terms import Term, in_both_languages
from tansaku._formats.text import excerpt, summed, whole_number
from tansaku._games.tower.formats.characters import columns
from tansaku._games.tower.formats.characters.character_sheet import HeroSheet
from tansaku._games.tower.formats.characters.own_checks import BASES, telling_checks
from tansaku._games.tower.formats.pieces.labels import CHECK_DICE, DICE, INCLUDED, figure_labels
from tansaku._games.tower.formats.pieces.piece_skills import skills_in
from tansaku._games.tower.formats.terms import CATALOGUE
from tansaku._wording import Unreadable, phrase

_YTSHEET_PALETTE = "### ■代入パラメータ"
# Below the player's line and `sex / age / race`, and perhaps with a title class at its end
_MEMO_CLASSES = re.compile(r"^.{0,200} / .{0,200} / .{0,200}\n([^/\n]{1,40}) / ([^/\n]{0,40})", re.MULTILINE)
_PALETTE = phrase("piece.the_palette")


def read_piece(reader: PieceReader) -> HeroSheet:
    """Return the character's own figures. What a piece made by hand lacks is guessed from its palette."""
    sheet = HeroSheet(
        origin=reader.origin,
        address=reader.piece.address,
        name=reader.name(),
        level=reader.level(columns.LEVEL),
        hp=reader.hp(),
        mp=reader.gauge(columns.MP),
        fate=reader.gauge(columns.FATE),
        abilities=read_each(columns.ABILITY, partial(_own_number, reader)),
        hit=_own_roll(reader, columns.ACCURACY),
        damage=_own_roll(reader, columns.ATTACK),
        evade=_own_roll(reader, columns.EVASION),
        pdef=_own_number(reader, columns.PDEF),
        mdef=_own_number(reader, columns.MDEF),
        initiative=_own_number(reader, columns.INITIATIVE),
        move=_own_number(reader, columns.MOVE),
        capacity=_own_number(reader, columns.CAPACITY),
        fate_limit=reader.figure(columns.FATE_LIMIT),
        money=reader.figure(columns.MONEY),
        xp=reader.figure(columns.XP),
        main_classes=_classes(reader, columns.MAIN_CLASS),
        support_classes=_classes(reader, columns.SUPPORT_CLASS),
        damage_type=reader.words(columns.DAMAGE_TYPE),
        ranged=reader.words(columns.RANGE),
        items=reader.words(columns.ITEMS) or [],
        skills=skills_in(reader),
        checks=_checks(reader),
        gear=reader.words(columns.GEAR) or [],
        palette=reader.palette(figure_labels()),
    )
    _guess_rolls(reader, sheet)
    _guess_initiative(reader, sheet)
    _complete_from_ytsheet(reader, sheet)
    sheet.checks = telling_checks(sheet)
    return sheet


def _classes(reader: PieceReader, column: Column[list[str]]) -> list[str]:
    return reader.origin.parse(column, reader.text(column) or reader.in_memo(column)) or []


def _own_number(reader: PieceReader, column: Column[int]) -> int | None:
    """Read a figure, less the part of it that the piece says is a bonus."""
    text = reader.formula(column)
    if text is None or (total := summed(text)) is None or total.count:
        return reader.origin.parse(column, text)
    return total.bonus - (_whole(reader, INCLUDED[column]) or 0)


def _own_roll(reader: PieceReader, column: Column[Dice]) -> Dice | None:
    """Read a roll, less its bonus likewise. The number of its dice may have a field of its own."""
    text = reader.formula(column)
    if text is None or (total := summed(text)) is None:
        return reader.origin.parse(column, text)
    own = total.plus(bonus=-(_whole(reader, INCLUDED[column]) or 0))
    return own if own.count else Dice(_whole(reader, DICE[column]) or 2, 6, own.bonus)


def _whole(reader: PieceReader, label: Term) -> int | None:
    if (text := reader.formula(label)) is None:
        return None
    if (number := whole_number(text.removesuffix("D6"))) is None:
        raise Unreadable("piece.not_a_number", piece=reader.place, label=label.label, value=excerpt(text))
    return number


def _guess_rolls(reader: PieceReader, sheet: HeroSheet) -> None:
    rolls = {columns.ACCURACY: sheet.hit, columns.ATTACK: sheet.damage, columns.EVASION: sheet.evade}
    for formula, comment in reader.rolls():
        column = reader.layout.column(comment)
        if isinstance(column, Column) and column in rolls and reader.lacks(column, rolls[column]):
            dice = summed(formula)
            if dice and dice.count:
                rolls[column] = dice
                reader.guessed(column, str(dice), _PALETTE)
    sheet.hit, sheet.damage, sheet.evade = rolls.values()


def _checks(reader: PieceReader) -> dict[str, Dice]:
    """Read each check from its fields, or else from its line of the palette."""
    rolled = {reader.layout.column(comment): formula for formula, comment in reversed(list(reader.rolls()))}
    checks: dict[str, Dice] = {}
    for name, column in columns.CHECKS.items():
        count = whole_number(reader.formula(CHECK_DICE[column]) or "") or 2
        if own := summed(reader.formula(column) or ""):
            checks[name] = own if own.count else Dice(count, 6, own.bonus)
        elif (dice := summed(rolled.get(column, ""))) and dice.count:
            checks[name] = dice.plus(bonus=-(_whole(reader, INCLUDED[columns.ABILITY[BASES[name]]]) or 0))
    return {name: dice for name, dice in checks.items() if columns.CHECKS[name].notation.allows(dice)}


def _complete_from_ytsheet(reader: PieceReader, sheet: HeroSheet) -> None:
    """Take the classes from the memo of a piece that ゆとシート wrote, and say what only its JSON has."""
    piece = reader.piece
    if _YTSHEET_PALETTE not in piece.palette and "/ar2e/" not in piece.address:
        return
    if not sheet.main_classes and (found := _MEMO_CLASSES.search(piece.memo)):
        sheet.main_classes = reader.origin.parse(columns.MAIN_CLASS, found[1].strip()) or []
        sheet.support_classes = reader.origin.parse(columns.SUPPORT_CLASS, found[2].strip()) or []
    given = columns.by_column(sheet)
    wanted = (columns.SKILLS, columns.ITEMS, columns.MONEY, columns.XP)
    if parts := [column.label for column in wanted if given[column] in (None, [])]:
        reader.warnings.append(phrase("piece.lacks", piece=reader.place, parts=parts))
    reader.warnings.append(phrase("piece.both_hands", piece=reader.place))
    if any(field.group for field in piece.fields):  # only Udonarium has groups
        reader.warnings.append(phrase("piece.check_totals", piece=reader.place))


def _guess_initiative(reader: PieceReader, sheet: HeroSheet) -> None:
    if not (initiative := reader.piece.initiative):
        return
    if reader.lacks(columns.INITIATIVE, sheet.initiative):
        sheet.initiative = initiative
        reader.guessed(columns.INITIATIVE, str(initiative), phrase("piece.the_initiative"))
    elif initiative != whole_number(shown := reader.formula(columns.INITIATIVE) or ""):
        reader.warnings.append(
            phrase("piece.two_initiatives", piece=reader.place, value=initiative, used=excerpt(shown))
        )


PIECE_IMPORTER = PieceImporter(
    layout=replace(
        columns.LAYOUT,
        optional=(*columns.LAYOUT.optional, *DICE.values(), *CHECK_DICE.values(), *INCLUDED.values()),
    ),
    signs=(
        (columns.FATE.plain,),
        (columns.FATE.most,),
        (DICE[columns.ACCURACY], DICE[columns.EVASION], columns.INITIATIVE),
        (columns.ABILITY["sen"], columns.ABILITY["mnd"], columns.ABILITY["luk"]),
    ),
    description=in_both_languages(phrase("game_files.pieces"), CATALOGUE),
    read=read_piece,
)
