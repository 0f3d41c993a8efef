"""Reads a Foundry actor's features: as ours where the SRD has them, and else from their activities."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tansaku._formats.files.json_nodes import JsonNode
from tansaku._formats.text import MAX_NAME_LENGTH
from tansaku._games.rounds.abilities.features import Feature
from tansaku._games.rounds.abilities.formulas import Formula
from tansaku._games.rounds.abilities.modifiers import Modifier
from tansaku._games.rounds.abilities.powers import Damage, Power, Save
from tansaku._games.rounds.characters.builds import Build
from tansaku._games.rounds.characters.features import resources_of, traits
from tansaku._games.rounds.content.srd.features import feature_named, features, gains, is_run
from tansaku._games.rounds.formats.foundry.activities import Activity, DamagePart, activities_of
from tansaku._games.rounds.formats.foundry.actors import Actor
from tansaku._games.rounds.formats.foundry.effects import Change
from tansaku._games.rounds.formats.foundry.formulas import UnreadFormula
from tansaku._games.rounds.formats.foundry.items import is_revised, name_of
from tansaku._games.rounds.formats.foundry.listed import (
    ListedFeature,
    Revision,
    listed_feature,
    revisions,
    worded,
)
from tansaku._games.rounds.formats.foundry.overlay import (
    parts_of,
    rewritten,
    with_figures,
    with_timing,
    without_stale_text,
)
from tansaku._games.rounds.formats.foundry.powers import ACTIONS, PowerReader, damage_of
from tansaku._games.rounds.formats.foundry.rolls import Rolls
from tansaku._games.rounds.formats.foundry.statuses import subject_of
from tansaku._games.rounds.formats.foundry.stores import Stores
from tansaku._games.rounds.rules.possessions import SNEAK_ATTACK, Trait
from tansaku._games.rounds.rules.repertoire import values_of
from tansaku._wording import Name, phrase

# Every edition has these alike, and an actor needs no item for them.
_BY_CLASS_ALONE = (SNEAK_ATTACK, "cunning-action")
_PLAIN_FIGURES = ("attack", "damage", "ac", "speed", "max_hp")
_ADDED_NUMBER = re.compile(r"d\d+.*\+ *\d+ *(\+|$)")
_WEAPON_BONUSES = [f"system.bonuses.{kind}wak.{roll}" for kind in "mr" for roll in ("attack", "damage")]


def is_run_anyway(item: JsonNode, change: Change) -> bool:
    """Tell whether our feature does what one of its item's effects does, which would then count twice."""
    subject = subject_of(change)
    if not subject or item["type"].text != "feat" or not (feature := listed_feature(item).feature):
        return False
    at_the_table = (feature.modifiers, feature.powers)
    adds_damage = subject == "damage" and any(parts_of(feature.powers, Damage))
    return adds_damage or any(one.on == subject for one in parts_of(at_the_table, Modifier))


def is_usable(actor: Actor, activity: Activity) -> bool:
    """Tell whether an activity is worth a power: it does something, and its owner has the level for it."""
    shown = activity.node["visibility"]
    level = actor.levels.get(shown["identifier"].text, actor.level)
    is_due = (shown["level.min"].whole or 0) <= level <= (shown["level.max"].whole or level)
    does_something = activity.parts or activity.spends or activity.save or activity.action in ACTIONS
    return is_due and bool(does_something) and activity.kind not in ("cast", "forward", "check")


