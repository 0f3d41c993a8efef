"""From spelt text to its words, with formulas and limits as one word each.

Each table in `lexicon/` is a terminal of the grammar, and lists the spellings of its words as patterns. The
longest match wins, and then the first. A word that is not there makes its skill a declared one.
"""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tansaku._games.tower.abilities.formulas import Formula
from tansaku._games.tower.abilities.notation.amounts import FIGURE, OWN, formula_at
from tansaku._games.tower.abilities.notation.columns import limit_of

# In the lexicon: 行う, the endings of each class of verb, and the like.
_STANDS_FOR = {
    "<do>": "(?:行な?|おこな)<u>",
    "<u>": "(?:う|い|っ|える?)",
    "<ku>": "(?:く|き|い|ける?)",
    "<su>": "(?:す|し|せる?|させる?)",
    "<ru>": "(?:る|られる?)?",
    "<damage>": "(?:ダメージ|ダメ|dmg)",
    "<check>": "(?:の|を(?:使用する|使用した|使う|使った|用いた|用いる)|による)?判定",
}
_PERIOD = "(?:メインプロセス|ラウンド|シーン|シナリオ|シナ|セッション|防御中|r)"
_LIMIT = re.compile(
    rf"(?:1回の|[1毎各])?{_PERIOD}[^、。・回度]{{1,24}}?[回度](?![復避]|の?(?:武器|白兵|射撃|魔法)?攻撃)(?:まで|のみ|だけ|限り)?"
    rf"|(?:\d+|sl)[回度]?/1?{_PERIOD}"
)
_UNITS = {
    "TIMES": re.compile(" ?(?:[回度](?![復避])|連続?(?=(?:武器|白兵|射撃|魔法)?攻撃|撃))(?:まで)?"),
    "BODIES": re.compile(" ?[体人](?:まで)?"),
    "PIECES": re.compile(" ?(?:つ|個|種類?)(?:まで)?"),
    "UNTIL": re.compile("(?:ラウンド|r)(?!の?終|中|内)(?:の?間|のあいだ)?"),
    "AMOUNT": re.compile("(?:m(?!p)|点|ポイント)?"),
}
_SIGN = re.compile(r"(?:(\+|プラス)|[-ー]|マイナス) ?")
_A_FIGURE = re.compile(rf"[(\[]*(?:{OWN})?{FIGURE}[)\]]*")
# What shows that a figure is a quantity, and not the thing that changes.
_QUANTITY = re.compile(
    r"点|の?分|ぶん|だけ|の値|[回体](?!避)|を?(?:加え|加算|足|上乗せ|追加|プラス|回復|軽減)|の(?:貫通|物理|魔法)?ダメ"
)
_A_SUM_OF = re.compile(r"点?(?:だけ|分)?を?(?:回復|軽減|の(?:.属性の?)?(?:貫通|物理|魔法)?ダメ)")
# Marks that are a clause by themselves.
ASIDES = ("more_dice", "no_cost", "counted", "price", "standing", "making")
_STOPS = {"。": "STOP", ".": "STOP", "!": "STOP", "※": "STOP", "、": "_COMMA", "/": "_COMMA"}


@dataclass
class Word:
    kind: str  # a terminal of the grammar
    value: str
    start: int
    end: int
    text: str = ""
    formula: Formula | None = None
    particle: str = ""  # what was dropped after it


@cache
def _lexicon() -> list[tuple[str, str, re.Pattern[str], list[str]]]:
    """List each word's terminal and value, a pattern for any of its spellings, and those."""
    tables: dict[str, dict[str, list[str]]] = {}
    for path in sorted(Path(__file__).with_name("lexicon").glob("*.toml")):
        source = path.read_text("utf-8")
        for short, pattern in _STANDS_FOR.items():
            source = source.replace(short, pattern)
        tables |= tomllib.loads(source)
    return [
        (kind, value, re.compile("|".join(spellings)), spellings)
        for kind, words in tables.items()
        for value, spellings in words.items()
    ]


_compiled = cache(re.compile)


def _longest(spellings: list[str], text: str, place: int) -> int:
    return max(found.end() for one in spellings if (found := _compiled(one).match(text, place)))


