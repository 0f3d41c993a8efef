"""Questions: sheets, items, charts and the after-play sheet. They change nothing."""

from typing import Self

from tansaku._engine.display import Block, Cell, Grid, Toned
from tansaku._engine.events import Mark
from tansaku._engine.moves import Question
from tansaku._engine.words import Words
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.terms import ABILITIES
from tansaku._games.tower.commands import arguments, requirements
from tansaku._games.tower.commands.arguments import Now
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.fighters import Enemy, Fighter, Hero
from tansaku._games.tower.rules.loot import item_effect
from tansaku._games.tower.rules.state import TowerPlay
from tansaku._games.tower.rules.town.after_play import after_play_sheet
from tansaku._games.tower.views.after_play import given_line, loot_line, own_lines, ticking_line
from tansaku._games.tower.views.bags import bag_blocks, item_grid
from tansaku._games.tower.views.enemies import hidden_row, hidden_sheet, traits
from tansaku._games.tower.views.skill_buttons import skill_table
from tansaku._wording import Atom, Phrase, Text, phrase

_COLUMNS = ("level", "hp", "mp", "hit", "damage", "evade", "pdef", "mdef", "initiative", "move")


class ShowSheet(Question, tag="sheet"):
    who: str | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        named = words.pick_if_any(phrase("what.target"), arguments.known_fighters(now.state, words.seat))
        return cls(named.id if named else None)

    def apply(self, play: TowerPlay) -> list[Block]:
        tower, content = play.state, play.content
        named = requirements.fighter(tower, self.who) if self.who else None
        listed = [named] if named else [fighter for fighter, _ in arguments.known_fighters(tower, play.seat)]
        header: list[Atom] = ["", *(Phrase(f"field.{column}") for column in _COLUMNS)]
        rows = [
            hidden_row(one, len(header)) if tower.hides(one, play.seat) else _figures_row(content, one)
            for one in listed
        ]
        grid = Grid(rows, header)
        if named and tower.hides(named, play.seat):
            return [grid, *hidden_sheet(tower, named)]
        return [grid, *_details(play, named)] if named else [grid, Toned(phrase("sheet_view.more"), "quiet")]


def _figures_row(content: Content, fighter: Fighter) -> list[Cell]:
    return [
        fighter.label,
        fighter.level,
        f"{fighter.hp}/{fighter.max_hp}",
        f"{fighter.mp}/{fighter.max_mp}",
        str(figures.hit(content, fighter)),
        phrase(
            "sheet_view.damage",
            dice=str(figures.damage(content, fighter)),
            type=Phrase(f"damage_type.{fighter.damage_type}"),
        ),
        str(figures.evade(content, fighter)),
        figures.defence(content, fighter, "physical"),
        figures.defence(content, fighter, "magic"),
        figures.initiative(content, fighter),
        figures.move(content, fighter),
    ]


def _details(play: TowerPlay, fighter: Fighter) -> list[Block]:
    content = play.content
    blocks: list[Block] = []
    if isinstance(fighter, Hero):
        scores: list[Cell] = [figures.ability(content, fighter, name) for name in ABILITIES]
        scores += [
            f"{fighter.fate}/{fighter.max_fate}",
            figures.fate_limit(content, fighter),
            fighter.xp,
            fighter.classes,
        ]
        blocks.append(
            Grid(
                [scores],
                [Phrase(f"field.{name}") for name in (*ABILITIES, "fate", "fate_limit", "xp", "classes")],
            )
        )
        if fighter.gear:
            blocks.append(
                Grid(
                    [
                        [Phrase(f"slot.{slot}"), item.name, item_effect(item)]
                        for slot, item in fighter.gear.items()
                    ]
                )
            )
        blocks += bag_blocks(content, fighter)
    elif isinstance(fighter, Enemy):
        blocks += traits(play.state, content, fighter)
    blocks.append(skill_table(play.state, content, play.seat, fighter))
    return blocks + [
        phrase("sheet_view.status", name=status.name, effect=status.summary) for status in fighter.statuses
    ]


class ListItems(Question, tag="items"):
    def apply(self, play: TowerPlay) -> list[Block]:
        tower = play.state
        totals = phrase(
            "item.totals",
            gold=tower.gold,
            value=sum(item.value for item in tower.items),
            load=figures.load(tower),
            capacity=figures.capacity(tower, play.content),
        )
        owners = [hero for hero in tower.party.values() if hero.bag or hero.gold]
        own = [block for hero in owners for block in bag_blocks(play.content, hero)]
        is_unexplained = any(not (item.use or item.slot or item.value) for item in tower.all_items)
        hint = [Toned(phrase("row_hint.item"), "quiet")] if is_unexplained else []
        return [item_grid(tower.items) if tower.items else phrase("item.none"), totals, *own, *hint]


class ShowCharts(Question, tag="charts"):
    key: str | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        charts = [(key, [key, chart.name]) for key, chart in now.content.charts.items()]
        return cls(words.pick_if_any(phrase("what.chart"), charts))

    def apply(self, play: TowerPlay) -> list[Block]:
        charts = play.content.charts
        if self.key is not None:
            chart = charts[self.key]
            rows = play.content.charts[chart.each_die_on].rows if chart.each_die_on else chart.rows
            spans = ["–".join(map(str, dict.fromkeys(row.span))) for row in rows]
            return [
                Toned(chart.name, "heading"),
                Grid([[span, row.text or ""] for span, row in zip(spans, rows, strict=True)]),
            ]
        return [
            Grid(
                [
                    [Text("", key), chart.name, str(chart.dice), Mark(chart.rule, chart.origin).phrase]
                    for key, chart in charts.items()
                ]
            )
        ]


class ShowAfterPlay(Question, tag="afterplay"):
    """Shows the last after-play sheet, or in the tower what it would come to now (T25)."""

    def apply(self, play: TowerPlay) -> list[Block]:
        sheet = after_play_sheet(play.state)
        rows: list[list[Cell]] = [
            [Phrase(f"xp_part.{part}"), getattr(sheet.xp, part)]
            for part in (*sheet.xp.__struct_fields__, "total")
        ]
        return [
            Toned(phrase("xp.heading") if sheet.final else phrase("xp.so_far"), "heading"),
            Grid(rows),
            *filter(None, [given_line(sheet)]),
            *own_lines(sheet, play.state.party),
            phrase("after_play.summary", floor=sheet.floor, gold=sheet.gold, purse=play.state.gold),
            *filter(None, [loot_line(sheet)]),
            *filter(None, [ticking_line(play.content) if play.seat.is_gm else None]),
        ]


MOVES = (ShowSheet, ListItems, ShowCharts, ShowAfterPlay)
