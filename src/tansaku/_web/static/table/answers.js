// The answer to a question such as `sheet` or `preview`, kept up to date as the table moves on.
import { api, Refused } from "../api.js";
import { useLayoutEffect, useState } from "../ui/html.js";
import { table } from "./session.js";

const PATIENCE_MS = 8000;
const RETRY_MS = 2000;
const NOTHING = { blocks: [], texts: [], facts: null, refusal: null };

function read(blocks) {
  const texts = blocks.filter(({ type }) => type === "text").map(({ text }) => text);
  return { blocks, texts, facts: blocks.find(({ facts }) => facts)?.facts ?? null, refusal: null };
}

/**
 * Gives the answer's `blocks`, `texts` and `facts`, or its `refusal`. Until `isFresh`, they are those of the line
 * or the frame before, whose `stamp` comes with them. With no line, nothing is asked.
 */
export function useAnswer(line) {
  const { stamp } = table.frame;
  const asking = `${stamp} ${table.viewingAs} ${line}`;
  const [answer, setAnswer] = useState(NOTHING);
  useLayoutEffect(() => {
    let isWanted = Boolean(line);
    async function ask() {
      if (!isWanted) return;
      try {
        const blocks = await api("table/answer", { query: { line, ...table.viewQuery }, patience: PATIENCE_MS });
        if (isWanted) setAnswer({ ...read(blocks), asking, stamp });
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        if (isWanted)
          setAnswer((last) => ({ ...NOTHING, facts: last.facts, stamp: last.stamp, refusal: error.message, asking }));
        if (error.status === 0 || error.status === 429 || error.status >= 500) setTimeout(ask, RETRY_MS);
      }
    }
    ask();
    return () => {
      isWanted = false;
    };
  }, [asking]);
  return line ? { ...answer, isFresh: answer.asking === asking } : { ...NOTHING, isFresh: true };
}
