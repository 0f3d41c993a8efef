"""Meeting ordinary enemies (T14, T21)."""

from collections import Counter
from collections.abc import Container

from msgspec.structs import replace

from tansaku._engine.events import Mark
from tansaku._games.tower.content.effects import Count, Encounter, RollChart
from tansaku._games.tower.rules.combat.bestiary import make_enemy
from tansaku._games.tower.rules.combat.fights import begin_fight
from tansaku._games.tower.rules.combat.quick_combat import agree_on_payment, settle_quickly
from tansaku._games.tower.rules.fighters import Enemy
from tansaku._games.tower.rules.state import MOST_ENEMIES, Combat, Tower, TowerPlay, TowerSwitches
from tansaku._wording import Atom, phrase


def roll_encounter(play: TowerPlay, row: Encounter, mark: Mark) -> None:
    """Roll an encounter's enemies.

    T21: `kinds` first, then `count` once for each kind. In a running fight they join it.
    """
    tower = play.state
    highest = highest_level(tower, row)
    enemies: list[Enemy] = []
    for kind_id, level in _draw_kinds(play, _roll_count(play, "kinds", row.kinds), highest):
        kind = play.content.enemies[kind_id]
        count = _roll_count(play, "count", row.count, kind.name)
        enemies += [make_enemy(kind, level, kind_id, mob=row.mob) for _ in range(count)]
    combat = tower.fight or Combat(kind="ordinary", surprised="party" if row.surprise else None)
    combat.bonus += row.bonus + row.bonus_a_stratum * tower.stratum
    for enemy in enemies[: MOST_ENEMIES - len(combat.enemies)]:
        combat.add(enemy)
    if tower.fight:
        play.tell("encounter.joined", mark=mark, enemies=enemy_list(enemies), value=combat.value)
    else:
        combat.guards_chest, tower.chest_at_stake = tower.chest_at_stake, False
        meet(play, combat)


def meet(play: TowerPlay, combat: Combat) -> None:
    """Put enemies before the party.

    T15: any fight but an F.O.E. or an event fight may be settled as quick combat.
    """
    tower = play.state
    tower.combat = combat
    play.tell("encounter.met", enemies=enemy_list(list(combat.enemies.values())), value=combat.value)
    payment = agree_on_payment(play, combat) if combat.kind == "ordinary" else None
    if payment is not None:
        settle_quickly(play, combat, payment)
        win_chest(play, combat.guards_chest)
    elif combat.enemies:
        begin_fight(play, combat)
    else:
        tower.combat = None


def win_chest(play: TowerPlay, guarded: bool) -> None:
    """Open the chest of a guardian that has been beaten (T23)."""
    if guarded:
        play.tell("chest.won")
        chart = play.content.stratum(play.state.stratum).chest
        play.state.schedule([RollChart(chart=chart)], Mark("T23", "supplement"))


def enemy_list(enemies: list[Enemy]) -> list[Atom]:
    return [
        phrase("encounter.mobs", name=name, level=level, count=count)
        if mob
        else phrase("encounter.group", name=name, level=level, count=count)
        for (name, level, mob), count in Counter(
            (enemy.name, enemy.level, enemy.mob) for enemy in enemies
        ).items()
    ]


def counted(rules: TowerSwitches, count: Count, total: int) -> int:
    """Return the number that a total gives.

    T21: a half is rounded down, unless `halves=up`, and is at least 1.
    """
    return max((total + (rules.halves == "up")) // 2 if count.half else total, count.least)


def highest_level(tower: Tower, row: Encounter) -> int:
    return max(tower.mean_level + row.level, 1)


def kinds_to_draw(play: TowerPlay, cap: int, drawn: Container[str]) -> list[tuple[str, int]]:
    """Return the kinds not yet drawn that come nearest to this level from below, each with its level (T21).

    One that scales to any level always fits, but does not crowd out those whose level is written.
    """
    content = play.content
    written = {kind: content.enemies[kind].level for kind in content.stratum(play.state.stratum).enemies}
    levels = {kind: level or cap for kind, level in written.items()}
    fitting = [kind for kind, level in levels.items() if level <= cap] or [
        min(levels, key=levels.__getitem__)
    ]
    unused = [kind for kind in fitting if kind not in drawn] or fitting
    best = max(written[kind] or 0 for kind in unused)
    return [(kind, levels[kind]) for kind in unused if written[kind] in (None, best)]


def _roll_count(play: TowerPlay, roll_id: str, count: Count | None, note: Atom | None = None) -> int:
    if count is None:
        return 1
    rules = play.state.rules
    roll = play.throw(roll_id, count.dice, note=note)
    if counted(rules, replace(count, least=0), roll.total) < count.least:
        least = phrase("encounter.least", least=count.least)
        roll.note = phrase("encounter.notes", notes=[note, least]) if note else least
    halving = "/2U" if rules.halves == "up" else "/2"
    roll.then(halving if count.half else "", counted(rules, count, roll.total))
    play.show(roll)
    return roll.total


def _draw_kinds(play: TowerPlay, wanted: int, highest: int) -> list[tuple[str, int]]:
    """Draw different kinds, each of the highest level allowed, or with `enemy_level=random` any up to it
    (T21).
    """
    drawn: list[tuple[str, int]] = []
    for _ in range(wanted):
        cap = 1 + play.lot("level", highest) if play.state.rules.enemy_level == "random" else highest
        kinds = kinds_to_draw(play, cap, dict(drawn))
        drawn.append(kinds[play.lot("kind", len(kinds))])
    return drawn
