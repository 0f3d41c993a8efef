"""Finding the installed games. Ours register by the same entry points as any other package's."""

import logging
from contextlib import suppress
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from tansaku._engine.upgrades import GAMES_GROUP
from tansaku._tables.game import AnyGame, Game, GameOption, Ledger
from tansaku._wording import Catalogue, Language, Refusal, Unreadable, Voice, fold, preferred_language


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {fold(entry.name): entry for entry in entry_points(group=GAMES_GROUP)}


def is_game(game_id: str) -> bool:
    return fold(game_id) in _entry_points()


def find_game(game_id: str) -> AnyGame:
    """Return the game with that id, importing it if need be."""
    if not (entry := _entry_points().get(fold(game_id))):
        raise Unreadable("table.no_game", game=game_id, known=[game.id for game in installed_games()])
    try:
        game = entry.load()
    except Exception as error:  # another package's code may fail in any way
        raise Refusal("table.broken_game", game=entry.name, cause=repr(error)) from error
    if not isinstance(game, Game) or game.id != fold(entry.name):
        raise Refusal(
            "table.broken_game", game=entry.name, cause=f"{entry.value} is not Game(id={fold(entry.name)!r})"
        )
    return game


@cache
def installed_games() -> list[AnyGame]:
    """List the games, the featured one first. One that does not load is logged and left out."""
    games = []
    for game_id in sorted(_entry_points()):
        try:
            games.append(find_game(game_id))
        except Refusal as refusal:
            logging.getLogger(__name__).warning(Voice(Catalogue(), preferred_language())(refusal.reason))
    return sorted(games, key=lambda game: not game.featured)


def game_options() -> list[GameOption]:
    """List every game's own options, each name once."""
    options = [option for game in installed_games() for option in game.options]
    return list({option.name: option for option in reversed(options)}.values())[::-1]


def ledger_game() -> AnyGame | None:
    """Return the game that keeps guilds' records. A save file has one set of them, for one game."""
    return next((game for game in installed_games() if game.ledger), None)


def shared_ledger() -> Ledger[Any] | None:
    """Return the description of guilds' records."""
    return game.ledger if (game := ledger_game()) else None


def title_of(game: AnyGame, language: Language) -> str:
    return Voice(game.catalogue, language).term("game", "title", otherwise=game.id)


def catalogue_for(game_id: str) -> Catalogue:
    """Return a game's catalogue, or the common one if no such game loads."""
    with suppress(Refusal):
        if is_game(game_id):
            return find_game(game_id).catalogue
    return Catalogue()
