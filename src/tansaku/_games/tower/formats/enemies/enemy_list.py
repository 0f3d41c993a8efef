"""Reads a GM's spreadsheet of Arianrhod enemies, with the columns of the rulebook's stat block."""

import re
from dataclasses import replace
from typing import Any, TypeVar

from tansaku._formats.characters.columns import HP, LEVEL_UNITS, NAME, Column, SheetLayout
from tansaku._formats.characters.lists import NameList, ids_by_spelling
from tansaku._formats.characters.notations import OneOf, WholeNumber
from tansaku._formats.characters.sheets import checked_name, name_twice
from tansaku._formats.files.pages import text_of
from tansaku._formats.files.text_files import Source, shown_path
from tansaku._formats.packs.draft import ContentDraft
from tansaku._formats.packs.locations import PackFile
from tansaku._formats.refusals import ForAnotherGame
from tansaku._formats.spreadsheets.headers import Header
from tansaku._formats.spreadsheets.rows import SheetRow
from tansaku._formats.spreadsheets.tables import read_table
from tansaku._formats.terms import Term, plain_word
from tansaku._formats.text import bare, excerpt, one_line, whole_number
from tansaku._games.tower.content.pack_rules import HIGHEST_LEVEL
from tansaku._games.tower.content.schema import Content, EnemyKind, Figures
from tansaku._games.tower.formats.characters import columns
from tansaku._games.tower.formats.enemies.drops import DROPS, read_drops
from tansaku._games.tower.formats.enemies.enemy_skills import SkillReader
from tansaku._games.tower.formats.enemies.skill_table import ENEMY, SKILL_TABLE, rows_by_enemy
from tansaku._games.tower.formats.enemies.traits import TRAITS, Traits
from tansaku._games.tower.formats.terms import fifth_edition_sheet, term
from tansaku._games.tower.rules.combat.bestiary import plain_figures
from tansaku._wording import Atom, Phrase, Refusal, Unreadable, phrase

T = TypeVar("T")

STRATUM = term("enemy_column.stratum")
ROLE = term("enemy_column.role")
DEFENCES = term("enemy_column.defences")
SKILLS = term("enemy_column.skills")
NOTE = term("enemy_column.note")
GLYPH = term("enemy_column.glyph")

_MP = columns.MP
_LAYOUT = SheetLayout(
    required=((NAME, ENEMY), (columns.LEVEL,)),
    optional=(
        *(STRATUM, ROLE, HP.plain, HP.most, _MP.plain, _MP.most, columns.ACCURACY, columns.ATTACK),
        *(DEFENCES, columns.DAMAGE_TYPE, columns.RANGE, columns.EVASION, columns.PDEF, columns.MDEF),
        *(NOTE, GLYPH, columns.INITIATIVE, columns.MOVE, columns.SKILLS, SKILLS),
        *DROPS,
        *TRAITS,
    ),
    notes=(term("enemy_column.unused"),),
)
_ROLES = {
    term("enemy_role.ordinary"): "enemies",
    term("enemy_role.boss"): "boss",
    term("enemy_role.foe"): "foe",
    term("enemy_role.reserve"): "",
}
_CHALLENGE = term("enemy_column.challenge")
_PLAYERS_ONLY = (columns.FATE.plain, columns.FATE.most, columns.SUPPORT_CLASS)
_LEVELS = WholeNumber(1, HIGHEST_LEVEL, LEVEL_UNITS)
_AFTER_THE_ROLLS: tuple[Term, Term] = (columns.DAMAGE_TYPE, columns.RANGE)  # in a printed attack
_STRATA = re.compile(r"(?:第|stratum)?(\d{1,3})(?:[-~〜](\d{1,3}))?(?:階層|層)?")
_ROLL = re.compile(r"[+-]?\d{1,4} ?\(\d{1,3}d6?\)")


