"""Checking that a move is timely and its seat's to make, and finding what it names."""

from collections.abc import Iterable
from typing import Literal

from tansaku._engine.seats import Seat
from tansaku._games.tower.abilities.skills import Item
from tansaku._games.tower.rules.fighters import Fighter, Hero
from tansaku._games.tower.rules.state import Combat, Tower, TowerPlay
from tansaku._wording import Forbidden, Name, Phrase, Refusal, Stale


def require(obstacle: Phrase | None) -> None:
    """Refuse with this reason, if there is one."""
    if obstacle:
        raise Refusal(obstacle.key, **obstacle.args)


def require_switch(tower: Tower, key: str) -> None:
    """Refuse a move of the solo campaign at a table that has not turned its switch on."""
    if getattr(tower.rules, key) == "off":
        raise Refusal("campaign.switched_off", name=Phrase(f"switch_name.{key}"))


def running_fight(tower: Tower) -> Combat:
    if not tower.fight:
        raise Refusal("fight.none")
    return tower.fight


def require_peace(tower: Tower) -> None:
    if tower.fight:
        raise Refusal("fight.under_way", name=tower.actor.label if tower.actor else "-")


def require_town(tower: Tower) -> None:
    require_peace(tower)
    if not tower.in_town:
        raise Refusal("town.not_here")


def require_tower(tower: Tower) -> None:
    require_peace(tower)
    if tower.in_town:
        raise Refusal("climb.in_town")


def actor(tower: Tower, seat: Seat, named: str | None = None, *, even_down: bool = False) -> Fighter:
    """Return whoever's turn it is, if this seat plays them and they are the one named."""
    running_fight(tower)
    fighter = tower.actor
    if not fighter or (fighter.hp == 0 and not even_down):
        raise Refusal("fight.actor_down")
    if named not in (None, fighter.id):
        raise Refusal("fight.not_your_turn", name=fighter.label)
    if not is_run_by(fighter, seat):
        raise Forbidden("fight.not_your_turn", name=fighter.label)
    return fighter


def is_run_by(fighter: Fighter, seat: Seat) -> bool:
    return seat.is_gm or (fighter.is_player and seat.plays(fighter.id))


def own_hero(play: TowerPlay, name: str) -> Hero:
    """Return the character of that name, if the moving seat plays them."""
    play.seat.require_playing(name)
    return play.state.party[name]


def own_heroes(play: TowerPlay, name: str | None) -> list[Hero]:
    """Return the one character named, or with no name the whole party, if the moving seat plays them."""
    return [own_hero(play, who) for who in ([name] if name else play.state.party)]


def fighter(tower: Tower, who: str) -> Fighter:
    """Return the fighter with that id, who may be in the GM's line-up."""
    if found := tower.fighter(who):
        return found
    if tower.lineup and not tower.combat and who in tower.lineup.enemies:
        return tower.lineup.enemies[who]
    raise Stale("table.moved_on")


def item(among: Iterable[Item], name: Name) -> Item:
    """Return the first item of that name. Another of the guild's tables may have taken it meanwhile."""
    if found := next((item for item in among if item.name == name), None):
        return found
    raise Stale("table.moved_on")


def spend_main_process(tower: Tower, hero: Hero) -> None:
    """Spend the one main process that a character has in an area, outside combat (T8)."""
    if hero.acted:
        raise Refusal("climb.already_acted", name=hero.id)
    hero.acted = not tower.in_town


def require_unspent(fight: Combat, action: Literal["move", "minor"]) -> None:
    if action in fight.spent:
        raise Refusal("fight.action_spent", action=Phrase(f"timing.{action}"))


def spend(fight: Combat, action: Literal["move", "minor"]) -> None:
    """Use up the turn's move or minor action."""
    require_unspent(fight, action)
    fight.spent.append(action)
