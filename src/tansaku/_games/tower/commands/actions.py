"""Moves that aim something at someone: a plain attack, a skill or an item (T19, T30, T31)."""

from collections.abc import Mapping
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from tansaku._engine.moves import Move, Override
from tansaku._engine.seats import Seat
from tansaku._engine.words import Candidate, Words
from tansaku._games.tower.abilities import aiming, costs, figures
from tansaku._games.tower.abilities.formulas import Formula
from tansaku._games.tower.abilities.skill_use import use_skill
from tansaku._games.tower.abilities.skills import PLAIN_ATTACK, Item, Skill
from tansaku._games.tower.abilities.typed_figures import with_figures
from tansaku._games.tower.abilities.uses import Use
from tansaku._games.tower.commands import arguments, requirements, timing
from tansaku._games.tower.commands.aims import Given, read_given, read_waves, tell_given
from tansaku._games.tower.commands.arguments import Now
from tansaku._games.tower.commands.fighting import Engage, Recover, Withdraw
from tansaku._games.tower.commands.leftovers import dropped_if_too_late
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.checks import Declared
from tansaku._games.tower.rules.fighters import Fighter, Hero
from tansaku._games.tower.rules.procedure import carry_on
from tansaku._games.tower.rules.state import MOST_ENEMIES, Tower, TowerPlay
from tansaku._wording import Atom, Forbidden, Name, Refusal, Stale, Text, fold, phrase, spellings

MOST_PARTS = 12


class Part(Struct, omit_defaults=True):
    """Holds a skill, an item or a step that comes first, in the same line."""

    key: str = ""
    item: Name | None = None
    waves: list[list[str]] = []
    given: Given | None = None
    step: Engage | Withdraw | Recover | None = None


class Action(Move):
    """Describes what the three have in common. `waves` are the targets of each attack; the last repeats."""

    user: str
    waves: list[list[str]]
    fate: int | None = None
    given: Given | None = None
    first: tuple[Part, ...] = ()

    def skill(self, tower: Tower, content: Content) -> Skill:
        """Return what the action does, before any figures that are given with it."""
        raise NotImplementedError

    def pay(self, play: TowerPlay, use: Use) -> None:
        """Check and spend what it costs, beyond the action itself."""

    def use(self, tower: Tower, content: Content) -> Use:
        user = requirements.fighter(tower, self.user)
        targets = [requirements.fighter(tower, who) for wave in self.waves for who in wave]
        given = self.given or Given()
        skill = with_figures(self.skill(tower, content), user, targets, given.amounts, given.damage_type)
        return Use(tower, content, user, skill, by_item=isinstance(self, UseItem))

    def aimed(self, use: Use) -> list[list[Fighter]]:
        named = [[requirements.fighter(use.tower, who) for who in wave] for wave in self.waves]
        return aiming.as_waves(use, named)

    def apply(self, play: TowerPlay) -> None:
        with dropped_if_too_late(play):
            declared, fight = self.prepare(play), play.state.fight
            if declared is not False:
                use = self.use(play.state, play.content)
                requirements.require(timing.untimely(use))
                waves = self.aimed(use)
                self.pay(play, use)
                timing.take_action(use)
                ends = timing.ends_the_main_process(use)
                use_skill(play, use, waves, declared)
                if ends and play.state.fight is fight:
                    timing.end_main_process(play.state, use.user)
        if not play.interrupting:
            carry_on(play)

    def prepare(self, play: TowerPlay) -> Declared | Literal[False] | None:
        """Use what comes first, and return what is declared for the check; False if the turn is then over."""
        tower, content, fight = play.state, play.content, play.state.fight
        user = self._user(play)
        for_the_check = []
        for part in self.first:
            if part.step:
                part.step.apply(play)
                continue
            skill = figures.skills_of(content, user).get(part.key)
            if skill and skill.only_adds:
                requirements.require(costs.unready(tower, content, user, part.key, skill))
                for_the_check.append(part.key)
                continue
            action: Action = (
                UseItem(user.id, part.waves, given=part.given, name=part.item)
                if part.item
                else UseSkill(user.id, part.waves, given=part.given, key=part.key)
            )
            if timing.ends_the_main_process(use := action.use(tower, content)):
                raise Refusal("skill.one_major", skill=use.skill.name)
            action.apply(play)
            if tower.fight is not fight or (fight and tower.actor is not user):
                return False
        if for_the_check and not ((skill := self.use(tower, content).skill).attack or skill.check):
            raise Refusal("skill.not_for_this", skill=figures.skills_of(content, user)[for_the_check[0]].name)
        return Declared(self.fate, tuple(for_the_check)) if for_the_check or self.fate is not None else None

    def _user(self, play: TowerPlay) -> Fighter:
        """Return the user, if this seat plays them and may act for them now."""
        tower, user = play.state, requirements.fighter(play.state, self.user)
        out_of_turn = play.interrupting or (play.seat.is_gm and not user.is_player)
        if tower.fight and not (out_of_turn and timing.is_free(user, self.skill(tower, play.content))):
            return requirements.actor(tower, play.seat, self.user)
        if not user.is_player and not (tower.fight and play.seat.is_gm):
            raise Refusal("fight.none") if play.seat.is_gm else Forbidden("seat.not_yours", name=user.label)
        if user.is_player:
            requirements.own_hero(play, self.user)
        if tower.fight and not user.hp:
            raise Refusal("fight.actor_down")
        return user

    def _read_rest(self, words: Words, now: Now, user: Fighter) -> Self:
        """Read what may follow the targets, in any order: figures, `with SKILL` and `fate N`."""
        first: list[Part] = []
        while True:
            self.given = read_given(words, self.given)
            if self._read_own(words):
                continue
            if words.keyword("with"):
                first += _read_parts(words, now, user)
            elif (fate := arguments.fate(words, user)) is not None:
                self.fate = fate
            else:
                break
        if len(first) > MOST_PARTS:
            raise Refusal("skill.too_many_parts", most=MOST_PARTS)
        self.first = tuple(first)
        return self

    def _read_own(self, words: Words) -> bool:
        """Read something that only this kind of action takes, and return whether there was any."""
        return False

    def _target_words(self, now: Now) -> list[str]:
        use = self.use(now.state, now.content)
        spread = aiming.breadth(use.content, use.user, use.skill).spread
        return [] if spread == "self" or (spread == "all" and use.skill.side != "any") else self.waves[0]


