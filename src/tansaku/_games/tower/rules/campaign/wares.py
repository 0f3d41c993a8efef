"""The shop's class gear (T39), its bait (T41), and the gear that it makes from drops (T42)."""

from collections.abc import Sequence

from tansaku._games.tower.abilities.skills import Item
from tansaku._games.tower.content.built_in import built_in_content
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.campaign.lessons import classes_of
from tansaku._games.tower.rules.fighters import Hero
from tansaku._games.tower.rules.state import Tower, TowerPlay
from tansaku._wording import Name, Phrase, phrase


def suits(tower: Tower, content: Content, hero: Hero, item: Item) -> bool:
    """Return whether a character may wear something. One of no known class may wear anything (T39)."""
    if tower.rules.classes == "off" or not item.classes:
        return True
    classes = classes_of(content, hero)
    return not classes or any(key in item.classes for key in classes)


def class_names(content: Content, item: Item) -> list[Name]:
    return [content.classes[key].name for key in item.classes if key in content.classes]


def is_superseded(tower: Tower, content: Content, key: str, item: Item) -> bool:
    """Return whether one of our weapons or armours for anyone gives way to the class gear."""
    has_class_gear = tower.rules.classes == "on" and bool(content.wares)
    return has_class_gear and item.slot in ("weapon", "armour") and key in built_in_content().items


def _recent(tower: Tower, content: Content) -> list[Item]:
    """List the wares of the highest stratum that is open, and of the one below."""
    highest = min(tower.highest_open, max((ware.stock or 1 for ware in content.wares.values()), default=1))
    return [ware for ware in content.wares.values() if highest - 1 <= (ware.stock or 1) <= highest]


def on_sale(tower: Tower, content: Content) -> list[Item]:
    rules, wares = tower.rules, list[Item]()
    if rules.foe_hunt == "on" and tower.stratum not in tower.annals.campaign.hunted:
        wares += [ware for ware in content.wares.values() if ware.bait == content.written_as(tower.stratum)]
    if rules.classes == "on":
        wares += [ware for ware in _recent(tower, content) if ware.slot and not ware.made_of]
    return wares + [ware for ware in recipes(tower, content) if gathered(tower, ware) >= ware.pieces]


def recipes(tower: Tower, content: Content) -> list[Item]:
    return [ware for ware in _recent(tower, content) if ware.made_of] if tower.rules.services == "on" else []


def unmade(tower: Tower, content: Content) -> list[Item]:
    return [ware for ware in recipes(tower, content) if gathered(tower, ware) < ware.pieces]


def needs(tower: Tower, content: Content, ware: Item) -> Phrase:
    enemy = content.enemies[ware.made_of or ""].name
    return phrase("workshop.needs", enemy=enemy, held=gathered(tower, ware), pieces=ware.pieces)


def gathered(tower: Tower, ware: Item) -> int:
    return tower.annals.campaign.materials.get(ware.made_of or "", 0)


def take_materials(play: TowerPlay, pieces: Sequence[Item]) -> None:
    """Count the drops that the shop has bought. With enough of one enemy's, it makes new gear (T42)."""
    tower, content = play.state, play.content
    if tower.rules.services == "off":
        return
    lacking = [
        ware for ware in content.wares.values() if ware.made_of and gathered(tower, ware) < ware.pieces
    ]
    for key in dict.fromkeys(ware.made_of or "" for ware in lacking):
        names = {drop.name for drop in content.enemies[key].drops}
        if count := sum(piece.name in names for piece in pieces):
            materials = tower.annals.campaign.materials
            materials[key] = materials.get(key, 0) + count
    for ware in lacking:
        if gathered(tower, ware) >= ware.pieces:
            play.tell("workshop.made", enemy=content.enemies[ware.made_of or ""].name, item=ware.name)
