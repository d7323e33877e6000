// Chromium and a server for the checks.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const FOLDER = new URL("../../target/web/", import.meta.url);
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
/** Chromium's flags for each of wgpu's back ends, on a machine with no GPU. */
export const BACKENDS = {
  gl: "--disable-gpu --enable-unsafe-swiftshader",
  webgpu:
    "--enable-unsafe-webgpu --enable-features=Vulkan --use-vulkan=swiftshader --use-angle=swiftshader --use-webgpu-adapter=swiftshader",
};

// It answers under any path, with no special header.
const server = createServer(async (request, response) => {
  const name = basename(new URL(request.url ?? "", "http://localhost").pathname);
  const contents = await readFile(new URL(name, FOLDER)).catch(() => undefined);
  response.writeHead(contents ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "" }).end(contents);
});
await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(server.unref())));
export const SITE = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/some/where/`;

/** @param {string} flags */
export function launch(flags) {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: flags.split(" ") });
}

/** Polls until `probe` is true. @param {string} what @param {() => Promise<boolean>} probe */
export async function eventually(what, probe) {
  for (const start = Date.now(); !(await probe()); await sleep(100)) {
    if (Date.now() - start > 60_000) throw new Error(`gave up waiting until ${what}`);
  }
}

/** The largest difference in any channel. @param {Uint8Array} a @param {Uint8Array} b */
export const difference = (a, b) => a.reduce((most, value, at) => Math.max(most, Math.abs(value - b[at])), 0);

/** One visit to the page. */
export class Visit {
  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
    /** Errors on the console, and requests to other sites. @type {string[]} */
    this.faults = [];
    page.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("request", (request) => request.url().includes(new URL(SITE).host) || this.faults.push(request.url()));
  }

  /** Opens `address`, and waits until the page draws or gives up. @param {string} address */
  async open(address) {
    await this.page.goto("about:blank");
    await this.page.goto(new URL(address, SITE).href);
    await this.page.waitForSelector("html[data-goolamp]", { timeout: 120_000 });
  }

  async picture() {
    return PNG.sync.read(await this.page.screenshot({ scale: "css", timeout: 120_000 }));
  }

  /** Waits for the colour `rgb` at a place. @param {number} x @param {number} y @param {number[]} rgb */
  shows(x, y, rgb) {
    return eventually(`${x}, ${y} is ${rgb}`, async () => {
      const { data, width } = await this.picture();
      return difference(Uint8Array.from(rgb), data.subarray(4 * (y * width + x))) <= 3;
    });
  }

  /** The picture, once it has stood for longer than any message does. */
  async still() {
    let [last, since] = [await this.picture(), Date.now()];
    await eventually("the picture is still", async () => {
      const now = await this.picture();
      if (difference(now.data, last.data) > 0) [last, since] = [now, Date.now()];
      return Date.now() - since > 6000;
    });
    return last.data;
  }

  /** @param {string} words */
  says(words) {
    return eventually(words, async () => (await this.page.locator("#status").innerText()).includes(words));
  }

  /** @param {string} name @param {string} text */
  drop(name, text) {
    return this.page.evaluate(
      ([name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      },
      [name, text],
    );
  }
}
