"""A character's check, with Fate before it and after it (T2)."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from tansaku._dice import Dice
from tansaku._engine.prompts import Answer, Option, Prompt
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.rules.chances import fate_worth_spending, reroll_is_worth_it
from tansaku._games.tower.rules.checks import Attempt, Check, roll_check
from tansaku._games.tower.rules.fighters import Hero
from tansaku._games.tower.rules.state import TowerPlay
from tansaku._wording import Atom, Phrase, Refusal, phrase

MOST_FATE_DICE = 20
_MOST_EXTRAS_WEIGHED = 6  # each one doubles the chances to work out


class _Plan(NamedTuple):
    way: str
    dice: Dice
    skills: dict[str, Skill]


def make_check(
    play: TowerPlay,
    check: Check,
    heroes: Sequence[Hero],
    *,
    fate: int | None = None,
    stand_ins: Sequence[Hero] = (),
) -> list[Attempt]:
    """Make a check for some characters.

    T2: all declare their Fate, all roll, and those who failed may roll again.
    """
    attempts = first_attempts(play, check, heroes, fate=fate, stand_ins=stand_ins)
    if check.is_won(attempts):
        check = replace(check, stakes="won")
    offer_rerolls(play, check, [attempt for attempt in attempts if attempt.roll.success is False])
    return attempts


def first_attempts(
    play: TowerPlay,
    check: Check,
    heroes: Sequence[Hero],
    *,
    fate: int | None = None,
    stand_ins: Sequence[Hero] = (),
) -> list[Attempt]:
    """Ask for Fate, and roll once for each.

    T2: Fate buys one more die a point. `fate` is what a command carried, so nothing is asked.
    """
    answers = {} if fate is not None else play.ask(lambda: _fate_prompt(play, check, heroes, stand_ins))
    if stand_ins and answers:
        [(who, answer)] = answers.items()
        heroes = [play.state.party.get(who, heroes[0])]
        answers = {heroes[0].id: answer}
    plans = [_declare(play, check, hero, answers.get(hero.id), fate) for hero in heroes]
    return [
        Attempt(hero, way, dice, roll_check(play, check, dice, hero, _way_name(way)))
        for hero, (way, dice) in zip(heroes, plans, strict=True)
    ]


def offer_rerolls(play: TowerPlay, check: Check, failed: Sequence[Attempt]) -> list[Attempt]:
    """Offer those who failed a reroll for 1 Fate, once, and return those who took it (T2)."""

    def make_prompt() -> Prompt | None:
        asked = [a for a in failed if a.hero.fate and a.hero.asked != "never"]
        if play.state.rules.fate != "ask" or not asked:
            return None
        personal = {
            a.hero.id: [
                Option("keep", phrase("reroll_option.keep")),
                Option("reroll", phrase("reroll_option.reroll"), None, check.chance(a.dice)),
            ]
            for a in asked
        }
        name = Phrase(f"roll.{check.id}")
        text = (
            phrase("fate.ask_needless", check=name)
            if check.stakes == "won"
            else phrase("fate.ask_reroll", check=name)
        )
        facts: dict[str, int | str] = {"check": check.stakes or check.id}
        return Prompt(
            id="reroll",
            text=text,
            who=list(personal),
            personal=personal,
            titles={a.hero.id: _with_fate_left(a.hero) for a in asked},
            each=True,
            default="keep",
            facts=facts,
        )

    chosen = [who for who, answer in play.ask(make_prompt).items() if answer.option == "reroll"]
    if play.state.rules.fate == "auto":
        chosen = [
            a.hero.id
            for a in failed
            if a.hero.fate and reroll_is_worth_it(check.stakes or check.id, check.chance(a.dice) or 0)
        ]
    again = [attempt for attempt in failed if attempt.hero.id in chosen]
    for attempt in again:
        attempt.hero.fate -= 1
        play.tell("fate.reroll", name=attempt.hero.id, left=attempt.hero.fate)
        _relieve_lookout(play, attempt.hero)
        attempt.roll = roll_check(play, check, attempt.dice, attempt.hero, _way_name(attempt.way))
    return again


def spendable_fate(play: TowerPlay, hero: Hero) -> int:
    return max(min(hero.fate, figures.fate_limit(play.content, hero), MOST_FATE_DICE), 0)


def _fate_prompt(
    play: TowerPlay, check: Check, heroes: Sequence[Hero], stand_ins: Sequence[Hero]
) -> Prompt | None:
    if play.state.rules.fate != "ask":
        return None
    asked = [hero for hero in heroes if _wants_asking(play, check, hero)]
    if not asked:
        return None
    name, target = Phrase(f"roll.{check.id}"), check.target()
    everyone = [*asked, *stand_ins]
    extras = {hero.id: _extras(play, check, hero) for hero in everyone}
    return Prompt(
        id="fate",
        text=phrase("fate.ask", check=name)
        if target is None
        else phrase("fate.ask_against", check=name, target=target),
        who=[hero.id for hero in asked],
        personal={hero.id: _fate_options(play, check, hero, extras[hero.id]) for hero in everyone},
        extras={who: offered for who, offered in extras.items() if offered},
        titles={hero.id: _with_fate_left(hero) for hero in asked},
        each=not stand_ins,
        default="0",
        notes=[phrase("fate.stand_in", example=stand_ins[0].id)] if stand_ins else [],
        facts={"check": check.stakes or check.id},
    )


def _wants_asking(play: TowerPlay, check: Check, hero: Hero) -> bool:
    """Return whether to ask a character about Fate.

    Nobody is asked who has nothing to spend or choose, or whose standing order says not to.
    """
    if hero.asked == "never" or not (spendable_fate(play, hero) or _extras(play, check, hero)):
        return False
    return hero.asked == "always" or (_chances(play, check, hero)[0] or 0) * 100 < int(hero.asked)


def _chances(play: TowerPlay, check: Check, hero: Hero) -> list[float | None]:
    best = max(check.ways(hero).values(), key=lambda dice: dice.mean)
    return [check.chance(best.plus(points)) for points in range(spendable_fate(play, hero) + 1)]


def _fate_options(play: TowerPlay, check: Check, hero: Hero, extras: Sequence[Option]) -> list[Option]:
    """Return an option for each number of points, with its chance under each choice of extras."""
    ids = [extra.id for extra in extras[:_MOST_EXTRAS_WEIGHED]]
    dice_with = {
        " ".join(chosen): _plan(play, check, hero, chosen).dice
        for count in range(1, len(ids) + 1)
        for chosen in combinations(ids, count)
    }
    return [
        Option(
            str(points),
            phrase("fate.points", points=points) if points else phrase("fate.none"),
            chance=chance,
            with_extras={key: check.chance(dice.plus(points)) or 0 for key, dice in dice_with.items()}
            if chance is not None
            else {},
        )
        for points, chance in enumerate(_chances(play, check, hero))
    ]


def _with_fate_left(hero: Hero) -> Phrase:
    return phrase("fate.holder", name=hero.id, left=hero.fate)


def _check_skills(play: TowerPlay, check: Check, hero: Hero) -> dict[str, Skill]:
    ready = figures.ready_skills(play.state, play.content, hero, "check")
    fitting = {check.id, *check.ways(hero)} if ready else set()
    return {skill_id: skill for skill_id, skill in ready.items() if fitting.intersection(skill.checks)}


def _extras(play: TowerPlay, check: Check, hero: Hero) -> list[Option]:
    ways = check.ways(hero)
    abilities = [
        Option(way, Phrase(f"field.{way}"), f"{dice.bonus:+}") for way, dice in ways.items() if len(ways) > 1
    ]
    return abilities + [
        Option(
            skill_id, skill.name, phrase("fate.skill_detail", bonus=str(skill.check_bonus), cost=skill.cost)
        )
        for skill_id, skill in _check_skills(play, check, hero).items()
    ]


def _plan(play: TowerPlay, check: Check, hero: Hero, extras: Sequence[str]) -> _Plan:
    """Return what a character rolls with these extras. Unless one ability is named, the better is used."""
    ways = check.ways(hero)
    ways = {way: dice for way, dice in ways.items() if way in extras} or ways
    way = max(ways, key=lambda name: ways[name].mean)
    dice, mp, skills = ways[way], hero.mp, {}
    for skill_id, skill in _check_skills(play, check, hero).items() if extras else ():
        if (
            skill_id in extras
            and skill.check_bonus
            and skill.cost <= mp
            and {check.id, way} & {*skill.checks}
        ):
            dice, mp = dice.plus(skill.check_bonus.count, skill.check_bonus.bonus), mp - skill.cost
            skills[skill_id] = skill
    return _Plan(way, dice, skills)


def _declare(
    play: TowerPlay, check: Check, hero: Hero, answer: Answer | None, carried: int | None
) -> tuple[str, Dice]:
    """Spend what was declared, and give the ability and the dice."""
    way, dice, skills = _plan(play, check, hero, answer.extras if answer else ())
    for skill_id, skill in skills.items():
        figures.spend(hero, skill_id, skill)
        play.tell("fate.skill", mark=skill.mark, name=hero.id, skill=skill.name, bonus=str(skill.check_bonus))
    points = int(answer.option) if answer else carried or 0
    if carried is None and play.state.rules.fate == "auto":
        points = fate_worth_spending(
            check.stakes or check.id, [chance or 0 for chance in _chances(play, check, hero)]
        )
    if points:
        if points > spendable_fate(play, hero):
            raise Refusal("fate.too_many", name=hero.id, most=spendable_fate(play, hero))
        hero.fate -= points
        play.tell("fate.spent", name=hero.id, points=points, left=hero.fate)
        _relieve_lookout(play, hero)
    return way, dice.plus(points)


def _relieve_lookout(play: TowerPlay, hero: Hero) -> None:
    """Pass on the lookout's job.

    A lookout with no Fate left is not asked, so the checks would roll past everyone else's Fate.
    """
    tower = play.state
    if hero.id == tower.lookout and not hero.fate:
        relief = max(tower.party.values(), key=lambda other: spendable_fate(play, other))
        if relief.fate:
            tower.lookout = relief.id
            play.tell("intrusion.relieved", name=hero.id, relief=relief.id)


def _way_name(way: str) -> Atom | None:
    return Phrase(f"field.{way}") if way else None
