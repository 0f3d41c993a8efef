"""What an imported actor can do at the table."""

import json
from pathlib import Path

import pytest
from formats.foundry_actors import (
    actor,
    character,
    daily,
    deals,
    dice,
    effect,
    feat,
    in_a_fight,
    item,
    of_class,
    saving,
    spell,
    spending,
    weapon,
)
from rounds.scripts import of

from tansaku._dice import Dice
from tansaku._engine.codec import encode
from tansaku._games.rounds.content.srd.features import features
from tansaku._games.rounds.content.srd.spells import spells
from tansaku._games.rounds.formats.foundry.listed import revisions

CLERIC = of_class("Cleric", 5, "full", "wis")
NEW_CLERIC = of_class("Cleric", 5, "full", "wis", "2024")
A_MINUTE = {"value": 1, "units": "minute"}


def fault(name):
    return json.loads((Path(__file__).parent / "foundry_faults" / f"{name}.json").read_text("utf-8"))


def lost(table):
    return 100 - of(table, "e1", "hp")


def healing(formula, more=0, **activity):
    return {"type": "heal", "healing": dice(formula, "healing", more=more), **activity}


def test_a_spell_is_cast_with_its_own_classs_ability():
    assert character(fault("source-item"))[1]["bolt"].attack == 7


@pytest.mark.parametrize(
    ("source", "attack"),
    [({"sourceClass": "bard"}, 5), ({"sourceItem": "class:bard"}, 5), ({"ability": "str"}, 6), ({}, 7)],
)
def test_where_a_spells_ability_comes_from(source, attack):
    bolt = spell("Fire Bolt", 0, deals("attack", dice("1d10", "fire", more=1)), **source)
    assert character(actor(CLERIC, of_class("Bard", 1, "full", "cha"), bolt))[1]["fire-bolt"].attack == attack


def test_a_weapon_rolls_its_low_dice_again(tmp_path):
    table = in_a_fight(tmp_path, fault("die-modifier"))
    assert lost(table.do("rig attack 15; rig damage 1 5; rig damage 6; attack e1")) == 5 + 6 + 4


@pytest.mark.parametrize(("formula", "rigs", "total"), [("2d6min3", ["1 5"], 8), ("1d8x", ["8", "2"], 10)])
def test_a_weapons_dice_have_a_least_or_explode(tmp_path, formula, rigs, total):
    table = in_a_fight(tmp_path, actor(of_class("Hermit", 1), weapon("Blade", formula)))
    table.do("; ".join(["rig attack 15", *(f"rig damage {faces}" for faces in rigs), "attack e1"]))
    assert lost(table) == total + 3


def test_a_weapon_whose_dice_cannot_be_read_is_kept_and_named():
    _, powers, warnings = character(actor(of_class("Hermit", 1), weapon("Mace", "2d6kh")))
    assert powers["メイス"].damage == Dice(1, 6, 3) and "the SRD's are used: Mace" in warnings


def test_a_teleport_hurts_nobody(tmp_path):
    table = in_a_fight(tmp_path, fault("willing-damage")).do("cast Hop e1")
    assert lost(table) == 0 and of(table, "Test", "slots")["4"] == 0
    assert "4D6 force" in table.log(language="en")


@pytest.mark.parametrize("name", ["Web", "Silk Trap"])
def test_the_fire_of_a_web_is_not_what_casting_it_does(tmp_path, name):
    web = spell(name, 2, saving("dex", dice("2d4", "fire"), on_save="full"), duration=A_MINUTE)
    web["system"]["target"] = {"template": {"type": "cube", "size": 20}}
    table = in_a_fight(tmp_path, actor(CLERIC, web)).do(f'rig save 1; cast "{name}" e1')
    assert lost(table) == 0 and of(table, "Tess", "slots")["2"] == 2


def test_a_pool_is_spent_by_the_point(tmp_path):
    table = in_a_fight(tmp_path, fault("pool-heal"), "set p1 hp 1").do("use Touch p1 20")
    assert of(table, "Test", "hp") == 21
    assert "5" in table.log().splitlines()[-1]
    assert [own.most for own in character(fault("pool-heal"))[0].resources.values()] == [25]


def test_a_passing_enchantment_is_left_out_whole():
    _, powers, warnings = character(fault("enchantment"))
    assert (powers["Blade"].attack, powers["Blade"].damage) == (3, Dice(1, 6))
    assert "for the moment was left out" in warnings


