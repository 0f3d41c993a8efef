"""Finding our own ids in text that is meant for a Japanese reader.

Our ids are in lower case, so a user's own names, such as Mina or Dawn Wings, are none, and neither are
HP, GM, 2D6 or T9. Files' paths and addresses are the user's too.
"""

import re
from functools import cache

from tansaku._engine.codec import plain
from tansaku._engine.switches import values_of
from tansaku._tables.games import find_game

_GAMES = ("tower", "rounds")
_SECTIONS_OF_IDS = re.compile(
    "command|keyword|field|roll|span|origin|option|ability|skill|condition|damage_type|terrain|cover|presence"
    "|size|slot|timing|.*_option"
)
_ALSO_JAPANESE = {"ft", "csv", "xlsx", "zip", "json"}

_THE_USERS = re.compile(
    r"https?://\S+|&mode=json|[\w./\\-]*\.(?:csv|tsv|xlsx?|json|toml|txt|zip|tansaku|dd2vtt)\b"
)
_TOKEN = re.compile(r"-{0,2}\w+(?:[-.=]\w+)*", re.ASCII)
_SHAPED_LIKE_AN_ID = re.compile(r"--[a-z].*|[a-z][a-z0-9]*_[a-z0-9].*|[a-z]{2,}[=.][a-z0-9].*|[ep]\d+")


def ids_in(text: str) -> list[str]:
    """Return each id, command word, setting and flag of ours that the text holds."""
    tokens = _TOKEN.findall(_THE_USERS.sub(" ", text))
    return [token for token in tokens if _SHAPED_LIKE_AN_ID.fullmatch(token) or token in _our_words()]


@cache
def _our_words() -> frozenset[str]:
    words = {"tansaku", *_GAMES}
    for game in map(find_game, _GAMES):
        for key in game.catalogue.entries:
            section, _, name = key.partition(".")
            if _SECTIONS_OF_IDS.fullmatch(section):
                words.add(name)
        for key, values in values_of(type(game.switches)).items():
            words |= {key, *values}
        words |= game.presets.keys()
        for section in plain(game.built_in_content()).values():
            words |= section.keys() if isinstance(section, dict) else set()
    return frozenset(word for word in words if re.fullmatch(r"[a-z][a-z0-9_-]+", word)) - _ALSO_JAPANESE
