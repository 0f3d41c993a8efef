"""What the host is told of the bot."""

from typing import Literal

from msgspec import Struct

BotState = Literal["missing", "off", "connecting", "online", "unreachable", "refused"]


class BotStatus(Struct):
    """Describes the bot to the host. It is `missing` where discord.py is not installed."""

    state: BotState
    name: str | None = None
    invitation: str | None = None
    is_public: bool = False  # anyone could add it to a server of their own
    servers: int = 0
