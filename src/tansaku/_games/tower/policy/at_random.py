"""The player who chooses at random, against whom the others are measured.

It does what anyone would: it gains its levels, sells its loot, presses on, and goes home after a boss or
when it is spent. Every choice on the way is left to chance, which is drawn from the state.
"""

from collections.abc import Sequence
from typing import TypeVar
from zlib import crc32

from tansaku._engine.answering import Choose
from tansaku._engine.moves import Move
from tansaku._engine.prompts import ANYONE, Prompt
from tansaku._games.tower.commands.exploring import Next, Return
from tansaku._games.tower.commands.fighting import Flee, Pass
from tansaku._games.tower.commands.legal import actions_of, town_business, ways_forward
from tansaku._games.tower.commands.recruiting import Train
from tansaku._games.tower.commands.shop import Buy, Sell
from tansaku._games.tower.commands.temple import LevelUp
from tansaku._games.tower.commands.timing import major_barred
from tansaku._games.tower.commands.venturing import Lift, Sponsor
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.policy.exploring import is_spent
from tansaku._games.tower.rules.campaign import lessons, wares
from tansaku._games.tower.rules.fighters import Fighter
from tansaku._games.tower.rules.state import Tower
from tansaku._games.tower.rules.town import shop

T = TypeVar("T")


def _pick(tower: Tower, among: Sequence[T], *about: str) -> T:
    pools = [(one.hp, one.mp, len(one.statuses)) for one in tower.fighters]
    fight = tower.combat and (tower.combat.round, tower.combat.turn, tower.combat.spent)
    fates = [(hero.fate, hero.lessons_due, hero.offers) for hero in tower.party.values()]
    seen = (
        len(tower.annals.history),
        tower.scene,
        tower.fights,
        tower.intrusion,
        tower.gold,
        pools,
        fates,
        fight,
        about,
    )
    number = crc32(repr(seen).encode()) * 2_654_435_761 % 2**32  # a checksum alone is too regular
    return among[number * len(among) >> 32]


def move(tower: Tower, content: Content) -> Move:
    if tower.fight and (actor := tower.actor):
        return _in_a_fight(tower, content, actor)
    if tower.in_town:
        return _in_town(tower, content)
    if is_spent(tower) or (tower.on_boss_floor and tower.stairs_open and tower.expedition.earned.bosses):
        return Return()
    mending = [action for hero in tower.standing for action in actions_of(tower, content, hero)]
    return _pick(
        tower, [*ways_forward(tower, content), *([_pick(tower, mending, "mend")] if mending else [])]
    )


def _in_a_fight(tower: Tower, content: Content, actor: Fighter) -> Move:
    actions: list[Move] = [*actions_of(tower, content, actor)] if actor.hp else []
    return _pick(tower, actions if major_barred(actor) else [*actions, Flee(0)]) if actions else Pass()


def _in_town(tower: Tower, content: Content) -> Move:
    business = list(town_business(tower, content))
    if chore := next((one for one in business if isinstance(one, LevelUp | Sell)), None):
        return chore
    for hero in tower.party.values() if tower.rules.classes == "on" else ():
        if offered := lessons.on_offer(content, hero):
            return Train(hero.id, _pick(tower, offered))
    spending: list[Move] = [one for one in business if isinstance(one, Sponsor | Lift)]
    for item in (item for item in shop.stock(tower, content) if 0 < shop.price(item) <= tower.gold):
        wearers = [
            hero.id for hero in tower.party.values() if item.slot and wares.suits(tower, content, hero, item)
        ]
        spending.append(Buy(item.name, wearer=_pick(tower, wearers, str(item.name)) if wearers else None))
    return _pick(tower, [*spending, Next()])


def answer(tower: Tower, prompt: Prompt, who: str) -> Choose:
    option = _pick(
        tower, [one for one in prompt.options_for(who) if not one.blocked], prompt.id, who, str(prompt.facts)
    )
    if prompt.aimed and option.takes:
        return Choose(option.id, prompt.who[0], _pick(tower, option.takes, "aim"))
    return Choose(option.id, who if prompt.each else ANYONE)