class Attack(Action):
    """Makes a plain attack or, with more targets, figures, a cost or a name, a skill not entered."""

    mp: int = 0
    name: str = ""

    @classmethod
    def read(cls, words: Words, now: Now, *, unaimed: bool = False) -> Self:
        user = requirements.actor(now.state, words.seat)
        use = Use(now.state, now.content, user, PLAIN_ATTACK)
        waves = read_waves(words, use, may_widen=unaimed or _goes_on(words))
        return cls(user.id, waves)._read_rest(words, now, user)

    def _read_own(self, words: Words) -> bool:
        word = words.keyword("mp", "as")
        if word == "mp":
            self.mp = words.number(phrase("what.amount"), 0, 9_999)
        elif word == "as":
            self.name = words.name(phrase("what.name")).strip("《》")
        return bool(word)

    def skill(self, tower: Tower, content: Content) -> Skill:
        named = len(set(self.waves[0])) if self.waves else 1
        user = requirements.fighter(tower, self.user)
        is_in_reach = named == 1 or aiming.breadth(content, user, PLAIN_ATTACK).takes_several
        if is_in_reach and not (self.mp or self.name or self.given):
            return PLAIN_ATTACK
        return replace(
            PLAIN_ATTACK,
            name=self.name or Text("名もなき技", "Unnamed skill"),
            rule="T30",
            origin="brought",
            cost=self.mp,
            most_targets=Formula.parse(str(min(named, MOST_ENEMIES))),
        )

    def pay(self, play: TowerPlay, use: Use) -> None:
        if use.skill.is_brought:
            requirements.require(costs.unready(use.tower, use.content, use.user, "", use.skill))
            costs.announce(play, use.user, "", use.skill)
            tell_given(play, use.user, self.given)

    def arguments(self, now: Now) -> list[str]:
        return self._target_words(now)

    def label(self, now: Now) -> Atom:
        targets = [requirements.fighter(now.state, who).label for who in self.waves[0]]
        return phrase("action.attack", name=requirements.fighter(now.state, self.user).label, target=targets)


