// Gathers the engine's judgement of each move, and keeps it for every line that has been looked at.

/** @import { Judgement, Moves } from "./types.js" */
/** @typedef {Map<string, {judgement: Judgement, next: Judged}>} Judged The judged moves of one position. */
import * as api from "./api.js";
import { menu, onScene, scene } from "./session.js";
import { isSame } from "./tree.js";
import { isCalledOff } from "./trouble.js";

/** @type {{key: string, first: Judged}} The key names what judgements depend on besides the moves. */
let known = { key: "", first: new Map() };

/** @type {{line: Moves, search: AbortController} | null} The review in progress. */
let running = null;

/** @type {unknown} Why the review has stopped short, if it has. */
export let setback = null;

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener Called after each change of scene, and with each new judgement. */
export function onReview(listener) {
  listeners.push(listener);
}

const tell = () => listeners.forEach((listener) => listener());

/** The judgements of a line's first moves, and the place for the next. */
function walk(/** @type {Moves} */ line) {
  const judged = [];
  let next = known.first;
  for (let found; (found = next.get(line[judged.length])); next = found.next) judged.push(found.judgement);
  return { judged, next };
}

/** One for each of the line's first moves. */
export const judgementsOf = (/** @type {Moves} */ line) => walk(line).judged;

/**
 * @param {Moves} line
 * @param {AbortSignal} signal
 */
async function judge(line, signal) {
  const game = { ...scene.game, moves: line };
  // The server ends a long review at its time limit, so ask again for the rest.
  for (let done; (done = judgementsOf(line).length) < line.length; ) {
    for await (const judgement of api.review(game, done, signal)) {
      walk(line).next.set(judgement.move, { judgement, next: new Map() });
      tell();
    }
  }
}

/** Has the line on the board judged, as far as it is not yet. */
export function followLine() {
  const { game, mode } = scene;
  const key = JSON.stringify([game.rules, game.position, menu.analyst]);
  const line = mode === "retry" ? game.moves : scene.line;
  const isWanted = (mode === "analyse" || mode === "retry") && !document.hidden;
  if (running && !(isWanted && key === known.key && isSame(line, running.line))) {
    running.search.abort();
    running = null;
  }
  if (key !== known.key) known = { key, first: new Map() };
  if (isWanted && !running) {
    [running, setback] = [{ line, search: new AbortController() }, null];
    judge(line, running.search.signal).catch((error) => {
      if (isCalledOff(error)) return;
      [running, setback] = [null, error];
      tell();
    });
  }
  tell();
}

export function setUpReview() {
  document.addEventListener("visibilitychange", () => scene && followLine());
  onScene(followLine);
}