def sentences_of(text: str) -> list[list[Word]]:
    """Return the words of each sentence. Each letter that begins no word is an UNKNOWN one."""
    sentences: list[list[Word]] = [[]]
    place = 0
    while place < len(text):
        words = sentences[-1]
        word = _word_at(text, place, words[-1] if words else None)
        word.text, place = text[word.start : word.end], word.end
        if word.kind == "STOP":
            sentences.append([])
        elif word.kind == "FILLER":
            if words:
                words[-1].particle += word.text
        elif word.value == "repeats" and words and words[-1].kind == "ATTACK":  # 武器攻撃×2
            words.append(Word("TIMES", "", word.start, word.end, formula=Formula.parse(word.text[1])))
        elif word.kind != "REMARK":
            words.append(word)
    return [_with_pauses(words) for words in sentences if words]


def _word_at(text: str, place: int, last: Word | None) -> Word:
    if stop := _STOPS.get(text[place]):
        return Word(stop, "", place, place + 1)
    if text[place] == "《":  # the name of a skill, whatever words are in it
        return Word("UNKNOWN", "", place, text.find("》", place) + 1 or len(text))
    if last and last.kind == "STATUS" and (strength := _strength_at(text, place, last)):
        return strength
    found = [
        Word(kind, value, place, _longest(spellings, text, place))
        for kind, value, pattern, spellings in _lexicon()
        if pattern.match(text, place)
    ]
    if (limit := _LIMIT.match(text, place)) and limit_of(written := limit[0].replace(" ", "")):
        found.append(Word("LIMIT", written, place, limit.end()))
    if text.startswith("ひとつ", place):
        found.append(Word("PIECES", "", place, place + 3, formula=Formula.parse("1")))
    if amount := _amount_at(text, place):
        found.insert(0 if amount.formula and amount.formula.names else len(found), amount)
    return max(found, key=lambda word: word.end, default=Word("UNKNOWN", "", place, place + 1))


def _strength_at(text: str, place: int, status: Word) -> Word | None:
    found = formula_at(text, place) if status.value != "any" and status.particle in ("", "(強度") else None
    if not found or re.match("[つ個回体点]|ラウンド", text[found[1] :]) or found[0].rolls:
        return None
    return Word("STRENGTH", "", place, found[1], formula=found[0])


def _amount_at(text: str, place: int) -> Word | None:
    sign = _SIGN.match(text, place)
    start = sign.end() if sign else place
    if text[start : start + 1] == " " or not (found := formula_at(text, start)):
        return None
    formula, end = found
    if not sign and (figure := _A_FIGURE.match(text, start)):
        follows = text[figure.end() : end].lstrip()[:1]
        tell = _A_SUM_OF if follows in ("+", "-", "ー") else None if follows else _QUANTITY
        is_a_sum = follows and text.endswith(("ダメージを", "hpを", "mpを"), 0, start)
        if tell and not is_a_sum and not tell.match(text, end):
            return None
    kind, unit = next((kind, unit) for kind, pattern in _UNITS.items() if (unit := pattern.match(text, end)))
    end = unit.end() + 2 * text.startswith("の値", unit.end())
    if not sign:
        return Word(kind, "rounds" if kind == "UNTIL" else "", place, end, formula=formula)
    if kind == "UNTIL":  # +5ラウンド持続
        end = found[1]
    elif kind not in ("AMOUNT", "PIECES"):
        return Word("UNKNOWN", "", place, end)
    return Word("SIGNED", "+" if sign[1] else "-", place, end, formula=formula)


def _with_pauses(words: list[Word]) -> list[Word]:
    """Add the commas that a writer may leave out, such as the one after a duration in brackets."""
    paused = []
    for word in words:
        stands_apart = word.kind == "MARK" and word.value in ASIDES
        paused += [Word("_COMMA", "", word.start, word.start)] * stands_apart
        paused.append(word)
        closes = word.kind == "UNTIL" and word.particle.startswith(")")
        goes_on = word.kind == "VERB" and (word.particle[:1] == " " or word.text.endswith(("行い", "行ない")))
        leads_on = word.kind == "ATTACK" and word.particle == "→"
        if closes or leads_on or goes_on or stands_apart:
            paused.append(Word("_COMMA", "", word.end, word.end))
    return paused
