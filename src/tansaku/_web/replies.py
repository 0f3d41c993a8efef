"""The replies to recent requests. A page that got none asks again, and nothing may be done twice."""

from collections import defaultdict
from collections.abc import Callable
from typing import Annotated, Generic, TypeVar

from msgspec import Meta

KEPT_FOR_A_LINK = 64

RequestId = Annotated[str, Meta(min_length=1, max_length=64)]
R = TypeVar("R")


class RecentReplies(Generic[R]):
    def __init__(self) -> None:
        self._by_link: defaultdict[str, dict[str, R]] = defaultdict(dict)

    def once(self, link: str, request_id: str | None, answer: Callable[[], R]) -> R:
        """Return the reply that a link's request has had, or else answer it. A refusal is not remembered."""
        if request_id is None:
            return answer()
        kept = self._by_link[link]
        if request_id not in kept:
            kept[request_id] = answer()
            if len(kept) > KEPT_FOR_A_LINK:
                del kept[next(iter(kept))]
        return kept[request_id]
