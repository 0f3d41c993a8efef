"""Writes an Arianrhod piece's chat palette.

Its rolls name the piece's own figures, and so follow any edit.
"""

from tansaku._dice import Dice
from tansaku._formats.pieces.piece_writer import PieceWriter
from tansaku._formats.terms import Term
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.reactions import scaled
from tansaku._games.tower.abilities.skills import ABILITIES, Ability, DamageType, Skill
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.formats.characters import columns
from tansaku._games.tower.formats.pieces.labels import ATTACK_POWER, DICE
from tansaku._games.tower.rules.combat.attacks import MOB_FACE
from tansaku._games.tower.rules.fighters import Enemy, Fighter, Hero
from tansaku._wording import Atom, Phrase, phrase

_JUDGED = ">=?"  # BCDice tells of a critical or a fumble only when there is a comparison


def write_palette(writer: PieceWriter, content: Content, fighter: Fighter) -> None:
    writer.section(phrase("piece_group.combat"))
    _check(writer, fighter, columns.ACCURACY, 0, phrase("roll.hit"))
    writer.roll(_damage(writer, fighter), _damage_of(fighter.damage_type))
    _check(writer, fighter, columns.EVASION, 0, phrase("roll.evade"))
    writer.section(phrase("palette.checks"))
    for ability in ABILITIES if isinstance(fighter, Hero) else ():
        writer.roll(_ability_check(writer, ability, Dice()), _check_of(ability))
    writer.section(columns.SKILLS.label)
    for skill in figures.skills_of(content, fighter).values():
        _write_skill(writer, fighter, skill)


def _write_skill(writer: PieceWriter, fighter: Fighter, skill: Skill) -> None:
    def of_skill(roll: Atom) -> Atom:
        return phrase("palette.of", name=skill.name, roll=roll)

    def amount(dice: Dice | None, what: Atom) -> None:
        if dice:
            dice = scaled(skill, dice, fighter)
            writer.amount(str(dice), bool(dice.count), of_skill(what))

    details: list[Atom] = [Phrase(f"timing.{skill.timing}")]
    if skill.cost:
        details.append(f"MP{skill.cost}")
    if skill.uses:
        details.append(phrase("palette.uses", uses=skill.uses))
    if skill.note:
        details.append(skill.note)
    writer.declare(skill.name, details)
    if skill.cost:
        writer.spend(columns.MP.plain, skill.cost)
    if skill.attacks:
        _check(writer, fighter, columns.ACCURACY, skill.hit, of_skill(phrase("roll.hit")))
        damage = _damage(writer, fighter) + _added(scaled(skill, skill.damage, fighter), fighter.damage.sides)
        if skill.damage_percent != 100:
            damage = f"({damage})*{skill.damage_percent}/100"
        writer.roll(damage, of_skill(_damage_of(skill.damage_type or fighter.damage_type)))
    else:
        amount(skill.damage, _damage_of(skill.damage_type or "piercing"))
    amount(skill.heal, phrase("palette.restores", pool="HP"))
    amount(skill.restore_mp, phrase("palette.restores", pool="MP"))
    amount(skill.reduce, phrase("roll.guard"))
    if skill.check_bonus and isinstance(fighter, Hero):
        for ability in (ability for ability in ABILITIES if ability in skill.checks):
            writer.roll(_ability_check(writer, ability, skill.check_bonus), of_skill(_check_of(ability)))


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
