"""The SRD's monsters in play, with rigged dice (R32)."""

import pytest
from rounds.looking import creature
from rounds.scripts import ALICE, ALICE_FIRST, FIELD, MONSTER_FIRST, finish_round, initiative, of
from tables import player

from tansaku._games.rounds.content.srd.monsters import monsters
from tansaku._games.rounds.content.stat_blocks import creature_of
from tansaku._games.rounds.rules.combat.defences import after_resistance


@pytest.fixture
def facing(rounds):
    """Two hardy characters, 5 ft from a monster."""

    def open_one(monster, order=MONSTER_FIRST, feet=5, **options):
        table = rounds(**options).do("set p1 max_hp 200; set p1 hp 200; set p2 max_hp 200; set p2 hp 200")
        return table.do(f"spawn {monster}; reveal all; distance p1 e1 {feet}; distance p2 e1 {feet}; {order}")

    return open_one


def dice(table, roll_id):
    """How many dice the last such roll had."""
    return len(table.rolls(roll_id, "faces")[-1])


def lost(table, who=ALICE):
    return creature(table, who).max_hp - of(table, who, "hp")


def again(table, order=MONSTER_FIRST):
    return finish_round(table).do(order)


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("ゴブリン", "goblin"),
        ("ＧＯＢＬＩＮ", "goblin"),
        ("ｺﾞﾌﾞﾘﾝ", "goblin"),
        ("魔道士", "mage"),
        ("ヤング・レッド・ドラゴン", "young-red-dragon"),
        ("ヤングレッドドラゴン", "young-red-dragon"),
        ("ヤング レッド ドラゴン", "young-red-dragon"),
        ("young red dragon", "young-red-dragon"),
        ("ogre zombie", "ogre-zombie"),
        ("バンパイア", "vampire-vampire"),
        ("werewolf", "werewolf-hybrid"),
    ],
)
def test_a_monster_is_spawned_by_any_of_its_names(rounds, typed, key):
    table = rounds().do(f"出現 {typed} 2")
    assert [creature(table, who).name for who in ("e1", "e2")] == [monsters()[key].name] * 2
    assert not table.table.content.creatures


def test_the_figures_of_a_goblin(rounds):
    goblin = creature(rounds().do("spawn goblin"))
    assert (goblin.type, goblin.ac, goblin.hp, goblin.xp, goblin.cr) == ("humanoid", 15, 7, 50, "1/4")
    assert (goblin.senses, goblin.modifier("stealth"), goblin.orders) == ({"darkvision": 60}, 6, {})


def test_the_list_is_searched_by_name_type_and_rating(rounds):
    table = rounds()
    found = [row[0].text for row in table.do("bestiary undead cr1").reply.reply[0].rows]
    assert found == ["ghoul", "specter"]
    assert "Fire Breath" in repr(table.do("図鑑 ヤングレッドドラゴン").reply.reply)
    assert "goblin" in table.refusal("spawn gobiln")


def test_what_is_left_to_the_gm_is_told_to_the_gm_alone(rounds):
    table = rounds().do("spawn kobold; reveal all")
    assert "日光過敏" in table.log() and "日光" not in table.log(player(ALICE))


@pytest.mark.parametrize(
    ("monster", "power", "taken"),
    [
        ("wight", "spell damage 8 piercing", 8),
        ("wight", "attack +20 damage 8 piercing", 4),
        ("werewolf", "spell damage 8 piercing", 8),
        ("werewolf", "attack +20 damage 8 piercing", 0),
        ("werewolf", "attack +20 damage 8 fire", 8),
        ("xorn", "attack +20 damage 8 bludgeoning", 8),
    ],
)
def test_proof_against_ordinary_weapons_gives_way_to_a_spell(facing, monster, power, taken):
    table = facing(monster, ALICE_FIRST).do(f"power p1 thorn {power}; rig attack 10; use thorn e1")
    assert lost(table, "e1") == taken


@pytest.mark.parametrize(
    ("tag", "taken"), [("finesse", (0, 0)), ("silvered", (8, 0)), ("adamantine", (0, 8)), ("magic", (8, 8))]
)
def test_silver_adamantine_and_magic_weapons(tag, taken):
    proof = (creature_of(monsters()[key]) for key in ("werewolf-wolf", "iron-golem"))
    assert tuple(after_resistance(one, 8, "slashing", {"weapon", "hostile", tag}) for one in proof) == taken


