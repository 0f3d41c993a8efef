// Reading from the server while a component is shown.
import { Refused } from "../api.js";
import { useLayoutEffect, useState } from "./html.js";

/**
 * Calls `load()` now and whenever one of `inputs` changes. Gives `{value, problem, reload}`.
 * The last value stays until the next arrives, and a reply that was overtaken is dropped.
 */
export function useFetched(load, inputs = []) {
  const [result, setResult] = useState({});
  const [round, setRound] = useState(0);
  useLayoutEffect(() => {
    let wanted = true;
    Promise.resolve(load()).then(
      (value) => wanted && setResult({ value }),
      (error) => {
        if (!(error instanceof Refused)) throw error;
        if (wanted) setResult({ problem: error.message });
      },
    );
    return () => {
      wanted = false;
    };
  }, [round, ...inputs]);
  return { ...result, reload: () => setRound((count) => count + 1) };
}

/** Calls `ask()` now, and again and again while the component is in view. A slow reply is waited for. */
export function usePolling(ask, milliseconds = 1500) {
  useLayoutEffect(() => {
    let isWaiting = false;
    async function poll() {
      if (document.hidden || isWaiting) return;
      isWaiting = true;
      await Promise.resolve(ask()).catch(() => {}); // the next may get through
      isWaiting = false;
    }
    const timer = setInterval(poll, milliseconds);
    poll();
    return () => clearInterval(timer);
  }, []);
}
