"""The intrusion value and the F.O.E. (T9 to T13)."""

from collections.abc import Mapping, Sequence
from functools import partial

from tansaku._dice import Dice
from tansaku._engine.codec import clone
from tansaku._engine.events import Mark
from tansaku._engine.prompts import Option, Prompt, options
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.profiles import by_profile
from tansaku._games.tower.abilities.terms import Ability
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.campaign import hunting, talk
from tansaku._games.tower.rules.chances import chance_of
from tansaku._games.tower.rules.checks import Attempt, Check, by_ability, roll_check
from tansaku._games.tower.rules.combat.fights import begin_fight, end_fight
from tansaku._games.tower.rules.fate import make_check, spendable_fate
from tansaku._games.tower.rules.fighters import Enemy, Fighter, Hero
from tansaku._games.tower.rules.happenings import Happening
from tansaku._games.tower.rules.state import Combat, Tower, TowerPlay, TowerSwitches
from tansaku._games.tower.rules.town.guilds import foe_is_beaten
from tansaku._wording import phrase

THRESHOLD = 5
_TWO_DICE = Dice(2)
_HIDING: tuple[Ability, ...] = ("sen", "luk")


def next_threshold(tower: Tower) -> int:
    return (tower.intrusion // THRESHOLD + 1) * THRESHOLD


def brings_check(rules: TowerSwitches, before: int, after: int) -> bool:
    """Return whether a change brings a check: a rise to a multiple of 5 or, unless `threshold=exact`, past
    one (T9).
    """
    return after // THRESHOLD > before // THRESHOLD and not (rules.threshold == "exact" and after % THRESHOLD)


def hiding_target(tower: Tower) -> int:
    """Return the difficulty of hiding: 10 + twice the stratum (T11), and the F.O.E.'s wariness (T41)."""
    return 10 + 2 * tower.stratum + (tower.expedition.wariness if tower.rules.foe_hunt == "on" else 0)


def foe_can_come(play: TowerPlay) -> bool:
    """Return whether the F.O.E. can come: not once the stratum's F.O.E. is beaten, nor while it is already
    here (T13).
    """
    combat = play.state.combat
    return not (foe_is_beaten(play) or (combat and combat.kind == "foe"))


def shift_intrusion(
    play: TowerPlay,
    by: int,
    *,
    mark: Mark | None = None,
    check: bool = False,
    can_hide: bool = True,
    surprise: bool = False,
) -> None:
    """Change the intrusion value. T9: the value never goes below 0, and one rise gives at most one check."""
    tower = play.state
    before = tower.intrusion
    tower.intrusion = max(before + by, 0)
    if by and play.is_watched:
        play.tell("intrusion.shifted", mark=mark, before=before, after=tower.intrusion)
        talk.teach(play, "intrusion")
    if check or brings_check(tower.rules, before, tower.intrusion):
        check_intrusion(play, can_hide=can_hide, surprise=surprise)


@by_profile
def intrusion_dice(content: Content, roller: Fighter) -> Dice:
    """Return the intrusion check's dice: 2D6 + 0, and only what names this very check (T10)."""
    return figures.modified(_TWO_DICE, figures.added(content, roller, ("intrusion_check",), totalled=False))


@by_profile
def _intrusion_ways(content: Content, roller: Fighter) -> Mapping[str, Dice]:
    return {"": intrusion_dice(content, roller)}


def check_intrusion(play: TowerPlay, *, can_hide: bool = True, surprise: bool = False) -> None:
    """Roll 2D6 against the intrusion value; a failure brings the F.O.E. (T10)."""
    tower = play.state
    if not foe_can_come(play):
        return
    stakes = "intrusion" if can_hide and not (surprise or tower.combat) else "cornered"
    check = Check(
        "intrusion",
        partial(_intrusion_ways, play.content),
        lambda: tower.intrusion,
        stakes=stakes,
        stats=("intrusion_check",),
    )
    if tower.lookout is None:
        passed = bool(roll_check(play, check, _TWO_DICE, None).success)
    else:
        lookout, *others = _lookout_first(tower)
        passed = make_check(play, check, [lookout], stand_ins=others)[0].success
    if not passed:
        meet_foe(play, can_hide=can_hide, surprise=surprise)


def _lookout_first(tower: Tower) -> list[Hero]:
    standing = tower.standing
    if standing[0].id == tower.lookout:
        return standing
    return sorted(standing, key=lambda hero: hero.id != tower.lookout)


def meet_foe(play: TowerPlay, *, can_hide: bool = True, surprise: bool = False) -> None:
    """Bring on the F.O.E.

    T10: the value becomes 0 however one appears. T12: no hiding in a fight, or from a surprise.
    """
    tower = play.state
    guards_chest, tower.chest_at_stake = tower.chest_at_stake, False
    tower.intrusion = 0
    if not foe_can_come(play):
        tower.chest_at_stake = guards_chest
        play.tell("foe.absent")
        return
    foe = _appear(play)
    if not surprise and _avoids(play, can_hide=can_hide and not tower.combat):
        talk.speak(play, "escaped")
        return
    if tower.combat:
        _break_off(play, tower.combat)
    elif not can_hide or surprise:
        play.tell("foe.no_hiding")
    combat = Combat(kind="foe", surprised="party" if surprise else None, guards_chest=guards_chest)
    combat.add(foe)
    begin_fight(play, combat)


def hunt_foe(play: TowerPlay) -> None:
    """Lure the F.O.E. out with drugged bait, and fall on it by surprise (T41)."""
    play.tell("hunt.lured", item=hunting.spend_bait(play).name)
    play.state.intrusion = 0
    combat = Combat(kind="foe", surprised="enemies")
    combat.add(_appear(play, lured=True))
    begin_fight(play, combat)


def _appear(play: TowerPlay, *, lured: bool = False) -> Enemy:
    tower = play.state
    kind = play.content.enemies[play.content.stratum(tower.stratum).foe]
    foe = hunting.make_foe(tower, play.content, lured=lured)
    play.tell("foe.appears", name=foe.name, level=tower.veiled(foe, foe.level))
    play.notify(Happening.FOE_APPEARED)
    play.tell("story.line", mark=Mark(kind.rule, "supplement"), text=kind.note)
    if not lured:
        talk.speak(play, "foe")
    return foe


def _avoids(play: TowerPlay, *, can_hide: bool) -> bool:
    """Ask what the party does, where it has a choice, and return whether it gets out of the fight.

    T41: bait always works, and makes the F.O.E. forget. Watching it is hiding, but harder.
    """
    tower = play.state
    if not (can_hide or hunting.baits(tower, play.content)):
        return False
    course = play.choose(lambda: _foe_prompt(play, can_hide=can_hide))
    if course == "bait":
        tower.expedition.wariness = 0
        play.tell("hunt.baited", item=hunting.spend_bait(play).name)
        return True
    if course == "watch":
        tower.expedition.wariness += hunting.WARIER
    if course not in ("hide", "watch") or not _stays_hidden(play):
        return False
    if course == "watch":
        hunting.learn_habit(play)
    elif tower.rules.foe_hunt == "on":
        tower.expedition.wariness += hunting.WARIER
    if tower.rules.foe_hunt == "on":
        play.tell("hunt.warier", target=hiding_target(tower))
    return True


def _foe_prompt(play: TowerPlay, *, can_hide: bool) -> Prompt:
    tower, offered = play.state, []
    if can_hide:
        offered.append(Option("hide", phrase("foe_option.hide"), None, chance_of_hiding(play)))
    if can_hide and hunting.can_learn(play):
        detail = phrase("hunt.watch_how", target=hiding_target(tower) + hunting.WARIER)
        offered.append(
            Option("watch", phrase("foe_option.watch"), detail, chance_of_hiding(play, 0, hunting.WARIER))
        )
    if held := len(hunting.baits(tower, play.content)):
        offered.append(Option("bait", phrase("foe_option.bait"), phrase("hunt.bait_how", held=held)))
    text = phrase("foe.ask", target=hiding_target(tower)) if can_hide else phrase("hunt.cornered")
    return Prompt(id="foe", text=text, who=list(tower.party), options=[*offered, *options("foe", "fight")])


def _stays_hidden(play: TowerPlay) -> bool:
    """Hide, and return whether the party stays unseen.

    T11: everyone rolls 感知 or 幸運; at least half must succeed, and nobody may fumble.
    """
    tower = play.state
    check = Check(
        "hide", by_ability(play.content, _HIDING, "hide"), lambda: hiding_target(tower), is_won=_unseen
    )
    attempts = make_check(play, check, tower.standing)
    successes = sum(attempt.success for attempt in attempts)
    if fumblers := [attempt.hero.id for attempt in attempts if attempt.roll.fumble]:
        play.tell("foe.given_away", names=fumblers)
    elif not _unseen(attempts):
        play.tell("foe.found", successes=successes, rollers=len(attempts))
    else:
        play.tell("foe.passed", successes=successes, rollers=len(attempts))
        return True
    return False


@by_profile
def hiding_dice(content: Content, hero: Fighter) -> Dice:
    return figures.best(by_ability(content, _HIDING, "hide")(hero).values())


def lookout_dice(tower: Tower, content: Content) -> Dice:
    """Return the dice of the next intrusion check, if nobody stands in for whoever has it."""
    if tower.lookout is None:
        return _TWO_DICE
    return intrusion_dice(content, _lookout_first(tower)[0])


def chance_of_hiding(play: TowerPlay, fate: int = 0, harder: int = 0) -> float:
    """Return the chance of hiding with no reroll, if each spends up to `fate` points (T11)."""
    tower = play.state
    by_successes = [1.0]  # with no fumble
    for hero in tower.standing:
        dice = hiding_dice(play.content, hero).plus(min(fate, spendable_fate(play, hero)))
        success = chance_of(dice, hiding_target(tower) + harder)
        failure = max(1 - success - 6.0**-dice.count, 0)
        by_successes = [
            same * failure + fewer * success
            for same, fewer in zip([*by_successes, 0], [0, *by_successes], strict=True)
        ]
    return sum(by_successes[(len(tower.standing) + 1) // 2 :])


def _unseen(attempts: Sequence[Attempt]) -> bool:
    enough = sum(attempt.success for attempt in attempts) * 2 >= len(attempts)
    return enough and not any(attempt.roll.fumble for attempt in attempts)


def _break_off(play: TowerPlay, combat: Combat) -> None:
    """Break off a fight for the F.O.E.

    T12: the running fight ends. Ordinary enemies leave, and a boss keeps its wounds.
    """
    tower = play.state
    waiting = [master for master in combat.masters if master.hp]
    if waiting:
        wounded = tower.expedition.wounded_bosses[tower.stratum] = Combat(kind=combat.kind)
        for master in waiting:
            wounded.add(clone(master))
        play.tell("foe.boss_waits")
    if len(tower.present("enemies")) > len(waiting):
        play.tell("foe.enemies_scatter")
    end_fight(play, combat)
