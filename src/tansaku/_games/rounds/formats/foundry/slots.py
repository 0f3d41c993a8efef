"""Computes a Foundry actor's spell slots, which follow from its classes (SRD 5.1)."""

import math

from tansaku._games.rounds.formats.foundry.actors import Actor
from tansaku._games.rounds.formats.foundry.items import is_revised
from tansaku._games.rounds.rules.possessions import Slots

# For each level of spell, the caster levels at which it gains a slot
_GAINED_AT = (
    *((1, 1, 2, 3), (3, 3, 4), (5, 5, 6), (7, 8, 9), (9, 10, 18)),
    *((11, 19), (13, 20), (15,), (17,)),
)
_PACT_GAINED_AT = (1, 2, 11, 17)
_MOST_SLOTS = 99
_DIVISORS = {"full": 1, "half": 2, "artificer": 2, "third": 3}


def slots_of(actor: Actor) -> list[Slots]:
    """Return the actor's slots, the lowest first and pact slots last."""
    progressions = {
        name: item["system.spellcasting.progression"].text for name, item in actor.classes.items()
    }
    for subclass in actor.of_type("subclass"):
        owner, own = subclass["system.classIdentifier"].text, subclass["system.spellcasting.progression"].text
        if owner in progressions and own not in ("", "none"):
            progressions[owner] = own
    for name, kind in progressions.items():
        if kind == "half" and is_revised(actor.classes[name]):  # it rounds up, and casts from level 1
            progressions[name] = "artificer"
    casters = [(kind, actor.levels[name]) for name, kind in progressions.items() if kind in _DIVISORS]
    caster_level = sum(_share(kind, levels, is_alone=len(casters) == 1) for kind, levels in casters)
    pact_level = sum(actor.levels[name] for name, kind in progressions.items() if kind == "pact")

    def counted(key: str, level: int, usual: int) -> Slots:
        override, stored = (actor.node[f"system.spells.{key}.{part}"].whole for part in ("override", "value"))
        most = min(usual if override is None else override, _MOST_SLOTS)
        left = most if stored is None else min(max(stored, 0), most)
        return Slots(level=level, left=left, most=most, pact=key == "pact")

    slots = [
        counted(f"spell{level}", level, sum(caster_level >= at for at in gained_at))
        for level, gained_at in enumerate(_GAINED_AT, 1)
    ]
    pacts = sum(pact_level >= at for at in _PACT_GAINED_AT)
    slots.append(counted("pact", min(max((pact_level + 1) // 2, 1), 5), pacts))
    return [one for one in slots if one.most > 0]


def _share(kind: str, levels: int, *, is_alone: bool) -> int:
    rounds_up = kind == "artificer" or (is_alone and levels >= _DIVISORS[kind])
    return math.ceil(levels / _DIVISORS[kind]) if rounds_up else levels // _DIVISORS[kind]
