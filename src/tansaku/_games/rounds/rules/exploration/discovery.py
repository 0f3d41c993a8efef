"""Discovering and losing creatures (R7 to R12)."""

from string import ascii_uppercase

from tansaku._engine.events import Mark
from tansaku._engine.seats import EVERYONE, GM_ONLY, Audience
from tansaku._games.rounds.content.terms import COVERS, Cover
from tansaku._games.rounds.rules import d20, figures
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import space
from tansaku._games.rounds.rules.facts import is_invisible
from tansaku._games.rounds.rules.secrets import only, tell_of, witnesses
from tansaku._games.rounds.rules.state import RoundsPlay, Scene


def _letter(number: int) -> str:
    """Return a monster's letter: A to Z, then AA."""
    return (_letter(number // 26 - 1) if number >= 26 else "") + ascii_uppercase[number % 26]


def discover(play: RoundsPlay, observers: list[Creature], target: Creature, mark: Mark | None = None) -> bool:
    """Have observers discover a target, and return whether it was news to any. R7: discovery is one-way."""
    scene = play.state
    observers = [observer for observer in observers if target.id not in observer.discovered]
    for observer in observers:
        observer.discovered = sorted([*observer.discovered, target.id])
    if not observers:
        return False
    names = [observer.label for observer in observers]
    if target.is_player:
        play.tell("discovery.by_monster", to=GM_ONLY, mark=mark, names=names, target=target.label)
        return True
    if not target.letter:
        target.letter = _letter(scene.letters_given)
        scene.letters_given += 1
    feet = min(space.distance(scene, observer, target) for observer in observers)
    play.tell(
        "discovery.found", to=witnesses(scene, target), mark=mark, names=names, target=target.label, feet=feet
    )
    return True


def lose(play: RoundsPlay, observer: Creature, target: Creature) -> None:
    """Have an observer lose a target. R9: a target that is lost must be discovered again."""
    to = witnesses(play.state, target) if observer.is_player else GM_ONLY
    play.tell("discovery.lost", to=to, name=observer.label, target=target.label)
    observer.discovered.remove(target.id)
    observer.last_seen = target.at


def keeps_track(scene: Scene, observer: Creature, target: Creature) -> bool:
    """Return whether an observer cannot lose a target.

    R9: a captor and its captive cannot lose each other.
    """
    holding = observer.id == target.held_by or target.id == observer.held_by
    return holding or space.in_sight(scene, observer, target)


def followers(scene: Scene, mover: Creature) -> Audience:
    """Return who may be told where a move has ended: not one who loses the mover by it (R9)."""
    if mover.is_player:
        return EVERYONE
    heroes = tuple(
        hero.id
        for hero in scene.party
        if mover.id in hero.discovered and hero.here and keeps_track(scene, hero, mover)
    )
    return Audience(characters=heroes, party=bool(heroes))


def lose_the_covered(play: RoundsPlay, moved: Creature | None = None, but: Creature | None = None) -> None:
    """Lose the targets that have gained total cover.

    R9: a target that gains total cover is lost. With `moved`, only its own pairs can have changed.
    """
    scene = play.state
    for observer in scene.creatures.values():
        for target in scene.known_opponents(observer) if observer.here and observer.discovered else ():
            changed = moved is None or moved is observer or moved is target
            exempt = but is observer or but is target
            if changed and not exempt and not keeps_track(scene, observer, target):
                lose(play, observer, target)


def vanish(play: RoundsPlay, target: Creature) -> None:
    """Have everyone lose a target that turns invisible (R9)."""
    for observer in play.state.creatures.values():
        if target.id in observer.discovered and is_invisible(target, observer, play.state):
            lose(play, observer, target)


def nearest_undiscovered(
    scene: Scene, searcher: Creature, most_cover: Cover, invisible_too: bool
) -> list[Creature]:
    """Return the nearest undiscovered enemies whose cover qualifies, whatever their stealth (R10)."""
    hidden = [
        (space.distance(scene, searcher, other), other)
        for other in scene.opponents(searcher)
        if other.id not in searcher.discovered and (invisible_too or not is_invisible(other, searcher, scene))
    ]
    nearest: list[tuple[int, Creature]] = []
    for feet, other in sorted(hidden, key=lambda pair: pair[0]):
        if nearest and feet > nearest[0][0]:
            break
        if COVERS.index(space.cover(scene, searcher, other)) <= COVERS.index(most_cover):
            nearest.append((feet, other))
    return [other for _, other in nearest]


def _look(play: RoundsPlay, searcher: Creature, perception: int, *, active: bool) -> bool:
    """Compare a perception value with the nearest hidden enemies.

    R8: the perception value must be above the stealth value. A tie stays hidden.
    """
    if not (active or figures.can(searcher, "see")):
        return False
    targets = nearest_undiscovered(play.state, searcher, "three-quarters" if active else "half", active)
    found = [target for target in targets if d20.stealth_value(target) < perception]
    for target in found:
        discover(play, [searcher], target)
    return bool(found)


def search(play: RoundsPlay, searcher: Creature, *, active: bool) -> None:
    """Search for enemies.

    R10: the check is rolled, and a failure reads the same, whether or not something is there.
    """
    perception = d20.passive(searcher, "perception")
    if active:
        perception = d20.check(play, "perception", searcher, "perception", floor=perception).total
    else:
        tell_of(play, "discovery.quiet_search", searcher, perception=perception)
    if not _look(play, searcher, perception, active=active):
        play.tell(
            "discovery.nothing", to=only(searcher) if searcher.is_player else GM_ONLY, name=searcher.label
        )


def sneak(play: RoundsPlay, mover: Creature) -> None:
    """Roll a Stealth check, never below the passive value (R11). Those who have found one still have."""
    mover.stealth = d20.check(play, "stealth", mover, "stealth", floor=d20.passive(mover, "stealth")).total


def search_unasked(play: RoundsPlay, searcher: Creature) -> None:
    """Make the free search of `auto_search=on`, which says nothing unless it finds something."""
    if play.state.rules.auto_search == "on" and searcher.here and searcher.conscious:
        _look(play, searcher, d20.passive(searcher, "perception"), active=False)


def give_away(play: RoundsPlay, attacker: Creature) -> None:
    """Reveal an attacker.

    R12: attacking, hit or miss, shows the attacker to all with line of sight. R11: it ends sneaking.
    """
    scene = play.state
    attacker.stealth = None
    watchers = [
        other
        for other in scene.opponents(attacker)
        if attacker.id not in other.discovered and other.conscious and space.in_sight(scene, other, attacker)
    ]
    discover(play, watchers, attacker, Mark("R12", "base"))


def could_be_told(scene: Scene, teller: Creature, target: Creature) -> list[Creature]:
    return [
        ally
        for ally in scene.allies(teller)
        if target.id not in ally.discovered and ally.conscious and space.in_sight(scene, ally, target)
    ]


def share(play: RoundsPlay, teller: Creature) -> None:
    """Share one's discoveries with each ally that has line of sight to the target (R12)."""
    scene = play.state
    to = only(teller) if teller.is_player else GM_ONLY
    play.tell("discovery.told", to=to, name=teller.label)
    news = [
        discover(play, could_be_told(scene, teller, t), t, Mark("R12", "ruling"))
        for t in scene.known_opponents(teller)
    ]
    if not any(news):
        play.tell("discovery.no_news", to=to)
