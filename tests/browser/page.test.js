// The page, in headless Chromium, against the real server.

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { PROGRAM, launch, point, serve, shows } from "./harness.js";

/** @type {Browser} */
let browser;
/** @type {Awaited<ReturnType<typeof serve>>} */
let server;

const folder = mkdtempSync(join(tmpdir(), "quoridor-"));
const records = join(folder, "match.jsonl");
const MARKUP = "<b>bold</b>";
const OPPONENT = "mcts:sims=50,cpuct=1.5";

/** Plays a match, and gives one agent a name that looks like markup. */
function recordMatch() {
  execFileSync(PROGRAM, ["match", "greedy", "random", "--board", "5", "--games", "60", "--seed", "1", "--out", records], { stdio: "pipe" });
  writeFileSync(records, readFileSync(records, "utf8").replace('"name":"greedy"', `"name":"${MARKUP}"`));
}

before(async () => {
  recordMatch();
  server = await serve(records, "--analyst", "mcts:sims=500", "--opponent", OPPONENT);
  browser = await launch();
});

after(async () => {
  server?.stop();
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/**
 * A fresh page, whose test fails on any script error or any request to another server.
 * @param {TestContext} context
 * @param {string} hash
 * @param {BrowserContextOptions} options
 */
async function open(context, hash, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1100, height: 720 }, reducedMotion: "reduce", ...options });
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(server.address) || faults.push(request.url()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(server.address + hash);
  await page.locator("#pawns g").first().waitFor({ state: "attached" });
  return page;
}

const moves = (/** @type {Page} */ page) => page.locator("#moves button").allTextContents();

/** Waits until a pawn or a wall is on the board. */
const stands = (/** @type {Page} */ page, /** @type {string} */ name) =>
  page.locator(`:is(#pawns, #walls) > [data-name="${name}"]`).waitFor();

test("a full game by clicks, against a level, which survives a reload", async (context) => {
  const page = await open(context, "#view=play");
  await page.getByRole("button", { name: "New game" }).click();
  await page.getByLabel("Width").fill("5");
  await page.getByLabel("Height").fill("4");
  await page.getByLabel("Walls", { exact: true }).fill("0");
  await page.locator("#new-seats select").nth(1).selectOption("beginner");
  await page.locator("#start").click();
  await page.locator("#new-dialog").waitFor({ state: "hidden" });

  // The opponent steps up to the pawn, which jumps it.
  await point(page, "c2", "click");
  await shows(page, "#detail", "Beginner played c3");
  await page.reload();
  await shows(page, "#headline", "Your move");
  await point(page, "c4", "click");
  await shows(page, "#headline", "You win");
  assert.deepEqual(await moves(page), ["c2", "c3", "c4"]);

  await page.getByRole("button", { name: "Undo" }).click();
  await shows(page, "#headline", "Your move");
  await page.getByRole("button", { name: "Hint" }).click();
  await shows(page, "#detail", "would play c4");
});

test("a full game with walls between two people, on a turned board", async (context) => {
  const page = await open(context, "#board=5&turns=2");
  const game = ["c2", "c2h", "b2", "b2v", "b3", "c4", "c3h", "d4", "b4", "e4", "b5"];
  for (const move of game) {
    await point(page, move, "click");
    await stands(page, move);
  }
  await shows(page, "#headline", "Player 1 wins");
  assert.deepEqual(await moves(page), game);
});

test("a wall is previewed, and a refused one shows whom it would strand", async (context) => {
  const page = await open(context, "#moves=e2.e8.d2v.d8v.d1h.a3h.d3h.a5h");
  await point(page, "e7h", "move");
  await page.locator('#preview [data-name="e7h"]:not(.refused)').waitFor();

  await point(page, "e2v", "click");
  await shows(page, "#callout", "Not e2v: it would leave player 1 no path");
  await shows(page, ".seat.stranded", "Player 1");
  assert.equal(await page.locator(".pen").count(), 2);
  assert.equal((await moves(page)).length, 8);
});

test("a pasted game is loaded, and copied out in another notation", async (context) => {
  const page = await open(context, "#view=play");
  await page.getByRole("button", { name: "Paste or copy" }).click();
  await page.locator("#pasted").fill("1. e8 e2 2. e6h c3v");
  await page.locator("#load").click();
  await shows(page, "#paste-error", "legal in the notation glendenning");
  await page.locator("#notation").selectOption("glendenning");
  await page.locator("#load").click();
  await stands(page, "c6v");
  assert.deepEqual(await moves(page), ["e2", "e8", "e3h", "c6v"]);

  await page.getByRole("button", { name: "Paste or copy" }).click();
  await page.locator("#notation").selectOption("barricade");
  await shows(page, "#copy-game", "e2,e8,he3,vc6");
  assert.equal(await page.locator("#copy-position").inputValue(), "e3 / c6 / e2 e8 / 9 9 / 1");
});

