// What the other scripts share: the canvas, the kind of page, and the way to the host in src/app/web/.

/**
 * What can be delivered. Each `reading` is followed by a `file`, with a name and bytes, or by `unread`, with the reason.
 * `address` says that the visitor has gone to another.
 * `download` asks for the scene's file, `lost` tells of a lost context, `said` and `error` have words to show,
 * and `wake` has the host look at its surroundings. The rest are done in the field that the text names.
 * @typedef {"reading" | "file" | "unread" | "address" | "download" | "lost" | "said" | "error" | "wake"
 *   | "focus" | "leave" | "text" | "enter" | "tab" | "backtab"} Kind
 * @typedef {(kind: Kind, text: string, bytes: Uint8Array) => void} Receiver
 */

export const root = document.documentElement;
/** @type {Receiver} */
let receiver = () => {};

/** @param {Receiver} host */
export function connect(host) {
  receiver = host;
}

/** Hands something to the host. @param {Kind} kind @param {Uint8Array} bytes */
export function deliver(kind, text = "", bytes = new Uint8Array()) {
  receiver(kind, text, bytes);
}

/** @param {string} selector */
export function element(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

export const canvas = () => /** @type {HTMLCanvasElement} */ (element("canvas"));
/** Whether the address has the flag `name`. @param {string} name */
export const hasFlag = (name) => new URLSearchParams(location.search).has(name);
export const isEmbedded = () => "embed" in root.dataset;
export const isTransparent = () => isEmbedded() && hasFlag("transparent");
