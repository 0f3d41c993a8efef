// The lobby's hooks for exploration rounds.
import { mapPicker } from "./map_picker.js";

export const foldedSections = ["skills", "saves", "traits"];

export function setupFields() {
  const map = mapPicker();
  return { below: map.element, chosen: async () => ({ map: await map.chosen() }) };
}
