"""Each player's own after-play lines (T38): adding them, taking them back, and giving them out once."""

from collections.abc import Sequence

from msgspec.structs import replace

from tansaku._games.tower.content.merits import Merit
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.state import Tower, TowerPlay
from tansaku._games.tower.rules.town.records import Award, OwnAward
from tansaku._wording import Atom, Refusal, phrase


def on_offer(content: Content) -> dict[str, Merit]:
    return {key: merit for key, merit in content.merits.items() if merit.points}


def own_awards(tower: Tower) -> dict[str, list[OwnAward]]:
    """Return the lines of the expedition under way or, back in town, of the one just tallied."""
    return (tower.after_play or tower.expedition).earned.own


def award_list(awards: Sequence[Award]) -> list[Atom]:
    return [phrase("after_play.award", reason=award.reason, points=award.points) for award in awards]


def add(play: TowerPlay, names: Sequence[str], award: OwnAward) -> None:
    """Add a line for each of these characters, but never one of the content's lines twice (T38).

    It is given out with the next tally, or at once if the party has come home.
    """
    tower, own = play.state, own_awards(play.state)
    lacking = [
        name for name in names if not (award.key and any(had.key == award.key for had in own.get(name, ())))
    ]
    if not lacking:
        raise Refusal("merit.has_it", names=list(names), reason=award.reason)
    for name in lacking:
        own.setdefault(name, []).append(replace(award))
        if tower.after_play:
            _give_out(tower, name)
    play.tell("merit.added", names=lacking, reason=award.reason, points=award.points)


def remove(play: TowerPlay, name: str, award: OwnAward) -> None:
    """Take a line back, with its points if they have been given out."""
    hero = play.state.party[name]
    if award.given:
        if hero.xp < award.points:
            raise Refusal("merit.spent", name=name, xp=hero.xp, points=award.points)
        hero.xp -= award.points
    own_awards(play.state)[name].remove(award)
    play.tell("merit.removed", name=name, reason=award.reason, points=award.points)


def tally(play: TowerPlay, shared: int) -> None:
    """Give out the lines that are still due, and tell each total with the party's `shared` points in it."""
    tower = play.state
    for name in tower.party:
        if awards := own_awards(tower).get(name):
            _give_out(tower, name)
            total = shared + sum(award.points for award in awards)
            play.tell("merit.tallied", name=name, awards=award_list(awards), total=total)


def _give_out(tower: Tower, name: str) -> None:
    for award in own_awards(tower)[name]:
        if not award.given:
            tower.party[name].xp += award.points
            award.given = True
