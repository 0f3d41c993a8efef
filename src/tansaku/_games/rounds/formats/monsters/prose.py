"""Reads what our rules can hold of a 5e action from its English prose."""

import re
from typing import cast

from tansaku._dice import Dice
from tansaku._formats.text import written_dice
from tansaku._games.rounds.content.stat_blocks import ListedPower
from tansaku._games.rounds.content.terms import (
    DAMAGE_TYPES,
    FEET_A_SQUARE,
    Ability,
    ConditionName,
    DamageType,
)
from tansaku._games.rounds.rules.creatures import Condition

CONDITIONS: dict[str, ConditionName] = {
    "prone": "prone",
    "poisoned": "poisoned",
    "paralyzed": "paralysed",
    "unconscious": "unconscious",
}
AMOUNT = r"(?P<flat>\d{1,4})(?: \((?P<dice>\d{1,3}d\d{1,3}(?: ?[+-] ?\d{1,3})?)\))?"

_FEET = r" ?(?:ft\.?|feet)"
_DAMAGE = rf"{AMOUNT} (?P<type>{'|'.join(DAMAGE_TYPES)}) damage"
_SAVE = r"DC (\d\d?) (str|dex|con|int|wis|cha)[a-z]+ saving throw(?: against (?:this \w+|disease|poison))?"
_ON_FAILURE = r"\. On a (?:failed save|failure), (?:it|(?:a|the) (?:target|creature))"
_HALF = r"half as much damage on a success(?:ful one)?|takes (?:only )?half (?:as much|the(?: \w+)?) damage"
_REPEAT = r"can repeat the saving throw at the end of each of its turns"
_ENDING = r"ending the (?:effect|poison) on itself on a success"
_EACH = r"\beach (?:\S+ )?creature(?:[^.]{0,60} within (\d{1,4}))?"
_SECONDS = {"round": 6, "minute": 60, "hour": 3600}
_FEET_A_TARGET = {"cone": 10, "line": 30, "cube": 5, "radius": 5}
# Words that join what was read, and carry no rule.
_JOINING = re.compile(r"\b(?:a|an|and|or|the|it|if|is|target|creature|must|succeed|make|on|hit)\b|\W", re.I)


class Prose:
    """Holds text from which each rule that is understood is struck out."""

    def __init__(self, text: str) -> None:
        self.left = " ".join(text.replace("−", "-").replace("–", "-").split())

    def take(self, pattern: str, mark: str = "") -> re.Match[str] | None:
        if found := re.search(pattern, self.left, re.IGNORECASE | re.ASCII):  # or `ſ` would match `s`
            self.left = self.left[: found.start()] + mark + self.left[found.end() :]
        return found

    @property
    def all_read(self) -> bool:
        return not _JOINING.sub("", self.left)


def amount(found: re.Match[str]) -> Dice:
    return written_dice((found["dice"] or "").replace(" ", "")) or Dice(bonus=int(found["flat"]))


def _damage(found: re.Match[str]) -> tuple[Dice, DamageType]:
    return amount(found), cast(DamageType, found["type"].lower())


def read_action(power: ListedPower, prose: Prose) -> None:
    """Fill in the power. It is left with no effect if the prose has none that we know."""
    if head := prose.take(r"^(?:melee|ranged|melee or ranged) (weapon|spell) attack: ?([+-]\d\d?) to hit"):
        power.weapon = head[1].lower() == "weapon"
        power.attack = int(head[2]) if power.attack is None else power.attack
    if power.attack is not None:
        _read_attack(power, prose)
    elif healing := prose.take(
        rf"^The \w+ touches another creature[^.]*\. [^.]*? regains {AMOUNT} hit points"
    ):
        power.heal = amount(healing)
    else:
        _read_area(power, prose)
    _read_save(power, prose)


