"""Who may know of whom. All that is told or shown about a monster passes through here."""

from msgspec.structs import replace

from tansaku._engine.events import Mark
from tansaku._engine.seats import EVERYONE, GM_ONLY, Audience, Seat
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.state import RoundsPlay, Scene
from tansaku._wording import Value


def witnesses(scene: Scene, *involved: Creature) -> Audience:
    """Return the characters who have discovered every monster involved.

    The party's chat has what any has found. One who has left the scene has only what those on it still see.
    """
    monsters = {creature.id for creature in involved if not creature.is_player}
    if not monsters:
        return EVERYONE
    party = scene.party
    watching = [hero for hero in party if hero.here or any(hero is one for one in involved)]
    if not monsters.issubset([who for hero in watching for who in hero.discovered]):
        return GM_ONLY
    return Audience(tuple([hero.id for hero in party if monsters.issubset(hero.discovered)]))


def is_secret(scene: Scene, creature: Creature) -> bool:
    """Return whether this is a monster that no character has discovered."""
    return not witnesses(scene, creature).party


def is_played_between(scene: Scene) -> bool:
    """Return whether the GM plays hidden monsters outside the order (R23). With no GM, there is no pause."""
    return scene.rules.hidden_turns == "between" and scene.rules.enemy_turns == "gm"


def knows(observer: Creature, other: Creature) -> bool:
    """Return whether one creature knows of another: an ally, or an enemy that it has discovered (R7)."""
    return observer.is_player == other.is_player or other.id in observer.discovered


def witnesses_of_any(scene: Scene, involved: list[Creature]) -> Audience:
    """Return the audience of a roll that serves several.

    For one roll that serves several: keeping it from those who know of only some would betray the rest.
    """
    each = [witnesses(scene, creature) for creature in involved]
    if EVERYONE in each:
        return EVERYONE
    knowing = dict.fromkeys(who for audience in each for who in audience.characters or ())
    return Audience(characters=tuple(knowing), party=bool(knowing))


def only(hero: Creature) -> Audience:
    """Return one character as an audience, for what would tell the other players something even by its
    absence.
    """
    return Audience(characters=(hero.id,))


def keepers(creature: Creature) -> Audience:
    """Return who is told of a creature's bookkeeping: everyone for a character, and the GM for a monster."""
    return EVERYONE if creature.is_player else GM_ONLY


def is_open_to(creature: Creature, seat: Seat) -> bool:
    """Return whether a seat may know a creature's spells, slots, uses, traits and concentration."""
    return seat.is_gm or creature.is_player


def tell_of(
    play: RoundsPlay, kind: str, /, *involved: Creature, mark: Mark | None = None, **args: Value
) -> None:
    """Tell an event to its witnesses. The first creature is its `name`, and the second its `target`."""
    names = {key: creature.label for key, creature in zip(("name", "target"), involved, strict=False)}
    play.tell(kind, to=witnesses(play.state, *involved), mark=mark, **names, **args)


def known_to(scene: Scene, seat: Seat) -> list[Creature]:
    if seat.is_gm:
        return list(scene.creatures.values())
    found = scene.found_by_party  # no other can have a witness
    return [
        one
        for one in scene.creatures.values()
        if one.is_player or (one.id in found and seat.sees(witnesses(scene, one)))
    ]


def fighting_known_to(scene: Scene, seat: Seat) -> list[Creature]:
    """Return the monsters in a fight that a seat knows of."""
    known = {one.id for one in known_to(scene, seat)}
    return [monster for monster in scene.fighting if monster.id in known]


def as_known_to(scene: Scene, seat: Seat) -> Scene:
    """Return the scene as a seat knows it, to be read only.

    To a player, each monster has noticed the party, and has +0 where unlisted.
    """
    if seat.is_gm:
        return scene
    party = [hero.id for hero in scene.party]

    def as_shown(monster: Creature) -> Creature:
        unlisted = replace(monster, abilities={}, saves={}, noisy_armour=False, helped_by=None, traits=())
        return replace(unlisted, skills=monster.listed_skills, discovered=party)

    known = known_to(scene, seat)
    return replace(scene, creatures={one.id: one if one.is_player else as_shown(one) for one in known})
