"""Any pack that passes the check plays. The packs are drawn at random from the content's own types."""

import os
from contextlib import suppress
from itertools import islice
from random import Random

import pytest
from msgspec import inspect
from playthrough import legal_line
from tables import table_options
from tiers import slow_except

from tansaku._formats.files.text_files import Upload
from tansaku._formats.packs.toml_writing import as_toml
from tansaku._games.rounds.abilities.clauses import Clause
from tansaku._games.rounds.content.srd.features import features
from tansaku._games.rounds.content.srd.spells import spells
from tansaku._games.tower.studies.foe_odds import foe_odds
from tansaku._tables.games import find_game
from tansaku._tables.packs import load_packs
from tansaku._tables.simulating import SimulationRequest, SimulationRun
from tansaku._wording import LANGUAGES, Refusal, Text

_SEEDS = range(*map(int, os.environ.get("PACK_SEEDS", "0,6").split(",")))  # FIRST,END for a longer hunt
SEEDS = [*_SEEDS[:2], *(pytest.param(seed, marks=pytest.mark.slow) for seed in _SEEDS[2:])]
NAMES = [
    "牙",
    "two words",
    "7",
    "e1",
    "a;b",
    '"q"',
    "{x}",
    "fate",
    "all",
    "=1+1",
    "<b>",
    "傷薬",
    "2D6",
    "x 2",
    "-",
]
DICE = ["0", "1", "1D1", "1D3", "1D6", "2D6", "2D6-9", "3D+20", "10D6", "1D100", "200D6", "9999", "-5"]
CLAUSES = ["melee", "!hit", "other:hurt", "self:bloodied|other:held", "feet<=5", "!mine:a", "dealt>0"]
IDS = ["a", "b", "c"]
WORDS = {
    "chart": ["a", "event", "double", "chest_1", "area_count", "encounter"],
    "checks": ["hit", "evade", "hide", "luk", "check"],
    "prompt": ["choice", "spring", "mushroom"],
    "id": ["go", "leave", "known", "drink", "skip", "check", "fight"],
    **dict.fromkeys(("item", "skills", "skill", "summon", "always_drops", "creature", "resource"), IDS),
}


class Writer:
    def __init__(self, chosen, seed):
        self.rng, self.rules = Random(seed), chosen.file_formats.packs.rules
        fields = inspect.type_info(chosen.content_type).fields
        self.sections = {field.name: field.type.value_type for field in fields}

    def value(self, kind, field="", bounds=(0, 0), depth=0):
        rng = self.rng
        kinds = [one for one in getattr(kind, "types", [kind]) if not isinstance(one, inspect.NoneType)]
        match rng.choice(kinds):
            case inspect.StructType() as struct if struct.cls is not Text:
                return self.struct(struct, depth + 1)
            case inspect.IntType() | inspect.FloatType() as number:
                least, most = bounds if number.ge is None else (number.ge, number.le)
                return min(max(rng.choice([least, most, 0, 1, 1, 2, 3, 5, 10, -1]), least), most)
            case inspect.BoolType():
                return rng.random() < 0.5
            case inspect.LiteralType() as literal:
                return rng.choice(literal.values)
            case inspect.CustomType() as custom if custom.cls is Clause:
                return rng.choice(CLAUSES)
            case inspect.CustomType():
                return rng.choice(DICE)
            case inspect.DictType() as mapping:
                key = self.value(mapping.key_type, field, (1, 9))
                return {str(key): self.value(mapping.value_type, field, bounds, depth)}
            case inspect.TupleType() as fixed:
                return [self.value(item, field, bounds) for item in fixed.item_types]
            case inspect.CollectionType() as items:
                count = 1 if field == "drops" else rng.randint(1, 2)
                return [self.value(items.item_type, field, bounds, depth) for _ in range(count)]
        return rng.choice(WORDS.get(field, NAMES))

    def struct(self, kind, depth=0):
        bounds = self.rules.bounds.get(kind.cls, {})
        return ({kind.tag_field: kind.tag} if kind.tag_field else {}) | {
            field.name: self.value(
                field.type, field.name, bounds.get(field.name, self.rules.usual_bounds), depth
            )
            for field in kind.fields
            if field.name not in self.rules.internal.get(kind.cls, ())
            if field.required or self.rng.random() < (min(0.35, 7 / len(kind.fields)) if depth < 5 else 0)
        }

    def row(self, section, on):
        [rows] = [field.type for field in self.sections[section].fields if field.name == "rows"]
        return self.struct(rows.item_type) | {"on": on}

    def tower(self):
        """Entries to try in turn, the later ones naming the earlier."""
        for key in IDS:
            yield "skills", key, lambda: self.struct(self.sections["skills"])
        for key in IDS:
            yield "items", key, lambda: self.struct(self.sections["items"])
            yield "enemies", key, lambda: self.struct(self.sections["enemies"])
        yield (
            "charts",
            "a",
            lambda: {"name": "a", "dice": "1D2", "rows": [self.row("charts", n) for n in (1, 2)]},
        )
        yield "charts", "event", lambda: {"rows": [self.row("charts", n) for n in (2, 3, 4, 5)]}
        yield "charts", "chest_1", lambda: {"rows": [self.row("charts", [1, 3])]}
        yield "requests", "a", lambda: self.struct(self.sections["requests"]) | {"stratum": 1}
        yield "strata", "1", lambda: {"enemies": IDS, self.rng.choice(["boss", "foe"]): self.rng.choice(IDS)}

    def creature(self):
        """A creature has so many parts that each must be drawn until it is sound by itself."""
        kind, body = self.sections["creatures"], {"name": "a", "ac": 12, "hp": 40}
        parts = {field.name: field.type for field in kind.fields}

        def is_sound(part):
            text = as_toml("creatures", "a", body | part, "ja")
            return not load_packs(find_game("rounds"), [Upload("part.toml", text.encode())]).mistakes

        drawn = (self.struct(parts["powers"].item_type) | {"name": f"p{n}"} for n in range(40))
        powers = list(islice((one for one in drawn if is_sound({"powers": [one]})), 3))
        numbers = {"dice": "1D6", "amount": 10, "dc": 12}
        traits = [{"name": key, **numbers} for key in self.rng.sample(list(features()), 3)]
        others = {key: value for key, value in self.struct(kind).items() if is_sound({key: value})}
        return (
            body | others | {"powers": powers, "traits": traits, "spells": self.rng.sample(list(spells()), 2)}
        )

    def rounds(self):
        for key in IDS:
            yield "creatures", key, self.creature
        for key in ("half", "one"):
            yield (
                "wandering",
                key,
                lambda: {"rows": [self.row("wandering", [1, 10]), {"on": [11, 20], "creature": "a"}]},
            )


