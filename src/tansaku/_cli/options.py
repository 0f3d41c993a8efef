"""What the programs share: their voice, their help, and how a refusal ends them."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

from tansaku._cli.shell import FileName, SheetName
from tansaku._store.database import Database, data_folder
from tansaku._store.saves import Saves
from tansaku._wording import Catalogue, Phrase, Refusal, Voice, preferred_language

say = Voice(Catalogue(), preferred_language(), gm=True)
FILE = FileName()
SHEET = SheetName()


def help_for(key: str) -> str:
    return say(Phrase(f"option.{key}"))


@contextmanager
def refusals_reported(game: str | None = None) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        catalogue = say.catalogue
        if game:
            from tansaku._tables.games import catalogue_for

            catalogue = catalogue_for(game)
        voice, reason = Voice(catalogue, say.language, gm=True), refusal.reason
        print(voice(reason), file=sys.stderr)
        if hint := voice.term("hint", reason.key, otherwise="", args=reason.args):
            print(hint, file=sys.stderr)
        sys.exit(2)


@contextmanager
def opened_saves(game: str | None = None) -> Iterator[Saves]:
    with refusals_reported(game), closing(Database(data_folder())) as database:
        yield Saves(database)
