"""Offering skills at their moments: at setup, around a check or a damage roll, and so on (T19, T31)."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, cast

from tansaku._engine.prompts import Answer, Option, Prompt, options
from tansaku._games.tower.abilities import aiming, costs, figures
from tansaku._games.tower.abilities.descriptions import worked_out
from tansaku._games.tower.abilities.formulas import Formula
from tansaku._games.tower.abilities.profiles import by_profile
from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.abilities.terms import FREE_TIMINGS, Moment
from tansaku._games.tower.abilities.typed_figures import Figure, figures_at, with_figures
from tansaku._games.tower.abilities.uses import Occasion, Use
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.policy.reactions import best_reaction
from tansaku._games.tower.rules.fighters import Fighter
from tansaku._games.tower.rules.state import Tower, TowerPlay
from tansaku._wording import Atom, Phrase, Refusal, phrase

# At these a skill is aimed as in a turn. At the others it is for whomever the moment is about.
_AIMED: tuple[Moment, ...] = ("before_combat", "setup", "initiative", "cleanup")
_OF_A_CHECK: tuple[Moment, ...] = ("before_check", "after_check")
_BY_HABIT: tuple[Moment, ...] = ("setup", "cover", "guard", "follow")  # for the content's skills

SKIP = "skip"

Wanted = Callable[[Fighter, Skill], bool]


class BadAnswer(Refusal):
    """Raised for the aim or the figures of an answer, which can be given again."""


class Offered(NamedTuple):
    use: Use
    ways: list[list[Fighter]]  # to aim it, the likeliest first


def could_be_answered(play: TowerPlay, moment: Moment) -> bool:
    """Return whether anyone may have a skill for a moment. It spares simulations a closer look."""
    if moment in play.content.moments:
        return True
    # A plain loop, since this is asked hundreds of times in an expedition.
    for fighter in play.state.fighters:
        if fighter.own and moment in figures.own_moments_of(play.content, fighter):
            return True
    return False


def around(tower: Tower, subject: Fighter) -> list[Fighter]:
    """List those who may answer what befalls someone: their own side first."""
    return tower.allies(subject) + (tower.opponents(subject) if tower.fight else [])


def answerers(play: TowerPlay, moment: Moment, subject: Fighter) -> list[Fighter]:
    """List those around someone who have a skill for a moment of a blow. Most skills serve only a friend."""
    tower, content = play.state, play.content
    able = [one for one in tower.allies(subject) if moment in figures.answers(content, one)]
    if tower.fight:
        able += [one for one in tower.opponents(subject) if moment in _against_opponents(content, one)]
    return able


@by_profile
def _against_opponents(content: Content, fighter: Fighter) -> frozenset[Moment]:
    skills = figures.skills_of(content, fighter).values()
    return frozenset(moment for skill in skills if skill.side != "ally" for moment in skill.moments)


def offer(
    play: TowerPlay,
    occasion: Occasion,
    users: Iterable[Fighter],
    question: Callable[[], Phrase],
    wanted: Wanted = lambda *_: True,
) -> None:
    """Offer a moment to each in turn. Enemies use their skills unasked.

    T31: each uses one skill of a timing, several may answer, and two of one name do not add up. The
    content's own skills answer only a moment that nobody has answered.
    """
    fight, content, moment = play.state.fight, play.content, occasion.moment
    for user in users:
        if moment not in figures.answers(content, user):
            continue
        used: list[Skill] = []

        def is_open(user: Fighter, skill: Skill, used: list[Skill] = used) -> bool:
            taken = skill.timing not in FREE_TIMINGS and any(one.timing == skill.timing for one in used)
            repeats = skill.name in occasion.answered or (occasion.answered and not skill.is_brought)
            return not (taken or repeats) and wanted(user, skill)

        while not occasion.is_over and play.state.fight is fight:
            skill = _take_one(play, occasion, user, question, is_open)
            if not skill:
                break
            used.append(skill)
            occasion.answered.append(skill.name)


def on_offer(
    tower: Tower, content: Content, occasion: Occasion, user: Fighter, wanted: Wanted = lambda *_: True
) -> dict[str, Offered]:
    """Return the skills with which a fighter could answer a moment, by key."""
    offered = {}
    for key, skill in figures.answers(content, user).get(occasion.moment, {}).items():
        if not wanted(user, skill) or _is_past_its_time(tower, occasion, skill):
            continue
        is_up = user.hp or (occasion.moment == "downed" and user is occasion.subject)
        if not is_up or figures.is_stunned(user) or (user.id, key) in tower.answering:
            continue
        # Nobody gives an enemy's figures, so the GM declares such a skill by hand.
        if costs.unready(tower, content, user, key, skill) or not (skill.runs or user.is_player):
            continue
        use = Use(tower, content, user, skill, occasion, dealt=occasion.amount)
        if (ways := _ways(use)) is not None:
            offered[key] = Offered(use, ways)
    return offered


def _is_past_its_time(tower: Tower, occasion: Occasion, skill: Skill) -> bool:
    """Return whether a lesson is past its setup: after round 1, but against a boss or F.O.E. (T39)."""
    fight = tower.combat
    return bool(
        skill.lesson and occasion.moment == "setup" and fight and fight.round > 1 and not fight.masters
    )


def _ways(use: Use) -> list[list[Fighter]] | None:
    """Return the ways to aim a skill at its moment, or None if it is not to be offered."""
    skill, occasion = use.skill, use.occasion
    assert occasion
    if _is_aimed(use):
        obvious = aiming.default_targets(use)
        ways = sorted(aiming.aims(use), key=lambda way: way != obvious)
        if not skill.is_brought:
            return ways[:1]
    elif target := _target_at(use, occasion):
        ways = [[target]]
    else:
        return None
    if occasion.moment in skill.asked_at:
        return ways or None
    if tied := skill.tied:
        ways = [way for way in ways if any(e.fits(use, one) for e in tied for one in e.recipients(use, way))]
    return [way for way in ways if not skill.is_brought or aiming.would_matter(use, way)] or None


def _is_aimed(use: Use) -> bool:
    moment = use.occasion and use.occasion.moment
    return moment in _AIMED or (moment == "downed" and use.skill.hostile and not use.user.hp)


def _target_at(use: Use, occasion: Occasion) -> Fighter | None:
    """Return whom a skill is for, at a moment that is about someone."""
    skill, user, subject = use.skill, use.user, occasion.subject
    ours, near = subject.is_player == user.is_player, use.tower.engaged(user, subject)
    if occasion.moment == "skill":
        return None if ours else user if skill.target == "self" else subject
    if skill.target == "self":
        return user if user is subject else None
    if skill.not_self and user is subject and not skill.hostile:
        return None
    if ours and not skill.hostile:
        return subject if near or skill.ranged is not False else None
    if user is subject:
        return occasion.other if occasion.moment not in _OF_A_CHECK else None
    hinders = occasion.moment in _OF_A_CHECK or any(one.changes_the_roll(skill) for one in skill.effects)
    against = skill.hostile or (skill.side == "any" and skill.runs)
    return subject if not ours and against and hinders and (near or skill.ranged is not False) else None


def _take_one(
    play: TowerPlay, occasion: Occasion, user: Fighter, question: Callable[[], Phrase], wanted: Wanted
) -> Skill | None:
    """Have a fighter answer a moment with one skill, and return that."""
    from tansaku._games.tower.abilities.skill_use import use_skill  # a skill's use has moments of its own

    tower = play.state
    if not (offered := on_offer(tower, play.content, occasion, user, wanted)):
        return None
    answer = _unasked(user, offered)
    if not answer:

        def make_prompt() -> Prompt | None:
            nonlocal offered
            if not play.is_watched:
                return _prompt(occasion, user, "", offered, _bare_option)
            # At a table, the GM may have changed anything since.
            offered = on_offer(tower, play.content, occasion, user, wanted)
            return _prompt(occasion, user, question(), offered, _option)

        answer = next(iter(play.ask(make_prompt).values()), Answer(SKIP))
    if answer.option not in offered:
        return None
    use, ways = offered[answer.option]
    skill, lessened = use.skill, occasion.lessened
    try:
        waves = _answered_aim(use, ways, answer)
        given = {cast(Figure, name): Formula.parse(text) for name, text in answer.amounts}
        use.skill = with_figures(skill, user, waves[0] if waves else (), given, moment=occasion.moment)
    except Refusal as refusal:
        raise BadAnswer(refusal.reason.key, **refusal.reason.args) from None
    costs.announce(play, user, answer.option, skill)
    tower.answering.append((user.id, answer.option))
    if waves:
        use_skill(play, use, waves)
    tower.answering.pop()
    _spread_to_fellows(use, occasion, occasion.lessened - lessened)
    return skill


def _unasked(user: Fighter, offered: dict[str, Offered]) -> Answer | None:
    """Return an automatic skill, or an enemy's answer: one of the content's, or else the best of its own."""
    for key, (use, _) in offered.items():
        if use.skill.automatic or not (user.is_player or use.skill.is_brought):
            return Answer(key)
    return None if user.is_player else _advice(offered)


def _advice(offered: dict[str, Offered]) -> Answer:
    if not (best := best_reaction(offered)):
        return Answer(SKIP)
    use = offered[best.key].use
    names = use.skill.is_brought and _is_aimed(use)
    return Answer(best.key, tuple(target.id for target in best.targets) if names else ())


def _answered_aim(use: Use, ways: list[list[Fighter]], answer: Answer) -> list[list[Fighter]]:
    named = [fighter for who in answer.extras if (fighter := use.tower.fighter(who))]
    if named and _is_aimed(use):
        return aiming.as_waves(use, [named])
    if beyond := next((one for one in named if one is not ways[0][0]), None):
        raise Refusal("skill.out_of_reach", name=beyond.label, known=[ways[0][0].label])
    # One who is asked and names nobody means themselves, where that will do.
    own = [way for way in ways if any(one is use.user for one in way)]
    return (own or ways)[:1]


def _spread_to_fellows(use: Use, occasion: Occasion, lessened: int) -> None:
    """Let a skill for several lessen the damage for the others whom the same attack has hit."""
    wide = aiming.breadth(use.content, use.user, use.skill)
    if not (use.skill.is_brought and wide.takes_several and (lessened or occasion.settled)):
        return
    near = [
        fellow
        for fellow in occasion.fellows
        if wide.spread != "engagement" or use.tower.engaged(fellow.subject, occasion.subject)
    ]
    for fellow in near[: wide.most - 1] if wide.spread == "one" else near:
        fellow.lessened += lessened
        fellow.settled |= occasion.settled
        fellow.answered.append(use.skill.name)


def _prompt(
    occasion: Occasion,
    user: Fighter,
    question: Atom,
    offered: dict[str, Offered],
    option: Callable[[str, Offered], Option],
) -> Prompt | None:
    if not offered:
        return None
    brought = [one for one in offered.values() if one.use.skill.is_brought]
    reached = {
        target.id: target
        for use, ways in brought
        for target in (aiming.candidates(use.tower, user, use.skill) if _is_aimed(use) else ways[0])
    }
    declared = any(not use.skill.runs for use, _ in brought)
    facts = occasion.facts()
    if brought or occasion.moment not in _BY_HABIT:  # the occasion is not kept, so it is weighed here
        advice = _advice(offered)
        facts |= {"best": advice.option, **{f"aim {n}": who for n, who in enumerate(advice.extras)}}
    return Prompt(
        id="reaction",
        text=question,
        who=[user.id],
        options=[*(option(key, one) for key, one in offered.items()), *options("reaction", SKIP)],
        extras={user.id: [Option(who, target.label) for who, target in reached.items()]} if reached else {},
        aimed=bool(reached),
        amounts=[
            Option(name, Phrase(f"typed_figure.{name}")) for name in figures_at(occasion.moment) if declared
        ],
        default=SKIP,
        facts=facts,
    )


def _bare_option(key: str, _offered: Offered) -> Option:
    return Option(key, key)


def _option(key: str, offered: Offered) -> Option:
    use, ways = offered
    skill = use.skill
    does = worked_out(skill, figures.values(use.content, use.user, skill))
    note = phrase("described.list", parts=does) if does else skill.note
    detail: Atom = phrase("skill.detail", note=note, cost=skill.cost) if skill.cost else note
    if skill.fate:
        detail = phrase("skill.detail_fate", note=detail, cost=skill.fate)
    if not skill.is_brought:
        return Option(key, skill.name, detail)
    takes = tuple(tuple(target.id for target in way) for way in ways) if _is_aimed(use) else ()
    label = key if key == f"《{skill.name}》" else skill.name
    return Option(key, label, detail, takes=takes, takes_amounts=not skill.runs)
