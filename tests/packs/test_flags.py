"""Skills written with flags, alone and laid over others. tests/store/test_flags_saves.py plays some."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from tansaku._engine.codec import convert, plain
from tansaku._games.tower.abilities.flags import to_flags
from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.content.built_in import built_in_content
from tansaku._tables.games import find_game
from tansaku._tables.packs import starter

RELEASED = Path(__file__).parent / "released"
NEW = '[skills.x]\nname = "X"\n'


def unnamed(skill):
    """Its data less its names and notes, which `pack show` prints in one language."""

    def less_words(data):
        if isinstance(data, dict):
            return {key: less_words(inner) for key, inner in data.items() if key not in ("name", "note")}
        return list(map(less_words, data)) if isinstance(data, list) else data

    return less_words(plain(skill))


def test_what_pack_show_printed_with_flags_gives_the_built_in_skills_and_items(load):
    loaded = load((RELEASED / "shown.toml").read_text("utf-8"))
    assert loaded.said == []
    base, content = loaded.base, loaded.content
    assert unnamed(content.items) == unnamed(base.items)
    wide = replace(base.skills["double_attack"], target="engagement")  # as it was printed
    assert unnamed(content.skills) == unnamed(base.skills | {"double_attack": wide})


def test_the_starter_with_flags_gives_what_todays_does(load):
    old, new = load((RELEASED / "starter.toml").read_text("utf-8")), load(starter(find_game("tower"), "en"))
    assert old.said == new.said == []
    assert old.content.skills["gale_cut"] == new.content.skills["gale_cut"]
    assert old.content.items["honey_drop"] == new.content.items["honey_drop"]


def test_flags_can_be_laid_over_every_built_in_skill():
    content = built_in_content()
    skills = [*content.skills.values(), *(item.use for item in content.items.values() if item.use)]
    assert [skill.name for skill in skills if not to_flags(skill)] == []


@pytest.mark.parametrize(
    ("key", "written", "changed"),
    [
        ("mighty_blow", 'damage = "3D"', {"effects": [{"do": "attack", "damage": "3D+CL"}]}),
        ("mighty_blow", "per_level = 0.5", {"effects": [{"do": "attack", "damage": "2D+CL×0.5"}]}),
        ("shield_of_light", "uses = 2", {"limits": [{"per": "scene", "times": "2"}, {"per": "round"}]}),
        ("shield_of_light", "once_a_round = false", {"limits": []}),
        (
            "healing_prayer",
            'timing = "guard"\nreduce = "1D"',
            {"timing": "after_damage", "effects": [{"do": "lessen", "by": "1D+CL×3"}]},
        ),
        ("area_attack", "uses = 1", {"limits": [{"per": "scene"}]}),
    ],
)
def test_a_flag_over_a_built_in_skill_changes_only_its_own_part(load, key, written, changed):
    loaded = load(f"[skills.{key}]\n{written}")
    assert loaded.content.skills[key] == convert(plain(loaded.base.skills[key]) | changed, Skill)


def test_a_status_is_changed_key_by_key(load):
    loaded = load("[skills.ice_wedge]\nstatus = { rounds = 5 }")
    before, after = (one.skills["ice_wedge"].effects[1].status for one in (loaded.base, loaded.content))
    assert after == replace(before, rounds=5) != before


def test_a_copy_takes_the_attack_but_not_the_widening_or_the_other_spellings(load):
    skill = load(NEW + 'like = "area_attack"').content.skills["x"]
    assert (plain(skill.effects), skill.target, skill.also) == ([{"do": "attack"}], "engagement", ())


def test_a_later_pack_completes_an_earlier_ones_flags_or_goes_on_with_effects(load):
    first = '[skills.x]\ntiming = "guard"\ndamage = "1D"'
    assert load(first).said == ["1, line 1, skills.x: It needs name."]
    second = NEW + 'timing = "follow"'
    assert plain(load(first, second).content.skills["x"].effects) == [{"do": "harm", "damage": "1D"}]
    loaded = load(first, second, '[skills.x]\neffects = ["...", { do = "drain" }]')
    assert plain(loaded.content.skills["x"].effects) == [{"do": "harm", "damage": "1D"}, {"do": "drain"}]


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("atacks = 1", 'line 3, skills.x.atacks: There is no key "atacks"'),
        ("attacks = 11", "line 3, skills.x.attacks: 11 is out of range: give 0 to 10."),
        ('attacks = 1\ntarget = "ally"', "line 4, skills.x.target: A skill that attacks must target"),
        ('timing = "gaurd"', 'Did you mean "guard"'),
        ('timing = "guard"', "line 1, skills.x: A skill whose timing is guard needs reduce."),
        ('timing = "check"\nchecks = ["hti"]\ncheck_bonus = 1', "line 4, skills.x.checks: hti is not one of"),
        ('summon = "moss_wlof"', 'line 3, skills.x.summon: There is no "moss_wlof" in enemies.'),
        ("effects = []\nuses = 2", "line 4, skills.x.uses: uses cannot stand in one entry with effects."),
        ('attacks = 1\ntarget = "anyone"', 'attacks cannot stand in one entry with target = "anyone".'),
    ],
)
def test_a_mistake_in_flags_is_said_once_in_their_terms(load, written, said):
    [mistake] = load(NEW + written).said
    assert said in mistake


@pytest.mark.parametrize("timing", ["cover", "follow"])
def test_a_cover_or_a_follow_up_for_oneself_is_sound_and_never_offered(load, timing):
    loaded = load(NEW + f'timing = "{timing}"\ntarget = "self"\ndamage = "1D"')
    skill = loaded.content.skills["x"]
    assert (skill.moments, skill.faults(), to_flags(skill).target) == (frozenset(), [], "self")


def test_flags_do_not_change_what_they_could_not_have_written(load):
    first = NEW + 'effects = [{ do = "attack", kind = "magic", damage = "(SL)D" }]'
    assert load(first, "[skills.x]\ncost = 2").content.skills["x"].attack.kind == "magic"
    [mistake] = load(first, '[skills.x]\ndamage = "1D"').said
    assert "2, line 2, skills.x.damage: The entry underneath is in another form" in mistake
