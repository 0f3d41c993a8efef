"""Reading a command's words, in any width, case or language, with a refusal that lists what would do."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple, TypeVar

from tansaku._dice import Dice
from tansaku._engine.candidates import Candidate as Candidate
from tansaku._engine.candidates import NamedId, Speller
from tansaku._engine.seats import Seat
from tansaku._wording import (
    Atom,
    Catalogue,
    Phrase,
    Refusal,
    Unreadable,
    Veiled,
    Voice,
    fold,
    printable,
)

T = TypeVar("T")

LARGEST_NUMBER = 9_999_999
LONGEST_NAME = 60
_MOST_WORDS_A_NAME = LONGEST_NAME // 2  # a letter and a space each
_NUMBER = re.compile(r"[+-]?\d{1,12}", re.ASCII)
_QUOTED = re.compile(r'(?:["＂].*?["＂]|[“”].*?”|「.*?」|『.*?』)(?=\s|$)')
_MORE_DICE = re.compile(r"[+-]|d(?![a-z])")
_MOST_ATTEMPTS = 24
_SHORT_LIST = 8  # choices, which are read at a glance and need no suggestion


class _Match(NamedTuple):
    """Records which candidate was read at which place in a line."""

    words_left: int
    names: Sequence[Atom]


def number_in(word: str) -> int | None:
    return int(fold(word)) if _NUMBER.fullmatch(fold(word)) else None


class Words:
    """Reads the words of one line from the left. `expected` gathers what could follow the last of them."""

    def __init__(self, text: str, seat: Seat, catalogue: Catalogue) -> None:
        self.seat = seat
        self.catalogue = catalogue
        self.usage: Atom = ""
        self.expected: list[Atom] = []
        self._speller = Speller(catalogue, seat.is_gm)
        self._text = text = printable(text)
        self._left = list(re.finditer(r"\S+", text))
        self._matches: list[_Match] = []
        self._ruled_out: Sequence[_Match] = ()
        self._taken: list[tuple[str, Candidate[Any], list[Candidate[Any]]]] = []  # as typed, and among which

    def copy(self) -> "Words":
        """Return a reader of the words that are left, for looking ahead without taking any."""
        other = Words(self.left(), self.seat, self.catalogue)
        other.usage = self.usage
        return other

    def read_all(self, read: Callable[["Words"], T]) -> T:
        """Return what `read` makes of all the words that are left.

        A word may have two meanings, as when a character is called Fate. If the line cannot be read
        with a word's first meaning, its others are tried.
        """
        attempts: deque[Sequence[_Match]] = deque([()])
        refusals: list[Refusal] = []
        while attempts and len(refusals) < _MOST_ATTEMPTS:
            words = self.copy()
            words._ruled_out = ruled_out = attempts.popleft()
            try:
                value = read(words)
                words.finish()
                if words._found_other_meanings():
                    self._taken += words._taken
                    return value
            except Refusal as refusal:
                refusals.append(refusal)
                if not words._found_other_meanings():
                    continue
                if not isinstance(refusal, Unreadable):
                    raise
                attempts += [(*ruled_out, match) for match in reversed(words._matches)]
            finally:
                if not ruled_out:
                    self.expected += words.expected
        raise refusals[0]

    def _found_other_meanings(self) -> bool:
        return {match.words_left for match in self._ruled_out} <= {m.words_left for m in self._matches}

    def __bool__(self) -> bool:
        return bool(self._left)

    def peek(self) -> str:
        return self._left[0][0] if self._left else ""

    def word(self, what: Atom) -> str:
        if not self._left:
            raise Unreadable("words.missing", what=what, usage=self.usage)
        return self._left.pop(0)[0]

    def left(self) -> str:
        """Return all that is left, exactly as typed."""
        return self._text[self._left[0].start() :].strip() if self._left else ""

    def rest(self) -> str:
        text, self._left = self.left(), []
        return text

    def text(self, what: Atom) -> str:
        """Take all that is left, which must be something."""
        if not self._left:
            raise Unreadable("words.missing", what=what, usage=self.usage)
        return self.rest()

    def name(self, what: Atom, length: int = 1) -> str:
        """Take a new name: several words in quotes, or else `length` words."""
        return self._short_enough(self._quoted() or " ".join(self.word(what) for _ in range(max(length, 1))))

    def dice_text(self, what: Atom) -> str:
        """Take the words that make up dice or a number, however they are spaced: `2d6+3` or `2d6 + 3`."""
        typed = self.word(what)
        while self._left and (fold(typed).endswith(("+", "-")) or _MORE_DICE.match(fold(self.peek()))):
            typed += f" {self.word(what)}"
        return typed

    def dice(self, what: Atom) -> Dice:
        return Dice.parse(self.dice_text(what))

    def new_or_known(self, what: Atom, choices: Iterable[Candidate[T]]) -> tuple[str, T | None]:
        """Take a name, in quotes or else up to the next number, and the choice that it names, if any."""
        choices = list(choices)
        if not self._left:
            self.expected += self.shown(choices)
        quoted = self._quoted()
        parts = [quoted or self.word(what)]
        while not quoted and self._left and number_in(self.peek()) is None:
            parts.append(self.word(what))
        name = self._short_enough(" ".join(parts))
        known = self._speller.index(choices).get(fold(name))
        return name, known[0] if known else None

    def maybe(self, choices: Iterable[Candidate[T]]) -> T | None:
        """Take the choice that the next words name, if any. A name may hold spaces; the longest wins."""
        choices = list(choices)
        if not self._left:
            self.expected += self.shown(choices)
            return None
        here = len(self._left)
        if self._ruled_out:
            choices = [choice for choice in choices if _Match(here, choice[1]) not in self._ruled_out]
        known = self._speller.index(choices)
        for length in range(min(here, _MOST_WORDS_A_NAME), 0, -1):
            typed = fold("".join(found[0] for found in self._left[:length]))
            if typed not in known and _QUOTED.fullmatch(typed):
                typed = typed[1:-1]
            if typed in known:
                del self._left[:length]
                value, names = known[typed]
                self._matches.append(_Match(here, names))
                self._taken.append((typed, known[typed], choices))
                return value
        return None

    def pick(self, what: Atom, choices: Iterable[Candidate[T]]) -> T:
        choices = list(choices)
        if (value := self.maybe(choices)) is not None:
            return value
        known = self.shown(choices)
        if not known:
            raise Refusal("words.none_to_pick", what=what)
        if not self._left:
            raise Unreadable("words.pick_one", what=what, known=known, usage=self.usage)
        if len(known) > _SHORT_LIST and (meant := self._closest(choices)):
            close = next(name for one, name in zip(choices, known, strict=True) if one is meant)
            raise Unreadable("words.did_you_mean", word=self.peek(), what=what, close=close, known=known)
        raise Unreadable("words.not_one_of", word=self.peek(), what=what, known=known)

    def _closest(self, choices: list[Candidate[T]]) -> Candidate[T] | None:
        """Return the choice with the shortest name that holds the next word, or else one spelt like it."""
        typed, known = fold(self.peek()), self._speller.index(choices)
        close = sorted((name for name in known if len(typed) > 1 and typed in name), key=len)
        close = close or get_close_matches(typed, known, 1, 0.75)
        return known[close[0]] if close else None

    def pick_if_any(self, what: Atom, choices: Iterable[Candidate[T]]) -> T | None:
        """Take one of the choices, or return None if no words are left."""
        return self.pick(what, choices) if self._left else self.maybe(choices)

    def several(self, what: Atom, choices: Iterable[Candidate[T]]) -> list[T]:
        """Take one or more of the choices, and return each once."""
        choices = list(choices)
        picked = [self.pick(what, choices)]
        while (another := self.maybe(choices)) is not None:
            if another not in picked:
                picked.append(another)
        return picked

    def terms(self, section: str, among: Iterable[T] | None = None) -> list[Candidate[T]]:
        """Return choices from a section of the catalogue, each known by its id and its names."""
        ids: Iterable[T] = self.catalogue.section(section) if among is None else among  # type: ignore[assignment]
        return [(term, [Phrase(f"{section}.{term}")]) for term in ids]

    def keyword(self, *among: str) -> str | None:
        """Take one of the catalogue's small fixed words, such as `add`, if it comes next."""
        return self.maybe(self.terms("keyword", among))

    def one_of(self, *among: str) -> str:
        return self.pick(Phrase("what.word"), self.terms("keyword", among))

    def maybe_number(self, what: Atom, least: int = 0, most: int = LARGEST_NUMBER) -> int | None:
        return None if number_in(self.peek()) is None else self.number(what, least, most)

    def number(self, what: Atom, least: int = 0, most: int = LARGEST_NUMBER) -> int:
        word = self.word(what)
        value = number_in(word)
        if value is None or not least <= value <= most:
            raise Unreadable("words.not_a_number", word=word, what=what, least=least, most=most)
        return value

    def finish(self) -> None:
        if self._left:
            raise Unreadable("words.extra", words=self.rest(), usage=self.usage)

    def spellings(self, names: Sequence[Atom]) -> Iterable[str]:
        return self._speller.spellings(names)

    def shown(self, choices: Sequence[Candidate[T]]) -> list[Atom]:
        """Return the word to show for each choice, in a list of what may be typed."""
        return [*self._speller.shown(choices)]

    def name_for(self, word: Atom) -> Atom:
        """Return the word to show for an id that has been read as a choice. Any other stays as it is."""
        english = Voice(self.catalogue, "en", self.seat.is_gm)(word)
        for typed, choice, choices in self._taken:
            if typed == fold(english) and isinstance(word, str | Veiled):
                shown = next(
                    name for one, name in zip(choices, self.shown(choices), strict=True) if one is choice
                )
                return NamedId(Voice(self.catalogue, "ja", self.seat.is_gm)(shown), english)
        return word

    def _quoted(self) -> str | None:
        """Take a name in quotes, if one comes next. Quotes around a single word are part of it."""
        found = _QUOTED.match(self.left())
        if not found or len(parts := found[0][1:-1].split()) < 2:
            return None
        del self._left[: len(found[0].split())]
        return " ".join(parts)

    def _short_enough(self, name: str) -> str:
        if len(name) > LONGEST_NAME:
            raise Unreadable("words.name_too_long", most=LONGEST_NAME)
        return name


def character_choices(names: Sequence[str], among: Sequence[str] | None = None) -> list[Candidate[str]]:
    """Return characters by name, or as p1, p2, ... for those who would rather not switch their IME on."""
    return [(name, [name, f"p{n}"]) for n, name in enumerate(names, 1) if among is None or name in among]
