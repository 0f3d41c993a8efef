"""What the lobby's routes share: a request's game and table, and the voice in which to answer it."""

from typing import Annotated

from msgspec import Meta, Struct

from tansaku._store.saves import SavedTable
from tansaku._tables.game import AnyGame
from tansaku._tables.games import catalogue_for, find_game
from tansaku._web.requests import AnyRequest, language_of
from tansaku._web.site import Site
from tansaku._wording import Refusal, Voice

Typed = Annotated[str, Meta(max_length=500)]


class NewName(Struct, forbid_unknown_fields=True):
    name: Typed


def game_for_request(request: AnyRequest, game_id: str) -> AnyGame:
    """Return the game that a request names.

    From here on the request is answered in this game's words: the games define some keys differently.
    """
    request.state["game"] = game_id
    return find_game(game_id)


def saved_by_id(site: Site, table_id: int) -> SavedTable:
    if saved := next((table for table in site.saves.all() if table.id == table_id), None):
        return saved
    raise Refusal("store.deleted")


def voice_for(request: AnyRequest) -> Voice:
    return Voice(catalogue_for(request.state.get("game", "")), language_of(request), gm=True)
