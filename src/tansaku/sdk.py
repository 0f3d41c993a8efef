"""All that the author of a rule set imports. `docs/writing-a-game.md` is the tutorial and the reference.

A package hands one `Game` to the entry point group `tansaku.games`. Only the members that the
reference lists are public: the others serve our own games, and may change.
"""

from tansaku._dice import Dice
from tansaku._engine.answering import Choose
from tansaku._engine.display import Block, Grid, Toned
from tansaku._engine.moves import Move, Override, Question
from tansaku._engine.play import Play, State
from tansaku._engine.prompts import Option, Prompt
from tansaku._engine.rule_set import Autopilot, Situation
from tansaku._engine.seats import EVERYONE, GM_ONLY, Audience, Seat
from tansaku._engine.switches import Switches
from tansaku._engine.words import Words
from tansaku._tables.game import Game, GameOption, Setup, Start
from tansaku._wording import Atom, Forbidden, Refusal, Text, Unreadable, Voice, phrase

__all__ = [
    "EVERYONE",
    "GM_ONLY",
    "Atom",
    "Audience",
    "Autopilot",
    "Block",
    "Choose",
    "Dice",
    "Forbidden",
    "Game",
    "GameOption",
    "Grid",
    "Move",
    "Option",
    "Override",
    "Play",
    "Prompt",
    "Question",
    "Refusal",
    "Seat",
    "Setup",
    "Situation",
    "Start",
    "State",
    "Switches",
    "Text",
    "Toned",
    "Unreadable",
    "Voice",
    "Words",
    "phrase",
]
