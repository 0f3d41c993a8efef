"""A seat's own panel: how things stand, its map, and its legal moves as buttons and menus."""

import asyncio
from collections import Counter
from io import BytesIO

import discord

from tansaku._discord import text
from tansaku._discord.bot.components import BUTTONS_A_ROW, ENTRIES_A_MENU, Entry, Menu, in_groups, view_of
from tansaku._discord.bot.visits import Visit
from tansaku._discord.custom_ids import Action, CustomId
from tansaku._store.channels import Button, Member
from tansaku._tables.channel_views import Offer
from tansaku._tables.client import SeatClient
from tansaku._tables.order_moves import written
from tansaku._tables.seat_names import seat_name
from tansaku._wording import Phrase, Stale, phrase

_MOST_BUTTONS, _MOST_MENUS = 2 * BUTTONS_A_ROW, 2  # with the row of tools, that makes Discord's five rows
_POLL_SECONDS = 0.3
_SHORT = 24  # characters of a label that still make a good button


async def show_panel(visit: Visit, member: Member) -> None:
    client = visit.client(member.seat)
    voice, prompt = client.voice, client.prompt()
    title = phrase("discord.panel", seat=seat_name(member.seat))
    lines = [*text.lines_of(voice(title), "heading"), *text.block_lines(client.panel())]
    if prompt:
        lines += text.prompt_lines(prompt, voice, member.seat.character)
    for name, planned in client.orders().plans.items():
        lines += text.lines_of(voice(phrase("plan.is", name=name, lines=written(planned))), "quiet")
    view, draw = controls(visit, member), client.map_image()
    image, key = await asyncio.to_thread(draw) or (None, "")
    await visit.reply(
        [*lines, *text.lines_of(key, "quiet")],
        view,
        discord.File(BytesIO(image), "map.png") if image else None,
    )


async def show_estimates(visit: Visit, member: Member) -> None:
    """Say what a prompt's options are likely to cost and risk, once the simulation has run."""
    client = visit.client(member.seat)
    prompt, weighed = client.prompt(), client.estimates(visit.host.estimating)
    while not all(one.estimate for one in weighed) and prompt and prompt.reads_like(client.prompt()):
        await asyncio.sleep(_POLL_SECONDS)
        weighed = client.estimates(visit.host.estimating)
    labels, lines = {option.id: option.label for option in prompt.options} if prompt else {}, []
    for one in weighed:
        if one.estimate and one.option in labels:
            lines += text.lines_of(labels[one.option], "heading")
            lines += text.lines_of(f"{one.estimate.cost}\n{one.estimate.risk}")
            lines += text.lines_of(one.estimate.basis, "quiet")
    if not lines:
        raise Stale("discord.stale")
    await visit.reply(lines)


def require_fresh(client: SeatClient, control: CustomId) -> None:
    if control.stamp != _stamp(client):
        raise Stale("discord.stale")


def _stamp(client: SeatClient) -> str:
    """Return what a panel's controls are based on. A prompt's stamp lasts while others answer it."""
    prompt = client.prompt()
    return prompt.stamp if prompt else client.stamp()


def controls(visit: Visit, member: Member, group: int | None = None, page: int = 0) -> discord.ui.View:
    """Lay out a seat's moves. Those that differ only in their target are a `group`, with its own menu."""
    client = visit.client(member.seat)
    voice, prompt, stamp = client.voice, client.prompt(), _stamp(client)
    offers = list(dict.fromkeys(client.offers()))  # Discord refuses a message that has one id twice

    def control(action: Action, subject: str = "") -> CustomId:
        return CustomId(action, member.id, stamp, subject)

    on_buttons = [one for at, one in enumerate(offers) if at == 0 or len(one.words) <= (2 if prompt else 1)]
    on_buttons = on_buttons[:_MOST_BUTTONS]
    labels = Counter(offer.label for offer in offers)

    def button(offer: Offer) -> Button:
        """Name a move by its words, since a phone fits only one long label in a row."""
        is_first = offer is offers[0]
        takes_label = labels[offer.label] == 1 and (prompt or (is_first and len(offer.label) <= _SHORT))
        label = offer.label if takes_label else " ".join(offer.words)
        return Button(label, str(control("move", offer.id)), is_first and not (prompt and not prompt.default))

    groups = _groups([one for one in offers if one not in on_buttons])
    if group is not None and group < len(groups):
        entries = [Entry(voice(phrase("discord_menu.back")), "menu  0"), *map(_entry, groups[group])]
        placeholder = " ".join(groups[group][0].words[:-1])
    else:
        entries = [*_forms(client), *(_group_entry(at, one) for at, one in enumerate(groups))]
        group, placeholder = None, voice(phrase("discord_menu.moves"))
    room = _MOST_MENUS * ENTRIES_A_MENU
    if len(entries) > room:
        pages = in_groups(entries, room - 1)
        following = (page + 1) % len(pages)
        more = voice(phrase("discord_menu.more", page=following + 1, pages=len(pages)))
        entries = [
            *pages[page % len(pages)],
            Entry(more, f"menu {'' if group is None else group} {following}"),
        ]
    menus = [
        Menu(control("menu", str(at)), voice(phrase("discord_menu.rest")) if at else placeholder, part)
        for at, part in enumerate(in_groups(entries, ENTRIES_A_MENU))
    ]
    return view_of(
        *in_groups(list(map(button, on_buttons)), BUTTONS_A_ROW),
        *menus,
        _tools(client, member, stamp, visit.own_members),
    )


def _groups(offers: list[Offer]) -> list[list[Offer]]:
    groups: dict[tuple[tuple[str, ...], str], list[Offer]] = {}
    for offer in offers:
        groups.setdefault(
            (offer.words[:-1] if len(offer.words) > 2 else offer.words, offer.label), []
        ).append(offer)
    return list(groups.values())


def _entry(offer: Offer) -> Entry:
    return Entry(" ".join(offer.words), f"move {offer.id}", offer.label)


def _group_entry(number: int, group: list[Offer]) -> Entry:
    first = group[0]
    return (
        _entry(first)
        if len(group) == 1
        else Entry(f"{' '.join(first.words[:-1])} ▸", f"menu {number} 0", first.label)
    )


def _forms(client: SeatClient) -> list[Entry]:
    """List the commands whose words are typed in a form."""
    names, is_japanese = client.typed_commands(), client.voice.language == "ja"
    commands = {one.name: one for one in client.commands()} if names else {}
    return [
        Entry(f"{one.alias if is_japanese else one.name} …", f"form {one.name}", one.help)
        for name in names
        if (one := commands.get(name))
    ]


def _tools(client: SeatClient, member: Member, stamp: str, own: list[Member]) -> list[Button]:
    prompt, commands = client.prompt(), {command.name for command in client.commands()}
    tools = {"type": CustomId("form", member.id, stamp)}
    if prompt and any(row.mine for row in prompt.asked):
        tools = {"faces" if prompt.dice else "answer": CustomId("form", member.id, stamp, "choose")}
    if member.seat.character:
        tools["plan"] = CustomId("form", member.id, "", "plan")
        tools |= {"sheet": CustomId("sheet", member.id)} if "sheet" in commands else {}
    other = own[([one.id for one in own].index(member.id) + 1) % len(own)]
    tools |= (
        {"recap": CustomId("recap", member.id)} if len(own) == 1 else {"switch": CustomId("panel", other.id)}
    )
    tools["refresh"] = CustomId("panel", member.id)
    return [
        Button(client.voice(Phrase(f"discord_button.{name}", {"seat": seat_name(other.seat)})), str(control))
        for name, control in tools.items()
    ]
