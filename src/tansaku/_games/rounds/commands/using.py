"""`use` and `cast`: a weapon, a spell or a feature, in a turn or between rounds (R20, R27)."""

import re
from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace

from tansaku._engine.moves import Move
from tansaku._engine.seats import Seat
from tansaku._engine.words import Candidate, Words
from tansaku._games.rounds import grid
from tansaku._games.rounds.abilities.powers import Heal, Power, Transform
from tansaku._games.rounds.characters.arms import OFF_HAND, OFF_HAND_NAME
from tansaku._games.rounds.commands import aiming, arguments, requirements
from tansaku._games.rounds.commands.arguments import Now
from tansaku._games.rounds.commands.requirements import TurnMove
from tansaku._games.rounds.content.srd.monsters import monster_named, monsters
from tansaku._games.rounds.content.srd.spells import spell_named, spells
from tansaku._games.rounds.content.terms import HIGHEST_SLOT, Square
from tansaku._games.rounds.rules import costs, describing, repertoire
from tansaku._games.rounds.rules.combat import attacks
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import memory, paths, space
from tansaku._games.rounds.rules.exploration.pursuit import regroup
from tansaku._games.rounds.rules.facts import Facts, tags_of
from tansaku._games.rounds.rules.lasting import statuses
from tansaku._games.rounds.rules.offers import once_key
from tansaku._games.rounds.rules.secrets import fighting_known_to
from tansaku._games.rounds.rules.state import RoundsPlay, Scene, Turn
from tansaku._games.rounds.rules.time import budget, clock
from tansaku._games.rounds.rules.using import areas, casting, changes, uses
from tansaku._wording import Atom, Phrase, Refusal, fold, phrase

_LEVEL = re.compile(r"(?:lv\.?|level|レベル)([1-9])|([1-9])(?:lv|レベル)")


def names_of(power: Power) -> list[Atom]:
    """Return all that a power may be typed as. A spell goes by its id too."""
    listed = spells().get(power.key) if power.level is not None else None
    also = listed.also if listed else [OFF_HAND_NAME] if power.id == OFF_HAND else ()
    return [power.name, *([power.id] if power.id else []), *also]


def read_level(words: Words) -> int | None:
    """Read a slot's level if one comes next: `level 3`, `Lv3` or `3レベル`."""
    if words.keyword("level"):
        return words.number(phrase("what.slot"), 1, HIGHEST_SLOT)
    if found := _LEVEL.fullmatch(fold(words.peek())):
        words.word("")
    return int(found[1] or found[2]) if found else None


def require_fit_between_rounds(scene: Scene, seat: Seat, power: Power) -> None:
    """Refuse what needs a round: anything in a fight, and what harms at once rather than lies in wait."""
    if is_in_a_fight(scene, seat):
        raise Refusal("cast.fight_is_on")
    if power.hostile and not power.narrated and (power.effects or not power.zone):
        raise Refusal("turn.between_rounds")


def options_of(user: Creature, power: Power) -> list[Candidate[str]]:
    """Return the ways in which a power can be used, or the beasts that it can make of someone."""
    shaping = next((effect for effect in power.all_effects if isinstance(effect, Transform)), None)
    if not shaping:
        return [(option.id, [option.name, option.id]) for option in power.options]
    strongest = Creature(id="", ac=0, hp=0, max_hp=0, level=30)  # whom it is used on may allow less
    shapes = changes.shapes_for(Facts(user, strongest), shaping, power.values)
    return [(key, [monsters()[key].name, key]) for key in shapes]


def is_in_a_fight(scene: Scene, seat: Seat) -> bool:
    """Return whether a fight is on, as far as the party knows."""
    return not scene.found_by_party.isdisjoint(monster.id for monster in fighting_known_to(scene, seat))


