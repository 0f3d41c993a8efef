"""Meeting ordinary enemies (T14, T21)."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from tansaku._engine.events import Mark
from tansaku._engine.seats import EVERYONE, GM_ONLY
from tansaku._games.tower.content.built_in import built_in_content
from tansaku._games.tower.content.effects import Count, Encounter, RollChart
from tansaku._games.tower.content.memory import by_content
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.combat.bestiary import extra_levels, make_enemy
from tansaku._games.tower.rules.combat.fights import begin_fight
from tansaku._games.tower.rules.combat.quick_combat import agree_on_payment, settle_quickly
from tansaku._games.tower.rules.fighters import Enemy
from tansaku._games.tower.rules.state import MOST_ENEMIES, Combat, GuardFight, Tower, TowerPlay, TowerSwitches
from tansaku._wording import Atom, phrase


def roll_encounter(play: TowerPlay, row: Encounter, mark: Mark) -> None:
    """Roll an encounter's enemies.

    T21: `kinds` first, then `count` once for each kind. In a running fight they join it.
    """
    tower = play.state
    highest = highest_level(tower, row)
    enemies: list[Enemy] = []
    for kind_id, level in _draw_kinds(play, _roll_count(play, "kinds", row.kinds), highest):
        model = _model(play.content, kind_id, level, row.mob)
        for _ in range(_roll_count(play, "count", row.count, model.name)):
            enemies.append(replace(model, uses={}))
    combat = tower.fight or Combat(kind="ordinary", surprised="party" if row.surprise else None)
    combat.bonus += row.bonus + row.bonus_a_stratum * tower.stratum
    for enemy in enemies[: MOST_ENEMIES - len(combat.enemies)]:
        combat.add(enemy)
    if combat is tower.combat:
        play.tell("encounter.joined", mark=mark, enemies=enemy_list(tower, enemies), value=combat.value)
    else:
        combat.guards_chest, tower.chest_at_stake = tower.chest_at_stake, False
        meet(play, combat)


def meet_guards(play: TowerPlay, fight: GuardFight) -> None:
    """Fight the guards of a sealed room or a scene, in full and unheard by the F.O.E. (T40)."""
    combat = Combat(kind="event", sealed=True, guards_chest=fight.guards_chest)
    highest = max(play.state.mean_level + fight.guards.level + extra_levels(play.state, play.content), 1)
    for kind_id, level in _draw_kinds(play, fight.guards.count, highest):
        combat.add(replace(_model(play.content, kind_id, level, False), uses={}))
    play.tell("fork.guards")
    meet(play, combat)


@by_content
def _model(content: Content, kind_id: str, level: int, mob: bool) -> Enemy:
    return make_enemy(content.enemies[kind_id], level, kind_id, mob=mob)


def meet(play: TowerPlay, combat: Combat) -> None:
    """Put enemies before the party.

    T15: any fight but an F.O.E. or an event fight may be settled as quick combat.
    """
    tower = play.state
    tower.combat = combat
    if play.is_watched:
        play.tell(
            "encounter.met", enemies=enemy_list(tower, list(combat.enemies.values())), value=combat.value
        )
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


def enemy_list(tower: Tower, enemies: list[Enemy]) -> list[Atom]:
    return [
        phrase("encounter.mobs", name=name, level=level, count=count)
        if mob
        else phrase("encounter.group", name=name, level=level, count=count)
        for (name, level, mob), count in Counter(
            (enemy.name, tower.veiled(enemy, enemy.level), enemy.mob) for enemy in enemies
        ).items()
    ]


def counted(rules: TowerSwitches, count: Count, total: int) -> int:
    """Return the number that a total gives.

    T21: a half is rounded down, unless `halves=up`, and is at least 1.
    """
    return max((total + (rules.halves == "up")) // 2 if count.half else total, count.least)


def highest_level(tower: Tower, row: Encounter) -> int:
    return max(tower.mean_level + row.level, 1)


def kinds_here(tower: Tower, content: Content) -> Sequence[str]:
    """Return the kinds that this stratum's encounters draw on.

    With `enemy_source=own` they are the GM's: this stratum's, or else any stratum's, or else ours.
    """
    usual = content.stratum(tower.stratum).enemies
    if tower.rules.enemy_source == "all":
        return usual
    anywhere = dict.fromkeys(kind for stratum in content.strata.values() for kind in stratum.enemies)
    return _own(content, usual) or _own(content, anywhere) or usual


def _own(content: Content, kinds: Iterable[str]) -> list[str]:
    ours = built_in_content().enemies
    return [kind for kind in kinds if kind not in ours or content.enemies[kind].origin == "gm"]


def _tell_of_stand_ins(play: TowerPlay, drawn: Sequence[tuple[str, int]]) -> None:
    """Tell the GM where `enemy_source=own` had no enemy for this stratum or this level."""
    tower, content = play.state, play.content
    if not _own(content, kinds_here(tower, content)):
        play.tell("own_enemies.none")
    elif not _own(content, content.stratum(tower.stratum).enemies):
        play.tell("own_enemies.borrowed")
    for key, level in dict.fromkeys(drawn):
        kind = content.enemies[key]
        if kind.level and kind.level > level:
            to = GM_ONLY if tower.rules.identify == "on" else EVERYONE
            play.tell("own_enemies.scaled", to=to, name=kind.name, written=kind.level, level=level)


def kinds_to_draw(play: TowerPlay, cap: int, drawn: Iterable[str]) -> Sequence[tuple[str, int]]:
    """Return the kinds not yet drawn that come nearest to this level from below, each with its level (T21).

    One that scales to any level always fits, but does not crowd out those whose level is written. Where
    none fits the weakest comes: as it is, or with `enemy_source=own` weakened to the level.
    """
    tower, content = play.state, play.content
    weakens = tower.rules.enemy_source == "own"
    return _nearest(content, tuple(kinds_here(tower, content)), cap, tuple(drawn), weakens)


@by_content
def _nearest(
    content: Content, kinds: tuple[str, ...], cap: int, drawn: tuple[str, ...], weakens: bool
) -> Sequence[tuple[str, int]]:
    written = {kind: content.enemies[kind].level for kind in kinds}
    levels = {kind: level or cap for kind, level in written.items()}
    fitting = [kind for kind, level in levels.items() if level <= cap]
    if not fitting:
        weakest = min(levels, key=levels.__getitem__)
        return [(weakest, cap if weakens else levels[weakest])]
    unused = [kind for kind in fitting if kind not in drawn] or fitting
    best = max(written[kind] or 0 for kind in unused)
    return [(kind, levels[kind]) for kind in unused if written[kind] in (None, best)]


def _roll_count(play: TowerPlay, roll_id: str, count: Count | None, note: Atom | None = None) -> int:
    if count is None:
        return 1
    rules = play.state.rules
    roll = play.throw(roll_id, count.dice, note=note)
    if not play.is_watched:
        return counted(rules, count, roll.total)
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
    if play.state.rules.enemy_source == "own":
        _tell_of_stand_ins(play, drawn)
    return drawn
