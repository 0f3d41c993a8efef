"""Moves for gear and items."""

from typing import Self

from tansaku._engine.moves import Move
from tansaku._engine.seats import Seat
from tansaku._engine.words import Words
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.skills import Item
from tansaku._games.tower.abilities.statuses import bonus_summary
from tansaku._games.tower.commands import arguments, requirements
from tansaku._games.tower.commands.arguments import Now
from tansaku._games.tower.commands.item_words import Which, matching, read_piece, read_pieces, take_pieces
from tansaku._games.tower.rules import bags
from tansaku._games.tower.rules.campaign import wares
from tansaku._games.tower.rules.fighters import Hero
from tansaku._games.tower.rules.state import Tower, TowerPlay
from tansaku._wording import Atom, Forbidden, Name, Refusal, phrase


class Equip(Move):
    """Puts gear on a character. An enchantment goes on a weapon in this way too (T29)."""

    who: str
    name: Name
    which: Which | None = None
    own: bool = False  # from the character's bag, and not the party's stock

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        who = arguments.own_hero(now.state, words)
        place = _read_place(words, now.state.party[who].bag + now.state.items)
        bag = [item for item in now.state.party[who].bag if item.slot and place != "stock"]
        stock = [item for item in now.state.items if item.slot and place != "own"]
        name, which = read_piece(words, phrase("what.gear"), bag + stock)
        return cls(who, name, which, own=bool(matching(bag, name, which)))

    def apply(self, play: TowerPlay) -> None:
        put_on(play, rummaging(play, self.who), self._item(play.state), self.who if self.own else None)

    def arguments(self, now: Now) -> list[Atom]:
        return [self.who, self.name]

    def label(self, now: Now) -> Atom:
        return self._item(now.state).note or phrase("command.equip")

    def _item(self, tower: Tower) -> Item:
        held = matching(tower.items_of(self.who if self.own else None), self.name, self.which)
        return requirements.item((item for item in held if item.slot), self.name)


class Unequip(Move):
    who: str
    name: Name
    which: Which | None = None
    own: bool = False  # into the character's bag, and not the party's stock

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        who = arguments.own_hero(now.state, words)
        worn = list(now.state.party[who].gear.values())
        place = _read_place(words, worn)
        own = place == "own" if place else now.state.rules.belongings == "personal"
        return cls(who, *read_piece(words, phrase("what.gear"), worn), own=own)

    def apply(self, play: TowerPlay) -> None:
        hero = rummaging(play, self.who)
        item = requirements.item(matching(hero.gear.values(), self.name, self.which), self.name)
        _take_off(play, hero, item, self.who if self.own else None)


class Discard(Move):
    """Leaves items behind: a player from their character's bag, and only a leader from the party's stock."""

    access = "member"
    name: Name
    count: int
    which: Which | None = None
    owner: str | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        owner = arguments.owner(now.state, words, now.state.items)
        cls._require_allowed(words.seat, owner)
        return cls(*read_pieces(words, now.state, owner), owner=owner)

    def apply(self, play: TowerPlay) -> None:
        tower = play.state
        self._require_allowed(play.seat, self.owner)
        count = len(take_pieces(tower.items_of(self.owner), self.name, self.count, self.which))
        if self.owner:
            hero = tower.party[self.owner]
            load, capacity = bags.load(hero), figures.own_capacity(play.content, hero)
            play.tell(
                "bag.discarded", name=hero.id, item=self.name, count=count, load=load, capacity=capacity
            )
            return
        load, capacity = figures.load(tower), figures.capacity(tower, play.content)
        play.tell("item.discarded", item=self.name, count=count, load=load, capacity=capacity)

    @staticmethod
    def _require_allowed(seat: Seat, owner: str | None) -> None:
        if owner:
            seat.require_playing(owner)
        elif not seat.leads:
            raise Forbidden("bag.leader_discards")


def _read_place(words: Words, held: list[Item]) -> str | None:
    """Read `own` or `party`, unless the word only begins the name of some gear."""
    ahead, gear = words.copy(), arguments.items(item for item in held if item.slot)
    comes_before_gear = ahead.keyword("own", "stock") and ahead.maybe(gear) is not None
    return words.keyword("own", "stock") if comes_before_gear or words.copy().maybe(gear) is None else None


def put_on(play: TowerPlay, hero: Hero, item: Item, owner: str | None) -> None:
    """Put on gear from a bag or the party's stock. What it replaces goes there."""
    assert item.slot
    if not wares.suits(play.state, play.content, hero, item):
        raise Refusal(
            "recruit.unsuited", name=hero.id, item=item.name, classes=wares.class_names(play.content, item)
        )
    play.state.items_of(owner).remove(item)
    if worn := hero.gear.get(item.slot):
        _take_off(play, hero, worn, owner)
    hero.gear = {**hero.gear, item.slot: item}
    skill = play.content.skills.get(item.skill or "")
    gains = bonus_summary(item.bonus) + ([skill.name] if skill else [])
    if item.slot == "enchantment":
        play.tell("item.enchanted", name=hero.id, item=item.name, gains=gains)
    else:
        play.tell("item.equipped", name=hero.id, item=item.name, gains=gains)


def rummaging(play: TowerPlay, who: str) -> Hero:
    """Return the character who changes gear or hands something over: in a fight, their minor action."""
    hero = requirements.own_hero(play, who)
    if fight := play.state.fight:
        requirements.actor(play.state, play.seat, who)
        requirements.spend(fight, "minor")
    return hero


def _take_off(play: TowerPlay, hero: Hero, item: Item, owner: str | None) -> None:
    assert item.slot
    play.state.items_of(owner).append(hero.gear[item.slot])
    hero.gear = {slot: worn for slot, worn in hero.gear.items() if slot != item.slot}
    play.tell("item.unequipped", name=hero.id, item=item.name)
    bags.warn_if_overloaded(play, owner)


MOVES = (Equip, Unequip, Discard)
