"""What holds for any input: a result, or a refusal in both languages that changes nothing.

Each target is a function of a `Random`, and says whether its input was accepted.
"""

import json
import zlib
from contextlib import closing, contextmanager
from functools import cache, partial
from random import Random

import msgspec
from bad_input.samples import KINDS, samples
from bad_input.skill_rows import odd_row
from bad_input.spoiling import odd_word, spoilt_bytes, spoilt_file, spoilt_json, spoilt_text
from msgspec.msgpack import Ext
from playthrough import legal_line
from tables import PlayedTable, table_options

from tansaku._dice import SYSTEMS, DiceError, looks_like_roll, read_faces, roll_with
from tansaku._engine.codec import decode, encode
from tansaku._engine.seats import GM, LEADER, ONLOOKER, Seat
from tansaku._formats.files.text_files import Upload
from tansaku._games.tower.abilities.descriptions import describe
from tansaku._games.tower.abilities.effects.attack import Attack
from tansaku._games.tower.abilities.notation.reading import read_row
from tansaku._games.tower.abilities.notation.rows import parse_row
from tansaku._games.tower.abilities.skills import Skill
from tansaku._store.archive_files import MAGIC
from tansaku._store.archives import Dump
from tansaku._store.database import MemoryDatabase
from tansaku._store.packing import Bases, Packed, pack_event, unpack_event
from tansaku._store.saves import Saves
from tansaku._tables.client import SeatClient
from tansaku._tables.exports import Exports
from tansaku._tables.games import catalogue_for, find_game
from tansaku._tables.imports import ImportedFiles
from tansaku._tables.log_views import log_entry
from tansaku._tables.opening import new_table, saved_table
from tansaku._tables.report import report
from tansaku._tables.transfer_writing import table_file
from tansaku._tables.transfers import take_in
from tansaku._web.lobby.party import File, preview
from tansaku._wording import LANGUAGES, Refusal, Voice

ROLLS = (
    *("2D6+3>=7 命中", "x3 4D6KH3", "S(1D4)D6/2U*3", "3B6>=4", "D66S", "C(10/3R)", "choice[a,b,c]"),
    *("choice2(1-6)", "AT+5@19>=15A", "AR-1>=10D", "2H2D6+3", "{a}D+{b}>=?"),
)


def sendable(shown):
    """As UTF-8 and as strict JSON, which holds no half of a character and no infinity."""
    json.dumps(msgspec.to_builtins(shown), ensure_ascii=False, allow_nan=False).encode()


def accepted(game, attempt):
    """Its result in a list, or else an empty list."""
    try:
        return [attempt()]
    except Refusal as refusal:
        sendable([Voice(catalogue_for(game), language, gm=True)(refusal.reason) for language in LANGUAGES])
        return []


def show(table, seat, language):
    client = SeatClient(table, seat, language)
    sendable([report(table.name, client), client.view(), client.moves(), client.panel()])


def saved(table):
    sql = table.journal.database.sql
    counts = [
        sql.execute(f"SELECT count(*) FROM {rows}").fetchone()[0] for rows in ("lines", "events", "ledger")
    ]
    return counts, table.journal.field("head"), table.journal.position()


def send(table, line, seat=GM, language="ja"):
    before = saved(table)
    last = table.journal.version().last_event_id
    for reply in accepted(table.game.id, partial(SeatClient(table, seat, language).submit, line)):
        voices = [Voice(table.game.catalogue, one, seat.is_gm) for one in LANGUAGES]
        sendable([log_entry(event, voice) for _, event in table.journal.events(last) for voice in voices])
        sendable(reply)
        return True
    assert saved(table) == before
    return False


@contextmanager
def empty_saves():
    with closing(MemoryDatabase()) as database:
        yield Saves(database)


@contextmanager
def noting(given):
    """Add the input to whatever is raised."""
    try:
        yield
    except BaseException as error:
        error.add_note(repr(given[:2_000]))
        raise


