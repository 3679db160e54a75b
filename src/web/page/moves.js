// The move list: the main line in columns, with each variation under the move that it replaces.

/** @import { Judgement, Moves } from "./types.js" */
import { deleteVariation, goTo, promote } from "./actions.js";
import { button, classes, element, html } from "./dom.js";
import { moverAt, onScene, scene } from "./session.js";
import { branches, lineNumber, linesOf } from "./tree.js";
import { MARKS } from "./words.js";

const list = element("moves");

/** @type {HTMLButtonElement[][]} For each line, by ply, the moves that it owns. */
let entries = [];
let listed = "";

/** The number of the round in which the move after `ply` others is made. */
const round = (/** @type {number} */ ply) => Math.floor((ply + moverAt(0) - 1) / scene.view.players.length) + 1;

/**
 * @param {Moves} line
 * @param {number} ply
 */
function entry(line, ply) {
  const isWall = (scene.spots.get(line[ply])?.kind ?? "pawn") !== "pawn";
  const made = html("button", { class: classes(`p${moverAt(ply)}`, isWall && "is-wall"), tabindex: -1 }, line[ply]);
  made.onclick = () => goTo(line, ply + 1);
  return (entries[linesOf(scene).indexOf(line)][ply] = made);
}

/**
 * The first of `lines` from the move after `from` others, with the rest where they leave it.
 * @param {Moves[]} lines
 * @param {number} from
 * @param {boolean} isMain
 * @returns {HTMLElement[]}
 */
function written(lines, from, isMain) {
  const [[line], forks] = [lines, branches(lines)];
  const variations = (/** @type {number} */ ply) =>
    [...(forks.get(ply)?.values() ?? [])].map((group) => html("div", { class: "variation" }, ...written(group, ply, false)));
  const cells = line.slice(from).flatMap((_, index) => {
    const ply = from + index;
    const [move, opens] = [entry(line, ply), moverAt(ply) === 1];
    if (isMain) move.style.gridColumn = String(moverAt(ply) + 1);
    const number = html("span", {}, `${round(ply)}${isMain ? "" : opens ? "." : "…"}`);
    return [...(opens || index === 0 || forks.has(ply - 1) ? [number] : []), move, ...variations(ply)];
  });
  return [...cells, ...variations(line.length)];
}

function show() {
  const key = JSON.stringify([scene.game, scene.variations]);
  if (key !== listed) {
    entries = linesOf(scene).map(() => []);
    list.style.setProperty("--players", String(scene.view.players.length));
    list.replaceChildren(...written(linesOf(scene), 0, true));
  }
  listed = key;

  element("variation-tools").hidden = lineNumber(scene) === 0;
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const current = entries[lineNumber(scene)][scene.ply - 1];
  current?.setAttribute("aria-current", "true");
  list.scrollTop = current ? current.offsetTop - (list.clientHeight - current.offsetHeight) / 2 : 0;
}

/** Puts the verdicts beside the moves, and clears the others. */
export function markMoves(/** @type {(line: Moves) => Judgement[]} */ judgementsOf) {
  linesOf(scene).map(judgementsOf).forEach((judged, number) =>
    entries[number].forEach((move, ply) => {
      const verdict = judged[ply]?.verdict;
      for (const name of Object.keys(MARKS)) move.classList.toggle(name, name === verdict);
      if (verdict) move.dataset.mark = MARKS[verdict];
      else delete move.dataset.mark;
    }),
  );
}

export function setUpMoves() {
  button("promote").onclick = () => promote(scene.line, scene.path);
  button("delete-variation").onclick = deleteVariation;
  onScene(show);
}
