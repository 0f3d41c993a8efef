"""A pack's skills as effects and as rows, and a kind of effect that is added as one module."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import tansaku
from tansaku._engine.codec import plain
from tansaku._formats.packs.browsing import entry_in
from tansaku._games.tower.abilities.notation.reading import read_row
from tansaku._games.tower.abilities.notation.rows import parse_row
from tansaku._games.tower.content.pack_rules import PACK_RULES

NEW = '[skills.x]\nname = "X"\n'
ROW = "《踏み込み》2/マイナー/自動成功/自身/―/3/―/武器攻撃のダメージに+[SL×3]"
UNREAD = "《星読み》1/メジャー/自動成功/自身/―/4/―/明日の天気を言い当てる"


def test_formulas_are_read_in_either_width_and_as_numbers(load):
    skill = load(
        NEW + 'limits = [{ per = "scene", times = 2 }]\ncheck = "song"\n'
        'effects = [{ do = "attack", damage = "（ＳＬ）Ｄ＋【精神】" },'
        '{ do = "modify", to = ["pdef"], by = -2 }]'
    ).content.skills["x"]
    assert (skill.limits[0].times.text, skill.check) == ("2", "song")
    assert plain(skill.effects) == [
        {"do": "attack", "damage": "(SL)D+【精神】"},
        {"do": "modify", "to": ["pdef"], "by": "-2"},
    ]


@pytest.mark.parametrize(
    ("written", "said"),
    [
        (
            'effects = [{ do = "attack", times = 11 }]',
            "effects[1].times: Every total of 11 must lie within 1 to 10.",
        ),
        ('effects = [{ do = "harm", damage = "2D+lots" }]', "2D+lots"),
        ('effects = [{ do = "harm", damage = 1.5 }]', "a whole number, or a formula"),
        ('effects = [{ do = "harm" }]', "effects[1]: It needs damage."),
        ('effects = [{ do = "atack" }]', 'Did you mean "attack"'),
        ('effects = [{ do = "modify", to = ["evad"], by = 1 }]', 'Did you mean "evade"'),
        ('effects = [{ do = "summon", enemy = "nobody" }]', 'There is no "nobody" in enemies.'),
        ('effects = [{ do = "cover" }]', "skills.x.effects[1]: "),
        ('limits = [{ per = "scene", times = 0 }]', "within 1 to 99"),
        ("corrected = true", 'There is no key "corrected"'),
        ('row = "no row"', "skills.x.row: "),
        ('row = { text = "…" }', "skills.x.row: It needs name."),
    ],
)
def test_a_mistake_in_effects_is_said_with_its_line(load, written, said):
    [mistake] = load(NEW + written).said
    assert mistake.startswith("1, line 3, ")
    assert said in mistake


def test_bad_statuses_and_named_checks_can_be_changed(load):
    content = load('[bad_statuses.weak]\ndice = { any_check = -1 }\n[named_checks]\nsong = "luk"').content
    assert (content.bad_statuses["weak"].dice, content.named_checks["song"]) == ({"any_check": -1}, "luk")
    assert entry_in(content, PACK_RULES, "named_checks", "song", "en") == '[named_checks]\nsong = "luk"\n'


def test_a_row_is_read_from_its_line_or_its_columns_and_other_keys_change_it(load):
    row = parse_row(ROW)
    columns = "\n".join(f'{key} = "{cell}"' for key, cell in plain(row).items())
    loaded = load(
        f'[skills.a]\nrow = "{ROW}"\n[skills.b.row]\n{columns}\n[skills.c]\ncost = 1\nrow = "{ROW}"'
    )
    skills = loaded.content.skills
    assert (loaded.said, loaded.warnings) == ([], [])
    assert skills["a"] == skills["b"] == read_row(row)
    assert skills["a"].effects
    assert (skills["c"].cost, skills["c"].effects) == (1, skills["a"].effects)


def test_a_row_that_is_not_understood_warns_unless_its_effects_are_given(load):
    written = f'[skills.x]\nrow = "{UNREAD}"\n'
    loaded = load(written)
    assert not loaded.content.skills["x"].runs
    assert "1, line 2, skills.x.row: " in loaded.warned
    assert "only declared" in loaded.warned
    loaded = load(written + 'effects = [{ do = "intrusion", by = -1 }]')
    assert (loaded.content.skills["x"].runs, loaded.warnings) == (True, [])


@pytest.mark.parametrize("row", [ROW, UNREAD, UNREAD.replace("自動成功/自身", "命中判定/単体")])
def test_what_pack_show_prints_of_a_row_loads_as_the_same_skill(load, row):
    content = load(f'[skills.x]\nrow = "{row}"').content
    again = load(entry_in(content, PACK_RULES, "skills", "x", "ja"))
    assert again.said == []
    assert again.content.skills["x"] == content.skills["x"]


MODULE = """
from tansaku._games.tower.abilities.effects.base import Effect
from tansaku._games.tower.abilities.formulas import Formula
from tansaku._wording import phrase


class Mint(Effect, frozen=True, kw_only=True, tag="mint"):
    coins: Formula

    def apply(self, play, use, targets):
        play.state.gold += use.number(self.coins)

    def describe(self, skill, show):
        return phrase("effect.mint", coins=show(self.coins))
"""
WORDING = """
[effect_kind]
mint = { ja = "造幣", en = "Mint" }
[effect]
mint = { ja = "{coins}Gを得る", en = "Mints {coins} G" }
"""
PACK = '[skills.mighty_blow]\ntarget = "self"\neffects = [{ do = "mint", coins = "CL×7" }]'
PLAY = """
from pathlib import Path
from tables import PlayedTable
from tansaku._games.tower.abilities.descriptions import describe

table = PlayedTable(None, "tower", language="en", packs=[Path("mint.toml")])
before = table.do("rig event 3; next").state["gold"]
print(table.voice(language="en")(describe(table.table.content.skills["mighty_blow"])[0]))
print(table.do("skill Gald Mighty Blow").reopened().state["gold"] - before)
"""


@pytest.mark.slow
def test_a_new_kind_of_effect_is_one_module_and_its_wording(tmp_path):
    package = shutil.copytree(Path(tansaku.__file__).parent, tmp_path / "tansaku")
    tower = package / "_games" / "tower"
    (tower / "abilities" / "effects" / "mint.py").write_text(MODULE, "utf-8")
    (tower / "wording" / "mint.toml").write_text(WORDING, "utf-8")
    (tmp_path / "mint.toml").write_text(PACK, "utf-8")
    paths = os.pathsep.join(map(str, (tmp_path, Path(__file__).parents[1])))
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", PLAY],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": paths},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert done.stdout.splitlines() == ["Mints CL×7 G", "35"], done.stderr
