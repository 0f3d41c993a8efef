// This page's seat at the table: the latest frame, the socket that brings it, and sending moves.
import { api, token } from "../api.js";
import { copyText, openDialog, toast } from "../overlays.js";
import { language, t } from "../words.js";
import { drawReply } from "./reply.js";

const LINK_ENDED = 4401;
const TABLE_UNREADABLE = 1013;
const listeners = { update: [], status: [], redraw: [] };
const emit = (kind, value) => listeners[kind].forEach((listener) => listener(value));
let socket, retry;
let failures = 0;
const onTheWay = new Set();

export const table = {
  frame: null,
  /** The character whose player's view the GM is looking at, if any. */
  viewingAs: null,

  on: (kind, listener) => listeners[kind].push(listener),
  /** Draw the same frame again, after a change that is the page's alone. */
  redraw: () => emit("redraw"),

  get isGm() { return this.frame.seat.role === "gm"; },
  plays(name) {
    const { role, character, leads } = this.frame.seat;
    return !this.viewingAs && (role === "player" ? character === name : leads);
  },
  /** A character as a command names it. Unlike a name, this can never be taken for another word. */
  handle(name) { return this.frame.characters.includes(name) ? `p${this.frame.characters.indexOf(name) + 1}` : name; },

  /** The one listed move that has exactly these words, if there is just one. */
  listed(...words) {
    const found = this.frame.actions.filter((move) => JSON.stringify(move.words) === JSON.stringify(words.map(String)));
    return found.length === 1 ? found[0] : null;
  },

  /**
   * Play one of the frame's `actions`, or a line, based on what is on screen. Gives the reply, or null if it was refused.
   * An action goes by its id, so that no name in it can be read as another word.
   */
  async send(move, stamp = this.frame.stamp) {
    const body = typeof move === "string" ? { line: move, stamp } : { move: move.id, stamp };
    // The next frame may come before the reply does, so only the very same press is dropped.
    const press = JSON.stringify(body);
    if (stamp && onTheWay.has(press)) return null;
    onTheWay.add(press);
    try {
      return await api("table/lines", { body });
    } catch (error) {
      toast(error.message, true);
      if (error.status === 409) connect();
      return null;
    } finally {
      onTheWay.delete(press);
    }
  },
  /** Answer the prompt on screen, whoever else is answering it at the same moment. */
  answer(line) { return this.send(line, this.frame.prompt.stamp); },
  /** Play a line as typed, and show any reply to it. */
  async ask(line, title = line) {
    const accepted = await this.send(line, null);
    const [first] = accepted?.reply ?? [];
    if (first?.type === "paste") await copyText(first.text.text);
    else if (first) openDialog(title, () => drawReply(accepted.reply));
    return accepted;
  },
  /** A dialog that is drawn again with each frame. */
  liveDialog(title, draw) {
    const dialog = openDialog(title, draw);
    dialog.dataset.live = "";
    return dialog;
  },
  viewAs(name) {
    this.viewingAs = name;
    connect();
  },
};

export function connect() {
  clearTimeout(retry);
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  const address = new URL(`${token}/live?lang=${language}`, location.href);
  address.protocol = address.protocol.replace("http", "ws");
  if (table.viewingAs) address.searchParams.set("view_as", table.viewingAs);
  socket = new WebSocket(address);
  socket.onmessage = ({ data }) => {
    const update = JSON.parse(data);
    failures = 0;
    table.frame = update.frame;
    emit("status", null);
    emit("update", update);
  };
  socket.onclose = ({ code }) => {
    if (code === LINK_ENDED) return emit("status", { text: t("ui.link_ended"), ended: true });
    if (code === TABLE_UNREADABLE) api("table").catch((error) => failures && emit("status", { text: error.message }));
    else emit("status", { text: t("ui.reconnecting") });
    retry = setTimeout(connect, Math.min(300 * 2 ** failures++, 4000));
  };
}

// A phone that has slept may hold a socket that is dead without knowing it.
document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("online", connect);
