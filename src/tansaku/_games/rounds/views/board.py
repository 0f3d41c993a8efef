"""What the browser draws for one seat, built only from the creatures and squares that the seat knows."""

from collections.abc import Sequence
from typing import Any

from tansaku._engine.moves import Move
from tansaku._engine.seats import Seat
from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.commands.arguments import Now
from tansaku._games.rounds.commands.requirements import is_run_by
from tansaku._games.rounds.content.schema import Content
from tansaku._games.rounds.content.terms import ABILITIES, CONDITIONS, COVERS, DAMAGE_TYPES, SKILLS
from tansaku._games.rounds.rules import d20, figures
from tansaku._games.rounds.rules.combat import attacks
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import space
from tansaku._games.rounds.rules.secrets import is_secret, known_to
from tansaku._games.rounds.rules.state import Scene, Turn
from tansaku._games.rounds.views import describing, odds
from tansaku._games.rounds.views.board_map import drawn_map
from tansaku._games.rounds.views.panel import notes_on
from tansaku._wording import Phrase, Voice, number_for


def board(now: Now, _moves: Sequence[Move], voice: Voice) -> dict[str, Any]:
    scene, content, seat = now.state, now.content, now.seat
    known = {one.id: one for one in known_to(scene, seat) if one.is_player or one.presence != "gone"}
    actor = known.get(scene.turn.who) if scene.turn else None
    mine = actor if actor and is_run_by(actor, seat) else None
    # Cover counts the bodies that the observer knows of, so a player is given only their own character's.
    first = next((hero for hero in scene.party if hero.able), scene.party[0])
    viewpoint = known.get(seat.character) or (actor if actor and (seat.is_gm or actor.is_player) else first)
    return {
        "in_round": scene.turn is not None,
        "viewpoint": voice(viewpoint.handle),
        "turn": _turn(scene.turn, actor, voice, mine=bool(mine)) if scene.turn and actor else None,
        "chances": {
            " ".join(map(voice, now.words_of(gamble.move))): gamble.odds.chance
            for gamble in odds.gambles(scene, seat)
        },
        "creatures": [_card(scene, one, viewpoint, seat, voice) for one in known.values()],
        "map": drawn_map(scene, scene.map, seat, mine) if scene.map else None,
        "pairs": _pairs(scene) if seat.is_gm else [],
        **({"bestiary": len(content.creatures)} if seat.is_gm else {}),
        "terms": _terms(content, seat, voice),
    }


def _turn(turn: Turn, actor: Creature, voice: Voice, *, mine: bool) -> dict[str, Any]:
    looks = [done for done in turn.done if done in ("search", "move", "sneak", "door")]
    return {
        "who": voice(actor.handle),
        "mine": mine,
        "action": turn.action and actor.able,
        "attacks": turn.attacks if actor.able else 0,
        "bonus": (turn.bonus and actor.able) if figures.has_bonus_action(actor) else None,
        "reaction": actor.able and not actor.reacted,
        "feet": turn.feet if actor.able and not actor.held_by else 0,
        "searched": mine and looks[-1:] == ["search"],
        "reach": attacks.reach_of(actor) if mine else None,
        "powers": [_power(actor, power, voice) for power in actor.powers] if mine else [],
    }


def _power(owner: Creature, power: Power, voice: Voice) -> dict[str, Any]:
    resource = owner.resources[power.resource] if power.resource else None
    return {
        "name": voice(power.name),
        "hostile": power.hostile,
        "attack": power.attack is not None,
        "bonus": power.action == "bonus",
        "targets": power.targets,
        "reach": voice(describing.reach(power)),
        "uses": resource and [resource.left, resource.most],
    }


def _card(scene: Scene, creature: Creature, viewpoint: Creature, seat: Seat, voice: Voice) -> dict[str, Any]:
    hero = creature.is_player
    measured = creature is not viewpoint and creature.here and viewpoint.here and not creature.dead
    opposed = measured and hero != viewpoint.is_player
    shows_stealth = (hero or seat.is_gm) and not creature.dead
    return {
        "id": voice(creature.handle),
        "name": voice(creature.label),
        "hero": hero,
        "mark": creature.id[0] if hero else creature.letter or f"#{number_for(creature.id)}",
        **{field: getattr(creature, field) for field in ("hp", "max_hp", "ac", "size", "here", "dead")},
        "at": creature.at if creature.here else None,
        "initiative": scene.initiative.get(creature.id),
        "stealth": d20.stealth_value(creature) if shows_stealth else None,
        "sneaking": shows_stealth and creature.stealth is not None,
        "stance": voice(creature.stance) if creature.stance and creature.able else None,
        "conditions": creature.condition_names,
        "notes": [voice(note) for note in notes_on(scene, creature, seat)],
        "hit_dice": [creature.hit_dice_left, creature.level, creature.hit_dice[0].sides] if hero else None,
        "secret": is_secret(scene, creature),
        "feet": space.distance(scene, viewpoint, creature) if measured else None,
        "cover": space.cover(scene, viewpoint, creature) if opposed else None,
        "unfound": opposed and creature.id not in viewpoint.discovered,
    }


def _pairs(scene: Scene) -> list[dict[str, Any]]:
    """Return who sees whom, for the GM."""
    return [
        {
            "hero": hero.id,
            "monster": monster.id,
            "feet": space.distance(scene, hero, monster),
            "hero_sees": monster.id in hero.discovered,
            "monster_sees": hero.id in monster.discovered,
            "monster_cover": space.cover(scene, hero, monster),
            "hero_cover": space.cover(scene, monster, hero),
        }
        for hero in scene.party
        if hero.here and not hero.dead
        for monster in scene.opponents(hero)
    ]


def _terms(content: Content, seat: Seat, voice: Voice) -> dict[str, dict[str, str]]:
    """Return the game's own names for what the page's forms offer."""
    lists = {"cover": COVERS, "skill": tuple(SKILLS), "ability": ABILITIES}
    if seat.is_gm:
        lists |= {"condition": CONDITIONS, "damage_type": DAMAGE_TYPES}
    terms = {kind: {key: voice(Phrase(f"{kind}.{key}")) for key in keys} for kind, keys in lists.items()}
    if seat.is_gm:
        terms["wandering"] = {key: voice(table.name) for key, table in content.wandering.items()}
    return terms
