// One intent is one press. The second half of a double click would land on whatever has come under it since.

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 30;
// A stepper or a grid of squares wants every press, and so does text that is being selected.
const TAKES_EVERY_PRESS = "[data-repeats], input:not([type=checkbox], [type=radio]), textarea";

let pointer = "mouse";
let lastTap = null;

/** Safari counts every tap as a first click, so taps are told apart by their time and place. */
function isSecondTap({ timeStamp, clientX, clientY }) {
  if (pointer !== "touch" || !lastTap) return false;
  const distance = Math.hypot(clientX - lastTap.clientX, clientY - lastTap.clientY);
  return timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PIXELS;
}

function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function dropRepeatedPresses() {
  let isNewPress = false;
  let lastRepeated = false;
  const listen = (type, listener) => addEventListener(type, listener, { capture: true });

  listen("pointerdown", (event) => {
    pointer = event.pointerType;
    isNewPress = true;
  });
  listen("click", (event) => {
    // The keyboard's clicks, and the one that a label passes to its control, follow no press of their own.
    if (!isNewPress || event.detail === 0) return;
    isNewPress = false;
    const repeats = Boolean(event.target.closest(TAKES_EVERY_PRESS));
    if ((event.detail > 1 || isSecondTap(event)) && !(repeats && lastRepeated)) return drop(event);
    lastTap = event;
    lastRepeated = repeats;
  });
  listen("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && !event.target.closest("[data-repeats], textarea")) drop(event);
  });
}
