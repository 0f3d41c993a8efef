"""Carrying out what a chart's row says (T20 to T24)."""

from collections.abc import Sequence
from functools import lru_cache
from typing import assert_never

from tansaku._dice import Dice
from tansaku._engine.events import Mark
from tansaku._engine.seats import GM_ONLY
from tansaku._games.tower.abilities.effects.heal import Heal
from tansaku._games.tower.abilities.formulas import Formula
from tansaku._games.tower.abilities.skills import Item, Skill
from tansaku._games.tower.abilities.terms import Pool
from tansaku._games.tower.content import effects as fx
from tansaku._games.tower.content.built_in import built_in_content
from tansaku._games.tower.content.memory import by_content
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.campaign import hunting, story
from tansaku._games.tower.rules.combat.fights import end_fight
from tansaku._games.tower.rules.exploration import trials
from tansaku._games.tower.rules.exploration.chests import find_chest
from tansaku._games.tower.rules.exploration.climbing import arrive, face_boss, roll_on
from tansaku._games.tower.rules.exploration.encounters import meet_guards, roll_encounter, win_chest
from tansaku._games.tower.rules.exploration.intrusion import meet_foe, shift_intrusion
from tansaku._games.tower.rules.exploration.trials import heroes_meant
from tansaku._games.tower.rules.loot import gain_gold, gain_items, lose_item
from tansaku._games.tower.rules.state import Due, GuardFight, StoryScene, TowerPlay, Tracks
from tansaku._games.tower.rules.wounds import lose, put_status, regain
from tansaku._wording import Name

_MOST_REROLLS = 3


def carry_out(play: TowerPlay, due: Due) -> None:
    """Do one effect. What it leads to goes to the front of the agenda."""
    tower, effect, mark = play.state, due.effect, due.mark
    match effect:  # the commonest first
        case fx.RollChart():
            _read_chart(play, effect, due.actor)
        case fx.Encounter():
            roll_encounter(play, effect, mark)
        case fx.Intrusion():
            shift_intrusion(
                play,
                effect.by,
                mark=mark,
                check=effect.check,
                can_hide=effect.can_hide,
                surprise=effect.surprise,
            )
        case fx.Say():
            play.tell("story.event", mark=mark, text=effect.text)
        case fx.Areas():
            if not (tower.in_town or tower.on_boss_floor):
                tower.areas = max(effect.count, tower.area)
            play.tell("climb.areas", mark=mark, areas=effect.count)
        case fx.Foe():
            meet_foe(play, surprise=effect.surprise)
            unguarded, tower.chest_at_stake = tower.chest_at_stake, False
            win_chest(play, unguarded)
        case fx.Boss():
            face_boss(play)
        case fx.Gold():
            _find_gold(play, effect, mark)
        case fx.Treasure():
            _find_treasure(play, effect, mark)
        case fx.Herbs():
            _find_herbs(play, effect, mark)
        case fx.GiveItem():
            gain_items(play, [play.content.items[effect.item]], mark)
        case fx.LoseItem():
            lose_item(play, mark)
        case fx.Restore():
            _restore(play, effect, due)
        case fx.Hurt():
            amount = play.roll("harm", _by_stratum(play, effect.dice, effect.a_stratum), mark=mark)
            for hero in heroes_meant(play, effect.whom, due):
                lose(play, hero, effect.pool, amount, mark, least=int(effect.pool == "hp"))
        case fx.PutStatus():
            for hero in heroes_meant(play, effect.whom, due):
                put_status(play, hero, effect.status, mark)
        case fx.Pit():
            _fall(play)
        case fx.Guardian():
            tower.chest_at_stake = not tower.fight
            tower.schedule([fx.RollChart(chart=effect.chart)], mark)
        case fx.Chest():
            find_chest(play)
        case fx.Test():
            trials.test(play, effect, due)
        case fx.Choice():
            trials.offer(play, effect, due)
        case GuardFight():
            meet_guards(play, effect)
        case Tracks():
            hunting.learn_habit(play)
        case StoryScene():
            story.play_scene(play, effect)
        case _:
            assert_never(effect)


def _read_chart(play: TowerPlay, effect: fx.RollChart, actor: str | None) -> None:
    """Roll on a chart and do what the row says (T20)."""
    chart = play.content.charts[effect.chart]
    mark = chart.mark
    if chart.each_die_on:
        faces = _faces_on(play, effect.chart, chart) if effect.row is None else [effect.row]
        _read_each_die(play, effect.chart, chart.each_die_on, faces, mark)
        return
    row = _rolled_row(play, effect.chart, chart) if effect.row is None else chart.row_for(effect.row)
    if row.text and play.is_watched:
        play.tell("story.event", mark=mark, text=row.text)
    if row.supplement:
        _leave_open(play, row.supplement, chart.rule)
    if row.effects:
        play.state.schedule(row.effects, mark, actor)


def _rolled_row(play: TowerPlay, chart_id: str, chart: fx.Chart) -> fx.ChartRow:
    """Roll for a row. T40: with forks, an open event that this expedition has had is rolled again."""
    row, had = chart.row_for(roll_on(play, chart_id, chart)), play.state.expedition.events
    for _ in range(_MOST_REROLLS) if play.state.rules.forks == "on" else ():
        if not row.supplement:
            break
        if (key := f"{chart_id} {row.span[0]}") not in had:
            had.append(key)
            break
        play.tell("fork.had_that")
        row = chart.row_for(roll_on(play, chart_id, chart))
    return row


