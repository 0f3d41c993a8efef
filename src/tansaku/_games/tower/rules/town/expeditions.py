"""Reaching and leaving town, and experience (T25, T26)."""

from tansaku._games.tower.rules.state import Expedition, Tower, TowerPlay
from tansaku._games.tower.rules.town import holdings, requests
from tansaku._games.tower.rules.town.keepers import speak
from tansaku._games.tower.rules.town.records import AfterPlay, Experience, Trip
from tansaku._wording import phrase

XP_A_FLOOR = 5
XP_A_BOSS = 10  # times its stratum


def floor_reached(tower: Tower) -> int:
    """Return the floor that counts: the highest floor, or with `xp_floor=last` the one where the party stands
    (T25).
    """
    here = 0 if tower.in_town else tower.floor
    return here if tower.rules.xp_floor == "last" else max(tower.expedition.earned.highest_floor, here)


def experience_due(tower: Tower) -> Experience:
    """Return what the expedition has earned, less what has been tallied on the way (T25)."""
    earned, tallied = tower.expedition.earned, tower.expedition.tallied
    return Experience(
        floors=max(XP_A_FLOOR * floor_reached(tower) - tallied.floors, 0),
        bosses=XP_A_BOSS * sum(earned.bosses) - tallied.bosses,
        requests=sum(award.points for award in earned.requests) - tallied.requests,
        enemies=earned.enemy_levels // len(tower.party) - tallied.enemies,
        extra=sum(award.points for award in earned.extra) - tallied.extra,
    )


def tally(play: TowerPlay) -> Experience:
    """Give out the experience so far, so that none of it is counted twice (T25)."""
    tower = play.state
    xp, tallied = experience_due(tower), tower.expedition.tallied
    earned = tower.expedition.earned
    play.tell("xp.heading")
    if tallied.total:
        play.tell("xp.earlier", points=tallied.total)
    play.tell("xp.floors", floor=floor_reached(tower), points=xp.floors)
    if xp.bosses:
        play.tell("xp.bosses", strata=earned.bosses, points=xp.bosses)
    if xp.requests:
        play.tell("xp.requests", names=[award.reason for award in earned.requests], points=xp.requests)
    play.tell("xp.enemies", levels=earned.enemy_levels, size=len(tower.party), points=xp.enemies)
    if xp.extra:
        play.tell("xp.extra", names=[award.reason for award in earned.extra], points=xp.extra)
    play.tell("xp.total", points=xp.total)
    for part in Experience.__struct_fields__:
        setattr(tallied, part, getattr(tallied, part) + getattr(xp, part))
    for hero in tower.party.values():
        hero.xp += xp.total
    return xp


def reach_town(play: TowerPlay, *, carried: bool = False) -> None:
    """Bring the party to town.

    T26: reaching town restores HP, MP and Fate, and sets the intrusion value to 0.
    """
    tower = play.state
    play.tell("town.reached")
    speak(play, "tavern", "carried_in" if carried else "welcome_back")
    requests.hand_in(play)
    expedition = tower.expedition
    gold = tower.gold - expedition.gold_at_start
    tower.after_play = AfterPlay(
        earned=expedition.earned, floor=floor_reached(tower), xp=tally(play), gold=gold
    )
    haul = phrase("xp.haul", count=len(tower.items), value=sum(item.value for item in tower.items))
    play.tell("xp.takings", gold=gold, purse=tower.gold, haul=haul)
    if not tower.in_town:
        _enter_in_annals(play, gold, carried=carried)
    tower.expedition = Expedition(gold_at_start=tower.gold)
    tower.floor, tower.area, tower.areas, tower.scene, tower.intrusion = tower.start_floor, 0, 0, 0, 0
    tower.combat, tower.agenda, tower.left_open, tower.visited = None, [], [], []
    for hero in tower.party.values():
        hero.hp, hero.mp, hero.fate = hero.max_hp, hero.max_mp, hero.max_fate
        hero.statuses, hero.used, hero.acted = [], {}, False
    holdings.bring_home(play)


def leave_town(play: TowerPlay) -> None:
    """Set out from town. T26: leaving town changes no HP, MP, Fate or intrusion value."""
    tower = play.state
    holdings.take_out(play)
    tower.after_play = None
    tower.expedition.gold_at_start = tower.gold
    speak(play, "tavern", "send_off")
    play.tell("climb.set_out")


def _enter_in_annals(play: TowerPlay, gold: int, *, carried: bool) -> None:
    tower = play.state
    annals, earned = tower.annals, tower.expedition.earned
    floor = max(earned.highest_floor, tower.floor)
    if floor > annals.highest_floor > 0:
        play.tell("town.new_height", floor=floor)
    annals.highest_floor = max(annals.highest_floor, floor)
    xp = tower.expedition.tallied.total
    trip = Trip(
        day=play.today,
        names=list(tower.party),
        floor=floor,
        bosses=earned.bosses,
        xp=xp,
        gold=gold,
        carried=carried,
    )
    annals.history.append(trip)
