// Which keys and gestures are the toy's, and which stay the browser's. winit listens on the canvas, and
// prevents nothing. An event that is stopped on its way there never reaches it.

import { canvas, root } from "./host.js";

const BEFORE_WINIT = { capture: true };
const MODIFIERS = ["Shift", "Control", "Alt", "Meta"];
/** The toy's keys at which a browser would do something too. */
const CONTESTED = /^( |Tab|F12|Arrow.*)$/;
/** How long a tap on a site's decoration presses, in milliseconds. */
const TAP_MS = 150;

/** @param {KeyboardEvent} event */
function isToys(event) {
  // AltGr, which some layouts need for brackets, arrives as Ctrl with Alt.
  if (event.getModifierState("AltGraph")) return true;
  if (event.altKey) return false;
  if (event.ctrlKey || event.metaKey) {
    const letter = /^[a-z]$/i.test(event.key) ? event.key : event.code.replace("Key", "");
    return (event.shiftKey ? /^z$/i : /^[cosyz]$/i).test(letter);
  }
  if (event.key === "Tab") return "sheet" in root.dataset;
  return event.key === "F12" || !/^F\d/.test(event.key);
}

/** On the page itself, the toy has all but the browser's shortcuts. */
export function takeInput() {
  const routeKey = (/** @type {KeyboardEvent} */ event) => {
    if (event.target !== canvas() || MODIFIERS.includes(event.key)) return;
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey;
    if (!isToys(event)) event.stopPropagation();
    else if (isShortcut || CONTESTED.test(event.key)) event.preventDefault();
  };
  addEventListener("keydown", routeKey, BEFORE_WINIT);
  addEventListener("wheel", (event) => (event.ctrlKey || event.metaKey) && event.stopPropagation(), BEFORE_WINIT);
  canvas().addEventListener("contextmenu", (event) => event.preventDefault());
}

/** On somebody's site it has only the left button and taps. The focus, the wheel and swipes stay the site's. */
export function takeOnlyThePointer() {
  addEventListener("mousedown", (event) => event.preventDefault());
  addEventListener("wheel", (event) => event.stopPropagation(), BEFORE_WINIT);
  // A finger that goes down may be the start of a swipe, so it presses only once it has come up in place.
  // The browser ends a swipe with `pointercancel` instead.
  const holdBack = (/** @type {PointerEvent} */ event) => {
    if (event.button > 0) event.stopPropagation();
    if (event.pointerType !== "touch" || !event.isTrusted) return;
    event.stopPropagation();
    if (event.type === "pointerup") {
      canvas().dispatchEvent(new PointerEvent("pointerdown", event));
      setTimeout(() => canvas().dispatchEvent(new PointerEvent("pointerup", event)), TAP_MS);
    }
  };
  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
    addEventListener(type, holdBack, BEFORE_WINIT);
  }
}
