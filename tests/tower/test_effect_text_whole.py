"""A skill that runs is never run by halves (T33).

Each shape of reading is played through a fight that has every moment, and is used at its first chance.
Every effect must then change something, for the fighter that it is meant for.
"""

from contextlib import suppress
from itertools import permutations
from pathlib import Path

import pytest
from msgspec.structs import replace as changed
from tower.readings import summary, table
from tower.scripts import QUIET, dummies

from tansaku._dice import Dice
from tansaku._engine.codec import encode
from tansaku._games.tower.abilities import skill_use
from tansaku._games.tower.abilities.effects import KINDS
from tansaku._games.tower.abilities.effects.attack import Attack
from tansaku._games.tower.abilities.effects.base import Lasting
from tansaku._games.tower.abilities.effects.cover import Cover
from tansaku._games.tower.abilities.effects.critical import Critical
from tansaku._games.tower.abilities.effects.cure import Cure
from tansaku._games.tower.abilities.effects.modify import Modify
from tansaku._games.tower.abilities.effects.revive import Revive
from tansaku._games.tower.abilities.notation.reading import read_row
from tansaku._games.tower.abilities.notation.rows import parse_row
from tansaku._games.tower.abilities.terms import ACTION_TIMINGS, PASSIVE_TIMINGS
from tansaku._games.tower.rules.combat import attack_dice
from tansaku._wording import Refusal

PARTY = Path(__file__).parents[1] / "parties" / "own_skills"
USER, ALLY = "アリス", "ボリス"
SPELL = "《呪》1/メジャー/魔術判定/単体/20m/0/―/魔法攻撃。ダメージは2D+30（火）"
HIT = "rig hit 6 5; rig evade 1 2"
# A weak hit, a near miss, and a narrow hit that is strong
ROLLS = (f"{HIT}; rig damage 1 1", "rig hit 3 4; rig evade 4 5", "rig hit 2 3; rig evade 2 3; rig damage 6 6")
CLAUSES = (
    "ダメージ+2", "命中+1", "回避-1", "自分の物理防御力+2", "対象の魔法防御力-2", "受けるダメージ-3",
    "HPを5点回復", "対象に毒を与える", "対象をかばう", "判定を振り直す", "戦闘不能を回復",
    "スキルを打ち消す", "武器攻撃を行なう", "攻撃の対象を範囲に変更",
)  # fmt: skip
TIMINGS = (
    "セットアップ", "マイナー", "メジャー", "リアクション", "判定の直前", "判定の直後",
    "DRの直前", "DRの直後", "クリンナップ", "戦闘不能", "効果参照",
)  # fmt: skip


def shapes(rows):
    """Return a row of each timing, target and set of effects."""
    found = {}
    for row in rows:
        skill = read_row(parse_row(row))
        kinds = frozenset(
            (type(one), one.whom, one.moments(skill), one.changes_the_roll(skill)) for one in skill.effects
        )
        if skill.runs and skill.timing not in PASSIVE_TIMINGS:
            found.setdefault((skill.timing, skill.target, skill.moments, kinds), row)
    return list(found.values())


def written_rows():
    tables = ("attacks", "bonuses", "aid", "styles", "sentences")
    rows = [f"《技》2/{cells}/2/―/{text}" for name in tables for cells, text, _ in table(name)]
    lines = [line for sheet in sorted(PARTY.glob("*.txt")) for line in sheet.read_text("utf-8").splitlines()]
    return rows + ["《技》" + line.partition("》")[2] for line in lines if line.startswith("《")]


def paired_rows(timing):
    aims = ("―/自身/―", "―/単体/20m")
    return [f"《技》2/{timing}/{aim}/―/―/{a}。{b}" for aim in aims for a, b in permutations(CLAUSES, 2)]


@pytest.fixture
def applied(monkeypatch):
    """Note each effect of 技 that changes something, and on whom."""
    notes = []

    def facts(use):
        at = use.occasion
        return encode(use.tower), at and (at.subject.id, at.added, at.lessened, at.again, at.settled)

    def watched(apply):
        def watching(effect, play, use, targets):
            before = facts(use)
            apply(effect, play, use, targets)
            if use.skill.name == "技" and facts(use) != before:
                notes.append((effect, list(targets)))

        return watching

    def own_bonus(use, stats, whom="user", real=attack_dice.own_bonus):
        for effect in use.skill.effects_of(Modify) if use.skill.name == "技" else ():
            alone = changed(use.skill, effects=(*use.skill.effects_of(Attack), effect))
            if real(changed(use, skill=alone), stats, whom) != Dice():
                notes.append((effect, []))
        return real(use, stats, whom)

    for kind, apply in [(kind, kind.apply) for kind in KINDS.values()]:
        monkeypatch.setattr(kind, "apply", watched(apply))
    for module in (attack_dice, skill_use):
        monkeypatch.setattr(module, "own_bonus", own_bonus)
    return notes


