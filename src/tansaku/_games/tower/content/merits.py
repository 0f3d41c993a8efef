"""The after-play lines that the GM ticks for each player (T38)."""

from tansaku._games.tower.abilities.terms import Data
from tansaku._wording import Name, Text


class Merit(Data, frozen=True, kw_only=True):
    name: Name
    points: int = 1  # 0 takes the line off the list


def usual_merits() -> dict[str, Merit]:
    """Return the base game's usual lines.

    They are a default and not a part of the built-in pack, so that a save whose content lacks them has them.
    """
    names = {
        "stayed": Text("最後まで参加", "Played to the end"),
        "role_play": Text("よいロールプレイ", "Good role-play"),
        "helped_players": Text("ほかのプレイヤーを手助け", "Helped other players"),
        "helped_session": Text("進行に協力", "Helped the session along"),
        "arranged": Text("場所の提供・日程の調整", "Hosted or scheduled"),
    }
    return {key: Merit(name=name) for key, name in names.items()}
