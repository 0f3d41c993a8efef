"""The replies to recent requests. A page whose connection failed asks again, and must not play twice."""

from collections import defaultdict
from collections.abc import Callable

from tansaku._tables.client import Reply

KEPT_FOR_A_LINK = 64


class RecentReplies:
    def __init__(self) -> None:
        self._by_link: defaultdict[str, dict[str, Reply]] = defaultdict(dict)

    def once(self, token: str, request_id: str | None, play: Callable[[], Reply]) -> Reply:
        """Return the reply that this request has had, or else play it. A refusal is not remembered."""
        if request_id is None:
            return play()
        kept = self._by_link[token]
        if request_id not in kept:
            kept[request_id] = play()
            if len(kept) > KEPT_FOR_A_LINK:
                del kept[next(iter(kept))]
        return kept[request_id]
