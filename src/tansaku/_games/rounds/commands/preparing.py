"""What a player keeps for their own character: its spells, slots and uses, and its standing orders."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Self, get_args

from msgspec.structs import replace

from tansaku._engine.moves import Move, Override
from tansaku._engine.words import Candidate, Words
from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.characters.builds import Build, choices_in
from tansaku._games.rounds.characters.magic import casting_ability, known_spell
from tansaku._games.rounds.commands import arguments, requirements
from tansaku._games.rounds.commands.arguments import Now
from tansaku._games.rounds.commands.using import names_of
from tansaku._games.rounds.content.listed_traits import brought_spell
from tansaku._games.rounds.content.schema import Content, all_spells
from tansaku._games.rounds.content.srd.spells import spell_named
from tansaku._games.rounds.content.terms import HIGHEST_SLOT
from tansaku._games.rounds.rules import costs, repertoire
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.possessions import (
    EVERY_POWER,
    LEGENDARY,
    OPPORTUNITY,
    SLOTS,
    KnownSpell,
    Order,
    Slots,
)
from tansaku._games.rounds.rules.secrets import keepers
from tansaku._games.rounds.rules.state import RoundsPlay
from tansaku._wording import Atom, Phrase, Refusal, Unreadable, fold, phrase, spellings

MOST_SPELLS = 120
_SEPARATORS = re.compile("[、,，;；]")


def _read_spells(words: Words, among: Mapping[str, Power]) -> list[str]:
    """Read one spell or more, parted by spaces or commas."""
    choices = [(key, [spell.name, key, *getattr(spell, "also", ())]) for key, spell in among.items()]
    if not words:
        return [words.pick(phrase("what.spell"), choices)]
    listed = arguments.rewritten(words, _SEPARATORS.sub(" ", words.rest()))
    keys = []
    while listed:
        if not (key := listed.maybe(choices)):
            typed = listed.word("")
            key = (spell.key if (spell := spell_named(typed)) else None) or ""
            if key not in among:
                raise _unknown(typed, among)
        keys.append(key)
    words.expected += words.shown(choices)
    return list(dict.fromkeys(keys))


def _unknown(typed: str, among: Mapping[str, Power]) -> Refusal:
    names = {fold(name): spell.name for spell in among.values() for name in spellings(spell.name)}
    close = [name for name in names if fold(typed) in name] or get_close_matches(fold(typed), names)
    if not close:
        return Unreadable("learn.no_such_spell", name=typed)
    return Unreadable(
        "learn.did_you_mean", name=typed, close=list(dict.fromkeys(map(names.__getitem__, close)))[:5]
    )


class Learn(Override):
    who: str
    keys: list[str]

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        return cls(requirements.read_own(words, now.state).id, _read_spells(words, all_spells(now.content)))

    def apply(self, play: RoundsPlay) -> None:
        caster = requirements.own_creature(play, self.who)
        had = {known.id for known in caster.spells}
        if not (new := [_known(caster, key, play.content) for key in self.keys if key not in had]):
            raise Refusal("learn.has_already", name=caster.label)
        caster.spells += tuple(new)
        if len(caster.spells) > MOST_SPELLS:
            raise Refusal("learn.too_many", most=MOST_SPELLS)
        names = [known.spell.name for known in new]
        play.tell("learn.learnt", to=keepers(caster), name=caster.label, spells=names)


def _known(caster: Creature, key: str, content: Content) -> KnownSpell:
    """Return a spell as a creature would cast it: by its classes, and with its own figures if it has any."""
    build = Build(classes=caster.classes, choices=choices_in(caster.traits), abilities=caster.abilities)
    if key in content.spells:
        known = replace(brought_spell(key, content.spells[key]), ability=casting_ability(build, key))
    else:
        known = known_spell(build, key)
    others = [one for one in caster.spells if not (one.slotless or one.resource)]
    if not (like := next((one for one in others if known.ability in (None, one.ability)), None)):
        return known
    return replace(
        known, ability=like.ability, attack=like.attack, dc=like.dc, caster_level=like.caster_level
    )


class Forget(Override):
    who: str
    keys: list[str]

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        caster = requirements.read_own(words, now.state)
        return cls(caster.id, _read_spells(words, {known.id: known.spell for known in caster.spells}))

    def apply(self, play: RoundsPlay) -> None:
        caster = requirements.own_creature(play, self.who)
        names = [known.spell.name for known in caster.spells if known.id in self.keys]
        caster.spells = tuple(known for known in caster.spells if known.id not in self.keys)
        play.tell("learn.forgot", to=keepers(caster), name=caster.label, spells=names)


def read_own_figure(words: Words, creature: Creature) -> Move | None:
    """Read the rest of `set WHO`, if it is one of the figures that a character's player may write too."""
    match words.maybe(words.terms("field", ("slots", "uses"))):
        case "slots":
            level = words.number(phrase("what.slot"), 1, HIGHEST_SLOT)
            return SetSlots(creature.id, level, words.number(phrase("what.count"), 0, 99))
        case "uses":
            named: list[Candidate[str]] = [
                (key, [one.name or key, key]) for key, one in creature.resources.items()
            ]
            key = words.pick(phrase("what.resource"), named)
            return SetUses(creature.id, key, words.number(phrase("what.count"), 0, 9_999))
    return None


