"""Runs `tansaku tables announce`, which has the server post a table to a Discord webhook."""

import click

from tansaku._cli.options import help_for, opened_saves, say
from tansaku._wording import Refusal, Unreadable, half_width, phrase


@click.command(help=help_for("announce"))
@click.argument("name")
@click.argument("url", required=False)
@click.option("--mention", "mentions", multiple=True, metavar="CHARACTER=USER_ID", help=help_for("mention"))
@click.option("--off", is_flag=True, help=help_for("announce_off"))
@click.argument("extra", nargs=-1, metavar="")
def announce(
    name: str, url: str | None, mentions: tuple[str, ...], off: bool, extra: tuple[str, ...]
) -> None:
    from tansaku._discord import webhooks
    from tansaku._discord.outcomes import trouble_with
    from tansaku._store.channels import Channels, Lane
    from tansaku._tables.opening import saved_table
    from tansaku._tables.seat_names import seat_name

    with opened_saves() as saves:
        if extra or ("://" in name and not saves.find(name)):  # the usual messages would repeat the address
            raise Unreadable("announce.order")
        if off and (url or mentions):
            raise Refusal("announce.off_alone")
        pairs = [half_width(mention).rpartition("=") for mention in mentions]
        if not all(seat for seat, _, _ in pairs):
            raise Unreadable("announce.no_mention")
        table, channels = saved_table(saves, saves.require(name).id), Channels(saves.database)
        with saves.database.transaction():
            channel = webhooks.announce(
                channels, table, url, {seat: user for seat, _, user in pairs}, say.language
            )
            if off:
                channels.remove(channel)
        said = [phrase("announce.off" if off else "announce.on", name=table.name)]
        if members := channels.members(channel):
            said.append(phrase("announce.mentioned", names=[seat_name(member.seat) for member in members]))
        if count := channels.waiting().get(Lane(channel.id)):
            said.append(phrase("announce.waiting", count=count))
        if channel.trouble and not off:
            said.append(trouble_with(channel.kind, channel.trouble))
        print(*map(say, said), sep="\n")
