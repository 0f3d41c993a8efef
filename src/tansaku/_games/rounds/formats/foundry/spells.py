"""Reads the spells that a Foundry actor can cast: those prepared, its rituals, and those of its items."""

from dataclasses import replace as changed

from msgspec.structs import replace

from tansaku._formats.files.json_nodes import JsonNode
from tansaku._games.rounds.abilities.clauses import Clause
from tansaku._games.rounds.abilities.formulas import Formula, Values
from tansaku._games.rounds.abilities.powers import Damage, End, Power, Save
from tansaku._games.rounds.abilities.written import shared_fields
from tansaku._games.rounds.characters.features import given_spells
from tansaku._games.rounds.content.srd.features import gains
from tansaku._games.rounds.content.srd.spells import spells
from tansaku._games.rounds.content.terms import HIGHEST_SLOT, SCHOOLS
from tansaku._games.rounds.formats.foundry.activities import Activity, activities_of, item_as_activity
from tansaku._games.rounds.formats.foundry.actors import Actor
from tansaku._games.rounds.formats.foundry.effects import seconds_of
from tansaku._games.rounds.formats.foundry.items import (
    awaits_attunement,
    enchanted,
    is_revised,
    name_of,
    slug,
    spell_level,
)
from tansaku._games.rounds.formats.foundry.listed import (
    Revision,
    listed_feature,
    listed_spell,
    with_rule,
    worded,
)
from tansaku._games.rounds.formats.foundry.overlay import (
    parts_of,
    rewritten,
    with_figures,
    without_stale_text,
)
from tansaku._games.rounds.formats.foundry.powers import PowerReader
from tansaku._games.rounds.formats.foundry.rolls import Rolls, as_ability
from tansaku._games.rounds.formats.foundry.stores import Cost, Stores
from tansaku._games.rounds.formats.foundry.weapons import attack_of, carried, weapon_power
from tansaku._games.rounds.rules.possessions import KnownSpell, Resource, Slots, Trait
from tansaku._wording import Name

_FREE_CASTING = ("atwill", "innate")
_RANKS = ("attack", "heal", "save", "damage", "teleport", "utility", "enchant", "summon")
_SCHOOLS = {school[:3]: school for school in SCHOOLS} | {"trs": "transmutation"}
# Under the rules of 2014 these know their spells, so their players never tick them as prepared.
_NEVER_PREPARING = ("bard", "ranger", "sorcerer", "warlock", "fighter", "rogue")
_RITUAL_MINUTES = 10
_A_TURN = 6


