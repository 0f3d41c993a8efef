"""What each kind of statement means, by its predicate. Each takes the parts that it has a place for."""

import re
from collections.abc import Callable
from typing import cast

from msgspec.structs import replace

from tansaku._games.tower.abilities.effects.base import Effect
from tansaku._games.tower.abilities.effects.cancel import Cancel
from tansaku._games.tower.abilities.effects.cover import Cover
from tansaku._games.tower.abilities.effects.cure import Cure
from tansaku._games.tower.abilities.effects.drain import Drain
from tansaku._games.tower.abilities.effects.heal import Heal
from tansaku._games.tower.abilities.effects.inflict import Inflict
from tansaku._games.tower.abilities.effects.lessen import Lessen
from tansaku._games.tower.abilities.effects.modify import Modify
from tansaku._games.tower.abilities.effects.reroll import Reroll
from tansaku._games.tower.abilities.effects.revive import Revive
from tansaku._games.tower.abilities.effects.sap import Sap
from tansaku._games.tower.abilities.effects.stride import Stride
from tansaku._games.tower.abilities.effects.substitute import Substitute
from tansaku._games.tower.abilities.effects.taint import Taint
from tansaku._games.tower.abilities.effects.ward import Ward
from tansaku._games.tower.abilities.formulas import ONE
from tansaku._games.tower.abilities.notation import blows, bonuses
from tansaku._games.tower.abilities.notation.amounts import by_level
from tansaku._games.tower.abilities.notation.clauses import Clause, Noun, require
from tansaku._games.tower.abilities.notation.draft import Draft, Trigger
from tansaku._games.tower.abilities.notation.stats import kinds_of, stats_of
from tansaku._games.tower.abilities.terms import (
    ABILITIES,
    NAMED_CHECKS,
    Ability,
    BadStatus,
    NamedCheck,
    Pool,
    Stat,
)

Meaning = Callable[[Clause, Draft], None]
_POOLS = ("hp", "mp", "fate")


def read_statement(clause: Clause, draft: Draft) -> None:
    verbs = [word.value for word in clause.has("VERB")]
    stats = {noun.stat for noun in clause.nouns}
    if meaning := next((_BY_VERB[verb] for verb in verbs if verb in _BY_VERB), None):
        meaning(clause, draft)
    elif (clause.has("MARK", "instead") and not clause.has("SIGNED")) or _names_a_means(clause):
        _substitute(clause, draft)
    elif clause.statuses and not clause.has("SIGNED") and not clause.has("AMOUNT"):
        _inflict(clause, draft)
    elif (
        "lessen" in verbs and clause.has("MARK", "all") and not (clause.has("AMOUNT") or clause.has("SIGNED"))
    ):
        _void(clause, draft)
    elif clause.has("SIGNED") or {"up", "down", "lessen"}.intersection(verbs):
        bonuses.read_bonus(clause, draft)
    elif _says_what_goes_anyway(clause, verbs, draft):
        clause.take_nouns()
        clause.take("VERB")
    elif stats == {"hp"}:
        _revive(clause, draft)
    elif stats & {"pdef", "mdef", "defence", "pdef+mdef"}:
        require(clause.has("AMOUNT") or any(noun.said("TYPE") == ["piercing"] for noun in clause.nouns))
        blows.ignore_defence(clause, draft)
    else:
        blows.read_damage(clause, draft)


def _says_what_goes_anyway(clause: Clause, verbs: list[str], draft: Draft) -> bool:
    """Return whether it only makes the check that the columns give, or takes the damage of a cover."""
    if len(clause.nouns) != 1 or clause.nouns[0].qualifiers or clause.has("AMOUNT"):
        return False
    stat, columns = clause.nouns[0].stat.removesuffix("_check"), draft.columns
    if verbs == ["take"]:
        return stat == "damage" and any(isinstance(one.effect, Cover) for one in draft.said)
    is_reaction = columns.timing == "reaction" and stat in ("evade", "reaction")
    return verbs == ["do"] and (stat == columns.check or is_reaction)


