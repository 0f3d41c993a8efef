"""Reading the names of fighters and items, and the other arguments that the tower's commands share."""

from collections.abc import Iterable, Mapping

from tansaku._engine.rule_set import Situation
from tansaku._engine.seats import Seat
from tansaku._engine.words import Candidate, Words
from tansaku._games.tower.abilities.skills import Item
from tansaku._games.tower.content.campaign import CharacterClass, Lesson, Voice
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.fighters import Enemy, Fighter, Hero
from tansaku._games.tower.rules.state import Combat, Tower
from tansaku._wording import phrase

Now = Situation[Tower, Content]


def heroes(tower: Tower) -> list[Candidate[Hero]]:
    return [(hero, [hero.id, f"p{number}"]) for number, hero in enumerate(tower.party.values(), 1)]


def enemies(combat: Combat | None) -> list[Candidate[Enemy]]:
    """Return the enemies as choices: by id, by name and letter, or by name alone.

    A name alone means the first of that name still standing.
    """
    listed = sorted(combat.enemies.values(), key=lambda enemy: enemy.hp == 0) if combat else []
    return [(enemy, [enemy.id, enemy.label, enemy.name]) for enemy in listed]


def fighters(tower: Tower, among: Iterable[Fighter] | None = None) -> list[Candidate[Fighter]]:
    everyone: list[Candidate[Fighter]] = [*heroes(tower), *enemies(tower.combat)]
    ids = None if among is None else {fighter.id for fighter in among}
    return [choice for choice in everyone if ids is None or choice[0].id in ids]


def known_fighters(tower: Tower, seat: Seat) -> list[Candidate[Fighter]]:
    """Return the fighters as choices, and for the GM the enemies who are lined up too."""
    return [*fighters(tower), *enemies(tower.lineup if seat.is_gm and not tower.combat else None)]


def items(listed: Iterable[Item]) -> list[Candidate[Item]]:
    return [(item, [name]) for name, item in {item.name: item for item in reversed(list(listed))}.items()]


def entries(
    section: Mapping[str, CharacterClass | Lesson | Voice], keys: Iterable[str], *, numbered: bool = False
) -> list[Candidate[str]]:
    """Offer those of a section's entries by name or id, and if they are listed with numbers, by number."""
    return [
        (key, [section[key].name, key, number] if numbered else [section[key].name, key])
        for number, key in enumerate(keys, 1)
    ]


def own_hero(tower: Tower, words: Words) -> str:
    """Read a character's name. A player who names none means their own."""
    hero = words.maybe(heroes(tower)) or tower.party.get(words.seat.character)
    return (hero or words.pick(phrase("what.character"), heroes(tower))).id


def own_hero_or_all(tower: Tower, words: Words) -> str | None:
    """Read as `own_hero` does, but return None for a leader's `all`."""
    if hero := words.maybe(heroes(tower)):
        return hero.id
    return None if words.seat.leads and words.keyword("all") else own_hero(tower, words)


def names_an_owner(tower: Tower, words: Words) -> bool:
    ahead = words.copy()
    return bool(ahead.keyword("own") and ahead.maybe(heroes(tower)))


def owner(tower: Tower, words: Words, otherwise: Iterable[Item]) -> str | None:
    """Read `own [NAME]`, which means a character's bag and purse in place of the party's (T38).

    The name of an item that may come `otherwise` can begin with the same word.
    """
    if not names_an_owner(tower, words) and words.copy().maybe(items(otherwise)) is not None:
        return None
    return own_hero(tower, words) if words.keyword("own") else None


def fate(words: Words, fighter: Fighter) -> int | None:
    """Read `fate N` at the end of a character's command, which spares the prompt (T2)."""
    return words.number(phrase("field.fate")) if fighter.is_player and words.keyword("fate") else None
