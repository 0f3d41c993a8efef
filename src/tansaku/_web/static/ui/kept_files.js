// Files that belong to a draft. They are too large for the draft itself, which holds only their tickets.
import { newId, Refused } from "../api.js";
import { t } from "../words.js";

const STORE = "files";
const KEPT_MS = 7 * 24 * 60 * 60 * 1000;
const inMemory = new Map();
let database;

function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function store() {
  if (!database) {
    const opening = indexedDB.open("tansaku");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    database = settled(opening);
  }
  return (await database).transaction(STORE, "readwrite").objectStore(STORE);
}

/** Keeps a copy of a file, and gives its ticket `{name, id, keptAt}`. Copies older than a week are cleared out. */
export async function keepFile(file) {
  const ticket = { name: file.name, id: newId(), keptAt: Date.now() };
  const copy = new File([await file.arrayBuffer()], file.name, { type: file.type });
  inMemory.set(ticket.id, copy);
  try {
    const files = await store();
    files.delete(IDBKeyRange.upperBound([ticket.keptAt - KEPT_MS]));
    await settled(files.put(copy, [ticket.keptAt, ticket.id]));
  } catch {} // where the browser keeps nothing, it lasts only as long as the page
  return ticket;
}

export async function keptFile({ name, id, keptAt }) {
  const stored = async () => settled((await store()).get([keptAt, id]));
  const file = inMemory.get(id) ?? (await stored().catch(() => null));
  if (!file) throw new Refused(t("ui.file_gone", { name }));
  return file;
}
