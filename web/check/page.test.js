// The page: what it draws, its files, and its failures.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { PNG } from "pngjs";
import { BACKENDS, CLASSIC, FOLDER, GOO, LAVENDER, SITE, Visit, viewport } from "./rig.js";
import { desktop, difference, eventually, launch, linkTo, onEachBackend } from "./rig.js";

/** A script that keeps the page's WebGPU device as `device`. */
const KEEP_DEVICE = `if (self.GPUAdapter) {
  const request = GPUAdapter.prototype.requestDevice;
  GPUAdapter.prototype.requestDevice = async function (wanted) { return self.device = await request.call(this, wanted); };
}`;
const PRESETS = desktop("scene").toString().match(/^[\w-]+/gm) ?? [];

test("the download is at most 6 MB gzipped", (context) => {
  const names = readdirSync(FOLDER, { recursive: true, encoding: "utf8" }).filter((name) => statSync(new URL(name, FOLDER)).isFile());
  const bytes = names.reduce((sum, name) => sum + gzipSync(readFileSync(new URL(name, FOLDER))).length, 0);
  context.diagnostic(`${(bytes / 1e6).toFixed(2)} MB`);
  assert.ok(bytes <= 6e6);
});

test("with neither back end, the page says so", async () => {
  const browser = await launch("--disable-gpu --disable-3d-apis");
  const visit = new Visit(await browser.newPage());
  await visit.open("index.html");
  const notice = await visit.page.locator("#notice").innerText();
  await browser.close();
  assert.match(notice, /neither WebGPU nor WebGL 2/);
});

test("a browser that cannot draw to half floats is told so in its own terms", async () => {
  const browser = await launch(BACKENDS.gl);
  const visit = new Visit(await browser.newPage());
  await visit.page.addInitScript(`const gl = WebGL2RenderingContext.prototype, all = gl.getSupportedExtensions;
    gl.getSupportedExtensions = function () { return all.call(this).filter((name) => !name.includes("color_buffer")); };`);
  await visit.open("index.html");
  const notice = await visit.page.locator("#notice").innerText();
  await browser.close();
  assert.match(notice, /This browser cannot draw/);
});

