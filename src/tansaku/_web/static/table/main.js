// The table's page: a top bar, the game's board, the dock of what to do now, and the log.
//
// A game's `board.js` may export any of these hooks. Without the first two, the table is plain (plain.js).
//   drawBoard(frame)             the board
//   drawDock(frame)              what to do now, while no prompt waits
//   drawPrompt(frame)            the prompt, in place of its usual buttons
//   onNews(entries)              called with each update's new log entries
//   gmTools()                    more controls for the GM's dialog
//   exportControl(kind, change)  a control beside the search box of a list of exports; it calls `change(query)`
import { h, redraw } from "../dom.js";
import { loadHooks } from "../games.js";
import { t } from "../words.js";
import { drawEntry } from "./entry.js";
import { openExports } from "./exports.js";
import { logPane, scrollToEnd } from "./log.js";
import { openGmTools, openInvitations, openMenu, seatName } from "./menus.js";
import { drawOdds } from "./odds.js";
import * as plain from "./plain.js";
import { drawPrompt } from "./prompt.js";
import { connect, table } from "./session.js";

const LATEST = 6;
const bar = h("header", { class: "bar" });
const notice = h("div", { class: "notice", role: "status", hidden: true });
const board = h("div", { class: "board" });
const latest = h("div", { class: "latest" });
const odds = h("ul", { class: "odds" });
const dock = h("div", { class: "dock" });
const tabs = h("nav", { class: "tabs" });
const page = h("div", { class: "table-page", "data-tab": "board" }, bar, notice, h("main", null, board, latest, odds, dock), logPane, tabs);
document.body.append(page);

let game;
let loading;
let recent = [];

function showTab(name) {
  page.dataset.tab = name;
  const tab = (id) => h("button", { "aria-pressed": id === name, "data-key": id, onclick: () => showTab(id) }, t(`ui.tab_${id}`));
  redraw(tabs, tab("board"), tab("log"));
  scrollToEnd();
}

function drawBar({ table: name, seat }) {
  const button = (key, onclick, props) => h("button", { class: "small", "data-key": key, onclick, ...props }, t(`ui.${key}`));
  const tools = table.viewingAs
    ? h("button", { class: "small primary", onclick: () => table.viewAs(null) }, t("ui.stop_viewing", { name: table.viewingAs }))
    : [
        seat.leads && [button("undo", () => table.send("undo")), button("redo", () => table.send("redo")), button("invite", openInvitations)],
        table.isGm && button("gm_tools", () => openGmTools(game)),
        button("export", () => openExports(game)),
        button("menu", () => openMenu(() => showTab("log"))),
      ];
  const title = h("div", { class: "title" }, h("img", { src: "../static/icon.svg", alt: "", width: 26, height: 26 }), h("h1", null, name), h("span", { class: "chip" }, seatName(seat)));
  redraw(bar, title, h("div", { class: "tools" }, tools));
}

function draw() {
  const { frame } = table;
  const hadFocus = dock.contains(document.activeElement);
  document.title = `${frame.prompt?.asked.some((asked) => asked.mine) ? "● " : ""}${frame.table} · Tansaku`;
  page.dataset.game = frame.game;
  drawBar(frame);
  redraw(board, game.drawBoard(frame));
  redraw(latest, recent.map((entry) => drawEntry(entry)));
  latest.scrollTop = latest.scrollHeight;
  redraw(odds, drawOdds(frame));
  redraw(dock, frame.prompt ? (game.drawPrompt?.(frame) ?? drawPrompt(frame.prompt)) : game.drawDock(frame));
  dock.inert = Boolean(table.viewingAs);
  // The keyboard stays in the dock, but not on a button: an Enter meant for the last step must not answer this one.
  if (hadFocus && !dock.contains(document.activeElement)) dock.focus({ preventScroll: true });
  for (const dialog of document.querySelectorAll("dialog[data-live]")) dialog.refresh();
  page.dataset.stamp = frame.stamp;
}

/** The dock is redrawn within a double click, whose second half would land on the next step's button. */
function dropSecondClick(event) {
  if (event.detail > 1 && event.target.closest("button:not([data-repeats])")) event.stopPropagation();
}

dock.tabIndex = -1;
dock.addEventListener("click", dropSecondClick, { capture: true });
table.on("redraw", draw);
table.on("update", async ({ frame, log, reset }) => {
  game = await (loading ??= loadHooks(frame.game, "board").then((hooks) => ({ ...plain, ...hooks })));
  recent = [...(reset ? [] : recent), ...log].slice(-LATEST);
  draw();
  if (!reset) game.onNews?.(log);
});
table.on("status", (status) => {
  notice.hidden = !status;
  notice.textContent = status?.text ?? "";
  if (status?.ended) redraw(page, notice);
});

showTab("board");
connect();
