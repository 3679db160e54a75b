// Starts the server and Chromium, and works the page as a person would.

/** @import { Page } from "playwright-core" */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const PROGRAM = process.env.QUORIDOR ?? fileURLToPath(new URL("../../target/debug/quoridor", import.meta.url));

/** Runs `quoridor serve` on a free port. */
export async function serve(/** @type {string[]} */ ...args) {
  const server = spawn(PROGRAM, ["serve", "--port", "0", ...args], { stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(server, "exit").then(() => Promise.reject(new Error("the server ended")));
  const [address] = await Promise.race([once(createInterface(server.stdout), "line"), ended]);
  return { address: String(address), stop: () => server.kill() };
}

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * Where a square or wall is on the screen, judged by the letters and numbers on the board's frame.
 * The board must have player 1 or their opposite at the bottom.
 * @param {Page} page
 * @param {string} move
 */
async function locate(page, move) {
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
