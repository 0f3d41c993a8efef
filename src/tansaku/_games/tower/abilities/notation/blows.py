"""Clauses about attacks: making them, their damage and its type, and how many they take."""

from typing import Literal, cast

from tansaku._games.tower.abilities.effects.convert import Convert
from tansaku._games.tower.abilities.effects.harm import Harm
from tansaku._games.tower.abilities.effects.modify import Modify
from tansaku._games.tower.abilities.effects.widen import Widen
from tansaku._games.tower.abilities.formulas import ONE, Formula
from tansaku._games.tower.abilities.notation.bonuses import lessen_all
from tansaku._games.tower.abilities.notation.clauses import Clause, Noun, require
from tansaku._games.tower.abilities.notation.draft import Draft, Trigger
from tansaku._games.tower.abilities.notation.stats import kinds_of, stats_of
from tansaku._games.tower.abilities.terms import DamageStat, DamageType, Element, Spread

_WEAPONS = {"weapon", "melee", "ranged"}


def only_of(nouns: list[Noun], draft: Draft) -> DamageStat | None:
    """Return the one kind of attack that nouns or the trigger name, by its damage."""
    kinds = kinds_of(nouns) or draft.trigger.kinds
    kinds = ["weapon"] if set(kinds) == {"melee", "ranged"} else kinds
    require(len(kinds) < 2)
    return cast(DamageStat, f"{kinds[0]}_damage") if kinds else None


def take_attack(clause: Clause, draft: Draft) -> None:
    """Take 武器攻撃 out of a clause, where it says that the skill is one and narrows nothing."""
    is_made = bool(clause.has("VERB", "do")) and draft.columns.timing == "major"
    is_aimed = clause.has("VERB", "do") and draft.columns.spread not in ("self", None)
    if not (draft.could_attack or ((is_made or is_aimed) and not draft.columns.needs_no_check)):
        return
    for noun in list(clause.nouns):
        words = [word for word in noun.qualifiers if word.kind == "ATTACK"]
        stands_alone = not noun.head or any(word.particle.startswith((" ", "(", "し", ":")) for word in words)
        narrows = noun.said("THAT") or (clause.has("VERB", "give", "become") and not draft.attacks)
        if not words or not stands_alone or (narrows and not clause.has("AMOUNT")):
            continue
        require(not (clause.has("SIGNED") and len(clause.nouns) == 1 and not noun.head))
        is_again = draft.blow and draft.blow.is_made and clause.has("VERB", "do")
        require(not is_again or clause.has("TIMES"))  # which may or may not be a second attack
        _attack(draft, [word.value for word in words])
        draft.strike().is_made |= bool(clause.has("VERB", "do"))
        if len(words) > 1:
            clause.take("MARK", "either")
        noun.qualifiers = [word for word in noun.qualifiers if word.kind != "ATTACK"]
        if not noun.qualifiers and not noun.head:
            clause.nouns.remove(noun)
        if not clause.has("VERB", "heal", "reroll"):
            clause.take("VERB", "do")
    if draft.attacks and (times := clause.take_formula("TIMES")):
        blow = draft.strike()
        require(not times.rolls and blow.times in (None, times))
        blow.times = times
        clause.take("VERB", "do")


def _attack(draft: Draft, kinds: list[str]) -> None:
    named = {"magic" if kind == "spell" else kind for kind in kinds} - {"any"}
    require(len(named) < 2 or named <= _WEAPONS)
    require(not draft.trigger.event or draft.trigger.event in ("taken", "falls"))
    kind = "weapon" if len(named) > 1 else next(iter(named), "any")
    blow = draft.strike()
    require(blow.kind in (None, "any", kind) or kind == "any" or (blow.kind == "weapon" and kind in _WEAPONS))
    # A second sentence that attacks again may or may not be a second attack.
    require(not blow.kind or kind != blow.kind or not (draft.said or blow.damage))
    blow.kind = blow.kind if kind == "any" and blow.kind else kind


