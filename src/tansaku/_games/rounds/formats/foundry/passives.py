"""Keeps what a Foundry actor's lasting effects do beside its figures, such as advantage on a save."""

from collections import defaultdict
from collections.abc import Iterator

from tansaku._games.rounds.abilities.features import Feature
from tansaku._games.rounds.abilities.modifiers import Modifier
from tansaku._games.rounds.formats.foundry.actors import Actor
from tansaku._games.rounds.formats.foundry.effects import Change
from tansaku._games.rounds.formats.foundry.features import own_id
from tansaku._games.rounds.formats.foundry.items import name_of
from tansaku._games.rounds.formats.foundry.listed import listed_feature, worded
from tansaku._games.rounds.formats.foundry.statuses import (
    STORED_KEYS,
    is_idle,
    merged,
    modifiers_of,
    subject_of,
)
from tansaku._games.rounds.rules.possessions import Trait

_SPELL_DAMAGE = ("system.bonuses.msak.damage", "system.bonuses.rsak.damage")


def passive_traits(actor: Actor, handled: set[str], had: list[Trait]) -> Iterator[Trait]:
    """Yield a feature for each item whose changes no figure has read, unless one of ours stands for it."""
    items = {item.path: item for item in actor.items}
    owned = {(one.on, one.how, one.by, one.when) for trait in had for one in trait.feature.modifiers}
    found: dict[str, list[Modifier]] = defaultdict(list)
    for change in (*actor.changes, *_stored(actor)):
        # A bonus to attacks is in the figures of each, but one to a spell's damage is in no list's dice.
        is_counted = change.key in actor.keys_read or subject_of(change) in ("attack", "damage")
        if (is_counted and change.key not in _SPELL_DAMAGE) or change.source in handled or is_idle(change):
            continue
        said = modifiers_of(actor, change)
        found[change.source] += [one for one in said if (one.on, one.how, one.by, one.when) not in owned]
        if not said and (item := items.get(change.source)):
            is_feature = item["type"].text == "feat"
            actor.note(*(("features", listed_feature(item).name) if is_feature else ("items", name_of(item))))
        elif not said:
            actor.note("changes", change.key[:60])
    for source, modifiers in found.items():
        if modifiers:
            item = items.get(source)
            name = (
                worded("special_traits")
                if not item
                else listed_feature(item).name
                if item["type"].text == "feat"
                else name_of(item)
            )
            yield Trait(
                id=own_id(item) if item else "own:", own=Feature(name=name, modifiers=merged(modifiers))
            )


def _stored(actor: Actor) -> Iterator[Change]:
    """Yield the actor's own special traits as if effects had set them."""
    changed = {change.key for change in actor.changes}
    for key in STORED_KEYS:
        if (stored := actor.node[key]) and key not in changed:
            yield Change(key, "override", "true" if stored.value is True else stored.text)
    for key in _SPELL_DAMAGE:
        if actor.node[key].text not in ("", "0"):
            yield Change(key, "add", actor.node[key].text)
