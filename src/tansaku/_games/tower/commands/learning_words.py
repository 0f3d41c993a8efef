"""Reading whose row a line means, and what it changes of that row."""

from collections.abc import Mapping
from typing import Literal, TypeVar, get_args

from msgspec import Struct

from tansaku._engine.codec import convert, plain
from tansaku._engine.words import Candidate, Words
from tansaku._games.tower.abilities.effect_forms import Blank, forms, kind_label
from tansaku._games.tower.abilities.effects import KINDS
from tansaku._games.tower.abilities.effects.base import Effect
from tansaku._games.tower.abilities.formulas import Formula
from tansaku._games.tower.abilities.skills import Skill, SkillRow
from tansaku._games.tower.abilities.terms import TARGETS, Moment
from tansaku._games.tower.commands import arguments, requirements
from tansaku._games.tower.commands.arguments import Now
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.corrections import Changes
from tansaku._games.tower.rules.skill_owners import OfFighter, OfGuild, OfItems, Owner
from tansaku._games.tower.rules.state import Tower
from tansaku._wording import Atom, Refusal, Stale, fold, half_width, phrase, spellings

T = TypeVar("T")

MOMENTS: tuple[Moment, ...] = get_args(Moment)
_BLANK = {"―", "-", "—", "ー", "－"}
_MOST = 9_999


class Whose(Struct, frozen=True, omit_defaults=True):
    """Names an owner of rows in a move."""

    kind: Literal["fighter", "guild", "item"] = "fighter"
    who: str = ""

    def at(self, tower: Tower, content: Content) -> Owner:
        if self.kind == "fighter":
            return OfFighter(tower, content, requirements.fighter(tower, self.who))
        return (OfGuild if self.kind == "guild" else OfItems)(tower, content)

    def holding(self, tower: Tower, content: Content, key: str) -> Owner:
        """Return the owner, who must still have that row."""
        if key not in (owner := self.at(tower, content)).skills():
            raise Stale("table.moved_on")
        return owner


GUILD, ITEMS = Whose("guild"), Whose("item")


def owners(words: Words, tower: Tower) -> list[Candidate[Whose]]:
    return [
        *((Whose(who=one.id), names) for one, names in arguments.known_fighters(tower, words.seat)),
        *zip(
            (GUILD, ITEMS), (names for _, names in words.terms("row_owner", ("guild", "item"))), strict=True
        ),
    ]


def read_whose(words: Words, tower: Tower) -> Whose:
    """Read a fighter, `guild` or `item`. A player who names none means their own character."""
    choices, own = owners(words, tower), words.seat.character
    return words.maybe(choices) or (Whose(who=own) if own else words.pick(phrase("what.character"), choices))


def skill_choices(skills: Mapping[str, Skill]) -> list[Candidate[str]]:
    return [
        (key, [skill.name, key, *(f"《{name}》" for name in (key, *spellings(skill.name)))])
        for key, skill in skills.items()
    ]


def read_skill(words: Words, now: Now, whose: Whose) -> tuple[Whose, str]:
    """Read the name of one of an owner's rows. A member's copy of a support stands for the guild's."""
    skills = whose.at(now.state, now.content).skills()
    key = words.pick(phrase("what.item" if whose == ITEMS else "what.skill"), skill_choices(skills))
    return GUILD if skills[key].of_guild else whose, key


def read_moments(words: Words) -> list[Moment]:
    return _several(words, phrase("what.moment"), words.terms("moment_name", MOMENTS))


def read_changes(words: Words, skill: Skill) -> Changes:
    """Read any number of changes. `effect` starts the list afresh, and `add` and `remove` change it."""
    changes = Changes()
    choices: list[Candidate[str]] = [
        *words.terms("edit_word"),
        *words.terms("row_column", SkillRow.__struct_fields__),
    ]
    while word := words.pick_if_any(phrase("what.change"), choices):
        if word in SkillRow.__struct_fields__:
            changes.columns[word] = _read_column(words, word)
        elif word in ("effect", "keep", "add", "remove"):
            changes.effects = _read_effects(words, word, skill, changes.effects)
        else:
            _read_switch(words, word, changes)
    return changes


