"""Lighting torches and lanterns, putting them out, and burning them down by the clock (R22)."""

from tansaku._games.rounds.content.terms import CATALOGUE
from tansaku._games.rounds.rules import belongings
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import discovery
from tansaku._games.rounds.rules.light.sources import FLAMES
from tansaku._games.rounds.rules.possessions import Flame, FlameKind, Item
from tansaku._games.rounds.rules.secrets import keepers, tell_of
from tansaku._games.rounds.rules.state import RoundsPlay
from tansaku._wording import Phrase, Refusal

LOW_MINUTES = 10  # it has one round left


def name_of(kind: FlameKind) -> Phrase:
    return Phrase(f"flame.{kind}")


def minutes_left(creature: Creature) -> int | None:
    """Return how long its flame will go on burning, if it has one alight."""
    return creature.flame.minutes if creature.flame and creature.flame.lit else None


def kindle(play: RoundsPlay, bearer: Creature, kind: FlameKind) -> None:
    """Light what is left of a flame that was put out, or else a fresh one."""
    if not can_kindle(bearer, kind):
        raise Refusal("light.no_fuel", name=bearer.label, fuel=Phrase(_fuel_of(kind)))
    flame = bearer.flame
    if not flame or flame.lit or flame.kind != kind:
        flame = bearer.flame = Flame(kind=kind, minutes=FLAMES[kind].minutes)
        _use_up_fuel(play, bearer, kind)
    flame.lit, flame.hooded = True, False
    tell_of(play, "light.kindled", bearer, flame=name_of(kind), minutes=flame.minutes)
    discovery.light_changed(play)


def _fuel_of(kind: FlameKind) -> str:
    """Return the catalogue's key for what a flame burns."""
    return f"flame.{kind}" if kind in ("torch", "candle") else "light.oil"


def fuel(bearer: Creature, kind: FlameKind) -> Item | None:
    """Return the torches, candles or oil among its items."""
    return next(
        filter(None, (belongings.held(bearer, name) for name in CATALOGUE.spellings(_fuel_of(kind)))), None
    )


def can_kindle(bearer: Creature, kind: FlameKind) -> bool:
    """Return whether it has anything to light. One whose sheet has never listed fuel always has."""
    is_left = bearer.flame is not None and not bearer.flame.lit and bearer.flame.kind == kind
    return is_left or _fuel_of(kind) not in bearer.fuels or fuel(bearer, kind) is not None


def _use_up_fuel(play: RoundsPlay, bearer: Creature, kind: FlameKind) -> None:
    if item := fuel(bearer, kind):
        left = belongings.take_item(bearer, item.name, 1).count
        bearer.fuels = sorted({*bearer.fuels, _fuel_of(kind)})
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
