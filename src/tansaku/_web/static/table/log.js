// The log: its entries so far, the pane that shows them, and the last few for a phone's board.
import { api } from "../api.js";
import { Button } from "../ui/button.js";
import { html, useLayoutEffect, useRef } from "../ui/html.js";
import { redraw } from "../ui/redraw.js";
import { t } from "../words.js";
import { Chat } from "./chat.js";
import { Entry } from "./entry.js";
import { table } from "./session.js";

const PAGE = 200;
const MOST_KEPT = 600;
const LATEST = 6;
const NEAR_THE_END = 120;

const log = {
  entries: [],
  hasEarlier: false,
  /** Whether the last change was news, which a screen reader reads out. */
  isNews: false,
  /** Whether the reader is at the end, and so is taken along as it grows. */
  following: true,
  /** How many entries have come since the log was last replaced. It is never cut short, as `entries` is. */
  received: 0,
  chats: 0,
};

const isChat = ({ kind }) => kind.startsWith("chat.");
const explain = (rule) => table.ask(`why ${rule}`, rule);
const minuteOf = (entry) => entry?.time?.slice(0, 16);

table.onUpdate(({ log: entries, reset, has_earlier: hasEarlier }) => {
  if (reset) Object.assign(log, { entries, hasEarlier, following: true, received: 0 });
  else {
    log.entries = [...log.entries, ...entries];
    log.received += entries.length;
    log.chats += entries.filter(isChat).length;
  }
  log.isNews = !reset;
  if (log.following && log.entries.length > MOST_KEPT) {
    Object.assign(log, { entries: log.entries.slice(-MOST_KEPT), hasEarlier: true });
  }
});

async function loadEarlier() {
  const { received, entries } = log;
  const earlier = await api("table/log", { query: { skip: entries.length, count: PAGE, ...table.viewQuery } });
  // The server counts from the end, which has moved if anything came meanwhile.
  if (log.received !== received || log.entries[0] !== entries[0]) return loadEarlier();
  Object.assign(log, { entries: [...earlier, ...log.entries], hasEarlier: earlier.length === PAGE });
  Object.assign(log, { isNews: false, following: false });
  redraw();
}

/** Gives how many chat entries have come since the log was last `inSight`. */
export function useUnreadChat(inSight) {
  const read = useRef(0);
  if (inSight) read.current = log.chats;
  return log.chats - read.current;
}

/** Keeps a scrolling element at its end while the log is followed, and in place when earlier entries are added. */
function useFollowing() {
  const scroller = useRef();
  const fromTheEnd = () => scroller.current.scrollHeight - scroller.current.scrollTop;
  const before = scroller.current && fromTheEnd();
  const follow = () => log.following && scroller.current.scrollTo(0, scroller.current.scrollHeight);

  useLayoutEffect(() => {
    if (!log.following && !log.isNews) scroller.current.scrollTop = scroller.current.scrollHeight - before;
    follow();
  }, [log.entries]);
  useLayoutEffect(() => {
    // Lines wrap anew when a font arrives or the pane changes size.
    const resizing = new ResizeObserver(follow);
    for (const part of [scroller.current, scroller.current.lastChild]) resizing.observe(part);
    return () => resizing.disconnect();
  }, []);

  const onScroll = () => {
    if (scroller.current.clientHeight > 0) log.following = fromTheEnd() - scroller.current.clientHeight < NEAR_THE_END;
  };
  return { ref: scroller, onScroll };
}

export function LogPane({ frame }) {
  const following = useFollowing();
  // Chat always has its time. Play has it once a minute.
  const entry = (one, place) => {
    const showsTime = isChat(one) || minuteOf(one) !== minuteOf(log.entries[place - 1]);
    return html`<${Entry} key=${one} entry=${one} explain=${explain} showsTime=${showsTime} />`;
  };
  function showEnd() {
    log.following = true;
    following.ref.current?.scrollTo(0, following.ref.current.scrollHeight);
  }
  return html`
    <aside class="log" aria-label=${t("ui.log")}>
      <div class="log-scroller" tabindex="0" ...${following}>
        ${log.hasEarlier && html`<${Button} class="small ghost" onClick=${loadEarlier}>${t("ui.earlier")}<//>`}
        <div class="entries" role="log" aria-label=${t("ui.log")} aria-live=${log.isNews ? "polite" : "off"}>
          ${log.entries.map(entry)}
        </div>
      </div>
      <${Chat} frame=${frame} onSent=${showEnd} />
    </aside>`;
}

export function Latest() {
  const strip = useRef();
  useLayoutEffect(() => {
    const showEnd = () => strip.current.scrollTo(0, strip.current.scrollHeight);
    const resizing = new ResizeObserver(showEnd);
    resizing.observe(strip.current); // which calls it once at the start
    return () => resizing.disconnect();
  }, [log.entries]);
  return html`
    <div class="latest" ref=${strip} tabindex="0">
      ${log.entries.slice(-LATEST).map((one) => html`<${Entry} key=${one} entry=${one} />`)}
    </div>`;
}