def fulfils(heading: Clause, effect: Effect) -> bool:
    """Return whether an effect is what a heading such as ダメージ増加を行なう announced."""
    named = {noun.stat for noun in heading.nouns if noun.head}
    if heading.has("VERB", "heal"):
        pool = effect.pool if isinstance(effect, Heal) else "hp"
        return isinstance(effect, Heal | Revive | Drain) and named <= {pool}
    if isinstance(effect, Lessen):
        types = {one for noun in heading.nouns for one in noun.said("TYPE")}
        is_of_it = not kinds_of(heading.nouns) and (len(types) != 1 or effect.against in types)
        return not heading.has("VERB", "up") and named <= {"damage"} and is_of_it
    if not isinstance(effect, Modify) or (effect.by.sample.mean > 0) != bool(heading.has("VERB", "up")):
        return False
    if (kinds := tuple(kinds_of(heading.nouns))) and not all(one.startswith(kinds) for one in effect.to):
        return False
    reached = " ".join(effect.to).replace("taken", "damage").replace("attack", "attack damage")
    return all(stat.replace("defence", "def") in reached for stat in named)


def _bad(statuses: list[tuple[str, object]]) -> tuple[BadStatus, ...]:
    return cast(tuple[BadStatus, ...], tuple(name for name, _ in statuses if name != "any"))


def _heal(clause: Clause, draft: Draft) -> None:
    """Read 回復, which is of HP, MP or Fate, of a bad status, or of 戦闘不能."""
    if clause.has("MARK", "as_dealt"):
        _drain(clause, draft)
        return
    clause.take("VERB", "heal", "cure", "do")
    if clause.has("MARK", "fallen"):
        _revive(clause, draft)
        return
    if clause.statuses:
        _cure(clause, draft)
        if not clause.nouns:
            return
    nouns = clause.take_nouns(*_POOLS, "healing")
    require(not any(noun.qualifiers for noun in nouns))
    amount = clause.take_formula("AMOUNT") or next((one.formula for one in clause.take("SIGNED", "+")), None)
    require(bool(amount) != bool(clause.take("MARK", "all")))
    for pool in dict.fromkeys(noun.stat.replace("healing", "hp") for noun in nouns) or ["hp"]:
        is_fallen = _last_revival(draft) is not None or draft.columns.timing == "downed"
        if pool == "hp" and amount and is_fallen:
            _get_up(draft, Revive(hp=amount))
        else:
            draft.add(Heal(pool=cast(Pool, pool), amount=amount))


def _cure(clause: Clause, draft: Draft) -> None:
    named = _bad([*clause.take_statuses(), *(("poison", None) for _ in clause.take("VERB", "detox"))])
    most = clause.take_formula("PIECES")
    either = clause.take("MARK", "either")
    if not clause.nouns or clause.has("AMOUNT"):
        clause.take("MARK", "all")
    # バッドステータス回復を行なう only announces the cure that a later sentence spells out.
    draft.said = [
        one for one in draft.said if one.effect != Cure() or one.who not in (None, draft.who or one.who)
    ]
    draft.add(Cure(statuses=named, most=most or (ONE if either else None)))


def _lift(clause: Clause, draft: Draft) -> None:
    require(clause.statuses or clause.has("MARK", "fallen"))
    _heal(clause, draft)


def _last_revival(draft: Draft) -> int | None:
    return next((place for place, one in enumerate(draft.said) if isinstance(one.effect, Revive)), None)


def _get_up(draft: Draft, revival: Revive) -> None:
    """Add a revival, or give its HP to the one that an earlier clause began."""
    if (place := _last_revival(draft)) is None:
        draft.add(revival)
    elif revival.hp != ONE:
        earlier = draft.said[place]
        require(earlier.effect == Revive() and draft.who in (None, earlier.who or draft.who))
        earlier.effect = replace(earlier.effect, hp=revival.hp)


