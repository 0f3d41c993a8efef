"""Named effects by hand: the GM's own, a die that a player adds, and letting go of what lasts (R26, R28)."""

from typing import Self

from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._engine.events import Mark
from tansaku._engine.moves import Move, Override
from tansaku._engine.words import Candidate, Words
from tansaku._games.rounds.abilities.clauses import Clause
from tansaku._games.rounds.abilities.formulas import Formula
from tansaku._games.rounds.abilities.modifiers import WAYS, How, Modifier, Subject
from tansaku._games.rounds.abilities.powers import Status
from tansaku._games.rounds.commands import arguments, fields, requirements
from tansaku._games.rounds.commands.arguments import Now
from tansaku._games.rounds.content.terms import ABILITIES, CONDITIONS, DAMAGE_TYPES
from tansaku._games.rounds.rules.combat import health
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.describing import SHOWN_SCOPES, changes_by, dice_text
from tansaku._games.rounds.rules.facts import Facts
from tansaku._games.rounds.rules.lasting import statuses, zones
from tansaku._games.rounds.rules.repertoire import name_of
from tansaku._games.rounds.rules.secrets import tell_of
from tansaku._games.rounds.rules.state import RoundsPlay, Scene
from tansaku._wording import Atom, Refusal, Text, fold, phrase

MOST_STATUSES = 40
MOST_MODIFIERS = 12
_BY_HAND = Mark("R26", "gm")
_PLAIN_WAYS: tuple[How, ...] = ("advantage", "disadvantage", "half", "double", "none")
_ROLLS: tuple[Subject, ...] = ("attack", "save", "check", "damage")
_BONUS_DIE = Status(id="bonus", name=Text("追加ダイス", "Bonus die"), rest="short")


class PutEffect(Override, tag="effect"):
    """Puts on a named effect: one of the content's, or one written here with its modifiers and end."""

    access = "gm"
    targets: list[str]
    status: Status

    @classmethod
    def read(cls, words: Words, now: Now) -> Move:
        targets = arguments.several(now.state, words)
        if words.keyword("off"):
            had = [status for who in targets for status in now.state.creatures[who].named_effects]
            return EndEffect(targets, words.pick(phrase("what.effect"), _by_id(had)))
        listed = {key: replace(status, id=key) for key, status in now.content.effects.items()}
        if key := words.maybe(_by_id(list(listed.values()))):
            status = listed[key]
        else:
            name = words.name(phrase("what.name"))
            # Its id must not be a condition's, or it would be that condition.
            status = Status(id=f"{name}*" if name in CONDITIONS else name, name=name)
        while words:
            status = _with_next_part(words, status)
        if len(status.modifiers) > MOST_MODIFIERS:
            raise Refusal("effect.too_many", most=MOST_MODIFIERS)
        return cls(targets, status)

    def apply(self, play: RoundsPlay) -> None:
        for target in requirements.living(play.state, self.targets):
            _put(play, target, self.status)


def _put(play: RoundsPlay, target: Creature, status: Status) -> None:
    health.afflict(play, target, status, _BY_HAND)
    if len(target.statuses) > MOST_STATUSES:
        raise Refusal("effect.too_many", most=MOST_STATUSES)
    if status.modifiers and (changes := changes_by(replace(status, conditions=()), Facts(target).lookup())):
        tell_of(play, "effect.changes", target, status=name_of(status), changes=changes)


def _by_id(listed: list[Status]) -> list[Candidate[str]]:
    return [(status.id, [name_of(status), status.id]) for status in listed]


def _with_next_part(words: Words, status: Status) -> Status:
    if length := fields.read_length(words):
        return replace(status, **{"seconds": None, "rounds": None} | length)
    match words.keyword("condition", "until", "new_save"):
        case "condition":
            name = words.pick(phrase("what.condition"), words.terms("condition", CONDITIONS))
            return replace(status, conditions=tuple(dict.fromkeys((*status.conditions, name))))
        case "until":
            return replace(
                status, until="target_start" if words.one_of("start", "end") == "start" else "target_end"
            )
        case "new_save":
            ability = words.pick(phrase("what.ability"), words.terms("ability", ABILITIES))
            return replace(status, save=ability, dc=words.number(phrase("what.dc"), 0, 99))
    return replace(status, modifiers=(*status.modifiers, _read_modifier(words)))