def test_a_duration_of_foundry_14_makes_an_effect_passing():
    one, _, warnings = character(fault("v14-duration"))
    assert one.ac == 10 and "for the moment was left out: Ward" in warnings


@pytest.mark.parametrize(
    ("name", "more"),
    [
        ("Fireball", {}),
        ("ファイアーボール", {}),
        ("火の玉 / Fireball", {}),
        ("Fireball（火の玉）", {}),
        ("火の玉", {"identifier": "fireball"}),
    ],
)
def test_a_spell_of_the_srd_is_ours_by_any_name(name, more):
    fireball = spell(name, 3, saving("dex", dice("8d6", "fire", more=1)), feet=150, **more)
    (known,) = character(actor(CLERIC, fireball))[0].spells
    assert (known.id, known.own) == ("fireball", None)


def test_a_copy_that_became_another_spell_is_not_ours():
    copy = spell("Ember", 1, saving("dex", dice("2d6", "fire")), identifier="fireball")
    assert [known.id for known in character(actor(CLERIC, copy))[0].spells] == ["ember"]


def test_the_actors_dice_win_and_grow_with_the_slot(tmp_path):
    cure = spell("Cure Wounds", 1, healing("2d8+@mod", more=2), feet=5, rules="2024")
    table = in_a_fight(tmp_path, actor(NEW_CLERIC, cure), "set p1 hp 1")
    table.do("rig heal 1 2 3 4; cast cure-wounds p1 level 2")
    assert of(table, "Tess", "hp") == 1 + 10 + 4
    assert "キュア・ウーンズ" in table.log() and "Cure" not in table.log()


def test_the_actors_dc_type_range_and_timing_win():
    own = saving("con", dice("9d6", "cold", more=1))
    own["save"]["dc"] = {"formula": "19"}
    found = character(actor(CLERIC, spell("Fireball", 3, own, action="bonus", feet=40)))[1]["fireball"]
    assert (found.dc, found.save, found.range, found.action) == (19, "con", (40, 40), "bonus")
    assert (str(found.failed[0].amount), found.failed[0].type) == ("(9+up)d6", "cold")


def test_foundrys_shorthand_does_not_spoil_our_spells():
    darts = spell("Magic Missile", 1, deals("damage", dice("1d4+1", "force")), feet=120)
    sleep = spell("Sleep", 1, deals("damage", dice("5d8", more=2)), feet=90)
    assert [known.own for known in character(actor(CLERIC, darts, sleep))[0].spells] == [None, None]


def test_a_spell_that_became_a_save_is_built_anew():
    wounds = spell("Inflict Wounds", 1, saving("con", dice("2d10", "necrotic", more=1)), feet=5, rules="2024")
    found = character(actor(NEW_CLERIC, wounds))[1]["inflict-wounds"]
    assert (found.attack, found.save, found.name) == (None, "con", spells()["inflict-wounds"].name)


def test_the_sleep_of_2024_takes_two_failed_saves(tmp_path):
    sleep = spell("Sleep", 1, saving("wis"), duration=A_MINUTE, properties=["concentration"], rules="2024")
    table = in_a_fight(tmp_path, actor(NEW_CLERIC, sleep), "creature 鬼 10 9 initiative -20; reveal all")
    assert of(table.do("rig save 1; cast sleep e1"), "e1", "conditions") == ["incapacitated"]
    table.do("rig save 1; end")
    while table.state["turn"] != "e2":
        table.do("end")
    assert "unconscious" in of(table, "e1", "conditions")
    assert "unconscious" not in of(table.do("drop p1"), "e1", "conditions")


def test_a_2014_rule_that_stands_in_is_named():
    image = spell("Mirror Image", 2, {"type": "utility"}, feet=0, rules="2024")
    assert "2024 rule differs in its details: Mirror Image" in character(actor(NEW_CLERIC, image))[2]


def test_the_divine_smite_of_2024_is_a_spell_that_follows_a_hit(tmp_path):
    paladin = of_class("Paladin", 5, "half", "cha", "2024")
    smite = spell(
        "Divine Smite",
        1,
        deals("damage", dice("2d8", "radiant", more=1)),
        action="bonus",
        feet=0,
        rules="2024",
        uses=daily(1),
    )
    document = actor(paladin, weapon("Blade"), smite)
    assert "divine-smite" not in [trait.id for trait in character(document)[0].traits]
    table = in_a_fight(tmp_path, document)
    table.do("rig attack 15; rig damage 1; rig extra 2 3; attack e1; choose divine-smite-free")
    assert lost(table) == 4 + 5 and of(table, "Tess", "slots") == {"1": 4, "2": 2}


