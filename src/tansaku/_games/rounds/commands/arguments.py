"""Reading the arguments that the commands share: creatures as each seat may name them, squares and feet."""

import re
from collections.abc import Iterable

from tansaku._engine.rule_set import Situation
from tansaku._engine.words import Candidate, Words
from tansaku._games.rounds.content.schema import Content
from tansaku._games.rounds.content.terms import ABILITIES, SKILLS, Square
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration.paths import written
from tansaku._games.rounds.rules.secrets import known_to
from tansaku._games.rounds.rules.state import Scene
from tansaku._wording import Atom, Refusal, Unreadable, fold, number_for, phrase, spellings

_SQUARE = re.compile(r"\(?(\d{1,4})[,、.](\d{1,4})\)?", re.ASCII)

Now = Situation[Scene, Content]


def creatures(
    scene: Scene, words: Words, among: Iterable[Creature] | None = None
) -> list[Candidate[Creature]]:
    """Return the creatures that this seat knows of.

    A player has letters for monsters; the ids are the GM's.
    """
    wanted = None if among is None else {creature.id for creature in among}
    numbers = {hero.id: number for number, hero in enumerate(scene.party, 1)}
    choices: list[Candidate[Creature]] = []
    for creature in sorted(known_to(scene, words.seat), key=lambda one: one.dead or one.presence == "gone"):
        names: list[Atom] = [creature.id] if creature.is_player or words.seat.is_gm else []
        if creature.is_player:
            names.append(f"p{numbers[creature.id]}")
        elif words.seat.is_gm:
            names += [creature.label, f"#{number_for(creature.id)}"]
        if creature.letter:
            names += [
                creature.letter,
                *(f"{name}{creature.letter}" for name in spellings(creature.name or "")),
            ]
        if wanted is None or creature.id in wanted:
            choices.append((creature, [*names, creature.name] if creature.name else names))
    return choices


def creature(scene: Scene, words: Words, among: Iterable[Creature] | None = None) -> Creature:
    """Read one creature, of `among` where those are the only ones that make sense."""
    return words.pick(phrase("what.target"), creatures(scene, words, among))


def several(scene: Scene, words: Words) -> list[str]:
    """Read one creature or more, or `all` for the seat's living characters, and return their ids."""
    if words.copy().maybe(creatures(scene, words, scene.party)) is None and words.keyword("all"):
        return [hero.id for hero in scene.party if not hero.dead and words.seat.plays(hero.id)]
    return [one.id for one in words.several(phrase("what.target"), creatures(scene, words))]


def maybe_square(words: Words) -> Square | None:
    """Read a square if one comes next: `3,4`, `3, 4` or `3 4`."""
    parts = [fold(part) for part in words.left().split()[:2]]
    for count, typed in ((1, "".join(parts[:1])), (2, "".join(parts)), (2, ",".join(parts))):
        if len(parts) >= count and (found := _SQUARE.fullmatch(typed)):
            for _ in range(count):
                words.word("")
            return int(found[1]), int(found[2])
    return None


def square(words: Words) -> Square:
    if (found := maybe_square(words)) is None:
        raise Unreadable("map.need_square", usage=words.usage)
    return found


def squares(scene: Scene, words: Words) -> list[Square]:
    """Read one square of the map or more."""
    if not (terrain := scene.map):
        raise Refusal("map.none")
    found = {square(words)}
    while more := maybe_square(words):
        found.add(more)
    for one in sorted(found):
        if terrain.terrain(one) is None:
            raise Refusal("map.off_the_map", square=written(one), x=terrain.width - 1, y=terrain.height - 1)
    return sorted(found)


def rewritten(words: Words, text: str) -> Words:
    """Return a reader of some text that stands for a part of the line, with the line's seat and usage."""
    other = Words(text, words.seat, words.catalogue)
    other.usage = words.usage
    return other


def feet(words: Words, most: int = 99_999) -> int:
    """Read a distance: `30` or `30ft`."""
    typed = fold(words.word(phrase("what.feet"))).removesuffix(".").removesuffix("ft")
    return rewritten(words, typed).number(phrase("what.feet"), 0, most)


def skills(words: Words) -> list[Candidate[str]]:
    return [*words.terms("skill", SKILLS), *words.terms("ability", ABILITIES)]


def advantage(words: Words) -> int:
    """Read any advantage or disadvantage that the GM grants, beyond what the rules find."""
    return {"adv": 1, "dis": -1, None: 0}[words.keyword("adv", "dis")]


def handle(now: Now, who: str) -> Atom:
    """Return the word by which a seat names a creature: a monster's is its id or its letter."""
    return now.state.creatures[who].handle
