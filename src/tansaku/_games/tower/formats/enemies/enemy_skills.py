"""Gives a listed enemy its skills: known ones by name, and its own rows, run or declared (T30, T33)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from tansaku._formats.characters.lists import LONGEST_ENTRY, MAX_ENTRIES, ids_by_spelling
from tansaku._formats.terms import plain_word
from tansaku._formats.text import excerpt, first_of, whole_number
from tansaku._games.tower.abilities.effects.attack import Attack
from tansaku._games.tower.abilities.formulas import FIGURES, ONE
from tansaku._games.tower.abilities.notation.columns import timing_of
from tansaku._games.tower.abilities.notation.reading import read_row
from tansaku._games.tower.abilities.skills import Skill, SkillRow
from tansaku._games.tower.abilities.terms import Ability
from tansaku._games.tower.content.schema import Content, EnemyKind
from tansaku._games.tower.formats.enemies.skill_cells import Entry, read_entries
from tansaku._wording import Atom, Phrase, Refusal, Unreadable, spellings

_MOST_NAMED = 20
_TIMING_FIRST = re.compile(r"[\[［【(（]?(.{1,16}?)(?:[でに]使用(?:する)?)?[。、:：\]］】)）]\s*(.+)")
# In the order in which they are said
_REMARKS = ("no_levels", "remark_left", "no_ability", "unread_skills", "unknown_skills")


@dataclass
class SkillReader:
    """Reads the skills of each enemy of one list, and gathers what its GM should be told."""

    content: Content
    _remarks: dict[str, dict[str, None]] = field(default_factory=lambda: {key: {} for key in _REMARKS})

    def __post_init__(self) -> None:
        skills = self.content.skills
        also = {plain_word(spelling): key for key, skill in skills.items() for spelling in skill.also}
        self._ids = also | ids_by_spelling(skills)

    def give(self, kind: EnemyKind, cell: str, rows: Sequence[SkillRow], place: Atom) -> EnemyKind:
        """Return a kind with the skills of its cell and of a second table. A row replaces a bare name."""
        abilities, known = kind.abilities, self.content.skills
        ids = {key: plain_word(spellings(known[key].name)[0]) if key in known else key for key in kind.skills}
        own: dict[str, Skill] = {}
        for entry in sorted(self._entries(cell, rows, place), key=lambda entry: not entry.is_bare):
            found = self._skill(entry)
            if isinstance(found, str):
                ids[found] = plain_word(entry.row.name)
            else:
                ids = {key: name for key, name in ids.items() if name != plain_word(entry.row.name)}
                own[entry.row.name] = found
        for name, skill in own.items():
            if not skill.runs:
                self._remark("unread_skills" if skill.note else "unknown_skills", name)
            elif lacking := [one for one in skill.abilities_named if one not in abilities]:
                self._remark("no_ability", name)
                own[name] = _declared(skill, lacking)
        for key, name in ids.items():
            if key in known and not abilities.keys() >= set(known[key].abilities_named):
                self._remark("no_ability", name)
        return replace(kind, skills=tuple(ids), own=kind.own | own)

    def warnings(self, file: Atom) -> list[Phrase]:
        return [
            Phrase(f"enemy_list.{key}", {"file": file, "skills": first_of(list(names), _MOST_NAMED)})
            for key, names in self._remarks.items()
            if names
        ]

    def _entries(self, text: str, rows: Sequence[SkillRow], place: Atom) -> list[Entry]:
        try:
            entries = read_entries(text, lambda words: plain_word(words) in self._ids)
        except Refusal as refusal:
            raise Unreadable("enemy_list.drop_rows", cell=place, cause=refusal.reason) from None
        entries += [Entry(row, row.name) for row in rows]
        if len(entries) > MAX_ENTRIES:
            raise Unreadable("sheet.long_list", cell=place, most=MAX_ENTRIES)
        if long := next((one.row.name for one in entries if len(one.row.name) > LONGEST_ENTRY), None):
            raise Unreadable("sheet.long_name", cell=place, value=excerpt(long), most=LONGEST_ENTRY)
        return entries

    def _skill(self, entry: Entry) -> str | Skill:
        """Return a known skill's id, or else the entry's own skill. Only a name alone stands for another."""
        if entry.written != entry.row.name and (key := self._ids.get(plain_word(entry.written))):
            return key
        key = self._ids.get(plain_word(entry.row.name))
        if key and entry.is_bare:
            return self._at_level(key, entry)
        skill = _read(entry.row)
        if key and entry.is_remark and not skill.runs:
            self._remark("remark_left", entry.row.name)
            return key
        return skill

    def _at_level(self, key: str, entry: Entry) -> str | Skill:
        known = self.content.skills[key]
        level = whole_number(entry.row.level) or known.level
        if level == known.level:
            return key
        if "sl" in known.names:
            return replace(known, level=level)
        self._remark("no_levels", f"《{entry.row.name}》{level}")
        return key

    def _remark(self, key: str, name: str) -> None:
        self._remarks[key][excerpt(name)] = None


def _read(row: SkillRow) -> Skill:
    """Read a row. A stat block gives the timing as the text's first words, or for an attack none at all."""
    if row.text and not row.timing:
        if (found := _TIMING_FIRST.fullmatch(row.text)) and timing_of(found[1]):
            row = replace(row, timing=found[1], text=found[2])
        elif (major := read_row(replace(row, timing="メジャー"), adds="sheet")).runs and major.attack:
            return major
    skill = read_row(row, adds="sheet")
    is_open = not (skill.runs or row.target or skill.attack)  # so the GM says whom it falls on
    return replace(skill, target="everyone") if is_open else skill


def _declared(skill: Skill, lacking: list[Ability]) -> Skill:
    """Return a skill whose figures the GM gives, since its formulas cannot be worked out."""
    strikes = skill.attack is not None and skill.attack.kind == "weapon"
    is_spell = skill.attack is not None and skill.attack.kind == "magic"
    return replace(
        skill,
        runs=False,
        check="hit" if strikes else "magic" if is_spell else skill.check,
        effects=(Attack(),) if strikes else (),
        limits=tuple(limit for limit in skill.limits if limit.times.names.isdisjoint(lacking)),
        most_targets=skill.most_targets if skill.most_targets.names.isdisjoint(lacking) else ONE,
        unread=tuple(f"【{FIGURES[name]}】" for name in lacking),
    )
