"""Opening a saved table, or making a new one."""

import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Raw

from tansaku._engine.codec import decode, encode
from tansaku._engine.events import Event
from tansaku._engine.play import TableRef
from tansaku._engine.position import Position
from tansaku._engine.referee import Referee
from tansaku._engine.replay import World
from tansaku._engine.seats import GM_ONLY
from tansaku._engine.switches import read_switch, switched
from tansaku._formats.files.text_files import Source
from tansaku._store.journal import Journal
from tansaku._store.saves import Saves
from tansaku._tables.game import AnyGame, Setup, Start
from tansaku._tables.games import find_game
from tansaku._tables.present import Recalls
from tansaku._tables.sheet_warnings import warning_events
from tansaku._tables.table import Table
from tansaku._wording import Language, Phrase, Refusal, Unreadable, fold, phrase, printable


@dataclass(frozen=True)
class TableOptions:
    """Holds what a new table is made from. `own` has the game's own options, None where not given."""

    language: Language = "ja"  # of the sample party's names
    party: Sequence[Source] = ()
    seed: int | None = None
    preset: str = "standard"
    rules: Sequence[str] = ()
    packs: Sequence[Source] = ()
    own: Mapping[str, object] = field(default_factory=dict)


class Prepared(NamedTuple):
    setup: Setup
    start: Start
    pack_warnings: Sequence[Phrase]  # for the GM alone, since they name enemies


def open_table(
    saves: Saves, game_id: str, name: str | None, options: TableOptions, check: Callable[[Table], object] = id
) -> Table:
    """Open the table of that name, whatever the options say, or else make one.

    A new one is not kept if `check` refuses it.
    """
    game = find_game(game_id)
    while not (saved := None if name is None else saves.find(name)):
        wanted = next_name(saves, game.id) if name is None else name
        try:
            with making_table(saves, game, wanted, options) as table:
                check(table)
                return table
        except Refusal:
            if not saves.find(wanted):  # or else another process came first
                raise
    if saved.game != game.id:
        raise Refusal("table.other_game", name=saved.name, game=saved.game)
    # A transaction, so that a damaged file is reported before play begins.
    with saves.database.prepared(lambda: saved_table(saves, saved.id), int) as table:
        return table


def saved_table(saves: Saves, table_id: int) -> Table:
    journal = Journal(saves.database, table_id)
    game = find_game(journal.field("game"))
    return Table(journal, game, _content(journal.content(), game.id))


@lru_cache(maxsize=16)
def _content(stored: bytes, game_id: str) -> Any:
    """Decode a table's content. Tables made from the same packs share one copy."""
    return decode(stored, find_game(game_id).content_type)


def next_name(saves: Saves, stem: str) -> str:
    return next(name for number in count(1) if not saves.find(name := f"{stem}-{number}"))


def usual_preset(game: AnyGame, *, has_gm: bool) -> str:
    return "solo" if not has_gm and "solo" in game.presets else "standard"


def prepare(game: AnyGame, options: TableOptions, seed: str = "") -> Prepared:
    """Return the content and the first state that these options give, with nothing saved."""
    if fold(options.preset) not in game.presets:
        raise Unreadable("table.no_preset", preset=options.preset, known=list(game.presets))
    own = _own_options(game, options.own)
    if options.party and not game.formats:
        raise Refusal("table.no_files", game=game.id)
    switches = game.switches
    for setting in (*game.presets[fold(options.preset)], *options.rules):
        switches = switched(switches, read_switch(setting, type(switches), game.catalogue))
    content, warnings = content_with(game, options.packs)
    setup = Setup(switches, content, options.language, seed, own, options.party)
    return Prepared(setup, game.start(setup), warnings)


def _own_options(game: AnyGame, given: Mapping[str, object]) -> dict[str, object]:
    """Return those of the options that were given, with a file's name as its path."""
    known = {option.name: option for option in game.options}
    own: dict[str, object] = {}
    for name, value in given.items():
        if value is None:
            continue
        if name not in known:
            raise Refusal("table.foreign_option", option=name, game=game.id)
        if known[name].kind == "number" and not isinstance(value, int):
            raise Unreadable("table.option_not_a_number", option=name, value=printable(str(value)))
        if known[name].kind == "names":
            own[name] = _names(name, value)
            continue
        is_file_name = (
            known[name].kind == "file" and isinstance(value, str) and value not in known[name].words
        )
        own[name] = Path(str(value)) if is_file_name else value
    return own


def _names(option: str, value: object) -> list[str]:
    """Return an option's one name, or its several, as a list."""
    names = [value] if isinstance(value, str) else value
    if not isinstance(names, list | tuple) or not all(isinstance(name, str) for name in names):
        raise Unreadable("guilds.not_names", option=option, value=printable(str(value)))
    return list(names)


def content_with(game: AnyGame, packs: Sequence[Source]) -> tuple[Any, list[Phrase]]:
    """Return the game's content with these laid over it, and warnings about them."""
    if not packs:
        return game.built_in_content(), []
    from tansaku._tables.packs import load_packs

    loaded = load_packs(game, packs)
    loaded.require_valid()
    return loaded.content, loaded.warnings


def new_table(saves: Saves, game: AnyGame, name: str, options: TableOptions) -> Table:
    """Make a table, or refuse if the name is taken."""
    with making_table(saves, game, name, options) as table:
        return table


@contextmanager
def making_table(saves: Saves, game: AnyGame, name: str, options: TableOptions) -> Iterator[Table]:
    """Make a table, and give it inside the transaction that saves it. Its files are read before that."""
    seed = secrets.token_hex(16) if options.seed is None else str(options.seed)
    setup, start, pack_warnings = prepare(game, options, seed)
    warnings = warning_events(start.warnings, options.party)
    warnings += [Event(phrase("table.warning", text=said), audience=GM_ONLY) for said in pack_warnings]
    recalls, content = Recalls(Journal(saves.database, 0)), encode(setup.content)

    def opening() -> Referee[Any, Any]:
        recalls.begin()
        table = TableRef(saves.next_id(), saves.free_name(name))
        world = World(table, seed, date.today(), recalls, [*warnings])
        referee = Referee(game, setup.content, Position(Raw(encode(start.state))), world)
        referee.perform(start.opening)
        return referee

    with saves.database.prepared(opening, lambda: (saves.next_id(), recalls.still_stand())) as referee:
        journal = saves.create(referee.world.table, game.id, seed, content)
        if start.picture:
            journal.keep_picture(start.picture)
        journal.append("", referee.position, referee.world.events, referee.world.records)
        yield Table(journal, game, setup.content)
