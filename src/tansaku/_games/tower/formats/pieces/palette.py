"""Writes an Arianrhod piece's chat palette.

Its rolls name the piece's own figures, and so follow any edit.
"""

from tansaku._dice import Dice
from tansaku._formats.pieces.piece_writer import PieceWriter
from tansaku._formats.terms import Term
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.effects.harm import Harm
from tansaku._games.tower.abilities.effects.heal import Heal
from tansaku._games.tower.abilities.effects.lessen import Lessen
from tansaku._games.tower.abilities.effects.modify import Modify
from tansaku._games.tower.abilities.formulas import Formula
from tansaku._games.tower.abilities.terms import ABILITIES, Ability, DamageType
from tansaku._games.tower.abilities.uses import Use
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.formats.characters import columns
from tansaku._games.tower.formats.pieces.labels import ATTACK_POWER, DICE
from tansaku._games.tower.rules.combat.attack_dice import MOB_FACE, own_bonus
from tansaku._games.tower.rules.fighters import Enemy, Fighter, Hero
from tansaku._games.tower.rules.state import Tower
from tansaku._wording import Atom, Phrase, phrase

_JUDGED = ">=?"  # BCDice tells of a critical or a fumble only when there is a comparison


def write_palette(writer: PieceWriter, tower: Tower, content: Content, fighter: Fighter) -> None:
    writer.section(phrase("piece_group.combat"))
    _check(writer, fighter, columns.ACCURACY, 0, phrase("roll.hit"))
    writer.roll(_damage(writer, fighter), _damage_of(fighter.damage_type))
    _check(writer, fighter, columns.EVASION, 0, phrase("roll.evade"))
    writer.section(phrase("palette.checks"))
    for ability in ABILITIES if isinstance(fighter, Hero) else ():
        writer.roll(_ability_check(writer, ability, Dice()), _check_of(ability))
    writer.section(columns.SKILLS.label)
    for skill in figures.skills_of(content, fighter).values():
        _write_skill(writer, Use(tower, content, fighter, skill))


def _write_skill(writer: PieceWriter, use: Use) -> None:
    fighter, skill = use.user, use.skill

    def of_skill(roll: Atom) -> Atom:
        return phrase("palette.of", name=skill.name, roll=roll)

    def amount(formula: Formula | None, what: Atom) -> None:
        if formula:
            dice = use.dice(formula)
            writer.amount(str(dice), bool(dice.count), of_skill(what))

    details: list[Atom] = [Phrase(f"timing.{skill.timing}")]
    if skill.cost:
        details.append(f"MP{skill.cost}")
    details += [
        phrase("palette.uses", uses=use.number(one.times)) for one in skill.limits if one.per == "scene"
    ]
    if skill.note:
        details.append(skill.note)
    writer.declare(skill.name, details)
    if skill.cost:
        writer.spend(columns.MP.plain, skill.cost)
    if attack := skill.attack:
        _check(
            writer, fighter, columns.ACCURACY, own_bonus(use, ("hit",)).bonus, of_skill(phrase("roll.hit"))
        )
        more = use.dice(attack.damage) if attack.damage else Dice()
        damage = _damage(writer, fighter) + _added(more, fighter.damage.sides)
        if attack.percent != 100:
            damage = f"({damage})*{attack.percent}/100"
        writer.roll(damage, of_skill(_damage_of(attack.damage_type or fighter.damage_type)))
    for harm in skill.effects_of(Harm):
        amount(harm.damage, _damage_of(harm.damage_type))
    for heal in skill.effects_of(Heal):
        amount(heal.amount, phrase("palette.restores", pool=heal.pool.upper()))
    for lessen in skill.effects_of(Lessen):
        amount(lessen.by, phrase("roll.guard"))
    for bonus in skill.effects_of(Modify) if isinstance(fighter, Hero) else ():
        for ability in (ability for ability in ABILITIES if f"{ability}_check" in bonus.to):
            writer.roll(_ability_check(writer, ability, use.dice(bonus.by)), of_skill(_check_of(ability)))


def _check(writer: PieceWriter, fighter: Fighter, column: Term, bonus: int, comment: Atom) -> None:
    figure = writer.reference(column) + _added(Dice(bonus=bonus))
    dice = fighter.hit if column is columns.ACCURACY else fighter.evade
    count = writer.reference(DICE[column])
    if dice.sides != 6:
        writer.amount(figure, bool(dice.count), comment)
    elif isinstance(fighter, Enemy) and fighter.mob:
        writer.amount(f"{count}*{MOB_FACE}+{figure}", False, comment)
    else:
        writer.roll(f"{count}D6+{figure}{_JUDGED}", comment)


def _damage(writer: PieceWriter, fighter: Fighter) -> str:
    power = writer.reference(ATTACK_POWER)
    return f"{writer.reference(DICE[columns.ATTACK])}D6+{power}" if fighter.damage.sides == 6 else power


def _ability_check(writer: PieceWriter, ability: Ability, more: Dice) -> str:
    score = writer.reference(columns.ABILITY[ability])
    return f"{2 + more.count}D6+{score}{_added(Dice(bonus=more.bonus))}{_JUDGED}"


def _added(dice: Dice, sides: int = 6) -> str:
    """Write what a skill adds to a roll. A skill's dice join the pool, so they have the pool's sides."""
    return (f"+{dice.count}D{sides}" if dice.count else "") + (f"{dice.bonus:+}" if dice.bonus else "")


def _check_of(ability: Ability) -> Atom:
    return phrase("palette.check", ability=Phrase(f"field.{ability}"))


def _damage_of(damage_type: DamageType) -> Atom:
    return phrase("palette.damage", type=Phrase(f"sheet_word.{damage_type}"))