def _read_modifier(words: Words) -> Modifier:
    """Read `SUBJECT [SCOPE]... CHANGE`, such as `save dex adv`, `taken fire half` or `damage +1d6 fire`."""
    on: Subject = words.pick(phrase("what.subject"), words.terms("subject"))
    among = [*arguments.skills(words), *words.terms("scope", SHOWN_SCOPES)]
    among += words.terms("damage_type", DAMAGE_TYPES) if on in ("taken", "damage") else []
    scopes = []
    while scope := words.maybe(among):
        scopes.append(scope)
    when = (Clause.parse("|".join(scopes)),) if scopes else ()
    ways = [way for way in _PLAIN_WAYS if way in WAYS[on]]
    if how := words.maybe(
        [*words.terms("change", ways), *(words.terms("taken_as") if on == "taken" else ())]
    ):
        return Modifier(on=on, how=how, when=when)
    less, dice = _read_signed(words)
    sum_way: How = "subtract" if less else "add"
    if sum_way not in WAYS[on] or (dice.count and on not in (*_ROLLS, "attacked")):
        raise Refusal(
            "effect.unfit", subject=phrase(f"subject.{on}"), change=f"{'-' if less else '+'}{dice_text(dice)}"
        )
    kind = words.maybe(words.terms("damage_type", DAMAGE_TYPES)) if on == "damage" else None
    return Modifier(on=on, how=sum_way, by=Formula.of(dice), type=kind, when=when)


def _read_signed(words: Words) -> tuple[bool, Dice]:
    """Read dice or a number, and whether they are taken away."""
    typed = fold(words.word(phrase("what.amount"))).replace("−", "-")
    return typed.startswith("-"), Dice.parse(typed.removeprefix("-"))


class EndEffect(Override, tag="effect.off"):
    access = "gm"
    targets: list[str]
    key: str

    def apply(self, play: RoundsPlay) -> None:
        for target in requirements.living(play.state, self.targets):
            statuses.end(
                play, target, [status for status in target.statuses if status.id == self.key], _BY_HAND
            )


class AddDie(Override, tag="bonus"):
    """Adds dice or a number to a creature's next d20 roll, or to its next of one kind, damage included."""

    who: str
    dice: Dice
    less: bool = False
    on: Subject | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        roller, (less, dice) = requirements.read_own(words, now.state), _read_signed(words)
        return cls(roller.id, dice, less, words.maybe(words.terms("subject", _ROLLS)))

    def apply(self, play: RoundsPlay) -> None:
        [roller] = requirements.living(play.state, [requirements.own_creature(play, self.who).id])
        how: How = "subtract" if self.less else "add"
        rolls = [self.on] if self.on else _ROLLS[:-1]
        rolled = (Clause.parse("check"),)  # a passive value does not take it
        added = [
            Modifier(
                on=on,
                how=how,
                by=Formula.of(self.dice),
                when=rolled if on == "check" else (),
                once=True,
            )
            for on in rolls
        ]
        kind = replace(_BONUS_DIE, id=f"{_BONUS_DIE.id}-{self.on}") if self.on else _BONUS_DIE
        had = statuses.present(roller, kind)
        status = replace(kind, modifiers=(*(had.modifiers if had else ()), *added))
        if len(status.modifiers) > MOST_MODIFIERS:
            raise Refusal("effect.too_many", most=MOST_MODIFIERS)
        roller.statuses = [*(own for own in roller.statuses if own is not had), status]
        roll: Atom = phrase(f"subject.{self.on}") if self.on else phrase("effect.any_roll")
        tell_of(
            play,
            "effect.die_added",
            roller,
            roll=roll,
            dice=f"{'-' if self.less else '+'}{dice_text(self.dice)}",
        )


class Drop(Override):
    """Lets go of concentration, of a spell that lasts, or of an effect that a creature has put on anyone."""

    who: str
    key: str | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        user = requirements.read_own(words, now.state)
        lasting: list[Candidate[str]] = [
            (one.power.key, [one.power.name, one.power.key]) for one in user.ongoing
        ]
        own = [status for _, status in left_by(now.state, user)]
        return cls(user.id, words.pick_if_any(phrase("what.effect"), [*lasting, *_by_id(own)]))

    def apply(self, play: RoundsPlay) -> None:
        scene, user = play.state, requirements.own_creature(play, self.who)
        named = next((one for one in user.ongoing if one.power.key == self.key), None)
        if ongoing := named if self.key else user.concentration:
            statuses.end_ongoing(play, user, ongoing)
        elif not self.key:
            raise Refusal("effect.not_concentrating", name=user.label)
        for owner, status in left_by(scene, user):
            if status.id == self.key:
                statuses.end(play, owner, [status])
        zones.settle(play)


def left_by(scene: Scene, user: Creature) -> list[tuple[Creature, Status]]:
    """Return the effects that a creature has put on its own side, with any dice that it has added.

    One that ends by turns is left out, since it may be the price of something, as Haste's weariness is.
    """
    return [
        (owner, status)
        for owner in (scene.party if user.is_player else scene.monsters)
        for status in owner.named_effects
        if (status.source == user.id and not status.until)
        or (owner is user and status.name == _BONUS_DIE.name)
    ]


MOVES = (PutEffect, EndEffect, AddDie, Drop)
