// Pasting and copying.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open, serverTest } from "../harness.js";
import { lists, paste, press, shows } from "../user.js";

test("a pasted game is loaded, and copied out in another notation", async (context) => {
  const page = await open(context, "#view=play");
  await paste(page, "1. e8 e2 2. e6h c3v");
  await shows(page, "#paste-error", "legal in the notation glendenning");
  await page.getByLabel("Notation").selectOption("glendenning");
  await press(page, "Load");
  await lists(page, "e2 e8 e3h c6v");

  await press(page, "Paste or copy");
  await page.getByLabel("Copy as").selectOption("barricade");
  await shows(page, "#copy-game", "e2,e8,he3,vc6");
  assert.equal(await page.locator("#copy-position").inputValue(), "e3 / c6 / e2 e8 / 9 9 / 1");
});

test("an error in a paste selects the bad word, and numbers it as the move list does", async (context) => {
  const page = await open(context, "#moves=d1");
  await paste(page, "e2,e8,e3,e7,e4,e7,hd3");
  await shows(page, "#paste-error", "move 3 of player 2, `e7`, is illegal");
  await page.keyboard.type("e6");
  await press(page, "Load");
  await lists(page, "e2 e8 e3 e7 e4 e6 d3h");
});

test("a paste takes neither the notation of the last copy nor the walls of the last game", async (context) => {
  const page = await open(context, "#walls=1&moves=e2");
  await press(page, "Paste or copy");
  await page.getByLabel("Copy as").selectOption("ishtar");
  await paste(page, "e2,e8,hd3,he6,hf3");
  await lists(page, "e2 e8 d3h e6h f3h");
  assert.deepEqual(await page.locator(".stock").allTextContents(), ["9", "8"]);
});

test("the page's own link is pasted whole", async (context) => {
  const first = await open(context, "#view=analyse&board=5&walls=2&variation=1.a1h&moves=c2.c4");
  await press(first, "Paste or copy");
  const link = await first.locator("#copy-link").inputValue();
  const page = await open(context, "#view=play");
  await paste(page, ` ${link}\n`);
  await lists(page, "c2 c4 (a1h)");
  assert.equal(page.url(), link);
});

serverTest("Copy never offers the previous game", async (context) => {
  const page = await open(context, "#moves=e2");
  await press(page, "Paste or copy");
  await shows(page, "#copy-game", "e2");
  await page.route("**/api/write", () => {});
  await paste(page, "d1");
  await lists(page, "d1");
  await press(page, "Paste or copy");
  assert.match(await page.locator("#copy-link").inputValue(), /moves=d1$/);
  assert.equal(await page.locator("#copies textarea").count(), 1);
});
