// Waiting for a pause in typing.
import { useEffect, useState } from "../ui/html.js";

/** Gives `value` once it has stayed the same for `ms` milliseconds, and until then the last one that did. */
export function useSettled(value, ms) {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), ms);
    return () => clearTimeout(timer);
  }, [value, ms]);
  return settled;
}
