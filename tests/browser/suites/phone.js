// Fingers, and screens that are small either way up.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ON_ITS_SIDE, UPRIGHT, open } from "../harness.js";
import { RACE, inView, lists, locate, point, shows, stands } from "../user.js";

test("a tap near a groove waits to be confirmed, and only one on a dot steps", async (context) => {
  const page = await open(context, "#moves=e2.e8", UPRIGHT);
  const [pawn, behind] = [await locate(page, "e2"), await locate(page, "e1")];
  const bar = page.locator("#confirm");
  for (const slip of [5, -5, 8]) {
    await page.touchscreen.tap(pawn.x + 2, (pawn.y + behind.y) / 2 + slip);
    await shows(page, "#place-wall", "Place e1h");
    await bar.getByText("Cancel").tap();
    await bar.waitFor({ state: "hidden" });
  }
  await point(page, "e3", "tap");
  await lists(page, "e2 e8 e3");

  // A tap that was meant for the dot is not wasted.
  const step = await locate(page, "d8");
  await page.touchscreen.tap(step.x - 13, step.y);
  await bar.getByText("Step to d8").tap();
  await lists(page, "e2 e8 e3 d8");
});

test("a double tap on a groove places no wall", async (context) => {
  const page = await open(context, "#moves=e2.e8", UPRIGHT);
  const { x, y } = await locate(page, "b5h");
  for (let taps = 0; taps < 2; taps++) await page.touchscreen.tap(x, y);
  await shows(page, "#place-wall", "Place b5h");
  await point(page, "e3", "tap");
  await lists(page, "e2 e8 e3");
});

test("four play on the smallest phone", async (context) => {
  const page = await open(context, "#players=4&seat=human&seat=easy&seat=greedy&seat=human", { ...UPRIGHT, viewport: { width: 320, height: 640 } });
  await point(page, "b7h", "tap");
  await page.getByRole("button", { name: "Rotate" }).tap();
  await page.getByRole("button", { name: "Place b7v" }).tap();
  await stands(page, "b7v");
  await shows(page, "#headline", "Player 4 to move");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
});

for (const [way, phone] of Object.entries({ upright: UPRIGHT, "on its side": ON_ITS_SIDE })) {
  test(`a phone ${way} shows the board with the turn, the confirm bar, the result and the verdict`, async (context) => {
    const page = await open(context, "#moves=e2.e8", phone);
    await point(page, "b5h", "tap");
    await page.locator("#confirm").waitFor();
    await inView(page, "#board", "#confirm", "#headline");

    await page.evaluate((hash) => (location.hash = hash), RACE);
    await shows(page, "#headline", "Player 2 wins");
    await inView(page, "#board", "#headline", "#look-back");

    await page.evaluate((hash) => (location.hash = hash), `view=analyse&ply=3&${RACE}`);
    await shows(page, "#verdict", "Blunder");
    await inView(page, "#board", "#verdict", "#back");
  });
}
