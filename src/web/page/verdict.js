// Shows a review: the graph, the verdict on the last move with the better one, and each player's mistakes.

/** @import { Judgement } from "./types.js" */
import { goTo, play } from "./actions.js";
import { drawLabelled } from "./advice.js";
import { dot, element, html, layer, update } from "./dom.js";
import { drawGraph, plyAt } from "./graph.js";
import { markMoves } from "./moves.js";
import { mistakesOf, retry } from "./retry.js";
import { followLine, judgementsOf, onReview, setback } from "./review.js";
import { HUMAN, nameOf, scene } from "./session.js";
import { lineNumber } from "./tree.js";
import { failure } from "./trouble.js";
import { MARKS, capitalised, counted, percent } from "./words.js";

const lastJudgement = () => judgementsOf(scene.path)[scene.ply - 1];

function playBetter() {
  const judgement = lastJudgement();
  if (judgement) play(judgement.best, scene.ply - 1);
}

/** @param {Judgement} judgement */
function comment({ move, best, before, after, verdict, seemed }) {
  const correction = seemed === null ? "" : ` A deeper search finds that the score was already ${percent(before)}, not ${percent(seemed)}.`;
  if (!verdict) return [move === best ? `${move} is the engine's choice.` : `${move} is sound. The engine prefers ${best}.`, correction];
  const better = html("button", { class: "link" }, best);
  better.onclick = playBetter;
  const name = html("b", { class: verdict }, `${move}${MARKS[verdict]} ${capitalised(verdict)}`);
  return [name, `, ${percent(before)} → ${percent(after)}. Better was `, better, ".", correction];
}

function verdict() {
  const judgement = lastJudgement();
  if (judgement) return comment(judgement);
  if (setback) return [failure(setback, followLine)];
  if (scene.ply > 0) return [`${scene.path.at(-1)} has not been judged yet.`];
  return [scene.line.length ? "Step through the game to see its moves judged." : "Play or paste some moves to see them judged."];
}

/** A player's marks, and for a person's game the way to retry them. */
function tally(/** @type {number} */ player) {
  const mistakes = mistakesOf(player, scene.line);
  if (mistakes.length === 0) return [];
  const marks = Object.entries(MARKS).flatMap(([name, mark]) => {
    const count = mistakes.filter((mistake) => mistake.verdict === name).length;
    return count ? [html("span", { class: name, title: capitalised(name) }, `${count} `, html("b", {}, mark))] : [];
  });
  const again = html("button", { class: "link", "aria-label": `Retry the mistakes of player ${player}` }, "Retry");
  again.onclick = () => retry(mistakesOf(player, scene.line)[0]);
  const mayRetry = scene.seats[player - 1] === HUMAN && lineNumber(scene) === 0;
  return [html("div", {}, dot(player), html("span", { class: "name" }, nameOf(player)), ...marks, mayRetry ? again : "")];
}

function progress(/** @type {number} */ judged) {
  const total = scene.line.length;
  if (judged < total) return `${judged} of ${counted(total, "move")} judged`;
  return total > 0 && judgementsOf(scene.line).every(({ verdict }) => !verdict) ? "No mistakes" : "";
}

function draw() {
  const analysing = scene.mode === "analyse";
  markMoves(analysing ? judgementsOf : () => []);
  const last = analysing ? lastJudgement() : undefined;
  drawLabelled("better", last?.verdict ? last.best : null, "Better");
  if (!analysing) return;
  const judged = judgementsOf(scene.line);
  drawGraph(judged);
  element("review-title").textContent = lineNumber(scene) > 0 ? "The variation" : "The game";
  element("progress").textContent = progress(judged.length);
  update(element("verdict"), ...verdict());
  update(element("tally"), ...scene.view.players.flatMap((_, index) => tally(index + 1)));
}

export function setUpVerdicts() {
  layer("graph").onclick = (event) => goTo(scene.line, plyAt(event));
  layer("better").onclick = playBetter;
  window.addEventListener("resize", () => scene && draw());
  onReview(draw);
}
