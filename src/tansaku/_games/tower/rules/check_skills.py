"""Skills that answer a check: before it, as a reaction, and after it (T2, T31)."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial

from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._engine.events import Roll
from tansaku._games.tower.abilities import costs, figures
from tansaku._games.tower.abilities.effects.modify import Modify
from tansaku._games.tower.abilities.moments import around, could_be_answered, offer
from tansaku._games.tower.abilities.profiles import by_profile
from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.abilities.terms import NAMED_CHECKS, Moment
from tansaku._games.tower.abilities.uses import Occasion
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.checks import Check, judge, roll_check, stats_of, way_name
from tansaku._games.tower.rules.fighters import Fighter
from tansaku._games.tower.rules.state import TowerPlay
from tansaku._wording import Atom, Phrase, phrase


def own_bonuses(
    play: TowerPlay, check: Check, hero: Fighter, ways: Iterable[str]
) -> dict[str, tuple[Skill, Dice]]:
    """Return the skills that a character could add to its own check, with what each adds."""
    if not (check.takes_skills and _adding_skills(play.content, hero)):
        return {}
    return {
        key: (skill, more)
        for key, skill, more in _additions(
            play.content, hero, _moments_before(check), check.names, tuple(ways)
        )
        if not costs.unready(play.state, play.content, hero, key, skill)
    }


@by_profile
def _adding_skills(content: Content, hero: Fighter) -> Sequence[tuple[str, Skill]]:
    return [(key, skill) for key, skill in figures.skills_of(content, hero).items() if skill.only_adds]


@by_profile
def _additions(
    content: Content, hero: Fighter, at: tuple[Moment, ...], names: tuple[str, ...], ways: tuple[str, ...]
) -> Sequence[tuple[str, Skill, Dice]]:
    stats = {stat for way in ways for stat in stats_of(content, names, way)}
    return [
        (key, skill, more)
        for key, skill in _adding_skills(content, hero)
        if not skill.moments.isdisjoint(at)
        if (more := own_addition(content, hero, skill, stats))
    ]


def own_addition(content: Content, user: Fighter, skill: Skill, stats: Collection[str]) -> Dice | None:
    """Return what a skill adds to a check that these names modify, if it is for such a check."""
    adding = [one for one in skill.effects_of(Modify) if one not in skill.standing]
    values = figures.values(content, user, skill)
    fitting = [one.by.dice(values) for one in adding if not set(one.to).isdisjoint(stats)]
    return Dice(sum(by.count for by in fitting), 6, sum(by.bonus for by in fitting)) if fitting else None


def could_be_raised(play: TowerPlay, check: Check) -> bool:
    """Return whether anyone may have a skill to offer before a check."""
    return could_be_answered(play, "before_check") or bool(
        check.against and could_be_answered(play, "reaction")
    )


def before_check(play: TowerPlay, check: Check, roller: Fighter, *, with_fate: bool = False) -> Dice:
    """Offer skills before someone's check, and return what they add to it.

    `with_fate` leaves out those that the roller declares beside their Fate, as the content's always are.
    """

    def wanted(user: Fighter, skill: Skill) -> bool:
        goes_with_fate = user is roller and skill.only_adds and (with_fate or not skill.is_brought)
        return not goes_with_fate

    more = figures.NOTHING
    for moment in _moments_before(check):
        if could_be_answered(play, moment):
            way, dice = max(check.ways(roller).items(), key=lambda one: one[1].mean)
            stats = check.stats_by(play.content, way)
            occasion = Occasion(
                moment, roller, check.against, stats, dice, added=more, stakes=check.stakes or check.id
            )
            occasion.target, occasion.chance, occasion.is_secret = check.target(), check.chance, check.secret
            offer(
                play,
                occasion,
                around(play.state, roller),
                partial(_before, play, check, way, occasion),
                wanted,
            )
            more = occasion.added
    return more


def _verdict(roll: Roll) -> Atom:
    """Say what a total has to reach, unless its dice have settled the check."""
    if roll.critical or roll.fumble:
        return phrase("moment.critical") if roll.critical else phrase("moment.fumble")
    return _against(roll.target, "moment.needed")


def after_check(
    play: TowerPlay, check: Check, roller: Fighter, way: str, dice: Dice, roll: Roll
) -> Roll | None:
    """Offer skills after someone's check, and return the roll that then counts, if it is another."""
    if not could_be_answered(play, "after_check"):
        return None
    stats = check.stats_by(play.content, way)
    occasion = Occasion(
        "after_check", roller, check.against, stats, dice, roll, stakes=check.stakes or check.id
    )
    occasion.target, occasion.chance = roll.target, check.chance

    def question() -> Phrase:
        return phrase(
            "moment.after_check",
            name=roller.label,
            check=_name(check, way),
            total=roll.total + occasion.added.bonus,
            verdict=check.shown(_verdict(roll), ""),
        )

    offer(play, occasion, around(play.state, roller), question)
    if occasion.again:
        roll = roll_check(play, check, dice, roller, phrase("moment.again"))
    if more := occasion.added.bonus:
        play.tell("check.changed", name=roller.label, before=roll.total, after=roll.total + more)
        roll = replace(roll, total=roll.total + more)
        judge(check, roll)
    return roll if occasion.again or more else None


def _moments_before(check: Check) -> tuple[Moment, ...]:
    return ("reaction", "before_check") if check.against else ("before_check",)


def _name(check: Check, way: str) -> Atom:
    name = way_name(way)
    if name and way in NAMED_CHECKS and check.id == "check":
        return name
    return phrase("moment.check_by", way=name) if name and check.id == "check" else Phrase(f"roll.{check.id}")


def _against(target: int | None, key: str) -> Atom:
    return "" if target is None else Phrase(key, {"target": target})


def _before(play: TowerPlay, check: Check, way: str, occasion: Occasion) -> Phrase:
    roller = occasion.subject
    return Phrase(
        f"moment.{occasion.moment}",
        {
            "name": roller.label,
            "check": _name(check, way),
            "dice": play.state.veiled(roller, str(figures.modified(occasion.dice, occasion.added))),
            "target": check.shown(_against(check.target(), "moment.against"), ""),
        },
    )