class UseSkill(Action, tag="skill", kw_only=True):
    may_interrupt = True
    key: str

    @classmethod
    def read(cls, words: Words, now: Now, *, unaimed: bool = False) -> Move:
        tower, content = now.state, now.content
        users = _possible_users(now, words.seat, words.maybe(arguments.fighters(tower)))
        known = {key: skill for user in users for key, skill in figures.skills_of(content, user).items()}
        key = words.pick(phrase("what.skill"), _skill_choices(known))
        user = next(user for user in users if key in figures.skills_of(content, user))
        use = Use(tower, content, user, figures.skills_of(content, user)[key])
        if now.prompt and not timing.is_free(user, use.skill):
            raise Refusal("skill.not_at_a_prompt", skill=use.skill.name)
        # These say more than a missing target would.
        if not _has_parts(words):
            requirements.require(timing.untimely(use) if tower.actor is user or not tower.fight else None)
            requirements.require(costs.unready(tower, content, user, key, use.skill))
        move = cls(user.id, read_waves(words, use, may_widen=unaimed or _goes_on(words)), key=key)
        move._read_rest(words, now, user)
        return Declare(move.user, key, move.waves, move.given) if now.prompt else move

    def skill(self, tower: Tower, content: Content) -> Skill:
        if skill := figures.skills_of(content, requirements.fighter(tower, self.user)).get(self.key):
            return skill
        raise Stale("table.moved_on")

    def pay(self, play: TowerPlay, use: Use) -> None:
        requirements.require(costs.unready(use.tower, use.content, use.user, self.key, use.skill))
        costs.announce(play, use.user, self.key, use.skill)
        tell_given(play, use.user, self.given)

    def arguments(self, now: Now) -> list[Atom]:
        """Leave the user to the turn in a fight, unless the skill's name could be taken for a fighter's."""
        name = self.skill(now.state, now.content).name
        fighters = arguments.fighters(now.state)
        is_clear = now.state.fight and not any(now.reader(one).maybe(fighters) for one in spellings(name))
        return [name, *self._target_words(now)] if is_clear else [self.user, name, *self._target_words(now)]

    def label(self, now: Now) -> Atom:
        skill = self.skill(now.state, now.content)
        return skill.note or skill.name


class Declare(Override, tag="skill.declare"):
    """Uses a skill that takes no action while a prompt waits (T31)."""

    user: str
    key: str
    waves: list[list[str]]
    given: Given | None = None

    def apply(self, play: TowerPlay) -> None:
        action = UseSkill(self.user, self.waves, given=self.given, key=self.key)
        skill = action.use(play.state, play.content).skill
        if not timing.may_be_declared_at_a_prompt(requirements.fighter(play.state, self.user), skill):
            raise Refusal("skill.needs_a_check", skill=skill.name)
        action.apply(play)


class UseItem(Action, tag="use", kw_only=True):
    name: Name

    @classmethod
    def read(cls, words: Words, now: Now, *, unaimed: bool = False) -> Self:
        tower = now.state
        named = words.maybe(arguments.heroes(tower))
        users = _possible_users(now, words.seat, named)
        if not users or not users[0].is_player:
            raise Refusal("item.party_only")
        _require_an_effect(words.copy(), tower)
        item = words.pick(
            phrase("what.usable_item"),
            arguments.items(item for one in users for item in usable_by(tower, one)),
        )
        assert item.use
        users = [user for user in users if item in usable_by(tower, user)]
        for_oneself = item.use.target == "ally" and not words and (named or len(users) == 1)
        use = Use(tower, now.content, users[0], item.use)
        waves = [[users[0].id]] if for_oneself else read_waves(words, use, may_widen=unaimed)
        # Out of a fight, one who still has a main process takes their own medicine.
        free = (
            user
            for user in users
            if waves and user.id == waves[0][0] and isinstance(user, Hero) and not user.acted
        )
        user = next(free, users[0])
        return cls(user.id, waves, name=item.name)._read_rest(words, now, user)

    def item(self, tower: Tower) -> Item:
        return requirements.item(usable_by(tower, requirements.fighter(tower, self.user)), self.name)

    def skill(self, tower: Tower, content: Content) -> Skill:
        use = self.item(tower).use
        assert use
        return use

    def pay(self, play: TowerPlay, use: Use) -> None:
        assert isinstance(use.user, Hero)
        item = self.item(play.state)
        (use.user.bag if item in use.user.bag else play.state.items).remove(item)
        if use.skill.row:  # T30: it pays, counts and is logged as any row is
            key = f"item:{use.skill.row.name}"
            requirements.require(costs.unready(use.tower, use.content, use.user, key, use.skill))
            costs.announce(play, use.user, key, use.skill)
        else:
            play.tell("item.used", mark=use.skill.mark, name=use.user.label, item=self.name)
        tell_given(play, use.user, self.given)

    def arguments(self, now: Now) -> list[Atom]:
        return [self.user, self.name, *self._target_words(now)]

    def label(self, now: Now) -> Atom:
        return self.item(now.state).note or phrase("command.use")


