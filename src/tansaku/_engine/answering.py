"""Answering the pending prompt: `choose OPTION [NAME] [EXTRA]... [AMOUNT N]...`, and the open answers."""

from collections.abc import Iterator, Sequence
from typing import Protocol, Self

from tansaku._dice import read_faces
from tansaku._engine.moves import Move
from tansaku._engine.prompts import ANYONE, Answer, Option, Prompt, answerable_by
from tansaku._engine.seats import Seat
from tansaku._engine.words import Candidate, Words, character_choices
from tansaku._wording import Atom, Forbidden, Refusal, Unreadable, Value, phrase


class _Asking(Protocol):
    """Describes the part of a Situation that an answer is read against."""

    @property
    def prompt(self) -> Prompt | None: ...
    @property
    def characters(self) -> list[str]: ...
    @property
    def seat(self) -> Seat: ...
    def reader(self, text: str) -> Words: ...


class Choose(Move):
    """Answers the pending prompt. With no `who` it is the seat's own answer, or that of all who are asked."""

    option: str
    who: str = ANYONE
    extras: tuple[str, ...] = ()
    faces: tuple[int, ...] = ()
    amounts: tuple[tuple[str, str], ...] = ()

    @classmethod
    def read(cls, words: Words, now: _Asking) -> Self:
        prompt = _require_answerable(now.prompt, words.seat)
        choices = _all_option_choices(prompt)
        if prompt.dice:
            option = words.maybe(choices)
            return cls(option) if option else cls("faces", faces=_read_faces(words.rest(), *prompt.dice))
        option = words.pick(phrase("what.option"), choices)
        # Where targets follow, the name of one who is not asked is the first of those.
        who = (
            words.maybe(character_choices(now.characters, prompt.answerers if prompt.aimed else None))
            or ANYONE
        )
        addable = [extra for one in _answerers(prompt, who, words.seat) for extra in prompt.extras_for(one)]
        extras: list[str] = []
        by_place = character_choices(now.characters, [one.id for one in addable]) if prompt.aimed else []
        while extra := words.maybe([*option_choices(addable), *by_place]):
            extras.append(extra)
        amounts = {}
        while amount := words.maybe(option_choices(prompt.amounts)):
            amounts[amount] = words.dice_text(phrase("what.amount"))
        if prompt.aimed and words and not amounts:  # refused as a target, with those that it could be
            words.pick(phrase("what.target"), option_choices(addable))
        return cls(option, who, tuple(dict.fromkeys(extras)), amounts=tuple(amounts.items()))

    def answers(self, prompt: Prompt | None, seat: Seat) -> dict[str, Answer]:
        """Check the answer against the prompt, and return it under the name of each one that it is for."""
        prompt = _require_answerable(prompt, seat)
        answer = Answer(self.option, self.extras, self.faces, self.amounts)
        answerers = [ANYONE] if prompt.dice else _answerers(prompt, self.who, seat)
        for who in answerers:
            _require_accepted(prompt, who, answer)
        return dict.fromkeys(answerers, answer)

    def arguments(self, now: _Asking) -> list[Atom]:
        assert now.prompt
        option = _word_for(self.option, _all_option_choices(now.prompt), now)
        addable = option_choices(now.prompt.extras_for(self.who))
        extras = [_word_for(extra, addable, now) for extra in self.extras]
        named = [self.who] if self.who in now.characters else []  # a monster is answered for without its name
        return [option, *named, *extras] if self.who else [option]

    def label(self, now: _Asking) -> Atom:
        assert now.prompt
        who = self.who or now.seat.character
        parts = [option.label for option in now.prompt.options_for(who) if option.id == self.option]
        parts += [extra.label for extra in now.prompt.extras_for(who) if extra.id in self.extras]
        return (
            phrase(
                "prompt.answer_of",
                name=_titled(now.prompt, self.who) if self.who not in now.characters else self.who,
                parts=parts,
            )
            if self.who
            else phrase("prompt.answer", parts=parts)
        )


