// Drawing the page again after a change to something that no component holds, such as the table's frame.
import { useLayoutEffect, useReducer } from "./html.js";

let update = () => {};

export const redraw = () => update();

/** Gives a function that draws the calling component again. */
export const useUpdate = () => useReducer((count) => count + 1, 0)[1];

/** Makes the calling component the one that `redraw` starts from. */
export function useRoot() {
  const own = useUpdate();
  useLayoutEffect(() => {
    update = own;
  }, [own]);
}
