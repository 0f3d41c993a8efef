"""The chat channels that tables are joined to: who sits there, what they ask for, and the posts that wait.

A webhook's address and the bot's token are secrets, so no value here shows them in its `repr`.
Whoever changes anything holds a transaction.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from msgspec import Struct

from tansaku._engine.codec import decode, encode
from tansaku._engine.seats import GM, LEADER, Seat
from tansaku._store.database import Database
from tansaku._wording import Language

Kind = Literal["webhook", "bot"]
Trouble = Literal["gone", "rejected", "forbidden", "unreachable"]


@dataclass(frozen=True)
class Channel:
    """Holds one table's webhook, or the channel in which the bot runs it."""

    id: int
    table_id: int
    kind: Kind
    address: str = field(repr=False)  # the webhook's, or the channel's id
    language: Language
    read_up_to: int  # the last event that has been made into posts
    called: str | None  # the wait that the last call was for
    trouble: Trouble | None


class Member(NamedTuple):
    """Holds one seat of one user."""

    id: int
    channel_id: int
    user_id: int
    seat: Seat
    called: str | None


class Request(NamedTuple):
    """Holds a user's wish for a seat, with the sheet of its character if they bring one."""

    id: int
    user_id: int
    seat: Seat
    file_name: str
    file: bytes


class Button(Struct, frozen=True, array_like=True):
    label: str
    custom_id: str
    is_primary: bool = False


class Post(Struct, omit_defaults=True):
    """Holds one message. Only the users in `mentions` are notified."""

    text: str
    mentions: list[int] = []
    buttons: list[Button] = []
    nonce: str = ""  # by which Discord knows a message that is sent again


class Lane(NamedTuple):
    """Names the posts that go out in order: those of a channel, or with a user those for that user alone."""

    channel_id: int
    user_id: int | None = None


