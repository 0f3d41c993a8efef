"""A fight for trying one character's features."""

from rounds.looking import creature, scene_of
from rounds.scripts import finish_round, initiative

TARGET = "creature 的 10 100 attack +5 damage 1d6 slashing"
THEIR_TURN = "end; end"
SCORES = dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 16)


def party_sheet(path, made, level, cells):
    """Writes `Ada`, with +3 in every ability, AC 14 and 50 HP, and `Ben`, who has no class."""
    cells = {"prepared spells" if key == "spells" else key: cell for key, cell in cells.items()}
    hero = {"name": "Ada", "class": made, "level": level, "ac": 14, "hp": 50, **SCORES, **cells}
    friend = {"name": "Ben", "level": 1, "ac": 14, "hp": 50, "hit die": "d8", "weapon": "Spear"}
    friend |= {"attack": "+5", "damage": "1d6 piercing", **dict.fromkeys(SCORES, 10)}
    columns = [*(hero | friend)]
    rows = [columns, *([row.get(column, "") for column in columns] for row in (hero, friend))]
    path.write_text("\n".join(",".join(f'"{cell}"' for cell in row) for row in rows), "utf-8")
    return path


def begin(table, *monsters):
    """Opens a round in which `Ada`, `Ben` and then the monsters act, all within 5 ft of each other."""
    table.do("; ".join(monsters or [TARGET])).do("reveal all; distance Ada Ben 5")
    for place in range(1, max(len(monsters), 1) + 1):
        table.do(f"distance Ada e{place} 5; distance Ben e{place} 5")
    return next_round(table)


def next_round(table):
    finish_round(table)
    monsters = sum(not one.is_player and one.hp > 0 for one in scene_of(table).creatures.values())
    first = "20 20" if any(one.id == "feral-instinct" for one in creature(table, "Ada").traits) else 20
    return table.do(initiative(first, 12, *range(monsters + 1, 1, -1)))


def options(table):
    """The options of the prompt that waits, without `skip`."""
    pending = table.pending
    return [option for option in pending["options"] if option != "skip"] if pending else []


def left(table, resource, who="Ada"):
    return creature(table, who).resources[resource].left


def dice(table, roll_id):
    """How many dice each roll of a kind had."""
    return [len(faces) for faces in table.rolls(roll_id, "faces")]
