"""Play at a table: run a step from its base, feed it from its tape, and stop at the first open question."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from random import Random
from typing import Any

from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._engine.codec import decode, encode
from tansaku._engine.events import DiceSource, Event, Mark, Roll
from tansaku._engine.play import C, Play, Roller, S, T, TableRef
from tansaku._engine.position import Answers, Position, SavedMove, Step, Throw
from tansaku._engine.prompts import Answer, Prompt, options
from tansaku._engine.rule_set import RuleSet
from tansaku._engine.seats import EVERYONE, GM_ONLY, Audience
from tansaku._wording import Phrase, Value, phrase


@dataclass
class World:
    """Holds what lies outside a table's position, and what one line adds to it."""

    table: TableRef
    seed: str
    today: date
    ledger: Callable[[str, str], str | None]  # from a ledger's name and a key, to JSON
    events: list[Event] = field(default_factory=list)
    records: dict[tuple[str, str], str] = field(default_factory=dict)

    def afresh(self) -> "World":
        """Return the same world, with nothing added to it yet."""
        return World(self.table, self.seed, self.today, self.ledger)


class Waiting(Exception):
    def __init__(self, key: str, prompt: Prompt) -> None:
        self.key, self.prompt = key, prompt


class Replay(Play[S, C]):
    """Plays one run of a step. It is silent until it reaches `fresh`, the tape's newest entry."""

    def __init__(
        self,
        game: RuleSet[S, C],
        content: C,
        world: World,
        position: Position,
        step: Step,
        override: Callable[["Replay[S, C]", SavedMove], None],
        fresh: SavedMove | Answers | None,
        state: S | None = None,
    ) -> None:
        """`state` is the step's base, from a caller that has it already."""
        self.state = decode(step.base, game.state_type) if state is None else state
        self.content = content
        self.today, self.table, self.seat = step.today, world.table, step.line.seat
        self.game, self._entries = game, game.catalogue.entries
        self._world, self._position, self._step = world, position, step
        self._override = override
        self._fresh = fresh
        self._live = fresh is None
        self._occurrences: Counter[str] = Counter()
        self._written: dict[str, str] = {}

    def faces(self, roll: Roll, dice: Dice, by: Roller | None, to: Audience) -> tuple[list[int], DiceSource]:
        stream = f"{roll.id}/{by.id if by else ''}"
        key = self._next(stream)
        throw = self._step.throws.get(key)
        if not throw or (len(throw.faces), throw.sides) != (dice.count, dice.sides):
            throw = (
                self._typed(roll, dice, by, to, key) or self._rigged(roll, dice) or self._drawn(stream, dice)
            )
            self._step.throws[key] = throw
        else:
            self._replay_overrides(f"faces/{key}")
        self.has_asked |= throw.source == "typed"
        return list(throw.faces), throw.source

    def lot(self, name: str, count: int) -> int:
        key = self._next(f"lot/{name}")
        throw = self._step.throws.get(key)
        if not throw or throw.sides != count:
            throw = self._step.throws[key] = self._drawn(f"lot/{name}", Dice(1, count))
        return throw.faces[0] - 1

    def show(self, roll: Roll, *, to: Audience = EVERYONE, mark: Mark | None = None) -> None:
        if self._live:
            self._world.events.append(Event(None, roll, mark or self._mark(f"roll.{roll.id}"), to))

    def tell(self, kind: str, /, *, to: Audience = EVERYONE, mark: Mark | None = None, **args: Value) -> None:
        if self._live:
            self._world.events.append(Event(Phrase(kind, args), None, mark or self._mark(kind), to))

    def headline(self) -> None:
        if self._live and (events := self._world.events):
            events[-1] = replace(events[-1], is_headline=True)

    def ask(self, make_prompt: Callable[[], Prompt | None]) -> dict[str, Answer]:
        prompt = make_prompt()
        self.has_asked |= prompt is not None
        return self._answers(self._next(f"ask/{prompt.id}"), prompt, make_prompt) if prompt else {}

    def recall(self, ledger: str, key: str, kind: type[T]) -> T | None:
        name = f"{ledger}/{key}"
        if name not in self._written and name not in self._step.recalled:
            self._step.recalled[name] = self._world.records.get((ledger, key)) or self._world.ledger(
                ledger, key
            )
        text = self._written.get(name) or self._step.recalled[name]
        return None if text in (None, "null") else decode(str(text).encode(), kind)

    def record(self, ledger: str, key: str, value: Any) -> None:
        self._written[f"{ledger}/{key}"] = text = encode(value).decode()
        if self._live:
            self._world.records[ledger, key] = text

    def _next(self, name: str) -> str:
        self._occurrences[name] += 1
        return f"{name}/{self._occurrences[name]}"

    def _mark(self, key: str) -> Mark | None:
        text = self._entries[key].mark
        return Mark.parse(text) if text else None

    def _answers(
        self, key: str, first: Prompt, make_prompt: Callable[[], Prompt | None]
    ) -> dict[str, Answer]:
        prompt = first
        answers: dict[str, Answer] = {}
        for reply in self._step.replies.get(key, ()):
            self._live |= reply is self._fresh
            if isinstance(reply, Answers):
                answers |= reply.by
            else:
                self._override(self, reply)
                if not (posed := make_prompt()):
                    return {}
                prompt = posed
            answers = {who: answer for who, answer in answers.items() if prompt.accepts(who, answer)}
            if answers and (not prompt.each or answers.keys() >= set(prompt.who)):
                return answers
        raise Waiting(key, replace(prompt, who=[who for who in prompt.who if who not in answers]))

    def _replay_overrides(self, key: str) -> None:
        """Make again the overrides that came while these faces were being asked for."""
        for reply in self._step.replies.get(key, ()):
            if isinstance(reply, SavedMove):
                self._override(self, reply)

    def _typed(self, roll: Roll, dice: Dice, by: Roller | None, to: Audience, key: str) -> Throw | None:
        """Ask for a roll's faces if real dice are in use, unless the GM has rigged it."""
        player = by.id if by and by.is_player else None

        def make_prompt() -> Prompt | None:
            mode = self.state.rules.dice
            if mode == "rolled" or (mode == "players" and not player) or self.state.rolls_unasked(to):
                return None
            title = (
                roll.label if roll.name is None else phrase("dice_line.by", name=roll.name, roll=roll.label)
            )
            return Prompt(
                id="faces",
                text=phrase("faces.ask", roll=title, dice=f"{dice.count}D{dice.sides}"),
                who=[player] if player else [],
                options=options("faces", "roll"),
                dice=(dice.count, dice.sides),
                audience=GM_ONLY if roll.secret_dice else to,
            )

        prompt = make_prompt()
        asked_before = f"faces/{key}" in self._step.replies
        if not prompt or (not asked_before and any(rig.roll_id == roll.id for rig in self._position.rigs)):
            return None
        typed = [answer.faces for answer in self._answers(f"faces/{key}", prompt, make_prompt).values()]
        return Throw(list(typed[0]), dice.sides, "typed") if typed and typed[0] else None

    def _rigged(self, roll: Roll, dice: Dice) -> Throw | None:
        self._live = True  # whatever the tape held, from here on all is new
        rig = next((rig for rig in self._position.rigs if rig.roll_id == roll.id), None)
        if not rig:
            return None
        self._position.rigs.remove(rig)
        if len(rig.faces) == dice.count and max(rig.faces) <= dice.sides:
            return Throw(rig.faces, dice.sides, "rigged")
        name = self.game.roll_word(roll.id, self.content)
        self.tell("rig.dropped", to=GM_ONLY, id=name, faces=rig.faces, dice=f"{dice.count}D{dice.sides}")
        return None

    def _drawn(self, stream: str, dice: Dice) -> Throw:
        # Each roller has a stream for each roll, so nobody's dice depend on what others have rolled.
        self._position.drawn[stream] = count = self._position.drawn.get(stream, 0) + 1
        generator = Random(f"{self._world.seed}/{stream}/{count}")
        return Throw([generator.randint(1, dice.sides) for _ in range(dice.count)], dice.sides, "rolled")
