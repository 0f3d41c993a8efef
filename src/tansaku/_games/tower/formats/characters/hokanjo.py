"""Reads an Arianrhod 2E character from キャラクター保管所, as its address gives it with `.js`."""

from collections.abc import Iterator, Mapping

from tansaku._dice import Dice
from tansaku._formats.characters.columns import HP, NAME, read_each
from tansaku._formats.characters.sheets import ImportedSheets
from tansaku._formats.files.json_nodes import JsonNode
from tansaku._formats.text import whole_number
from tansaku._games.tower.abilities.terms import CHECK_ABILITIES, NAMED_CHECKS, Ability
from tansaku._games.tower.formats.characters import columns
from tansaku._games.tower.formats.characters.character_sheet import HeroSheet
from tansaku._games.tower.formats.characters.own_checks import telling_checks
from tansaku._games.tower.formats.characters.sites import Hand, SiteReader, plain_text, roll_of
from tansaku._wording import Unreadable, phrase

_SKILL_KEYS = {
    "name": "name", "level": "lv", "timing": "timing", "check": "hantei", "target": "taisho",
    "range": "range", "cost": "cost", "limit": "page", "text": "memo",
}  # fmt: skip
_SPECIAL_CHECKS = ("wanatanti", "wanakaijo", "kanti", "sikibetu", "kantei", "majutu", "juka", "renkin")


def is_hokanjo(document: object) -> bool:
    """Tell whether a document is the site's, for any of the games that it has."""
    return (
        isinstance(document, dict)
        and "game" in document
        and not {"pc_name", "data_title", "data_id"}.isdisjoint(document)
    )


def read_hokanjo(document: object, file: str) -> ImportedSheets[HeroSheet]:
    """Read the character, and refuse a sheet for another of the site's games."""
    data = JsonNode(document, file)
    if data["game"].text.lower() != "ara2":
        raise Unreadable("site.other_game", file=file, site=phrase("site.hokanjo"))
    name = plain_text(data["pc_name"]) or plain_text(data["data_title"])
    site = SiteReader(file, name)
    hand = site.better_hand(_hand(data, "R"), _hand(data, "L"))
    scores = {column: data[f"NP{number}"] for number, column in enumerate(columns.ABILITY.values(), 1)}
    sheet = HeroSheet(
        origin=site.origin,
        name=site.origin.parse(NAME, name),
        level=site.origin.parse(columns.LEVEL, data["V_level"].text or data["SL_level"].text),
        main_classes=site.listed(columns.MAIN_CLASS, [data["main_class"]]),
        support_classes=site.listed(columns.SUPPORT_CLASS, [data["support_class"]]),
        hp=site.figure(HP.plain, data["NP8"]),
        mp=site.figure(columns.MP.plain, data["NP9"]),
        fate=site.figure(columns.FATE.plain, data["V_fate"]),
        abilities=read_each(columns.ABILITY, lambda column: site.figure(column, scores[column])),
        hit=roll_of(data["dice_meichu"], hand.accuracy),
        damage=roll_of(data["dice_attack"], hand.attack),
        damage_type="physical",
        ranged=site.if_readable(columns.RANGE, hand.range),
        evade=roll_of(data["dice_kaihi"], data["BSUM3"].whole),
        pdef=site.figure(columns.PDEF, data["BSUM4"]),
        mdef=site.figure(columns.MDEF, data["BSUM5"]),
        initiative=site.figure(columns.INITIATIVE, data["BSUM6"]),
        move=site.figure(columns.MOVE, data["BSUM7"]),
        money=site.if_readable(columns.MONEY, plain_text(data["money"])),
        skills=site.skills(_skills(data)),
        xp=site.if_readable(columns.XP, data["seichoten_left"].text),
        extras=("xp",),
        items=site.listed(columns.ITEMS, data["item_name"]),
    )
    if any(map(plain_text, data["item_name"])):
        site.warn("site.items_by_name")
    sheet.checks = _checks(data, sheet.abilities)
    sheet.checks = telling_checks(sheet)
    return ImportedSheets(phrase("site.hokanjo"), [sheet], site.warnings)


def _hand(data: JsonNode, side: str) -> Hand:
    return Hand(
        plain_text(data[f"I{side}_name"]),
        data[f"BSUM1{side}"].whole,
        data[f"BSUM2{side}"].whole,
        plain_text(data[f"I{side}_shatei"]),
        data[f"BI{side}2"].text not in ("", "0"),
    )


def _skills(data: JsonNode) -> Iterator[dict[str, JsonNode]]:
    """Yield the race's skill and the main class's first, then the rows of two tables of parallel lists."""
    for table in ("shuzoku_skill", "m_cls_skill"):
        row = {column: data[f"{table}_{key}"] for column, key in _SKILL_KEYS.items()}
        yield row | ({"level": data["V_mcls_skill_lv"]} if table == "m_cls_skill" else {})
    for table in ("skill", "ippanskill"):
        lists = {column: list(data[f"{table}_{key}"]) for column, key in _SKILL_KEYS.items()}
        for place in range(len(lists["name"])):
            yield {column: cells[place] for column, cells in lists.items() if place < len(cells)}


def _checks(data: JsonNode, abilities: Mapping[Ability, int]) -> dict[str, Dice]:
    """Return each named check, from its total or else from its ability and its two bonuses."""
    checks: dict[str, Dice] = {}
    for number, (name, key) in enumerate(zip(NAMED_CHECKS, _SPECIAL_CHECKS, strict=True), 1):
        total, skill, other = (whole_number(data[f"TH{part}{number}"].text) for part in "GSO")
        if total is None and (basis := abilities.get(CHECK_ABILITIES[name])) is not None:
            total = basis + (skill or 0) + (other or 0)
        if total is not None:
            checks[name] = Dice(whole_number(data[f"dice_{key}"].text) or 2, 6, total)
    return checks
