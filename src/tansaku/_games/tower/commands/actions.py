"""Moves that aim something at someone: a plain attack, a skill or an item (T19)."""

from typing import Self

from tansaku._engine.moves import Move
from tansaku._engine.seats import Seat
from tansaku._engine.words import Words
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.reactions import announce
from tansaku._games.tower.abilities.skill_use import candidates, default_targets, use_skill
from tansaku._games.tower.abilities.skills import Item, Skill
from tansaku._games.tower.commands import arguments, requirements
from tansaku._games.tower.commands.arguments import Now
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.combat.attacks import PLAIN_ATTACK
from tansaku._games.tower.rules.combat.turns import end_turn
from tansaku._games.tower.rules.fighters import Fighter, Hero
from tansaku._games.tower.rules.procedure import carry_on
from tansaku._games.tower.rules.state import Tower, TowerPlay
from tansaku._games.tower.rules.town.requests import same_name
from tansaku._wording import Atom, Name, Phrase, Refusal, Stale, phrase


class Action(Move):
    """Describes what the three have in common. `waves` are the targets of each attack; the last repeats."""

    user: str
    waves: list[list[str]]
    fate: int | None = None

    def skill(self, tower: Tower, content: Content) -> Skill:
        """Return what the action does."""
        raise NotImplementedError

    def pay(self, play: TowerPlay, user: Fighter, skill: Skill) -> None:
        """Check and spend what it costs, beyond the action itself."""

    def apply(self, play: TowerPlay) -> None:
        tower, fight = play.state, play.state.fight
        user = (
            requirements.actor(tower, play.seat, self.user)
            if fight
            else requirements.own_hero(play, self.user)
        )
        skill = self.skill(tower, play.content)
        waves = [[requirements.fighter(tower, who) for who in wave] for wave in self.waves]
        self.pay(play, user, skill)
        _require_aim(tower, user, skill, waves)
        if fight and skill.timing == "minor":
            requirements.spend(fight, "minor")
        elif not fight and isinstance(user, Hero):
            requirements.spend_main_process(tower, user)
        use_skill(play, user, skill, waves, self.fate)
        if fight and skill.timing != "minor":
            end_turn(fight)
        carry_on(play)

    def _target_words(self, now: Now) -> list[str]:
        chosen = self.skill(now.state, now.content).target not in ("self", "allies", "enemies")
        return self.waves[0] if chosen else []


class Attack(Action):
    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        user = requirements.actor(now.state, words.seat)
        return cls(user.id, _read_waves(words, now.state, user, PLAIN_ATTACK), arguments.fate(words, user))

    def skill(self, tower: Tower, content: Content) -> Skill:
        return PLAIN_ATTACK

    def arguments(self, now: Now) -> list[str]:
        return self._target_words(now)

    def label(self, now: Now) -> Atom:
        user, target = (requirements.fighter(now.state, who) for who in (self.user, self.waves[0][0]))
        return phrase("action.attack", name=user.label, target=target.label)


class UseSkill(Action, tag="skill", kw_only=True):
    key: str

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        tower, content = now.state, now.content
        users = _possible_users(tower, words.seat, words.maybe(arguments.fighters(tower)))
        known = {key: skill for user in users for key, skill in figures.skills_of(content, user).items()}
        key = words.pick(phrase("what.skill"), [(key, [skill.name, key]) for key, skill in known.items()])
        user, skill = next(user for user in users if key in figures.skills_of(content, user)), known[key]
        _require_ready(tower, user, key, skill)  # which says more than a missing target would
        waves = _read_waves(words, tower, user, skill)
        return cls(user.id, waves, arguments.fate(words, user) if skill.attacks else None, key=key)

    def skill(self, tower: Tower, content: Content) -> Skill:
        return content.skills[self.key]

    def pay(self, play: TowerPlay, user: Fighter, skill: Skill) -> None:
        if self.key not in figures.skill_ids(user):
            raise Stale("table.moved_on")
        _require_ready(play.state, user, self.key, skill)
        announce(play, user, self.key, skill)

    def arguments(self, now: Now) -> list[Atom]:
        """Leave the user to the turn in a fight, unless the skill's name could be taken for a character's."""
        name = self.skill(now.state, now.content).name
        is_clear = now.state.fight and not any(same_name(name, hero) for hero in now.state.party)
        return [name, *self._target_words(now)] if is_clear else [self.user, name, *self._target_words(now)]

    def label(self, now: Now) -> Atom:
        return self.skill(now.state, now.content).note


