"""Rolling damage and healing, with what the user's modifiers add to them (R20, R26)."""

from tansaku._dice import Dice
from tansaku._engine.events import Roll
from tansaku._engine.seats import Audience
from tansaku._games.rounds.abilities.powers import Damage, Heal
from tansaku._games.rounds.content.terms import DamageType
from tansaku._games.rounds.rules import bonuses
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.facts import Facts
from tansaku._games.rounds.rules.lasting import ties
from tansaku._games.rounds.rules.occasions import Wound
from tansaku._games.rounds.rules.using.uses import Use
from tansaku._wording import Atom, phrase

_MOST_EXPLOSIONS = 10


def dice_of(use: Use, effect: Damage, facts: Facts, *, main: bool) -> Dice:
    """Return an effect's dice. The user's modifiers work on the `main` one, which is the power's first.

    R20: a critical hit doubles the dice, and not the modifier.
    """
    dice = use.dice(effect.amount, facts)
    if main:
        for one in facts.active("damage", "base"):
            assert one.modifier.by
            dice = max(dice, one.modifier.by.dice(facts.lookup(one.values, one.status)), key=lambda d: d.mean)
        if use.plain:
            dice = dice.plus(bonus=-max(use.user.modifier("dex" if "by-dex" in facts.tags else "str"), 0))
        dice = dice.plus(bonus=bonuses.total(bonuses.to_damage(effect, facts)))
    if "critical" in facts.tags and dice.count:
        more = sum(map(facts.amount, facts.active("damage", "critical"))) if main else 0
        dice = dice.plus(dice.count + more)
    return dice


def roll_damage(use: Use, effect: Damage, facts: Facts, to: Audience, *, main: bool) -> int:
    dice = dice_of(use, effect, facts, main=main)
    if not dice.count:
        return dice.bonus
    reroll = max([effect.reroll, *(map(facts.amount, facts.active("damage", "reroll")) if main else ())])
    more = bonuses.to_damage(effect, facts) if main and use.play.is_watched else []
    note = use.power.name if effect.roll == "extra" else _note_on(more)
    roll = use.play.throw(effect.roll, dice, use.roller(facts.other), to=to, note=note)
    improved = sum(map(facts.amount, facts.active("damage", "improve"))) if main else 0
    ranked = list(enumerate(sorted(roll.faces)))
    if low := [
        face for rank, face in ranked if face <= reroll or (rank < improved and face * 2 <= dice.sides)
    ]:
        use.play.show(roll, to=to)
        good = sorted(roll.faces)[len(low) :]
        formula, roll = roll.formula, _more(use, effect, facts, Dice(len(low), dice.sides, dice.bonus), to)
        roll.formula, roll.faces = formula, [*good, *roll.faces]
    bursts = roll.faces
    for _ in range(_MOST_EXPLOSIONS if effect.explodes and dice.sides > 1 else 0):
        if count := bursts.count(dice.sides):
            bursts = _more(use, effect, facts, Dice(count, dice.sides), to).faces
            roll.faces = [*roll.faces, *bursts]
        else:
            break
    if (worth := sum(max(face, effect.least) for face in roll.faces)) != sum(roll.faces):
        roll.kept, roll.note = worth, phrase("d20.least", least=effect.least)
    roll.total = worth + dice.bonus
    use.play.show(roll, to=to)
    return roll.total


def _more(use: Use, effect: Damage, facts: Facts, dice: Dice, to: Audience) -> Roll:
    return use.play.throw(effect.roll, dice, use.roller(facts.other), to=to, note=phrase("d20.again"))


def _note_on(more: list[bonuses.Bonus]) -> Atom | None:
    """Return the note that says why a roll adds more than the power's own figure."""
    notes = [phrase("d20.bonus", why=why, bonus=bonus) for why, bonus in more if bonus]
    return phrase("attack.notes", notes=notes) if notes else None


def additions(use: Use, facts: Facts, main_type: DamageType | None, to: Audience) -> list[Wound]:
    """Roll the dice that the user's modifiers add to a blow, and give what they add of other types."""
    wounds: list[Wound] = []
    for dice, sign, kind, name in bonuses.added(facts, "damage"):
        if dice.count or kind not in (None, main_type):
            doubled = dice.plus(dice.count) if "critical" in facts.tags and sign > 0 else dice
            wounds.append(
                (
                    sign * use.play.roll("extra", doubled, use.roller(facts.other), to=to, note=name),
                    kind or main_type,
                )
            )
    for one in facts.active("damage"):
        if one.modifier.once and one.status:
            ties.use_up(use.play, use.user, one.status)
    return wounds


def healing_dice(use: Use, effect: Heal, facts: Facts) -> Dice:
    more = bonuses.total(bonuses.to_healing(use.power, effect, facts))
    return use.dice(effect.amount, facts).plus(bonus=more)


def roll_healing(use: Use, effect: Heal, facts: Facts, to: Audience) -> int:
    note = _note_on(bonuses.to_healing(use.power, effect, facts)) if use.play.is_watched else None
    return use.play.roll("heal", healing_dice(use, effect, facts), use.user, to=to, note=note)


def healing_for(target: Creature, dice: Dice, rolled: int) -> int | None:
    """Return what a creature regains of a roll, or None if it can regain nothing."""
    ways = {one.modifier.how for one in Facts(target).active("healed")}
    if "never" in ways:
        return None
    return max(dice.count * dice.sides + dice.bonus if "maximum" in ways else rolled, 0)
