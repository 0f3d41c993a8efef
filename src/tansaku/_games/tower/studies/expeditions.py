"""Whole expeditions to the tower, as `auto` would play them at a table."""

from collections import Counter
from random import Random

from tansaku._engine.codec import clone
from tansaku._engine.same_dice import keep_in_step
from tansaku._engine.simulation import Simulation
from tansaku._games.tower.abilities.terms import PASSIVE_TIMINGS
from tansaku._games.tower.commands.exploring import Next, Return
from tansaku._games.tower.commands.venturing import Lift
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.odds.copies import fresh_copy
from tansaku._games.tower.policy.autopilot import AUTOPILOT, next_move
from tansaku._games.tower.policy.errands import errand
from tansaku._games.tower.policy.exploring import reason_to_go_home
from tansaku._games.tower.policy.reckoning import share_left
from tansaku._games.tower.rules.exploration.climbing import boss_bars_the_way
from tansaku._games.tower.rules.happenings import Happening, SkillUsed
from tansaku._games.tower.rules.state import FLOORS_A_STRATUM, Combat, Tower
from tansaku._games.tower.rules.town.expeditions import reach_town
from tansaku._studies.experiments import Measure, Observed
from tansaku._wording import Atom, Name, Phrase, Refusal, phrase

MOST_FLOORS = 50
MOST_MOVES = 5_000  # a stratum takes a few hundred
_ENDINGS = (
    *("finished", "spent", "daunted", "unready"),
    *("fled_ordinary", "fled_boss", "fled_foe"),
    *("lost_ordinary", "lost_boss", "lost_foe"),
    "cut_short",
)


class Expeditions:
    """Plays from a table in town, until the party is home, is carried home, or has finished `to_floor`."""

    def __init__(self, tower: Tower, content: Content, to_floor: int | None) -> None:
        self.to_floor = tower.stratum * FLOORS_A_STRATUM if to_floor is None else to_floor
        if not tower.floor <= self.to_floor < tower.floor + MOST_FLOORS:
            most = tower.floor + MOST_FLOORS - 1
            raise Refusal("expedition.no_such_goal", floor=self.to_floor, start=tower.floor, most=most)
        self.tower, self.content = clone(tower), content
        # Or the built-in player would start a guild from its highest stratum, not from the floor asked for.
        self.tower.annals.strata_open = min(tower.annals.strata_open, tower.stratum)
        town = Simulation(
            AUTOPILOT, self.tower, content, Random(0)
        )  # errands roll no dice, so once serves all
        for _ in range(MOST_MOVES):
            if not (move := errand(self.tower, content)) or isinstance(move, Lift):
                break
            move.apply(town)
        self._skills = [
            (hero.id, skill.name)
            for hero in self.tower.party.values()
            for skill in hero.own.values()
            if skill.runs and skill.timing not in PASSIVE_TIMINGS
        ]

    def run(self, generator: Random) -> Observed:
        expedition = _Expedition(fresh_copy(self.tower), self.content, generator, self.to_floor)
        seen = expedition.play()
        for row, (who, skill) in enumerate(self._skills):
            seen[Measure("skills", str(row), "skill_uses")] = expedition.used[who, skill]
        return seen

    def title(self, section: str, row: str) -> Atom:
        if section == "skills":
            who, skill = self._skills[int(row)]
            return phrase("expedition.skill", name=who, skill=skill)
        if section == "endings":
            return Phrase(f"ending.{_ENDINGS[int(row)]}")
        return phrase("expedition.floor", floor=int(row)) if section == "floors" else row


class _PastTheGoal(Exception):
    """Raised when the party has run from a fight up the last floor's stairs."""


