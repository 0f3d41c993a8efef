"""Real monster lists and maps: `python checks/shared_monsters_and_maps.py SHARED_FOLDER`."""

import json
import re
import sys
from collections import Counter
from itertools import pairwise, product
from pathlib import Path
from random import Random

import shapely
from msgspec.structs import replace

from tansaku._engine.events import Mark
from tansaku._engine.simulation import Simulation
from tansaku._games.rounds import grid
from tansaku._games.rounds.abilities.powers import Damage
from tansaku._games.rounds.commands.moving import Walk, WorkDoor
from tansaku._games.rounds.commands.pacing import StartRound
from tansaku._games.rounds.commands.staging import Place, Reveal, SetDistance, Wander
from tansaku._games.rounds.content.built_in import SAMPLE_PARTY, built_in_content
from tansaku._games.rounds.content.listed_powers import playable
from tansaku._games.rounds.content.schema import faults_in
from tansaku._games.rounds.content.srd.monsters import monsters
from tansaku._games.rounds.content.stat_blocks import creature_of
from tansaku._games.rounds.formats.characters.party import read_rounds_party
from tansaku._games.rounds.formats.maps.map_files import read_map_file
from tansaku._games.rounds.formats.monsters.actions import stem
from tansaku._games.rounds.formats.monsters.bestiary import read_bestiary
from tansaku._games.rounds.game import GAME, new_scene, open_scene
from tansaku._games.rounds.rules.exploration.wandering import bring_on
from tansaku._games.rounds.rules.state import RoundsSwitches
from tansaku._wording import spellings

MONSTERS, MAPS = 334, 4
ROUNDS_A_FIGHT = 6
HAIR = 0.004  # of a square: the drawing tool's own rounding leaves gaps this small where walls join


class Watched(Simulation):
    """The built-in player runs both sides. A move that the rules refuse raises."""

    def __init__(self, content, terrain=None):
        party, _ = read_rounds_party([SAMPLE_PARTY / "en.csv"])
        super().__init__(GAME.autopilot, new_scene(party, RoundsSwitches(), terrain), content, Random(1))
        self.told = Counter()
        open_scene(self)

    def tell(self, kind, /, **args):
        self.told[kind, not isinstance(args.get("name", ""), str)] += 1  # and whether of a monster

    def play(self, rounds):
        for _ in range(rounds):
            if all(hero.dead for hero in self.state.party):
                return
            StartRound().apply(self)
            while self.state.turn:
                self.step()


def require(holds, what):
    if not holds:
        sys.exit(f"FAILED: {what}")


def check_figures(entry, block, *, built_in):
    """Against the file's own fields, since we read attacks and saves from the prose."""
    name = entry["name"]
    powers = {stem(spellings(power.name)[-1]): power for power in reversed(block.powers)}
    armour = [one["value"] for one in entry["armor_class"]][: None if built_in else 1]
    require(block.ac in armour and block.hp == entry["hit_points"], name)
    require(creature_of(block).xp == entry["xp"], f"{name}: XP")
    cast = [one["spellcasting"] for one in entry.get("special_abilities", []) if "spellcasting" in one]
    require(len(block.spells) == len({s["name"] for one in cast for s in one["spells"]}), f"{name}: spells")
    require(sum(block.slots) == sum(sum(one.get("slots", {}).values()) for one in cast), f"{name}: slots")
    for action in entry.get("actions", []):
        power, what = powers.get(stem(action["name"])), f"{name}: {action['name']}"
        listed = [one for one in action.get("damage", []) if "damage_dice" in one]
        noted = any(spellings(note)[-1].startswith(action["name"]) for note in block.notes)
        require(power or noted or action["name"] == "Multiattack" or "options" in action, f"{what} is lost")
        if not power:
            continue
        effects = list(playable(power).all_effects)
        if "attack_bonus" in action and listed:
            require(power.attack == action["attack_bonus"], f"{what}: to hit")
            require(power.reach or power.range, f"{what}: reach")
            dealt = [one for one in effects if isinstance(one, Damage)]
            require(len(dealt) >= len(listed) or noted, f"{what}: damage")
        if power.save and "dc" in action:
            stated = action["dc"]["dc_type"]["index"], action["dc"]["dc_value"]
            require((power.save, power.dc) == stated or f"DC {power.dc} " in action["desc"], f"{what}: save")
        if (held := re.search(r"is grappled \(escape DC (\d+)", action["desc"])) and power.attack is not None:
            require(power.grapple and power.grapple.dc == int(held[1]), f"{what}: grapple")
        if shaped := re.search(r"(\d+)-foot (cone|line)", action["desc"]):
            require((power.area.size, power.area.shape) == (int(shaped[1]), shaped[2]), f"{what}: area")


