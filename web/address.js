// The address and the browser's history. src/app/web/address.rs says what they hold.

import { deliver, hasFlag } from "./host.js";

/** Without what a sentence may have put after it. */
export const presetName = () =>
  new URLSearchParams(location.search).get("scene")?.replace(/\W+$/, "").toLowerCase() || undefined;
export const fragment = () => location.hash.slice(1);

/** The origin that this tab noted with the address, if it was this tab that wrote it. */
export const ownOrigin = () => (typeof history.state?.origin === "string" ? history.state.origin : undefined);

/** This page's address, with only these flags and this link. @param {string[]} flags @param {string} [link] */
export function addressWith(flags, link) {
  const address = new URL(location.href);
  address.search = flags.join("&");
  address.hash = link ?? "";
  return address.href;
}

/**
 * @param {string | undefined} preset
 * @param {string | undefined} link
 * @param {string} origin
 * @param {boolean} isNew whether Back should return to the address as it is now
 */
export function setAddress(preset, link, origin, isNew) {
  const flags = [...(preset ? [`scene=${preset}`] : []), ...(hasFlag("webgl") ? ["webgl"] : [])];
  history[isNew ? "pushState" : "replaceState"]({ origin }, "", addressWith(flags, link));
}

/** Back and Forward come here, and so does a link that is pasted over this page's. */
export function watchAddress() {
  addEventListener("popstate", () => deliver("address"));
}
