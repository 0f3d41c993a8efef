"""The odds that bear on the party's next choice. They use no secret: not a trap, nor the GM's line-up."""

from collections.abc import Hashable, Iterator
from contextlib import suppress

from tansaku._engine.memo import cached_by
from tansaku._engine.prompts import Prompt
from tansaku._engine.rule_set import Odds
from tansaku._engine.seats import Seat
from tansaku._games.tower.abilities import costs, figures
from tansaku._games.tower.abilities.aiming import candidates
from tansaku._games.tower.abilities.profiles import profile_of
from tansaku._games.tower.abilities.skills import PLAIN_ATTACK
from tansaku._games.tower.abilities.uses import Use
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.odds.events import Events
from tansaku._games.tower.odds.repertoires import is_scarce
from tansaku._games.tower.odds.routes import foe_on_this_floor
from tansaku._games.tower.odds.spreads import Unsolvable
from tansaku._games.tower.rules.campaign import forks
from tansaku._games.tower.rules.chances import chance_of, chance_to_hit
from tansaku._games.tower.rules.combat.attack_dice import damage_dice, evade_dice, hit_check, hit_dice
from tansaku._games.tower.rules.combat.flight import flight_dice, flight_target
from tansaku._games.tower.rules.combat.quick_combat import check_after
from tansaku._games.tower.rules.combat.turns import is_heard
from tansaku._games.tower.rules.exploration.intrusion import (
    THRESHOLD,
    brings_check,
    chance_of_hiding,
    lookout_dice,
)
from tansaku._games.tower.rules.fighters import Fighter, Hero
from tansaku._games.tower.rules.state import Combat, Fork, Tower, TowerPlay
from tansaku._games.tower.rules.town.guilds import foe_is_beaten
from tansaku._wording import phrase

_MOST_TARGETS = 3
_MOST_PARTIES = 64


def odds(play: TowerPlay, seat: Seat, prompt: Prompt | None) -> list[Odds]:
    tower = play.state
    if tower.in_town:
        return []
    if prompt:
        return list(_at_a_prompt(play, prompt))
    if fight := tower.fight:
        chances = list(_in_a_turn(play, fight, tower.actor, seat)) if isinstance(tower.actor, Hero) else []
        if is_heard(tower, fight) and not foe_is_beaten(play):
            chances.append(_passing(play, "cleanup", tower.intrusion + tower.stratum))
        return chances
    # With forks, each way shows its own chance, and the events ahead are no longer the chart's.
    return [] if foe_is_beaten(play) or tower.rules.forks == "on" else list(_on_the_way(play))


def _passing(play: TowerPlay, check: str, target: int) -> Odds:
    dice = lookout_dice(play.state, play.content)
    return Odds("intrusion", phrase(f"tower_odds.{check}", target=target), chance_of(dice, target))


def _at_a_prompt(play: TowerPlay, prompt: Prompt) -> Iterator[Odds]:
    tower = play.state
    if prompt.id == "foe" and prompt.options[0].id == "hide":
        yield Odds("hide", phrase("tower_odds.hide"), without := chance_of_hiding(play))
        if tower.rules.fate != "never" and (with_fate := chance_of_hiding(play, 1)) > without:
            yield Odds("hide_with_fate", phrase("tower_odds.hide_with_fate"), with_fate)
    elif prompt.id in ("encounter", "pay") and tower.combat:
        check = check_after(tower, tower.combat.value)
        if check and not foe_is_beaten(play):
            yield _passing(play, "quick", tower.intrusion + check.by)


def chance_on(use: Use, target: Fighter) -> float:
    """Return the chance that an attack on this target alone hits it."""
    return chance_to_hit(hit_dice(use, [target]), evade_dice(use.tower, use.content, target, use))


def _in_a_turn(play: TowerPlay, fight: Combat, hero: Hero, seat: Seat) -> Iterator[Odds]:
    tower, content = play.state, play.content
    use = _usual_attack(tower, content, hero)
    kinds = {
        (fight.enemies[target.id].name, chance_on(use, target)): None
        for target in candidates(tower, hero, use.skill)
        if not tower.hides(target, seat)
    }
    for name, chance in list(kinds)[:_MOST_TARGETS]:
        if use.skill.is_plain:
            yield Odds("hit", phrase("tower_odds.hit", target=name), chance)
        else:
            yield Odds("hit", phrase("tower_odds.hit_with", target=name, skill=use.skill.name), chance)
    dice = figures.best(flight_dice(content, hero).values())
    target, withdrawn = (flight_target(tower, fight, hero, withdrawn=away) for away in (False, True))
    yield Odds("flee", phrase("tower_odds.flee"), chance_of(dice, target))
    if "move" not in fight.spent and chance_of(dice, withdrawn) > chance_of(dice, target):
        yield Odds("flee_withdrawn", phrase("tower_odds.flee_withdrawn"), chance_of(dice, withdrawn))


def _usual_attack(tower: Tower, content: Content, hero: Hero) -> Use:
    """Return a character's strongest spell, if it can cast one that beats its weapon, or else that."""
    attacks = [
        Use(tower, content, hero, skill)
        for skill in (PLAIN_ATTACK, *costs.ready_skills(tower, content, hero, "major").values())
        if skill.attack and not is_scarce(skill)
    ]
    best = max(attacks, key=lambda use: damage_dice(use).mean)
    return attacks[0] if hit_check(best) == "hit" else best


def passing_down(tower: Tower, content: Content, fork: Fork) -> float | None:
    """Return the chance of passing the intrusion check that a way is seen to bring, if it does (T40)."""
    target = tower.intrusion + forks.rise_shown(tower, content, fork)
    is_due = brings_check(tower.rules, tower.intrusion, target) and not tower.foe_is_away
    return chance_of(lookout_dice(tower, content), target) if is_due else None


def _on_the_way(play: TowerPlay) -> Iterator[Odds]:
    tower, rise = play.state, play.state.stratum
    values = range(tower.intrusion + rise, tower.intrusion + rise * THRESHOLD + 1, rise)
    if target := next((value for value in values if brings_check(tower.rules, value - rise, value)), None):
        yield _passing(play, "intrusion", target)
    events = _events(play)
    steps = tuple(
        (rise * (tower.rules.intrusion_step == "area"), area not in tower.visited)
        for area in range(tower.area + 1, tower.areas + 1)
    )
    with suppress(Unsolvable):  # `tansaku odds tower` says why, and simulates
        if steps:
            yield Odds(
                "stairs", phrase("tower_odds.stairs"), foe_on_this_floor(events, tower.intrusion, steps)
            )
        label = phrase("tower_odds.stay") if steps else phrase("tower_odds.stay_here")
        yield Odds("stay", label, foe_on_this_floor(events, tower.intrusion, ((rise, False), *steps)))


def _party(play: TowerPlay) -> Hashable:
    """Return all that a party's events depend on."""
    tower = play.state
    heroes = tuple((hero.id, profile_of(play.content, hero)) for hero in tower.standing)
    return (
        play.content.memory,
        tower.stratum,
        tower.rules,
        tower.total_level,
        len(tower.party),
        tower.lookout,
        heroes,
    )


@cached_by(_party, _MOST_PARTIES)
def _events(play: TowerPlay) -> Events:
    return Events(play, play.state.floor)