def check_monsters(file, terrain):
    blocks, warnings = read_bestiary(file)
    require(len(blocks) == MONSTERS and warnings, "every monster loads, with a warning")
    content = replace(built_in_content(), creatures=blocks)
    require(not faults_in(content), faults_in(content))
    for entry in json.loads(file.read_text("utf-8")):
        check_figures(entry, blocks[entry["index"]], built_in=False)
        check_figures(entry, monsters()[entry["index"]], built_in=True)
    for key, block in blocks.items():
        for ground in (None, terrain):
            fight, monster = Watched(content, ground), creature_of(block)
            if not ground:  # so that even the weakest lives to act
                monster.hp = monster.max_hp = 9_999
            bring_on(fight, monster, Mark("R19", "gm"))
            Reveal().apply(fight)
            if not ground:
                SetDistance((fight.state.party[0].id, monster.id), 5).apply(fight)
            fight.play(2 if ground else ROUNDS_A_FIGHT)
            struck = sum(fight.told[kind, True] for kind in ("intent.attack", "attack.used", "cast.used"))
            armed = any(power.attack is not None and not power.when for power in block.powers)
            require(ground or struck or not armed, f"{key} never attacks")
    noted = sum(bool(block.notes) for block in blocks.values())
    powers = [power for block in blocks.values() for power in block.powers]
    saves, routines = sum(bool(p.save) for p in powers), sum(bool(b.multiattack) for b in blocks.values())
    print(f"{len(blocks)} monsters load and fight; {routines} have a multiattack, and {noted} have notes")
    print(f"{len(powers)} powers, {saves} of them with a save")


def rooms_of(file):
    """Each square's room, from the file itself: the pieces left when its lines are cut out of the plane."""
    drawn = json.loads(file.read_text("utf-8"))
    origin, size = drawn["resolution"]["map_origin"], drawn["resolution"]["map_size"]
    lines = [*drawn["line_of_sight"], *drawn.get("objects_line_of_sight", [])]
    lines += [portal["bounds"] for portal in drawn["portals"] if portal["closed"]]
    cuts = [
        shapely.LineString([(point["x"] - origin["x"], point["y"] - origin["y"]) for point in pair]).buffer(
            HAIR
        )
        for line in lines
        for pair in pairwise(line)
    ]
    pieces = shapely.get_parts(shapely.box(0, 0, size["x"], size["y"]).difference(shapely.union_all(cuts)))
    return {
        (x, y): number
        for number, piece in enumerate(pieces)
        for x, y in product(range(size["x"]), range(size["y"]))
        if shapely.contains_xy(piece, x + 0.5, y + 0.5)
    }


def leaks(terrain, rooms):
    for square, room in rooms.items():
        for seen in grid.visible(terrain, grid.Body(square)):
            if rooms.get(seen, room) != room:
                yield square, seen


def cover_leaks(terrain, rooms):
    """Cover is worked out apart from the field of view. Near pairs are all tried, and far ones sampled."""
    squares, chance = list(rooms), Random(0)
    near = [((x, y), (x + dx, y + dy)) for x, y in squares for dx, dy in product(range(-2, 3), repeat=2)]
    for one, other in near + [chance.sample(squares, 2) for _ in range(3_000)]:
        apart = rooms.get(other, rooms[one]) != rooms[one]
        if apart and grid.cover(terrain, grid.Body(one), grid.Body(other)) != "total":
            yield one, other


def check_doors(terrain, name):
    """Each door between two squares is opened by hand, shut again, and then walked through."""
    worked = 0
    for (start, end), doors in grid.doorways(terrain).doors_on.items():
        offered = grid.doors_around(terrain, grid.Body(start)).get(end)
        if not offered or end not in dict(grid.Routes(terrain, grid.Body(start), limit=5)):
            continue
        table = Watched(built_in_content(), terrain.with_doors(doors, opened=False))
        scene = table.state
        scene.creatures = {scene.party[0].id: scene.party[0]}
        for move in (Place(scene.party[0].id, start), StartRound(), WorkDoor(square=end)):
            move.apply(table)
        require(set(doors) <= set(scene.map.opened), f"{name}: the door at {end} opens")
        WorkDoor(square=end).apply(table)
        require(end not in grid.visible(scene.map, grid.Body(start)), f"{name}: the door at {end} shuts")
        Walk(to=end).apply(table)
        require(scene.party[0].at == end and set(doors) <= set(scene.map.opened), f"{name}: through {end}")
        worked += 1
    require(worked >= 2 * sum(map(bool, grid.doorways(terrain).sides)), f"{name}: a door cannot be used")


def check_map(file):
    terrain, rooms = read_map_file(file).terrain, rooms_of(file)
    leak = next(leaks(terrain, rooms), None) or next(cover_leaks(terrain, rooms), None)
    require(not leak, f"{file.name}: {leak} see each other")
    longest_first = sorted(terrain.walls, key=lambda wall: -abs(wall[2] - wall[0]) - abs(wall[3] - wall[1]))
    broken = (replace(terrain, walls=tuple(w for w in terrain.walls if w != wall)) for wall in longest_first)
    require(any(next(leaks(one, rooms), None) for one in broken), f"{file.name}: a dropped wall goes unseen")
    check_doors(terrain, file.name)
    table = Watched(built_in_content(), terrain)
    starts = [hero.at for hero in table.state.party]
    require(len({rooms[square] for square in starts}) == 1, f"{file.name}: the party starts apart")
    Wander().apply(table)
    table.play(ROUNDS_A_FIGHT)
    require(table.told["move.to", False], f"{file.name}: nobody moves")
    print(f"{file.name}: {len(set(rooms.values()))} sealed rooms; a dropped wall is caught")


def main(shared):
    maps = sorted((shared / "samples" / "uvtt").glob("*vtt"))
    require(len(maps) == MAPS, "all the maps are there")
    for file in maps:
        check_map(file)
    check_monsters(shared / "samples" / "srd" / "5e-SRD-Monsters.json", read_map_file(maps[0]).terrain)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
