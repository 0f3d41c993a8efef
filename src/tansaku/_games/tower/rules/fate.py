"""A character's check, with Fate before it and after it (T2)."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from itertools import combinations
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._engine.prompts import Answer, Option, Prompt
from tansaku._games.tower.abilities import costs, figures
from tansaku._games.tower.abilities.formulas import signed, unsigned
from tansaku._games.tower.abilities.moments import could_be_answered
from tansaku._games.tower.abilities.profiles import profile_of
from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.abilities.terms import FREE_TIMINGS
from tansaku._games.tower.rules.campaign import talk
from tansaku._games.tower.rules.chances import fate_to_spend, reroll_is_worth_it
from tansaku._games.tower.rules.check_skills import after_check, before_check, could_be_raised, own_bonuses
from tansaku._games.tower.rules.checks import Attempt, Check, Declared, roll_check, way_name
from tansaku._games.tower.rules.fighters import Hero
from tansaku._games.tower.rules.state import TowerPlay
from tansaku._wording import Atom, Phrase, Refusal, phrase

MOST_FATE_DICE = 20
_CRUCIAL_BELOW = 90  # per cent
_MOST_EXTRAS_WEIGHED = 6  # each one doubles the chances to work out


_Chances = tuple[float | None, ...]  # with each number of points


class _Choice(Struct):
    options: list[Option]
    extras: list[Option]
    is_asked: bool  # nobody is who has nothing to spend or choose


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
    for attempt in attempts if could_be_answered(play, "after_check") else ():
        at_stake = replace(check, stakes="won") if check.is_won(attempts) else check
        again = after_check(play, at_stake, attempt.hero, attempt.way, attempt.dice, attempt.roll)
        attempt.roll = again or attempt.roll
    if failed := [attempt for attempt in attempts if attempt.roll.success is False]:
        offer_rerolls(play, replace(check, stakes="won") if check.is_won(attempts) else check, failed)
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
    if could_be_raised(play, check):
        with_fate = declared is not None or play.state.rules.fate == "ask"
        offered = {hero.id: before_check(play, check, hero, with_fate=with_fate) for hero in heroes}
        check = _raised(check, offered)
    asks = fate is None and play.state.rules.fate == "ask"
    if asks and talk.is_untold(play.state, "fate") and _fate_prompt(play, check, heroes, stand_ins):
        talk.teach(play, "fate")
    answers = play.ask(partial(_fate_prompt, play, check, heroes, stand_ins)) if asks else {}
    if stand_ins and answers:
        [(who, answer)] = answers.items()
        heroes = [play.state.party.get(who, heroes[0])]
        answers = {heroes[0].id: answer}
    plans, attempts = [], []
    for hero in heroes:  # all declare before any rolls
        plans.append((hero, *_declare(play, check, hero, answers.get(hero.id), fate)))
    for hero, way, dice in plans:
        attempts.append(Attempt(hero, way, dice, roll_check(play, check, dice, hero, way_name(way))))
    return attempts


def offer_rerolls(play: TowerPlay, check: Check, failed: Sequence[Attempt]) -> None:
    """Offer those who failed a reroll for 1 Fate, once (T2)."""
    if play.state.rules.fate == "never":
        return

    def make_prompt() -> Prompt | None:
        asked = [a for a in failed if a.hero.fate and a.hero.asked != "never"]
        asked = [a for a in asked if not (_is_trifling(check, a.hero) or _is_hopeless(check, a))]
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
    for attempt in [attempt for attempt in failed if attempt.hero.id in chosen]:
        attempt.hero.fate -= 1
        play.tell("fate.reroll", name=attempt.hero.id, left=attempt.hero.fate)
        _relieve_lookout(play, attempt.hero)
        attempt.roll = roll_check(play, check, attempt.dice, attempt.hero, way_name(attempt.way))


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
    if any(hero.asked == "crucial" for hero in heroes):
        is_safe = check.one_is_enough and any(_is_likely(check, hero) for hero in heroes)
        heroes = [hero for hero in heroes if not _is_trifling(check, hero, is_safe=is_safe)]
    choices = {hero.id: choice for hero in heroes if (choice := _choice(play, check, hero)).is_asked}
    if not choices:
        return None
    asked = list(choices)
    choices |= {hero.id: _choice(play, check, hero) for hero in stand_ins}
    prompt = Prompt(
        id="fate",
        text="",
        who=asked,
        personal={who: choice.options for who, choice in choices.items()},
        extras={who: choice.extras for who, choice in choices.items() if choice.extras},
        each=not stand_ins,
        default="0",
        facts={"check": check.stakes or check.id},
        secret_chances=check.secret,
    )
    if not play.is_watched:
        return prompt
    name, target = Phrase(f"roll.{check.id}"), check.target()
    return replace(
        prompt,
        text=phrase("fate.ask", check=name)
        if target is None
        else phrase("fate.ask_against", check=name, target=check.shown(target)),
        titles={hero.id: _with_fate_left(hero) for hero in heroes if hero.id in asked},
        notes=[phrase("fate.stand_in", example=stand_ins[0].id)] if stand_ins else [],
    )


def _choice(play: TowerPlay, check: Check, hero: Hero) -> _Choice:
    """Return what a character may put into a check: each number of points, and any extras."""
    if check.opposed:
        return _work_out_choice(play, check, hero)
    ways = check.ways(hero)
    bonuses = tuple(own_bonuses(play, check, hero, ways))
    about = (
        check.names,
        not check.against,
        check.target(),
        check.needs_critical,
        check.secret,
        play.is_watched,
    )
    key = ("fate", about, hero.fate, bonuses, bonuses and hero.mp, *ways.items())
    return profile_of(play.content, hero).recall(key, _work_out_choice, play, check, hero)


def _work_out_choice(play: TowerPlay, check: Check, hero: Hero) -> _Choice:
    ways, most = check.ways(hero), spendable_fate(play, hero)
    extras, chances = _extras(play, check, hero, ways), check.chances(figures.best(ways.values()), most)
    ids = [extra.id for extra in extras[:_MOST_EXTRAS_WEIGHED]] if extras else []
    with_extras = [
        (" ".join(chosen), check.chances(_plan(play, check, hero, chosen).dice, most))
        for count in range(1, len(ids) + 1)
        for chosen in combinations(ids, count)
    ]
    is_asked = bool(most or extras) and _wants_asking(check, hero, chances[0] or 0)
    return _Choice(_fate_options(chances, *with_extras), extras, is_asked)


def _is_hopeless(check: Check, attempt: Attempt) -> bool:
    """Return whether the order `crucial` skips a reroll that is all but sure to fail."""
    if attempt.hero.asked != "crucial" or check.secret:
        return False
    return (chance := check.chance(attempt.dice)) is not None and chance * 100 < 100 - _CRUCIAL_BELOW


def _is_likely(check: Check, hero: Hero) -> bool:
    return (check.chance(figures.best(check.ways(hero).values())) or 0) * 100 >= _CRUCIAL_BELOW


def _is_trifling(check: Check, hero: Hero, *, is_safe: bool = False) -> bool:
    """Return whether the order `crucial` skips a check: one as good as won, or evasion above half HP."""
    if hero.asked != "crucial":
        return False
    return is_safe or check.stakes == "won" or (check.id == "evade" and hero.hp * 2 > hero.max_hp)


def _wants_asking(check: Check, hero: Hero, chance: float) -> bool:
    """Return whether a character's standing order is to be asked about Fate."""
    if hero.asked in ("always", "never"):
        return hero.asked == "always"
    below = hero.asked if isinstance(hero.asked, int) else _CRUCIAL_BELOW
    return check.secret or chance * 100 < below  # being asked or not would tell a secret chance


