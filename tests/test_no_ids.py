"""Japanese text holds none of our ids, and what it tells the reader to type is accepted."""

import re
import tomllib
from contextlib import suppress
from pathlib import Path
from random import Random
from string import Formatter

import pytest
from our_ids import ids_in
from playthrough import every_setting, legal_line
from tables import GAMES, player, table_options

import tansaku
from tansaku._engine.codec import plain
from tansaku._engine.seats import GM, ONLOOKER
from tansaku._tables.games import find_game
from tansaku._tables.simulating import SimulationRequest, SimulationRun
from tansaku._tables.switch_views import switch_views
from tansaku._wording import LANGUAGES, Catalogue, Refusal, Voice, phrase

SOURCE = Path(tansaku.__file__).parent
ONLY_AT_THE_COMMAND_LINE = re.compile(
    r"(option|study_option|odds_option|backup|importing)\..*|pack\.(written|no_entry)|table\.other_game"
)
# The remedy for these is a program or a flag, wherever they are read.
MENDED_AT_THE_COMMAND_LINE = {"store_cause.damaged"}
# These quote the keys that a pack's author writes in the file.
PACK_SYNTAX = re.compile(r"pack_(fault|kind|syntax)\..*|pack\.too_many_copies")

SHOWN = {"text", "label", "title", "detail", "blocked", "notes", "header", "paste", "mark", "verdict_text"}
GM_LINES = {
    "tower": ["enemy add 門番 3 2", "fight", "damage e1 3 physical", "effect p1 毒 hp -1", "chart prize 6"],
    "rounds": ["wander half 1", "wander one", "reveal all", "damage e1 1 fire", "condition p1 prone"],
}


def shared_wording():
    """Each entry that a browser may show, as its key and its two texts less their placeholders."""
    for file in SOURCE.rglob("wording/*.toml"):
        for section, entries in tomllib.loads(file.read_text("utf-8")).items():
            for name, entry in entries.items():
                key = f"{section}.{name}"
                excused = ONLY_AT_THE_COMMAND_LINE.fullmatch(key) or key in MENDED_AT_THE_COMMAND_LINE
                if "_cli" not in file.parts and not excused:
                    yield key, *(fixed_text(entry[language]) for language in LANGUAGES)


def fixed_text(template):
    return "".join(text + ("{}" if name else "") for text, name, *_ in Formatter().parse(template))


def texts_in(value, shown=False):
    """The strings of a reply or a view that are there to be read."""
    if isinstance(value, dict):
        if value.get("type") != "picture":  # a map in text has two columns for a token
            for key, part in value.items():
                yield from texts_in(part, key in SHOWN)
    elif isinstance(value, list):
        for part in value:
            yield from texts_in(part, shown)
    elif shown and isinstance(value, str):
        yield value


def said_to(client, line):
    """All that a line brings: its log and reply, or its refusal."""
    try:
        return list(texts_in(plain(client.submit(line))))
    except Refusal as refusal:
        return [str(refusal)]


def provoked(table, client):
    """What each command says when it is asked about, cut short, and given a wrong word at each place."""
    journal = table.table.journal
    yield from client_words(client, "")
    for line in ("ヘルプ", "ヘルプ 全部", "なぜ", "状況", "確率", "シート", "設定一覧", "すずむ", "？？？"):
        yield from said_to(client, line)
    for command in client.commands():
        yield from (command.alias, command.usage, command.help, command.example or "")
        yield from said_to(client, f"ヘルプ {command.alias}")
        line = command.alias
        for _ in range(3):
            following = client_words(client, line)
            yield from following
            for tried in (line, f"{line} ？？？"):
                head = journal.field("head")
                yield from said_to(client, tried)
                if journal.field("head") != head:
                    yield from said_to(table.client(), "undo")
            line += f" {following[-1] if following else 1}"


def client_words(client, line):
    return [spellings[0] for spellings in client.completions(line)]


def with_ids(texts):
    return "\n".join(sorted(filter(ids_in, set(texts))))


@pytest.mark.parametrize(
    "text",
    ["area_count", "enemy_turns=gm", "half", "--pack", "undo", "e1", "p2", "three-quarters", "ui.missing"],
)
def test_an_id_is_found(text):
    assert ids_in(f"次の{text}です") == [text]


def test_a_users_names_and_the_games_terms_are_no_ids():
    assert not ids_in("Mina（Dawn Wings）HP 5、2D6+3、1d6、30ft、F.O.E.、T9、Lv3、my_party.csv")
    assert not ids_in(r"/check/half/party.csv、C:\undo\party.xlsx")


def test_no_japanese_wording_holds_an_id():
    found = {key: ids_in(ja) for key, ja, _ in shared_wording() if not PACK_SYNTAX.fullmatch(key)}
    assert len(found) > 1000
    assert {key: ids for key, ids in found.items() if ids} == {}


def test_no_wording_that_a_browser_shows_names_a_flag():
    assert [key for key, *texts in shared_wording() if re.search(r"--[a-z{]", " ".join(texts))] == []


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 8))])
def test_play_shows_no_id(start_table, game, seed):
    table, rng, texts = start_table(game, seed=seed), Random(seed), []
    gm, hero = table.client(), table.client(player(table.table.characters[0]))
    meddling = [
        *GM_LINES[game],
        *(f"rule {setting}" for setting in rng.sample(every_setting(table.table.game.switches), 2)),
        *(f"rig {roll.id} 1" for roll in rng.sample(gm.rolls(), 3)),
    ]
    for step in range(60):
        with suppress(Refusal):  # it may quote what was typed
            gm.submit(rng.choice(meddling) if rng.random() < 0.3 else legal_line(table, rng))
        texts += [*said_to(gm, "undo"), *said_to(gm, "redo"), *said_to(gm, "help"), *said_to(gm, "status")]
        for client in (gm, hero):
            view = client.view()
            texts += texts_in(plain([view.prompt, view.actions, view.odds]))
        if step % 30 == 29:
            texts += [*provoked(table, gm), *provoked(table, hero)]
    texts += (entry.text for client in (gm, hero) for entry in client.log())
    assert len(set(texts)) > 500
    assert with_ids(texts) == ""


