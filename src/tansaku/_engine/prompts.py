"""Questions that a rule puts to one player or several."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from tansaku._engine.seats import EVERYONE, Audience, Seat
from tansaku._wording import Atom, Phrase, phrase

ANYONE = ""  # the key of an answer that names nobody


class Option(Struct, frozen=True, omit_defaults=True):
    """Describes one answer to a prompt, as it is when nobody is named and nothing is added."""

    id: str
    label: Atom
    detail: Atom | None = None
    chance: float | None = None
    blocked: Phrase | None = None  # why it cannot be chosen yet
    not_for: tuple[str, ...] = ()  # characters who cannot be the one to do it
    by_actor: dict[str, "Option"] = {}  # the option as it is when that character does it
    with_extras: dict[str, float] = {}  # the chance, by the extras' ids in their order, parted by spaces
    takes: tuple[tuple[str, ...], ...] = ()  # the usual sets of extras, where they are its targets
    takes_amounts: bool = False


class Answer(Struct, frozen=True, omit_defaults=True):
    option: str
    extras: tuple[str, ...] = ()
    faces: tuple[int, ...] = ()
    amounts: tuple[tuple[str, str], ...] = ()  # each one's id, and what was typed for it


class Prompt(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """Describes a question to `who`: to `each` of them, or to all together, when one answer settles it.

    Someone with `personal` options who is not in `who` may stand in for the one asked.
    """

    id: str
    text: Atom
    who: list[str]
    options: list[Option] = []
    personal: dict[str, list[Option]] = {}
    extras: dict[str, list[Option]] = {}  # what each may add to an answer
    aimed: bool = False  # the extras are targets
    amounts: list[Option] = []  # figures that an answer may give, each as dice or a number
    titles: dict[str, Atom] = {}  # how to head each one's options, if not by name alone
    each: bool = False
    default: str | None = None  # the option that Enter takes
    notes: list[Atom] = []
    facts: dict[str, int | str] = {}  # for the built-in player
    dice: tuple[int, int] | None = None  # count and sides, where faces are asked for
    audience: Audience = EVERYONE
    secret_chances: bool = False  # only the GM is shown them

    @property
    def answerers(self) -> list[str]:
        """Return everyone who may answer: those asked, then any stand-ins."""
        return self.who if self.each else list(dict.fromkeys([*self.who, *self.personal]))

    def options_for(self, who: str) -> list[Option]:
        return self.personal.get(who or next(iter(self.who), ANYONE), self.options)

    def extras_for(self, who: str) -> list[Option]:
        return self.extras.get(who or next(iter(self.who), ANYONE), [])

    def open_options(self) -> list[Option]:
        """Return every option of those asked, once."""
        offered = [option for who in self.who or [ANYONE] for option in self.options_for(who)]
        return list({option.id: option for option in offered}.values())

    def done_by(self, who: str) -> "Prompt":
        """Return the prompt with each option as it is when that character does it."""
        if not any(
            option.by_actor for offered in (self.options, *self.personal.values()) for option in offered
        ):
            return self
        return self._with_each_option(lambda option: option.by_actor.get(who, option))

    def without_chances(self) -> "Prompt":
        def bare(option: Option) -> Option:
            by_actor = {who: bare(own) for who, own in option.by_actor.items()}
            return replace(option, chance=None, by_actor=by_actor, with_extras={})

        return self._with_each_option(bare)

    def _with_each_option(self, change: Callable[[Option], Option]) -> "Prompt":
        personal = {who: list(map(change, offered)) for who, offered in self.personal.items()}
        return replace(self, options=list(map(change, self.options)), personal=personal)

    def accepts(self, who: str, answer: Answer) -> bool:
        if who not in self.who and (self.each or not (who == ANYONE or who in self.personal)):
            return False
        if answer.faces:
            count, sides = self.dice or (0, 0)
            return len(answer.faces) == count and all(1 <= face <= sides for face in answer.faces)
        if answer.amounts and not {amount.id for amount in self.amounts}.issuperset(dict(answer.amounts)):
            return False
        if answer.extras and not {extra.id for extra in self.extras_for(who)}.issuperset(answer.extras):
            return False
        return any(option.id == answer.option and not option.blocked for option in self.options_for(who))


def options(prompt_id: str, *ids: str) -> list[Option]:
    """Return options whose labels stand in the catalogue's section `PROMPT_option`."""
    return [Option(option, Phrase(f"{prompt_id}_option.{option}")) for option in ids]


def numbered(prompt: Prompt) -> dict[str, Option]:
    """Return the options by the number that picks each.

    Options that are numbers, as for Fate, keep their own.
    """
    offered = prompt.open_options()
    if all(option.id.isdecimal() for option in offered):
        return {option.id: option for option in offered}
    return {} if prompt.dice else {str(number): option for number, option in enumerate(offered, 1)}


def numbers_of(prompt: Prompt) -> dict[str, str]:
    """Return the number that picks each option, by the option's id."""
    return {option.id: number for number, option in numbered(prompt).items()}


def listed(prompt: Prompt) -> list[Atom]:
    """Return the options as the screen shows them."""
    numbers = numbers_of(prompt)
    return [
        phrase("prompt.option", number=numbers[one.id], label=one.label) if one.id in numbers else one.label
        for one in prompt.open_options()
    ]


def answerable_by(prompt: Prompt, seat: Seat) -> bool:
    return seat.sees(prompt.audience) and (seat.leads or seat.character in prompt.answerers)
