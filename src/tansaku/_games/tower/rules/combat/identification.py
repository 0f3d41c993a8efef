"""Identifying enemies, whose figures and skills the players otherwise do not see (T37)."""

from collections.abc import Sequence

from tansaku._games.tower.abilities import figures
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.checks import Check, Declared
from tansaku._games.tower.rules.fate import make_check
from tansaku._games.tower.rules.fighters import Enemy, Hero
from tansaku._games.tower.rules.state import Tower, TowerPlay
from tansaku._wording import Atom, Phrase, phrase


def may_try(tower: Tower, enemy: Enemy) -> list[Hero]:
    """List who can try to identify an enemy. T37: each has one try at each kind in a fight."""
    if not (tower.combat and tower.hides(enemy)):
        return []
    tried = tower.combat.tried.get(enemy.species, ())
    return [one for one in tower.present("party") if isinstance(one, Hero) and one.id not in tried]


def unidentified(tower: Tower) -> list[Enemy]:
    """List the first standing enemy of each kind that the players do not know."""
    kinds: dict[str, Enemy] = {}
    for enemy in tower.present("enemies") if tower.rules.identify == "on" else ():
        if isinstance(enemy, Enemy) and tower.hides(enemy):
            kinds.setdefault(enemy.species, enemy)
    return list(kinds.values())


def try_together(play: TowerPlay) -> None:
    """Have all who can try to identify each kind before them."""
    for enemy in unidentified(play.state):
        if heroes := may_try(play.state, enemy):
            try_to_identify(play, heroes, enemy)


def try_as_a_check(play: TowerPlay, heroes: Sequence[Hero], fate: int | None) -> bool:
    """Let a plain check of エネミー識別 be a try at the first kind left to try, and return whether it was."""
    for enemy in unidentified(play.state):
        if able := [hero for hero in may_try(play.state, enemy) if hero in heroes]:
            try_to_identify(play, able, enemy, fate, roll="check")
            return True
    return False


def try_to_identify(
    play: TowerPlay, heroes: Sequence[Hero], enemy: Enemy, fate: int | None = None, *, roll: str = "identify"
) -> None:
    """Roll エネミー識別 against an enemy's 識別値. One success tells the whole party."""
    tower, names = play.state, [hero.id for hero in heroes]
    assert tower.combat
    tower.combat.tried.setdefault(enemy.species, []).extend(names)
    play.tell("identifying.attempt", names=names, enemy=enemy.name)
    check = Check(
        roll,
        lambda hero: {"": figures.check(play.content, hero, "identify")},
        lambda: enemy.hard_to_identify,
        is_won=lambda attempts: any(attempt.success for attempt in attempts),
        stats=figures.check_stats(play.content, "identify"),
        secret=True,
    )
    if check.is_won(make_check(play, check, heroes, declared=None if fate is None else Declared(fate))):
        learn(tower, enemy)
        play.tell("identifying.identified", name=enemy.name, figures=summary(play.content, enemy))
    else:
        play.tell("identifying.failed", name=enemy.name)


def learn(tower: Tower, enemy: Enemy) -> None:
    """Make an enemy's kind known, at any level and for good."""
    if enemy.species not in tower.annals.identified:
        tower.annals.identified.append(enemy.species)


def summary(content: Content, enemy: Enemy) -> list[Atom]:
    """List what a table asks first about an enemy. Its sheet has the rest."""
    values: dict[str, Atom] = {
        "level": enemy.level,
        "hp": f"{enemy.hp}/{enemy.max_hp}",
        "pdef": figures.defence(content, enemy, "physical"),
        "mdef": figures.defence(content, enemy, "magic"),
    }
    if enemy.element:
        values["element"] = Phrase(f"element.{enemy.element}")
    return [
        *(phrase("identifying.figures", name=Phrase(f"field.{key}"), value=by) for key, by in values.items()),
        *(phrase("identifying.skill", name=one.name) for one in figures.skills_of(content, enemy).values()),
    ]