class FeatureReader:
    """Gathers an actor's features, and the powers of those that the SRD lacks."""

    def __init__(self, actor: Actor, stores: Stores, build: Build) -> None:
        self.actor, self.stores, self.build = actor, stores, build
        self.traits: dict[str, Trait] = {}
        self.powers: list[Power] = []
        self.handled: set[str] = set()  # the paths of the items that one of our features stands for
        self._items = [(item, listed_feature(item)) for item in actor.of_type("feat")]
        named = tuple(dict.fromkeys(listed.id for _, listed in self._items if listed.feature))
        self._worked_out = {trait.id: trait for trait in traits(replace(build, choices=named))}

    def read(self) -> None:
        for item, listed in self._items:
            self.stores.key_of(item)
            if listed.feature and _acts(item, listed, listed.feature):
                self._add_listed(item, listed, listed.feature)
            else:
                self._add_own(item, listed)
        self._add_by_class()
        self._count_uses()
        self._take_sneak_attack_dice()
        self._note_bonuses_taken_on_trust()

    def _trait(self, key: str) -> Trait | None:
        """Return one of the SRD's features with what the actor's class table gives it."""
        if key not in self._worked_out and key in features():
            found = traits(replace(self.build, choices=(key,)))
            return next((trait for trait in found if trait.id == key), None)
        return self._worked_out.get(key)

    def _add_listed(self, item: JsonNode, listed: ListedFeature, feature: Feature) -> None:
        actor = self.actor
        self.handled.add(item.path)
        trait = self._trait(listed.id) or Trait(id=listed.id, own=feature)
        uses = [Rolls(actor, item, one) for one in activities_of(item) if is_usable(actor, one)]
        others = [one for one in uses if self._add_named(one, but=listed.id)]
        uses = [one for one in uses if one not in others]
        if listed.id != SNEAK_ATTACK:
            feature = self._with_figures(trait, feature, uses)
        if feature.figures and not item["effects"] and not self._has_weapon_bonuses:
            # Foundry has no effect for some fighting styles, and leaves their bonus to the player.
            rolled = tuple(one for one in feature.figures if one.on in ("attack", "damage"))
            feature = replace(feature, modifiers=feature.modifiers + rolled)
        self._keep(trait, feature, uses)
        if listed.revision.differs:
            actor.note("older", listed.name)

    @property
    def _has_weapon_bonuses(self) -> bool:
        """Tell whether the player has put bonuses on the actor or its weapons, which may be a style's."""
        attacks = [one for item in self.actor.of_type("weapon") for one in activities_of(item)]
        own = any(one.to_hit not in ("", "0") or any(map(_ends_in_a_number, one.parts)) for one in attacks)
        return own or any(self.actor.node[path].text not in ("", "0") for path in _WEAPON_BONUSES)

    def _with_figures(self, trait: Trait, feature: Feature, uses: Sequence[Rolls]) -> Feature:
        if not (uses and feature.powers):
            return feature
        first, *rest = feature.powers
        if any(not power.triggers for power in rest):
            # It cannot be told which activity stands for which, so only a timing that all share is taken.
            is_shared = len({one.activity.action for one in uses}) == 1
            timed = (with_timing(power, uses[0]) if is_shared else power for power in feature.powers)
            return replace(feature, powers=tuple(timed))
        first = with_figures(first, uses[:1], values_of(self.build.body(), trait))
        cost = self.stores.cost_of(uses[0].item, uses[0].activity)
        if first.resource and cost.resource not in (None, first.resource):
            first, feature = replace(first, resource=cost.resource), replace(feature, allowances=())
        if cost.amount > 1 and not (first.cost and first.cost.names):
            first = replace(first, cost=Formula.of(cost.amount))
        return replace(feature, powers=(first, *rest))

    def _keep(self, trait: Trait, feature: Feature, uses: Sequence[Rolls]) -> None:
        values = values_of(self.build.body(), trait)
        dc = next((one.dc for one in uses if one.activity.kind == "save"), None)
        listed = features().get(trait.id)
        own = None if feature == listed else without_stale_text(feature, listed)
        trait = replace(trait, own=own, dc=None if dc == 8 + values.prof + values.mod else dc)
        if own or trait.id not in self.traits:
            self.traits[trait.id] = trait

    def _add_named(self, rolls: Rolls, but: str = "") -> bool:
        """Add the feature that an activity is named for, as Turn Undead is one of Channel Divinity's."""
        key = feature_named(rolls.activity.name) if rolls.activity.name else None
        trait = self._trait(key) if key and key != but else None
        if not (trait and trait.feature.powers):
            return False
        feature = self._with_figures(trait, trait.feature, [rolls])
        if rolls.activity.kind == "save" and not any(parts_of(feature, Damage)):
            feature = self._with_damage(feature, rolls)
        self._keep(trait, feature, [rolls])
        if is_revised(rolls.item) and revisions().features.get(trait.id, Revision()).differs:
            self.actor.note("older", feature.name)
        return True

    def _with_damage(self, feature: Feature, rolls: Rolls) -> Feature:
        try:
            more = tuple(damage_of(one, half=rolls.activity.on_save == "half") for one in rolls.shares())
        except UnreadFormula:
            self.actor.note("dice", name_of(rolls.item))
            return feature
        return rewritten(feature, Save, lambda save: replace(save, fail=(*more, *save.fail)))

    def _add_own(self, item: JsonNode, listed: ListedFeature) -> None:
        actor, name = self.actor, listed.name
        uses = [Rolls(actor, item, one) for one in activities_of(item) if is_usable(actor, one)]
        is_known = listed.feature or listed.revision != Revision()
        own = [one for one in uses if not (is_known and self._add_named(one, but=listed.id))]
        powers = list(own_powers(self.stores, own, name, alone=len(uses) == 1))
        resource = self.stores.key_of(item)
        if resource and not uses and not _casts(item):
            note = worded("narrated_rule")
            powers = [
                Power(
                    name=name, action="free", self_only=True, resource=resource, narrated=True, by_hand=note
                )
            ]
        self.powers += powers
        if any(power.by_hand for power in powers):
            actor.note("features" if all(power.narrated for power in powers) else "partly", name)
        if uses or powers:
            return
        if listed.feature and listed.id in features():
            self.traits.setdefault(listed.id, self._trait(listed.id) or Trait(id=listed.id))
        elif not listed.revision.settled:
            self.traits.setdefault(own_id(item), Trait(id=own_id(item), own=Feature(name=name)))
        has_worked = listed.revision.settled or item["system.advancement"] or _casts(item)
        if not (has_worked or any(change.source == item.path for change in actor.changes)):
            actor.note("features", name)

    def _add_by_class(self) -> None:
        """Add what its classes and race bring under the rules of 2014, though the actor has no item for it.

        One with limited uses is not added if it may be among the items whose names are unknown.
        """
        actor = self.actor
        has_unknown_uses = any(not listed.feature and item["system.uses.max"] for item, listed in self._items)
        race_is_revised = any(map(is_revised, actor.of_type("race")))
        older = {name for name, item in actor.classes.items() if not is_revised(item)}
        classes = tuple(one for one in self.build.classes if one.id in older)
        build = replace(self.build, classes=classes, race=None if race_is_revised else self.build.race)
        due = [*traits(build), *(one for one in traits(self.build) if one.id in _BY_CLASS_ALONE)]
        taken = {listed.id for _, listed in self._items}
        taken |= {old for key in taken if key in features() for old in gains(key).replaces}
        for trait in due:
            if trait.id not in taken and not (has_unknown_uses and trait.feature.allowances):
                self.traits.setdefault(trait.id, trait)

    def _count_uses(self) -> None:
        """Add the uses that the actor does not count itself, and drop the powers that have none to spend."""
        resources = self.stores.resources
        for trait in self.traits.values():
            only = replace(trait, own=trait.feature)  # its spells are items of their own
            for key, resource in resources_of([only], self.actor.level, self.build.abilities).items():
                resources.setdefault(key, resource)
        for key, trait in self.traits.items():
            paid = tuple(one for one in trait.feature.powers if one.resource in (None, *resources))
            if paid != trait.feature.powers:
                self.traits[key] = replace(trait, own=replace(trait.feature, powers=paid))

    def _note_bonuses_taken_on_trust(self) -> None:
        """Name the features whose bonus no effect gives. The player may have written it in, or forgotten."""
        sources = {change.source for change in self.actor.changes}
        given = {listed.id for item, listed in self._items if item.path in sources}
        for key, trait in self.traits.items():
            feature = trait.feature
            adds = [one for one in feature.figures if one.how == "add" and one.on in _PLAIN_FIGURES]
            if key not in given and any(one not in feature.modifiers for one in adds):
                self.actor.note("assumed", phrase("foundry.in_figures", name=feature.name))

    def _take_sneak_attack_dice(self) -> None:
        written = next((dice for key, dice in self.actor.known.items() if key.endswith(".sneak-attack")), "")
        trait = self.traits.get(SNEAK_ATTACK) or self._trait(SNEAK_ATTACK)
        try:
            dice = self.actor.amount(written).pools()[0]
        except UnreadFormula:
            return
        if trait and dice.count > 0:
            values = replace(trait.values, count=dice.count, sides=dice.sides)
            self.traits[SNEAK_ATTACK] = replace(trait, values=values)


