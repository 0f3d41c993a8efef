"""Settling a draft: whether it attacks, on whom each effect falls, and at which side the skill is aimed."""

from dataclasses import dataclass
from typing import Literal, cast

from msgspec.structs import replace

from tansaku._games.tower.abilities.effects.attack import Attack
from tansaku._games.tower.abilities.effects.base import Effect, Lasting
from tansaku._games.tower.abilities.effects.cancel import Cancel
from tansaku._games.tower.abilities.effects.critical import Critical
from tansaku._games.tower.abilities.effects.drain import Drain
from tansaku._games.tower.abilities.effects.harm import Harm
from tansaku._games.tower.abilities.effects.heal import Heal
from tansaku._games.tower.abilities.effects.inflict import Inflict
from tansaku._games.tower.abilities.effects.lessen import Lessen
from tansaku._games.tower.abilities.effects.modify import Modify
from tansaku._games.tower.abilities.effects.reroll import Reroll
from tansaku._games.tower.abilities.effects.sap import Sap
from tansaku._games.tower.abilities.effects.substitute import Substitute
from tansaku._games.tower.abilities.formulas import ONE
from tansaku._games.tower.abilities.notation.clauses import NotUnderstoodError, require
from tansaku._games.tower.abilities.notation.draft import Blow, Draft, Said, Span, Trigger
from tansaku._games.tower.abilities.notation.fitting import fits_its_attack, heeds_its_trigger
from tansaku._games.tower.abilities.terms import ACTION_TIMINGS, Side

_AIMED = (*ACTION_TIMINGS, "setup", "initiative", "before_combat", "cleanup")


@dataclass
class Settled:
    effects: list[tuple[Effect, Span]]
    side: Side | None  # None: it is for its user alone


def settle(draft: Draft) -> Settled:
    """Return the effects that stand. The words of any that cannot are added to the draft's unread."""
    effects: list[tuple[Effect, Span]] = []
    attack, span = None, draft.blow.span if draft.blow else (0, 0)
    try:
        attack = _attack(draft)
    except NotUnderstoodError:
        draft.unread = draft.unread or [span]  # what it lacks may be in the words that were not understood
    sides: set[Side] = set()
    for said in draft.said:
        if not heeds_its_trigger(said, draft, attack):
            draft.unread.append(said.trigger.span or said.span)
            continue
        try:
            effect = _in_attack(said, attack, draft) if attack else _alone(said, draft)
        except NotUnderstoodError:
            draft.unread.append(said.span)
            continue
        effects.append((effect, said.span))
        if effect.whom == "target":
            sides.add(_side(said, draft))
    for gives, where in draft.criticals:
        # An attack's critical adds its dice anyway, and where nothing is rolled there are none to add.
        if gives == "no_cost":
            effects.append((Critical(whom="user", gives="no_cost"), where))
        elif not attack and any(effect.rolls() for effect, _ in effects):
            effects.append((Critical(), where))
    if attack:
        return Settled([(_needing(attack, draft), span), *effects], "enemy")
    if len(sides) > 1:  # a boon with a price is for an ally, but nobody heals and harms one target
        if not all(isinstance(one, Lasting) for one, _ in effects if one.whom == "target"):
            draft.unread += [where for one, where in effects if one.whom == "target"]
        sides = {draft.columns.side or "any"}
    return Settled(effects, next(iter(sides), None))


def _is_harmful(effect: Effect) -> bool:
    if isinstance(effect, Modify):
        return (effect.by.sample.mean < 0) != ("taken" in effect.to)
    return isinstance(effect, Inflict | Harm | Sap | Drain | Cancel)


def _side(said: Said, draft: Draft) -> Side:
    who = said.who if said.who in ("ally", "enemy") else said.trigger.who if not said.trigger.event else None
    if who in ("ally", "enemy") and (who == said.who or isinstance(said.effect, Reroll)):
        return cast(Side, who)
    if isinstance(said.effect, Reroll):
        return draft.columns.side or ("ally" if said.trigger.event == "fails" else "any")
    return "enemy" if _is_harmful(said.effect) else "ally"


def _attack(draft: Draft) -> Attack | None:
    """Return the skill's attack. Damage that needs no check is no attack, and joins the other effects."""
    columns, blow = draft.columns, draft.blow or Blow((0, 0))
    kind = blow.kind if blow.kind != "any" else None
    is_hostile = any(_is_harmful(one.effect) and one.who != "user" for one in draft.said)
    is_hostile &= columns.spread != "self" and all(
        _is_harmful(one.effect) or one.who == "user" for one in draft.said
    )
    if not kind and columns.is_weapon_attack:
        kind = "special" if blow.damage and columns.check == "hit" and not columns.by_weapon else "weapon"
    elif (
        not kind and columns.check and (blow.kind or blow.damage or (is_hostile and columns.timing in _AIMED))
    ):
        kind = {"magic": "magic", "hit": "weapon"}.get(columns.check, "special")
        kind = "weapon" if columns.by_weapon and not blow.damage else kind
    elif not kind and draft.could_attack and (blow.kind or blow.damage):
        is_spell = blow.damage and (blow.damage_type == "magic" or blow.element or columns.is_spell)
        kind = "magic" if is_spell else "special" if blow.damage else "weapon"
    if not kind:
        _deal_outright(draft)
        return None
    require(not (blow.is_harmless and blow.damage))
    kind = "special" if blow.is_harmless and kind != "magic" else kind
    if kind in ("melee", "ranged") and columns.ranged is None:
        columns.ranged = kind == "ranged"
    require(kind != "melee" or not columns.ranged)
    if kind in ("magic", "special"):
        require(blow.damage or (is_hostile and not (blow.damage_type or blow.element)) or _has_rider(draft))
        columns.ranged = True if columns.ranged is None and not columns.by_weapon else columns.ranged
        # A sheet may call any attack's check 命中判定.
        columns.check = None if kind == "magic" and columns.check == "hit" else columns.check
    else:
        require(not blow.damage)
    return Attack(
        kind=cast(Literal["magic", "special"], kind) if kind in ("magic", "special") else "weapon",
        times=blow.times or ONE,
        damage=blow.damage,
        damage_type=blow.damage_type,
        element=blow.element,
    )


