"""Who is in the party, and with what figures: at a guild's new table, and when sheets are loaded again."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from tansaku._engine.codec import clone
from tansaku._engine.sheet_changes import SheetChanges
from tansaku._formats.characters.sheets import MAX_PARTY
from tansaku._games.tower.abilities.figures import skill_ids
from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.abilities.terms import ABILITIES
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules import learning
from tansaku._games.tower.rules.fighters import Belongings, Hero, Party
from tansaku._games.tower.rules.names import same_name
from tansaku._games.tower.rules.state import Tower, TowerPlay
from tansaku._games.tower.rules.town import holdings
from tansaku._games.tower.rules.town.levelling import cost
from tansaku._wording import Atom, Phrase, Refusal, Value, fold, phrase, printable

_PLAIN_FIGURES = ("hit", "damage", "evade", "pdef", "mdef", "initiative", "move", "capacity")
_BLANK = "―"


def bring_in(tower: Tower, hero: Hero, brought: Belongings) -> None:
    """Put a sheet's money and items in the party's stock, or by `belongings` in their owner's hands (T38)."""
    purse, items = (hero, hero.bag) if tower.rules.belongings == "personal" else (tower, tower.items)
    purse.gold += brought.gold
    items += brought.items


def join_guild(play: TowerPlay, sheets: Party | None, members: Sequence[str]) -> None:
    """Have a new table take up its guild.

    The party is the members who are named and those on the sheets or, with neither, the guild's last.
    """
    tower = play.state
    assert tower.guild
    held, other = holdings.of_guild(play, tower.guild), holdings.out_elsewhere(play)
    if other and members:
        raise Refusal("roster.out", guild=tower.guild, table=other.name)
    if other:
        tower.detached = True
        play.tell("temple.detached", guild=tower.guild, table=other.name)
    elif held:
        _take_up(play, held, sheets, members)
    elif members:
        raise Refusal("transfer.no_guild", name=tower.guild)
    else:
        play.tell("temple.registered", guild=tower.guild)
    holdings.write_back(play)


def reload_sheets(play: TowerPlay, changes: SheetChanges, sheets: Party) -> None:
    """Load characters again. Those on the sheets take their new figures, and anyone new joins the party."""
    tower = play.state
    if not tower.in_town or tower.combat:
        raise Refusal("town.not_here")
    holdings.catch_up(play)
    held = holdings.of_own_guild(play)
    roster = held.roster if held else {}
    loaded = _party_from(play, roster | tower.party, sheets, changes)
    if absent := [name for name in tower.party if name not in loaded]:
        changes.ignored.append(phrase("sheet_change.absent", names=absent))
    joining = [name for name in loaded if name not in tower.party]
    changes.changed += [
        phrase("sheet_change.recalled" if name in roster else "sheet_change.joined", name=name)
        for name in joining
    ]
    changes.unchanged = [name for name in changes.unchanged if name not in joining]
    tower.party = _joined(tower.party, loaded)
    holdings.write_back(play)


def _take_up(play: TowerPlay, held: holdings.Holdings, sheets: Party | None, members: Sequence[str]) -> None:
    tower, changes = play.state, SheetChanges()
    tower.gold, tower.items, tower.annals = held.gold, held.items, held.annals
    tower.bad_statuses = held.bad_statuses
    if members or sheets:
        loaded = _party_from(play, held.roster, sheets, changes) if sheets else {}
        tower.party = _joined(_picked(held.roster, members), loaded)
    else:
        tower.party = {name: held.roster[name] for name in held.last_party}
    changes.tell(play)
    tower.lookout = next(iter(tower.party))
    trips, floor = len(held.annals.history), held.annals.highest_floor
    play.tell("temple.returning", guild=tower.guild or "", trips=trips, floor=floor, gold=tower.gold)
    for hero in tower.party.values():
        if asleep := [key for key in skill_ids(hero) if key not in play.content.skills]:
            play.tell("temple.skills_asleep", name=hero.id, skills=asleep)


