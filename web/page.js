// Starts the toy and shows how it stands. The host in src/app/web/ finds all that it needs of the browser
// here, besides winit and wgpu.

import { watchAddress } from "./address.js";
import { downloadProgram } from "./download.js";
import { watchDrops } from "./files.js";
import { makeAtHome } from "./home.js";
import { canvas, connect, deliver, element, hasFlag, isEmbedded, root } from "./host.js";
import { watchHotspots } from "./hotspots.js";
import { takeInput, takeOnlyThePointer } from "./input.js";

export * from "./address.js";
export * from "./fields.js";
export * from "./files.js";
export * from "./host.js";
export * from "./hotspots.js";
export * from "./share.js";
export * from "./storage.js";
export * from "./tilt.js";

/** A context that has not come back after this many milliseconds is reported. */
const LOST_PATIENCE_MS = 5000;
const LESS_MOTION = matchMedia("(prefers-reduced-motion: reduce)");
const FINGERS = matchMedia("(pointer: coarse)");
const HAS_TWELVE_HOURS = Intl.DateTimeFormat(undefined, { hour: "numeric" }).resolvedOptions().hour12 === true;
let contextIsLost = false;

export const wantsStillness = () => LESS_MOTION.matches;
export const isTouch = () => FINGERS.matches;
export const isContextLost = () => contextIsLost;
export const randomSeed = () => Math.floor(Math.random() * 2 ** 32);
export const isTwelveHour = () => HAS_TWELVE_HOURS;
export const mayUseWebGpu = () => !hasFlag("webgl");

export const isHidden = () => document.hidden;
export const milliseconds = () => Date.now();

/** A date with its time or, if it is in another year, with that. @param {number} time in milliseconds */
export function dateText(time) {
  const isThisYear = new Date(time).getFullYear() === new Date().getFullYear();
  /** @type {Intl.DateTimeFormatOptions} */
  const rest = isThisYear ? { hour: "numeric", minute: "2-digit" } : { year: "numeric" };
  // The interface is in English, and its font has no narrow spaces.
  const parts = { day: /** @type {const} */ ("numeric"), month: /** @type {const} */ ("short"), ...rest };
  return new Date(time).toLocaleString("en-GB", { ...parts, hour12: HAS_TWELVE_HOURS }).replace(/\s/g, " ");
}

export function secondsOfDay() {
  const now = new Date();
  return 3600 * now.getHours() + 60 * now.getMinutes() + now.getSeconds() + now.getMilliseconds() / 1000;
}

/** Lets the page paint. A hidden tab waits here until it shows. */
export const breathe = () => new Promise((resume) => (document.hidden ? requestAnimationFrame : setTimeout)(resume));

/** @param {string} backend */
export function noteBackend(backend) {
  root.dataset.backend = backend;
}

/** Takes the cover away, now that there is a picture. In a frame, the focus is the outer page's to give. */
export function showRunning() {
  if (root.dataset.goolamp === "running" || contextIsLost) return;
  root.dataset.goolamp = "running";
  if (self === top && !isEmbedded()) {
    canvas().focus();
    makeAtHome();
  }
}

/**
 * Gives up. On WebGPU it first starts again on WebGL 2, since wgpu panics when a browser cannot
 * compile a shader (`GPUInternalError`). That takes a new page: a canvas keeps its kind of context.
 * @param {string} text
 */
export function showFailure(text) {
  if (root.dataset.backend === "webgpu") {
    const address = new URL(location.href);
    address.searchParams.set("webgl", "");
    history.replaceState(history.state, "", address);
    return location.reload();
  }
  // The owner of a site looks here for why its decoration is only a poster.
  if (isEmbedded()) console.warn(`goolamp: ${text}`);
  element("#notice").textContent = text;
  root.dataset.goolamp = "failed";
}

/** The status line's lasting part, and the tab's title. @param {string} title @param {boolean} isRunning @param {boolean} hasSheet */
export function showState(title, isRunning, hasSheet) {
  root.toggleAttribute("data-sheet", hasSheet);
  const state = `${title} is ${isRunning ? "playing" : "paused"}.`;
  if (element("#state").textContent === state || isEmbedded()) return;
  element("#state").textContent = state;
  document.title = `${title} – goolamp`;
}

/** The status line's passing part, which stands until the visitor next does something. @param {string} text */
export function announce(text) {
  if (!isEmbedded()) element("#said").textContent = text;
}

export function toggleFullscreen() {
  const refused = () => deliver("said", "this browser will not fill the screen with the page");
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) root.requestFullscreen().catch(refused);
  else refused();
}

function watchContext() {
  let report = 0;
  canvas().addEventListener("webglcontextlost", (event) => {
    // Without this the browser would not restore it.
    event.preventDefault();
    contextIsLost = true;
    deliver("lost");
    const text = "The browser has taken the graphics away, and has not given them back. Reload the page.";
    report = window.setTimeout(showFailure, LOST_PATIENCE_MS, text);
  });
  canvas().addEventListener("webglcontextrestored", () => {
    clearTimeout(report);
    contextIsLost = false;
  });
}

/** From now on, hands the host what happens. @param {number} largestFile @param {import("./host.js").Receiver} receiver */
export function listen(largestFile, receiver) {
  connect(receiver);
  watchContext();
  LESS_MOTION.addEventListener("change", () => deliver("wake"));
  if (isEmbedded()) return takeOnlyThePointer();
  takeInput();
  watchHotspots();
  watchDrops(largestFile);
  watchAddress();
  for (const type of ["keydown", "pointerdown"]) addEventListener(type, () => announce(""), { capture: true });
}

/** A decoration below the fold warms no wax until it is scrolled to. */
const inSight = () =>
  new Promise((start) => {
    const observer = new IntersectionObserver((seen) => seen.some((own) => own.isIntersecting) && start(observer.disconnect()));
    observer.observe(canvas());
  });

async function start() {
  await inSight();
  const [script, program] = await Promise.all([import(new URL("goolamp.js", import.meta.url).href), downloadProgram()]);
  await script.default({ module_or_path: program });
}

element("#stalled").remove();
start().catch((error) => {
  // A browser reports every failure of the network as a TypeError, or as an abort.
  const isNetwork = error instanceof TypeError || error?.name === "AbortError";
  showFailure(isNetwork ? "goolamp could not be downloaded. Check your connection, and reload." : "goolamp could not start in this browser. Update it, or try another.");
  console.warn(error);
});
