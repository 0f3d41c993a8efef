"""The spells: our entries in `spell_list`, laid over the SRD's figures.

An entry has its Japanese `name`, and any key of a `Spell`, which replaces the figure of that key. Its `tags`
are added to the figures'. These keys are shorthand:

- `without` names figures that do not hold, such as an `area` that the data has in error.
- `amounts`, `type`, `heals`, `save` and `half` are figures too. With no `effects`, `zone` or `options`, the
  spell heals or deals its first amount, after any save, and `then` follows a hit or a failed save.
- `only` holds clauses that a target must meet for any of the spell's effects to touch it.
- `lasting` is a status, as the last of `then`.
- A `narrated` spell with none of those keeps track by itself: it calls for its save, and for as long as it
  lasts it leaves its area on the map, or else a status of its name on its target.

Anywhere in an entry, `$amount` and `$amount2` in a formula stand for the amounts, and `"$damage"` for the
whole effect that deals the first. `"$NAME"` stands for what the entry has under `parts.NAME`.
"""

from functools import cache
from typing import Any

from tansaku._engine.codec import convert
from tansaku._games.rounds.abilities.features import Spell
from tansaku._games.rounds.content.srd.files import figures, written
from tansaku._games.rounds.content.srd.naming import loose
from tansaku._wording import spellings

_Entry = dict[str, Any]
_SHORTHAND = ("without", "amounts", "type", "heals", "save", "half", "then", "lasting", "only", "parts")


@cache
def spells() -> dict[str, Spell]:
    """Return the spells by id."""
    ours = written("spell_list/*.toml")
    entries = {key: _laid_over(taken, ours[key]) | {"id": key} for key, taken in figures("spells").items()}
    return convert(entries, dict[str, Spell])


def spell_named(name: str) -> Spell | None:
    """Return the spell that goes by an id or a name, however that is spaced or punctuated."""
    return _by_spelling().get(loose(name))


@cache
def _by_spelling() -> dict[str, Spell]:
    return {
        loose(name): spell
        for key, spell in spells().items()
        for name in (*spell.also, key, *spellings(spell.name))
    }


def _laid_over(taken: _Entry, ours: _Entry) -> _Entry:
    entry = {key: value for key, value in taken.items() if key not in ours.get("without", ())} | ours
    entry["tags"] = [*taken["tags"], *ours.get("tags", ())]
    entry["name"] = {"ja": ours["name"], "en": taken["name"]}
    if not entry.keys() & {"effects", "zone", "options"}:
        entry |= _tracking(entry) if entry.get("narrated") else {"effects": _usual_effects(entry)}
    spell = {key: _filled(value, entry) for key, value in entry.items() if key not in _SHORTHAND}
    if only := entry.get("only"):
        for part in (spell, *spell.get("options", ())):
            part["effects"] = [
                one | {"when": [*only, *one.get("when", ())]} for one in part.get("effects", ())
            ]
    return spell


def _usual_effects(entry: _Entry) -> list[Any]:
    effects: list[Any] = []
    if "amounts" in entry:
        effects.append({"do": "heal", "amount": "$amount"} if entry.get("heals") else "$damage")
    effects += entry.get("then", ())
    if "lasting" in entry:
        effects.append({"do": "apply", "status": entry["lasting"]})
    return _after_save(entry, effects)


def _after_save(entry: _Entry, effects: list[Any]) -> list[Any]:
    return [{"do": "save", "ability": entry["save"], "fail": effects}] if "save" in entry else effects


def _tracking(entry: _Entry) -> _Entry:
    """Return what keeps a narrated spell's save, area and duration (R27)."""
    lasts = "seconds" in entry or entry.get("concentration")
    if "area" in entry:
        return {"effects": _after_save(entry, [])} | ({"zone": {}} if lasts else {})
    marker = [{"do": "apply", "status": entry.get("lasting", {})}] if lasts or "lasting" in entry else []
    return {"effects": _after_save(entry, marker)}


def _filled(value: Any, entry: _Entry) -> Any:
    """Return a part of an entry, with the figures in place of the words that stand for them."""
    if isinstance(value, dict):
        return {key: _filled(inner, entry) for key, inner in value.items()}
    if isinstance(value, list):
        return [_filled(inner, entry) for inner in value]
    if not isinstance(value, str) or "$" not in value:
        return value
    if value[1:] in entry.get("parts", ()):
        return _filled(entry["parts"][value[1:]], entry)
    if value == "$damage":
        amount, kind = entry["amounts"][0], entry["type"]
        return {"do": "damage", "amount": amount, "type": kind, "half": entry.get("half", False)}
    return value.replace("$amount2", entry["amounts"][-1]).replace("$amount", entry["amounts"][0])