def sound_pack(chosen, seed):
    writer, text = Writer(chosen, seed), ""
    for section, key, write in getattr(writer, chosen.id)():
        for _ in range(12):
            longer = text + as_toml(section, key, write(), "ja")
            if not load_packs(chosen, [Upload("random.toml", longer.encode())]).mistakes:
                text = longer
                break
    assert text
    return Upload("random.toml", text.encode())


def play_on(table, rng, nudges):
    """The built-in player's moves and the listed ones must be accepted. Only a nudge may be refused."""
    client = table.client()
    for _ in range(40):
        if rng.random() < 0.2:
            with suppress(Refusal):
                client.submit(rng.choice(nudges))
        else:
            client.submit(legal_line(table, rng) if rng.random() < 0.25 else "auto")
        client.view()
    assert all(table.report(language=language)["log"] for language in LANGUAGES)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_tower_pack_plays(start_table, seed, monkeypatch):
    monkeypatch.setattr("tansaku._games.tower.studies.foe_odds.RUNS", 20)
    chosen, rng = find_game("tower"), Random(seed)
    sheet = "name,level,hp,mp,skills,items\n" + "".join(f'{name},5,70,60,"a,b,c","a,b,c"\n' for name in "XYZ")
    options = {"packs": [sound_pack(chosen, seed)], "party": [Upload("party.csv", sheet.encode())]}
    options |= {"floor": rng.choice([1, 1, 4]), "rules": ["open_events=supplement"]}
    table = start_table("tower", seed=seed, **options)
    assert 0 <= foe_odds(table.table.now().state, table.table.content, 2).by_area[-1] <= 1
    play_on(table, rng, ["chart event", "enemy add a 3", "equip X a", "odds", "help", "shop", "auto fight"])
    request = SimulationRequest(table_options(**options), runs=1)
    assert SimulationRun(chosen, request).experiments[0].run(rng)


@pytest.mark.parametrize("seed", slow_except(_SEEDS, _SEEDS[0]))
def test_a_random_rounds_pack_plays(start_table, seed):
    table = start_table(
        "rounds", seed=seed, packs=[sound_pack(find_game("rounds"), seed)], map=[None, "rooms"][seed % 2]
    )
    assert any(block.powers for block in table.table.content.creatures.values())
    table.do("spawn a; reveal all; distance p1 e1 5" if seed % 2 == 0 else "")
    play_on(
        table, Random(seed), ["wander", "spawn b", "creature b", "reveal all", "bestiary c", "odds", "help"]
    )
