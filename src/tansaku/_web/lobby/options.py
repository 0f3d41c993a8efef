"""The games' own options in the lobby's API: as fields of its requests, and as routes that preview a file."""

from asyncio import to_thread
from collections.abc import Callable
from typing import Annotated, Any, Literal, TypeVar, cast

from litestar import post
from litestar.handlers import HTTPRouteHandler
from msgspec import Meta, Struct, defstruct

from tansaku._tables.game import AnyGame, GameOption
from tansaku._tables.games import game_options, installed_games
from tansaku._web.lobby.party import File
from tansaku._web.lobby.requests import Typed, game_for_request, voice_for
from tansaku._web.requests import AnyRequest

T = TypeVar("T", bound=type[Struct])


def with_game_options(*, simulated: bool = False) -> Callable[[T], T]:
    """Return a decorator that gives a request a field for each option of any game.

    A simulation takes those that are marked for it, and those that choose its party.
    """

    def extend(request: T) -> T:
        options = [one for one in game_options() if one.name not in request.__struct_fields__]
        if simulated:
            options = [one for one in options if one.simulated or one.chooses_party]
        fields = [(one.name, _type_of(one), None) for one in options]
        return cast(
            T, defstruct(request.__name__, fields, bases=(request,), namespace={"__doc__": request.__doc__})
        )

    return extend


def _type_of(option: GameOption) -> Any:
    """Return a field's type. A file is never text, which would be read as a path on this machine."""
    if option.kind == "names":
        return Annotated[list[Typed], Meta(max_length=100)] | None
    if option.kind != "file":
        return (int if option.kind == "number" else Typed) | None
    words: Any = Literal
    return words[option.words] | File | None if option.words else File | None


def own_options(request: Struct) -> dict[str, object]:
    """Return the values of the fields that `with_game_options` added."""
    inherited = type(request).__mro__[1].__struct_fields__  # type: ignore[attr-defined]
    values = {name: getattr(request, name) for name in request.__struct_fields__ if name not in inherited}
    return {name: value.upload() if isinstance(value, File) else value for name, value in values.items()}


def preview_routes() -> list[HTTPRouteHandler]:
    """Return a route `/NAME` for each option whose file can be looked at before a table is made with it."""
    routes = {
        one.name: _preview_route(game, one)
        for game in installed_games()
        for one in game.options
        if one.preview
    }
    return list(routes.values())


def _preview_route(game: AnyGame, option: GameOption) -> HTTPRouteHandler:
    async def preview(request: AnyRequest, data: Any) -> dict[str, object]:
        assert option.preview
        game_for_request(request, game.id)
        return dict(await to_thread(option.preview, getattr(data, option.name).upload(), voice_for(request)))

    asked = defstruct(f"{option.name.title()}Asked", [(option.name, File)], forbid_unknown_fields=True)
    preview.__annotations__["data"] = asked
    return post(
        f"/{option.name}", status_code=200, summary=f"Read a {option.name} file without making a table"
    )(preview)
