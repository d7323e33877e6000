// The input elements that lie over the interface's text fields: see src/app/ui/fields.rs.

import { canvas, deliver } from "./host.js";

/** By the names of their fields. @type {Map<string, HTMLInputElement>} */
const inputs = new Map();
/** Whether this script is moving the focus, so that the host need not hear of it. */
let isFollowing = false;
/** The name of the field that last had egui's focus. @type {string | undefined} */
let lastFocused;

/** @param {HTMLElement} target */
function focusQuietly(target) {
  isFollowing = true;
  target.focus({ preventScroll: true });
  isFollowing = false;
}

/** @param {string} name @param {HTMLInputElement} input @param {KeyboardEvent} event */
function answerKey(name, input, event) {
  // While an input method is composing, these keys are its own.
  if (event.isComposing) return;
  if (event.key === "Enter") {
    deliver("enter", name);
    input.select();
  } else if (event.key === "Tab") {
    event.preventDefault();
    deliver(event.shiftKey ? "backtab" : "tab", name);
  } else if (event.key === "Escape") {
    canvas().focus();
    canvas().dispatchEvent(new KeyboardEvent("keydown", event));
  }
}

/** @param {string} name */
function addInput(name) {
  const input = Object.assign(document.createElement("input"), {
    className: "field",
    autocomplete: "off",
    spellcheck: false,
    enterKeyHint: "done",
    tabIndex: -1,
  });
  input.addEventListener("focus", () => isFollowing || deliver("focus", name));
  // A field keeps its draft while the visitor is in another window, to copy something.
  input.addEventListener("blur", () => isFollowing || document.activeElement === input || deliver("leave", name));
  input.addEventListener("input", () => deliver("text", name, new TextEncoder().encode(input.value)));
  input.addEventListener("keydown", (event) => answerKey(name, input, event));
  document.body.append(input);
  inputs.set(name, input);
  return input;
}

/**
 * @param {string} name
 * @param {Float32Array} place its left, top, width and height, in physical pixels
 * @param {string} text
 * @param {string} label
 * @param {string} hint
 */
export function placeField(name, place, text, label, hint) {
  const input = inputs.get(name) ?? addInput(name);
  const [left, top, width, height] = Array.from(place, (pixels) => `${pixels / devicePixelRatio}px`);
  Object.assign(input.style, { left, top, width, height });
  input.placeholder = hint;
  input.setAttribute("aria-label", label);
  if (document.activeElement !== input) input.value = text;
}

/**
 * Removes all other elements, and moves the focus to where egui has it. Keys that came before an element had the focus
 * have gone to egui, so the element takes egui's selection too.
 * @param {string[]} names
 * @param {string | undefined} focused
 * @param {number} start of that field's selection, in UTF-16 units
 * @param {number} end
 */
export function keepFields(names, focused, start, end) {
  const wanted = inputs.get(focused ?? "");
  const active = document.activeElement;
  const isInField = active?.className === "field";
  if (wanted && wanted !== active && (isInField || active === canvas())) {
    focusQuietly(wanted);
    wanted.setSelectionRange(start, end);
  } else if (wanted && focused !== lastFocused && start < end) {
    // The visitor has clicked a field that selects its text, as that of a hex code does.
    wanted.setSelectionRange(start, end);
  } else if (!wanted && isInField) {
    focusQuietly(canvas());
  }
  lastFocused = focused;
  for (const [name, input] of inputs) {
    if (names.includes(name)) continue;
    input.remove();
    inputs.delete(name);
  }
}
