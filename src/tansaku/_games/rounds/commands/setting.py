"""The GM's hand on the figures: `set`, and damage, healing and conditions (R20)."""

from typing import Self

from tansaku._dice import Dice
from tansaku._engine.events import Mark
from tansaku._engine.moves import Move, Override
from tansaku._engine.overrides import Reader, Setting, a_number, read_setting
from tansaku._engine.seats import Seat
from tansaku._engine.words import Words
from tansaku._games.rounds.abilities.written import WrittenCondition, power_of, status_of, written_of
from tansaku._games.rounds.commands import arguments, fields, preparing, requirements, setting_states
from tansaku._games.rounds.commands.arguments import Now
from tansaku._games.rounds.commands.staging import require_room
from tansaku._games.rounds.content.terms import CONDITIONS, DamageType
from tansaku._games.rounds.rules import figures
from tansaku._games.rounds.rules.combat import health
from tansaku._games.rounds.rules.creatures import WHILE_HELD, Creature, conditions_of
from tansaku._games.rounds.rules.exploration import discovery, pursuit, space
from tansaku._games.rounds.rules.lasting import statuses
from tansaku._games.rounds.rules.secrets import tell_of, witnesses_of_any
from tansaku._games.rounds.rules.state import RoundsPlay
from tansaku._wording import Forbidden, Phrase, phrase

_BY_HAND = Mark("R20", "gm")
_OF_THE_SCENE: dict[str, Reader] = {
    "day": a_number(1),
    "minutes": a_number(),
    "round": a_number(),
    "short_rests": a_number(0, 99),
}


class SetOnScene(Override, tag="set"):
    """Writes a field. It is the GM's, but that a player may correct their own character's slots and uses."""

    access = "member"
    setting: Setting

    @classmethod
    def read(cls, words: Words, now: Now) -> Move:
        creature = words.maybe(arguments.creatures(now.state, words))
        is_own = creature and requirements.is_run_by(creature, words.seat)
        if creature and is_own and (move := preparing.read_own_figure(words, creature)):
            return move
        _require_gm(words.seat)
        if not creature:
            return cls(read_setting(words, _OF_THE_SCENE))
        if move := setting_states.read_state(words, now.state, creature):
            return move
        return SetFigure(creature.id, fields.read_figure(words, creature=True, power=bool(creature.powers)))

    def apply(self, play: RoundsPlay) -> None:
        _require_gm(play.seat)
        scene, field, value = play.state, self.setting.field, self.setting.value
        play.tell("override.field", field=Phrase(f"field.{field}"), before=getattr(scene, field), after=value)
        setattr(scene, field, value)


def _require_gm(seat: Seat) -> None:
    if not seat.is_gm:
        raise Forbidden("seat.gm_only", command="set")


class SetFigure(Override, tag="set.figure"):
    access = "gm"
    who: str
    figure: fields.Figure

    def apply(self, play: RoundsPlay) -> None:
        scene, creature = play.state, play.state.creatures[self.who]
        hp, max_hp, pace = creature.hp, creature.max_hp, figures.pace(creature)
        if fields.is_of_a_creature(self.figure):
            name, before, after = fields.write_on_creature(self.figure, creature)
        else:
            written, (name, before, after) = fields.write_on_power(
                self.figure, written_of(creature.powers[0])
            )
            creature.powers[0] = power_of(written)
        if creature.at:
            require_room(scene, creature, creature.at)
            space.fit_in(scene, creature)
        if scene.turn and scene.actor is creature:
            scene.turn.feet = max(scene.turn.feet + figures.pace(creature) - pace, 0)
        if self.figure.field == "temp_hp":
            creature.temp_hp_cause = None
        if bool(creature.hp) != bool(hp):
            _follow_hp(play, creature)
        if creature.max_hp < max_hp:
            creature.hp = min(creature.hp, creature.max_hp)
        if not creature.is_player:
            creature.max_hp = max(creature.max_hp, creature.hp)
        tell_of(play, "override.of", creature, field=name, before=before, after=after)
        discovery.light_changed(play)


