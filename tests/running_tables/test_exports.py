"""Logs and after-play sheets: what they hold, for whom, and that users' text stays text."""

import csv
import io
from contextlib import closing
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt
from tables import PARTIES, PlayedTable, player

from tansaku._engine.seats import GM, LEADER, ONLOOKER
from tansaku._tables.export_formats import file_name
from tansaku._tables.exports import Exports
from tansaku._wording import Refusal

SEED = 987654321987
HOSTILE = [
    *("=1+1", "<b>太字</b>", "*x* _y_ `z` ~~w~~", "[a](b) ![c](d)", "# 見出し #", "1. 一", "- 箇条", "---"),
    *("&amp; \\* | a |", "<script>alert(1)</script>", '"><i x="', "{{ 7*7 }}", "http://example.com"),
]


def written(table, kind, format_id=None, seat=GM, language="ja"):
    exports = Exports(table.table, seat, language)
    return exports.write(exports.find(kind), format_id).content


def everything(table, seat):
    exports = Exports(table.table, seat, "ja")
    return [exports.write(one, format_id) for one in exports.available for format_id in one.writers]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.text += data


def party_of(tmp_path, name):
    sheet = tmp_path / "party.csv"
    quoted = '"{}"'.format(name.replace('"', '""'))
    sheet.write_text((PARTIES / "tower.csv").read_text("utf-8").replace("アリス", quoted), "utf-8")
    return [sheet]


@pytest.mark.parametrize("language", ["ja", "en"])
@pytest.mark.parametrize("game", ["tower", "rounds"])
def test_each_format_holds_the_whole_log_in_order(start_table, game, language):
    table = start_table(game).do("auto;" * 30 + "say 取り消せない; auto; undo")
    lines = table.report(GM, language)["log"]
    text = written(table, "log", "text", language=language)
    markdown = Page(MarkdownIt().render(written(table, "log", "md", language=language))).text
    for whole in (text, markdown):
        at = 0
        for line in lines:
            at = whole.index(line.strip(), at)
    html = written(table, "log", "html", language=language)
    assert sum(map(html.partition("<main>")[2].count, ("<p ", "<h2", "<h3"))) == len(lines) > 30


@pytest.mark.parametrize("seat", [player("アリス"), LEADER, ONLOOKER])
@pytest.mark.parametrize("options", [{}, {"map": "cave"}])
def test_secrets_change_no_byte_of_a_players_exports(seat, options):
    hidden = "creature 幽霊 10 10 passive_stealth 40; secret 1D100 密かに; secret 落とし穴がある"
    seen = []
    for script in ("", hidden):
        party = [PARTIES / "rounds.csv"]
        with closing(PlayedTable(None, "rounds", "卓", seed=SEED, party=party, **options)) as table:
            table.do(f"2D6; {script}; say 行こう").do("secret 内緒" if script else "", player("ボリス"))
            seen.append(everything(table, seat))
            told = written(table, "log")
    assert all(word in told for word in ("幽霊", "密かに", "落とし穴", "内緒"))
    assert seen[0] == seen[1]
    assert not [file.name for file in seen[1] if str(SEED).encode() in file.data]


def test_a_whisper_is_in_its_own_log_and_never_the_partys(tower):
    table = tower().do("secret 内緒", player("アリス")).do("secret 見学者の声", ONLOOKER)
    logs = [written(table, "log", seat=seat) for seat in (GM, player("アリス"), player("ダン"), ONLOOKER)]
    assert ["内緒" in log for log in logs] == [True, True, False, False]
    assert ["見学者の声" in log for log in logs] == [True, False, False, False]
    assert "〔秘〕アリス" in logs[0]


@pytest.mark.parametrize("seat", [player("アリス"), LEADER, ONLOOKER])
def test_only_the_gm_is_offered_the_table(tower, seat):
    with pytest.raises(Refusal, match="no_kind"):
        written(tower(), "table", seat=seat)


@pytest.mark.parametrize("text", HOSTILE)
def test_users_text_stays_text(tower, tmp_path, text):
    plain = tower(name="卓").do("say やあ", player("アリス"))
    table = tower(name=text, party=party_of(tmp_path, text)).do(
        f"say 「{text.replace(';', '')}」", player(text)
    )
    markdown = MarkdownIt().enable(["table", "strikethrough"])
    for format_id, render in (("html", str), ("markdown", markdown.render)):
        page, usual = (Page(render(written(one, "log", format_id))) for one in (table, plain))
        assert (page.tags, page.attributes) == (usual.tags, usual.attributes)
        assert page.text.count(text) >= 4
    row = list(csv.reader(io.StringIO(written(table, "afterplay", "csv"))))[1]
    assert row[:2] == [f"'{text}" if text[0] in "=-" else text] * 2


def test_the_page_needs_nothing_from_outside(tower):
    html = written(tower().do("rig event 3; next"), "log", "html")
    assert not Page(html).tags & {"script", "link", "img"}
    assert "url(" not in html and "//" not in html


def test_the_page_sets_off_the_mark_of_a_brought_skill(tower):
    table = tower().do("learn p1 《口笛》1/フリー/自動成功/自身/―/―/―/鳥を呼ぶ。; skill p1 口笛")
    assert '<small class="mark brought">T30 持ち込み</small>' in written(table, "log", "html")


def test_the_after_play_sheet(tower):
    table = tower(name="卓", floor=3).do("rig event 3; next; xp 4 名演技; set gold 250")
    assert "いま帰還した場合" in written(table, "afterplay")
    text = written(table.do("return"), "afterplay")
    assert text.startswith("【アフタープレイ】卓\n3階まで到達、今回の稼ぎ 250G")
    assert "その他：4点（名演技 4点）\n経験点の合計：ひとり19点\n" in text
    sheet = written(table, "afterplay", "csv")
    assert sheet.startswith("\ufeff卓,名前,") and sheet.count("\r\n") == 5
    assert "\r\n卓,アリス,5,3,15,0,0,0,4,19,19,250,0,,0,,0,19,0,\r\n" in sheet


@pytest.mark.parametrize("language", ["ja", "en"])
@pytest.mark.parametrize(("game", "field"), [("tower", "party"), ("rounds", "creatures")])
def test_the_partys_sheet_opens_a_table_with_the_same_party(start_table, tmp_path, game, field, language):
    first = start_table(game, language=language).do("set p1 hp 3")
    (tmp_path / "again.csv").write_bytes(written(first, "character", "csv", language=language).encode())
    assert start_table(game, party=[tmp_path / "again.csv"]).state[field] == first.state[field]


@pytest.mark.parametrize(
    ("stem", "name"),
    [
        ("金曜卓🐉", "金曜卓🐉.txt"),
        ('a/b\\c:*?"<>|', "a_b_c_______.txt"),
        ("../../x", "_.._x.txt"),
        ("CON", "_CON.txt"),
        ("com1.old", "_com1.old.txt"),
        ("Conan", "Conan.txt"),
        ("-rf. ", "rf.txt"),
        ("...", "_.txt"),
        ("a\r\nb\u202e", "a  b_.txt"),
        ("🐉" * 60, "🐉" * 37 + ".txt"),
    ],
)
def test_file_names_are_valid_on_windows(stem, name):
    assert file_name(stem, "text") == name
