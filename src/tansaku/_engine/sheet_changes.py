"""What loading character sheets did to a party that was already playing."""

from dataclasses import dataclass, field
from typing import Any

from tansaku._engine.play import Play
from tansaku._wording import Phrase


@dataclass
class SheetChanges:
    """Holds whole sentences, which are also events."""

    changed: list[Phrase] = field(default_factory=list)
    skipped: list[Phrase] = field(default_factory=list)  # a whole sheet each, with the reason
    ignored: list[Phrase] = field(default_factory=list)  # anything else that had no effect
    unchanged: list[str] = field(default_factory=list)  # the characters whose sheets match the record

    def tell(self, play: Play[Any, Any]) -> None:
        for said in (*self.changed, *self.skipped, *self.ignored):
            values: dict[str, Any] = said.args
            play.tell(said.key, **values)
