// Sending a request so that it is carried out once, however often a bad connection makes us send it.
import { api, newId, Refused } from "./api.js";
import { t } from "./words.js";

const TRIES = 3;
// A proxy answers with these when it has lost the server's reply.
const NO_REPLY = [0, 502, 504];

/** The id of each request whose outcome is unknown. Pressing its button again must not play it a second time. */
const unanswered = new Map();

/** Each try waits `patience` milliseconds for its reply. */
export async function postOnce(path, body, patience = 6000) {
  const intent = JSON.stringify([path, body]);
  const id = unanswered.get(intent) ?? newId();
  unanswered.delete(intent);
  for (let tries = 0; tries < TRIES; tries++) {
    try {
      return await api(path, { body: { ...body, request_id: id }, patience });
    } catch (error) {
      if (!NO_REPLY.includes(error.status)) throw error;
    }
  }
  unanswered.set(intent, id);
  throw new Refused(t("ui.no_reply"), 0);
}
