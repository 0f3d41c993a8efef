"""`for`: the GM plays a hidden monster while the players' turns go on (R23)."""

import dataclasses
from typing import Any

from msgspec.structs import replace

from tansaku._engine.codec import plain
from tansaku._engine.common_moves import Auto, commands_of
from tansaku._engine.display import Block, Cell, Detailed, Grid, Spaced, Toned
from tansaku._engine.moves import Move, Override, Question
from tansaku._engine.rule_set import Situation
from tansaku._engine.seats import GM_ONLY
from tansaku._engine.words import Words
from tansaku._games.rounds.commands import arguments, legal
from tansaku._games.rounds.commands.arguments import Now
from tansaku._games.rounds.commands.lighting import Torch
from tansaku._games.rounds.commands.pacing import Stance
from tansaku._games.rounds.commands.requirements import TurnMove
from tansaku._games.rounds.rules import repertoire
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.secrets import is_played_between, is_secret
from tansaku._games.rounds.rules.state import RoundsPlay, Scene
from tansaku._games.rounds.rules.time import asides
from tansaku._games.rounds.views import board, panel
from tansaku._wording import Atom, Phrase, Refusal, Text, Voice

_KEYWORDS = ("toward", "away", "active", "adv", "dis", "bonus", "level")


def _in_its_turn(scene: Scene, monster: Creature) -> Scene:
    """Return the scene, to be read only, as it is while a monster is played outside the order."""
    if not scene.turn:
        raise Refusal("turn.between_rounds")
    if turn := asides.turn_of(scene, monster):
        return replace(scene, turn=turn)
    if not is_played_between(scene):
        raise Refusal("aside.needs_switch")
    raise Refusal("aside.spent" if is_secret(scene, monster) else "aside.in_the_order", name=monster.label)


def _spoken(now: Now, monster: Creature, typed: list[str]) -> Text:
    """Return a line with names in place of the ids that a page sends."""
    commands, (verb, *rest) = commands_of(now.game), typed
    names: dict[str, Atom] = {word: Phrase(f"keyword.{word}") for word in _KEYWORDS}
    names |= {power.key: power.name for power in repertoire.powers(monster)}
    names |= {f"p{place}": hero.label for place, hero in enumerate(now.state.party, 1)}
    names |= {other.id: other.label for other in now.state.monsters}
    said = [commands.word(verb) if verb in commands.by_name else verb, *(names.get(one, one) for one in rest)]
    if commands.named(verb) is Auto:  # as its button reads
        said = [Phrase("aside.auto")]
    said = said[1:] if verb in ("use", "cast") else said
    return Text(
        *(" ".join(map(Voice(now.game.catalogue, language, gm=True), said)) for language in ("ja", "en"))
    )


class For(Override):
    """Gives a line for a hidden monster. Text is kept only to remind the GM of one that is held."""

    access = "gm"
    who: str
    doing: dict[str, Any]
    text: Text

    @classmethod
    def read(cls, words: Words, now: Now) -> Move:
        present = (one for one in now.state.monsters if one.here and not one.dead)
        monster, commands = arguments.creature(now.state, words, present), commands_of(now.game)
        if words.keyword("clear"):
            return DropHeld(monster.id)
        then, typed = dataclasses.replace(now, state=_in_its_turn(now.state, monster)), words.left().split()
        own = (TurnMove, Stance, Torch, Auto)
        if not words:
            words.expected += [
                commands.word(name) for name, kind in commands.by_name.items() if issubclass(kind, own)
            ]
            return ShowAside(monster.id)
        kind = commands.named(words.peek())
        if not (kind and (issubclass(kind, own) or (issubclass(kind, Question) and kind in now.game.moves))):
            raise Refusal("aside.not_its_own", word=words.peek(), who=monster.id)
        commands.take(words)
        move = Auto() if kind is Auto else kind.read(words, then)
        return (
            ShowAside(monster.id, plain(move))
            if issubclass(kind, Question)
            else cls(monster.id, plain(move), _spoken(now, monster, typed))
        )

    def apply(self, play: RoundsPlay) -> None:
        monster = play.state.creatures[self.who]
        _in_its_turn(play.state, monster)
        asides.give(play, monster, commands_of(play.game).restore(self.doing), self.text)


class DropHeld(Override, tag="for.clear"):
    access = "gm"
    who: str

    def apply(self, play: RoundsPlay) -> None:
        scene, name = play.state, play.state.creatures[self.who].label
        if all(line.who != self.who for line in scene.held):
            raise Refusal("aside.none_held", name=name)
        scene.held = [line for line in scene.held if line.who != self.who]
        play.tell("aside.cleared", to=GM_ONLY, name=name)


class ShowAside(Question, tag="for.show"):
    """Shows what a hidden monster could do after its held lines, or answers a question as in its turn."""

    access = "gm"
    who: str
    question: dict[str, Any] | None = None

    def apply(self, play: RoundsPlay) -> list[Block]:
        scene = asides.foreseen(play, play.state.creatures[self.who])
        play.state = scene = _in_its_turn(scene, monster := scene.creatures[self.who])
        if self.question:
            return list(commands_of(play.game).restore(self.question).apply(play) or ())
        now = Situation(play.game, scene, play.content, play.seat)
        moves = [
            move for move in legal.legal_moves(scene, play.content, play.seat) if move.command() != "end"
        ]

        def facts(voice: Voice) -> dict[str, Any]:
            said = [(list(map(voice, now.words_of(move))), voice(move.label(now))) for move in moves]
            actions = [{"line": " ".join(words), "words": words, "label": label} for words, label in said]
            return {"board": board.board(now, moves, voice), "actions": actions}

        rows: list[list[Cell]] = [
            [
                Spaced([commands_of(play.game).word(move.command()), *move.arguments(now)]),
                Toned(move.label(now), "quiet"),
            ]
            for move in moves
        ]
        return [*panel.aside_lines(scene, [monster]), Detailed(Grid(rows), facts)]


MOVES = (For, DropHeld, ShowAside)