@pytest.mark.parametrize(("hp", "count"), [(12, 4), (11, 2)])
def test_a_swarm_at_half_its_hp_deals_its_smaller_damage(facing, hp, count):
    table = facing("swarm-of-insects").do(f"set e1 hp {hp}; rig attack 15; attack p1")
    assert len(table.rolls("damage")) == 1 and dice(table, "damage") == count


@pytest.mark.parametrize(("feet", "count"), [(5, 2), (10, 1)])
def test_pack_tactics(facing, feet, count):
    table = facing("wolf 2", f"distance p1 e2 {feet}; {initiative(5, 4, 20, 3)}")
    assert (
        dice(table.do("rig attack 1 1; attack p1" if count == 2 else "rig attack 1; attack p1"), "attack")
        == count
    )


def test_blood_frenzy(facing):
    table = facing("sahuagin").do("damage p2 1; use bite p1")
    assert dice(table, "attack") == 1 and dice(table.do("use claws p2"), "attack") == 2


def test_martial_advantage(facing):
    table = facing("hobgoblin 2", f"distance p1 e2 5; {initiative(5, 4, 20, 3)}")
    assert lost(table.do("rig attack 15; rig damage 1; rig extra 3 4; attack p1")) == 2 + 7


def test_reckless(facing):
    table = facing("berserker").do("use reckless; attack p1")
    assert dice(table, "attack") == 2 and dice(table.do("end; attack e1"), "attack") == 2


def test_nimble_escape_leaves_the_action(facing):
    assert len(facing("goblin").do("disengage; attack p1").rolls("attack")) == 1


@pytest.mark.parametrize(("feet", "charges"), [(25, True), (20, False)])
def test_a_charge_needs_its_run_up(facing, feet, charges):
    table = facing("boar", feet=feet).do(
        "move toward p1; rig attack 15; rig damage 1; rig extra 6; rig save 1"
    )
    table.do("attack p1")
    assert (lost(table), of(table, ALICE, "conditions")) == ((8, ["prone"]) if charges else (2, []))


def test_a_pounce_floors_and_then_bites(facing):
    table = facing("lion", feet=30).do("move toward p1; rig attack 15; rig save 1; use claw p1")
    table.do("use pounce p1")
    assert "Bite" in table.log(language="en").rpartition("Pounce")[2] and dice(table, "attack") == 2


def test_a_stomp_needs_a_prone_target(facing):
    assert "Stomp" in facing("elephant").refusal("use stomp p1")


def test_a_grapple_restrains_until_its_dc_is_met(facing):
    table = facing("crocodile").do("rig attack 15; attack p2")
    assert of(table, "ボリス", "conditions") == ["grappled", "restrained"]
    table.do("end; end; rig escape 6; escape")
    assert of(table, "ボリス", "conditions") == ["grappled", "restrained"]
    assert "Bite" in again(table).refusal("use bite p1")
    assert of(table.do("end; end; rig escape 7; escape"), "ボリス", "conditions") == []


def test_the_swallowed_are_digested_until_the_monster_dies(facing):
    table = facing("giant-toad").do("rig attack 15; use bite p1")
    again(table).do("rig attack 15 15; use swallow p1")
    assert of(table, ALICE, "conditions") == ["blinded", "restrained"]
    before = lost(table)
    assert lost(finish_round(table).do(f"rig damage 1 2 3; {MONSTER_FIRST}")) == before + 6
    assert of(table.do("damage e1 99"), ALICE, "conditions") == []


def test_a_breath_covers_its_cone(rounds):
    table = rounds(rows=FIELD).do("place p1 5,2; place p2 2,9; spawn red-dragon-wyrmling at 2,2; reveal all")
    table.do(f"{MONSTER_FIRST}; rig damage 1 1 1 1 1 1 1; rig save 20; use fire-breath 5,2")
    assert (lost(table), lost(table, "ボリス")) == (3, 0)
    assert "Fire Breath" in finish_round(table).do(f"rig recharge 4; {MONSTER_FIRST}").refusal(
        "use fire-breath 5,2"
    )


def test_two_breaths_share_a_recharge_and_one_pushes(facing):
    table = facing("bronze-dragon-wyrmling").do("rig save 1; use repulsion-breath p1")
    assert "pushed 30 ft" in table.log(language="en")
    assert [(one.left, one.name.ja) for one in creature(table).resources.values()] == [(0, "ブレス攻撃")]


