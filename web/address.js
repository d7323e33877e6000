// The address and the browser's history. src/app/web/address.rs says what they hold.

import { deliver, hasFlag } from "./host.js";

/** A part of the query, without what a sentence may have put after it. @param {string} name */
export const parameter = (name) =>
  new URLSearchParams(location.search).get(name)?.replace(/\W+$/, "").toLowerCase() || undefined;
export const fragment = () => location.hash.slice(1);

/** The pose that this tab has noted with the address. */
export const notedPose = () => (typeof history.state?.pose === "string" ? history.state.pose : undefined);

/** @param {string} pose */
export const notePose = (pose) => history.replaceState({ pose }, "");

/** This page's address, with only these flags and this link. @param {string[]} flags @param {string} [link] */
export function addressWith(flags, link) {
  const address = new URL(location.href);
  address.search = flags.join("&");
  address.hash = link ?? "";
  return address.href;
}

/**
 * @param {string | undefined} scene the part of the query that names it
 * @param {string} pose
 * @param {boolean} isNew whether Back should return to the address as it is now
 */
export function setAddress(scene, pose, isNew) {
  const flags = [...(scene ? [scene] : []), ...(hasFlag("webgl") ? ["webgl"] : [])];
  history[isNew ? "pushState" : "replaceState"]({ pose }, "", addressWith(flags));
}

/** Back and Forward come here, and so does a link that is pasted over this page's. */
export function watchAddress() {
  addEventListener("popstate", () => deliver("address"));
}
