"""A fresh party against each row of the wandering tables: once to win, and once to take it alive."""

import pickle
from collections.abc import Sequence
from copy import deepcopy
from itertools import product
from random import Random

from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._engine.answering import Choose
from tansaku._engine.events import Mark
from tansaku._engine.moves import Move
from tansaku._engine.prompts import Prompt
from tansaku._engine.same_dice import keep_in_step
from tansaku._engine.simulation import Simulation
from tansaku._games.rounds.abilities.written import written_of
from tansaku._games.rounds.commands.pacing import StartRound
from tansaku._games.rounds.content.schema import TIERS, Content, Wanderer
from tansaku._games.rounds.policy import tactics
from tansaku._games.rounds.policy.autopilot import AUTOPILOT
from tansaku._games.rounds.rules.combat.attacks import plain_attacks
from tansaku._games.rounds.rules.describing import dice_text
from tansaku._games.rounds.rules.exploration.placing import lay_map
from tansaku._games.rounds.rules.exploration.wandering import bring_on, monster_of
from tansaku._games.rounds.rules.happenings import Happening, HeroHurt
from tansaku._games.rounds.rules.state import Scene
from tansaku._studies.experiments import Measure, Observed
from tansaku._wording import Atom, Text, phrase, spellings

MOST_ROUNDS = 30  # after which a meeting is a stalemate
_SOON = 2  # rounds, as the title of `figure.captured_soon` says


class Meeting(Simulation[Scene, Content]):
    """Plays one meeting with a monster.

    The monster comes as a wanderer does, undiscovered, and the built-in player runs both sides.
    """

    def __init__(self, scene: Scene, content: Content, generator: Random, row: Wanderer, tier: int) -> None:
        super().__init__(AUTOPILOT, scene, content, generator)
        self.party, self.monster = scene.party, monster_of(content, row, tier)
        self.happened: set[object] = set()
        self.hp_lost = 0  # by the party, whatever is healed afterwards
        self.routed = False  # the monster was left with nobody standing against it
        bring_on(self, self.monster, Mark("R18", "sheet"))

    def notify(self, happening: object) -> None:
        self.happened.add(happening)
        if isinstance(happening, HeroHurt):
            self.hp_lost += happening.hp_lost
        elif happening is Happening.ACTOR_FLED and self.state.actor is self.monster:
            self.routed = not any(hero.here and hero.conscious for hero in self.party)
        elif happening in (Happening.PARTY_GOT_CLEAR, Happening.PARTY_DEAD):
            self.routed = True

    @property
    def decided(self) -> bool:
        return not self.monster.hp or self.monster.presence == "gone" or Happening.PARTY_DEAD in self.happened

    def play_out(self) -> int:
        """Play to a decision, and return the rounds that it took.

        Play goes on until each of the dying is saved or dead.
        """
        scene, first = self.state, self.state.round
        while not self.decided and (scene.turn or scene.round - first < MOST_ROUNDS):
            self.step()
        rounds = scene.round - first
        while self.decided and any(hero.dying and hero.here for hero in self.party):
            self.step()
        return rounds

    def next_move(self) -> Move | None:
        """Return the built-in player's move, except that nobody rests with a monster about."""
        return super().next_move() if self.state.turn else StartRound()

    def figures(self) -> dict[str, bool | int]:
        """Play the meeting and return its figures. Exactly one of the first four holds."""
        rounds = self.play_out()
        won, decided = not self.monster.hp, self.decided
        return {
            "won": won,
            "got_away": decided and not won and not self.routed,
            "routed": decided and not won and self.routed,
            "stalemate": not decided,
            "someone_fell": self.someone_fell,
            "someone_died": Happening.HERO_DEAD in self.happened,
            "rounds_taken": rounds,
            "party_hp_lost": self.hp_lost,
        }

    @property
    def someone_fell(self) -> bool:
        return not self.happened.isdisjoint((Happening.HERO_DYING, Happening.HERO_DEAD))


