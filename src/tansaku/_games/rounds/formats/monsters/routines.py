"""Reads a monster's Multiattack as the sets of powers that one action allows."""

import re
from collections.abc import Iterator
from itertools import combinations_with_replacement

from tansaku._formats.text import whole_number, written_dice
from tansaku._games.rounds.content.stat_blocks import MOST_ATTACKS
from tansaku._games.rounds.formats.monsters.actions import Gathering
from tansaku._games.rounds.formats.monsters.prose import NUMBERS, OWNER, Prose
from tansaku._games.rounds.formats.monsters.records import ActionOption, Feature, MonsterRecord

_MOST_ROUTINES = 24
_NUMBER = "|".join(NUMBERS)
_NAME = r"[a-z][a-z' -]{1,30}?"
_PROVISO = re.compile(r"\b(if|can't|same|while)\b", re.IGNORECASE)

_Items = list[ActionOption]


def read_multiattack(gathering: Gathering, action: Feature, record: MonsterRecord) -> list[list[str]]:
    listed = [items for items in _listed(action) if items]
    wanted, exact = (listed, True) if listed else _from_prose(gathering, Prose(action.desc))
    routines: list[list[str]] = []
    for items in wanted[:_MOST_ROUTINES]:
        known = [(power.key, item) for item in items if (power := gathering.named(item.action_name))]
        routine = [key for key, item in known for _ in range(min(_count(item, record), MOST_ATTACKS))]
        exact &= len(known) == len(items) and all(whole_number(str(one.count)) for one in items)
        if len(routine) > 1 and routine[:MOST_ATTACKS] not in routines:
            routines.append(routine[:MOST_ATTACKS])
    if not (routines and exact) or _PROVISO.search(re.sub("if (?:it can|available)", "", action.desc)):
        gathering.leave(action, "partly automatic" if routines else "")
    return routines


def _listed(action: Feature) -> Iterator[_Items]:
    """Yield the sets that the file gives as fields. Its fixed `actions` go with each of its options."""
    choice = action.action_options
    if not (choice and choice.among.options):
        yield action.actions
        return
    options = [option.items or [option] for option in choice.among.options[:8]]
    for chosen in combinations_with_replacement(options, min(max(choice.choose, 1), 4)):
        yield [*action.actions, *(item for items in chosen for item in items)]


def _from_prose(gathering: Gathering, prose: Prose) -> tuple[list[_Items], bool]:
    """Return the sets that a sentence gives, for a file with no fields, and whether it says no more."""
    opener = prose.take(rf"^{OWNER} can use its ({_NAME})\. It then")
    first = [ActionOption(action_name=opener[1])] if opener else []
    prose.take(rf"^{OWNER}(?= )")
    sets: list[_Items] = []
    if total := prose.take(
        rf"makes ({_NUMBER}) attacks,? (?:either )?(?:using|with) (?:its )?({_NAME}) or (?:its )?({_NAME})"
        r"(?: in any combination)?\."
    ):
        mixes = combinations_with_replacement(total.groups()[1:], _number(total[1]))
        sets = [[ActionOption(action_name=name) for name in mix] for mix in mixes]
    else:
        sentence = prose.take(r"makes? [^.]+")
        for choice in re.split(r",? or ", sentence[0].rpartition(":")[2] if sentence else ""):
            sets += _counted(gathering, Prose(choice), prose)
    return [[*first, *items] for items in sets], prose.all_read


def _counted(gathering: Gathering, choice: Prose, rest: Prose) -> list[_Items]:
    """Read `one with its bite and two with its claws`. What is not understood goes back to `rest`."""
    if any_kind := choice.take(rf"({_NUMBER}) (melee |ranged |weapon )?attacks$"):
        kind = (any_kind[2] or "").strip().lower()
        attacks = [one for one in gathering.powers if one.attack is not None and one.action == "action"]
        fitting = [one for one in attacks if {"melee": one.reach, "ranged": one.range}.get(kind, True)]
        mixes = combinations_with_replacement(fitting[:3], min(_number(any_kind[1]), 4))
        rest.left += " " + any_kind[0] if _number(any_kind[1]) > 4 else ""
        return [[ActionOption(action_name=str(one.name)) for one in mix] for mix in mixes]
    items = []
    with_its = rf"(?:\w+ )?(?:attacks? )?with (?:its|her|his) ({_NAME})(?=,| and|$)"
    counted = rf"\b({_NUMBER}) (?:{with_its}|({_NAME}) attacks?)"
    while found := choice.take(counted):
        items.append(ActionOption(action_name=found[2] or found[3], count=_number(found[1])))
    choice.take(r"^makes?")
    rest.left += " " + choice.left
    return [items]


def _number(word: str) -> int:
    return NUMBERS.index(word.lower()) + 1


def _count(item: ActionOption, record: MonsterRecord) -> int:
    """Read a number, the mean of dice, or `Number of Heads` for a monster that `has five heads`."""
    text = str(item.count)
    if dice := written_dice(text):
        return int(dice.mean)
    traits = " ".join(trait.desc for trait in record.special_abilities)
    things = text.lower().rpartition(" ")[2]
    said = (number for number, word in enumerate(NUMBERS, 1) if f"has {word} {things}" in traits)
    return whole_number(text) or next(said, 1)
