// The game and its variations: nothing that is tried changes the game, and nothing is lost.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "../harness.js";
import { keys, lists, paste, play, point, press, shows, stands } from "../user.js";

const current = '#moves [aria-current="true"]';

test("moves tried in Analyse stay out of the game being played", async (context) => {
  const page = await open(context, "#seat=human&seat=beginner&moves=e2.e8");
  await press(page, "Analyse");
  await shows(page, "#headline", "Your move");
  await page.locator("#graph").waitFor();
  await play(page, "a3h g3h");
  await press(page, "Play");
  await page.locator("#walls .wall").first().waitFor({ state: "detached" });
  await shows(page, "#headline", "Your move");
  assert.doesNotMatch(await page.locator("#detail").innerText(), /g3h/);
  await lists(page, "e2 e8 (a3h g3h)");
});

test("moves tried after the end of a resigned game do not join it", async (context) => {
  const page = await open(context, "#view=play");
  await paste(page, "e2 e8 e3 resign");
  await stands(page, "e3");
  await play(page, "a3h");
  await lists(page, "e2 e8 e3 (a3h)");
  await press(page, "Paste or copy");
  assert.equal(await page.locator("#copy-game").inputValue(), "1. e2 e8 2. e3");
  assert.equal(await page.locator("#copy-variation").inputValue(), "1. e2 e8 2. e3 a3h");
});

test("Undo in the middle of a game only steps back, in either view", async (context) => {
  for (const view of ["analyse", "play"]) {
    const page = await open(context, `#view=${view}&ply=3&moves=e2.e8.e3.e7.e4.e6`);
    await press(page, "Undo");
    await shows(page, current, "e8");
    await lists(page, "e2 e8 e3 e7 e4 e6");
  }
});

test("in Play an earlier position takes no move until the game is taken back to it", async (context) => {
  const page = await open(context, "#ply=2&moves=e2.e8.e3.e7");
  await shows(page, "#detail", "earlier position");
  await point(page, "d2", "click");
  await press(page, "Play on from here");
  await lists(page, "e2 e8 (e3 e7)");
  await play(page, "f2");
  await lists(page, "e2 e8 f2 (e3 e7)");
  await press(page, "Undo");
  await lists(page, "e2 e8 (f2) (e3 e7)");
});

test("variations nest, and survive a reload, Back and Forward", async (context) => {
  const page = await open(context, "#view=analyse&ply=2&moves=e2.e8.e3.e7");
  await play(page, "a3h c3h g3h");
  await keys(page, "ArrowLeft ArrowLeft");
  await shows(page, current, "a3h");
  await play(page, "d8");
  const whole = "e2 e8 e3 (a3h c3h (d8) g3h) e7";
  await lists(page, whole);
  assert.deepEqual(await page.locator("#moves span").allTextContents(), ["1", "2", "2.", "2…", "3.", "2"]);

  await page.reload();
  await shows(page, current, "d8");
  await lists(page, whole);
  await page.goBack();
  await lists(page, "e2 e8 e3 (a3h c3h g3h) e7");
  await page.goForward();
  await lists(page, whole);
  await press(page, "Back to the game");
  await shows(page, current, "e8");
});

test("a variation becomes the main line, or is deleted, and Back brings it back", async (context) => {
  const page = await open(context, "#view=analyse&line=1&variation=1.d9.e3&variation=2.a3h&moves=e2.e8.e3");
  await press(page, "Make this the main line");
  await lists(page, "e2 d9 (e8 e3 (a3h)) e3");
  await page.locator("#moves").getByText("a3h").click();
  await press(page, "Undo");
  await lists(page, "e2 d9 (e8 e3) e3");
  await press(page, "Delete the variation");
  await lists(page, "e2 d9 e3");
  await page.goBack();
  await lists(page, "e2 d9 (e8 e3) e3");
});

test("an address with a bad variation still opens its game", async (context) => {
  const page = await open(context, "#view=analyse&line=1&variation=1.a5&variation=1.HA3&moves=E2.e8");
  await shows(page, "#trouble", "A variation is left out. Move 1 of player 2, a5, is illegal");
  await lists(page, "e2 e8 (a3h)");
});
