"""The subclasses: the level of each feature, and the spells that they keep prepared."""

from pathlib import Path

from tools.srd import Entry, source
from tools.srd.classes import features_of

# The Fiend's spells only lengthen the list that a warlock chooses from.
_NOT_PREPARED = ("fiend",)
# The data lacks this one of the Life Domain's.
_MISSING = {"life": [{"id": "guardian-of-faith", "level": 7}]}


def _spell(entry: Entry) -> Entry:
    level, *choice = (one["index"] for one in entry["prerequisites"])
    spell = {"id": entry["spell"]["index"], "level": int(level.rpartition("-")[2])}
    return spell | ({"choice": choice[0]} if choice else {})


def figures(folder: Path) -> dict[str, Entry]:
    made = {}
    for one in source(folder, "Subclasses"):
        key, of = one["index"], one["class"]["index"]
        spells = [] if key in _NOT_PREPARED else list(map(_spell, one.get("spells", [])))
        spells += [spell for spell in _MISSING.get(key, []) if spell not in spells]
        made[key] = {"of": of, **features_of(folder, of, key), "spells": spells}
    return made
