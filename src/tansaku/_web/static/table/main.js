// The table's page: a top bar, the game's board, the dock of what to do now, and the log.
//
// A game's `board.js` may export any of these. Without the first two, the table is plain (plain.js).
//   Board({frame})                    the board
//   Dock({frame})                     what to do now, while no prompt waits
//   Prompt({frame})                   the prompt, in place of its usual buttons
//   GmTools({frame, close})           more controls for the GM's dialog
//   ExportControl({kind, onChange})   a control beside the search box of a list of exports; it gives a query
//   onNews(entries)                   called with each update's new log entries
import { loadHooks } from "../games.js";
import { Button } from "../ui/button.js";
import { closeDialogs } from "../ui/dialog.js";
import { useDraft } from "../ui/drafts.js";
import { html, useLayoutEffect, useRef } from "../ui/html.js";
import { showPage } from "../ui/page.js";
import { redraw } from "../ui/redraw.js";
import { t } from "../words.js";
import { AbsenceNotice } from "./absence.js";
import { useAttention } from "./attention.js";
import { Bar } from "./bar.js";
import { Latest, LogPane, useUnreadChat } from "./log.js";
import { Odds } from "./odds.js";
import * as plain from "./plain.js";
import { table } from "./session.js";

let game = null;
let isFirstUpdate = true;

async function loadGame(id) {
  game = { ...plain, ...(await loadHooks(id, "board")) };
  redraw();
}

table.onUpdate(({ frame, log, reset }) => {
  if (isFirstUpdate) loadGame(frame.game);
  isFirstUpdate = false;
  if (!reset) game?.onNews?.(log);
});

/** A new prompt gets new buttons, so that an Enter meant for the last step cannot answer it. */
function Dock({ frame }) {
  const dock = useRef();
  const hadFocus = dock.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus && !dock.current.contains(document.activeElement)) dock.current.focus({ preventScroll: true });
  });
  return html`
    <div class="dock" ref=${dock} tabindex="-1" inert=${Boolean(table.viewingAs)}>
      <${frame.prompt ? game.Prompt : game.Dock} key=${frame.prompt?.stamp} frame=${frame} />
    </div>`;
}

/** On a phone, the tab that is out of sight says what waits there. */
function PhoneTabs({ tab, onChange, frame }) {
  const unread = useUnreadChat(tab === "log");
  const badges = { board: frame.awaited && t("ui.awaited"), log: unread > 0 && String(unread) };
  const button = (id) => html`
    <${Button} aria-pressed=${id === tab} data-tab=${id} onClick=${() => onChange(id)}>
      ${t(`ui.tab_${id}`)}
      ${id !== tab && badges[id] && html`<span class="badge" role="status">${badges[id]}</span>`}
    <//>`;
  return html`<nav class="tabs">${button("board")}${button("log")}</nav>`;
}

function Table({ frame, notice }) {
  const [tab, setTab] = useDraft("tab", "board");
  useAttention(frame);
  return html`
    <div class="table-page" data-tab=${tab} data-game=${frame.game} data-stamp=${frame.stamp}>
      <${Bar} frame=${frame} game=${game} showLog=${() => setTab("log")} />
      ${notice}
      <main>
        <${AbsenceNotice} frame=${frame} />
        <div class="board" tabindex="0"><${game.Board} frame=${frame} /></div>
        <${Latest} />
        <${Odds} odds=${frame.odds} />
        <${Dock} frame=${frame} />
      </main>
      <${LogPane} frame=${frame} />
      <${PhoneTabs} tab=${tab} onChange=${setTab} frame=${frame} />
    </div>`;
}

function TablePage() {
  const { frame, trouble } = table;
  const notice = html`<div class="notice" role="status" hidden=${!trouble}>${trouble?.text}</div>`;
  useLayoutEffect(() => void (trouble?.ended && closeDialogs()), [trouble]);
  if (!game || trouble?.ended) return html`<main class="table-page">${notice}</main>`;
  return html`<${Table} frame=${frame} notice=${notice} />`;
}

showPage(TablePage);
table.start();
