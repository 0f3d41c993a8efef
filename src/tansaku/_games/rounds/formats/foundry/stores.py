"""Keeps the limited uses of an actor's items as resources, and finds the one that an activity spends."""

from collections.abc import Iterator
from typing import NamedTuple

from tansaku._formats.files.json_nodes import JsonNode
from tansaku._formats.text import MAX_NAME_LENGTH
from tansaku._games.rounds.abilities.aiming import Trigger
from tansaku._games.rounds.abilities.features import Feature, Recovery
from tansaku._games.rounds.abilities.formulas import Formula
from tansaku._games.rounds.abilities.powers import Power, Restore
from tansaku._games.rounds.content.srd.features import feature_named, features
from tansaku._games.rounds.formats.foundry.activities import Activity, Spending
from tansaku._games.rounds.formats.foundry.actors import Actor
from tansaku._games.rounds.formats.foundry.items import identifier, name_of
from tansaku._games.rounds.formats.foundry.listed import listed_feature, worded
from tansaku._games.rounds.rules.possessions import Resource, Trait
from tansaku._wording import Name, phrase

MOST_USES = 999

_PERIODS: dict[str, Recovery] = {"sr": "short"}
_PERIODS |= dict.fromkeys(("lr", "day", "dawn", "dusk"), "long")
_PERIODS |= dict.fromkeys(("turn", "turnStart", "turnEnd", "round"), "turn")
_SOONEST: tuple[Recovery, ...] = ("turn", "short", "long")
_OWN_RESOURCES = ("primary", "secondary", "tertiary")


class Cost(NamedTuple):
    resource: str | None = None
    amount: int = 1
    is_whole: bool = True  # it spends nothing that is not kept here


