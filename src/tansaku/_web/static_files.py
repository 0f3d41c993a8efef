"""The pages' scripts, styles and pictures: ours, and each game's.

A page asks for them under a folder that is named for their content, so that a browser can keep them for good.
Asking again for each of its modules would take a phone several seconds at every load.
"""

import mimetypes
from hashlib import blake2b
from pathlib import Path

from litestar.static_files import create_static_files_router

from tansaku._tables.games import installed_games

_FOLDERS = {
    "": Path(__file__).parent / "static",
    **{f"/{game.id}": game.pages for game in installed_games() if game.pages},
}

# Windows' registry may say text/plain for any of these, and a browser then refuses the file.
for _extension, _media_type in {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}.items():
    mimetypes.add_type(_media_type, _extension)


def _version() -> str:
    digest = blake2b(digest_size=6)
    for folder in _FOLDERS.values():
        for file in sorted(filter(Path.is_file, folder.rglob("*"))):
            digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()


VERSIONED = f"static-{_version()}"

routers = [
    create_static_files_router(f"/{root}{below}", [folder], name=f"{root}{below}")
    for root in ("static", VERSIONED)
    for below, folder in _FOLDERS.items()
]
