"""A fighter's side of attacks, kept from one decision to the next for as long as its figures hold."""

from collections import deque
from copy import copy
from functools import lru_cache

from msgspec.structs import asdict, replace

from tansaku._games.tower.abilities import aiming, figures
from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.abilities.uses import Use
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.odds.blows import Blow, blow_of
from tansaku._games.tower.rules.combat.attack_dice import DamageKind
from tansaku._games.tower.rules.fighters import Fighter, Hero
from tansaku._wording import Name

_KEPT_A_FIGHTER = 40
_MOST_FIGHTERS = 128


class Profile:
    """Holds what follows from a fighter's figures, skills, gear and statuses alone."""

    def __init__(self, content: Content, fighter: Fighter) -> None:
        self.content = content
        own = {name: copy(value) for name, value in asdict(fighter).items() if isinstance(value, list | dict)}
        self.fighter = replace(fighter, **own)
        # Nobody gives the figures of a declared skill for the built-in player.
        self.skills = {key: one for key, one in figures.skills_of(content, fighter).items() if one.runs}
        self.attacks = {key: one for key, one in self.skills.items() if one.attack}
        self.answers = [one for one in self.skills.values() if one.moments]
        self.reliefs = {
            key: one for key, one in self.skills.items() if any(effect.relieves for effect in one.effects)
        }
        self._taken = figures.added(content, fighter, ("taken",), totalled=False).mean
        self._attacks: dict[Name, tuple[Skill, Blow, aiming.Breadth]] = {}
        self._defences: dict[DamageKind, float] = {}

    def attack(self, use: Use) -> tuple[Skill, Blow, aiming.Breadth]:
        skill, known = use.skill, self._attacks.get(use.skill.name)
        if not known or not (known[0] is skill or known[0] == skill):
            known = skill, blow_of(use), aiming.breadth(self.content, self.fighter, skill)
            self._attacks[skill.name] = known
        return known

    def defence(self, kind: DamageKind) -> float:
        if kind not in self._defences:
            self._defences[kind] = figures.defence(self.content, self.fighter, *kind) - self._taken
        return self._defences[kind]


def profile_of(content: Content, fighter: Fighter) -> Profile:
    bare = replace(fighter, hp=0, mp=0, uses={})
    if isinstance(bare, Hero):
        bare.fate, bare.acted = 0, False
    kept = _kept(fighter.id)
    for profile in tuple(kept):  # a copy, since a server's threads share it
        if profile.content is content and profile.fighter == bare:
            return profile
    kept.appendleft(profile := Profile(content, bare))
    return profile


@lru_cache(maxsize=_MOST_FIGHTERS)
def _kept(_who: str) -> deque[Profile]:
    return deque(maxlen=_KEPT_A_FIGHTER)
