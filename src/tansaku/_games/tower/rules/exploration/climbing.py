"""Floors and areas (T3 to T8)."""

from tansaku._engine.events import Mark
from tansaku._games.tower.abilities.costs import end_period
from tansaku._games.tower.abilities.terms import Period
from tansaku._games.tower.content.campaign import Way
from tansaku._games.tower.content.effects import Areas, Boss, Chart, RollChart
from tansaku._games.tower.rules.campaign import forks, rooms, story, talk
from tansaku._games.tower.rules.combat.bestiary import make_boss
from tansaku._games.tower.rules.combat.fights import begin_fight
from tansaku._games.tower.rules.exploration.intrusion import shift_intrusion
from tansaku._games.tower.rules.happenings import Happening
from tansaku._games.tower.rules.state import FLOORS_A_STRATUM, Combat, Due, Fork, Tower, TowerPlay
from tansaku._games.tower.rules.town.expeditions import leave_town, reach_town
from tansaku._games.tower.rules.town.guilds import boss_is_away, note_foe
from tansaku._games.tower.rules.town.requests import notice_progress

_AN_EVENT = RollChart(chart="event")
_ENTERING, _BOSS, _EVENT = Mark("T7", "ruling"), Mark("T5", "sheet"), Mark("T20", "sheet")


def roll_on(play: TowerPlay, chart_id: str, chart: Chart) -> int:
    """Roll on a chart, and return the total."""
    dice = chart.dice_in(play.state.stratum) if chart.add_stratum else chart.dice
    return play.roll(chart_id, dice, label=chart.name, mark=chart.mark)


def areas_for(chart: Chart, total: int) -> int:
    """Return how many areas a total on the chart gives (T4)."""
    return max([effect.count for effect in chart.row_for(total).effects if isinstance(effect, Areas)] or [1])


def boss_bars_the_way(tower: Tower) -> bool:
    """Return whether a boss blocks the stairs. T5: the stairs open when the boss is beaten."""
    return tower.on_boss_floor and not tower.stairs_open


def go_forward(play: TowerPlay, fork: Fork | None = None) -> None:
    """Go on to the next area, and from the last one up the stairs (T4), by one of two ways if it is given."""
    tower = play.state
    way = forks.take(play, fork) if fork else None
    if tower.in_town:
        leave_town(play)
        arrive(play, tower.floor)
    elif boss_bars_the_way(tower):
        face_boss(play)
    elif tower.area < tower.areas:
        enter_area(play, min(tower.area + 1 + (way.skips if way else 0), tower.areas), way=way)
    else:
        play.tell("climb.up")
        play.notify(Happening.STAIRS_CLIMBED)
        arrive(play, tower.floor + 1, way=way)


def go_back(play: TowerPlay) -> None:
    """Go back an area.

    T8: from area 1 it goes down, to the last area of a newly rolled floor, or from floor 1 to town.
    """
    tower = play.state
    if tower.area > 1:
        enter_area(play, tower.area - 1)
    elif tower.floor == 1:
        reach_town(play)
    else:
        play.tell("climb.down")
        arrive(play, tower.floor - 1, at_stairs=True)


def stay(play: TowerPlay) -> None:
    """Stay for a new round, with another main process for everyone, but no new scene and no event (T8)."""
    _begin_round(play.state, "round")
    play.tell("climb.stayed")
    shift_intrusion(play, play.state.stratum, mark=Mark("T8", "sheet"))


