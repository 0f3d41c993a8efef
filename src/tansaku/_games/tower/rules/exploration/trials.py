"""The effects of a chart that involve the players: a check, or a choice (T22 to T24)."""

from collections.abc import Iterable
from math import prod

from tansaku._engine.events import Mark
from tansaku._engine.prompts import Option, Prompt
from tansaku._games.tower.content import effects as fx
from tansaku._games.tower.rules.checks import Check, by_ability
from tansaku._games.tower.rules.fate import make_check
from tansaku._games.tower.rules.fighters import Hero
from tansaku._games.tower.rules.state import Due, TowerPlay
from tansaku._wording import Atom, phrase


def heroes_meant(play: TowerPlay, whom: fx.Whom, due: Due) -> list[Hero]:
    """Return everyone, or the actor. Where nobody has been named, one is drawn by lot."""
    tower = play.state
    if whom == "all":
        return list(tower.party.values())
    return [tower.party.get(due.actor or "") or tower.standing[play.lot("actor", len(tower.standing))]]


def test(play: TowerPlay, test: fx.Test, due: Due) -> None:
    """Make a chart's check. T23, T24: the party gives in only if all fail."""
    tower = play.state
    attempts = make_check(
        play,
        _check(play, test, due.mark),
        tower.standing if test.whom == "all" else heroes_meant(play, "actor", due),
    )
    for ability, text in test.insight.items():
        if names := [attempt.hero.id for attempt in attempts if attempt.success and attempt.way == ability]:
            play.tell("story.insight", mark=due.mark, names=names, text=text)
    leader = next((attempt for attempt in attempts if attempt.success), attempts[0])
    tower.schedule(test.passed if leader.success else test.failed, due.mark, leader.hero.id)
    for attempt in reversed(attempts):
        if not attempt.success:
            tower.schedule(test.each_failure, due.mark, attempt.hero.id)


def question(choice: fx.Choice, *, ours: bool) -> Atom:
    """Return a choice's question. A choice that the sheet does not have says so."""
    return phrase("story.ours", text=choice.text) if ours else choice.text


def offer(play: TowerPlay, choice: fx.Choice, due: Due) -> fx.Branch:
    """Offer a chart's choice, and return the branch that is taken.

    The party picks a branch. Its actor is whoever is named, or else the one best at its check.
    """

    def make_prompt() -> Prompt:
        facts: dict[str, int | str] = {
            branch.id: f"{branch.good_for} risky" if branch.risky else branch.good_for
            for branch in choice.options
        }
        ours = due.mark.origin == "supplement"
        return Prompt(
            id=choice.prompt,
            text=question(choice, ours=ours),
            who=list(play.state.party),
            options=[_option(play, branch) for branch in choice.options],
            facts=facts,
            notes=[phrase("story.anyone")] if ours else [],
        )

    [(who, answer)] = play.ask(make_prompt).items()
    branch = next(branch for branch in choice.options if branch.id == answer.option)
    actor = who or prospects(play, branch)[0]
    label = phrase("story.by", name=actor, choice=branch.label) if actor else branch.label
    play.tell("story.chosen", mark=due.mark, choice=label)
    play.state.schedule(branch.effects, due.mark, actor)
    return branch


def _option(play: TowerPlay, branch: fx.Branch) -> Option:
    """Return a branch as an option. Where one character rolls, it has each one's own chance."""
    best, chance = prospects(play, branch)
    test = _test_in(branch)
    if not (test and best):
        return Option(branch.id, branch.label, branch.detail, chance)
    detail = branch.detail or ""
    by_actor = {
        who: Option(branch.id, branch.label, phrase("story.rolled_by", name=who, detail=detail), own)
        for who, own in chances_at(play, test, play.state.party.values()).items()
    }
    summary = phrase("story.best", name=best, detail=detail)
    return Option(branch.id, branch.label, summary, chance, by_actor=by_actor)


def _test_in(branch: fx.Branch) -> fx.Test | None:
    return next((effect for effect in branch.effects if isinstance(effect, fx.Test)), None)


def _check(play: TowerPlay, test: fx.Test, mark: Mark | None = None) -> Check:
    return Check(
        test.roll,
        by_ability(play.content, test.abilities, test.roll),
        lambda: test.target + 2 * play.state.stratum,
        mark=mark,
        one_is_enough=not test.each_failure,
        is_won=lambda attempts: not test.each_failure and any(attempt.success for attempt in attempts),
    )


def chances_at(play: TowerPlay, test: fx.Test, heroes: Iterable[Hero] = ()) -> dict[str, float]:
    """Return the chance of each of `heroes`, or of all standing, with the better ability and no Fate."""
    check = _check(play, test)
    return {
        hero.id: max(check.chance(dice) or 0 for dice in check.ways(hero).values())
        for hero in heroes or play.state.standing
    }


def prospects(play: TowerPlay, branch: fx.Branch) -> tuple[str | None, float | None]:
    """Return, for a branch that turns on a check: who is best, if one rolls alone, and the chance with no
    Fate.
    """
    test = _test_in(branch)
    if not test:
        return None, None
    chances = chances_at(play, test)
    if test.whom == "all":
        return None, 1 - prod(1 - chance for chance in chances.values())
    best = max(chances, key=chances.__getitem__)
    return best, chances[best]
