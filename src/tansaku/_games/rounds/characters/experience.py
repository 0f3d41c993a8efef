"""The experience that each level takes."""

from bisect import bisect_right

_THRESHOLDS = (
    *(0, 300, 900, 2_700, 6_500, 14_000, 23_000, 34_000, 48_000, 64_000),
    *(85_000, 100_000, 120_000, 140_000, 165_000, 195_000, 225_000, 265_000, 305_000, 355_000),
)


def level_for(xp: int) -> int:
    return max(bisect_right(_THRESHOLDS, xp), 1)


def xp_for(level: int) -> int:
    """Return the least experience of a level. Beyond the highest, it is the highest's."""
    return _THRESHOLDS[min(max(level, 1), len(_THRESHOLDS)) - 1]