def test_an_older_smite_waits_for_the_next_hit(tmp_path):
    smite = spell(
        "Booming Smite",
        1,
        deals("damage", dice("2d6", "thunder")),
        action="bonus",
        feet=0,
        duration=A_MINUTE,
        properties=["concentration"],
    )
    table = in_a_fight(tmp_path, actor(CLERIC, weapon("Blade"), smite)).do('cast "Booming Smite"')
    assert lost(table) == 0
    assert lost(table.do("rig attack 15; rig damage 1; rig extra 2 3; attack e1")) == 4 + 5


def test_a_spell_that_the_srd_lacks_brings_its_modifiers(tmp_path):
    ward = spell(
        "Ward",
        1,
        {"type": "utility", "effects": [{"_id": "Ward"}]},
        duration=A_MINUTE,
        properties=["concentration"],
    )
    ward["effects"] = [effect("Ward", {"system.attributes.ac.bonus": "3"}, transfer=False)]
    table = in_a_fight(tmp_path, actor(CLERIC, ward)).do("cast Ward")
    assert of(table, "Tess", "ac", "concentrating") == (15, "ward")


def test_a_choice_of_damage_types_is_an_option():
    orb = spell("Orb", 1, deals("attack", dice("3d8", "acid", "cold"), attack={"type": {"value": "ranged"}}))
    assert [option.id for option in character(actor(CLERIC, orb))[1]["orb"].options] == ["acid", "cold"]


def test_who_can_cast_what_is_not_ticked():
    items = [
        spell("Bless", 1),
        spell("Bane", 1, prepared=0),
        spell("Alarm", 1, prepared=0, properties=["ritual"]),
    ]

    def known(caster):
        return [
            (one.id, one.slotless)
            for one in character(actor(of_class(caster, 3, "full", "cha"), *items))[0].spells
        ]

    assert known("Cleric") == [("bless", False)]
    assert known("Wizard") == [("bless", False), ("alarm", True)]
    assert known("Sorcerer") == [("bless", False), ("bane", False), ("alarm", False)]


def test_a_wand_casts_its_spell_for_charges_at_its_own_dc():
    cast = {"type": "cast", "spell": {"level": 4, "challenge": {"override": True, "save": 17}}} | spending(
        amount="2"
    )
    wand = item("Wand", "equipment", cast, properties=["mgc"], uses=daily(7))
    copy = spell("Fireball", 3, feet=150) | {"flags": {"dnd5e": {"cachedFor": ".Item.Wand.Activity.a0"}}}
    one, powers, _ = character(actor(of_class("Hermit", 1), wand, copy))
    found = powers["fireball"]
    assert (found.dc, found.values.slot, str(found.cost), one.resources[found.resource].most) == (
        17,
        4,
        "2",
        7,
    )


def test_potions_are_counted_and_never_come_back(tmp_path):
    drink = healing("2d4+2") | spending(action="bonus")
    potions = [item("Potion of Healing", "consumable", drink, uses={"max": "1"}, quantity=n) for n in (1, 2)]
    one, _, _ = character(actor(of_class("Hermit", 1), *potions))
    assert [(own.left, own.back_on) for own in one.resources.values()] == [(3, "never")] and not one.items
    table = in_a_fight(tmp_path, actor(of_class("Hermit", 1), *potions), "set p1 hp 1")
    assert of(table.do('rig heal 1 1; use "Potion of Healing"'), "Tess", "hp") == 5


def test_a_rage_that_was_on_at_the_export_counts_once_and_only_in_a_rage(tmp_path):
    rage = feat("Rage", uses=daily(3))
    rage["effects"] = [
        effect("Rage", {"system.bonuses.mwak.damage": "2", "system.traits.dr.value": "slashing"})
    ]
    document = actor(of_class("Barbarian", 3), rage, weapon("Blade"))
    assert not character(document)[0].resistances
    assert (
        lost(in_a_fight(tmp_path, document).do("use rage; rig attack 15; rig damage 1; attack e1"))
        == 1 + 3 + 2
    )