onEachBackend((check, backend) => {
  check("each preset draws", { viewport: { width: 240, height: 240 } }, async (visit, context) => {
    for (const name of PRESETS) {
      const start = Date.now();
      await visit.open(`index.html?scene=${name}`);
      context.diagnostic(`${name}: first frame after ${Date.now() - start} ms`);
      assert.equal(await visit.page.locator("html").getAttribute("data-backend"), backend);
      const colors = new Set(new Uint32Array(Uint8Array.from((await visit.picture()).data).buffer));
      await (name === "classic" ? visit.shows(5, 5, LAVENDER) : assert.ok(colors.size > 500, name));
    }
  });

  for (const deviceScaleFactor of [1, 3]) {
    check(`click, hold and Space at ratio ${deviceScaleFactor}`, { deviceScaleFactor }, async (visit) => {
      const { page } = visit;
      await visit.open(CLASSIC);
      await page.keyboard.press("Space");
      await page.mouse.click(400, 60);
      await visit.shows(400, 60, GOO);
      await page.mouse.move(120, 150);
      await page.mouse.down();
      await visit.shows(120, 200, GOO);
      await page.mouse.up();
      const stopped = await visit.still();
      await page.keyboard.press("Space");
      await eventually("it moves", async () => difference((await visit.picture()).data, stopped) > 50);
    });
  }

  check("two fingers make two blobs", { hasTouch: true, isMobile: true }, async (visit) => {
    await visit.open(CLASSIC);
    await visit.page.keyboard.press("Space");
    const screen = await visit.page.context().newCDPSession(visit.page);
    const touchPoints = [{ x: 90, y: 100, id: 0 }, { x: 350, y: 100, id: 1 }];
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    await sleep(200);
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await visit.shows(90, 100, GOO);
    await visit.shows(350, 100, GOO);
    await visit.shows(220, 100, LAVENDER);
  });

  check("a dropped drawing shows, and its link gives the same picture", {}, async (visit) => {
    const { page } = visit;
    await visit.open(CLASSIC);
    await page.keyboard.press("Space");
    await page.mouse.click(40, 40, { delay: 100 });
    await visit.drop("dot.svg", '<svg xmlns="http://www.w3.org/2000/svg"><circle cx="9" cy="9" r="9" fill="#0c0"/></svg>');
    await visit.shows(240, 240, [0, 0xcc, 0]);
    const before = await visit.still();
    await page.keyboard.press("e");
    const link = await visit.sharedLink();
    await visit.open(link);
    assert.ok(difference(await visit.still(), before) <= 1);
    await visit.open(link.slice(0, -9));
    await visit.says("damaged");
  });

  check("words in any script are as the desktop sets them", { viewport: { width: 480, height: 240 } }, async (visit, context) => {
    for (const text of ["नमस्ते Max", "Hi दिवाली", "أهلا Max وسهلا", "מזל טוב!", "Party 🎉", "🇸🇪👍🏽👨‍👩‍👧❤️", "Hello 世界", "สวัสดีปีใหม่"]) {
      const scene = `look.background = "#ded7ff"\nwords.text = "${text}"`;
      await visit.open(`index.html?embed#${linkTo(scene)}`);
      const file = join(tmpdir(), `goolamp-words-${process.pid}.toml`);
      writeFileSync(file, scene);
      const expected = desktop(`render ${file} -o - --size 480x240`);
      rmSync(file);
      const { data } = await visit.picture();
      // Each takes its own fonts for some scripts, so only the ink in each upright strip is compared.
      const inks = [data, expected].map((bytes) => {
        const strips = Array(24).fill(0);
        for (let at = 0; at < 480 * 240; at++) strips[Math.floor((at % 480) / 20)] += Number(bytes[4 * at + 2] < 160);
        return strips;
      });
      const dot = (/** @type {number[]} */ a, /** @type {number[]} */ b) => a.reduce((sum, own, at) => sum + own * b[at], 0);
      const likeness = dot(inks[0], inks[1]) / Math.sqrt(dot(inks[0], inks[0]) * dot(inks[1], inks[1]));
      context.diagnostic(`${text}: ${likeness.toFixed(3)}`);
      assert.ok(likeness > 0.9, text);
    }
  });

  check("a still scene is the desktop's, and is saved", {}, async (visit) => {
    const { page } = visit;
    await visit.open(CLASSIC);
    await visit.drop("a.toml", `seed = 1\n${desktop("scene classic")}random = 12\nmoving = false\n`);
    const expected = desktop("render classic -o - --size 480x480 --seed 1 --set goo.random=12");
    assert.ok(difference(await visit.still(), expected) <= 3);
    const downloaded = async (/** @type {() => Promise<void>} */ ask) => {
      const [download] = await Promise.all([page.waitForEvent("download"), ask()]);
      return readFileSync(await download.path());
    };
    assert.ok(difference(PNG.sync.read(await downloaded(() => page.keyboard.press("F12"))).data, expected) <= 3);
    await page.keyboard.press("e");
    await visit.press("Share");
    const file = await downloaded(() => page.getByText("Download file").click());
    assert.equal(file.toString().match(/goo\.blobs/g)?.length, 12);
  });

  check("reduced motion lasts, and the status line follows", { reducedMotion: "reduce" }, async (visit) => {
    const { page } = visit;
    await visit.open("index.html");
    await visit.says("Goo is paused");
    await visit.still();
    for (const [key, state] of [["Space", "Goo is playing"], ["r", "Goo is paused"], ["8", "Blank canvas is paused"]]) {
      await page.keyboard.press(key);
      await visit.says(state);
    }
    await page.mouse.click(100, 100, { delay: 200 });
    await visit.still();
    await page.keyboard.press("Space");
    await visit.says("Blank canvas is playing");
    assert.doesNotMatch(await page.locator("#status").innerText(), /paused/);
  });

  check("a lost context comes back", {}, async (visit) => {
    await visit.page.addInitScript(KEEP_DEVICE);
    await visit.open(CLASSIC);
    await visit.page.keyboard.press("Space");
    await visit.page.evaluate(`if (self.device) device.destroy(); else {
      const loss = document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context");
      loss.loseContext();
      setTimeout(() => loss.restoreContext(), 300);
    }`);
    await eventually("a click shows", async () => {
      await visit.page.mouse.click(100, 100, { delay: 200 });
      return visit.has(100, 100, GOO);
    });
  });

  check("a context that stays lost gives a message", {}, async (visit) => {
    const { page } = visit;
    await page.addInitScript(KEEP_DEVICE);
    await visit.open(CLASSIC);
    // WebGPU never comes back, and then neither does the WebGL 2 that the page falls back on.
    if (backend === "webgpu") {
      await page.evaluate(`GPU.prototype.requestAdapter = async () => null; device.destroy()`);
      await page.keyboard.press("Space");
      await page.waitForSelector("html[data-goolamp=running][data-backend=gl]", { timeout: 120_000 });
    }
    await page.evaluate(`document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext()`);
    await page.getByText("has not given them back").waitFor();
  });

  check("a preset's picture shows while it loads, and a script that does not load gives a message", {}, async (visit) => {
    const { page } = visit;
    await page.route("**/*.wasm", () => {});
    for (const name of PRESETS) {
      const poster = page.waitForResponse(`**/posters/${name}.webp`);
      await page.goto(`${SITE}index.html?scene=${name}`, { waitUntil: "commit" });
      assert.ok((await poster).ok(), name);
      if (name === "classic") await visit.shows(240, 100, LAVENDER);
    }
    for (const [script, words] of [["goolamp.js", "could not be downloaded"], ["page.js", "script has not loaded"]]) {
      await page.route(`**/${script}`, (route) => route.abort());
      await page.reload({ waitUntil: "commit" });
      await page.getByText(words).waitFor();
    }
    visit.faults = visit.faults.filter((fault) => !fault.includes("ERR_FAILED"));
  });
});

