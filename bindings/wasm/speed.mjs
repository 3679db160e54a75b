// Times the static site's engine as `quoridor bench mcts` times the native one: node bindings/wasm/speed.mjs [SITE]

import { readFileSync } from "node:fs";
import { join } from "node:path";

const SECONDS = 3;

const read = (/** @type {string} */ name) => readFileSync(join(process.argv[2] ?? "target/site", name));

// Node would take a file called .js for CommonJS.
const { initSync, Engine, signature, speed } = await import(`data:text/javascript;base64,${read("engine.js").toString("base64")}`);
initSync({ module: read("engine_bg.wasm") });
const game = { rules: { width: 9, height: 9, players: 2 }, moves: [] };
const need = Engine.start().answer("trial", JSON.stringify({ game, opponent: "mcts" }), {});
need.supply(read(need.file));

console.log(`signature ${signature()}`);
console.log(`mcts ${Math.round(speed(SECONDS)).toLocaleString("en")} sims/s`);
