"""What a new table of each game may choose from."""

from msgspec import Struct
from msgspec.structs import asdict

from tansaku._engine.seats import GM
from tansaku._engine.switches import switched
from tansaku._tables.game import AnyGame
from tansaku._tables.games import title_of
from tansaku._tables.switch_views import SwitchView, switch_views
from tansaku._wording import Language, Voice


class Switch(SwitchView, kw_only=True):
    """Holds a switch at the game's own default."""

    values: tuple[str, ...]  # those of its choices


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
    form_settings: dict[str, str]  # that the form for a new table lays over any preset
    play_now_preset: str | None


def offered(game: AnyGame, language: Language) -> GameOffered:
    voice = Voice(game.catalogue, language, gm=True)
    presets = {}
    for name, settings in game.presets.items():
        rules = game.switches
        for setting in settings:
            rules = switched(rules, setting)
        presets[name] = {key: str(value) for key, value in asdict(rules).items()}
    switches = [
        Switch(**asdict(view), values=tuple(choice.value for choice in view.choices))
        for view in switch_views(game.switches, voice, GM)
    ]
    own = [
        OptionOffered(
            one.name,
            one.kind,
            voice.term("option", one.name),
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
        form_settings={key: value for key, _, value in (one.partition("=") for one in game.lobby_settings)},
        play_now_preset=game.play_now_preset,
    )