def _follow_hp(play: RoundsPlay, creature: Creature) -> None:
    """Bring the other fields in line with a new HP.

    No rule is run, but the state must make sense: at 0 HP a character is dying, and a monster dead.
    """
    if not creature.hp and creature.own_body:  # the HP were the beast's
        statuses.end(play, creature, [status for status in creature.statuses if status.shaping])
        return
    creature.dead = creature.hp == 0 and not creature.is_player
    health.leave_deaths_door(creature)
    creature.stable = False
    if creature.dead:
        health.lose_all_statuses(play, creature)
        creature.discovered = []
    if not creature.hp:
        statuses.stop_concentrating(play, creature)
        for captive in play.state.captives_of(creature):
            captive.come_free()


def _rolled(play: RoundsPlay, roll_id: str, dice: Dice, targets: list[Creature]) -> int:
    return max(play.roll(roll_id, dice, to=witnesses_of_any(play.state, targets), mark=_BY_HAND), 0)


class Damage(Move):
    access = "gm"
    targets: list[str]
    dice: Dice
    damage_type: DamageType | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        targets, dice = arguments.several(now.state, words), words.dice(phrase("what.amount"))
        return cls(targets, dice, words.maybe(words.terms("damage_type")))

    def apply(self, play: RoundsPlay) -> None:
        targets = requirements.living(play.state, self.targets)
        amount = _rolled(play, "damage", self.dice, targets)
        for target in targets:
            health.hurt(play, target, [(amount, self.damage_type)], mark=_BY_HAND)
        pursuit.regroup(play)


class Heal(Move):
    access = "gm"
    targets: list[str]
    dice: Dice
    temporary: bool = False

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        targets, dice = arguments.several(now.state, words), words.dice(phrase("what.amount"))
        return cls(targets, dice, bool(words.keyword("temp")))

    def apply(self, play: RoundsPlay) -> None:
        targets = requirements.living(play.state, self.targets)
        amount = _rolled(play, "heal", self.dice, targets)
        for target in targets:
            (health.give_temp_hp if self.temporary else health.heal)(play, target, amount, _BY_HAND)


class PutCondition(Override, tag="condition"):
    access = "gm"
    targets: list[str]
    condition: WrittenCondition

    @classmethod
    def read(cls, words: Words, now: Now) -> Move:
        targets = arguments.several(now.state, words)
        if not words.keyword("off"):
            return cls(targets, fields.read_condition(words))
        return EndCondition(
            targets, words.pick(phrase("what.condition"), words.terms("condition", CONDITIONS))
        )

    def apply(self, play: RoundsPlay) -> None:
        for target in requirements.living(play.state, self.targets):
            health.afflict(play, target, status_of(self.condition), _BY_HAND)


class EndCondition(Override, tag="condition.off"):
    access = "gm"
    targets: list[str]
    name: str

    def apply(self, play: RoundsPlay) -> None:
        for target in requirements.living(play.state, self.targets):
            _cure(play, target, self.name)
        discovery.lose_the_covered(play)


def _cure(play: RoundsPlay, target: Creature, name: str) -> None:
    """End a condition with whatever brings it, or one level of it, and tell what came of that."""
    had, called = name in target.condition_names, Phrase(f"condition.{name}")
    if name == WHILE_HELD.id and target.held_by:
        target.come_free()
    if bringing := [status for status in target.statuses if name in conditions_of(status)]:
        if statuses.has_levels(bringing[0]):
            statuses.lighten(play, target, bringing[0], _BY_HAND)
        else:
            statuses.end(play, target, bringing, _BY_HAND)
    elif name in target.condition_names:
        tell_of(play, "health.still_unconscious", target, mark=_BY_HAND)
    else:
        tell_of(play, "health.cured" if had else "health.was_not", target, mark=_BY_HAND, condition=called)


MOVES = (SetOnScene, SetFigure, Damage, Heal, PutCondition, EndCondition)
