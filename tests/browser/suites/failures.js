// What the page says when a request fails, and that it stops saying so.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open, serve, serverTest } from "../harness.js";
import { RACE, keys, lists, paste, play, press, shows } from "../user.js";

serverTest("a search that the server drops is taken up again when the server is back", async (context) => {
  const server = await serve(context);
  const page = await open(context, "#view=analyse&moves=e2", { server });
  await page.locator(".line").first().waitFor();
  await server.stop();
  await press(page, "Back");
  await shows(page, "#trouble", "The server does not answer");
  assert.doesNotMatch(await page.locator("body").innerText(), /network error|failed to fetch/i);

  await server.start();
  await page.locator("#trouble").waitFor({ state: "hidden" });
  await page.locator("#bar[aria-valuenow]").waitFor();
  await lists(page, "e2");
});

serverTest("an opponent whose move is lost on the way stops thinking, and can be asked again", async (context) => {
  const page = await open(context, "#seat=human&seat=greedy&walls=0");
  await page.route("**/api/view", (route) =>
    route.request().postDataJSON().game.moves.length === 2 ? route.fulfill({ status: 503, body: "not now" }) : route.continue(),
  );
  await play(page, "e2");
  await shows(page, "#headline", "Greedy cannot move");
  await page.unroute("**/api/view");

  // A connection that breaks needs no asking.
  await page.route("**/api/reply", (route) => route.abort(), { times: 1 });
  await press(page, "Try again");
  await lists(page, "e2 e8");
  assert.ok(await page.locator("#trouble").isHidden());
});

serverTest("the bar does not keep the last position's value when a search is refused", async (context) => {
  const page = await open(context, `#view=analyse&ply=2&${RACE}`);
  await page.locator('#bar[aria-valuenow="100"]').waitFor();
  await page.route("**/api/analysis", (route) => route.fulfill({ status: 503, body: "the server is busy" }), { times: 1 });
  await keys(page, "ArrowRight");
  await shows(page, "#engine", "The server is busy");
  assert.equal(await page.locator("#bar.unknown").getAttribute("aria-valuenow"), null);
  await press(page, "Try again");
  await page.locator('#bar[aria-valuenow="0"]').waitFor();
});

serverTest("a review goes on after requests that run out of time, and says so if they all do", async (context) => {
  const page = await open(context, `#ply=3&${RACE}`);
  await page.route("**/api/review", (route) => route.fulfill({ body: "" }), { times: 7 });
  await press(page, "Analyse");
  await shows(page, "#verdict", "too short to judge this move");
  await press(page, "Try again");
  await shows(page, "#verdict", "Blunder");
});

test("a bad address says why in plain words, and still gives a board", async (context) => {
  const page = await open(context, "#moves=e2.e8.e5");
  await shows(page, "#trouble", "Move 2 of player 1, e5, is illegal");
  await play(page, "d1");
  await page.locator("#moves button").nth(1).waitFor();
  const reasons = {
    "board=big": "the board “big”, which is no size",
    "board=300x9": "300 is far too many files",
    "walls=99": "at most 30 walls",
    "walls=99999999999999999999999": "check the address",
  };
  for (const [hash, reason] of Object.entries(reasons)) {
    await page.evaluate((text) => (location.hash = text), hash);
    await shows(page, "#trouble", reason);
  }
  await shows(page, "#moves", "d1");
  await paste(page, "e".repeat(140_000));
  await shows(page, "#paste-error", "too long for one game");
});
