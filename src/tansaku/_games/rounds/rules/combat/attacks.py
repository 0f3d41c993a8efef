"""Who can attack whom, with what, and at what advantage (R12, R20). Nothing here rolls."""

from tansaku._games.rounds.abilities.clauses import when
from tansaku._games.rounds.abilities.formulas import Formula
from tansaku._games.rounds.abilities.powers import Damage, Power, Strike
from tansaku._games.rounds.rules import costs, figures, repertoire
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import space
from tansaku._games.rounds.rules.facts import Facts, is_beside, is_invisible, sees, tags_of
from tansaku._games.rounds.rules.figures import Reckoning
from tansaku._games.rounds.rules.lasting import screens
from tansaku._games.rounds.rules.light import vision
from tansaku._games.rounds.rules.state import Scene
from tansaku._wording import Text, phrase

MELEE = 5
_RELIES_ON_EYES = when("!self:blindsight")


def unarmed(creature: Creature) -> Power:
    strength = creature.modifier("str")
    return Power(
        name=Text("素手打撃", "Unarmed strike"),
        tags=("unarmed",),
        weapon=True,
        attack=strength + creature.proficiency,
        effects=(Damage(amount=Formula.of(max(1 + strength, 0)), type="bludgeoning"),),
    )


def plain_attacks(creature: Creature) -> list[Power]:
    """Return what a bare `attack` picks from: weapons in their order, then spells that cost nothing, then
    fists.
    """
    free = [
        power
        for power in repertoire.listed(creature)
        if power.attack is not None and power.action == "action"
        if power.resource is None and not costs.takes_slot(power)
        if power.weapon or not power.when
    ]
    return [
        *sorted(free, key=lambda power: (not power.weapon, not repertoire.status_giving(creature, power))),
        unarmed(creature),
    ]


def weapon_for(
    creature: Creature, feet: int, *, melee: bool = False, weapons_only: bool = False, at: Facts | None = None
) -> Power | None:
    """Return the first weapon that reaches without a long shot, or else the first that reaches at all.

    One that is only for some targets, such as a stomp on the prone, counts if `at` shows such a target.
    """
    *listed, fists = [power for power in plain_attacks(creature) if power.weapon or not weapons_only]
    listed = [power for power in listed if not power.when or (at and at.meet(power.when, power.values))]
    in_reach = [power for power in listed if power.reach and feet <= power.reach]
    shots = [] if melee else [power for power in listed if power.range and feet <= power.range[1]]
    shots.sort(key=lambda power: feet > (power.range or (0, 0))[0])
    return next(iter([*in_reach, *shots]), fists if feet <= fists.reach else None)


def weapon_against(
    scene: Scene, attacker: Creature, target: Creature, *, melee: bool = False, weapons_only: bool = False
) -> Power | None:
    feet, facts = space.distance(scene, attacker, target), Facts(attacker, target, (), scene)
    return weapon_for(attacker, feet, melee=melee, weapons_only=weapons_only, at=facts)


def reach_of(creature: Creature) -> int:
    return max(power.reach for power in plain_attacks(creature) if power.weapon)


def strikes_from_hiding(creature: Creature) -> bool:
    """Return whether it has damage that any weapon adds with advantage, so that it need not close in."""
    return any(
        term.word == "advantage" and not term.negated
        for power, _ in repertoire.triggered(creature, "hits")
        for trigger in power.triggers
        for clause in trigger.when
        for term in clause.terms
    )


def can_cast(creature: Creature, spell: Power) -> bool:
    facts = Facts(creature, None, tags_of(creature, spell))
    silenced = "verbal" in spell.tags and facts.forbid("speak") and not facts.forbid("noticed")
    return not (silenced or facts.forbid("cast"))


def striking_with(scene: Scene, user: Creature, strike: Strike, target: Creature) -> Power | None:
    """Return the first of the user's powers that a `Strike` can make on a target."""
    feet = space.distance(scene, user, target)
    for power in (*repertoire.listed(user), unarmed(user)):
        nested = any(isinstance(effect, Strike) for effect in power.all_effects)
        fits = not nested and Facts(user, target, tags_of(user, power, feet), scene).meet(strike.using)
        if fits and costs.can_pay(user, power) and power.hostile and can_reach(scene, user, power, target):
            return power
    return None


def can_reach(scene: Scene, user: Creature, power: Power, target: Creature) -> bool:
    """Return whether a power can reach a target.

    R20: total cover cannot be attacked. R9: nor can one tend an ally whom the GM says is lost.
    """
    if target is user or power.self_only:
        return target is user and not power.hostile
    if strike := next((effect for effect in power.effects if isinstance(effect, Strike)), None):
        return striking_with(scene, user, strike, target) is not None
    in_range = space.distance(scene, user, target) <= farthest(power)
    return in_range and target.id not in user.lost_allies and space.in_sight(scene, user, target)


