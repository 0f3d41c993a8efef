"""The GM's hand on the figures: `set`, and damage, healing and statuses that no data covers (T19)."""

from typing import Self

from tansaku._dice import Dice
from tansaku._engine.events import Mark
from tansaku._engine.moves import Override
from tansaku._engine.overrides import Reader, Setting, a_number, a_term, on_or_off, read_setting, shown
from tansaku._engine.seats import EVERYONE, GM, GM_ONLY
from tansaku._engine.words import Words, number_in
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.statuses import Status
from tansaku._games.tower.abilities.terms import ABILITIES, NAMED_CHECKS, STATS, DamageType, Pool, Stat
from tansaku._games.tower.commands import arguments, requirements
from tansaku._games.tower.commands.arguments import Now
from tansaku._games.tower.rules.combat.bestiary import HIGHEST_LEVEL
from tansaku._games.tower.rules.fighters import Fighter
from tansaku._games.tower.rules.procedure import carry_on
from tansaku._games.tower.rules.state import HIGHEST_FLOOR, Tower, TowerPlay
from tansaku._games.tower.rules.town.guilds import boss_is_away
from tansaku._games.tower.rules.wounds import lose, put_status, regain
from tansaku._wording import Atom, Phrase, Refusal, phrase

_BY_HAND = Mark("T19", "gm")
_MOST_AREAS = 99


def _check_dice(words: Words, what: Atom) -> Dice:
    """Read a check's dice. As on a sheet, 5 means 2D+5."""
    word = words.dice_text(what)
    dice = Dice.parse(word)
    if dice.sides != 6 or dice.count > 30:
        raise Refusal("gm.check_dice", text=word)
    return dice if dice.count else dice.plus(2)


def _element(words: Words, what: Atom) -> str | None:
    return None if words.keyword("off") else words.pick(what, words.terms("element"))


def _own_check(words: Words, what: Atom) -> Dice | None:
    """Read a named check's dice, or `clear` for 2D and its ability (T37)."""
    return None if words.keyword("clear") else _check_dice(words, what)


_FIGURE = a_number(0, 99_999)
_FIGHTER_FIELDS: dict[str, Reader] = {
    **dict.fromkeys(("hp", "mp", "max_mp", "pdef", "mdef", "move"), _FIGURE),
    "max_hp": a_number(1, 99_999),
    "level": a_number(1, HIGHEST_LEVEL),
    "initiative": a_number(-999, 9_999),
    **dict.fromkeys(("hit", "damage", "evade"), _check_dice),
    "damage_type": a_term("damage_type"),
    "ranged": on_or_off,
    "element": _element,
    **dict.fromkeys(ABILITIES, a_number(0, 999)),
    **dict.fromkeys(NAMED_CHECKS, _own_check),
}
_HERO_FIELDS: dict[str, Reader] = {
    **_FIGHTER_FIELDS,
    **dict.fromkeys(("fate", "max_fate", "fate_limit", "capacity"), a_number(0, 999)),
    "acted": on_or_off,
    "xp": a_number(),
    "gold": a_number(),
}
_ENEMY_FIELDS: dict[str, Reader] = {**_FIGHTER_FIELDS, "mob": on_or_off, "identify_target": a_number(0, 999)}
_TOWER_FIELDS: dict[str, Reader] = {
    "intrusion": a_number(0, 9_999),
    "gold": a_number(),
    "floor": a_number(1, HIGHEST_FLOOR),
    "area": a_number(1, _MOST_AREAS),
    "areas": a_number(1, _MOST_AREAS),
    "scene": a_number(),
}


def read_field(words: Words, fighter: Fighter) -> Setting:
    return read_setting(words, _HERO_FIELDS if fighter.is_player else _ENEMY_FIELDS)


def write_field(fighter: Fighter, setting: Setting) -> object:
    """Write one of a fighter's figures, and return what it was."""
    field, value = setting.field, setting.value
    if field not in (*ABILITIES, *NAMED_CHECKS):
        before = getattr(fighter, field)
        setattr(fighter, field, value)
        return before
    part = "abilities" if field in ABILITIES else "checks"
    held = dict(getattr(fighter, part))
    before = held.get(field)
    if value is None:
        held.pop(field, None)
    else:
        held[field] = value
    setattr(fighter, part, held)
    return before


def _shown(field: str, value: object) -> Atom:
    return Phrase(f"element.{value}") if field == "element" and value else shown(value)


class SetField(Override, tag="set"):
    """Writes one field of a fighter, or with no `who` of the tower."""

    access = "gm"
    who: str | None
    setting: Setting

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        if fighter := words.maybe(arguments.known_fighters(now.state, GM)):
            return cls(fighter.id, read_field(words, fighter))
        return cls(None, read_setting(words, _TOWER_FIELDS))

    def apply(self, play: TowerPlay) -> None:
        tower, field, value = play.state, self.setting.field, self.setting.value
        if self.who is None:
            _set_on_tower(play, field, value)
            return
        fighter = requirements.fighter(tower, self.who)
        before = write_field(fighter, self.setting)
        if not fighter.is_player:  # an enemy has no sheet to say what its maximum should be
            fighter.max_hp, fighter.max_mp = max(fighter.max_hp, fighter.hp), max(fighter.max_mp, fighter.mp)
        audience = EVERYONE if fighter.is_player or (tower.combat and not tower.hides(fighter)) else GM_ONLY
        play.tell(
            "override.of",
            to=audience,
            name=fighter.label,
            field=Phrase(f"field.{field}"),
            before=_shown(field, before),
            after=_shown(field, value),
        )


