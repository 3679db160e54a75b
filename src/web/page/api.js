// What the page may ask of the engine, which alone knows the rules.

/** @import { Analysis, Game, Judgement, Listing, Menu, Reading, Recorded, Rules, Source, View } from "./types.js" */
import { call, search } from "./transport.js";

/** One judgement may take several long searches, and the engine keeps those that it finishes. */
const REVIEW_ATTEMPTS = 5;

/** @type {() => Promise<Menu>} */
export const menu = () => call("menu");

/** @type {(game: Game) => Promise<View>} */
export const view = (game) => call("view", { game });

/** @type {(text: string, rules: Rules, notation: string) => Promise<Reading>} */
export const read = (text, rules, notation) => call("read", { text, rules, notation });

/** @type {(game: Game, notation: string) => Promise<{game: string, position: string}>} */
export const write = (game, notation) => call("write", { game, notation });

/** @type {(request: {file: string, page: number, winner: number | null, shared: boolean}) => Promise<Listing>} */
export const listing = (request) => call("records", request);

/** @type {(source: Source) => Promise<Recorded>} */
export const record = (source) => call("record", source);

/** @type {(game: Game, opponent: string) => Promise<unknown>} Fails if the opponent cannot play on in this game. */
export const trial = (game, opponent) => search("trial", { game, opponent }).next();

/** @type {(game: Game, opponent: string, signal: AbortSignal) => AsyncGenerator<Analysis>} */
export const reply = (game, opponent, signal) => search("reply", { game, opponent }, signal);

/** @type {(game: Game, millis: number, signal: AbortSignal) => AsyncGenerator<Analysis>} */
export const analysis = (game, millis, signal) => search("analysis", { game, millis }, signal);

/**
 * At least one judgement, and as many more as the engine's time for one request allows.
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Judgement>}
 */
async function* judgements(request, signal) {
  for (let attempt = 0; attempt < REVIEW_ATTEMPTS; attempt++) {
    const reports = search("review", request, signal);
    const { value: first } = await reports.next();
    if (!first) continue;
    yield first;
    return yield* reports;
  }
  throw new Error("the server's time for one request is too short to judge this move");
}

/** @type {(game: Game, ply: number, signal: AbortSignal) => AsyncGenerator<Judgement>} The moves after the first `ply`. */
export const review = (game, ply, signal) => judgements({ game, ply }, signal);

/** @type {(game: Game, signal: AbortSignal) => Promise<Judgement>} The last move, by deep searches. */
export const examine = async (game, signal) => (await judgements({ game, ply: game.moves.length - 1, thorough: true }, signal).next()).value;
