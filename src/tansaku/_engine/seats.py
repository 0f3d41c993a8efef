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
    is_open: bool = False  # it is worded for its readers, and no secret: they may paste it
    is_shared: bool = False  # it is worded for what all the players know, though some are told otherwise

    @property
    def is_public(self) -> bool:
        """Return whether its readers may pass it on to the party's chat."""
        return self.is_open or ONLOOKER.sees(self)


EVERYONE = Audience()
GM_ONLY = Audience(characters=(), party=False)


class Seat(Struct, frozen=True, omit_defaults=True):
    """Names the GM, one character's player, or the party as a whole.

    With no GM, a seat that `leads` takes the next step and may undo, and still sees no secrets.
    A seat that is `shared_by` the party's characters sees only what every one of them does.
    """

    role: Literal["gm", "player", "party"]
    character: str = ""
    leads: bool = False
    shared_by: tuple[str, ...] = ()

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    def sees(self, audience: Audience) -> bool:
        if self.role == "player":
            return audience.characters is None or self.character in audience.characters
        if self.shared_by:
            reaches_all = audience.characters is None or {*self.shared_by} <= {*audience.characters}
            return audience.is_shared or (reaches_all and ONLOOKER.sees(audience))
        return audience.gm if self.is_gm else audience.party and audience.leads in (None, self.leads)

    @property
    def alone(self) -> Audience:
        """Return this seat as an audience, with the GM."""
        if self.role == "party":
            return Audience((), leads=self.leads)
        return Audience((self.character,), party=False) if self.character else GM_ONLY

    def may_paste(self, audience: Audience) -> bool:
        """Return whether this seat sees something that it may put in the party's chat."""
        return ONLOOKER.sees(audience) if self.is_gm else self.sees(audience) and audience.is_public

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
