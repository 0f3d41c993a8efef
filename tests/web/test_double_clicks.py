"""Every button that each scene leads to is double-clicked, and may ask for one change at most."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from browsing import close
from rounds.page import ORDER, drawn
from tables import PARTIES, player
from tower.scripts import QUIET, dummies

from tansaku._engine.seats import GM, LEADER
from tansaku._web import guard

pytestmark = pytest.mark.slow

DEEPEST = 3
CLOSE = "close the dialogs"
# The lobby has these worked out by POST, but they change nothing.
ONLY_READS = re.compile(r"lobby/(tables/\d+/)?(party|packs|map)\b")
IN_THE_PAGE = Path(__file__).with_name("double_clicks.js")


class Sweep:
    """Walks a page's buttons and the dialogs behind them, each time from the same save.

    A path is the kinds of the buttons that lead to one, and then its own.
    """

    def __init__(self, page, save_file, names, within, seen):
        self.page, self.save_file, self.link = page, save_file, page.url
        self.asked, self.seen, self.changing = [], seen, []
        self.saved = sqlite3.connect(":memory:")
        with closing(sqlite3.connect(save_file)) as live:
            live.backup(self.saved)
        scene = json.dumps({"names": names, "within": within})
        page.add_init_script(f"window.scene = {scene};\n{IN_THE_PAGE.read_text('utf-8')}")
        page.on("console", self._note)

    def run(self):
        self._reload()
        waiting, openers = [([kind], []) for kind in self._unseen()], set()
        while waiting:
            path, history = waiting.pop()
            self._reach(path, history)
            self._press(path[-1])
            # By now the first click has had its whole effect, and another button may lie there.
            self.page.mouse.down(click_count=2)
            self.page.mouse.up(click_count=2)
            self._settle()
            assert len(self.asked) <= 1, path
            if self.asked:
                self.changing.append(path[-1])
            elif len(path) < DEEPEST and self.page.url == self.link:
                waiting += [([*path, inner], self.history[:]) for inner in self._unseen()]
            openers.update(path[:-1])
        self.seen -= openers  # in the next scene they may lead to other buttons
        self.saved.close()

    def _reach(self, path, history):
        """Bring a path's last button on screen in the quickest way, or else as it was first found."""
        *way, kind = path
        if self.asked or self.page.url != self.link:
            self._reload()
        if self._follow([], kind) or self._follow([CLOSE, *way], kind):
            return
        self._reload()
        assert self._follow(history, kind), f"{kind} is not behind {history}"

    def _follow(self, steps, kind):
        for step in steps:
            if step != CLOSE and step not in self._kinds():
                return False
            self._press(step)
        return not self.asked and kind in self._kinds()

    def _reload(self):
        with closing(sqlite3.connect(self.save_file)) as live:
            self.saved.backup(live)
        if self.page.url != self.link:
            self.page.goto(self.link)
        self.page.reload()
        self.page.wait_for_selector("main button")
        self._settle()
        self.asked.clear()
        self.history = []  # the presses since

    def _press(self, kind):
        self.history.append(kind)
        if kind == CLOSE:
            self.page.evaluate("sweep.closeDialogs()")
        else:
            self.page.mouse.click(*self.page.evaluate("(kind) => sweep.prepare(kind)", kind))
        self._settle()

    def _settle(self):
        self.page.evaluate("sweep.settled()")

    def _kinds(self):
        return self.page.evaluate("sweep.kinds()")

    def _unseen(self):
        found = [kind for kind in dict.fromkeys(self._kinds()) if kind not in self.seen]
        self.seen.update(found)
        return found

    def _note(self, message):
        if message.text.startswith("asks ") and not ONLY_READS.search(message.text):
            self.asked.append(message.text)


@pytest.fixture
def sweep(visit, home, monkeypatch):
    """Sweeps one scene, leaving out the kinds that the test's earlier scenes had."""
    for rate in ("SEAT_RATE", "STRANGER_RATE"):  # it loads pages faster than any person
        monkeypatch.setattr(guard, rate, guard.Rate(10_000, 10_000))
    seen = set()

    def run(link, names, within="main"):
        done = Sweep(visit(link), home / "tansaku.sqlite3", names, within, seen)
        done.run()
        close(done.page.context)
        print(f"{len(seen)} kinds so far. These {len(done.changing)} sent something:", done.changing)
        assert done.changing

    return run


GM_TOOLS = "main, [data-key=gm_tools]"
MINOR = "learn p1 《気合》1/マイナー/自動成功/自身/―/3/―/ダメージに+3する。"
SETUP = "learn p1 《守り》1/セットアップ/自動成功/単体/20m/2/―/対象の【物理防御力】に+2する。"
TOWER = {
    "exploring": (f"{QUIET}; give 石ころ 2; enemy add 苔オオカミ 3; set gold 9; undo", GM, "body"),
    "checking": (f"{QUIET}; rule fate=ask; check all str 12", GM, "main"),
    "meeting": ("rule odds=off; rig event 1; rig encounter 3 3; next", LEADER, "main"),
    "paying": (f"{QUIET}; {dummies(6, start='fight')}; choose quick; pay p1 hp 30", GM, "main"),
    "fighting": (f"{QUIET}; {dummies(count=2)}", GM, GM_TOOLS),
    "building": (f"{MINOR}; {QUIET}; {dummies(count=2)}", player("アリス"), ".dock"),
    "at a moment": (f"{SETUP}; {QUIET}; {dummies()}", player("アリス"), ".dock"),
    "in town": (f"{QUIET}; return; set gold 9000; buy salve 3; give 牙 2 30", GM, "main"),
    "shopping for one": (f"{QUIET}; return; set gold 9000", player("アリス"), "main"),
}
FOES = "creature ゴブリン 13 11 count 2 initiative -20; place p1 3,2; place e1 4,3; place e2 4,1; reveal all"
ROUNDS = {
    "between rounds": (f"{FOES}; damage p2 3", GM_TOOLS),
    "in a turn": (f"{FOES}; damage p2 3; {ORDER}; round", "main"),
}


def test_in_the_tower(server, tower, sweep):
    for script, seat, within in TOWER.values():
        table = tower().do(script)
        sweep(server.link(table, seat), table.table.characters, within)


def test_in_rounds(server, start_table, tmp_path, sweep):
    for script, within in ROUNDS.values():
        table = start_table("rounds", map=drawn(tmp_path)).do(script)
        sweep(server.link(table), table.table.characters, within)


def test_with_spells(server, start_table, sweep):
    table = start_table("rounds", party=[PARTIES / "adventurers.csv"])
    table.do(f"creature 鬼 12 90 count 2 initiative -20; reveal all; damage p1 5; {ORDER}; round; end")
    sweep(server.link(table, player("ボリス")), table.table.characters, ".dock")


def test_in_the_lobby(server, tower, sweep):
    table = tower(guild="銀の翼").do(f"{QUIET}; return")
    for screen in ("", "#new/tower", "#new/rounds", "#test/tower"):
        sweep(server.host_link + screen, table.table.characters)
