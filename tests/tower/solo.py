"""What the solo campaign's tests share."""

from tansaku._games.tower.content.built_in import built_in_content

CONTENT = built_in_content()
SET_OUT = "rig event 3; rig area_count 6 6; next"  # into an empty first area of seven


def inside(table):
    """The state as the rules have it."""
    return table.table.now().state


def only_ways(folder, *keys):
    """Packs under which every fork is of these ways."""
    path = folder / "ways.toml"
    path.write_text("".join(f"[ways.{key}]\nweight = 0\n" for key in CONTENT.ways if key not in keys))
    return [path]


def way(table, key):
    """The line that takes that way."""
    return f"next {1 + [fork.way for fork in inside(table).forks].index(key)}"


def kinds(table):
    return [entry.kind for entry in table.client().log()]


def beat_boss(table, floor):
    """From anywhere outside a fight in the tower, climb to a boss and beat it."""
    table.do(f"set floor {floor - 1}; set area {table.state['areas']}; set intrusion 0")
    return table.do("rig intrusion 6 6; next; set e1 hp 0; win")