def farthest(power: Power) -> int:
    """Return how far off a target of the power can be, with its area."""
    if power.area:
        return power.area.size + (power.range[1] if power.range else 0)
    return power.farthest


def hindrance(scene: Scene, user: Creature, power: Power, target: Creature) -> str | None:
    """Return what keeps a power from a target in its reach, as a key of the catalogue's `hindrance`."""
    facts = Facts(user, target, tags_of(user, power, space.distance(scene, user, target)), scene)
    if target is not user and Facts(target, user, facts.tags, scene).forbid("attacked"):
        return "unseen" if "sight" in power.tags else "beyond_reach"
    if power.hostile and (facts.forbid("harm") or (power.attack is not None and facts.forbid("attack"))):
        return "cannot_harm"
    if "sight" in power.tags and not power.area and not sees(scene, user, target):
        return "unseen"
    for _, zone in screens.between(scene, user, target):
        if zone.stops is not None and facts.meet(zone.stops):
            return "screened"
        if zone.murky and "sight" in power.tags and not power.area and facts.meet(_RELIES_ON_EYES):
            return "unseen"
    return None if facts.meet(power.when, power.values, repertoire.status_giving(user, power)) else "unfit"


def targets_for(scene: Scene, user: Creature, power: Power) -> list[Creature]:
    friends, foes = [user, *scene.allies(user)], scene.known_opponents(user)
    among = foes if power.hostile else [*friends, *foes] if power.aims_at == "anyone" else friends
    if power.aims_at == "dead":
        among = [
            one
            for one in scene.creatures.values()
            if one.dead and one.here and one.is_player == user.is_player
        ]
    return [
        one for one in among if can_reach(scene, user, power, one) and not hindrance(scene, user, power, one)
    ]


def is_helped(scene: Scene, attacker: Creature, target: Creature) -> bool:
    """Return whether an attack is helped.

    R20: the helper must be within 5 ft of the target. An undiscovered monster's help would betray it.
    """
    helper = scene.creatures.get(attacker.helped_by or "")
    if not helper or not helper.here or not (helper.is_player or helper.id in target.discovered):
        return False
    return is_beside(scene, helper, target)


def reckon(scene: Scene, attacker: Creature, target: Creature, power: Power) -> Reckoning:
    """Gather what bears on an attack roll (R12, R20, R26)."""
    feet = space.distance(scene, attacker, target)
    tags = tags_of(attacker, power, feet)
    # Only a foe that the shooter knows of crowds it: the second die would betray any other.
    crowded = "ranged" in tags and any(
        other.able and attacker.id in other.discovered and space.distance(scene, attacker, other) <= MELEE
        for other in scene.known_opponents(attacker)
    )
    noticed = attacker.id in target.discovered
    viewing = vision.Viewing(scene)
    in_the_dark = viewing.clarity(target, attacker) == "unseen"
    dodging = figures.is_dodging(target) and figures.can(target, "see") and not in_the_dark
    reckoning = Reckoning()
    reckoning.lean(not noticed, phrase("leaning.unseen"))
    reckoning.lean(is_helped(scene, attacker, target), phrase("leaning.helped"))
    reckoning.lean(
        -("ranged" in tags and bool(power.range and feet > power.range[0])), phrase("leaning.long_range")
    )
    reckoning.lean(-crowded, phrase("leaning.crowded"))
    reckoning.lean(
        -(dodging and noticed and not is_invisible(attacker, target, scene)), phrase("leaning.dodging")
    )
    reckoning.take(
        Facts(target, attacker, tags, scene), "attacked", lambda name: phrase("leaning.target", why=name)
    )
    reckoning.take(Facts(attacker, target, tags, scene), "attack")
    reckoning.lean(-(viewing.clarity(attacker, target) == "unseen"), phrase("leaning.target_in_the_dark"))
    reckoning.lean(noticed and in_the_dark, phrase("leaning.from_the_dark"))
    for name in (name for name, zone in screens.between(scene, attacker, target) if zone.murky):
        reckoning.lean(-Facts(attacker, target, (), scene).meet(_RELIES_ON_EYES), name)
        reckoning.lean(Facts(target, attacker, (), scene).meet(_RELIES_ON_EYES), name)
    return reckoning


def armour_against(scene: Scene, attacker: Creature, target: Creature) -> int:
    """Return the target's AC against this attacker. R20: half cover is +2 AC, and three-quarters +5."""
    return figures.armour_class(target) + space.COVER_BONUS[space.cover(scene, attacker, target)]


def hits(face: int, total: int, armour: int, critical_from: int = 20) -> bool:
    """Return whether an attack hits. R20: it hits on meeting AC. A natural 20 always does, and a 1 never."""
    return face >= critical_from or (face != 1 and total >= armour)
