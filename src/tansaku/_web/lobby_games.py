"""What a new table of each game may choose from."""

from msgspec import Struct
from msgspec.structs import asdict

from tansaku._engine.switches import switched, values_of
from tansaku._tables.game import AnyGame
from tansaku._wording import Language, Phrase, Voice


class Switch(Struct):
    key: str
    help: str
    values: tuple[str, ...]  # none for a number


class OptionOffered(Struct):
    name: str
    kind: str
    help: str
    least: int | None
    most: int | None
    simulated: bool
    words: tuple[str, ...]


class GameOffered(Struct):
    id: str
    switches: list[Switch]
    presets: dict[str, dict[str, str]]  # the value of every switch
    options: tuple[str, ...]
    floors: int | None  # as released; `own_options` has every bound
    reloads: bool
    title: str
    own_options: list[OptionOffered]
    reads_files: bool
    simulates: bool


def title_of(game: AnyGame, language: Language) -> str:
    return said_or_name(Voice(game.catalogue, language), "game.title", game.id)


def said_or_name(voice: Voice, key: str, name: str) -> str:
    """Return an entry's text, or else the name: a gap in one game's wording must not shut the whole lobby."""
    return voice(Phrase(key)) if key in voice.catalogue.entries else name


def offered(game: AnyGame, language: Language) -> GameOffered:
    voice = Voice(game.catalogue, language, gm=True)
    presets = {}
    for name, settings in game.presets.items():
        rules = game.switches
        for setting in settings:
            rules = switched(rules, setting)
        presets[name] = {key: str(value) for key, value in asdict(rules).items()}
    switches = [
        Switch(key, said_or_name(voice, f"switch.{key}", key), values)
        for key, values in values_of(type(game.switches)).items()
    ]
    own = [
        OptionOffered(
            one.name,
            one.kind,
            said_or_name(voice, f"option.{one.name}", one.name),
            one.least,
            one.most,
            one.simulated,
            one.words,
        )
        for one in game.options
    ]
    return GameOffered(
        id=game.id,
        switches=switches,
        presets=presets,
        options=tuple(one.name for one in own),
        floors=next((one.most for one in own if one.name == "floor"), None),
        reloads=bool(game.formats and game.file_formats.characters.reload),
        title=title_of(game, language),
        own_options=own,
        reads_files=bool(game.formats),
        simulates=bool(game.study or game.outcome),
    )
