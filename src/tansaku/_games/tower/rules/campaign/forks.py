"""Two ways on from an area, and the signs that tell what lies down each (T40)."""

from tansaku._engine.events import Mark
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.content.campaign import Way
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.campaign import hunting, talk
from tansaku._games.tower.rules.checks import Check, by_ability
from tansaku._games.tower.rules.fate import make_check
from tansaku._games.tower.rules.fighters import Hero
from tansaku._games.tower.rules.state import (
    Due,
    Fork,
    GuardFight,
    Tower,
    TowerPlay,
    Tracks,
)
from tansaku._wording import Atom, phrase

MARK = Mark("T40", "supplement")
STEP = 1  # what moving adds to the intrusion value where no way says
_FAINTEST = 11  # the Sense that reads every sign of the first stratum
_FAINTER_A_STRATUM = 2


def _may_fork(tower: Tower) -> bool:
    """Return whether the way on can part: not at a boss, up to one, or into an area that has been visited."""
    if tower.rules.forks == "off" or tower.on_boss_floor or tower.area + 1 in tower.visited:
        return False
    return not tower.boss_is_next


def open_forks(tower: Tower) -> list[Fork]:
    return tower.forks if tower.forks and tower.forks_from == tower.area and _may_fork(tower) else []


def find_forks(play: TowerPlay) -> None:
    """Draw two different ways on from an area (T40). A party that goes back and returns finds the same."""
    if _may_fork(play.state) and not open_forks(play.state):
        _draw(play)


def _draw(play: TowerPlay) -> None:
    tower, content = play.state, play.content
    tower.forks, tower.forks_from, tower.scouted = [], tower.area, False
    lots = [key for key, way in content.ways.items() if _can_come(play, way) for _ in range(way.weight)]
    paths = list(content.paths.get(content.written_as(tower.stratum), ()))
    while lots and len(tower.forks) < 2:
        key = lots[play.lot("way", len(lots))]
        lots = [other for other in lots if other != key]
        fork = Fork(key, paths.pop(play.lot("path", len(paths))) if paths else "")
        if signs := content.ways[key].signs:
            fork.sign = signs[play.lot("sign", len(signs))]
            fork.sense = 1 + play.lot("faintness", _FAINTEST) + _FAINTER_A_STRATUM * (tower.stratum - 1)
        tower.forks.append(fork)


def redraw_if_stale(play: TowerPlay) -> None:
    """Draw the ways again if what has happened here has left one pointless, as tracks of a beaten F.O.E."""
    if not all(_can_come(play, play.content.ways[fork.way]) for fork in open_forks(play.state)):
        _draw(play)


def _can_come(play: TowerPlay, way: Way) -> bool:
    tower = play.state
    if way.skips and tower.area + 1 + way.skips > tower.areas:
        return False
    return not way.tracks or hunting.can_learn(play)


def keenest(tower: Tower, content: Content) -> tuple[Hero, int]:
    """Return who has the highest Sense, and how high."""
    senses = [(hero, figures.ability(content, hero, "sen")) for hero in tower.standing]
    return max(senses, key=lambda pair: pair[1])


def known_way(tower: Tower, content: Content, fork: Fork) -> Way | None:
    """Return what lies down a way, if it is plain to see or someone's Sense reads its sign (T40)."""
    return content.ways[fork.way] if not fork.sense or fork.sense <= keenest(tower, content)[1] else None


def unread(tower: Tower, content: Content) -> list[Fork]:
    return [fork for fork in open_forks(tower) if not known_way(tower, content, fork)]


def path_name(tower: Tower, fork: Fork) -> Atom:
    return fork.path or phrase("fork.numbered", number=tower.forks.index(fork) + 1)


def way_name(tower: Tower, content: Content, fork: Fork) -> Atom:
    way = known_way(tower, content, fork)
    return way.name if way else phrase("fork.unread")


def rise_shown(tower: Tower, content: Content, fork: Fork) -> int:
    """Return what a way is seen to add to the intrusion value. One that is unread looks like any other."""
    way = known_way(tower, content, fork)
    return way.intrusion if way else STEP


def label(tower: Tower, content: Content, fork: Fork) -> Atom:
    way, by = way_name(tower, content, fork), rise_shown(tower, content, fork)
    return phrase("fork.label", path=path_name(tower, fork), way=way, by=by)


def _scouting(play: TowerPlay) -> Check:
    return Check(
        "check", by_ability(play.content, ["sen"], "check"), lambda: 11 + 2 * play.state.stratum, mark=MARK
    )


def scout(play: TowerPlay, hero: Hero) -> None:
    """Look down the ways: a Sense check that reads both signs, and can be tried once at a fork (T40)."""
    tower = play.state
    tower.scouted = True
    if not make_check(play, _scouting(play), [hero])[0].success:
        play.tell("fork.still_unread", name=hero.id)
        return
    for fork in unread(tower, play.content):
        fork.sense = 0
        way = play.content.ways[fork.way].name
        play.tell("fork.read", name=hero.id, path=path_name(tower, fork), sign=fork.sign, way=way)


def take(play: TowerPlay, fork: Fork) -> Way:
    tower = play.state
    if play.is_watched:
        play.tell("fork.taken", path=path_name(tower, fork), way=way_name(tower, play.content, fork))
    return play.content.ways[fork.way]


def follow(play: TowerPlay, way: Way) -> None:
    """Queue what lies down a way, in the place of the area's roll on the event chart (T40)."""
    agenda = play.state.agenda
    if way.guards:
        agenda.append(Due(GuardFight(way.guards, guards_chest=True), MARK))
    if way.tracks:
        agenda.append(Due(Tracks(), MARK))
    agenda += [Due(effect, MARK) for effect in way.effects]
    if way.occasion:
        talk.speak(play, way.occasion)
