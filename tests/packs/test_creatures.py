"""A pack's own 5e creatures."""

import pytest
from manual import ROOT, blocks_in
from tiers import slow_except

from tansaku._engine.codec import decode, encode
from tansaku._formats.files.text_files import Upload
from tansaku._formats.packs.browsing import entry_in
from tansaku._games.rounds.content.built_in import built_in_content
from tansaku._games.rounds.content.schema import Content
from tansaku._games.rounds.content.srd.monsters import monsters
from tansaku._games.rounds.content.stat_blocks import creature_of
from tansaku._games.rounds.formats.packs import PACK_RULES
from tansaku._games.rounds.rules import repertoire

EXAMPLE = next(block.text for block in blocks_in(ROOT / "docs/monsters.md") if block.kind == "toml")
SPELLS = next(block.text for block in blocks_in(ROOT / "docs/packs.md") if "[spells." in block.text)
BODY = '[creatures.x]\nname = "X"\nac = 10\nhp = 10\n'


def test_the_example_has_all_that_it_says(load):
    loaded = load(EXAMPLE, game="rounds")
    assert loaded.said == []
    king = creature_of(loaded.content.creatures["kappa_king"])
    assert [trait.id for trait in king.traits] == [
        "magic-resistance",
        "regeneration",
        "parry",
        "nonmagical-resistance",
    ]
    assert {key: one.most for key, one in king.resources.items()} == {"legendary": 2, "spell-fog-cloud": 1}
    assert [(one.id, one.dc, one.slotless) for one in king.spells] == [
        ("ray-of-frost", 13, False),
        ("sleep", 13, False),
        ("fog-cloud", 13, True),
    ]
    assert decode(encode(loaded.content), Content) == loaded.content


def test_a_creature_casts_the_packs_own_spell(start_table):
    pack = Upload("pack.toml", f'{SPELLS}\n{BODY}spells = ["ﾌﾛｽﾄ・ﾉｳﾞｧ"]\ncasting = {{ dc = 17 }}'.encode())
    table = start_table("rounds", packs=[pack]).reopened().do("spawn x")
    [nova] = repertoire.powers(table.table.now().state.creatures["e1"])
    assert (nova.key, nova.dc, nova.is_spell, nova.slotless) == ("frost-nova", 17, True, True)
    table.close()


def test_like_and_a_wandering_row_may_name_one_of_the_srds(start_table):
    pack = '[creatures.boss]\nlike = "ゴブリン"\nname = "Boss"\nhp = 21\n'
    pack += '[wandering.cave]\nname = "Cave"\ndice = "1d2"\nrows = [{ on = [1, 2], creature = "giant bat" }]'
    table = start_table("rounds", packs=[Upload("pack.toml", pack.encode())]).do("spawn boss; wander cave")
    boss, bat = table.table.now().state.monsters
    assert (boss.name, boss.hp, boss.ac, bat.name.en) == ("Boss", 21, 15, "Giant Bat")
    assert list(table.table.content.creatures) == ["boss"]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('traits = ["Pack Tacticks"]', "Pack Tactics"),
        ('traits = ["Regeneration"]', "amount"),
        ('traits = [{ name = "Charge", dice = "1d6", amount = 20, attack = "Horn" }]', "Horn"),
        ("traits = [[1]]", "traits[1]"),
        ('spells = ["Firebal"]', "Fireball"),
        ('powers = [{ name = "P", effects = [{ do = "damage", amount = "1d6+oops" }] }]', "1d6+oops"),
        ('powers = [{ name = "P", damage = "1", when = ["sunny"] }]', "sunny"),
        ('powers = [{ name = "P", damage = "1", triggers = [{ on = "noon" }] }]', "noon"),
        ('powers = [{ name = "P", damage = "1", immune_after = "save" }]', "save"),
        ('powers = [{ name = "P", action = "legendary", repeats = "Q" }]', "Q"),
        ('powers = [{ name = "P", effects = [{ do = "apply", status = { source = "e1" } }] }]', "source"),
        ('traits = [{ name = "T", modifiers = [{ on = "ac", how = "advantage" }] }]', "ac takes"),
    ],
)
def test_a_mistake_is_named(load, line, said):
    [mistake] = load(BODY + line, game="rounds").said
    assert said in mistake


@pytest.mark.parametrize("key", slow_except(monsters(), "adult-brass-dragon", "behir", "mage", "troll"))
def test_a_monster_that_is_written_out_reads_back_the_same(load, key):
    def shown(content):
        return entry_in(content, PACK_RULES, "creatures", monsters()[key].name.en, "en")

    loaded = load(text := shown(built_in_content()), game="rounds")
    assert loaded.said == [] and shown(loaded.content) == text
    [copy] = map(creature_of, loaded.content.creatures.values())
    assert [one.key for one in repertoire.powers(copy)] == [
        one.key for one in repertoire.powers(creature_of(monsters()[key]))
    ]
