"""Clauses that add to a figure or take from it, and those that lessen damage."""

from dataclasses import replace
from typing import cast

from tansaku._games.tower.abilities.effects.convert import Convert
from tansaku._games.tower.abilities.effects.lessen import Lessen
from tansaku._games.tower.abilities.effects.modify import Modify
from tansaku._games.tower.abilities.effects.sap import Sap
from tansaku._games.tower.abilities.formulas import Formula
from tansaku._games.tower.abilities.notation.clauses import Clause, Noun, require
from tansaku._games.tower.abilities.notation.columns import OF_A_CHECK, OF_DAMAGE
from tansaku._games.tower.abilities.notation.draft import Draft
from tansaku._games.tower.abilities.notation.stats import kinds_of, stats_of
from tansaku._games.tower.abilities.notation.triggers import BEFORE_THE_MAJOR
from tansaku._games.tower.abilities.terms import ABILITIES, FREE_TIMINGS, PASSIVE_TIMINGS, DamageType, Stat


def read_bonus(clause: Clause, draft: Draft) -> None:
    """Read ダメージに+2D, 命中判定のダイスを1個増やす or 受けるダメージを5点軽減."""
    lessens = bool(clause.has("VERB", "lessen"))
    size, by = _change(clause)
    clause.take("VERB", "do", "give", "take", "become")
    clause.take("MARK", "all")
    if draft.said:  # 命中-1Dの代わりに…
        clause.take("MARK", "instead")
    nouns, takes_away = clause.take_nouns(), by != size
    if any(noun.stat == "damage" for noun in nouns):  # ダメージロールの結果
        nouns = [noun for noun in nouns if noun.stat != "result" or (noun.head and noun.head.text != "結果")]
    if clause.take("MARK", "either"):  # only one roll is at hand, or one attack
        require(sum(len(one.said("ATTACK")) or 1 for one in nouns) > 1)
        require(draft.columns.timing in OF_A_CHECK or len({one.stat for one in nouns if one.head}) == 1)
    if takes_away and nouns and all(noun.stat in ("hp", "mp") for noun in nouns) and not lessens:
        for noun in nouns:
            draft.add(Sap(pool="hp" if noun.stat == "hp" else "mp", amount=size))
    elif lessens or _is_taken(nouns, draft, takes_away=takes_away):
        _change_damage_taken(nouns, size, draft, takes_away=takes_away)
    else:
        scope = replace(draft.trigger, kinds=draft.trigger.kinds or draft.kinds)
        is_narrowed = all(noun.stat in ("hit", "damage") and not noun.qualifiers for noun in nouns)
        stats = stats_of(nouns, scope if is_narrowed else draft.trigger) if nouns else _unnamed(draft)
        # 対象への攻撃 is an attack on it, and 回復+2D in a major action may be the healing itself.
        require(not draft.towards or (draft.attacks and draft.who == "target"))
        is_vague = any(noun.head and noun.head.text.endswith("回復") for noun in nouns)
        require(not is_vague or draft.columns.timing != "major")
        if takes_away and _is_a_feint(nouns, stats, draft):
            draft.add(Modify(to=("feint",), by=size), "user")
            return
        draft.add(Modify(to=tuple(stats), by=_as_bonus(by, nouns)), "user" if draft.towards else None)
        is_bare = stats == ["damage"] and not any(noun.qualifiers for noun in nouns)
        draft.said[-1].is_vague = takes_away and is_bare and draft.who != "enemy"


def _is_a_feint(nouns: list[Noun], stats: list[Stat], draft: Draft) -> bool:
    """Return whether a penalty on 攻撃に対するリアクション falls on those whom the user attacks."""
    is_users = draft.who == "user" or (draft.columns.spread == "self" and not draft.who)
    is_to_an_attack = any(noun.said("ATTACK") or "against" in noun.said("THAT") for noun in nouns)
    if not (is_users and is_to_an_attack and {"evade", "reaction"}.issuperset(stats)):
        return False
    # Beside a bonus it may be the price, and at a roll's own timing the user may be either party.
    require(not (draft.said or draft.attacks or draft.towards))
    timing = draft.columns.timing
    require(timing in BEFORE_THE_MAJOR or (timing in ("setup", "passive") and stats == ["reaction"]))
    return True


