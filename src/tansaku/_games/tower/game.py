"""The tower, as the one object that it registers."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tansaku._engine.codec import clone
from tansaku._engine.seats import GM, ONLOOKER, Seat
from tansaku._games.tower.commands.all_moves import MOVES
from tansaku._games.tower.commands.fighting import Pass
from tansaku._games.tower.commands.legal import legal_moves
from tansaku._games.tower.commands.palettes import BARS, PALETTES
from tansaku._games.tower.content.built_in import DICE_SYSTEM, SAMPLE_PARTY, built_in_content
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.odds.estimates import ESTIMATOR
from tansaku._games.tower.odds.table import odds
from tansaku._games.tower.policy.autopilot import AUTOPILOT
from tansaku._games.tower.rules.campaign import recruits, story
from tansaku._games.tower.rules.fighters import Party
from tansaku._games.tower.rules.state import HIGHEST_FLOOR, PRESETS, Tower, TowerPlay, TowerSwitches
from tansaku._games.tower.rules.town import holdings
from tansaku._games.tower.rules.town.guilds import guild_name, note_foe
from tansaku._games.tower.rules.town.party_changes import bring_in, join_guild
from tansaku._games.tower.upgrades import format_4
from tansaku._games.tower.views import guild_summary
from tansaku._games.tower.views.board import board
from tansaku._games.tower.views.panel import panel
from tansaku._games.tower.views.sheet_values import sheet_values
from tansaku._games.tower.views.state_view import state_view
from tansaku._tables.game import Game, GameOption, Ledger, Setup, Start
from tansaku._wording import Forbidden, Refusal

if TYPE_CHECKING:  # these are imported only when they are used
    from tansaku._formats.game_formats import Formats
    from tansaku._studies.studies import Study

_HERE = Path(__file__).parent


def new_tower(party: Party, rules: TowerSwitches, floor: int | None, guild: str | None) -> Tower:
    floor = 1 if floor is None else floor
    if not 1 <= floor <= HIGHEST_FLOOR:
        raise Refusal("climb.no_such_floor", most=HIGHEST_FLOOR)
    tower = Tower(
        rules=rules,
        party={hero.id: hero for hero in clone(party).heroes},
        lookout=party.heroes[0].id,
        floor=floor,
        start_floor=floor,
        guild=None if guild is None else guild_name(guild),
    )
    for name, brought in party.brought.items():
        bring_in(tower, tower.party[name], brought)
    return tower


def open_tower(play: TowerPlay, sheets: Party | None, members: Sequence[str] = ()) -> None:
    """Open a new table.

    `sheets` is None for the sample party, which gives way to a guild's own characters.
    """
    tower = play.state
    if tower.guild:
        join_guild(play, sheets, members)
    elif members:
        raise Refusal("roster.no_guild")
    play.tell("town.gathered", names=list(tower.party), levels=tower.total_level)
    if tower.unskilled:
        play.tell("town.unskilled", names=tower.unskilled)
    story.give_request(play)
    if tower.guild:
        holdings.write_back(play)


def start(setup: Setup) -> Start:
    from tansaku._games.tower.formats.characters.party import read_tower_party

    sources = setup.party or [SAMPLE_PARTY / f"{setup.language}.csv"]
    party, warnings = (
        (recruits.founders(setup.content, setup.language), [])
        if setup.switches.classes == "on" and not setup.party
        else read_tower_party(sources, setup.content, own_skills=setup.switches.own_skills == "on")
    )
    tower = new_tower(party, setup.switches, setup.options.get("floor"), setup.options.get("guild"))
    sheets, members = party if setup.party else None, setup.options.get("members", ())
    return Start(tower, partial(open_tower, sheets=sheets, members=members), warnings)


def _before_move(play: TowerPlay, only_looking: bool) -> None:
    if play.seat.character and play.seat.character not in play.state.party and not only_looking:
        raise Forbidden("recruit.gone", name=play.seat.character)
    holdings.catch_up(play, only_looking)


def _after_move(play: TowerPlay) -> None:
    note_foe(play)
    holdings.write_back(play)


def _enemies_met(tower: Tower, _seat: Seat) -> frozenset[str]:
    """Return the enemies before the party. Their ids start anew in each fight."""
    return frozenset(f"{tower.fights} {who}" for who in tower.combat.enemies) if tower.combat else frozenset()


def _study() -> "Study":
    from tansaku._games.tower.studies.study import STUDY

    return STUDY


def _formats() -> "Formats":
    from tansaku._games.tower.formats.registration import FORMATS

    return FORMATS


GAME = Game[Tower, Content](
    id="tower",
    featured=True,
    play_now_preset="campaign",
    wording=_HERE / "wording",
    pages=_HERE / "static",
    dice_system=DICE_SYSTEM,
    state_type=Tower,
    content_type=Content,
    built_in_content=built_in_content,
    switches=TowerSwitches(),
    presets=PRESETS,
    options=[
        GameOption(
            "floor",
            least=1,
            most=HIGHEST_FLOOR,
            simulated=True,
            listed=lambda tower: None if tower.in_town else tower.floor,
        ),
        GameOption("guild", "text", listed=lambda tower: tower.guild, chooses_party=True),
        GameOption("members", "names", chooses_party=True),
    ],
    start=start,
    moves=MOVES,
    legal_moves=legal_moves,
    autopilot=AUTOPILOT,
    characters=lambda tower: list(tower.party),
    actor=lambda tower: tower.fight.turn if tower.fight else None,
    roll_ids=lambda content: {chart_id: chart.name for chart_id, chart in content.charts.items()},
    sheet_values=sheet_values,
    bars=BARS,
    palettes=PALETTES,
    view=state_view,
    panel=panel,
    board=board,
    discoveries=_enemies_met,
    end_turn=Pass(),
    typed_commands=lambda tower: [
        *(["skill", "attack"] if tower.fight else []),
        "act",
        "check",
        "enemy",
        "chart",
    ],
    viewpoint=lambda _, seat: GM if seat.is_gm else ONLOOKER,
    odds=odds,
    estimator=ESTIMATOR,
    before_move=_before_move,
    after_move=_after_move,
    upgrades=lambda: {4: format_4.UPGRADE},
    ledger=Ledger[Tower](
        name_in=lambda tower: tower.guild,
        with_name=lambda tower, name: replace(tower, guild=name, detached=tower.detached and bool(name)),
        checked_name=guild_name,
        record_type=lambda key: {holdings.KEY: holdings.Holdings, "strata": int}.get(key, date | None),
        summary_key=holdings.KEY,
        summary=guild_summary.summary,
        is_followed_by=holdings.shares_the_books,
        follow=holdings.follow,
        unrecorded=guild_summary.unrecorded,
    ),
    study=_study,
    formats=_formats,
)
