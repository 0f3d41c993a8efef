"""When the built-in player's characters make light, and when they put it out (R22)."""

from tansaku._engine.moves import Move
from tansaku._games.rounds.abilities.powers import Apply, Power
from tansaku._games.rounds.commands import legal
from tansaku._games.rounds.commands.lighting import Douse, Torch
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import space
from tansaku._games.rounds.rules.light import flames, sources, vision
from tansaku._games.rounds.rules.state import Scene, Turn

_NEAR = 20  # feet, within which a friend's light is enough


def tend_light(scene: Scene, turn: Turn, me: Creature) -> Move | None:
    """Put out a flame that nobody needs, or make light for one who is blind, by a cantrip if it can."""
    if not me.is_player or "torch" in turn.done or (sources.is_all_bright(scene) and not me.flame):
        return None
    if flames.minutes_left(me) and not any(_needs_light(scene, hero) for hero in (me, *scene.allies(me))):
        return Douse(me.id) if _is_wasted(scene, me) else None
    if not (turn.action and _needs_light(scene, me)) or _has_light(scene, me):
        return None
    cantrip = next(filter(_is_a_lamp, legal.usable_powers(turn, me)), None)
    # Nothing is cast between the rounds of a fight.
    if cantrip and (scene.turn or not scene.fighting):
        return legal.move_for(cantrip)(cantrip.key, [me.id], who=None if scene.turn else me.id)
    lighting = Torch.for_bearer(me)
    return lighting if flames.can_kindle(me, lighting.kind) else None


def _needs_light(scene: Scene, hero: Creature) -> bool:
    is_blind = not (vision.darkvision(hero) or hero.senses.get("blindsight") or hero.senses.get("truesight"))
    return is_blind and hero.conscious and sources.ambient_at(scene, hero) == "dark"


def _is_wasted(scene: Scene, me: Creature) -> bool:
    """Return whether its flame surely shows nobody anything. Lighting it again would take an action."""
    is_daylight = scene.light == "bright" and sources.ambient_at(scene, me) == "bright"
    all_see = all(vision.darkvision(hero) for hero in (me, *scene.allies(me)))
    return (is_daylight or all_see) and not scene.known_opponents(me)


def _has_light(scene: Scene, me: Creature) -> bool:
    """Return whether it or a friend nearby has a light. Between rounds, one that is burning low is none."""

    def shines(hero: Creature) -> bool:
        is_low = not scene.turn and (flames.minutes_left(hero) or 0) <= flames.LOW_MINUTES
        return bool(sources.feet_of(hero, "light")) or (flames.minutes_left(hero) is not None and not is_low)

    near = (ally for ally in scene.allies(me) if space.distance(scene, me, ally) <= _NEAR)
    return shines(me) or any(shines(ally) and space.in_sight(scene, me, ally) for ally in near)


def _is_a_lamp(power: Power) -> bool:
    statuses = (effect.status for effect in power.all_effects if isinstance(effect, Apply))
    return power.level == 0 and any(one.on == "light" for status in statuses for one in status.modifiers)