@lru_cache(maxsize=4096)
def _fate_options(chances: _Chances, *with_extras: tuple[str, _Chances]) -> list[Option]:
    """Return an option for each number of points, with its chance under each choice of extras."""
    return [
        Option(
            str(points),
            phrase("fate.points", points=points) if points else phrase("fate.none"),
            chance=chance,
            with_extras={key: raised[points] or 0 for key, raised in with_extras}
            if chance is not None
            else {},
        )
        for points, chance in enumerate(chances)
    ]


def _with_fate_left(hero: Hero) -> Phrase:
    return phrase("fate.holder", name=hero.id, left=hero.fate)


def _extras(play: TowerPlay, check: Check, hero: Hero, ways: Mapping[str, Dice]) -> list[Option]:
    extras = [_way_option(way, dice.bonus) for way, dice in ways.items()] if len(ways) > 1 else []
    for key, (skill, more) in own_bonuses(play, check, hero, ways).items():
        extras.append(Option(key, skill.name, _skill_detail(skill, more) if play.is_watched else None))
    return extras


def _way_option(way: str, bonus: int) -> Option:
    return Option(way, way_name(way) or "", f"{bonus:+}")


def _skill_detail(skill: Skill, more: Dice) -> Atom:
    if not skill.is_brought:
        return phrase("fate.skill_detail", bonus=unsigned(more), cost=skill.cost)
    paid = costs.cost_words(skill)
    return phrase(
        "skill_list.adds", bonus=signed(more), cost=phrase("skill.in_brackets", parts=paid) if paid else ""
    )


def _best_way(ways: Mapping[str, Dice]) -> tuple[str, Dice]:
    if len(ways) == 1:
        [only] = ways.items()
        return only
    return max(ways.items(), key=lambda way: way[1].mean)


def _plan(play: TowerPlay, check: Check, hero: Hero, extras: Sequence[str]) -> _Plan:
    """Return what a character rolls with these extras. Unless one ability is named, the better is used."""
    ways = check.ways(hero)
    way, dice = _best_way({way: dice for way, dice in ways.items() if way in extras} or ways)
    mp, fate = hero.mp, hero.fate
    skills: dict[str, tuple[Skill, Dice]] = {}
    for key, (skill, more) in own_bonuses(play, check, hero, [way]).items():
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
            play.tell("fate.skill", mark=skill.mark, name=hero.id, skill=skill.name, bonus=unsigned(more))


def _declare(
    play: TowerPlay, check: Check, hero: Hero, answer: Answer | None, carried: int | None
) -> tuple[str, Dice]:
    """Spend what was declared, and give the ability and the dice."""
    if answer and answer.extras:
        way, dice, skills = _plan(play, check, hero, answer.extras)
        _pay_for(play, hero, skills)
    else:
        way, dice = _best_way(check.ways(hero))
    points = int(answer.option) if answer else carried or 0
    if carried is None and play.state.rules.fate == "auto":
        chances = check.chances(figures.best(check.ways(hero).values()), spendable_fate(play, hero))
        points = fate_to_spend(hero.asked, check.stakes or check.id, [chance or 0 for chance in chances])
    if points:
        if points > spendable_fate(play, hero):
            raise Refusal("fate.too_many", name=hero.id, most=spendable_fate(play, hero))
        hero.fate -= points
        play.tell("fate.spent", name=hero.id, points=points, left=hero.fate)
        _relieve_lookout(play, hero)
    return way, dice.plus(points) if points else dice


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
