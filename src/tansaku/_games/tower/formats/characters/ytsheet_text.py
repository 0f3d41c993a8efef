"""Reads the text that ゆとシート writes for an Arianrhod 2E character."""

import re
from functools import partial

from tansaku._dice import Dice
from tansaku._formats.characters.columns import HP
from tansaku._formats.text import whole_number
from tansaku._games.tower.abilities.terms import CHECK_ABILITIES, NAMED_CHECKS, NamedCheck
from tansaku._games.tower.formats.characters import columns
from tansaku._games.tower.formats.characters.character_sheet import HeroSheet
from tansaku._games.tower.formats.characters.item_text import items_in
from tansaku._games.tower.formats.characters.own_checks import telling_checks
from tansaku._games.tower.formats.characters.site_text import Sections, has_words, read_site_text
from tansaku._games.tower.formats.characters.sites import Hand, SiteReader, unescaped
from tansaku._wording import phrase

_NUMBER = r"\s*([-+]?\d{1,4})?\s*"
# The site writes nothing for a 0.
_ABILITY = re.compile(rf"【(.{{2}})】{_NUMBER}/3=[^=]*={_NUMBER}\+[^=]*={_NUMBER}\+(\d{{1,2}})[Dd]")
_CHECK = re.compile(rf"(\S{{1,10}}):\s*\+{_NUMBER}\+{_NUMBER}={_NUMBER}\+(\d{{1,2}})[Dd]")
_SLASH = re.compile(r"(?<=\s)/(?=\s|$)")
_LOAD = re.compile(r"携帯重量:.*/\s*(\d+)")
# Whose figures stand beside each check's name: the site writes them in another order than it does the names.
_WRITTEN_FOR: dict[NamedCheck, NamedCheck] = {
    "disarm": "appraise", "danger": "disarm", "identify": "magic",
    "appraise": "danger", "magic": "song", "song": "identify",
}  # fmt: skip
# The base scores add up to about this at level 1, and gain three a level.
_FIRST_SCORES, _SCORES_A_LEVEL = 62, 3


def is_ytsheet_text(text: str) -> bool:
    return has_words(text, "■クラス■", "■能力値■", "■装備品■")


def _read(sections: Sections, site: SiteReader) -> HeroSheet:
    origin, entries = site.origin, sections.entries("", "クラス", "能力値")
    load = next(filter(None, map(_LOAD.match, sections.lines("携帯品・所持品"))), None)
    carried = [line for line in sections.written.get("携帯品・所持品", ()) if not line.startswith("携帯重量")]
    sheet = HeroSheet(
        origin=origin,
        level=origin.parse(columns.LEVEL, entries.get(columns.LEVEL)),
        main_classes=origin.parse(columns.MAIN_CLASS, entries.get(columns.MAIN_CLASS)) or [],
        support_classes=origin.parse(columns.SUPPORT_CLASS, entries.get(columns.SUPPORT_CLASS)) or [],
        hp=origin.parse(HP.plain, entries.get(HP.plain)),
        mp=origin.parse(columns.MP.plain, entries.get(columns.MP.plain)),
        fate=origin.parse(columns.FATE.plain, entries.get(columns.FATE.plain)),
        fate_limit=origin.parse(columns.FATE_LIMIT, entries.get(columns.FATE_LIMIT)),
        damage_type="physical",
        capacity=origin.parse(columns.CAPACITY, load and load[1]),
        money=origin.parse(columns.MONEY, entries.get(columns.MONEY)),
        xp=origin.parse(columns.XP, entries.get(columns.XP)),
        skills=sections.skills(),
        items=items_in("\n".join(map(unescaped, carried)), site),
    )
    scores = _read_abilities(sections, sheet)
    _read_combat(sections, sheet, site)
    sheet.checks |= _named_checks(sections, sheet.checks)
    sheet.checks = telling_checks(sheet)
    if columns.LEVEL not in origin.texts:
        sheet.level = max((scores - _FIRST_SCORES) // _SCORES_A_LEVEL, 0) + 1
        site.warn("text_sheet.no_level", level=sheet.level)
    site.warn("text_sheet.lacks")
    return sheet


def _read_abilities(sections: Sections, sheet: HeroSheet) -> int:
    """Fill in the abilities and their checks, and return the sum of the base scores."""
    scores = 0
    for found in filter(None, map(_ABILITY.match, sections.lines("能力値"))):
        for ability, column in columns.ABILITY.items():
            if columns.LAYOUT.column(found[1]) is column:
                score, total, bonus, count = (int(part or 0) for part in found.groups()[1:])
                sheet.abilities[ability], sheet.checks[ability] = total, Dice(count, 6, bonus)
                scores += score
    return scores


def _read_combat(sections: Sections, sheet: HeroSheet, site: SiteReader) -> None:
    """Fill in the totals, less what the other hand adds to an attack."""
    header, *lines = [
        list(map(str.strip, _SLASH.split(f" {line}"))) for line in sections.lines("装備品")
    ] or [[]]
    rows = {cells[0]: dict(zip(header, cells, strict=False)) for cells in lines}
    right, left = (_hand(rows.get(side, {})) for side in ("右手", "左手"))
    hand, total, parse = site.better_hand(right, left), rows.get("合計", {}), site.origin.parse
    other = left if hand is right else right
    hit, damage = parse(columns.ACCURACY, total.get("命中")), parse(columns.ATTACK, total.get("攻撃"))
    sheet.hit = hit and hit.plus(bonus=-(other.accuracy or 0))
    sheet.damage = damage and damage.plus(bonus=-(other.attack or 0))
    sheet.evade = parse(columns.EVASION, total.get("回避"))
    sheet.ranged = site.if_readable(columns.RANGE, hand.range)
    if total:
        sheet.pdef = parse(columns.PDEF, total.get("物防") or "0")
        sheet.mdef = parse(columns.MDEF, total.get("魔防") or "0")
        sheet.initiative = parse(columns.INITIATIVE, total.get("行動") or "0")
        sheet.move = parse(columns.MOVE, total.get("移動") or "0")


def _hand(cells: dict[str, str]) -> Hand:
    accuracy, attack = (whole_number(cells.get(heading, "")) or 0 for heading in ("命中", "攻撃"))
    return Hand(cells.get("名前", ""), accuracy, attack, cells.get("射程", ""), bool(attack))


def _named_checks(sections: Sections, of_abilities: dict[str, Dice]) -> dict[str, Dice]:
    """Return the named checks in the site's order, unless they fit the abilities better as they stand."""
    written: dict[NamedCheck, tuple[Dice, int]] = {}
    for found in filter(None, map(_CHECK.match, sections.lines("特殊な判定"))):
        skill, other, bonus, count = (int(part or 0) for part in found.groups()[1:])
        for name in NAMED_CHECKS:
            if columns.LAYOUT.column(found[1]) is columns.CHECKS[name]:
                written[name] = Dice(count, 6, bonus), bonus - skill - other

    def fit(checks: dict[NamedCheck, tuple[Dice, int]]) -> int:
        return sum(
            of_abilities.get(CHECK_ABILITIES[name], Dice()).bonus == one[1] for name, one in checks.items()
        )

    shifted = {_WRITTEN_FOR.get(name, name): one for name, one in written.items()}
    return {name: dice for name, (dice, _) in max(shifted, written, key=fit).items()}


read_ytsheet_text = partial(read_site_text, phrase("site.ytsheet"), _read)
