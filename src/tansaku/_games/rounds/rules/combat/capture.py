"""Taking a creature alive, and its escape (R13, R15)."""

from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.rules import d20
from tansaku._games.rounds.rules.combat.attacks import can_reach, weapon_against
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.happenings import Happening
from tansaku._games.rounds.rules.secrets import tell_of
from tansaku._games.rounds.rules.state import RoundsPlay, Scene
from tansaku._games.rounds.rules.using.attack_rolls import roll_attack
from tansaku._games.rounds.rules.using.uses import Use

ESCAPE_SKILLS = ("athletics", "acrobatics")
HOLDING_SKILL = "athletics"


def weapon_to_seize(scene: Scene, captor: Creature, target: Creature) -> Power | None:
    """Return what a bare `capture` would use, if the target can be seized from here (R13)."""
    melee = scene.rules.capture_range == "melee"
    weapon = weapon_against(scene, captor, target, melee=melee, weapons_only=True)
    free = not target.held_by and not scene.captive_of(captor)
    return weapon if weapon and free and can_reach(scene, captor, weapon, target) else None


def capture(play: RoundsPlay, captor: Creature, target: Creature, weapon: Power, advantage: int) -> None:
    """Make an attack that, on a hit, deals no damage and takes the target alive (R13)."""
    verdict = roll_attack(Use(play, captor, weapon, advantage=advantage, intent="capture"), target)
    if verdict and verdict.hit and captor.able and not target.dead:  # the GM may step in meanwhile
        target.held_by = captor.id
        tell_of(play, "capture.taken", captor, target)
    else:
        tell_of(play, "capture.missed", captor, target)


def escaping_skill(captive: Creature) -> str:
    return max(ESCAPE_SKILLS, key=captive.modifier)


def _grip(play: RoundsPlay, captor: Creature, captive: Creature) -> int:
    return d20.check(play, "hold", captor, HOLDING_SKILL, against=captive).total


def escape(play: RoundsPlay, captive: Creature, captor: Creature, skill: str | None) -> None:
    """Roll the captive's Athletics or Acrobatics against the captor's Athletics (R15). A tie stays held.

    R32: a monster's own grapple has a DC instead.
    """
    dc = captive.escape_dc
    struggle = d20.check(play, "escape", captive, skill or escaping_skill(captive), against=captor, dc=dc)
    if struggle.success if dc else struggle.total > _grip(play, captor, captive):
        captive.come_free()
        tell_of(play, "capture.escaped", captive, captor)
    else:
        tell_of(play, "capture.held", captive, captor)
        play.notify(Happening.CAPTIVE_STAYED_HELD)
