"""What the browser draws for one seat, built only from the creatures and squares that the seat knows."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, get_args

from tansaku._engine.moves import Move
from tansaku._engine.seats import Seat
from tansaku._games.rounds.abilities.aiming import Shape
from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.commands import legal, using
from tansaku._games.rounds.commands.arguments import Now
from tansaku._games.rounds.commands.requirements import is_run_by
from tansaku._games.rounds.content.schema import Content
from tansaku._games.rounds.content.terms import ABILITIES, CONDITIONS, COVERS, DAMAGE_TYPES, LIGHTS, SKILLS
from tansaku._games.rounds.rules import belongings, costs, describing, figures
from tansaku._games.rounds.rules.combat import attacks
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import space
from tansaku._games.rounds.rules.lasting import zones
from tansaku._games.rounds.rules.light import sources, vision
from tansaku._games.rounds.rules.secrets import known_to
from tansaku._games.rounds.rules.state import Scene, Turn
from tansaku._games.rounds.rules.time import asides, turn_lines, turns
from tansaku._games.rounds.rules.using import areas
from tansaku._games.rounds.views import kit, odds, readiness
from tansaku._games.rounds.views.board_map import drawn_map
from tansaku._games.rounds.views.cards import card
from tansaku._wording import Phrase, Voice


def board(now: Now, moves: Sequence[Move], voice: Voice) -> dict[str, Any]:
    scene, content, seat = now.state, now.content, now.seat
    known = {one.id: one for one in known_to(scene, seat) if one.is_player or one.presence != "gone"}
    turn = scene.turn
    if turn and turn.who not in known:  # the seat is shown the next turn that it knows of, as it will open
        following = next((one for one in turns.still_to_come(scene) if one.id in known), None)
        turn = turns.opening_turn(scene, following) if following else None
    actor = known[turn.who] if turn else None
    # There are no moves while a prompt holds the turn up, even one that the seat is not shown.
    mine = actor if actor and moves and turn is scene.turn and is_run_by(actor, seat) else None
    # Cover counts the bodies that the observer knows of, so a player is given only their own character's.
    first = next((hero for hero in scene.party if hero.able), scene.party[0])
    viewpoint = known.get(seat.character) or (actor if actor and (seat.is_gm or actor.is_player) else first)
    viewing = now.once("viewing", vision.Viewing, scene)
    return {
        "in_round": scene.turn is not None,
        "viewpoint": voice(viewpoint.handle),
        "turn": _turn(scene, turn, actor, voice, mine=bool(mine)) if turn and actor else None,
        "light": scene.light,
        "asides": _asides(scene, voice) if seat.is_gm else [],
        "chances": {
            " ".join(map(voice, now.words_of(gamble.move))): gamble.odds.chance
            for gamble in odds.gambles(scene, seat)
        },
        "creatures": [card(now, viewing, one, viewpoint, voice) for one in known.values()],
        "map": drawn_map(scene, scene.map, seat, mine, voice) if scene.map else None,
        "unshared": belongings.unshared_worth(scene) if seat.leads and not scene.turn else 0,
        "pairs": _pairs(scene, viewing) if seat.is_gm else [],
        "areas": _areas(scene, voice) if seat.is_gm else [],
        "terms": _terms(content, seat, voice),
    }


def _turn(scene: Scene, turn: Turn, actor: Creature, voice: Voice, *, mine: bool) -> dict[str, Any]:
    looks = [done for done in turn.done if done in ("search", "move", "sneak", "door")]
    usable = legal.usable_powers(turn, actor) if mine and actor.able else ()
    picks_skill = mine and actor.is_player and scene.rules.chase == "party"
    return {
        "who": voice(actor.handle),
        "mine": mine,
        "undeclared": turn.undeclared,
        "stance": voice(turn_lines.stance_of(actor)) if mine else None,
        "action": turn.action and actor.able,
        "attacks": turn.attacks if actor.able else 0,
        "bonus": (turn.bonus and actor.able) if figures.has_bonus_action(actor) else None,
        "reaction": actor.able and not actor.reacted,
        "feet": turn.feet if actor.able and figures.can(actor, "move") else 0,
        "searched": mine and looks[-1:] == ["search"],
        "reach": attacks.reach_of(actor) if mine else None,
        "chase_skills": {skill: actor.modifier(skill) for skill in SKILLS} if picks_skill else None,
        "powers": [_power(scene, actor, power, voice) for power in usable],
    }


def _power(scene: Scene, owner: Creature, power: Power, voice: Voice) -> dict[str, Any]:
    """Return what the dock needs of a usable power. One that `asks` has more to choose than a target."""
    resource = owner.resources.get(power.resource or "")
    has_choices = costs.takes_slot(power) or costs.takes_amount(power) or using.options_of(owner, power)
    ends_another = power.concentration and owner.concentration and not power.repeat
    is_plain = readiness.aim_of(scene, power) == "targets" and power.targets == 1
    return kit.named(power, voice) | {
        "level": power.level if power.is_spell else None,
        "group": kit.group_of(owner, power),
        "hostile": power.hostile,
        "heals": kit.heals(power),
        "attack": power.attack is not None,
        "bonus": power.action == "bonus",
        "narrated": power.narrated,
        "rough": power.attack is None and not voice.gm,  # to a player, a monster's saves are taken to be +0
        "asks": bool(has_choices or ends_another or not is_plain),
        "kept_up": bool(ends_another and owner.concentration and owner.concentration.power.key == power.key),
        "reach": voice(describing.reach(power)),
        "uses": resource and [resource.left, resource.most],
    }


def _asides(scene: Scene, voice: Voice) -> list[dict[str, Any]]:
    """Return the monsters that the GM can play outside the order, with the lines that are held (R23)."""
    return [
        {
            "who": monster.id,
            "played": bool(turn.done),
            "held": [voice(line.text) for line in scene.held if line.who == monster.id],
        }
        for monster in scene.monsters
        if (turn := asides.turn_of(scene, monster))
    ]


def _areas(scene: Scene, voice: Voice) -> list[dict[str, Any]]:
    """Return the areas whose members the GM names, with no map: this turn's, and those that last (R29)."""
    found: dict[str, dict[str, Any]] = {}
    if scene.map:
        return []
    for _, ongoing, _ in zones.each(scene):
        if not areas.surrounds_user(power := ongoing.power):
            found[power.key] = {"name": voice(power.name), "word": power.key, "members": ongoing.members}
    struck = scene.turn and scene.turn.struck_area
    if struck and struck.power.key not in found:
        found[struck.power.key] = {"name": voice(struck.power.name), "word": None, "members": struck.struck}
    return list(found.values())


