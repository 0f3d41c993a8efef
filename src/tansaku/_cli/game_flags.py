"""Programs that take the installed games' own options as flags. Finding those imports the games."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import click

from tansaku._cli.options import say
from tansaku._wording import Phrase, Refusal, Voice, phrase

if TYPE_CHECKING:
    from tansaku._tables.game import AnyGame

FlagsOf = Callable[["AnyGame"], Iterable[click.Option]]


class GameCommand(click.Command):
    """Adds games' flags late, since a program starts sooner for each game that it need not import."""

    def __init__(self, *arguments: Any, flags_of: FlagsOf, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self._flags_of = flags_of

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Add the flags of a game that is named, and every game's if that leaves one unknown."""
        from tansaku._tables.games import find_game, is_game

        with suppress(Refusal):  # the program itself says why a game does not load
            self._add_flags(map(find_game, filter(is_game, args)))
        known = {flag for param in self.params for flag in param.opts}
        if any(word.startswith("--") and word.partition("=")[0] not in known for word in args):
            self.add_every_game()
        return super().parse_args(ctx, args)

    def add_every_game(self) -> None:
        """Add all the games' flags, and list the games at the end of the help."""
        from tansaku._tables.games import installed_games

        self._add_flags(games := installed_games())
        titles = [phrase("option.game", id=game.id, title=_in_words_of(game, "game.title")) for game in games]
        self.epilog = say(phrase("option.games", games=titles))

    def _add_flags(self, games: Iterable["AnyGame"]) -> None:
        for game in games:
            taken = {flag for param in self.params for flag in param.opts}
            self.params += [flag for flag in self._flags_of(game) if taken.isdisjoint(flag.opts)]


def flag(game: "AnyGame", section: str, name: str, kind: str = "number") -> click.Option:
    """Return a flag whose help is `SECTION.NAME` in the game's catalogue. `given` finds its value."""
    names = [f"--{name.replace('_', '-')}", f"{section}__{name}"]
    help_ = _in_words_of(game, f"{section}.{name}")
    if kind == "flag":
        return click.Option(names, is_flag=True, default=None, help=help_)
    return click.Option(
        names,
        type=int if kind == "number" else str,
        multiple=kind == "names",
        metavar={"number": "N", "text": "NAME", "names": "NAME", "file": "FILE"}[kind],
        help=help_,
    )


def table_flags(game: "AnyGame", *, simulated: bool = False) -> list[click.Option]:
    return [
        flag(game, "option", one.name, one.kind) for one in game.options if one.simulated or not simulated
    ]


def given(values: dict[str, Any], section: str) -> dict[str, Any]:
    """Take one section's flags out of a program's arguments, and return those that were given."""
    taken = {
        key.removeprefix(f"{section}__"): values.pop(key)
        for key in list(values)
        if key.startswith(f"{section}__")
    }
    return {name: value for name, value in taken.items() if value not in (None, ())}


def _in_words_of(game: "AnyGame", key: str) -> str:
    return Voice(game.catalogue, say.language)(Phrase(key)) if key in game.catalogue.entries else ""
