// The games of record files, as the files are now.

import assert from "node:assert/strict";
import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { UPRIGHT, folder, open, quoridor, serve, serverTest } from "../harness.js";
import { inView, keys, lists, press, shows, stands } from "../user.js";

/** Plays a match into `file`, and returns the file's lines. */
function record(/** @type {string} */ file, /** @type {string} */ args) {
  quoridor(`match ${args} --board 5 --seed 1 --threads 1 --out ${file}`);
  return readFileSync(join(folder, file), "utf8").trim().split("\n");
}

const rewrite = (/** @type {string} */ file, /** @type {string[]} */ lines) => writeFileSync(join(folder, file), `${lines.join("\n")}\n`);

serverTest("a match's games are listed, and one is replayed to its end", async (context) => {
  const markup = "<b>bold</b>";
  const [header, ...games] = record("replayed", "greedy random --games 60");
  const game = JSON.parse(games[55]);
  [game.time_us[game.moves.length - 1], game.sims[game.moves.length - 1]] = [1_234_567, 1];
  rewrite("replayed", [header.replace('"name":"greedy"', `"name":"${markup}"`), ...games.with(55, JSON.stringify(game))]);
  const page = await open(context, "", { server: await serve(context, "replayed") });
  await shows(page, "#standings", markup);
  await press(page, "Next");
  await press(page, "Replay game 55");
  await shows(page, ".seat", markup);
  await lists(page, game.moves.join(" "));

  await press(page, "Replay");
  await stands(page, game.moves[1]);
  await keys(page, "End");
  await page.locator(".pawn.winner").waitFor();
  const notes = new RegExp(`played ${game.moves.at(-1)}.* 1 simulation, 1.23 s. Result: player . wins`);
  await shows(page, "#detail", notes);

  // Addresses used to name the file by its number.
  const old = page.url().replace("record=replayed.55", "record=0.55");
  await page.goto("about:blank");
  await page.goto(old);
  await shows(page, "#detail", notes);
  assert.match(old, /record=0\.55/);
});

serverTest("the list follows a running match, and keeps its file, filter and page through a reload", async (context) => {
  record("other", "random random --games 2");
  const [header, ...games] = record("running", "greedy random --games 120");
  rewrite("running", [header, games[0]]);
  const page = await open(context, "", { server: await serve(context, "other", "running") });
  await page.locator("#file").selectOption("running");
  await shows(page, "#about-file", /^1 game ·/);
  appendFileSync(join(folder, "running"), `${games.slice(1).join("\n")}\n`);
  await shows(page, "#about-file", "120 games");

  await page.locator("#result").selectOption({ label: "Won by greedy" });
  await page.waitForURL(/result=0/);
  await press(page, "Next");
  await shows(page, "#page", /^51–/);
  await page.reload();
  await shows(page, "#page", /^51–/);
  assert.deepEqual([await page.locator("#file").inputValue(), await page.locator("#result").inputValue()], ["running", "0"]);
});

serverTest("a file that is overwritten, deleted or swapped for another is shown as it is now", async (context) => {
  record("first", "greedy random --games 2");
  const server = await serve(context, "first");
  const page = await open(context, "", { server });
  await press(page, "Replay game 0");
  await shows(page, "#detail", "Result:");

  record("first", "hill-climb random --games 8 --overwrite");
  await press(page, "Forward");
  await shows(page, "#detail", "not at hand as game 0 of first");
  await press(page, "Games");
  await shows(page, "#standings", "hill-climb");

  rmSync(join(folder, "first"));
  await shows(page, "#about-file .error", "first");
  assert.equal(await page.locator("#games tr").count(), 0);
  record("first", "random greedy --games 4");
  await shows(page, "#about-file", "4 games");

  const [, game] = record("second", "lookahead greedy --games 2");
  await server.start("second");
  await shows(page, "#file", /^second$/);
  await shows(page, "#standings", "lookahead");
  await press(page, "Replay game 0");
  await shows(page, ".seat", "lookahead");
  await lists(page, JSON.parse(game).moves.join(" "));
});

serverTest("a game that ended short of the goal says how, and opens at its board on a phone", async (context) => {
  const [header, ...games] = record("short", "greedy greedy --games 40 --max-plies 4 --openings none");
  const crash = { ...JSON.parse(games[0]), result: "0-1", reason: "crash", forfeit: { player: 1, detail: "it ran out of memory" } };
  rewrite("short", [header, ...games.with(0, JSON.stringify(crash))]);
  const page = await open(context, "", { server: await serve(context, "short"), ...UPRIGHT });
  await press(page, "Replay game 39");
  await shows(page, "#detail", "Result:");
  await inView(page, "#board");
  await press(page, "End");
  await shows(page, "#headline", "Draw (ply limit)");

  await press(page, "Games");
  await press(page, "Replay game 0");
  await shows(page, "#detail", "wins (crash)");
  await press(page, "Play");
  await shows(page, "#headline", "wins (crash)");
  await shows(page, "#detail", "it ran out of memory");
});
