// The socket that brings a seat's updates. It is opened again whenever it closes or falls silent.
import { api, token } from "../api.js";
import { language, t } from "../words.js";

const LINK_ENDED = 4401;
const TABLE_UNREADABLE = 1013;
const HEARTBEAT_SECONDS = 4;
const LATE_MS = 1.5 * HEARTBEAT_SECONDS * 1000;
const SILENT_MS = 2.5 * HEARTBEAT_SECONDS * 1000;

/** Gives a copy with a value put at a path. It shares all the rest, so nothing may change a frame. */
function withValue(whole, path, value) {
  if (path.length === 0) return value;
  const [key, ...rest] = path;
  const part = withValue(whole[key], rest, value);
  return Array.isArray(whole) ? Object.assign([...whole], { [key]: part }) : { ...whole, [key]: part };
}

/** Connects, and gives a function that connects afresh. Each connection begins with the whole frame and log. */
export function keepConnected({ query, onUpdate, onTrouble }) {
  let socket;
  let frame;
  let timer;
  let heardAt = 0;
  let failures = 0;

  function after(milliseconds, action) {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  }

  function giveUp() {
    onTrouble({ text: t("ui.reconnecting") });
    connect();
  }

  function heard({ data }) {
    heardAt = Date.now();
    failures = 0;
    after(SILENT_MS, giveUp);
    const message = JSON.parse(data);
    if (message.heartbeat) return;
    frame = message.frame ?? { ...frame };
    for (const [path, value] of message.changes ?? []) frame = withValue(frame, path, value);
    onUpdate({ ...message, frame });
  }

  function closed({ code }) {
    heardAt = 0;
    clearTimeout(timer);
    if (code === LINK_ENDED) return onTrouble({ text: t("ui.link_ended"), ended: true });
    if (code === TABLE_UNREADABLE) api("table").catch((error) => failures && onTrouble({ text: error.message }));
    else onTrouble({ text: t("ui.reconnecting") });
    after(Math.min(300 * 2 ** failures++, 4000), connect);
  }

  function connect() {
    if (socket) Object.assign(socket, { onclose: null, onmessage: null }).close();
    const search = new URLSearchParams({ lang: language, heartbeat: HEARTBEAT_SECONDS, changes: true, ...query() });
    const address = new URL(`${token}/live?${search}`, location.href);
    address.protocol = address.protocol.replace("http", "ws");
    socket = Object.assign(new WebSocket(address), { onmessage: heard, onclose: closed });
    after(SILENT_MS, giveUp);
  }

  // A phone's timers stand still while it sleeps, and its socket may have died meanwhile.
  const wake = () => document.hidden || Date.now() - heardAt < LATE_MS || connect();
  document.addEventListener("visibilitychange", wake);
  addEventListener("pageshow", ({ persisted }) => persisted && connect());
  addEventListener("online", connect);
  connect();
  return connect;
}
