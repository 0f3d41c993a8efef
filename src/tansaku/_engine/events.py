"""What has happened at a table: events, each with its rule, its origin and its audience."""

from typing import Literal, cast

from msgspec import Struct
from msgspec.structs import replace

from tansaku._engine.seats import EVERYONE, Audience
from tansaku._wording import Atom, Phrase, Voice, phrase

Origin = Literal["sheet", "base", "ruling", "supplement", "gm", "brought"]
EventKind = Literal["play", "chat", "undo", "redo"]
DiceSource = Literal["rolled", "rigged", "typed"]


class Mark(Struct, frozen=True, array_like=True):
    """Holds the rule behind a result, and where that rule comes from."""

    rule: str
    origin: Origin

    @staticmethod
    def parse(text: str) -> "Mark":
        """Read a catalogue's `T9 sheet`, or `gm` for what no rule decided."""
        rule, _, origin = text.rpartition(" ")
        return Mark(rule, cast(Origin, origin))

    @property
    def phrase(self) -> Phrase:
        origin = Phrase(f"origin.{self.origin}")
        return phrase("mark.both", rule=self.rule, origin=origin) if self.rule else origin


class Roll(Struct, omit_defaults=True):
    """Holds one throw of dice. A rule fills in the verdict, or corrects `total`, before it is shown."""

    id: str
    label: Atom
    formula: str
    faces: list[int]
    total: int
    sides: int = 6
    tail: str = ""  # what follows the dice in the sum: "+3", "/2"
    kept: int | None = None  # the dice's worth, where that is not their sum
    who: Atom | None = None
    name: Atom | None = None
    note: Atom | None = None
    target: int | None = None
    success: bool | None = None
    critical: bool = False
    fumble: bool = False
    source: DiceSource = "rolled"
    secret_dice: bool = False  # players see the total, but not the dice or what is added to them
    secret_target: bool = False  # players see the verdict alone

    def as_read(self, voice: Voice) -> "Roll":
        """Return the roll without what this reader may not know."""
        if voice.gm or not (self.secret_dice or self.secret_target):
            return self
        roll = replace(self, target=None) if self.secret_target else self
        return replace(roll, formula="?", faces=[], tail="", kept=self.total) if self.secret_dice else roll

    def then(self, operation: str, total: int) -> None:
        """Extend the sum, as in 1D6/2."""
        self.formula += operation
        self.tail += operation
        self.total = total

    @property
    def verdict(self) -> str | None:
        if self.critical or self.fumble:
            return "critical" if self.critical else "fumble"
        return None if self.success is None else "success" if self.success else "failure"

    @property
    def title(self) -> Atom:
        title = (
            self.label if self.note is None else phrase("dice_line.noted", roll=self.label, note=self.note)
        )
        return title if self.name is None else phrase("dice_line.by", name=self.name, roll=title)

    def words(self, voice: Voice) -> str:
        """Return the roll in the form of a BCDice line, which is what a table is used to reading."""
        parts = [f"({self.formula}{'' if self.target is None else f'>={self.target}'})"]
        worth = sum(self.faces) if self.kept is None else self.kept
        if len(self.faces) > 1 or self.tail or worth != self.total:
            parts.append(f"{worth}[{','.join(map(str, self.faces))}]{self.tail}")
        parts.append(str(self.total))
        if self.verdict:
            parts.append(voice(Phrase(f"dice_line.{self.verdict}")))
        rigged = voice(phrase("dice_line.rigged")) if self.source == "rigged" else ""
        return f"{voice(self.title)} {' ＞ '.join(parts)}{rigged}"


class Event(Struct, frozen=True, omit_defaults=True):
    """Holds one entry of the log: a phrase or a roll."""

    what: Phrase | None = None
    roll: Roll | None = None
    mark: Mark | None = None
    audience: Audience = EVERYONE
    kind: EventKind = "play"
    at: int | None = None  # when it was logged, in seconds since 1970; older saves lack it
    is_call: bool = False  # it calls once more for those whom the table waits for
    is_headline: bool = False  # it says what its line did, so undo names the line by it

    def words(self, voice: Voice) -> str:
        return self.roll.as_read(voice).words(voice) if self.roll else voice(self.what or "")