def reopen_and_show(saves, rng, lines):
    for one in saves.all():
        table = saved_table(saves, one.id)
        for line in lines(table):
            send(table, line)
        show(table, GM, rng.choice(LANGUAGES))
        show(table, ONLOOKER, rng.choice(LANGUAGES))


def a_file(kind, rng):
    option, (game, sample) = KINDS[kind][0], rng.choice(samples(kind))
    upload, chosen = Upload("file", spoilt_file(sample, rng)), find_game(game)
    language = rng.choice(LANGUAGES)
    if kind != "packs":
        sendable(accepted(game, lambda: ImportedFiles([upload]).report(language).data))
    if option == "party":
        voice = Voice(chosen.catalogue, language, gm=True)
        sendable(accepted(game, lambda: preview(chosen, File(upload.name, upload.data), voice)))
    options = table_options(seed=1, **{option: upload if option == "map" else [upload]})

    def seat():
        with saves.database.transaction():
            return new_table(saves, chosen, "table", options)

    def lines(table):
        brought = [f"spawn {key}" for key in list(getattr(table.content, "creatures", ()))[-1:]]
        return [*brought, "auto", "auto", "auto"]

    with empty_saves() as saves:
        for table in (seated := accepted(game, seat)):
            exports = Exports(table, GM, language)
            for export in exports.of_kind("character")[:1] if option == "party" else ():
                accepted(game, lambda o=export, e=exports: e.write(o, rng.choice(list(o.writers))).data)
        assert len(saves.all()) == len(seated)
        reopen_and_show(saves, rng, lines)
    return bool(seated)


def an_effect_text(rng):
    """A row runs whole or is declared, and either way can be described and saved."""
    line = odd_row(rng)
    with noting(line):
        for skill in accepted("tower", lambda: read_row(parse_row(line))):
            assert (skill.effects and not skill.unread) if skill.runs else skill.effects in ((), (Attack(),))
            assert not skill.faults()
            assert decode(encode(skill), Skill) == skill
            sendable([Voice(catalogue_for("tower"), one)(list(describe(skill))) for one in LANGUAGES])
            return skill.runs
    return False


def own_skills(rng):
    """Rows that a character and an enemy both have, in a fight that the built-in player plays."""
    lines = [odd_row(rng).replace("技", f"技{name}", 1) for name in "甲乙丙丁"]
    rows = "\n".join(lines).replace('"', "").encode(errors="replace").decode()
    party = Upload("party", f'名前,レベル,HP,MP,スキル\nアン,5,60,90,"{rows}"\nボウ,5,9,9,\n'.encode())
    enemies = Upload("enemies", f'エネミー名,レベル,エネミースキル\n蛇,5,"{rows}"\n'.encode())
    with noting(rows):
        opening = partial(PlayedTable, None, "tower", seed=1, party=[party], packs=[enemies])
        for played in accepted("tower", opening):
            with closing(played):
                for line in ["enemy add 蛇", "fight event", *["auto"] * 6]:
                    send(played.table, line)
                show(played.table, GM, rng.choice(LANGUAGES))
            return True
    return False


@cache
def _exported(game):
    own = {"guild": "灯"} if game == "tower" else {"map": "rooms"}
    with closing(PlayedTable(None, game, seed=1, **own)) as table:
        return table_file(table.do("auto; auto; auto; say こんにちは").table)


def _spoilt_cell(dump, table, column, place, rng):
    """The compressed and the JSON among them are spoilt from within."""
    cell = dump.rows[table][column][place]
    if not isinstance(cell, Ext) or not rng.randrange(8):
        return _odd_cell(rng)
    if column == "content":
        return Ext(0, zlib.compress(spoilt_json(zlib.decompress(cell.data), rng).encode()))
    if column == "event":
        return Ext(0, pack_event(spoilt_json(unpack_event(cell.data), rng).encode()))
    kept = {key: (parent, data.data) for key, parent, data in zip(*dump.rows["bases"].values(), strict=True)}
    bases = Bases(lambda _, values: [kept[values[0]]])
    base = dump.rows[table]["parent" if table == "bases" else "base"][place]
    return Ext(0, bases.repack(spoilt_json(bases.unpack(Packed(cell.data, base)), rng).encode(), base))


