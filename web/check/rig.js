// Chromium and a server for the checks.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { deflateSync, inflateSync } from "node:zlib";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const FOLDER = new URL("../../target/web/", import.meta.url);
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".json": "application/json", ".wasm": "application/wasm" };
/** The preset that is quickest to start, and the colours of its goo and its background. */
export const CLASSIC = "index.html?scene=classic";
export const GOO = [0x76, 0x4c, 0xbe];
export const LAVENDER = [0xde, 0xd7, 0xff];
export const viewport = { width: 480, height: 480 };
/** What the desktop program, which GOOLAMP names, prints for `line`. @param {string} line */
export const desktop = (line) => execFileSync(process.env.GOOLAMP ?? "goolamp", line.split(" "), { maxBuffer: 1e8 });
/** A link to the scene file `text`, made as the first release that had links made them. @param {string | Buffer} text */
export const linkTo = (text) => deflateSync(text, { level: 9 }).toString("base64url");
/** The scene file in the link that ends `address`, if there is one. @param {string} address */
export const sceneIn = (address) =>
  address.includes("#e") ? inflateSync(Buffer.from(new URL(address).hash.slice(1), "base64url")).toString() : "";
/** Chromium's flags for each of wgpu's back ends, on a machine with no GPU. */
export const BACKENDS = {
  gl: "--disable-gpu --enable-unsafe-swiftshader",
  webgpu:
    "--enable-unsafe-webgpu --enable-features=Vulkan --use-vulkan=swiftshader --use-angle=swiftshader --use-webgpu-adapter=swiftshader",
};

/** Pages that a check has made up, by their paths. @type {Map<string, string>} */
export const PAGES = new Map();

/** What is wrong with the network: the share of the program after which no more comes, or that nothing does. @type {{ stallsAt?: number, isDown?: boolean }} */
export const network = {};

