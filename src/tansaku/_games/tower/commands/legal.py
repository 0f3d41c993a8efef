"""What a seat may do now: the one list behind buttons, help, completion and the built-in player's turns."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec import Struct

from tansaku._engine.common_moves import Auto
from tansaku._engine.moves import Move
from tansaku._engine.seats import Seat
from tansaku._games.tower.abilities import costs, figures
from tansaku._games.tower.abilities.aiming import aims, would_matter
from tansaku._games.tower.abilities.profiles import by_profile
from tansaku._games.tower.abilities.skills import PLAIN_ATTACK, Skill
from tansaku._games.tower.abilities.terms import ACTION_TIMINGS, FREE_TIMINGS, PASSIVE_TIMINGS
from tansaku._games.tower.abilities.uses import Use
from tansaku._games.tower.commands import timing
from tansaku._games.tower.commands.actions import Action, Attack, UseItem, UseSkill, usable_by
from tansaku._games.tower.commands.belongings import Equip
from tansaku._games.tower.commands.exploring import Back, Next, Return, Stay, Supplement
from tansaku._games.tower.commands.fighting import Engage, Flee, Pass, Recover, Wait, Withdraw, can_wait
from tansaku._games.tower.commands.identifying import Identify
from tansaku._games.tower.commands.recruiting import Train
from tansaku._games.tower.commands.requirements import is_run_by
from tansaku._games.tower.commands.shop import Buy, Sell
from tansaku._games.tower.commands.tavern import Accept
from tansaku._games.tower.commands.temple import LevelUp, StartFrom
from tansaku._games.tower.commands.venturing import Hunt, Lift, Scout, Sponsor, can_scout
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.odds.appraisal import Appraisal
from tansaku._games.tower.rules.campaign import forks, hunting, lessons, milestones, services, wares
from tansaku._games.tower.rules.combat.identification import may_try, unidentified
from tansaku._games.tower.rules.fighters import Fighter
from tansaku._games.tower.rules.state import Combat, Tower
from tansaku._games.tower.rules.town import levelling, requests, shop
from tansaku._wording import Name, fold

_STRATA_BELOW_LISTED = 5


def legal_moves(tower: Tower, content: Content, seat: Seat) -> list[Move]:
    """List a seat's moves, the obvious one first."""
    if not tower.fight:
        moves = [*_ways_on(tower, content)] if seat.leads else []
        if tower.in_town and seat.leads:
            moves += town_business(tower, content)
        if tower.in_town and tower.rules.classes == "on":
            heroes = [hero for hero in tower.party.values() if seat.plays(hero.id)]
            moves += [Train(hero.id, key) for hero in heroes for key in lessons.on_offer(content, hero)]
        return [*moves, *_main_processes(tower, content, seat)]
    fighter = tower.actor
    if not fighter or not is_run_by(fighter, seat):
        return [Auto()] if seat.leads else []
    own = [*_turn(tower, content, tower.fight, fighter, seat)] if fighter.hp else []
    wait = [Wait()] if fighter.hp and can_wait(tower.fight) else []
    return [*own, Pass(), Auto(), *wait] if fighter.is_player else [Auto(), *own, Pass(), *wait]


class Listed(Struct):
    """Holds an action with what it uses and whom it takes, which whoever weighs it would work out again."""

    action: Action
    use: Use
    targets: list[Fighter]


def actions_of(tower: Tower, content: Content, user: Fighter) -> Iterator[Action]:
    return (one.action for one in listed_actions(tower, content, user))


def listed_actions(
    tower: Tower, content: Content, user: Fighter, wanted: Callable[[Use], bool] = lambda _: True
) -> Iterator[Listed]:
    """Yield each attack, skill and item that a fighter could use now, aimed in each way that would matter."""
    for use, make in _usable(tower, content, user):
        if wanted(use) and (tower.fight or not use.skill.hostile) and not timing.untimely(use):
            for targets in aims(use):
                if would_matter(use, targets):
                    yield Listed(make(user.id, [[target.id for target in targets]]), use, targets)


def _usable(tower: Tower, content: Content, user: Fighter) -> Iterator[tuple[Use, Callable[..., Action]]]:
    """Yield what a fighter has ready, each with a way to make its move from a user and targets."""
    yield Use(tower, content, user, PLAIN_ATTACK), Attack
    for key, skill in _commanded(content, user):
        if not costs.unready(tower, content, user, key, skill):
            yield Use(tower, content, user, skill), partial(UseSkill, key=key)
    uses: dict[Name, tuple[Name, Skill]] = {}  # one of each, in whatever width its name is written
    for item in usable_by(tower, user):
        if item.use:
            uses.setdefault(
                fold(item.name) if isinstance(item.name, str) else item.name, (item.name, item.use)
            )
    for name, skill in uses.values():
        if skill.timing in ACTION_TIMINGS or skill.timing in FREE_TIMINGS or not tower.fight:
            yield Use(tower, content, user, skill, by_item=True), partial(UseItem, name=name)


