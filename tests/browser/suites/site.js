// What only the static site has: the engine as WebAssembly, its downloads and its workers.

import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { host, open, quoridor, siteTest } from "../harness.js";
import { INTERRUPTED, interrupt } from "../inside.js";
import { lists, play, press, shows } from "../user.js";

siteTest("the engine has the signature of the native program", async (context) => {
  const page = await open(context, "");
  const signature = await page.evaluate(async () => {
    const { default: load, Engine, signature } = await import(new URL("engine.js", location.href).href);
    await load();
    const game = { rules: { width: 9, height: 9, players: 2 }, moves: [] };
    const need = Engine.start().answer("trial", JSON.stringify({ game, opponent: "mcts" }), {});
    need.supply(new Uint8Array(await (await fetch(need.file)).arrayBuffer()));
    return signature();
  });
  assert.equal(signature, JSON.parse(String(quoridor("bench signature --json"))).signature);
});

siteTest("a game downloads only its own net, and a standard one under 3 MB in all", async (context) => {
  const server = await host(context);
  const nets = () => [...server.sent.keys()].filter((name) => name.endsWith(".safetensors"));
  const page = await open(context, "", { server });
  assert.deepEqual(nets(), []);
  await play(page, "e2");
  await shows(page, "#detail", "Medium played");
  assert.deepEqual(nets(), ["standard.safetensors"]);
  const bytes = [...server.sent.values()].reduce((sum, contents) => sum + gzipSync(contents).length, 0);
  context.diagnostic(`${bytes} bytes with gzip`);
  assert.ok(bytes < 3e6);

  await page.evaluate(() => (location.hash = "board=5&seat=easy&seat=human"));
  await shows(page, "#detail", "Easy played");
  assert.deepEqual(nets(), ["standard.safetensors", "two_players.safetensors"]);
});

siteTest("a search stops without shared memory, and its worker is kept", async (context) => {
  const page = await open(context, "");
  assert.deepEqual(await page.evaluate(interrupt), INTERRUPTED);
});

siteTest("a search stops on a host that forbids reading blobs", async (context) => {
  const page = await open(context, "", { server: await host(context, { "content-security-policy": "connect-src 'self'" }) });
  page.removeAllListeners("console");
  assert.deepEqual(await page.evaluate(interrupt), { ...INTERRUPTED, workers: 2 });
});

siteTest("a game goes on when its host is back, and needs it no more once it has begun", async (context) => {
  const server = await host(context);
  const page = await open(context, "#walls=0&seat=human&seat=beginner", { server });
  await server.stop();
  await play(page, "e2");
  await shows(page, "#detail", "could not be downloaded");
  await server.start();
  await press(page, "Try again");
  await lists(page, "e2 e8");
  await server.stop();
  await play(page, "e3");
  await lists(page, "e2 e8 e3 e7");
});

siteTest("a net that is missing or damaged is named, and downloaded again", async (context) => {
  const page = await open(context, "#walls=0&seat=human&seat=beginner");
  await page.route("**/*.safetensors", (route) => route.fulfill({ status: 404 }), { times: 1 });
  await play(page, "e2");
  await shows(page, "#detail", "two_players.safetensors could not be downloaded");
  await page.route("**/*.safetensors", (route) => route.fulfill({ body: "<p>Welcome to our hotel</p>" }), { times: 1 });
  await press(page, "Try again");
  await shows(page, "#detail", "two_players.safetensors is unusable");
  await press(page, "Try again");
  await lists(page, "e2 e8");
});
