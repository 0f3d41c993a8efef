"""Learning and forgetting one's own skills, and what is kept of them when a sheet is loaded again (T30)."""

from collections.abc import Mapping

from msgspec.structs import replace

from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.notation.reading import read_row
from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.rules.corrections import with_row
from tansaku._games.tower.rules.fighters import Fighter, Hero
from tansaku._games.tower.rules.names import same_name
from tansaku._wording import Name, Phrase, Refusal, fold, phrase, spellings

MOST_SKILLS = 200
_TAKEN_FROM_THE_SHEET = (
    "timing",
    "check",
    "target",
    "range",
    "cost",
    "limit",
    "category",
)  # unless corrected
_MAXIMA = {"max_hp": "hp", "max_mp": "mp"}


def key_of(name: Name) -> str:
    """Return the key under which a skill of that name is kept, which is its option at a prompt too."""
    key = spellings(name)[0]
    return f"《{key}》" if fold(key) == "skip" else key  # `skip` declines


def named(skills: Mapping[str, Skill], name: Name) -> str | None:
    """Return the key of the skill of that name, in any width or language."""
    return next((key for key, one in skills.items() if same_name(one.name, name)), None)


def learn(fighter: Fighter, skill: Skill) -> None:
    """Add a skill, or put it in the place of one of that name, whose spent uses stay spent."""
    put(fighter, skill, named(fighter.own, skill.name))


def put(fighter: Fighter, skill: Skill, old: str | None = None) -> None:
    """Keep a skill in the place of the one under the key `old`, or else after the others."""
    key = key_of(skill.name)
    if old not in fighter.own:
        if len(fighter.own) >= MOST_SKILLS:
            raise Refusal("learning.too_many", most=MOST_SKILLS)
        fighter.skills = [one for one in fighter.skills if one != old]
    fighter.own = in_place_of(fighter.own, old, key, skill)
    _move_uses(fighter, old, key)
    settle(fighter)


def in_place_of(skills: Mapping[str, Skill], old: str | None, key: str, skill: Skill) -> dict[str, Skill]:
    """Return the skills with this one where `old` stood, or else last."""
    return {key if one == old else one: kept for one, kept in skills.items()} | {key: skill}


def forget(fighter: Fighter, key: str) -> None:
    """Take a skill away. Its spent uses stay counted, so that learning it again brings none back."""
    if key in fighter.own:
        fighter.own = {one: skill for one, skill in fighter.own.items() if one != key}
    else:
        fighter.skills = [one for one in fighter.skills if one != key]
    settle(fighter)


def restore(fighter: Fighter, key: str) -> None:
    """Put back the content's skill whose place one's own took, with the uses spent since."""
    original = fighter.own[key].replaces
    forget(fighter, key)
    fighter.skills = [*fighter.skills, original]
    _move_uses(fighter, key, original)


def _move_uses(fighter: Fighter, old: str | None, key: str) -> None:
    for counts in fighter.uses.values():
        if old in counts:
            counts[key] = counts.pop(old)


def settle(fighter: Fighter) -> None:
    """Make the maximum HP and MP hold what the fighter's own passive skills add to them (T34).

    A gauge that is full stays full. Any other stays where it is, so that no switch can heal.
    """
    added = [skill for skill in fighter.own.values() if skill.standing and skill.adds == "all"]
    if not (added or fighter.raised):
        return
    before = {most: getattr(fighter, most) for most in _MAXIMA}
    for most, by in fighter.raised.items():
        setattr(fighter, most, before[most] - by)
    statuses = [
        one for skill in added for one in skill.standing_statuses(figures.sheet_values(fighter, skill))
    ]
    fighter.raised = {}
    for most, gauge in _MAXIMA.items():
        bare, now = getattr(fighter, most), getattr(fighter, gauge)
        by = sum(by for status in statuses for stat, by in status.bonus.items() if stat == most)
        after = max(bare + by, gauge == "hp")
        setattr(fighter, most, int(after))
        if after != before[most]:
            setattr(fighter, gauge, int(after if now == before[most] else min(now, after)))
        if after != bare:
            fighter.raised[most] = after - bare


def as_on_its_sheet(hero: Hero) -> Hero:
    """Return a copy of a character without the guild's supports, or what they add to its HP and MP."""
    bare = replace(hero, own={key: skill for key, skill in hero.own.items() if not skill.of_guild})
    settle(bare)
    return bare


def carry_over(known: Fighter, sheet: Fighter) -> list[Phrase]:
    """Give a reloaded sheet what was done to its skills at the table, and list what to say of it."""
    said: list[Phrase] = []
    for key, old in known.own.items():
        if (found := named(sheet.own, old.name) or _under_another_name(sheet, old)) and not old.of_guild:
            new = sheet.own[found]
            kept = _merged(old, new)
            put(sheet, kept, found)
            was = old.sheet_row or old.row
            if kept.corrected and was and new.row and was.text != new.row.text:
                said.append(phrase("learning.sheet_differs", name=known.label, skill=old.name))
        elif not found and (old.learnt or old.of_guild):
            sheet.own = {**sheet.own, key: old}
        if old.replaces and named(sheet.own, old.name):
            sheet.skills = [one for one in sheet.skills if one != old.replaces]
    sheet.uses = known.uses
    settle(sheet)
    return said


def _under_another_name(sheet: Fighter, old: Skill) -> str | None:
    return named(sheet.own, old.sheet_row.name) if old.sheet_row else None


def _merged(old: Skill, new: Skill) -> Skill:
    """Return a skill that is both at the table and on the sheet, whose totals hold it from here on."""
    adds = new.adds if old.learnt and old.adds == "all" else old.adds
    if not (old.corrected or (old.learnt and old.runs and not new.runs)):
        if old.row and old.moments != read_row(old.row).moments:
            new = replace(new, asked_at=old.asked_at, silenced=old.silenced)
        return replace(new, adds=adds, automatic=old.automatic)
    if not (old.row and new.row):
        return old
    was = old.sheet_row or old.row
    untouched = [one for one in _TAKEN_FROM_THE_SHEET if getattr(old.row, one) == getattr(was, one)]
    row = replace(old.row, **{column: getattr(new.row, column) for column in ("level", *untouched)})
    sheet_row = None if row == new.row else new.row
    return replace(with_row(old, row), sheet_row=sheet_row, adds=adds, learnt=False, corrected=True)
