"""The tower's study: whole expeditions, or with `areas` only the next few areas."""

from msgspec.structs import replace

from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.state import CAMPAIGN, FLOORS_A_STRATUM, HIGHEST_FLOOR, Tower
from tansaku._games.tower.studies import campaigns
from tansaku._games.tower.studies.areas import MOST_AREAS, PlainAreas
from tansaku._games.tower.studies.expeditions import Expeditions
from tansaku._games.tower.studies.foe_odds import foe_chart
from tansaku._games.tower.studies.levels import at_level
from tansaku._studies.studies import Scope, Study, Trial
from tansaku._wording import Refusal, phrase


def _trial(tower: Tower, content: Content, scope: Scope) -> Trial:
    if "areas" in scope and "to_floor" in scope:
        raise Refusal("simulation.areas_or_floor")
    tower = replace(tower, intrusion=scope.get("intrusion", 0))
    if scope.get("campaign"):
        return _campaigns(tower, content, scope)
    if areas := scope.get("areas"):
        about = phrase("simulation.of_areas", floor=tower.floor, intrusion=tower.intrusion, areas=areas)
        return Trial(PlainAreas(tower, content, areas), about, runs=20_000, batch=PlainAreas.batch)
    climbs = Expeditions(tower, content, scope.get("to_floor"))
    about = phrase("simulation.of_climbs", floor=tower.floor, intrusion=tower.intrusion, goal=climbs.to_floor)
    caveats = [phrase("simulation.unskilled", names=tower.unskilled)] if tower.unskilled else []
    for hero in tower.party.values():
        if declared := [skill.name for skill in hero.own.values() if not skill.runs]:
            caveats.append(phrase("expedition.declared", name=hero.id, skills=declared))
    return Trial(climbs, about, runs=500, batch=4, compares=["policy=cautious,bold"], caveats=caveats)


def _campaigns(tower: Tower, content: Content, scope: Scope) -> Trial:
    if "areas" in scope or "to_floor" in scope:
        raise Refusal("campaign.whole_tower")
    top = len(content.strata) * FLOORS_A_STRATUM
    return Trial(
        campaigns.Campaigns(tower, content),
        phrase("campaign.about", floor=top, most=campaigns.MOST_EXPEDITIONS),
        runs=50,
        batch=1,
        compares=["policy=cautious,bold,random"],
        headline=campaigns.headline,
    )


STUDY = Study(
    options={"to_floor": (1, HIGHEST_FLOOR), "areas": (1, MOST_AREAS), "intrusion": (0, 9_999)},
    flags={"campaign": CAMPAIGN},
    trial=_trial,
    at_level=at_level,
    odds=foe_chart,
    odds_defaults={"areas": 5, "intrusion": 0},
    sequences=["floors", "cleared_by"],
    totals=["areas"],
    shares=["foe"],
)
