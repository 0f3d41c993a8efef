"""Copies of a table for the built-in player to play on."""

from msgspec.structs import replace

from tansaku._engine.codec import clone
from tansaku._games.tower.rules.state import Tower


def fresh_copy(tower: Tower) -> Tower:
    """Return a copy that shares the fighters' own skills, which never change and are slow to read."""
    bare = replace(tower, party={who: replace(hero, own={}) for who, hero in tower.party.items()})
    if combat := tower.combat:
        bare.combat = replace(
            combat, enemies={who: replace(one, own={}) for who, one in combat.enemies.items()}
        )
    fresh = clone(bare)
    for copy, fighter in zip(fresh.fighters, tower.fighters, strict=True):
        copy.own = dict(fighter.own)
    return fresh