@pytest.mark.parametrize("game", GAMES)
def test_a_forbidden_command_is_named_in_japanese(start_table, game):
    table = start_table(game)
    onlooker = table.client(ONLOOKER)
    texts = [text for command in table.client().commands() for text in said_to(onlooker, command.alias)]
    assert "「取り消し」は進行役（GMかリーダー）だけが使えます。" in texts
    assert with_ids(texts) == ""


@pytest.mark.parametrize("game", GAMES)
def test_each_usage_begins_with_its_command(start_table, game):
    table = start_table(game)
    for command in table.client().commands():
        assert {form.split()[0] for form in command.usage.split(" ／ ")} == {command.alias}


@pytest.mark.parametrize("game", GAMES)
def test_each_line_that_help_lists_can_be_read(start_table, game):
    table, rng = start_table(game, seed=3), Random(3)
    client, tried = table.client(), set()
    for _ in range(25):
        table.do(legal_line(table, rng))
        for row in [] if client.prompt() else client.submit("ヘルプ").reply[1].rows:
            line = row[0].text.partition(" | ")[0]
            client.submit(line)
            client.submit("undo")
            tried.add(line)
    assert len(tried) > 10


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("language", LANGUAGES)
def test_each_switch_is_set_by_its_names(start_table, game, language):
    client = start_table(game).client(GM, language)
    for place, switch in enumerate(client.switches()):
        assert switch.name != switch.key and switch.help
        for value, name in [(one.value, one.name) for one in switch.choices] or [
            ("12", f"１２{switch.unit}")
        ]:
            client.submit(f"設定 {switch.name}　{name}")
            assert client.switches()[place].value == value != name


def test_a_secret_switch_is_left_out_for_players():
    game = find_game("rounds")
    voice = Voice(game.catalogue, "ja")
    keys = [{view.key for view in switch_views(game.switches, voice, seat)} for seat in (GM, ONLOOKER)]
    assert keys[0] - keys[1] == {"hidden_turns"}


def test_a_switch_with_no_wording_goes_by_its_ids():
    switches, voice = find_game("tower").switches, Voice(Catalogue(), "ja")
    view = next(view for view in switch_views(switches, voice, GM) if view.key == "halves")
    assert (view.name, view.help, [one.name for one in view.choices]) == ("halves", "", ["down", "up"])


@pytest.mark.parametrize("game", GAMES)
def test_each_roll_is_rigged_by_its_name(start_table, game):
    table = start_table(game)
    for roll in table.client().rolls():
        assert not ids_in(roll.name)
        table.do(f"出目指定 {roll.name} 1")
        assert table.table.journal.position().rigs[-1].roll_id == roll.id


@pytest.mark.parametrize(
    ("event", "text"),
    [
        (phrase("switches.changed", setting="enemy_turns=gm"), "GMが設定を変更：敵の手番＝GMが操作"),
        (phrase("switches.changed", setting="boss_days=7"), "GMが設定を変更：ボスの不在期間＝7日"),
        (phrase("rig.queued", id="area_count", faces=[3, 4]), "次の「エリア数」の出目を 3、4 に指定"),
        (phrase("rig.queued", id="event", faces=[3]), "次の「イベント決定チャート」の出目を 3 に指定"),
        (phrase("history.line", text="damage e1 5 physical"), "（ダメージ）"),
    ],
)
def test_an_older_saves_event_reads_without_ids(event, text):
    assert Voice(find_game("tower").catalogue, "ja")(event) == text


def test_undo_tells_a_japanese_gm_what_the_line_did(start_table):
    table = start_table("tower").do("rule fate=never; undo")
    assert table.log().endswith("取り消しました（設定：GMが設定を変更：フェイトの使用＝使わない）")
    assert table.log(language="en").endswith("is undone (rule fate=never)")
    assert table.log(ONLOOKER).endswith("取り消しました")


def test_undo_names_an_attack_by_its_roll_and_not_by_what_came_before_it(start_table):
    table = start_table("rounds").do("creature 見張り 13 40 initiative -20; rig initiative 20; round")
    table.do("distance p1 e1 5; reveal p1 e1; attack e1; undo")
    assert table.log().endswith("取り消しました（ブラム：攻撃ロール）")


@pytest.mark.parametrize(("game", "scope"), [("tower", {}), ("rounds", {"tier": 1})])
def test_a_simulations_tables_hold_no_id(game, scope):
    simulation = SimulationRun(find_game(game), SimulationRequest(table_options(seed=1), scope, runs=1))
    simulation.runner.run(1)
    sections = simulation.findings().sections
    titles = [text for one in sections for text in (one.title, *one.rows.values(), *one.figures.values())]
    assert len(titles) > 10
    assert with_ids(titles) == ""


def test_an_override_names_its_values(start_table):
    log = start_table("tower").do("set p1 damage_type magic; set p1 hp 5").log().splitlines()
    assert log[-2].endswith("攻撃種別 物理 → 魔法") and log[-1].endswith("→ 5")
