"""Says what Foundry's active effects do, as our modifiers and statuses."""

import re
from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from tansaku._formats.files.json_nodes import JsonNode
from tansaku._games.rounds.abilities.clauses import when
from tansaku._games.rounds.abilities.formulas import Formula
from tansaku._games.rounds.abilities.modifiers import How, Modifier, Subject
from tansaku._games.rounds.abilities.powers import Status
from tansaku._games.rounds.content.terms import ABILITIES, CONDITIONS, DAMAGE_TYPES, SKILLS, ConditionName
from tansaku._games.rounds.formats.foundry.actors import Actor
from tansaku._games.rounds.formats.foundry.effects import Change, changes_of
from tansaku._games.rounds.formats.foundry.formulas import UnreadFormula, by_type
from tansaku._wording import Refusal

CONDITION_NAMES: dict[str, ConditionName] = {"paralyzed": "paralysed", "sleeping": "unconscious"}
CONDITION_NAMES |= {name: name for name in CONDITIONS}
SKILL_KEYS = {skill: skill[:3] for skill in SKILLS} | {
    "sleight_of_hand": "slt",
    "perception": "prc",
    "intimidation": "itm",
    "performance": "prf",
}

_Target = tuple[Subject, tuple[str, ...]]  # what a key changes, and on which occasions

_ATTACKS = {
    "mwak": ("weapon", "melee"),
    "rwak": ("weapon", "ranged"),
    "msak": ("spell", "melee"),
    "rsak": ("spell", "ranged"),
}
_SUMS: dict[str, _Target] = {
    "attributes.ac.bonus": ("ac", ()),
    "attributes.movement.walk": ("speed", ()),
    "attributes.movement.bonus": ("speed", ()),
    "attributes.hp.tempmax": ("max_hp", ()),
    "attributes.init.bonus": ("check", ("initiative",)),
    "attributes.concentration.bonuses.save": ("save", ("concentration",)),
    "attributes.death.bonuses.save": ("save", ("death",)),
    "bonuses.abilities.save": ("save", ()),
    "bonuses.abilities.check": ("check", ()),
    **{f"bonuses.{key}.attack": ("attack", tags) for key, tags in _ATTACKS.items()},
    **{f"bonuses.{key}.damage": ("damage", tags) for key, tags in _ATTACKS.items()},
    **{f"abilities.{ability}.bonuses.save": ("save", (ability,)) for ability in ABILITIES},
    **{f"abilities.{ability}.bonuses.check": ("check", (ability,)) for ability in ABILITIES},
    **{f"skills.{key}.bonuses.check": ("check", (skill,)) for skill, key in SKILL_KEYS.items()},
}
_MODES: dict[str, _Target] = {
    "attributes.init.roll.mode": ("check", ("initiative",)),
    "attributes.concentration.roll.mode": ("save", ("concentration",)),
    "attributes.death.roll.mode": ("save", ("death",)),
    **{f"abilities.{ability}.save.roll.mode": ("save", (ability,)) for ability in ABILITIES},
    **{f"abilities.{ability}.check.roll.mode": ("check", (ability,)) for ability in ABILITIES},
    **{f"skills.{key}.roll.mode": ("check", (skill,)) for skill, key in SKILL_KEYS.items()},
}
_TAKEN: dict[str, How] = {"traits.dr.value": "half", "traits.dv.value": "double", "traits.di.value": "none"}
_LIMITS: dict[str, tuple[Subject, How, tuple[str, ...]]] = {
    "attributes.ac.min": ("ac", "at_least", ()),
    "attributes.senses.darkvision": ("darkvision", "base", ()),
    "flags.dnd5e.weaponCriticalThreshold": ("attack", "critical", ("weapon",)),
    "flags.dnd5e.spellCriticalThreshold": ("attack", "critical", ("spell",)),
}
_ROLLS: tuple[Subject, ...] = ("attack", "save", "check")
_FLAGS = {
    "flags.dnd5e.halflingLucky": [Modifier(on=on, how="reroll", by=Formula.of(1)) for on in _ROLLS],
    "flags.dnd5e.initiativeAdv": [Modifier(on="check", how="advantage", when=when("initiative"))],
}
_SPEED_FACTORS: dict[str, How] = {"0.5": "half", "2": "double"}
# These say nothing that a table keeps, so leaving them out loses nothing.
_IDLE = re.compile(
    r"languages|armorProf|toolProf|mastery|\.tools\.|movement\.(swim|climb|burrow)|^ATL\.|^token"
)

