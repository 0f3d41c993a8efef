"""The bad statuses as every table starts with them (T36). A pack or the GM may fill in or change each."""

from tansaku._games.tower.abilities.statuses import Status
from tansaku._games.tower.abilities.terms import BadStatus
from tansaku._wording import Text


def usual_bad_statuses() -> dict[BadStatus, Status]:
    """Return each at a strength of 1. Those with no figures are marks, for no public source gives any."""
    return {
        "cowed": Status(name=Text("威圧", "Cowed"), bars_major=True),
        "provoked": Status(name=Text("逆上", "Provoked"), dice={"ignoring": -2}, until="round"),
        "stun": Status(name=Text("スタン", "Stun"), dice={"reaction": -1}, until="round"),
        "poison": Status(name=Text("毒", "Poison"), hp_a_round=-5),
        "weak": Status(name=Text("衰弱", "Weakened")),
        "slip": Status(name=Text("スリップ", "Slip")),
        "knockback": Status(name=Text("ノックバック", "Knockback")),
        "dazed": Status(name=Text("放心", "Dazed")),
        "fear": Status(name=Text("恐怖", "Fear")),
    }


def is_a_mark(bad: BadStatus | None) -> bool:
    """Return whether no rule of ours says what a bad status does or how it ends, so that the table does."""
    usual = usual_bad_statuses()[bad] if bad else None
    return usual is not None and not usual.harmful
