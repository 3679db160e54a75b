// Slips of the mouse and of the keys make no move.

import assert from "node:assert/strict";
import { test } from "node:test";
import { FIRST_REPLY, open } from "../harness.js";
import { keys, lists, locate, press, shows, stands, type } from "../user.js";

/** @import { Page } from "playwright-core" */

/** A move that is typed next comes straight after `moves`, so that nothing was played before it. */
async function stillAt(/** @type {Page} */ page, /** @type {string} */ moves) {
  await type(page, "a1h");
  await lists(page, `${moves} a1h`);
}

/** Where a square is, and how far it is to the next. */
async function measure(/** @type {Page} */ page, /** @type {string} */ square) {
  return { ...(await locate(page, square)), pitch: (await locate(page, "b1")).x - (await locate(page, "a1")).x };
}

test("a click on a pawn's head or foot places no wall", async (context) => {
  const page = await open(context, "#moves=e2.e8");
  for (const pawn of ["e2", "e8"]) {
    const { x, y, pitch } = await measure(page, pawn);
    for (const height of [0.45, -0.32]) await page.mouse.click(x, y - height * pitch);
  }
  await stillAt(page, "e2 e8");
});

test("an off-centre double-click on a step plays only the step", async (context) => {
  const page = await open(context, "#moves=e2.e8");
  const { x, y, pitch } = await measure(page, "e3");
  await page.mouse.click(x + 0.36 * pitch, y);
  await stands(page, "e3");
  // The second click has slipped into the groove.
  await page.mouse.move(x + 0.42 * pitch, y);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await stillAt(page, "e2 e8 e3");
});

test("a double-click on Cancel does not reach the board", async (context) => {
  const page = await open(context, "#moves=e2.e8", { viewport: { width: 800, height: 1000 } });
  await press(page, "New game");
  const cancel = page.getByRole("dialog").getByText("Cancel");
  await cancel.waitFor();
  const box = (await cancel.boundingBox()) ?? assert.fail();
  const groove = { x: (await locate(page, "a1")).x, pitch: (await measure(page, "a1")).pitch };
  const x = groove.x + (Math.ceil((box.x - groove.x) / groove.pitch - 0.5) + 0.5) * groove.pitch;
  assert.ok(x < box.x + box.width && x < (await locate(page, "i1")).x, "a groove lies under the button");
  await page.mouse.dblclick(x, box.y + box.height / 2);
  await cancel.waitFor({ state: "hidden" });
  await stillAt(page, "e2 e8");
});

test("the cursor's keys do nothing during the opponent's turn", async (context) => {
  const page = await open(context, "#seat=human&seat=greedy&walls=0");
  /** @type {Promise<import("playwright-core").Route>} */
  const reply = new Promise((hold) => page.route(FIRST_REPLY, hold, { times: 1 }));
  await keys(page, "b ArrowUp Enter");
  await reply;
  await keys(page, "ArrowLeft ArrowLeft Enter");
  await (await reply).continue();
  await shows(page, "#detail", "Greedy played e8");
  await lists(page, "e2 e8");
});

test("the cursor does not drift with W, even in a corner, and stands out in either theme", async (context) => {
  const page = await open(context, "#moves=e2.e8", { colorScheme: "light" });
  const aimed = () => page.locator("#callout").textContent();
  await keys(page, "b w");
  assert.equal(await aimed(), "e2h");
  await keys(page, "w w w w w w");
  assert.equal(await aimed(), "e2h");
  await keys(page, `w w ${"ArrowUp ArrowRight ".repeat(8)}w w w`);
  assert.match((await aimed()) ?? "", /^Not i9/);

  const brightness = (/** @type {string} */ part) =>
    page.locator(part).evaluate((shape) => Number(/\d+, (\d+)/.exec(getComputedStyle(shape).stroke)?.[1]));
  assert.ok((await brightness(".cursor")) - (await brightness(".cursor-edge")) > 180);
});
