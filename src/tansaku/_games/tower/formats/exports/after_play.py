"""Writes the after-play sheet as text and CSV: the last one, or in the tower what it would come to now."""

from collections.abc import Iterator
from functools import partial

from tansaku._formats.exportables import Exportable
from tansaku._formats.files.delimited import write_csv
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.fighters import Hero
from tansaku._games.tower.rules.loot import item_list
from tansaku._games.tower.rules.state import Tower
from tansaku._games.tower.rules.town.after_play import Sheet, after_play_sheet
from tansaku._games.tower.rules.town.merits import award_list
from tansaku._games.tower.rules.town.records import Experience
from tansaku._games.tower.views.after_play import given_line, loot_line, own_lines
from tansaku._wording import Phrase, Value, Voice, phrase

_PARTS = (*Experience.__struct_fields__, "total")
_OWN_COLUMNS = ("own_lines", "own_points", "own_total", "purse", "bag")


def after_play(tower: Tower, _content: Content, table_name: str) -> Iterator[Exportable]:
    """Yield the after-play sheet, for any seat to export."""
    yield Exportable(
        "afterplay",
        "",
        phrase("export_kind.afterplay") if tower.after_play else phrase("after_play.so_far"),
        {"text": partial(_as_text, table_name, tower), "csv": partial(_as_csv, table_name, tower)},
    )


def _as_text(name: str, tower: Tower, voice: Voice) -> str:
    sheet = after_play_sheet(tower)
    earned = sheet.earned
    details: dict[str, Value] = {
        "bosses": [phrase("after_play.stratum", stratum=stratum) for stratum in earned.bosses],
        "requests": award_list(earned.requests),
        "enemies": phrase("after_play.levels", levels=earned.enemy_levels) if earned.enemy_levels else "",
        "extra": award_list(earned.extra),
    }
    title = Phrase("export_kind.afterplay" if tower.after_play else "after_play.so_far")
    lines = [phrase("after_play.title", title=title, table=name)]
    if tower.guild:
        lines.append(phrase("after_play.guild", guild=tower.guild))
    lines.append(phrase("after_play.summary", floor=sheet.floor, gold=sheet.gold, purse=tower.gold))
    for part in Experience.__struct_fields__:
        line = phrase("after_play.part", part=Phrase(f"xp_part.{part}"), points=getattr(sheet.xp, part))
        detail = details.get(part)
        lines.append(phrase("after_play.detailed", line=line, detail=detail) if detail else line)
    lines.append(phrase("xp.total", points=sheet.xp.total))
    lines += filter(None, [given_line(sheet), loot_line(sheet)])
    lines += own_lines(sheet, tower.party)
    lines += [
        phrase("after_play.hero", name=hero.id, level=hero.level, xp=hero.xp) for hero in tower.party.values()
    ]
    return "".join(f"{voice(line)}\n" for line in lines)


def _as_csv(name: str, tower: Tower, voice: Voice) -> str:
    """Write a row for each character, so that sessions can be pasted under one another."""
    sheet = after_play_sheet(tower)
    header: list[Value] = [
        *(Phrase(f"after_play_column.{column}") for column in ("table", "name", "level", "floor")),
        *(Phrase(f"xp_part.{part}") for part in _PARTS),
        *(
            Phrase(f"after_play_column.{column}")
            for column in ("xp", "gold", "tallied", "loot", "loot_value", *_OWN_COLUMNS)
        ),
    ]
    points = [getattr(sheet.xp, part) for part in _PARTS]
    takings: list[Value] = [sheet.gold, sheet.tallied, item_list(sheet.loot), sheet.loot_value]
    rows: list[list[Value]] = [
        [name, hero.id, hero.level, sheet.floor, *points, hero.xp, *takings, *_own_cells(sheet, hero)]
        for hero in tower.party.values()
    ]
    return write_csv([voice(cell) for cell in row] for row in [header, *rows])


def _own_cells(sheet: Sheet, hero: Hero) -> list[Value]:
    awards = award_list(sheet.own(hero.id))
    return [awards, sheet.own_points(hero.id), sheet.total_for(hero.id), hero.gold, item_list(hero.bag)]