@pytest.mark.parametrize(
    ("formula", "effects"),
    [("1d8", []), ("1d8+2", []), ("1d8", [effect("Duel", {"system.bonuses.mwak.damage": "2"})])],
)
def test_a_fighting_style_counts_once_however_the_actor_has_it(tmp_path, formula, effects):
    style = feat("Fighting Style: Dueling") | {"effects": effects}
    table = in_a_fight(tmp_path, actor(of_class("Fighter", 1), style, weapon("Blade", formula)))
    assert lost(table.do("rig attack 15; rig damage 1; attack e1")) == 1 + 3 + 2


def test_fast_movement_counts_once(tmp_path):
    fast = feat("Fast Movement") | {"effects": [effect("Fast", {"system.attributes.movement.walk": "10"})]}
    document = actor(of_class("Barbarian", 5), fast, attributes={"movement": {"walk": 30}})
    assert of(in_a_fight(tmp_path, document), "Tess", "speed") == 40


def test_an_invocation_that_the_player_has_written_into_the_spell_counts_once(tmp_path):
    blast = spell("Eldritch Blast", 0, deals("attack", dice("1d10+@abilities.cha.mod", "force")), feet=120)
    document = actor(of_class("Warlock", 2, "pact", "cha"), feat("Agonizing Blast"), blast)
    table = in_a_fight(tmp_path, document, "distance p1 e1 30")
    assert lost(table.do("rig attack 15; rig damage 1; cast eldritch-blast e1")) == 1 + 2


def test_the_great_weapon_fighting_of_2024_has_a_least_and_no_reroll(tmp_path):
    style = feat("Great Weapon Fighting", rules="2024")
    document = actor(of_class("Fighter", 1, rules="2024"), style, weapon("Blade", "2d6", properties=["two"]))
    table = in_a_fight(tmp_path, document).do("rig attack 15; rig damage 1 2; attack e1")
    assert lost(table) == 6 + 3
    assert "each die counts as 3 or more" in table.log(language="en")


def test_a_potent_cantrip_of_2024_says_why_a_miss_hurts(tmp_path):
    bolt = spell("Bolt", 0, deals("attack", dice("1d10", "fire")), feet=120)
    document = actor(of_class("Wizard", 3, "full", "int", "2024"), feat("Potent Cantrip", rules="2024"), bolt)
    table = in_a_fight(tmp_path, document, "distance p1 e1 30").do("rig attack 1; rig damage 8; cast Bolt e1")
    assert lost(table) == 4
    assert "half its damage even on a miss" in table.log(language="en")


def test_a_short_rest_gives_back_one_use_where_the_actor_says_so(tmp_path):
    recovery = [{"period": "lr"}, {"period": "sr", "type": "formula", "formula": "1"}]
    wind = feat("Second Wind", rules="2024", uses={"max": "3", "spent": 3, "recovery": recovery})
    table = in_a_fight(tmp_path, actor(of_class("Fighter", 4, rules="2024"), wind))
    table.do("set e1 hp 0; end; rest short; rest short")
    assert "Second Wind: 2" in table.log(language="en")


def test_features_share_the_uses_of_the_item_that_they_spend():
    focus = feat(
        "Monk's Focus",
        {"type": "utility", "name": "Flurry of Blows"} | spending(action="bonus"),
        rules="2024",
        uses=daily(6),
    )
    shout = feat("Shout", saving("con", dice("2d6", "thunder")) | spending("feat:monks-focus", "2"))
    one, powers, _ = character(actor(of_class("Monk", 3, rules="2024"), focus, shout))
    assert (powers["flurry-of-blows"].resource, powers["Shout"].resource, str(powers["Shout"].cost)) == (
        "ki",
        "ki",
        "2",
    )
    assert one.resources["ki"].most == 6


def test_an_effect_that_is_no_figure_becomes_a_modifier_or_is_named():
    cloak = item("Cloak", "equipment", equipped=True, properties=["mgc"])
    cloak["effects"] = [effect("Cloak", {"system.skills.ste.roll.mode": "1"})]
    wings = feat("Wings") | {"effects": [effect("Wings", {"system.attributes.movement.fly": "30"})]}
    one, _, warnings = character(actor(of_class("Hermit", 1), cloak, wings))
    assert [(own.on, own.how) for trait in one.traits for own in trait.feature.modifiers] == [
        ("check", "advantage")
    ]
    assert "Wings" in warnings and "Cloak" not in warnings