class Channels:
    def __init__(self, database: Database) -> None:
        self.database = database

    def all(self) -> list[Channel]:
        return self._where("1")

    def by_id(self, channel_id: int) -> Channel | None:
        return next(iter(self._where("id = ?", channel_id)), None)

    def of_table(self, table_id: int, kind: Kind) -> Channel | None:
        return next(iter(self._where("table_id = ? AND kind = ?", table_id, kind)), None)

    def in_discord(self, discord_id: int | None) -> Channel | None:
        return next(iter(self._where("kind = 'bot' AND address = ?", str(discord_id))), None)

    def join(self, table_id: int, kind: Kind, address: str, language: Language, read_up_to: int) -> Channel:
        """Join a table to a channel. If it had another of the kind, its members and posts move over."""
        self.database.sql.execute(
            """INSERT INTO channels (table_id, kind, address, language, read_up_to) VALUES (?, ?, ?, ?, ?)
               ON CONFLICT (table_id, kind)
               DO UPDATE SET address = excluded.address, language = excluded.language, trouble = NULL""",
            [table_id, kind, address, language, read_up_to],
        )
        return self._where("table_id = ? AND kind = ?", table_id, kind)[0]

    def change(self, channel: Channel, **columns: int | str | bytes | None) -> None:
        assignments = ", ".join(f"{column} = ?" for column in columns)
        self.database.sql.execute(
            f"UPDATE channels SET {assignments} WHERE id = ?", [*columns.values(), channel.id]
        )

    def move(self, channel: Channel, table_id: int) -> None:
        """Give a channel a table that was made in place of its own, with the old one's deadline and link."""
        moved = [table_id, channel.table_id]
        self.database.sql.execute("UPDATE orders SET table_id = ? WHERE table_id = ?", moved)
        self.database.sql.execute(
            "UPDATE links SET table_id = ? WHERE table_id = ? AND seat IN (?, ?)",
            [*moved, encode(GM), encode(LEADER)],
        )
        self.change(channel, table_id=table_id, making=None, called=None)

    def making(self, channel: Channel) -> bytes | None:
        """Return what the channel's table was made from, while it still has only the sample party."""
        making: bytes | None = self.database.value("SELECT making FROM channels WHERE id = ?", [channel.id])
        return making

    def remove(self, channel: Channel) -> None:
        self.database.sql.execute("DELETE FROM channels WHERE id = ?", [channel.id])

    def members(self, channel: Channel) -> list[Member]:
        """List a channel's members: the GM, then the leaders, then the players."""
        members = self._members("channel_id = ?", channel.id)
        return sorted(members, key=lambda member: (not member.seat.is_gm, not member.seat.leads))

    def member(self, member_id: int) -> Member | None:
        return next(iter(self._members("id = ?", member_id)), None)

    def seat(self, channel: Channel, user_id: int, seat: Seat) -> None:
        self.database.sql.execute(
            "INSERT OR IGNORE INTO members (channel_id, user_id, seat) VALUES (?, ?, ?)",
            [channel.id, user_id, encode(seat)],
        )

    def unseat(self, member: Member) -> None:
        """Take a seat from its user, with whatever has not yet reached them."""
        self.database.sql.execute("DELETE FROM members WHERE id = ?", [member.id])
        self.database.sql.execute(
            "DELETE FROM posts WHERE channel_id = ? AND user_id = ?", [member.channel_id, member.user_id]
        )

    def mark_called(self, member: Member, wait: str) -> None:
        self.database.sql.execute("UPDATE members SET called = ? WHERE id = ?", [wait, member.id])

    def ask(self, channel: Channel, request: Request) -> int:
        """Keep a request in place of its user's last, and return its id."""
        _, user_id, seat, file_name, file = request
        self.database.sql.execute(
            "DELETE FROM requests WHERE channel_id = ? AND user_id = ?", [channel.id, user_id]
        )
        cursor = self.database.sql.execute(
            "INSERT INTO requests VALUES (NULL, ?, ?, ?, ?, ?)",
            [channel.id, user_id, encode(seat), file_name, file],
        )
        return cursor.lastrowid or 0

    def request(self, channel: Channel, request_id: int) -> Request | None:
        query = "SELECT user_id, seat, file_name, file FROM requests WHERE channel_id = ? AND id = ?"
        for user_id, seat, name, file in self.database.rows(query, [channel.id, request_id]):
            return Request(request_id, user_id, decode(seat, Seat), name, file)
        return None

    def drop_request(self, request: Request) -> None:
        self.database.sql.execute("DELETE FROM requests WHERE id = ?", [request.id])

    def add_posts(self, lane: Lane, posts: Sequence[Post]) -> None:
        self.database.sql.executemany(
            "INSERT INTO posts VALUES (NULL, ?, ?, ?)", [(*lane, encode(one)) for one in posts]
        )

    def posts(self, lane: Lane, most: int) -> dict[int, Post]:
        """Return a lane's oldest posts, by id."""
        query = "SELECT id, post FROM posts WHERE channel_id = ? AND user_id IS ? ORDER BY id LIMIT ?"
        return {post_id: decode(post, Post) for post_id, post in self.database.rows(query, [*lane, most])}

    def drop_post(self, post_id: int) -> None:
        self.database.sql.execute("DELETE FROM posts WHERE id = ?", [post_id])

    def waiting(self) -> dict[Lane, int]:
        """Return how many posts wait in each lane that has any."""
        rows = self.database.rows("SELECT channel_id, user_id, count(*) FROM posts GROUP BY 1, 2")
        return {Lane(channel_id, user_id): count for channel_id, user_id, count in rows}

    def token(self) -> str | None:
        token: str | None = self.database.value("SELECT token FROM bot")
        return token

    def keep_token(self, token: str | None) -> None:
        self.database.sql.execute("DELETE FROM bot")
        if token:
            self.database.sql.execute("INSERT INTO bot VALUES (?)", [token])

    def _where(self, condition: str, *values: object) -> list[Channel]:
        columns = "id, table_id, kind, address, language, read_up_to, called, trouble"
        rows = self.database.rows(f"SELECT {columns} FROM channels WHERE {condition}", values)
        return [Channel(*row) for row in rows]

    def _members(self, condition: str, *values: object) -> list[Member]:
        query = f"SELECT id, channel_id, user_id, seat, called FROM members WHERE {condition} ORDER BY id"
        return [
            Member(member_id, channel_id, user_id, decode(seat, Seat), called)
            for member_id, channel_id, user_id, seat, called in self.database.rows(query, values)
        ]
