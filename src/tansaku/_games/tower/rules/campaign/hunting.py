"""What a party learns of an F.O.E., and its bait (T41)."""

from tansaku._games.tower.abilities.skills import Item
from tansaku._games.tower.abilities.statuses import Status, bonus_summary
from tansaku._games.tower.content.campaign import Habit
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.combat.bestiary import extra_levels, make_master
from tansaku._games.tower.rules.fighters import Enemy
from tansaku._games.tower.rules.state import Tower, TowerPlay
from tansaku._games.tower.rules.town.guilds import foe_is_beaten
from tansaku._wording import Phrase, Text, phrase

WARIER = 2  # what each escape by hiding adds to the next one's difficulty
_DROWSY = Text("眠気", "Drowsy")


def habits(tower: Tower, content: Content) -> tuple[Habit, ...]:
    return content.habits.get(content.written_as(tower.stratum), ()) if tower.rules.foe_hunt == "on" else ()


def known_habits(tower: Tower, content: Content) -> tuple[Habit, ...]:
    return habits(tower, content)[: tower.annals.campaign.habits.get(tower.stratum, 0)]


def knows_it_all(tower: Tower, content: Content) -> bool:
    return len(known_habits(tower, content)) == len(habits(tower, content))


def can_learn(play: TowerPlay) -> bool:
    return not knows_it_all(play.state, play.content) and not foe_is_beaten(play)


def learn_habit(play: TowerPlay) -> None:
    """Learn the F.O.E.'s next habit, which weakens it in every fight from then on (T41)."""
    tower, content = play.state, play.content
    if not can_learn(play):
        return
    every, known = habits(tower, content), len(known_habits(tower, content))
    tower.annals.campaign.habits[tower.stratum] = known + 1
    habit = every[known]
    play.tell("story.line", text=habit.text)
    play.tell(
        "hunt.learnt", name=habit.name, effect=bonus_summary(habit.bonus), known=known + 1, most=len(every)
    )
    if knows_it_all(tower, content):
        play.tell("hunt.ready")


def make_foe(tower: Tower, content: Content, *, lured: bool = False) -> Enemy:
    """Return the stratum's F.O.E., as the party's knowledge of it and any drugged bait leave it."""
    foe = make_master(
        content, content.stratum(tower.stratum).foe, tower.stratum, extra_levels(tower, content)
    )
    if known := known_habits(tower, content):
        foe.statuses = [Status(name=habit.name, bonus=habit.bonus) for habit in known]
    if lured:
        foe.statuses = [*foe.statuses, Status(name=_DROWSY, bonus={"initiative": -foe.initiative})]
    return foe


def baits(tower: Tower, content: Content) -> list[tuple[str | None, Item]]:
    """List the bait held for this stratum's F.O.E., with its owners."""
    if tower.rules.foe_hunt == "off":
        return []
    number = content.written_as(tower.stratum)
    return [(owner, item) for owner, item in tower.owned_items() if item.bait == number]


def bait_for(content: Content, stratum: int) -> Item | None:
    return next((ware for ware in content.wares.values() if ware.bait == content.written_as(stratum)), None)


def spend_bait(play: TowerPlay) -> Item:
    owner, item = baits(play.state, play.content)[0]
    play.state.items_of(owner).remove(item)
    return item


def why_no_hunt(tower: Tower, content: Content) -> Phrase | None:
    """Return why the party cannot lure the F.O.E. out now, if it cannot."""
    if tower.on_boss_floor:
        return phrase("hunt.not_here")
    if not (habits(tower, content) and bait_for(content, tower.stratum)):
        return phrase("hunt.unknown")
    if not knows_it_all(tower, content):
        return phrase(
            "hunt.unread", known=len(known_habits(tower, content)), most=len(habits(tower, content))
        )
    return None if baits(tower, content) else phrase("hunt.no_bait")


def may_hunt(tower: Tower, content: Content) -> bool:
    is_about = tower.rules.foe_hunt == "on" and not tower.foe_is_away
    return is_about and not tower.in_town and not why_no_hunt(tower, content)


def set_out(play: TowerPlay) -> None:
    """Begin an expedition. A hunted F.O.E. stays away for good, and the first bait is a gift (T41)."""
    tower = play.state
    if tower.rules.foe_hunt == "off":
        return
    beaten = tower.expedition.foes_beaten
    beaten += [stratum for stratum in tower.annals.campaign.hunted if stratum not in beaten]
    if not tower.annals.history and (bait := bait_for(play.content, tower.stratum)):
        tower.items.append(bait)
        play.tell("hunt.gift", item=bait.name)


def note_victory(play: TowerPlay) -> None:
    tower = play.state
    if tower.rules.foe_hunt == "on" and tower.stratum not in tower.annals.campaign.hunted:
        tower.annals.campaign.hunted.append(tower.stratum)
        play.tell("hunt.for_good")
