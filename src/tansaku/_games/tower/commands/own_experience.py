"""The forms of `xp` that name characters: each player's own after-play lines (T38)."""

from tansaku._engine.moves import Move, Override
from tansaku._engine.words import Words
from tansaku._games.tower.commands import arguments
from tansaku._games.tower.commands.arguments import Now
from tansaku._games.tower.rules.names import same_name
from tansaku._games.tower.rules.state import Tower, TowerPlay
from tansaku._games.tower.rules.town import merits
from tansaku._games.tower.rules.town.records import OwnAward
from tansaku._wording import Refusal, fold, phrase, spellings

MOST_POINTS = 99_999


class AwardOwn(Override, tag="xp.own"):
    access = "gm"
    names: list[str]
    award: OwnAward

    def apply(self, play: TowerPlay) -> None:
        merits.add(play, self.names, self.award)


class RemoveOwn(Override, tag="xp.remove"):
    """Takes back each character's latest line that `typed` names: by its reason, or its points and reason."""

    access = "gm"
    names: list[str]
    typed: str

    def apply(self, play: TowerPlay) -> None:
        own = merits.own_awards(play.state)
        found = {name: award for name in self.names for award in own.get(name, ()) if self._means(award)}
        if not found:
            raise Refusal("merit.lacks_it", names=self.names, reason=self.typed)
        for name, award in found.items():
            merits.remove(play, name, award)

    def _means(self, award: OwnAward) -> bool:
        reasons = [award.key, *spellings(award.reason)] if award.key else spellings(award.reason)
        return any(fold(self.typed) in (fold(one), fold(f"{award.points} {one}")) for one in reasons)


def read_own(words: Words, now: Now) -> Move:
    """Read `NAME...|all` and then `N REASON`, one of the content's lines, or `remove REASON`."""
    names, offered = _read_names(words, now.state), merits.on_offer(now.content)
    if words.keyword("remove"):
        return RemoveOwn(names, words.text(phrase("what.reason")))
    listed = [(key, [key, merit.name]) for key, merit in offered.items()]
    ahead = words.copy()
    is_listed = ahead.maybe(listed) and not ahead  # a pack's line may begin with a number
    if is_listed or (points := words.maybe_number(phrase("what.amount"), 0, MOST_POINTS)) is None:
        key = words.pick(phrase("what.merit"), listed)
        return AwardOwn(names, OwnAward(offered[key].name, offered[key].points, key))
    reason = words.text(phrase("what.reason"))
    key = next((key for key, merit in offered.items() if same_name(merit.name, reason)), "")
    return AwardOwn(names, OwnAward(offered[key].name if key else reason, points, key))


def _read_names(words: Words, tower: Tower) -> list[str]:
    if words.copy().maybe(arguments.heroes(tower)) is None and words.keyword("all"):
        return list(tower.party)
    return [hero.id for hero in words.several(phrase("what.character"), arguments.heroes(tower))]


MOVES = (AwardOwn, RemoveOwn)
