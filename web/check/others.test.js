// The page's main jobs in Firefox and in WebKitGTK, each in a real window, with the real mouse and keys.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { CLASSIC, GOO, LAVENDER, SITE, eventually } from "./rig.js";

/** They ask no other site for anything, and show no welcome. */
const FIREFOX_SETTINGS = {
  "network.proxy.type": 1,
  "network.proxy.http": "127.0.0.1",
  "network.proxy.ssl": "127.0.0.1",
  "network.proxy.http_port": Number(new URL(SITE).port),
  "network.proxy.ssl_port": Number(new URL(SITE).port),
  "network.proxy.failover_direct": false,
  "network.proxy.allow_bypass": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "browser.aboutwelcome.enabled": false,
  "browser.preonboarding.enabled": false,
  "termsofuse.bypassNotification": true,
  "webgl.force-enabled": true,
};

/** The command of each browser, which keeps its files in `home`. @type {Record<string, (home: string) => string[]>} */
const BROWSERS = {
  Firefox(home) {
    const lines = Object.entries(FIREFOX_SETTINGS).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`);
    writeFileSync(join(home, "user.js"), lines.join("\n"));
    return ["firefox-esr", "--no-remote", "--profile", home];
  },
  WebKitGTK() {
    const files = execFileSync("sh", ["-c", "ls /usr/lib/*/webkit2gtk-4.*/MiniBrowser"], { encoding: "utf8" });
    return [files.split("\n")[0], "--geometry=700x600"];
  },
};

for (const [name, commandIn] of Object.entries(BROWSERS)) {
  test(`${name} draws, makes goo, keeps it through a reload, and opens the 3D lamp`, async () => {
    const home = mkdtempSync(join(tmpdir(), "goolamp-browser-"));
    const server = spawn("Xvfb", "-displayfd 1 -nolisten tcp -noreset -screen 0 700x600x24".split(" "));
    const env = { ...process.env, HOME: home, DISPLAY: `:${String(await once(server.stdout, "data")).trim()}` };
    const [program, ...options] = commandIn(home);
    const others = [spawn("openbox", { env, stdio: "ignore" }), spawn(program, [...options, SITE + CLASSIC], { env, stdio: "ignore" })];
    const xdotool = (/** @type {string} */ line) => execFileSync("xdotool", line.split(" "), { env });
    /** Waits until at least so many pixels pass `isWanted`. @param {string} what @param {number} least @param {(rgb: Buffer) => boolean} isWanted */
    const sees = (what, least, isWanted) =>
      eventually(what, async () => {
        await sleep(500);
        const bytes = execFileSync("import", "-window root -depth 8 rgb:-".split(" "), { env, maxBuffer: 1e7 });
        let count = 0;
        for (let at = 0; at < bytes.length; at += 3) count += Number(isWanted(bytes.subarray(at, at + 3)));
        return count >= least;
      });
    const is = (/** @type {number[]} */ color) => (/** @type {Buffer} */ rgb) => color.every((part, at) => Math.abs(part - rgb[at]) <= 2);
    try {
      await sees("the canvas shows", 100_000, is(LAVENDER));
      await sees("it runs, and invites a click", 3000, (rgb) => rgb[2] > rgb[1] + 4 && rgb[2] < 130 && rgb[0] > 40 && Math.abs(rgb[0] - rgb[1]) < 6);
      xdotool("mousemove 200 250 click 3 sleep 1 key space sleep 1 mousedown 1 sleep 1 mouseup 1");
      await sees("there is goo", 2000, is(GOO));
      await sleep(3000);
      xdotool("key F5 sleep 2");
      await sees("the goo is back", 2000, is(GOO));
      xdotool("mousemove 600 200 click 3 sleep 1 key 9");
      await sees("the lamp's wax glows", 1500, (rgb) => rgb[0] > 220 && rgb[1] > 60 && rgb[1] < 170 && rgb[2] < 70);
      assert.equal(others[1].exitCode, null);
    } finally {
      for (const own of [...others, server]) own.kill();
      await sleep(1000);
      rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    }
  });
}
