// The page as an app on a home screen, and as a lamp by a bed. A site's decoration has none of this.

const INSTALLED = matchMedia("(display-mode: fullscreen), (display-mode: standalone)");
/** @type {WakeLockSentinel | undefined} */
let lock;

/** Keeps the screen awake while the page fills it. The browser lets go by itself when the page is hidden. */
async function keepAwake() {
  await lock?.release();
  const fillsScreen = Boolean(document.fullscreenElement) || INSTALLED.matches;
  // A phone that is saving power refuses, and that is its owner's choice.
  lock = fillsScreen && !document.hidden ? await navigator.wakeLock?.request("screen").catch(() => undefined) : undefined;
}

/** Call this once the toy runs, so that its files are in the browser's cache and need no second download. */
export function makeAtHome() {
  document.head.append(Object.assign(document.createElement("link"), { rel: "manifest", href: "manifest.json" }));
  // Only a secure page has service workers, and a private window may refuse them. The toy then needs the network.
  navigator.serviceWorker?.register("offline.js").catch(() => undefined);
  for (const type of ["fullscreenchange", "visibilitychange"]) document.addEventListener(type, keepAwake);
  keepAwake();
}
