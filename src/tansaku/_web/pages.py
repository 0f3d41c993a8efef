"""The pages and their words. A page is a shell: all that it shows comes through the API."""

from litestar import MediaType, Response, Router, get

from tansaku._tables.games import installed_games
from tansaku._web import manual, static_files
from tansaku._web.requests import AnyRequest, site_of
from tansaku._web.shells import page_words, shell
from tansaku._wording import Language

# The files that the pages look for in a game's `pages` folder. Each is optional.
_GAME_FILES = ("lobby.svg", "lobby.css", "lobby.js", "board.css", "board.js")


def _page(name: str, allowed: bool, root: str = "../") -> Response[str]:
    html = shell(name) if allowed else shell("closed").replace("../", root)
    return Response(html, status_code=200 if allowed else 403, media_type=MediaType.HTML)


@get("/")
async def front_door() -> Response[str]:
    return _page("closed", False, "")


@get("/host/{token:str}")
async def lobby(request: AnyRequest, token: str) -> Response[str]:
    return _page("lobby", site_of(request).is_host(token))


@get("/seat/{token:str}")
async def table(request: AnyRequest, token: str) -> Response[str]:
    return _page("table", site_of(request).is_seat(token))


@get("/words")
async def words(lang: Language = "ja") -> dict[str, str]:
    return page_words(lang)


@get("/game-files")
async def game_files() -> dict[str, list[str]]:
    """List the optional files that each game has, so that a page asks for no others."""
    return {
        game.id: [name for name in _GAME_FILES if game.pages and (game.pages / name).is_file()]
        for game in installed_games()
    }


router = Router(
    "/",
    route_handlers=[
        front_door,
        lobby,
        table,
        words,
        game_files,
        manual.manual_page,
        manual.manual_image,
        static_files.static_file,
    ],
    include_in_schema=False,
)