def _revive(clause: Clause, draft: Draft) -> None:
    is_said = clause.take("VERB", "revive") + clause.take("MARK", "fallen")
    require(is_said or _last_revival(draft) is not None or draft.columns.timing == "downed")
    clause.take("VERB", "become", "do", "heal")
    has_hp, amount = clause.take_nouns("hp"), clause.take_formula("AMOUNT")
    is_whole = not amount and clause.take("MARK", "all")
    require(amount or is_whole or not has_hp)
    _get_up(draft, Revive(hp=amount or ONE))
    if is_whole:
        draft.add(Heal())


def _drain(clause: Clause, draft: Draft) -> None:
    clause.take("VERB", "drain", "heal")
    is_dealt = clause.take("MARK", "as_dealt")
    nouns = clause.take_nouns("hp", "damage")
    require(draft.who in (None, "user") or not is_dealt)
    require(not any("taken" in noun.said("WAY") for noun in nouns) and draft.trigger.event != "taken")
    draft.add(Drain(), "target")


def _inflict(clause: Clause, draft: Draft) -> None:
    """Read 毒を与える. Where the skill is not itself aimed at an opponent, its user's attacks give it."""
    clause.take("VERB", "give", "take", "become", "up", "do", "gets_through")
    nouns, statuses = clause.take_nouns(""), clause.take_statuses()
    require(_bad([*statuses]) and not any(noun.said("ELEMENT") or noun.said("TYPE") for noun in nouns))
    columns, trigger = draft.columns, draft.trigger
    only = blows.only_of(nouns, draft)
    follows = columns.timing == "after_damage" and not only
    rides = nouns or trigger.event == "damage" or trigger.of_a_roll
    rides = rides or (columns.spread == "self" and draft.who in ("target", "enemy"))
    rides = rides or (columns.spread == "self" and not draft.who and not draft.said)
    for name, strength in statuses:
        if name == "any":
            continue
        bad = cast(BadStatus, name)
        if draft.attacks or draft.blow or follows or not rides or trigger.event == "taken":
            draft.add(Inflict(status=bad, strength=strength))
        else:
            require(trigger.event != "hit")  # a hit that does no damage gives none
            draft.who = None
            draft.add(Taint(bad=bad, strength=strength, only=only))


def _ward(clause: Clause, draft: Draft) -> None:
    require(clause.statuses)
    clause.take("MARK", "all")
    draft.add(Ward(statuses=_bad([*clause.take_statuses()])))


def _void(clause: Clause, draft: Draft) -> None:
    """Read 無効 or 受けない, which is of a bad status, a skill, a defence or damage."""
    clause.take("VERB", "void", "ward", "cancel", "become", "lessen", "do")
    if clause.statuses:
        _ward(clause, draft)
    elif any(noun.stat == "damage" for noun in clause.nouns):
        clause.take("MARK", "all")
        bonuses.lessen_all(clause.take_nouns(), draft)
    elif any(noun.head for noun in clause.nouns):
        blows.ignore_defence(clause, draft)
    else:
        require(clause.take("MARK", "skill") or draft.trigger.event == "skill")
        require(all(noun.said("THAT") and len(noun.qualifiers) == 1 for noun in clause.take_nouns()))
        require(clause.take_formula("PIECES") in (None, ONE))
        if not any(isinstance(one.effect, Cancel) for one in draft.said):
            draft.add(Cancel())


def _cover(clause: Clause, draft: Draft) -> None:
    clause.take("VERB", "cover", "do")
    clause.take("MARK", "instead")
    nouns = clause.take_nouns("", "damage")
    require(
        not any(one.said("TYPE") or one.said("ELEMENT") or set(one.said("ATTACK")) - {"any"} for one in nouns)
    )
    require(not draft.trigger.against)
    if not any(isinstance(one.effect, Cover) for one in draft.said):
        draft.add(Cover(), "ally")


