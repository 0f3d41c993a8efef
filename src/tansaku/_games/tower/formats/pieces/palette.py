"""Writes an Arianrhod piece's chat palette.

Its rolls name the piece's own figures, and so follow any edit.
"""

from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._formats.pieces.piece_writer import PieceWriter
from tansaku._formats.terms import Term
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.descriptions import columns as columns_of
from tansaku._games.tower.abilities.effects.harm import Harm
from tansaku._games.tower.abilities.effects.heal import Heal
from tansaku._games.tower.abilities.effects.lessen import Lessen
from tansaku._games.tower.abilities.effects.modify import Modify
from tansaku._games.tower.abilities.statuses import damage_words
from tansaku._games.tower.abilities.terms import ABILITIES, NAMED_CHECKS, Ability, DamageType
from tansaku._games.tower.abilities.uses import Use
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.formats.characters import columns
from tansaku._games.tower.formats.characters.skill_lines import as_written, line_of
from tansaku._games.tower.formats.pieces.labels import ATTACK_POWER, DICE
from tansaku._games.tower.rules.combat.attack_dice import (
    MOB_FACE,
    damage_dice,
    damage_kind,
    hit_check,
    hit_dice,
    own_bonus,
)
from tansaku._games.tower.rules.fighters import Enemy, Fighter, Hero
from tansaku._games.tower.rules.state import Tower
from tansaku._wording import Atom, Phrase, phrase

_JUDGED = ">=?"  # BCDice tells of a critical or a fumble only when there is a comparison


def write_palette(writer: PieceWriter, tower: Tower, content: Content, fighter: Fighter) -> None:
    writer.section(phrase("piece_group.combat"))
    _check(writer, fighter, columns.ACCURACY, Dice(), phrase("roll.hit"))
    writer.roll(_damage(writer, fighter), _damage_of(fighter.damage_type))
    _check(writer, fighter, columns.EVASION, Dice(), phrase("roll.evade"))
    writer.section(phrase("palette.checks"))
    for name in (*ABILITIES, *NAMED_CHECKS):
        if name in fighter.checks or (isinstance(fighter, Hero) and fighter.own and name in NAMED_CHECKS):
            dice = figures.check(content, fighter, name)
            _other_check(writer, content, fighter, name, dice, _listed_check(content, name))
        elif isinstance(fighter, Hero) and name in ABILITIES:
            writer.roll(_ability_check(writer, name, Dice()), _check_of(name))
    writer.section(columns.SKILLS.label)
    for key, skill in figures.skills_of(content, fighter).items():
        _write_skill(writer, Use(tower, content, fighter, skill), is_own=key in fighter.own)


def _write_skill(writer: PieceWriter, use: Use, *, is_own: bool) -> None:
    fighter, skill = use.user, use.skill

    def amount(dice: Dice | None, what: Atom) -> None:
        if dice is not None:
            writer.amount(str(dice), bool(dice.count), _of(use, what))

    _declare(writer, use, is_own=is_own)
    if skill.cost:
        writer.spend(columns.MP.plain, skill.cost)
    if is_own and skill.fate and isinstance(fighter, Hero):
        writer.spend(columns.FATE.plain, skill.fate)
    if is_own or (skill.attack and (skill.attack.kind != "weapon" or hit_check(use) != "hit")):
        _write_whole_rolls(writer, use)
    elif skill.attack:
        _check(writer, fighter, columns.ACCURACY, own_bonus(use, ("hit",)), _of(use, phrase("roll.hit")))
        more = use.dice(skill.attack.damage) if skill.attack.damage else Dice()
        damage = _damage(writer, fighter) + _added(more, fighter.damage.sides)
        damage_type = skill.attack.damage_type or fighter.damage_type
        writer.roll(_percent(damage, skill.attack.percent), _of(use, _damage_of(damage_type)))
    for harm in skill.effects_of(Harm):
        amount(
            use.dice(harm.damage),
            damage_words(harm.damage_type, harm.element) if harm.element else _damage_of(harm.damage_type),
        )
    for heal in skill.effects_of(Heal):
        dice = use.dice(heal.amount) if heal.amount and not is_own else heal.dice(use)
        pool = Phrase(f"field.{heal.pool}") if is_own else heal.pool.upper()
        amount(dice, phrase("palette.restores", pool=pool))
    for lessen in skill.effects_of(Lessen):
        amount(use.dice(lessen.by) if lessen.by else None, phrase("roll.guard"))
    for bonus in skill.effects_of(Modify):
        more = use.dice(bonus.by)
        if is_own and more.count > 0 and bonus.changes_the_roll(skill) and not (skill.attack or skill.check):
            amount(more, phrase("palette.adds", stat=[Phrase(f"field.{stat}") for stat in bonus.to]))
        for ability in ABILITIES if isinstance(fighter, Hero) and not is_own else ():
            if f"{ability}_check" in bonus.to:
                writer.roll(_ability_check(writer, ability, more), _of(use, _check_of(ability)))


