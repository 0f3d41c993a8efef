"""An attack's hit check against each target's evasion (T19)."""

from collections.abc import Sequence

from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._engine.events import Roll
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.moments import could_be_answered
from tansaku._games.tower.abilities.uses import Use
from tansaku._games.tower.rules.chances import chance_to_hit
from tansaku._games.tower.rules.check_skills import after_check, before_check
from tansaku._games.tower.rules.checks import Check, Declared, roll_check
from tansaku._games.tower.rules.combat.attack_dice import as_mob, evade_dice, hit_dice, hit_stats
from tansaku._games.tower.rules.fate import first_attempts, make_check, offer_rerolls
from tansaku._games.tower.rules.fighters import Fighter, Hero
from tansaku._games.tower.rules.state import TowerPlay
from tansaku._wording import Phrase


def hit_check_of(use: Use, targets: Sequence[Fighter]) -> Check:
    return Check(
        "hit",
        lambda _: {"": hit_dice(use, targets)},
        lambda: None,
        opposed=lambda dice: chance_to_hit(dice, evade_dice(use.tower, use.content, targets[0], use)),
        stats=hit_stats(use),
        secret=any(map(use.tower.hides, targets)),
    )


def contest(
    play: TowerPlay, use: Use, targets: Sequence[Fighter], declared: Declared | None
) -> tuple[Roll, list[Fighter]]:
    """Return the hit roll that counts, and the targets that it strikes."""
    tower, content, user = play.state, play.content, use.user
    hitting = hit_check_of(use, targets)
    evasions: dict[str, Roll] = {}

    def struck_by(hit: Roll) -> list[Fighter]:
        if hit.fumble:
            return []
        if not evasions:
            evade(hit)
        return [target for target in targets if _beats(hit, evasions[target.id])]

    def evade(hit: Roll) -> None:
        evading = Check(
            "evade",
            lambda target: {"": evade_dice(tower, content, target, use)},
            lambda: hit.total,
            hit.critical,
            stats=figures.EVASION,
            against=user,
        )
        for attempt in make_check(play, evading, [target for target in targets if isinstance(target, Hero)]):
            evasions[attempt.hero.id] = attempt.roll
        for enemy in targets:
            if not enemy.is_player:
                dice, roll = _enemy_check(play, evading, enemy)
                judged = replace(roll, target=hit.total, success=not _beats(hit, roll))
                evasions[enemy.id] = after_check(play, evading, enemy, "", dice, judged) or roll

    def to_beat() -> int | None:
        return min((roll.total + 1 for roll in evasions.values() if not roll.critical), default=None)

    def reconsidered(dice: Dice, hit: Roll) -> Roll:
        hits = bool(struck_by(hit))
        if not could_be_answered(play, "after_check"):
            return hit
        judged = replace(hit, success=hits, target=to_beat())
        is_hopeless = not hits and evasions and to_beat() is None
        return (None if is_hopeless else after_check(play, hitting, user, "", dice, judged)) or hit

    if not isinstance(user, Hero):
        hit = reconsidered(*_enemy_check(play, hitting, user))
        return hit, struck_by(hit)
    [attempt] = first_attempts(play, hitting, [user], declared=declared)
    attempt.roll = reconsidered(attempt.dice, attempt.roll)
    # An evasion that has been rolled stands, so the second try is a plain check against it.
    if not struck_by(attempt.roll) and (to_beat() is not None or not evasions):
        offer_rerolls(play, hitting if to_beat() is None else Check("hit", hitting.ways, to_beat), [attempt])
    return attempt.roll, struck_by(attempt.roll)


def _enemy_check(play: TowerPlay, check: Check, enemy: Fighter) -> tuple[Dice, Roll]:
    more = before_check(play, check, enemy)
    dice = check.ways(enemy)[""]
    dice = figures.modified(dice, more if dice.count else as_mob(enemy, more))
    if dice.count:
        return dice, roll_check(play, check, dice, enemy)
    play.tell("attack.fixed", name=enemy.label, check=Phrase(f"roll.{check.id}"), total=dice.bonus)
    return dice, Roll(check.id, "", "", [], dice.bonus)


def _beats(hit: Roll, evasion: Roll) -> bool:
    """Return whether a hit beats an evasion. T19: the defender wins ties, and two criticals."""
    return not (hit.fumble or evasion.critical) and (
        hit.critical or evasion.fumble or hit.total > evasion.total
    )
