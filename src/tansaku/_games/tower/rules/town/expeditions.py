"""Reaching and leaving town, and giving out experience (T25, T26)."""

from tansaku._games.tower.abilities.costs import end_period
from tansaku._games.tower.rules.campaign import hunting, milestones, story, talk
from tansaku._games.tower.rules.state import Expedition, TowerPlay
from tansaku._games.tower.rules.town import holdings, merits, requests
from tansaku._games.tower.rules.town.after_play import experience_due, floor_reached, loot_kept
from tansaku._games.tower.rules.town.keepers import speak
from tansaku._games.tower.rules.town.records import AfterPlay, Experience, Trip
from tansaku._wording import phrase


def tally(play: TowerPlay) -> Experience:
    """Give out the experience so far, so that none of it is counted twice, and return it (T25)."""
    tower, expedition = play.state, play.state.expedition
    due, earlier, earned = experience_due(tower), expedition.tallied, expedition.earned
    xp = expedition.tallied = earlier.plus(due)
    play.tell("xp.heading")
    play.tell("xp.floors", floor=floor_reached(tower), points=xp.floors)
    if xp.bosses:
        play.tell("xp.bosses", strata=earned.bosses, points=xp.bosses)
    if xp.requests:
        play.tell("xp.requests", names=[award.reason for award in earned.requests], points=xp.requests)
    play.tell("xp.enemies", levels=earned.enemy_levels, size=len(tower.party), points=xp.enemies)
    if xp.extra:
        reasons = [award.reason for award in earned.extra]
        mark = milestones.MARK if set(reasons) == {milestones.REASON} else None
        play.tell("xp.extra", mark=mark, names=reasons, points=xp.extra)
    play.tell("xp.total", points=xp.total)
    if earlier.total:
        play.tell("xp.given_before", given=earlier.total, rest=due.total)
    for hero in tower.party.values():
        hero.xp += due.total
    merits.tally(play, xp.total)
    return due


def reach_town(play: TowerPlay, *, carried: bool = False) -> None:
    """Bring the party to town.

    T26: reaching town restores HP, MP and Fate, and sets the intrusion value to 0.
    """
    tower = play.state
    play.tell("town.reached")
    if not (ending := story.ending_due(tower, play.content)):
        speak(play, "tavern", "carried_in" if carried else "welcome_back")
    requests.hand_in(play)
    story.hand_in(play)
    expedition = tower.expedition
    gold = tower.all_gold - expedition.gold_at_start
    earlier, loot = expedition.tallied, loot_kept(tower)
    tower.after_play = AfterPlay(
        earned=expedition.earned,
        floor=floor_reached(tower),
        xp=tally(play),
        earlier=earlier,
        gold=gold,
        loot=loot,
    )
    haul = phrase("xp.haul", count=len(tower.all_items), value=sum(item.value for item in tower.all_items))
    play.tell("xp.takings", gold=gold, purse=tower.gold, haul=haul)
    if not tower.in_town:
        _enter_in_annals(play, gold, carried=carried)
    tower.expedition = Expedition(gold_at_start=tower.all_gold)
    tower.floor, tower.area, tower.areas, tower.scene, tower.intrusion = tower.start_floor, 0, 0, 0, 0
    tower.combat, tower.agenda, tower.left_open, tower.visited = None, [], [], []
    tower.forks, tower.room = [], None
    for hero in tower.party.values():
        hero.hp, hero.mp, hero.fate = hero.max_hp, hero.max_mp, hero.max_fate
        hero.acted = False
    end_period(tower.party.values(), "scenario")
    if ending:
        story.tell_ending(play, ending)
    story.give_request(play)
    holdings.bring_home(play)


def leave_town(play: TowerPlay) -> None:
    """Set out from town. T26: leaving town changes no HP, MP, Fate or intrusion value."""
    tower = play.state
    holdings.take_out(play)
    tower.after_play = None
    tower.expedition.gold_at_start, tower.expedition.found = tower.all_gold, []
    speak(play, "tavern", "send_off")
    hunting.set_out(play)
    talk.speak(play, "set_out")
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
