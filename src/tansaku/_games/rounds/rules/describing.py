"""A creature's figures, powers and statuses, in words."""

from collections.abc import Callable, Iterable, Iterator
from typing import assert_never

from tansaku._dice import Dice
from tansaku._games.rounds.abilities.clauses import when
from tansaku._games.rounds.abilities.formulas import Formula, Lookup
from tansaku._games.rounds.abilities.modifiers import Modifier
from tansaku._games.rounds.abilities.powers import (
    Adjust,
    AnyEffect,
    Apply,
    Cancel,
    Chance,
    Damage,
    Dispel,
    End,
    Grant,
    Grapple,
    Heal,
    Lessen,
    Life,
    Pool,
    Power,
    Push,
    Restore,
    Save,
    Status,
    Strike,
    Teleport,
    Transform,
    walk,
)
from tansaku._games.rounds.content.terms import (
    ABILITIES,
    ANY_DISTANCE,
    CONDITIONS,
    DAMAGE_TYPES,
    FEET_A_SQUARE,
    SKILLS,
)
from tansaku._games.rounds.rules import bonuses
from tansaku._games.rounds.rules.creatures import Creature, conditions_of
from tansaku._games.rounds.rules.d20 import name_of
from tansaku._games.rounds.rules.facts import Facts, tags_of
from tansaku._wording import Atom, Phrase, phrase

# The modifiers that the catalogue can word, and that the GM's `effect` can write.
SHOWN_SUBJECTS = ("attack", "attacked", "save", "check", "damage", "taken", "ac", "speed", "max_hp")
SHOWN_WAYS = ("add", "subtract", "advantage", "disadvantage", "half", "double", "none", "base", "at_least")
SHOWN_SCOPES = (
    "weapon",
    "melee",
    "ranged",
    "spell",
    "magic",
    "by-str",
    "initiative",
    "death",
    "concentration",
)

_NOBODY = Creature(id="", ac=0, hp=1, max_hp=1)
_UNKNOWN_YET = frozenset(("amount", "damage", "dealt", "drained", "margin", "other_hp", "other_max_hp"))


def dice_text(dice: Dice) -> str:
    """Write dice as 5e writes it: 2d6+3."""
    return str(dice).lower()


def figures(creature: Creature) -> list[Atom]:
    """Return a creature's figures as one line, in the order of the wandering tables."""
    parts: list[Atom] = [f"CR{creature.cr}"] if creature.cr else []
    parts += [f"AC{creature.ac}", f"HP{creature.hp}"]
    parts += effects(creature.powers[0], creature) if creature.powers else []
    if creature.swarm:
        parts.append(phrase("describe.swarm", side=creature.size * FEET_A_SQUARE))
    if creature.at:
        parts.append(phrase("describe.at", x=creature.at[0], y=creature.at[1]))
    return parts


def main_damage(power: Power, user: Creature) -> tuple[Dice, Damage] | None:
    """Return the first damage that a power would deal now."""
    facts = Facts(user, _NOBODY)
    for effect in power.all_effects:
        if isinstance(effect, Damage) and effect.roll != "poison" and facts.meet(effect.when, power.values):
            return effect.amount.dice(facts.lookup(power.values)), effect
    return None


def mean_damage(power: Power, user: Creature) -> float:
    damage = main_damage(power, user)
    return damage[0].mean if damage else 0


def effects(power: Power, user: Creature | None = None) -> list[Atom]:
    """Return what a power does, as short figures. One that has no figures gives its own line.

    They include what the user's features and statuses add now, whoever the target is.
    """
    facts = Facts(user or _NOBODY, _NOBODY)
    lookup = facts.lookup(power.values)
    using = Facts(facts.me, _NOBODY, tags_of(facts.me, power))
    parts: list[Atom] = []
    if power.attack is not None:
        parts.append(phrase("describe.attack", bonus=power.attack + bonuses.total(bonuses.to_attack(using))))
    shown = [*power.own, *power.effects, *(power.zone.effects if power.zone and not power.effects else ())]
    shown += power.options[0].effects if power.options else ()
    # Of damage that hangs on its user's state or its target's kind, only the usual case is given.
    damages = [one for one in walk(shown) if isinstance(one, Damage)]
    unusual: list[AnyEffect] = [one for one in damages if not facts.meet(one.when, power.values)]
    left_out = unusual if len(unusual) < len(damages) else []
    rolled = (one for one in damages if one.whom == "target" and one.roll == "damage")
    main = next((one for one in rolled if one not in left_out), None)

    def bonus(effect: AnyEffect) -> int:
        if isinstance(effect, Heal):
            return bonuses.total(bonuses.to_healing(power, effect, using))
        return bonuses.total(bonuses.to_damage(main, using)) if main and effect is main else 0

    for part in _described(power, shown, lookup, left_out, bonus):
        if part not in parts:
            parts.append(part)
    if power.text and (power.narrated or not parts):
        parts.append(power.text)
    if power.targets > 1:
        parts.append(phrase("describe.darts" if power.darts else "describe.targets", count=power.targets))
    return parts


def _amount(formula: Formula, lookup: Lookup, bonus: int = 0) -> Atom:
    if formula.names & _UNKNOWN_YET:
        return phrase("describe.varies")
    return dice_text(formula.dice(lookup).plus(bonus=bonus))