def _has_rider(draft: Draft) -> bool:
    return any(one.trigger.event == "hit" and _is_harmful(one.effect) for one in draft.said)


def _deal_outright(draft: Draft) -> None:
    if not (blow := draft.blow) or (blow.is_harmless and not (blow.kind or blow.damage)):
        return
    require(blow.damage and (blow.damage_type or blow.element) and not (blow.kind or blow.times))
    assert blow.damage
    harm = Harm(damage=blow.damage, damage_type=blow.damage_type or "magic", element=blow.element)
    trigger = draft.trigger if draft.trigger.event == "taken" else Trigger()
    draft.said.insert(0, Said(harm, "target", blow.span, 0, trigger))


def _needing(attack: Attack, draft: Draft) -> Attack:
    """Return the attack with what its other effects wait for, which must be the same for all."""
    waiting = [one for one in draft.said if one.trigger.event in ("hit", "damage") and not one.is_own_bonus]
    events = {one.trigger.event for one in waiting}
    if len(events) > 1 or ("damage" in events and not attack.hurts):
        draft.unread += [one.span for one in waiting]
    return replace(attack, needs="hit") if events == {"hit"} and attack.hurts else attack


def _timed(said: Said) -> Effect:
    effect = said.effect
    if said.length and isinstance(effect, Lessen):
        require(effect.by and not effect.against)
        assert effect.by
        effect = Modify(to=("taken",), by=effect.by.negated())
    if said.length and isinstance(effect, Lasting):
        return replace(effect, lasts=said.length[0], rounds=said.length[1])
    return effect


def _in_attack(said: Said, attack: Attack, draft: Draft) -> Effect:
    effect, event = _timed(said), said.trigger.event
    require(said.who != "ally")
    if isinstance(effect, Modify) and said.is_own_bonus:
        # A status would come only after the attack, and so leave the attack itself out.
        require(event != "damage" and (not said.length or said.length[0] == "process"))
        require(
            fits_its_attack(effect, attack, draft.columns)
            and not (event == "hit" and effect.to != ("damage",))
        )
        return replace(effect, whom="user", lasts=None)
    is_harmful = _is_harmful(effect)
    if said.who == "user" or not is_harmful:
        # What is for the user is applied whether the attack hits or not.
        is_unconditional = event not in ("hit", "damage") or (
            said.trigger.sentence != said.sentence and not isinstance(effect, Heal)
        )
        require(is_unconditional and said.who in (None, "user") and not effect.answers_only)
        require(not isinstance(effect, Lasting) or isinstance(effect, Modify) or said.length)
        return replace(effect, whom="user")
    if isinstance(effect, Modify):
        # 回避-1D alone may be the price, or the point.
        require(said.who or event or effect.to == ("reaction",))
        meets_it = set(effect.to) <= {"evade", "reaction", "pdef", "mdef"}
        is_brief = not said.length or (said.length[0] == "process" and not event)
        if meets_it and is_brief and (not event or said.this_roll):
            return replace(effect, lasts="roll")
    require(not isinstance(effect, Sap) or said.who or event)
    return effect


def _alone(said: Said, draft: Draft) -> Effect:
    """Return an effect of a skill that makes no attack."""
    effect, columns, event = _timed(said), draft.columns, said.trigger.event
    is_harmful = _is_harmful(effect)
    if said.is_vague and isinstance(effect, Modify) and columns.side != "enemy":
        # Nobody's skill is only to weaken their own blows. Beside a bonus to hit, it is the price of that.
        others = [one for one in draft.said if one is not said]
        require(any(one.is_of_an_attack for one in others) if others else columns.spread == "self")
        effect, is_harmful = (effect, True) if others else (replace(effect, to=("taken",)), False)
    if isinstance(effect, Substitute) and not said.who:
        return replace(effect, whom="user")
    if isinstance(effect, Cancel):
        require(said.who not in ("user", "ally"))
        return effect
    if columns.timing == "after_damage" and is_harmful and said.who != "user":
        if not isinstance(effect, Modify):
            return effect  # on the other party to the attack, whatever the target column says
        if event in ("damage", "taken"):
            require(said.who)
            return effect if said.length else replace(effect, lasts="process")
    require(not isinstance(effect, Drain) or columns.timing == "special")
    is_for_others = said.who in ("ally", "enemy") or (said.who == "target" and is_harmful)
    if columns.spread == "self":
        is_covering = effect.__struct_config__.tag == "cover"
        require(not is_for_others or is_covering or isinstance(effect, Drain))
        require(not isinstance(effect, Harm | Inflict) or said.who == "user")
        return effect if is_for_others else replace(effect, whom="user")
    is_users = said.who == "user" or (not said.who and said.trigger.who == "user" and not is_harmful)
    is_unaimed = columns.spread is None and not said.who and columns.ranged is None
    is_users |= is_unaimed and (not is_harmful or isinstance(effect, Modify))
    require(
        is_users
        or not columns.side
        or (columns.side == "enemy") == is_harmful
        or isinstance(effect, Lasting | Reroll)
    )
    return replace(effect, whom="user") if is_users else effect
