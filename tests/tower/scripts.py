"""Openings that the tower's rule tests share.

The party is アリス, ボリス, クロエ and ダン, all of level 5.
They act in the order アリス, クロエ, ダン, ボリス.
"""

QUIET = "rig event 3; next"
TIGER = "rig event 1; rig encounter 1 1; next; choose fight"
ONLY_ALICE = "set ボリス hp 0; set クロエ hp 0; set ダン hp 0"
DUMMY = "hp 100 hit 2D+5 damage 2D+20 evade 2D+5 pdef 8 mdef 3 initiative 1"


def times(count, script):
    return "; ".join([script] * count)


def dummies(level=5, count=1, figures="", start="fight event"):
    """Start a fight with enemies of known figures, which act last."""
    return f"enemy add 案山子 {level} {count} {DUMMY} {figures}; {start}"


def hero(table, name="アリス"):
    return table.state["party"][name]


def enemy(table, key="e1"):
    return table.state["combat"]["enemies"][key]


def pool(table, field):
    return [member[field] for member in table.state["party"].values()]


def place(table):
    return table.state["floor"], table.state["area"]


def item_names(table):
    return [item["name"] for item in table.state["items"]]
