"""Taking a beast's body, and going back to one's own (R31)."""

from msgspec.structs import replace

from tansaku._games.rounds.content.srd.monsters import monsters
from tansaku._games.rounds.content.stat_blocks import StatBlock, creature_of
from tansaku._games.rounds.content.terms import MENTAL_ABILITIES
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.facts import rating

_BODY = (
    *("type", "ac", "hp", "max_hp", "max_hp_shift", "speed", "senses", "armour", "shield", "noisy_armour"),
    *("abilities", "skills", "saves", "passives", "initiative", "powers", "traits", "attacks", "multiattack"),
    *("resistances", "vulnerabilities", "immunities", "condition_immunities"),
)


def beasts(highest_cr: float) -> dict[str, StatBlock]:
    """Return the beasts up to a challenge rating, the strongest first."""
    rated = [
        (rating(Creature(id="", ac=0, hp=0, max_hp=0, cr=block.cr)), key, block)
        for key, block in monsters().items()
        if block.type == "beast" and not block.swarm
    ]
    return {
        key: block
        for cr, key, block in sorted(rated, key=lambda one: (-one[0], -one[2].hp))
        if cr <= highest_cr
    }


def take_body(creature: Creature, block: StatBlock, *, mind: bool) -> None:
    """Give it a beast's figures. Its token keeps its size, so that it needs no more room on the map."""
    go_back(creature)
    own, beast = replace(creature), creature_of(block)
    if not mind:
        beast.abilities |= {ability: own.abilities.get(ability, 10) for ability in MENTAL_ABILITIES}
        beast.skills = {
            skill: max(own.modifier(skill), beast.modifier(skill)) for skill in own.skills | beast.skills
        }
        beast.saves = {
            one: max(own.save_modifier(one), beast.save_modifier(one)) for one in own.saves | beast.saves
        }
        beast.traits, beast.passives = (*own.traits, *beast.traits), {}
    for field in _BODY:
        setattr(creature, field, getattr(beast, field))
    creature.resources = beast.resources | creature.resources
    kept = {field: getattr(own, field) for field in _BODY}
    creature.own_body = Creature(id=own.id, resources=beast.resources, **kept)


def go_back(creature: Creature) -> None:
    """Give it its own figures again. The resources of `own_body` are those that came with the beast."""
    if own := creature.own_body:
        for field in _BODY:
            setattr(creature, field, getattr(own, field))
        creature.resources = {key: one for key, one in creature.resources.items() if key not in own.resources}
        creature.own_body = None
