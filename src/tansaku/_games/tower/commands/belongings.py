"""Moves for the party's gear and items."""

from typing import Self

from tansaku._engine.moves import Move
from tansaku._engine.words import Words
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.skills import Item
from tansaku._games.tower.abilities.statuses import bonus_summary
from tansaku._games.tower.commands import arguments, requirements
from tansaku._games.tower.commands.arguments import Now
from tansaku._games.tower.commands.pieces import Which, matching, read_piece, read_pieces, take_pieces
from tansaku._games.tower.rules.fighters import Hero
from tansaku._games.tower.rules.state import Tower, TowerPlay
from tansaku._wording import Atom, Name, phrase


class Equip(Move):
    """Puts gear on a character. An enchantment goes on a weapon in this way too (T29)."""

    who: str
    name: Name
    which: Which | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        who, gear = arguments.own_hero(now.state, words), (item for item in now.state.items if item.slot)
        return cls(who, *read_piece(words, phrase("what.gear"), gear))

    def apply(self, play: TowerPlay) -> None:
        put_on(play, _changing_gear(play, self.who), self._item(play.state))

    def arguments(self, now: Now) -> list[Atom]:
        return [self.who, self.name]

    def label(self, now: Now) -> Atom:
        return self._item(now.state).note or phrase("command.equip")

    def _item(self, tower: Tower) -> Item:
        return requirements.item(
            (item for item in matching(tower.items, self.name, self.which) if item.slot), self.name
        )


class Unequip(Move):
    who: str
    name: Name
    which: Which | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        who = arguments.own_hero(now.state, words)
        return cls(who, *read_piece(words, phrase("what.gear"), now.state.party[who].gear.values()))

    def apply(self, play: TowerPlay) -> None:
        hero = _changing_gear(play, self.who)
        _take_off(
            play, hero, requirements.item(matching(hero.gear.values(), self.name, self.which), self.name)
        )


class Discard(Move):
    access = "leader"
    name: Name
    count: int
    which: Which | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        return cls(*read_pieces(words, now.state))

    def apply(self, play: TowerPlay) -> None:
        tower = play.state
        count = len(take_pieces(tower, self.name, self.count, self.which))
        load, capacity = figures.load(tower), figures.capacity(tower, play.content)
        play.tell("item.discarded", item=self.name, count=count, load=load, capacity=capacity)


def put_on(play: TowerPlay, hero: Hero, item: Item) -> None:
    assert item.slot
    play.state.items.remove(item)
    if worn := hero.gear.get(item.slot):
        _take_off(play, hero, worn)
    hero.gear[item.slot] = item
    skill = play.content.skills.get(item.skill or "")
    gains = bonus_summary(item.bonus) + ([skill.name] if skill else [])
    if item.slot == "enchantment":
        play.tell("item.enchanted", name=hero.id, item=item.name, gains=gains)
    else:
        play.tell("item.equipped", name=hero.id, item=item.name, gains=gains)


def _changing_gear(play: TowerPlay, who: str) -> Hero:
    """Return the character who changes gear, which in a fight takes the minor action."""
    hero = requirements.own_hero(play, who)
    if fight := play.state.fight:
        requirements.actor(play.state, play.seat, who)
        requirements.spend(fight, "minor")
    return hero


def _take_off(play: TowerPlay, hero: Hero, item: Item) -> None:
    assert item.slot
    play.state.items.append(hero.gear.pop(item.slot))
    play.tell("item.unequipped", name=hero.id, item=item.name)


MOVES = (Equip, Unequip, Discard)
