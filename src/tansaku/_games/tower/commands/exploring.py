"""Moves outside a fight: moving the party, main processes, and standing orders."""

from typing import Self

from tansaku._engine.moves import Move, Override
from tansaku._engine.words import Words
from tansaku._games.tower.abilities.terms import ABILITIES, NAMED_CHECKS, Ability, NamedCheck
from tansaku._games.tower.commands import arguments, requirements, timing
from tansaku._games.tower.commands.arguments import Now
from tansaku._games.tower.rules.campaign import forks
from tansaku._games.tower.rules.checks import Check, Declared, by_ability
from tansaku._games.tower.rules.combat import identification
from tansaku._games.tower.rules.exploration import climbing
from tansaku._games.tower.rules.fate import make_check
from tansaku._games.tower.rules.fighters import FateOrder
from tansaku._games.tower.rules.procedure import carry_on
from tansaku._games.tower.rules.state import Fork, Tower, TowerPlay
from tansaku._games.tower.rules.town import expeditions
from tansaku._wording import Atom, Phrase, Refusal, phrase

_CHECKS: tuple[Ability | NamedCheck, ...] = (*ABILITIES, *NAMED_CHECKS)


class Next(Move):
    """Goes on. At a fork, `way` is which of the two is taken, and with none it is the first (T40)."""

    access = "leader"
    way: int = 0

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        offered = len(forks.open_forks(now.state))
        return cls((offered and words.maybe_number(phrase("what.way"), 1, offered)) or 0)

    def arguments(self, now: Now) -> list[Atom]:
        return [self.way] if self.way else []

    def _fork(self, tower: Tower) -> Fork | None:
        offered = forks.open_forks(tower)
        return offered[max(self.way, 1) - 1] if offered else None

    def apply(self, play: TowerPlay) -> None:
        requirements.require_peace(play.state)
        climbing.go_forward(play, self._fork(play.state))
        carry_on(play)

    def label(self, now: Now) -> Atom:
        tower = now.state
        if tower.in_town:
            return phrase("action.set_out", floor=tower.floor)
        if fork := self._fork(tower):
            return forks.label(tower, now.content, fork)
        if climbing.boss_bars_the_way(tower):
            return phrase("action.boss")
        return phrase("action.next") if tower.area < tower.areas else phrase("action.climb")


class Back(Move):
    access = "leader"

    def apply(self, play: TowerPlay) -> None:
        requirements.require_tower(play.state)
        climbing.go_back(play)
        carry_on(play)

    def label(self, now: Now) -> Atom:
        return phrase("action.back") if now.state.area > 1 else phrase("action.descend")


class Stay(Move):
    access = "leader"

    def apply(self, play: TowerPlay) -> None:
        requirements.require_tower(play.state)
        climbing.stay(play)
        carry_on(play)

    def label(self, now: Now) -> Atom:
        return phrase("action.stay", by=now.state.stratum)


class Return(Move):
    access = "leader"

    def apply(self, play: TowerPlay) -> None:
        requirements.require_tower(play.state)
        expeditions.reach_town(play)

    def label(self, now: Now) -> Atom:
        return phrase("action.return")


class Supplement(Move):
    """Plays our own choices for what has only been narrated in this area (T22)."""

    access = "leader"

    def apply(self, play: TowerPlay) -> None:
        tower = play.state
        requirements.require_peace(tower)
        if not tower.left_open:
            raise Refusal("chart.nothing_open")
        tower.agenda, tower.left_open = tower.left_open, []
        carry_on(play)

    def label(self, now: Now) -> Atom:
        return phrase("action.supplement")


class Act(Move):
    """Spends a main process on something narrated. In a fight, `who` may be left to the turn."""

    who: str | None
    text: str

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        tower = now.state
        if not tower.fight:
            return cls(arguments.own_hero(tower, words), words.text(phrase("what.text")))
        named = words.maybe(arguments.fighters(tower))
        return cls(named.id if named else None, words.text(phrase("what.text")))

    def apply(self, play: TowerPlay) -> None:
        tower = play.state
        if tower.fight:
            fighter = requirements.actor(tower, play.seat, self.who)
            requirements.require(timing.major_barred(fighter))
        else:
            fighter = hero = requirements.own_hero(play, self.who or "")
            requirements.spend_main_process(tower, hero)
        timing.end_main_process(tower, fighter)
        play.tell("climb.acted", name=fighter.label, text=self.text)
        carry_on(play)


class AbilityCheck(Move, tag="check"):
    """Makes any check that the GM calls for, with Fate (T1, T2, T37). With no `who`, everyone rolls."""

    who: str | None
    abilities: list[Ability | NamedCheck]
    target: int | None = None
    fate: int | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        who = arguments.own_hero_or_all(now.state, words)
        abilities = words.several(phrase("what.ability"), words.terms("field", _CHECKS))
        target = words.maybe_number(phrase("what.difficulty"))
        return cls(who, abilities, target, arguments.fate(words, now.state.party[who]) if who else None)

    def apply(self, play: TowerPlay) -> None:
        heroes = [requirements.own_hero(play, self.who)] if self.who else play.state.standing
        identifies = self.abilities == ["identify"] and self.target is None
        if not (identifies and identification.try_as_a_check(play, heroes, self.fate)):
            make_check(
                play,
                Check("check", by_ability(play.content, self.abilities, "check"), lambda: self.target),
                heroes,
                declared=None if self.fate is None else Declared(self.fate),
            )
        carry_on(play)


class Lookout(Override):
    """Names who rolls the intrusion checks (T10). With no `who`, the GM does."""

    access = "leader"
    who: str | None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        heroes = arguments.heroes(now.state)
        return cls(None if words.keyword("gm") else words.pick(phrase("what.character"), heroes).id)

    def apply(self, play: TowerPlay) -> None:
        play.state.lookout = self.who
        play.tell("intrusion.lookout", name=self.who or "GM")


class AskAboutFate(Override, tag="ask"):
    """Sets when a player is asked about Fate (T2). With no `who`, it is for everyone."""

    who: str | None
    when: FateOrder

    @classmethod
    def read(cls, words: Words, now: Now) -> Move:
        who = arguments.own_hero_or_all(now.state, words)
        match words.one_of("always", "crucial", "never", "below", "reactions"):
            case "reactions":
                return AskAboutReactions(who, words.one_of("on", "off") == "on")
            case "below":
                return cls(who, words.number(phrase("what.percent"), 1, 100))
            case "crucial":
                return cls(who, "crucial")
            case when:
                return cls(who, "never" if when == "never" else "always")

    def apply(self, play: TowerPlay) -> None:
        heroes, when = requirements.own_heroes(play, self.who), self.when
        for hero in heroes:
            hero.asked = when
        order = phrase("order.below", percent=when) if isinstance(when, int) else Phrase(f"order.{when}")
        play.tell("fate.order", names=[hero.id for hero in heroes], order=order)


class AskAboutReactions(Override, tag="ask.reactions"):
    who: str | None
    asked: bool

    def apply(self, play: TowerPlay) -> None:
        heroes = requirements.own_heroes(play, self.who)
        for hero in heroes:
            hero.reacts_unasked = not self.asked
        order = phrase("order.always") if self.asked else phrase("order.trusted")
        play.tell("skill.order", names=[hero.id for hero in heroes], order=order)


MOVES = (Next, Back, Stay, Return, Supplement, Act, AbilityCheck, Lookout, AskAboutFate, AskAboutReactions)
