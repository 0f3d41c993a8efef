"""Reads a monster's actions, bonus actions and legendary actions as its powers."""

import re
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._formats.text import one_line
from tansaku._games.rounds.abilities.aiming import Trigger
from tansaku._games.rounds.abilities.clauses import when
from tansaku._games.rounds.abilities.formulas import Formula
from tansaku._games.rounds.abilities.powers import Action
from tansaku._games.rounds.content.listed_powers import ListedPower, slug
from tansaku._games.rounds.content.stat_blocks import MOST_POWERS
from tansaku._games.rounds.formats.monsters import outcomes
from tansaku._games.rounds.formats.monsters.outcomes import Reading
from tansaku._games.rounds.formats.monsters.powers import read_power
from tansaku._games.rounds.formats.monsters.prose import OWNER, Prose, clauses_for
from tansaku._games.rounds.formats.monsters.records import Feature
from tansaku._wording import fold, spellings

REMARK = re.compile(r" ?\(.*")
TWO_HANDS, AS_LEGENDARY = "two hands", "legendary"  # remarks that tell a power from its namesake

_NAMED_PARAGRAPH = re.compile(r"^[*_]*([A-Z][\w ]{1,40})\.[*_]* (.+)", re.MULTILINE)
_COST = re.compile(r" ?\(Costs ([1-9]) Actions?\)", re.IGNORECASE)


class Remainder(NamedTuple):
    """Holds a part of a stat block that was not read in full."""

    name: str
    note: str  # all of it, for the GM


@dataclass
class Gathering:
    """Gathers a monster's powers, and what is left over.

    With `skeletons`, as for the built-in list, each power has an id, and one with no effect is kept too.
    """

    skeletons: bool = False
    powers: list[ListedPower] = field(default_factory=list)
    remainders: list[Remainder] = field(default_factory=list)

    def start(self, name: str, action: Action = "action") -> ListedPower:
        return ListedPower(name=name, id=slug(name) if self.skeletons else None, action=action)

    def name_of(self, feature: Feature) -> str:
        name = one_line(feature.name).removesuffix(".") or one_line(feature.name)
        return REMARK.sub("", name) if self.skeletons else name

    def keep(self, power: ListedPower) -> bool:
        taken = {"", *(fold(name) for one in self.powers for name in (one.key, *spellings(one.name)))}
        kept = (power.does_something or self.skeletons) and len(self.powers) < MOST_POWERS
        if kept := kept and fold(power.key) not in taken:
            self.powers.append(power)
        return kept

    def leave(self, feature: Feature, kind: str = "", name: str = "") -> None:
        usage = feature.usage
        limit = usage and (
            f"{usage.times}/day" if usage.times else usage.min_value and f"recharge {usage.min_value}+"
        )
        remarks = ", ".join(filter(None, (kind, limit or "")))
        note = one_line(f"{feature.name}{f' ({remarks})' if remarks else ''}: {feature.desc}")
        self.remainders.append(Remainder(name or self.name_of(feature), note))

    def settle(self, reading: Reading, feature: Feature, kind: str = "") -> None:
        """Keep what was read. A feature that was not read in full goes into the notes in full."""
        power = reading.power if reading.power.save else replace(reading.power, only=())
        runs = self.keep(power) and power.does_something
        if not (runs and reading.prose.all_read):
            remarks = ", ".join(filter(None, (kind, "partly automatic" if runs else "")))
            self.leave(feature, remarks, str(power.name))

    def named(self, words: str) -> ListedPower | None:
        """Return the action that some words name: Claw for `Claws`, and Bite for `Bite (Wolf Form Only)`."""
        actions = (one for one in self.powers if one.action == "action")
        return next((one for one in actions if stem(str(one.name)) == stem(words)), None)


def stem(name: str) -> str:
    return fold(REMARK.sub("", name)).removesuffix(".").removesuffix("s")


def read_actions(
    gathering: Gathering, actions: list[Feature], timing: Action = "action"
) -> list[tuple[ListedPower, Dice]]:
    """Gather some actions, and return those that have another damage in two hands, each with that."""
    versatile = []
    for action in actions:
        for part in _parts(action):
            start = _limited(gathering, gathering.start(gathering.name_of(part), timing), action)
            reading, two_handed = read_power(start, part)
            if not reading.power.does_something:
                _read_swallow(gathering, reading, start, part)
            gathering.settle(reading, part, "" if timing == "action" else f"{timing} action")
            versatile += [(reading.power, two_handed)] if two_handed else []
    return versatile


