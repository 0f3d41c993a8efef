"""Lighting torches and lanterns, putting them out, and burning them down by the clock (R22)."""

from tansaku._games.rounds.content.terms import CATALOGUE
from tansaku._games.rounds.rules import belongings
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import discovery
from tansaku._games.rounds.rules.light.sources import FLAMES
from tansaku._games.rounds.rules.possessions import Flame, FlameKind
from tansaku._games.rounds.rules.secrets import keepers, tell_of
from tansaku._games.rounds.rules.state import RoundsPlay
from tansaku._wording import Phrase

LOW_MINUTES = 10  # it has one round left


def name_of(kind: FlameKind) -> Phrase:
    return Phrase(f"flame.{kind}")


def minutes_left(creature: Creature) -> int | None:
    """Return how long its flame will go on burning, if it has one alight."""
    return creature.flame.minutes if creature.flame and creature.flame.lit else None


def kindle(play: RoundsPlay, bearer: Creature, kind: FlameKind) -> None:
    """Light what is left of a flame that was put out, or else a fresh one."""
    flame = bearer.flame
    if not flame or flame.lit or flame.kind != kind:
        flame = bearer.flame = Flame(kind=kind, minutes=FLAMES[kind].minutes)
        _use_up_fuel(play, bearer, kind)
    flame.lit, flame.hooded = True, False
    tell_of(play, "light.kindled", bearer, flame=name_of(kind), minutes=flame.minutes)
    discovery.light_changed(play)


def _use_up_fuel(play: RoundsPlay, bearer: Creature, kind: FlameKind) -> None:
    """Take a torch, a candle or a flask of oil from its items. If it lists none, none is counted."""
    spellings = CATALOGUE.spellings(f"flame.{kind}" if kind in ("torch", "candle") else "light.oil")
    if item := next(filter(None, (belongings.held(bearer, name) for name in spellings)), None):
        left = belongings.take_item(bearer, item.name, 1).count
        play.tell("light.fuel_left", to=keepers(bearer), name=bearer.label, item=item.name, left=left)


def douse(play: RoundsPlay, bearer: Creature) -> None:
    assert bearer.flame
    bearer.flame.lit = False
    tell_of(play, "light.doused", bearer, flame=name_of(bearer.flame.kind), minutes=bearer.flame.minutes)
    discovery.light_changed(play)


def burn(play: RoundsPlay, minutes: int) -> None:
    """Burn every flame down, fight or no fight, and warn of any that has one round left."""
    for bearer in list(play.state.creatures.values()):
        if (flame := bearer.flame) and flame.lit:
            flame.minutes -= minutes
            if flame.minutes <= 0:
                bearer.flame = None
                tell_of(play, "light.burnt_out", bearer, flame=name_of(flame.kind))
            elif flame.minutes <= LOW_MINUTES:
                tell_of(play, "light.burning_low", bearer, flame=name_of(flame.kind), minutes=flame.minutes)
    discovery.light_changed(play)
