"""A chase or a flight that the party makes together, each with a different skill (R25)."""

from collections.abc import Collection
from itertools import takewhile

from tansaku._engine.events import Mark
from tansaku._games.rounds import grid
from tansaku._games.rounds.content.terms import SKILLS, Square
from tansaku._games.rounds.rules import d20
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import discovery, placing, pursuit, space
from tansaku._games.rounds.rules.light import vision
from tansaku._games.rounds.rules.secrets import tell_of, witnesses
from tansaku._games.rounds.rules.state import RoundsPlay, Scene
from tansaku._wording import Refusal

_RULING = Mark("R25", "ruling")
# The skills that are tried when none is named, in order of preference among equals.
_FOR_CHASING = ("survival", "athletics", "perception", "acrobatics", "investigation", "insight")
_FOR_FLEEING = ("athletics", "stealth", "deception", "acrobatics", "survival", "intimidation")


def _best(hero: Creature, suited: tuple[str, ...], taken: Collection[str]) -> str:
    free = [one for one in suited if one not in taken] or [one for one in SKILLS if one not in taken]
    return max(free or suited, key=hero.modifier)


def usual_skill(scene: Scene, pursuer: Creature, fugitive: Creature) -> str:
    """Return the skill to chase with if none is named: of the party, the best that nobody has taken."""
    if scene.rules.chase == "party" and pursuer.is_player:
        return _best(pursuer, _FOR_CHASING, fugitive.chasers.values())
    return pursuit.chasing_skill(pursuer)


def join(play: RoundsPlay, hero: Creature, fugitive: Creature, skill: str) -> None:
    """Have a character join this round's chase. Nobody rolls until all have had the chance to join."""
    if hero.id in fugitive.chasers:
        raise Refusal("chase.has_joined", name=hero.id)
    if taker := next((who for who, taken in fugitive.chasers.items() if taken == skill), None):
        raise Refusal("chase.skill_taken", name=taker, skill=d20.name_of(skill))
    fugitive.chasers = fugitive.chasers | {hero.id: skill}
    tell_of(play, "chase.joined", hero, fugitive, skill=d20.name_of(skill))


def name_flight_skill(scene: Scene, hero: Creature, skill: str | None) -> None:
    for other in scene.party:
        if skill and other.presence == "fled" and other.flight_skill == skill:
            raise Refusal("chase.skill_taken", name=other.id, skill=d20.name_of(skill))
    hero.flight_skill = skill


def _party_wins(play: RoundsPlay, totals: list[int], against: int, *involved: Creature) -> bool:
    """Return whether at least half of the party beat the other side's roll."""
    wins = sum(total > against for total in totals)
    to, needed = witnesses(play.state, *involved), -(-len(totals) // 2)
    play.tell("chase.tally", to=to, wins=wins, count=len(totals), against=against, needed=needed)
    return wins >= needed


def settle(play: RoundsPlay, fugitive: Creature) -> None:
    """Roll the chase after a fugitive, if anyone who has joined it still can."""
    scene, joined, fugitive.chasers = play.state, fugitive.chasers, {}
    heroes = [hero for hero in scene.party if hero.id in joined and hero.able]
    if not (heroes and pursuit.can_be_pursued(scene, fugitive)):
        return
    totals = [d20.check(play, "pursue", hero, joined[hero.id], against=fugitive).total for hero in heroes]
    skill, fugitive.flight_skill = fugitive.flight_skill or pursuit.eluding_skill(fugitive), None
    if not _party_wins(
        play, totals, d20.check(play, "elude", fugitive, skill, against=heroes[0]).total, fugitive
    ):
        pursuit.get_clear(play, fugitive)
        return
    first = heroes[totals.index(max(totals))]
    pursuit.come_back(scene, fugitive)
    if scene.map:
        fugitive.at = _at_bay(scene, fugitive, first)
        space.fit_in(scene, fugitive)
    fugitive.cornered_in = scene.round
    feet = space.distance(scene, first, fugitive)
    tell_of(play, "chase.cornered", first, fugitive, feet=feet)
    discovery.discover(
        play, [hero for hero in heroes if space.in_sight(scene, hero, fugitive)], fugitive, _RULING
    )
    for hero in (hero for hero in heroes if space.in_sight(scene, fugitive, hero)):
        discovery.discover(play, [fugitive], hero, _RULING)
    discovery.lose_the_covered(play, fugitive, but=first)


def _at_bay(scene: Scene, fugitive: Creature, pursuer: Creature) -> Square:
    """Return the square toward its way out, of those near a pursuer and in that one's sight."""
    assert scene.map and pursuer.at
    left_at, seen = space.body(fugitive), vision.view_of(scene, pursuer).seen
    free = placing.free_squares(scene, fugitive, pursuer.at)
    close = takewhile(lambda found: found[1] <= space.SIDES_APART, free)
    near = [square for square, _ in close if square in seen]
    plain = [
        one for one in near if grid.cover(scene.map, space.body(pursuer), space.body(fugitive, one)) == "none"
    ]
    if plain:
        return min(plain, key=lambda square: grid.distance(grid.Body(square), left_at))
    return next((square for square, _ in placing.free_squares(scene, fugitive, pursuer.at)), left_at.at)


def outrun(play: RoundsPlay, pursuer: Creature, skill: str) -> None:
    """Roll a monster's chase after all the characters in flight, who escape or are caught together."""
    scene = play.state
    heroes = [hero for hero in scene.party if pursuit.can_be_pursued(scene, hero)]
    discovery.discover(play, heroes, pursuer, _RULING)  # they hear it behind them
    to, names = witnesses(scene, pursuer, *heroes), [hero.id for hero in heroes]
    play.tell("chase.after_the_party", to=to, name=pursuer.label, names=names)
    against = d20.check(play, "pursue", pursuer, skill, against=heroes[0]).total
    skills = {hero.id: hero.flight_skill for hero in heroes if hero.flight_skill}
    for hero in heroes:
        skills[hero.id] = skills.get(hero.id) or _best(hero, _FOR_FLEEING, skills.values())
    totals = [d20.check(play, "elude", hero, skills[hero.id], against=pursuer).total for hero in heroes]
    if _party_wins(play, totals, against, pursuer, *heroes):
        for hero in heroes:
            pursuit.get_clear(play, hero)
        return
    for hero in heroes:
        pursuit.come_back(scene, hero)
        discovery.discover(play, [pursuer], hero, _RULING)
    play.tell("chase.party_caught", to=to, name=pursuer.label, names=names)
    for hero in heroes:
        discovery.lose_the_covered(play, hero, but=pursuer)
