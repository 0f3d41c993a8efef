"""Play with nobody watching: the table's own rules, with a policy to answer them and nothing told."""

from collections.abc import Callable
from datetime import date
from random import Random

from tansaku._dice import Dice
from tansaku._engine.answering import Choose
from tansaku._engine.events import DiceSource, Mark, Roll
from tansaku._engine.moves import Move
from tansaku._engine.play import C, Play, Roller, S, T, TableRef
from tansaku._engine.prompts import ANYONE, Answer, Prompt
from tansaku._engine.rule_set import Autopilot
from tansaku._engine.same_dice import SameDice
from tansaku._engine.seats import EVERYONE, GM, Audience
from tansaku._wording import Atom, Value

_LOT = ""  # in place of a roller, since a lot may share its name with a roll


class Simulation(Play[S, C]):
    """Plays with the built-in player answering every prompt. It changes `state` in place, and has no ledger.

    A subclass may answer otherwise, and may override `notify` and `show` to count what happens.
    """

    today = date.min
    table = TableRef(0, "")

    def __init__(self, autopilot: Autopilot[S, C], state: S, content: C, generator: Random) -> None:
        self.autopilot, self.state, self.content = autopilot, state, content
        self.generator, self._random = generator, generator.random
        self._same_dice = generator if isinstance(generator, SameDice) else None

    def step(self) -> bool:
        """Apply the built-in player's next move. Return False if it has none."""
        move = self.next_move()
        if move:
            move.apply(self)
        return move is not None

    def next_move(self) -> Move | None:
        return self.autopilot.move(self.state, self.content)

    def answer(self, prompt: Prompt, who: str) -> Choose:
        return self.autopilot.answer(self.state, self.content, prompt, who)

    def ask(self, make_prompt: Callable[[], Prompt | None]) -> dict[str, Answer]:
        answers: dict[str, Answer] = {}
        if prompt := make_prompt():
            for who in prompt.who if prompt.each else [ANYONE]:
                if who not in answers:
                    answers |= self.answer(prompt, who).answers(prompt, GM)
        return answers

    def faces(self, roll: Roll, dice: Dice, by: Roller | None, to: Audience) -> tuple[list[int], DiceSource]:
        if self._same_dice:
            self._same_dice.turn_to(roll.id, by.id if by else None)
        return self._faces(dice), "rolled"

    def throw(
        self,
        roll_id: str,
        dice: Dice,
        by: Roller | None = None,
        *,
        to: Audience = EVERYONE,
        label: Atom | None = None,
        note: Atom | None = None,
    ) -> Roll:
        """Roll without the words that nobody will read."""
        who = by.id if by else None
        if self._same_dice:
            self._same_dice.turn_to(roll_id, who)
        faces = self._faces(dice)
        total, tail = sum(faces) + dice.bonus, f"{dice.bonus:+}"
        return Roll(roll_id, "", "", faces, total, dice.sides, tail, who=who)

    def _faces(self, dice: Dice) -> list[int]:
        random, sides = self._random, dice.sides
        return [int(random() * sides) + 1 for _ in range(dice.count)]

    def lot(self, name: str, count: int) -> int:
        if self._same_dice:
            self._same_dice.turn_to(name, _LOT)
        return int(self._random() * count)

    def show(self, roll: Roll, *, to: Audience = EVERYONE, mark: Mark | None = None) -> None:
        pass

    def tell(self, kind: str, /, *, to: Audience = EVERYONE, mark: Mark | None = None, **args: Value) -> None:
        pass

    def recall(self, ledger: str, key: str, kind: type[T]) -> T | None:
        return None

    def record(self, ledger: str, key: str, value: object) -> None:
        pass
