"""The solo campaign's commands for scouting a fork, hunting, the lift and supports (T40 to T42)."""

from typing import Self

from tansaku._engine.display import Block, Grid, Toned
from tansaku._engine.moves import Move, Question
from tansaku._engine.words import Words
from tansaku._games.tower.commands import arguments, requirements
from tansaku._games.tower.commands.arguments import Now
from tansaku._games.tower.commands.exploring import Next
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.campaign import forks, hunting, services
from tansaku._games.tower.rules.exploration.intrusion import hunt_foe, shift_intrusion
from tansaku._games.tower.rules.procedure import carry_on
from tansaku._games.tower.rules.state import HIGHEST_FLOOR, Tower, TowerPlay
from tansaku._games.tower.rules.town.guilds import foe_is_beaten
from tansaku._games.tower.views.campaign import skill_row
from tansaku._wording import Atom, Refusal, Stale, phrase


def can_scout(tower: Tower, content: Content) -> bool:
    return not tower.scouted and bool(forks.unread(tower, content))


class Scout(Move):
    """Tries to read a fork's signs. With no `who`, the one with the best Sense does."""

    who: str | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        hero = words.maybe(arguments.heroes(now.state))
        return cls(hero.id if hero else words.seat.character or None)

    def apply(self, play: TowerPlay) -> None:
        tower = play.state
        requirements.require_switch(tower, "forks")
        requirements.require_tower(tower)
        if not can_scout(tower, play.content):
            raise Refusal("fork.nothing_to_scout")
        hero = requirements.own_hero(play, self.who or forks.keenest(tower, play.content)[0].id)
        if hero not in tower.standing:
            raise Refusal("fork.scout_down", name=hero.id)
        forks.scout(play, hero)
        shift_intrusion(play, forks.STEP, mark=forks.MARK)
        carry_on(play)

    def label(self, now: Now) -> Atom:
        return phrase("action.scout", by=forks.STEP)


class Hunt(Move):
    access = "leader"

    def apply(self, play: TowerPlay) -> None:
        requirements.require_switch(play.state, "foe_hunt")
        requirements.require_tower(play.state)
        if foe_is_beaten(play):
            raise Refusal("hunt.gone")
        requirements.require(hunting.why_no_hunt(play.state, play.content))
        hunt_foe(play)
        carry_on(play)

    def label(self, now: Now) -> Atom:
        return phrase("action.hunt")


class Lift(Move):
    """Pays the fare, and sets out from a floor that the party has reached before."""

    access = "leader"
    floor: int

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        floor = words.maybe_number(phrase("what.lift_floor"), 1, HIGHEST_FLOOR)
        return cls(floor or max(services.lift_floors(now.state), default=0))

    def apply(self, play: TowerPlay) -> None:
        requirements.require_switch(play.state, "services")
        requirements.require_town(play.state)
        if not (floors := services.lift_floors(play.state)):
            raise Refusal("service.no_lift")
        if self.floor not in floors:
            raise Refusal("service.lift_floors", least=floors[0], most=floors[-1])
        services.take_lift(play, self.floor)
        Next().apply(play)

    def arguments(self, now: Now) -> list[Atom]:
        return [self.floor]

    def label(self, now: Now) -> Atom:
        return phrase("action.lift", floor=self.floor, cost=services.fare(now.state, self.floor))


class ListSupports(Question, tag="sponsor.list"):
    def apply(self, play: TowerPlay) -> list[Block]:
        tower, content = play.state, play.content
        rows = [
            skill_row(
                services.next_support(tower, content, key),
                Toned(f"{number}) {price:,}G", "plain" if price <= tower.gold else "quiet"),
            )
            for number, (key, price) in enumerate(services.supports_on_sale(tower, content).items(), 1)
        ]
        return [Grid(rows), Toned(phrase("service.how", gold=tower.gold), "quiet")]


class Sponsor(Move):
    """Buys a guild support, or its next SL. With no words, it lists them."""

    access = "member"
    key: str

    @classmethod
    def read(cls, words: Words, now: Now) -> Move:
        requirements.require_switch(now.state, "services")
        if not words:
            return ListSupports()
        on_sale = services.supports_on_sale(now.state, now.content)
        choices = arguments.entries(now.content.supports, on_sale, numbered=True)
        return cls(words.pick(phrase("what.support"), choices))

    def apply(self, play: TowerPlay) -> None:
        requirements.require_town(play.state)
        if (price := services.supports_on_sale(play.state, play.content).get(self.key)) is None:
            raise Stale("table.moved_on")
        services.buy_support(play, self.key, price)

    def arguments(self, now: Now) -> list[Atom]:
        return [now.content.supports[self.key].name]

    def label(self, now: Now) -> Atom:
        return services.next_support(now.state, now.content, self.key).note


MOVES = (Scout, Hunt, Lift, Sponsor, ListSupports)
