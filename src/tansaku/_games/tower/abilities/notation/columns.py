"""A row's level, timing, check, target, range, cost and limit, however they are spelt (T31, T32)."""

import re
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from tansaku._games.tower.abilities.formulas import ONE, Formula
from tansaku._games.tower.abilities.notation.amounts import by_level, whole_formula
from tansaku._games.tower.abilities.notation.spelling import plain
from tansaku._games.tower.abilities.skills import Limit, SkillRow
from tansaku._games.tower.abilities.terms import (
    PASSIVE_TIMINGS,
    Ability,
    NamedCheck,
    Period,
    Side,
    Spread,
    Timing,
)

K = TypeVar("K")
Rolled = Literal["hit"] | NamedCheck | Ability

LONGEST_CELL = 100
LONGEST_TEXT = 600
OF_A_CHECK = ("before_check", "after_check")
OF_DAMAGE = ("before_damage", "after_damage")
OF_A_ROLL = ("reaction", *OF_A_CHECK, *OF_DAMAGE)
_NO_ATTACK = (*PASSIVE_TIMINGS, *OF_A_ROLL)
SEE_TEXT = "効果参照|効果欄参照|本文参照|参照|特殊"
_DAMAGE_ROLL = "(?:ダメージロール|ダメロール|ダメロ|ダメージ|ダメ|dr)の?"
TIMINGS: dict[Timing, str] = {
    "passive": "パッシ[ブヴ]|常時|常動|passive",
    "making": "メイキング|(?:キャラ(?:クター)?)?作成時|making",
    "item": "アイテム|item",
    "before_combat": "戦闘(?:開始)?の?直?前|戦闘開始時|beforecombat",
    "setup": "セットアップ(?:プロセス)?|セット|setup",
    "initiative": "イニシア(?:チ|ティ)[ブヴ](?:プロセス)?|イニシ|initiative",
    "move": "ムー[ブヴ](?:アクション|a)?|move",
    "minor": "マイナー?(?:アクション|a)?|minor",
    "major": "メジャー?(?:アクション|a)?|major",
    "free": "フリー(?:アクション|a)?|free",
    "reaction": "リアクション|リアク|reaction",
    "before_check": "(?:命中|回避)?判定の?直?前",
    "after_check": "(?:命中|回避)?判定の?直?後",
    "before_damage": f"{_DAMAGE_ROLL}直?前",
    "after_damage": f"{_DAMAGE_ROLL}直?後",
    "cleanup": "クリー?ン[ナア]ップ(?:プロセス)?|クリンナ|cleanup",
    "downed": "戦闘不能(?:時|の?直後)?",
    "special": SEE_TEXT,
}
_CHECKS: dict[Rolled | Literal["none", "unsaid"], str] = {
    "unsaid": f"|{SEE_TEXT}",
    "none": "自動(?:成功)?|不要|回避|リアクション|auto",  # a reaction's evasion is rolled by the attack
    "hit": "命中|武器|白兵|射撃|hit",
    "magic": "魔術|魔法|magic",
    "song": "呪歌",
    "alchemy": "錬金術?",
    "find": "(?:トラップ|罠)探知",
    "disarm": "(?:トラップ|罠)解除",
    "danger": "危険感知",
    "identify": "(?:エネミー)?識別",
    "appraise": "(?:アイテム)?鑑定",
    "str": "筋力",
    "dex": "器用",
    "agi": "敏捷",
    "int": "知力",
    "sen": "感知",
    "mnd": "精神",
    "luk": "幸運",
}
_SPREADS: dict[Spread | Literal["unsaid"], str] = {
    "unsaid": f"|{SEE_TEXT}",
    "self": "自身|自分|自己|本人|使用者|self",
    "one": "単体?|ひとり|single",
    "engagement": "範囲|1?エンゲージ|area",
    "all": "場面|シーン|全体|全員|scene",
}
_SIDES: dict[Side, str] = {"enemy": "敵|エネミー", "ally": "味方|仲間"}
PERIODS: dict[Period, str] = {
    "defence": "防御中?",
    "process": "メインプロセス|メイン|プロセス|mp",
    "round": "ラウンド|ターン|r",
    "scene": "シーン",
    "scenario": "シナリオ|シナ|セッション",
}
_PERIOD = f"(?:1回の|[1毎各])?(?P<per>{'|'.join(PERIODS.values())})"
_LIMITS = (
    f"{_PERIOD}(?:につき|ごとに?|毎に?|あたり|[中内]に?|[にで:/])?(?P<times>.+?)(?:[回度](?:まで|のみ|だけ|限り)?)?",
    f"(?P<times>.+?)[回度]?[/(]{_PERIOD}\\)?",
)
# A limit, wherever it stands among other conditions.
_A_LIMIT = rf"{_PERIOD}[^、・回度]*?[回度](?:まで|のみ|だけ|限り)?(?!/{_PERIOD.replace('?P<per>', '?:')})"
HALF_HP = "(?:現在の?)?hpが?(?:最大(?:値|hp)の)?(?:半分|1/2|50%)以下"
_LEVEL = re.compile(r"\(?(?:sl|lv\.?|レベル)?:?(\d{1,2})(?:lv|レベル|/\d+|\(\d+\))?\)?", re.ASCII)
_COST = r"(?P<fate>フェイト|fate|fp?)?(?:mp)?:?(?P<amount>.+?)点?(?:mp|(?P<after>フェイト|fp?))?(?:消費)?"


