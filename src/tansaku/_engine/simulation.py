"""Play with nobody watching: the table's own rules, with a policy to answer them and nothing told."""

from collections.abc import Callable
from datetime import date
from math import floor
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

    A subclass may answer otherwise, and may override `notify` to count what happens. One that looks at
    what is shown or told must set `is_watched`.
    """

    is_watched = False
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
        return self._faces(roll.id, dice, by), "rolled"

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
        faces = self._faces(roll_id, dice, by)
        return Roll(roll_id, "", "", faces, sum(faces) + dice.bonus, dice.sides)

    def roll(
        self,
        roll_id: str,
        dice: Dice,
        by: Roller | None = None,
        *,
        to: Audience = EVERYONE,
        label: Atom | None = None,
        note: Atom | None = None,
        mark: Mark | None = None,
    ) -> int:
        if self.is_watched or not dice.count:
            return super().roll(roll_id, dice, by, to=to, label=label, note=note, mark=mark)
        return sum(self._faces(roll_id, dice, by), dice.bonus)

    def _faces(self, roll_id: str, dice: Dice, by: Roller | None) -> list[int]:
        count, sides, random = dice.count, dice.sides, self._random
        if self._same_dice:
            numbers = self._same_dice.draw(roll_id, by.id if by else None, count)
            return [floor(number * sides) + 1 for number in numbers]
        if count == 1:  # most rolls are of one die or two, and a loop would double their cost
            return [floor(random() * sides) + 1]
        if count == 2:
            return [floor(random() * sides) + 1, floor(random() * sides) + 1]
        return [floor(random() * sides) + 1 for _ in range(count)]

    def lot(self, name: str, count: int) -> int:
        number = self._same_dice.draw(name, _LOT, 1)[0] if self._same_dice else self._random()
        return floor(number * count)

    def show(self, roll: Roll, *, to: Audience = EVERYONE, mark: Mark | None = None) -> None:
        pass

    def tell(self, kind: str, /, *, to: Audience = EVERYONE, mark: Mark | None = None, **args: Value) -> None:
        pass

    def recall(self, ledger: str, key: str, kind: type[T]) -> T | None:
        return None

    def record(self, ledger: str, key: str, value: object) -> None:
        pass