def _faces_on(play: TowerPlay, chart_id: str, chart: fx.Chart) -> list[int]:
    if not chart.dice.count:
        return []
    roll = play.throw(chart_id, chart.dice_in(play.state.stratum), label=chart.name)
    play.show(roll, mark=chart.mark)
    return roll.faces


def _read_each_die(play: TowerPlay, chart: str, other: str, faces: Sequence[int], mark: Mark) -> None:
    """Read a double event's dice in order on the other chart, but no 6 (T20).

    The area is called empty only if nothing else happens in it, and then once.
    """
    faces, eventful = _sorted_faces(play.content, chart, other, tuple(faces))
    if not faces:
        play.tell("story.nothing", mark=mark)
    elif eventful and eventful != faces:
        play.tell("story.half_empty", mark=mark)
    play.state.schedule([fx.RollChart(chart=other, row=face) for face in eventful or faces[:1]], mark)


@by_content
def _sorted_faces(
    content: Content, chart: str, other: str, faces: tuple[int, ...]
) -> tuple[list[int], list[int]]:
    """Return the faces that do not lead back to the chart, and those of them on which something happens."""
    read_on = content.charts[other]
    kept = [face for face in faces if not read_on.leads_to(chart, face)]
    return kept, [face for face in kept if not _is_the_empty_area(read_on.row_for(face))]


def _is_the_empty_area(row: fx.ChartRow) -> bool:
    """Return whether a row is the sheet's empty one. A GM's own row with only text is an event."""
    return not row.effects and row in built_in_content().charts["event"].rows


def _leave_open(play: TowerPlay, supplement: Sequence[fx.Effect], rule: str) -> None:
    """Play or hold our supplement to a row.

    T22: a row with no stated effect is the GM's to finish, unless `open_events=supplement`.
    """
    tower, mark = play.state, Mark(rule, "supplement")
    if tower.rules.open_events == "supplement":
        tower.schedule(supplement, mark)
    else:
        tower.left_open += [Due(effect, mark) for effect in supplement]
        play.tell("story.left_open", to=GM_ONLY, mark=Mark(rule, "ruling"))


def _by_stratum(play: TowerPlay, dice: Dice, a_stratum: int) -> Dice:
    return dice.plus(a_stratum * (play.state.stratum - 1))


def _find_gold(play: TowerPlay, effect: fx.Gold, mark: Mark) -> None:
    """Find gold: the dice, times the stratum, times the row's own figure (T23)."""
    stratum = play.state.stratum
    roll = play.throw("gold", effect.dice)
    roll.then(f"*{stratum}*{effect.times}", roll.total * stratum * effect.times)
    play.show(roll, mark=mark)
    gain_gold(play, roll.total, mark)


def _find_treasure(play: TowerPlay, effect: fx.Treasure, mark: Mark) -> None:
    """Find items of the stratum, each of weight 1 (T23)."""
    stratum = play.state.stratum
    names = play.content.stratum(stratum).treasures
    count = play.roll("treasure", effect.dice, mark=mark)
    found = [
        Item(name=names[play.lot("treasure", len(names))], value=effect.value * stratum) for _ in range(count)
    ]
    gain_items(play, found, mark)


def _find_herbs(play: TowerPlay, effect: fx.Herbs, mark: Mark) -> None:
    """Find herbs. T24: each restores HP or MP, at random, as a major action."""
    stratum = play.content.stratum(play.state.stratum)
    herbs = _herb(stratum.hp_herb, "hp", effect.heal, mark), _herb(stratum.mp_herb, "mp", effect.heal, mark)
    gain_items(
        play, [herbs[play.lot("herb", 2)] for _ in range(play.roll("herbs", effect.dice, mark=mark))], mark
    )


@lru_cache(maxsize=256)
def _herb(name: Name, pool: Pool, dice: Dice, mark: Mark) -> Item:
    heal = Heal(pool=pool, amount=Formula.parse(str(dice)))
    return Item(
        name=name, use=Skill(name=name, rule=mark.rule, origin=mark.origin, target="ally", effects=(heal,))
    )


def _restore(play: TowerPlay, effect: fx.Restore, due: Due) -> None:
    """Restore HP, MP or Fate. T24: one roll serves everyone."""
    dice = effect.dice and _by_stratum(play, effect.dice, effect.a_stratum)
    amount = play.roll("heal", dice, mark=due.mark) if dice else None
    heroes = heroes_meant(play, effect.whom, due)
    short = [(hero, pool) for hero in heroes for pool in effect.pools if hero.lacks(pool) > 0]
    if not short:
        play.tell("pool.full", mark=due.mark)
    for hero, pool in short:
        regain(play, hero, pool, amount, due.mark)


def _fall(play: TowerPlay) -> None:
    """Drop the party down a pit.

    T22: the party lands, unhurt, in area 1 of a newly rolled floor; from floor 1, floor 1 again.
    """
    tower = play.state
    if tower.in_town:
        play.tell("story.nothing")
        return
    if tower.fight:
        end_fight(play, tower.fight)
    arrive(play, max(tower.floor - 1, 1))
