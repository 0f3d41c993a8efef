"""Who can attack whom, with what, and at what advantage (R12, R20). Nothing here rolls."""

from tansaku._dice import Dice
from tansaku._games.rounds.rules import d20
from tansaku._games.rounds.rules.creatures import Creature, Power
from tansaku._games.rounds.rules.exploration import space
from tansaku._games.rounds.rules.state import Scene
from tansaku._wording import Text

MELEE = 5


def unarmed(creature: Creature) -> Power:
    strength = creature.modifier("str")
    return Power(
        name=Text("素手打撃", "Unarmed strike"),
        attack=strength + creature.proficiency,
        damage=Dice(0, 6, max(1 + strength, 0)),
    )


def has_uses(creature: Creature, power: Power) -> bool:
    return power.resource is None or creature.resources[power.resource].left > 0


def plain_attacks(creature: Creature) -> list[Power]:
    """Return what a bare `attack` picks from: weapons in their order, then spells that cost nothing, then
    fists.
    """
    free = [
        p for p in creature.powers if p.attack is not None and p.action == "action" and p.resource is None
    ]
    return [*sorted(free, key=lambda power: not power.weapon), unarmed(creature)]


def weapon_for(
    creature: Creature, feet: int, *, melee: bool = False, weapons_only: bool = False
) -> Power | None:
    """Return the first weapon that reaches without a long shot, or else the first that reaches at all."""
    *listed, fists = [power for power in plain_attacks(creature) if power.weapon or not weapons_only]
    in_reach = [power for power in listed if power.reach and feet <= power.reach]
    shots = [] if melee else [power for power in listed if power.range and feet <= power.range[1]]
    shots.sort(key=lambda power: feet > (power.range or (0, 0))[0])
    return next(iter([*in_reach, *shots]), fists if feet <= fists.reach else None)


def reach_of(creature: Creature) -> int:
    return max(power.reach for power in plain_attacks(creature) if power.weapon)


def is_beside(scene: Scene, one: Creature, other: Creature) -> bool:
    """Return whether two are within 5 ft, and not on the far side of a thin wall."""
    return space.distance(scene, one, other) <= MELEE and space.in_sight(scene, one, other)


def can_reach(scene: Scene, user: Creature, power: Power, target: Creature) -> bool:
    """Return whether a power can reach a target.

    R20: total cover cannot be attacked. R9: nor can one tend an ally whom the GM says is lost.
    """
    if target is user or power.self_only:
        return target is user and not power.hostile
    in_range = space.distance(scene, user, target) <= power.farthest
    return in_range and target.id not in user.lost_allies and space.in_sight(scene, user, target)


def targets_for(scene: Scene, user: Creature, power: Power) -> list[Creature]:
    among = scene.known_opponents(user) if power.hostile else [user, *scene.allies(user)]
    return [target for target in among if can_reach(scene, user, power, target)]


def _is_helped(scene: Scene, attacker: Creature, target: Creature) -> bool:
    """Return whether an attack is helped.

    R20: the helper must be within 5 ft of the target. An undiscovered monster's help would betray it.
    """
    helper = scene.creatures.get(attacker.helped_by or "")
    if not helper or not helper.here or not (helper.is_player or helper.id in target.discovered):
        return False
    return is_beside(scene, helper, target)


def advantage_reasons(
    scene: Scene, attacker: Creature, target: Creature, power: Power
) -> tuple[list[str], list[str]]:
    """Return the reasons for advantage, and for disadvantage (R12, R20)."""
    feet = space.distance(scene, attacker, target)
    shot = feet > power.reach or not power.reach
    # Only a foe that the shooter knows of crowds it: the second die would betray any other.
    crowded = shot and any(
        other.able and attacker.id in other.discovered and space.distance(scene, attacker, other) <= MELEE
        for other in scene.known_opponents(attacker)
    )
    advantages = {
        "unseen": attacker.id not in target.discovered or attacker.has("invisible"),
        "helped": _is_helped(scene, attacker, target),
        "helpless": target.has("paralysed") or not target.conscious,
        "target_prone": target.has("prone") and feet <= MELEE,
    }
    disadvantages = {
        "long_range": shot and bool(power.range and feet > power.range[0]),
        "crowded": crowded,
        "target_prone": target.has("prone") and feet > MELEE,
        "target_invisible": target.has("invisible"),
        "dodging": d20.is_dodging(target)
        and attacker.id in target.discovered
        and not attacker.has("invisible"),
        "prone": attacker.has("prone"),
        "poisoned": attacker.has("poisoned"),
    }
    return _that_hold(advantages), _that_hold(disadvantages)


def _that_hold(reasons: dict[str, bool]) -> list[str]:
    return [reason for reason, holds in reasons.items() if holds]


def armour_against(scene: Scene, attacker: Creature, target: Creature) -> int:
    """Return the target's AC against this attacker. R20: half cover is +2 AC, and three-quarters +5."""
    return target.ac + space.COVER_BONUS[space.cover(scene, attacker, target)]


def cover_on_save(scene: Scene, user: Creature, target: Creature, power: Power) -> int:
    return space.COVER_BONUS[space.cover(scene, user, target)] if power.save == "dex" else 0


def hits(face: int, bonus: int, armour: int) -> bool:
    """Return whether an attack hits. R20: it hits on meeting AC. A natural 20 always does, and a 1 never."""
    return face == 20 or (face != 1 and face + bonus >= armour)