def _read_attack(power: ListedPower, prose: Prose) -> None:
    if reach := prose.take(rf"reach (\d{{1,3}}){_FEET}"):
        power.reach = max(int(reach[1]), FEET_A_SQUARE)  # creatures here never share a square
    if span := prose.take(rf"ranged? (\d{{1,4}})(?:{_FEET})?(?:/(\d{{1,4}}))?{_FEET}"):
        power.range = int(span[1]), int(span[2] or span[1])
    prose.take(r"one (?:target|creature)(?: in the swarm's space)?\.")
    if hit := prose.take(rf"Hit: ?{_DAMAGE}", "Hit:"):
        power.damage, power.damage_type = _damage(hit)
        # Only in the same sentence, and before any save: later damage has conditions.
        while more := prose.take(rf"(?P<before>Hit:(?:(?!saving)[^.])*?) plus {_DAMAGE}"):
            prose.left = prose.left[: more.start()] + more["before"] + prose.left[more.start() :]
            dice, kind = _damage(more)
            power.extra[kind] = dice


def _read_area(power: ListedPower, prose: Prose) -> None:
    """Read an area as a range, and as many targets as it is likely to catch."""
    shapes = "|".join(_FEET_A_TARGET)
    if long_line := prose.take(
        rf"a line(?: of \w+)? that is (\d{{1,3}}){_FEET} long and \d+{_FEET} wide", "§"
    ):
        prose.left = prose.left.replace("§", f"a {long_line[1]}-foot line")
    prose.take(r"^The \w+ (?:exhales|spits) [a-z ]{1,40} in an?(?= \d)")
    area = prose.take(rf"(\d{{1,3}})[- ]+(?:foot|ft\.?)[- ]({shapes})(?: that is \d+{_FEET} wide)?")
    within = re.search(rf"within (\d{{1,4}}){_FEET}", prose.left)
    feet = int(found[1]) if (found := within or area) else FEET_A_SQUARE
    power.range = (feet, feet) if feet > FEET_A_SQUARE else None
    if area:
        prose.take(r"Each creature in (?:that|the) (?:area|line|cone)")
        power.targets = _caught(int(area[1]), area[2].lower())
    elif each := re.search(_EACH, prose.left.partition("saving throw")[0], re.IGNORECASE):
        power.targets = _caught(int(each[1]), "radius") if each[1] else 2 if power.range else 1


def _caught(feet: int, shape: str) -> int:
    return min(max(feet // _FEET_A_TARGET[shape], 2), 12)


def _read_save(power: ListedPower, prose: Prose) -> None:
    """Read the first save. Only what follows it directly is taken to be its effect."""
    if not (save := prose.take(_SAVE, "§")):
        return
    ability, dc = cast(Ability, save[2].lower()), int(save[1])
    hurt = prose.take(rf"§(?:,? taking| or takes?|{_ON_FAILURE} takes) {_DAMAGE}(?: on a failed save)?", "§")
    if hurt:
        dice, kind = _damage(hurt)
        if power.attack is None:
            power.damage, power.damage_type = dice, kind
            if more := prose.take(rf"§ plus {_DAMAGE}(?: on a failed save)?", "§"):
                power.extra[_damage(more)[1]] = amount(more)
        elif kind == "poison":
            power.poison = dice
        else:
            prose.left += hurt[0]
            return
        power.half_on_save = bool(prose.take(_HALF))
    inflicted = prose.take(
        rf"§(?: or| and|{_ON_FAILURE}) (?:be|is|becomes?|falls?) (?:knocked )?({'|'.join(CONDITIONS)})"
        r"(?: for (\d{1,3}) (round|minute|hour)s?|( until the (?:start|end) of [\w' ]{1,30} next turn))?"
    )
    if inflicted:
        power.condition = Condition(
            name=CONDITIONS[inflicted[1].lower()],
            seconds=int(inflicted[2]) * _SECONDS[inflicted[3].lower()] if inflicted[2] else None,
            rounds=1 if inflicted[4] else None,
        )
        if prose.take(_REPEAT):
            prose.take(_ENDING)
            power.condition.save, power.condition.dc = ability, dc
    if hurt or inflicted:
        power.save, power.dc = ability, dc
    else:
        prose.left += save[0]
