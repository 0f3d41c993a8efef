"""Discovering and losing creatures (R7 to R12)."""

from string import ascii_uppercase
from typing import NamedTuple

from tansaku._dice import Dice
from tansaku._engine.events import Mark
from tansaku._engine.seats import GM_ONLY, Audience
from tansaku._games.rounds.content.terms import COVERS, Cover
from tansaku._games.rounds.rules import d20
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import memory, space
from tansaku._games.rounds.rules.facts import is_blind_to, is_invisible
from tansaku._games.rounds.rules.light import sources, vision
from tansaku._games.rounds.rules.secrets import keepers, only, tell_of, witnesses
from tansaku._games.rounds.rules.state import RoundsPlay, Scene
from tansaku._wording import Atom, Veiled, phrase


def _letter(number: int) -> str:
    """Return a monster's letter: A to Z, then AA."""
    return (_letter(number // 26 - 1) if number >= 26 else "") + ascii_uppercase[number % 26]


def discover(play: RoundsPlay, observers: list[Creature], target: Creature, mark: Mark | None = None) -> bool:
    """Have observers discover a target, and return whether it was news to any. R7: discovery is one-way."""
    scene = play.state
    for observer in observers:
        if target.id not in observer.heard and vision.clarity(scene, observer, target) == "unseen":
            observer.heard = [*observer.heard, target.id]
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
    kind = "light.heard" if all(target.id in observer.heard for observer in observers) else "discovery.found"
    play.tell(kind, to=witnesses(scene, target), mark=mark, names=names, target=target.label, feet=feet)
    return True


def lose(play: RoundsPlay, observer: Creature, target: Creature) -> None:
    """Have an observer lose a target. R9: a target that is lost must be discovered again."""
    to = witnesses(play.state, target) if observer.is_player else GM_ONLY
    play.tell("discovery.lost", to=to, name=observer.label, target=target.label)
    observer.discovered.remove(target.id)
    observer.heard = [who for who in observer.heard if who != target.id]
    observer.last_seen = target.at


def _keeps_track(viewing: vision.Viewing, observer: Creature, target: Creature) -> bool:
    """Return whether an observer cannot lose a target.

    R9: a captor and its captive cannot lose each other. R22: darkness hides one whom it has not heard.
    """
    holding = observer.id == target.held_by or target.id == observer.held_by
    if holding or vision.feels(viewing.scene, observer, target):
        return True
    if target.id in observer.heard:
        return space.in_sight(viewing.scene, observer, target)
    return viewing.makes_out(observer, target)


def slip_away(scene: Scene, mover: Creature) -> None:
    """Have those who placed a creature by ear no longer know where it is, since it has moved (R22)."""
    for observer in scene.creatures.values():
        if mover.id in observer.heard:
            observer.heard.remove(mover.id)


def followers(scene: Scene, mover: Creature, *named: Creature) -> Audience:
    """Return who may be told where a move has ended: not one who loses the mover by it (R9)."""
    knowing = witnesses(scene, mover, *named)
    if mover.is_player:
        return knowing
    viewing = vision.Viewing(scene)
    heroes = tuple(
        hero.id
        for hero in scene.party
        if hero.id in (knowing.characters or ()) and hero.here and _keeps_track(viewing, hero, mover)
    )
    return Audience(characters=heroes, party=bool(heroes))


def lose_the_covered(play: RoundsPlay, moved: Creature | None = None, but: Creature | None = None) -> None:
    """Lose the targets that have gained total cover, or are in darkness.

    R9: a target that gains total cover is lost. With `moved`, only its own pairs can have changed,
    unless its light matters.
    """
    scene = play.state
    if moved and not sources.is_all_bright(scene) and any(sources.shed_by(moved)):
        memory.all_look_around(scene)
        moved = None
    viewing = vision.Viewing(scene)
    for observer in scene.creatures.values():
        for target in scene.known_opponents(observer) if observer.here and observer.discovered else ():
            changed = moved is None or moved is observer or moved is target
            exempt = but is observer or but is target
            if changed and not exempt and not _keeps_track(viewing, observer, target):
                lose(play, observer, target)


def light_changed(play: RoundsPlay, *, surely: bool = False) -> None:
    """Bring all that is seen up to date, where a light or a sense may have come or gone (R22)."""
    scene = play.state
    if sources.is_all_bright(scene) and not surely:
        return
    viewing = vision.Viewing(scene)
    for observer in scene.creatures.values():
        unseen = (who for who in observer.heard if who in observer.discovered)
        observer.heard = [who for who in unseen if not viewing.makes_out(observer, scene.creatures[who])]
    lose_the_covered(play)
    memory.all_look_around(scene)


def vanish(play: RoundsPlay, target: Creature) -> None:
    """Have everyone lose a target that turns invisible (R9)."""
    for observer in play.state.creatures.values():
        is_lost = is_invisible(target, observer, play.state) and not vision.feels(
            play.state, observer, target
        )
        if target.id in observer.discovered and is_lost:
            lose(play, observer, target)


def _could_find(scene: Scene, searcher: Creature, other: Creature, *, active: bool) -> bool:
    """Return whether a search can reach an enemy, whatever its stealth. Only an active one uses the ears."""
    if vision.feels(scene, searcher, other):
        return True
    if not active and (is_blind_to(scene, searcher, other) or is_invisible(other, searcher, scene)):
        return False
    most: Cover = "three-quarters" if active else "half"
    is_exposed = COVERS.index(space.cover(scene, searcher, other)) <= COVERS.index(most)
    return is_exposed and vision.clarity(scene, searcher, other) != "unseen"


def _nearest_undiscovered(scene: Scene, searcher: Creature, *, active: bool) -> list[Creature]:
    """Return the nearest undiscovered enemies whose cover and light qualify (R10, R22)."""
    hidden = [
        (space.distance(scene, searcher, other), other)
        for other in scene.opponents(searcher)
        if other.id not in searcher.discovered
    ]
    nearest: list[tuple[int, Creature]] = []
    for feet, other in sorted(hidden, key=lambda pair: pair[0]):
        if nearest and feet > nearest[0][0]:
            break
        if _could_find(scene, searcher, other, active=active):
            nearest.append((feet, other))
    return [other for _, other in nearest]


class _Perception(NamedTuple):
    """Holds a search's perception values, against a target in bright light and against one in dim."""

    clear: int
    dim: int


def _passive(searcher: Creature) -> _Perception:
    return _Perception(d20.passive(searcher, "perception"), d20.passive(searcher, "perception", -1))


def _look(play: RoundsPlay, searcher: Creature, perception: _Perception, *, active: bool) -> bool:
    """Compare a perception value with the nearest hidden enemies.

    R8: the perception value must be above the stealth value. A tie stays hidden.
    """
    scene = play.state

    def is_found(target: Creature) -> bool:
        is_dim = vision.clarity(scene, searcher, target) == "dim" and not vision.feels(
            scene, searcher, target
        )
        return d20.stealth_value(target) < (perception.dim if is_dim else perception.clear)

    found = list(filter(is_found, _nearest_undiscovered(scene, searcher, active=active)))
    for target in found:
        discover(play, [searcher], target)
    return bool(found)


def _rolled(play: RoundsPlay, searcher: Creature, around: set[vision.Clarity]) -> _Perception:
    """Roll an active search. R22: it has disadvantage against dim light.

    The dice follow from the light that the searcher sees, never from where an enemy is.
    """
    least = _passive(searcher)
    if around == {"dim"}:
        total = d20.check(play, "perception", searcher, "perception", floor=least.dim, advantage=-1).total
        return _Perception(total, total)
    reckoning = d20.reckon_check(play.state, searcher, "perception")
    roll = d20.check(play, "perception", searcher, "perception", floor=least.clear)
    if "dim" not in around or reckoning.disadvantages:
        return _Perception(roll.total, roll.total)
    face = roll.faces[0]  # which is all that counts where disadvantage cancels advantage
    if not reckoning.advantages:
        face = min(face, play.roll("dim", Dice(1, 20), searcher, to=keepers(searcher)))
    return _Perception(roll.total, max(face + d20.added_to(roll), least.dim))


def _with_dim(searcher: Creature, perception: _Perception) -> Atom:
    """Word both perception values. What a monster sees as dim is the GM's to know."""
    both = phrase("light.or_in_dim", clear=perception.clear, dim=perception.dim)
    return both if searcher.is_player else Veiled(both, str(perception.clear))


def search(play: RoundsPlay, searcher: Creature, *, active: bool) -> None:
    """Search for enemies.

    R10: the check is rolled, and a failure reads the same, whether or not something is there.
    """
    around = vision.clarities_around(play.state, searcher)
    perception = _rolled(play, searcher, around) if active else _passive(searcher)
    if not active:
        said = _with_dim(searcher, perception) if "dim" in around else perception.clear
        tell_of(play, "discovery.quiet_search", searcher, perception=said)
    if active and {"dim", "clear"} <= around:
        play.tell("light.dim_search", to=keepers(searcher), name=searcher.label, perception=perception.dim)
    elif not around:
        play.tell("light.too_dark", to=keepers(searcher), name=searcher.label)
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
        _look(play, searcher, _passive(searcher), active=False)


def give_away(play: RoundsPlay, attacker: Creature) -> None:
    """Reveal an attacker.

    R12: attacking, hit or miss, shows the attacker to all with line of sight. R11: it ends sneaking.
    R22: one that strikes from the dark is placed by ear.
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
        if target.id not in ally.discovered and ally.conscious and vision.makes_out(scene, ally, target)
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
