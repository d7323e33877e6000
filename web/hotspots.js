// The controls that must be answered within the visitor's own tap: see src/app/ui/hotspots.rs.

import { chooseFile } from "./files.js";
import { canvas } from "./host.js";
import { toggleTilt } from "./tilt.js";

/** In the order of `Hotspot`. */
const ACTIONS = [chooseFile, toggleTilt];
const NUMBERS_EACH = 5;
/** A pointer that moves further than this, in CSS pixels, has made no tap. */
const SLOP = 8;
/** The interface hears of a tap within this many milliseconds, however slow its frames. */
const ECHO_MS = 3000;

/** @type {Float32Array} */
let hotspots = new Float32Array();
/** What was last done here, and when. */
let done = { kind: -1, at: 0 };

/** @param {Float32Array} numbers */
export function placeHotspots(numbers) {
  hotspots = numbers.slice();
}

/** Does what the interface asks, as for a key, unless its tap has done that already. @param {number} kind */
export function unlessDone(kind) {
  if (done.kind !== kind || performance.now() - done.at > ECHO_MS) ACTIONS[kind]();
  done = { kind: -1, at: 0 };
}

export function watchHotspots() {
  let start = { x: NaN, y: NaN };
  /** @param {{clientX: number, clientY: number}} end */
  const answer = ({ clientX, clientY }) => {
    const isTap = Math.hypot(clientX - start.x, clientY - start.y) < SLOP;
    const [x, y] = [start.x * devicePixelRatio, start.y * devicePixelRatio];
    // A finger's tap is followed by a click, which must not count again.
    start = { x: NaN, y: NaN };
    for (let at = 0; isTap && at < hotspots.length; at += NUMBERS_EACH) {
      const [kind, left, top, right, bottom] = hotspots.subarray(at);
      if (x < left || x > right || y < top || y > bottom) continue;
      done = { kind, at: performance.now() };
      ACTIONS[kind]();
    }
  };
  canvas().addEventListener("pointerdown", (event) => (start = { x: event.clientX, y: event.clientY }));
  canvas().addEventListener("touchend", (event) => answer(event.changedTouches[0]));
  canvas().addEventListener("click", answer);
}
