"""What a seat may do now: the one list behind buttons, help, completion and the built-in player's turns."""

from collections.abc import Iterator

from tansaku._engine.common_moves import Auto
from tansaku._engine.moves import Move
from tansaku._engine.seats import Seat
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.skill_use import aims, would_matter
from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.commands.actions import Action, Attack, UseItem, UseSkill
from tansaku._games.tower.commands.belongings import Equip
from tansaku._games.tower.commands.exploring import Back, Next, Return, Stay, Supplement
from tansaku._games.tower.commands.fighting import Engage, Flee, Pass, Withdraw
from tansaku._games.tower.commands.requirements import is_run_by
from tansaku._games.tower.commands.shop import Buy, Sell
from tansaku._games.tower.commands.tavern import Accept
from tansaku._games.tower.commands.temple import LevelUp, StartFrom
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.odds.forecast import Forecast
from tansaku._games.tower.rules.combat.attacks import PLAIN_ATTACK
from tansaku._games.tower.rules.fighters import Fighter
from tansaku._games.tower.rules.state import Combat, Tower
from tansaku._games.tower.rules.town import levelling, requests, shop
from tansaku._wording import Name

_STRATA_BELOW_LISTED = 5


def legal_moves(tower: Tower, content: Content, seat: Seat) -> list[Move]:
    """List a seat's moves, the obvious one first."""
    if not tower.fight:
        moves = [*_ways_on(tower)] if seat.leads else []
        if tower.in_town and seat.leads:
            moves += _town_business(tower, content)
        return [*moves, *_main_processes(tower, content, seat)]
    fighter = tower.actor
    if not fighter or not is_run_by(fighter, seat):
        return [Auto()] if seat.leads else []
    own = [*_turn(tower, content, tower.fight, fighter)] if fighter.hp else []
    return [*own, Pass(), Auto()] if fighter.is_player else [Auto(), *own, Pass()]


def actions_of(tower: Tower, content: Content, user: Fighter) -> Iterator[Action]:
    """Yield each attack, skill and item that a fighter could use now, aimed in each way that would matter."""
    fight = tower.fight
    timings = fight.timings_left if fight else ("minor", "major")

    def aimed(skill: Skill) -> Iterator[list[list[str]]]:
        for targets in aims(tower, user, skill) if fight or not skill.hostile else ():
            if any(would_matter(skill, target) for target in targets):
                yield [[target.id for target in targets]]

    yield from (Attack(user.id, waves) for waves in aimed(PLAIN_ATTACK))
    for key, skill in figures.ready_skills(tower, content, user, *timings).items():
        yield from (UseSkill(user.id, waves, key=key) for waves in aimed(skill))
    uses: dict[Name, Skill] = {}
    for item in tower.items if user.is_player else ():
        if item.use:
            uses.setdefault(item.name, item.use)
    for name, use in uses.items():
        if use.timing in timings or not fight:
            yield from (UseItem(user.id, waves, name=name) for waves in aimed(use))


def _ways_on(tower: Tower) -> Iterator[Move]:
    yield Next()
    if tower.in_town:
        return
    if tower.left_open:
        yield Supplement()
    yield Stay()
    if (tower.floor, tower.area) != (1, 1):  # there, going back is `return`
        yield Back()
    yield Return()


def _town_business(tower: Tower, content: Content) -> Iterator[Move]:
    if shop.loot(tower):
        yield Sell()
    yield from (LevelUp(hero.id) for hero in tower.party.values() if levelling.can_level_up(content, hero))
    if len(tower.annals.errands) < requests.MOST_AT_ONCE:
        yield from (Accept(posting.key) for posting in requests.board(tower, content))
    yield from (Buy(item.name) for item in shop.stock(tower, content) if shop.price(item) <= tower.gold)
    highest = tower.annals.strata_open
    for stratum in range(max(highest - _STRATA_BELOW_LISTED, 1), highest + 1):
        if stratum != tower.stratum:
            yield StartFrom(stratum)


def _main_processes(tower: Tower, content: Content, seat: Seat) -> Iterator[Move]:
    own = [hero for hero in tower.standing if seat.plays(hero.id)]
    for hero in own:
        if not (hero.acted or tower.in_town):
            yield from actions_of(tower, content, hero)
    for name in dict.fromkeys(item.name for item in tower.items if item.slot):
        yield from (Equip(hero.id, name) for hero in own)


def _turn(tower: Tower, content: Content, fight: Combat, fighter: Fighter) -> Iterator[Move]:
    forecast = Forecast(tower, content)

    def best_attacks_first(action: Action) -> float:
        target = tower.fighter(action.waves[0][0])
        is_attack = isinstance(action, Attack)
        return -forecast.worth_of_attack(fighter, PLAIN_ATTACK, target) if is_attack and target else 0

    yield from sorted(actions_of(tower, content, fighter), key=best_attacks_first)
    if fighter.is_player:
        yield Flee()
    if "move" not in fight.spent:
        present = reversed(tower.allies(fighter) + tower.opponents(fighter))
        for other in {fight.engagements[one.id]: one for one in present}.values():
            if not tower.engaged(fighter, other):
                yield Engage(other.id)
        yield Withdraw()
