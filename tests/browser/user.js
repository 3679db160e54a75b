// Works and reads the page as a person would.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";

/**
 * Where a square or wall is on the screen, judged by the letters and numbers on the board's frame.
 * The board must have player 1 or their opposite at the bottom.
 * @param {Page} page
 * @param {string} move
 */
export async function locate(page, move) {
  const [, file, rank, wall] = /^([a-k])(\d+)([hv]?)$/.exec(move) ?? [];
  const label = async (/** @type {string} */ text) => {
    const box = await page.locator("#table text").getByText(text, { exact: true }).boundingBox();
    if (!box) throw new Error(`the board has no ${text}`);
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  };
  const [{ x }, { y }] = [await label(file), await label(rank)];
  if (!wall) return { x, y };
  const next = { x: (await label(String.fromCharCode(file.charCodeAt(0) + 1))).x, y: (await label(String(Number(rank) + 1))).y };
  // In the groove, a little short of the wall's middle, where two grooves cross.
  const [alongX, alongY] = wall === "h" ? [0.15, 0.5] : [0.5, 0.15];
  return { x: x + alongX * (next.x - x), y: y + alongY * (next.y - y) };
}

/**
 * @param {Page} page
 * @param {string} move
 * @param {"move" | "click" | "tap"} gesture
 */
export async function point(page, move, gesture) {
  const { x, y } = await locate(page, move);
  await (gesture === "tap" ? page.touchscreen.tap(x, y) : page.mouse[gesture](x, y));
}

/**
 * Waits until an element holds the text.
 * @param {Page} page
 * @param {string} selector
 * @param {string | RegExp} hasText
 */
export const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

/** Waits until a pawn or a wall is on the board. */
export const stands = (/** @type {Page} */ page, /** @type {string} */ name) =>
  page.locator(`:is(#pawns, #walls) > [data-name="${name}"]`).waitFor();

/** Presses the button with this name. */
export const press = (/** @type {Page} */ page, /** @type {string} */ name) => page.getByRole("button", { name, exact: true }).click();

/** Presses each of the keys, which are parted by spaces. */
export async function keys(/** @type {Page} */ page, /** @type {string} */ names) {
  for (const name of names.split(" ")) await page.keyboard.press(name);
}

/** Clicks each of the moves, which are parted by spaces, and waits for it to be made. */
export async function play(/** @type {Page} */ page, /** @type {string} */ moves) {
  for (const move of moves.split(" ")) {
    await point(page, move, "click");
    await stands(page, move);
  }
}

/** Types a move into its field. */
export async function type(/** @type {Page} */ page, /** @type {string} */ text) {
  await page.locator("#typed-move").fill(text);
  await page.keyboard.press("Enter");
}

/** Puts text into the dialog for pasting, and asks to have it loaded. */
export async function paste(/** @type {Page} */ page, /** @type {string} */ text) {
  if (!(await page.locator("#pasted").isVisible())) await press(page, "Paste or copy");
  await page.locator("#pasted").fill(text);
  await press(page, "Load");
}

/** Waits until the move list reads like this, with no numbers and with each variation in brackets. */
export async function lists(/** @type {Page} */ page, /** @type {string} */ expected) {
  const read = (/** @type {string | null} */ awaited) => {
    /** @type {(parent: Element) => string} */
    const text = (parent) =>
      [...parent.querySelectorAll(":scope > :not(span)")].map((part) => (part.matches("div") ? `(${text(part)})` : part.textContent)).join(" ");
    const found = text(document.querySelector("#moves") ?? document.body);
    return awaited === null ? found : found === awaited;
  };
  await page.waitForFunction(read, expected).catch(async () => assert.equal(await page.evaluate(read, null), expected));
}

/** Checks that each element is on the screen from end to end, without scrolling. */
export async function inView(/** @type {Page} */ page, /** @type {string[]} */ ...selectors) {
  const { width, height } = page.viewportSize() ?? assert.fail("the page has no size");
  for (const selector of selectors) {
    const box = (await page.locator(selector).boundingBox()) ?? assert.fail(`${selector} is hidden`);
    assert.ok(box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height, `${selector} is at ${JSON.stringify(box)}`);
  }
}

/** A race on 3x4 that the search proves at once. Player 1 leads until the third move, a step back, gives it away. */
export const RACE = `board=3x4&walls=0&position=${encodeURIComponent("/ / a1 c4 / 0 0 / 1")}&moves=a2.c3.a1.c2.a2.c1`;