class _Expedition(Simulation[Tower, Content]):
    def __init__(self, tower: Tower, content: Content, generator: Random, to_floor: int) -> None:
        super().__init__(AUTOPILOT, tower, content, generator)
        self.to_floor = to_floor
        self.areas = self.foe_meetings = self.foe_fights = 0
        self.ending = ""
        self.flight = ""  # the ending to blame, from running away until the party goes on again
        self.on_arrival: dict[int, dict[str, int]] = {}  # at each floor, the first time
        self.used: Counter[tuple[str, Name]] = Counter()  # by user and skill

    def play(self) -> Observed:
        tower = self.state
        first_floor, first_stratum, wealth = tower.floor, tower.stratum, _wealth(tower)
        try:
            self._climb()
        except _PastTheGoal:
            self.ending = "finished"
        if not tower.in_town:
            reach_town(self)
        sheet = tower.after_play
        assert sheet
        summary = {
            "finished": self.ending == "finished",
            "boss": first_stratum in sheet.earned.bosses,  # a pit can lead to the one below
            "carried": self.ending.startswith("lost"),
            "highest_floor": sheet.earned.highest_floor,
            "areas": self.areas,
            "foe": self.foe_meetings > 0,
            "foe_meetings": self.foe_meetings,
            "foe_fights": self.foe_fights,
            "gold": _wealth(tower) - wealth,
            "xp": sheet.xp.total,
        }
        seen: Observed = {Measure("summary", "", figure): value for figure, value in summary.items()}
        for row, ending in enumerate(_ENDINGS):
            seen[Measure("endings", str(row), "ended")] = ending == self.ending
        for floor in range(first_floor, self.to_floor + 1):
            seen[Measure("floors", str(floor), "reached")] = floor in self.on_arrival
            for figure, value in self.on_arrival.get(floor, {}).items():
                seen[Measure("floors", str(floor), figure)] = value
        return seen

    def _climb(self) -> None:
        tower = self.state
        Next().apply(self)
        for _ in range(MOST_MOVES):
            if tower.in_town:
                self.ending = self.ending or self.flight  # it ran back out of the door
                return
            at_the_stairs = tower.area == tower.areas and not (tower.combat or boss_bars_the_way(tower))
            if tower.floor == self.to_floor and at_the_stairs:
                self.ending = "finished"
                return
            move = next_move(tower, self.content)
            if isinstance(move, Return):
                self.ending = self.flight or reason_to_go_home(tower, self.content) or ""
            elif isinstance(move, Next):
                self.flight = ""
            move.apply(self)
        self.ending = self.ending or "cut_short"

    def notify(self, happening: object) -> None:
        tower = self.state
        match happening:
            case Happening.AREA_ENTERED:
                self.areas += 1
                keep_in_step(self.generator, (tower.floor, tower.area))
                if tower.floor not in self.on_arrival:
                    self.on_arrival[tower.floor] = _condition(tower)
            case Happening.STAIRS_CLIMBED:
                if tower.floor == self.to_floor:
                    raise _PastTheGoal
                keep_in_step(self.generator, tower.floor)  # for the next floor's areas
            case SkillUsed(user, skill):
                self.used[user, skill] += 1
            case Happening.FOE_APPEARED:
                self.foe_meetings += 1
            case Happening.FIGHT_BEGUN if tower.combat:
                self.foe_fights += tower.combat.kind == "foe"
            case Happening.PARTY_FLED if tower.combat:
                self.flight = f"fled_{_opponent(tower.combat)}"
            case Happening.FIGHT_LOST if tower.combat:
                self.ending = f"lost_{_opponent(tower.combat)}"


def _opponent(combat: Combat) -> str:
    return "ordinary" if combat.kind == "event" else combat.kind


def _condition(tower: Tower) -> dict[str, int]:
    return {
        "hp_left": round(100 * share_left(tower, "hp")),
        "mp_left": round(100 * share_left(tower, "mp")),
        "fate_left": sum(hero.fate for hero in tower.party.values()),
    }


def _wealth(tower: Tower) -> int:
    """Return the purse, and what the shop would pay for all that is carried or worn."""
    worn = [item for hero in tower.party.values() for item in hero.gear.values()]
    return tower.all_gold + sum(item.value for item in tower.all_items + worn)