@dataclass
class Columns:
    """Holds what the columns say. None is a column that leaves it to the text."""

    level: int = 1
    timing: Timing = "special"
    check: Rolled | None = None
    needs_no_check: bool = False  # it says 自動成功
    spread: Spread | None = None
    most: Formula = ONE
    side: Side | None = None
    not_self: bool = False
    ranged: bool | None = None
    by_weapon: bool = False  # its range is the weapon's
    is_spell: bool = False  # by its category
    cost: int = 0
    fate: int = 0
    cost_in_text: bool = False
    limits: list[Limit] = field(default_factory=list)
    below_half: bool = False
    is_counted: bool = False  # the text says that the sheet holds it already
    conditions: list[str] = field(default_factory=list)  # shown, and not enforced
    unread: list[str] = field(default_factory=list)

    @property
    def is_weapon_attack(self) -> bool:
        """Return whether they alone make it one: by 命中判定, or else by the weapon's range."""
        is_aimed = self.spread != "self"
        if self.check == "hit":
            return self.timing == "major" or (is_aimed and self.timing not in _NO_ATTACK)
        is_unsaid = not (self.check or self.needs_no_check)
        return is_unsaid and self.by_weapon and is_aimed and self.timing == "major"


def among(words: dict[K, str], text: str) -> K | None:
    return next((key for key, pattern in words.items() if re.fullmatch(pattern, text)), None)


def timing_of(cell: str) -> Timing | None:
    return among(TIMINGS, _word(cell))


def check_of(cell: str) -> Rolled | Literal["none", "unsaid"] | None:
    return among(_CHECKS, _word(cell).removesuffix("判定"))


def level_of(cell: str) -> int | None:
    found = _LEVEL.fullmatch(_word(cell))
    return int(found[1]) if found else None


def target_of(cell: str) -> tuple[Spread | None, Formula, Side | None] | None:
    """Return how widely a target column reaches, how many it takes, and whose side if it says."""
    text = re.sub(r"\(?(?:選択|任意)\)?|まで|最大(?!hp|mp)", "", _word(cell))
    side = next((side for side, words in _SIDES.items() if re.search(words, text)), None)
    if side:
        text = re.sub(rf"[(・]?(?:{_SIDES[side]})[)の・]?", "", text) or "単体"
    if spread := among(_SPREADS, text):
        return None if spread == "unsaid" else spread, ONE, side
    if some := re.fullmatch(r"(?:範囲|場面)\((.+)[体人]\)|(.+)[体人]", text):
        most = whole_formula(some[1] or some[2])
        return ("one", most, side) if most else None
    return None


