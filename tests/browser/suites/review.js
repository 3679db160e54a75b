// Analysis, the review of a game, and retrying its mistakes. Every verdict that is named here is a proven one.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open, serverTest } from "../harness.js";
import { RACE, keys, lists, press, shows, stands, type } from "../user.js";

test("analysis marks the blunder, draws the search, and returns from a variation", async (context) => {
  const page = await open(context, `#view=analyse&ply=3&${RACE}`);
  await shows(page, "#verdict", "a1?? Blunder, 100% → 0%. Better was a3.");
  await page.locator("#graph circle.blunder").waitFor();

  await keys(page, "ArrowLeft");
  await page.locator('#advice [data-name="a3"]').waitFor();
  assert.equal(await page.locator("#bar").getAttribute("aria-valuenow"), "100");
  assert.equal(await page.locator("#paths polyline").count(), 2);
  await page.getByLabel("Heat map").check();
  await page.locator("#heat rect").first().waitFor();

  await page.locator(".line").first().click();
  await stands(page, "a3");
  await press(page, "Back to the game");
  await stands(page, "a2");
  await lists(page, "a2 c3 a1 (a3) c2 a2 c1");
});

test("the better move is drawn and can be clicked, and the game's review outlasts the variation", async (context) => {
  const page = await open(context, `#view=analyse&ply=3&${RACE}`);
  await page.locator('#better [data-name="a3"]').waitFor();
  await page.locator("#progress").getByText("judged").waitFor({ state: "detached" });
  const graph = await page.locator("#graph").innerHTML();

  await page.locator("#better text").click();
  await shows(page, "#verdict", "a3 is the engine's choice");
  await lists(page, "a2 c3 a1 (a3) c2 a2 c1");

  await page.route("**/api/review", (route) => route.fulfill({ status: 500, body: "the game was judged again" }));
  await page.locator("#moves").getByText("a1").click();
  await shows(page, "#verdict", "a1?? Blunder");
  assert.equal(await page.locator("#graph").innerHTML(), graph);
});

test("a finished game is reviewed in one click, and each mistake retried until a sound move is found", async (context) => {
  // Player 1 throws the win away twice, and player 2 hands it back in between.
  const page = await open(context, `#seat=human&seat=beginner&${RACE.replace("a1.c2", "a1.c4.a2.c3.a1.c2")}`);
  await press(page, "Review");
  await shows(page, "#tally", /You\s*2 \?\?/);
  assert.equal(await page.locator("#tally button").count(), 1, "the engine's mistakes are not a person's to retry");
  await press(page, "Retry the mistakes of player 1");
  await shows(page, "#retry-text", "In the game, a1?? took the score from 100% to 0%");
  await page.locator('#played [data-name="a1"]').waitFor();
  for (const spoiler of ["#lines", "#graph", "#moves", "#advice g", "#better g"]) assert.ok(await page.locator(spoiler).isHidden(), spoiler);

  await type(page, "b2");
  await shows(page, "#retry-title", "b2 is not good enough");
  await press(page, "Try another");
  await shows(page, "#retry-title", "Find a better move");
  await type(page, "a3");
  await shows(page, "#retry-title", "a3 is sound");

  await press(page, "Next mistake");
  await shows(page, "#retry-count", "Mistake 2 of 2");
  await page.reload();
  await press(page, "Show the answer");
  await shows(page, "#retry-title", "a3 is sound");
  await press(page, "Done");
  await shows(page, "#verdict", "Blunder");
  await lists(page, "a2 c3 a1 (b2) (a3) c4 a2 c3 a1 (a3) c2 a2 c1");
});

serverTest("a change of score that is not the move's doing is explained", async (context) => {
  const page = await open(context, "#moves=e2");
  const judgement = { ply: 1, player: 1, move: "e2", best: "e2", before: 0.2, after: 0.2, verdict: null, seemed: 0.86 };
  await page.route("**/api/review", (route) => route.fulfill({ body: `${JSON.stringify(judgement)}\n` }));
  await press(page, "Analyse");
  await shows(page, "#verdict", "the score was already 20%, not 86%");
});

test("with four players, each one's chance is shown in the lines, the bar and the graph", async (context) => {
  // Player 2 is one step from their goal, and nobody has a wall.
  const start = encodeURIComponent("/ / c1 d3 c5 e2 / 0 0 0 0 / 3");
  const page = await open(context, `#view=analyse&board=5&players=4&position=${start}&moves=c4.d2.c2`);
  await page.locator('#bar[title="Player 1: 0%, Player 2: 100%, Player 3: 0%, Player 4: 0%"]').waitFor();
  assert.deepEqual(await page.locator(".line .chances").first().locator("span").allTextContents(), ["0", "100", "0", "0"]);

  await shows(page, "#verdict", /choice|sound/);
  const heights = (/** @type {number} */ player) =>
    page.locator(`#graph .curve.p${player}`).evaluate((curve) => [.../** @type {SVGPolylineElement} */ (curve).points].map(({ y }) => y));
  const [winner, ...others] = await Promise.all([2, 1, 3, 4].map(heights));
  assert.equal(winner.length, 3, "player 2 has a curve, though they have not moved");
  for (const other of others) assert.ok(other.length === 3 && other.every((y, ply) => y > winner[ply]));
});