class UseItem(Action, tag="use", kw_only=True):
    name: Name

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        tower = now.state
        named = words.maybe(arguments.heroes(tower))
        users = _possible_users(tower, words.seat, named)
        if not users or not users[0].is_player:
            raise Refusal("item.party_only")
        item = words.pick(
            phrase("what.usable_item"), arguments.items(item for item in tower.items if item.use)
        )
        assert item.use
        for_oneself = item.use.target == "ally" and not words and (named or len(users) == 1)
        waves = [[users[0].id]] if for_oneself else _read_waves(words, tower, users[0], item.use)
        # Out of a fight, one who still has a main process takes their own medicine.
        free = (
            user for user in users if user.id == waves[0][0] and isinstance(user, Hero) and not user.acted
        )
        user = next(free, users[0])
        return cls(user.id, waves, arguments.fate(words, user) if item.use.attacks else None, name=item.name)

    def item(self, tower: Tower) -> Item:
        return requirements.item((item for item in tower.items if item.use), self.name)

    def skill(self, tower: Tower, content: Content) -> Skill:
        use = self.item(tower).use
        assert use
        return use

    def pay(self, play: TowerPlay, user: Fighter, skill: Skill) -> None:
        if not user.is_player:
            raise Refusal("item.party_only")
        play.state.items.remove(self.item(play.state))
        play.tell("item.used", mark=skill.mark, name=user.label, item=self.name)

    def arguments(self, now: Now) -> list[Atom]:
        return [self.user, self.name, *self._target_words(now)]

    def label(self, now: Now) -> Atom:
        return self.item(now.state).note or phrase("command.use")


def _possible_users(tower: Tower, seat: Seat, named: Fighter | None) -> list[Fighter]:
    """Return the one named, or else the actor, or else the seat's characters, those yet to act first."""
    if named:
        return [named]
    if tower.fight:
        return [requirements.actor(tower, seat)]
    own = [hero for hero in tower.standing if seat.plays(hero.id)]
    own.sort(key=lambda hero: hero.acted)
    return [*own]


def _read_waves(words: Words, tower: Tower, user: Fighter, skill: Skill) -> list[list[str]]:
    """Read the targets of each attack, parted by `/`. With none named, return the only sensible ones."""
    able = _in_reach(tower, user, skill)
    several = skill.target in ("engagement", "enemies", "allies")
    waves: list[list[str]] = [[]]
    while True:
        # One who is out of reach is not offered, but is read, so that the refusal can say so.
        target = words.maybe(arguments.fighters(tower, able))
        if target := target or (words.maybe(arguments.fighters(tower)) if words else None):
            if waves[-1] and not several:
                waves.append([])
            if target.id not in waves[-1]:
                waves[-1].append(target.id)
        elif waves[-1] and words.keyword("then"):
            waves.append([])
        else:
            break
    if waves[0]:
        return [wave for wave in waves if wave]
    if not able:
        raise Refusal("skill.nobody_in_reach")
    obvious = default_targets(tower, user, skill)
    return [
        [one.id for one in obvious or [words.pick(phrase("what.target"), arguments.fighters(tower, able))]]
    ]


def _in_reach(tower: Tower, user: Fighter, skill: Skill) -> list[Fighter]:
    if skill.hostile and not tower.fight:
        raise Refusal("fight.none")
    return candidates(tower, user, skill)


def _require_aim(tower: Tower, user: Fighter, skill: Skill, waves: list[list[Fighter]]) -> None:
    able = [one.id for one in _in_reach(tower, user, skill)]
    if beyond := next((target for wave in waves for target in wave if target.id not in able), None):
        raise Refusal("skill.out_of_reach", name=beyond.label, known=able or ["-"])
    if len(waves) > max(skill.attacks, 1):
        raise Refusal("skill.too_many_targets", skill=skill.name)


def _require_ready(tower: Tower, user: Fighter, key: str, skill: Skill) -> None:
    if skill.timing not in ("major", "minor"):
        raise Refusal("skill.wrong_timing", skill=skill.name, timing=Phrase(f"timing.{skill.timing}"))
    if skill.cost > user.mp:
        raise Refusal("skill.no_mp", skill=skill.name, cost=skill.cost, mp=user.mp)
    if not figures.is_ready(tower, user, key, skill):
        raise Refusal("skill.not_ready", skill=skill.name, note=skill.note)