def _picked(roster: Mapping[str, Hero], members: Sequence[str]) -> dict[str, Hero]:
    known = {fold(name): hero for name, hero in roster.items()}
    if unknown := [printable(name) for name in members if fold(name) not in known]:
        raise Refusal("roster.unknown", names=unknown, known=list(roster))
    if len(picked := {known[fold(name)].id: known[fold(name)] for name in members}) > MAX_PARTY:
        raise Refusal("roster.too_many", most=MAX_PARTY, count=len(picked))
    return picked


def _joined(party: dict[str, Hero], loaded: dict[str, Hero]) -> dict[str, Hero]:
    """Return the party with those who were loaded, or refuse if the new ones make it too large."""
    whole = party | loaded
    if len(whole) > max(MAX_PARTY, len(party)):
        joining = [name for name in loaded if name not in party]
        raise Refusal("roster.no_room", most=MAX_PARTY, size=len(party), names=joining, count=len(whole))
    return whole


def _party_from(
    play: TowerPlay, roster: Mapping[str, Hero], sheets: Party, changes: SheetChanges
) -> dict[str, Hero]:
    """Return the party that the sheets give.

    Only a newcomer's belongings are brought in: the others' came long ago, even if their owner has left.
    """
    departed = set(map(fold, play.state.annals.campaign.departed))
    known = {fold(name): hero for name, hero in roster.items()}
    party = {}
    for sheet in clone(sheets).heroes:
        brought = sheets.brought[sheet.id]
        if old := known.get(fold(sheet.id)):
            if play.state.rules.own_skills == "off":  # what the sheet was not read for stays
                sheet.own = {key: one for key, one in old.own.items() if not (one.learnt or one.of_guild)}
                sheet.checks = old.checks
            party[old.id] = _updated(play.content, old, sheet, brought, changes)
        elif fold(sheet.id) in departed:
            party[sheet.id] = replace(sheet, gear={})
            changes.ignored += _passed_over(party[sheet.id], sheet, brought)
        else:
            party[sheet.id] = sheet
            bring_in(play.state, sheet, brought)
    return party


def _updated(content: Content, known: Hero, sheet: Hero, brought: Belongings, changes: SheetChanges) -> Hero:
    """Return the sheet's figures, with all that the character owns (T25). An older sheet changes nothing."""
    name = known.id
    if sheet.level < known.level:
        changes.skipped.append(phrase("temple.old_sheet", name=name, level=known.level, sheet=sheet.level))
        return known
    changes.ignored += _passed_over(known, sheet, brought)
    sheet.id, sheet.gear = name, known.gear
    sheet.address = sheet.address or known.address
    if sheet.address != known.address:
        changes.changed.append(phrase("sheet_change.address", name=name))
    sheet.palette = sheet.palette or known.palette
    sheet.bag, sheet.gold = known.bag, known.gold
    sheet.lessons_due, sheet.offers, sheet.voice = known.lessons_due, known.offers, known.voice
    sheet.asked, sheet.reacts_unasked = known.asked, known.reacts_unasked
    of_other_packs = [key for key in known.skills if key not in content.skills]
    sheet.skills = [*sheet.skills, *of_other_packs]
    changes.ignored += _carry_over(known, sheet)
    sheet.xp = max(known.xp - sum(map(cost, range(known.level, sheet.level))), 0)
    if len(sheet.classes) == len(known.classes) and all(map(same_name, sheet.classes, known.classes)):
        sheet.classes = known.classes
    if sheet.level > known.level:
        changes.changed.append(
            phrase("temple.redone", name=name, before=known.level, after=sheet.level, left=sheet.xp)
        )
    if differences := _differences(content, known, sheet):
        changes.changed.append(phrase("sheet_change.figures", name=name, changes=differences))
    elif sheet.level == known.level and sheet.address == known.address:
        changes.unchanged.append(name)
        return known
    return sheet


