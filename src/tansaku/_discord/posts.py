"""Turns what has happened at a table into posts: a step to a message, and a call for whoever is next.

A webhook has the party's lines. A bot's channel has only what every player knows, and each member gets the
rest of what their seat knows by themselves.
"""

import secrets
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from tansaku._discord import calls, text
from tansaku._discord.custom_ids import CustomId, short_id
from tansaku._engine.display import with_chance
from tansaku._engine.seats import ONLOOKER, Seat
from tansaku._store.channels import Button, Channel, Channels, Lane, Member, Post
from tansaku._tables.channel_views import Step
from tansaku._tables.client import SeatClient
from tansaku._tables.seat_names import shared_seat
from tansaku._tables.table import Table
from tansaku._tables.waits import Wait
from tansaku._wording import phrase

_MOST_ANSWERS, _MOST_WAYS_ON = 10, 4


def posts_of(
    lines: Sequence[str], mentions: Sequence[int] = (), buttons: Sequence[Button] = ()
) -> list[Post]:
    """Return lines as messages, with the buttons under the last."""
    posts = [
        Post(page, [user for user in mentions if text.mention(user) in page], nonce=secrets.token_hex(10))
        for page in text.pages(lines)
    ]
    if posts:
        posts[-1].buttons = list(buttons)
    return posts


def collect(channels: Channels, table: Table, channel: Channel, present: int | None = None) -> None:
    """Queue the posts for all that is new. `present` is a user who has just played, and needs no call.

    The caller holds a transaction, in which it has read the channel.
    """
    is_bots, members = channel.kind == "bot", channels.members(channel)
    client = SeatClient(table, shared_seat(table) if is_bots else ONLOOKER, channel.language)
    steps, wait, last = client.steps(channel.read_up_to), client.wait(), client.last_event_id()
    if (last, wait.key) != (channel.read_up_to, channel.called):
        channels.change(channel, read_up_to=last, called=wait.key)
    is_new = wait.key != channel.called or any(step.is_call for step in steps)
    called = calls.awaited(wait, members, stand_in=is_bots)
    closing, buttons = calls.call_lines(wait, client.prompt(), called, client.voice) if is_new else [], []
    if is_bots and (is_new or not all(step.is_chat for step in steps)):
        status = _status(client) if is_new or not wait.who else []
        closing, buttons = [*status, *closing], _buttons(table, client, wait)
    mentions = list(dict.fromkeys(one.user_id for one in called if one.user_id != present))
    channels.add_posts(Lane(channel.id), _as_posts(steps, closing, mentions, buttons))
    if is_bots:
        told: dict[int, list[Seat]] = {member.user_id: [client.seat] for member in members}
        for member in members:
            _collect_own(channels, table, channel, member, told[member.user_id], wait)
            told[member.user_id].append(member.seat)


def _collect_own(
    channels: Channels, table: Table, channel: Channel, member: Member, told: list[Seat], public: Wait
) -> None:
    """Queue what one member's seat knows beyond the seats that its user has been `told` as."""
    client = SeatClient(table, member.seat, channel.language)
    steps, wait, voice = client.steps(channel.read_up_to, told), client.wait(), client.voice
    lines, buttons = text.entry_lines(entry for step in steps for entry in step.entries), []
    if wait.key != member.called:
        channels.mark_called(member, wait.key)
    is_new = wait.key != public.key and (wait.key != member.called or any(step.is_call for step in steps))
    if is_new and member.id in [one.id for one in calls.awaited(wait, channels.members(channel))]:
        prompt = client.prompt()
        lines += text.prompt_lines(prompt, voice, member.seat.character) if prompt else []
        lines += calls.deadline_lines(wait, voice)
        buttons = [Button(voice(phrase("discord_button.panel")), str(CustomId("panel", member.id)), True)]
    if lines:
        heading = f"-# <#{channel.address}> {text.escaped(voice(phrase('discord.for_you')))}"
        channels.add_posts(Lane(channel.id, member.user_id), posts_of([heading, *lines], buttons=buttons))


def _as_posts(
    steps: list[Step], closing: list[str], mentions: list[int], buttons: list[Button]
) -> list[Post]:
    *earlier, last = [text.entry_lines(step.entries) for step in steps] or [[]]
    return [
        *(post for lines in earlier for post in posts_of(lines)),
        *posts_of(last + closing, mentions, buttons),
    ]


def _status(client: SeatClient) -> list[str]:
    """Return how things stand. Prompts come in runs, and get only the odds."""
    if not client.prompt():
        return text.block_lines(client.panel(), "quiet")
    odds = [with_chance(one.label, one.chance) for one in client.odds()]
    return text.lines_of(client.voice(odds), "quiet")


def _buttons(table: Table, client: SeatClient, wait: Wait) -> list[Button]:
    """Return what everyone may know of the choices at hand, and the way to each one's own."""
    voice, buttons = client.voice, []
    if prompt := client.prompt():
        # Where several are asked, each has their own chances, and a name would fit only one.
        is_personal = len([row for row in prompt.asked if not row.stand_in]) > 1
        for option in [one for one in prompt.options if not one.blocked][:_MOST_ANSWERS]:
            label = option.label if is_personal else text.option_label(option, voice)
            answer = CustomId("answer", 0, prompt.stamp, short_id(option.id))
            buttons.append(Button(label, str(answer), option.id == prompt.default))
        if client.has_estimates():
            buttons.append(Button(voice(phrase("discord_button.weigh")), str(CustomId("weigh"))))
    elif not wait.who:
        ways = SeatClient(table, replace(client.seat, leads=True), voice.language).moves("leader")
        labels, stamp = Counter(move.label for move in ways), client.stamp()
        for move in [one for one in ways if labels[one.label] == 1][:_MOST_WAYS_ON]:
            buttons.append(Button(move.label, str(CustomId("lead", 0, stamp, move.id)), not buttons))
    return [
        *buttons,
        Button(voice(phrase("discord_button.panel")), str(CustomId("panel")), not buttons),
        Button(voice(phrase("discord_button.recap")), str(CustomId("recap"))),
    ]
