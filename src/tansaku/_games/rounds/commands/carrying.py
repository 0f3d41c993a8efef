"""A character's gold and items, which its player or the GM keeps."""

import re

from tansaku._engine.display import Block, Cell, Grid
from tansaku._engine.moves import Move, Override, Question
from tansaku._engine.words import Candidate, Words, number_in
from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.commands import arguments, requirements
from tansaku._games.rounds.commands.arguments import Now
from tansaku._games.rounds.commands.using import Use
from tansaku._games.rounds.rules import belongings
from tansaku._games.rounds.rules.belongings import MOST_HOARDED, MOST_OF_AN_ITEM
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.state import RoundsPlay, Scene, Turn
from tansaku._wording import Atom, Name, Refusal, fold, half_width, phrase

_COUNTED = re.compile(r"(.+?)(?: ?[×*] ?| x ?)(\d{1,4})")


def read_hero(words: Words, scene: Scene) -> Creature:
    """Read one of the seat's own characters. With no name, it is their own, or the one acting."""
    choices = arguments.creatures(scene, words, scene.party)
    acting = scene.actor if scene.actor and scene.actor.is_player else None
    hero = words.maybe(choices) or scene.creatures.get(words.seat.character) or acting
    hero = hero or words.pick(phrase("what.character"), choices)
    requirements.require_playing(words.seat, hero)
    return hero


def _read_receiver(words: Words, scene: Scene, giver: Creature) -> str:
    others = [hero for hero in scene.party if hero is not giver]
    return words.pick(phrase("what.character"), arguments.creatures(scene, words, others)).id


def _purses(scene: Scene) -> list[Block]:
    def listed(hero: Creature) -> list[Atom]:
        return [phrase("rounds_notation.counted", name=item.name, count=item.count) for item in hero.items]

    rows: list[list[Cell]] = [[hero.id, f"{hero.gold:,}gp", listed(hero)] for hero in scene.party]
    return [Grid(rows, ["", phrase("field.gold"), phrase("rounds_column.items")])]


class ShowGold(Question, tag="gold"):
    @classmethod
    def read(cls, words: Words, now: Now) -> Move:
        if not words:
            return cls()
        if words.keyword("share"):
            return ShareGold(_read_gold(words, 1))
        hero = read_hero(words, now.state)
        if words.keyword("give"):
            receiver = _read_receiver(words, now.state, hero)
            return ChangeGold(hero.id, -_read_gold(words, 1), receiver)
        return ChangeGold(hero.id, _read_gold(words, -MOST_HOARDED)) if words else cls()

    def apply(self, play: RoundsPlay) -> list[Block]:
        return _purses(play.state)


def _read_gold(words: Words, least: int) -> int:
    """Read `15`, `-15` or `1,500gp`."""
    typed = fold(words.word(phrase("what.gold"))).replace(",", "").removesuffix("gp").removesuffix("g")
    amount = arguments.rewritten(words, typed).number(phrase("what.gold"), least, MOST_HOARDED)
    words.maybe(words.terms("field", ("gold",)) if words else ())
    return amount


def _change_gold(play: RoundsPlay, hero: Creature, amount: int) -> None:
    belongings.add_gold(hero, amount)
    play.tell("belongings.gold", name=hero.id, amount=amount, left=hero.gold)


class ChangeGold(Override, tag="gold.change"):
    who: str
    amount: int
    receiver: str | None = None  # of what it loses

    def apply(self, play: RoundsPlay) -> None:
        _change_gold(play, requirements.own_creature(play, self.who), self.amount)
        if self.receiver:
            _change_gold(play, play.state.creatures[self.receiver], -self.amount)


class ShareGold(Override, tag="gold.share"):
    """Splits a find among the living. The first in the party's order get the odd coins."""

    access = "leader"
    total: int

    def apply(self, play: RoundsPlay) -> None:
        heroes = [hero for hero in play.state.party if not hero.dead] or play.state.party
        each, odd = divmod(self.total, len(heroes))
        for place, hero in enumerate(heroes):
            _change_gold(play, hero, each + (place < odd))


