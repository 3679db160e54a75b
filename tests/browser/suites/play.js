// Starting games and playing them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { OPPONENT, open, serverTest } from "../harness.js";
import { nextStep } from "../inside.js";
import { keys, lists, play, point, press, shows, stands, type } from "../user.js";

test("a full game by clicks, against a level, which survives a reload", async (context) => {
  const page = await open(context, "#view=play");
  await press(page, "New game");
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Width").fill("5");
  await dialog.getByLabel("Height").fill("4");
  await dialog.getByLabel("Walls").fill("0");
  await dialog.getByLabel("Player 2").selectOption("greedy");
  await page.locator("#start").click();
  await dialog.waitFor({ state: "hidden" });

  // The opponent steps up to the pawn, which jumps it.
  await keys(page, "b ArrowUp Enter");
  await shows(page, "#detail", "Greedy played c3");
  await page.reload();
  await shows(page, "#headline", "Your move");
  await play(page, "c4");
  await shows(page, "#headline", "You win");
  await lists(page, "c2 c3 c4");

  await press(page, "Undo");
  await shows(page, "#headline", "Your move");
  await press(page, "Hint");
  await shows(page, "#detail", "would play c4");
});

test("a full game with walls between two people, on a turned board", async (context) => {
  const page = await open(context, "#board=5&turns=2");
  const game = "c2 c2h b2 b2v b3 c4 c3h d4 b4 e4 b5";
  await play(page, game);
  await shows(page, "#headline", "Player 1 wins");
  await lists(page, game);
});

test("a wall is previewed, and a refused one shows whom it would strand", async (context) => {
  const page = await open(context, "#moves=e2.e8.d2v.d8v.d1h.a3h.d3h.a5h");
  await point(page, "e7h", "move");
  await page.locator('#preview [data-name="e7h"]:not(.refused)').waitFor();

  await point(page, "e2v", "click");
  await shows(page, "#callout", "Not e2v: it would leave player 1 no path");
  await shows(page, ".seat.stranded", "Player 1");
  assert.equal(await page.locator(".pen").count(), 2);
  await lists(page, "e2 e8 d2v d8v d1h a3h d3h a5h");
});

test("the keyboard alone moves pawns and places walls, in any spelling", async (context) => {
  const page = await open(context, "#view=play");
  const turns = { e2: "b ArrowUp Enter", d7h: "w ArrowLeft ArrowDown Enter", a1v: "Escape m a 1 v Enter", g3h: "H G 3 Enter" };
  for (const [move, pressed] of Object.entries(turns)) {
    await keys(page, pressed);
    await stands(page, move);
  }
  await type(page, "e33");
  await shows(page, "#callout", "`e33` is not a move");
  await type(page, "pass");
  await shows(page, "#callout", "only a player with no legal move may pass");
  assert.equal(await page.locator("#typed-move").inputValue(), "pass");
});

test("a player who is hemmed in passes, by button or by typing, and an agent that cannot play says why", async (context) => {
  const start = encodeURIComponent("/ a1 / a1 a2 a3 e3 / 0 0 0 0 / 1");
  const page = await open(context, `#board=5&players=4&seat=human&seat=alphabeta&position=${start}`);
  await type(page, "pass");
  await shows(page, "#headline", "Alphabeta cannot move");
  await shows(page, "#detail", "two players");
  await press(page, "Undo");
  await lists(page, "(pass)");
  await press(page, "Pass");
  await lists(page, "pass");
});

test("New game refuses an opponent that cannot play that game", async (context) => {
  const page = await open(context, "#moves=e2");
  await press(page, "New game");
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Player 2").selectOption("perfect");
  await page.locator("#start").click();
  await shows(page, "#new-error", /Perfect cannot play this game.*memory/);

  await dialog.getByLabel("Players").selectOption("4");
  await dialog.getByLabel("Player 2").selectOption("alphabeta");
  await page.locator("#start").click();
  await shows(page, "#new-error", "Alphabeta cannot play this game. It plays only games of two players");
  await lists(page, "e2");
});

serverTest("an opponent with options keeps its seat through a reload", async (context) => {
  const page = await open(context, `#seat=human&seat=${encodeURIComponent(OPPONENT)}`);
  await page.reload();
  await shows(page, "#headline", "Your move");
  await play(page, "e2");
  await shows(page, "#detail", /cpuct=1.5 played/);
});

test("a whole standard game against a level from the ladder, and its review", async (context) => {
  const page = await open(context, "#view=play");
  await press(page, "New game");
  const seat = page.getByRole("dialog").getByLabel("Player 2");
  const levels = await seat.locator('[label="Levels"] option').allTextContents();
  const ratings = levels.map((text) => Number(/rated (\d+)$/.exec(text)?.[1]));
  assert.equal(levels.length, 12);
  assert.match(levels[1], /^Level 2 · Easy · rated/);
  assert.ok(ratings.every((rating, index) => index === 0 || rating > ratings[index - 1]), String(levels));
  await seat.selectOption("level:n=3");
  await page.locator("#start").click();
  await shows(page, ".seat", "Level 3");

  await play(page, "a1h");
  const headline = page.locator("#headline", { hasText: /Your move|win/ });
  for (let moves = 1; ; moves++) {
    await page.locator("#moves button").nth(2 * moves - 1).or(page.locator("#look-back:visible")).first().waitFor();
    if ((await headline.textContent()) !== "Your move") break;
    await play(page, (await page.evaluate(nextStep)).square);
  }
  await press(page, "Review");
  await page.locator("#graph .curve").first().waitFor({ state: "attached" });
});

test("perfect solves a small board, and wins it", async (context) => {
  const page = await open(context, "#board=3&walls=1&seat=greedy&seat=perfect");
  await shows(page, "#headline", "Perfect wins");
});
