"""What the browser draws of the tower, beyond the state. Only the GM's has the enemies lined up."""

from collections.abc import Sequence
from typing import Any, get_args

from msgspec.structs import asdict, replace

from tansaku._engine.codec import encode
from tansaku._engine.moves import Move
from tansaku._engine.seats import GM, LEADER, Seat
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.effects.cure import Cure
from tansaku._games.tower.abilities.effects.heal import Heal
from tansaku._games.tower.abilities.effects.revive import Revive
from tansaku._games.tower.abilities.skills import Item, Skill
from tansaku._games.tower.abilities.terms import Slot
from tansaku._games.tower.abilities.uses import Use
from tansaku._games.tower.commands import requirements
from tansaku._games.tower.commands.actions import Action, Attack, UseItem, UseSkill
from tansaku._games.tower.commands.arguments import Now
from tansaku._games.tower.commands.item_words import words_for
from tansaku._games.tower.content.memory import by_content
from tansaku._games.tower.content.schema import Content, Request
from tansaku._games.tower.odds.table import chance_on
from tansaku._games.tower.rules.campaign import rooms, wares
from tansaku._games.tower.rules.combat.quick_combat import most_from
from tansaku._games.tower.rules.exploration.encounters import kinds_here
from tansaku._games.tower.rules.exploration.intrusion import next_threshold
from tansaku._games.tower.rules.fighters import Fighter, Hero
from tansaku._games.tower.rules.loot import item_effect, stacks
from tansaku._games.tower.rules.state import Tower
from tansaku._games.tower.rules.town import levelling, merits, requests, shop
from tansaku._games.tower.rules.town.after_play import after_play_sheet
from tansaku._games.tower.views import campaign
from tansaku._games.tower.views.after_play import given_line, loot_line
from tansaku._games.tower.views.ailments import ailments
from tansaku._games.tower.views.caching import while_unchanged
from tansaku._games.tower.views.enemies import enemy_card, statuses
from tansaku._games.tower.views.skill_buttons import kit_at_hand, restores_mp
from tansaku._wording import Phrase, Value, Voice

Json = dict[str, Any]
_STRATA_TO_START_FROM = 10


def board(now: Now, moves: Sequence[Move], voice: Voice) -> Json:
    tower, content = now.state, now.content
    enemies = now.once(("enemies", voice), _enemy_cards, tower, content, voice)
    return {
        **now.once(("board", voice.language), _for_all, tower, content, voice.for_players),
        "heroes": now.once(("heroes", voice), _heroes, now, voice),
        "enemies": [
            {**card, "may_identify": [name for name in card["may_identify"] if now.seat.plays(name)]}
            for card in enemies
        ],
        "powers": _powers(tower, content, moves, now.seat, voice),
        "kit": kit_at_hand(now, voice),
        "gm": _behind_the_screen(tower, content, voice) if now.seat.is_gm else None,
    }


def _enemy_cards(tower: Tower, content: Content, voice: Voice) -> list[Json]:
    enemies = tower.combat.enemies.values() if tower.combat else ()
    return [enemy_card(tower, content, enemy, GM if voice.gm else LEADER, voice) for enemy in enemies]


def _heroes(now: Now, voice: Voice) -> list[Json]:
    return [
        {
            **now.once(("hero", name, voice.language), _hero, now.content, hero, voice.for_players),
            "statuses": statuses(now.state, hero, voice),
        }
        for name, hero in now.state.party.items()
    ]


