"""The GM's own creatures and powers, each in one line of `FIELD VALUE` pairs."""

import re
from typing import Self

from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._engine.codec import clone
from tansaku._engine.events import Mark
from tansaku._engine.moves import Override
from tansaku._engine.words import Words, number_in
from tansaku._games.rounds.abilities.aiming import Area, Shape
from tansaku._games.rounds.abilities.written import WrittenPower, power_of
from tansaku._games.rounds.commands import arguments, fields
from tansaku._games.rounds.commands.arguments import Now
from tansaku._games.rounds.commands.staging import require_room
from tansaku._games.rounds.content.stat_blocks import MOST_POWERS
from tansaku._games.rounds.content.terms import Square
from tansaku._games.rounds.rules import describing
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import placing, wandering
from tansaku._games.rounds.rules.possessions import Resource
from tansaku._games.rounds.rules.secrets import tell_of
from tansaku._games.rounds.rules.state import MOST_MONSTERS, RoundsPlay
from tansaku._wording import Refusal, Unreadable, fold, phrase, spellings


class AddCreature(Override, tag="creature"):
    """Brings on a new creature: `NAME AC HP [FIELD VALUE]... [count N] [at X,Y]`.

    AC and HP may be named too.
    """

    access = "gm"
    model: Creature
    count: int = 1
    at: Square | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        weapon = WrittenPower(name=wandering.NATURAL_WEAPON, attack=0, damage=Dice(1, 6), reach=0)
        name = words.name(phrase("what.name"), _length_of_name(words))
        model = Creature(id="", name=name, ac=10, hp=10, max_hp=10)
        if (ac := words.maybe_number(phrase("field.ac"), 0, 99)) is not None:
            model.ac, model.hp = ac, words.number(phrase("field.hp"), 1, 99_999)
        move = cls(model)
        while words:
            match words.keyword("count", "at"):
                case "count":
                    move.count = words.number(phrase("what.count"), 1, MOST_MONSTERS)
                case "at":
                    move.at = arguments.square(words)
                case _:
                    figure = fields.read_figure(words, creature=True, power=True, making=True)
                    if fields.is_of_a_creature(figure):
                        fields.write_on_creature(figure, model)
                    else:
                        weapon, _ = fields.write_on_power(figure, weapon, making=True)
        model.powers = [power_of(fields.finish(weapon))]
        model.max_hp = model.hp = max(model.hp, 1)
        return move

    def apply(self, play: RoundsPlay) -> None:
        bring_on_several(play, self.model, self.count, self.at)


def _length_of_name(words: Words) -> int:
    """Count the words before AC and HP, which are the last two numbers ahead of any field."""
    ahead, kinds = words.copy(), ""  # n for a number, and w for any other word
    while ahead and not (kinds and (ahead.keyword("count", "at") or ahead.maybe(fields.all_fields(ahead)))):
        kinds += "w" if number_in(ahead.word("")) is None else "n"
    figures = re.search("(?<=.)nn(?!n)", kinds)
    return figures.start() if figures else 1


def bring_on_several(play: RoundsPlay, model: Creature, count: int, at: Square | None) -> None:
    if at:
        require_room(play.state, model, at)
    for number in range(count):
        square = placing.beside(play.state, model, at) if at and number else at
        wandering.bring_on(play, clone(model), Mark("R19", "gm"), square)


class AddPower(Override, tag="power"):
    """Gives or replaces a power: `WHO NAME [FIELD VALUE]... [bonus] [spell] [self]
    [half] [uses N [short]]`.
    """

    access = "gm"
    who: str
    power: WrittenPower
    uses: Resource | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        who = arguments.creature(now.state, words).id
        power, uses = WrittenPower(name=words.name(phrase("what.name")), reach=0), None
        while words:
            match words.keyword("bonus", "spell", "self", "half", "uses", "area"):
                case "bonus":
                    power = replace(power, action="bonus")
                case "spell":
                    power = replace(power, weapon=False)
                case "self":
                    power = replace(power, self_only=True)
                case "half":
                    power = replace(power, half_on_save=True)
                case "area":
                    shape: Shape = words.pick(phrase("what.shape"), words.terms("shape_name"))
                    power = replace(power, area=Area(shape=shape, size=max(arguments.feet(words, 1_000), 5)))
                case "uses":
                    most, power = (
                        words.number(phrase("what.count"), 1, 99),
                        replace(power, resource=power.key),
                    )
                    short = words.keyword("short", "long") == "short"
                    uses = Resource(left=most, most=most, back_on="short" if short else "long")
                case _:
                    figure = fields.read_figure(words, creature=False, power=True, making=True)
                    power, _ = fields.write_on_power(figure, power, making=True)
        power = replace(fields.finish(power), weapon=power.weapon and power.attack is not None)
        if not describing.effects(power_of(power)):
            raise Unreadable("gm.idle_power", usage=words.usage)
        return cls(who, power, uses)

    def apply(self, play: RoundsPlay) -> None:
        owner, power = play.state.creatures[self.who], power_of(self.power)
        if self.uses:
            owner.resources[power.key] = clone(self.uses)
        namesakes = (
            n for n, old in enumerate(owner.powers) if fold(power.key) in map(fold, spellings(old.name))
        )
        place = next(namesakes, len(owner.powers))  # kept, since a bare `attack` goes by the order
        owner.powers[place : place + 1] = [power]
        if len(owner.powers) > MOST_POWERS:
            raise Refusal("gm.too_many_powers", most=MOST_POWERS)
        tell_of(play, "gm.power", owner, power=power.name, effects=describing.effects(power))


MOVES = (AddCreature, AddPower)
