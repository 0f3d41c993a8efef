"""Trying to identify an enemy, and the GM's showing or hiding its figures (T37)."""

from typing import Self

from tansaku._engine.moves import Move, Override
from tansaku._engine.words import Words
from tansaku._games.tower.commands import arguments, requirements
from tansaku._games.tower.commands.arguments import Now
from tansaku._games.tower.rules.combat import identification
from tansaku._games.tower.rules.fighters import Enemy
from tansaku._games.tower.rules.procedure import carry_on
from tansaku._games.tower.rules.state import Combat, Tower, TowerPlay
from tansaku._wording import Atom, Refusal, phrase


class Identify(Move):
    """Rolls エネミー識別, at any point of a fight and for no action. With no `who`, all who can do."""

    who: str | None
    enemy: str
    fate: int | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        tower = now.state
        enemies = arguments.enemies(_before_the_party(tower))
        who = _read_roller(tower, words)
        unknown = identification.unidentified(tower)
        enemy = words.maybe(enemies) or (unknown[0] if len(unknown) == 1 else None)
        if not (enemy or unknown):
            raise Refusal("identifying.nobody")
        enemy = enemy or words.pick(phrase("what.enemy"), enemies)
        return cls(who, enemy.id, arguments.fate(words, tower.party[who]) if who else None)

    def apply(self, play: TowerPlay) -> None:
        tower = play.state
        enemy, heroes = _enemy(tower, self.enemy), requirements.own_heroes(play, self.who)
        if not tower.hides(enemy):
            raise Refusal("identifying.known", name=enemy.name)
        if self.who and heroes[0] not in tower.present("party"):
            raise Refusal("identifying.cannot", name=self.who)
        if not (able := [hero for hero in identification.may_try(tower, enemy) if hero in heroes]):
            raise Refusal("identifying.tried", names=[hero.id for hero in heroes], enemy=enemy.name)
        identification.try_to_identify(play, able, enemy, self.fate)
        carry_on(play)

    def arguments(self, now: Now) -> list[Atom]:
        return [self.who or phrase("keyword.all"), self.enemy]

    def label(self, now: Now) -> Atom:
        return phrase("identifying.action", name=_enemy(now.state, self.enemy).name)


class Reveal(Override):
    """Shows the players the figures of each of these enemies' kinds, or hides them again."""

    access = "gm"
    enemies: list[str]
    shown: bool = True

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        choices = arguments.enemies(_before_the_party(now.state))
        everyone = words.copy().maybe(choices) is None and words.keyword("all")
        named = [enemy for enemy, _ in choices] if everyone else words.several(phrase("what.enemy"), choices)
        kinds = {enemy.species: enemy.id for enemy in reversed(named)}
        return cls(list(reversed(kinds.values())), not words.keyword("off"))

    def apply(self, play: TowerPlay) -> None:
        tower = play.state
        for enemy in (_enemy(tower, who) for who in self.enemies):
            if self.shown:
                identification.learn(tower, enemy)
                figures = identification.summary(play.content, enemy)
                play.tell("identifying.revealed", name=enemy.name, figures=figures)
            else:
                tower.annals.identified = [kind for kind in tower.annals.identified if kind != enemy.species]
                play.tell("identifying.concealed", name=enemy.name)


def _before_the_party(tower: Tower) -> Combat:
    if tower.rules.identify == "off":
        raise Refusal("identifying.switched_off")
    if not tower.combat:
        raise Refusal("identifying.nobody")
    return tower.combat


def _enemy(tower: Tower, who: str) -> Enemy:
    enemy = requirements.fighter(tower, who)
    assert isinstance(enemy, Enemy)
    return enemy


def _read_roller(tower: Tower, words: Words) -> str | None:
    """Read who rolls. A leader who names nobody means the character whose turn it is."""
    ahead, actor = words.copy(), tower.actor
    is_named = ahead.maybe(arguments.heroes(tower)) or ahead.keyword("all")
    if not (is_named or words.seat.character) and actor and actor.is_player:
        return actor.id
    return arguments.own_hero_or_all(tower, words)


MOVES = (Identify, Reveal)
