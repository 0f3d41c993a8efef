// What someone has typed or picked and not yet sent. It lasts as long as the tab, through any reload.
import { useLayoutEffect } from "./html.js";
import { useUpdate } from "./redraw.js";

const drafts = new Map();
const readers = new Set();
// One tab may visit the lobby and several seats.
const storedAs = (key) => `${location.pathname}#${key}`;

function kept(key) {
  if (!drafts.has(key)) drafts.set(key, JSON.parse(sessionStorage.getItem(storedAs(key))));
  return drafts.get(key);
}

/** Gives a draft, or undefined if there is none or it was written `about` something else. */
export const readDraft = (key, about = null) => (kept(key)?.about === about ? kept(key).value : undefined);

/** Keeps a JSON value, or with undefined forgets the draft. */
export function writeDraft(key, value, about = null) {
  drafts.set(key, value === undefined ? null : { value, about });
  sessionStorage.removeItem(storedAs(key));
  try {
    if (value !== undefined) sessionStorage.setItem(storedAs(key), JSON.stringify({ value, about }));
  } catch {} // past the browser's quota, it lasts only as long as the page
  for (const reader of readers) if (reader.key === key) reader.update();
}

/** Forgets every draft whose key begins with `prefix`. */
export function forgetDrafts(prefix) {
  const stored = Object.keys(sessionStorage).filter((name) => name.startsWith(storedAs("")));
  const keys = new Set([...drafts.keys(), ...stored.map((name) => name.slice(storedAs("").length))]);
  for (const key of keys) if (key.startsWith(prefix)) writeDraft(key, undefined);
}

/**
 * Is like `useState`, but the value outlives the component and is shared by all that use the key.
 * It starts afresh when `about` changes, which may be a prompt's stamp, for example.
 */
export function useDraft(key, initial, about = null) {
  const update = useUpdate();
  useLayoutEffect(() => {
    const reader = { key, update };
    readers.add(reader);
    return () => readers.delete(reader);
  }, [key, update]);

  const current = () => {
    const value = readDraft(key, about);
    return value === undefined ? initial : value;
  };
  return [current(), (next) => writeDraft(key, typeof next === "function" ? next(current()) : next, about)];
}