class ShowItems(Question, tag="item"):
    @classmethod
    def read(cls, words: Words, now: Now) -> Move:
        if not words:
            return cls()
        scene, hero = now.state, read_hero(words, now.state)
        if not words:
            words.keyword("add", "remove", "use", "give")  # for completion
            return cls()
        verb = words.one_of("add", "remove", "use", "give")
        if verb == "add":
            return AddItem(hero.id, *_read_new_item(words, hero))
        receiver = _read_receiver(words, scene, hero) if verb == "give" else None
        if verb == "use" and words.copy().maybe(Drink.candidates(hero)) is not None:
            return Drink.read_of(hero, words, scene)
        name = words.pick(phrase("what.item"), _carried(hero))
        count = words.maybe_number(phrase("what.count"), 1, MOST_OF_AN_ITEM) or 1
        return TakeItem(hero.id, name, count, receiver, used=verb == "use")

    def apply(self, play: RoundsPlay) -> list[Block]:
        return _purses(play.state)


def _carried(hero: Creature) -> list[Candidate[Name]]:
    return [(item.name, belongings.item_names(item)) for item in hero.items]


def _read_new_item(words: Words, hero: Creature) -> tuple[Name, int]:
    """Read a name and perhaps a count. Only a last plain number is the count, so `Longsword +1` is a name."""
    known = [
        *_carried(hero),
        *((potion.name, [potion.name, *potion.also]) for potion in belongings.potions()),
    ]
    parts = words.left().split()
    if not parts:
        words.maybe(known)  # for completion
    has_count = len(parts) > 1 and fold(parts[-1]).isdigit() and number_in(parts[-1]) is not None
    typed = words.name(phrase("what.item"), len(parts) - has_count)
    count = words.maybe_number(phrase("what.count"), 1, MOST_OF_AN_ITEM) or 1
    if found := _COUNTED.fullmatch(half_width(f"{typed} {count}" if has_count else typed)):
        typed, count = found[1], max(int(found[2]), 1)
    alone = arguments.rewritten(words, typed)
    name = alone.maybe(known)
    return (name if name and not alone else typed), count


class AddItem(Override, tag="item.add"):
    who: str
    name: Name
    count: int

    def apply(self, play: RoundsPlay) -> None:
        hero = requirements.own_creature(play, self.who)
        item = belongings.add_item(hero, self.name, self.count)
        play.tell("belongings.got", name=hero.id, item=item.name, count=self.count, left=item.count)


class TakeItem(Override, tag="item.remove"):
    who: str
    name: Name
    count: int
    receiver: str | None = None
    used: bool = False

    def apply(self, play: RoundsPlay) -> None:
        hero = requirements.own_creature(play, self.who)
        item = belongings.take_item(hero, self.name, self.count)
        if self.receiver:
            belongings.add_item(play.state.creatures[self.receiver], item.name, self.count)
            play.tell(
                "belongings.handed", name=hero.id, target=self.receiver, item=item.name, count=self.count
            )
        else:
            kind = "belongings.used" if self.used else "belongings.lost"
            play.tell(kind, name=hero.id, item=item.name, count=self.count, left=item.count)


class Drink(Use):
    """Drinks a potion, or gives it to a creature within reach, as an action."""

    @classmethod
    def choices(cls, actor: Creature) -> list[Power]:
        return [power for item in actor.items if (power := belongings.item_power(item.name))]

    @classmethod
    def candidates(cls, actor: Creature) -> list[Candidate[Power]]:
        return [(power, names) for name, names in _carried(actor) if (power := belongings.item_power(name))]

    @classmethod
    def read(cls, words: Words, now: Now) -> Move:
        scene = now.state
        if scene.turn:
            return cls.read_of(requirements.own_turn(scene, words.seat)[1], words, scene)
        return cls.read_of(read_hero(words, scene), words, scene)

    @classmethod
    def read_of(cls, hero: Creature, words: Words, scene: Scene) -> Move:
        """Read the potion, which one who has only one kind need not name, and whom it is for."""
        if scene.turn and scene.actor is not hero:
            raise Refusal("belongings.not_its_turn", name=hero.label)
        if not (carried := cls.candidates(hero)):
            raise Refusal("belongings.no_potion", name=hero.label)
        potion = words.maybe(carried) or (
            carried[0][0] if len(carried) == 1 else words.pick(phrase("what.item"), carried)
        )
        target = words.pick_if_any(phrase("what.target"), arguments.creatures(scene, words)) or hero
        return cls(potion.key, [target.id], who=None if scene.turn else hero.id)

    def act(self, play: RoundsPlay, turn: Turn, actor: Creature) -> None:
        name = self.power(actor).name
        super().act(play, turn, actor)
        item = belongings.take_item(actor, name, 1)
        play.tell("belongings.used", name=actor.id, item=item.name, count=1, left=item.count)


MOVES = (ShowGold, ChangeGold, ShareGold, ShowItems, AddItem, TakeItem, Drink)
