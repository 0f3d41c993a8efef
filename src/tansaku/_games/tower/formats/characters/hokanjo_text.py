"""Reads the text that キャラクター保管所 writes for an Arianrhod 2E character."""

import re
from functools import partial
from itertools import takewhile

from tansaku._dice import Dice
from tansaku._formats.characters.columns import HP
from tansaku._games.tower.abilities.terms import ABILITIES, NAMED_CHECKS
from tansaku._games.tower.formats.characters import columns
from tansaku._games.tower.formats.characters.character_sheet import HeroSheet, ListedItem
from tansaku._games.tower.formats.characters.own_checks import telling_checks
from tansaku._games.tower.formats.characters.site_text import Sections, has_words, read_site_text
from tansaku._games.tower.formats.characters.sites import Hand, SiteReader
from tansaku._wording import phrase

_NUMBER = re.compile(r"(?<![\d(])-?\d{1,4}(?![\dDd])")
_DICE = re.compile(r"\(\s*(\d{1,2})\s*[Dd]\)")
_HANDS = re.compile(r"(-?\d{1,4})?/\s*(-?\d{1,4})?\s*\(")
_RANGE = re.compile(r"至近|視界|\d{1,4}[mM]")
_MONEY = re.compile(r"所持金:?\s*(\S+)")
_EARLIER_CLASS = re.compile(r"\s*[(（]\d+\S{3,4}時.*")  # (1レベル時:…), however its kana are written
_COLUMN_GAP = re.compile(r"\s+(?=\d+(?:\s|$))|\s{2}")
# The site's own short names
_CHECKS = dict(
    zip(
        ("罠探知", "罠解除", "危険感知", "敵識別", "物品鑑定", "魔術", "呪歌", "錬金術"),
        NAMED_CHECKS,
        strict=True,
    )
)


def is_hokanjo_text(text: str) -> bool:
    return has_words(text, "■能力値■", "■戦闘■", "サポートクラス")


def _read(sections: Sections, site: SiteReader) -> HeroSheet:
    parse, entries = site.origin.parse, sections.entries("", "能力値")
    support = _EARLIER_CLASS.sub("", entries.get(columns.SUPPORT_CLASS, ""))
    main = _EARLIER_CLASS.sub("", entries.get(columns.MAIN_CLASS, ""))
    combat = {line.split()[0]: line for line in reversed(sections.lines("戦闘"))}
    totals = next((line for line in sections.lines("能力値") if line.startswith("=合計=")), "")
    money = next(filter(None, map(_MONEY.match, sections.lines("所持品"))), None)
    hand = site.better_hand(*(_hand(combat, side) for side in range(2)))
    sheet = HeroSheet(
        origin=site.origin,
        level=parse(columns.LEVEL, entries.get(columns.LEVEL)),
        main_classes=parse(columns.MAIN_CLASS, main) or [],
        support_classes=parse(columns.SUPPORT_CLASS, support) or [],
        hp=parse(HP.plain, entries.get(HP.plain)),
        mp=parse(columns.MP.plain, entries.get(columns.MP.plain)),
        fate=parse(columns.FATE.plain, entries.get(columns.FATE.plain)),
        abilities=dict(zip(ABILITIES, map(int, _NUMBER.findall(totals)), strict=False)),
        hit=_roll(combat.get("命中判定", ""), hand.accuracy),
        damage=_roll(combat.get("攻撃力", ""), hand.attack),
        damage_type="physical",
        ranged=site.if_readable(columns.RANGE, hand.range),
        evade=_roll(combat.get("回避判定", ""), _total(combat.get("回避判定", ""))),
        pdef=_total(combat.get("物理防御", "")),
        mdef=_total(combat.get("魔法防御", "")),
        initiative=_total(combat.get("行動値", "")),
        move=_total(combat.get("移動力", "")),
        money=site.if_readable(columns.MONEY, money[1] if money else ""),
        skills=sections.skills(),
        items=_items(sections.lines("所持品")),
        checks=_checks(sections.lines("特殊な判定")),
    )
    sheet.checks = telling_checks(sheet)
    if sheet.items:
        site.warn("site.items_by_name")
    return sheet


def _total(line: str) -> int | None:
    return next((int(number) for number in reversed(_NUMBER.findall(_DICE.sub("", line)))), None)


def _roll(line: str, bonus: int | None) -> Dice | None:
    count = _DICE.search(line)
    return None if bonus is None else Dice(int(count[1]) if count else 2, 6, bonus)


def _hand(combat: dict[str, str], side: int) -> Hand:
    totals = (_HANDS.search(combat.get(label, "")) for label in ("命中判定", "攻撃力"))
    accuracy, attack = (int(found[side + 1]) if found and found[side + 1] else None for found in totals)
    gear = combat.get(("右手", "左手")[side], "")
    reach, figures = _RANGE.search(gear), _NUMBER.findall(gear)
    return Hand(
        "",
        accuracy,
        attack,
        reach[0] if reach else "",
        len(figures) > 1 and bool(reach) and figures[1] != "0",
    )


def _checks(lines: list[str]) -> dict[str, Dice]:
    checks: dict[str, Dice] = {}
    for line in lines:
        label = line.split()[0].partition("(")[0]
        column = columns.LAYOUT.column(label)
        name = _CHECKS.get(label) or next(
            (one for one in NAMED_CHECKS if columns.CHECKS[one] is column), None
        )
        if name and (dice := _roll(line, _total(line))):
            checks[name] = dice
    return checks


def _items(lines: list[str]) -> list[ListedItem]:
    """Read the first column of the rows between the header and the totals."""
    rows = takewhile(lambda line: not line.startswith(("=", "所持金")), lines)
    names = [_COLUMN_GAP.split(line, 1)[0] for line in rows if not line.startswith("名称")]
    return columns.ITEMS.notation.read("\n".join(name for name in names if not name.isdigit())) or []


read_hokanjo_text = partial(read_site_text, phrase("site.hokanjo"), _read)
