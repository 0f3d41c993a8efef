"""One attack (T19): hit against evade, then damage less defence, with the skills that answer each step."""

from collections.abc import Callable, Sequence

from tansaku._dice import Dice
from tansaku._games.tower.abilities import aiming, costs, figures
from tansaku._games.tower.abilities.moments import answerers, around, could_be_answered, offer
from tansaku._games.tower.abilities.terms import Moment
from tansaku._games.tower.abilities.uses import Occasion, Use
from tansaku._games.tower.rules.checks import Declared
from tansaku._games.tower.rules.combat import attack_dice
from tansaku._games.tower.rules.combat.attack_dice import DEFENCE_AGAINST, damage_dice, damage_kind
from tansaku._games.tower.rules.combat.contests import contest
from tansaku._games.tower.rules.fighters import Fighter
from tansaku._games.tower.rules.state import TowerPlay
from tansaku._games.tower.rules.wounds import hurt, inflict
from tansaku._wording import Phrase, phrase


def attack(play: TowerPlay, use: Use, targets: Sequence[Fighter], declared: Declared | None) -> None:
    """Make one attack. T19: one hit roll and one damage roll serve all the targets; each evades alone."""
    assert use.skill.attack
    if play.is_watched:
        play.tell("attack.declared", name=use.user.label, targets=[target.label for target in targets])
    hit, struck = contest(play, use, targets, declared)
    for target in targets if play.is_watched else ():
        if not any(target is other for other in struck):
            play.tell("attack.missed", name=target.label)
    if struck and use.skill.attack.hurts:
        _deal_damage(play, use, struck, hit.faces.count(6) if hit.critical else 0)
    else:
        for target in struck:
            play.tell("attack.landed", name=target.label)
            _apply_effects(play, use, target, 0)
    costs.end_period(play.state.fighters, "defence")


