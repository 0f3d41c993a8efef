"""ゴールデンダック's requests (T25, T26): offering them, seeing them finished, and paying."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tansaku._games.tower.abilities.skills import Item
from tansaku._games.tower.content.schema import Content, Goal, Request
from tansaku._games.tower.rules.fighters import Enemy
from tansaku._games.tower.rules.names import same_name
from tansaku._games.tower.rules.state import FLOORS_A_STRATUM, Tower, TowerPlay
from tansaku._games.tower.rules.town.keepers import speak
from tansaku._games.tower.rules.town.records import Award, Errand
from tansaku._wording import Phrase, phrase

MOST_AT_ONCE = 3
TRIPS_BEFORE_REPOSTING = 3


class Posting(NamedTuple):
    number: int  # stays the same as others are taken
    key: str
    request: Request


def board(tower: Tower, content: Content) -> list[Posting]:
    """Return requests for the stratum that the party starts in, and for the highest that it has opened."""
    annals = tower.annals
    written = [
        (f"{request_id}/{stratum}", _in_stratum(request, stratum))
        for stratum in sorted({tower.stratum, tower.highest_open})
        for request_id, request in content.requests.items()
        if content.written_as(stratum) == request.stratum
    ]
    closed = {errand.key for errand in annals.errands}
    closed |= {
        key
        for key, when in annals.settled.items()
        if tower.rules.story == "on" or len(annals.history) < when + TRIPS_BEFORE_REPOSTING
    }
    return [
        Posting(number, key, request)
        for number, (key, request) in enumerate(written, 1)
        if key not in closed and (not request.goal.reach or request.goal.reach > tower.floor)
    ]


def _in_stratum(request: Request, stratum: int) -> Request:
    """Return a request as it stands in a higher stratum.

    Where the strata have come round again, so do their requests, for more.
    """
    reach = request.goal.reach and request.goal.reach + FLOORS_A_STRATUM * (stratum - request.stratum)
    gold, xp = (reward * stratum // request.stratum for reward in (request.gold, request.xp))
    return replace(request, stratum=stratum, goal=replace(request.goal, reach=reach), gold=gold, xp=xp)


def goal_words(goal: Goal) -> Phrase:
    if goal.reach:
        return phrase("goal.reach", floor=goal.reach)
    if goal.bring:
        return phrase("goal.bring", name=goal.bring, count=goal.count)
    return phrase("goal.beat", name=goal.beat, count=goal.count) if goal.beat else phrase("goal.open")


def take(play: TowerPlay, key: str, request: Request) -> None:
    play.state.annals.errands.append(Errand(key=key, request=request))
    play.tell(
        "tavern.taken", name=request.name, goal=goal_words(request.goal), gold=request.gold, xp=request.xp
    )
    if request.text:
        play.tell("story.line", text=request.text)
    if play.state.in_town:
        speak(play, "tavern", "accepted")
    notice_progress(play)


def held_for(tower: Tower, goal: Goal) -> list[tuple[str | None, Item]]:
    """Return the pieces that would be handed over, with their owners.

    The party's go before any in a bag, and the cheapest first.
    """
    if not goal.bring:
        return []
    pieces = [(owner, item) for owner, item in tower.owned_items() if same_name(item.name, goal.bring)]
    return sorted(pieces, key=lambda piece: (piece[0] is not None, piece[1].value))[: goal.count]


def wanted_for_requests(tower: Tower, owner: str | None = None) -> list[Item]:
    held = (piece for errand in tower.annals.errands for piece in held_for(tower, errand.request.goal))
    return [item for holder, item in held if holder == owner]


def progress(tower: Tower, errand: Errand) -> tuple[int, int]:
    """Return how far an errand has come, and how far it must."""
    goal = errand.request.goal
    if goal.reach:
        return (0 if tower.in_town else tower.floor), goal.reach
    if not goal.bring:
        return errand.beaten, goal.count
    held = len(held_for(tower, goal))
    return min(held, errand.found) if tower.rules.story == "on" and errand.key else held, goal.count


def notice_progress(play: TowerPlay, beaten: Sequence[Enemy] = (), found: Sequence[Item] = ()) -> None:
    """Mark what is now finished. In town that is paid at once.

    T43: with `story=on`, the board's requests count only what is found after they are taken.
    """
    tower = play.state
    for errand in tower.annals.errands:
        goal = errand.request.goal
        errand.beaten += sum(same_name(enemy.name, goal.beat) for enemy in beaten) if goal.beat else 0
        errand.found += sum(same_name(item.name, goal.bring) for item in found) if goal.bring else 0
        if errand.finished:
            continue
        done, needed = progress(tower, errand)
        if done >= needed:
            errand.finished = True
            play.tell("tavern.finished", name=errand.request.name)
    if tower.in_town:
        hand_in(play)


def hand_in(play: TowerPlay) -> None:
    """Hand in the finished requests.

    T25: a finished request pays gold and experience. What was to be brought must still be there.
    """
    tower = play.state
    for errand in [errand for errand in tower.annals.errands if errand.finished]:
        request, pieces = errand.request, held_for(tower, errand.request.goal)
        if request.goal.bring and len(pieces) < request.goal.count:
            errand.finished = False
            continue
        for owner, piece in pieces:
            tower.items_of(owner).remove(piece)
            if owner:
                play.tell("bag.delivered", name=owner, item=piece.name)
        tower.annals.errands.remove(errand)
        if errand.key:
            tower.annals.settled[errand.key] = len(tower.annals.history)
        tower.gold += request.gold
        award(tower, "requests", Award(request.name, request.xp))
        play.tell("tavern.paid", name=request.name, gold=request.gold, xp=request.xp)
        speak(play, "tavern", "paid")


def award(tower: Tower, part: str, given: Award) -> None:
    """Award experience for the expedition under way or, back in town, for the one just tallied."""
    sheet = tower.after_play
    getattr(sheet.earned if sheet else tower.expedition.earned, part).append(given)
    if sheet:
        setattr(sheet.xp, part, getattr(sheet.xp, part) + given.points)
        for hero in tower.party.values():
            hero.xp += given.points
