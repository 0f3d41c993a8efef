// Calls to the server, with the link that this page was opened by.
import { showingProgress } from "./ui/progress.js";
import { language, t } from "./words.js";

export const token = location.pathname.split("/").pop();

/** Its message can be shown as it is. `status` is 0 if no reply came, and undefined if the page itself refused. */
export class Refused extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** Gives a random id. `crypto.randomUUID` is missing from a plain-HTTP page. */
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

const authorization = `Bearer ${token}`;
const addressOf = (path, query) => `../api/${path}?${new URLSearchParams({ lang: language, ...query })}`;

function refusal(status, text) {
  const known = {
    0: "ui.unreachable",
    401: "ui.link_ended",
    403: "ui.not_allowed",
    413: "ui.too_large",
    429: "ui.too_fast",
  }[status];
  let said;
  try {
    said = JSON.parse(text).message;
  } catch {} // the guard answers in plain text
  return new Refused(said ?? t(known ?? "ui.failed"), status);
}

const unreachable = () => Promise.reject(refusal(0));

async function percentDone() {
  const reply = await fetch(addressOf("progress"), { headers: { Authorization: authorization } });
  return (await reply.json()).percent;
}

/**
 * Gives the reply, or throws a Refused. A Blob is sent as it is. After `patience` milliseconds it gives up.
 * `link` is the token to ask with, if not this page's own.
 */
export async function request(path, { body, query, method = body ? "POST" : "GET", patience, link = token } = {}) {
  const isFile = body instanceof Blob;
  const asked = fetch(addressOf(path, query), {
    method,
    headers: {
      Authorization: `Bearer ${link}`,
      "Content-Type": isFile ? "application/octet-stream" : "application/json",
    },
    body: isFile ? body : body && JSON.stringify(body),
    signal: patience && AbortSignal.timeout(patience),
  });
  const reply = await showingProgress(asked, percentDone).catch(unreachable);
  if (!reply.ok) throw refusal(reply.status, await reply.text().catch(unreachable));
  return reply;
}

/** The same, for the reply's JSON. */
export async function api(path, options) {
  const reply = await request(path, options);
  return reply.status === 204 ? null : reply.json().catch(unreachable);
}

/** A reply's text with no `await`, after which a browser may no longer let a click write the clipboard. */
export function textAtOnce(path, query) {
  const asked = new XMLHttpRequest();
  asked.open("GET", addressOf(path, query), false);
  asked.setRequestHeader("Authorization", authorization);
  try {
    asked.send();
  } catch {
    throw refusal(0);
  }
  if (asked.status !== 200) throw refusal(asked.status, asked.responseText);
  return asked.responseText;
}
