"""A creature's card in the browser, as one seat knows it."""

from typing import Any

from msgspec.structs import replace

from tansaku._engine.codec import plain
from tansaku._engine.seats import GM, LEADER, ONLOOKER, Seat
from tansaku._games.rounds.commands.arguments import Now
from tansaku._games.rounds.rules import belongings, costs, d20, figures, repertoire
from tansaku._games.rounds.rules.caching import cached_by_value
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import space
from tansaku._games.rounds.rules.light import flames, vision
from tansaku._games.rounds.rules.possessions import LEGENDARY
from tansaku._games.rounds.rules.secrets import is_open_to, is_secret
from tansaku._games.rounds.rules.state import Scene
from tansaku._games.rounds.views.lasting import lasting_on
from tansaku._games.rounds.views.panel import notes_on
from tansaku._wording import Atom, Phrase, Voice, number_for


def card(
    now: Now, viewing: vision.Viewing, creature: Creature, viewpoint: Creature, voice: Voice
) -> dict[str, Any]:
    scene, seat = now.state, now.seat
    measured = creature is not viewpoint and creature.here and viewpoint.here and not creature.dead
    opposed = measured and creature.is_player != viewpoint.is_player
    alike = GM if seat.is_gm else LEADER if seat.leads else ONLOOKER
    return dict(
        now.once(("card", creature.id, alike, voice), _from_anywhere, now, creature, alike, voice),
        feet=space.distance(scene, viewpoint, creature) if measured else None,
        cover=space.cover(scene, viewpoint, creature) if opposed else None,
        clarity=viewing.clarity(viewpoint, creature)
        if opposed and _shares_eyes(seat, viewpoint, creature)
        else None,
        unfound=opposed and creature.id not in viewpoint.discovered,
    )


def _from_anywhere(now: Now, creature: Creature, seat: Seat, voice: Voice) -> dict[str, Any]:
    """Return what is the same wherever the seat's own character stands."""
    scene, is_open = now.state, is_open_to(creature, seat)
    own = voice.for_players if creature.is_player else voice
    return dict(
        now.once(("figures", creature.id, is_open, own), _by_itself, creature, is_open, own),
        at=creature.at if creature.here else None,
        initiative=scene.initiative.get(creature.id),
        notes=[voice(note) for note in _other_notes(scene, creature, seat)],
        effects=[
            {"name": voice(one.title), "ends": voice(one.ends), "condition": one.is_condition}
            | ({"word": one.status.id} if seat.is_gm or one.is_condition else {})
            for one in lasting_on(scene, creature, seat)
        ],
        senses=creature.senses if seat.is_gm else None,
        secret=is_secret(scene, creature),
    )


@cached_by_value(512)
def _by_itself(creature: Creature, is_open: bool, voice: Voice) -> dict[str, Any]:
    """Return what takes nothing else to say. It shares nothing with the creature."""
    hero, shows_stealth = creature.is_player, is_open and not creature.dead
    armour, speed = figures.armour_class(creature), figures.speed(creature)
    shown: dict[str, Any] = plain(
        {
            "id": voice(creature.handle),
            "name": voice(creature.label),
            "hero": hero,
            "mark": creature.id[0] if hero else creature.letter or f"#{number_for(creature.id)}",
            **{field: getattr(creature, field) for field in ("hp", "max_hp", "here", "dead")},
            "size": space.body(creature).size,
            "ac": armour,
            "ac_shift": armour - creature.ac if is_open else 0,
            "speed": speed if speed != creature.speed and creature.conscious else None,
            "stealth": d20.stealth_value(creature) if shows_stealth else None,
            "sneaking": shows_stealth and creature.stealth is not None,
            "stance": voice(creature.stance) if creature.stance and creature.able else None,
            "conditions": creature.condition_names,
            **_own_affairs(creature if is_open else None, voice),
            "hit_dice": [[pool.left, pool.most, pool.sides] for pool in creature.hit_dice] if hero else None,
            "flame": _flame(creature, voice),
            "chasers": creature.chasers,
            "flight_skill": creature.flight_skill if hero and creature.presence == "fled" else None,
        }
    )
    return shown


def _shares_eyes(seat: Seat, viewpoint: Creature, creature: Creature) -> bool:
    return seat.is_gm or creature.id in viewpoint.discovered


def _flame(creature: Creature, voice: Voice) -> dict[str, Any] | None:
    if not (flame := creature.flame):
        return None
    own = {field: getattr(flame, field) for field in ("kind", "minutes", "lit", "hooded")}
    return own | {"name": voice(flames.name_of(flame.kind)), "low": flame.minutes <= flames.LOW_MINUTES}


def _other_notes(scene: Scene, creature: Creature, seat: Seat) -> list[Atom]:
    """Return the notes that a card does not show as effects, concentration, a readied action or a flame."""
    notes = notes_on(scene, creature, seat)
    if creature.dead or not notes:
        return notes
    bare = replace(creature, statuses=[], ongoing=[], readied=None, flame=None)
    others = notes_on(scene, bare, seat)
    conditions = [Phrase(f"condition.{name}") for name in bare.condition_names]
    return [note for note in notes if note in others and note not in conditions]


def _own_affairs(creature: Creature | None, voice: Voice) -> dict[str, Any]:
    """Return what is known of a character, and of a monster only to the GM."""
    if not creature or creature.dead:
        return {"concentration": None, "readied": None, "slots": [], "legendary": None, "has": []}
    held, legendary = creature.concentration, creature.resources.get(LEGENDARY)
    powers = repertoire.powers(creature)
    has = {
        "spells": any(power.is_spell for power in powers),
        "features": any(not (power.weapon or power.is_spell or power.automatic) for power in powers),
        "potions": any(belongings.item_power(item.name) for item in creature.items),
        "reactions": figures.can_react(creature)
        and any(
            one.action == "reaction" and not one.triggers and costs.can_pay(creature, one) for one in powers
        ),
    }
    return {
        "concentration": voice(held.power.name) if held else None,
        "readied": creature.readied,
        "slots": [
            [level, left, sum(one.most for one in creature.slots if one.level == level)]
            for level, left in costs.slots_left(creature).items()
        ],
        "legendary": legendary and [legendary.left, legendary.most],
        "has": [kind for kind, holds in has.items() if holds],
    }
