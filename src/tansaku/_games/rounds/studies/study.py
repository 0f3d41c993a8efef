"""The study of exploration rounds: every wandering row, at one tier or at all."""

from tansaku._games.rounds.content.schema import TIERS, Content
from tansaku._games.rounds.rules.state import Scene
from tansaku._games.rounds.studies.encounters import Encounters
from tansaku._games.rounds.studies.levels import at_level
from tansaku._studies.studies import Scope, Study, Trial
from tansaku._wording import phrase


def _trial(scene: Scene, content: Content, scope: Scope) -> Trial:
    tiers = [scope["tier"]] if "tier" in scope else None
    return Trial(Encounters(scene, content, tiers), phrase("simulation.of_encounters"), runs=200, batch=1)


STUDY = Study(
    options={"tier": (1, TIERS)},
    trial=_trial,
    at_level=at_level,
    switch_options=["tier"],
    unplotted=["got_away", "routed", "stalemate", "party_hp_lost", "captured_soon"],
)
