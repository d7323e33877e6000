// The page on a phone of 390x700.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { PNG } from "pngjs";
import { CLASSIC, LAVENDER, eventually, linkTo, onEachBackend } from "./rig.js";

const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };
const POND = `look = {material = "flat", background = "#000000"}\nwater = {}`;

onEachBackend((check) => {
  check("hints speak of taps, and the bar stays while paused, clear of the stick", PHONE, async (visit) => {
    const { page } = visit;
    await visit.open(`index.html#${linkTo("goo = {}\nstick = {}")}`);
    await visit.control("tap to make goo, hold to grow it");
    await page.touchscreen.tap(200, 100);
    await visit.press("Pause");
    await sleep(10_000);
    const stickTop = 700 - (1.75 + 1) * 0.2 * 195;
    assert.ok((await visit.control("Play")).bottom < stickTop);
  });

  check("the bar shows at the start, and waits for a finger that hesitates", PHONE, async (visit) => {
    const hasBar = async () => (await visit.controls()).some(({ name }) => name === "Settings");
    await visit.open(`index.html#${linkTo("goo = {}")}`);
    await eventually("it shows", hasBar);
    await eventually("it goes", async () => !(await hasBar()));
    await visit.page.touchscreen.tap(200, 100);
    await sleep(3500);
    assert.ok(await hasBar());
  });

  check("a tap that closes a menu makes no blob, and no sheet is cut off", { ...PHONE, reducedMotion: "reduce" }, async (visit) => {
    const { page } = visit;
    await visit.open(CLASSIC);
    const fits = async (/** @type {string[]} */ ...names) => {
      for (const name of names) {
        const { top, bottom } = await visit.control(name);
        assert.ok(top >= 0 && bottom <= 700, name);
      }
      for (const { left, right, name } of await visit.controls()) assert.ok(left >= 0 && right <= 390, name);
    };
    for (const [button, inside] of [["Colours", "Citrus"], ["Scenes", "Close"]]) {
      await visit.press(button);
      await fits(inside);
      await page.touchscreen.tap(30, 30);
      await eventually("it closes", async () => (await visit.controls()).every(({ name }) => name !== inside));
    }
    await visit.control("Tap anywhere to make goo.\nHold to grow it.");
    await visit.shows(30, 30, LAVENDER);

    await visit.press("Settings");
    await fits("Close", "Keep as", "Help");
    await visit.press("Advanced");
    await fits("Layers");
    await visit.press("Share");
    await page.locator("dialog").waitFor();
    const box = await page.locator("dialog").boundingBox();
    assert.ok(box && box.x >= 0 && box.y >= 0 && box.x + box.width <= 390 && box.y + box.height <= 700);
    await page.getByRole("button", { name: "Close" }).tap();
    await visit.press("Keep as");
    await fits("Keep it");
    // A phone shows its keyboard for an element that has the focus.
    await page.locator("input:focus").waitFor();
  });

  for (const viewport of [{ width: 390, height: 664 }, { width: 750, height: 340 }]) {
    const name = `at ${viewport.width}x${viewport.height} a finger can hit everything, and a swipe from a slider only scrolls`;
    check(name, { ...PHONE, viewport, reducedMotion: "reduce" }, async (visit) => {
      await visit.open(`index.html#${linkTo("goo.random = 2\nclock.countdown = 600")}`);
      await visit.press("Settings");
      for (const section of ["Look", "Drawing", "Words", "Motion", "Clock"]) {
        await visit.press(`${section} section`);
        await visit.control("Advanced");
        const small = (await visit.controls()).filter((own) => own.isTarget && Math.min(own.right - own.left, own.bottom - own.top) < 43.5);
        assert.deepEqual(small, [], section);
      }
      const before = await visit.reach("10");
      const middle = (before.top + before.bottom) / 2;
      await visit.swipe([before.left - 40, middle], [before.left - 50, middle - 60]);
      await eventually("it scrolls, and its number stays", async () => (await visit.control("10")).top < before.top - 30);
    });
  }

  check("a photograph, a name and a picture that come while a lamp opens all wait for it", PHONE, async (visit) => {
    const { page } = visit;
    await visit.open(CLASSIC);
    const greenWall = new PNG({ width: 300, height: 400 });
    greenWall.data.fill(Buffer.from([40, 200, 40, 255]));
    await page.keyboard.press("9");
    await visit.drop("wall.png", PNG.sync.write(greenWall));
    const downloading = page.waitForEvent("download", { timeout: 180_000 });
    await page.keyboard.press("F12");
    await page.keyboard.press("Control+s");
    await page.keyboard.type("Evening desk", { delay: 30 });
    await page.locator(".field:focus").waitFor();
    await page.keyboard.press("Enter");

    const { data, width } = PNG.sync.read(readFileSync(await (await downloading).path()));
    const [red, green, blue] = data.subarray(4 * (20 * width + 20));
    assert.ok(green > 1.5 * Math.max(red, blue), `${red} ${green} ${blue}`);
    await visit.says("in your downloads");
    await visit.says("Evening desk is");
    await visit.keeps("wall.");
    assert.equal((await visit.kept())["config/presets/classic.toml"], undefined);
  });

  check("the title names a scene and then renames it, and no field of the panel lies over the dialog", PHONE, async (visit) => {
    const { page } = visit;
    await visit.open(CLASSIC);
    for (const name of ["Settings", "Words section"]) await visit.press(name);
    for (const [old, name, button] of [["Blank canvas", "First", "Keep it"], ["First", "Second", "Rename it"]]) {
      await visit.press(`Name ${old}`);
      await page.locator(".field:focus").waitFor();
      assert.equal(await page.locator(".field").count(), 1);
      await page.keyboard.type(name);
      await visit.press(button);
      await visit.says(`${name} is`);
    }
  });

  check("Open asks for a file within the tap, and only once", { ...PHONE, reducedMotion: "reduce" }, async (visit) => {
    await visit.page.addInitScript(`self.asked = []; HTMLInputElement.prototype.click = () => asked.push(self.event?.type);`);
    await visit.open(CLASSIC);
    for (const name of ["Settings", "Open", "Close"]) await visit.press(name);
    assert.deepEqual(await visit.page.evaluate("asked"), ["touchend"]);
  });

  check("with the visitor's leave, tilting the phone tilts the water", PHONE, async (visit) => {
    const { page } = visit;
    await page.addInitScript(`const answers = ["granted", "denied"];
      if (self.DeviceOrientationEvent) DeviceOrientationEvent.requestPermission = async () => answers.pop();`);
    await visit.open(`index.html#${linkTo(POND)}`);
    const rollRight = () => page.evaluate(() => dispatchEvent(new DeviceOrientationEvent("deviceorientation", { beta: 60, gamma: 90 })));
    const rise = async () => {
      const { data } = await visit.picture();
      const isWater = (/** @type {number} */ at) => Math.max(...data.subarray(4 * at, 4 * at + 3)) > 20;
      const depth = (/** @type {number} */ x) => Array.from({ length: 700 }, (_, y) => 390 * y + x).filter(isWater).length;
      return depth(386) - depth(3);
    };
    await page.keyboard.press("e");
    await visit.press("Motion section");
    await visit.press("Follow the phone's tilt");
    await visit.says("allow motion sensors");
    await visit.press("Follow the phone's tilt");
    await visit.press("Close");
    await eventually("the water is level", async () => Math.abs(await rise()) < 40);
    await rollRight();
    await eventually("the water is deeper on the right", async () => (await rise()) > 80);
  });
});
