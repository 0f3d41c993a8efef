"""A few areas, played until the first F.O.E. by the plain party that the exact odds assume."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from tansaku._engine.answering import Choose
from tansaku._engine.codec import clone, encode
from tansaku._engine.prompts import Prompt
from tansaku._engine.simulation import Simulation
from tansaku._games.tower.abilities.profiles import twin
from tansaku._games.tower.content.effects import Choice
from tansaku._games.tower.content.faults import every_effect
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.odds.events import safe_branch
from tansaku._games.tower.policy.autopilot import AUTOPILOT
from tansaku._games.tower.rules.exploration.climbing import arrive, go_forward
from tansaku._games.tower.rules.exploration.trials import question
from tansaku._games.tower.rules.happenings import Happening
from tansaku._games.tower.rules.procedure import carry_on
from tansaku._games.tower.rules.state import FLOORS_A_STRATUM, Expedition, Offer, Tower
from tansaku._studies.experiments import Measure, Observed
from tansaku._wording import Atom, Refusal

MOST_AREAS = 200
FOE, AREAS = Measure("summary", "", "foe"), Measure("summary", "", "areas")
_BOTTOMLESS = 10**12  # HP: the plain party can always pay


class _Over(Exception):
    pass


class PlainAreas:
    batch = 1_000

    def __init__(self, tower: Tower, content: Content, areas: int) -> None:
        if not 1 <= areas <= MOST_AREAS:
            raise Refusal("unsolved.areas_out_of_range", most=MOST_AREAS)
        if tower.rules.forks == "on":
            raise Refusal("campaign.no_exact_odds")
        self.content, self.areas = content, areas
        self.tower = clone(replace(tower, rules=replace(tower.rules, fate="never", story="off"), guild=None))
        for hero in self.tower.party.values():
            hero.hp = hero.max_hp = _BOTTOMLESS
            hero.own = {key: skill for key, skill in hero.own.items() if not skill.moments}
        self.safe_options = {  # by the prompt's text and options
            encode([question(choice, ours=ours), *(one.id for one in choice.options)]): safe_branch(choice).id
            for choice in every_effect(content)
            if isinstance(choice, Choice)
            for ours in (False, True)
        }
        self._strata = list(range(1, (tower.floor + areas) // FLOORS_A_STRATUM + 2))

    def run(self, generator: Random) -> Observed:
        tower = replace(
            self.tower,
            party={name: twin(self.content, hero) for name, hero in self.tower.party.items()},
            items=[],
            expedition=Expedition(bosses_beaten=self._strata),
        )
        play = _PlainPlay(self, tower, generator)
        with suppress(_Over):
            arrive(play, tower.floor)
            carry_on(play)
            while tower.scene < self.areas:
                go_forward(play)
                carry_on(play)
        return {FOE: play.met_foe, AREAS: min(tower.scene, self.areas)}

    def title(self, section: str, row: str) -> Atom:
        return row


class _PlainPlay(Simulation[Tower, Content]):
    met_foe = False

    def __init__(self, experiment: PlainAreas, tower: Tower, generator: Random) -> None:
        super().__init__(AUTOPILOT, tower, experiment.content, generator)
        self._experiment = experiment

    def notify(self, happening: object) -> None:
        if happening is Happening.FOE_APPEARED:
            self.met_foe = True
            raise _Over
        if self.state.scene > self._experiment.areas:
            raise _Over  # a pit, in the last area

    def choose(self, make_prompt: Callable[[], Prompt | None]) -> str | None:
        """Answer a prompt. Quick combat is always the answer, so its prompts need not be drawn up."""
        combat = self.state.combat
        if not combat or not combat.enemies:
            return super().choose(make_prompt)
        if combat.stage == "met":
            return "quick"
        combat.offers = {next(iter(self.state.party)): Offer(combat.value)}
        return "confirm"

    def answer(self, prompt: Prompt, who: str) -> Choose:
        if prompt.id == "chest":
            return Choose("leave")
        if prompt.id == "reaction":
            return Choose("skip")
        return Choose(self._experiment.safe_options[encode([prompt.text, *prompt.facts])])