// It answers under a path of its own, with no special header.
const server = createServer(async (request, response) => {
  const name = new URL(request.url ?? "", "http://localhost").pathname.replace(/^\/(some\/where\/)?/, "./");
  const contents = PAGES.get(name) ?? (await readFile(new URL(name, FOLDER)).catch(() => undefined));
  if (network.isDown) return void response.destroy();
  response.writeHead(contents ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "" });
  if (network.stallsAt && contents && name.endsWith(".wasm")) response.write(contents.slice(0, network.stallsAt * contents.length));
  else response.end(contents);
});
await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(server.unref())));
export const SITE = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/some/where/`;

/** With an X `display`, it has a window there. @param {string} flags @param {string} [display] */
export function launch(flags, display) {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const env = { ...process.env, DISPLAY: display ?? "" };
  return chromium.launch({ executablePath, args: flags.split(" "), headless: !display, env });
}

/**
 * One check, in a browser that has kept nothing.
 * @callback Check
 * @param {string} name
 * @param {import("playwright-core").BrowserContextOptions} options
 * @param {(visit: Visit, context: import("node:test").TestContext) => Promise<void>} body
 * @returns {unknown}
 */

/** Has `declare` make its checks for each back end. @param {(check: Check, backend: string) => void} declare @param {string} [display] */
export function onEachBackend(declare, display) {
  for (const [backend, flags] of Object.entries(BACKENDS)) {
    describe(backend, () => {
      /** @type {import("playwright-core").Browser | undefined} */
      let browser;
      after(() => browser?.close());
      /** @type {Check} */
      const check = (name, options, body) =>
        test(`${name}, on ${backend}`, async (context) => {
          browser ??= await launch(flags, display);
          const profile = await browser.newContext({ viewport, serviceWorkers: "block", ...options });
          const visit = new Visit(await profile.newPage());
          try {
            await body(visit, context);
          } finally {
            await profile.close();
          }
          assert.deepEqual(visit.faults, []);
        });
      declare(check, backend);
    });
  }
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
    page.on("request", (request) => request.url().includes(`:${new URL(SITE).port}/`) || this.faults.push(request.url()));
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

  /** Whether a place has the colour `rgb` now. @param {number} x @param {number} y @param {number[]} rgb */
  async has(x, y, rgb) {
    const { data, width } = await this.picture();
    return difference(Uint8Array.from(rgb), data.subarray(4 * (y * width + x))) <= 3;
  }

  /** Waits until it has. @param {number} x @param {number} y @param {number[]} rgb */
  shows(x, y, rgb) {
    return eventually(`${x}, ${y} is ${rgb}`, () => this.has(x, y, rgb));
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

  /** The text of each file that the page keeps, by its path. @returns {Promise<Record<string, string>>} */
  kept() {
    return this.page.evaluate(async () => {
      const settled = (/** @type {IDBRequest} */ request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
      const files = (await settled(indexedDB.open("goolamp"))).transaction("files").objectStore("files");
      const [paths, contents] = await Promise.all([settled(files.getAllKeys()), settled(files.getAll())]);
      const text = (/** @type {Uint8Array} */ bytes) => new TextDecoder().decode(bytes.subarray(0, 100_000));
      return Object.fromEntries(paths.map((/** @type {string} */ path, /** @type {number} */ at) => [path, text(contents[at])]));
    });
  }

  /** Waits until a scene's home has `words`. @param {string} words */
  keeps(words) {
    const isHome = (/** @type {string} */ path) => /^(scenes|config.presets|config.records)/.test(path);
    return eventually(`${words} is kept`, async () =>
      Object.entries(await this.kept()).some(([path, text]) => isHome(path) && text.includes(words)),
    );
  }

  /** Waits until the history's entry notes `words` of how the scene was left. @param {string} words */
  notes(words) {
    return eventually(`${words} is noted`, async () => String(await this.page.evaluate("history.state?.pose")).includes(words));
  }

  /** The link in Share, whose panel must be open. */
  async sharedLink() {
    await this.press("Share");
    await this.page.waitForSelector("#share[open]");
    const link = await this.page.locator("#link").inputValue();
    await this.page.locator("#close").click();
    return link;
  }

  /** Takes the scene to `name` in My scenes. @param {string} name */
  async keepAs(name) {
    await this.page.keyboard.press("Control+s");
    await this.page.getByLabel("Name", { exact: true }).fill(name);
    await this.page.keyboard.press("Enter");
    await this.says(`${name} is p`);
    await this.page.waitForURL(/kept=/);
  }

  /** Reloads, and waits until the page draws. */
  async reload() {
    await this.page.reload();
    await this.page.waitForSelector("html[data-goolamp]", { timeout: 120_000 });
  }

  /** The interface's named controls. Its points are the page's pixels in a window that is up to 1000 high. */
  async controls() {
    /** @type {string[]} */
    const lines = await this.page.evaluate(`import("./goolamp.js").then((own) => own.controls())`);
    return lines.map((line) => {
      const [left, top, right, bottom, isTarget] = line.split(" ", 5).map(Number);
      return { left, top, right, bottom, isTarget: isTarget === 1, name: line.split(" ").slice(5).join(" ") };
    });
  }

  /** The control called `name`, once it shows and has come to rest. @param {string} name */
  async control(name) {
    const find = async () => {
      // A switch and the label beside it have one name.
      const named = (await this.controls()).filter((control) => control.name === name);
      return named.findLast((control) => control.isTarget) ?? named.at(-1);
    };
    await eventually(`${name} shows`, async () => {
      const before = await find();
      await sleep(300);
      return before !== undefined && JSON.stringify(before) === JSON.stringify(await find());
    });
    const control = await find();
    assert.ok(control, name);
    return control;
  }

  /** Clicks that control, or taps it on a phone. @param {string} name */
  async press(name) {
    const { left, top, right, bottom } = await this.reach(name);
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    if (await this.page.evaluate(() => navigator.maxTouchPoints > 0)) await this.page.touchscreen.tap(x, y);
    else await this.page.mouse.click(x, y, { delay: 60 });
  }

  /** That control, once its sheet has been scrolled down to it. @param {string} name */
  async reach(name) {
    const control = await this.control(name);
    const actions = (await this.controls()).find((own) => own.name === "Keep as" && own.top !== control.top);
    const isUnderActions = actions && control.left >= actions.left;
    const floor = isUnderActions ? actions.top - 8 : (await this.page.evaluate(() => innerHeight)) - 16;
    if ((control.top + control.bottom) / 2 <= floor) return control;
    await this.page.mouse.move((control.left + control.right) / 2, floor - 30);
    await this.page.mouse.wheel(0, (control.bottom - floor + 20) * (await this.page.evaluate(() => devicePixelRatio)));
    await sleep(700);
    return this.control(name);
  }

  /** Moves a finger slowly. @param {[number, number]} from @param {[number, number]} to */
  async swipe(from, to) {
    const STEPS = 8;
    const screen = await this.page.context().newCDPSession(this.page);
    for (let step = 0; step <= STEPS; step++) {
      const [x, y] = from.map((start, axis) => start + ((to[axis] - start) * step) / STEPS);
      await screen.send("Input.dispatchTouchEvent", { type: step === 0 ? "touchStart" : "touchMove", touchPoints: [{ x, y }] });
      await sleep(60);
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  /** Opens the preset `classic`, stops it, and makes a blob at 100, 100. */
  async makeBlob() {
    await this.open(CLASSIC);
    await this.page.keyboard.press("Space");
    await this.page.mouse.click(100, 100, { delay: 200 });
    await this.shows(100, 100, GOO);
  }

  /** @param {string} name @param {string | Buffer} contents */
  drop(name, contents) {
    return this.page.evaluate(
      ([name, base64]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      },
      [name, Buffer.from(contents).toString("base64")],
    );
  }
}
