"""Wandering monsters (R18, R19), and bringing any monster onto the scene."""

import sys

from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._engine.charts import row_for
from tansaku._engine.events import Mark
from tansaku._engine.seats import GM_ONLY
from tansaku._games.rounds.abilities.written import WrittenCondition, WrittenPower, power_of
from tansaku._games.rounds.content.schema import TIERS, Content, Wanderer, WanderingTable, block_named
from tansaku._games.rounds.content.stat_blocks import StatBlock, creature_of
from tansaku._games.rounds.content.terms import FEET_A_SQUARE, WEAPON_DAMAGE, Square
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.describing import figures
from tansaku._games.rounds.rules.exploration import placing, space
from tansaku._games.rounds.rules.possessions import EVERY_POWER
from tansaku._games.rounds.rules.state import MOST_MONSTERS, RoundsPlay
from tansaku._wording import Refusal, Text

NATURAL_WEAPON = Text("攻撃", "Attack")


def wander(play: RoundsPlay, table_id: str | None = None, tier: int | None = None) -> None:
    """Roll a wandering monster and bring it on.

    R18: a wandering monster's table follows the party's size, and one tier serves the whole monster.
    """
    scene, tables = play.state, play.content.wandering
    size = max(sum(not hero.dead for hero in scene.party), 1)
    table = tables[table_id] if table_id else table_for(play.content, size)
    row = row_for(table.rows, play.roll("wander", table.dice, to=GM_ONLY, note=table.name))
    if block := block_named(play.content, row.creature) if row.creature else None:
        bring_on(play, monster_of(play.content, row, 1), Mark("R18", "gm"))
        tell_notes(play, block)
        return
    if tier is None:
        tier = (
            play.roll("tier", Dice(1, TIERS), to=GM_ONLY)
            if scene.rules.tier == "random"
            else int(scene.rules.tier)
        )
    bring_on(play, monster_of(play.content, row, tier), Mark("R18", "sheet"))


def table_for(content: Content, party_size: int) -> WanderingTable:
    """Return the table for the largest party up to this size, or else the smallest. A pack's wins a tie."""

    def misfit(table: WanderingTable) -> tuple[bool, int]:
        least = table.party_from
        return (True, sys.maxsize) if least is None else (least > party_size, abs(party_size - least))

    return min(reversed(content.wandering.values()), key=misfit)


def tell_notes(play: RoundsPlay, block: StatBlock) -> None:
    for note in block.notes:
        play.tell("bestiary.by_hand", to=GM_ONLY, name=block.name, note=note)
    if block.orders.get(EVERY_POWER) == "never":
        play.tell("bestiary.orders_off", to=GM_ONLY, name=block.name, who=f"e{play.state.monsters_made}")


def maybe_wander(play: RoundsPlay) -> None:
    """Roll for a wanderer.

    R19: with no GM, one comes on a 1 on 1d6 at the start of a round with no enemy on the scene.
    """
    scene = play.state
    if (
        scene.rules.wandering == "roll"
        and not scene.threats
        and play.roll("wandering", Dice(1), to=GM_ONLY) == 1
    ):
        try:
            wander(play)
        except Refusal:  # no room for it; the round must still begin
            play.tell("wandering.no_room", to=GM_ONLY)


def bring_on(play: RoundsPlay, monster: Creature, mark: Mark, at: Square | None = None) -> None:
    """Bring a monster onto the scene.

    R7: it comes undiscovered. One that comes during a round acts from the next.
    """
    scene = play.state
    if sum(other.here and not other.dead for other in scene.monsters) >= MOST_MONSTERS:
        raise Refusal("wandering.too_many", most=MOST_MONSTERS)
    monster.id = f"e{scene.monsters_made + 1}"
    if scene.map:
        monster.at = at or placing.wandering_square(play, monster)
        space.fit_in(scene, monster)
        space.open_doors_under(scene, monster)
    scene.monsters_made += 1
    scene.creatures[monster.id] = monster
    play.tell("wandering.came", to=GM_ONLY, mark=mark, name=monster.label, figures=figures(monster))


def monster_of(content: Content, row: Wanderer, tier: int) -> Creature:
    """Make the monster of a wandering table's row.

    R19: +0 on initiative, saves and skills, speed 30 ft and reach 5 ft. R18: swarms resist weapons.
    """
    if block := block_named(content, row.creature) if row.creature else None:
        listed = creature_of(block, content.spells)
        return replace(listed, name=row.name or listed.name)
    assert row.ac is not None and row.hp is not None
    dc = row.save_dc[tier - 1] if row.save_dc else None
    weapon = WrittenPower(
        name=NATURAL_WEAPON,
        attack=row.attack,
        damage=row.damage,
        damage_type=row.damage_type,
        save="con" if dc else None,
        dc=dc or 10,
        poison=row.poison[tier - 1] if row.poison else None,
        condition=WrittenCondition(name="paralysed", save="con", dc=dc or 10) if row.rider else None,
    )
    return Creature(
        id="",
        name=row.name,
        cr=row.cr,
        ac=row.ac,
        hp=row.hp,
        max_hp=row.hp,
        powers=[power_of(weapon)],
        swarm=bool(row.swarm),
        size=row.swarm[tier - 1] // FEET_A_SQUARE if row.swarm else 1,
        resistances=list(WEAPON_DAMAGE) if row.swarm else [],
    )
