"""The pages' scripts, styles and pictures: ours, and each game's.

A page asks for them under a folder that is named for their content, so that a browser can keep them for good.
Asking again for each of its modules would take a phone several seconds at every load.
"""

from hashlib import blake2b
from mimetypes import MimeTypes
from pathlib import Path

from litestar import Response, get
from litestar.exceptions import NotFoundException

from tansaku._tables.games import installed_games

# Python's own table. Windows' registry may say text/plain for a script, and a browser then refuses it.
_TYPES = MimeTypes()
_TYPES.add_type("text/javascript", ".js")

_FOLDERS = {
    "": Path(__file__).parent / "static",
    **{f"/{game.id}": game.pages for game in installed_games() if game.pages},
}
_FILES = {
    f"{below}/{file.relative_to(folder).as_posix()}": file.read_bytes()
    for below, folder in _FOLDERS.items()
    for file in sorted(folder.rglob("*"))
    if file.is_file()
}

VERSIONED = f"static-{blake2b(b''.join(_FILES.values()), digest_size=6).hexdigest()}"


@get(["/static/{name:path}", f"/{VERSIONED}/{{name:path}}"])
async def static_file(name: str) -> Response[bytes]:
    if name not in _FILES:
        raise NotFoundException
    return Response(_FILES[name], media_type=_TYPES.guess_type(name)[0] or "application/octet-stream")