def test_no_description_is_copied():
    items = [feat("Knack", uses=daily(1)), spell("Glimmer", 1), spell("Bless", 1), weapon("Blade")]
    for one in items:
        one["system"]["description"] = {"value": "<p>Another's words.</p>"}
    assert b"Another" not in encode(character(actor(CLERIC, *items))[0])


def test_every_revision_names_something_and_its_rule_is_read():
    known = revisions()
    assert all(key in spells() or one.name for key, one in known.spells.items())
    assert all(
        (one.like or key) in features() or one.name or one.settled for key, one in known.features.items()
    )
    items = [feat(key, identifier=key, rules="2024") for key, one in known.features.items() if one.rule]
    ruled = {
        key: spells()[key].level if key in spells() else 1 for key, one in known.spells.items() if one.rule
    }
    items += [spell(key, level, identifier=key, rules="2024") for key, level in ruled.items()]
    one, _, _ = character(actor(NEW_CLERIC, *items))
    assert {own.id for own in one.spells if own.own} == set(ruled)


def old_spell(name, level, action_type, parts, scaling, feet):
    system = {"level": level, "actionType": action_type, "damage": {"parts": parts}, "scaling": scaling}
    system |= {"activation": {"type": "action"}, "range": {"value": feet, "units": "ft"}}
    return {
        "name": name,
        "type": "spell",
        "system": system | {"preparation": {"mode": "prepared", "prepared": True}},
    }


def test_the_spells_of_version_3():
    by_level = {"mode": "level", "formula": "1d4+1"}
    one, powers, _ = character(
        actor(
            CLERIC,
            old_spell("マジック・ミサイル", 1, "other", [["1d4+1", "force"]], by_level, 120),
            old_spell(
                "キュア・ウーンズ",
                1,
                "heal",
                [["1d8 + @mod", "healing"]],
                {"mode": "level", "formula": "1d8"},
                5,
            ),
            old_spell("氷の針", 0, "rsak", [["1d6 + @mod", "cold"]], {"mode": "cantrip"}, 30),
        )
    )
    assert [(own.id, own.own) for own in one.spells[:2]] == [("magic-missile", None), ("cure-wounds", None)]
    assert (powers["氷の針"].attack, str(powers["氷の針"].effects[0].amount)) == (7, "(tier)d6+mod")


def test_a_mystic_arcanum_pays_for_a_spell_that_no_slot_can():
    one, _, _ = character(
        actor(of_class("Warlock", 11, "pact", "cha"), spell("Circle of Death", 6, method="pact"))
    )
    assert [(own.id, own.resource) for own in one.spells] == [("circle-of-death", "mystic-arcanum-6th")]


def test_a_weapons_other_activity_is_a_power_of_its_own():
    spear = weapon("Storm Spear", properties=["mgc"], uses=daily(1))
    spear["system"]["activities"]["b"] = saving("dex", dice("4d6", "lightning"), name="Bolt") | spending()
    _, powers, _ = character(actor(CLERIC, spear))
    bolt = powers["Storm Spear：Bolt"]
    assert (powers["Storm Spear"].resource, bolt.resource, bolt.damage) == (None, "Storm Spear", Dice(4))


def test_a_bonus_that_no_effect_gives_is_said_to_be_taken_on_trust():
    document = actor(of_class("Barbarian", 5), feat("Fast Movement"), attributes={"movement": {"walk": 30}})
    one, _, warnings = character(document)
    assert one.speed == 30 and "Fast Movement is in the actor's figures already" in warnings


@pytest.mark.parametrize(("face", "is_stopped"), [(1, True), (20, False)])
def test_the_counterspell_of_2024_calls_for_a_save(tmp_path, face, is_stopped):
    counter = spell("Counterspell", 3, saving("con"), action="reaction", rules="2024")
    before = "set e1 hp 0; spawn mage; reveal all; distance p1 e2 30; order e2 all never"
    table = in_a_fight(tmp_path, actor(NEW_CLERIC, counter), before).do("end")
    table.do(f"rig save {face}; cast magic-missile p1; choose counterspell")
    assert not table.pending and (of(table, "Tess", "hp") == 40) == is_stopped