class Hunt(Meeting):
    """Plays a meeting in which the party means to capture.

    The party deals no damage. It has its captive once that has tried to escape, and failed.
    """

    @property
    def decided(self) -> bool:
        return Happening.CAPTIVE_STAYED_HELD in self.happened or super().decided

    def next_move(self) -> Move | None:
        scene = self.state
        if scene.turn and (actor := scene.actor) and actor.is_player:
            return tactics.take_turn(scene, scene.turn, actor, to_capture=True)
        return super().next_move()

    def answer(self, prompt: Prompt, who: str) -> Choose:
        would_deal_damage = prompt.default in ("attack", "skip")
        if would_deal_damage and prompt.who != [self.monster.id]:
            return Choose("skip", who)
        return super().answer(prompt, who)

    def figures(self) -> dict[str, bool | int]:
        rounds = self.play_out()
        captured = Happening.CAPTIVE_STAYED_HELD in self.happened
        return {
            "captured": captured,
            "captured_soon": captured and rounds <= _SOON,
            "someone_fell": self.someone_fell,
            "someone_died": Happening.HERO_DEAD in self.happened,
            "rounds_taken": rounds,
        }


class Encounters:
    """Describes the experiment on wandering monsters.

    One run meets every row of every wandering table at each of `tiers`, which is all by default.
    """

    def __init__(self, scene: Scene, content: Content, tiers: Sequence[int] | None = None) -> None:
        self.content = content
        scene = deepcopy(scene)
        # No second wanderer joins in, and there is no GM to play a hidden one outside the order.
        scene.rules = replace(scene.rules, wandering="gm", enemy_turns="auto")
        lay_map(Simulation(AUTOPILOT, scene, content, Random(0)), scene.map)
        self._scene = pickle.dumps(scene)  # unpickling is the quickest deep copy
        self._rows = {
            f"{key} {row.span[0]} {tier}": (key, row, tier)
            for key, table in content.wandering.items()
            for row in table.rows
            for tier in tiers or range(1, TIERS + 1)
        }
        # Tiers that give the same monster share one meeting. Without a map, a swarm's size is nothing.
        self._alike: dict[str, list[str]] = {}
        for row_id, (_, row, tier) in self._rows.items():
            monster = monster_of(content, row, tier)
            self._alike.setdefault(repr(monster if scene.map else replace(monster, size=1)), []).append(
                row_id
            )

    def run(self, generator: Random) -> Observed:
        observed: Observed = {}
        for row_ids in self._alike.values():
            _, row, tier = self._rows[row_ids[0]]
            for section, kind in (("wanderers", Meeting), ("captures", Hunt)):
                keep_in_step(generator, (section, row_ids[0]))
                meeting = kind(pickle.loads(self._scene), self.content, generator, row, tier)
                for (figure, value), row_id in product(meeting.figures().items(), row_ids):
                    observed[Measure(section, row_id, figure)] = value
        return observed

    def title(self, section: str, row: str) -> Atom:
        table, wanderer, tier = self._rows[row]
        monster = monster_of(self.content, wanderer, tier)
        power = written_of(plain_attacks(monster)[0])
        traits: list[Atom] = [monster.name] if monster.name else []
        traits.append(f"AC{monster.ac} HP{monster.hp} {power.attack:+} {dice_text(power.damage or Dice())}")
        if power.poison:
            traits.append(phrase("wanderer.poison", dice=dice_text(power.poison), dc=power.dc))
        if power.condition and power.condition.name == "paralysed":
            traits.append(phrase("wanderer.paralysis", dc=power.dc))
        if monster.swarm:
            traits.append(phrase("wanderer.swarm"))
        faces = "–".join(map(str, dict.fromkeys(wanderer.span)))
        name = Text(spellings(self.content.wandering[table].name)[0], table)
        return phrase("wanderer.row", table=name, faces=faces, tier=tier, cr=monster.cr or "?", traits=traits)