def read_spread(clause: Clause, draft: Draft) -> bool:
    """Take the words for how many a skill reaches. Return whether they widen later actions."""
    spreads = [word.value for word in clause.take("SPREAD")]
    most = clause.take_formula("BODIES")
    columns = draft.columns
    # In an attack, 至近の敵にはダメージ+2 is a condition. So is any such word before 場合.
    only_restates = clause.kind == "condition" or (
        draft.attacks and bool(clause.has("SIGNED")) and bool(draft.who)
    )
    only_restates |= draft.trigger.event in ("hit", "damage")
    if clause.take("NEAR"):
        require(columns.ranged is False or not only_restates)
        require(columns.ranged is not True and columns.spread not in ("self", "all"))
        columns.ranged = False
        spreads = ["engagement" if one == "every" else one for one in spreads]
    if not spreads and not most:
        return False
    require(not most or not most.rolls)
    changes = clause.take("VERB", "become", *["up"] * (not clause.nouns or not clause.nouns[-1].head))
    is_bare = all(not noun.head for noun in clause.nouns) and not clause.statuses and not clause.has("AMOUNT")
    is_bare = is_bare and not clause.has("SIGNED") and all(one.value == "do" for one in clause.has("VERB"))
    spread = "one" if most else next((one for one in reversed(spreads) if one != "every"), "every")
    if is_bare and not draft.attacks and (changes or columns.spread == "self") and columns.timing != "major":
        require(set(spreads[:-1]) <= {"one", spread} and (most or spread != "one"))
        _widen(clause, draft, spread, most or ONE)
        return True
    clause.words += [] if is_bare else changes
    if is_bare and draft.attacks:  # その攻撃の対象を…
        clause.nouns = [noun for noun in clause.nouns if noun.said("ATTACK") != ["any"]]
    if spread == "every":
        spread = columns.spread if columns.spread in ("engagement", "all") else "all"
    is_wider_attack = draft.attacks and (columns.spread, columns.most) == ("one", ONE) and not only_restates
    require(
        columns.spread is None or is_wider_attack or (columns.spread, columns.most) == (spread, most or ONE)
    )
    columns.spread, columns.most = cast(Spread, spread), most or ONE
    return False


def _widen(clause: Clause, draft: Draft, spread: str, most: Formula) -> None:
    nouns = clause.take_nouns()
    require(not any(noun.said("ELEMENT") or set(noun.said("TYPE")) - {"magic"} for noun in nouns))
    clause.take("MARK", "skill")
    clause.take("VERB", "do")
    attacks = [kind for noun in nouns for kind in noun.said("ATTACK")]
    only: DamageStat | Literal["magic"] | None = only_of(nouns, draft)
    if only == "magic_damage" and "magic" not in attacks and (nouns or draft.trigger.of_spells):
        only = "magic"
    elif not only and (attacks or draft.trigger.of_a_roll):
        only = "damage"
    wide = cast(Literal["one", "engagement", "all"], "all" if spread == "every" else spread)
    draft.who = None if draft.who == "target" else draft.who
    draft.add(Widen(spread=wide, most=most, only=only))


