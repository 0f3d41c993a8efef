"""Writes a D&D 5e piece's chat palette.

Its rolls name the piece's own figures, and so follow any edit. They are plain d20 rolls: BCDice's AT and AR
drop a modifier that is written `+-1`.
"""

from tansaku._dice import Dice
from tansaku._formats.pieces.piece_writer import PieceWriter
from tansaku._formats.terms import Term
from tansaku._games.rounds.content.terms import SKILLS
from tansaku._games.rounds.formats.characters import columns
from tansaku._games.rounds.formats.characters.columns import POWER
from tansaku._games.rounds.formats.pieces.labels import MODIFIERS, left_of, numbered
from tansaku._games.rounds.rules.creatures import Creature, Power
from tansaku._games.rounds.views import describing
from tansaku._wording import Atom, Phrase, phrase

_PLAIN, _ADVANTAGE, _DISADVANTAGE = "1D20", "2D20KH1", "2D20KL1"


def write_palette(writer: PieceWriter, creature: Creature) -> None:
    def d20(label: Term, comment: Atom, dice: str = _PLAIN) -> None:
        writer.roll(f"{dice}+{writer.reference(label)}", comment)

    writer.section(phrase("piece_group.combat"))
    d20(columns.INITIATIVE, columns.INITIATIVE.label)
    for routine in creature.multiattack:
        names = {power.key: power.name for power in creature.powers}
        writer.declare(phrase("palette.multiattack"), [names[key] for key in routine])
    for number, power in enumerate(creature.powers, 1):
        _write_power(writer, creature, power, number)
    if dice := creature.sneak_attack:
        writer.amount(writer.reference(columns.SNEAK_ATTACK), bool(dice.count), columns.SNEAK_ATTACK.label)
    writer.section(phrase("palette.saves"))
    for ability, save in columns.SAVES.items():
        d20(save if ability in creature.saves else MODIFIERS[ability], save.label)
    if creature.is_player:
        writer.roll("1D20>=10", phrase("palette.death_save"))
    writer.section(phrase("palette.checks"))
    for ability, score in columns.SCORES.items():
        d20(MODIFIERS[ability], phrase("palette.check", ability=score.label))
    writer.section(phrase("palette.skills"))
    for skill, column in columns.SKILLS.items():
        figure = column if skill in creature.skills else MODIFIERS[SKILLS[skill]]
        if skill == "stealth" and creature.noisy_armour:
            d20(figure, phrase("palette.disadvantage", roll=column.label), _DISADVANTAGE)
        elif creature.is_player or skill in (*creature.skills, *columns.PASSIVES):
            d20(figure, column.label)
    if creature.is_player:
        writer.section(phrase("rounds_word.short"))
        d20(MODIFIERS["con"], phrase("palette.spend_hit_die"), f"1D{creature.hit_die}")
        writer.spend(left_of(columns.HIT_DICE.label), 1)


def _write_power(writer: PieceWriter, owner: Creature, power: Power, number: int) -> None:
    def figure(word: Term) -> str:
        return writer.reference(numbered(word, number))

    def amount(dice: Dice | None, what: Atom, formula: str | None = None) -> None:
        if dice:
            comment = phrase("palette.of", name=power.name, roll=what)
            writer.amount(formula or str(dice), bool(dice.count), comment)

    def damage_of(kind: str) -> Atom:
        return phrase("palette.damage", type=Phrase(f"damage_type.{kind}"))

    if power.save or power.attack is None:
        writer.declare(power.name, [describing.reach(power), *describing.effects(power)])
    if power.resource:
        writer.spend(left_of(power.resource), 1)
        if least := owner.resources[power.resource].recharge:
            amount(Dice(1), phrase("palette.recharge", least=least), f"1D6>={least}")
    if power.attack is not None:
        attack = phrase("palette.of", name=power.name, roll=POWER.attack.label)
        writer.roll(f"{_PLAIN}+{figure(POWER.attack)}", attack)
        writer.roll(f"{_ADVANTAGE}+{figure(POWER.attack)}", phrase("palette.advantage", roll=attack))
        writer.roll(f"{_DISADVANTAGE}+{figure(POWER.attack)}", phrase("palette.disadvantage", roll=attack))
    amount(power.damage, damage_of(power.damage_type), figure(POWER.damage))
    if power.attack is not None and power.damage and power.damage.count:
        again = Dice(power.damage.count, power.damage.sides)
        amount(again, phrase("palette.critical"), f"{again}+{figure(POWER.damage)}")
    for kind, dice in power.extra.items():
        amount(dice, damage_of(kind))
    amount(power.poison, damage_of("poison"))
    amount(power.heal, POWER.heal.label, figure(POWER.heal))
    amount(power.temp_hp, POWER.temp_hp.label, figure(POWER.temp_hp))
