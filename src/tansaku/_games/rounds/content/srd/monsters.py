"""The monsters: the SRD's figures, with the entries of `monster_list` laid over them.

- `names.toml` has each monster's Japanese name, and then any more spellings.
- `actions.toml` has the Japanese name of each action, by its id.
- `rulings.toml` has what the reader could not take from the prose. An entry under `every` is for each action
  of that id, and one under a monster's id for its own. Its keys replace those of the power, but `effects`,
  `failed` and `when` add to them, and `without` names those to drop. One with a `name` is a new power, and
  `gone` removes one. A power with no effect is narrated. `left` is our line on a part that the GM must run,
  and `aside` that on a part which does not bear on a fight. Under a monster, `block` corrects the stat block.
"""

import re
from functools import cache
from typing import Any, NamedTuple

from tansaku._engine.codec import convert
from tansaku._games.rounds.content.srd.features import features
from tansaku._games.rounds.content.srd.files import figures, written
from tansaku._games.rounds.content.srd.naming import bare
from tansaku._games.rounds.content.stat_blocks import StatBlock
from tansaku._wording import Name, spellings

_Entry = dict[str, Any]

_ADDED_TO = ("effects", "failed", "when")
_OF_A_RULING = ("left", "aside", "without", "gone")
_EFFECTS = {
    *("damage", "poison", "condition", "heal", "grapple", "push", "effects", "failed", "zone", "repeats")
}
_REMARKS = {"-two-hands": "（両手）", "-legendary": "（伝説）"}
_REMARKED = re.compile(f"(.+?)({'|'.join(_REMARKS)})?")


class _Ours(NamedTuple):
    names: dict[str, Any]
    actions: dict[str, str]
    rulings: dict[str, dict[str, _Entry]]


@cache
def _ours() -> _Ours:
    return _Ours(*(written(f"monster_list/{name}.toml") for name in ("names", "actions", "rulings")))


@cache
def monsters() -> dict[str, StatBlock]:
    """Return the monsters by id."""
    entries = {key: _laid_over(key, taken) for key, taken in figures("monsters").items()}
    return convert(entries, dict[str, StatBlock])


def monster_key(name: str) -> str | None:
    """Return the id of the monster that goes by a name or an id, however that is spaced or punctuated."""
    return _by_spelling().get(bare(name))


def monster_named(name: str) -> StatBlock | None:
    return monsters().get(monster_key(name) or "")


@cache
def _by_spelling() -> dict[str, str]:
    return {
        bare(name): key
        for key, block in monsters().items()
        for name in (*block.also, *spellings(block.name), key)
    }


def ruling_on(monster: str, action: str) -> _Entry | None:
    """Return our entry for one of a monster's actions, if there is any."""
    general, own = (_ours().rulings.get(key, {}).get(action) for key in ("every", monster))
    return None if general is None and own is None else (general or {}) | (own or {})


def _laid_over(key: str, taken: _Entry) -> _Entry:
    listed, own = _ours().names[key], _ours().rulings.get(key, {})
    japanese, *also = [listed] if isinstance(listed, str) else listed
    entry = taken | {"also": also} | own.get("block", {})
    entry["name"] = {"ja": japanese, "en": entry["name"]}
    added = [{"id": action} for action, ruling in own.items() if action != "block" and "name" in ruling]
    rulings = {power["id"]: ruling_on(key, power["id"]) or {} for power in (*taken.get("powers", ()), *added)}
    powers = [_power(one, rulings[one["id"]]) for one in (*taken.get("powers", ()), *added)]
    notes = [
        _note(_named(action, action.replace("-", " ").title()), line)
        for action in entry.pop("unread", ())
        if action not in rulings and (line := _line(ruling_on(key, action) or {}))
    ]
    for power in powers:
        ruling = rulings[power["id"]]
        if line := ruling.get("left") if power.get("narrated") else _line(ruling):
            notes.append(_note(power["name"], line))
    for trait in entry.get("traits", ()):
        feature = features().get(trait if isinstance(trait, str) else str(trait["name"]))
        if feature and feature.by_hand:
            notes.append(_note(_in_both(feature.name), _in_both(feature.by_hand)))
    return entry | {"powers": [one for one in powers if not rulings[one["id"]].get("gone")], "notes": notes}


def _line(ruling: _Entry) -> dict[str, str] | None:
    line: dict[str, str] | None = ruling.get("left") or ruling.get("aside")
    return line


def _power(taken: _Entry, ruling: _Entry) -> _Entry:
    taken = {key: value for key, value in taken.items() if key not in ruling.get("without", ())}
    power = taken | {key: value for key, value in ruling.items() if key not in _OF_A_RULING}
    power |= {key: [*taken[key], *ruling[key]] for key in _ADDED_TO if key in taken and key in ruling}
    power["name"] = _named(power["id"], power["name"])
    if "resource_name" in power:
        power["resource_name"] = _named(power["resource"], power["resource_name"])
    if power.get("narrated") or not power.keys() & _EFFECTS:
        alone = not power.keys() & {"range", "area", "save", "reach"}
        power = {"narrated": True, "by_hand": _line(ruling), "self_only": alone} | power
    return power


def _named(key: str, english: str) -> dict[str, str]:
    parts = _REMARKED.fullmatch(key)
    assert parts
    return {"ja": _ours().actions[parts[1]] + _REMARKS.get(parts[2], ""), "en": english}


def _in_both(name: Name) -> dict[str, str]:
    return {"ja": spellings(name)[0], "en": spellings(name)[-1]}


def _note(name: dict[str, str], line: dict[str, str]) -> dict[str, str]:
    return {"ja": f"{name['ja']}：{line['ja']}", "en": f"{name['en']}: {line['en']}"}
