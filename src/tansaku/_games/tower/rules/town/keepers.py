"""The people of the town, and what they say (T26)."""

from tansaku._engine.display import Block, Toned
from tansaku._games.tower.rules.state import TowerPlay
from tansaku._wording import Phrase, phrase


def speak(play: TowerPlay, keeper_id: str, occasion: str) -> None:
    keeper = play.content.keepers.get(keeper_id)
    if keeper and (lines := keeper.says.get(occasion)):
        play.tell("town.says", name=keeper.name, line=lines[play.lot(f"{keeper_id}/{occasion}", len(lines))])


def remark(play: TowerPlay, keeper_id: str, occasion: str) -> Phrase | str:
    """Return a keeper's line for a question or a refusal, which keep no lots."""
    keeper = play.content.keepers.get(keeper_id)
    line = keeper.remark(occasion, play.state.fortunes) if keeper else ""
    return phrase("town.says", name=keeper.name, line=line) if keeper and line else ""


def greeting(play: TowerPlay, keeper_id: str) -> list[Block]:
    """Return the name of a keeper's place and, in town, a greeting."""
    keeper = play.content.keepers.get(keeper_id)
    if not keeper:
        return []
    return [
        Toned(keeper.place, "heading"),
        *([remark(play, keeper_id, "greeting")] if play.state.in_town else []),
    ]
