"""What a button, a menu or a form carries. It holds all that a press needs, so presses outlive a restart."""

from hashlib import blake2b
from typing import Literal, NamedTuple, cast, get_args

Action = Literal[
    "join",
    "seat",
    "approve",
    "decline",
    "panel",
    "recap",
    "lead",
    "answer",
    "move",
    "menu",
    "form",
    "line",
    "sheet",
    "weigh",
]


class CustomId(NamedTuple):
    """Holds an action, the member whose it is, the stamp of what was shown, and what it is about."""

    action: Action
    member_id: int = 0
    stamp: str = ""
    subject: str = ""

    def __str__(self) -> str:
        return ":".join(map(str, self))

    @staticmethod
    def parse(text: str) -> "CustomId | None":
        action, member_id, stamp, subject = (text.split(":", 3) + [""] * 3)[:4]
        if action in get_args(Action) and member_id.isdecimal():
            return CustomId(cast(Action, action), int(member_id), stamp, subject)
        return None


def short_id(name: str) -> str:
    """Return a stand-in for a name, which may be too long to carry."""
    return blake2b(name.encode(), digest_size=6).hexdigest()
