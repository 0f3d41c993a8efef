// The picture under an imported map. The server sends only what this seat has seen of it.
import { api } from "../../api.js";
import { table } from "../../table/session.js";
import { useEffect, useRef, useState } from "../../ui/html.js";

const RETRY_MS = 3000;

/** Gives the picture's address, or null until there is one. `version` changes when the seat sees more of it. */
export function usePicture(version) {
  const [shown, setShown] = useState({});
  const fetching = useRef(false);
  const viewer = table.viewingAs;

  // One request at a time: a walk that uncovers more meanwhile is caught up with afterwards.
  async function refresh() {
    fetching.current = true;
    let next = { ...shown };
    try {
      next = { viewer, version, ...(await api("table/picture", { query: table.viewQuery })) };
    } catch {
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
    fetching.current = false;
    setShown(next);
  }

  useEffect(() => {
    if (version && !fetching.current && (shown.viewer !== viewer || shown.version !== version)) refresh();
  }, [version, viewer, shown]);
  // The GM may be showing this screen to a player.
  return version && shown.viewer === viewer ? shown.picture : null;
}