def _for_all(tower: Tower, content: Content, voice: Voice) -> Json:
    """Return the part of the board that depends on no seat."""
    stratum = content.stratum(tower.stratum)
    combat = tower.combat
    return {
        "stratum": {"name": voice(stratum.name), "hue": stratum.hue, "scenery": stratum.scenery},
        "description": voice(stratum.terrain if tower.on_boss_floor else rooms.description(tower, content)),
        "visited": tower.visited,
        "stairs_open": tower.stairs_open,
        "threshold": next_threshold(tower),
        "foe_beaten": tower.foe_is_away,
        "unskilled": tower.unskilled,
        "done": combat.done if combat else [],
        "spent": combat.spent if combat else [],
        "items": _held(content, tower.items, voice),
        "errands": _errands(tower, voice),
        "story": campaign.request(tower, content, voice),
        "quarry": campaign.quarry(tower, content, voice),
        "after_play": _after_play(tower, content, voice),
        "town": _town(tower, content, voice) if tower.in_town else None,
    }


@while_unchanged
def _hero(content: Content, hero: Hero, voice: Voice) -> Json:
    return {
        "id": hero.id,
        "classes": list(dict.fromkeys(map(voice, hero.classes))),
        "initiative": figures.initiative(content, hero),
        "has_own": bool(hero.own),
        "gear": _held(content, list(hero.gear.values()), voice),
        "bag": _held(content, hero.bag, voice),
        "can_pay": asdict(most_from(hero)),
        "asked": hero.asked,
        "reacts_unasked": hero.reacts_unasked,
        "next_level": levelling.cost(hero.level),
        "can_level_up": levelling.can_level_up(content, hero),
        **campaign.schooling(content, hero, voice),
    }


def _item(item: Item, voice: Voice) -> Json:
    return {
        "name": voice(item.name),
        "effect": voice(item_effect(item)),
        "value": item.value,
        "weight": item.weight,
        "slot": item.slot and voice(Phrase(f"slot.{item.slot}")),
        "legendary": item.legendary,
    }


@while_unchanged
def _held(_content: Content, items: Sequence[Item], voice: Voice) -> list[Json]:
    """Return a row for each different piece, with the words that name just that one in a command."""
    return [
        {**_item(item, voice), "count": count, "words": " ".join(map(voice, words_for(item, items)))}
        for item, count in stacks(items)
    ]


def _powers(tower: Tower, content: Content, moves: Sequence[Move], seat: Seat, voice: Voice) -> list[Json]:
    """Group the seat's legal attacks, skills and items into buttons, each with the ways to aim it."""
    powers: dict[bytes, Json] = {}
    for index, move in enumerate(moves):
        if isinstance(move, Action):
            use = move.use(tower, content)
            if (key := encode(replace(move, waves=[]))) not in powers:
                powers[key] = _power(tower, content, use.user, move, voice)
            ids = move.waves[0]
            powers[key]["aims"].append({"action": index, "ids": ids, "chance": _chance(use, ids, seat)})
    order = [*tower.party, *(tower.combat.enemies if tower.combat else ())]
    for power in powers.values():
        power["aims"].sort(key=lambda aim: order.index(aim["ids"][0]))
    return list(powers.values())


def _chance(use: Use, ids: Sequence[str], seat: Seat) -> float | None:
    """Return the chance that an attack on one target hits, if this seat may be shown it."""
    tower, target = use.tower, requirements.fighter(use.tower, ids[0])
    if not use.skill.attack or len(ids) > 1 or tower.rules.odds == "off" or tower.hides(target, seat):
        return None
    return chance_on(use, target)


def _power(tower: Tower, content: Content, user: Fighter, action: Action, voice: Voice) -> Json:
    skill = action.skill(tower, content)
    note: Value = str(figures.damage(content, user)) if isinstance(action, Attack) else skill.note
    return {
        "command": action.command(),
        "user": user.id,
        "name": voice(action.name if isinstance(action, UseItem) else skill.name),
        "note": voice(item_effect(action.item(tower)) if isinstance(action, UseItem) else note),
        "cost": skill.cost,
        "minor": skill.timing == "minor",
        "own": action.key if isinstance(action, UseSkill) and action.key in user.own else None,
        "mends": _may_mend(skill),
        "declared": not skill.runs,
        "restores_mp": restores_mp(skill),
        "aims": [],
    }


