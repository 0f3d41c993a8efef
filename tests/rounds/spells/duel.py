"""A small fight in which to try one spell.

Mage (level 5, AC 12, HP 40, Dexterity +2) casts with +4: +7 to hit, DC 15. Pal (AC 15, HP 50) hits at +5 for
1d8+3. e1 and e2 (AC 10, HP 100) hit at +4 for 1d6. All their saves but Mage's Dexterity and Intelligence and
Pal's Strength are +0. They act in that order. With no map, e1 is 5 ft from Pal and 10 ft from Mage.
"""

from pathlib import Path

from rounds.scripts import finish_round, initiative

PARTY = (Path(__file__).parent / "duellists.csv",)
ROUND = initiative(20, 15, 10, 5)
FOES = "creature Foe 10 100 attack +4 damage 1d6 slashing str 14 count 2"
NEAR = "distance Mage e1 10; distance Pal e1 5; distance Mage e2 10; distance Mage Pal 5"
FIELD = ["." * 24] * 11
PLACES = "place Mage 1,5; place Pal 1,6; place e1 6,5; place e2 7,5"
FAIL, SAVE = "rig save 1", "rig save 20"


def duel(rounds, spells, before="", *, on_map=False, slots=(1, 2, 3)):
    """Return a table at the start of Mage's turn."""
    table = rounds(party=PARTY, rows=FIELD if on_map else None)
    table.do(f"learn Mage {spells}; {FOES}; {PLACES if on_map else NEAR}; reveal all")
    return table.do(";".join([*(f"set Mage slots {level} 2" for level in slots), before, ROUND]))


def turn_of(table, who):
    """End turns until it is this creature's, in the next round if need be."""
    while True:
        table.do("end" if table.state["turn"] else ROUND)
        if table.state["turn"] == who:
            return table


def next_round(table):
    return finish_round(table).do(ROUND)


def last(table, roll_id, field="total"):
    return table.rolls(roll_id, field)[-1]


def dice(count, face):
    return f"rig damage {' '.join([str(face)] * count)}"
