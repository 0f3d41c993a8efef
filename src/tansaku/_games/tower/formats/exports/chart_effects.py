"""Writes a chart's effects in words, for a GM who runs them by hand."""

from collections.abc import Sequence
from functools import reduce
from typing import assert_never

from tansaku._dice import Dice
from tansaku._games.tower.content import effects as fx
from tansaku._games.tower.content.schema import Content
from tansaku._wording import Atom, Phrase, phrase


def described(effects: Sequence[fx.Effect], content: Content) -> list[Atom]:
    return [text for effect in effects for text in _texts(effect, content)]


def _texts(effect: fx.Effect, content: Content) -> list[Atom]:
    match effect:
        case fx.Say():
            return [effect.text]
        case fx.RollChart():
            name = content.charts[effect.chart].name
            if effect.row is None:
                return [phrase("effect_text.chart", chart=name)]
            return [phrase("effect_text.row", chart=name, row=effect.row)]
        case fx.Areas():
            return [phrase("effect_text.areas", count=effect.count)]
        case fx.Encounter():
            return [phrase("effect_text.encounter", details=_encounter(effect))]
        case fx.Foe():
            if effect.surprise:
                return [phrase("effect_text.foe"), phrase("effect_text.surprise")]
            return [phrase("effect_text.foe")]
        case fx.Boss():
            return [phrase("effect_text.boss")]
        case fx.Intrusion():
            return _intrusion(effect)
        case fx.Gold():
            return [phrase("effect_text.gold", dice=str(effect.dice), times=effect.times)]
        case fx.Treasure():
            return [phrase("effect_text.treasure", dice=str(effect.dice), value=effect.value)]
        case fx.Herbs():
            return [phrase("effect_text.herbs", dice=str(effect.dice), heal=str(effect.heal))]
        case fx.GiveItem():
            return [phrase("effect_text.item", item=content.items[effect.item].name)]
        case fx.LoseItem():
            return [phrase("effect_text.lose_item")]
        case fx.Restore():
            pools = [Phrase(f"field.{pool}") for pool in effect.pools]
            if effect.dice is None:
                return [phrase("effect_text.restore_all", whom=_whom(effect.whom), pools=pools)]
            amount = _amount(effect.dice, effect.a_stratum)
            return [phrase("effect_text.restore", whom=_whom(effect.whom), pools=pools, amount=amount)]
        case fx.Hurt():
            amount = _amount(effect.dice, effect.a_stratum)
            return [Phrase(f"effect_text.lose_{effect.pool}", {"whom": _whom(effect.whom), "amount": amount})]
        case fx.PutStatus():
            status = effect.status
            return [
                phrase("effect_text.status", whom=_whom(effect.whom), name=status.name, effect=status.summary)
            ]
        case fx.Pit():
            return [phrase("effect_text.pit")]
        case fx.Guardian():
            return [phrase("effect_text.guardian", chart=content.charts[effect.chart].name)]
        case fx.Chest():
            return [phrase("effect_text.chest")]
        case fx.Test():
            return _test(effect, content)
        case fx.Choice():
            return [effect.text, *(_branch(branch, content) for branch in effect.options)]
        case _:
            assert_never(effect)


def _whom(whom: fx.Whom) -> Atom:
    return Phrase(f"effect_text.{whom}")


def _amount(dice: Dice, a_stratum: int) -> Atom:
    if not a_stratum:
        return str(dice)
    return phrase("effect_text.by_stratum", dice=str(dice), more=str(Dice(a_stratum, dice.sides)))


def _count(count: fx.Count | None) -> Atom:
    if count is None:
        return 1
    dice = f"{count.dice}/2" if count.half else str(count.dice)
    lowest = (count.dice.count + count.dice.bonus) // (2 if count.half else 1)
    return dice if lowest >= count.least else phrase("effect_text.at_least", dice=dice, least=count.least)


def _intrusion(effect: fx.Intrusion) -> list[Atom]:
    texts: list[Atom] = []
    if effect.by:
        texts.append(phrase("effect_text.intrusion", by=effect.by))
    if effect.check:
        texts.append(phrase("effect_text.intrusion_check"))
    if not effect.can_hide:
        texts.append(phrase("effect_text.no_hiding"))
    if effect.surprise:
        texts.append(phrase("effect_text.foe_surprises"))
    return texts


def _encounter(effect: fx.Encounter) -> list[Atom]:
    texts: list[Atom] = [
        phrase("effect_text.level", by=f"{effect.level:+}" if effect.level else ""),
        phrase("effect_text.kinds", kinds=_count(effect.kinds), count=_count(effect.count))
        if effect.kinds
        else phrase("effect_text.count", count=_count(effect.count)),
    ]
    if effect.mob:
        texts.append(phrase("field.mob"))
    if effect.surprise:
        texts.append(phrase("effect_text.surprise"))
    if effect.bonus:
        texts.append(phrase("effect_text.bonus", by=effect.bonus))
    if effect.bonus_a_stratum:
        texts.append(phrase("effect_text.bonus_a_stratum", by=effect.bonus_a_stratum))
    return texts


def _test(test: fx.Test, content: Content) -> list[Atom]:
    abilities = reduce(
        lambda one, other: phrase("effect_text.either", one=one, other=other),
        (Phrase(f"field.{ability}") for ability in test.abilities),
    )
    outcomes = {"passed": test.passed, "failed": test.failed, "each_failure": test.each_failure}
    return [
        phrase("effect_text.test", whom=_whom(test.whom), abilities=abilities, target=test.target),
        *(
            phrase("effect_text.insight", ability=Phrase(f"field.{ability}"), text=text)
            for ability, text in test.insight.items()
        ),
        *(
            Phrase(f"effect_text.{outcome}", {"then": described(effects, content)})
            for outcome, effects in outcomes.items()
            if effects
        ),
    ]


def _branch(branch: fx.Branch, content: Content) -> Atom:
    then = described(branch.effects, content) or [phrase("original_table.nothing")]
    return phrase("effect_text.branch", label=branch.label, then=then)