def _may_mend(skill: Skill) -> bool:
    """Return whether a skill heals, cures or raises. A declared major action might."""
    if not skill.runs:
        return skill.timing == "major"
    return any(isinstance(effect, Heal | Cure | Revive) for effect in skill.effects)


def _request(request: Request, voice: Voice) -> Json:
    goal = voice(requests.goal_words(request.goal))
    return {
        "name": voice(request.name),
        "text": voice(request.text),
        "goal": goal,
        "gold": request.gold,
        "xp": request.xp,
    }


def _errands(tower: Tower, voice: Voice) -> list[Json]:
    names = [errand.request.name for errand in tower.annals.errands]
    return [
        {
            **_request(errand.request, voice),
            "words": f"{voice(names[place])} {names[: place + 1].count(names[place])}",
            "finished": errand.finished,
            "progress": requests.progress(tower, errand),
        }
        for place, errand in enumerate(tower.annals.errands)
    ]


def _after_play(tower: Tower, content: Content, voice: Voice) -> Json | None:
    if tower.in_town and not tower.after_play:
        return None
    sheet = after_play_sheet(tower)
    given, loot = given_line(sheet), loot_line(sheet)
    return {
        "final": sheet.final,
        "floor": sheet.floor,
        "gold": sheet.gold,
        "xp": {**asdict(sheet.xp), "total": sheet.xp.total},
        "rest": sheet.rest,
        "given": given and voice(given),
        "loot": loot and voice(loot),
        "merits": _merits(content, voice),
        "own": [
            {
                "name": name,
                "awards": [{**asdict(award), "reason": voice(award.reason)} for award in sheet.own(name)],
                "total": sheet.total_for(name),
            }
            for name in tower.party
        ],
    }


@by_content
def _merits(content: Content, voice: Voice) -> list[Json]:
    return [
        {"key": key, "reason": voice(merit.name), "points": merit.points}
        for key, merit in merits.on_offer(content).items()
    ]


def _ware(tower: Tower, content: Content, item: Item, voice: Voice) -> Json:
    suited = [
        name for name, hero in tower.party.items() if item.slot and wares.suits(tower, content, hero, item)
    ]
    shelf = get_args(Slot).index(item.slot) if item.slot else None
    return {
        **_item(item, voice),
        "price": shop.price(item),
        "suits": suited,
        "bait": bool(item.bait),
        "shelf": shelf,
    }


def _town(tower: Tower, content: Content, voice: Voice) -> Json:
    opened = tower.annals.strata_open
    return {
        "places": {
            key: {
                "place": voice(k.place),
                "keeper": voice(k.name),
                "greeting": voice(k.remark("greeting", tower.fortunes)),
            }
            for key, k in content.keepers.items()
        },
        "stock": [_ware(tower, content, item, voice) for item in shop.stock(tower, content)],
        **campaign.town(tower, content, voice),
        "loot": sum(item.value for item in shop.loot(tower)),
        "own_loot": {name: sum(item.value for item in shop.loot(tower, name)) for name in tower.party},
        "board": [
            {**_request(posting.request, voice), "number": posting.number}
            for posting in requests.board(tower, content)
        ],
        "most_errands": requests.MOST_AT_ONCE,
        "strata": [
            [number, voice(content.stratum(number).name)]
            for number in range(max(opened - _STRATA_TO_START_FROM, 0) + 1, opened + 1)
        ],
    }


def _behind_the_screen(tower: Tower, content: Content, voice: Voice) -> Json:
    lined_up = tower.lineup.enemies.values() if tower.lineup and not tower.combat else ()
    return {
        "lineup": [
            {**enemy_card(tower, content, enemy, GM, voice), "level": enemy.level} for enemy in lined_up
        ],
        "kinds": [voice(content.enemies[kind].name) for kind in kinds_here(tower, content)],
        "ailments": ailments(content, tower.bad_statuses, voice),
        "charts": [
            [key, voice(chart.name)] for key, chart in content.charts.items() if chart.origin != "supplement"
        ],
    }
