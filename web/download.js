// Fetches the program, and tells how that is going.

import { element } from "./host.js";

/** A download that has had no bytes for this many milliseconds is reported. */
const STALL_MS = 12_000;

/** The program's WebAssembly, which can be compiled as it comes. */
export async function downloadProgram() {
  const notice = element("#notice");
  const bar = /** @type {HTMLProgressElement} */ (element("#progress"));
  let stall = 0;
  const note = (/** @type {string} */ text, isOver = false) => {
    if (notice.textContent !== text) notice.textContent = text;
    clearTimeout(stall);
    if (!isOver) stall = window.setTimeout(() => (notice.textContent = "The download has stalled. Check your connection."), STALL_MS);
  };
  note("Downloading…");
  const response = await fetch(new URL("goolamp_bg.wasm", import.meta.url)).catch(() => undefined);
  if (!response?.ok || !response.body) {
    clearTimeout(stall);
    throw new TypeError("the program is missing");
  }
  // The server's own length is that of the compressed file, so scripts/web writes the true one into the bar.
  const counter = new TransformStream({
    transform(bytes, onward) {
      bar.value += bytes.length;
      note("Downloading…");
      onward.enqueue(bytes);
    },
    flush: () => note("Warming up…", true),
  });
  const body = response.body.pipeTo(counter.writable);
  body.catch(() => clearTimeout(stall));
  return new Response(counter.readable, { headers: { "Content-Type": "application/wasm" } });
}
