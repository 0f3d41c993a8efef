"""Each stratum's chain of requests, which remembers the party's deeds, and the ending (T43)."""

from collections.abc import Iterable, Sequence

from tansaku._engine.events import Mark
from tansaku._games.tower.content.campaign import Episode, Passage
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.exploration import trials
from tansaku._games.tower.rules.state import (
    FLOORS_A_STRATUM,
    Due,
    GuardFight,
    StoryScene,
    Tower,
    TowerPlay,
    stratum_of,
)
from tansaku._games.tower.rules.town import requests
from tansaku._games.tower.rules.town.records import Award
from tansaku._wording import Phrase, phrase

MARK = Mark("T43", "supplement")


def chain(tower: Tower, content: Content) -> list[tuple[str, Episode]]:
    """List what is left of this stratum's chain, in order."""
    if tower.rules.story == "off":
        return []
    left = [
        (key, episode)
        for key, episode in content.episodes.items()
        if stratum_of(episode.floor) == tower.stratum and key not in tower.annals.campaign.closed
    ]
    return sorted(left, key=lambda pair: pair[1].floor)


def is_at_the_boss(episode: Episode) -> bool:
    return episode.floor % FLOORS_A_STRATUM == 0


def goal_words(episode: Episode) -> Phrase:
    if is_at_the_boss(episode):
        return phrase("episode.goal_boss", floor=episode.floor)
    return phrase("episode.goal_stairs", floor=episode.floor)


def remembered(tower: Tower, passages: Iterable[Passage]) -> list[Passage]:
    """Return the passages that fit what the party has done."""
    deeds = tower.annals.campaign.deeds
    return [one for one in passages if (not one.after or one.after in deeds) and one.unless not in deeds]


def _tell(play: TowerPlay, passages: Sequence[Passage], kind: str = "episode.passage") -> None:
    fitting = remembered(play.state, passages)
    for passage in fitting:
        play.tell(kind, text=passage.text)
    play.state.schedule([effect for passage in fitting for effect in passage.effects], MARK)


def give_request(play: TowerPlay) -> None:
    """Give the party its stratum's next request, unless it has that already (T43)."""
    tower = play.state
    for key, episode in chain(tower, play.content)[:1]:
        if key not in tower.annals.campaign.given:
            tower.annals.campaign.given.append(key)
            play.tell("episode.given", name=episode.name, goal=goal_words(episode))
            _tell(play, episode.brief)


def scenes_here(tower: Tower, content: Content) -> list[Due]:
    """Return the scenes that wait here: before the boss, or at the stairs of their floor or a later one."""
    if tower.area < tower.areas or (tower.on_boss_floor and tower.stairs_open):
        return []
    return [
        Due(StoryScene(key), MARK)
        for key, episode in chain(tower, content)
        if episode.floor <= tower.floor and is_at_the_boss(episode) == tower.on_boss_floor
    ]


def play_scene(play: TowerPlay, scene: StoryScene) -> None:
    """Play one stage of a scene. Each queues the next, so that a party that runs away has not finished it."""
    tower, episode = play.state, play.content.episodes[scene.key]
    if scene.stage == "opening":
        if not is_at_the_boss(episode):
            guards = [Due(GuardFight(episode.guards), MARK)] if episode.guards else []
            tower.agenda[:0] = [*guards, Due(StoryScene(scene.key, "choice"), MARK)]
        play.tell("episode.scene", name=episode.name)
        _tell(play, episode.scene)
        return
    if episode.choice:
        branch = trials.offer(play, episode.choice, Due(episode.choice, MARK))
        tower.annals.campaign.deeds.append(branch.id)
    _finish(play, scene.key, episode)
    give_request(play)


def _finish(play: TowerPlay, key: str, episode: Episode) -> None:
    record = play.state.annals.campaign
    record.closed.append(key)
    record.unpaid.append(key)
    _tell(play, episode.outcome)
    play.tell("episode.finished", name=episode.name)


def beat_boss(play: TowerPlay) -> None:
    """Close the stratum's chain. What the party had not come to is left untold."""
    tower = play.state
    for key, episode in chain(tower, play.content):
        if is_at_the_boss(episode):
            _finish(play, key, episode)
        else:
            tower.annals.campaign.closed.append(key)


def ending_due(tower: Tower, content: Content) -> Episode | None:
    """Return the finished request whose ending is told when the party comes home."""
    finished = (content.episodes.get(key) for key in tower.annals.campaign.unpaid)
    return next((episode for episode in finished if episode and episode.ending), None)


def hand_in(play: TowerPlay) -> None:
    """Pay the finished requests. Before the ending, their thanks would be out of date."""
    tower, unpaid = play.state, play.state.annals.campaign.unpaid
    is_the_end = bool(ending_due(tower, play.content))
    for key in [key for key in unpaid if key in play.content.episodes]:
        unpaid.remove(key)
        episode = play.content.episodes[key]
        tower.gold += episode.gold
        requests.award(tower, "requests", Award(episode.name, episode.xp))
        play.tell("episode.paid", name=episode.name, gold=episode.gold, xp=episode.xp)
        if not is_the_end:
            _tell(play, episode.thanks)


def tell_ending(play: TowerPlay, episode: Episode) -> None:
    """Tell the ending, with the request's thanks just before its closing passage."""
    tower = play.state
    play.tell("epilogue.heading")
    _tell(play, (*episode.ending[:-1], *episode.thanks, episode.ending[-1]), "epilogue.passage")
    trips, hunted = len(tower.annals.history), len(tower.annals.campaign.hunted)
    play.tell("epilogue.record", names=list(tower.party), trips=trips, hunted=hunted)
