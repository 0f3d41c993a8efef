"""Every button that each scene leads to is double-clicked, and may ask for one change at most."""

import re
import sqlite3
from contextlib import closing

import pytest
from rounds.page import ORDER, drawn
from tables import player
from tower.scripts import QUIET, dummies

from tansaku._engine.seats import GM, LEADER
from tansaku._web import guard

pytestmark = pytest.mark.slow

DEEPEST = 3
# Counts the requests that change something, and follows those that are still on their way.
WATCH = """{
  sessionStorage.clear();
  localStorage.clear();
  const send = fetch;
  window.underWay = 0;
  window.fetch = (address, options) => {
    if ((options?.method ?? "GET") !== "GET") console.debug(`asks ${address} ${options.body}`);
    underWay++;
    return send(address, options).finally(() => setTimeout(() => underWay--, 20));
  };
  window.buttons = () => {
    const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
    return [...top.querySelectorAll("button:enabled:not([data-repeats], .copy, .mark)")]
      .filter((button) => button.checkVisibility() && !button.closest("[inert]"));
  };
}"""
SETTLED = """async () => {
  do await new Promise((done) => setTimeout(done, 25)); while (underWay > 0);
  await new Promise(requestAnimationFrame);
}"""
# Alike buttons, such as each row's or each character's, are one kind.
KINDS = """([names, within]) => buttons().map((button) => {
  if (!button.closest(`dialog, ${within}`)) return null;
  const words = (button.matches(".row > *") ? button.textContent : button.firstChild?.textContent) ?? "";
  const title = button.closest("dialog")?.ariaLabel ?? "";
  const kind = `${title}/${button.className}/${button.form?.dataset.form ?? ""}/${words}`;
  return names.reduce((left, name) => left.replaceAll(name, ""), kind).replace(/\\d+/g, "");
})"""
FILL_IN = """(place) => {
  for (const box of buttons()[place].form?.querySelectorAll("input:invalid, [name=text]") ?? []) {
    box.value = box.list?.options[0]?.value ?? "1";
    box.dispatchEvent(new Event("input"));
  }
}"""
# The lobby has these worked out by POST, but they change nothing.
ONLY_READS = re.compile(r"lobby/(tables/\d+/)?(party|packs|options)\b")


class Sweep:
    """Walks a page's buttons and the dialogs behind them, each time from the same save."""

    def __init__(self, page, save_file, names, within):
        self.page, self.save_file, self.names, self.within = page, save_file, names, within
        self.link = page.url
        self.asked, self.seen, self.changing, self.doubled = [], {None}, [], []
        page.add_init_script(WATCH)
        page.on("console", self._note)
        self.saved = sqlite3.connect(":memory:")
        with closing(sqlite3.connect(save_file)) as live:
            live.backup(self.saved)

    def _note(self, message):
        if message.text.startswith("asks ") and not ONLY_READS.search(message.text):
            self.asked.append(message.text)

    def open(self, path):
        with closing(sqlite3.connect(self.save_file)) as live:
            self.saved.backup(live)
        if self.page.url != self.link:
            self.page.goto(self.link)
        self.page.reload()
        self.page.wait_for_selector("main button")
        self.page.evaluate(SETTLED)
        for place in path:
            self.press(place, clicks=1)

    def press(self, place, clicks):
        self.page.evaluate(FILL_IN, place)
        self.page.evaluate_handle("place => buttons()[place]", place).click()
        self.settle()
        if clicks == 2:  # by now the first has had its whole effect, and another button may lie there
            self.page.mouse.down(click_count=2)
            self.page.mouse.up(click_count=2)
            self.settle()

    def settle(self):
        try:
            self.page.evaluate(SETTLED)
        except Exception as error:
            assert "navigat" in str(error) or "context was destroyed" in str(error), error
            self.page.wait_for_load_state()

    def unseen(self):
        kinds = self.page.evaluate(KINDS, [self.names, self.within])
        found = {kind: place for place, kind in reversed(list(enumerate(kinds))) if kind not in self.seen}
        self.seen |= found.keys()
        return found

    def run(self):
        self.open([])
        waiting = [(kind, [place]) for kind, place in self.unseen().items()]
        while waiting:
            kind, path = waiting.pop()
            self.open(path[:-1])
            self.asked.clear()
            self.press(path[-1], clicks=2)
            if self.asked:
                self.changing.append(kind)
            if len(self.asked) > 1:
                self.doubled.append((kind, self.asked[:]))
            elif (
                not self.asked
                and len(path) < DEEPEST
                and self.page.evaluate("document.documentElement.lang") == "ja"
            ):
                waiting += [(inner, [*path, place]) for inner, place in self.unseen().items()]
        self.saved.close()
        return self


@pytest.fixture
def sweep(visit, home, monkeypatch):
    """Gives the kinds of button that changed something, having checked that none did so twice."""
    for rate in ("SEAT_RATE", "STRANGER_RATE"):  # it loads pages faster than any person
        monkeypatch.setattr(guard, rate, guard.Rate(10_000, 10_000))

    def run(link, names, within="main"):
        done = Sweep(visit(link), home / "tansaku.sqlite3", names, within).run()
        print(len(done.seen), "kinds;", len(done.changing), "changed something:", *done.changing, sep="\n")
        assert done.doubled == []
        return done.changing

    return run


GM_TOOLS = "main, [data-key=gm_tools]"
TOWER = {
    "exploring": (f"{QUIET}; give 石ころ 2; enemy add 苔オオカミ 3; set gold 9; undo", GM, "body"),
    "checking": (f"{QUIET}; rule fate=ask; check all str 12", GM, "main"),
    "meeting": ("rig event 1; rig encounter 3 3; next", LEADER, "main"),
    "paying": (f"{QUIET}; {dummies(6, start='fight')}; choose quick; pay p1 hp 30", GM, "main"),
    "fighting": (f"{QUIET}; {dummies(count=2)}", GM, GM_TOOLS),
    "fighting as a player": (f"{QUIET}; {dummies(count=2)}", player("アリス"), "main"),
    "in town": (f"{QUIET}; return; set gold 9000; buy HPポーション 3; buy MPポーション 3", GM, "main"),
}
FOES = "creature ゴブリン 13 11 count 2 initiative -20; place p1 3,2; place e1 4,3; place e2 4,1; reveal all"
ROUNDS = {
    "between rounds": (f"{FOES}; damage p2 3", GM_TOOLS),
    "in a turn": (f"{FOES}; damage p2 3; {ORDER}; round", "main"),
}


@pytest.mark.parametrize("scene", TOWER)
def test_in_the_tower(server, tower, sweep, scene):
    script, seat, within = TOWER[scene]
    table = tower().do(script)
    assert sweep(server.link(table, seat), table.table.characters, within)


@pytest.mark.parametrize("scene", ROUNDS)
def test_in_rounds(server, start_table, tmp_path, sweep, scene):
    script, within = ROUNDS[scene]
    table = start_table("rounds", map=drawn(tmp_path)).do(script)
    assert sweep(server.link(table), table.table.characters, within)


@pytest.mark.parametrize("screen", ["", "#new/tower", "#new/rounds", "#test/tower"])
def test_in_the_lobby(server, tower, sweep, screen):
    table = tower(guild="銀の翼").do(f"{QUIET}; return")
    assert sweep(server.host_link + screen, table.table.characters)