class Bout:
    """Plays a fight in which everyone is hurt, ailing and short of MP, until 技 has been used."""

    def __init__(self, played, row):
        self.played, self.skill, self.is_used = played, read_row(parse_row(row)), False
        hurt = [f"set {who} max_hp 900; set {who} hp 400; set {who} mp 30" for who in (USER, ALLY)]
        ailments = {bad for one in self.skill.effects_of(Cure) for bad in one.statuses or ["poison"]}
        played.do(
            "; ".join(
                [*hurt, f"set {USER} fate 3; set {USER} hit 2D+7", "set クロエ hp 0; set ダン hp 0", QUIET]
            )
        )
        played.client().submit(f"learn {USER} {row}")
        played.do(f"learn {USER} {SPELL}; learn {ALLY} {SPELL}")
        self.ailing = "; ".join(f"inflict {USER} {ALLY} {bad}" for bad in ailments)

    def do(self, script):
        for line in filter(None, map(str.strip, script.split(";"))):
            with suppress(Refusal):
                self.played.client().submit(line)
            while (asked := self.played.pending) and asked["id"] == "reaction":
                if "技" in asked["options"] and not self.is_used:
                    self.is_used = True
                    raises = self.skill.effects_of(Revive) and "downed" not in self.skill.moments
                    self.played.do(f"{HIT * bool(self.skill.attack)}; choose 技 {'ダン' * bool(raises)}")
                else:
                    self.played.do("choose skip")

    def use(self):
        skill = self.skill
        aim = "e1" if skill.hostile else "ダン" if skill.effects_of(Revive) else ALLY
        aim = USER if aim == ALLY and skill.ranged is False else aim
        check = "rig check 6 6; rig heal 1 1" if skill.effects_of(Critical) else "rig check 3 4"
        self.played.do(f"{check}; {HIT}; skill {USER} 技 {aim * (skill.target != 'self')}")
        self.is_used = True

    def steps(self):
        yield dummies(figures="max_hp 900 hp 900 damage 2D+40", start=f"{self.ailing}; fight event")
        yield f"learn e1 {SPELL}" + "; engage e1" * (self.skill.timing != "move")
        if self.skill.timing in ACTION_TIMINGS or not self.skill.moments:
            self.use()
        if "downed" in self.skill.moments:
            yield f"set {USER} hp 1; pass; pass; {HIT}; attack {USER}"
        for blow in ("attack {}", "skill 呪 {}"):
            for dice in ROLLS:
                for victim in (USER, ALLY):
                    yield from (f"{dice}; {blow.format(at)}" for at in ("e1", "e1"))
                    yield f"rig intrusion 6 5; {dice}; {blow.format(victim)}"

    def play(self):
        for step in self.steps():
            if not self.is_used:
                self.do(step)


def left_out(skill, notes):
    """List the effects that changed nothing, or changed it for the wrong fighter."""

    def is_meant(effect, fighter):
        if effect.whom == "user" or skill.target == "self":
            return fighter.id == USER
        if skill.effects_of(Cover) and effect.moments(skill):
            return fighter.id == (ALLY if isinstance(effect, Cover) else USER)
        return skill.side == "any" or fighter.is_player != skill.hostile

    done = [effect for effect, targets in notes if all(is_meant(effect, one) for one in targets)]
    # Lasting effects of one length are put on together, by the first.
    ends = {(one.whom, one.duration(skill), one.rounds) for one in done if isinstance(one, Lasting)}
    return [
        effect
        for effect in skill.effects
        if not (effect in done or isinstance(effect, Attack))
        and not (
            isinstance(effect, Lasting)
            and not effect.changes_the_roll(skill)
            and (effect.whom, effect.duration(skill), effect.rounds) in ends
        )
    ]


def audit(tower, applied, rows):
    faults = []
    for row in shapes(rows):
        applied.clear()
        bout = Bout(tower(), row)
        bout.play()
        if not bout.is_used:
            faults.append(f"{row}: never offered: {summary(bout.skill)}")
        elif missing := left_out(bout.skill, applied):
            faults.append(f"{row}: {summary(changed(bout.skill, effects=tuple(missing)))}")
    assert not faults, "\n".join(faults)


@pytest.mark.slow
def test_t33_every_effect_of_each_written_shape_is_applied(tower, applied):
    audit(tower, applied, written_rows())


@pytest.mark.slow
@pytest.mark.parametrize("timing", TIMINGS)
def test_t33_two_effects_are_both_applied_or_their_skill_is_declared(tower, applied, timing):
    audit(tower, applied, paired_rows(timing))
