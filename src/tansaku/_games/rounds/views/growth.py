"""The facts behind a character's gold, items, experience and next level, for the page's forms."""

from typing import Any

from tansaku._engine.seats import Seat
from tansaku._games.rounds.characters import experience, levelling
from tansaku._games.rounds.content.srd.classes import HIGHEST_LEVEL, class_name, classes, subclasses
from tansaku._games.rounds.content.srd.features import features
from tansaku._games.rounds.rules import belongings
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.possessions import ClassLevel
from tansaku._games.rounds.rules.state import Scene
from tansaku._wording import Voice


def growth(scene: Scene, seat: Seat, hero: Creature, voice: Voice) -> dict[str, Any]:
    had = {one.id for one in hero.classes}
    open_to = [*hero.classes, *(ClassLevel(id=key, level=0) for key in classes() if had and key not in had)]
    casting = (one.id for one in hero.classes if one.id in classes() and classes()[one.id].caster)
    return {
        "level": hero.level,
        "xp": hero.xp,
        "next_xp": experience.xp_for(hero.level + 1) if hero.level < HIGHEST_LEVEL else None,
        "unshared": belongings.unshared_worth(scene) if seat.leads else 0,
        "next_levels": [_next_level(hero, one, voice) for one in open_to],
        "spell_list": next(casting, None),
        "gold": hero.gold,
        "items": [
            {"name": voice(item.name), "count": item.count, "runs": bool(belongings.item_power(item.name))}
            for item in hero.items
        ],
        "potions": [voice(potion.name) for potion in belongings.potions()],
    }


def _next_level(hero: Creature, had: ClassLevel, voice: Voice) -> dict[str, Any]:
    """Return what there is to choose at one class's next level."""
    kind, level = classes().get(had.id), had.level + 1
    paths = {key: one for key, one in subclasses().items() if one.of == had.id and not had.subclass}
    path = subclasses().get(had.subclass or "")
    offered = (kind.choices if kind else {}) | (path.choices if path else {})
    owned = {trait.id for trait in hero.traits}
    return {
        "word": had.id,
        "name": voice(class_name(had.id)),
        "level": level,
        "hit_die": levelling.hit_die_of(hero, had.id),
        "improves": bool(kind and level in kind.improvements),
        "subclasses": {
            key: voice(one.name) for key, one in paths.items() if min(one.features.values()) <= level
        },
        "choices": {
            key: voice(features()[key].name)
            for key, least in offered.items()
            if least <= level and key not in owned
        },
    }