class SpellReader:
    """Gathers an actor's spells."""

    def __init__(self, actor: Actor, stores: Stores, slots: list[Slots], traits: list[Trait]) -> None:
        self.actor, self.stores, self._traits = actor, stores, traits
        self.highest_slot = max((one.level for one in slots), default=0)
        self.known: dict[str, KnownSpell] = {}
        self._added_to = {
            term.word
            for trait in traits
            for modifier in trait.feature.modifiers
            if modifier.on == "damage"
            for clause in modifier.when
            for term in clause.terms
            if term.scope == "power"
        }
        self._is_potent = any(listed_feature(item).revision.potent for item in actor.of_type("feat"))
        self._ticks_any = any(map(_is_ticked, filter(spell_level, actor.of_type("spell"))))

    def read(self) -> list[KnownSpell]:
        items = self.actor.of_type("spell")
        copies = {item["flags.dnd5e.cachedFor"].text: item for item in items}
        sources = {item["_stats.compendiumSource"].text: item for item in items}
        for item in items:
            if not item["flags.dnd5e.cachedFor"]:
                self._add_own(item)
        for owner in self.actor.items:
            for cast in activities_of(owner) if not awaits_attunement(owner) else ():
                if cast.kind == "cast":
                    # Foundry keeps a copy of the spell on the actor, since the activity only points to it.
                    copy = copies.get(f".Item.{owner['_id'].text}.Activity.{cast.node.key}")
                    self._add_of_item(owner, cast, copy or sources.get(cast.node["spell.uuid"].text or "?"))
        self._add_given()
        return list(self.known.values())

    def _add_own(self, item: JsonNode) -> None:
        method, level = _method(item), spell_level(item)
        has_uses = bool(item["system.uses.max"]) and item["system.uses.max"].text != "0"
        has_own_way = has_uses or self._borrowed_uses(item).resource
        if not (has_own_way or self._is_prepared(item) or self._is_in_ritual_book(item)):
            self.actor.note("unprepared", (listed_spell(item)[0] or Power(name=name_of(item))).name)
            return
        known = self._known(item)
        spell = known.spell
        takes_slot = (
            0 < level <= self.highest_slot and method not in _FREE_CASTING and self._is_prepared(item)
        )
        cost = Cost(self.stores.key_of(item, spell.name)) if has_uses else self._borrowed_uses(item)
        resource = cost.resource
        if takes_slot or not (level or resource):
            self._keep(known)
        if resource:
            self._keep(_paid_with(known, cost), "free_casting")
        elif level and method in _FREE_CASTING:
            self._keep(replace(known, slotless=True), "free_casting")
        elif level and not takes_slot and "ritual" in item["system.properties"].words:
            own = Power(
                **shared_fields(spell, action="action", minutes=spell.minutes + _RITUAL_MINUTES, ritual=False)
            )
            self._keep(replace(known, slotless=True, own=own))
            self.actor.note("rituals", spell.name)
        elif arcana := [
            one.id for one in self._traits if level and not takes_slot and gains(one.id).arcanum == level
        ]:
            self._keep(replace(known, resource=arcana[0]))
        elif level and not takes_slot:
            self.actor.note("no_slot", spell.name)

    def _borrowed_uses(self, item: JsonNode) -> Cost:
        """Return what it spends of another item, as a monk's spell spends ki."""
        costs = (self.stores.cost_of(item, one) for one in activities_of(item) if one.spends)
        return next((cost for cost in costs if cost.resource), Cost())

    def _add_given(self) -> None:
        """Add the spells that features bring under the rules of 2014, if the actor has no item for them."""
        for trait in self._traits if not any(map(is_revised, self.actor.classes.values())) else ():
            for given in given_spells(trait, self.actor.level):
                if given.id not in self.known:
                    if given.resource:
                        once = Resource(left=1, most=1, name=spells()[given.id].name)
                        self.stores.resources.setdefault(given.id, once)
                    self.known[given.id] = given

    def _add_of_item(self, owner: JsonNode, cast: Activity, item: JsonNode | None) -> None:
        """Add a spell that a scroll, a wand or a feature casts."""
        if not item:
            self.actor.note("features" if owner["type"].text == "feat" else "items", name_of(owner))
            return
        known = self._known(item)
        is_scroll = owner["system.type.value"].text == "scroll"
        cost = self.stores.cost_of(
            owner, cast, worded("scroll", name=known.spell.name) if is_scroll else None
        )
        level = min(cast.node["spell.level"].whole or 0, HIGHEST_SLOT)
        known = replace(_paid_with(known, cost), slotless=True, no_ritual=True)
        if level > spell_level(item):
            known = replace(known, cast_at=level)
        if (challenge := cast.node["spell.challenge"])["override"]:
            attack, dc = (self.actor.fixed(challenge[key].text) for key in ("attack", "save"))
            known = replace(known, attack=attack or known.attack, dc=dc or known.dc)
        self._keep(known, "scroll" if is_scroll else "free_casting")

    def _keep(self, known: KnownSpell, second: str = "") -> None:
        """Keep a spell. A second way of casting one gets an id and a name of its own."""
        if (earlier := self.known.setdefault(known.id, known)) == known:
            return
        if not second and known.id in spells() and earlier.own == known.own:
            return  # it has the spell from two classes
        spell, key = known.spell, f"{known.id}-{'scroll' if second == 'scroll' else 'free' if second else 2}"
        name = worded(second, name=spell.name) if second else worded("numbered", name=spell.name, number=2)
        self.known.setdefault(key, replace(known, id=key, own=_renamed(spell, known.id, key, name)))

    def _is_prepared(self, item: JsonNode) -> bool:
        if _method(item) == "ritual":
            return False
        if not spell_level(item) or _is_ticked(item) or _method(item) in ("always", "pact", *_FREE_CASTING):
            return True
        owners = [self.actor.class_of(item)] if self.actor.class_of(item) else list(self.actor.casters)
        classes = self.actor.classes
        knows = all(name in _NEVER_PREPARING and not is_revised(classes.get(name, item)) for name in owners)
        return knows or not self._ticks_any

    def _is_in_ritual_book(self, item: JsonNode) -> bool:
        is_wizards = "wizard" in self.actor.classes and self.actor.class_of(item) in ("wizard", "")
        return "ritual" in item["system.properties"].words and (is_wizards or _method(item) == "ritual")

    def _known(self, item: JsonNode) -> KnownSpell:
        """Return a spell with its caster's figures. It holds a power of its own only if that differs."""
        actor, (listed, revision) = self.actor, listed_spell(item)
        uses = [Rolls(actor, item, one) for one in _ranked(item)]
        ability = as_ability(uses[0].ability) or as_ability(uses[0].casting_ability)
        modifier = actor.modifiers.get(ability or "", 0)
        values = Values(mod=modifier, prof=actor.proficiency, level=actor.level)
        if listed and not revision.unlike and not (revision.rule is None and _is_other_kind(listed, uses)):
            spell, key = with_rule(listed, revision.rule), listed.key
            own = replace(spell, level=spell_level(item)) if item["system.level"].text else spell
            own = with_figures(own, [_as_cast(spell, uses), *uses], values, keeps_bonus=key in self._added_to)
        else:
            key = listed.key if listed else self._unlisted_key(item)
            own = self._built(item, uses, listed.name if listed else revision.name or name_of(item), revision)
            own = replace(with_figures(own, uses, values) if revision.rule else own, id=key)
            if own.by_hand:
                actor.note("spells" if own.narrated else "partly", own.name)
        own = without_stale_text(own, listed)
        if self._is_potent and own.level == 0:
            own = rewritten(own, Damage, lambda damage: replace(damage, half=True))
        if revision.differs:
            actor.note("older", own.name)
        attacks = [one.attack for one in uses if one.activity.kind == "attack"]
        saves = [one.dc for one in uses if one.activity.kind == "save"] or [actor.dc(ability or "")]
        usual = modifier + actor.proficiency
        return KnownSpell(
            id=key,
            ability=ability,
            attack=attacks[0] if attacks and attacks[0] != usual else None,
            dc=saves[0] if saves[0] != 8 + usual else None,
            own=None if own == listed else own,
        )

    def _unlisted_key(self, item: JsonNode) -> str:
        key = slug(name_of(item)) or "spell"
        return f"{key}-own" if key in spells() else key

    def _built(self, item: JsonNode, uses: list[Rolls], name: Name, revision: Revision) -> Power:
        """Return a spell from its activities, as a list would have it: with no caster's figures."""
        rolls = uses[0]
        does_more = any(one.activity.parts or one.activity.kind in ("attack", "save") for one in uses[1:])
        if wielded := self._wielded(rolls, name):
            power = wielded
        else:
            power = PowerReader(rolls, name).read(Cost(), is_all=not does_more)
            power = replace(power, attack=None if power.attack is None else 0)
        school = _SCHOOLS.get(item["system.school"].text)
        tags = ("spell", *([school] if school else ()), *["verbal"] * ("vocal" in rolls.properties))
        power = replace(
            power,
            tags=tags,
            level=spell_level(item),
            action="action" if power.action == "free" and not power.triggers else power.action,
            ritual="ritual" in rolls.properties,
            dc=Power().dc,
            values=Values(),
        )
        if revision.rule:
            power = with_rule(replace(power, by_hand=None, narrated=False, options=()), revision.rule)
        return power

    def _wielded(self, rolls: Rolls, name: Name) -> Power | None:
        """Return a spell that enchants a weapon for one blow as that blow, with the weapon in hand."""
        given = [one for one in rolls.activity.effects if 0 < seconds_of(one) <= _A_TURN]
        if rolls.activity.kind != "enchant" or not given:
            return None
        blows = (attack_of(self.actor, enchanted(item, given[:1])) for item in carried(self.actor))
        if not (blow := next(filter(None, blows), None)):
            return None
        if blow.activity.ability == "spellcasting":  # the spell's, which need not be the actor's usual one
            blow = Rolls(self.actor, blow.item, changed(blow.activity, ability=rolls.casting_ability))
        power = weapon_power(blow)
        self.actor.note("assumed", worded("wielded", name=name, weapon=power.name))
        usual = self.actor.modifiers.get(rolls.casting_ability, 0) + self.actor.proficiency
        return replace(power, name=name, weapon=False, attack=(power.attack or 0) - usual)