def _described(
    power: Power,
    listed: Iterable[AnyEffect],
    lookup: Lookup,
    left_out: list[AnyEffect],
    bonus: Callable[[AnyEffect], int],
) -> Iterator[Atom]:
    for effect in (one for one in listed if one not in left_out):
        if isinstance(effect, Save):
            damages = [one for one in effect.fail if isinstance(one, Damage) and one.roll != "poison"]
            yield from _described(power, damages, lookup, left_out, bonus)
            dc = effect.dc.number(lookup) if effect.dc else power.dc
            if effect.skills:
                yield phrase("describe.check", skills=list(map(name_of, effect.skills)), dc=dc)
            else:
                yield phrase("describe.save", ability=name_of(effect.ability), dc=dc)
            if any(isinstance(one, Damage) and one.half for one in effect.fail):
                yield phrase("describe.half")
            yield from _described(
                power, [one for one in effect.fail if one not in damages], lookup, left_out, bonus
            )
        else:
            yield from _plainly(effect, lookup, bonus(effect))
            if isinstance(effect, Pool | Grapple):
                yield from _described(power, effect.effects, lookup, left_out, bonus)


def _plainly(effect: AnyEffect, lookup: Lookup, bonus: int) -> Iterator[Atom]:
    match effect:
        case Damage(roll="poison"):
            yield phrase("describe.poison", dice=_amount(effect.amount, lookup))
        case Damage(drains=True) if effect.amount.fixed == Dice():
            yield phrase("describe.drains")
        case Damage(type=None):
            yield phrase("describe.extra_damage", dice=_amount(effect.amount, lookup, bonus))
        case Damage(type=kind):
            named = Phrase(f"damage_type.{kind}")
            said = phrase("describe.damage", dice=_amount(effect.amount, lookup, bonus), type=named)
            ways = [Phrase(f"scope.{way}") for way in ("melee", "ranged") if effect.when == when(way)]
            yield phrase("describe.scoped", subject=said, scopes=ways) if ways else said
        case Heal(temporary=False) if effect.amount.names & _UNKNOWN_YET:
            yield phrase("describe.heal_some")
        case Heal():
            yield phrase(
                "describe.temp_hp" if effect.temporary else "describe.heal",
                dice=_amount(effect.amount, lookup, bonus),
            )
        case Apply(status=status):
            yield from () if status.quiet else changes_by(status, lookup)
        case Push():
            yield phrase("describe.push" if effect.feet > 0 else "describe.pull", feet=abs(effect.feet))
        case Teleport():
            yield phrase("describe.teleport", feet=effect.feet)
        case Pool():
            yield phrase("describe.pool", dice=_amount(effect.amount, lookup))
        case Grapple():
            yield phrase("describe.grapple_dc", dc=effect.dc) if effect.dc else phrase("describe.grapple")
        case Life(when=()):
            yield Phrase(f"describe.life_{effect.to}")
        case Life() | Save() | End() | Dispel() | Grant() | Strike() | Restore() | Transform() | Chance():
            pass  # a line of the power's own says these better
        case Adjust() | Lessen() | Cancel():
            pass
        case _:
            assert_never(effect)


def changes_by(status: Status, lookup: Lookup) -> list[Atom]:
    """Return a status's conditions, and those of its modifiers that a few words can say."""
    parts: list[Atom] = [Phrase(f"condition.{name}") for name in conditions_of(status)]
    return parts + [said for one in status.modifiers if (said := _modifier(one, lookup))]


def _modifier(modifier: Modifier, lookup: Lookup) -> Atom | None:
    on, how = modifier.on, modifier.how
    if on not in SHOWN_SUBJECTS or how not in SHOWN_WAYS:
        return None
    scopes: list[Atom] = []
    for clause in modifier.when:
        named = [_scope(term.word) for term in clause.terms if not (term.scope or term.negated)]
        if len(named) < len(clause.terms) or None in named:
            return None
        scopes += filter(None, named)
    amount = _amount(modifier.by, lookup) if modifier.by else ""
    change = Phrase(
        f"change.taken_{how}" if on == "taken" and not modifier.by else f"change.{how}", {"by": amount}
    )
    if modifier.type:
        change = phrase("describe.damage", dice=change, type=Phrase(f"damage_type.{modifier.type}"))
    subject: Atom = Phrase(f"subject.{on}")
    return phrase(
        "describe.change",
        subject=phrase("describe.scoped", subject=subject, scopes=scopes) if scopes else subject,
        change=change,
    )


def _scope(tag: str) -> Atom | None:
    if tag in ABILITIES or tag in SKILLS:
        return name_of(tag)
    if tag in DAMAGE_TYPES:
        return Phrase(f"damage_type.{tag}")
    if tag in CONDITIONS:
        return Phrase(f"condition.{tag}")
    return Phrase(f"scope.{tag}") if tag in SHOWN_SCOPES else None


def reach(power: Power) -> Atom:
    if power.narrated and not power.text and power.range == ANY_DISTANCE:
        return phrase("describe.any_distance")
    distances = [feet for feet in (power.reach, *dict.fromkeys(power.range or ())) if feet]
    if area := power.area:
        shape = Phrase(f"shape.{area.shape}", {"size": area.size})
        return phrase("describe.area_at", feet=power.range[1], area=shape) if power.range else shape
    return phrase("describe.self") if power.self_only else f"{'/'.join(map(str, distances))}ft"