test("it starts again on WebGL 2 when WebGPU fails inside the browser", async () => {
  const browser = await launch(BACKENDS.webgpu);
  const visit = new Visit(await browser.newPage({ viewport }));
  await visit.page.addInitScript(KEEP_DEVICE);
  await visit.open(CLASSIC);
  // Playwright takes a moment to start catching choosers, and the page answers a key at once.
  const chosen = visit.page.waitForEvent("filechooser", { timeout: 120_000 });
  await visit.page.evaluate(
    `device.dispatchEvent(new GPUUncapturedErrorEvent("uncapturederror", { error: new GPUInternalError("no") }))`,
  );
  await visit.page.waitForSelector("html[data-goolamp=running][data-backend=gl]", { timeout: 120_000 });
  await visit.page.keyboard.press("Control+o");
  const chooser = await chosen;
  assert.ok(await chooser.element().evaluate((input) => input.isConnected && !(/** @type {HTMLInputElement} */ (input).accept)));
  await browser.close();
});

test("the 3D lamp simulates at 4 times real time", async (context) => {
  const browser = await launch(BACKENDS.gl);
  const visit = new Visit(await browser.newPage({ viewport }));
  await visit.open(CLASSIC);
  /** @type {Record<string, number>} */
  const speeds = {};
  for (const name of ["lamp", "lamp3d"]) {
    speeds[name] = await visit.page.evaluate(`import("./goolamp.js").then((own) => own.simulationSpeed("${name}", 40))`);
    const [opening, whole] = [0, 40].map((seconds) => {
      const start = performance.now();
      desktop(`simulate ${name} --at ${seconds}`);
      return performance.now() - start;
    });
    context.diagnostic(`${name}: ${speeds[name].toFixed(1)} times real time; native ${(40_000 / (whole - opening)).toFixed(1)}`);
  }
  await browser.close();
  assert.ok(speeds.lamp3d >= 4);
});
