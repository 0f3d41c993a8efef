"""What a table keeps between fights: experience and levels."""

import re
from typing import Self

from msgspec.structs import replace

from tansaku._engine.display import Block, Cell, Grid
from tansaku._engine.moves import Move, Override, Question
from tansaku._engine.words import Candidate, Words
from tansaku._games.rounds.characters import experience, levelling, refitting
from tansaku._games.rounds.characters.naming import class_labels
from tansaku._games.rounds.commands import arguments, carrying, requirements
from tansaku._games.rounds.commands.arguments import Now
from tansaku._games.rounds.content.srd.classes import HIGHEST_LEVEL, class_name, classes, subclasses
from tansaku._games.rounds.content.srd.features import features
from tansaku._games.rounds.content.terms import ABILITIES, Ability
from tansaku._games.rounds.rules import belongings
from tansaku._games.rounds.rules.belongings import MOST_HOARDED
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.possessions import ClassLevel
from tansaku._games.rounds.rules.state import RoundsPlay
from tansaku._wording import Atom, Phrase, Refusal, phrase

HIGHEST_SCORE = 30
_GLUED_RAISE = re.compile(r"(?<=\S)(?=[+＋]\d)")


class ShowExperience(Question, tag="xp"):
    @classmethod
    def read(cls, words: Words, now: Now) -> Move:
        if words.keyword("share"):
            return ShareExperience(words.maybe_number(phrase("what.xp"), 1, MOST_HOARDED))
        if not words:
            return cls()
        party = now.state.party
        if words.copy().maybe(
            choices := arguments.creatures(now.state, words, party)
        ) is None and words.keyword("all"):
            heroes = [hero for hero in party if not hero.dead]
        else:
            heroes = words.several(phrase("what.character"), choices)
        amount = words.number(phrase("what.xp"), -MOST_HOARDED, MOST_HOARDED)
        return GiveExperience([hero.id for hero in heroes], amount)

    def apply(self, play: RoundsPlay) -> list[Block]:
        rows: list[list[Cell]] = [
            [hero.id, class_labels(hero.classes), hero.level, hero.xp, _next_level(hero)]
            for hero in play.state.party
        ]
        header = ("rounds_column.classes", "field.level", "field.xp", "growth.next_level")
        blocks: list[Block] = [Grid(rows, ["", *map(Phrase, header)])]
        if play.seat.is_gm and (worth := belongings.unshared_worth(play.state)):
            names = [monster.label for monster in belongings.beaten(play.state)]
            blocks.append(phrase("growth.unshared", worth=worth, names=names))
        return blocks


def _is_due(hero: Creature) -> bool:
    return experience.level_for(hero.xp) > hero.level


def _next_level(hero: Creature) -> Atom:
    if _is_due(hero):
        return phrase("growth.due")
    return experience.xp_for(hero.level + 1) if hero.level < HIGHEST_LEVEL else ""


def _give(play: RoundsPlay, heroes: list[Creature], amount: int) -> None:
    for hero in heroes:
        was_due = _is_due(hero)
        before, hero.xp = hero.xp, min(max(hero.xp + amount, 0), MOST_HOARDED)
        play.tell("growth.earned", name=hero.id, before=before, after=hero.xp)
        if _is_due(hero) and not was_due:
            play.tell("growth.may_level", name=hero.id, level=hero.level + 1)


class GiveExperience(Override, tag="xp.give"):
    access = "gm"
    heroes: list[str]
    amount: int

    def apply(self, play: RoundsPlay) -> None:
        _give(play, [play.state.creatures[who] for who in self.heroes], self.amount)


