"""What Tab offers at the terminal."""

from collections.abc import Iterable
from dataclasses import dataclass

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from tansaku._tables.client import SeatClient
from tansaku._wording import Atom, fold


@dataclass
class NextWord(Completer):
    client: SeatClient
    seat_names: list[Atom]

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        """Yield each word in the reader's language or, once one is begun, in whichever it may be."""
        text = document.text_before_cursor
        begun = "" if not text or text[-1].isspace() else text.split()[-1]
        fitting = (
            next((spelling for spelling in word if fold(spelling).startswith(fold(begun))), "")
            for word in self._candidates(text.removesuffix(begun), begun)
        )
        for spelling in filter(None, dict.fromkeys(fitting)):
            yield Completion(f"{spelling} ", -len(begun), display=spelling)

    def _candidates(self, before: str, begun: str) -> list[list[str]]:
        if fold(before) == "seat":
            return self.client.spelt(self.seat_names)
        candidates = self.client.completions(before)
        if before.strip():
            return candidates
        catalogue = self.client.voice.catalogue
        aliases = [
            alias for one in self.client.commands() for alias in catalogue.entries[f"command.{one.name}"].also
        ]
        return [*candidates, *([word] for word in ("seat", "quit", *(aliases if begun else ())))]