def _pairs(scene: Scene, viewing: vision.Viewing) -> list[dict[str, Any]]:
    """Return who sees whom, for the GM."""
    return [
        {
            "hero": hero.id,
            "monster": monster.id,
            "feet": space.distance(scene, hero, monster),
            "hero_sees": monster.id in hero.discovered,
            "monster_sees": hero.id in monster.discovered,
            "monster_cover": space.cover(scene, hero, monster),
            "hero_cover": space.cover(scene, monster, hero),
            "monster_clarity": viewing.clarity(hero, monster),
            "hero_clarity": viewing.clarity(monster, hero),
        }
        for hero in scene.party
        if hero.here and not hero.dead
        for monster in scene.opponents(hero)
    ]


def _terms(content: Content, seat: Seat, voice: Voice) -> dict[str, dict[str, str]]:
    """Return the game's own names for what the page's forms offer."""
    if not seat.is_gm:
        return _fixed_terms(voice, False)
    return _fixed_terms(voice, True) | {
        "wandering": {key: voice(table.name) for key, table in content.wandering.items()},
        "effect": {key: voice(status.name or key) for key, status in content.effects.items()},
    }


@lru_cache(maxsize=8)
def _fixed_terms(voice: Voice, for_the_gm: bool) -> dict[str, dict[str, str]]:
    lists: dict[str, Sequence[str]] = {"cover": COVERS, "skill": tuple(SKILLS), "ability": ABILITIES}
    lists |= {"light_level": LIGHTS[::-1], "flame": tuple(sources.FLAMES)}
    if for_the_gm:
        lists |= {"condition": CONDITIONS, "damage_type": DAMAGE_TYPES, "shape_name": get_args(Shape)}
        lists |= {"subject": describing.SHOWN_SUBJECTS, "scope": describing.SHOWN_SCOPES}
    return {kind: {key: voice(Phrase(f"{kind}.{key}")) for key in keys} for kind, keys in lists.items()}