class ShareExperience(Override, tag="xp.share"):
    """Splits a sum among the living. With no GM, the leader may share out what the monsters were worth."""

    access = "leader"
    total: int | None = None

    def apply(self, play: RoundsPlay) -> None:
        scene = play.state
        heroes = [hero for hero in scene.party if not hero.dead]
        total = self.total or belongings.unshared_worth(scene)
        if not (total and heroes):
            raise Refusal("growth.nothing_to_share")
        if not self.total:
            belongings.count_as_shared(scene)
        play.tell("growth.shared", total=total, count=len(heroes), each=total // len(heroes))
        _give(play, heroes, total // len(heroes))


class LevelUp(Move):
    who: str
    class_id: str | None = None
    subclass: str | None = None
    choices: list[str] = []
    raises: dict[Ability, int] = {}
    hp_roll: int | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        hero = carrying.read_hero(words, now.state)
        move = cls(hero.id)
        while move._read_part(hero, words):
            pass
        if _GLUED_RAISE.search(words.left()):  # 知力+2
            spaced = arguments.rewritten(words, _GLUED_RAISE.sub(" ", words.rest()))
            while move._read_part(hero, spaced):
                pass
            spaced.finish()
        return move

    def _read_part(self, hero: Creature, words: Words) -> bool:
        """Read one of the things that may follow the name, in any order."""
        jobs: list[Candidate[str]] = [(key, [one.name, key, *one.also]) for key, one in classes().items()]
        jobs += [(one.id, [one.id]) for one in hero.classes if one.id not in classes()]
        paths = [(key, [one.name, key, *one.also]) for key, one in subclasses().items()]
        options = [
            (key, [features()[key].name, key, *features()[key].also])
            for key in levelling.choosable_features()
        ]
        if not self.class_id and (job := words.maybe(jobs)):
            self.class_id = job
        elif not self.subclass and (path := words.maybe(paths)):
            self.subclass = path
        elif ability := words.maybe(words.terms("ability", ABILITIES)):
            by = words.maybe_number(phrase("what.amount"), 1, 2) or 1
            self.raises[ability] = self.raises.get(ability, 0) + by
        elif self.hp_roll is None and words.maybe(words.terms("field", ("hp",))) is not None:
            self.hp_roll = words.number(phrase("what.face"), 1, 12)
        elif option := words.maybe(options):
            self.choices.append(option)
        else:
            return False
        return True

    def apply(self, play: RoundsPlay) -> None:
        [hero] = requirements.living(play.state, [requirements.own_creature(play, self.who).id])
        if hero.level >= HIGHEST_LEVEL:
            raise Refusal("growth.highest", name=hero.id, level=HIGHEST_LEVEL)
        old, taken = refitting.rested(refitting.as_itself(hero)), self._taken(hero)
        if any(old.abilities.get(ability, 10) + by > HIGHEST_SCORE for ability, by in self.raises.items()):
            raise Refusal("growth.score_too_high", most=HIGHEST_SCORE)
        if (self.hp_roll or 0) > (sides := levelling.hit_die_of(old, taken.id if taken else "")):
            raise Refusal("growth.no_such_face", sides=sides)
        new = levelling.levelled(old, taken, self.choices, self.raises, self.hp_roll)
        refitting.refit(play.state, hero, new)
        play.tell("growth.levelled", name=hero.id, changes=refitting.differences(old, new))
        if taken and (kind := classes().get(taken.id)):
            if taken.level in kind.improvements and not self.raises:
                play.tell("growth.improvement_due", name=hero.id)
            firsts = [min(one.features.values()) for one in subclasses().values() if one.of == taken.id]
            if not taken.subclass and taken.level in firsts:
                play.tell("growth.subclass_due", name=hero.id)

    def _taken(self, hero: Creature) -> ClassLevel | None:
        """Return the class that gains the level, as it will then be."""
        named = self.class_id or (subclasses()[self.subclass].of if self.subclass else None)
        if not hero.classes:
            if named:
                raise Refusal("growth.classless", name=hero.id)
            return None
        if not named and len(hero.classes) > 1:
            raise Refusal(
                "growth.which_class", name=hero.id, classes=[class_name(one.id) for one in hero.classes]
            )
        key = named or hero.classes[0].id
        had = next((one for one in hero.classes if one.id == key), ClassLevel(id=key, level=0))
        if self.subclass and (
            subclasses()[self.subclass].of != key or had.subclass not in (None, self.subclass)
        ):
            raise Refusal("growth.other_subclass", name=hero.id, subclass=class_name(self.subclass))
        return replace(had, level=had.level + 1, subclass=self.subclass or had.subclass)


MOVES = (ShowExperience, GiveExperience, ShareExperience, LevelUp)