class Stores:
    """Holds an actor's resources by key."""

    def __init__(self, actor: Actor) -> None:
        self.actor = actor
        self.resources: dict[str, Resource] = {}
        self._keys: dict[str, str | None] = {}  # by the path of the uses
        self._partly_back: dict[str, int] = {}  # what a short rest gives back, of those that it does not fill
        self._items = {name: item for item in reversed(actor.items) for name in _references(item)}
        for slot in _OWN_RESOURCES:
            self._add_own(actor.node[f"system.resources.{slot}"])

    def key_of(self, item: JsonNode, name: Name | None = None) -> str | None:
        """Return the key of an item's own uses, which are then kept, or None if it has none."""
        uses = item["system.uses"]
        if uses.path not in self._keys:
            key, name = self._title(item, name)
            self._keys[uses.path] = self._keep(key, name, self._resource(item, uses, key, name))
        return self._keys[uses.path]

    def is_counted(self, item: JsonNode) -> bool:
        return bool(self._keys.get(item["system.uses"].path))

    def cost_of(self, item: JsonNode, activity: Activity, name: Name | None = None) -> Cost:
        spent = [one for one in activity.spends if one.kind != "spellSlots" and one.amount[:1] != "-"]
        for one in spent:
            if key := self._key_spent(item, activity, one, name):
                amount = self.actor.fixed(one.amount, {"scaling": 1, "scaling.increase": 0}, 1)
                return Cost(key, min(max(amount, 1), MOST_USES), len(spent) == 1)
        # Foundry counts an item's uses even where no activity is set to spend them.
        if not spent and item["type"].text == "feat" and len(list(item["system.activities"])) == 1:
            return Cost(self.key_of(item, name))
        return Cost(is_whole=not any(one.target for one in spent))

    def regains(self) -> Iterator[Trait]:
        """Yield a feature for each resource of which a short rest gives back only a part."""
        for key, amount in self._partly_back.items():
            name, own = self.resources[key].name or key, f"{key}-regained"
            power = Power(
                id=own,
                name=name,
                action="free",
                automatic=True,
                self_only=True,
                triggers=(Trigger(on="short_rest"),),
                effects=(Restore(amount=Formula.of(amount), resource=key),),
            )
            yield Trait(id=own, own=Feature(name=worded("regained", name=name), powers=(power,)))

    def _key_spent(
        self, item: JsonNode, activity: Activity, spent: Spending, name: Name | None
    ) -> str | None:
        if spent.kind == "activityUses":
            uses, own = activity.node["uses"], activity.name[:MAX_NAME_LENGTH] or name_of(item)
            if uses.path not in self._keys:
                own = self._unused(own)
                self._keys[uses.path] = self._keep(own, own, self._resource(item, uses, own, own))
            return self._keys[uses.path]
        if spent.kind == "attribute":
            return self._keys.get(f"system.{spent.target.removesuffix('.value')}")
        if spent.kind != "itemUses":
            return None
        if not spent.target:
            return self.key_of(item, name)
        other = self._items.get(spent.target) or self._items.get(spent.target.rpartition(".")[2])
        return self.key_of(other) if other else None

    def _title(self, item: JsonNode, name: Name | None) -> tuple[str, Name]:
        """Return a key and a name. Those of a feature that the SRD has are the ones that our powers spend."""
        if item["type"].text == "feat":
            listed = listed_feature(item)
            key = listed.revision.spends or _spent_by(listed.feature)
            return (key or self._unused(name_of(item))), listed.name
        is_stack = item["type"].text == "consumable"
        return (name_of(item) if is_stack else self._unused(name_of(item))), name or name_of(item)

    def _unused(self, key: str) -> str:
        return f"{key} #{len(self.resources) + 1}" if key in self.resources else key

    def _resource(self, item: JsonNode, uses: JsonNode, key: str, name: Name) -> Resource | None:
        actor, is_stack = self.actor, item["type"].text == "consumable"
        most = min(actor.fixed(uses["max"].text), MOST_USES) or is_stack
        recharge = item["system.recharge"]  # version 3's
        if recharge["value"]:
            return Resource(
                left=int(bool(recharge["charged"])),
                most=1,
                back_on="short",
                recharge=_face(recharge["value"]),
            )
        if most <= 0:
            return None
        left = most - (uses["spent"].whole or 0) if uses["value"].whole is None else uses["value"].whole or 0
        resource = Resource(left=min(max(left, 0), most), most=int(most), back_on="never")
        periods = [_PERIODS.get(uses["per"].text)]
        for one in uses["recovery"] if isinstance(uses["recovery"].value, list) else ():
            period, is_partial = one["period"].text, one["type"].text == "formula"
            if period == "recharge":
                resource.recharge = _face(one["formula"])
                periods.append("short")
            elif period == "sr" and is_partial:
                self._partly_back[key] = min(max(actor.fixed(one["formula"].text), 1), MOST_USES)
            elif one["type"].text != "loseAll":
                periods.append(_PERIODS.get(period))
                if is_partial:
                    actor.note("assumed", phrase("foundry.all_back", name=name))
        resource.back_on = next((one for one in _SOONEST if one in periods), "never")
        if is_stack and resource.back_on == "never":
            more = min(max(quantity(item) - 1, -1) * resource.most, MOST_USES)
            resource.left, resource.most = max(resource.left + more, 0), max(resource.most + more, 1)
        return resource

    def _keep(self, key: str, name: Name, resource: Resource | None) -> str | None:
        if not resource:
            return None
        resource.name = None if name == key else name
        earlier = self.resources.setdefault(key, resource)
        if earlier is not resource and earlier.back_on == resource.back_on == "never":  # another stack
            earlier.left = min(earlier.left + resource.left, MOST_USES)
            earlier.most = min(earlier.most + resource.most, MOST_USES)
        elif resource.most > earlier.most:
            self.resources[key] = resource
        return key

    def _add_own(self, stored: JsonNode) -> None:
        """Keep one of the three resources that a sheet has beside its items."""
        most, label = min(stored["max"].whole or 0, MOST_USES), stored["label"].text[:MAX_NAME_LENGTH]
        if most > 0 and label:
            listed = features().get(feature_named(label) or "")
            back_on: Recovery = "short" if stored["sr"] else "long" if stored["lr"] else "never"
            resource = Resource(
                left=min(max(stored["value"].whole or 0, 0), most), most=most, back_on=back_on
            )
            name = listed.name if listed else label
            self._keys[stored.path] = self._keep(_spent_by(listed) or label, name, resource)


def quantity(item: JsonNode) -> int:
    count = item["system.quantity"].whole
    return 1 if count is None else max(count, 0)


def _face(written: JsonNode) -> int:
    return int(written.text) if written.text in ("2", "3", "4", "5") else 6


def _spent_by(feature: Feature | None) -> str | None:
    return feature.allowances[0].id if feature and feature.allowances else None


def _references(item: JsonNode) -> Iterator[str]:
    """Yield what another item may call it by: its id, its identifier, or its id in a compendium."""
    own = identifier(item)
    sources = (item["flags.dnd5e.sourceId"].text, item["_stats.compendiumSource"].text)
    names = (
        item["_id"].text,
        own,
        f"{item['type'].text}:{own}",
        *(one.rpartition(".")[2] for one in sources),
    )
    yield from filter(None, names)