def _set_on_tower(play: TowerPlay, field: str, value: int) -> None:
    tower = play.state
    if field in ("area", "areas") and tower.in_town:
        raise Refusal("climb.in_town")
    before = getattr(tower, field)
    setattr(tower, field, value)
    if field == "area":
        tower.areas = max(tower.areas, value)
    elif field == "floor" and tower.in_town:
        tower.start_floor = value
    elif field == "floor" and value != before:
        earned = tower.expedition.earned
        earned.highest_floor = max(earned.highest_floor, value)
        tower.areas = 1 if tower.on_boss_floor else tower.areas
        tower.stairs_open = not tower.on_boss_floor or boss_is_away(play)
    tower.area = min(tower.area, tower.areas)
    play.tell("override.field", field=Phrase(f"field.{field}"), before=before, after=value)


class Damage(Override):
    """Deals damage: `WHO... AMOUNT [physical|magic|mp|fate]`. Defence counts only if a type is named."""

    access = "gm"
    targets: list[str]
    amount: Dice
    damage_type: DamageType
    pool: Pool

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        targets, amount = read_targets(words, now.state), _read_amount(words)
        damage_type: DamageType = words.maybe(words.terms("damage_type")) or "piercing"
        return cls(targets, amount, damage_type, _read_pool(words, now.state, targets))

    def apply(self, play: TowerPlay) -> None:
        amount = _rolled(play, "damage", self.amount)
        for target in _fighters(play, self.targets):
            defence = figures.defence(play.content, target, self.damage_type)
            lose(play, target, self.pool, max(amount - defence, 0), _BY_HAND)
        if not play.interrupting:
            carry_on(play)


class Heal(Override):
    access = "gm"
    targets: list[str]
    amount: Dice
    pool: Pool

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        targets = read_targets(words, now.state)
        return cls(targets, _read_amount(words), _read_pool(words, now.state, targets))

    def apply(self, play: TowerPlay) -> None:
        amount, pool = _rolled(play, "heal", self.amount), self.pool
        targets = _fighters(play, self.targets)
        if all(getattr(target, pool) >= getattr(target, f"max_{pool}") for target in targets):
            play.tell("pool.full", mark=_BY_HAND)
        for target in targets:
            regain(play, target, pool, amount, _BY_HAND)


class PutEffect(Override, tag="effect"):
    """Puts on a status: `WHO... NAME [STAT N]... [hp N] [rounds N] [stunned]`. With `clear`, it ends all."""

    access = "gm"
    targets: list[str]
    status: Status | None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        targets = read_targets(words, now.state)
        return cls(targets, None if words.keyword("clear") else _read_status(words))

    def apply(self, play: TowerPlay) -> None:
        for target in _fighters(play, self.targets):
            if self.status:
                put_status(play, target, self.status, _BY_HAND)
            else:
                target.statuses = []
                play.tell("status.cleared", name=target.label)


def read_targets(words: Words, tower: Tower) -> list[str]:
    if words.copy().maybe(arguments.heroes(tower)) is None and words.keyword("all"):
        return list(tower.party)
    return [fighter.id for fighter in words.several(phrase("what.target"), arguments.fighters(tower))]


def _read_amount(words: Words) -> Dice:
    what = phrase("what.amount")
    if number_in(words.copy().dice_text(what) if words else "") is not None:
        return Dice(0, 6, words.number(what))
    return words.dice(what)


def _read_pool(words: Words, tower: Tower, targets: list[str]) -> Pool:
    pools: list[Pool] = ["hp", "mp", "fate"] if tower.party.keys() >= set(targets) else ["hp", "mp"]
    return words.maybe(words.terms("field", pools)) or "hp"


def _read_status(words: Words) -> Status:
    name = words.name(phrase("what.name"))
    bonus: dict[Stat, int] = {}
    rounds, hp_a_round, stunned = None, 0, False
    while words:
        if stat := words.maybe(words.terms("field", STATS)):
            bonus[stat] = words.number(phrase("what.amount"), -999, 999)
        elif (word := words.one_of("rounds", "hp", "stunned")) == "rounds":
            rounds = words.number(phrase("what.amount"), 1, 99)
        elif word == "hp":
            hp_a_round = words.number(phrase("what.amount"), -999, 999)
        else:
            stunned = True
    if stunned and not rounds:  # a stun with no end could stop both sides for ever
        rounds = 1
    return Status(name=name, rounds=rounds, bonus=bonus, hp_a_round=hp_a_round, stunned=stunned)


def _rolled(play: TowerPlay, roll_id: str, amount: Dice) -> int:
    if amount.count and play.interrupting:
        raise Refusal("gm.no_dice_now")
    return max(play.roll(roll_id, amount, mark=_BY_HAND), 0)


def _fighters(play: TowerPlay, ids: list[str]) -> list[Fighter]:
    """Return those who are still there: the GM may have removed one while real dice were awaited."""
    return [fighter for who in ids if (fighter := play.state.fighter(who))]


MOVES = (SetField, Damage, Heal, PutEffect)
