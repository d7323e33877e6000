// The service worker. The network always comes first, so an update shows at the next visit; one whole release is
// kept for when there is no network. scripts/web fills in the next two lines.

const RELEASE = "@RELEASE@";
const FILES = "@FILES@".split(" ");

/**
 * What this file uses of a service worker's own types, which cannot be loaded beside a page's.
 * @typedef {Event & { request: Request, waitUntil(work: Promise<unknown>): void, respondWith(answer: Promise<Response>): void }} WorkerEvent
 */
const worker = /** @type {{ addEventListener(type: string, listener: (event: WorkerEvent) => void): void, skipWaiting(): Promise<void> }} */ (
  /** @type {unknown} */ (self)
);
/** Caches belong to a whole site, so ours are named for this folder. */
const PREFIX = `goolamp ${new URL(".", location.href).pathname} `;

async function keepRelease() {
  const cache = await caches.open(PREFIX + RELEASE);
  await cache.addAll(FILES.map((name) => new Request(name, { cache: "no-cache" })));
  await worker.skipWaiting();
}

async function dropOtherReleases() {
  const ours = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + RELEASE);
  await Promise.all(ours.map((name) => caches.delete(name)));
}

/** @param {string} name @param {Request} request */
async function answer(name, request) {
  const kept = async () => (await caches.match(name, { cacheName: PREFIX + RELEASE })) ?? Response.error();
  return fetch(request).catch(kept);
}

worker.addEventListener("install", (event) => event.waitUntil(keepRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
worker.addEventListener("fetch", (event) => {
  // The site's other files, even in this folder, are none of ours.
  const address = event.request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const name = FILES.find((own) => new URL(own, location.href).href === address);
  if (name && event.request.method === "GET") event.respondWith(answer(name, event.request));
});
