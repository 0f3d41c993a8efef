"""One spelling for text in any width or brackets, which remembers where each letter was typed."""

import re
import unicodedata
from typing import NamedTuple

_LETTER = re.compile(r"<br ?/?>|&lt;br&gt;|.[ﾞﾟ\u3099\u309a]?", re.DOTALL | re.IGNORECASE)
_ALIKE = str.maketrans(
    {
        **dict.fromkeys("―−‐‑–—─━", "-"),
        **dict.fromkeys("×✕✖", "*"),
        **dict.fromkeys("〔{", "["),
        **dict.fromkeys("〕}", "]"),
        **dict.fromkeys(",;\r\n", "、"),
        "÷": "/",
        "\t": " ",
        "≪": "《",
        "≫": "》",
    }
)
# Brackets that only dress a word. Round a sum, they group it.
_DRESSED = re.compile(
    r"[【〈<「『\"“]([^【】〈〉<>「」『』\"“”]*)[】〉>」』\"”]|\[([^\W\da-z]+)\]|《(?:[地水火風光闇]|[-+*/()\d]*(?:(?:sl|cl|d)[-+*/()\d]*)+)》"
)
_NUMERAL = re.compile(r"[一二三四五六七八九](?=[回度体人点個つ連]|ラウンド|シーン|シナリオ)")
# Elsewhere a space may stand for a comma.
_IDLE_SPACES = re.compile(
    r"(?<=[ (\[をにのがは、。:]) +| (?= *(?:[)\]をにのがは、。:点]|回(?![復避])|する|まで))"
    r"|(?<=(?<!を)受ける) (?= *(?:物理|魔法)?ダメ)"
)
_LONG_VOWEL = re.compile(r"(?<=ダメ)-(?=ジ)|(?<=シ)-(?=ン)|(?<=ロ)-(?=ル)")


class Spelt(NamedTuple):
    text: str
    typed: str
    places: list[tuple[int, int]]  # of each letter of `text`, in `typed`

    def as_typed(self, start: int, end: int) -> str:
        """Return a part of the text as its author typed it."""
        return self.typed[self.places[start][0] : self.places[end - 1][1]].strip()


def spell(typed: str) -> Spelt:
    letters: list[str] = []
    places: list[tuple[int, int]] = []
    for found in _LETTER.finditer(typed):
        plain = "、" if len(found[0]) > 2 else unicodedata.normalize("NFKC", found[0]).lower()
        for letter in plain.translate(_ALIKE):
            if unicodedata.category(letter) != "Cf":
                letters.append(letter)
                places.append(found.span())
    text = _NUMERAL.sub(lambda found: str(unicodedata.numeric(found[0]))[0], "".join(letters))
    letters = list(text := _LONG_VOWEL.sub("ー", text))
    for found in _DRESSED.finditer(text):
        groups = re.search(r"[-+*/]", found[0])
        letters[found.start()], letters[found.end() - 1] = "[]" if groups else ("", "")
    places = [place for place, kept in zip(places, letters, strict=True) if kept]
    text = "".join(letters)
    idle = {place for found in _IDLE_SPACES.finditer(text) for place in range(*found.span())}
    kept = [place for place in range(len(text)) if place not in idle]
    return Spelt("".join(text[place] for place in kept), typed, [places[place] for place in kept])


def plain(cell: str) -> str:
    """Return a column's word in one spelling, with no spaces. A dash alone is a blank."""
    text = spell(cell).text.replace(" ", "")
    return text if text.strip("-ー_/") and text not in ("なし", "無し", "無", "特になし") else ""