def limit_of(text: str) -> Limit | None:
    for pattern in _LIMITS:
        found = re.fullmatch(pattern, text)
        if found and (times := whole_formula(found["times"])) and (per := among(PERIODS, found["per"])):
            return Limit(per=per, times=times)
    return None


def read_columns(row: SkillRow) -> Columns:
    level = level_of(row.level)
    columns = Columns(level=1 if level is None else level, is_spell="魔術" in row.category)
    formulas = (row.text, row.target, row.cost, row.limit)
    if level is None and _word(row.level) and any("sl" in plain(cell[:LONGEST_TEXT]) for cell in formulas):
        columns.unread.append(row.level)
    _read_check(columns, row.check)
    _read_timing(columns, row.timing)
    if target := target_of(row.target):
        columns.spread, columns.most, columns.side = target
    else:
        columns.unread.append(row.target)
    _read_range(columns, _word(row.range))
    _read_cost(columns, row.cost)
    _read_limits(columns, row.limit)
    return columns


def _word(cell: str) -> str:
    """Return a cell without the ※ that says that no skill may change it. A long one is no word at all."""
    return plain(cell).strip("※☆★") if len(cell) <= LONGEST_CELL else "?"


def _read_check(columns: Columns, cell: str) -> None:
    match check_of(cell):
        case None:
            columns.unread.append(cell)
        case "none":
            columns.needs_no_check = True
        case "unsaid":
            pass
        case check:
            columns.check = check


def _read_timing(columns: Columns, cell: str) -> None:
    """Read the timing. One that is not understood is offered as the first that it names, or at any time."""
    if timing := timing_of(cell):
        columns.timing = timing
        return
    named = (timing_of(part) for part in re.split(r"[/、・(]|または|or", _word(cell)))
    columns.timing = next(filter(None, named), "major" if columns.check else "special")
    columns.unread.append(cell)


def _read_range(columns: Columns, text: str) -> None:
    columns.by_weapon = text.startswith(("武器", "weapon"))
    if re.fullmatch("至近(?:距離)?|近接|接触|0m?|(?:同一?)?エンゲージ内?", text):
        columns.ranged = False
    elif re.fullmatch(r".*(?:\d|m|sq|メートル)[)\]]?(?:以内)?|視界内?|シーン|場面|無限|遠隔", text):
        columns.ranged = None if columns.by_weapon else True


def _read_cost(columns: Columns, cell: str) -> None:
    text = _word(cell)
    columns.cost_in_text = bool(re.fullmatch(SEE_TEXT, text))
    parts = re.split(r"[、・/&と]|\+(?=フェイト|f|mp)|(?<=\d)(?=フェイト\d)|(?<=フェイト\d)\+", text)
    for part in parts if text and not columns.cost_in_text else ():
        found = re.fullmatch(_COST, "フェイト1" if part == "フェイト" else part)
        amount = by_level(whole_formula(found["amount"]), columns.level) if found else None
        if not found or amount is None or amount < 0:
            columns.unread.append(cell)
        elif found["fate"] or found["after"]:
            columns.fate += amount
        else:
            columns.cost += amount


def _read_limits(columns: Columns, cell: str) -> None:
    for typed in re.split(r"[、,，・･;；\n]|かつ", cell[: 3 * LONGEST_CELL]):
        text = _word(typed)
        if limit := limit_of(text):
            columns.limits.append(limit)
        elif re.fullmatch(f"{HALF_HP}(?:の?時|のとき)?", text) and columns.timing not in PASSIVE_TIMINGS:
            columns.below_half = True
        elif text:
            limits = {one[0]: limit for one in re.finditer(_A_LIMIT, text) if (limit := limit_of(one[0]))}
            columns.limits += limits.values()
            if len(text.replace("/", "")) > sum(map(len, limits)):
                columns.conditions.append(typed.strip())