def _odd_cell(rng):
    return rng.choice(
        [None, 0, -1, 2, 2**63 - 1, Ext(0, b""), odd_word(rng).encode(errors="replace").decode()]
    )


def a_transfer(rng):
    whole = _exported(game := rng.choice(["tower", "rounds"]))
    dump = msgspec.msgpack.decode(zlib.decompress(whole[len(MAGIC) + 2 :]), type=Dump)
    filled = [
        (table, name, cells) for table, rows in dump.rows.items() for name, cells in rows.items() if cells
    ]
    table, column, cells = rng.choice(filled + [one for one in filled if isinstance(one[2][0], Ext)] * 6)
    cells[place] = _spoilt_cell(dump, table, column, place := rng.randrange(len(cells)), rng)
    edited = whole[: len(MAGIC) + 2] + zlib.compress(msgspec.msgpack.encode(dump))
    data = spoilt_bytes(whole, rng) if rng.randrange(12) == 11 else edited
    with empty_saves() as saves:
        taken = accepted(game, lambda: take_in(saves, Upload("file", data), None))
        assert len(saves.all()) == len(taken)
        reopen_and_show(saves, rng, lambda _: rng.choice([[], ["undo"], ["undo", "undo"]]))
    return bool(taken)


def _odd_line(table, rng, seat):
    """A command, followed by what the table says could follow it, and by what it does not."""
    line = rng.choice([command.name for command in table.client().commands()])
    for _ in range(rng.randrange(6)):
        expected = table.client(seat, rng.choice(LANGUAGES)).completions(line)
        if expected and rng.randrange(5):
            line += f" {rng.choice(expected)[0]}"
        elif rng.randrange(3):
            line += f" {odd_word(rng) if rng.randrange(2) else rng.choice([0, 1, 2, 5, 30, 999, 9_999_999])}"
    return line


def some_lines(game, rng):
    own = rng.choice([{}, {"guild": "灯"} if game == "tower" else {"map": "rooms"}])
    with closing(PlayedTable(None, game, seed=rng.randrange(50), **own)) as played:
        table, taken = played.table, 0
        players = [Seat("player", name) for name in table.game.characters(table.now().state)]
        for _ in range(25):
            seat, way = rng.choice([GM] * 6 + [LEADER, ONLOOKER, *players]), rng.randrange(8)
            if way < 2:
                send(table, "auto" if way else legal_line(played, rng))
            else:
                line = _odd_line(played, rng, seat) if way < 7 else spoilt_text(legal_line(played, rng), rng)
                with noting(f"{seat}: {line}"):
                    taken += send(table, line, seat, rng.choice(LANGUAGES))
        for seat in (GM, players[0]):
            show(saved_table(Saves(played.database), table.id), seat, rng.choice(LANGUAGES))
    return bool(taken)


def a_roll(rng):
    text, system = rng.choice(ROLLS), rng.choice(SYSTEMS)
    for _ in range(rng.randrange(4)):
        text = spoilt_text(text + rng.choice(["", "", f"+{rng.choice(ROLLS)}"]), rng)
    looks_like_roll(text, system)
    read_faces(text)
    try:
        result = roll_with(text, system, Random(1), lambda _: odd_word(rng))
    except DiceError as error:
        assert all(Voice(catalogue_for(""), language)(error.reason) for language in LANGUAGES)
        return False
    read_faces(spoilt_text(result.text, rng))
    return True


TARGETS = {
    "dice": a_roll,
    "effect_text": an_effect_text,
    "own_skills": own_skills,
    **{f"{game}_commands": partial(some_lines, game) for game in ("tower", "rounds")},
    **{kind: partial(a_file, kind) for kind in KINDS},
    "transfers": a_transfer,
}
