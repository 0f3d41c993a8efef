// This page's seat at the table: the latest frame, and sending moves.

import { postOnce } from "../delivery.js";
import { copyText } from "../ui/clipboard.js";
import { openDialog } from "../ui/dialog.js";
import { html } from "../ui/html.js";
import { redraw } from "../ui/redraw.js";
import { Reply } from "./reply.js";
import { keepConnected } from "./socket.js";

const ECHO_MS = 3000;
const listeners = new Set();
let connect;

/** A reply may overtake the frame that shows its result. Until that has come, a control would snap back. */
async function post(path, body) {
  const before = table.frame;
  try {
    const reply = await postOnce(path, body);
    if (reply.log.length > 0) await table.frameWhere(() => table.frame !== before);
    return reply;
  } catch (error) {
    if (error.status === 409) connect(); // this page may have missed a frame
    throw error;
  }
}

function showReply(title, { reply }) {
  if (reply[0]?.type === "paste") return copyText(reply[0].text.text);
  if (reply.length > 0) openDialog(title, () => html`<${Reply} parts=${reply} />`);
}

/** Gives the one move of a frame that has exactly these words, if there is just one. */
export function listedIn({ actions }, words) {
  const found = actions.filter((move) => JSON.stringify(move.words) === JSON.stringify(words.map(String)));
  return found.length === 1 ? found[0] : null;
}

export const table = {
  frame: null,
  /** What is wrong with the connection, as `{text, ended}`, or null. */
  trouble: null,
  /** The character whose player's view the GM is looking at, if any. */
  viewingAs: null,

  start() {
    const onUpdate = (update) => {
      Object.assign(this, { frame: update.frame, trouble: null });
      for (const listener of listeners) listener(update);
      redraw();
    };
    const onTrouble = (trouble) => {
      this.trouble = trouble;
      redraw();
    };
    connect = keepConnected({ query: () => this.viewQuery, onUpdate, onTrouble });
  },

  /** Calls `listener({frame, log, reset, has_earlier})` with each update, before the page is drawn. */
  onUpdate: (listener) => listeners.add(listener),

  /** Resolves once the frame meets a condition, or after a few seconds, since another seat may have changed it again. */
  frameWhere(condition) {
    return new Promise((resolve) => {
      const watch = () => condition() && finish();
      const timer = setTimeout(finish, ECHO_MS);
      function finish() {
        listeners.delete(watch);
        clearTimeout(timer);
        resolve();
      }
      listeners.add(watch);
      watch();
    });
  },

  get isGm() {
    return this.frame.seat.role === "gm";
  },

  /** The query that asks for what the viewed character's player would get. */
  get viewQuery() {
    return this.viewingAs ? { view_as: this.viewingAs } : {};
  },

  viewAs(name) {
    this.viewingAs = name;
    connect();
  },

  plays(name) {
    const { role, character, leads } = this.frame.seat;
    return !this.viewingAs && (role === "player" ? character === name : leads);
  },

  /** Gives a character as a command names it. Unlike a name, this can never be taken for another word. */
  handle(name) {
    return this.frame.characters.includes(name) ? `p${this.frame.characters.indexOf(name) + 1}` : name;
  },

  /** Gives the one listed move that has exactly these words, if there is just one. */
  listed(...words) {
    return listedIn(this.frame, words);
  },

  /**
   * Plays one of the frame's `actions`, or a line, based on what is on screen. Gives the reply, or throws a Refused.
   * An action goes by its id, so that no name in it can be read as another word.
   */
  send(move, stamp = this.frame.stamp) {
    return post("table/lines", typeof move === "string" ? { line: move, stamp } : { move: move.id, stamp });
  },

  /** Plays a move that means the same whatever has happened since the last frame, as most of a form's do. */
  sendAnyTime(move) {
    return this.send(move, null);
  },

  /** Answers the prompt on screen, whoever else is answering it at the same moment. */
  answer(line) {
    return this.send(line, this.frame.prompt.stamp);
  },

  /** Asks a question such as `sheet`, and shows the reply under `title`. */
  async ask(line, title) {
    await showReply(title, await this.sendAnyTime(line));
  },

  /** Sends what was typed in the chat box, and shows any reply to it. */
  async chat(message) {
    await showReply(message.text, await post("table/chat", message));
  },
};
