// The lobby's hooks for exploration rounds.
import { chosenMap } from "./map_picker.js";

export { MapPicker as SetupFields } from "./map_picker.js";

export const foldedSections = ["build", "belongings", "casting", "skills", "saves", "traits"];

export const chosenOptions = async (values) => ({ map: await chosenMap(values) });
