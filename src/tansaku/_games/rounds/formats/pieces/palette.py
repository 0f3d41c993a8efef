"""Writes a D&D 5e piece's chat palette.

Its rolls name the piece's own figures, and so follow any edit. They are plain d20 rolls: BCDice's AT and AR
drop a modifier that is written `+-1`.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._formats.pieces.piece_writer import PieceWriter
from tansaku._formats.terms import Term
from tansaku._games.rounds.abilities.formulas import FIXED_NAMES, OWNER_NAMES
from tansaku._games.rounds.abilities.modifiers import Subject
from tansaku._games.rounds.abilities.powers import Damage, Heal, Pool, Power
from tansaku._games.rounds.abilities.written import written_of
from tansaku._games.rounds.content.terms import SKILLS
from tansaku._games.rounds.formats.characters import columns
from tansaku._games.rounds.formats.characters.columns import POWER
from tansaku._games.rounds.formats.characters.sheet_writing import sneak_attack_of
from tansaku._games.rounds.formats.pieces.labels import MODIFIERS, hit_dice_bar, left_of, numbered, slots_bar
from tansaku._games.rounds.rules import costs, describing, repertoire
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.facts import Facts, tags_of
from tansaku._games.rounds.rules.possessions import SNEAK_ATTACK
from tansaku._wording import Atom, Phrase, phrase

_PLAIN, _ADVANTAGE, _DISADVANTAGE = "1D20", "2D20KH1", "2D20KL1"
_KNOWN_BEFOREHAND = frozenset((*FIXED_NAMES, *OWNER_NAMES))


def write_palette(writer: PieceWriter, creature: Creature, in_fields: Sequence[Power]) -> None:
    """Write the palette. `in_fields` are the powers whose figures the piece has as numbered fields."""

    def d20(label: Term, comment: Atom, dice: str = _PLAIN) -> None:
        writer.roll(f"{dice}+{writer.reference(label)}", comment)

    writer.section(phrase("piece_group.combat"))
    d20(columns.INITIATIVE, columns.INITIATIVE.label)
    for routine in creature.multiattack:
        names = {power.key: power.name for power in repertoire.powers(creature)}
        writer.declare(phrase("palette.multiattack"), [names.get(key, key) for key in routine])
    for number, power in enumerate(in_fields, 1):
        _write_power(writer, creature, power, number)
    for power in (one for one in creature.powers if one not in in_fields):
        _write_listed(writer, creature, power)
    if dice := sneak_attack_of(creature):
        writer.amount(writer.reference(columns.SNEAK_ATTACK), bool(dice.count), columns.SNEAK_ATTACK.label)
    _write_features_and_spells(writer, creature)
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
        for pool in creature.hit_dice:
            d20(MODIFIERS["con"], phrase("palette.spend_hit_die"), f"1D{pool.sides}")
            writer.spend(hit_dice_bar(creature, pool.sides), 1)


def _write_features_and_spells(writer: PieceWriter, creature: Creature) -> None:
    learnt = repertoire.powers(replace(creature, powers=[], statuses=[], ongoing=[]))
    writer.section(phrase("palette.features"))
    for power in learnt:
        if not (power.is_spell or power.automatic or power.key == SNEAK_ATTACK):
            _write_listed(writer, creature, power)
    writer.section(phrase("palette.slots"))
    for slots in creature.slots:
        writer.spend(slots_bar(slots), 1)
    spells = sorted((one for one in learnt if one.is_spell), key=lambda one: (one.level is None, one.level))
    for level, group in groupby(spells, key=lambda one: one.level):
        named = phrase("rounds_notation.level", level=level) if level else phrase("rounds_notation.cantrips")
        writer.section(
            phrase("palette.other_spells") if level is None else phrase("palette.spells_of", level=named)
        )
        for spell in group:
            _write_listed(writer, creature, spell)


def _write_power(writer: PieceWriter, owner: Creature, whole: Power, number: int) -> None:
    """Write a power whose rolls name its fields."""

    def figure(word: Term) -> str:
        return writer.reference(numbered(word, number))

    def amount(dice: Dice | None, what: Atom, formula: str | None = None) -> None:
        if dice:
            comment = phrase("palette.of", name=power.name, roll=what)
            writer.amount(formula or str(dice), bool(dice.count), comment)

    power = written_of(whole)
    if power.save or power.attack is None:
        writer.declare(power.name, [describing.reach(whole), *describing.effects(whole, owner)])
    _write_cost(writer, owner, whole)
    if power.attack is not None:
        _write_attack(writer, whole, f"+{figure(POWER.attack)}")
    amount(power.damage, _damage_of(power.damage_type), figure(POWER.damage))
    if power.attack is not None and power.damage and power.damage.count:
        again = Dice(power.damage.count, power.damage.sides)
        amount(again, phrase("palette.critical"), f"{again}+{figure(POWER.damage)}")
    for kind, dice in power.extra.items():
        amount(dice, _damage_of(kind))
    amount(power.poison, _damage_of("poison"))
    amount(power.heal, POWER.heal.label, figure(POWER.heal))
    amount(power.temp_hp, POWER.temp_hp.label, figure(POWER.temp_hp))
    for dice, what in _amounts(owner, replace(whole, effects=(*power.effects, *power.failed))):
        amount(dice, what)


def _write_listed(writer: PieceWriter, owner: Creature, power: Power) -> None:
    """Write a spell or a feature with its numbers, and again for each higher slot that rolls more."""
    power = costs.prepared(owner, power, power.level) if power.level else costs.prepared(owner, power)
    details = [describing.reach(power), *describing.effects(power, owner)]
    writer.declare(
        power.name, [*details, phrase("palette.concentration")] if power.concentration else details
    )
    _write_cost(writer, owner, power)
    if power.attack is not None:
        _write_attack(writer, power, f"{power.attack:+}")
    written: list[tuple[Dice, Atom]] = []
    higher = (
        [one for one in costs.slots_left(owner) if one > (power.level or 0)]
        if costs.takes_slot(power)
        else []
    )
    for level in (None, *higher):
        for dice, what in _amounts(owner, costs.prepared(owner, power, level) if level else power):
            if (dice, what) not in written:
                written.append((dice, what))
                comment = phrase("palette.of", name=power.name, roll=what)
                comment = phrase("palette.at_level", roll=comment, level=level) if level else comment
                writer.amount(str(dice), bool(dice.count), comment)


def _write_cost(writer: PieceWriter, owner: Creature, power: Power) -> None:
    if resource := owner.resources.get(power.resource or ""):
        writer.spend(left_of(resource.name or power.resource or ""), costs.price(owner, power))
        if least := resource.recharge:
            recharge = phrase("palette.recharge", least=least)
            writer.roll(f"1D6>={least}", phrase("palette.of", name=power.name, roll=recharge))


def _write_attack(writer: PieceWriter, power: Power, bonus: str) -> None:
    attack = phrase("palette.of", name=power.name, roll=POWER.attack.label)
    writer.roll(f"{_PLAIN}{bonus}", attack)
    writer.roll(f"{_ADVANTAGE}{bonus}", phrase("palette.advantage", roll=attack))
    writer.roll(f"{_DISADVANTAGE}{bonus}", phrase("palette.disadvantage", roll=attack))


def _amounts(owner: Creature, power: Power) -> Iterator[tuple[Dice, Atom]]:
    """Yield what a power rolls, where that is known before it is aimed."""
    facts = Facts(owner, None, tags_of(owner, power), None, {"slot": power.values.slot})
    lookup = facts.lookup(power.values)

    def added(on: Subject) -> int:
        """Return what its caster's features add to a spell."""
        found = [one for one in facts.active(on, "add") if power.is_spell and not one.status]
        return sum(facts.amount(one) for one in found if one.modifier.by and not one.modifier.by.has_dice)

    for effect in power.all_effects:
        if isinstance(effect, Damage | Heal | Pool) and effect.amount.names <= _KNOWN_BEFOREHAND:
            if isinstance(effect, Damage):
                what = _damage_of(effect.type) if effect.type else phrase("palette.more_damage")
            elif isinstance(effect, Heal):
                what = POWER.temp_hp.label if effect.temporary else POWER.heal.label
            else:
                what = phrase("palette.pool")
            if (dice := effect.amount.dice(lookup)).count or dice.bonus:
                is_healing = isinstance(effect, Heal) and not effect.temporary
                bonus = added("damage") if isinstance(effect, Damage) else added("healing") * is_healing
                yield dice.plus(bonus=bonus), what


def _damage_of(kind: str) -> Phrase:
    return phrase("palette.damage", type=Phrase(f"damage_type.{kind}"))
