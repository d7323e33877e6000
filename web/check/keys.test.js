// Real keys, in a Chromium with a window. Playwright's own skip dead keys and the browser's shortcuts.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { after } from "node:test";
import { CLASSIC, eventually, onEachBackend } from "./rig.js";

const server = spawn("Xvfb", "-displayfd 1 -nolisten tcp -noreset -screen 0 1200x1100x24".split(" "));
const display = `:${String(await once(server.stdout, "data")).trim()}`;
const env = { ...process.env, DISPLAY: display };
const manager = spawn("openbox", { env, stdio: "ignore" });
after(() => [manager, server].forEach((own) => own.kill()));
execFileSync("setxkbmap", ["es"], { env });

/** @param {string} line */
const xdotool = (line) => execFileSync("xdotool", line.split(" "), { env });
/** @param {string} keys */
const press = (keys) => xdotool(`key --delay 40 ${keys}`);
const OWN_SIZE = { viewport: null };

/** Opens `classic`, and gives it the real keyboard. @param {import("./rig.js").Visit} visit */
async function open(visit) {
  await visit.open(CLASSIC);
  // Playwright would otherwise tell the page that it always has the focus.
  const session = await visit.page.context().newCDPSession(visit.page);
  await session.send("Emulation.setFocusEmulationEnabled", { enabled: false });
  xdotool("search --sync --onlyvisible --name goolamp windowactivate --sync mousemove --window %1 100 300 click 3");
  await eventually("the page has the focus", () => visit.page.evaluate(() => document.hasFocus()));
  return session;
}

onEachBackend((check) => {
  check("a field takes dead keys, the clipboard and a second name", OWN_SIZE, async (visit) => {
    const { page } = visit;
    const session = await open(visit);
    press("e");
    await visit.press("Words section");
    const field = page.getByLabel("Your words");
    await field.click();
    press("J o s dead_acute e space M u ntilde o z space Z o dead_diaeresis e Return");
    await visit.keeps('"José Muñoz Zoë"');
    // As shortcuts these would clear the scene, change its material and open another.
    press("C a m 1 Return");
    await visit.keeps('"Cam1"');
    assert.doesNotMatch((await visit.kept())["config/presets/classic.toml"], /material/);
    press("ctrl+a ctrl+c End ctrl+v Return");
    await visit.keeps('"Cam1Cam1"');

    await session.send("Input.imeSetComposition", { text: "ca", selectionStart: 2, selectionEnd: 2 });
    await session.send("Input.insertText", { text: "ça" });
    press("Return");
    await visit.keeps('"ça"');
    assert.ok(await field.evaluate((input) => input.matches(":focus")));

    press("Tab");
    await eventually("the panel has the focus", () => page.evaluate(() => document.activeElement?.tagName === "CANVAS"));
    press("shift+Tab");
    await eventually("the field has it again", () => field.evaluate((input) => input.matches(":focus")));
    press("Escape");
    await field.waitFor({ state: "detached" });
    press("space");
    await visit.says("Blank canvas is paused");
  });

  check("a slider's number is typed in an element too", OWN_SIZE, async (visit) => {
    await open(visit);
    press("e");
    await visit.press("Motion section");
    await visit.press("100%");
    await visit.page.locator(".field:focus").waitFor();
    press("2 5 0 Return");
    await visit.keeps("speed = 2.5");
  });

  check("a click on a hex code selects it, so that typing replaces it", OWN_SIZE, async (visit) => {
    await open(visit);
    press("e");
    await visit.press("Colour 1");
    const field = visit.page.getByLabel("Hex");
    await field.click();
    const selected = (/** @type {HTMLInputElement} */ input) => input.value.slice(input.selectionStart ?? 0, input.selectionEnd ?? 0);
    await eventually("it is selected", async () => (await field.evaluate(selected)) === "#764cbe");
    press("1 2 a b 3 4");
    await visit.keeps("#12ab34");
  });

  check("the browser keeps its own keys", OWN_SIZE, async (visit) => {
    const { page } = visit;
    await open(visit);
    const hasKeys = () => page.evaluate(() => document.hasFocus() && document.activeElement?.tagName === "CANVAS");
    for (const key of ["Tab", "shift+Tab", "F6", "alt+d"]) {
      await eventually("the toy has the keys", hasKeys);
      press(key);
      await eventually(`${key} leaves the toy`, async () => !(await hasKeys()));
      press("Escape");
      xdotool("click 3");
    }

    press("5");
    await page.waitForURL("**/index.html?scene=pond");
    press("alt+Left");
    await visit.says("Blank canvas is");
    xdotool("keydown ctrl click 4 keyup ctrl");
    await eventually("the page is zoomed", () => page.evaluate(() => devicePixelRatio > 1));
  });
}, display);
