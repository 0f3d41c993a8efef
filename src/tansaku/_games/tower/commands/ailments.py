"""Putting on and taking off bad statuses by hand, and filling in what one does (T36)."""

import re
from typing import Self, cast, get_args

from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._engine.events import Mark
from tansaku._engine.moves import Override
from tansaku._engine.words import Words
from tansaku._games.tower.abilities.bad_statuses import is_a_mark
from tansaku._games.tower.abilities.effects.modify import Modify
from tansaku._games.tower.abilities.formulas import Formula
from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.abilities.statuses import Status, bad_words
from tansaku._games.tower.abilities.terms import BadStatus, Stat, Until, words_of
from tansaku._games.tower.commands import arguments, requirements
from tansaku._games.tower.commands.arguments import Now
from tansaku._games.tower.commands.setting import read_targets
from tansaku._games.tower.rules import wounds
from tansaku._games.tower.rules.state import TowerPlay
from tansaku._games.tower.rules.wounds import take_status
from tansaku._wording import Forbidden, Phrase, Refusal, fold, phrase

MOST_STRENGTH = 99
_MOST_DICE, _MOST_BONUS = 9, 999
_BAD_STATUSES: tuple[BadStatus, ...] = get_args(BadStatus)
_ENDS: tuple[Until, ...] = get_args(Until)
_STATS = cast("tuple[Stat, ...]", words_of(Stat))
_BY_HAND = Mark("T36", "gm")
_AS_PRINTED = re.compile(r"[\[【]?(\D+?)(?:\(?(\d{1,4})\)?)?[\]】]?")  # ［毒（３）］


class Inflict(Override):
    """Puts on a bad status: `WHO... STATUS [N] [by WHO]`."""

    access = "gm"
    targets: list[str]
    bad: BadStatus
    strength: int = 0
    source: str | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        targets = read_targets(words, now.state)
        bad, strength = _read_bad(words)
        if not strength and words.peek().startswith(("(", "（")):
            strength = _strength(Words(fold(words.word("")).strip("()"), words.seat, words.catalogue))
        move = cls(targets, bad, strength or _strength(words))
        if words.keyword("by"):
            move.source = words.pick(phrase("what.cause"), arguments.fighters(now.state)).id
        return move

    def apply(self, play: TowerPlay) -> None:
        tower = play.state
        usual = wounds.bad_status(tower, play.content, self.bad)
        for target in (requirements.fighter(tower, who) for who in self.targets):
            source = tower.fighter(self.source or "")
            if not source and "ignoring" in usual.dice | usual.bonus:
                others = tower.opponents(target)
                source = others[0] if len(others) == 1 else tower.actor if tower.actor in others else None
                if not source:
                    raise Refusal("ailment.needs_a_cause", status=usual.name)
            wounds.inflict(play, target, self.bad, self.strength, source, _BY_HAND)


class Cure(Override):
    """Takes off bad statuses: `WHO... [STATUS]...`. A player may take off their own character's marks."""

    targets: list[str]
    bad: list[BadStatus] = []  # none: all of them

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        own = words.seat.character
        is_unnamed = own and not words.copy().maybe(arguments.fighters(now.state))
        move = cls([own] if is_unnamed else read_targets(words, now.state))
        while words:
            move.bad.append(_read_bad(words)[0])
        return move

    def apply(self, play: TowerPlay) -> None:
        targets = [requirements.fighter(play.state, who) for who in self.targets]
        for target in targets:
            if not requirements.is_run_by(target, play.seat):
                raise Forbidden("seat.not_yours", name=target.label)
        ending = [
            (target, status)
            for target in targets
            for status in target.statuses
            if status.bad and status.bad in (self.bad or [status.bad])
        ]
        if not ending:
            what = [bad_words(bad) for bad in self.bad] or [phrase("what.bad_status")]
            raise Refusal("ailment.has_none", names=[target.label for target in targets], what=what)
        allowed = [pair for pair in ending if play.seat.is_gm or is_a_mark(pair[1].bad)]
        if not allowed or (self.bad and allowed != ending):
            raise Forbidden(
                "ailment.not_a_mark", statuses=[one[1].name for one in ending if one not in allowed]
            )
        for target, status in allowed:
            take_status(target, status)
            play.tell("ailment.cured", name=target.label, status=status.name)