def _parts(action: Feature) -> list[Feature]:
    """Split a choice of breaths, which has a paragraph for each."""
    is_choice = action.options or "one of the following" in action.desc.partition("\n")[0]
    named = _NAMED_PARAGRAPH.findall(action.desc) if is_choice else []
    return [Feature(name, desc, usage=action.usage) for name, desc in named] or [action]


def _limited(gathering: Gathering, power: ListedPower, shared_by: Feature) -> ListedPower:
    if not (usage := shared_by.usage) or usage.type == "at will":
        return power
    back_on = "short" if "short" in usage.rest_types else "long"
    power = replace(power, recharge=usage.min_value, uses=usage.times or 1, back_on=back_on)
    name = gathering.name_of(shared_by)
    if not gathering.skeletons:
        return replace(power, resource=name)
    return power if name == power.name else replace(power, resource=slug(name), resource_name=name)


def _read_swallow(gathering: Gathering, reading: Reading, start: ListedPower, action: Feature) -> None:
    """Read an action that is another of its attacks, after which the target is swallowed."""
    prose = Prose(action.desc)
    made = prose.take(rf"^{OWNER} makes one (\w+) attack against ([^.]{{1,80}})\. [^.]+ swallowed[^.]*\.")
    attack, clauses = made and gathering.named(made[1]), made and clauses_for(made[2])
    if attack and clauses and (effects := outcomes.read_swallowing(prose)):
        figures = {key: getattr(attack, key) for key in ("attack", "reach", "damage", "damage_type", "extra")}
        reading.power, reading.prose = replace(start, when=when(*clauses), effects=effects, **figures), prose


def read_death_burst(gathering: Gathering, trait: Feature) -> bool:
    """Gather a trait that is a save for those nearby when the monster dies, and return whether it was one."""
    burst = re.match(
        r"(?:When the [\w ]+ dies, it explodes|The [\w ]+ explodes when it dies)[\w ]*[.,]", trait.desc
    )
    if not burst:
        return False
    start = replace(
        gathering.start(gathering.name_of(trait), "free"), automatic=True, triggers=(Trigger(on="dies"),)
    )
    reading, _ = read_power(start, replace(trait, desc=trait.desc[burst.end() :].replace(" then ", " ")))
    if found := bool(reading.power.area and reading.power.save):
        gathering.settle(reading, trait)
    return found


def read_legendary(gathering: Gathering, actions: list[Feature]) -> None:
    """Gather the legendary actions (R32). One that offers a choice of actions becomes one for each."""
    for action in actions:
        costed = _COST.search(action.name)
        name = gathering.name_of(replace(action, name=_COST.sub("", action.name) or action.name))
        cost = int(costed[1]) if costed else action.cost
        repeated = _repeated(gathering, action.desc)
        names = [f"{one.name} ({AS_LEGENDARY})" for one in repeated] if len(repeated) > 1 else [name]
        for own, power in zip_longest(names, repeated):
            free = own if own != name or not gathering.named(name) else f"{name} ({AS_LEGENDARY})"
            start = replace(gathering.start(free, "legendary"), cost=Formula.of(cost) if cost > 1 else None)
            if not power:
                gathering.settle(read_power(start, action)[0], action, "legendary")
            elif not gathering.keep(replace(start, repeats=power.key)) or " moves " in action.desc:
                gathering.leave(action, "legendary, partly automatic", free)


def _repeated(gathering: Gathering, text: str) -> list[ListedPower]:
    """Return the actions that a legendary action says it uses, if that is all that it says."""
    said = re.fullmatch(rf"{OWNER} (?:moves [^.,]+, and it )?(?:makes|uses) ([^.]+)\.?", text.strip(), re.I)
    choices = re.split(r" or ", said[1]) if said else []
    filler = r"\b(?:one|an?|attack|with|its|uses|makes)\b"
    found = [gathering.named(re.sub(filler, "", choice, flags=re.I)) for choice in choices]
    usable = [one for one in found if one and not one.uses]
    return usable if len(usable) == len(found) else []