def open_answers(prompt: Prompt, seat: Seat) -> list[Choose]:
    """List the answers that a seat may give, each alone and with each extra. The default comes first."""
    answers = list(_each_answer(prompt, seat))
    default = Choose(prompt.default or "")
    return [default, *(answer for answer in answers if answer != default)] if prompt.default else answers


def _each_answer(prompt: Prompt, seat: Seat) -> Iterator[Choose]:
    if seat.character:
        answerers = [seat.character]
    elif prompt.each or prompt.personal or prompt.extras:
        answerers = prompt.answerers
    else:
        answerers = [ANYONE]
    for who in answerers:
        for option in prompt.options_for(who):
            if not option.blocked and who not in option.not_for:
                yield Choose(option.id, ANYONE if seat.character else who)
                yield from (Choose(option.id, who, extras) for extras in _usual_extras(prompt, option, who))


def _usual_extras(prompt: Prompt, option: Option, who: str) -> Sequence[tuple[str, ...]]:
    if prompt.aimed:
        return option.takes if len(option.takes) > 1 else ()
    return [(extra.id,) for extra in prompt.extras_for(who)]


def option_choices(offered: Sequence[Option]) -> list[Candidate[str]]:
    return [(option.id, [option.id, option.label]) for option in offered]


def _all_option_choices(prompt: Prompt) -> list[Candidate[str]]:
    offered = [option for who in prompt.answerers or [ANYONE] for option in prompt.options_for(who)]
    return option_choices(list({option.id: option for option in offered}.values()))


def _word_for(option: str, choices: list[Candidate[str]], now: _Asking) -> Atom:
    """Return an option's label where typing it picks that option in either language, and else its id."""
    label = next(names[1] for value, names in choices if value == option)
    spellings = list(now.reader("").spellings([label]))
    typable = spellings and all(now.reader(text).maybe(choices) == option for text in spellings)
    return label if typable and not option.isdecimal() else option


def _require_answerable(prompt: Prompt | None, seat: Seat) -> Prompt:
    if not prompt:
        raise Refusal("prompt.none")
    if not answerable_by(prompt, seat):
        raise NotAsked(seat.character, "prompt.not_for_you")
    return prompt


class NotAsked(Forbidden):
    """Raised for an answer from someone whom the prompt does not wait for, or no longer waits for."""

    def __init__(self, who: str, key: str, /, **args: Value) -> None:
        super().__init__(key, **args)
        self.who = who


def _answerers(prompt: Prompt, named: str, seat: Seat) -> list[str]:
    if named:
        seat.require_playing(named)
        if named not in prompt.answerers:
            raise NotAsked(
                named, "prompt.not_asked", name=named, asked=[_titled(prompt, who) for who in prompt.who]
            )
        return [named]
    if seat.character in prompt.answerers:
        return [seat.character]
    if prompt.each and seat.character:
        raise NotAsked(seat.character, "prompt.not_for_you")
    return prompt.who if prompt.each else [ANYONE]


def _titled(prompt: Prompt, who: str) -> Atom:
    """Return how the prompt heads someone's options. A monster's id is no name for it."""
    return prompt.titles.get(who, who)


def _require_accepted(prompt: Prompt, who: str, answer: Answer) -> None:
    if prompt.accepts(who, answer):
        return
    offered = prompt.options_for(who)
    for option in offered:
        if option.id == answer.option and option.blocked:
            raise Refusal(option.blocked.key, **option.blocked.args)
    known = [option.label for option in offered] + [extra.label for extra in prompt.extras_for(who)]
    raise Refusal("prompt.not_open_to", name=who or _titled(prompt, prompt.who[0]), known=known)


def _read_faces(text: str, count: int, sides: int) -> tuple[int, ...]:
    faces = read_faces(text) or []
    if len(faces) != count or not all(1 <= face <= sides for face in faces):
        raise Unreadable("faces.wrong", count=count, sides=sides, example=" ".join(["1"] * min(count, 8)))
    return tuple(faces)
