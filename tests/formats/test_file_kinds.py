import json

import pytest
from formats.outside import document, read, refusal
from formats.piece_files import clip
from formats.reading import english

from tansaku._store.archive_files import MAGIC
from tansaku._wording import Refusal

GAMES = {"ytsheet": "tower", "hokanjo": "tower", "foundry-3": "rounds", "foundry-5": "rounds"}
MAP = {"resolution": {"map_size": {"x": 2, "y": 2}}, "line_of_sight": []}


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp932"),
        lambda text: f"\r\n  {text}\r\n",
        lambda text: f"```json\n{text}\n```",
        lambda text: f"[{text}]",
        lambda text: text + " " * 3 * 2**20,
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(name, saved):
    text = json.dumps(document(name), ensure_ascii=False, indent=1)
    assert read(GAMES[name], saved(text)) == read(GAMES[name], text)


def test_formats_mix_in_one_party():
    party, _ = read("tower", document("hokanjo"), "[名前],[レベル],[HP]\nアリス,1,20", document("ytsheet"))
    assert [hero.id for hero in party.heroes] == ["トウカ", "アリス", "蒼月のリン&ロウ"]


@pytest.mark.parametrize("name", ["#1 トウカ", "合計", "注：トウカ", "名前"])
def test_no_character_is_taken_for_a_comment_or_a_total(name):
    assert read("tower", document("hokanjo", pc_name=name))[0].heroes[0].id == name


@pytest.mark.parametrize(
    ("game", "content", "cause"),
    [
        ("tower", document("foundry-3"), "is a D&D 5e character (Foundry VTT dnd5e)"),
        ("rounds", document("ytsheet"), "is an Arianrhod character (ゆとシート)"),
        ("tower", [document("ytsheet"), document("foundry-3")], "are mixed"),
        ("tower", [document("ytsheet"), 3], "no character that can be read"),
        ("tower", [document("hokanjo")] * 2, 'already has a "トウカ"'),
        ("tower", [document("hokanjo", pc_name=f"兵{n}") for n in range(13)], "no room for 兵12"),
        ("tower", document("foundry-3", type="npc"), "no player character"),
        ("rounds", {"result": "シートが見つかりません"}, "an error from ゆとシート"),
        ("rounds", clip(), "is an Arianrhod character (CCFOLIA piece)"),
        ("rounds", clip(params={"命中": "3", "命中ダイス": "多い"}), 'accuracy dice is "多い"'),
        ("tower", MAP, "the map of exploration rounds"),
        ("tower", "....\n.##.\n", "is a map"),
        ("tower", [{"name": "Rat", "hit_points": 1}], "list of monsters"),
        ("rounds", MAP, "is a map"),
        ("rounds", "#####\n#..+#\n#####\n", "is a map"),
        ("rounds", [{"name": "Rat", "hit_points": 1, "armor_class": 10}], "list of monsters"),
        ("tower", '[enemies.rat]\nname = "Rat"\n', "looks like a pack"),
        ("tower", MAGIC + b"\0\1", "exported table or guild"),
        ("tower", "<!DOCTYPE html><html></html>", "web page"),
        ("tower", "https://sheets.example/?id=1", "fetches nothing"),
        ("tower", document("ytsheet", characterName=None), "a character has no name"),
        ("tower", '// mine\n{"game": "ara2"}', "not valid JSON at line 1"),
        ("tower", {"hello": 1}, "no character that can be read"),
        ("tower", '{"game": "ara2", "pc_name": "ト', "not valid JSON at line 1"),
        ("tower", '{"a":' * 100 + "1" + "}" * 100, "nested too deeply"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_what_is_no_party_is_told_so(game, content, cause):
    assert cause in refusal(game, content)


def test_a_file_past_the_limit():
    assert "20 MB" in refusal("tower", "{}" + " " * 20 * 2**20)


def places(holder):
    for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from places(holder[key])


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("wrong", [None, [[]], "x"])
def test_a_wrong_value_anywhere_is_read_or_refused_in_words(name, wrong):
    whole, outcomes = document(name), set()
    for holder, key in list(places(whole)):
        kept, holder[key] = holder[key], wrong
        try:
            read(GAMES[name], whole)
            outcomes.add("read")
        except Refusal as refused:
            assert english(refused.reason, GAMES[name]).startswith("file.csv")
            outcomes.add("refused")
        holder[key] = kept
    assert outcomes == {"read", "refused"}


@pytest.mark.parametrize("title", ["平均Lv=5", "[PC]", "F.O.E.討伐隊", "sep=,"])
def test_a_title_or_name_with_a_sign_in_it_makes_no_pack(title):
    sheet = "名前,レベル,HP\nA=B,5,60\n"
    assert read("tower", f"{title}\n{sheet}")[0] == read("tower", sheet)[0]
