// Files that the visitor opens, drops and downloads.

import { canvas, deliver } from "./host.js";

let largestFile = 0;

/** @param {FileList | null | undefined} files */
async function openFiles(files) {
  for (const file of [...(files ?? [])]) {
    deliver("reading");
    try {
      if (file.size > largestFile) {
        throw new Error(`it is larger than the limit of ${largestFile / 2 ** 20} MiB`);
      }
      deliver("file", file.name, new Uint8Array(await file.arrayBuffer()));
    } catch (error) {
      deliver("unread", `${file.name}: ${/** @type {Error} */ (error).message}; use another file`);
    }
  }
}

/** Takes dropped files of up to `limit` bytes. @param {number} limit */
export function watchDrops(limit) {
  largestFile = limit;
  for (const type of /** @type {const} */ (["dragover", "drop"])) {
    addEventListener(type, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  }
  addEventListener("drop", (event) => openFiles(event.dataTransfer?.files));
}

export function chooseFile() {
  // iOS sends no `change` to an input outside the document, and greys out .toml if there is an `accept`.
  document.querySelector("#chooser")?.remove();
  const input = Object.assign(document.createElement("input"), { id: "chooser", type: "file", hidden: true });
  input.addEventListener("change", () => openFiles(input.files));
  document.body.append(input);
  input.click();
}

/** @param {string} name @param {Blob | null} contents */
function download(name, contents) {
  if (!contents) return deliver("error", "the picture is too large to save; make the window smaller");
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  deliver("said", `saved ${name} in your downloads`);
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} name @param {string} text */
export const downloadScene = (name, text) => download(`${name}.toml`, new Blob([text], { type: "application/toml" }));
/** @param {string} name */
export const downloadPicture = (name) => canvas().toBlob((picture) => download(`${name}.png`, picture));
