"""The two tempers in which the built-in player runs a party."""

from dataclasses import dataclass

from tansaku._games.tower.rules.state import Tower


@dataclass(frozen=True)
class Policy:
    home_below: float  # the share of its HP left at which it goes home
    boss_outlook: float  # how many times over it must expect to outlast a boss
    foe_outlook: float  # likewise, to fight an F.O.E. that it could hide from
    flee_below: float  # likewise, to stay in a fight
    foe_risk: float  # the chance of an F.O.E. with no hiding at which it would rather run from a fight
    levels_early: int  # how far below a stratum's level it moves up to it
    gambles: bool  # takes a risky option for gain alone
    potions: int  # of each kind, when it sets out
    baits: int  # likewise (T41)
    hunt_outlook: float  # to lure the F.O.E. out


POLICIES = {
    "cautious": Policy(
        home_below=0.45,
        boss_outlook=0.65,
        foe_outlook=1.6,
        flee_below=0.45,
        foe_risk=0.12,
        levels_early=0,
        gambles=False,
        potions=4,
        baits=2,
        hunt_outlook=0.9,
    ),
    "bold": Policy(
        home_below=0.2,
        boss_outlook=0.4,
        foe_outlook=0.9,
        flee_below=0.25,
        foe_risk=0.35,
        levels_early=2,
        gambles=True,
        potions=2,
        baits=1,
        hunt_outlook=0.6,
    ),
}


def policy_of(tower: Tower) -> Policy:
    """Return the party's temper. One that chooses at random goes home when a bold one would."""
    return POLICIES["bold" if tower.rules.policy == "random" else tower.rules.policy]
