// Lets a player try each of their mistakes again, until they find a sound move.

/** @import { Judgement, Moves } from "./types.js" */
import { goTo, play } from "./actions.js";
import { drawLabelled } from "./advice.js";
import * as api from "./api.js";
import { button, dot, element, update } from "./dom.js";
import { followLine, judgementsOf, onReview, setback } from "./review.js";
import { go, moverAt, onScene, scene } from "./session.js";
import { failure, isCalledOff } from "./trouble.js";
import { MARKS, percent } from "./words.js";

let search = new AbortController();

/** @type {{judgement?: Judgement, error?: unknown}} What the server has said of the move on the board. */
let examined = {};

/** @type {(player: number, line: Moves) => Judgement[]} Those that have been found so far. */
export const mistakesOf = (player, line) => judgementsOf(line).filter((judgement) => judgement.verdict && judgement.player === player);

/** Goes to the position before a mistake of the game. */
export function retry(/** @type {Judgement} */ { ply }) {
  return go({ mode: "retry", mistake: ply - 1, path: scene.game.moves.slice(0, ply - 1) }, { remember: scene.mode !== "retry" });
}

const original = () => judgementsOf(scene.game.moves).at(scene.mistake);
const ownMistakes = () => mistakesOf(moverAt(scene.mistake), scene.game.moves);
const isReviewed = () => judgementsOf(scene.game.moves).length === scene.game.moves.length;

/** The judgement of the move being tried. The review has already judged the mistake and the better move. */
function tried(/** @type {Judgement} */ mistake) {
  const move = scene.path[scene.mistake];
  if (move === mistake.best) return { ...mistake, move, after: mistake.before, verdict: null };
  return move === mistake.move ? mistake : examined.judgement;
}

async function examine() {
  search.abort();
  search = new AbortController();
  examined = {};
  const mistake = original();
  if (scene.mode !== "retry" || scene.ply === scene.mistake || (mistake && tried(mistake))) return;
  try {
    examined = { judgement: await api.examine(scene.here, search.signal) };
  } catch (error) {
    if (isCalledOff(error)) return;
    examined = { error };
  }
  draw();
}

function examineAndDraw() {
  examine();
  draw();
}

/**
 * @param {Judgement | undefined} mistake
 * @returns {[string, Node | string]} A title and what follows it.
 */
function message(mistake) {
  if (!mistake) return ["Reviewing the game", setback ? failure(setback, followLine) : "This takes a moment."];
  const move = scene.path[scene.mistake];
  const cost = (/** @type {Judgement} */ { before, after }) => `took the score from ${percent(before)} to ${percent(after)}`;
  if (!move) return ["Find a better move", `In the game, ${mistake.move}${mistake.verdict ? MARKS[mistake.verdict] : ""} ${cost(mistake)}.`];
  const judgement = tried(mistake);
  if (!judgement) return [`Checking ${move}`, examined.error ? failure(examined.error, examineAndDraw) : "The engine is thinking."];
  if (judgement.verdict) return [`${move} is not good enough`, `It ${cost(judgement)}.`];
  const preference = move === mistake.best ? "It is the engine's choice" : `The engine prefers ${mistake.best}`;
  return [`${move} is sound`, `It keeps a score of ${percent(judgement.after)}. ${preference}.`];
}

function draw() {
  const mistake = scene.mode === "retry" ? original() : undefined;
  const isTrying = scene.ply > scene.mistake;
  drawLabelled("played", mistake && !isTrying ? mistake.move : null, "Played");
  if (scene.mode !== "retry") return;

  const [title, text] = message(mistake);
  update(element("retry-title"), dot(moverAt(scene.mistake)), title);
  update(element("retry-text"), text);
  const number = ownMistakes().filter(({ ply }) => ply <= scene.mistake + 1).length;
  element("retry-count").textContent = mistake ? `Mistake ${number} of ${ownMistakes().length}${isReviewed() ? "" : " so far"}` : "";

  const isSolved = !!mistake && isTrying && tried(mistake)?.verdict === null;
  const next = ownMistakes().find(({ ply }) => ply > scene.mistake + 1);
  const isLast = isReviewed() && !next;
  button("retry-again").hidden = !isTrying || isSolved;
  Object.assign(button("retry-answer"), { hidden: !mistake || isSolved, onclick: mistake && (() => play(mistake.best, scene.mistake)) });
  Object.assign(button("retry-next"), { hidden: isLast, disabled: !next, textContent: isSolved ? "Next mistake" : "Skip", onclick: next && (() => retry(next)) });
  button("retry-next").classList.toggle("primary", isSolved);
  button("retry-stop").classList.toggle("primary", isSolved && isLast);
}

export function setUpRetry() {
  button("retry-again").onclick = () => goTo(scene.path, scene.mistake);
  button("retry-stop").onclick = () => go({ mode: "analyse", path: scene.game.moves.slice(0, scene.mistake + 1) });
  onScene(examineAndDraw);
  onReview(draw);
}