def _as_bonus(by: Formula, nouns: list[Noun]) -> Formula:
    """Return a change as the engine keeps it: three of 基本値 make one of an ability's bonus."""
    bases = [noun for noun in nouns if noun.head and noun.head.text.endswith("基本値")]
    if not bases:
        return by
    require(not (by.names or by.rolls or by.sample.bonus % 3))
    require(
        len(bases) == len(nouns) or (bases == nouns[-1:] and all(noun.stat in ABILITIES for noun in nouns))
    )
    return Formula.parse(str(by.sample.bonus // 3))


def lessen_all(nouns: list[Noun], draft: Draft) -> None:
    require(_answers_damage(draft))
    draft.add(Lessen(against=_against(nouns, draft)))


def _change(clause: Clause) -> tuple[Formula, Formula]:
    """Return the size of a change, and the change with its sign."""
    signed, pieces = clause.take("SIGNED"), clause.has("PIECES")
    up, down = clause.take("VERB", "up"), clause.take("VERB", "down", "lessen")
    size = signed[0].formula if signed else clause.take_formula("PIECES" if pieces else "AMOUNT")
    require(size and not (up and down) and len(signed) < 2)
    assert size
    is_minus = signed[0].value == "-" if signed else bool(down)
    require(not (is_minus and up) and not (down and not is_minus and down[0].value != "lessen"))
    in_dice = clause.take("MARK", "dice")
    require(in_dice or size.rolls or not (pieces or (signed and signed[0].text.endswith(("個", "つ")))))
    if in_dice and not size.rolls:
        size = Formula.parse(f"{size}D" if size.text.isdigit() else f"({size})D")
    return size, size.negated() if is_minus or down else size


def _unnamed(draft: Draft) -> list[Stat]:
    """Return what a bare +1D adds to: the roll that the timing or a condition has named."""
    trigger, timing = draft.trigger, draft.columns.timing
    if trigger.checks:
        return trigger.checks
    if draft.said and isinstance(last := draft.said[-1].effect, Convert):  # …に変更し、さらに+2
        return [last.only or "damage"]
    if timing in OF_DAMAGE:
        return cast(list[Stat], [f"{kind}_damage" for kind in trigger.kinds] or ["damage"])
    if timing == "reaction":
        return ["evade"]
    require(timing in OF_A_CHECK and not trigger.kinds)
    return ["any_check"]


def _is_taken(nouns: list[Noun], draft: Draft, *, takes_away: bool) -> bool:
    """Return whether the damage is what someone takes. ダメージ-5 is, at the timings of a damage roll."""
    ways = {way for noun in nouns for way in noun.said("WAY")}
    if "taken" in ways:
        return True
    if any(noun.stat != "damage" for noun in nouns) or "dealt" in ways or draft.attacks:
        return False
    if draft.trigger.event == "taken" or (draft.towards and nouns and not kinds_of(nouns)):
        return True
    is_an_attackers = (
        draft.who == "enemy"
        or draft.columns.side == "enemy"
        or (draft.who and any(noun.said("ATTACK") and not noun.said("THAT") for noun in nouns))
    )
    return takes_away and not is_an_attackers and draft.columns.timing in (*OF_DAMAGE, "reaction")


def _answers_damage(draft: Draft) -> bool:
    return draft.columns.timing in (*OF_DAMAGE, "reaction", *FREE_TIMINGS) and not draft.length


def _against(nouns: list[Noun], draft: Draft) -> DamageType | None:
    require(all(noun.stat in ("damage", "") and not noun.said("ELEMENT") for noun in nouns))
    require(not any(set(noun.said("ATTACK")) - {"any"} or "dealt" in noun.said("WAY") for noun in nouns))
    types = {one for noun in nouns for one in noun.said("TYPE")}
    require(len(types) < 2 or types == {"physical", "magic"})
    return cast(DamageType, types.pop()) if len(types) == 1 else draft.trigger.against


def _change_damage_taken(nouns: list[Noun], size: Formula, draft: Draft, *, takes_away: bool) -> None:
    against = _against(nouns, draft)
    if takes_away and _answers_damage(draft):
        draft.add(Lessen(by=size, against=against))
    elif against:
        # Less damage of one type is more of that defence, but a sheet's total would not hold a passive's.
        require(against != "piercing" and takes_away and draft.columns.timing not in PASSIVE_TIMINGS)
        draft.add(Modify(to=("pdef" if against == "physical" else "mdef",), by=size))
    else:
        draft.add(Modify(to=("taken",), by=size.negated() if takes_away else size))