def _read_switch(words: Words, word: str, changes: Changes) -> None:
    match word:
        case "reset":
            changes.reset = True
        case "read" | "declare":
            changes.run = "read" if word == "read" else "declare"
        case "aim":
            changes.aim = words.pick(phrase("what.target"), words.terms("aim", TARGETS))
        case "count":
            changes.count = Formula.parse(words.word(phrase("what.amount")))
            if changes.count.rolls or changes.count.sample.bonus < 1:
                raise Refusal("editing.bad_count")
        case "adds":
            changes.adds = words.pick(phrase("what.word"), words.terms("adding"))
        case "moments":
            changes.moments = [] if words.keyword("off") else read_moments(words)
        case _:
            changes.unasked = words.one_of("on", "off") == "on"


def _read_column(words: Words, column: str) -> str:
    """Read a word, or several in quotes. The effect text is all the rest of the line."""
    what = phrase("what.text")
    text = words.text(what) if column == "text" else words.word(what)
    if column != "text" and half_width(text[0]) == '"':
        while len(text) < 2 or half_width(text[-1]) != '"':
            text += f" {words.word(what)}"
        text = text[1:-1].strip()
    return "" if text in _BLANK else text.strip("《》") if column == "name" else text


def _read_effects(words: Words, word: str, skill: Skill, so_far: list[Effect] | None) -> list[Effect]:
    present = list(skill.effects) if skill.runs else []
    effects = list(so_far if so_far is not None else present if word in ("add", "remove") else ())
    if word in ("effect", "add"):
        return [*effects, _read_effect(words)]
    if not present:
        raise Refusal("editing.no_effects", skill=skill.name)
    chosen = present[words.number(phrase("what.effect_number"), 1, len(present)) - 1]
    return [*effects, chosen] if word == "keep" else [one for one in effects if one is not chosen]


def _read_effect(words: Words) -> Effect:
    """Read a kind of effect, and then any of its fields, each with its value."""
    catalogue = words.catalogue
    kinds: list[Candidate[str]] = [(kind, [kind_label(catalogue, kind), kind]) for kind in forms()]
    kind = words.pick(phrase("what.effect_kind"), kinds)
    blanks: list[Candidate[Blank]] = [(one, [one.name, one.label(catalogue)]) for one in forms()[kind]]
    given: dict[str, object] = {"do": kind}
    while blank := words.maybe(blanks):
        given[blank.name] = _read_value(words, blank)
    if missing := [one.label(catalogue) for one in forms()[kind] if one.required and one.name not in given]:
        raise Refusal("editing.missing", effect=kind_label(catalogue, kind), fields=missing)
    return convert(plain(given), KINDS[kind])


def _read_value(words: Words, blank: Blank) -> object:
    what = blank.label(words.catalogue)
    if blank.may_be_empty and words.peek() in _BLANK:
        words.word(what)
        return () if blank.shape == "choices" else None
    choices: list[Candidate[str]] = [
        (one, [one, name]) for one, name in blank.labels(words.catalogue).items()
    ]
    match blank.shape:
        case "choice":
            return words.pick(what, choices)
        case "choices":
            return _several(words, what, choices)
        case "formula":
            return Formula.parse(words.word(what))
        case "number":
            return words.number(what, 1 if blank.may_be_empty else 0, _MOST)
        case "switch":
            return words.one_of("on", "off") == "on"


def _several(words: Words, what: Atom, choices: list[Candidate[T]]) -> list[T]:
    """Read one choice, or several that commas join, so that none is taken for the word that follows."""
    if not any(comma in fold(words.peek()) for comma in ",、"):
        return [words.pick(what, choices)]
    typed = words.word(what)
    while words and fold(typed).endswith((",", "、")):
        typed += words.word(what)
    parts = filter(None, fold(typed).replace("、", ",").split(","))
    return list(dict.fromkeys(Words(part, words.seat, words.catalogue).pick(what, choices) for part in parts))