def _deal_damage(play: TowerPlay, use: Use, struck: Sequence[Fighter], sixes: int) -> None:
    """Roll the damage, and land it on each. T19: a critical hit adds one die for each 6."""
    assert use.skill.attack
    user, percent = use.user, use.skill.attack.percent
    rolling = Occasion("before_damage", user, struck[0], skill=use.skill)

    def dice() -> Dice:
        return figures.modified(damage_dice(use).plus(sixes), rolling.added)

    if could_be_answered(play, "before_damage"):
        rolling.stats, rolling.dice = attack_dice.damage_stats(use), dice()
        _offer(
            play,
            rolling,
            lambda: phrase(
                "moment.before_damage", name=user.label, dice=play.state.veiled(user, str(dice()))
            ),
        )
    blows = [Occasion("struck", target, user, skill=use.skill) for target in struck]
    for place, blow in enumerate(blows):
        blow.fellows = blows[place + 1 :]
        if could_be_answered(play, "struck"):
            _offer_before_the_roll(play, use, blow, dice(), percent)
    amount = _roll_damage(play, use, rolling, dice(), sixes)
    for blow in blows:
        _land(play, use, blow, amount * percent // 100)


def _offer(play: TowerPlay, occasion: Occasion, question: Callable[[], Phrase]) -> None:
    offer(play, occasion, around(play.state, occasion.subject), question)


def _harm(use: Use, blow: Occasion, amount: int) -> int:
    """Set a blow's occasion to the damage that its subject stands to take, and return that."""
    kind = damage_kind(use)
    blow.stats = ("taken", kind.type, DEFENCE_AGAINST[kind.type])
    blow.amount = max(amount - attack_dice.defence_against(use, blow.subject, kind), 0)
    return blow.amount


def _offer_before_the_roll(play: TowerPlay, use: Use, blow: Occasion, dice: Dice, percent: int) -> None:
    if not _harm(use, blow, (dice.count * dice.sides + dice.bonus) * percent // 100):
        return
    blow.amount, blow.dice = max(_harm(use, blow, round(dice.mean) * percent // 100), 1), dice
    _offer(
        play,
        blow,
        lambda: phrase(
            "moment.struck",
            name=blow.subject.label,
            hp=play.state.veiled(blow.subject, blow.subject.hp),
            dice=play.state.veiled(use.user, phrase("skill.in_brackets", parts=str(dice)), ""),
        ),
    )


def _roll_damage(play: TowerPlay, use: Use, rolling: Occasion, dice: Dice, sixes: int) -> int:
    user, note = use.user, phrase("attack.critical_dice", dice=sixes) if sixes else None
    amount = play.roll("damage", dice, user, note=note)
    if not could_be_answered(play, "after_damage"):
        return amount
    stats = attack_dice.damage_stats(use)
    rolled = Occasion("after_damage", user, rolling.other, stats, dice, amount=amount, skill=use.skill)
    _offer(
        play,
        rolled,
        lambda: phrase("moment.after_damage", name=user.label, damage=amount + rolled.added.bonus),
    )
    if rolled.again:
        amount = play.roll("damage", dice, user, note=phrase("moment.again"))
    if more := rolled.added.bonus:
        play.tell("attack.changed", before=amount, after=amount + more)
    return amount + more


def _land(play: TowerPlay, use: Use, blow: Occasion, amount: int) -> None:
    """Land a hit on one target.

    T19: an ally may cover, then some may guard, and then the damage and the skill's effects land.
    """
    assert use.skill.attack
    user, kind = use.user, damage_kind(use)
    shared = [name for name in blow.answered if blow.lessened or blow.settled]

    def ask(moment: Moment, key: str) -> None:
        blow.moment, blow.answered = moment, list(shared)
        able = answerers(play, moment, blow.subject) if blow.subject.hp else []
        if able and _harm(use, blow, amount):
            offer(play, blow, able, lambda: _about(play, key, blow.subject, blow.amount - blow.lessened))

    ask("cover", "attack.ask_cover")
    blow.lessened -= _more_taken(play, blow.subject)
    ask("guard", "attack.ask_guard")
    target = blow.subject
    defence = attack_dice.defence_against(use, target, kind)
    lessened = max(amount - defence, 0) if blow.settled else blow.lessened
    dealt = hurt(play, target, amount, kind.type, defence, lessened)
    if dealt or use.skill.attack.needs == "hit":
        _apply_effects(play, use, target, dealt)
    if not dealt:
        return
    for status in aiming.changes_to(play.content, user, use.skill):
        for bad, strength in status.inflicts.items() if target.hp else ():
            inflict(play, target, bad, strength, user, use.skill.mark)
    if able := answerers(play, "follow", user):
        following = Occasion("follow", user, target, amount=dealt, skill=use.skill)
        offer(play, following, able, lambda: _about(play, "attack.ask_follow", target, dealt))
    if target.hp and could_be_answered(play, "hurt"):
        wound = Occasion("hurt", target, user, amount=dealt, skill=use.skill)
        _offer(play, wound, lambda: _about(play, "moment.hurt", target, dealt))


def _about(play: TowerPlay, key: str, target: Fighter, damage: int) -> Phrase:
    veiled = play.state.veiled
    return Phrase(
        key, {"name": target.label, "damage": veiled(target, damage), "hp": veiled(target, target.hp)}
    )


def _more_taken(play: TowerPlay, target: Fighter) -> int:
    """Return what a target's statuses and passive skills add to the damage that it takes."""
    more = attack_dice.more_taken(play.content, target)
    if not more.count:
        return more.bonus
    rolled = play.roll("guard" if more.count < 0 else "bonus", Dice(abs(more.count)), target)
    return more.bonus + (-rolled if more.count < 0 else rolled)


def _apply_effects(play: TowerPlay, use: Use, target: Fighter, dealt: int) -> None:
    use.dealt = dealt
    for effect in use.skill.effects:
        if effect.whom == "target" and (target.hp or effect.reaches_the_fallen) and effect.fits(use, target):
            effect.apply(play, use, [target])
