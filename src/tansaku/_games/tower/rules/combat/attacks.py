"""One attack (T19): hit against evade, then damage less defence, with the reactions between."""

from collections.abc import Sequence

from tansaku._dice import Dice
from tansaku._engine.events import Roll
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.reactions import react, scaled
from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.chances import chance_to_hit
from tansaku._games.tower.rules.checks import Check, roll_check
from tansaku._games.tower.rules.fate import first_attempts, make_check, offer_rerolls
from tansaku._games.tower.rules.fighters import Enemy, Fighter, Hero
from tansaku._games.tower.rules.state import Tower, TowerPlay
from tansaku._games.tower.rules.wounds import lose, put_status, regain, tell_if_fallen
from tansaku._wording import Phrase, Text, phrase

PLAIN_ATTACK = Skill(name=Text("通常攻撃", "Attack"), origin="base", attacks=1)
MOB_FACE = 3


def is_ranged(user: Fighter, skill: Skill) -> bool:
    return user.ranged if skill.ranged is None else skill.ranged


def hit_dice(content: Content, user: Fighter, skill: Skill) -> Dice:
    return _as_mob(user, figures.hit(content, user).plus(bonus=skill.hit))


def evade_dice(tower: Tower, content: Content, target: Fighter) -> Dice:
    """Return a target's evasion dice. T19: a surprised side rolls one die fewer on reactions in round 1."""
    fight = tower.combat
    surprised = bool(
        fight and fight.round == 1 and fight.surprised == ("party" if target.is_player else "enemies")
    )
    return _as_mob(target, figures.evade(content, target).plus(-surprised))


def damage_dice(content: Content, user: Fighter, skill: Skill) -> Dice:
    added = scaled(skill, skill.damage, user)
    return figures.damage(content, user).plus(added.count, added.bonus)


