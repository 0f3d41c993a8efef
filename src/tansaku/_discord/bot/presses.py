"""Takes each press of a button, pick from a menu and sent form to what its id names."""

from functools import partial
from typing import Any, cast

import discord

from tansaku._discord.bot import seating
from tansaku._discord.bot.panels import controls, require_fresh, show_estimates
from tansaku._discord.bot.playing import open_form, play, submit_form
from tansaku._discord.bot.visits import Manner, Visit
from tansaku._discord.custom_ids import CustomId, short_id
from tansaku._discord.relay import Relay
from tansaku._tables.client import Reply, SeatClient
from tansaku._tables.seat_names import shared_seat
from tansaku._wording import Forbidden, Stale, phrase

_MANNERS: dict[str, Manner] = {"form": "form", "weigh": "thinking"}


async def take(relay: Relay, interaction: discord.Interaction) -> None:
    data = cast(dict[str, Any], interaction.data)
    control = CustomId.parse(data["custom_id"])
    value = next(iter(data.get("values", ())), "")
    if control and control.action == "menu":  # each entry says what it is
        action, _, subject = value.partition(" ")
        control = CustomId.parse(f"{action}:{control.member_id}:{control.stamp}:{subject}")
    elif control and control.action == "line":
        value = data["components"][0]["component"]["value"]
    visit = Visit(relay, interaction, control.member_id if control else 0)
    await visit.run(partial(_act, control, value), _MANNERS.get(control.action if control else "", "quiet"))


async def _act(control: CustomId | None, value: str, visit: Visit) -> None:
    if not control:
        raise Stale("discord.stale")
    match control.action:
        case "join":
            await seating.offer_seats(visit)
        case "seat":
            await seating.ask_for_seat(visit, value)
        case "approve" | "decline":
            await seating.decide(visit, control)
        case "panel":
            await play(visit, [visit.member], None)
        case "recap":
            await play(visit, [visit.member], lambda client: client.submit("recap"))
        case "sheet":
            await play(visit, [visit.member], lambda client: client.submit(f"sheet {client.seat.character}"))
        case "move":
            await play(
                visit, [visit.member], lambda client: client.submit_listed(control.subject, control.stamp)
            )
        case "lead":
            visit.require_leading()
            await play(visit, visit.own_members[:1], partial(_lead, visit, control))
        case "answer":
            await _answer(visit, control)
        case "weigh":
            await show_estimates(visit, visit.member)
        case "menu":
            await _turn_page(visit, control)
        case "form":
            await open_form(visit, control.stamp, control.subject)
        case "line":
            await submit_form(visit, control, value)


def _lead(visit: Visit, control: CustomId, client: SeatClient) -> Reply:
    """Take a step from the channel's buttons, whose stamp is that of what every player knows."""
    own_stamp = client.stamp()
    require_fresh(visit.client(shared_seat(visit.table)), control)
    return client.submit_listed(control.subject, own_stamp)


async def _answer(visit: Visit, control: CustomId) -> None:
    """Answer from the channel's buttons, for the user's own character, or as the one who leads for the party.

    Someone who could mean several, or another's, gets their panel: a second press must spend nothing.
    """
    member, prompt = visit.member, visit.client(shared_seat(visit.table)).prompt()
    if prompt and prompt.stamp == control.stamp:
        own = [one for one in visit.own_members if one.seat.character in prompt.who]
        leader = visit.own_members[0]
        may_lead = not prompt.each and (len(prompt.who) != 1 or visit.is_awaited(leader))
        if (prompt.each and len(own) > 1) or (not own and leader.seat.leads and not may_lead):
            await visit.say(phrase("discord.whose_answer"))
            await play(visit, own or [leader], None)
            return
        member = own[0] if own else leader

    def choose(client: SeatClient) -> Reply:
        require_fresh(client, control)
        asked = client.prompt()
        if not (rows := [row for row in asked.asked if row.mine] if asked else []):
            raise Forbidden("discord.not_asked")
        options = {short_id(one.id): one.id for row in rows for one in row.options}
        if control.subject not in options:
            raise Forbidden("discord.not_your_option")
        return client.submit(f"choose {options[control.subject]}", control.stamp)

    await play(visit, [member], choose)


async def _turn_page(visit: Visit, control: CustomId) -> None:
    """Show a group of moves, or another page of them."""
    group, _, page = control.subject.partition(" ")
    try:
        require_fresh(visit.client(visit.member.seat), control)
    except Stale as refusal:
        await visit.reply(visit.refused(refusal))
        await play(visit, [visit.member], None)
    else:
        view = controls(visit, visit.member, int(group) if group else None, int(page))
        await visit.interaction.edit_original_response(view=view)