def own_id(item: JsonNode) -> str:
    """Return the id of a feature that stands for an item, which no feature of the SRD has."""
    return f"own:{name_of(item)}"


def own_powers(stores: Stores, uses: Sequence[Rolls], name: Name, *, alone: bool) -> Iterator[Power]:
    """Yield a power for each activity. One that is `alone` goes by its item's name."""
    for rolls in uses:
        called = rolls.activity.name[:MAX_NAME_LENGTH]
        title = name
        if called and not alone:
            is_full = called.startswith(name_of(rolls.item)) or ":" in called
            title = revisions().activities.get(called) or (
                called if is_full else worded("part", name=name, part=called)
            )
        yield PowerReader(rolls, title).read(stores.cost_of(rolls.item, rolls.activity, name))


def _acts(item: JsonNode, listed: ListedFeature, feature: Feature) -> bool:
    """Tell whether our feature does as much as the item's activities would, which a narrated one may not."""
    has_dice = any(one.parts for one in activities_of(item))
    return listed.revision.rule is not None or is_run(listed.id) or (bool(feature.powers) and not has_dice)


def _casts(item: JsonNode) -> bool:
    return any(one.kind == "cast" for one in activities_of(item))


def _ends_in_a_number(part: DamagePart) -> bool:
    return bool(_ADDED_NUMBER.search(part.formula))