class Ailment(Override):
    """Says what a bad status does at this table: `STATUS [STAT N|ND]... [hp N] [until END|rounds N]`.

    What is not named stays as it is, and `clear` gives back the usual one.
    """

    access = "gm"
    bad: BadStatus
    status: Status | None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        bad = _read_bad(words)[0]
        if words.keyword("clear"):
            return cls(bad, None)
        status = _read_change(words, wounds.bad_status(now.state, now.content, bad))
        while words:
            status = _read_change(words, status)
        return cls(bad, status)

    def apply(self, play: TowerPlay) -> None:
        tower = play.state
        if self.status:
            tower.bad_statuses[self.bad] = self.status
        else:
            tower.bad_statuses.pop(self.bad, None)
        usual = wounds.bad_status(tower, play.content, self.bad)
        for fighter in tower.fighters:
            fighter.statuses = [
                replace(usual.at_strength(old.strength), bad=old.bad, source=old.source)
                if old.bad == self.bad
                else old
                for old in fighter.statuses
            ]
        play.tell("ailment.defined", status=usual.name, effect=usual.summary)


def _read_bad(words: Words) -> tuple[BadStatus, int]:
    """Read a bad status's name, and the strength that may be joined to it, as in 毒(3)."""
    choices = words.terms("bad_status", _BAD_STATUSES)
    found = _AS_PRINTED.fullmatch(fold(words.peek()))
    if found and (bad := Words(found[1], words.seat, words.catalogue).maybe(choices)):
        words.word("")
        return bad, _strength(Words(found[2] or "", words.seat, words.catalogue))
    return words.pick(phrase("what.bad_status"), choices), 0


def _strength(words: Words) -> int:
    return words.maybe_number(phrase("what.strength"), 1, MOST_STRENGTH) or 0


def _read_change(words: Words, status: Status) -> Status:
    """Read one modifier or the end, and return the status with it."""
    match words.keyword("hp", "rounds", "until"):
        case "hp":
            return replace(status, hp_a_round=words.number(phrase("what.amount"), -999, 999))
        case "rounds":
            return replace(status, rounds=words.number(phrase("what.amount"), 1, 99), until="fight")
        case "until":
            ends = words.terms("status_end", _ENDS)
            return replace(status, rounds=None, until=words.pick(phrase("what.end"), ends))
    stat = words.pick(phrase("what.field"), words.terms("field", _STATS))
    by = _read_modifier(words, stat)
    dice, bonus = status.dice | {stat: by.count}, status.bonus | {stat: by.bonus}
    return replace(status, dice=_nonzero(dice), bonus=_nonzero(bonus))


def _read_modifier(words: Words, stat: Stat) -> Dice:
    """Read `-1D`, `-2` or both, and refuse what no skill could add to that figure either."""
    typed = words.dice_text(phrase("what.amount"))
    formula = Formula.parse(typed)
    by = formula.sample
    if formula.names or by.sides != 6 or abs(by.count) > _MOST_DICE or abs(by.bonus) > _MOST_BONUS:
        raise Refusal("ailment.bad_modifier", text=typed, dice=_MOST_DICE, most=_MOST_BONUS)
    if stat in ("max_hp", "max_mp"):
        raise Refusal("effect_fault.maximum", what=Phrase(f"field.{stat}"))
    # A mark's dice are not rolled as it is put on, so it takes only what a passive skill could add.
    fault = Modify(to=(stat,), by=formula).fault(Skill(name="", timing="passive", target="self"))
    requirements.require(fault)
    return by


def _nonzero(added: dict[Stat, int]) -> dict[Stat, int]:
    return {stat: by for stat, by in added.items() if by}


MOVES = (Inflict, Cure, Ailment)
