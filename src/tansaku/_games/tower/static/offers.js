// This page's offers in quick combat. The amount that is meant stays here until the table shows it, so that
// no tap is lost to a slow connection. Each pool has one line on its way at a time, with the latest amount.
import { table } from "../table/session.js";
import { redraw } from "../ui/redraw.js";

const intended = new Map();

const keyOf = (who, pool) => `${table.frame.prompt?.stamp}/${who}/${pool}`;
const onTheTable = (who, pool) => table.frame.state.combat?.offers[who]?.[pool] ?? 0;

/** Gives the amount that a character offers, as this page means it. */
export const offerOf = (who, pool) => intended.get(keyOf(who, pool)) ?? onTheTable(who, pool);

export const hasUnsentOffers = () => intended.size > 0;

async function sendUntilShown(who, pool) {
  const key = keyOf(who, pool);
  const isOver = () => keyOf(who, pool) !== key;
  let sent;
  try {
    while (!isOver() && sent !== intended.get(key)) {
      sent = intended.get(key);
      await table.sendAnyTime(`pay ${table.handle(who)} ${pool} ${sent} quietly`);
      await table.frameWhere(() => isOver() || onTheTable(who, pool) === sent);
    }
  } catch (error) {
    if (!isOver()) throw error;
  } finally {
    intended.delete(key);
    redraw();
  }
}

export function setOffer(who, pool, amount) {
  if (amount === offerOf(who, pool)) return;
  const isSending = intended.has(keyOf(who, pool));
  intended.set(keyOf(who, pool), amount);
  if (!isSending) sendUntilShown(who, pool);
  redraw();
}
