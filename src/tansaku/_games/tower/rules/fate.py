"""A character's check, with Fate before it and after it (T2)."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from tansaku._dice import Dice
from tansaku._engine.prompts import Answer, Option, Prompt
from tansaku._games.tower.abilities import costs, figures
from tansaku._games.tower.abilities.formulas import signed
from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.abilities.terms import FREE_TIMINGS
from tansaku._games.tower.rules.chances import fate_to_spend, reroll_is_worth_it
from tansaku._games.tower.rules.check_skills import after_check, before_check, own_bonuses
from tansaku._games.tower.rules.checks import Attempt, Check, Declared, roll_check, way_name
from tansaku._games.tower.rules.fighters import Hero
from tansaku._games.tower.rules.state import TowerPlay
from tansaku._wording import Atom, Phrase, Refusal, phrase

MOST_FATE_DICE = 20
_MOST_EXTRAS_WEIGHED = 6  # each one doubles the chances to work out


class _Plan(NamedTuple):
    way: str
    dice: Dice
    skills: dict[str, tuple[Skill, Dice]]


def make_check(
    play: TowerPlay,
    check: Check,
    heroes: Sequence[Hero],
    *,
    declared: Declared | None = None,
    stand_ins: Sequence[Hero] = (),
) -> list[Attempt]:
    """Make a check for some characters.

    T2: all declare their Fate, all roll, and those who failed may roll again.
    """
    if not heroes:
        return []
    attempts = first_attempts(play, check, heroes, declared=declared, stand_ins=stand_ins)
    for attempt in attempts:
        at_stake = replace(check, stakes="won") if check.is_won(attempts) else check
        again = after_check(play, at_stake, attempt.hero, attempt.way, attempt.dice, attempt.roll)
        attempt.roll = again or attempt.roll
    if check.is_won(attempts):
        check = replace(check, stakes="won")
    offer_rerolls(play, check, [attempt for attempt in attempts if attempt.roll.success is False])
    return attempts


def first_attempts(
    play: TowerPlay,
    check: Check,
    heroes: Sequence[Hero],
    *,
    declared: Declared | None = None,
    stand_ins: Sequence[Hero] = (),
) -> list[Attempt]:
    """Ask for Fate, and roll once for each.

    T2: Fate buys one more die a point. Where a command has declared it, nothing is asked.
    """
    fate, skills = declared or (None, ())
    if skills:
        added = _plan(play, check, heroes[0], skills).skills
        if left_out := [key for key in skills if key not in added]:
            raise Refusal(
                "skill.not_for_this", skill=figures.skills_of(play.content, heroes[0])[left_out[0]].name
            )
        _pay_for(play, heroes[0], added)
        for _, more in added.values():
            check = replace(_raised(check, {heroes[0].id: more}), takes_skills=False)
    with_fate = declared is not None or play.state.rules.fate == "ask"
    check = _raised(check, {hero.id: before_check(play, check, hero, with_fate=with_fate) for hero in heroes})
    answers = {} if fate is not None else play.ask(lambda: _fate_prompt(play, check, heroes, stand_ins))
    if stand_ins and answers:
        [(who, answer)] = answers.items()
        heroes = [play.state.party.get(who, heroes[0])]
        answers = {heroes[0].id: answer}
    plans = [_declare(play, check, hero, answers.get(hero.id), fate) for hero in heroes]
    return [
        Attempt(hero, way, dice, roll_check(play, check, dice, hero, way_name(way)))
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
            secret_chances=check.secret,
        )

    chosen = [who for who, answer in play.ask(make_prompt).items() if answer.option == "reroll"]
    if play.state.rules.fate == "auto":
        chosen = [
            a.hero.id
            for a in failed
            if a.hero.fate
            and a.hero.asked != "never"
            and reroll_is_worth_it(check.stakes or check.id, check.chance(a.dice) or 0)
        ]
    again = [attempt for attempt in failed if attempt.hero.id in chosen]
    for attempt in again:
        attempt.hero.fate -= 1
        play.tell("fate.reroll", name=attempt.hero.id, left=attempt.hero.fate)
        _relieve_lookout(play, attempt.hero)
        attempt.roll = roll_check(play, check, attempt.dice, attempt.hero, way_name(attempt.way))
    return again


def spendable_fate(play: TowerPlay, hero: Hero) -> int:
    return max(min(hero.fate, figures.fate_limit(play.content, hero), MOST_FATE_DICE), 0)


def _raised(check: Check, more: dict[str, Dice]) -> Check:
    """Return a check with what skills have added for each character."""
    if not any(dice.count or dice.bonus for dice in more.values()):
        return check
    return replace(
        check,
        ways=lambda hero: {
            way: figures.modified(dice, more.get(hero.id, Dice())) for way, dice in check.ways(hero).items()
        },
    )


def _fate_prompt(
    play: TowerPlay, check: Check, heroes: Sequence[Hero], stand_ins: Sequence[Hero]
) -> Prompt | None:
    if play.state.rules.fate != "ask":
        return None
    ways = {hero.id: check.ways(hero) for hero in (*heroes, *stand_ins)}  # each option would work them out
    check = replace(check, ways=lambda hero: ways[hero.id])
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
        else phrase("fate.ask_against", check=name, target=check.shown(target)),
        who=[hero.id for hero in asked],
        personal={hero.id: _fate_options(play, check, hero, extras[hero.id]) for hero in everyone},
        extras={who: offered for who, offered in extras.items() if offered},
        titles={hero.id: _with_fate_left(hero) for hero in asked},
        each=not stand_ins,
        default="0",
        notes=[phrase("fate.stand_in", example=stand_ins[0].id)] if stand_ins else [],
        facts={"check": check.stakes or check.id},
        secret_chances=check.secret,
    )


def _wants_asking(play: TowerPlay, check: Check, hero: Hero) -> bool:
    """Return whether to ask a character about Fate.

    Nobody is asked who has nothing to spend or choose, or whose standing order says not to.
    """
    if hero.asked == "never" or not (spendable_fate(play, hero) or _extras(play, check, hero)):
        return False
    if hero.asked == "always" or check.secret:  # being asked or not would tell the chance
        return True
    return (_chances(play, check, hero)[0] or 0) * 100 < int(hero.asked)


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


def _extras(play: TowerPlay, check: Check, hero: Hero) -> list[Option]:
    ways = check.ways(hero)
    abilities = [
        Option(way, Phrase(f"field.{way}"), f"{dice.bonus:+}") for way, dice in ways.items() if len(ways) > 1
    ]
    return abilities + [
        Option(key, skill.name, _skill_detail(skill, more))
        for key, (skill, more) in own_bonuses(play, check, hero, list(ways)).items()
    ]


def _skill_detail(skill: Skill, more: Dice) -> Atom:
    if not skill.is_brought:
        return phrase("fate.skill_detail", bonus=_unsigned(more), cost=skill.cost)
    paid = costs.cost_words(skill)
    return phrase(
        "skill_list.adds", bonus=signed(more), cost=phrase("skill.in_brackets", parts=paid) if paid else ""
    )


def _unsigned(more: Dice) -> str:
    return signed(more).removeprefix("+")


def _plan(play: TowerPlay, check: Check, hero: Hero, extras: Sequence[str]) -> _Plan:
    """Return what a character rolls with these extras. Unless one ability is named, the better is used."""
    ways = check.ways(hero)
    ways = {way: dice for way, dice in ways.items() if way in extras} or ways
    way = max(ways, key=lambda name: ways[name].mean)
    dice, mp, fate = ways[way], hero.mp, hero.fate
    skills: dict[str, tuple[Skill, Dice]] = {}
    for key, (skill, more) in own_bonuses(play, check, hero, [way]).items() if extras else ():
        # T31: a brought skill is the only one of its timing.
        is_second = skill.is_brought and any(one.timing == skill.timing for one, _ in skills.values())
        affordable = skill.cost <= mp and skill.fate <= fate
        if key in extras and affordable and (skill.timing in FREE_TIMINGS or not is_second):
            dice, mp, fate = figures.modified(dice, more), mp - skill.cost, fate - skill.fate
            skills[key] = skill, more
    return _Plan(way, dice, skills)


def _pay_for(play: TowerPlay, hero: Hero, skills: dict[str, tuple[Skill, Dice]]) -> None:
    for key, (skill, more) in skills.items():
        if skill.is_brought:
            costs.announce(play, hero, key, skill)
        else:
            costs.spend(play.state, hero, key, skill)
            play.tell("fate.skill", mark=skill.mark, name=hero.id, skill=skill.name, bonus=_unsigned(more))


def _declare(
    play: TowerPlay, check: Check, hero: Hero, answer: Answer | None, carried: int | None
) -> tuple[str, Dice]:
    """Spend what was declared, and give the ability and the dice."""
    way, dice, skills = _plan(play, check, hero, answer.extras if answer else ())
    _pay_for(play, hero, skills)
    points = int(answer.option) if answer else carried or 0
    if carried is None and play.state.rules.fate == "auto":
        points = fate_to_spend(
            hero.asked, check.stakes or check.id, [chance or 0 for chance in _chances(play, check, hero)]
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
