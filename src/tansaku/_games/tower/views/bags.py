"""Bags and purses as the terminal shows them."""

from collections.abc import Sequence

from tansaku._engine.display import Block, Cell, Grid, Toned
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.skills import Item
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules import bags
from tansaku._games.tower.rules.fighters import Hero
from tansaku._games.tower.rules.loot import item_effect, stacks
from tansaku._wording import Atom, Phrase, phrase


def item_grid(items: Sequence[Item]) -> Grid:
    rows: list[list[Cell]] = [
        [item.name, count, f"{item.value:,}G", item.weight, item_effect(item)]
        for item, count in stacks(items)
    ]
    header: list[Atom] = [*(Phrase(f"item.{column}") for column in ("name", "count", "value", "weight")), ""]
    return Grid(rows, header)


def purse_and_load(content: Content, hero: Hero) -> Phrase:
    return phrase(
        "panel.purse", gold=hero.gold, load=bags.load(hero), capacity=figures.own_capacity(content, hero)
    )


def bag_blocks(content: Content, hero: Hero) -> list[Block]:
    heading = phrase("bag.heading", name=hero.id, figures=purse_and_load(content, hero))
    is_heavy = bags.load(hero) > figures.own_capacity(content, hero)
    return [Toned(heading, "warning" if is_heavy else "plain"), *([item_grid(hero.bag)] if hero.bag else [])]
