"""The scene as a seat knows it: the `state` of the JSON. Scripts rely on these fields: only add to them."""

from typing import TypedDict

from tansaku._engine.codec import plain
from tansaku._engine.seats import Seat
from tansaku._engine.switches import shown_to
from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.abilities.written import written_of
from tansaku._games.rounds.content.schema import Content
from tansaku._games.rounds.content.terms import FEET_A_SQUARE, Light, Square
from tansaku._games.rounds.rules import chances, costs, d20, figures
from tansaku._games.rounds.rules.caching import cached_by_value
from tansaku._games.rounds.rules.combat import attacks
from tansaku._games.rounds.rules.creatures import Creature, Presence
from tansaku._games.rounds.rules.describing import dice_text, main_damage
from tansaku._games.rounds.rules.light import flames
from tansaku._games.rounds.rules.secrets import is_open_to, known_to
from tansaku._games.rounds.rules.state import Scene, Turn
from tansaku._wording import Phrase, Voice


class CreatureView(TypedDict):
    name: str | None
    letter: str | None
    hp: int
    max_hp: int
    temp_hp: int
    ac: int
    speed: int
    presence: Presence
    at: Square | None
    stealth: int | None
    discovered: list[str]
    conditions: list[str]
    held_by: str | None
    effects: list[str]
    concentrating: str | None
    slots: dict[str, int]
    light: int | None


class CharacterView(CreatureView):
    level: int
    hit_dice: int
    stable: bool
    death_successes: int
    death_failures: int
    uses: dict[str, int]
    xp: int
    gold: int
    items: dict[str, int]


class MonsterView(CreatureView):
    cr: str | None
    attack: int | None
    damage: str | None
    damage_type: str
    save_dc: int | None
    rider: str | None
    swarm: int | None


class BudgetView(TypedDict):
    action: bool
    bonus: bool
    feet: int
    attacks: int


class SceneView(TypedDict):
    day: int
    minutes: int
    round: int
    short_rests: int
    light: Light
    order: list[str]
    turn: str | None
    budget: BudgetView | None
    creatures: dict[str, CreatureView]
    rules: dict[str, object]


def state_view(scene: Scene, _content: Content, seat: Seat, voice: Voice) -> SceneView:
    """Return the state, built up from the creatures that the seat knows of."""
    known = known_to(scene, seat)
    names = {creature.id: voice(creature.handle) for creature in known}
    turn = scene.turn if scene.turn and scene.turn.who in names else None
    return {
        "day": scene.day,
        "minutes": scene.minutes,
        "round": scene.round,
        "short_rests": scene.short_rests,
        "light": scene.light,
        "order": [names[who] for who in scene.initiative if who in names],
        "turn": names[turn.who] if turn else None,
        "budget": _budget(turn) if turn else None,
        "creatures": {names[creature.id]: _creature(creature, names, seat, voice) for creature in known},
        "rules": shown_to(scene.rules, seat),
    }


def _budget(turn: Turn) -> BudgetView:
    return {"action": turn.action, "bonus": turn.bonus, "feet": turn.feet, "attacks": turn.attacks}


def _creature(creature: Creature, names: dict[str, str], seat: Seat, voice: Voice) -> CreatureView:
    """Return one creature. A monster's discoveries, stealth and spells are the GM's to know."""
    is_open = is_open_to(creature, seat)
    view = _by_itself(creature, is_open, voice.for_players if creature.is_player else voice).copy()
    view["at"] = creature.at
    view["discovered"] = sorted(names[who] for who in creature.discovered if who in names) if is_open else []
    view["held_by"] = names.get(creature.held_by or "")
    return view


@cached_by_value(512)
def _by_itself(creature: Creature, is_open: bool, voice: Voice) -> CreatureView:
    """Return what takes no other creature to say. It shares nothing with the creature."""
    common: CreatureView = {
        "name": creature.id if creature.is_player else voice(creature.name) if creature.name else None,
        "letter": creature.letter,
        "hp": creature.hp,
        "max_hp": creature.max_hp,
        "temp_hp": creature.temp_hp,
        "ac": figures.armour_class(creature),
        "speed": figures.speed(creature),
        "presence": creature.presence,
        "at": None,
        "stealth": d20.stealth_value(creature) if is_open else None,
        "discovered": [],
        "conditions": creature.condition_names,
        "held_by": None,
        "effects": sorted({status.id for status in creature.named_effects}),
        "concentrating": creature.concentration.power.key if creature.concentration and is_open else None,
        "slots": {str(level): left for level, left in costs.slots_left(creature).items()} if is_open else {},
        "light": flames.minutes_left(creature),
    }
    view: CreatureView = plain(
        _character(creature, common, voice) if creature.is_player else _monster(creature, common)
    )
    return view


def _character(hero: Creature, common: CreatureView, voice: Voice) -> CharacterView:
    slots = {voice(Phrase(f"slots.{level}")): left for level, left in costs.slots_left(hero).items()}
    return {
        **common,
        "level": hero.level,
        "hit_dice": hero.hit_dice_left,
        "stable": hero.stable,
        "death_successes": hero.death_successes,
        "death_failures": hero.death_failures,
        "uses": slots | {voice(one.name or key): one.left for key, one in hero.resources.items()},
        "xp": hero.xp,
        "gold": hero.gold,
        "items": {voice(item.name): item.count for item in hero.items},
    }


def _monster(monster: Creature, common: CreatureView) -> MonsterView:
    power = monster.powers[0] if monster.powers else attacks.unarmed(monster)
    damage = main_damage(power, monster)
    return {
        **common,
        "cr": monster.cr,
        "attack": power.attack,
        "damage": dice_text(damage[0]) if damage else None,
        "damage_type": (damage and damage[1].type) or "bludgeoning",
        "save_dc": power.dc if chances.save_of(power) else None,
        "rider": rider_text(power),
        "swarm": monster.size * FEET_A_SQUARE if monster.swarm else None,
    }


def rider_text(power: Power) -> str | None:
    """Return what a failed save brings (R18)."""
    written = written_of(power)
    if written.poison:
        return dice_text(written.poison)
    return "paralysis" if written.condition and written.condition.name == "paralysed" else None
