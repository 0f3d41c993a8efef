"""Every spell of the list is cast, with a map and without, and then three rounds are played."""

import pytest
from rounds.scripts import of
from rounds.spells.duel import FIELD, FOES, NEAR, PARTY, ROUND
from tiers import slow_except

from tansaku._engine.codec import decode
from tansaku._games.rounds.abilities import powers
from tansaku._games.rounds.content.srd.spells import spells
from tansaku._games.rounds.content.terms import CONDITIONS
from tansaku._games.rounds.rules.state import Scene

BAD_LUCK = "; ".join(["rig attack 15"] * 3 + ["rig save 1"] * 12)
DEAD = "damage Pal 100"

# What must be so before a spell has anything to work on.
BEFORE = {
    **dict.fromkeys(("animal-friendship", "dominate-beast"), "set e1 type beast; set e1 int 2"),
    "polymorph": "set e1 cr 2",
    "true-polymorph": "set e1 cr 2",
    **dict.fromkeys(("sleep", "color-spray"), "set e1 hp 4"),
    **dict.fromkeys(("lesser-restoration", "protection-from-poison"), "condition Pal poisoned"),
    "greater-restoration": "condition Pal petrified",
    "divine-word": "set e1 hp 45",
    "spare-the-dying": "damage Pal 30",
    "dispel-magic": "learn Pal longstrider; set Pal slots 1 1",
    "remove-curse": "learn Pal bestow-curse; set Pal slots 3 1",
    "contact-other-plane": "rig save 20",
    "counterspell": "learn e1 fire-bolt",
}
# The lines by which the others give a spell its cue, each in their own turn, in a round before it is cast.
CUES = {
    "dispel-magic": {"Pal": "cast longstrider"},
    "remove-curse": {"Pal": "cast bestow-curse e1"},
}
AIMS = {"remove-curse": "e1", "polymorph": "e1", "true-polymorph": "e1", "resilient-sphere": "e1"}
AIMS |= {"plane-shift": "e1", "telekinesis": "e1"}
# What sets off a reaction, in e1's turn.
TRIGGERS = {
    "shield": "rig attack 10; attack Mage",
    "hellish-rebuke": f"move toward Mage; rig attack 15; attack Mage; {BAD_LUCK}",
    "counterspell": "cast fire-bolt Mage",
    "feather-fall": "react Mage cast feather-fall Pal",
}
# What follows the casting, for a spell that does its work later.
LATER = {"delayed-blast-fireball": "use delayed-blast-fireball e1"}


class Watched:
    """Keeps every state that a table has passed through since the spell was about to be cast."""

    def __init__(self, table):
        self.table, self.states = table, [table.state["creatures"]]

    def do(self, script):
        for line in script.split(";"):
            self.table.do(line)
            self.states.append(self.table.state["creatures"])

    def play_on(self, rounds):
        last = self.table.state["round"] + rounds
        while self.table.state["turn"] or self.table.state["round"] < last:
            self.do("choose skip" if self.table.pending else "end" if self.table.state["turn"] else "round")

    def changed(self, field, how=lambda before, after: before != after):
        first = self.states[0]
        return any(how(first[who][field], state[who][field]) for state in self.states for who in first)

    def gained(self, field):
        return self.changed(field, lambda before, after: bool({*after} - {*before}))

    def lost(self, field):
        return self.changed(field, lambda before, after: bool({*before} - {*after}))


def set_table(rounds, spell, on_map):
    table = rounds(party=PARTY, rows=FIELD if on_map else None)
    table.do(f"learn Mage {spell.id}; set Mage slots {spell.level or 1} 2; set Pal hp 30")
    if spell.minutes:  # there is no time for it in a fight
        table.do("place Mage 1,5; place Pal 1,6" if on_map else "distance Mage Pal 5")
    else:
        squares = 2 if spell.range and spell.range[0] >= 10 else 1  # a foe beside Mage would spoil a shot
        places = f"place Mage 1,5; place Pal 1,6; place e1 {1 + squares},5; place e2 20,0"
        apart = f"{NEAR}; distance Mage e1 {5 * squares}; distance Mage e2 100"
        table.do(f"{FOES}; {places if on_map else apart}; reveal all")
    table.do(BEFORE.get(spell.id, DEAD if spell.aims_at == "dead" else ""))
    if cues := CUES.get(spell.id):
        table.do(f"distance Pal e1 5; {ROUND}" if not on_map else ROUND)
        while table.state["turn"]:
            table.do(f"rig save 1; {cues.get(table.state['turn'], '')}; end")
    return table if spell.minutes else table.do(ROUND)


def aim(spell, on_map):
    if any(isinstance(effect, powers.Teleport) for effect in spell.effects):
        return "4,7" if on_map else ""
    if spell.self_only or (spell.area and not spell.range and spell.area.shape in ("sphere", "cylinder")):
        return ""
    return AIMS.get(spell.id, "e1" if spell.hostile and not spell.minutes else "Pal")


