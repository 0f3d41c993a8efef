"""What a game hands to the engine: its state, moves, built-in player and views."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, NamedTuple, cast

from tansaku._engine.answering import Choose
from tansaku._engine.display import Block
from tansaku._engine.estimates import Estimator
from tansaku._engine.memo import Memo
from tansaku._engine.moves import Move
from tansaku._engine.play import C, Play, S
from tansaku._engine.prompts import Prompt
from tansaku._engine.seats import Seat
from tansaku._engine.switches import Switches
from tansaku._engine.upgrades import Upgrade
from tansaku._engine.words import Words
from tansaku._wording import Atom, Catalogue, Name, Phrase, Text, Voice


def _first_option(_state: object, _content: object, prompt: Prompt, who: str) -> Choose:
    return Choose(next(option.id for option in prompt.options_for(who) if not option.blocked), who)


@dataclass(frozen=True)
class Autopilot(Generic[S, C]):
    """Describes the built-in player. It returns moves, which are checked as anyone else's are."""

    move: Callable[[S, C], Move | None]  # None when there is nothing left to play
    answer: Callable[[S, C, Prompt, str], Choose] = _first_option
    # How long `auto SPAN` plays: for as long as that function's value stays the same. A bare `auto`
    # plays the span `turn`, or else one move. None means that there is no such span now.
    spans: Mapping[str, Callable[[S], object]] = field(default_factory=dict)
    label: Callable[[S], Atom] = lambda _: Phrase("command.auto")  # of `auto`, where it is listed
    # Whether a standing order leaves this answer to it.
    is_trusted: Callable[[S, Prompt, str], bool] = lambda *_: False
    # Whether it plays this creature even where the GM moves the enemies, or where it was not handed over.
    takes_over: Callable[[S, str], bool] = lambda *_: False
    # The enemies that the players know of. With no GM, `auto` stops when there is a new one.
    foes_known: Callable[[S], frozenset[str]] = lambda _: frozenset()


class Odds(NamedTuple):
    """Holds an exact chance. `id` says what of, as `intrusion`; it need not be unique."""

    id: str
    label: Atom
    chance: float


@dataclass(frozen=True, kw_only=True, eq=False)
class RuleSet(Generic[S, C]):
    """Describes a game to the engine. Each view is built for one seat, from what that seat may know."""

    id: str
    wording: Path  # a folder of TOML files
    state_type: type[S]
    moves: Sequence[type[Move]]
    legal_moves: Callable[[S, C, Seat], Iterable[Move]]  # while no prompt waits; the obvious one first
    autopilot: Autopilot[S, C]
    characters: Callable[[S], list[str]]
    actor: Callable[[S], str | None]  # whose turn it is
    view: Callable[[S, C, Seat, Voice], Mapping[str, object]]  # the `state` of the JSON
    panel: Callable[[S, C, Seat], list[Block]]  # what is always in view
    switches: Switches = field(default_factory=Switches)
    presets: Mapping[str, Sequence[str]] = field(default_factory=lambda: {"standard": []})
    dice_system: str = "DiceBot"
    content_type: Any = None
    built_in_content: Callable[[], C] = lambda: cast(C, None)
    # The rolls that content adds to the catalogue's: their ids, or their names by id.
    roll_ids: Callable[[C], Sequence[str] | Mapping[str, Name]] = lambda _: ()
    sheet_values: Callable[[S, C, str], dict[str, str]] = lambda *_: {}  # for {感知}, by catalogue key
    # For the game's own pages. It is given the seat's legal moves.
    board: "Callable[[Situation[S, C], Sequence[Move], Voice], dict[str, Any]] | None" = None
    # What is too large for the panel, and is shown when it changes.
    picture: Callable[[S, Seat], list[Block]] = lambda *_: []
    # Those that bear on the seat's next choice. It must not roll, ask or change the state.
    odds: Callable[[Play[S, C], Seat, Prompt | None], list[Odds]] = lambda *_: []
    # A seat whose `view` and `odds` are the same as this one's, so that they are built only once.
    viewpoint: Callable[[S, Seat], Seat] = lambda _, seat: seat
    estimator: Estimator[S, C] | None = None  # for choices that only simulation can weigh
    # For a state that mirrors a ledger. The first is told whether the move only looks.
    before_move: Callable[[Play[S, C], bool], None] | None = None
    after_move: Callable[[Play[S, C]], None] | None = None
    upgrades: Callable[[], Mapping[int, Upgrade]] = dict  # by the save format that each leads to

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(self.wording)

    def roll_names(self, content: C) -> dict[str, Atom]:
        """Return the name of each roll that can be rigged, by its id."""
        added = self.roll_ids(content)
        names: dict[str, Atom] = {roll: Phrase(f"roll.{roll}") for roll in self.catalogue.section("roll")}
        for roll in added:
            names.setdefault(roll, added[roll] if isinstance(added, Mapping) else roll)
        return names

    def roll_word(self, roll_id: str, content: C) -> Text:
        """Return the word that rigs a roll: its name in Japanese, and its id in English."""
        name = self.roll_names(content).get(roll_id, roll_id)
        return Text(Voice(self.catalogue, "ja")(name), roll_id)


@dataclass(frozen=True)
class Situation(Generic[S, C]):
    """Holds the table as it stands, for reading a seat's words into a move or describing one."""

    game: RuleSet[S, C]
    state: S
    content: C
    seat: Seat
    prompt: Prompt | None = None
    once: Memo = field(default_factory=Memo, compare=False)  # shared by all the seats at this position

    @property
    def characters(self) -> list[str]:
        return self.game.characters(self.state)

    def reader(self, text: str) -> Words:
        return Words(text, self.seat, self.game.catalogue)

    def words_of(self, move: Move) -> list[Atom]:
        """Return the words that this seat would type for a listed move."""
        return [move.command(), *move.arguments(self)]


AnySituation = Situation[Any, Any]
