// The static site in Firefox. Playwright drives only its own build of it, so this uses Puppeteer.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { test } from "node:test";
import { launch } from "puppeteer-core";
import { Host } from "./host.js";
import { INTERRUPTED, interrupt, nextStep } from "./inside.js";

/** Switches off the errands that Firefox would run on the internet. */
const OFFLINE = {
  "app.normandy.enabled": false,
  "browser.region.network.url": "",
  "dom.push.connection.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
};

test("Firefox stops a search, plays a whole standard game, and reviews it", async (context) => {
  const host = await new Host(process.env.SITE ?? "").start();
  context.after(() => host.stop());
  const executablePath = process.env.FIREFOX ?? execSync("command -v firefox-esr || command -v firefox", { encoding: "utf8" }).trim();
  const browser = await launch({ browser: "firefox", executablePath, extraPrefsFirefox: OFFLINE, defaultViewport: { width: 1100, height: 720 } });
  context.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  /** @type {unknown[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));

  await page.goto(host.address);
  await page.waitForSelector("#marks .step");
  assert.deepEqual(await page.evaluate(interrupt), INTERRUPTED);

  await page.type("#typed-move", "a1h\n");
  for (let plies = 2; ; plies += 2) {
    const isDue = (/** @type {number} */ plies) => document.querySelectorAll("#moves button").length === plies || document.querySelector(".pawn.winner");
    await page.waitForFunction(isDue, {}, plies);
    if (await page.$(".pawn.winner")) break;
    const { dot } = await page.evaluate(nextStep);
    const { x, y, width, height } = await page.$$eval("#marks .step", (dots, index) => dots[index].getBoundingClientRect().toJSON(), dot);
    await page.mouse.click(x + width / 2, y + height / 2);
  }
  assert.match(await page.$eval("#headline", (headline) => headline.textContent), /You win|Medium wins/);

  await page.click("#look-back");
  await page.waitForSelector("#graph .curve");
  assert.deepEqual(faults, []);
});