def _declare(writer: PieceWriter, use: Use, *, is_own: bool) -> None:
    """Announce a skill. One's own has its whole row, unless reading that back would give another skill."""
    skill = use.skill
    if is_own and not skill.of_guild:
        row = as_written(columns_of(skill, writer.voice))
        if not set(row.name) & set("{}｛｝"):
            writer.quote(line_of(row))
            return
    details: list[Atom] = [Phrase(f"timing.{skill.timing}")]
    if skill.cost:
        details.append(f"MP{skill.cost}")
    details += [
        phrase("palette.uses", uses=use.number(one.times)) for one in skill.limits if one.per == "scene"
    ]
    if skill.note:
        details.append(skill.note)
    writer.declare(skill.name, details)


def _write_whole_rolls(writer: PieceWriter, use: Use) -> None:
    """Write a skill's check and its attack's damage, with all that the rules add to them."""
    content, fighter, attack = use.content, use.user, use.skill.attack
    if attack or use.skill.check:
        name = hit_check(use)
        as_a_roller = replace(use, user=replace(fighter, mob=False)) if _is_mob(fighter) else use
        if attack or name == "hit":
            dice = hit_dice(as_a_roller)
        else:
            stats = figures.check_stats(content, name)
            dice = figures.modified(figures.check(content, fighter, name), own_bonus(use, stats))
        if name == "hit":
            more = _beyond(dice, figures.hit(content, fighter))
            _check(writer, fighter, columns.ACCURACY, more, _of(use, phrase("roll.hit")))
        else:
            _other_check(writer, content, fighter, name, dice, _of(use, Phrase(f"check_value.{name}_check")))
    if not (attack and attack.hurts):
        return
    dice, kind = damage_dice(use), damage_kind(use)
    damage = str(dice)
    if attack.kind == "weapon" and dice.count and fighter.damage.sides == 6:
        more = _beyond(dice, figures.damage(content, fighter))
        count = _count(writer.reference(DICE[columns.ATTACK]), more)
        damage = f"{count}D6+{writer.reference(ATTACK_POWER)}{_added(Dice(bonus=more.bonus))}"
    words = damage_words(*kind) if kind.element else _damage_of(kind.type)
    writer.amount(_percent(damage, attack.percent), bool(dice.count), _of(use, words))


def _check(writer: PieceWriter, fighter: Fighter, column: Term, more: Dice, comment: Atom) -> None:
    figure = writer.reference(column) + _added(Dice(bonus=more.bonus))
    dice = fighter.hit if column is columns.ACCURACY else fighter.evade
    if dice.sides != 6:
        writer.amount(figure + _added(Dice(max(more.count, 0)), dice.sides), bool(dice.count), comment)
    else:
        _judged(writer, fighter, _count(writer.reference(DICE[column]), more), figure, comment)


def _other_check(
    writer: PieceWriter, content: Content, fighter: Fighter, name: str, dice: Dice, comment: Atom
) -> None:
    """Write an ability's check or a named one. A character's follows the ability on its piece."""
    figure = str(dice.bonus)
    if isinstance(fighter, Hero):
        ability = _basis(content, name)
        beyond = dice.bonus - figures.ability(content, fighter, ability)
        figure = writer.reference(columns.ABILITY[ability]) + _added(Dice(bonus=beyond))
    if dice.count and dice.sides == 6:
        _judged(writer, fighter, str(dice.count), figure, comment)
    else:
        writer.amount(str(dice), bool(dice.count), comment)


def _judged(writer: PieceWriter, fighter: Fighter, count: str, figure: str, comment: Atom) -> None:
    if _is_mob(fighter):
        writer.amount(f"{count}*{MOB_FACE}+{figure}", False, comment)
    else:
        writer.roll(f"{count}D6+{figure}{_JUDGED}", comment)


def _is_mob(fighter: Fighter) -> bool:
    return isinstance(fighter, Enemy) and fighter.mob


def _beyond(dice: Dice, usual: Dice) -> Dice:
    return Dice(dice.count - usual.count, 6, dice.bonus - usual.bonus)


def _count(reference: str, more: Dice) -> str:
    return f"({reference}{more.count:+})" if more.count else reference


def _percent(damage: str, percent: int) -> str:
    return damage if percent == 100 else f"({damage})*{percent}/100"


def _basis(content: Content, name: str) -> Ability:
    return next(one for one in ABILITIES if one == name or (name, one) in content.named_checks.items())


def _listed_check(content: Content, name: str) -> Atom:
    """Return a check's comment. A named one's has its ability too, and so is not read back as a figure."""
    ability = _basis(content, name)
    if ability == name:
        return _check_of(ability)
    check = Phrase(f"check_value.{name}_check")
    return phrase("palette.named_check", ability=Phrase(f"field.{ability}"), check=check)


def _of(use: Use, roll: Atom) -> Atom:
    return phrase("palette.of", name=use.skill.name, roll=roll)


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