test("analysis marks the blunder, draws the search, and returns from a variation", async (context) => {
  const start = encodeURIComponent("/ / a1 c4 / 0 0 / 1");
  const page = await open(context, `#view=analyse&board=3x4&walls=0&position=${start}&moves=a2.c3.a1.c2.a2.c1&ply=3`);
  await shows(page, "#verdict", "a1?? Blunder, 100% → 0%. Better was a3.");
  await page.locator("#graph circle.blunder").waitFor();

  await page.keyboard.press("ArrowLeft");
  await page.locator('#advice [data-name="a3"]').waitFor();
  assert.equal(await page.locator("#bar").getAttribute("aria-valuenow"), "100");
  assert.equal(await page.locator("#paths polyline").count(), 2);
  await page.getByLabel("Heat map").check();
  await page.locator("#heat rect").first().waitFor();

  await page.locator(".line").first().click();
  await stands(page, "a3");
  await page.getByRole("button", { name: "Back to the game" }).click();
  await shows(page, "#moves", "c1");
});

test("a match's games are listed, and one is replayed to its end", async (context) => {
  const lines = readFileSync(records, "utf8").trim().split("\n");
  const played = lines.map((line) => JSON.parse(line)).find((record) => record.game === 55).moves;
  const page = await open(context, "");
  await shows(page, "#standings", MARKUP);
  await page.getByRole("button", { name: "Next" }).click();
  await page.getByRole("button", { name: "Replay game 55" }).click();
  await shows(page, ".seat", MARKUP);
  assert.deepEqual(await moves(page), played);

  await page.getByRole("button", { name: "Replay", exact: true }).click();
  await stands(page, played[1]);
  await page.keyboard.press("End");
  await page.locator(".pawn.winner").waitFor();
  await page.reload();
  await shows(page, "#detail", new RegExp(`played ${played.at(-1)}.*Result: player . wins`));
});

test("the keyboard alone moves pawns and places walls", async (context) => {
  const page = await open(context, "#view=play");
  /** @type {[string[], string][]} */
  const turns = [
    [["b", "ArrowUp", "Enter"], "e2"],
    [["w", "ArrowLeft", "ArrowDown", "Enter"], "d7h"],
    [["Escape", "m", "a", "1", "v", "Enter"], "a1v"],
  ];
  for (const [keys, move] of turns) {
    for (const key of keys) await page.keyboard.press(key);
    await stands(page, move);
  }
});

test("on a phone, four play and a wall waits to be confirmed", async (context) => {
  const page = await open(context, "#players=4&seat=human&seat=easy&seat=greedy&seat=human", { viewport: { width: 320, height: 640 }, hasTouch: true });
  await point(page, "b7h", "tap");
  await page.getByRole("button", { name: "Rotate" }).tap();
  assert.deepEqual(await moves(page), []);
  await page.getByRole("button", { name: "Place b7v" }).tap();
  await shows(page, "#headline", "Player 4 to move");
  assert.equal((await moves(page))[0], "b7v");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
});

test("a player who is hemmed in passes, and an agent that cannot play says why", async (context) => {
  const start = encodeURIComponent("/ a1 / a1 a2 a3 e3 / 0 0 0 0 / 1");
  const page = await open(context, `#board=5&players=4&seat=human&seat=alphabeta&position=${start}`);
  await page.getByRole("button", { name: "Pass" }).click();
  await shows(page, "#headline", "Alphabeta cannot move");
  await shows(page, "#detail", "two players");
  assert.deepEqual(await moves(page), ["pass"]);
});

test("an opponent with options keeps its seat through a reload", async (context) => {
  const page = await open(context, `#seat=human&seat=${encodeURIComponent(OPPONENT)}`);
  await shows(page, "#headline", "Your move");
  await page.reload();
  await point(page, "e2", "click");
  await shows(page, "#detail", /cpuct=1.5 played/);
});

test("a bad address says why, and still gives a board", async (context) => {
  const page = await open(context, "#moves=e2.e5");
  await shows(page, "#trouble", "Move 2, e5, is illegal");
});
