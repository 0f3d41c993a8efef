"""Reads an Arianrhod 2E character from ゆとシート, as its page gives it with `&mode=json`."""

import re
from collections.abc import Iterator

from tansaku._dice import Dice
from tansaku._formats.characters.columns import HP, NAME, read_each
from tansaku._formats.characters.sheets import ImportedSheets
from tansaku._formats.files.addresses import own_address
from tansaku._formats.files.json_nodes import JsonNode
from tansaku._formats.terms import plain_word
from tansaku._games.tower.abilities.terms import ABILITIES, NAMED_CHECKS
from tansaku._games.tower.formats.characters import columns
from tansaku._games.tower.formats.characters.character_sheet import HeroSheet
from tansaku._games.tower.formats.characters.item_text import items_in
from tansaku._games.tower.formats.characters.own_checks import telling_checks
from tansaku._games.tower.formats.characters.sites import Hand, SiteReader, plain_text, roll_of, unescaped
from tansaku._wording import Unreadable, phrase

_SIGNS = {"characterName", "namePlate", "sheetURL", "sheetDescriptionS", "hpTotal"}
_ARIANRHOD_KEY = re.compile(r"fate(?:Total|Limit)|classMain\w*|stt(?:Sen|Luk)\w+|battleTotal\w+")
_SKILL_NAME = re.compile(r"skill(\d{1,6})Name", re.ASCII)
_SKILL_KEYS = {
    "name": "Name", "level": "Lv", "timing": "Timing", "check": "Roll", "target": "Target",
    "range": "Range", "cost": "Cost", "limit": "Reqd", "category": "Category", "text": "Note",
}  # fmt: skip
_SPECIAL_CHECKS = (
    *("TrapDetect", "TrapRelease", "DangerDetect", "EnemyLore"),
    *("Appraisal", "Magic", "Song", "Alchemy"),
)
_LONGEST_MESSAGE = 200
_BOTH_HANDS, _BOTH_TO_HIT = "2", "3"


def is_ytsheet(document: object) -> bool:
    """Tell whether a document is the site's, for any of the games that it has, or its report of an error."""
    return isinstance(document, dict) and (
        not _SIGNS.isdisjoint(document)
        or document.keys() in ({"result"}, {"result", "message"})
        or {"result", "ver"} <= document.keys()
    )


def read_ytsheet(document: object, file: str) -> ImportedSheets[HeroSheet]:
    """Read the character, and refuse anything else that the site gives."""
    data = JsonNode(document, file)
    _check_kind(data)
    name = plain_text(data["namePlate"]) or plain_text(data["characterName"]) or plain_text(data["aka"])
    site = SiteReader(file, name)
    hand = _hand_used(data, site)
    scores = {column: data[f"stt{ability.title()}Total"] for ability, column in columns.ABILITY.items()}
    money = plain_text(data["money"])
    is_counted = data["moneyAuto"].text == "1" or money.lower() in ("自動", "auto")
    sheet = HeroSheet(
        origin=site.origin,
        address=own_address(data["sheetURL"].text),
        name=site.origin.parse(NAME, name),
        level=site.figure(columns.LEVEL, data["level"]),
        main_classes=site.listed(columns.MAIN_CLASS, [data["classMain"]]),
        support_classes=site.listed(columns.SUPPORT_CLASS, [data["classSupport"]]),
        hp=site.figure(HP.plain, data["hpTotal"]),
        mp=site.figure(columns.MP.plain, data["mpTotal"]),
        fate=site.figure(columns.FATE.plain, data["fateTotal"]),
        fate_limit=site.figure(columns.FATE_LIMIT, data["fateLimit"]),
        abilities=read_each(columns.ABILITY, lambda column: site.figure(column, scores[column])),
        hit=roll_of(data["battleDiceAcc"], hand.accuracy),
        damage=roll_of(data["battleDiceAtk"], hand.attack),
        damage_type="physical",
        ranged=site.if_readable(columns.RANGE, hand.range),
        evade=roll_of(data["battleDiceEva"], data["battleTotalEva"].whole),
        pdef=site.figure(columns.PDEF, data["battleTotalDef"]),
        mdef=site.figure(columns.MDEF, data["battleTotalMDef"]),
        initiative=site.figure(columns.INITIATIVE, data["battleTotalIni"]),
        move=site.figure(columns.MOVE, data["battleTotalMove"]),
        capacity=site.figure(columns.CAPACITY, data["weightLimitItems"]),
        money=site.if_readable(columns.MONEY, data["moneyTotal"].text if is_counted else money),
        skills=site.skills(_skills(data)),
        checks=_checks(data),
        items=items_in(unescaped(items if isinstance(items := data["items"].value, str) else ""), site),
        xp=site.if_readable(columns.XP, data["expRest"].text),
        extras=("items", "xp"),
    )
    sheet.checks = telling_checks(sheet)
    return ImportedSheets(phrase("site.ytsheet"), [sheet], site.warnings)


def _check_kind(data: JsonNode) -> None:
    if plain_word(result := plain_text(data["result"])) not in ("", "ok"):
        message = plain_text(data["message"]) or result
        raise Unreadable("site.error", file=data.file, message=message[:_LONGEST_MESSAGE])
    if data["type"].text in ("e", "g", "m", "i", "a"):
        raise Unreadable("site.not_a_character", file=data.file)
    if not any(map(_ARIANRHOD_KEY.fullmatch, data.value)):
        raise Unreadable("site.other_game", file=data.file, site=phrase("site.ytsheet"))
    if not data["hpTotal"].text:
        raise Unreadable("site.no_totals", file=data.file)


def _hand_used(data: JsonNode, site: SiteReader) -> Hand:
    """Return the figures to attack with.

    The totals without R or L add both hands, which only some skills allow.
    """
    right, left = (
        Hand(
            plain_text(data[f"armamentHand{side}Name"]),
            data[f"battleTotalAcc{side}"].whole,
            data[f"battleTotalAtk{side}"].whole,
            plain_text(data[f"armamentHand{side}Range"]),
            data[f"armamentHand{side}Atk"].text not in ("", "0"),
        )
        for side in "RL"
    )
    handedness = data["handedness"].text
    hand = right if handedness == _BOTH_HANDS else site.better_hand(right, left)
    if handedness in (_BOTH_HANDS, _BOTH_TO_HIT) or hand.accuracy is None:
        hand = hand._replace(accuracy=data["battleTotalAcc"].whole)
    if handedness == _BOTH_HANDS or hand.attack is None:
        hand = hand._replace(attack=data["battleTotalAtk"].whole)
    return hand


def _skills(data: JsonNode) -> Iterator[dict[str, JsonNode]]:
    count = data["skillsNum"].whole or data["skillNum"].whole
    for number in sorted(int(found[1]) for found in map(_SKILL_NAME.fullmatch, data.value) if found):
        if count is None or number <= count:
            yield {column: data[f"skill{number}{key}"] for column, key in _SKILL_KEYS.items()}


def _checks(data: JsonNode) -> dict[str, Dice]:
    keys = {name: name.title() for name in ABILITIES} | dict(zip(NAMED_CHECKS, _SPECIAL_CHECKS, strict=True))
    rolls = {name: roll_of(data[f"roll{key}Dice"], data[f"roll{key}"].whole) for name, key in keys.items()}
    return {name: dice for name, dice in rolls.items() if dice}
