"""The tables of commands, as `help` words them, and of the rolls that `rig` takes."""

import re
from collections.abc import Sequence

from tansaku._engine.commands import Commands
from tansaku._engine.common_moves import REFEREE_MOVES, commands_of
from tansaku._engine.moves import Override, Question
from tansaku._engine.seats import GM, LEADER, ONLOOKER, Seat
from tansaku._tables.game import AnyGame
from tansaku._tables.games import find_game, installed_games
from tansaku._tables.outcomes import TABLE_MOVES
from tansaku._tables.undoing import Redo, Undo
from tansaku._wording import Language, Voice
from tools.manual.markdown import plain, table, word

_SEATS = {"anyone": ONLOOKER, "player": Seat("player", "any"), "leader": LEADER, "gm": GM}
_AT_A_PROMPT = (Override, Question, Undo, Redo, *REFEREE_MOVES)


def common(language: Language) -> str:
    """Return the commands that every game has."""
    games = installed_games()
    names = [name for name, move in _commands(games[0]).by_name.items() if move not in games[0].moves]
    return _table(language, games, names)


def of_game(language: Language, game_id: str, first: str, last: str) -> str:
    """Return a run of a game's commands, in the order in which `help` lists them."""
    game = find_game(game_id)
    names = list(_commands(game).by_name)
    return _table(language, [game], names[names.index(first) : names.index(last) + 1])


def rolls(language: Language, game_id: str) -> str:
    catalogue = find_game(game_id).catalogue
    voice = Voice(catalogue, language)
    rows = [[plain(voice.term("roll", roll)), f"`{roll}`"] for roll in sorted(catalogue.section("roll"))]
    return table(language, ["roll", "id"], rows)


def _commands(game: AnyGame) -> Commands:
    return commands_of(game, *TABLE_MOVES)


def _table(language: Language, games: Sequence[AnyGame], names: Sequence[str]) -> str:
    commands, voice = _commands(games[0]), Voice(games[0].catalogue, language)
    rows = []
    for name in names:
        move = commands.by_name[name]
        forms = dict.fromkeys(f"`{form}`" for game in games for form in _forms(language, game, name))
        alias = f"`{name}`" if language == "ja" else commands.word(name).ja
        who = word(language, next(key for key, seat in _SEATS.items() if move.is_open_to(seat)))
        mark = " •" if issubclass(move, _AT_A_PROMPT) else ""
        rows.append([voice(list(forms)), alias, who + mark, plain(voice.term("command", name))])
    return table(language, ["usage", "alias", "who", "does"], rows)


def _forms(language: Language, game: AnyGame, name: str) -> list[str]:
    """Split a usage into its forms, each of which begins with the command's word."""
    commands, voice = _commands(game), Voice(game.catalogue, language)
    return re.split(rf" [|／] (?={voice(commands.word(name))}\b)", voice(commands.usage(name)))
