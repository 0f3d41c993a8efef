"""Writes the wandering tables as オリジナル表, one for each tier."""

from collections.abc import Iterator
from functools import partial

from tansaku._engine.charts import row_for
from tansaku._formats.pieces.original_tables import OriginalTable
from tansaku._games.rounds.content.schema import Content, WanderingTable
from tansaku._games.rounds.formats.pieces.piece_export import tiers_of
from tansaku._games.rounds.rules.describing import figures
from tansaku._games.rounds.rules.exploration.wandering import monster_of
from tansaku._games.rounds.rules.state import Scene
from tansaku._wording import Value, phrase


def charts(_scene: Scene, content: Content) -> Iterator[OriginalTable]:
    for key, table in content.wandering.items():
        tiers = max(map(tiers_of, table.rows), key=len)
        for tier in tiers:
            result = partial(_result, content, table, tier)
            if len(tiers) == 1:
                yield OriginalTable(key, table.name, table.dice, result)
            else:
                title = phrase("original_table.tier", chart=table.name, tier=tier)
                yield OriginalTable(f"{key}.{tier}", title, table.dice, result)


def _result(content: Content, table: WanderingTable, tier: int, total: int) -> list[Value]:
    monster = monster_of(content, row_for(table.rows, total), tier)
    return [monster.name or "", figures(monster)]
