"""The English prose of a stat block, and the words that recur in it."""

import re
from typing import cast

from tansaku._dice import Dice
from tansaku._formats.text import written_dice
from tansaku._games.rounds.content import terms
from tansaku._games.rounds.content.listed_powers import SIZES, Size, no_larger_than
from tansaku._games.rounds.content.terms import CREATURE_TYPES, DAMAGE_TYPES, ConditionName, DamageType

CONDITIONS: dict[str, ConditionName] = {name: name for name in terms.CONDITIONS} | {"paralyzed": "paralysed"}
AMOUNT = r"(?P<flat>\d{1,4})(?: \((?P<dice>\d{1,3}d\d{1,3}(?: ?[+-] ?\d{1,3})?)\))?"
DAMAGE = rf"{AMOUNT} (?P<type>{'|'.join(DAMAGE_TYPES)}) damage"
FEET = r" ?(?:ft\.?|feet)"
TARGET = r"(?:it|(?:the|a|that) (?:\w+ed )?(?:target|creature))"
OWNER = r"the [\w'-]+(?: (?:lord|turtle|mound|fiend|monster|mouther))?"
NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]

_FLAGS = re.IGNORECASE | re.ASCII  # or `ſ` would match `s`
_SIZE = re.compile(rf"({'|'.join(SIZES)}) or smaller", _FLAGS)
_KINDS = rf"(?:elf|{'|'.join(CREATURE_TYPES)})"
_AT_ITS_MERCY = "other:held|other:helpless|other:restrained|other:charmed"
# Words that join what was read, and carry no rule.
_JOINING = re.compile(r"\b(?:a|an|and|or|the|it|if|is|target|creature|must|succeed|make|on|hit)\b|\W", re.I)
# The 2024 books' set phrases, and what the 2014 books say for each.
_OLDER_WORDING = (
    (r"[*_]", ""),
    (
        r"^(Melee|Ranged|Melee or Ranged) Attack Roll: ?([+-]\d\d?)(?: to hit)?",
        r"\1 Weapon Attack: \2 to hit",
    ),
    (
        r"(\w{6,12}) Saving Throw: ?DC (\d\d?)[,.] ?([^:]{0,200}?)\.? ?(?:First )?Failure: ?",
        r"\3 must make a DC \2 \1 saving throw. On a failure, ",
    ),
    (r"On a failure, (?=\d)", "On a failure, it takes "),
    (r"Success: Half damage(?: only)?\.?", "Half as much damage on a success."),
    (r"(?:If [^.]{0,60}, it|The target) is subjected to the following effect\.", ""),
    (r"(\d{1,3})-foot-long, (\d\d?)-foot-? ?wide Line", r"\1-foot line that is \2 feet wide"),
    (r"\bha(?:s|ve) the (\w+(?: and \w+)?) conditions?", r"is \1"),
    (r"(?:,? and|\. The target) repeats the save at", ". The target can repeat the saving throw at"),
    (r"After 1 minute, it succeeds automatically\.", ""),
)


class Prose:
    """Holds text in the 2014 books' wording, from which each rule that is understood is struck out."""

    def __init__(self, text: str) -> None:
        self.left = " ".join(text.translate(str.maketrans("−–’§", "--' ")).split())
        for newer, older in _OLDER_WORDING:
            self.left = re.sub(newer, older, self.left, flags=_FLAGS)

    def find(self, pattern: str) -> re.Match[str] | None:
        return re.search(pattern, self.left, _FLAGS)

    def take(self, pattern: str, mark: str = "") -> re.Match[str] | None:
        if found := self.find(pattern):
            self.left = self.left[: found.start()] + mark + self.left[found.end() :]
        return found

    @property
    def all_read(self) -> bool:
        return not _JOINING.sub("", self.left)


def amount(found: re.Match[str]) -> Dice:
    return written_dice((found["dice"] or "").replace(" ", "").lower()) or Dice(bonus=int(found["flat"]))


def damage(found: re.Match[str]) -> tuple[Dice, DamageType]:
    return amount(found), cast(DamageType, found["type"].lower())


def largest(words: str) -> Size | None:
    found = _SIZE.search(words)
    return cast(Size, found[1].lower()) if found else None


def clauses_for(whom: str) -> list[str] | None:
    """Return the clauses for such words as `a creature other than an elf or undead`, if all are known."""
    words = Prose(whom)
    size = largest(whom)
    clauses = [no_larger_than(size)] if size and words.take(_SIZE.pattern) else []
    if others := words.take(
        rf"(?:other than |that isn't |non-)((?:an? )?{_KINDS}(?: or (?:an? )?{_KINDS})*)"
    ):
        clauses += [f"!other:{kind}" for kind in re.findall(_KINDS, others[1].lower())]
    if kinds := words.take(rf"\b{_KINDS}(?: (?:or|and) {_KINDS})*"):
        clauses.append("|".join(f"other:{kind}" for kind in re.findall(_KINDS, kinds[0].lower())))
    if weak := words.take(r"(?:that has|with) (\d{1,4}) hit points or fewer"):
        clauses.append(f"other_hp<={int(weak[1])}")
    for pattern, clause in (
        (rf"not grappled by {OWNER}", "!other:held"),
        (
            rf"willing creature, or a creature that is grappled by {OWNER}, incapacitated, or restrained",
            _AT_ITS_MERCY,
        ),
        (rf"charmed or grappled by {OWNER}", "other:charmed|other:held"),
        (rf"grappled by {OWNER}|it is grappling", "other:held"),
        (r"\bprone\b", "other:prone"),
        (r"\bfrightened\b", "other:frightened"),
        (r"(?:that )?can hear (?:it\b|(?:its|the) (?:magical )?\w+)", "!other:deafened"),
        (r"that can see (?:it\b|the \w+)", "!other:blinded"),
        (r"\bliving\b", "!other:undead"),
    ):
        clauses += [clause] if words.take(pattern) else []
    words.take(rf"(?:that )?(?:it|she|he|{OWNER}) can see")
    words.take(r"aware of it|in the swarm's space|that$|that is$")
    return clauses if words.all_read else None