class SetSlots(Override, tag="set.slots"):
    """Writes how many slots of a level are left. One with fewer than that in all gains them for good."""

    who: str
    level: int
    left: int

    def apply(self, play: RoundsPlay) -> None:
        caster = requirements.own_creature(play, self.who)
        before = costs.slots_left(caster).get(self.level, 0)
        if not (
            pools := sorted(
                (one for one in caster.slots if one.level == self.level), key=lambda one: one.pact
            )
        ):
            caster.slots += (pools := [Slots(level=self.level, left=0, most=0)])
        pools[0].most += max(self.left - sum(pool.most for pool in pools), 0)
        due = self.left
        for pool in pools:
            pool.left = min(pool.most, due)
            due -= pool.left
        _tell_change(play, caster, Phrase(f"slots.{self.level}"), before, self.left)


class SetUses(Override, tag="set.uses"):
    who: str
    key: str
    left: int

    def apply(self, play: RoundsPlay) -> None:
        owner = requirements.own_creature(play, self.who)
        resource = owner.resources[self.key]
        before, resource.left = resource.left, self.left
        _tell_change(play, owner, costs.resource_name(owner, self.key), before, self.left)


def _tell_change(play: RoundsPlay, creature: Creature, field: Atom, before: int, after: int) -> None:
    kind = "override.of" if play.seat.is_gm else "learn.corrected"
    play.tell(kind, to=keepers(creature), name=creature.label, field=field, before=before, after=after)


def orderable(creature: Creature) -> list[Candidate[str]]:
    """Return what a creature can have a standing order for."""
    offered = [power for power in repertoire.powers(creature) if power.triggers and not power.automatic]
    kinds = [
        OPPORTUNITY,
        *([LEGENDARY] if any(power.action == "legendary" for power in offered) else []),
        *([SLOTS] if creature.is_player and creature.slots else []),
        EVERY_POWER,
    ]
    return [
        *((power.key, names_of(power)) for power in offered),
        *((key, [Phrase(f"ordered.{key}")]) for key in kinds),
    ]


def _nameable(creature: Creature) -> list[Candidate[str]]:
    """Return those, and each spell that the built-in player could be told to leave alone."""
    spells = (
        power for power in repertoire.listed(creature) if creature.is_player and costs.takes_slot(power)
    )
    return [*orderable(creature), *((power.key, names_of(power)) for power in spells)]


class GiveOrder(Override, tag="order"):
    """Says whether a reaction or a choice after a hit is asked, or is settled beforehand (R30)."""

    who: str
    key: str
    order: Order

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        owner = requirements.read_own(words, now.state)
        key = words.pick(phrase("what.power"), _nameable(owner))
        return cls(owner.id, key, words.pick(phrase("what.order"), words.terms("order", get_args(Order))))

    def apply(self, play: RoundsPlay) -> None:
        owner = requirements.own_creature(play, self.who)
        if self.key == EVERY_POWER:
            owner.orders = {key: order for key, order in owner.orders.items() if key in (OPPORTUNITY, SLOTS)}
        owner.orders[self.key] = self.order
        what = next((names[0] for key, names in _nameable(owner) if key == self.key), self.key)
        play.tell(
            "learn.ordered",
            to=keepers(owner),
            name=owner.label,
            what=what,
            order=Phrase(f"order.{self.order}"),
        )


MOVES = (Learn, Forget, SetSlots, SetUses, GiveOrder)