def test_frightful_presence_opens_a_multiattack_and_leaves_a_day_of_immunity(facing):
    table = facing("adult-red-dragon", f"order e1 all never; {MONSTER_FIRST}")
    table.do("rig save 1; rig save 20; use frightful-presence; use bite p2; use claw p2; use claw p2")
    assert [of(table, who, "conditions") for who in (ALICE, "ボリス")] == [["frightened"], []]
    assert "action is spent" in table.refusal("use claw p2")
    saves = len(again(table.do("end; rig save 20; end")).rolls("save"))
    assert len(table.do("use frightful-presence").rolls("save")) == saves
    assert of(table, ALICE, "conditions") == []


def test_legendary_actions_follow_others_turns_and_come_back(facing):
    table = facing("adult-red-dragon", ALICE_FIRST).do("end")
    assert table.pending["options"] == ["tail-attack", "wing-attack", "skip"]
    table.do("rig damage 1 1; rig save 1; rig save 20; choose wing-attack")
    assert (lost(table), of(table, ALICE, "conditions"), lost(table, "ボリス")) == (10, ["prone"], 10)
    assert table.do("end").pending["options"] == ["tail-attack", "skip"]
    table.do("rig attack 15 15; rig damage 1 1; choose tail-attack p2")
    assert lost(table, "ボリス") == 20 and creature(table).resources["legendary"].left == 3


def test_a_legendary_action_that_only_looks_brings_no_prompt(facing):
    table = facing("adult-red-dragon", ALICE_FIRST, feet=60).do("end; react e1 use detect")
    assert not table.pending and creature(table).resources["legendary"].left == 2


def test_legendary_resistance(facing):
    table = facing("adult-red-dragon", ALICE_FIRST)
    table.do("power p1 hold spell dc 30 condition paralysed; use hold e1; choose legendary-resistance")
    assert of(table, "e1", "conditions") == [] and creature(table).resources["legendary-resistance"].left == 2


@pytest.mark.parametrize(("face", "offered"), [(10, True), (11, True), (12, False), (9, False)])
def test_parry_is_offered_where_it_would_turn_the_blow(facing, face, offered):
    table = facing("bandit-captain", ALICE_FIRST).do(f"rig attack {face}; attack e1")
    assert bool(table.pending) == offered
    assert bool(lost(table.do("choose parry" if offered else ""), "e1")) == (face == 12)


def test_a_mage_spends_slots_and_raises_its_shield(facing):
    table = facing("mage", feet=30).do("rig damage 1 1 1 1 1 1 1 1; rig save 10; cast fireball p1")
    assert (lost(table), of(table, "e1", "slots")["3"]) == (8, 2)
    table.do("end; distance p1 e1 5; rig attack 10; attack e1; choose shield")
    assert (lost(table, "e1"), of(table, "e1", "ac")) == (0, 17)


def test_innate_spells_have_their_own_uses(facing):
    table = facing("oni").do("cast sleep p1")
    assert "Sleep" in again(table).refusal("cast sleep p1")
    assert "invisible" in of(table.do("cast invisibility e1"), "e1", "conditions")


def test_magic_resistance(casters):
    table = casters().do(f"spawn imp; reveal all; {initiative(20, 4, 3, 2, 1)}")
    assert dice(table.do("cast fireball e1"), "save") == 2


@pytest.mark.parametrize(
    ("blow", "face", "hp"), [("6 slashing", 8, 1), ("6 slashing", 7, 0), ("6 radiant", 20, 0)]
)
def test_undead_fortitude(facing, blow, face, hp):
    assert of(facing("zombie").do(f"set e1 hp 3; rig save {face}; damage e1 {blow}"), "e1", "hp") == hp


def test_relentless_works_once(facing):
    table = facing("boar").do("set e1 hp 3; damage e1 7")
    assert of(table, "e1", "hp") == 1 and of(table.do("damage e1 1"), "e1", "hp") == 0


@pytest.mark.parametrize(("kind", "wounds"), [("slashing", [20, 10]), ("fire", [30, 20])])
def test_regeneration_stops_for_a_turn_after_fire(facing, kind, wounds):
    table = facing("troll").do(f"damage e1 30 {kind}")
    assert [lost(again(table), "e1") for _ in range(2)] == wounds


@pytest.mark.parametrize(("kind", "hp"), [("slashing", 10), ("acid", 0)])
def test_a_felled_troll_rises_unless_it_is_burnt(facing, kind, hp):
    table = facing("troll").do(f"damage e1 200 {kind}")
    assert "unconscious" in of(table, "e1", "conditions")
    assert of(again(table), "e1", "hp") == hp and creature(table).able == bool(hp)


