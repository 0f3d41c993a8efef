"""Fleeing a fight (T18)."""

from tansaku._dice import Dice
from tansaku._engine.prompts import Prompt, options
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.checks import Check, Declared
from tansaku._games.tower.rules.combat.fights import end_fight
from tansaku._games.tower.rules.exploration.climbing import boss_bars_the_way, go_back, go_forward
from tansaku._games.tower.rules.fate import make_check
from tansaku._games.tower.rules.fighters import Fighter, Hero
from tansaku._games.tower.rules.happenings import Happening
from tansaku._games.tower.rules.state import Combat, Tower, TowerPlay
from tansaku._wording import phrase


def flight_target(tower: Tower, fight: Combat, hero: Hero, *, withdrawn: bool = False) -> int:
    """Return the difficulty of fleeing: the combat value less the party's total level; doubled if engaged,
    and again from an F.O.E. (T18).
    """
    target = max(fight.value - tower.total_level, 0)
    if not withdrawn and any(tower.engaged(hero, enemy) for enemy in tower.opponents(hero)):
        target *= 2
    if fight.kind != "foe":
        return target
    return min(target * 2, 15 + 2 * tower.stratum) if tower.rules.flee_foe == "mercy" else target * 2


def flight_dice(content: Content, hero: Fighter) -> dict[str, Dice]:
    return {
        "move": figures.modified(
            Dice(2, 6, figures.move(content, hero)),
            figures.added(content, hero, ("any_check", "flee"), totalled=False),
        ),
        "luk": figures.check(content, hero, "luk", ("flee",)),
    }


def flee(play: TowerPlay, fight: Combat, hero: Hero, fate: int | None) -> None:
    """Try to flee. T18: each character rolls alone, with 幸運 or 移動力."""
    check = Check(
        "flee", lambda hero: flight_dice(play.content, hero), lambda: flight_target(play.state, fight, hero)
    )
    if make_check(play, check, [hero], declared=None if fate is None else Declared(fate))[0].success:
        fight.escaped.append(hero.id)
        play.tell("flight.escaped", name=hero.id)
    else:
        play.tell("flight.failed", name=hero.id)


def get_away(play: TowerPlay, fight: Combat) -> None:
    """Lead the party away from a fight.

    T18: when the last one standing has escaped, the party moves together, never past an unbeaten boss.
    """
    tower = play.state

    def make_prompt() -> Prompt:
        barred = boss_bars_the_way(tower) and not (fight.kind == "boss" and fight.master_beaten)
        ways = options("direction", *(["back"] if barred else ["forward", "back"]))
        return Prompt(id="direction", text=phrase("flight.ask"), who=list(tower.party), options=ways)

    fight.turn = None
    play.tell("flight.all_away")
    play.notify(Happening.PARTY_FLED)
    direction = None if tower.in_town else play.choose(make_prompt)
    end_fight(play, fight)
    tower.agenda = []
    if direction == "forward":
        go_forward(play)
    elif direction == "back":
        go_back(play)
