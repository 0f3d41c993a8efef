"""Turning phrases into words for one reader."""

import locale
import os
from dataclasses import dataclass
from functools import cache, cached_property
from string import Formatter
from typing import Literal, cast

from tansaku._wording.catalogue import Catalogue
from tansaku._wording.letters import letter_for, number_for
from tansaku._wording.phrases import Atom, Phrase, Text, Value, Veiled
from tansaku._wording.refusals import Refusal

Language = Literal["ja", "en"]
LANGUAGES: tuple[Language, ...] = ("ja", "en")


def preferred_language() -> Language:
    """Return TANSAKU_LANG, else the locale's language. With no locale at all, Japanese."""
    settings = map(os.environ.get, ("TANSAKU_LANG", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, settings), None) or locale.getlocale()[0] or "C"
    language = name.lower().partition(".")[0]
    return "ja" if language.startswith("ja") or language in ("c", "posix") else "en"


@dataclass(frozen=True)
class Voice:
    """Says any value in one language, as the GM or as the players know it."""

    catalogue: Catalogue
    language: Language
    gm: bool = False

    @cached_property
    def for_players(self) -> "Voice":
        """Return the players' voice. What hides nothing can be worded with it once, for the GM too."""
        return Voice(self.catalogue, self.language)

    def __call__(self, value: Value) -> str:
        if isinstance(value, str):
            return value
        if isinstance(value, Phrase):
            entry = self.catalogue.entries[value.key]
            said, rest = _parts(entry.ja if self.language == "ja" else entry.en)
            for name, style, after in rest:
                said += (self._styled(value.args[name], style) if style else self(value.args[name])) + after
            return said
        if isinstance(value, Text):
            return value.ja if self.language == "ja" else value.en
        if isinstance(value, int):
            return str(value)
        if isinstance(value, Veiled):
            return self(value.gm if self.gm else value.players)
        return ("、" if self.language == "ja" else ", ").join(map(self, value))

    def term(
        self, section: str, name: str, otherwise: str | None = None, args: dict[str, Value] | None = None
    ) -> str:
        """Say a section's entry for an id. If there is none, return `otherwise`, or else the id."""
        if (key := f"{section}.{name}") in self.catalogue.entries:
            return self(Phrase(key, args or {}))
        return name if otherwise is None else otherwise

    def explain(self, refusal: Refusal) -> None:
        """Give a refusal its message, and remove from it any name that this reader may not know."""
        refusal.reason = cast(Phrase, self._unveiled(refusal.reason))
        refusal.message = self(refusal.reason)
        refusal.args = (refusal.message,)

    def _styled(self, value: Value, style: str) -> str:
        """Format a value: {n:+} with its sign, {n:,} in thousands, {n:area|areas} with its noun.

        The other styles put an id into words, also where a save holds it: {id:letter} is A for e1 and
        {id:number} 1, {line:command} is the Japanese word for a line's command, {setting:switch} the names
        for KEY=VALUE, and {id:@roll} the entry for that id in the section `roll`, or in the first
        of several sections that has one.
        """
        if isinstance(value, int) and not style.startswith("@"):
            one, plural, many = style.partition("|")
            return f"{value} {one if value == 1 else many}" if plural else format(value, style)
        if isinstance(value, list | tuple):
            return self([self._styled(part, style) for part in value])
        if not isinstance(value, str):
            return self(value)
        match style:
            case "letter":
                return letter_for(value)
            case "number":
                return str(number_for(value))
            case "command":
                return self.catalogue.command_word(value.partition(" ")[0])
            case "switch":
                key, _, chosen = value.partition("=")
                named = self.term(f"switch_value.{key}", chosen) + self.term("switch_unit", key, otherwise="")
                return f"{self.term('switch_name', key)}＝{named}"
            case _ if style.startswith("@"):
                names = (self.term(section, value, otherwise="") for section in style.split("@")[1:])
                return next(filter(None, names), value.rpartition(".")[2])
            case _:
                return format(value, style)

    def _unveiled(self, value: Value) -> Value:
        if isinstance(value, Veiled):
            return self._unveiled(value.gm if self.gm else value.players)
        if isinstance(value, Phrase):
            return Phrase(value.key, {name: self._unveiled(arg) for name, arg in value.args.items()})
        if isinstance(value, str | int | Text):
            return value
        return [cast(Atom, self._unveiled(part)) for part in value]


@cache
def _parts(template: str) -> tuple[str, list[tuple[str, str, str]]]:
    """Return a template's opening text, and each placeholder's name and style with the text after it."""
    texts, fields = [""], []
    for text, name, style, _ in Formatter().parse(template):
        texts[-1] += text
        if name is not None:
            fields.append((name, style or ""))
            texts.append("")
    return texts[0], [(*field, after) for field, after in zip(fields, texts[1:], strict=True)]