def test_absorption(facing):
    assert lost(facing("iron-golem").do("damage e1 20 force; damage e1 15 fire"), "e1") == 5


def test_a_death_burst_strikes_those_beside_it(facing):
    table = facing("magma-mephit").do("distance p2 e1 10; rig damage 3 4; rig save 1; damage e1 99")
    assert (lost(table), lost(table, "ボリス")) == (7, 0)


def test_a_heated_body_burns_one_who_hits_it(facing):
    assert lost(facing("azer", ALICE_FIRST).do("rig attack 15; rig damage 1; rig damage 9; attack e1")) == 9


def test_a_stench_is_saved_against_once(facing):
    table = facing("ghast", f"rig save 20; rig save 1; {ALICE_FIRST}").do("end")
    assert [of(table, who, "conditions") for who in (ALICE, "ボリス")] == [[], ["poisoned"]]
    assert len(again(table, ALICE_FIRST).rolls("save")) == 2


def test_an_undiscovered_monster_has_no_aura(rounds):
    table = rounds().do(f"spawn ghast; set e1 stealth +30; distance p1 e1 5; {ALICE_FIRST}")
    assert table.rolls("save") == []


@pytest.mark.parametrize(("face", "conditions"), [(1, ["petrified"]), (20, [])])
def test_a_second_failed_save_turns_to_stone(facing, face, conditions):
    table = facing("cockatrice").do("rig attack 15; rig save 1; attack p1")
    assert of(table, ALICE, "conditions") == ["restrained"]
    assert of(table.do(f"end; rig save {face}; end"), ALICE, "conditions") == conditions


@pytest.mark.parametrize(("face", "most"), [(1, 194), (20, 200)])
def test_life_drain(facing, face, most):
    table = facing("specter").do(f"rig attack 15; rig damage 1 2 3; rig save {face}; attack p1")
    assert (of(table, ALICE, "hp"), creature(table, ALICE).max_hp) == (194, most)


def test_a_vampire_bites_only_its_captive_and_heals_by_what_it_drains(facing):
    table = facing("vampire-spawn").do("damage e1 20 force")
    assert "Bite" in table.refusal("use bite p1")
    table.do("rig attack 15; use grab p1; rig attack 15; rig damage 1; rig damage 3 4; use bite p1")
    assert (creature(table, ALICE).max_hp, lost(table, "e1")) == (193, 13)


def test_a_spiders_venom_leaves_its_victim_stable(rounds):
    table = rounds().do(f"spawn giant-spider; reveal all; distance p1 e1 5; {MONSTER_FIRST}")
    table.do("rig attack 15; rig damage 1; rig save 1; rig poison 4 4; attack p1")
    assert creature(table, ALICE).stable and "paralysed" in of(table, ALICE, "conditions")


def test_flyby_draws_no_opportunity_attack(facing):
    assert [bool(facing(bird, name=bird).do("move away p1").pending) for bird in ("owl", "hawk")] == [
        False,
        True,
    ]


def test_an_invisible_imp_shows_itself_by_attacking(facing):
    table = facing("imp").do("use invisibility")
    assert of(table, "e1", "conditions") == ["invisible"]
    assert of(again(table).do("attack p1"), "e1", "conditions") == [] and dice(table, "attack") == 2


@pytest.mark.parametrize("key", ["veteran", "half-red-dragon-veteran"])
def test_a_veteran_has_one_blow_of_its_shortsword(facing, key):
    table = facing(key).do("use longsword p1; use longsword p1; use shortsword p1")
    table.refusal("use shortsword p1")
    again(table).do("use longsword-two-hands p1; use longsword-two-hands p1").refusal("use shortsword p1")


def test_a_mimic_sticks_to_whom_it_hits(facing):
    table = facing("mimic").do("rig attack 15; rig damage 4; use sticky-pseudopod p1; end")
    assert (lost(table), of(table, ALICE, "held_by")) == (7, "e1")
    assert of(table.do("rig escape 20 1; escape"), ALICE, "held_by") == "e1"


def test_the_list_is_in_the_order_of_its_readers_language(rounds):
    table = rounds()

    def names(query, language):
        return [row[1].text for row in table.client(language=language).answer_to(f"bestiary {query}")[0].rows]

    assert names("", "en")[:2] == ["Aboleth", "Acolyte"]
    japanese = names("", "ja")
    assert {name[0] for name in japanese[:20]} == {"ア"}
    assert japanese.index("アークメイジ") < japanese.index("アコライト") < japanese.index("アボレス")
    assert names("goblin", "ja")[0] == "ゴブリン"