def read_damage(clause: Clause, draft: Draft) -> None:
    """Read 2D+10の〈火〉属性の魔法ダメージを与える, or any part of it."""
    amount, nouns = clause.take_formula("AMOUNT"), clause.take_nouns("damage", "", "attack")
    verbs = {word.value for word in clause.take("VERB", "do", "give", "become", "take")}
    ways = {way for noun in nouns for way in noun.said("WAY")}
    if amount and amount.text == "0":
        lessen_all(nouns, draft)
        return
    require("taken" not in ways and ("take" not in verbs or (amount and draft.who)))
    told = nouns[-1:] if not amount and "become" in verbs else nouns
    damage_type, element = _kind(told)
    is_after = draft.trigger.event in ("hit", "damage")
    if draft.trigger.event == "hit" and draft.blow and draft.blow.kind in ("magic", "special"):
        is_after = bool(draft.blow.damage)  # a spell's first damage is its attack's own
    if amount and "extra" in ways and not (damage_type or element or draft.trigger.event == "damage"):
        draft.add(Modify(to=tuple(stats_of([one for one in nouns if one.head], draft.trigger)), by=amount))
    elif amount and (
        (is_after and (draft.attacks or not draft.could_attack)) or (draft.who == "user" and verbs & {"take"})
    ):
        require(damage_type or element or "extra" in ways or draft.who == "user")
        usual: DamageType = "magic" if element else "piercing"
        draft.add(Harm(damage=amount, damage_type=damage_type or usual, element=element))
    elif amount or draft.attacks or draft.blow or (draft.could_attack and not verbs and not draft.length):
        _describe_the_blow(draft, nouns, amount, damage_type, element)
    else:
        is_of_blows = any(noun.head or noun.said("ATTACK") for noun in nouns) or not draft.who
        require((damage_type or element) and is_of_blows)
        earlier = [noun for noun in nouns[:-1] if noun.head]
        require(not any(noun.said("ELEMENT") or set(noun.said("TYPE")) - {"physical"} for noun in earlier))
        require(verbs or all(isinstance(one.effect, Modify) for one in draft.said))
        only = only_of(
            [Noun([word for word in one.qualifiers if word.kind == "ATTACK"]) for one in nouns], draft
        )
        draft.add(Convert(damage_type=damage_type or "magic", element=element, only=only))


def _describe_the_blow(
    draft: Draft,
    nouns: list[Noun],
    amount: Formula | None,
    damage_type: DamageType | None,
    element: Element | None,
) -> None:
    require(nouns or draft.attacks or draft.blow or draft.could_attack)
    require(not draft.length and draft.trigger.event not in ("damage", "fails"))
    require(all(noun.stat != "attack" and "extra" not in noun.said("WAY") for noun in nouns))
    if kinds := [kind for noun in nouns if not noun.said("THAT") for kind in noun.said("ATTACK")]:
        require(draft.could_attack)
        if not draft.attacks:
            _attack(draft, kinds)
    blow = draft.strike()
    for name, value in {"damage": amount, "damage_type": damage_type, "element": element}.items():
        require(not value or getattr(blow, name) in (None, value))
        setattr(blow, name, value or getattr(blow, name))
    require(amount or damage_type or element or blow.damage)


def _kind(nouns: list[Noun]) -> tuple[DamageType | None, Element | None]:
    types = {one for noun in nouns for one in noun.said("TYPE")}
    elements = {one for noun in nouns for one in noun.said("ELEMENT")}
    require(len(types) < 2 and len(elements) < 2)
    return cast(DamageType | None, next(iter(types), None)), cast(Element | None, next(iter(elements), None))


def ignore_defence(clause: Clause, draft: Draft) -> None:
    """Read 防御力を無視する, which makes the damage piercing."""
    nouns = clause.take_nouns()
    amount = clause.take_formula("AMOUNT")
    require(amount is None or amount.text == "0")
    clause.take("VERB", "ignore", "become", "void", "give")
    named = [Noun(one.qualifiers, one.head) for one in nouns if one.stat not in ("", "damage")]
    for noun in named:
        noun.qualifiers = [word for word in noun.qualifiers if word.kind != "ATTACK"]
    stats = set(stats_of(named, Trigger()))
    require(stats and stats <= {"pdef", "mdef"} and draft.trigger.event != "damage")
    if draft.attacks or draft.blow:
        blow = draft.strike()
        is_magic = blow.kind == "magic" or blow.damage_type == "magic" or blow.element
        require(("mdef" if is_magic else "pdef") in stats and not draft.length)
        blow.damage_type = "piercing"
    else:
        usual: DamageStat | None = (
            None if len(stats) > 1 else "weapon_damage" if "pdef" in stats else "magic_damage"
        )
        # Unless it says whose attack, or whose defence, it may be about the skill's own target.
        is_clear = draft.who in ("target", "enemy") or not amount
        require(is_clear if draft.columns.spread == "self" else any(one.said("ATTACK") for one in nouns))
        draft.who = None
        draft.add(Convert(damage_type="piercing", only=only_of(nouns, draft) or usual))