class Use(TurnMove):
    key: str  # of the power
    targets: list[str]
    advantage: int = 0
    at: Square | None = None
    level: int | None = None
    option: str | None = None
    amount: int = 0
    ritual: bool = False
    who: str | None = None  # between rounds

    @classmethod
    def choices(cls, actor: Creature) -> list[Power]:
        """Return the powers, with a spell to use again before the same one to cast anew."""
        return repertoire.powers(actor)

    @classmethod
    def read(cls, words: Words, now: Now) -> Move:
        scene = now.state
        if scene.turn:
            return super().read(words, now)
        own = [hero for hero in scene.party if requirements.is_run_by(hero, words.seat)]
        if user := words.maybe(arguments.creatures(scene, words)):
            requirements.require_playing(words.seat, user)
        else:
            able = [hero for hero in own if words.copy().maybe(cls._candidates(hero))] or own
            if len(able) != 1:
                raise Refusal("cast.whose", usage=words.usage)
            [user] = able
        move = cls.read_for(user, words, scene)
        move.who = user.id
        return move

    @classmethod
    def _candidates(cls, actor: Creature) -> list[Candidate[Power]]:
        # A status's triggered power takes its name, as Rage's does, and must not hide the one to use.
        usable_first = sorted(cls.choices(actor), key=lambda power: bool(power.triggers))
        return [(power, names_of(power)) for power in usable_first]

    @classmethod
    def read_for(cls, actor: Creature, words: Words, scene: Scene) -> Self:
        if not words and cls is Cast and actor.spells:  # so that completion offers only those
            words.pick(phrase("what.spell"), [one for one in cls._candidates(actor) if one[0].is_spell])
        if not (power := words.maybe(cls._candidates(actor))):
            listed = spell_named(words.peek()) if words else None  # which forgives its punctuation
            power = next((own for own in cls.choices(actor) if listed and own.key == listed.key), None)
            if listed and not power:
                raise Refusal("cast.unknown", name=actor.label, power=listed.name)
            power = (
                power
                if power and words.word("")
                else words.pick(phrase("what.power"), cls._candidates(actor))
            )
        move = cls(power.key, [])
        while move._read_part(actor, power, words, scene):
            pass
        if words and not move.option and (beast := monster_named(words.left())) and options_of(actor, power):
            raise Refusal("cast.no_such_shape", name=beast.name, power=power.name)
        aimless = power.area or aiming.teleport_of(power)
        if not (move.targets or move.at or (aimless and (scene.map or not power.hostile or power.zone))):
            if not power.hostile and power.aims_at != "dead" and not words:
                move.targets = [actor.id]
                if power.is_spell and only_heals(power) and actor.hp == actor.max_hp:
                    raise Refusal("cast.whom", power=power.name)
            elif not areas.surrounds_user(power) and (words or not can_wait(scene, actor, power)):
                move.targets = [arguments.creature(scene, words).id]  # it is refused, with those it could be
        return move

    def _read_part(self, actor: Creature, power: Power, words: Words, scene: Scene) -> bool:
        """Read one of the things that may follow the power's name, in any order."""
        scales = costs.takes_slot(power) and self.level is None
        if target := words.maybe(arguments.creatures(scene, words)):
            self.targets.append(target.id)
        elif not self.targets and words.keyword("all"):
            self.targets = [hero.id for hero in scene.party if not hero.dead]
        elif (
            (aiming.takes_square(power) or aiming.listed_area(power))
            and not self.at
            and (square := arguments.maybe_square(words))
        ):
            self.at = square
        elif not self.option and (option := words.maybe(options_of(actor, power))):
            self.option = option
        elif scales and (level := read_level(words)):
            self.level = level
        elif power.ritual and not self.ritual and words.keyword("ritual"):
            self.ritual = True
        elif costs.takes_amount(power) and (amount := words.maybe_number(phrase("what.amount"), 1, 9_999)):
            self.amount = amount
        elif (
            power.hostile
            and not power.area
            and not self.advantage
            and (leaning := arguments.advantage(words))
        ):
            self.advantage = leaning
        else:
            return False
        return True

    def user(self, scene: Scene) -> Creature:
        user = scene.creatures[self.who] if self.who else scene.actor
        assert user
        return user

    def power(self, user: Creature) -> Power:
        """Return the power as it would be used. Of two with one key, it is one that can be paid for."""
        namesakes = [power for power in self.choices(user) if power.key == self.key]
        if not namesakes:
            raise Refusal("cast.unknown", name=user.label, power=self.key)
        if self.at and (area := aiming.listed_area(namesakes[0])):
            namesakes = [replace(namesakes[0], area=area)]
        ready = [costs.prepared(user, power, self.level, self.amount) for power in namesakes]
        return next((power for power in ready if costs.can_pay(user, power)), ready[0])

    def arguments(self, now: Now) -> list[Atom]:
        user = self.user(now.state)
        power = self.power(user)
        words: list[Atom] = [user.handle] if self.who else []
        words += [power.name, *(arguments.handle(now, who) for who in self.targets)]
        words += [paths.written(self.at)] if self.at else []
        words += (
            [names[0] for key, names in options_of(user, power) if key == self.option] if self.option else []
        )
        words += [Phrase("keyword.level"), self.level] if self.level else []
        return [
            *words,
            *([self.amount] if self.amount else []),
            *([Phrase("keyword.ritual")] if self.ritual else []),
        ]

    def label(self, now: Now) -> Atom:
        user = self.user(now.state)
        return phrase("action.power", effects=describing.effects(self.power(user), user))

    def apply(self, play: RoundsPlay) -> None:
        if not self.who:
            super().apply(play)
            return
        scene, user = play.state, requirements.own_creature(play, self.who)
        requirements.require_between_rounds(scene)
        require_fit_between_rounds(scene, play.seat, self.power(user))
        if not user.able:
            raise Refusal("cast.unable", name=user.label)
        self.act(play, budget.new_turn(user), user)
        regroup(play)

    def act(self, play: RoundsPlay, turn: Turn, actor: Creature) -> None:
        scene, power = play.state, self.power(actor)
        named = [scene.creatures[who] for who in self.targets]
        if self.ritual:
            power = as_ritual(power)
        if costs.takes_amount(power) and not self.amount:
            power = costs.prepared(actor, power, self.level, _usual_amount(actor, power, named))
        use = uses.Use(play, actor, power, option=self.option, advantage=self.advantage)
        carry_out(use, turn, named, self.at)


