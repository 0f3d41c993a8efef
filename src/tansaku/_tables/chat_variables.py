"""What `{name}` stands for in a character's chat: a figure as it is now, or else a palette's variable."""

import re
from typing import Any

from tansaku._engine.referee import Referee
from tansaku._formats.pieces import palettes
from tansaku._tables.game import AnyGame
from tansaku._wording import Refusal, fold

LONGEST_FILLED = 4_000

_DICE = re.compile(r"(?<![a-z])d(\d*)(?![a-z])")


class ChatVariables:
    """Fills in the variables of one character's lines."""

    def __init__(self, game: AnyGame, referee: Referee[Any, Any], who: str) -> None:
        self._who = who
        self.palette = game.palettes.of(referee.state, who) if game.palettes else []
        self._by_key = game.sheet_values(referee.state, referee.content, who)
        self._keys = {
            fold(spelling): key
            for key in reversed(self._by_key)
            for spelling in game.catalogue.spellings(key)
        }

    def figure(self, name: str) -> str | None:
        return self._by_key.get(self._keys.get(fold(name), ""))

    def filled(self, text: str, *, for_a_roll: bool = False) -> str:
        """Replace each known variable as plain text, as the online tabletops do.

        For a roll, a figure with a sign or with dice stays a variable, which the roll keeps in one piece.
        """
        values = palettes.variables(self.palette)
        written = palettes.filler(values, self._who)
        for name, key in self._keys.items():
            figure = self._by_key[key]
            if name in values and _sides(own := written.expand(values[name])) != _sides(figure):
                values[name] = self._as_dice(key, own) or values[name]
            elif for_a_roll and not figure.isdecimal():
                values.pop(name, None)
            else:
                values[name] = figure
        if len(text := palettes.filler(values, self._who).expand(text)) > LONGEST_FILLED:
            raise Refusal("chat_palette.too_long_filled", most=LONGEST_FILLED)
        return text

    def _as_dice(self, key: str, written: str) -> str | None:
        """Return a figure with its dice, for a palette that has `//命中=2D+5` where we have 2 and 5."""
        figure = self._by_key[key]
        if _sides(written) != {"6"} or _sides(figure):
            return None
        if key.endswith("_dice"):
            return f"{figure}D6" if fold(written).endswith(("d", "d6")) else None
        count = self._by_key.get(f"{key}_dice")
        return count and f"{count}D6{int(figure):+}"


def _sides(formula: str) -> set[str]:
    return {sides or "6" for sides in _DICE.findall(fold(formula))}
