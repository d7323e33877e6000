// The dialog that offers a scene as a link, as a snippet for a site, and as a file.

import { addressWith } from "./address.js";
import { canvas, deliver, element } from "./host.js";

const dialog = /** @type {HTMLDialogElement} */ (element("#share"));
const field = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (element(`#${id}`));
/** The scene that the snippet shows. @type {string | undefined} */
let embeddedLink;

/** Says whether it could. Only a secure page has a clipboard, and the browser may refuse it. @param {string} text */
async function copy(text) {
  return (await navigator.clipboard?.writeText(text).then(() => true, () => false)) ?? false;
}

/** @param {string} address @param {number} chatLetters */
function lengthWarning(address, chatLetters) {
  if (address.length <= chatLetters) return "";
  return `This link has ${address.length} letters, and some chats cut one of over ${chatLetters}. A file is safer.`;
}

/** @param {string} link @param {number} chatLetters */
export async function copyLink(link, chatLetters) {
  const address = addressWith([], link);
  const outcome = (await copy(address)) ? "The link is copied." : "The browser will not copy the link; use Share, in Settings.";
  deliver("said", `${outcome} ${lengthWarning(address, chatLetters)}`.trim());
}

function writeSnippet() {
  const flags = ["embed"];
  // A frame whose colour scheme differs from its page's is given a solid background.
  const styles = ["max-width: 100%", "border: 0", "color-scheme: normal"];
  if (field("transparent").checked) flags.push("transparent");
  if (!field("answers").checked) {
    flags.push("passive");
    styles.push("pointer-events: none");
  }
  const attributes = {
    title: "A lava lamp",
    width: "400",
    height: "560",
    loading: "lazy",
    tabindex: "-1",
    style: styles.join("; "),
    src: addressWith(flags, embeddedLink),
  };
  // The address is the only part that is not ours, and `URL` has escaped any quote in that.
  const written = Object.entries(attributes).map(([name, value]) => `${name}="${value.replaceAll("&", "&amp;")}"`);
  field("snippet").value = `<iframe ${written.join(" ")}></iframe>`;
}

/** A scene that is too large has neither link. @param {string | undefined} link @param {string | undefined} embedded @param {number} chatLetters */
export function share(link, embedded, chatLetters) {
  embeddedLink = embedded;
  field("link").value = addressWith([], link);
  element("#linked").hidden = !link;
  element("#share-notice").textContent = link
    ? lengthWarning(field("link").value, chatLetters)
    : "This scene carries too much for a link, so it can be shared only as a file.";
  writeSnippet();
  dialog.showModal();
  element("#copy-link").focus();
}

for (const id of ["link", "snippet"]) {
  field(id).addEventListener("focus", () => field(id).select());
  element(`#copy-${id}`).addEventListener("click", async () => {
    field(id).select();
    const isCopied = await copy(field(id).value);
    element("#share-notice").textContent = isCopied ? `The ${id} is copied.` : `The ${id} is selected; copy it from there.`;
  });
}
for (const id of ["transparent", "answers"]) field(id).addEventListener("change", writeSnippet);
element("#download").addEventListener("click", () => deliver("download"));
element("#close").addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => canvas().focus());
