"""Good files of every kind that is read: each one's game, the option that takes it, and its content."""

import csv
import io
import json
from functools import cache
from pathlib import Path

from drawn_maps import two_rooms
from formats.outside import CHARACTERS, document
from formats.piece_files import character, zipped
from listed_monsters import monster
from openpyxl import Workbook
from tables import GAMES, PARTIES

from tansaku._formats.packs.browsing import entry_in
from tansaku._formats.pieces.ccfolia import write_ccfolia
from tansaku._formats.pieces.udonarium import write_udonarium
from tansaku._tables.games import find_game
from tansaku._tables.imports import ImportedFiles
from tansaku._tables.opening import TableOptions, prepare
from tansaku._wording import Voice

FORMATS = Path(__file__).parents[1] / "formats"
SKILL_SHEET = (
    "名前,レベル,HP,MP,スキル\nアン,3,30,20,強打\nボウ,2,20,9,\n\n"
    "PC名,スキル名,SL,タイミング,判定,対象,射程,コスト,使用条件,効果\n"
    "アン,蛍火,2,メジャー,魔術判定,単体,20m,5,シーン2回,対象に2D+10の火属性の魔法攻撃を行う。\n"
    "ボウ,草笛,1,マイナー,自動成功,自身,,2,,命中判定に+1Dする。\n"
)
ENEMY_SKILLS = (
    "エネミー名,レベル,HP,属性,識別値,能力値,エネミースキル\n"
    '蛇,5,90,水,12,4/5/6/2/3/3/1,"《連続攻撃》\n《剛腕》2：対象に白兵攻撃を行う。ダメージに+[【筋力】]する。"\n\n'
    "エネミー名,スキル名,SL,タイミング,判定,対象,射程,コスト,効果\n"
    "蛇,毒の息,1,メジャー,命中判定,範囲,10m,4,対象に3Dの貫通ダメージの特殊攻撃を行う。\n"
)
ENEMIES = (
    "エネミー名,階層,レベル,攻撃,回避,防御,HP,MP,行動値,移動力,エネミースキル,ドロップ品\n"
    "泥,1～2,3,泥玉(投擲/片) 6(2D)/12(3D)/魔法(水)/20m,4(2D),5/3,40,20,6,8,《連続攻撃》1,"
    '"6～8：牙（10G）\n9～：毛皮（1,300G）×2"\n'
)
MONSTERS = (
    "名前,脅威度,サイズ,HP,AC,武器,命中,ダメージ,射程,特性\n"
    "河童,1/2,小型,18,13,爪,+4,1d6+2 斬撃,5,皿が乾くと弱る\n,,,,,石,+3,1d4,20/60,\n"
)
TEXT_MAP = "##########\n#....#...#\n#.o..+...#\n#....#.O.#\n#..../...#\n##########\n"


def _texts(game, folder, pattern):
    return [(game, path.read_text("utf-8")) for path in sorted(folder.glob(pattern))]


def _documents(folder):
    return [(game, json.loads(text)) for game, text in _texts("rounds", folder, "*.json")]


def _sheets(prefix=""):
    return [sheet for game in GAMES for sheet in _texts(game, FORMATS / "parties", f"{prefix}{game}.csv")]


def _exported_sheets():
    """Parties with skills, classes and spells of their own, as they are exported."""
    parties = {"tower": sorted((PARTIES / "own_skills").iterdir()), "rounds": [PARTIES / "adventurers.csv"]}
    for game, party in [*parties.items(), ("rounds", [CHARACTERS / "foundry-5.json"])]:
        yield game, ImportedFiles(party, game).party_csv("ja")


def _workbook(text):
    book = Workbook()
    for row in csv.reader(io.StringIO(text)):
        book.active.append([int(cell) if cell.isdecimal() else cell for cell in row])
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def _pieces():
    """The sample parties, as they are exported."""
    for game in GAMES:
        setup, start, _ = prepare(chosen := find_game(game), TableOptions())
        for source in chosen.file_formats.exports.characters(start.state, setup.content):
            yield game, source.piece(Voice(chosen.catalogue, "ja", gm=True))


def _packs():
    """The first and last entry of each section, as `pack show` prints them."""
    for game in GAMES:
        content, rules = find_game(game).built_in_content(), find_game(game).file_formats.packs.rules
        for section in content.__struct_fields__:
            keys = list(getattr(content, section))
            for key in keys[:1] + keys[-1:]:
                yield game, entry_in(content, rules, section, str(key), "ja")


KINDS = {
    "party_csv": ("party", lambda: _sheets() + _sheets("awkward_")),
    "party_xlsx": ("party", lambda: [(game, _workbook(text)) for game, text in _sheets()]),
    "skill_sheets": ("party", lambda: [("tower", SKILL_SHEET), ("tower", _workbook(SKILL_SHEET))]),
    "class_sheets": ("party", lambda: _texts("rounds", PARTIES, "[ac]*.csv")),
    "exported_sheets": ("party", _exported_sheets),
    "typed_text": ("party", lambda: _texts("tower", PARTIES / "own_skills", "*.txt")),
    "site_text": ("party", lambda: _texts("tower", CHARACTERS, "*.txt")),
    "ccfolia": ("party", lambda: [(game, json.loads(write_ccfolia(one))) for game, one in _pieces()]),
    "udonarium": (
        "party",
        lambda: [
            *[("tower", character()), ("tower", zipped({"data.xml": character()}))],
            *((game, write_udonarium([one])) for game, one in _pieces()),
        ],
    ),
    "ytsheet": ("party", lambda: [("tower", document("ytsheet"))]),
    "hokanjo": ("party", lambda: [("tower", document("hokanjo"))]),
    "foundry": ("party", lambda: [("rounds", document(f"foundry-{version}")) for version in (3, 5)]),
    "foundry_activities": ("party", lambda: _documents(FORMATS / "foundry_faults")),
    "enemy_lists": ("packs", lambda: [("tower", ENEMIES), ("rounds", MONSTERS)]),
    "enemy_skills": ("packs", lambda: [("tower", ENEMY_SKILLS), ("tower", _workbook(ENEMY_SKILLS))]),
    "monster_lists": ("packs", lambda: _documents(FORMATS / "monster_lists")),
    "5e_database": ("packs", lambda: [("rounds", [monster()])]),
    "packs": ("packs", _packs),
    "universal_vtt": ("map", lambda: [("rounds", two_rooms()), ("rounds", two_rooms(painted=True))]),
    "text_maps": ("map", lambda: [("rounds", TEXT_MAP)]),
}


@cache
def samples(kind):
    return list(KINDS[kind][1]())
