"""Reads an Arianrhod piece as a sheet."""

import re
from dataclasses import replace
from functools import partial

from tansaku._dice import Dice
from tansaku._formats.characters.columns import Column, read_each
from tansaku._formats.characters.lists import MAX_ENTRIES
from tansaku._formats.pieces.piece_reader import PieceReader, summed
from tansaku._formats.pieces.sorting import PieceImporter
from tansaku._formats.terms import Term, in_both_languages
from tansaku._formats.text import excerpt, whole_number
from tansaku._games.tower.formats.characters import columns
from tansaku._games.tower.formats.characters.character_sheet import HeroSheet
from tansaku._games.tower.formats.pieces.labels import DICE, INCLUDED
from tansaku._games.tower.formats.terms import CATALOGUE
from tansaku._wording import Unreadable, phrase

_SKILL_TITLE = re.compile(r"《([^《》]{1,40})》")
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
        skills=reader.words(columns.SKILLS) or [],
        gear=reader.words(columns.GEAR) or [],
    )
    _guess_rolls(reader, sheet)
    _guess_skills(reader, sheet)
    _guess_initiative(reader, sheet)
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


def _guess_skills(reader: PieceReader, sheet: HeroSheet) -> None:
    titles = list(dict.fromkeys(_SKILL_TITLE.findall("\n".join(reader.piece.palette))))[:MAX_ENTRIES]
    if titles and reader.lacks(columns.SKILLS, None):
        sheet.skills = [skill for title in titles for skill in columns.SKILLS.notation.read(title) or ()]
        reader.guessed(columns.SKILLS, "".join(f"《{title}》" for title in titles), _PALETTE)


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
    layout=replace(columns.LAYOUT, optional=(*columns.LAYOUT.optional, *DICE.values(), *INCLUDED.values())),
    signs=(
        (columns.FATE.plain,),
        (columns.FATE.most,),
        (DICE[columns.ACCURACY], DICE[columns.EVASION], columns.INITIATIVE),
        (columns.ABILITY["sen"], columns.ABILITY["mnd"], columns.ABILITY["luk"]),
    ),
    description=in_both_languages(phrase("game_files.pieces"), CATALOGUE),
    read=read_piece,
)
