// The address, links, and what the browser keeps.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { CLASSIC, GOO, LAVENDER, SITE, Visit, eventually, linkTo, onEachBackend, sceneIn } from "./rig.js";

const RED = [0xff, 0, 0];
const RED_SCENE = `look = {material = "flat", background = "#ff0000"}\ngoo = {}`;
const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const BLUE = [0, 0, 0xff];
const BLUE_SCENE = RED_SCENE.replace("#ff0000", "#0000ff");

/** A blue JPEG file, made as long as `bytes` by noise after its end. @param {number} bytes */
const photograph = (bytes) => Buffer.concat([execFileSync("convert", "-size 64x64 xc:#0000ff -quality 100 jpg:-".split(" ")), randomBytes(bytes)]);

onEachBackend((check) => {
  check("a reload loses nothing, and Back and Forward change the scene", {}, async (visit) => {
    const { page } = visit;
    await visit.makeBlob();
    await visit.notes("goo.blobs");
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

  check("changes and my scenes are kept, a link touches neither, and a deleted scene comes back", {}, async (visit) => {
    const { page } = visit;
    await visit.makeBlob();
    await page.keyboard.press("]");
    await page.keyboard.press("e");
    const ownLink = await visit.sharedLink();
    await page.keyboard.press("Escape");
    await visit.keepAs("Mine");
    const mine = (await visit.kept())["scenes/Mine.toml"];
    assert.match(mine, /speed = 1.41/);

    await visit.open(ownLink);
    await page.keyboard.press("]");
    await visit.keeps("speed = 2");
    assert.equal(page.url(), ownLink);
    assert.equal((await visit.kept())["scenes/Mine.toml"], mine);
    assert.equal((await visit.kept())["config/presets/classic.toml"], "version = 1\n");

    await visit.open(CLASSIC);
    await visit.shows(100, 100, LAVENDER);
    await page.keyboard.press("l");
    for (const name of ["More for Mine", "Delete"]) await visit.press(name);
    await visit.control("Undo");
    await visit.reload();
    await page.keyboard.press("l");
    await visit.control("Lava lamp");
    await page.mouse.move(240, 300);
    await page.mouse.wheel(0, 3000);
    await visit.press("Bring back Mine");
    await page.mouse.wheel(0, -3000);
    await visit.press("Mine");
    await visit.says("Mine is paused");
    await visit.shows(100, 100, GOO);
  });

  check("a large photograph outlasts a reload on my scene, a link and an opened file", {}, async (visit) => {
    const ways = [
      () => visit.open(CLASSIC).then(() => visit.keepAs("Mine")),
      () => visit.open(`index.html#${linkTo(RED_SCENE)}`),
      () => visit.drop("red.toml", RED_SCENE).then(() => visit.page.waitForURL(/kept=/)),
    ];
    for (const [number, open] of ways.entries()) {
      await open();
      await visit.drop(`photo${number}.jpg`, photograph(1_100_000));
      await visit.keeps(`photo${number}.jpg`);
      await visit.reload();
      await visit.shows(5, 5, BLUE);
    }
  });

  check("a large logo and a large photograph are kept together, and renamed", {}, async (visit) => {
    await visit.open(CLASSIC);
    await visit.drop("logo.svg", `<svg xmlns="http://www.w3.org/2000/svg" id="a${randomBytes(650_000).toString("hex")}"><circle cx="9" cy="9" r="9"/></svg>`);
    await visit.keeps("logo.svg");
    await visit.drop("photo.jpg", photograph(1_100_000));
    await visit.keeps("photo.jpg");
    await visit.keepAs("Big");
    await visit.page.keyboard.press("l");
    for (const name of ["More for Big", "Rename", "Evening", "Rename it"]) await visit.press(name);
    await visit.says("Evening is p");
    await visit.reload();
    await visit.says("Evening is p");
    await visit.shows(5, 5, BLUE);
  });

  check("two tabs on one scene merge, Back shows the newest, and Reset works after a reload", {}, async (visit) => {
    const { page } = visit;
    await visit.makeBlob();
    await visit.keepAs("Mine");
    const other = new Visit(await page.context().newPage());
    await other.open(page.url());
    await page.keyboard.press("8");
    await page.waitForURL(/classic/);
    await other.page.keyboard.press("p");
    await visit.keeps("candy");
    await page.goBack();
    const candy = [0xff, 0x2d, 0x6f];
    await visit.shows(100, 100, candy);
    await Promise.all([page.keyboard.press("]"), other.page.keyboard.press("m")]);
    await eventually("all three are kept", async () => /speed = 1.41[^]*material = "(?!flat)[^]*candy/.test((await visit.kept())["scenes/Mine.toml"]));

    await visit.reload();
    await page.keyboard.press("e");
    await visit.press("Reset");
    await other.shows(100, 100, GOO);
    await visit.press("Earlier");
    await visit.control("As you found it");
    await eventually("the versions have pictures", async () => Object.keys(await visit.kept()).filter((path) => path.includes("thumbnails")).length >= 4);
    assert.deepEqual(other.faults, []);
  });

  check("edits and Undo stay with their own file or link, and a cut link gives my goo", { viewport: { width: 480, height: 800 } }, async (visit) => {
    const { page } = visit;
    await visit.open("index.html");
    await visit.drop("photo.jpg", photograph(10));
    await visit.keeps("photo.jpg");
    await visit.open(`index.html#${linkTo(RED_SCENE).slice(0, -9)}`);
    await visit.says("cut short");
    await visit.says("Goo is");
    await page.keyboard.press("e");
    assert.match(sceneIn(await visit.sharedLink()), /photo.jpg/);

    const ways = [
      (/** @type {string} */ scene) => visit.drop("same.toml", scene),
      (/** @type {string} */ scene) => page.evaluate((link) => (location.hash = link), linkTo(scene)),
    ];
    for (const open of ways) {
      await open(`speed = 4\n${RED_SCENE}`);
      // The picture has shrunk to the middle, above the panel.
      await visit.shows(240, 2, RED);
      await page.keyboard.press("]");
      await open(BLUE_SCENE);
      await visit.shows(240, 2, BLUE);
      assert.match(sceneIn(await visit.sharedLink()), /speed = 1.0\n/);
    }
    await page.keyboard.press("Control+z");
    assert.match(sceneIn(await visit.sharedLink()), /speed = 1.0\n/);

    await visit.press("Words section");
    await page.getByLabel("Your words").fill("Not entered");
    assert.match(sceneIn(await visit.sharedLink()), /Not entered/);
  });

  check("a countdown runs on through a reload and Back", {}, async (visit) => {
    const { page } = visit;
    const began = async () => /countdown_began = (\d+)/.exec(String(await page.evaluate("history.state?.pose")))?.[1];
    const isOver = async () => {
      const before = await visit.picture();
      await sleep(1200);
      return before.data.equals((await visit.picture()).data);
    };
    await visit.open(`index.html#${linkTo("clock = {countdown = 40, wanders = false}")}`);
    await visit.notes("countdown_began");
    const first = await began();
    await sleep(2000);
    await visit.reload();
    await page.keyboard.press("8");
    await page.waitForURL(/classic/);
    await page.clock.setSystemTime(Date.now() + 40_000);
    await page.goBack();
    await visit.says("link is");
    await page.keyboard.press("Space");
    const back = Date.now();
    await eventually("it is over", isOver);
    assert.ok(Date.now() - back < 30_000 && (await began()) === first);
  });

  check("what was kept in local storage opens whole, and damaged changes are set aside", {}, async (visit) => {
    const { page } = visit;
    const old = JSON.parse(readFileSync(new URL("../../tests/fixtures/fb675bb/local-storage.json", import.meta.url), "utf8"));
    await visit.open(CLASSIC);
    await page.evaluate((entries) => Object.assign(localStorage, entries), { ...old, "goolamp/presets/goo": "speed = [", other: "stays" });
    await visit.open(CLASSIC);
    await visit.says("set aside");
    assert.equal((await visit.kept())["config/goolamp-0001.toml"], "speed = [");
    assert.deepEqual(await page.evaluate(() => Object.keys(localStorage)), ["other"]);
    await page.keyboard.press("l");
    await visit.control("Newer");
    await visit.control("Blank canvas has your changes");
    await visit.press("Zoë's");
    await visit.shows(100, 100, GOO);
  });

  check("a full quota says so, loses nothing, and is caught up with", {}, async (visit) => {
    const { page } = visit;
    const devtools = await page.context().newCDPSession(page);
    const limit = (/** @type {number | undefined} */ quotaSize) =>
      devtools.send("Storage.overrideQuotaForOrigin", { origin: new URL(SITE).origin, quotaSize });
    await limit(1_000_000);
    await visit.open(CLASSIC);
    await page.keyboard.press("]");
    await visit.keeps("speed = 1.41");
    const before = await visit.kept();
    await visit.drop("photo.jpg", photograph(3_000_000));
    await visit.says("storage is full");
    assert.deepEqual(await visit.kept(), before);
    await limit(undefined);
    await visit.keeps("photo.jpg");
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
    await visit.keeps("a.svg");
    await page.keyboard.press("Control+c");
    await visit.says("some chats cut");
  });

  check("a friend's first picture has the sender's words, in morph too", { viewport: { width: 480, height: 800 } }, async (visit) => {
    const { page } = visit;
    await visit.open("index.html?scene=morph");
    await page.keyboard.press("e");
    await visit.press("Words section");
    await page.getByLabel("Your words").fill("HI");
    await page.keyboard.press("Enter");
    await visit.keeps('text = "HI"');
    const link = await visit.sharedLink();
    // Stopped from the start, the friend sees only the first picture.
    await page.emulateMedia({ reducedMotion: "reduce" });
    const cream = async (/** @type {string} */ address) => {
      await visit.open(address);
      const pixels = await visit.still();
      return pixels.filter((red, at) => at % 4 === 0 && red > 200 && pixels[at + 1] > 180 && pixels[at + 2] > 150).length;
    };
    const scene = sceneIn(link);
    const [withWords, without] = [await cream(link), await cream(`index.html#${linkTo(scene.replace(/\[words\][^[]*/, ""))}`)];
    assert.ok(withWords > without + 1500, `${withWords} ${without}`);
  });
});
