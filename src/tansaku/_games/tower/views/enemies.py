"""What a seat is shown of an enemy, which depends on whether it has been identified (T37)."""

from typing import Any

from tansaku._engine.display import Block, Cell, Grid, Toned
from tansaku._engine.seats import Seat
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.abilities.bad_statuses import is_a_mark
from tansaku._games.tower.content.schema import Content, EnemyKind
from tansaku._games.tower.rules.combat.identification import may_try
from tansaku._games.tower.rules.fighters import Enemy, Fighter
from tansaku._games.tower.rules.state import Tower
from tansaku._games.tower.rules.wounds import effect_of
from tansaku._wording import Atom, Phrase, Voice, phrase


def condition(fighter: Fighter) -> Atom:
    """Return all that is known of an unidentified enemy's HP."""
    if not fighter.hp:
        return phrase("panel.down")
    return phrase("identifying.hurt") if fighter.hp < fighter.max_hp else phrase("identifying.unhurt")


def statuses(tower: Tower, fighter: Fighter, voice: Voice) -> list[dict[str, Any]]:
    """List a fighter's statuses for the browser."""
    return [
        {
            "name": voice(status.name),
            "effect": voice(effect_of(tower, fighter, status)),
            "harmful": status.harmful,
            "bad": status.bad,
            "mark": is_a_mark(status.bad),
        }
        for status in fighter.statuses
    ]


def enemy_card(tower: Tower, content: Content, enemy: Enemy, seat: Seat, voice: Voice) -> dict[str, Any]:
    """Return what the browser draws of an enemy, beyond the state."""
    hidden = tower.hides(enemy, seat)
    return {
        "id": enemy.id,
        "label": voice(enemy.label),
        "letter": enemy.letter,
        "glyph": content.enemies.get(enemy.kind or "", EnemyKind(name="")).glyph,
        "initiative": None if hidden else figures.initiative(content, enemy),
        "element": voice(Phrase(f"element.{enemy.element}")) if enemy.element and not hidden else None,
        "identify_target": None if hidden else enemy.hard_to_identify,
        "may_identify": [hero.id for hero in may_try(tower, enemy) if seat.plays(hero.id)],
        "statuses": statuses(tower, enemy, voice),
    }


def hidden_row(enemy: Fighter, width: int) -> list[Cell]:
    """Return an unidentified enemy's row of a sheet, whose first figures are the level and HP."""
    return [enemy.label, "?", condition(enemy), *["?"] * (width - 3)]


def hidden_sheet(tower: Tower, enemy: Fighter) -> list[Block]:
    """Return what `sheet` says of an unidentified enemy, below its row."""
    return [
        Toned(phrase("identifying.hidden", name=enemy.label), "quiet"),
        *(
            phrase("sheet_view.status", name=status.name, effect=effect_of(tower, enemy, status))
            for status in enemy.statuses
        ),
    ]


def traits(tower: Tower, content: Content, enemy: Enemy) -> list[Block]:
    """Return an enemy's description, and any element, 識別値, abilities and checks of its own."""
    values: dict[str, Cell] = {}
    if enemy.element:
        values["element"] = Phrase(f"element.{enemy.element}")
    if enemy.identify_target is not None or tower.rules.identify == "on":
        values["identify_target"] = enemy.hard_to_identify
    values |= {name: figures.ability(content, enemy, name) for name in enemy.abilities}
    values |= {name: str(figures.check(content, enemy, name)) for name in enemy.checks if name not in values}
    blocks: list[Block] = (
        [Toned(kind.note, "quiet")] if (kind := content.enemies.get(enemy.kind or "")) else []
    )
    if values:
        blocks.append(Grid([list(values.values())], [Phrase(f"field.{name}") for name in values]))
    return blocks
