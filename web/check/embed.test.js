// The toy as a decoration on somebody's site.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { CLASSIC, GOO, LAVENDER, PAGES, SITE, eventually, linkTo, onEachBackend } from "./rig.js";

const GREEN = [0, 0x80, 0];
/** Another origin than the toy's. */
const OWNER = new URL("owner.html", SITE.replace("127.0.0.1", "localhost")).href;
const STOPPED = linkTo(`look = {material = "flat", background = "#ded7ff", palette = ["#764cbe"]}\ngoo.moving = false`);
/** Counts the frames that a page asks for. */
const COUNT_FRAMES = `self.asked = 0;
  const ask = requestAnimationFrame;
  self.requestAnimationFrame = (draw) => (asked++, ask(draw));`;

/** @param {string} address */
const frameOf = (address) => `<iframe src="${SITE}${address}" width="400" height="400" style="border: 0"></iframe>`;

/** Opens a long green page with a field under `body`. @param {import("./rig.js").Visit} visit @param {string} body */
async function openSite(visit, body) {
  const html = `<!doctype html><link rel="icon" href="goolamp.png"><meta name="viewport" content="width=device-width">
    <body style="margin: 0; height: 3000px; background: green">${body}<input style="position: fixed; left: 0; bottom: 0">`;
  PAGES.set("./owner.html", html);
  await visit.page.goto(OWNER);
  await visit.page.locator("input").focus();
  return visit.page.frames()[1];
}

/** @param {import("playwright-core").Frame} frame */
const runs = (frame) => frame.waitForSelector("html[data-goolamp=running]", { timeout: 120_000 });

onEachBackend((check) => {
  check("it answers the pointer, and leaves the focus and the wheel to the site", {}, async (visit) => {
    const { page } = visit;
    await runs(await openSite(visit, frameOf(`index.html?embed#${STOPPED}`)));
    await page.keyboard.type("ab");
    await page.mouse.move(200, 360, { steps: 3 });
    await sleep(600);
    // Neither the bar nor the invitation.
    for (const y of [200, 362, 378]) await visit.shows(190, y, LAVENDER);
    await page.mouse.click(100, 100, { delay: 200 });
    await visit.shows(100, 100, GOO);
    await page.mouse.click(300, 100, { button: "right" });
    await page.keyboard.type(" c");
    assert.equal(await page.locator("input").inputValue(), "ab c");
    await page.mouse.wheel(0, 200);
    await eventually("the site scrolls", () => page.evaluate(() => scrollY > 100));
  });

  check("a swipe scrolls the site and makes nothing, and a tap makes goo", { hasTouch: true, isMobile: true }, async (visit) => {
    const { page } = visit;
    await runs(await openSite(visit, frameOf(`index.html?embed#${STOPPED}`)));
    const screen = await page.context().newCDPSession(page);
    for (let y = 300; y > 150; y -= 15) {
      await screen.send("Input.dispatchTouchEvent", { type: y === 300 ? "touchStart" : "touchMove", touchPoints: [{ x: 300, y }] });
      await sleep(50);
    }
    await sleep(300);
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await eventually("the site scrolls", () => page.evaluate(() => scrollY > 50));
    await eventually("the site rests at its top", async () => {
      await page.evaluate(() => scrollTo(0, 0));
      await visit.picture();
      return page.evaluate(() => scrollY === 0);
    });
    await page.touchscreen.tap(100, 100);
    await visit.shows(100, 100, GOO);
    await visit.shows(300, 300, LAVENDER);
  });

  check("it does no work out of sight", {}, async (visit) => {
    const { page } = visit;
    await page.addInitScript(COUNT_FRAMES);
    const moving = linkTo(`look.material = "flat"\ngoo.random = 5`);
    const frame = await openSite(visit, `<div style="height: 1500px"></div>${frameOf(`index.html?embed#${moving}`)}`);
    const framesInASecond = async () => {
      const before = await frame.evaluate("asked");
      await sleep(1000);
      return Number(await frame.evaluate("asked")) - Number(before);
    };
    await sleep(3000);
    assert.equal(await frame.locator("html").getAttribute("data-backend"), null);
    for (let turn = 0; turn < 2; turn++) {
      await page.evaluate(() => scrollTo(0, 1500));
      await runs(frame);
      await eventually("it draws", async () => (await framesInASecond()) > 2);
      await page.evaluate(() => scrollTo(0, 0));
      await eventually("it rests", async () => (await framesInASecond()) === 0);
    }
    assert.ok(await page.locator("input").evaluate((input) => input.matches(":focus")));
  });

  check("Share's snippet shows the scene, transparent and deaf to the pointer", {}, async (visit) => {
    const { page } = visit;
    await visit.open(CLASSIC);
    await visit.drop("a.toml", `speed = 0\nlook.material = "flat"\ngoo.blobs = [{radius = 0.3, color = "#764cbe"}]`);
    await visit.shows(240, 240, GOO);
    await page.keyboard.press("e");
    await visit.press("Share");
    await page.getByLabel("Let the site show through").check();
    await page.getByLabel("Answer the pointer").uncheck();
    await runs(await openSite(visit, await page.locator("#snippet").inputValue()));
    await page.mouse.click(60, 60, { delay: 300 });
    await visit.shows(200, 280, GOO);
    await sleep(500);
    await visit.shows(60, 60, GREEN);
  });

  check("the example site runs both its frames", {}, async (visit) => {
    await visit.page.goto(`${SITE}example.html`);
    assert.equal((await Promise.all(visit.page.frames().slice(1).map(runs))).length, 2);
    await visit.shows(479, 330, [0x04, 0x22, 0x2b]);
  });
});
