"""Each kind of text gives the same as its clean file, however it was saved, typed or pasted."""

import json
import unicodedata
from operator import attrgetter

import pytest
from bad_input.samples import ENEMY_SKILLS, SKILL_SHEET, TEXT_MAP, samples
from formats.outside import CHARACTERS, read, refusal, upload
from formats.piece_files import character
from listed_monsters import monster

from tansaku._games.rounds.formats.maps.map_files import read_map_file
from tansaku._games.rounds.formats.monsters.bestiary import read_bestiary
from tansaku._tables.games import find_game
from tansaku._tables.packs import load_packs

ROW = "《蛍火》2/メジャー/魔術判定/単体/20m/5/シーン2回/魔法攻撃。[2D+SL×4]"
TYPED = f"名前: アン\nレベル: 3\nHP: 30\n所持品: 縄\n{ROW}\n"


def party(content):
    return read("tower", content)


def enemies(content):
    loaded = load_packs(find_game("tower"), [upload(content)])
    loaded.require_valid()
    return loaded.content.enemies


def site_text(site):
    return (CHARACTERS / f"{site}.txt").read_text("utf-8")


TEXTS = {
    "skill sheet": (party, SKILL_SHEET),
    "typed": (party, TYPED),
    "ytsheet": (party, site_text("ytsheet")),
    "hokanjo": (party, site_text("hokanjo")),
    "hokanjo json": (party, json.dumps(samples("hokanjo")[0][1], ensure_ascii=False)),
    "udonarium": (party, character()),
    "enemy list": (enemies, ENEMY_SKILLS),
    "pack": (enemies, '[enemies.bat]\nname = "蝙蝠"\n'),
    "map": (lambda content: read_map_file(upload(content)), TEXT_MAP),
}
SAVED = {
    "cp932": lambda text: text.replace("\n", "\r\n").encode("cp932"),
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "two BOMs": lambda text: f"\ufeff{text}".encode("utf-8-sig"),
    "fenced": lambda text: f"```\n{text.rstrip()}\n```\n",
    "fenced with a language": lambda text: f"```text\r\n{text}```",
    "fenced on the same lines": lambda text: f"```{text.strip()}```",
}


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("kind", TEXTS)
def test_any_text_may_be_saved_by_windows_or_pasted_from_a_chat(kind, way):
    reader, text = TEXTS[kind]
    assert reader(SAVED[way](text)) == reader(text)


def test_a_fence_does_not_move_the_row_that_a_message_names():
    assert "row 4, column" in refusal("tower", "\n```csv\nname,level,hp\nAnn,1,x\n```")


@pytest.mark.parametrize("mark", ["  ", "\t", "　", "- ", "・ ", "● ", "* ", "> "])
def test_a_skills_row_may_be_indented_or_bulleted(mark):
    assert party(TYPED.replace(ROW, mark + ROW)) == party(TYPED)


@pytest.mark.parametrize("site", ["ytsheet", "hokanjo"])
@pytest.mark.parametrize(
    "retype", [str.lower, str.upper, lambda text: unicodedata.normalize("NFD", text)], ids=["a", "A", "NFD"]
)
def test_a_sites_figures_are_read_in_either_case_and_with_loose_voicing_marks(site, retype):
    kept = attrgetter("level", "classes", "abilities", "hit", "damage", "ranged", "checks")

    def figures(text):
        [hero] = party(text)[0].heroes
        return kept(hero), len(hero.own)

    assert figures(retype(site_text(site))) == figures(site_text(site))


@pytest.mark.parametrize("title", ["習得したもの\n", "第3回\n\n"])
@pytest.mark.parametrize(("reader", "text"), [(party, SKILL_SHEET), (enemies, ENEMY_SKILLS)])
def test_a_second_table_may_have_any_title_after_a_blank_row(reader, text, title):
    assert reader(text.replace("\n\n", f"\n\n{title}")) == reader(text)


def test_the_title_of_a_party_below_its_skills_is_no_skill():
    text = "スキル名,タイミング,効果\n草笛,フリー,音が鳴る\n\n一行\n名前,レベル,HP\nアン,3,30\n"
    assert party(text)[0] == party(text.replace("一行\n", ""))[0] and "一行" not in party(text)[1]


def test_an_unfinished_row_above_a_second_table_is_no_title():
    assert 'row 4, column "レベル" has no value' in refusal(
        "tower", SKILL_SHEET.replace("\n\n", "\nシン\n\n")
    )


@pytest.mark.parametrize("level", ["3.0", "3E+00", "３"])
def test_an_enemys_skill_has_its_level_however_a_spreadsheet_writes_it(level):
    assert enemies(ENEMY_SKILLS.replace("毒の息,1", f"毒の息,{level}"))["蛇"].own["毒の息"].level == 3


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("白兵(物理)", "physical"),
        ("melee (physical)", "physical"),
        ("物理（斬）", "physical"),
        ("貫通(毒)", "piercing"),
        ("ranged (piercing)", "piercing"),
        ("魔法(火)", "magic"),
        ("射撃(火)", "magic"),
    ],
)
def test_an_enemys_damage_type_may_stand_before_its_brackets_or_inside_them(written, meant):
    assert enemies(f"エネミー名,レベル,攻撃種別\n蛇,5,{written}\n")["蛇"].damage_type == meant


@pytest.mark.parametrize("rating", [0.5, "0.5", "0.500", "1/2"])
def test_a_monsters_rating_may_be_text(rating):
    [block] = read_bestiary(upload(monster(challenge_rating=rating, size=" LARGE")))[0].values()
    assert (block.cr, block.size) == ("1/2", "large")