def _reroll(clause: Clause, draft: Draft) -> None:
    clause.take("VERB", "reroll", "do")
    clause.take("MARK", "dice", "all", "either")
    require(clause.take_formula("TIMES") in (None, ONE))
    nouns = [noun for noun in clause.take_nouns() if noun.head or not noun.said("THAT")]
    usual: Stat = "damage" if draft.columns.timing == "after_damage" else "any_check"
    stats = stats_of(nouns, draft.trigger) if nouns else draft.trigger.checks or [usual]
    require(nouns or not draft.trigger.kinds or draft.trigger.checks)
    draft.add(Reroll(of=tuple(stats)))


def _pay(clause: Clause, draft: Draft) -> None:
    """Read フェイトを1点消費, which restates the cost or gives it, or an HP loss."""
    spends = clause.take("VERB", "spend")
    clause.take("VERB", "lose", "give", "take", "do")
    nouns, amount = clause.take_nouns(*_POOLS), clause.take_formula("AMOUNT")
    require(len(nouns) == 1 and amount and not nouns[0].qualifiers)
    assert amount
    require(not any(re.search("もよい|もいい|でき|可", word.particle) for word in spends))  # it is a choice
    pool, columns = nouns[0].stat, draft.columns
    if pool == "hp" or not spends:
        require(pool != "fate")
        columns.cost_in_text &= not spends
        draft.add(Sap(pool="hp" if pool == "hp" else "mp", amount=amount), "user" if spends else None)
        return
    name, cost = "fate" if pool == "fate" else "cost", by_level(amount, columns.level)
    require(cost and getattr(columns, name) in (0, cost) and draft.who in (None, "user"))
    require(not draft.trigger.event or draft.trigger.restates)
    setattr(columns, name, cost)
    columns.cost_in_text = False


def _stride(clause: Clause, draft: Draft) -> None:
    clause.take("VERB", "stride", "do")
    clause.take("AMOUNT")  # the engine has engagements, and no distances
    require(draft.who in (None, "user") and draft.columns.spread in ("self", None))
    draft.add(Stride(), "user")


def _check_of(noun: Noun) -> NamedCheck | Ability | None:
    name = "magic" if noun.said("ATTACK") == ["spell"] and not noun.head else noun.stat.removesuffix("_check")
    return name if name in (*ABILITIES, *NAMED_CHECKS) else None


def _is_means(noun: Noun) -> bool:
    return (noun.head or noun.qualifiers[-1]).particle.startswith("で")


def _names_a_means(clause: Clause) -> bool:
    return not clause.has("SIGNED") and any(_is_means(noun) and _check_of(noun) for noun in clause.nouns)


def _substitute(clause: Clause, draft: Draft) -> None:
    """Read 回避判定の代わりに魔術判定を行なう, or 命中判定を【知力】で行なう."""
    clause.take("MARK", "instead")
    verbs = {word.value for word in clause.take("VERB", "do", "evade", "substitute")}
    nouns = clause.take_nouns()
    require(nouns)
    means = next((noun for noun in nouns if _is_means(noun)), nouns[-1])
    check = "hit" if means.stat == "hit" else _check_of(means)
    others = [noun for noun in nouns if noun is not means]
    stats = stats_of(others, Trigger()) if others else ["evade"] * ("evade" in verbs) or draft.trigger.checks
    require(check)
    assert check
    if draft.attacks:
        require(all(stat.endswith("hit") or stat == "any_check" for stat in stats))
        require(draft.columns.check in (None, "hit", check))
        draft.strike().kind = draft.strike().kind or "weapon"
        draft.columns.check = check
    else:
        require(stats)
        draft.add(Substitute(of=cast(tuple[Stat, ...], tuple(stats)), check=check))


_BY_VERB: dict[str, Meaning] = {
    "heal": _heal,
    "cure": _lift,
    "detox": _cure,
    "revive": _revive,
    "drain": _drain,
    "cover": _cover,
    "reroll": _reroll,
    "stride": _stride,
    "ignore": blows.ignore_defence,
    **dict.fromkeys(("void", "ward", "cancel"), _void),
    **dict.fromkeys(("spend", "lose"), _pay),
    **dict.fromkeys(("evade", "substitute"), _substitute),
}
