"""The terminal's status panel."""

from tansaku._engine.display import Block, Cell, Grid, Toned, gauge
from tansaku._engine.seats import Seat
from tansaku._games.tower.abilities import figures
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.exploration.intrusion import next_threshold
from tansaku._games.tower.rules.fighters import Enemy, Fighter, Hero
from tansaku._games.tower.rules.state import Combat, Tower
from tansaku._games.tower.views.bags import purse_and_load
from tansaku._games.tower.views.campaign import panel_lines
from tansaku._games.tower.views.enemies import condition
from tansaku._wording import Atom, Name, Phrase, phrase

_MOST_ENEMY_ROWS = 5


def panel(tower: Tower, content: Content, seat: Seat) -> list[Block]:
    rows = [_row(tower, content, hero, seat) for hero in tower.party.values()]
    blocks: list[Block] = [Toned(_whereabouts(tower, content), "heading"), Grid(rows)]
    if combat := tower.combat:
        blocks.append(
            Toned(
                phrase(
                    "panel.combat",
                    kind=Phrase(f"fight_kind.{combat.kind}"),
                    value=combat.value,
                    round=phrase("panel.round", round=combat.round) if combat.round else "",
                ),
                "heading",
            )
        )
        enemies = tower.present("enemies")
        if len(enemies) <= _MOST_ENEMY_ROWS:
            blocks.append(Grid([_row(tower, content, enemy, seat) for enemy in enemies]))
        else:
            blocks.append(Toned(_crowd(tower, combat, enemies, seat), "plain"))
    elif tower.lineup and seat.is_gm:
        lined_up = [enemy.label for enemy in tower.lineup.enemies.values()]
        blocks.append(Toned(phrase("panel.lineup", enemies=lined_up, value=tower.lineup.value), "quiet"))
    return blocks + panel_lines(tower, content)


def _crowd(tower: Tower, combat: Combat, enemies: list[Fighter], seat: Seat) -> list[Atom]:
    """List many enemies on few lines: each kind's name once, then each one's HP."""
    kinds: dict[Name, list[str]] = {}
    for enemy in (combat.enemies[one.id] for one in enemies):
        turn = ">" if combat.turn == enemy.id else ""
        hp = ("?" if enemy.hp == enemy.max_hp else "?↓") if tower.hides(enemy, seat) else enemy.hp
        figure = f"{enemy.letter}:{hp}" if enemy.letter else hp
        kinds.setdefault(enemy.name, []).append(f"{turn}{figure}")
    return [phrase("panel.crowd", name=name, members=" ".join(members)) for name, members in kinds.items()]


def _whereabouts(tower: Tower, content: Content) -> Atom:
    purse = phrase(
        "panel.purse", gold=tower.gold, load=figures.load(tower), capacity=figures.capacity(tower, content)
    )
    if tower.in_town:
        return phrase("panel.town", floor=tower.floor, intrusion=tower.intrusion, purse=purse)
    next_check = phrase("panel.next_check", at=next_threshold(tower))
    return phrase(
        "panel.tower",
        floor=tower.floor,
        area=tower.area,
        areas=tower.areas,
        intrusion=tower.intrusion,
        outlook=phrase("panel.foe_beaten") if tower.foe_is_away else next_check,
        purse=purse,
    )


def _row(tower: Tower, content: Content, fighter: Fighter, seat: Seat) -> list[Cell]:
    fight = tower.fight
    row: list[Cell] = [
        ">" if fight and fight.turn == fighter.id else " ",
        fighter.label,
        condition(fighter) if tower.hides(fighter, seat) else gauge("HP", fighter.hp, fighter.max_hp),
    ]
    notes: list[Atom] = [status.name for status in fighter.statuses]
    if isinstance(fighter, Hero):
        row += [
            gauge("MP", fighter.mp, fighter.max_mp),
            gauge(phrase("field.fate"), fighter.fate, fighter.max_fate),
        ]
        if fighter.id in tower.delegated:
            notes.append(phrase("panel.delegated"))
        if fighter.acted and not fight:
            notes.append(phrase("panel.acted"))
        if (fighter.bag or fighter.gold) and not fight:  # a fight's notes fill the line
            notes.append(purse_and_load(content, fighter))
    else:
        row.append("Lv?" if tower.hides(fighter, seat) else f"Lv{fighter.level}")
        if tower.hides(fighter):
            notes.append(phrase("identifying.unknown"))
        if isinstance(fighter, Enemy) and fighter.mob:
            notes.append(phrase("field.mob"))
    if fighter.hp == 0:
        notes.insert(0, phrase("panel.down"))
    elif fight and fighter.id in fight.escaped:
        notes.insert(0, phrase("panel.escaped"))
    elif fight:
        notes = [phrase("panel.engagement", number=fight.engagements[fighter.id]), *notes]
        if fighter.id in fight.done:
            notes.append(phrase("panel.acted"))
    return [*row, Toned(notes, "quiet")]
