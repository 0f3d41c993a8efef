"""The one object by which a game registers: its rule set, and all that lies round a table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple

from tansaku._engine.bars import BarChange
from tansaku._engine.candidates import Candidate
from tansaku._engine.codec import decode
from tansaku._engine.moves import Move
from tansaku._engine.play import C, Play, S, State
from tansaku._engine.rule_set import RuleSet
from tansaku._engine.seats import Seat
from tansaku._engine.words import Words
from tansaku._formats.files.text_files import Source
from tansaku._wording import Language, Phrase, Refusal, Voice

if TYPE_CHECKING:  # these are imported only when they are used
    from tansaku._formats.game_formats import Formats
    from tansaku._studies.studies import Study

Rule = Callable[[Play[Any, Any]], None]


@dataclass(frozen=True)
class Setup:
    """Holds what a new table's first state is made from."""

    switches: Any
    content: Any
    language: Language  # for names that the game chooses
    seed: str
    options: Mapping[str, Any]  # those of the game's own that were given
    party: Sequence[Source]


class Start(NamedTuple):
    """Holds a new table's state, and the rule that opens play. That rule must not roll or ask."""

    state: State
    opening: Rule = lambda _: None
    warnings: Sequence[Phrase] = ()
    picture: bytes | None = None  # kept apart from the state, and shown through `Game.seen_picture`


@dataclass(frozen=True)
class GameOption:
    """Describes an option of a game's new tables: a flag, a field of the lobby and a keyword of `new_table`.

    Its help is the catalogue's `option.NAME`. The game's `start` checks its value.
    """

    name: str
    kind: Literal["number", "text", "names", "file"] = "number"
    most: int | None = None  # for the lobby's form, as is `least`
    least: int | None = None
    simulated: bool = False  # whether `simulate` and `odds` take it too
    words: tuple[str, ...] = ()  # that may be given in place of a file
    preview: Callable[[Source, Voice], Mapping[str, object]] | None = None  # of a file, for the lobby
    listed: Callable[[Any], object] | None = None  # its value in a state, for the lobby's list of tables
    chooses_party: bool = False  # whether the lobby's simulations take it, to test the party that it gives


@dataclass(frozen=True)
class Ledger(Generic[S]):
    """Describes the records that several tables of a game share. Users know a ledger's name as a guild's."""

    name_in: Callable[[S], str | None]
    with_name: Callable[[S, str | None], S]  # with None, it goes on by itself
    checked_name: Callable[[str], str]  # it refuses a bad one
    record_type: Callable[[str], Any]  # by key
    summary_key: str  # the main record: the lobby lists a ledger by it, and a state follows it
    summary: Callable[[Any, Voice], Mapping[str, object]]
    is_followed_by: Callable[[S], bool]  # whether the main record is the truth just now, and not the state
    follow: Callable[[S, Any], None]  # copies that record into the state
    unrecorded: Callable[[S], Phrase | None]  # says what deleting a table in this state would lose

    def summary_record(self, stored: str) -> Any:
        return decode(stored.encode(), self.record_type(self.summary_key))


@dataclass(frozen=True)
class Bars(Generic[S]):
    """Describes what a chat line such as `:HP-5` can change."""

    of: Callable[[S, str], Sequence[str]]  # a creature's, as the names of `field` entries
    others: Callable[[S, Words], Sequence[Candidate[str]]]  # the ids of those whom only the GM speaks as
    change: Callable[[str, list[BarChange]], Move]  # that move checks whose creature it is


@dataclass(frozen=True)
class Palettes(Generic[S]):
    """Describes where a game keeps its characters' chat palettes."""

    of: Callable[[S, str], list[str]]
    keep: Callable[[str, list[str]], Move]  # that move checks whose character it is, and the limits


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(RuleSet[S, C]):
    """Describes a whole game. A package registers one under the entry point group `tansaku.games`."""

    start: Callable[[Setup], Start]
    options: Sequence[GameOption] = ()
    # What a finished game showed, and None until it is over. With it, `simulate` needs no study.
    outcome: Callable[[S], Mapping[str, bool | int] | None] | None = None
    study: Callable[[], "Study"] | None = None
    formats: Callable[[], "Formats"] | None = None
    ledger: Ledger[S] | None = None
    bars: Bars[S] | None = None  # without them, `:HP-5` is talk
    palettes: Palettes[S] | None = None
    pages: Path | None = None  # a folder of scripts and styles. Without one, the table's page is plain
    # The part of the stored picture that a seat has seen, as a data URL. It runs in another thread.
    seen_picture: Callable[[S, Seat, bytes], str | None] = lambda *_: None
    # What a seat knows of the map, as a PNG and its key. It is given any stored picture, in another thread.
    map_image: Callable[[S, Seat, bytes | None], tuple[bytes, Phrase] | None] = lambda *_: None
    # What a character has discovered, by any ids. A turn that was left in advance stops at a new one.
    discoveries: Callable[[S, Seat], frozenset[str]] = lambda *_: frozenset()
    end_turn: Move | None = None  # it ends such a turn, if its own lines have not
    # The commands whose words no list of moves covers, such as a square. A chat offers each as a form.
    typed_commands: Callable[[S], Sequence[str]] = lambda _: ()
    lobby_settings: Sequence[str] = ()  # that the lobby's form lays over any preset, as `KEY=VALUE`
    warm_up: Callable[[], None] = lambda: None  # loads what a move would else wait for, as a server starts
    play_now_preset: str | None = None  # of the lobby's Play now, if not a leader's usual one
    featured: bool = False  # it comes first, and is the one meant where none is named

    @cached_property
    def file_formats(self) -> "Formats":
        """Return the game's formats, and refuse if it reads no files."""
        if not self.formats:
            raise Refusal("table.no_files", game=self.id)
        return self.formats()


AnyGame = Game[Any, Any]
