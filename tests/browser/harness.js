// Starts Chromium and one form of the page, and gives each test a fresh tab.
// The form is the server, or with SITE set, the static site in that folder.

/** @import { Browser, BrowserContextOptions } from "playwright-core" */
/** @import { TestContext } from "node:test" */
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { Host } from "./host.js";

const PROGRAM = process.env.QUORIDOR ?? fileURLToPath(new URL("../../target/debug/quoridor", import.meta.url));

export const SITE = process.env.SITE ?? "";

/** Tests of what only one form has. */
export const [serverTest, siteTest] = SITE ? [() => {}, test] : [test, () => {}];

/** A request that the opponent's first move has to wait for. */
export const FIRST_REPLY = SITE ? "**/worker.js" : "**/api/reply";

/** Small, and with no net, so that no test depends on what a net has learned. */
const ANALYST = "mcts:sims=100,eval=path";

export const OPPONENT = "mcts:sims=50,cpuct=1.5";

export const UPRIGHT = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };
export const ON_ITS_SIDE = { ...UPRIGHT, viewport: { width: 750, height: 340 } };

/** The server's working directory. */
export const folder = mkdtempSync(join(tmpdir(), "quoridor-"));

/** Runs the program in the folder. Its arguments are parted by spaces. */
export const quoridor = (/** @type {string} */ args) => execFileSync(PROGRAM, args.split(" "), { cwd: folder, stdio: "pipe" });

/** `quoridor serve`, on a free port that it keeps when it is started again. */
export class Server {
  address = "";
  stop = async () => {};

  async start(/** @type {string[]} */ ...args) {
    await this.stop();
    const port = this.address ? new URL(this.address).port : "0";
    const flags = ["--port", port, "--analyst", ANALYST, "--opponent", OPPONENT];
    const child = spawn(PROGRAM, ["serve", ...flags, ...args], { cwd: folder, stdio: ["ignore", "pipe", "pipe"] });
    let said = "";
    child.stderr.on("data", (text) => (said += text));
    const ended = once(child, "close");
    this.stop = async () => {
      child.kill();
      await ended;
    };
    [this.address] = await Promise.race([once(createInterface(child.stdout), "line"), ended.then(() => assert.fail(said))]);
    return this;
  }
}

/** @type {Browser} */
let browser;

/** The server of every test that needs no files and no restart. */
const common = SITE ? new Host(SITE) : new Server();

before(async () => {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  await common.start();
});

after(async () => {
  await common.stop();
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/**
 * A server for one test.
 * @param {TestContext} context
 * @param {string[]} args
 */
export function serve(context, ...args) {
  const server = new Server();
  context.after(() => server.stop());
  return server.start(...args);
}

/**
 * A host of the static site, for one test.
 * @param {TestContext} context
 * @param {Record<string, string>} [headers]
 */
export function host(context, headers) {
  const server = new Host(SITE, headers);
  context.after(() => server.stop());
  return server.start();
}

/**
 * A fresh page, whose test fails on any script error or any request to another server.
 * @param {TestContext} context
 * @param {string} hash
 * @param {BrowserContextOptions & {server?: Server | Host}} options
 */
export async function open(context, hash, { server = common, ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 1100, height: 720 }, reducedMotion: "reduce", ...options });
  page.setDefaultTimeout(60_000);
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => [server.address, "blob:"].some((start) => request.url().startsWith(start)) || faults.push(request.url()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(server.address + hash);
  await page.locator("#pawns g").first().waitFor({ state: "attached" });
  return page;
}
