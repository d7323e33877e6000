// The page on a slow or a missing network, and as an app.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { BACKENDS, CLASSIC, FOLDER, LAVENDER, PAGES, SITE, Visit, eventually, launch, linkTo, network } from "./rig.js";

const browser = await launch(BACKENDS.gl);
after(() => browser.close());
const PHONE = { viewport: { width: 390, height: 664 } };
const newVisit = async () => new Visit(await (await browser.newContext(PHONE)).newPage());
const GREEN = linkTo(`look.background = "#008000"\ngoo = {}`);

test("a download shows its true progress, and says when it has stalled", async () => {
  const { page } = await newVisit();
  network.stallsAt = 0.4;
  await page.goto(SITE + CLASSIC);
  await page.getByText("has stalled").waitFor();
  network.stallsAt = undefined;
  const share = await page.locator("#progress").evaluate((bar) => /** @type {HTMLProgressElement} */ (bar).position);
  assert.ok(Math.abs(share - 0.4) < 0.01, String(share));
  await page.close();
});

test("a missing download gets a message that fits, but a decoration keeps its poster and says nothing", async () => {
  const visit = await newVisit();
  await visit.page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  await visit.open(CLASSIC);
  const box = await visit.page.getByText("could not be downloaded").boundingBox();
  assert.ok(box && box.x >= 0 && box.x + box.width <= 390 && box.height < 100);
  for (const [address, color] of /** @type {const} */ ([["scene=classic", LAVENDER], [`#${GREEN}`, [0, 0x80, 0]]])) {
    await visit.open(`index.html?embed&${address}`);
    await visit.shows(195, 332, [...color]);
    assert.equal(await visit.page.locator("body").innerText().then((text) => text.trim()), "");
  }
  const poster = visit.page.waitForResponse("**/posters/tank.webp");
  await visit.open(`index.html?embed#${linkTo(`lamp3d.bottle = "tank"`)}`);
  assert.ok((await poster).ok());
});

test("after one visit it works offline and still finds an update, and a decoration installs nothing", async () => {
  const visit = await newVisit();
  const { page } = visit;
  const kept = () => page.evaluate(() => caches.keys());
  await visit.open(`${CLASSIC}&embed`);
  assert.equal(await page.evaluate(async () => (await navigator.serviceWorker.getRegistrations()).length), 0);

  await visit.open(CLASSIC);
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => true));
  assert.equal(await page.locator("link[rel=manifest]").count(), 1);
  network.isDown = true;
  await visit.open(CLASSIC);
  await visit.shows(5, 5, LAVENDER);
  network.isDown = false;

  const changed = (/** @type {string} */ name, /** @type {RegExp} */ old, /** @type {string} */ text) =>
    PAGES.set(`./${name}`, readFileSync(new URL(name, FOLDER), "utf8").replace(old, text));
  changed("index.html", /<body/, "<body data-new");
  changed("offline.js", /RELEASE = "[^"]+"/, 'RELEASE = "next"');
  await visit.open(CLASSIC);
  assert.equal(await page.locator("body[data-new]").count(), 1);
  await eventually("only the new release is kept", async () => String(await kept()).match(/^[^,]+ next$/) !== null);
  PAGES.clear();
});

test("in fullscreen it keeps the screen awake", async () => {
  const visit = await newVisit();
  await visit.page.addInitScript(`self.locks = 0; WakeLock.prototype.request = async () => (locks++, { release: async () => locks-- });`);
  await visit.open(CLASSIC);
  for (const wanted of [1, 0]) {
    await visit.page.keyboard.press("f");
    await eventually(`it has ${wanted} locks`, async () => (await visit.page.evaluate("locks")) === wanted);
  }
});