# The keys that an actor may also hold as its own values, beside any effect.
STORED_KEYS = (
    *_FLAGS,
    *(key for key in _LIMITS if key.startswith("flags")),
    *(f"system.{k}" for k in _MODES),
)


def is_idle(change: Change) -> bool:
    return bool(_IDLE.search(change.key))


def subject_of(change: Change) -> Subject | None:
    """Return what a change adds to or resists, if a feature of ours might do the same."""
    key = change.key.removeprefix("system.")
    return _SUMS[key][0] if key in _SUMS else "taken" if key in _TAKEN else None


def modifiers_of(actor: Actor, change: Change, known: Mapping[str, object] | None = None) -> list[Modifier]:
    """Return what a change does, or nothing if our modifiers cannot say it."""
    try:
        return list(_modifiers(actor, change, known))
    except (UnreadFormula, Refusal):
        return []


def _modifiers(actor: Actor, change: Change, known: Mapping[str, object] | None) -> Iterator[Modifier]:
    key, value = change.key.removeprefix("system."), change.value
    if key in _SUMS and change.mode == "add":
        yield from _sums(actor, _SUMS[key], value, known)
    elif key in _MODES and value.lstrip("+") in ("1", "-1"):
        on, tags = _MODES[key]
        yield Modifier(on=on, how="disadvantage" if value == "-1" else "advantage", when=when(*tags))
    elif key in _TAKEN and value in DAMAGE_TYPES:
        yield Modifier(on="taken", how=_TAKEN[key], when=when(value))
    elif key in _LIMITS:
        on, how, tags = _LIMITS[key]
        yield Modifier(on=on, how=how, by=Formula.of(int(actor.amount(value, known).fixed)), when=when(*tags))
    elif key == "bonuses.spell.dc" and change.mode == "add":
        more = Formula.of(int(actor.amount(value, known).fixed))
        yield Modifier(on="imposed", how="subtract", by=more, when=when("spell"))
    elif key in _FLAGS and value not in ("false", "0"):
        yield from _FLAGS[key]
    elif key == "traits.ci.value" and value in CONDITION_NAMES:
        yield Modifier(on="afflicted", how="never", when=when(CONDITION_NAMES[value]))
    elif key == "attributes.movement.ignoredDifficultTerrain" and value in ("all", "nonmagical"):
        yield Modifier(on="hindered", how="never")
    elif key in ("attributes.movement.walk", "attributes.movement.multiplier"):
        if value == "0":
            yield Modifier(on="move", how="never")
        elif change.mode == "multiply" and value in _SPEED_FACTORS:
            yield Modifier(on="speed", how=_SPEED_FACTORS[value])
    elif (key, value) == ("attributes.ac.calc", "mage"):
        yield Modifier(on="ac", how="base", by=Formula.parse("13+dex+2*shield"), when=when("!self:armoured"))


def _sums(
    actor: Actor, target: _Target, value: str, known: Mapping[str, object] | None
) -> Iterator[Modifier]:
    on, tags = target
    for kind, formula in by_type(value).items():
        amount = actor.amount(formula, known)
        is_less = amount.number + sum(amount.dice.values()) < 0
        for dice in amount.times(-1 if is_less else 1).pools():
            if dice.count or dice.bonus:
                yield Modifier(
                    on=on,
                    how="subtract" if is_less else "add",
                    by=Formula.of(dice),
                    type=next((one for one in DAMAGE_TYPES if one == kind and on == "damage"), None),
                    when=when(*tags),
                )


def merged(modifiers: Iterable[Modifier]) -> tuple[Modifier, ...]:
    """Return modifiers without doubles. One for each of the four kinds of attack becomes one for all."""
    kept = dict.fromkeys(modifiers)
    for modifier in list(kept):
        four = [replace(modifier, when=when(*tags)) for tags in _ATTACKS.values()]
        if all(one in kept for one in four):
            kept = {one: None for one in kept if one not in four}
            kept[replace(modifier, when=when("attack") if modifier.on == "damage" else ())] = None
    return tuple(kept)


def status_of(actor: Actor, effect: JsonNode, known: Mapping[str, object]) -> tuple[Status, bool]:
    """Return the status that an effect puts on, with no end, and whether that is all that it does."""
    words = effect["statuses"].words
    conditions = tuple(dict.fromkeys(CONDITION_NAMES[word] for word in words if word in CONDITION_NAMES))
    changes = [change for change in changes_of(effect) if not is_idle(change)]
    said = [modifiers_of(actor, change, known) for change in changes]
    modifiers = merged(modifier for some in said for modifier in some)
    return Status(conditions=conditions, modifiers=modifiers), all(said) and bool(conditions or modifiers)
