// The address, links, and what the browser keeps.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { CLASSIC, GOO, LAVENDER, linkTo, onEachBackend, sceneIn } from "./rig.js";

const RED = [0xff, 0, 0];
const RED_SCENE = `look = {material = "flat", background = "#ff0000"}\ngoo = {}`;
const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
/** @param {import("./rig.js").Visit} visit */
const storage = (visit) => visit.page.evaluate(() => JSON.stringify(localStorage));

onEachBackend((check) => {
  check("a reload loses nothing, and Back and Forward change the scene", {}, async (visit) => {
    const { page } = visit;
    await visit.makeBlob();
    await visit.linksTo("goo.blobs");
    await page.reload();
    await visit.says("Blank canvas is paused");
    await visit.shows(100, 100, GOO);

    await page.keyboard.press("5");
    await page.waitForURL("**/index.html?scene=pond");
    await page.goBack();
    await visit.shows(100, 100, GOO);
    await page.goForward();
    await visit.says("Pond is");

    // Somebody's link, pasted into the same tab.
    await page.evaluate((link) => (location.hash = link), linkTo(RED_SCENE));
    await visit.shows(5, 5, RED);
    await page.evaluate(() => history.go(-2));
    await visit.shows(100, 100, GOO);
  });

  check("changes and saved scenes are kept, and a link touches neither", {}, async (visit) => {
    const { page } = visit;
    await visit.makeBlob();
    await page.keyboard.press("]");
    await visit.linksTo("speed = 1.41");
    const ownLink = page.url();
    await page.keyboard.press("Control+s");
    await page.getByLabel("Name", { exact: true }).fill("Mine");
    await page.keyboard.press("Enter");
    await visit.says("saved Mine");
    const kept = await storage(visit);

    await visit.open(ownLink);
    await page.keyboard.press("]");
    await visit.linksTo("speed = 2");
    assert.equal(await storage(visit), kept);

    await visit.open(CLASSIC);
    await visit.linksTo("speed = 1.41");
    await visit.shows(100, 100, LAVENDER);
    await page.keyboard.press("l");
    await visit.control("Blank canvas has your changes");
    for (const name of ["More for Mine", "Delete", "Undo", "Mine"]) await visit.press(name);
    await visit.says("Mine is paused");
    await visit.shows(100, 100, GOO);
  });

  check("damaged changes are set aside, and full storage is reported", {}, async (visit) => {
    const { page } = visit;
    await visit.open(CLASSIC);
    await page.evaluate(() => localStorage.setItem("goolamp/presets/classic", "speed = ["));
    await visit.open(CLASSIC);
    await visit.says("set aside");
    assert.match(await storage(visit), /damaged.presets.classic":"speed = /);
    await page.evaluate(`Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); }; 0`);
    await page.keyboard.press("]");
    await visit.says("storage is full");
  });

  check("released links open, and so do addresses as people paste them", {}, async (visit) => {
    const released = readFileSync(new URL("../../tests/fixtures/55dfbaf/morph.toml", import.meta.url));
    for (const [address, title] of [
      [`index.html#${linkTo(released)}`, "link"],
      [`index.html#${linkTo(RED_SCENE)}.`, "link"],
      [`index.html#${linkTo(RED_SCENE)})`, "link"],
      ["index.html?scene=", "Goo"],
      [`${CLASSIC}#top`, "Blank canvas"],
    ]) {
      await visit.open(address);
      await visit.says(`${title} is`);
      assert.equal(await visit.page.locator("#said").innerText(), "", address);
    }
  });

  check("jelly's link fits in a chat, and one that does not comes with a warning", CLIPBOARD, async (visit) => {
    const { page } = visit;
    await visit.open("index.html?scene=jelly");
    await page.keyboard.press("Control+c");
    await visit.says("copied");
    const link = await page.evaluate(() => navigator.clipboard.readText());
    assert.ok(link.length < 2000 && sceneIn(link).split("jelly.blobs").length > 30, `${link.length} letters`);

    const noise = randomBytes(3000).toString("hex");
    await visit.drop("a.svg", `<svg xmlns="http://www.w3.org/2000/svg" id="a${noise}"><circle cx="9" cy="9" r="9"/></svg>`);
    await visit.linksTo("a.svg");
    await page.keyboard.press("Control+c");
    await visit.says("some chats cut");
  });

  check("a friend's first picture has the sender's words, in morph too", { viewport: { width: 480, height: 800 } }, async (visit) => {
    const { page } = visit;
    await visit.open("index.html?scene=morph");
    await page.keyboard.press("e");
    await visit.scrollPanelToEnd();
    await page.getByLabel("Your words").fill("HI");
    await page.keyboard.press("Enter");
    await visit.linksTo('text = "HI"');
    // Stopped from the start, the friend sees only the first picture.
    await page.emulateMedia({ reducedMotion: "reduce" });
    const cream = async (/** @type {string} */ address) => {
      await visit.open(address);
      const pixels = await visit.still();
      return pixels.filter((red, at) => at % 4 === 0 && red > 200 && pixels[at + 1] > 180 && pixels[at + 2] > 150).length;
    };
    const scene = sceneIn(page.url());
    const [withWords, without] = [await cream(page.url()), await cream(`index.html#${linkTo(scene.replace(/\[words\][^[]*/, ""))}`)];
    assert.ok(withWords > without + 1500, `${withWords} ${without}`);
  });
});
