"""The damage that one attack can be expected to deal (T19, T35)."""

from msgspec import Struct

from tansaku._dice import Dice
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.profiles import by_profile, by_use
from tansaku._games.tower.abilities.uses import Use
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.chances import chance_to_hit
from tansaku._games.tower.rules.combat import attack_dice
from tansaku._games.tower.rules.combat.attack_dice import DEFENCE_AGAINST, DamageKind
from tansaku._games.tower.rules.fighters import Fighter
from tansaku._games.tower.rules.state import Side


class Blow(Struct, frozen=True):
    """Holds an attacker's side of an attack."""

    attacks: int
    hit: Dice
    damage: float
    spread: int  # a high roll gets through even where the mean does not
    kind: DamageKind
    stats: tuple[str, ...]  # the names of what modifies its damage
    hindrance: Dice  # what it adds to its target's evasion
    follow_up: float = 0  # what other skills add to each hit


class Guard(Struct, frozen=True):
    """Holds a target's side of an attack of one kind."""

    evade: Dice
    defence: float


@by_profile
def guard_of(content: Content, target: Fighter, kind: DamageKind, surprised: Side | None) -> Guard:
    defence = attack_dice.defence_of(content, target, kind) - attack_dice.more_taken(content, target).mean
    return Guard(attack_dice.evasion(content, target, surprised, figures.NOTHING), defence)


@by_use
def blow_of(use: Use) -> Blow:
    attack = use.skill.attack
    assert attack
    dice, kind = attack_dice.damage_dice(use), attack_dice.damage_kind(use)
    damage, hindrance = dice.mean * attack.percent / 100, attack_dice.hindrance(use)
    if len(use.skill.effects) > 1:
        damage -= attack_dice.own_bonus(use, (DEFENCE_AGAINST[kind.type],), "target").bonus * attack.hurts
    hit, stats = attack_dice.hit_dice(use), attack_dice.damage_stats(use)
    return Blow(attack.count(use), hit, damage, 2 * dice.count, kind, stats, hindrance)


def chance_of_landing(blow: Blow, guard: Guard) -> float:
    return chance_to_hit(blow.hit, figures.modified(guard.evade, blow.hindrance))


def expected_damage(blow: Blow, guard: Guard) -> float:
    margin, spread = blow.damage - guard.defence, blow.spread
    through = margin if margin >= spread else max(margin + spread, 0) ** 2 / (4 * spread or 1)
    return blow.attacks * (through + blow.follow_up * (margin > 0)) * chance_of_landing(blow, guard)