def add_enemy_list(draft: ContentDraft[Content], source: Source) -> list[Phrase]:
    file = shown_path(source)
    table = read_table(source, _LAYOUT, lambda header: _objection(header, file), SKILL_TABLE)
    content, strata = draft.content(), draft.document["strata"]
    known, skills = ids_by_spelling(content.enemies), SkillReader(content)
    enemies: dict[str, Any] = {}
    placed: dict[str, dict[str, Any]] = {}
    rows: dict[str, SheetRow] = {}
    cells: dict[str, tuple[str, Atom]] = {}
    for row in map(_under_party_columns, table.rows):
        name = checked_name(row, row.read(NAME))
        level = row.require(columns.LEVEL, row.read_checked(columns.LEVEL, _LEVELS))
        key = known.get(plain_word(name)) or plain_word(name) or name
        if (earlier := rows.setdefault(key, row)) is not row:
            raise name_twice(row, name, earlier)
        enemies[key] = _kind(row, name, level, content, table.warnings)
        cells[key] = row.text(columns.SKILLS) or "", row.at(columns.SKILLS)
        role = row.read_checked(ROLE, OneOf(_ROLES))
        role = "enemies" if role is None else role
        for number in _strata(row, level, content) if role else ():
            if str(number) not in strata:
                raise Unreadable("enemy_list.no_stratum", cell=row.at(STRATUM), number=number)
            stratum = placed.setdefault(str(number), {})
            if role == "enemies":
                stratum.setdefault(role, []).append(key)
            elif stratum.setdefault(role, key) != key:
                other = rows[stratum[role]].number
                raise Unreadable("enemy_list.role_twice", cell=row.at(ROLE), number=number, row=other)
    annexed = rows_by_enemy(table.annexed, known | {plain_word(key): key for key in enemies})
    for key in enemies | annexed:
        text, place = cells.get(key, ("", table.place))
        enemies[key] = skills.give(
            enemies.get(key) or content.enemies[key], text, annexed.get(key, ()), place
        )
    draft.put("enemies", enemies)
    for stratum in placed.values():
        if "enemies" in stratum:
            stratum["enemies"].insert(0, "...")
    draft.apply(PackFile(file, {"strata": placed}))
    return table.all_warnings() + skills.warnings(table.place)


def _objection(header: Header, file: str) -> Refusal | None:
    words = set(map(plain_word, header.texts))
    if fifth_edition_sheet(header) or words & _CHALLENGE.spellings:
        return ForAnotherGame("pack.other_game", file=file, game="rounds", wanted="tower")
    if signs := [word for column in _PLAYERS_ONLY for word in sorted(words & column.spellings)]:
        return Unreadable("enemy_list.party_sheet", file=file, columns=signs)
    return None


def _under_party_columns(row: SheetRow) -> SheetRow:
    """Return the row with the stat block's own headings and joined cells under a party sheet's columns."""
    cells, headings = dict(row.cells), dict(row.headings)

    def move(source: Term, *parts: tuple[Term, Any]) -> None:
        for column, cell in parts:
            cells[column], headings[column] = cell, row.headings[source]

    for own, usual in ((ENEMY, NAME), (SKILLS, columns.SKILLS)):
        if own in cells and (cells[own] or usual not in cells):
            move(own, (usual, cells[own]))
    for column in (DEFENCES, columns.PDEF):
        if len(parts := bare(row.text(column) or "").split("/")) == 2:
            move(column, *zip((columns.PDEF, columns.MDEF), parts, strict=True))
        elif column is DEFENCES and (text := row.text(column)):
            raise Unreadable("enemy_list.not_defences", cell=row.at(column), value=excerpt(text))
    # 牙(格闘/なし) 6(2D)/12(2D)/白兵(物理)/至近
    attack = bare(row.text(columns.ATTACK) or "")
    if len(rolls := _ROLL.findall(attack)) == 2:
        move(columns.ATTACK, *zip((columns.ACCURACY, columns.ATTACK), rolls, strict=True))
        after = [part.strip() for part in attack.rpartition(rolls[1])[2].split("/") if part.strip()]
        move(columns.ATTACK, *zip(_AFTER_THE_ROLLS, after, strict=False))
    typed = cells.get(columns.DAMAGE_TYPE)
    if isinstance(typed, str) and (found := re.fullmatch(r"(.*)\((.+)\)", bare(typed))):
        cells[columns.DAMAGE_TYPE] = _damage_type(*found.groups())
    return replace(row, cells=cells, headings=headings)


