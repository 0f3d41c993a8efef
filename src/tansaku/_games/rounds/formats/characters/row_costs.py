"""Settles what each row of a sheet spends: uses of its own, a resource that rows share, or a spell slot."""

from collections.abc import Sequence

from tansaku._games.rounds.formats.characters.build_notations import slots_named
from tansaku._games.rounds.formats.characters.character_sheet import CreatureSheet, PowerSheet, Uses
from tansaku._games.rounds.formats.characters.columns import POWER
from tansaku._games.rounds.formats.characters.flat_powers import stand_in_name
from tansaku._games.rounds.rules.possessions import Resource, Slots
from tansaku._wording import Unreadable, fold, phrase, spellings


def settle_costs(sheet: CreatureSheet, own: Sequence[PowerSheet], listed: Sequence[PowerSheet]) -> None:
    """Give each row the key of its resource, which joins the sheet's. Any of its rows may give its uses.

    `listed` are the rows of the SRD's spells, which can do without.
    """
    keys = {
        fold(name): key for key, one in sheet.resources.items() for name in (*spellings(one.name or key), key)
    }
    limits: dict[str, Uses] = {}
    counted = {fold(row.resource or "") for row in (*own, *listed) if row.uses}
    for number, row in enumerate((*own, *listed), 1):
        origin, is_own = row.origin, number <= len(own)
        if is_own:
            origin.check(POWER.resource, row.resource)
            origin.check(POWER.uses, row.uses)
        if _spends_a_slot(sheet, row, is_counted=fold(row.resource or "") in counted):
            continue
        if uses := row.uses:
            rest = origin.default(POWER.uses, uses.back_on, "long", phrase("rounds_formula.uses"))
            row.uses = uses = Uses(uses.most, rest)
        if row.resource or uses:
            name = row.resource or (row.exact and row.exact.resource) or row.name or stand_in_name(number).ja
            row.resource = name = keys.setdefault(fold(name), name)
            if uses and limits.setdefault(name, uses) != uses and is_own:
                cell, value = origin.at(POWER.uses), origin.quoted(POWER.uses, uses)
                raise Unreadable("rounds_sheet.uses_differ", cell=cell, value=value, resource=name)
    sheet.resources = sheet.resources | {
        key: _resource(uses, sheet.resources.get(key)) for key, uses in limits.items()
    }
    for row in own:
        if row.resource and row.resource not in sheet.resources:
            raise Unreadable("rounds_sheet.no_uses", cell=row.origin.at(POWER.resource), value=row.resource)
    for row in listed:
        row.resource = row.resource if row.resource in sheet.resources else None


def _resource(uses: Uses, known: Resource | None) -> Resource:
    spent = known.most - known.left if known else 0
    name, recharge = (known.name, known.recharge) if known else (None, None)
    left = max(uses.most - spent, 0)
    return Resource(left=left, most=uses.most, back_on=uses.back_on or "long", recharge=recharge, name=name)


def _spends_a_slot(sheet: CreatureSheet, row: PowerSheet, *, is_counted: bool) -> bool:
    """Have a row spend the sheet's slots, if its resource names some. Its uses say how many there are."""
    named = slots_named(row.resource) if row.resource and sheet.slots else None
    if not (named and sheet.slots) or (is_counted and (row.resource or "").isdigit()):
        return False
    level = named[0]
    if row.uses:
        others = [slots for slots in sheet.slots if slots.level != level]
        pact = row.uses.back_on == "short" or any(one.pact for one in sheet.slots if one.level == level)
        own = Slots(level=level, left=row.uses.most, most=row.uses.most, pact=pact)
        sheet.slots = sorted([*others, own], key=lambda slots: slots.level)
    row.level, row.resource, row.uses = level, None, None
    return True