def arrive(play: TowerPlay, floor: int, *, at_stairs: bool = False, way: Way | None = None) -> None:
    """Arrive on a floor.

    T4: each arrival on a floor rolls its areas. T5: every fifth floor has one, and the boss.
    """
    tower = play.state
    earned = tower.expedition.earned
    came_from = None if tower.in_town else tower.stratum
    earned.highest_floor = max(earned.highest_floor, floor, 0 if tower.in_town else tower.floor)
    tower.floor, tower.area, tower.areas = floor, 1, 1
    tower.visited, tower.combat, tower.forks = [], None, []
    note_foe(play)  # now, since a prompt may hold up the end of this move
    stratum = play.content.stratum(tower.stratum)
    if play.is_watched and tower.stratum != came_from:
        play.tell("climb.stratum", stratum=tower.stratum, name=stratum.name)
        play.tell("story.line", text=stratum.terrain)
    story.give_request(play)
    if floor % FLOORS_A_STRATUM:
        chart = play.content.charts["area_count"]
        tower.areas = areas_for(chart, roll_on(play, "area_count", chart))
        tower.scenery = play.lot("scenery", len(stratum.areas))
    tower.stairs_open = not tower.on_boss_floor or _boss_is_absent(play)
    enter_area(play, tower.areas if at_stairs else 1, new_floor=True, way=way)


def enter_area(play: TowerPlay, area: int, *, new_floor: bool = False, way: Way | None = None) -> None:
    """Enter an area.

    T6: a new scene and round. T7: the intrusion value rises, any F.O.E. comes, and then the event.
    """
    tower = play.state
    tower.area, tower.agenda, tower.left_open, tower.chest_at_stake = area, [], [], False
    tower.scene += 1
    _begin_round(tower, "scene")
    if play.is_watched:
        _tell_of_area(play, new_floor=new_floor)
    play.notify(Happening.AREA_ENTERED)
    if not tower.on_boss_floor and area not in tower.visited:
        tower.visited.append(area)
        if way:
            forks.follow(play, way)
        else:
            tower.agenda.append(Due(_AN_EVENT, _EVENT))
    tower.agenda += story.scenes_here(tower, play.content)
    if tower.on_boss_floor:
        tower.agenda.append(Due(Boss(), _BOSS))
    forks.find_forks(play)
    if new_floor:
        notice_progress(play)
    if tower.rules.forks == "on":
        shift_intrusion(play, way.intrusion if way else forks.STEP, mark=forks.MARK)
    elif new_floor or tower.rules.intrusion_step == "area":
        shift_intrusion(play, tower.stratum, mark=_ENTERING)


def _begin_round(tower: Tower, ended: Period) -> None:
    for hero in tower.party.values():
        if hero.acted:
            hero.acted = False
    end_period(tower.party.values(), ended)


def _tell_of_area(play: TowerPlay, *, new_floor: bool) -> None:
    tower, area = play.state, play.state.area
    play.tell("climb.area", floor=tower.floor, area=area, areas=tower.areas)
    rooms.draw_room(play)
    if not tower.on_boss_floor:
        if text := rooms.description(tower, play.content):
            play.tell("story.line", text=text)
        if new_floor and tower.scene > 1:
            is_weary = any(hero.hp * 2 < hero.max_hp for hero in tower.party.values())
            talk.speak(play, "weary" if is_weary else "stairs")
        if area == tower.areas:
            play.tell("climb.stairs")
        if area in tower.visited:
            play.tell("climb.revisited")


def _boss_is_absent(play: TowerPlay) -> bool:
    """Return whether the boss is away (T27). T43: it is not while the story waits for it to be beaten."""
    waits = any(story.is_at_the_boss(episode) for _, episode in story.chain(play.state, play.content))
    return boss_is_away(play) and not waits


def face_boss(play: TowerPlay) -> None:
    """Meet the boss.

    T5: the stratum's boss. T12: an interrupted one has kept its wounds. T27: a beaten one stays away.
    """
    tower = play.state
    tower.stairs_open = _boss_is_absent(play)
    if tower.stairs_open:
        play.tell("boss.away")
        return
    combat = tower.expedition.wounded_bosses.pop(tower.stratum, None)
    if combat:
        play.tell("boss.again")
    else:
        kind_id = play.content.stratum(tower.stratum).boss
        combat, boss = Combat(kind="boss"), make_boss(tower, play.content)
        combat.add(boss)
        play.tell("boss.appears", name=boss.name, level=play.state.veiled(boss, boss.level))
        play.tell("story.line", text=play.content.enemies[kind_id].note)
    begin_fight(play, combat)