def _damage_type(kind: str, remark: str) -> str:
    """Return the type that `白兵(物理)` or `物理(斬)` names. An element alone, as in `射撃(火)`, is magic."""
    named = (*(word for word in ("物理", "貫通") if word in remark), remark, kind)
    return next(filter(columns.DAMAGE_TYPE.notation.read, named), "魔法")


def _checked(row: SheetRow, column: Column[T]) -> T | None:
    return row.check(column, row.read(column))


def _glyph(row: SheetRow) -> str:
    return excerpt(row.text(GLYPH) or text_of(row.cell(GLYPH)))  # a dash is a glyph too


def _kind(row: SheetRow, name: str, level: int, content: Content, warnings: list[Phrase]) -> EnemyKind:
    traits = Traits(row, warnings)
    damage_type = _checked(row, columns.DAMAGE_TYPE) or "physical"
    ranged = _checked(row, columns.RANGE)
    return EnemyKind(
        name=name,
        note=one_line(row.text(NOTE) or ""),
        glyph=_glyph(row) or EnemyKind(name=name).glyph,
        origin="gm",
        level=level,
        figures=_figures(row, plain_figures(level)),
        damage_type=damage_type,
        ranged=damage_type == "magic" if ranged is None else ranged,
        element=traits.element(),
        identify_target=traits.identify_target(),
        abilities=traits.abilities(),
        drops=read_drops(row) if row.headings.keys() & DROPS else content.drops.get("plain", ()),
    )


def _figures(row: SheetRow, usual: Figures) -> Figures:
    """Read an enemy's figures. What is left out is that of the plain enemy of its level."""

    def figure(column: Term, usual: int, units: tuple[str, ...] = ()) -> int:
        return row.default(column, row.read_checked(column, WholeNumber(units=units)), usual)

    hp, mp = row.check(HP.plain, row.read_gauge(HP, least=1)), row.check(_MP.plain, row.read_gauge(_MP))
    return Figures(
        hp=row.default(row.gauge_column(HP), hp.most if hp else None, usual.hp),
        mp=row.default(row.gauge_column(_MP), mp.most if mp else None, usual.mp),
        hit=row.default(columns.ACCURACY, _checked(row, columns.ACCURACY), usual.hit),
        damage=row.default(columns.ATTACK, _checked(row, columns.ATTACK), usual.damage),
        evade=row.default(columns.EVASION, _checked(row, columns.EVASION), usual.evade),
        pdef=figure(columns.PDEF, usual.pdef),
        mdef=figure(columns.MDEF, usual.mdef),
        initiative=figure(columns.INITIATIVE, usual.initiative),
        move=figure(columns.MOVE, usual.move, ("m",)),
    )


def _strata(row: SheetRow, level: int, content: Content) -> list[int]:
    """Read `2`, `第2階層`, `1、3` or `1～3`. Left blank, it is the first stratum meant for its level."""
    numbers: list[int] = []
    for entry in row.read_checked(STRATUM, NameList()) or ():
        if not (found := _STRATA.fullmatch(str(whole_number(entry) or bare(entry).replace(" ", "")))):
            raise Unreadable("enemy_list.not_strata", cell=row.at(STRATUM), value=excerpt(entry))
        low, high = sorted((int(found[1]), int(found[2] or found[1])))
        numbers += range(low, high + 1)
    if numbers:
        return list(dict.fromkeys(numbers))
    fitting = [number for number, stratum in content.strata.items() if stratum.level >= level]
    row.defaults[STRATUM] = phrase("enemy_list.by_level")
    return [min(fitting, default=max(content.strata, default=1))]
