"""Adds packs to a table that is being played, as one line, which undo takes back as it does any other."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from tansaku._engine.codec import clone
from tansaku._engine.common_moves import Auto
from tansaku._engine.events import Event, Mark
from tansaku._engine.referee import Referee
from tansaku._engine.seats import GM, GM_ONLY, LEADER, Seat
from tansaku._formats.files.text_files import Source, shown_path
from tansaku._tables.game import AnyGame
from tansaku._tables.packs import LoadedPacks, load_packs
from tansaku._tables.table import Table
from tansaku._tables.views import position_view
from tansaku._wording import Refusal, Stale, Voice, phrase


class ReadPacks(NamedTuple):
    files: list[str]
    loaded: LoadedPacks


def read_over(game: AnyGame, content: Any, sources: Sequence[Source]) -> ReadPacks:
    """Lay files over a table's content. It touches no save, so another thread may run it."""
    return ReadPacks(list(map(shown_path, sources)), load_packs(game, sources, over=content))


def require_addable(table: Table, packs: ReadPacks) -> None:
    """Refuse packs that cannot be added at this moment."""
    _checked(table.now(), packs)


def _checked(referee: Referee[Any, Any], packs: ReadPacks) -> Referee[Any, Any]:
    loaded = packs.loaded
    loaded.require_valid()
    if referee.position.prompt:  # its step is played again from the start, and must meet the same content
        raise Refusal("added_pack.prompt_waits")
    if referee.content != loaded.base:
        raise Stale("table.moved_on")
    if loaded.content == loaded.base:
        raise Refusal("added_pack.no_change")
    _require_playable(referee, loaded.content)
    return referee


def add_packs(table: Table, packs: ReadPacks) -> list[Event]:
    """Make the packs part of the table. Players are told only that there are some."""
    loaded = packs.loaded
    secrets = [
        phrase("added_pack.files", files=packs.files),
        *(phrase("added_pack.change", text=change) for change in loaded.changes()),
        *(phrase("table.warning", text=warning) for warning in loaded.warnings),
    ]
    with table.playing(lambda referee: _checked(referee, packs)) as referee:
        referee.world.events.append(Event(phrase("added_pack.added"), mark=Mark("", "gm")))
        referee.world.events += [Event(said, audience=GM_ONLY) for said in secrets]
        return table.change_content("add-pack", referee, loaded.content)


def _require_playable(now: Referee[Any, Any], content: Any) -> None:
    """Draw every seat's view with this content, and let the built-in player try a move, keeping nothing.

    The rules take their content on trust, so one that does not fit the state can fail them in any way.
    """
    game = now.game
    trial = Referee(game, content, clone(now.position), now.world.afresh())
    seats = [GM, LEADER, *(Seat("player", name) for name in game.characters(trial.state))]
    try:
        for seat in seats:
            position_view(trial, seat, Voice(game.catalogue, "ja", seat.is_gm))
            trial.panel(seat)
        with suppress(Refusal):  # there may be nothing to play
            trial.apply(Auto(), GM)
    except Exception as error:
        raise Refusal("added_pack.unplayable") from error
