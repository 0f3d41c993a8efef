"""Takes each press of a button, pick from a menu and sent form to what its id names."""

from functools import partial
from typing import Any, cast

import discord

from tansaku._discord.bot import seating
from tansaku._discord.bot.panels import controls, show_estimates
from tansaku._discord.bot.playing import open_form, play, submit_form
from tansaku._discord.bot.visits import Visit
from tansaku._discord.custom_ids import CustomId, short_id
from tansaku._discord.relay import Relay
from tansaku._tables.client import Reply, SeatClient
from tansaku._tables.seat_names import shared_seat
from tansaku._wording import Forbidden, Stale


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
    await visit.run(partial(_act, control, value), at_once=bool(control and control.action == "form"))


async def _act(control: CustomId | None, value: str, visit: Visit) -> None:
    if not control:
        raise Stale("discord.stale")
    match control.action:
        case "join":
            await seating.offer_seats(visit)
        case "seat":
            await seating.ask_for_seat(visit, value)
        case "approve" | "decline":
            await seating.decide(visit, int(control.subject), approves=control.action == "approve")
        case "panel":
            await play(visit, visit.member, None)
        case "recap":
            await play(visit, visit.member, lambda client: client.submit("recap"))
        case "sheet":
            await play(visit, visit.member, lambda client: client.submit(f"sheet {client.seat.character}"))
        case "move":
            await play(
                visit, visit.member, lambda client: client.submit_listed(control.subject, control.stamp)
            )
        case "lead":
            visit.require_leading()
            await play(visit, visit.own_members[0], partial(_lead, visit, control))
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
    if visit.client(shared_seat(visit.table)).stamp() != control.stamp:
        raise Stale("discord.stale")
    return client.submit_listed(control.subject, own_stamp)


async def _answer(visit: Visit, control: CustomId) -> None:
    """Answer from the channel's buttons. Someone who could mean several characters gets their panel."""
    member = visit.member
    prompt = visit.client(member.seat).prompt()
    if prompt and prompt.stamp == control.stamp:
        own = [who for who in prompt.who if any(one.seat.plays(who) for one in visit.own_members)]
        if prompt.each and len(own) > 1 and not (member.seat.character and visit.own_members[0].seat.leads):
            await play(visit, member, None)
            return

    def choose(client: SeatClient) -> Reply:
        if not (asked := client.prompt()) or asked.stamp != control.stamp:
            raise Stale("discord.stale")
        if not (rows := [row for row in asked.asked if row.mine]):
            raise Forbidden("discord.not_asked")
        option = next(
            (one.id for row in rows for one in row.options if short_id(one.id) == control.subject), None
        )
        if option is None:
            raise Forbidden("discord.not_your_option")
        return client.submit(f"choose {option}", control.stamp)

    await play(visit, member, choose)


async def _turn_page(visit: Visit, control: CustomId) -> None:
    member = visit.member
    client = visit.client(member.seat)
    prompt, (group, _, page) = client.prompt(), control.subject.partition(" ")
    if control.stamp != (prompt.stamp if prompt else client.stamp()):
        await play(visit, member, _stale)
        return
    view = controls(client, member, int(group) if group else None, int(page))
    await visit.interaction.edit_original_response(view=view)


def _stale(_client: SeatClient) -> Reply:
    raise Stale("discord.stale")