def _carry_over(known: Hero, sheet: Hero) -> list[Phrase]:
    """Keep what was done to skills at the table. One that comes back just as it is needs nothing done."""
    differing = {key: skill for key, skill in known.own.items() if sheet.own.get(key) != skill}
    return learning.carry_over(replace(known, own=differing), sheet)


def _passed_over(known: Hero, sheet: Hero, brought: Belongings) -> list[Phrase]:
    """Return a notice of what a sheet gives that the table keeps for itself, if it gives any."""
    given = {
        "xp": sheet.xp not in (0, known.xp),
        "gear": any(known.gear.get(slot) != item for slot, item in sheet.gear.items()),
        "gold": brought.gold not in (0, known.gold),
        "items": brought.items,
    }
    parts = [Phrase(f"sheet_part.{part}") for part, is_given in given.items() if is_given]
    return [phrase("sheet_change.passed_over", name=known.id, parts=parts)] if parts else []


def _differences(content: Content, old: Hero, new: Hero) -> list[Atom]:
    """List how the figures, classes and skills differ. The level has a line of its own."""
    before, after = _figures(old), _figures(new)
    differences: list[Atom] = [
        phrase("sheet_change.figure", field=Phrase(f"field.{field}"), before=before[field], after=value)
        for field, value in after.items()
        if value != before[field]
    ]
    differences += [
        phrase("sheet_change.skill_added", skill=content.skills[key].name)
        for key in new.skills
        if key not in old.skills
    ]
    differences += [
        phrase("sheet_change.skill_removed", skill=content.skills[key].name)
        for key in old.skills
        if key not in new.skills
    ]
    differences += [
        phrase("sheet_change.figure", field=_check_name(name), before=was, after=now)
        for name in {**old.checks, **new.checks}
        if (was := str(old.checks.get(name, _BLANK))) != (now := str(new.checks.get(name, _BLANK)))
    ]
    if new.palette != old.palette:
        differences.append(phrase("sheet_column.chat_palette"))
    own = (_skill_change(old.own.get(key), new.own.get(key)) for key in {**old.own, **new.own})
    return [*differences, *filter(None, own)]


def _check_name(name: str) -> Phrase:
    if name in ABILITIES:
        return phrase("check_column.of_ability", ability=Phrase(f"field.{name}"))
    return Phrase(f"check_column.{name}_check")


def _skill_change(old: Skill | None, new: Skill | None) -> Phrase | None:
    if new is None:
        return phrase("sheet_change.skill_removed", skill=old.name) if old else None
    if old is None:
        return phrase("sheet_change.skill_added", skill=new.name)
    if old.level != new.level:
        return phrase("sheet_change.skill_level", skill=new.name, before=old.level, after=new.level)
    is_same = replace(old, sheet_row=new.sheet_row, learnt=new.learnt) == new
    return None if is_same else phrase("sheet_change.skill_changed", skill=new.name)


def _figures(hero: Hero) -> dict[str, Value]:
    """Return what a sheet sets, as it is shown, by its `field` entry."""
    figures: dict[str, Value] = {"classes": hero.classes or _BLANK}
    for gauge in ("hp", "mp", "fate"):
        now, most = getattr(hero, gauge), getattr(hero, f"max_{gauge}")
        figures[gauge] = most if now == most else f"{now}/{most}"
    for ability, score in hero.abilities.items():
        figures[ability] = score
    figures |= {field: str(getattr(hero, field)) for field in _PLAIN_FIGURES}
    figures["fate_limit"] = _BLANK if hero.fate_limit is None else hero.fate_limit
    figures["damage_type"] = Phrase(f"damage_type.{hero.damage_type}")
    figures["ranged"] = phrase("sheet_part.yes" if hero.ranged else "sheet_part.no")
    return figures
