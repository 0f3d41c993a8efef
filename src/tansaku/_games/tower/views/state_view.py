"""The tower's state as a seat sees it. Scripts rely on this JSON's fields: only add to them."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from msgspec.structs import asdict

from tansaku._engine.seats import Seat
from tansaku._games.tower.abilities import costs, figures
from tansaku._games.tower.abilities.skills import Item
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules import bags
from tansaku._games.tower.rules.combat.turns import turn_order
from tansaku._games.tower.rules.fighters import Enemy, Fighter, Hero
from tansaku._games.tower.rules.state import Combat, FightKind, Tower
from tansaku._games.tower.rules.town.merits import own_awards
from tansaku._games.tower.rules.town.records import Award
from tansaku._games.tower.views.caching import while_unchanged
from tansaku._games.tower.views.campaign import WayView, ways
from tansaku._wording import Voice


class FighterView(TypedDict):
    level: int
    hp: int
    max_hp: int
    mp: int
    max_mp: int
    statuses: list[str]


class SkillView(TypedDict):
    level: int
    left: int | None
    runs: bool


class ItemView(TypedDict):
    name: str
    value: int
    weight: int


class AwardView(TypedDict):
    reason: str
    points: int


class HeroView(FighterView):
    fate: int
    max_fate: int
    acted: bool
    xp: int
    gear: dict[str, str]
    skills: dict[str, SkillView]
    gold: int
    bag: list[ItemView]
    load: int
    capacity: int
    merits: list[AwardView]


class EnemyView(TypedDict):
    """Describes an enemy. Until a player's seat has identified it, its figures are None, but for 0 HP."""

    name: str
    level: int | None
    hp: int | None
    max_hp: int | None
    mp: int | None
    max_mp: int | None
    statuses: list[str]
    mob: bool
    hurt: bool
    identified: bool


class CombatView(TypedDict):
    kind: FightKind
    value: int
    surprised: bool
    round: int
    turn: str | None
    order: list[str]
    engagements: dict[str, int]
    escaped: list[str]
    offers: dict[str, dict[str, int]]
    enemies: dict[str, EnemyView]


class RequestView(TypedDict):
    name: str
    finished: bool


class TowerView(TypedDict):
    phase: Literal["town", "explore", "combat"]
    floor: int
    stratum: int
    area: int
    areas: int
    intrusion: int
    scene: int
    guild: str | None
    highest_floor: int
    strata_open: int
    requests: list[RequestView]
    ways: list[WayView]
    lookout: str | None
    gold: int
    items: list[ItemView]
    load: int
    capacity: int
    party: dict[str, HeroView]
    xp: dict[str, int] | None
    combat: CombatView | None
    rules: dict[str, object]


def state_view(tower: Tower, content: Content, seat: Seat, voice: Voice) -> TowerView:
    """Return the state. No trap or line-up is in it, and only the GM's has unidentified enemies' figures."""
    xp = tower.after_play.xp if tower.after_play else None
    awards = own_awards(tower)
    return {
        "phase": "combat" if tower.fight else "town" if tower.in_town else "explore",
        "floor": tower.floor,
        "stratum": tower.stratum,
        "area": tower.area,
        "areas": tower.areas,
        "intrusion": tower.intrusion,
        "scene": tower.scene,
        "guild": tower.guild,
        "highest_floor": tower.annals.highest_floor,
        "strata_open": tower.annals.strata_open,
        "requests": [
            {"name": voice(errand.request.name), "finished": errand.finished}
            for errand in tower.annals.errands
        ],
        "ways": ways(tower, content, voice),
        "lookout": tower.lookout,
        "gold": tower.gold,
        "items": _items(tower.items, voice),
        "load": figures.load(tower),
        "capacity": figures.capacity(tower, content),
        "party": {
            name: {
                **_hero(content, hero, voice.for_players),
                "merits": _awards(awards.get(hero.id, ()), voice),
            }
            for name, hero in tower.party.items()
        },
        "xp": {**asdict(xp), "total": xp.total} if xp else None,
        "combat": _combat(tower, tower.combat, content, seat, voice) if tower.combat else None,
        "rules": asdict(tower.rules),
    }


def _fighter(fighter: Fighter, voice: Voice) -> FighterView:
    return {
        "level": fighter.level,
        "hp": fighter.hp,
        "max_hp": fighter.max_hp,
        "mp": fighter.mp,
        "max_mp": fighter.max_mp,
        "statuses": [voice(status.name) for status in fighter.statuses],
    }


def _items(items: list[Item], voice: Voice) -> list[ItemView]:
    return [{"name": voice(item.name), "value": item.value, "weight": item.weight} for item in items]


def _awards(awards: Sequence[Award], voice: Voice) -> list[AwardView]:
    return [{"reason": voice(award.reason), "points": award.points} for award in awards]


@while_unchanged
def _hero(content: Content, hero: Hero, voice: Voice) -> HeroView:
    gear: dict[str, str] = {slot: voice(item.name) for slot, item in hero.gear.items()}
    return {
        **_fighter(hero, voice),
        "fate": hero.fate,
        "max_fate": hero.max_fate,
        "acted": hero.acted,
        "xp": hero.xp,
        "gear": gear,
        "skills": {
            voice(skill.name): {
                "level": skill.level,
                "left": costs.fewest_left(content, hero, key, skill),
                "runs": skill.runs,
            }
            for key, skill in figures.skills_of(content, hero).items()
        },
        "gold": hero.gold,
        "bag": _items(hero.bag, voice),
        "load": bags.load(hero),
        "capacity": figures.own_capacity(content, hero),
        "merits": [],  # which are the expedition's
    }


def _combat(tower: Tower, combat: Combat, content: Content, seat: Seat, voice: Voice) -> CombatView:
    return {
        "kind": combat.kind,
        "value": combat.value,
        "surprised": combat.surprised == "party",
        "round": combat.round,
        "turn": combat.turn,
        "order": [fighter.id for fighter in turn_order(tower, content)] if tower.fight else [],
        "engagements": combat.engagements if tower.fight else {},
        "escaped": combat.escaped,
        "offers": {name: asdict(offer) for name, offer in combat.offers.items()},
        "enemies": {key: _enemy(tower, enemy, seat, voice) for key, enemy in combat.enemies.items()},
    }


def _enemy(tower: Tower, enemy: Enemy, seat: Seat, voice: Voice) -> EnemyView:
    def known(figure: int) -> int | None:
        return None if tower.hides(enemy, seat) else figure

    return {
        "name": voice(enemy.name),
        "level": known(enemy.level),
        "hp": enemy.hp and known(enemy.hp),
        "max_hp": known(enemy.max_hp),
        "mp": known(enemy.mp),
        "max_mp": known(enemy.max_mp),
        "statuses": [voice(status.name) for status in enemy.statuses],
        "mob": enemy.mob,
        "hurt": enemy.hp < enemy.max_hp,
        "identified": not tower.hides(enemy),
    }
