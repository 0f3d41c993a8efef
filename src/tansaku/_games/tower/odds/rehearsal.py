"""What an action would cost and roll, found by starting it on a copy of the table (T31, T33)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random

from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._engine.codec import clone
from tansaku._engine.play import Roller
from tansaku._engine.prompts import Answer, Prompt
from tansaku._engine.simulation import Simulation
from tansaku._games.tower.abilities import aiming, figures
from tansaku._games.tower.abilities.moments import offer
from tansaku._games.tower.abilities.skill_use import own_check
from tansaku._games.tower.abilities.skills import PLAIN_ATTACK
from tansaku._games.tower.abilities.terms import Pool
from tansaku._games.tower.abilities.uses import Occasion, Use
from tansaku._games.tower.commands import requirements, timing
from tansaku._games.tower.commands.actions import Action, Attack
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.policy.autopilot import AUTOPILOT
from tansaku._games.tower.rules.chances import chance_to_hit
from tansaku._games.tower.rules.checks import Check, Declared
from tansaku._games.tower.rules.combat import attack_dice
from tansaku._games.tower.rules.combat.contests import hit_check_of
from tansaku._games.tower.rules.fate import first_attempts
from tansaku._games.tower.rules.fighters import Fighter, Hero
from tansaku._games.tower.rules.state import Tower, TowerPlay
from tansaku._wording import Phrase, Refusal, phrase


class _Rehearsal(Simulation[Tower, Content]):
    """Plays on a copy with middling dice, and turns down all that it is asked."""

    has_rolled = False

    def __init__(self, play: TowerPlay, user: str) -> None:
        super().__init__(AUTOPILOT, clone(play.state), play.content, Random(0))
        self.seat = play.seat
        # How the enemies would answer is not for a preview to give away.
        for enemy in self.state.fight.enemies.values() if self.state.fight else ():
            if enemy.id != user:
                answers = {key for key, one in figures.skills_of(self.content, enemy).items() if one.moments}
                self.state.answering += [(enemy.id, key) for key in answers]

    def ask(self, make_prompt: Callable[[], Prompt | None]) -> dict[str, Answer]:
        return {}

    def _faces(self, roll_id: str, dice: Dice, by: Roller | None) -> list[int]:
        self.has_rolled |= dice.count > 0
        return [max(dice.sides // 2 + place % 2, 1) for place in range(dice.count)]


@dataclass
class Outlook:
    """Holds what an action comes to, as far as that is known before its dice are rolled."""

    use: Use  # on the copy, once all is paid
    bare: Use  # before the figures and targets of the line changed whom it can take
    mp: int
    fate: int
    hangs_on_dice: bool  # something that is used first rolls
    able: list[Fighter]
    waves: list[list[Fighter]] = field(default_factory=list)
    problem: Phrase | None = None  # why it cannot be aimed so
    check: Dice | None = None
    later_check: Dice | None = None  # of each attack after the first
    damage: Dice | None = None
    healing: list[tuple[Pool, Dice]] = field(default_factory=list)
    chances: dict[str, list[float]] = field(default_factory=dict)  # by target: the first attack, a later one

    @property
    def attacks(self) -> int:
        return self.use.skill.attack.count(self.use) if self.use.skill.attack else 1


def rehearse(table: TowerPlay, action: Action) -> Outlook:
    """Return an action's outlook, or refuse it as the table would. A wrong aim is only noted."""
    play = _Rehearsal(table, action.user)
    tower, content = play.state, play.content
    known = figures.skills_of(content, requirements.fighter(tower, action.user))
    declared = action.prepare(play)
    if declared is False:
        raise Refusal("preview.turn_over")
    use = action.use(tower, content)
    requirements.require(timing.untimely(use))
    bare = replace(use, skill=PLAIN_ATTACK if isinstance(action, Attack) else action.skill(tower, content))
    action.pay(play, use)
    paid = [*(known[part.key] for part in action.first if part.key), use.skill]
    outlook = Outlook(
        use,
        bare,
        mp=sum(skill.cost for skill in paid),
        fate=sum(skill.fate for skill in paid),
        hangs_on_dice=play.has_rolled,
        able=aiming.candidates(tower, use.user, bare.skill),
    )
    try:
        outlook.waves = action.aimed(use)
    except Refusal as refusal:
        outlook.problem = refusal.reason
    if use.skill.attack:
        _foresee_attack(play, outlook, declared)
    elif check := own_check(use):
        unasked = Declared(declared.fate or 0, declared.skills) if declared else Declared(0)
        outlook.check = _dice_of(play, outlook, check, unasked if use.skill.runs else declared)
    outlook.healing = [(heal.pool, dice) for heal in use.skill.heals if (dice := heal.dice(use))]
    return outlook


def _dice_of(play: _Rehearsal, outlook: Outlook, check: Check, declared: Declared | None) -> Dice:
    """Make the user's check with all that was declared for it, and return its dice."""
    user = outlook.use.user
    if not isinstance(user, Hero):
        return check.ways(user)[""]
    skills = figures.skills_of(play.content, user)
    fate = user.fate - sum(skills[key].fate for key in declared.skills) if declared else user.fate
    [attempt] = first_attempts(play, check, [user], declared=declared)
    outlook.fate += fate - user.fate
    return attempt.dice


def _foresee_attack(play: _Rehearsal, outlook: Outlook, declared: Declared | None) -> None:
    use, first = outlook.use, outlook.waves[0] if outlook.waves else outlook.able[:1]
    if not first:
        return
    assert use.skill.attack
    plain = attack_dice.hit_dice(use, first)
    outlook.check = _dice_of(play, outlook, hit_check_of(use, first), declared)
    added = Dice(outlook.check.count - plain.count, 6, outlook.check.bonus - plain.bonus)
    last = outlook.waves[-1] if outlook.waves else first
    if outlook.attacks > 1:
        outlook.later_check = attack_dice.hit_dice(use, last)

    def chance(target: Fighter, wave: Sequence[Fighter], more: Dice) -> float:
        among = wave if any(one is target for one in wave) else [target]
        hit = figures.modified(attack_dice.hit_dice(use, among), more)
        return chance_to_hit(hit, attack_dice.evade_dice(use.tower, use.content, target, use))

    opponents = [one for one in outlook.able if one.is_player != use.user.is_player]
    outlook.chances = {one.id: [chance(one, first, added), chance(one, last, Dice())] for one in opponents}
    if use.skill.attack.hurts:
        dice, stats = attack_dice.damage_dice(use), attack_dice.damage_stats(use)
        rolling = Occasion("before_damage", use.user, first[0], stats, dice, skill=use.skill)
        # Only the skills that answer unasked are used here.
        offer(play, rolling, use.tower.allies(use.user), lambda: phrase("command.preview"))
        outlook.damage = figures.modified(attack_dice.damage_dice(use), rolling.added)
