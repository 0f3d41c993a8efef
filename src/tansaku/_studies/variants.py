"""`--vary KEY=A,B`: the settings to compare, in every combination."""

import re
from collections.abc import Collection, Sequence
from itertools import product
from math import prod

from tansaku._wording import Refusal, fold, printable

MOST_VARIANTS = 12

Settings = dict[str, str]


def variants_of(varied: Sequence[str], keys: Collection[str]) -> list[Settings]:
    """Return each combination of the varied settings.

    With nothing varied there is one, which sets nothing.
    """
    values: dict[str, list[str]] = {}
    for text in varied:
        key, _, listed = fold(text).partition("=")
        given = list(filter(None, re.split("[,、]", listed)))
        if not given:
            raise Refusal("simulation.vary_how", text=printable(text))
        if key not in keys:
            raise Refusal("simulation.cannot_vary", key=printable(key), known=list(keys))
        values[key] = list(dict.fromkeys([*values.get(key, []), *given]))
    if (count := prod(map(len, values.values()))) > MOST_VARIANTS:
        raise Refusal("simulation.too_many_variants", count=count, most=MOST_VARIANTS)
    return [dict(zip(values, chosen, strict=True)) for chosen in product(*values.values())]
