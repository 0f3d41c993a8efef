"""Pieces of script that the rule tests share."""

ALICE, BORIS = "アリス", "ボリス"
OGRE = "creature 鬼 12 30 attack +4 damage 1d6 slashing"
MELEE = f"{OGRE}; reveal all; distance p1 e1 5; distance p2 e1 5"
FIELD = ["." * 15] * 15
WALLED = ["." * 9, *["....#...."] * 5, "." * 9]


def initiative(*faces):
    return "; ".join([*(f"rig initiative {face}" for face in faces), "round"])


# With one monster, each named for whose turn comes first.
ALICE_FIRST = initiative(20, 10, 5)
BORIS_FIRST = initiative(10, 20, 5)
MONSTER_FIRST = initiative(10, 5, 20)


def hit(target, attack=15, damage=4):
    return f"rig attack {attack}; rig damage {damage}; attack {target}"


def of(table, who, *fields):
    values = tuple(table.state["creatures"][who][field] for field in fields)
    return values if len(fields) > 1 else values[0]


def finish_round(table):
    while table.state["turn"]:
        table.do("end")
    return table


# For the casters: the party acts in its own order, and a dummy last unless it is given the lead.
CHLOE, DAN = "クロエ", "ダン"
DUMMY = "creature 的 10 100 attack +5 damage 1d6 piercing initiative -20"
IN_ORDER = initiative(20, 15, 10, 5)
