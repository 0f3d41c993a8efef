"""Buttons, menus and forms, within Discord's limits. discord.py keeps none of them: their ids say all."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

import discord
from discord import ui

from tansaku._discord.custom_ids import CustomId
from tansaku._discord.text import shortened
from tansaku._store.channels import Button
from tansaku._tables.table import LONGEST_LINE

BUTTONS_A_ROW, ENTRIES_A_MENU, LONGEST_ENTRY = 5, 25, 100
_LONGEST_LABEL, _LONGEST_TITLE = 80, 45

T = TypeVar("T")


class Entry(NamedTuple):
    label: str
    value: str
    description: str = ""


class Menu(NamedTuple):
    custom_id: CustomId
    placeholder: str
    entries: Sequence[Entry]


def buttons_view(buttons: Sequence[Button]) -> ui.View:
    return view_of(*in_groups(buttons, BUTTONS_A_ROW))


def in_groups(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[at : at + size] for at in range(0, len(items), size)]


def view_of(*rows: Sequence[Button] | Menu) -> ui.View:
    view = ui.View(timeout=None)
    for number, row in enumerate(rows):
        if isinstance(row, Menu):
            view.add_item(_select(row, number))
            continue
        for button in row:
            style = discord.ButtonStyle.primary if button.is_primary else discord.ButtonStyle.secondary
            label = shortened(button.label, _LONGEST_LABEL)
            view.add_item(ui.Button(label=label, custom_id=button.custom_id, style=style, row=number))
    view.stop()
    return view


def _select(menu: Menu, row: int) -> ui.Select[Any]:
    options = [
        discord.SelectOption(
            label=shortened(label, LONGEST_ENTRY),
            value=value,
            description=shortened(about, LONGEST_ENTRY) or None,
        )
        for label, value, about in menu.entries
    ]
    placeholder = shortened(menu.placeholder, LONGEST_ENTRY)
    return ui.Select(custom_id=str(menu.custom_id), placeholder=placeholder, options=options, row=row)


class Field(NamedTuple):
    """Describes the one text box of a form."""

    label: str
    hint: str = ""
    example: str = ""
    text: str = ""
    is_long: bool = False  # it takes several lines, or none


def form_of(custom_id: CustomId, title: str, field: Field) -> ui.Modal:
    form = ui.Modal(title=shortened(title, _LONGEST_TITLE), custom_id=str(custom_id))
    box: ui.TextInput[Any] = ui.TextInput(
        custom_id="text",
        style=discord.TextStyle.paragraph if field.is_long else discord.TextStyle.short,
        placeholder=shortened(field.example, LONGEST_ENTRY) or None,
        default=field.text[:LONGEST_LINE] or None,
        required=not field.is_long,
        max_length=LONGEST_LINE,
    )
    hint = shortened(field.hint, LONGEST_ENTRY) or None
    form.add_item(ui.Label(text=shortened(field.label, _LONGEST_TITLE), description=hint, component=box))
    form.stop()
    return form
