"""Makes the saves that every later release must open: `uv run python tests/kept_saves.py`.

Run it once for each new format version, just before its release. A released folder never changes.
"""

import json
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import drawn_maps
from pictures import plain_picture
from tables import PlayedTable

from tansaku._discord.posts import collect
from tansaku._discord.webhooks import announce
from tansaku._engine.codec import plain
from tansaku._engine.seats import GM
from tansaku._formats.files.text_files import Upload
from tansaku._formats.portrait_pictures import make_portrait
from tansaku._store.backups import back_up
from tansaku._store.channels import Channels
from tansaku._store.migrations import todays_version
from tansaku._store.saves import Saves
from tansaku._tables import portraits
from tansaku._tables.added_packs import add_packs, read_over
from tansaku._tables.transfer_writing import guild_file, table_file

KEPT = Path(__file__).parent / "store" / "kept"
GUILD = "銀の翼"
NAMES = {"tower": "金曜の天塔", "rounds": "地下室"}
PLAN = "act 見張る"
PACK = '[skills.sting]\nname = "毒針"\neffects = [{ do = "attack" }, { do = "inflict", status = "poison" }]'
OWN_SKILLS = """
learn {name} 《踏み込み》2/マイナー/自動成功/自身/―/3/シーン1回/武器攻撃のダメージに+[SL×3];
learn {name} 《氷の針》1/メジャー/魔術判定/単体/20m/4/―/対象に[2D+5]の〈水〉属性の魔法ダメージを与える;
learn {name} 《受け流し》2/DR直後/自動成功/自身/―/2/防御中1回/受けるダメージに-[(SL)D];
learn {name} 《頑健》1/パッシブ/―/自身/―/―/―/【物理防御力】に+2;
learn {name} 《星読み》1/メジャー/自動成功/自身/―/4/―/明日の天気を言い当てる;
silence {name} 受け流し;
support 《炊き出し》1/フリー/自動成功/場面(選択)/視界/―/シナリオ1回/HPを3D回復;
give 赤い小瓶; potion 赤い小瓶 HPを2D回復
"""
SPELLS_AND_GEAR = """
learn p4 mage-armor; learn p4 grease; learn p4 shield; order p4 shield always;
cast p4 mage-armor p4; cast p3 bless p1 p2 p3;
effect p2 追い風 speed +10; gold p1 +25; item p1 add ポーション; xp all 100
"""


def facts(table):
    """The whole log and state as keys and figures, so that no rewording changes them."""
    referee, journal = table.table.now(), table.table.journal
    return plain(
        {
            "state": referee.state,
            "prompt": referee.position.prompt,
            "drawn": referee.position.drawn,
            "lines": journal.field("head"),
            "log": [event for _, event in journal.events()],
        }
    )


def in_a_fight(table):
    state = table.state
    if table.game == "tower":
        return state["phase"] == "combat"
    foe = state["creatures"].get("e1")
    return bool(foe and foe["hp"] and foe["presence"] == "here")


def _auto_until(table, reached):
    for _ in range(100):
        if reached():
            return table
        table.do("auto")
    sys.exit(f"{table.game}: the script no longer reaches its prompt")


def _tower(home):
    table = PlayedTable(home, "tower", NAMES["tower"], seed=1, guild=GUILD, rules=["fate=ask"])
    add_packs(
        table.table, read_over(table.table.game, table.table.content, [Upload("pack.toml", PACK.encode())])
    )
    table.do(OWN_SKILLS.format(name=table.table.characters[0]))
    table.do("set gold 700; rig event 3; next; return; rig event 3; next; enemy add 番犬 5 3; fight")
    _auto_until(
        table.do("choose fight;" + "auto;" * 6),
        lambda: not table.pending and table.state["combat"]["turn"] in table.state["party"],
    )
    return table.do("flee")


def _rounds(home):
    drawn = drawn_maps.saved(drawn_maps.two_rooms(painted=True), home)
    table = PlayedTable(home, "rounds", NAMES["rounds"], seed=1, map=drawn)
    table.do(SPELLS_AND_GEAR).do("creature 番犬 10 90; spawn goblin at 9,0; place e1 2,2")
    table.do("reveal all; set p4 initiative 30; round; cast grease 2,0; end")
    _auto_until(table, lambda: table.state["turn"] == "e1")
    return table.do("place p1 7,1; place e1 7,2; reveal all; move 9,4")


def _leave_orders_and_posts(table):
    """Its webhook is marked as deleted, so that no server ever tries it."""
    table.do(f"plan p4 {PLAN}; standing p3 auto; deadline 30d")
    channels = Channels(table.database)
    with table.database.transaction():
        channel = announce(channels, table.table, "http://127.0.0.1:9/hook", {"p1": "111"}, "ja")
        collect(channels, table.table, channel)
        channels.change(channel, trouble="gone")


def keep(folder):
    if folder.exists():
        sys.exit(f"{folder} exists already")
    with (
        tempfile.TemporaryDirectory() as scratch,
        closing(_tower(Path(scratch))) as tower,
        closing(_rounds(Path(scratch))) as rounds,
    ):
        for table in (tower, rounds):
            _leave_orders_and_posts(table)
            table.do("2D6 運試し; secret 1D100; auto; undo")  # chat, a secret, and a line to redo
            portraits.change(table.table, GM, table.table.characters[0], make_portrait(plain_picture()))
            assert table.pending
            assert in_a_fight(table)
        folder.mkdir(parents=True)
        back_up(Path(scratch), folder / "tansaku.sqlite3")
        (folder / "tower.tansaku").write_bytes(guild_file(Saves(tower.database), GUILD))
        (folder / "rounds.tansaku").write_bytes(table_file(rounds.table))
        for table in (tower, rounds):
            written = json.dumps(facts(table), ensure_ascii=False, separators=(",", ":"))
            (folder / f"{table.game}.json").write_text(f"{written}\n", "utf-8", newline="\n")


if __name__ == "__main__":
    keep(KEPT / f"format{todays_version()}")
