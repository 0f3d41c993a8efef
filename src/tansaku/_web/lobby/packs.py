"""Serves packs in the lobby: checking them before there is a table, and a starting point to download."""

import asyncio
from typing import Annotated

from litestar import get, post
from msgspec import Meta, Struct

from tansaku._formats.files.text_files import Upload
from tansaku._tables.packs import MOST_PACKS, LoadedPacks, load_packs, starter
from tansaku._web.lobby.party import File
from tansaku._web.lobby.requests import Typed, game_for_request, voice_for
from tansaku._web.requests import AnyRequest
from tansaku._wording import Language, Voice

Packs = Annotated[list[File], Meta(max_length=MOST_PACKS)]


class PacksAsked(Struct, forbid_unknown_fields=True):
    game: Typed
    packs: Packs


class PacksChecked(Struct):
    changes: list[str]
    warnings: list[str]
    mistakes: list[str]


class StartingPack(Struct):
    text: str


def uploads(packs: list[File]) -> list[Upload]:
    return [pack.upload() for pack in packs]


def packs_checked(loaded: LoadedPacks, voice: Voice) -> PacksChecked:
    return PacksChecked(
        *(list(map(voice, said)) for said in (loaded.changes(), loaded.warnings, loaded.mistakes))
    )


@post("/packs", status_code=200, summary="Check packs, and say what they add and replace")
async def check_packs(request: AnyRequest, data: PacksAsked) -> PacksChecked:
    chosen, voice = game_for_request(request, data.game), voice_for(request)
    loaded = await asyncio.to_thread(load_packs, chosen, uploads(data.packs))
    return packs_checked(loaded, voice)


@get("/packs/{game:str}", summary="A commented pack to start from")
async def starting_pack(request: AnyRequest, game: str, lang: Language = "ja") -> StartingPack:
    return StartingPack(starter(game_for_request(request, game), lang))
