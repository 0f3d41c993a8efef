"""Using a skill or an item: whom it can reach, and what it does to them (T19)."""

from collections.abc import Sequence

from tansaku._dice import Dice
from tansaku._games.tower.abilities.reactions import scaled
from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.rules.combat.attacks import attack, is_ranged
from tansaku._games.tower.rules.combat.bestiary import make_enemy
from tansaku._games.tower.rules.exploration.intrusion import shift_intrusion
from tansaku._games.tower.rules.fighters import Fighter
from tansaku._games.tower.rules.state import MOST_ENEMIES, Tower, TowerPlay
from tansaku._games.tower.rules.wounds import Pool, put_status, regain
from tansaku._wording import Refusal


def candidates(tower: Tower, user: Fighter, skill: Skill) -> list[Fighter]:
    """Return those whom the skill could be aimed at now. In a fight, nothing but the GM raises the fallen."""
    if skill.target == "self":
        return [user]
    if not skill.hostile:
        return tower.allies(user) if tower.fight else list(tower.party.values())
    opponents = tower.opponents(user)
    if is_ranged(user, skill) or (tower.fight and "move" not in tower.fight.spent):
        return opponents
    return [opponent for opponent in opponents if tower.engaged(user, opponent)]


def default_targets(tower: Tower, user: Fighter, skill: Skill) -> list[Fighter]:
    """Return whom a skill takes when nobody is named; nobody, where that is a real choice."""
    able = candidates(tower, user, skill)
    if skill.target == "engagement" and able:
        return max(aims(tower, user, skill), key=len)
    return able if len(able) == 1 or skill.target in ("enemies", "allies") else []


def aims(tower: Tower, user: Fighter, skill: Skill) -> list[list[Fighter]]:
    """Return the ways to aim a skill: at each target, at each whole engagement, or at all."""
    able = candidates(tower, user, skill)
    if skill.target == "engagement":
        groups = [[other for other in able if tower.engaged(one, other)] for one in able]
        return list({group[0].id: group for group in groups}.values())
    if skill.target in ("enemies", "allies"):
        return [able] if able else []
    return [[target] for target in able]


def would_matter(skill: Skill, target: Fighter) -> bool:
    """Return whether a skill would matter to a target.

    One that only restores does not, to one who lacks nothing.
    """
    does_more = skill.hostile or skill.status or skill.cure or skill.summon or skill.intrusion
    if does_more or not (skill.heal or skill.restore_mp):
        return True
    return bool(
        (skill.heal and target.hp < target.max_hp) or (skill.restore_mp and target.mp < target.max_mp)
    )


def move_to(play: TowerPlay, mover: Fighter, other: Fighter) -> None:
    fight = play.state.fight
    assert fight
    fight.spent.append("move")
    fight.engagements[mover.id] = fight.engagements[other.id]
    play.tell("fight.engaged", name=mover.label, target=other.label)


def use_skill(
    play: TowerPlay, user: Fighter, skill: Skill, waves: Sequence[Sequence[Fighter]], fate: int | None = None
) -> None:
    """Carry out a skill that has been paid for. `waves` are the targets of each attack; the last repeats."""
    if skill.attacks:
        _make_attacks(play, user, skill, waves, fate)
    else:
        _affect(play, user, skill, waves[0])
    fight = play.state.fight
    if skill.summon and fight and not user.is_player and len(fight.enemies) < MOST_ENEMIES:
        summoned = make_enemy(
            play.content.enemies[skill.summon], max(user.level // 2, 1), skill.summon, mob=True
        )
        fight.add(summoned)
        play.tell(
            "fight.joined", mark=skill.mark, name=summoned.label, level=summoned.level, value=fight.value
        )
    if skill.intrusion:
        shift_intrusion(play, skill.intrusion, mark=skill.mark)


def _make_attacks(
    play: TowerPlay, user: Fighter, skill: Skill, waves: Sequence[Sequence[Fighter]], fate: int | None
) -> None:
    """Make a skill's attacks.

    T19: a melee attack first moves into the target's engagement, if the move is unspent.
    """
    tower = play.state
    first = waves[0][0]
    together = [target for wave in waves for target in wave] if not is_ranged(user, skill) else waves[0]
    if skill.target != "enemies" and not all(tower.engaged(first, target) for target in together):
        raise Refusal("skill.one_engagement")
    if not is_ranged(user, skill) and not tower.engaged(user, first):
        move_to(play, user, first)
    for number in range(skill.attacks):
        chosen = {target.id for target in waves[min(number, len(waves) - 1)]}
        able = candidates(tower, user, skill)
        in_reach = [target for target in able if is_ranged(user, skill) or tower.engaged(user, target)]
        # A later attack whose target has fallen goes to another in reach.
        targets = [target for target in able if target.id in chosen] or in_reach[:1]
        if targets and user.hp:
            attack(play, user, skill, targets, fate if number == 0 or fate is None else 0)


def _affect(play: TowerPlay, user: Fighter, skill: Skill, targets: Sequence[Fighter]) -> None:
    restored: dict[Pool, Dice | None] = {"hp": skill.heal, "mp": skill.restore_mp}
    for pool, dice in restored.items():
        if dice:
            amount = play.roll("heal", scaled(skill, dice, user), user, mark=skill.mark)
            for target in targets:
                regain(play, target, pool, amount, skill.mark)
    for target in targets:
        for status in [status for status in target.statuses if skill.cure and status.harmful]:
            target.statuses.remove(status)
            play.tell("status.ended", name=target.label, status=status.name)
        if skill.status:
            put_status(play, target, skill.status, skill.mark)
