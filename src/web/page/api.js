// Calls to the server, which alone knows the rules.

/** @import { Analysis, Game, Judgement, Listing, Menu, Recorded, Rules, View } from "./types.js" */

/**
 * @param {string} path
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 */
async function request(path, body, signal) {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${path}`, { signal, ...(body && post) }).catch((error) => {
    throw signal?.aborted ? error : new Error("the server does not answer: is `quoridor serve` still running?");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/**
 * @param {string} path
 * @param {object} [body]
 */
const call = async (path, body) => (await request(path, body)).json();

/**
 * The reports of a search, one JSON line each. Aborting the request stops the search.
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} signal
 */
async function* search(path, body, signal) {
  const response = await request(path, body, signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader?.read(); chunk?.value !== undefined; chunk = await reader?.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      signal.throwIfAborted();
      const report = JSON.parse(line);
      if (report.error) throw new Error(report.error);
      yield report;
    }
  }
}

/** @type {() => Promise<Menu>} */
export const menu = () => call("menu");

/** @type {(game: Game, ply: number) => Promise<View>} */
export const view = (game, ply) => call("view", { game, ply });

/** @type {(text: string, rules: Rules, notation: string) => Promise<Game>} */
export const read = (text, rules, notation) => call("read", { text, rules, notation });

/** @type {(game: Game, ply: number, notation: string) => Promise<{game: string, position: string}>} */
export const write = (game, ply, notation) => call("write", { game, ply, notation });

/** @type {(file: number, query: string) => Promise<Listing>} */
export const listing = (file, query) => call(`records/${file}?${query}`);

/** @type {(key: string) => Promise<Recorded>} */
export const record = (key) => call(`records/${key.split(".").map(Number).join("/")}`);

/** @type {(game: Game, opponent: string, signal: AbortSignal) => AsyncGenerator<Analysis>} */
export const reply = (game, opponent, signal) => search("reply", { game, opponent }, signal);

/** @type {(game: Game, ply: number, millis: number, signal: AbortSignal) => AsyncGenerator<Analysis>} */
export const analysis = (game, ply, millis, signal) => search("analysis", { game, ply, millis }, signal);

/** @type {(game: Game, ply: number, signal: AbortSignal) => AsyncGenerator<Judgement>} */
export const review = (game, ply, signal) => search("review", { game, ply }, signal);
