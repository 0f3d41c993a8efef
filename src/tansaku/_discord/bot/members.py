"""Those who have a seat: their browser links, and leaving."""

import discord

from tansaku._discord import text
from tansaku._discord.bot.visits import Visit
from tansaku._store.channels import Member
from tansaku._tables.seat_names import seat_name
from tansaku._wording import Forbidden, Refusal, phrase


async def give_links(visit: Visit) -> None:
    lines = []
    for member in visit.own_members:
        lines += text.lines_of(visit.voice(phrase("seating.link", name=seat_name(member.seat))))
        lines.append(f"<{visit.host.url_of(visit.table.id, member.seat)}>")
    await visit.reply(lines)


async def leave(visit: Visit, user: discord.abc.Snowflake | None) -> None:
    """Free the user's own seats, or as the GM another's. The last who leads keeps that seat."""
    members, user_id = visit.channels.members(visit.channel), user.id if user else visit.user_id
    theirs, own = [one for one in members if one.user_id == user_id], visit.own_members[0].seat
    if user_id != visit.user_id and not (
        own.is_gm or (own.leads and not any(one.seat.is_gm for one in theirs))
    ):
        raise Forbidden("discord.leader_only")
    if not any(one.seat.leads for one in members if one not in theirs):
        theirs = [one for one in theirs if not one.seat.leads]
    if not theirs:
        raise Refusal("seating.nothing_to_leave")
    for member in theirs:
        unseat(visit, member)
    await visit.publish()
    await visit.say(phrase("seating.done"))


def unseat(visit: Visit, member: Member) -> None:
    """Take a seat back, with the orders that its user left and the browser link that they may have."""
    with visit.channels.database.transaction():
        visit.channels.unseat(member)
    visit.announce(member.user_id, phrase("seating.left", name=seat_name(member.seat)))
    visit.host.links.revoke(visit.table.id, member.seat)
    if member.seat.character:
        client = visit.client(member.seat)
        orders = client.orders()
        for command, given in (("plan", orders.plans), ("standing", orders.standing)):
            if given:
                client.submit(f"{command} off")
