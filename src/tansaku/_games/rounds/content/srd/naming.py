"""Finding a class, a race, a feature or a piece of equipment by what people write for it."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import accumulate
from typing import Protocol

from tansaku._wording import Name, spellings

_VOICED = {"ヴァ": "バ", "ヴィ": "ビ", "ヴェ": "ベ", "ヴォ": "ボ", "ヴ": "ブ"}
_SMALL = str.maketrans("ァィゥェォ", "アイウエオ", "'’")
_UNSTRESSED = str.maketrans("ァィゥェォッャュョ", "アイウエオツヤユヨ", "・ー\u3099\u309a")
_BRITISH = {"armour": "armor", "defence": "defense", "favoured": "favored", "vigour": "vigor"}
_VARIANT = re.compile("|".join((*_VOICED, *_BRITISH)))
_WORD = re.compile(r"[a-z]+|[ァ-ヺー]+|[ぁ-ゖ]+|[一-龥々]+|\w")
_KATAKANA = re.compile(r"[ァ-ヺー]+")
_SURE_KATAKANA = 5  # letters, from which a name is never part of another word by chance


class Named(Protocol):
    @property
    def name(self) -> Name: ...
    @property
    def also(self) -> tuple[str, ...]: ...


def _words(text: str) -> list[str]:
    """Return the runs of one script in a text, each in the one spelling that its variants share."""
    text = unicodedata.normalize("NFKC", text).casefold().replace("_", " ")
    return _WORD.findall(_VARIANT.sub(lambda found: (_VOICED | _BRITISH)[found[0]], text).translate(_SMALL))


def bare(text: str) -> str:
    """Return the form in which two spellings of a name compare equal."""
    return "".join(_words(text))


def loose(text: str) -> str:
    """Return the form in which two spellings of a spell compare equal, as ファイアー and ファイヤ do."""
    return bare(text).replace("ー", "").replace("フアイヤ", "フアイア") or text


def in_kana_order(text: str) -> tuple[str, str]:
    """Return a key that sorts as a Japanese dictionary does, where voicing and length only break ties."""
    plain = unicodedata.normalize("NFD", text).translate(_UNSTRESSED)
    return plain, text


def index_of(entries: Mapping[str, Named]) -> dict[str, str]:
    """Return the ids by each bare spelling. An id outranks a name, and a name outranks a variant."""
    index = {bare(name): key for key, entry in entries.items() for name in entry.also}
    index |= {bare(name): key for key, entry in entries.items() for name in spellings(entry.name)}
    return index | {bare(key): key for key in entries}


def found_in(name: Name, index: Mapping[str, str], alone: Iterable[str] = ()) -> str | None:
    """Return the id of the longest spelling that a name holds, as "Longsword +1" holds a longsword.

    An English spelling must be whole words. A short Japanese one must end a word, since a compound is named
    for its last part, and one of those in `alone` must be the whole word.
    """
    whole = set(map(bare, alone))
    matches = []
    for spelling in spellings(name):
        words = _words(spelling)
        text, edges = "".join(words), {0, *accumulate(map(len, words))}
        for known, key in index.items():
            for start in (at for at in range(len(text)) if text.startswith(known, at)):
                end = start + len(known)
                if known.isascii():
                    fits = start in edges and (end in edges or (text[end] == "s" and end + 1 in edges))
                else:
                    is_sure = len(known) >= (_SURE_KATAKANA if _KATAKANA.fullmatch(known) else 2)
                    fits = (is_sure or end in edges) and (start in edges or known not in whole)
                if fits:
                    matches.append((len(known), start, key))
    return max(matches)[2] if matches else None
