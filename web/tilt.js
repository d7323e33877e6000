// A phone's tilt, as the angle by which it turns gravity.

import { deliver } from "./host.js";

const RADIANS_PER_DEGREE = Math.PI / 180;
/** A hand trembles by less than this, in radians, and should not keep a still scene awake. */
const TREMOR = 0.02;
/** Anticlockwise, in radians; undefined while the tilt is not followed. @type {number | undefined} */
let angle;

export const tiltAngle = () => angle;

/** @param {DeviceOrientationEvent} event */
function follow({ beta, gamma }) {
  if (beta === null || gamma === null || angle === undefined) return;
  const pitch = beta * RADIANS_PER_DEGREE;
  const roll = gamma * RADIANS_PER_DEGREE;
  // Gravity in the phone's own axes, and then in those of the picture, which may have turned with it.
  const [right, down, into] = [Math.cos(pitch) * Math.sin(roll), Math.sin(pitch), Math.cos(pitch) * Math.cos(roll)];
  const turn = (screen.orientation?.angle ?? 0) * RADIANS_PER_DEGREE;
  const across = right * Math.cos(turn) + down * Math.sin(turn);
  // What goes into the screen counts as down, so that a phone on a table leaves the scene upright.
  const downwards = down * Math.cos(turn) - right * Math.sin(turn) + into * into;
  const now = Math.atan2(across, downwards);
  if (Math.abs(now - angle) > TREMOR) {
    angle = now;
    deliver("wake");
  }
}

async function start() {
  // Only some browsers ask the visitor.
  const sensor = /** @type {{ requestPermission?: () => Promise<string> } | undefined} */ (self.DeviceOrientationEvent);
  const answer = await sensor?.requestPermission?.().catch(() => "denied");
  if (!sensor || answer === "denied") {
    return deliver("said", "the browser does not tell this page of the tilt; allow motion sensors in its settings");
  }
  angle = 0;
  addEventListener("deviceorientation", follow);
  deliver("wake");
}

export function toggleTilt() {
  if (angle === undefined) return void start();
  angle = undefined;
  removeEventListener("deviceorientation", follow);
}
