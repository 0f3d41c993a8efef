"""Who sits at the table, and who may know what."""

from typing import Literal

from msgspec import Struct

from tansaku._wording import Forbidden


class Audience(Struct, frozen=True, omit_defaults=True):
    """Says who may see something. `party` is the shared chat and anyone who only watches."""

    characters: tuple[str, ...] | None = None  # None is all of them
    party: bool = True
    gm: bool = True
    leads: bool | None = None  # narrows `party` to its leader, or to those who only watch


EVERYONE = Audience()
GM_ONLY = Audience(characters=(), party=False)


class Seat(Struct, frozen=True, omit_defaults=True):
    """Names the GM, one character's player, or the party as a whole.

    With no GM, a seat that `leads` takes the next step and may undo, and still sees no secrets.
    """

    role: Literal["gm", "player", "party"]
    character: str = ""
    leads: bool = False

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    def sees(self, audience: Audience) -> bool:
        if self.role == "player":
            return audience.characters is None or self.character in audience.characters
        return audience.gm if self.is_gm else audience.party and audience.leads in (None, self.leads)

    def plays(self, character: str) -> bool:
        """Return whether this seat may act for that player character."""
        return self.character == character if self.role == "player" else self.leads

    def require_playing(self, character: str) -> None:
        """Refuse unless this seat may act for that player character."""
        if not self.plays(character):
            raise Forbidden("seat.not_yours", name=character)


GM = Seat("gm", leads=True)
LEADER = Seat("party", leads=True)
ONLOOKER = Seat("party")
