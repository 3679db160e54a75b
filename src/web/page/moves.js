// The move list, and the buttons that step through it.

/** @import { Judgement } from "./types.js" */
import { button, classes, element, html } from "./dom.js";
import { go, goToPly, onScene, scene, step, undo, undoTarget } from "./session.js";
import { MARKS } from "./words.js";

const REPLAY_STEP_MS = 700;

const list = element("moves");

/** @type {HTMLButtonElement[]} One for each move. */
let entries = [];
let listed = "";

/** The timer of a running replay. */
let replay = 0;

function fillList() {
  const { game, view, spots } = scene;
  const cells = document.createDocumentFragment();
  let round = 0;
  entries = game.moves.map((move, ply) => {
    const mover = view.movers[ply];
    if (ply === 0 || mover < view.movers[ply - 1]) cells.append(html("span", {}, String(++round)));
    const wall = (spots.get(move)?.kind ?? "pawn") !== "pawn";
    const entry = html("button", { class: classes(`p${mover}`, wall && "is-wall"), tabindex: -1 }, move);
    entry.style.gridColumn = String(mover + 1);
    entry.onclick = () => goToPly(ply + 1);
    return cells.appendChild(entry);
  });
  list.style.setProperty("--players", String(view.players.length));
  list.replaceChildren(cells);
}

function show() {
  const { game, ply } = scene;
  const key = JSON.stringify(game);
  if (key !== listed) fillList();
  listed = key;

  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const current = entries[ply - 1];
  current?.setAttribute("aria-current", "true");
  list.scrollTop = current ? current.offsetTop - (list.clientHeight - current.offsetHeight) / 2 : 0;

  const atEnd = ply === game.moves.length;
  button("first").disabled = button("back").disabled = ply === 0;
  button("last").disabled = button("next").disabled = atEnd;
  button("run").disabled = game.moves.length === 0;
  button("undo").disabled = undoTarget() < 0;
  if (atEnd || scene.mode === "records") setReplaying(false);
}

/** Puts the verdicts beside the moves, and clears the others. */
export function markMoves(/** @type {Judgement[]} */ judged) {
  entries.forEach((entry, ply) => {
    const verdict = judged[ply]?.verdict;
    if (entry.dataset.mark === (verdict ? MARKS[verdict] : undefined)) return;
    entry.classList.remove(...Object.keys(MARKS));
    delete entry.dataset.mark;
    if (!verdict) return;
    entry.classList.add(verdict);
    entry.dataset.mark = MARKS[verdict];
  });
}

function setReplaying(/** @type {boolean} */ running) {
  clearInterval(replay);
  replay = running ? window.setInterval(() => step(1), REPLAY_STEP_MS) : 0;
  button("run").ariaPressed = String(running);
}

function toggleReplay() {
  if (!replay && scene.ply === scene.game.moves.length) goToPly(0);
  setReplaying(!replay);
}

export function setUpMoves() {
  button("first").onclick = () => goToPly(0);
  button("back").onclick = () => step(-1);
  button("next").onclick = () => step(1);
  button("last").onclick = () => goToPly(Infinity);
  button("run").onclick = toggleReplay;
  button("undo").onclick = undo;
  button("turn").onclick = () => go({ turns: (scene.turns + 4 / scene.view.players.length) % 4 });
  onScene(show);
}