class Cast(Use):
    @classmethod
    def choices(cls, actor: Creature) -> list[Power]:
        """Return the powers, with a spell to cast anew before the same one to use again."""
        return sorted(repertoire.powers(actor), key=lambda power: power.repeat)


def can_wait(scene: Scene, user: Creature, power: Power) -> bool:
    """Return whether it is a spell that strikes in later turns too, with nobody to strike in this one."""
    strikes_again = power.again is not None and power.attack is not None and not power.repeat
    return strikes_again and not attacks.targets_for(scene, user, power)


def only_heals(power: Power) -> bool:
    return bool(power.effects) and all(
        isinstance(one, Heal) and not one.temporary for one in power.all_effects
    )


def as_ritual(spell: Power) -> Power:
    """Return a spell as a ritual. R27: it takes a round of the clock, and no slot."""
    values = replace(spell.values, slot=spell.level or 0, up=0)
    minutes = clock.ROUND_MINUTES + (spell.minutes if spell.minutes >= clock.ROUND_MINUTES else 0)
    return replace(spell, slotless=True, resource=None, values=values, minutes=minutes)


def _usual_amount(user: Creature, power: Power, named: Sequence[Creature]) -> int:
    """Return how much of a pool to spend where none is given: for healing, what the target lacks."""
    heals = any(isinstance(effect, Heal) for effect in power.all_effects)
    lacking = sum(one.max_hp - one.hp for one in named) if heals else 1
    return max(min(lacking, costs.uses_left(user, power)), 1)


def require_usable(scene: Scene, user: Creature, power: Power) -> None:
    """Refuse a power that its user cannot use now, whatever it is aimed at."""
    if power.is_spell and not attacks.can_cast(user, power):
        raise Refusal("cast.cannot", name=user.label)
    if power.once_a_turn and scene.turn and once_key(user, power) in scene.turn.used:
        raise Refusal("cast.once_a_turn", power=power.name)
    if power.area or power.self_only:
        facts = Facts(user, user, tags_of(user, power), scene)
        if not facts.meet(power.when, power.values, repertoire.status_giving(user, power)):
            raise Refusal("hindrance.unfit", name=user.label, target=user.label, power=power.name)
    costs.require_means(user, power)


def carry_out(use: uses.Use, turn: Turn, named: Sequence[Creature], square: Square | None = None) -> None:
    """Check a power's aim and cost, spend what it takes of a turn, and use it."""
    play, user, power, scene = use.play, use.user, use.power, use.play.state
    if aiming.teleport_of(power):
        expected = memory.as_expected(scene, play.seat)
        use.aim, use.centre = aiming.checked_landing(expected, user, power, square), next(iter(named), None)
        use.centre, named = None if use.centre is user else use.centre, [user]
    elif power.area:
        use.aim = aiming.checked_aim(memory.as_expected(scene, play.seat), user, power, square, named)
        if scene.map and use.aim and power.range:  # aimed into the dark, it stops at what is in the way
            use.aim = grid.last_open(scene.map, space.body(user), use.aim)
        use.centre = areas.at_the_centre(scene, use.aim) if scene.map else next(iter(named), None)
    else:
        named = aiming.checked_targets(scene, user, power, named)
    require_usable(scene, user, power)
    use.status = repertoire.status_giving(user, power)
    _spend_time(play, turn, user, power)
    casting.use_power(use, named)


def _spend_time(play: RoundsPlay, turn: Turn, user: Creature, power: Power) -> None:
    """Spend the part of a turn that a power takes, or the minutes (R27)."""
    scene = play.state
    if power.triggers and power.action != "legendary":
        raise Refusal("cast.wait_for_trigger", power=power.name)
    if power.action == "legendary":
        if scene.actor is user or not scene.turn:
            raise Refusal("cast.legendary_out_of_turn", power=power.name)
    elif power.action == "reaction":
        requirements.spend_reaction(user)
    elif not power.minutes:
        budget.spend_on(turn, user, power)
    elif not scene.turn:
        if dying := [hero.id for hero in scene.party if hero.dying and hero.here]:
            raise Refusal("cast.someone_dying", names=dying, minutes=power.minutes)
        statuses.stop_concentrating(play, user)  # R28: a long casting takes all of it
        clock.pass_minutes(play, power.minutes)
    elif is_in_a_fight(scene, play.seat) or power.minutes > clock.ROUND_MINUTES or turn is not scene.turn:
        raise Refusal("cast.takes_long", power=power.name, minutes=power.minutes)
    else:
        budget.spend_action(turn)
        statuses.stop_concentrating(play, user)
        if power.minutes == clock.ROUND_MINUTES:
            turn.feet, turn.bonus = 0, False


MOVES = (Use, Cast)
