"""The referee: it takes one move from a position to the next, and gathers the events between."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Generic

from msgspec import Raw

from tansaku._engine import advice
from tansaku._engine.answering import Choose, NotAsked, open_answers
from tansaku._engine.codec import clone, decode, encode, plain
from tansaku._engine.common_moves import REFEREE_MOVES, Auto, Rig, commands_of
from tansaku._engine.display import Block, Toned, with_chance
from tansaku._engine.estimates import EstimateRequest
from tansaku._engine.events import Event, Mark
from tansaku._engine.memo import Memo
from tansaku._engine.moves import Move, Override, Question
from tansaku._engine.play import C, Play, S
from tansaku._engine.position import Answers, Position, RiggedRoll, SavedMove, Step
from tansaku._engine.prompts import ANYONE, Prompt, answerable_by, listed
from tansaku._engine.replay import Replay, Waiting, World
from tansaku._engine.rule_set import Odds, RuleSet, Situation
from tansaku._engine.seats import GM, GM_ONLY, Seat
from tansaku._engine.words import Words
from tansaku._wording import Phrase, Refusal, Voice, phrase

MOST_AUTOMATIC_MOVES = 1_000  # two sides that cannot hurt each other would never stop
MOST_RIGS = 500


class Referee(Generic[S, C]):
    """Reads, lists and applies moves. It changes `position` and `world`: after a Refusal, discard both."""

    def __init__(
        self, game: RuleSet[S, C], content: C, position: Position, world: World, state: S | None = None
    ) -> None:
        """`state` is the position's, from a caller that has it already. A referee only ever reads it."""
        self.game, self.content, self.position, self.world = game, content, position, world
        self.state = decode(position.state, game.state_type) if state is None else state
        self.once = Memo()  # for as long as the position lasts
        # With no GM, the enemies that were known as a line began, and the seat to tell of a new one.
        self._watch: tuple[frozenset[str], Seat] | None = None

    def copy(self, world: World) -> "Referee[S, C]":
        """Return a referee that can play on from this position, and leave this one as it is."""
        return Referee(self.game, self.content, clone(self.position), world, self.state)

    def situation(self, seat: Seat) -> Situation[S, C]:
        return Situation(self.game, self.state, self.content, seat, self.position.prompt, self.once)

    def legal_moves(self, seat: Seat) -> list[Move]:
        """List what a seat may do now, the obvious move first. Overrides and questions are not listed."""
        prompt = self.position.prompt
        if not prompt:
            return [
                move
                for move in self.game.legal_moves(self.state, self.content, seat)
                if move.is_open_to(seat)
            ]
        if answerable_by(prompt, seat):
            return [*open_answers(prompt, seat)]
        return [Auto()] if seat.leads else []

    def read(self, command: type[Move], words: Words) -> Move:
        """Return the move that a command's words name. It runs no rule."""
        if not command.may_interrupt:
            self._require_timely(command, words.seat)
        now = self.situation(words.seat)
        only_looking = issubclass(command, Question)
        if self.game.before_move and command not in REFEREE_MOVES and (only_looking or not now.prompt):
            play = self._scratch(words.seat)
            self.game.before_move(play, only_looking)
            now = Situation(self.game, play.state, self.content, words.seat, now.prompt)
        return words.read_all(lambda words: command.read(words, now))

    def apply(self, move: Move, seat: Seat, text: str = "") -> None:
        """Carry out a seat's move, and then any of the built-in player's that the table waits for."""
        has_no_gm = self.state.rules.enemy_turns == "auto" and not seat.is_gm
        self._watch = (self.game.autopilot.foes_known(self.state), seat) if has_no_gm else None
        self._apply(move, seat, text)
        self._play_while(self._automatic_move)

    def inquire(self, question: Question, seat: Seat) -> Sequence[Block]:
        """Return the answer to a question."""
        play = self._scratch(seat)
        if self.game.before_move:
            self.game.before_move(play, True)
        return question.apply(play) or []

    def perform(self, rule: Callable[[Play[S, C]], None]) -> None:
        """Run a rule that no move names and that asks nothing, such as a table's opening."""
        if self.position.prompt:
            raise Refusal("prompt.others_first")
        play = self._scratch(GM)
        rule(play)
        self._keep(play, None, None)

    def prompt_for(self, seat: Seat) -> Prompt | None:
        prompt = self.position.prompt
        if not prompt or not seat.sees(prompt.audience):
            return None
        shown = self.state.rules.odds == "on" and (seat.is_gm or not prompt.secret_chances)
        return prompt if shown else prompt.without_chances()

    def odds(self, seat: Seat) -> list[Odds]:
        if self.state.rules.odds == "off":
            return []
        play, prompt = self.once("play", self._reading_play), self.prompt_for(seat)
        seat = self._viewpoint(seat)
        return self.once(("odds", seat, not prompt), self.game.odds, play, seat, prompt)

    def view(self, seat: Seat, voice: Voice) -> dict[str, object]:
        """Return the state as a seat sees it. Other seats may be given the same object."""
        seat = self._viewpoint(seat)
        return self.once(
            ("view", seat, voice), lambda: {**self.game.view(self.state, self.content, seat, voice)}
        )

    def panel(self, seat: Seat) -> list[Block]:
        """Return the game's status panel for a seat, with its odds below."""
        odds = [with_chance(label, chance) for _, label, chance in self.odds(seat)]
        return self.game.panel(self.state, self.content, seat) + ([Toned(odds, "quiet")] if odds else [])

    def estimate_request(self) -> EstimateRequest | None:
        """Return what the pending prompt has to weigh by simulation, if anything."""
        prompt, estimator = self.position.prompt, self.game.estimator
        if not prompt or not estimator or self.state.rules.odds == "off":
            return None
        return estimator.request(self._scratch(GM), prompt)

    def replay_step(self) -> None:
        """Show what a step under way has done so far, after its base has changed. It logs nothing.

        If the step no longer leads to a prompt, the state is left as it is until someone answers.
        """
        if not self.position.step:
            return
        trial = self._trial()
        position = trial.position
        assert position.step
        with suppress(Refusal):
            trial._run(position.step, Answers({}))
            if position.step:
                self.state, self.position.state = trial.state, position.state

    def _viewpoint(self, seat: Seat) -> Seat:
        return self.once(("viewpoint", seat), self.game.viewpoint, self.state, seat)

    def _trial(self) -> "Referee[S, C]":
        """Return a referee on a copy of the position, whose dice and events are thrown away."""
        return self.copy(self.world.afresh())

    def _require_timely(self, command: type[Move], seat: Seat) -> None:
        """Refuse a step of play while a prompt waits."""
        prompt = self.position.prompt
        if not prompt or issubclass(command, (Override, Question, *REFEREE_MOVES)):
            return
        if answerable_by(prompt, seat):
            raise Refusal("prompt.pending", text=prompt.text, known=listed(prompt))
        raise Refusal("prompt.others_first")

    def _apply(self, move: Move, seat: Seat = GM, text: str = "") -> None:
        move.require_open_to(seat)
        self._require_timely(type(move), seat)
        if isinstance(move, Choose):
            self._resume(Answers(move.answers(self.position.prompt, seat)))
        elif isinstance(move, Auto):
            self._auto(move.span, seat)
        elif isinstance(move, Rig):
            self._rig(move.roll)
        elif self.position.prompt:
            saved = SavedMove(text, seat, plain(move))
            # Tried on the state as shown first, so that a mistake is refused before it is on the tape.
            trial = self._trial()
            with suppress(Waiting):
                _override(trial._scratch(seat, saved), saved)
            self._resume(saved)
        else:
            self._run(
                Step(self.position.state, SavedMove(text, seat, plain(move)), self.world.today), None, move
            )

    def _rig(self, roll: RiggedRoll | None) -> None:
        rigs = self.position.rigs
        if not roll:
            rigs.clear()
            note = phrase("rig.cleared")
        elif len(rigs) >= MOST_RIGS:
            raise Refusal("rig.too_many", most=MOST_RIGS)
        else:
            rigs.append(roll)
            note = phrase("rig.queued", id=self.game.roll_word(roll.roll_id, self.content), faces=roll.faces)
        self.world.events.append(Event(note, mark=Mark("", "gm"), audience=GM_ONLY))

    def _auto(self, span_name: str | None, seat: Seat) -> None:
        """Let the built-in player answer the prompt, or play to the end of a span."""
        prompt = self.position.prompt
        if not seat.leads:
            own_turn = not prompt and self.game.actor(self.state) == seat.character
            if span_name or not (own_turn or (prompt and answerable_by(prompt, seat))):
                raise NotAsked(seat.character, "auto.not_yours")
        if prompt and not seat.leads:
            self._apply(advice.own_answer(self.situation(seat), prompt), seat)
            return
        if prompt and not span_name:
            for who in prompt.who if prompt.each else [ANYONE]:
                assert self.position.prompt
                self._apply(advice.answer(self.situation(GM), self.position.prompt, who))
            return
        span = self.game.autopilot.spans.get(span_name or "turn", lambda _: None)
        began = span(self.state)
        if began is None and span_name:
            raise Refusal("auto.no_span", span=Phrase(f"span.{span_name}"))

        def next_move() -> Move | None:
            lasts = began is not None and span(self.state) == began
            wanted = lasts and (span_name or not self.position.prompt)
            return advice.next_move(self.situation(GM)) if wanted and not self._stops_for_a_foe() else None

        if not (first := advice.next_move(self.situation(GM))):
            raise Refusal("auto.nothing_to_play")
        self._apply(first)
        self._play_while(next_move)

    def _automatic_move(self) -> Move | None:
        now = self.situation(GM)
        move, is_unattended = advice.unasked_move(now), set(now.characters).issubset(self.state.delegated)
        stops = (
            move
            and is_unattended
            and self.game.actor(self.state) in now.characters
            and self._stops_for_a_foe()
        )
        return None if stops else move

    def _stops_for_a_foe(self) -> bool:
        """Return whether an enemy has turned up in this line, and tell its seat once that play stops."""
        if not self._watch or self.game.autopilot.foes_known(self.state) <= self._watch[0]:
            return False
        notice = Event(phrase("auto.foe_turned_up"), audience=self._watch[1].alone)
        if notice not in self.world.events:
            self.world.events.append(notice)
        return True

    def _play_while(self, next_move: Callable[[], Move | None]) -> None:
        for _ in range(MOST_AUTOMATIC_MOVES):
            if (move := next_move()) is None:
                return
            self._apply(move)
        self.world.events.append(Event(phrase("auto.paused")))

    def _resume(self, reply: SavedMove | Answers) -> None:
        step = self.position.step
        assert step
        step.replies.setdefault(step.waiting_at, []).append(reply)
        self._run(step, reply)

    def _run(self, step: Step, fresh: SavedMove | Answers | None, move: Move | None = None) -> None:
        """Play a step from its start, as far as its tape goes. `move` saves restoring one that is at hand."""
        play = self._replay(step, fresh)
        try:
            if self.game.before_move:
                self.game.before_move(play, False)
            (move or _restored(step.line, play)).apply(play)
            if self.game.after_move:
                self.game.after_move(play)
        except Waiting as waiting:
            self.position.prompts_shown += (
                waiting.key != step.waiting_at and waiting.prompt.audience != GM_ONLY
            )
            step.waiting_at = waiting.key
            self._keep(play, step, waiting.prompt)
        else:
            self._keep(play, None, None)

    def _keep(self, play: Play[S, C], step: Step | None, prompt: Prompt | None) -> None:
        """Make a play's state the table's position."""
        self.state, self.once = play.state, Memo()
        self.position.state = Raw(encode(play.state))
        self.position.step, self.position.prompt = step, prompt

    def _scratch(self, seat: Seat, silent_until: SavedMove | None = None) -> Replay[S, C]:
        """Return a play on a copy of the state as shown."""
        return self._replay(Step(self.position.state, SavedMove("", seat), self.world.today), silent_until)

    def _replay(self, step: Step, fresh: SavedMove | Answers | None) -> Replay[S, C]:
        return Replay(self.game, self.content, self.world, self.position, step, _override, fresh)

    def _reading_play(self) -> Replay[S, C]:
        """Return a play on the state itself, which must only be read."""
        step = Step(self.position.state, SavedMove("", GM), self.world.today)
        return Replay(self.game, self.content, self.world, self.position, step, _override, None, self.state)


def _override(play: Replay[S, C], saved: SavedMove) -> None:
    mover, play.seat, play.interrupting = play.seat, saved.seat, True
    _restored(saved, play).apply(play)
    play.seat, play.interrupting = mover, False


def _restored(saved: SavedMove, play: Replay[S, C]) -> Move:
    """Return a tape's move. Format 1 kept only its text, which means what it did in this very state."""
    commands = commands_of(play.game)
    if saved.move:
        return commands.restore(saved.move)
    now = Situation(play.game, play.state, play.content, saved.seat)
    command = commands.take(words := now.reader(saved.text))
    assert command, saved.text
    return words.read_all(lambda words: command.read(words, now))