def first_effects(spell):
    """Return what a spell does when every save fails, in the way that it is cast by default."""
    option = spell.options[0] if spell.options else None
    zone = (option and option.zone) or spell.zone
    listed = [*spell.own, *spell.effects, *(option.effects if option else ())]
    if zone and {"turn_start", "turn_end"} & {*zone.on} and not spell.minutes:
        listed += zone.effects
    return list(powers.walk(listed)), zone


def assert_its_effects_were_seen(spell, watched, on_map):
    effects, zone = first_effects(spell)
    kinds = {type(effect) for effect in effects}
    shown = [one.status for one in effects if isinstance(one, powers.Apply) and not one.status.quiet]
    heals = [one.temporary for one in effects if isinstance(one, powers.Heal) and one.whom == "target"]
    seen = {}
    if spell.id == "contact-other-plane":  # its caster makes the save, so that it has its minute
        kinds, shown = set(), [powers.Status()]
    if powers.Chance in kinds:
        seen["a roll"] = bool(watched.table.rolls("chance"))
    elif powers.Damage in kinds:
        seen["damage"] = watched.changed("hp", lambda before, after: after < before)
    if False in heals:
        seen["healing"] = watched.changed("hp", lambda before, after: after > before)
    if True in heals:
        seen["temporary HP"] = watched.changed("temp_hp")
    if (shown and powers.Chance not in kinds) or (zone and zone.inside):
        seen["a status"] = watched.gained("effects") or watched.gained("conditions")
    if any(status.conditions or status.id in CONDITIONS for status in shown[:1]) and "a status" in seen:
        seen["a condition"] = watched.gained("conditions")
    if kinds & {powers.Transform}:
        seen["a new body"] = watched.changed("max_hp")
    if powers.Teleport in kinds:
        seen["a jump"] = watched.changed("at") if on_map else "teleport" in watched.table.log(language="en")
    if powers.Strike in kinds:
        seen["an attack"] = bool(watched.table.rolls("attack"))
    if powers.Life in kinds and not seen:
        seen["life or death"] = watched.changed("conditions") or of(watched.table, "Pal", "stable")
    if kinds & {powers.End, powers.Dispel} and not seen:
        seen["an end"] = watched.lost("conditions") or watched.lost("effects")
    if any(isinstance(one, powers.Cancel) and not one.when for one in effects):
        seen["no spell"] = not watched.table.rolls("attack")
    if powers.Grant in kinds and not seen:
        seen["more to do"] = watched.budget["feet"] > 30
    assert all(seen.values()), seen
    assert seen or zone, "it is said to be run, and does nothing"


def time_left(table, spell):
    """Return the seconds that are left of all that the spell has put on the scene."""
    everyone = decode(table.table.journal.position().state, Scene).creatures.values()
    going = [one.seconds for who in everyone for one in who.ongoing if one.power.key == spell.id]
    return going + [one.seconds for who in everyone for one in who.statuses if one.cause == spell.id]


@pytest.mark.parametrize("on_map", [False, True], ids=["no-map", "map"])
@pytest.mark.parametrize("key", slow_except(spells(), "fireball", "shield", "raise-dead", "tongues", "web"))
def test_a_spell_is_cast_paid_for_kept_and_felt(rounds, key, on_map):
    spell = spells()[key]
    table = set_table(rounds, spell, on_map)
    minutes = table.state["minutes"]
    if spell.action == "reaction":
        watched = Watched(table.do(f"end; end; {TRIGGERS[key]}" if spell.triggers else "end; end"))
        watched.do(f"choose {key}" if spell.triggers else TRIGGERS[key])
    else:
        watched = Watched(table)
        watched.do(f"{BAD_LUCK}; cast {'Mage ' * bool(spell.minutes)}{key} {aim(spell, on_map)}")
    watched.budget = table.state["budget"]

    assert of(table, "Mage", "slots") == {str(spell.level or 1): 1 if spell.level else 2}
    assert of(table, "Mage", "concentrating") == (key if spell.concentration else None)
    if spell.minutes:
        assert table.state["minutes"] - minutes >= spell.minutes
    elif spell.action != "reaction":
        assert not watched.budget[spell.action]
    if spell.seconds and spell.seconds > 6:
        assert spell.seconds in time_left(table, spell)
    if note := spell.by_hand or (spell.narrated and spell.text):
        assert note.ja in table.log()

    watched.do(LATER.get(key, ""))
    watched.play_on(3)
    assert not any(left and left >= (spell.seconds or 1 << 30) for left in time_left(table, spell))
    if not spell.narrated:
        assert_its_effects_were_seen(spell, watched, on_map)