def _paid_with(known: KnownSpell, cost: Cost) -> KnownSpell:
    priced = Power(**shared_fields(known.spell, cost=Formula.of(cost.amount)))
    return replace(known, resource=cost.resource, own=priced if cost.amount > 1 else known.own)


def _method(spell: JsonNode) -> str:
    return spell["system.method"].text or spell["system.preparation.mode"].text


def _is_ticked(spell: JsonNode) -> bool:
    """Tell whether it is prepared. A 2 stands for always."""
    return bool(spell["system.prepared"] or spell["system.preparation.prepared"])


def _ranked(item: JsonNode) -> list[Activity]:
    """Return a spell's activities with the one that casts it first, but none that only repeats another."""
    own = [one for one in activities_of(item) if one.kind != "forward"] or [item_as_activity(item)]

    def rank(one: Activity) -> tuple[bool, bool, int]:
        is_later = not one.takes_slot or bool(one.node["activation.override"] and not one.action)
        is_hazard = one.kind == "save" and one.on_save == "full" and bool(one.parts)
        return is_later, is_hazard, _RANKS.index(one.kind) if one.kind in _RANKS else len(_RANKS)

    return sorted(own, key=rank)


def _as_cast(listed: Power, uses: list[Rolls]) -> Rolls:
    """Return the activity that ours stands for: an attack that is all there is to it, or else the casting."""
    attack = next((one for one in uses if one.activity.kind == "attack"), None)
    if attack and listed.attack is not None and not listed.seconds:
        return attack
    rolls = uses[0]
    whole = item_as_activity(rolls.item)
    kept = ("activation", "duration", "range", "shape", "template", "count")
    activity = changed(rolls.activity, **{field: getattr(whole, field) for field in kept})
    return Rolls(rolls.actor, rolls.item, activity if rolls.activity.node else rolls.activity)


def _is_other_kind(listed: Power, uses: list[Rolls]) -> bool:
    """Tell whether a spell deals its damage by an attack where ours does by a save, or the reverse."""
    kinds = {one.activity.kind for one in uses if one.activity.parts}
    by_save = any(isinstance(one, Save) and any(parts_of(one, Damage)) for one in listed.effects)
    if listed.attack is None:
        return by_save and kinds == {"attack"}
    return kinds == {"save"} and not any(one.activity.kind == "attack" for one in uses)


def _renamed(spell: Power, old: str, new: str, name: Name) -> Power:
    """Return a spell under another id, which its own clauses and effects then go by."""

    def clause(one: Clause) -> Clause:
        terms = (
            term.replace(f":{old}", f":{new}") if term.endswith(f":{old}") else term
            for term in one.text.split("|")
        )
        return Clause.parse("|".join(terms))

    def ending(one: End) -> End:
        return replace(one, what=tuple(new if word == old else word for word in one.what))

    return rewritten(rewritten(Power(**shared_fields(spell, id=new, name=name)), Clause, clause), End, ending)
