"""What every reader of a kind of file does alike."""

import json
import re
import zipfile

import pytest
from bad_input.samples import ENEMIES, MONSTERS, samples
from drawn_maps import two_rooms
from formats.outside import document, read, refusal, upload
from formats.piece_files import clip
from listed_monsters import monster

from tansaku._engine.display import Toned
from tansaku._formats.files.json_files import json_in
from tansaku._formats.files.zip_files import unzipped, zip_names, zipped
from tansaku._games.rounds.formats.maps.map_files import read_map_file
from tansaku._games.rounds.formats.monsters.bestiary import read_bestiary
from tansaku._tables.games import find_game
from tansaku._tables.imports import ImportedFiles
from tansaku._tables.packs import load_packs
from tansaku._wording import LANGUAGES, Refusal, Unreadable, Voice


@pytest.mark.parametrize(
    ("written", "meant"),
    [(r"a\ud83d", "a\ufffd"), (r"\uDE00\ud83d\ude00", "\ufffd😀"), (r"\\ud83d", r"\ud83d")],
)
def test_half_an_emoji_is_replaced_in_keys_and_values(written, meant):
    assert json_in(f'{{"{written}": "{written}"}}', "file") == {meant: meant}


def test_half_an_emoji_stops_no_reader():
    assert read_bestiary(upload(json.dumps(monster("Imp\ud83d", **{"\ud83d": 1}))))[0]
    assert read_map_file(upload(json.dumps(two_rooms() | {"\ud83d": 1}))).terrain.width == 10
    assert read("tower", json.dumps(clip(**{"\ud83d": 1})))[0].heroes[0].id == "アリス"


@pytest.mark.parametrize("number", ["1e999", "-1e999", "NaN", "Infinity", "9" * 5_000])
def test_a_number_beyond_counting_is_refused(number):
    with pytest.raises(Refusal) as raised:
        json_in(f'{{"a": {number}}}', "file")
    assert raised.value.reason.key == "json.bad_number"


def test_json_pasted_from_a_chat_is_read_whatever_it_holds():
    fenced = "```json\n{}\n```".format
    assert (
        "marsh-drake"
        in load_packs(find_game("rounds"), [upload(fenced(json.dumps(monster())))]).content.creatures
    )
    assert read_map_file(upload(fenced(json.dumps(two_rooms())))).terrain.width == 10


def test_a_title_in_brackets_does_not_make_a_monster_sheet_json():
    assert list(read_bestiary(upload(f"[第1章の敵]\n{MONSTERS}"))[0]) == ["河童"]


def test_a_workbook_is_not_unpacked_by_a_method_that_knows_no_limit():
    game, book = samples("party_xlsx")[0]
    parts = unzipped(book, "", zip_names(book), 1)
    assert read(game, zipped(parts, zipfile.ZIP_DEFLATED))[0].heroes
    assert "damaged" in refusal(game, zipped(parts, zipfile.ZIP_BZIP2))


@pytest.mark.parametrize("asked_of", ["tower", "rounds"])
@pytest.mark.parametrize(
    ("sheet", "game"), [(ENEMIES, "tower"), (MONSTERS, "rounds")], ids=["tower", "rounds"]
)
def test_a_list_of_enemies_is_no_party(asked_of, sheet, game):
    assert f"Give it as a pack for {game}." in refusal(asked_of, sheet)


def test_a_party_may_note_its_stratum():
    assert read("tower", "名前,レベル,HP,フェイト,階層\nアリス,3,40,5,2\n")[0].heroes


def test_import_lists_a_spreadsheet_of_enemies_and_says_where_it_goes():
    found = ImportedFiles([upload(ENEMIES), upload(MONSTERS)]).report("en")
    assert found.data["characters"] == []
    assert found.data["enemies"] == [{"id": "泥", "name": "泥", "level": 3}]
    assert [one["name"] for one in found.data["monsters"]] == ["河童"]
    said = " ".join(block.value for block in found.blocks if isinstance(block, Toned))
    assert "tansaku play tower --pack" in said and "tansaku play rounds --pack" in said


@pytest.mark.parametrize("language", LANGUAGES)
def test_import_shows_each_games_files_in_its_own_words(language):
    files = [upload(document("hokanjo")), upload(MONSTERS), upload(two_rooms())]
    assert ImportedFiles(files).report(language).data.keys() >= {"characters", "monsters", "maps"}
    with pytest.raises(Unreadable) as raised:
        ImportedFiles([upload([{"hit_points": 1}])], "tower").report(language)
    assert "`name`" in Voice(find_game("tower").catalogue, language)(raised.value.reason)


@pytest.mark.parametrize("version", [3, 5])
def test_foundrys_terms_are_in_the_forms_language_and_read_the_same(version):
    actor = document(f"foundry-{version}")
    sheets = {language: ImportedFiles([upload(actor)]).party_csv(language) for language in ("ja", "en")}
    assert all(read("rounds", sheet)[0] == read("rounds", actor)[0] for sheet in sheets.values())
    words = ["weapon", "spell", "feature", "bonus", "slashing", "piercing", "fire", "long", "short", "self"]
    assert "weapon" in sheets["en"] and "武器" in sheets["ja"].partition("\n")[2]
    shown = re.sub(r'"\{.*?\}"(?=,|\r?$)', "", sheets["ja"], flags=re.M)  # the form hides exact data
    assert [word for word in [*words, "half", "DEX", "minutes", "save ends"] if word in shown] == []