def attack(
    play: TowerPlay, user: Fighter, skill: Skill, targets: Sequence[Fighter], fate: int | None
) -> None:
    """Make one attack. T19: one hit roll and one damage roll serve all the targets; each evades alone."""
    play.tell("attack.declared", name=user.label, targets=[target.label for target in targets])
    hit, struck = _contest(play, user, skill, targets, fate)
    for target in targets:
        if not any(target is other for other in struck):
            play.tell("attack.missed", name=target.label)
    if not struck:
        return
    sixes = hit.faces.count(6) if hit.critical else 0
    note = phrase("attack.critical_dice", dice=sixes) if sixes else None
    amount = play.roll("damage", damage_dice(play.content, user, skill).plus(sixes), user, note=note)
    for target in struck:
        _strike(play, user, skill, target, amount * skill.damage_percent // 100)


def _as_mob(fighter: Fighter, dice: Dice) -> Dice:
    """Return the dice as this fighter rolls them.

    T19: a mob rolls no dice on checks, and counts 3 for each.
    """
    return (
        Dice(0, 6, dice.count * MOB_FACE + dice.bonus) if isinstance(fighter, Enemy) and fighter.mob else dice
    )


def _enemy_check(play: TowerPlay, check: Check, dice: Dice, enemy: Fighter) -> Roll:
    if dice.count:
        return roll_check(play, check, dice, enemy)
    play.tell("attack.fixed", name=enemy.label, check=Phrase(f"roll.{check.id}"), total=dice.bonus)
    return Roll(check.id, "", "", [], dice.bonus)


def _beats(hit: Roll, evasion: Roll) -> bool:
    """Return whether a hit beats an evasion. T19: the defender wins ties, and two criticals."""
    return not (hit.fumble or evasion.critical) and (
        hit.critical or evasion.fumble or hit.total > evasion.total
    )


def _contest(
    play: TowerPlay, user: Fighter, skill: Skill, targets: Sequence[Fighter], fate: int | None
) -> tuple[Roll, list[Fighter]]:
    """Return the hit roll that counts, and the targets that it strikes."""
    tower, content = play.state, play.content
    hitting = Check(
        "hit",
        lambda _: {"": hit_dice(content, user, skill)},
        lambda: None,
        opposed=lambda dice: chance_to_hit(dice, evade_dice(tower, content, targets[0])),
    )
    evasions: dict[str, Roll] = {}

    def struck_by(hit: Roll) -> list[Fighter]:
        if hit.fumble:
            return []
        evading = Check(
            "evade", lambda hero: {"": evade_dice(tower, content, hero)}, lambda: hit.total, hit.critical
        )
        waiting = [target for target in targets if target.id not in evasions]
        for attempt in make_check(play, evading, [target for target in waiting if isinstance(target, Hero)]):
            evasions[attempt.hero.id] = attempt.roll
        for enemy in (target for target in waiting if not target.is_player):
            evasions[enemy.id] = _enemy_check(play, evading, evade_dice(tower, content, enemy), enemy)
        return [target for target in targets if _beats(hit, evasions[target.id])]

    if not isinstance(user, Hero):
        hit = _enemy_check(play, hitting, hit_dice(content, user, skill), user)
        return hit, struck_by(hit)
    [attempt] = first_attempts(play, hitting, [user], fate=fate)
    struck = struck_by(attempt.roll)
    # An evasion that has been rolled stands, so the second try is a plain check against it.
    beatable = [roll.total + 1 for roll in evasions.values() if not roll.critical]
    if not struck and (beatable or not evasions):
        again = Check("hit", hitting.ways, lambda: min(beatable)) if beatable else hitting
        if offer_rerolls(play, again, [attempt]):
            struck = struck_by(attempt.roll)
    return attempt.roll, struck


def _strike(play: TowerPlay, user: Fighter, skill: Skill, target: Fighter, amount: int) -> None:
    """Land a hit on one target.

    T19: an ally may cover, then one may guard, and then the damage and the skill's effects land.
    """
    tower = play.state
    damage_type = skill.damage_type or user.damage_type

    def harm() -> int:
        return max(amount - figures.defence(play.content, target, damage_type), 0)

    if harm() and target.hp:
        beside = [ally for ally in tower.allies(target) if ally is not target and tower.engaged(ally, target)]
        question = phrase("attack.ask_cover", name=target.label, damage=harm(), hp=target.hp)
        if cover := react(play, "cover", beside, target, question, harm()):
            play.tell("attack.covered", name=cover[0].label, target=target.label)
            target = cover[0]
    reduced = 0
    if harm() and target.hp:
        question = phrase("attack.ask_guard", name=target.label, damage=harm(), hp=target.hp)
        if guard := react(play, "guard", tower.allies(target), target, question, harm()):
            reduced = play.roll(
                "guard", scaled(guard[1], guard[1].reduce, guard[0]), guard[0], mark=guard[1].mark
            )
    dealt = _hurt(play, target, amount, damage_type, reduced)
    if not dealt:
        return
    if skill.drain:
        regain(play, user, "hp", dealt, skill.mark)
    if skill.sap and target.hp and target.mp:
        lose(play, target, "mp", skill.sap, skill.mark)
    if skill.status and target.hp:
        put_status(play, target, skill.status, skill.mark)
    _follow_up(play, user, target)


def _follow_up(play: TowerPlay, user: Fighter, target: Fighter) -> None:
    """Offer a follow-up skill.

    T28, T29: more damage right after a damage roll has hurt, and the fang heals that much.
    """
    question = phrase("attack.ask_follow", name=target.label, hp=target.hp)
    if not (follow := react(play, "follow", [user], target, question)):
        return
    skill = follow[1]
    amount = play.roll(skill.roll, scaled(skill, skill.damage, user), user, mark=skill.mark)
    dealt = _hurt(play, target, amount, skill.damage_type or "piercing", 0)
    if skill.drain:
        regain(play, user, "hp", dealt, skill.mark)


def _hurt(play: TowerPlay, target: Fighter, amount: int, damage_type: str, reduced: int) -> int:
    """Deal damage less the defence of its type, and less what a guard took off (T19)."""
    defence = figures.defence(play.content, target, damage_type)
    dealt, before = max(amount - defence - reduced, 0), target.hp
    target.hp = max(before - dealt, 0)
    working = "−".join(str(part) for part in (amount, defence, reduced) if part)
    how = phrase("attack.working", type=Phrase(f"damage_type.{damage_type}"), sum=working or "0")
    if dealt:
        kind = "attack.hero_hurt" if target.is_player else "attack.enemy_hurt"
        play.tell(kind, name=target.label, damage=dealt, how=how, before=before, after=target.hp)
    else:
        play.tell("attack.no_damage", name=target.label, how=how)
    tell_if_fallen(play, target, before)
    return dealt
