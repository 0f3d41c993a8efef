"""Exploration rounds, as the one object that they register."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from tansaku._engine.seats import ONLOOKER, Seat
from tansaku._games.rounds import grid
from tansaku._games.rounds.commands.all_moves import MOVES
from tansaku._games.rounds.commands.bars import BARS
from tansaku._games.rounds.commands.legal import legal_moves
from tansaku._games.rounds.commands.pacing import EndTurn
from tansaku._games.rounds.commands.requirements import is_run_by
from tansaku._games.rounds.content.built_in import DICE_SYSTEM, SAMPLE_PARTY, built_in_content
from tansaku._games.rounds.content.schema import Content
from tansaku._games.rounds.content.srd.monsters import monsters
from tansaku._games.rounds.content.srd.spells import spells
from tansaku._games.rounds.formats.maps.map_files import read_map_file
from tansaku._games.rounds.grid import Map
from tansaku._games.rounds.policy.autopilot import AUTOPILOT
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import placing
from tansaku._games.rounds.rules.secrets import known_to
from tansaku._games.rounds.rules.state import LOBBY_SETTINGS, PRESETS, RoundsPlay, RoundsSwitches, Scene
from tansaku._games.rounds.rules.time import turns
from tansaku._games.rounds.upgrades import format_5
from tansaku._games.rounds.views import map_pictures, odds, panel
from tansaku._games.rounds.views.board import board
from tansaku._games.rounds.views.map_view import map_blocks
from tansaku._games.rounds.views.sheet_values import sheet_values
from tansaku._games.rounds.views.state_view import state_view
from tansaku._tables.game import Game, GameOption, Setup, Start

if TYPE_CHECKING:  # these are imported only when they are used
    from tansaku._formats.game_formats import Formats
    from tansaku._studies.studies import Study

_HERE = Path(__file__).parent
_GENERATED_MAPS = ("rooms", "cave")


def new_scene(party: list[Creature], rules: RoundsSwitches, terrain: Map | None) -> Scene:
    return Scene(rules=rules, creatures={hero.id: hero for hero in party}, map=terrain)


def open_scene(play: RoundsPlay) -> None:
    play.tell("clock.set_out", names=[hero.id for hero in play.state.party])
    placing.lay_map(play, play.state.map)


def start(setup: Setup) -> Start:
    from tansaku._games.rounds.formats.characters.party import read_rounds_party

    party, warnings = read_rounds_party(setup.party or [SAMPLE_PARTY / f"{setup.language}.csv"])
    wanted, terrain, picture = setup.options.get("map"), None, None
    if wanted in _GENERATED_MAPS:
        terrain = grid.generate(wanted, setup.seed)
    elif wanted is not None:
        terrain, picture, about_the_map = read_map_file(wanted)
        warnings += about_the_map
    return Start(new_scene(party, setup.switches, terrain), open_scene, warnings, picture)


def _viewpoint(scene: Scene, seat: Seat) -> Seat:
    """Return an onlooker for a player who only waits, and knows of the same creatures as the party does."""
    if seat.is_gm or (scene.actor and is_run_by(scene.actor, seat)):
        return seat
    return ONLOOKER if known_to(scene, seat) == known_to(scene, ONLOOKER) else seat


def _typed_commands(scene: Scene) -> list[str]:
    casting = ["cast"] if scene.actor and scene.actor.spells else []
    own = ["move", "sneak", *casting, "use", "stance", "act", "check"] if scene.actor else []
    return [*own, "spawn", "place", "reveal", "for"]


def _warm_up() -> None:
    for module in ("tracing", "outlines"):  # they bring shapely and numpy
        import_module(f"{grid.__name__}.{module}")
    spells()
    monsters()


def _study() -> "Study":
    from tansaku._games.rounds.studies.study import STUDY

    return STUDY


def _formats() -> "Formats":
    from tansaku._games.rounds.formats.registration import FORMATS

    return FORMATS


GAME = Game[Scene, Content](
    id="rounds",
    wording=_HERE / "wording",
    pages=_HERE / "static",
    dice_system=DICE_SYSTEM,
    state_type=Scene,
    content_type=Content,
    built_in_content=built_in_content,
    switches=RoundsSwitches(),
    presets=PRESETS,
    lobby_settings=LOBBY_SETTINGS,
    options=[GameOption("map", "file", words=_GENERATED_MAPS, preview=map_pictures.preview)],
    start=start,
    moves=MOVES,
    legal_moves=legal_moves,
    autopilot=AUTOPILOT,
    characters=lambda scene: [hero.id for hero in scene.party],
    actor=lambda scene: scene.turn.who if scene.turn else None,
    sheet_values=sheet_values,
    bars=BARS,
    view=state_view,
    board=board,
    panel=panel.panel,
    picture=map_blocks,
    seen_picture=map_pictures.seen_picture,
    map_image=map_pictures.map_image,
    discoveries=lambda scene, seat: frozenset(one.id for one in known_to(scene, seat) if not one.is_player),
    end_turn=EndTurn(),
    typed_commands=_typed_commands,
    viewpoint=_viewpoint,
    odds=odds.listed,
    after_move=turns.keep_moving,
    upgrades=lambda: {5: format_5.UPGRADE},
    warm_up=_warm_up,
    study=_study,
    formats=_formats,
)