@by_profile
def _commanded(content: Content, user: Fighter) -> Sequence[tuple[str, Skill]]:
    """List the skills that a command may use: not the passive, nor the content's that wait for a moment."""
    return [
        (key, skill)
        for key, skill in figures.skills_of(content, user).items()
        if skill.timing not in PASSIVE_TIMINGS
        and (not skill.moments or skill.is_brought or skill.timing in FREE_TIMINGS)
    ]


def ways_forward(tower: Tower, content: Content) -> Iterator[Move]:
    """Yield each way on, and what else the solo campaign offers before going."""
    yield from [Next(way + 1) for way in range(len(forks.open_forks(tower)))] or [Next()]
    if can_scout(tower, content):
        yield Scout()
    if hunting.may_hunt(tower, content):
        yield Hunt()


def _ways_on(tower: Tower, content: Content) -> Iterator[Move]:
    if is_homeward := milestones.calls_home(tower):
        yield Return()
    yield from ways_forward(tower, content)
    if tower.in_town:
        return
    if tower.left_open:
        yield Supplement()
    yield Stay()
    if (tower.floor, tower.area) != (1, 1):  # there, going back is `return`
        yield Back()
    if not is_homeward:
        yield Return()


def town_business(tower: Tower, content: Content) -> Iterator[Move]:
    if shop.loot(tower):
        yield Sell()
    yield from (LevelUp(hero.id) for hero in tower.party.values() if levelling.can_level_up(content, hero))
    if len(tower.annals.errands) < requests.MOST_AT_ONCE:
        yield from (Accept(posting.key) for posting in requests.board(tower, content))
    yield from (Buy(item.name) for item in shop.stock(tower, content) if shop.price(item) <= tower.gold)
    on_sale = services.supports_on_sale(tower, content)
    yield from (Sponsor(key) for key, price in on_sale.items() if price <= tower.gold)
    yield from (
        Lift(floor) for floor in services.lift_floors(tower) if services.fare(tower, floor) <= tower.gold
    )
    highest = tower.annals.strata_open
    for stratum in range(max(highest - _STRATA_BELOW_LISTED, 1), highest + 1):
        if stratum != tower.stratum:
            yield StartFrom(stratum)


def _main_processes(tower: Tower, content: Content, seat: Seat) -> Iterator[Move]:
    own = [hero for hero in tower.standing if seat.plays(hero.id)]
    for hero in own:
        if not tower.in_town:
            yield from actions_of(tower, content, hero)
    for name, gear in {item.name: item for item in tower.items if item.slot}.items():
        suited = [hero for hero in own if wares.suits(tower, content, hero, gear)]
        # A typed `equip` looks in the bag first.
        yield from (Equip(hero.id, name) for hero in suited if all(item.name != name for item in hero.bag))
    for hero in own:
        wearable = [item for item in hero.bag if item.slot and wares.suits(tower, content, hero, item)]
        for name in dict.fromkeys(item.name for item in wearable):
            yield Equip(hero.id, name, own=True)


def _staple(fighter: Fighter, action: Action) -> Skill | None:
    """Return an action's skill if it is a character's own attack, which costs nothing but MP."""
    skill = fighter.own.get(action.key) if isinstance(action, UseSkill) and fighter.is_player else None
    is_staple = skill and skill.runs and skill.attack and skill.timing == "major"
    return skill if skill and is_staple and not (skill.limits or skill.fate) else None


def _turn(tower: Tower, content: Content, fight: Combat, fighter: Fighter, seat: Seat) -> Iterator[Move]:
    forecast = Appraisal(tower, content)

    def best_attacks_first(action: Action) -> tuple[bool, float]:
        target, staple = tower.fighter(action.waves[0][0]), _staple(fighter, action)
        if not ((staple or isinstance(action, Attack)) and target) or tower.hides(target, seat):
            return not staple, 0
        return not staple, -forecast.worth_of_attack(fighter, staple or PLAIN_ATTACK, target)

    yield from sorted(actions_of(tower, content, fighter), key=best_attacks_first)
    barred = timing.major_barred(fighter)
    if barred and "minor" not in fight.spent:
        yield Recover()
    if fighter.is_player and not barred:
        yield Flee()
    if "move" not in fight.spent:
        present = reversed(tower.allies(fighter) + tower.opponents(fighter))
        places = {fight.engagements[one.id]: one for one in present}
        # A melee is named for an opponent in it.
        places |= {fight.engagements[one.id]: one for one in reversed(tower.opponents(fighter))}
        for other in places.values():
            if not tower.engaged(fighter, other):
                yield Engage(other.id)
        yield Withdraw()
    for enemy in unidentified(tower):
        if fighter in may_try(tower, enemy):
            yield Identify(fighter.id, enemy.id)