def _require_an_effect(words: Words, tower: Tower) -> None:
    """Say how to give an effect to the item that comes next, if it has none."""
    item = words.maybe(arguments.items(sorted(tower.all_items, key=lambda item: not item.use)))
    if item and not (item.use or item.slot):
        raise Refusal("learning.item_has_none", item=item.name)


def usable_by(tower: Tower, user: Fighter) -> list[Item]:
    """List the items that a fighter can use: those in its own bag, and then the party's."""
    return [item for item in (*user.bag, *tower.items) if item.use] if isinstance(user, Hero) else []


def _possible_users(now: Now, seat: Seat, named: Fighter | None) -> list[Fighter]:
    """Return the one named, or else the actor, or else the seat's characters, those yet to act first."""
    tower = now.state
    if named and tower.hides(named, seat):  # a list of choices would name its skills
        raise Forbidden("seat.not_yours", name=named.label)
    if named:
        return [named]
    if tower.fight and not now.prompt:
        return [requirements.actor(tower, seat)]
    asked = now.prompt.who if now.prompt else ()
    own = [hero for hero in tower.standing if seat.plays(hero.id)]
    own.sort(key=lambda hero: (hero.id not in asked, hero.acted))
    return [*own]


def _skill_choices(known: Mapping[str, Skill]) -> list[Candidate[str]]:
    return [
        (key, [skill.name, key, *([f"《{key}》"] if skill.is_brought else [])])
        for key, skill in known.items()
    ]


def _goes_on(words: Words) -> bool:
    """Return whether a line that names no target goes on with skills that are used first."""
    return bool(words and words.copy().keyword("with"))


def _has_parts(words: Words) -> bool:
    """Return whether something is used first, which may restore MP or clear 威圧."""
    return not set(map(fold, words.spellings([phrase("keyword.with")]))).isdisjoint(
        map(fold, words.left().split())
    )


def _read_parts(words: Words, now: Now, user: Fighter) -> list[Part]:
    """Read skills and items after `with`, each with any targets, and for a declared one any figures."""
    tower, skills = now.state, figures.skills_of(now.content, user)
    choices: list[Candidate[str | Item]] = [*_skill_choices(skills), *arguments.items(usable_by(tower, user))]
    parts = [] if words.copy().maybe(choices) else _read_steps(words, now)
    chosen = words.maybe(choices) if parts else words.pick(phrase("what.skill"), choices)
    while chosen is not None:
        part = Part(item=chosen.name) if isinstance(chosen, Item) else Part(chosen)
        skill = chosen.use if isinstance(chosen, Item) else skills[chosen]
        assert skill
        part.waves = read_waves(words, Use(tower, now.content, user, skill), may_widen=True)
        if not part.waves and skill.target in ("ally", "anyone"):
            part.waves = [[user.id]]
        part.given = None if skill.runs else read_given(words)
        parts.append(part)
        chosen = words.maybe(choices)
    return parts


def _read_steps(words: Words, now: Now) -> list[Part]:
    """Read `engage WHO`, `withdraw` or `recover`, which may follow `with` in a fight."""
    word = words.keyword("engage", "withdraw", "recover") if now.state.fight else None
    if word == "engage":
        return [Part(step=Engage.read(words, now))]
    return [Part(step=Withdraw() if word == "withdraw" else Recover())] if word else []
