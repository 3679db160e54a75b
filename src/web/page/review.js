// The engine's judgement of every move of the game.

/** @import { Game, Judgement } from "./types.js" */
import * as api from "./api.js";
import { element, html, layer } from "./dom.js";
import { drawGraph, plyAt } from "./graph.js";
import { markMoves } from "./moves.js";
import { complain, goToPly, onScene, scene } from "./session.js";
import { MARKS, capitalised, counted, percent } from "./words.js";

/** @type {Judgement[]} One for each of the first moves of `reviewed`. */
let judged = [];

/** @type {Game | null} */
let reviewed = null;

/** @type {AbortController | null} The review in progress. */
let search = null;

function verdict() {
  const judgement = judged[scene.ply - 1];
  if (!judgement) return [scene.game.moves.length ? "" : "Play or paste some moves to see them judged."];
  const { move, best, before, after, verdict } = judgement;
  if (!verdict) return [move === best ? `${move} is the engine's choice.` : `${move} is sound. The engine prefers ${best}.`];
  const name = html("b", { class: verdict }, `${move}${MARKS[verdict]} ${capitalised(verdict)}`);
  return [name, `, ${percent(before)} → ${percent(after)}. Better was ${best}.`];
}

function tally() {
  const total = scene.game.moves.length;
  if (judged.length < total) return [`${judged.length} of ${counted(total, "move")} judged`];
  return Object.entries(MARKS).flatMap(([name, mark]) => {
    const count = judged.filter((judgement) => judgement.verdict === name).length;
    return count ? [html("span", { class: name, title: capitalised(name) }, `${count} `, html("b", {}, mark))] : [];
  });
}

function draw() {
  markMoves(scene.mode === "analyse" ? judged : []);
  if (scene.mode !== "analyse") return;
  drawGraph(judged);
  element("verdict").replaceChildren(...verdict());
  element("tally").replaceChildren(...tally());
}

/** Keeps the judgements of the moves that `game` shares with the one reviewed so far. */
function adopt(/** @type {Game} */ game) {
  const sameStart = JSON.stringify([game.rules, game.position]) === JSON.stringify([reviewed?.rules, reviewed?.position]);
  const parting = judged.findIndex((judgement, ply) => !sameStart || judgement.move !== game.moves[ply]);
  if (parting >= 0) judged = judged.slice(0, parting);
  reviewed = game;
}

/**
 * @param {Game} game
 * @param {AbortSignal} signal
 */
async function judge(game, signal) {
  // The server ends a long review at its time limit, so ask again for as long as that helps.
  for (let known = -1; known < judged.length && judged.length < game.moves.length; ) {
    known = judged.length;
    for await (const judgement of api.review(game, known, signal)) {
      judged.push(judgement);
      draw();
    }
  }
}

function follow() {
  const wanted = scene.mode === "analyse" && !document.hidden;
  if (!wanted || JSON.stringify(scene.game) !== JSON.stringify(reviewed)) {
    search?.abort();
    search = null;
    adopt(scene.game);
  }
  if (wanted && !search) {
    const { signal } = (search = new AbortController());
    judge(scene.game, signal).catch((error) => {
      // The next step through the game tries again.
      if (!signal.aborted) search = null;
      complain(error);
    });
  }
  draw();
}

export function setUpReview() {
  layer("graph").onclick = (event) => goToPly(plyAt(event));
  document.addEventListener("visibilitychange", follow);
  window.addEventListener("resize", draw);
  onScene(follow);
}
